from copy import copy
from functools import partial
from random import Random

import pytest

import tablejudge
from tablejudge import bots
from tablejudge.bots.search import search


@pytest.mark.parametrize("name", tablejudge.game_names())
def test_changing_a_secret_never_changes_a_seeded_choice(name, monkeypatch):
    monkeypatch.setitem(bots.BOTS, "search", partial(search, simulations=12))
    match, rng, differed = tablejudge.start(name, seed=2), Random(2), 0
    game = match.game
    for step in range(40):
        seat = match.waiting()[0]
        if step % 13 == 0:
            other = copy(match)
            other.state = game.sample(game.knowledge(match.state, seat), rng)
            differed += other.view(match.referee) != match.view(match.referee)
            for bot in bots.BOTS:
                assert bots.choose(other, seat, bot, Random(1)) == bots.choose(match, seat, bot, Random(1))
        match.play(seat, bots.choose(match, seat, "greedy", rng))
        if match.result:
            break
    assert differed or name == "attacktix"  # which hides nothing without Tactics cards


def test_search_overrules_greedy_when_greedy_is_plainly_wrong(monkeypatch):
    red, blue = {"craft": {"MB": "d1", "TF": "a1"}, "hand": ["attack 4"]}, {"craft": {"TF": "d5"}, "lost": 5}
    match = tablejudge.start("battlechess", position={"phase": "fire", "red": red, "blue": blue})
    monkeypatch.setattr(
        type(match.game), "candidates", lambda game, state, seat, _: game.options(state, seat)[::-1]
    )
    assert bots.choose(match, "red", "greedy") == "pass"
    assert (
        search(match.game, match.game.knowledge(match.state, "red"), "red", Random(1), simulations=40)
        == "attack 4"
    )


def test_a_forced_step_is_not_searched(monkeypatch):
    match = tablejudge.start("battlechess", position={"red": {"craft": {"TF": "a1"}}})
    monkeypatch.setattr(type(match.game), "apply", None)
    assert bots.choose(match, "red", "search") == "pass"
