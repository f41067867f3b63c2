"""Reading a deck, squad or force: typed, from a spreadsheet, or as OCTGN, Lackey or Workstation saves it."""

import re
from collections.abc import Iterator
from itertools import groupby, islice
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from tablejudge.core.errors import BadInput, quote
from tablejudge.core.lists import MAX_LIST, Catalogue, Line, fold
from tablejudge.core.rows import (
    MAX_NOTES,
    Columns,
    Grid,
    Row,
    Sheet,
    has_header,
    is_total,
    read_table,
    shortened,
    split_line,
    split_sheets,
    yes_or_no,
)

MAX_LINE = 1_000
MAX_ENTRIES = 1_000
MAX_COUNT = 999
_USUAL_COPIES = 4

_BEFORE = re.compile(
    r"(?:[x\u00d7]\s*)?(\d{1,9})(?:\s?[x\u00d7](?=\s)|[.:)]|\s+-)?\s+(?:\[[^\]]*\]\s*)?(.+)", re.I
)
_AFTER = re.compile(r"(.+?)\s+\(?[x\u00d7]\s?(\d{1,9})\)?", re.I)
_COUNT = re.compile(r"[x\u00d7]?\s?(\d{1,9})(?:[.,]0{1,2})?\s?[x\u00d7]?", re.I)
_PRICE = re.compile(r"[ ,(\[\u2013-]{1,4}\d{1,3} ?(?:cp|pts|points)[)\]]?$", re.I)
_BARE_NUMBER = re.compile(r"(.+?)(?: ?[(\[]| [-\u2013\u2014] )(\d{1,3})[)\]]?")
_REMARK = re.compile(r"(.+)(?: ?[(\[]| [-\u2013\u2014] )([^()\[\]]{1,30})[)\]]?")
_COMMENT = re.compile(r'"?(?://|#(?![A-Z/0]+[!?]?[,;\t]))')  # but not a spreadsheet's #N/A or #REF!
_BULLET = re.compile(r"^[-*\u2022]\s+")
_UNITS = "cards?|figures?|units?|models?|points?|pts|cp"
_SIDEBOARD = "sideboard"
_PARTS = {
    _SIDEBOARD: "side(board|deck).*|side|sb|maybe(board)?|considering",
    "": "main(deck|board|squad|force)?|(the|my|starting|core)?(deck|squad|force|team)",
}
_PERHAPS_COUNT = "number|num|no|nr"
_COLUMNS = {
    "name": "(card|unit|figure|model)?name|cardtitle title cards?|figures?|karte units?|models?",
    "count": "count|qty|quantity|copies|amount|anzahl|menge|quantite|cantidad|(number|no)of.*|howmany"
    f" main(deck)?|indeck {_PERHAPS_COUNT}",
    "version": "version|subtitle|upgrades?",
    "section": "section|board|zone|part|wave role status group",
}
_UNWANTED = "cost|points?|pts|cp|price|type|set|rarity|text|notes?"


class Headings(Struct, frozen=True):
    """A game's headings, as patterns of their folded words.

    Each of `parts` begins a part of the list, such as the backups, which lasts until another part begins.
    Those in `groups`, such as "Characters", only sort the lines within a part. Where things are `priced`,
    in fives, a bare number after a name may be its price.
    """

    parts: dict[str, str] = {}
    groups: str = ""
    priced: bool = False


class _Item(Struct):
    """A row as a name and a count. It may yet prove to be a heading."""

    row: Row
    count: int | None
    name: str
    details: tuple[str, ...] = ()
    section: str = ""
    """The heading that the row itself gives, in a column or as an XML zone."""
    kind: Literal["line", "title", "comment"] = "line"


