from copy import copy
from functools import partial
from random import Random

import pytest

import tablejudge
from tablejudge import bots
from tablejudge.bots.search import search
from tablejudge.core.events import Viewer
from tablejudge.core.parts import ChangesSecrets
from tablejudge.match.catalogue import game_class


def assert_bots_ignore_secrets(name):
    """The other seats' secrets are changed in the true state, so a leak in `knowledge` is no excuse."""
    match, rng, differed = tablejudge.start(name, seed=2), Random(2), 0
    game = match.game
    for step in range(40):
        seat = match.waiting()[0]
        if step % 13 == 0:
            other = copy(match)
            other.state = game.copy(match.state)
            for owner in set(match.seats) - {seat} if isinstance(game, ChangesSecrets) else ():
                game.change_secrets(other.state, owner, rng)
            differed += other.view(match.referee) != match.view(match.referee)
            assert bots.bot_input(other, seat) == bots.bot_input(match, seat), "a bot is sent a secret"
            for bot in bots.BOTS:
                assert bots.choose(other, seat, bot, Random(1)) == bots.choose(match, seat, bot, Random(1))
        match.play(seat, bots.choose(match, seat, "greedy", rng))
        if match.result:
            break
    assert differed or name == "attacktix"  # which hides nothing without Tactics cards


@pytest.fixture
def counted_search(monkeypatch):
    monkeypatch.setitem(bots.BOTS, "search", partial(search, simulations=12))


@pytest.mark.parametrize("name", tablejudge.game_names())
def test_changing_a_secret_never_changes_a_seeded_choice(name, counted_search):
    assert_bots_ignore_secrets(name)


@pytest.mark.parametrize("name", ["battlechess", "bpre", "vs"])
def test_a_bot_that_is_told_everything_is_found_out(name, counted_search, monkeypatch):
    monkeypatch.setattr(
        game_class(name), "knowledge", lambda game, state, _: game.view(state, Viewer(game.seats))
    )
    with pytest.raises(AssertionError, match="a bot is sent a secret"):
        assert_bots_ignore_secrets(name)


def test_search_overrules_greedy_when_greedy_is_plainly_wrong(monkeypatch):
    red, blue = {"craft": {"MB": "d1", "TF": "a1"}, "hand": ["attack 4"]}, {"craft": {"TF": "d5"}, "lost": 5}
    match = tablejudge.start("battlechess", position={"phase": "fire", "red": red, "blue": blue})
    monkeypatch.setattr(
        match.game.tactics, "candidates", lambda state, seat, _: match.game.options(state, seat)[::-1]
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
