"""What the table's page animates. Each goes with a public line of the log."""

from typing import TypeAlias

from msgspec import Struct


class _Cue(Struct, frozen=True, tag_field="kind", tag=str.lower):
    pass


class Announced(_Cue, frozen=True):
    """A card is played or recruited, or its power is put on the chain."""

    seat: str
    title: str
    how: str
    source: int


class Negated(_Cue, frozen=True):
    title: str


class Clash(_Cue, frozen=True):
    """An attack on a character concludes."""

    attackers: tuple[int, ...]
    defender: int


class Stunned(_Cue, frozen=True):
    id: int


class Swing(_Cue, frozen=True):
    """A change of endurance, under this rule if the card does not say so itself."""

    seat: str
    change: int
    rule: str


Cue: TypeAlias = Announced | Negated | Clash | Stunned | Swing
