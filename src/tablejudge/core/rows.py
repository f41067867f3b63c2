"""Tables as people type and save them: sheets of rows, with columns found by their headers.

A table is always text here. A workbook becomes tab-separated rows under a "[Sheet: NAME]" line a sheet.
"""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from msgspec import Struct

from tablejudge.core.errors import BadInput, either, quote
from tablejudge.core.lists import fold

MAX_LINES = 50_000
MAX_COLUMNS = 500
MAX_NOTES = 40
HEADER_WITHIN = 50

SHEET_LINE = "[Sheet: {}]"
_SHEET = re.compile(r"\[Sheet: (.{1,100})\]\s*")
_SEPARATORS = "\t;,|"
_NOTHING = re.compile(r"[(\[]?(n[/.]a\.?|na|none|null|[-\u2013\u2014]+)[)\]]?", re.I)
_QUESTION = re.compile("^(whati?s|which|please|enter|your)+")  # as a form heads its columns
_TOTAL = re.compile(
    r"(cards?|figures?|units?|points?|pts|cp|deck|team|grand|sub|in)*"
    r"(totals?|sum|summe|gesamt|average|avg|mean|median|durchschnitt|moyenne|maximum|minimum)"
    r"(cards?|figures?|units?|points?|pts|cp|pilots?|players?|scores?|red|blue)*"
)
_YES = {"yes", "y", "true", "1", "x", "ja", "j", "wahr", "waar", "oui", "vrai", "si", "sim", "vero"}
_YES |= {"verdadero", "verdadeiro", "tak", "prawda", *"\u2713\u2714\u2611\u2612\u2705\u221a\u2022\u25cf"}
_NO = {"", "no", "n", "false", "0", "nein", "falsch", "nee", "onwaar", "non", "faux", "nao", "falso"}
_NO |= {"nie", "fa\u0142sz", *"\u2717\u2718\u2610\u274c\u25cb"}


class Columns:
    """The columns that a reader wants, each with the patterns of its folded header, the likeliest first.

    A header has a column out of `names` and, unless `alone`, one other that is known. Headers that match
    `unwanted` are known, but not read. The columns in `repeated` may be there more than once. A
    row with words in a column of `never_in_total` is no total, even if it is called "Maximum".
    """

    def __init__(
        self,
        patterns: dict[str, str],
        *,
        names: Iterable[str] = ("name",),
        repeated: Iterable[str] = (),
        unwanted: str = "",
        alone: bool = False,
        never_in_total: Iterable[str] = (),
    ) -> None:
        self.names, self.repeated, self.alone = set(names), set(repeated), alone
        self.never_in_total = set(never_in_total)
        self._patterns = [
            (column, rank, pattern)
            for column, ranked in (patterns | {"unwanted": unwanted}).items()
            for rank, pattern in enumerate(ranked.split())
        ]
        self.ranked = lru_cache(maxsize=2_000)(self._ranked)

    def _ranked(self, header: str) -> tuple[str, int]:
        words = _QUESTION.sub("", fold(re.sub(r"\(.*\)", "", header).replace("#", "number")))
        return next(
            ((c, rank) for c, rank, pattern in self._patterns if re.fullmatch(pattern, words)), ("", 0)
        )

    def named(self, header: str) -> str:
        """The column that a cell would head, or nothing."""
        return self.ranked(header)[0] if len(header) <= 40 and "@" not in header else ""


class Row(Struct):
    """`line` counts the whole text's lines from 0, and `place` is what a person would call it.

    `values` are its cells by column, and are empty above a header. `surplus` are cells past the header's
    end, which mean that a separator inside some cell has shifted the others.
    """

    line: int
    place: str
    text: str
    cells: list[str]
    values: dict[str, str] = {}
    surplus: list[str] = []

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def unused(self, cause: str) -> str:
        return f"Not used: {self.place}, {quote(', '.join(self.filled))} ({cause})."


class Sheet(Struct, frozen=True):
    """`name` is empty unless it is a workbook's. `start` is the line of the whole text where it begins."""

    name: str
    start: int
    lines: list[str]

    def unused(self) -> str:
        return (
            f"Not used: the sheet {quote(self.name)}."
            if self.name
            else "Not used: the text above the sheets."
        )


class Grid(Struct):
    """The rows that are not blank, but for headers and totals. `notes` say what was left out."""

    separator: str
    headers: dict[str, str]
    """Each column that was found, with its header as written. It is empty if there is no header."""
    above: list[Row]
    """The rows above the header, or all the rows if there is none."""
    rows: list[Row]
    notes: list[str]


