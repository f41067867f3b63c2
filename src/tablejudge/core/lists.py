"""Counted lists (decks, squads, forces): their lines, the report on one, and finding things by name."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Generic, TypeVar

from msgspec import Struct

from tablejudge.core.errors import either, quote

T = TypeVar("T")

MAX_LIST = 60_000
_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum())


class Line(Struct, frozen=True):
    """A counted name, in a `part` of the list or the main one. `details` follow it after "|" marks."""

    count: int
    name: str
    part: str = ""
    details: tuple[str, ...] = ()
    rows: tuple[int, ...] = ()
    """Where it stands in the text, counted from 0 at the first row that is not blank."""


class Entry(Struct, frozen=True):
    count: int
    name: str
    known: bool
    note: str = ""
    details: str = ""
    """What the list itself says of a thing that the pack lacks, as a line carries it after "|"."""
    rows: tuple[int, ...] = ()
    """As a `Line` has them, so that a builder can change one entry and leave the rest of the text alone."""
    suggestions: tuple[str, ...] = ()
    """The titles that an unknown name may have meant. `note` asks about them."""
    lacks: str = ""
    """The part of `note` that says which of its values have still to be given, if any have."""
    part: str = ""
    """The key of its part of the list. `group` and the `cost` of one copy are as a catalogue has them."""
    group: str = ""
    cost: int | None = None


class Problem(Struct, frozen=True):
    rule: str
    message: str


class Meter(Struct, frozen=True):
    """A total beside its target or limit, such as a squad's points."""

    label: str
    value: int
    target: int
    unit: str = ""
    is_met: bool = True


class Report(Struct, frozen=True):
    """What a game makes of a list. It may be handed in when there are no problems.

    `notes` say which of its sheets, columns and rows were not used. `parts` are the keys of the parts that it
    may have, if not all of the catalogue's. `options` are those that the text itself sets, such as a mission.
    """

    count: int
    entries: list[Entry]
    problems: list[Problem]
    summary: str = ""
    notes: list[str] = []
    meters: list[Meter] = []
    parts: tuple[str, ...] = ()
    options: dict[str, str] = {}


def fold(name: str) -> str:
    """A name without all that people vary: case, accents, spaces and punctuation."""
    if name.isascii():  # several times quicker, and a large pack has many names
        return name.lower().encode().translate(None, _PUNCTUATION).decode()
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


class Catalogue(Generic[T]):
    """Finds things by name, however the name is spaced, cased or punctuated, and never by a guess."""

    def __init__(self, titled: Iterable[tuple[str, T]], aliases: Iterable[tuple[str, str]] = ()) -> None:
        """`aliases` pair a shorter name with a title. One that several titles share is ambiguous."""
        self.things = dict(titled)
        self._titles: dict[str, list[str]] = {}
        for alias, title in aliases:
            if title not in (sharing := self._titles.setdefault(fold(alias), [])):
                sharing.append(title)
        self._titles.update((fold(title), [title]) for title in self.things)
        self._nearest = lru_cache(maxsize=2_000)(self._find_nearest)  # a builder asks again at each tap

    def titles(self, name: str) -> Sequence[str]:
        """The titles that `name` could mean."""
        return self._titles.get(fold(name), ())

    def title(self, name: str) -> str | None:
        titles = self.titles(name)
        return titles[0] if len(titles) == 1 else None

    def suggestions(self, name: str) -> tuple[str, ...]:
        """A few titles that an unknown name may have meant."""
        return tuple((self.titles(name) or self._nearest(fold(name)))[:6])

    @cached_property
    def _names(self) -> list[str]:
        return list(self._titles)

    def _find_nearest(self, folded: str) -> Sequence[str]:
        from rapidfuzz import fuzz, process

        near = process.extractOne(folded, self._names, scorer=fuzz.ratio, score_cutoff=80)
        return self._titles[near[0]] if near else ()

    def hint(self, name: str) -> str:
        """A question that suggests what an unknown name meant, or nothing."""
        return _question(self.suggestions(name))

    def entry(self, line: Line) -> Entry:
        known = line.name in self.things
        titles = () if known else self.suggestions(line.name)
        note = _question(titles)
        return Entry(line.count, line.name, known, note, rows=line.rows, suggestions=titles, part=line.part)


def _question(titles: Sequence[str]) -> str:
    return f"did you mean {either(map(quote, titles))}?" if titles else ""
