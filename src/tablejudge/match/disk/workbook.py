"""A program that reads a workbook from standard input, and prints its sheets' rows as JSON.

The library lays a whole sheet out in memory, and ends its process if it cannot. Two far-apart cells in a
file of 2 kB are enough for that, so it gets a process of its own, with little memory. To start quickly,
this file imports nothing of the package.
"""

import io
import json
import sys
import zipfile

MAX_UNPACKED = 100_000_000
MAX_CELLS = 2_000_000
MAX_CHARACTERS = 8_000_000
MAX_MEMORY = 500_000_000

Range = tuple[tuple[int, int], tuple[int, int]]
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

TOO_LARGE = "holds far more than a list needs; copy the rows that matter into a new file"


class TooLarge(Exception):
    pass


def _text(cell: object) -> str:
    if isinstance(cell, float):  # every number is one, so 4 arrives as 4.0
        return f"{cell:.15g}"
    return str(getattr(cell, "value", cell)).replace("\t", " ")  # an error's value is "#N/A" or the like


def _fill_down(rows: list[list[str]], merged: list[Range]) -> None:
    """Words merged over rows stand in each that has cells of its own. A count is never doubled so."""
    for (top, left), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row) and any(row) and any(map(str.isalpha, rows[top][left])):
                row[left] = rows[top][left]


def _merged_in_ods(data: bytes, sheet: str) -> list[Range]:
    """The library does not report them."""
    from defusedxml.ElementTree import fromstring

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        content = archive.read("content.xml") if "content.xml" in archive.namelist() else b""
    found, top = [], 0
    tables = fromstring(content).iter(f"{_ODS}table") if b"number-rows-spanned" in content else ()
    for row in (
        row for each in tables if each.get(f"{_ODS}name") == sheet for row in each.iter(f"{_ODS}table-row")
    ):
        left = 0
        for cell in row:
            if (span := int(cell.get(f"{_ODS}number-rows-spanned", 1))) > 1:
                found.append(((top, left), (top + span - 1, left)))
            left += int(cell.get(f"{_ODS}number-columns-repeated", 1))
        top += int(row.get(f"{_ODS}number-rows-repeated", 1))
    return found


def _sheets(data: bytes) -> list[tuple[str, list[list[str]]]]:
    from python_calamine import CalamineWorkbook, MergedCellsNotSupported, SheetTypeEnum, SheetVisibleEnum

    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise TooLarge
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets: list[tuple[str, list[list[str]]]] = []
    cells = characters = 0
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            sheets.append((f"{about.name} (hidden)", []))
        elif about.typ == SheetTypeEnum.WorkSheet:
            try:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
                merged = sheet.merged_cell_ranges
            except MergedCellsNotSupported:  # in .ods
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                merged = _merged_in_ods(data, about.name)
            if not sheet.end:
                continue
            if (cells := cells + (sheet.end[0] + 1) * (sheet.end[1] + 1)) > MAX_CELLS:
                raise TooLarge
            rows = [[*map(_text, row)] for row in sheet.to_python(False, preserve_errors=True)]
            _fill_down(rows, merged)
            if (characters := characters + sum(len(cell) for row in rows for cell in row)) > MAX_CHARACTERS:
                raise TooLarge
            sheets.append((about.name, rows))
    return sheets


def main() -> None:
    """Prints the sheets, or else a string that says what is wrong with the file."""
    from python_calamine import CalamineError, PasswordError

    if sys.platform == "linux":
        import resource

        limits = [MAX_MEMORY, *(n for n in resource.getrlimit(resource.RLIMIT_DATA) if n >= 0)]
        resource.setrlimit(resource.RLIMIT_DATA, (min(limits), min(limits)))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    answer: object
    try:
        answer = _sheets(sys.stdin.buffer.read())
    except (TooLarge, MemoryError):
        answer = TOO_LARGE
    except PasswordError:
        answer = "has a password; save it without one"
    except (CalamineError, zipfile.BadZipFile):  # the library's own limits raise the same error
        answer = "is damaged, far too large, or not a spreadsheet (.xlsx, .xls or .ods)"
    sys.stdout.write(json.dumps(answer))


if __name__ == "__main__":
    main()
