"""How much of a pack's card text the referee can run, and what it would gain most from learning."""

from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256

from msgspec import Struct

from tablejudge.core.lists import fold
from tablejudge.core.parts import CardReading


class Share(Struct, frozen=True):
    automatic: int
    cards: int

    def __str__(self) -> str:
        share = f" ({self.automatic * 1000 // self.cards / 10}%)" if self.cards else ""
        return f"{self.automatic:,} of {self.cards:,} cards{share}"


class Construction(Struct, frozen=True):
    """It `unlocks` the cards in which nothing else is unread, and `stops` those and others."""

    words: str
    unlocks: list[str]
    stops: list[str]


class Coverage(Struct, frozen=True):
    """`unread` says nothing of the cards that are `held_out`, so that they stay a fair test."""

    all: Share
    held_out: Share | None
    unread: list[Construction]


def is_held_out(name: str) -> bool:
    """About one card in five, whatever else the pack holds."""
    return sha256(fold(name).encode()).digest()[0] % 5 == 0


def _share(cards: Sequence[CardReading]) -> Share:
    return Share(sum(not card.stops for card in cards), len(cards))


def coverage(cards: Sequence[CardReading], hold_out: bool = False) -> Coverage:
    stopped = defaultdict(list)
    for card in cards:
        for words in () if hold_out and is_held_out(card.name) else dict.fromkeys(card.stops):
            stopped[words].append(card)
    unread = [
        Construction(words, [c.name for c in some if {*c.stops} == {words}], [c.name for c in some])
        for words, some in stopped.items()
    ]
    unread.sort(key=lambda one: (-len(one.unlocks), -len(one.stops), one.words))
    held = _share([card for card in cards if is_held_out(card.name)]) if hold_out else None
    return Coverage(_share(cards), held, unread)