def read_list(text: str, catalogue: Catalogue[Any], headings: Headings) -> tuple[list[Line], list[str]]:
    """The lines under their full titles where known, with repeats in a part added up; and what was left."""
    if len(text) > MAX_LIST:
        raise BadInput(f"the list is longer than {MAX_LIST:,} characters")
    text, reader = text.removeprefix("\ufeff"), _Reader(catalogue, headings)
    if text.lstrip().startswith("<"):
        sheets = [("", list(_from_xml(text.strip())))]
    else:
        sheets = [
            (part, list(islice(reader.items(sheet), MAX_ENTRIES + 1))) for part, sheet in reader.sheets(text)
        ]
    if sum(len(items) for _, items in sheets) > MAX_ENTRIES:
        raise BadInput(f"the list has more than {MAX_ENTRIES:,} lines")
    entries = [entry for part, items in sheets for entry in reader.entries(items, part)]
    blank_above = len(re.findall(r"\r\n?|\n", text[: len(text) - len(text.lstrip())]))
    merged: dict[tuple[str, str], Line] = {}
    for part, item in entries:
        name, count, row = catalogue.title(item.name) or item.name, item.count or 1, item.row
        if count > MAX_COUNT:
            raise BadInput(f"{count} copies of {quote(name)} are more than the {MAX_COUNT} allowed")
        is_plain = row.line >= 0 and "\n" not in row.text
        old = merged.get(key := (part, fold(name)), Line(0, name))
        rows = (*old.rows, row.line - blank_above) if is_plain else old.rows
        merged[key] = Line(old.count + count, old.name, part, old.details or item.details, rows)
    if aside := "; ".join(f"{line.count} {line.name}" for line in merged.values() if line.part == _SIDEBOARD):
        reader.notes.insert(0, f"Not used: the sideboard, {quote(aside, 400)}.")
    return [line for line in merged.values() if line.part != _SIDEBOARD], shortened(reader.notes)


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line.lstrip()))


def _from_xml(text: str) -> Iterator[_Item]:
    from defusedxml import ElementTree

    try:
        root = ElementTree.fromstring(re.sub(r"^<\?xml[^>]*>", "", text), forbid_dtd=True)
        for zone in root:
            for card in zone.findall("card"):
                name = " ".join((card.get("name") or card.findtext("name") or card.text or "").split())
                count = max(0, int(card.get("qty") or card.get("number") or 1))
                yield _Item(Row(-1, "a card", name, [name]), count, name, section=zone.get("name", ""))
    except (ElementTree.ParseError, ValueError) as error:
        raise BadInput(f"the list looks like XML but cannot be read: {error}") from None


