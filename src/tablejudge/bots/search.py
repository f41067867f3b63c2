"""One information-set Monte Carlo search for every game.

It knows a game only by its world sampler, its candidate orders and its evaluation. Each round samples a world
from what the seat knows and tries every live candidate in that same world with the same dice, so that luck
cancels. Those that fall behind are dropped, and greedy's own choice stands unless another clearly beats it.
"""

import math
import time
from random import Random
from statistics import fmean, stdev
from typing import Any

from tablejudge.core.chance import RolloutChance
from tablejudge.core.events import Seat
from tablejudge.core.game import AnyGame
from tablejudge.match.lookahead import candidates, prospects

ROUNDS_BEFORE_JUDGING = 3
MARGIN = 1.0
"""The standard errors by which a candidate must beat greedy's choice."""
LONGEST_ROLLOUT = 300


def search(
    game: AnyGame,
    known: Any,
    seat: Seat,
    rng: Random,
    *,
    seconds: float = math.inf,
    simulations: float = math.inf,
) -> str:
    """The best order found within a deadline or a count of simulations. Only the count repeats exactly."""
    deadline = time.monotonic() + seconds
    world = game.sample(known, rng)
    greedy, *others = dict.fromkeys(
        game.spell(world, order) for order in candidates(game, world, seat, rng)[: game.tactics.breadth]
    )
    gains: dict[str, list[float]] = {order: [] for order in others}
    while gains and simulations > len(gains):
        world, seed, values = game.sample(known, rng), rng.getrandbits(64), {}
        for order in (greedy, *gains):
            if (value := _rollout(game, world, seat, order, seed, deadline)) is None:
                return _best(greedy, gains)
            values[order] = value
        simulations -= len(values)
        for order, found in gains.items():
            found.append(values[order] - values[greedy])
        gains = {order: found for order, found in gains.items() if _bound(found, MARGIN, unsure=1) > 0}
    return _best(greedy, gains)


def _bound(gains: list[float], errors: float, unsure: float) -> float:
    if len(gains) < ROUNDS_BEFORE_JUDGING:
        return unsure
    return fmean(gains) + errors * stdev(gains) / math.sqrt(len(gains))


def _best(greedy: str, gains: dict[str, list[float]]) -> str:
    lower_bounds = {greedy: 0.0} | {
        order: _bound(found, -MARGIN, unsure=-1) for order, found in gains.items()
    }
    return max(lower_bounds, key=lambda order: lower_bounds[order])


def _rollout(game: AnyGame, world: Any, seat: Seat, order: str, seed: int, deadline: float) -> float | None:
    """Play on greedily for as long as the game asks, then evaluate. After the deadline it gives None."""
    state, chance, rng = game.copy(world), RolloutChance(seed), Random(seed + 2)
    dice_luck = sum(_play(game, state, seat, part, chance, seat) for part in game.parse(state, seat, order))
    mover = seat
    for played in range(LONGEST_ROLLOUT):
        if time.monotonic() > deadline:
            return None
        if not (waiting := game.waiting(state)) or game.tactics.played_out(world, state, played):
            break
        mover = mover if mover in waiting else waiting[0]
        dice_luck += _play(game, state, mover, candidates(game, state, mover, rng)[0], chance, seat)
    return prospects(game, state, seat) - dice_luck


def _play(game: AnyGame, state: Any, mover: Seat, order: Any, chance: RolloutChance, seat: Seat) -> float:
    """Apply an order, and say how much better its dice were for `seat` than other throws.

    That averages zero, so subtracting it makes a rollout far less noisy and adds no bias.
    """
    if not game.tactics.rerolls:
        game.apply(state, mover, order, chance)
        return 0
    before, draws, thrown = game.copy(state), chance.rng.getstate(), chance.thrown
    game.apply(state, mover, order, chance)
    if chance.thrown == thrown:
        return 0
    values = [prospects(game, state, seat)]
    for _ in range(game.tactics.rerolls):
        chance.rng.setstate(draws)
        game.apply(other := game.copy(before), mover, order, chance)
        values.append(prospects(game, other, seat))
    return values[0] - fmean(values)
