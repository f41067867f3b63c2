"""A game's tactics, with what can be worked out for a game that has none."""

from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import Any

from tablejudge.core.chance import Chance
from tablejudge.core.events import Seat
from tablejudge.core.game import AnyGame
from tablejudge.core.steps import StepGame


def forced(game: AnyGame, state: Any, seat: Seat) -> Any | None:
    """A waiting seat's order, if it has only one. A step may give its options lazily, so two are enough."""
    if isinstance(game, StepGame):
        found = list(islice(game.top(state).options(game.play(state), seat), 2))
    else:
        found = list(game.options(state, seat))
    return found[0] if len(found) == 1 else None


def candidates(game: AnyGame, state: Any, seat: Seat, rng: Random) -> Sequence[Any]:
    def score(order: Any) -> tuple[float, float]:
        world = game.copy(state)
        game.apply(world, seat, order, Chance(rng.getrandbits(64)))
        return prospects(game, world, seat), rng.random()

    own = game.tactics.candidates(state, seat, rng)
    return sorted(game.options(state, seat), key=score, reverse=True) if own is None else own


def prospects(game: AnyGame, state: Any, seat: Seat) -> float:
    """The game's evaluation, or the result if there is one."""
    result = game.result(state)
    if result is None:
        return game.tactics.evaluate(state, seat)
    return float(seat in result.winners) if result.winners else 0.5