class _Reader:
    """Each step from sheets to entries, which gathers `notes` on what it leaves out."""

    def __init__(self, catalogue: Catalogue[Any], headings: Headings) -> None:
        self.catalogue, self.headings = catalogue, headings
        self.notes: list[str] = []
        self.parts = {part: pattern for part, pattern in (_PARTS | headings.parts).items() if part}
        self.columns = Columns(_COLUMNS | self.parts, unwanted=_UNWANTED)

    def sheets(self, text: str) -> Iterator[tuple[str, Sheet]]:
        """One sheet for the list itself, and any that is named for a part of it. Two decks never join."""
        sheets = [(self._part(sheet.name), sheet) for sheet in split_sheets(text, "the list")]
        mains = [(part, sheet) for part, sheet in sheets if not part]
        if len(mains) > 1:
            mains.sort(key=lambda main: (not self._has_list(main[1]), main[0] is None))
        for part, sheet in sheets:
            if part or sheet is mains[0][1]:
                yield part or "", sheet
            else:
                self.notes.append(sheet.unused())

    def _has_list(self, sheet: Sheet) -> bool:
        cells = (cell for line in sheet.lines for cell in line.split("\t"))
        return has_header(sheet, self.columns) or any(self._knows(self._counted(cell)[1]) for cell in cells)

    def items(self, sheet: Sheet) -> Iterator[_Item]:
        table = read_table(sheet, self.columns, "the list", "\t;,")
        self.notes += table.notes
        if (header := table.headers.get("count")) and re.fullmatch(_PERHAPS_COUNT, fold(header)):
            self.notes.append(f"The column {quote(header)} is taken as the number of copies.")
        for row in table.above:
            if table.headers:
                kind: Literal["comment", "title"] = "comment" if _COMMENT.match(row.text) else "title"
                yield _Item(row, None, " ".join(row.filled), kind=kind)
            else:
                yield self._typed(row, table.separator)
        counting = self._counting_columns(table)
        for row in table.rows:
            if len(row.filled) == 1 or row.text.startswith(("//", "# ")):
                yield self._typed(row, table.separator)
            elif not row.values["name"]:
                yield _Item(row, None, " ".join(row.filled), kind="title")
            else:
                yield from self._by_part(self._tabled(row), table.headers, counting)

    def _counting_columns(self, table: Grid) -> set[str]:
        """The parts whose columns hold copies, as in "Card,Main,Side". In the others, 1 is a tick."""
        counting = set()
        is_beside_main = fold(table.headers.get("count", "")).startswith(("main", "indeck"))
        for part in filter(table.headers.__contains__, self.parts):
            cells = (_COUNT.fullmatch(row.values.get(part, "")) for row in table.rows)
            most = max((int(found[1]) for found in cells if found), default=0)
            if is_beside_main or most > 1:
                counting.add(part)
            if most and not is_beside_main:
                meaning = "further copies" if most > 1 else "yes or no"
                self.notes.append(f"The column {quote(table.headers[part])} is taken as {meaning}.")
        return counting

    def _by_part(self, item: _Item, headers: dict[str, str], counting: set[str]) -> Iterator[_Item]:
        """A row's copies, placed by any column that is named for a part."""
        further = []
        if item.section and self._part(item.section) is None and not self._is_group(item.section):
            self.notes.append(f"Not used: {quote(item.section)} in {item.row.place}.")
        for part in self.parts:
            if yes_or_no(cell := item.row.values.get(part, "")) is False:
                continue
            if (found := _COUNT.fullmatch(cell)) and (part in counting or not item.count):
                further.append(replace(item, count=int(found[1]), section=headers[part]))
            elif yes_or_no(cell) or self._part(cell) == part:
                item.section = headers[part]
            else:
                self.notes.append(f"Not used: {quote(cell)} in {item.row.place}.")
        yield from [item, *further] if item.count or not further else further

    def _tabled(self, row: Row) -> _Item:
        name, count, section = row.values["name"], row.values.get("count"), row.values.get("section", "")
        if row.surplus and row.filled[-len(row.surplus) - 1] != name:
            raise BadInput(
                f"{row.place} of the list has more cells than its header; quote any that holds a comma"
            )
        name, *details = (part.strip() for part in ", ".join([name, *row.surplus]).split("|"))
        name = " ".join(", ".join(filter(None, [name, row.values.get("version")])).split())
        if len(name) + sum(map(len, details)) > MAX_LINE:
            raise BadInput(f"{row.place} of the list is longer than {MAX_LINE:,} characters")
        if count is None:
            number, name = self._counted(name)
        elif found := _COUNT.fullmatch(count or "0"):
            number = int(found[1])
        else:
            raise BadInput(f"{row.place} of the list has {quote(count)} where a count should be")
        section = f"wave {section}" if section.isdigit() else section
        return _Item(row, 1 if number is None else number, name, tuple(details), section)

    def _typed(self, row: Row, separator: str) -> _Item:
        """A row with no header to go by."""
        if len(row.text) > MAX_LINE:
            raise BadInput(f"{row.place} of the list is longer than {MAX_LINE:,} characters")
        if is_comment(row.text):
            return _Item(row, None, row.text, kind="comment")
        text, *details = row.text.split("|")
        if details and "\n" in row.text:
            raise BadInput(f'{row.place} of the list opens a quotation mark (") that its line does not close')
        cells = split_line(text, "\t" if "\t" in text else separator)
        if details and not any("|" in cell for cell in row.filled[:-1]):  # a spreadsheet may have quoted them
            details = row.filled[-1].split("|")[1:]
        cells, section = [cell.strip() for cell in cells if cell.strip()], ""
        if "\t" in text or any(map(_COUNT.fullmatch, cells)):
            cells, section = self._without_other_columns(row, cells)
        return _Item(row, *self._count_and_name(row, cells), tuple(part.strip() for part in details), section)

    def _without_other_columns(self, row: Row, cells: list[str]) -> tuple[list[str], str]:
        """The cells of the count and the name, which may have its version beside it; and any section."""
        words = [cell for cell in cells if not _COUNT.fullmatch(cell) and "\n" not in cell]
        if len(words) < 2 or self._knows(self._counted(", ".join(words))[1]):
            return cells, ""
        section = next((cell for cell in words[1:] if self._part(cell) is not None), "")
        runs = groupby(words, lambda cell: cell == section or self._is_group(cell))
        kept = next((list(run) for is_other, run in runs if not is_other), words)
        for end in range(min(len(kept), 3), 0, -1):
            name = self._counted(", ".join(kept[:end]))[1]
            if fold(self.catalogue.title(name) or "") == fold(name):  # a shorter name may be another version
                kept = kept[:end]
                break
        else:
            if kept[1:] and "\t" in row.text and not self._knows(name := ", ".join(kept)):
                self.notes.append(f"{quote(name)} in {row.place} is taken as one name; a header would tell.")
        if unused := [cell for cell in words if cell not in kept and cell != section]:
            self.notes.append(f"Not used: {quote(', '.join(unused))} in {row.place}.")
        return [cell for cell in cells if cell in kept or cell not in words], section

    def _count_and_name(self, row: Row, cells: list[str]) -> tuple[int | None, str]:
        if remark := next((cell for cell in cells[2:] if "\n" in cell), None):
            cells.remove(remark)
            self.notes.append(f"Not used: {quote(remark)} in {row.place}.")
        numbers = [int(found[1]) for found in map(_COUNT.fullmatch, cells) if found]
        words = ", ".join(cell for cell in cells if not _COUNT.fullmatch(cell))
        count, name = self._counted(words)
        whole = self._counted(", ".join(cells))
        if not numbers or (not _COUNT.fullmatch(cells[0]) and (count is not None or self._knows(whole[1]))):
            return whole  # as in "4 Spider-Man, 2099"
        if len(numbers) > 1 and words and not is_total(words):
            raise BadInput(
                f"{row.place} of the list has more than one number; add a header, such as Count,Name,Cost"
            )
        return numbers[0], name if count is None else " ".join(words.split())

    def _counted(self, text: str) -> tuple[int | None, str]:
        text = _PRICE.sub("", _BULLET.sub("", " ".join(text[:MAX_LINE].split())))
        if self._knows(text):  # as in "3 Second Rule"
            return None, text
        if (after := _AFTER.fullmatch(text)) and self._knows(after[1]):
            return int(after[2]), after[1]
        if before := _BEFORE.fullmatch(text):
            return int(before[1]), before[2].rstrip(",;")
        return (int(after[2]), after[1]) if after else (None, text)

    def entries(self, items: list[_Item], part: str) -> Iterator[tuple[str, _Item]]:
        """The items that are entries, each with its part. The others are headings, or are noted."""
        for item in items:
            if item.kind == "line":
                self._read_section_after_name(item)
                self._read_number_after_name(item)
        self._mark_title(items)
        for item in items:
            label, colon, rest = item.name.partition(":")
            if colon and item.kind == "line" and not item.count and (begun := self._part(label)) is not None:
                count, name = self._counted(rest)
                if fold(name) and not self._is_group(name) and not self._knows(item.name):  # "SB: 1 Name"
                    item = replace(item, count=count, name=name, section=label)
                    part = part if fold(label) == "sb" else begun
            own = self._part(item.section)
            is_known = item.kind == "line" and bool(self._knows(item.name) or item.details)
            begun = None if is_known or own is not None else self._part(item.name)
            if begun is not None or item.kind == "comment" or (not is_known and self._is_group(item.name)):
                part = part if begun is None else begun
                if item.count and item.row.values:
                    self.notes.append(item.row.unused("a heading"))
            elif cause := self._why_unused(item, is_known):
                self.notes.append(item.row.unused(cause))
            else:
                yield part if own is None else own, item

    def _read_section_after_name(self, item: _Item) -> None:
        """As in "2 Name (sideboard)"."""
        found = _REMARK.fullmatch(item.name)
        if found and self._part(found[2]) is not None and not self._knows(item.name):
            count, name = (item.count, found[1].strip()) if item.count else self._counted(found[1])
            if count or self._knows(name):
                item.count, item.name, item.section = count, name, found[2]

    def _read_number_after_name(self, item: _Item) -> None:
        """In "Name (4)" and "Name - 4" it counts the copies, unless it is a price or a heading's total."""
        if not (found := _BARE_NUMBER.fullmatch(item.name)) or self._knows(item.name):
            return
        name, number, where = found[1], int(found[2]), f"{quote(item.name)} in {item.row.place}"
        if self._knows(name):
            item.name = name
            if item.count is None and self.headings.priced and number % 5 == 0:
                self.notes.append(f'{where} is taken as one copy and its price; for more, write "2 {name}".')
            elif item.count is None:
                item.count = number
        elif item.count is None and 0 < number <= _USUAL_COPIES and not self.headings.priced:
            is_heading = self._part(name) is not None or self._is_group(name) or self._is_total(name)
            if not is_heading:
                item.count, item.name = number, name
                self.notes.append(f"{where} is taken as a name and its count, not as a heading.")

    def _mark_title(self, items: list[_Item]) -> None:
        """A bare known name is one copy, unless it stands above a heading at the top of a counted list."""
        top = [item for item in items if item.kind != "comment"][:2]
        if top and 1990 < (top[0].count or 0) < 2100:  # as in "2005 Worlds"
            top[0].count, top[0].kind = None, "title"
        elif len(top) == 2 and any(item.count for item in items) and not any(item.count for item in top):
            first, second = top
            if not (first.details or second.details or self._knows(second.name) or self._part(second.name)):
                first.kind = "title"

    def _why_unused(self, item: _Item, is_known: bool) -> str:
        if item.count == 0:
            return "no copies"
        if is_known:
            return ""
        if self._is_total(item.name) or not fold(item.name):
            return "a total"
        if item.kind == "title":
            return "no name" if item.row.values else "a title"
        if item.count is None or item.name.endswith(":"):
            hint = len(self.notes) < MAX_NOTES and self.catalogue.hint(item.name)
            return f"no count, and {hint}" if hint else "a title, or an unknown name with no count"
        return ""

    def _is_total(self, name: str) -> bool:
        return is_total(name) or self._is_group(re.sub(r"(?i)\b(in )?(sub)?totals?\b|\bin all\b", "", name))

    def _knows(self, name: str) -> bool:
        return bool(self.catalogue.titles(name))

    def _part(self, heading: str) -> str | None:
        """The part that a heading begins, whatever total or remark it carries."""
        if words := heading and fold(re.sub(r"(?<=\w) ?\(.*\)", "", heading[:100])).lstrip("0123456789"):
            for part, pattern in (_PARTS | self.headings.parts).items():
                if re.fullmatch(
                    rf"(?:my|our|the|\d|{_UNITS})*(?:{pattern})(?:\d|of|total|list|{_UNITS})*", words
                ):
                    return part
        return None

    def _is_group(self, heading: str) -> bool:
        groups = "|".join(filter(None, ["and|of|others?|deck", _UNITS, self.headings.groups]))
        return bool(re.fullmatch(f"(?:{groups}){{1,6}}", re.sub(r"\d", "", fold(heading[:100]))))
