"""Vs. System beside two gin rummy engines."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import cycle
from random import Random

import rlcard
from rlcard.games.gin_rummy.game import GinRummyGame

from benchmarks.measure import RandomGames, Row, Work, open_spiel_games, rates, repeated
from tablejudge.games.vs import Vs

RNG = Random(1)


def rlcard_game(steps: int = 10**9) -> tuple[GinRummyGame, int]:
    """The bare game, without the environment that encodes observations."""
    game, decisions = GinRummyGame(), 0
    game.np_random.seed(RNG.getrandbits(32))
    game.init_game()
    while steps and not game.is_over():
        actions = game.judge.get_legal_actions()
        decisions, steps = decisions + (len(actions) > 1), steps - 1
        game.step(RNG.choice(actions))
    return game, decisions


def rlcard_environment() -> Work:
    """As RLCard's own examples play it: each step also encodes an observation."""
    environment = rlcard.make("gin-rummy", {"seed": 1})

    def work() -> int:
        (seen, _), decisions = environment.reset(), 0
        while not environment.is_over():
            actions = list(seen["legal_actions"])
            decisions += len(actions) > 1
            seen, _ = environment.step(RNG.choice(actions))
        return decisions

    return work


def rows() -> Iterator[Row]:
    pairings = [RandomGames("vs", **keywords) for keywords in Vs.trials]
    in_turn = cycle(pairings)
    peers = rlcard_environment(), lambda: rlcard_game()[1], open_spiel_games("gin_rummy")
    ours, usual, bare, native = rates(lambda: next(in_turn)(), *peers)
    games = ours * sum(p.games for p in pairings) / sum(p.decisions for p in pairings)
    yield Row("Vs. decisions/s", ours, "RLCard gin rummy", usual, "1.5x", f"{games:,.0f} games/s")
    yield Row("Vs. decisions/s", ours, "RLCard's bare game, with no observations", bare, "none")
    yield Row("Vs. decisions/s", ours, "OpenSpiel gin_rummy (C++)", native, "goal 2x")

    game, state, peer = pairings[1].game, pairings[1].midgame(250), rlcard_game(30)[0]
    ours, theirs = rates(repeated(lambda: game.copy(state)), repeated(lambda: deepcopy(peer), 20))
    yield Row("Vs. copies/s", ours, "RLCard gin rummy deepcopy", theirs, "10x")
