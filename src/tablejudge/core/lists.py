"""Counted lists (decks, squads, forces), read as players write them."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from tablejudge.core.errors import BadInput, either, quote

T = TypeVar("T")

MAX_LIST = 60_000
MAX_LINE = 1_000
MAX_ENTRIES = 1_000
MAX_COUNT = 999


class Line(Struct, frozen=True):
    """A counted name, under the last `heading` above it. `details` are what follows it after "|" marks."""

    count: int
    name: str
    heading: str = ""
    details: tuple[str, ...] = ()
    rows: tuple[int, ...] = ()
    """Where it stands in plain text, counted from 0 at the first row that is not blank."""


class Entry(Struct, frozen=True):
    count: int
    name: str
    known: bool
    note: str = ""
    details: str = ""
    """What the list itself says of a thing that the pack lacks, as a line carries it after "|"."""
    rows: tuple[int, ...] = ()
    """As a `Line` has them, so that a builder can change one entry and leave the rest of the text alone."""


class Problem(Struct, frozen=True):
    rule: str
    message: str


class Report(Struct, frozen=True):
    """What a game makes of a list. It may be handed in when there are no problems."""

    count: int
    entries: list[Entry]
    problems: list[Problem]
    summary: str = ""


_BEFORE = re.compile(
    r"(?:[x\u00d7]\s*)?(\d{1,9})(?:\s?[x\u00d7](?=\s)|[.:)]|\s+-)?\s+(?:\[[^\]]*\]\s*)?(.+)", re.I
)
_AFTER = re.compile(r"(.+?)\s+\(?[x\u00d7]\s?(\d{1,9})\)?", re.I)
_COMMENT = re.compile(r"//|SB:|sep=|#(?![A-Z/0]+[!?]?[,;\t])")  # but not a spreadsheet's #N/A or #REF!
_BULLET = re.compile(r"^[-*\u2022]\s+")
_TOTAL = re.compile(r"(cards?|figures?|units?|points?|pts|cp)?( ?(in )?total)?\W*", re.I)
_COUNT_COLUMNS = {"count", "qty", "quantity", "copies", "number", "amount"}
_SET_ASIDE = {"sideboard", "sb", "maybeboard"}


def fold(name: str) -> str:
    """A name without all that people vary: case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def read_list(text: str) -> list[Line]:
    """Every counted line of pasted text, a spreadsheet's export, or an OCTGN, Lackey or Workstation file.

    A line with no count may be a title, a heading or one copy. It has a count of 0: see `Catalogue.counted`.
    """
    if len(text) > MAX_LIST:
        raise BadInput(f"the list is longer than {MAX_LIST:,} characters")
    text = unicodedata.normalize("NFC", text.removeprefix("\ufeff")).strip()
    lines = _from_xml(text) if text.startswith("<") else _from_text(text)
    kept = [line for line in lines if fold(line.heading) not in _SET_ASIDE]
    if len(kept) > MAX_ENTRIES:
        raise BadInput(f"the list has more than {MAX_ENTRIES:,} lines")
    for line in kept:
        if line.count > MAX_COUNT:
            raise BadInput(f"{line.count} copies of {quote(line.name)} are more than the {MAX_COUNT} allowed")
    return kept


def _from_text(text: str) -> Iterable[Line]:
    heading = separator = ""
    columns: list[str] = []
    for number, raw in enumerate(text.splitlines(), 1):
        if len(raw) > MAX_LINE:
            raise BadInput(f"line {number} of the list is longer than {MAX_LINE:,} characters")
        row, *details = (part.strip() for part in raw.split("|"))
        if _COMMENT.match(row) or not fold(row):
            continue
        mark = separator or next((mark for mark in "\t;" if mark in row), ",")
        cells = [cell.strip() for cell in next(csv.reader([row], delimiter=mark, skipinitialspace=True))]
        if len(cells) > 1 and _COUNT_COLUMNS & set(map(fold, cells)):
            columns, separator = list(map(fold, cells)), mark
            continue
        by_column = dict(zip(columns, cells, strict=False))
        count, name = (
            _tabled(by_column, number) if by_column.get("name") and cells[1:] else _counted(row, cells)
        )
        rows = () if columns else (number - 1,)
        if count is None:
            heading = re.sub(r"[\s\d():\u2013\u2014-]+$", "", name)
            yield Line(0, name, heading, tuple(details), rows)
        elif count and not _TOTAL.fullmatch(name):
            yield Line(count, name, heading, tuple(details), rows)


