"""The steps that a commander can take, and how each is spelt."""

from typing import Literal, TypeAlias

from msgspec import Struct

from tablejudge.games.battlechess.board import DISTANCE, NAMES
from tablejudge.games.battlechess.cards import CARDS, KNIGHT_DISTANCE
from tablejudge.games.battlechess.pack import KINDS


class Discard(Struct, frozen=True):
    card: str

    def __str__(self) -> str:
        return f"discard {self.card}"


class Play(Struct, frozen=True):
    """Choose the Move or Attack card for the legs or shots that follow."""

    card: str

    def __str__(self) -> str:
        return self.card


class Leg(Struct, frozen=True, array_like=True):
    kind: int
    start: int
    end: int
    tractor: bool = False

    def __str__(self) -> str:
        return f"{KINDS[self.kind]} {NAMES[self.start]}-{NAMES[self.end]}{' tractor' * self.tractor}"


class Shot(Struct, frozen=True, array_like=True):
    kind: int
    start: int
    end: int
    tractor: bool = False

    def __str__(self) -> str:
        return f"{KINDS[self.kind]} {NAMES[self.start]}x{NAMES[self.end]}{' tractor' * self.tractor}"


class Score(Struct, frozen=True):
    points: int

    def __str__(self) -> str:
        return f"score {self.points}"


Answer: TypeAlias = Literal["pass", "block", "boost"]
Order: TypeAlias = Discard | Play | Leg | Shot | Score | Answer | Literal["fire"]

DISCARD = {card: Discard(card) for card in CARDS}
PLAY = {card: Play(card) for card in CARDS}


def distance(step: Leg | Shot) -> int:
    """The points that a legal leg or shot uses."""
    return DISTANCE[step.start][step.end] or KNIGHT_DISTANCE
