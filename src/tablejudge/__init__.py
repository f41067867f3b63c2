"""A referee for tabletop games that have no judge left to ask."""

from typing import TYPE_CHECKING, Any

from tablejudge.core.chance import Chance
from tablejudge.core.errors import Ambiguous, BadInput, Refusal, Unreadable
from tablejudge.core.game import Game, Result
from tablejudge.match.catalogue import game_names
from tablejudge.match.match import Match, load, start

if TYPE_CHECKING:
    from tablejudge.lab.running import simulate

__all__ = [
    "Ambiguous",
    "BadInput",
    "Chance",
    "Game",
    "Match",
    "Refusal",
    "Result",
    "Unreadable",
    "env",
    "game_names",
    "load",
    "simulate",
    "start",
]


def env(game: str, **keywords: Any) -> Any:
    """A PettingZoo AEC environment. It takes the keywords of `start`, and needs the "env" extra."""
    from tablejudge.lab.environment import Environment

    return Environment(game, **keywords)


def __getattr__(name: str) -> Any:
    if name != "simulate":
        raise AttributeError(f"module 'tablejudge' has no attribute {name!r}")
    from tablejudge.lab.running import simulate  # late, so that the package imports quickly

    return simulate
