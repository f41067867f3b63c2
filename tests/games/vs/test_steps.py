"""What the steps of a turn say: their refusals, and what their log lines are about."""

import re
from random import Random

import pytest

import tablejudge
from tablejudge import Refusal
from tablejudge.core.events import Log
from tablejudge.games.vs import Vs

ROCK = "Rock | character | cost 1 | 1/1 | text Rock cannot be KO'd during the recovery phase."
ALTAR = "Altar | character | cost 1 | 1/1 | text KO a character you control named Rock >>> Gain 1 endurance."


@pytest.mark.parametrize(("order", "rule"), [("recruit #1", "CR-13"), ("power-up #1", "CR-47")])
def test_a_card_in_play_is_not_played_from_the_hand(order, rule):
    match = tablejudge.start("vs", position={"step": "recruit", "red": {"front": ["Kestrel"]}})
    with pytest.raises(Refusal, match=f"{rule}: Kestrel #1 is not .*in your hand"):
        match.play("red", order)


def test_a_cost_that_the_recovery_phase_forbids_is_no_longer_offered():
    position = {"step": "attack", "primary": "blue", "red": {"front": [ROCK, ALTAR]}}
    match = tablejudge.start("vs", position=position)
    game, state, offered = match.game, match.game.copy(match.state), []
    for _ in range(3):
        [seat] = game.waiting(state)
        options = game.options(state, seat)
        offered.append((seat, [game.spell(state, order) for order in options]))
        game.apply(state, seat, options[0], tablejudge.Chance(1))
    assert offered == [("blue", ["pass"]), ("red", ["pass", "use #2"]), ("red", ["pass"])]


@pytest.mark.parametrize("trial", Vs.trials[::3])
def test_a_log_line_is_about_every_object_that_it_numbers(trial):
    match, rng, chance, log = tablejudge.start("vs", seed=1, **trial), Random(1), tablejudge.Chance(1), Log()
    game, state = match.game, match.game.copy(match.state)
    while seats := game.waiting(state):
        game.apply(state, seats[0], rng.choice(game.options(state, seats[0])), chance, log)
    assert any(event.about for event in log.events)
    for event in log.events:
        assert {*re.findall(r"#\d+", event.text)} <= {*event.about}, event.text
