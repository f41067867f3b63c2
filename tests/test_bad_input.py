"""Seeded garbling of every game's positions and orders."""

import copy
from contextlib import suppress
from random import Random

import pytest

import tablejudge
from tablejudge import BadInput, Refusal
from tests.matches import GAMES, midgame


def leaves(data, path=()):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield from leaves(data[key], (*path, key))
    if path:
        yield path


@pytest.mark.parametrize("tries", [150, pytest.param(3_000, marks=pytest.mark.soak)])
@pytest.mark.parametrize("game", GAMES)
def test_a_position_with_one_value_changed_is_refused_by_name_or_can_be_played(game, tries):
    rng = Random(1)
    views = [(match := midgame(game, steps, steps)).view(match.referee) for steps in (8, 19, 33)]
    places = [list(leaves(view)) for view in views]
    for attempt in range(tries):
        position = parent = copy.deepcopy(views[attempt % 3])
        *path, last = rng.choice(places[attempt % 3])
        for key in path:
            parent = parent[key]
        parent[last] = rng.choice([None, 0, 1, -1, 7, 10**9, 1e300, "", "x", "red", "blue", True, [], {}])
        with suppress(BadInput):
            opened = tablejudge.start(game, seed=1, position=position)
            for _ in range(4):
                assert opened.view(None)
                for seat in opened.waiting()[:1]:
                    assert opened.offer(seat), (path, last, parent[last])
                    opened.play(seat, rng.choice(opened.options(seat)))


@pytest.mark.parametrize("tries", [300, pytest.param(10_000, marks=pytest.mark.soak)])
@pytest.mark.parametrize("game", GAMES)
def test_a_garbled_order_is_refused_or_played_and_never_crashes(game, tries):
    rng, words = Random(1), ["", "0", "-1", "1e999", "nan", "9" * 30, ",", ":", ";", "#", "(", "\u0663"]
    match = tablejudge.start(game, seed=1)
    for attempt in range(tries):
        match = tablejudge.start(game, seed=attempt) if match.result else match
        seat = match.waiting()[0]
        order = rng.choice(match.options(seat))
        words += (parts := order.split())
        parts[rng.randrange(len(parts))] = " ".join(
            rng.choices(rng.choice([words[:12], words]), k=rng.randint(1, 2))
        )
        steps = len(match.history.entries)
        try:
            match.play(seat, " ".join(parts))
        except Refusal:
            assert len(match.history.entries) == steps
            match.play(seat, order)
