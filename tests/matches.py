"""Matches for tests that run on every game."""

from random import Random

import tablejudge
from tablejudge import bots

GAMES = tablejudge.game_names()


def midgame(game, steps, seed=1):
    match, rng = tablejudge.start(game, seed=seed), Random(seed)
    while match.waiting() and len(match.history.entries) < steps:
        seat = match.waiting()[0]
        match.play(seat, bots.choose(match, seat, "greedy", rng))
    return match