@lru_cache(maxsize=1_000)
def yes_or_no(cell: str) -> bool | None:
    """A tick, or a spreadsheet's TRUE or FALSE in its user's language. None if it is neither."""
    word = fold(re.sub(r"[.,]0+$", "", cell)) or cell.strip().removesuffix("\ufe0f")
    return True if word in _YES else False if word in _NO else None


def is_total(cell: str) -> bool:
    return len(cell) < 50 and bool(_TOTAL.fullmatch(re.sub(r"\d", "", fold(cell))))


def shortened(notes: list[str]) -> list[str]:
    more = len(notes) - MAX_NOTES
    return [*notes[:MAX_NOTES], f"And {more:,} more like these."] if more > 1 else notes


def split_sheets(text: str, what: str) -> list[Sheet]:
    """There is always at least one."""
    text = unicodedata.normalize("NFC", text.removeprefix("\ufeff"))
    lines = re.split(r"\r\n?|\n", text, maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        raise BadInput(f"{what} has more than {MAX_LINES:,} lines")
    marks = [(at + 1, found[1]) for at, line in enumerate(lines) if (found := _SHEET.fullmatch(line))]
    starts, ends = [(0, ""), *marks], [*(start - 1 for start, _ in marks), len(lines)]
    sheets = [Sheet(name, start, lines[start:end]) for (start, name), end in zip(starts, ends, strict=True)]
    return sheets[1:] if marks and not "".join(sheets[0].lines).strip() else sheets


def first_line(text: str) -> str:
    """The first that has words, be it a title or a row."""
    lines = (line for sheet in split_sheets(text, "the text") for line in sheet.lines)
    return next(filter(_has_words, lines), "")


def _has_words(line: str) -> bool:
    return any(map(str.isalnum, line)) and not line.startswith(("sep=", '"sep=', "```"))


def split_line(line: str, separator: str) -> list[str]:
    """One line's cells, forgiving any misplaced quotation mark."""
    if '"' not in line:
        return line.split(separator)
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=separator == "\t"))
    except csv.Error:
        return line.split(separator)


def _records(lines: list[str], separator: str) -> Iterator[tuple[int, int, list[str], bool]]:
    """Each record's first line, the line after its last, its cells, and whether a quotation is left open.

    A quoted cell runs over several lines only if it ends as one should. Programs that write tabs often
    quote nothing, so a cell that would swallow a tab from a later line is not a quoted one either.
    """
    start = retry = 0
    while start < len(lines):
        line, cells, end = lines[start], None, start + 1
        if start >= retry and line.count('"') % 2:
            reader = csv.reader(
                (lines[at] + "\n" for at in range(start, len(lines))),
                delimiter=separator,
                skipinitialspace=True,
                strict=True,
            )
            try:
                cells = next(reader)
            except csv.Error:
                cells = None
            if cells is None or (separator == "\t" and any("\t" in cell for cell in cells)):
                cells, retry = None, start + reader.line_num - 1  # so that no line is read thrice
            else:
                end = start + reader.line_num
        yield start, end, cells or split_line(line, separator), cells is None and line.count('"') % 2 == 1
        start = end


def _header_line(sheet: Sheet, columns: Columns) -> tuple[int, str] | None:
    """The first line that names two columns, and its separator."""
    lines = ((at, line) for at, line in enumerate(sheet.lines) if _has_words(line))
    for at, line in islice(lines, HEADER_WITHIN):
        for separator in _SEPARATORS:
            if separator in line and "@" not in line and not line.startswith("//"):
                known = {*map(columns.named, split_line(line, separator)[:MAX_COLUMNS])} - {""}
                if known & columns.names and len(known) > 1:
                    return at, separator
    return None


def has_header(sheet: Sheet, columns: Columns) -> bool:
    return _header_line(sheet, columns) is not None


def _lone_header(rows: list[Row], columns: Columns) -> int | None:
    """The line of a header in which only the name is known. In "Ann, Pilot", "Pilot" is no header."""
    for row in rows[:HEADER_WITHIN]:
        if any("@" in cell or cell[:1].isdigit() for cell in row.cells) and row.filled[1:]:
            break
        for at, cell in enumerate(row.cells):
            if columns.named(cell) in columns.names:
                others = (other.cells[at] for other in rows if other.cells[at:] and other.cells != row.cells)
                return row.line if cell == row.filled[0] or not any(map(columns.named, others)) else None
        if row.filled[1:]:
            break
    return None


