"""A referee for tabletop games that have no judge left to ask."""

from tablejudge.core.chance import Chance
from tablejudge.core.errors import Ambiguous, BadInput, Refusal, Unreadable
from tablejudge.core.game import Game, Result
from tablejudge.match.catalogue import game_names
from tablejudge.match.match import Match, load, start

__all__ = [
    "Ambiguous",
    "BadInput",
    "Chance",
    "Game",
    "Match",
    "Refusal",
    "Result",
    "Unreadable",
    "game_names",
    "load",
    "start",
]
