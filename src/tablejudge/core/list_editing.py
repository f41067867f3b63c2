"""Changing a list's text an entry at a time, so that all else stays as it was typed.

People write lists in many ways, so an edit is tried in a few, the gentlest first. The first that the game
reads back as exactly the wanted list is kept.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from tablejudge.core.errors import BadInput, quote
from tablejudge.core.list_catalogue import Part
from tablejudge.core.list_reader import MAX_COUNT, MAX_LINE, is_comment
from tablejudge.core.lists import Entry, Report, fold
from tablejudge.core.rows import MAX_NOTES

Check: TypeAlias = Callable[[str], Report]
_Words: TypeAlias = Annotated[str, Meta(max_length=2 * MAX_LINE, pattern=r"^[^\r\n]*$")]


class Change(Struct, frozen=True, forbid_unknown_fields=True):
    """To one entry: more or fewer copies, another name, or other details after its "|"."""

    name: _Words
    part: _Words = ""
    by: Annotated[int, Meta(ge=-MAX_COUNT, le=MAX_COUNT)] = 0
    rename: _Words = ""
    details: _Words | None = None
    group: _Words = ""
    """A new entry goes after the others of its group."""


def changed(text: str, changes: Sequence[Change], check: Check, parts: Sequence[Part]) -> tuple[str, Report]:
    report = check(text)
    for change in changes:
        text, report = _Edit(text, report, change, parts).first_that_reads(check)
    return text, report


def uncounted_near_misses(text: str, report: Report, check: Check) -> list[Entry]:
    """Lines that were not used, having no count and no known name, but that look like a name."""
    used = {row for entry in report.entries for row in entry.rows}
    rest = [line.strip() for row, line in enumerate(_split(text)[1]) if row not in used]
    rest = [line for line in rest if fold(line) and not is_comment(line) and not line[0].isdigit()]
    if report.notes and rest:
        with suppress(BadInput):
            found = check("\n".join(f"1 {line}" for line in rest[:MAX_NOTES])).entries
            return [replace(e, count=0, rows=()) for e in found if e.suggestions and e.name in rest]
    return []


def _split(text: str) -> tuple[list[str], list[str]]:
    """The blank lines at the top, and the others, which an entry's `rows` count."""
    lines = re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))
    first = next((at for at, line in enumerate(lines) if line.strip()), None)
    return ([], []) if first is None else (lines[:first], lines[first:])


def _counts(entries: Sequence[Entry]) -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()
    for entry in entries:
        counts[entry.part, fold(entry.name)] += entry.count
    return +counts


def _line(entry: Entry) -> str:
    return f"{entry.count} {entry.name}{entry.details and f' | {entry.details}'}"


class _Edit:
    def __init__(self, text: str, report: Report, change: Change, parts: Sequence[Part]) -> None:
        self.text, self.report, self.change = text, report, change
        self.top, self.lines = _split(text)
        self.headings = {part.key: part.title for part in parts if part.key}
        own = [e for e in report.entries if (e.part, fold(e.name)) == (change.part, fold(change.name))]
        self.others = [entry for entry in report.entries if entry not in own]
        self.rows = [row for entry in own for row in entry.rows]
        self.count = sum(entry.count for entry in own)
        count = max(0, self.count + change.by)
        if change.rename and not own:  # an uncounted near miss
            self.rows = [row for row, line in enumerate(self.lines) if line.strip() == change.name]
            count = len(self.rows)
        details = own[0].details if own and (change.details is None or change.by) else change.details
        self.new = Entry(count, change.rename or change.name, True, details=details or "", part=change.part)

    def first_that_reads(self, check: Check) -> tuple[str, Report]:
        if not self.count and not self.new.count:
            return self.text, self.report
        if self.new.count > MAX_COUNT:
            raise BadInput(f"a list may have no more than {MAX_COUNT} copies of {quote(self.new.name)}")
        wanted, cause = _counts([*self.others, self.new]), "it would not be read back the same"
        for lines in self._ways():
            try:
                report = check(text := "\n".join([*self.top, *lines]))
            except BadInput as error:
                cause = str(error)
                continue
            if _counts(report.entries) == wanted:
                return text, report
        raise BadInput(f"{quote(self.new.name)} cannot be changed in this list: {cause}")

    def _ways(self) -> Iterator[list[str]]:
        line = _line(self.new)
        spellings = [line, '"' + line.replace('"', '""') + '"']  # the second is one cell of a spreadsheet
        if self.rows:
            if self.change.by and self.new.count and not self.change.rename:
                yield from self._recounted(self.rows[-1])
            if self.change.rename and self.change.details is None:
                old, new = self.change.name, self.change.rename
                yield [
                    each.replace(old, new, 1) if row in self.rows else each
                    for row, each in enumerate(self.lines)
                ]
            for spelling in spellings:
                yield self._in_place(spelling if self.new.count else None)
        elif not self.count:
            for spelling in spellings:
                yield from self._inserted(spelling)
        yield self._afresh()

    def _recounted(self, row: int) -> Iterator[list[str]]:
        """With nothing changed but a number on the entry's last line."""
        before, line, after = self.lines[:row], self.lines[row], self.lines[row + 1 :]
        by = self.new.count - self.count
        for number in list(re.finditer(r"(?<!\d)\d{1,3}(?!\d)", line.partition("|")[0]))[:6]:
            if (count := int(number[0]) + by) > 0:
                yield [*before, f"{line[: number.start()]}{count}{line[number.end() :]}", *after]
        yield [*before, f"{1 + by} {line}", *after] if by > 0 else before + after

    def _in_place(self, line: str | None) -> list[str]:
        lines = [line if row == self.rows[0] else old for row, old in enumerate(self.lines)]
        return [each for row, each in enumerate(lines) if each is not None and row not in self.rows[1:]]

    def _inserted(self, line: str) -> Iterator[list[str]]:
        lines, part = self.lines, self.new.part
        beside = [entry for entry in self.others if entry.part == part and entry.rows]
        alike = [entry for entry in beside if entry.group == self.change.group]
        places = [max(max(entry.rows) for entry in entries) + 1 for entries in (alike, beside) if entries]
        headed = {key: self._heading_row(title) for key, title in self.headings.items()}
        if not part:
            below = [row for row in headed.values() if row is not None]
            below += [min(entry.rows) for entry in self.others if entry.rows]
            places += [self._end_above(min(below, default=len(lines))), min(1, len(lines)), 0]
        elif (row := headed.get(part)) is not None:
            places.append(row + 1)
        for place in dict.fromkeys(places):
            yield [*lines[:place], line, *lines[place:]]
        if part in self.headings:
            end = self._end_above(len(lines))
            yield [*lines[:end], *[""] * bool(end), self.headings[part], line, *lines[end:]]

    def _heading_row(self, title: str) -> int | None:
        return next((row for row, line in enumerate(self.lines) if fold(line).startswith(fold(title))), None)

    def _end_above(self, row: int) -> int:
        while row and not self.lines[row - 1].strip():
            row -= 1
        return row

    def _afresh(self) -> list[str]:
        """Plain lines, as for an XML file, with all the old text below them as comments."""
        entries, lines = [entry for entry in (*self.others, self.new) if entry.count], []
        for part in sorted({entry.part for entry in entries}):
            lines += ["", self.headings.get(part, part)] if part else []
            lines += [_line(entry) for entry in entries if entry.part == part]
        old = [f"// {line}" for line in self.lines if line.strip()]
        return [*lines, "", "// As it was first written:", *old]
