from random import Random

import msgspec
import pytest

import tablejudge
from tablejudge import bots
from tablejudge.bots.search import search


@pytest.mark.parametrize("name", tablejudge.game_names())
def test_changing_a_secret_never_changes_a_seeded_choice(name):
    match, rng = tablejudge.start(name, seed=2), Random(2)
    game = match.game
    for step in range(40):
        seat = match.waiting()[0]
        if step % 13 == 0:
            known = game.knowledge(match.state, seat)
            other = game.knowledge(game.sample(known, rng), seat)
            assert msgspec.json.encode(other) == msgspec.json.encode(known)
            first, second = (search(game, k, seat, Random(1), simulations=6) for k in (known, other))
            assert first == second
        match.play(seat, bots.choose(match, seat, "greedy", rng))
        if match.result:
            break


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