def _layout(header: Row, columns: Columns, what: str) -> list[str]:
    """The column that each cell heads, or nothing if it is not read."""
    found = [columns.ranked(cell) if columns.named(cell) else ("", 0) for cell in header.cells]
    layout: list[str] = []
    for (column, rank), cell in zip(found, header.cells, strict=True):
        if column not in columns.repeated:
            if column in ("", "unwanted") or any((column, better) in found for better in range(rank)):
                column = ""
            elif column in layout:
                both = f"{quote(header.cells[layout.index(column)])} and {quote(cell)}"
                raise BadInput(
                    f"two columns in {header.place} of {what} could be the {column}, {both};"
                    " rename or remove one"
                )
        layout.append(column)
    return layout


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _separator(sheet: Sheet, separators: str) -> str:
    """With no header to go by, the one that the most lines have."""
    lines = sheet.lines[:1_000]
    return "\t" if sheet.name else max(separators, key=lambda mark: sum(mark in line for line in lines))


def _rows(sheet: Sheet, separator: str, what: str, quoted_from: int) -> Iterator[Row]:
    for number, (start, end, cells, is_open) in enumerate(_records(sheet.lines, separator), 1):
        place = f"row {number} of the sheet {quote(sheet.name)}" if sheet.name else f"line {start + 1}"
        text = "\n".join(sheet.lines[start:end])
        if is_open and separator != "\t" and start > quoted_from:
            raise BadInput(f'{place} of {what} opens a quotation mark (") that is never closed')
        if _has_words(text):
            if any(cells[MAX_COLUMNS:]):
                raise BadInput(f"{place} of {what} has more than {MAX_COLUMNS} columns")
            yield Row(sheet.start + start, place, text, [cell.strip() for cell in cells[:MAX_COLUMNS]])


def read_table(sheet: Sheet, columns: Columns, what: str, separators: str = _SEPARATORS) -> Grid:
    """`separators` are those that the sheet may use if it has no header."""
    at, separator = _header_line(sheet, columns) or (len(sheet.lines), _separator(sheet, separators))
    rows = list(_rows(sheet, separator, what, at))
    first = _lone_header(rows, columns) if columns.alone and at == len(sheet.lines) else sheet.start + at
    start = next((index for index, row in enumerate(rows) if row.line == first), len(rows))
    table = Grid(separator, {}, rows[:start], [], [])
    unused: dict[str, None] = {}
    totals, header, layout = [], list[str](), list[str]()
    for row in rows[start:]:
        filled = row.filled
        if not header or _is_header_again(filled, header, columns):
            header, layout = row.cells, _layout(row, columns, what)
            table.headers |= {column: cell for column, cell in zip(layout, header, strict=True) if column}
        elif _is_total_row(row, layout, columns):
            totals.append(row.unused("a total"))
        else:
            for index in _fill(row, layout, shifts=separator != "\t"):
                titled = index < len(header) and header[index]
                unused[quote(titled, 30) if titled else f"{_letters(index)} (no header)"] = None
            table.rows.append(row)
    if unused:
        where = f" of the sheet {quote(sheet.name)}" if sheet.name else ""
        noun = "columns" if len(unused) > 1 else "column"
        table.notes.append(f"Not used: the {noun} {either(unused, 'and')}{where}.")
    table.notes += totals
    return table


def _is_total_row(row: Row, layout: list[str], columns: Columns) -> bool:
    first = next((cell for cell in row.filled if not cell[0].isdigit()), "")
    if not is_total(first) or "@" in row.text:
        return False
    cells = (
        cell for column, cell in zip(layout, row.cells, strict=False) if column in columns.never_in_total
    )
    return not any(cell[:1].isalpha() and cell != first for cell in cells)


def _is_header_again(filled: Sequence[str], header: list[str], columns: Columns) -> bool:
    """Every cell must be a header, for a pilot's role may be "Pilot"."""
    if not all(columns.named(cell) or cell in header for cell in dict.fromkeys(reversed(filled))):
        return False
    is_whole = len({*map(columns.named, filled)} - {""}) > 1 or filled == [cell for cell in header if cell]
    return is_whole and any(columns.named(cell) in columns.names for cell in filled)


def _fill(row: Row, layout: list[str], *, shifts: bool) -> list[int]:
    """Give a row its values, and return where it has a cell that is not read. "N/A" is an empty cell."""
    values, unread = dict.fromkeys(filter(None, layout), ""), []
    for index, cell in enumerate(row.cells):
        column = layout[index] if index < len(layout) else ""
        if not cell or (
            len(cell) < 7 and _NOTHING.fullmatch(cell) and not ("name" in column and cell.isalpha())
        ):
            continue
        if column:
            values[column] = f"{values[column]}\n{cell}" if values[column] else cell
        elif shifts and index >= len(layout):
            row.surplus.append(cell)
        else:
            unread.append(index)
    row.values = values
    return unread