def _tabled(row: dict[str, str], number: int) -> tuple[int | None, str]:
    name = ", ".join(" ".join(row[column].split()) for column in ("name", "version") if row.get(column))
    count = next((cell for column, cell in row.items() if column in _COUNT_COLUMNS), "")
    found = re.fullmatch(r"x?\s?(\d{1,9})(?:[.,]0{1,2})?\s?x?", count, re.I)
    if count and not found:
        raise BadInput(f"line {number} of the list has {quote(count)} where a count should be")
    return int(found[1]) if found else None, name


def _counted(row: str, cells: list[str]) -> tuple[int | None, str]:
    cells = [" ".join(cell.split()) for cell in cells if cell]
    row = _BULLET.sub("", " ".join(row.split()) if len(cells) > 1 else "".join(cells))
    if len(cells) > 1 and (found := re.fullmatch(r"(\d{1,9})\s?x?", cells[0], re.I)):
        return int(found[1]), ", ".join(cells[1:])
    if found := _BEFORE.fullmatch(row):
        return int(found[1]), found[2].rstrip(",;")
    if found := _AFTER.fullmatch(row):
        return int(found[2]), found[1]
    if len(cells) > 1 and re.fullmatch(r"\d{1,9}", cells[-1]):
        return int(cells[-1]), ", ".join(cells[:-1])
    return None, row


def _from_xml(text: str) -> Iterable[Line]:
    from defusedxml import ElementTree

    try:
        root = ElementTree.fromstring(re.sub(r"^<\?xml[^>]*>", "", text), forbid_dtd=True)
        for zone in root:
            yield Line(0, "", zone.get("name", ""))
            for card in zone.findall("card"):
                name = card.get("name") or card.findtext("name") or card.text or ""
                count = int(card.get("qty") or card.get("number") or 1)
                if count > 0:
                    yield Line(count, " ".join(name.split()), zone.get("name", ""))
    except (ElementTree.ParseError, ValueError) as error:
        raise BadInput(f"the list looks like XML but cannot be read: {error}") from None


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

    def titles(self, name: str) -> Sequence[str]:
        """The titles that `name` could mean."""
        return self._titles.get(fold(name), ())

    def title(self, name: str) -> str | None:
        titles = self.titles(name)
        return titles[0] if len(titles) == 1 else None

    def hint(self, name: str) -> str:
        """A question that suggests what an unknown name meant, or nothing."""
        from rapidfuzz import fuzz, process

        titles = self.titles(name)
        if not titles and (
            near := process.extractOne(fold(name), list(self._titles), scorer=fuzz.ratio, score_cutoff=80)
        ):
            titles = self._titles[near[0]]
        return f"did you mean {either(map(quote, titles[:6]))}?" if titles else ""

    def counted(self, text: str) -> list[Line]:
        """A list's lines under their full titles where known, with repeats under one heading added up.

        A bare known name is one copy, unless it stands at the very top, above a heading, as the list's title.
        """
        lines = read_list(text)
        first = next((index for index, line in enumerate(lines) if line.count), 0)
        merged: dict[tuple[str, str], Line] = {}
        heading = ""
        for index, line in enumerate(lines):
            is_title = index == 0 and first > 1 and not self.titles(lines[1].name)
            if not line.count and (is_title or not (line.details or self.titles(line.name))):
                heading = line.heading
                continue
            name = self.title(line.name) or line.name
            old = merged.get((heading, fold(name)), Line(0, name))
            merged[heading, fold(name)] = Line(
                old.count + (line.count or 1),
                old.name,
                heading,
                old.details or line.details,
                old.rows + line.rows,
            )
        return list(merged.values())

    def entry(self, line: Line) -> Entry:
        known = line.name in self.things
        return Entry(line.count, line.name, known, "" if known else self.hint(line.name), rows=line.rows)
