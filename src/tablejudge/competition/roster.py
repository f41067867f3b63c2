"""Reading a roster as it is pasted or as a spreadsheet saves it."""

import csv
import io
import re
from collections import Counter
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from tablejudge.core.errors import BadInput, either, quote
from tablejudge.core.lists import fold
from tablejudge.core.text import convert
from tablejudge.games.battlechess.state import SEATS
from tablejudge.host.people import mail_address, one_line
from tablejudge.host.times import time_zone

MAX_PEOPLE = 200
MAX_ROSTER = 200_000

_COLUMNS = {
    "address": r".*mail.*|add?ress?e?",
    "score": r".*score|qualif.*|points|laserless|ll",
    "team": r"team(name)?|side|wing",
    "role": r"role|commander",
    "squadron": r"squad(ron)?(name)?|unit",
    "zone": r"(time)?zone|tz",
    "name": r"(pilot|player|member|full|nick)?name|pilot|player|member|callsign",
}
_FOOTERS = ("total", "totals", "grandtotal", "sum", "average")
_NUMBER = re.compile(r"(-?\d{1,3}(?:([,.' ])\d{3})(?:\2\d{3}){0,2}|-?\d{1,10})(?:[.,]\d{1,2})?")
_EXPONENT = re.compile(r"-?\d(?:[.,]\d{1,14})?E\+0?\d", re.I)
_NAMED_ADDRESS = re.compile(r"([^<]*)<([^<>]*)>")


class Contact(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=60)]
    address: Annotated[str, Meta(max_length=254)] = ""
    zone: Annotated[str, Meta(max_length=60)] = ""


class Entrant(Contact, frozen=True):
    score: Annotated[int, Meta(ge=-(2**31), le=2**31)] | None = None
    squadron: Annotated[str, Meta(max_length=60)] = ""
    team: Literal["red", "blue", ""] = ""
    commander: bool = False
    flies: bool = True


C = TypeVar("C", bound=Contact)


def tidy(contact: C) -> C:
    if not fold(name := one_line(contact.name)):
        raise BadInput("a name is missing")
    zone = contact.zone and time_zone(contact.zone)
    return replace(contact, name=name, address=mail_address(contact.address), zone=zone)


def read_roster(text: str) -> list[Entrant]:
    if len(text) > MAX_ROSTER:
        raise BadInput(f"a roster may have at most {MAX_ROSTER:,} characters")
    rows = _rows(text.removeprefix("\ufeff"))
    start = next((at for at, (_, row) in enumerate(rows) if _is_header(row)), None)
    if start is None:
        while rows and len(rows[0][1]) == 1 < len(rows[-1][1]) and "@" not in rows[0][1][0]:
            del rows[0]  # a title
        if rows and sum(map(bool, map(_column, rows[0][1]))) > 1:
            raise BadInput(f'the header on line {rows[0][0]} of the roster has no column called "Name"')
        found = [(line, _by_content(row)) for line, row in rows]
    else:
        header = list(map(_column, rows[start][1]))
        if twice := [name for name, count in Counter(header).items() if name and count > 1]:
            raise BadInput(f"two of the roster's columns could be the {twice[0]}; rename or remove one")
        body = [(line, row) for line, row in rows[start + 1 :] if not _is_header(row)]
        found = [(line, _by_header(header, line, row)) for line, row in body]
    if found and fold(found[-1][1].get("name", "")) in _FOOTERS and not found[-1][1].get("address"):
        found.pop()
    if not 2 <= len(found) <= MAX_PEOPLE:
        raise BadInput(f"a roster has 2 to {MAX_PEOPLE} people, one to a line, and this has {len(found)}")
    teams = _teams([cells["team"] for _, cells in found if cells.get("team")])
    entrants = []
    for line, cells in found:
        try:
            entrants.append(_entrant(cells, teams))
        except BadInput as error:
            raise BadInput(f"line {line} of the roster: {error}") from None
    return entrants


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """The separator is the one that the most lines have; a comma may also be inside a name or a number."""
    separator = max("\t;|,", key=lambda mark: sum(mark in line for line in text.splitlines()))
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [one_line(cell) for cell in row]) for row in reader]
    except csv.Error as error:
        raise BadInput(f"line {reader.line_num} of the roster cannot be read: {error}") from None
    for _, row in rows:
        while row and not row[-1]:
            row.pop()
    return [(line, row) for line, row in rows if row and not row[0].startswith(("sep=", "# ", "```"))]


def _column(cell: str) -> str:
    words = "" if "@" in cell else fold(cell)
    return next((name for name, spelling in _COLUMNS.items() if re.fullmatch(spelling, words)), "")


def _is_header(row: list[str]) -> bool:
    return "name" in map(_column, row) and not any("@" in cell or _NUMBER.fullmatch(cell) for cell in row)


def _by_header(header: list[str], line: int, row: list[str]) -> dict[str, str]:
    if len(row) > len(header):
        raise BadInput(
            f"line {line} of the roster has more cells than its header; quote any that holds a comma"
        )
    return dict(zip(header, row, strict=False))


def _by_content(row: list[str]) -> dict[str, str]:
    """With no header: name, address and score. A comma may have split the score at its thousands."""
    cells: dict[str, list[str]] = {}
    for cell in filter(None, row):
        kind = "address" if "@" in cell else "score" if cells and _NUMBER.fullmatch(cell) else "name"
        cells.setdefault(kind if kind != "name" or not cells.keys() & {"name"} else "stray", []).append(cell)
    return {kind: ",".join(parts) for kind, parts in cells.items()}


def _teams(labels: list[str]) -> dict[str, str]:
    """Which seat each of the roster's own team names stands for."""
    names = list(dict.fromkeys(map(fold, labels)))
    if len(names) > 2:
        raise BadInput(f"there are two teams, but the roster has {either(map(quote, names[:5]), 'and')}")
    spare = [seat for seat in SEATS if seat not in names]
    return {name: name if name in SEATS else spare.pop(0) for name in names}


def _entrant(cells: dict[str, str], teams: dict[str, str]) -> Entrant:
    if stray := cells.get("stray"):
        raise BadInput(f"{quote(stray)} is neither an address nor a score; add a header to name the columns")
    name, address, role = cells.get("name", ""), cells.get("address", ""), fold(cells.get("role", ""))
    if both := _NAMED_ADDRESS.fullmatch(address or name):
        name, address = (name if address and name else both[1].strip(' "')), both[2]
    fields = {
        "name": name,
        "address": address,
        "zone": cells.get("zone", ""),
        "score": whole_number(cells["score"])
        if fold(cells.get("score", "")) not in ("", "na", "none")
        else None,
        "squadron": cells.get("squadron", ""),
        "team": teams.get(fold(cells.get("team", "")), ""),
        "commander": role.startswith("command") or role in ("yes", "y", "x", "true", "1"),
        "flies": role != "commanderonly",
    }
    return tidy(convert(fields, Entrant, "a cell"))


def whole_number(text: str) -> int:
    """Scores are whole, so three digits after a comma or a point are thousands."""
    if _EXPONENT.fullmatch(text):
        return round(float(text.replace(",", ".")))
    if not (found := _NUMBER.fullmatch(text)):
        raise BadInput(f"{quote(text)} is not a score")
    return int(re.sub(r"[,.' ]", "", found[1]))
