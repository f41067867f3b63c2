"""The rows of a card list, each read as a card by itself."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tablejudge.core.errors import BadInput, quote
from tablejudge.core.lists import fold
from tablejudge.core.rows import Columns, Row, has_header, read_table, split_sheets, yes_or_no
from tablejudge.core.sql_rows import is_sql, sql_sheets
from tablejudge.games.vs.model.pack import (
    DIAMOND,
    MAX_TEXT,
    NUMBERED_KEYWORDS,
    Parts,
    Printed,
    keyword_named,
    kind_named,
    one_line,
    parts_of,
    tidy,
    trait_named,
)

_TICKED = ("flight", "range", "concealed", "loyalty", "evasion", "cosmic", "ongoing", "unique")
_COLUMNS = Columns(
    {
        "name": "(card)?name (card)?title cards?",
        "version": "version subtitle|subname",
        "identity": "identity",
        "type": "(card)?type kind",
        "cost": "cost|costthreshold|recruitcost|threshold(cost)?",
        "ATK": "atk|attack|att",
        "DEF": "def|defen[sc]e",
        "ATK/DEF": "atkdef|attackdefen[sc]e stats",
        "team": r"(teams?|(team)?affiliations?)\d?",
        "visible": "visible|visibility",
        "keywords": r"(keywords?|icons|flightrange|mutant|(mutant)?traits?)\d?",
        "text": r"((rules?|game|card)?text|rules|abilit(y|ies)|powers?|effects?)\d?",
        **{word: word for word in (*_TICKED, *NUMBERED_KEYWORDS)},
    },
    repeated=("cost", "team", "keywords", "text"),
    never_in_total=("type", "text"),
)
_NO_TEAM = re.compile(
    "(un|non|not)(affiliated|aligned)|(no|without)(team|affiliation|teamaffiliation)s?|none"
)
_SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]{3,}[!?])")
_DATE = re.compile(r"\d{1,4}([-./])\d{1,2}\1\d{1,4}.*|\d{1,2}[-. ]+[^\W\d]{3}\.?")


class Listed(Struct):
    """A card, and what could not be read of it. With any such fault, players carry out its text."""

    parts: Parts
    printed: Printed
    faults: list[str]
    row: Row


def read_cards(text: str, notes: list[str]) -> list[Listed]:
    """`notes` gains what was not used."""
    cards = []
    for row in _rows(text, notes):
        printed, faults = _printed(row)
        cards.append(Listed(_parts(row.values, printed), printed, faults, row))
    if not cards:
        raise BadInput("the card list has no cards under its header")
    return cards


def _rows(text: str, notes: list[str]) -> Iterator[Row]:
    """The cards of every sheet that has a header, for a collection often has a sheet a set."""
    found = sql_sheets(text, "the card list", notes) if is_sql(text) else split_sheets(text, "the card list")
    sheets = [(sheet, has_header(sheet, _COLUMNS)) for sheet in found]
    if not any(is_headed for _, is_headed in sheets):
        raise BadInput(
            'the card list needs a header row, with "Name" and columns such as "Type", "Cost" and "Text"'
        )
    for sheet, is_headed in sheets:
        if not is_headed:
            notes.append(sheet.unused())
            continue
        table = read_table(sheet, _COLUMNS, "the card list")
        notes += [*table.notes, *(row.unused("above the header") for row in table.above)]
        for row in table.rows:
            if not fold(row.values["name"]):
                notes.append(row.unused("no name"))
            elif len(row.filled) == 1:
                notes.append(row.unused("a heading, or a name with no values"))
            else:
                yield row


def _parts(values: dict[str, str], printed: Printed) -> Parts:
    """The name's cell may be a whole title. Beside a version, a dash in it is part of the name."""
    cell, version = values["name"], tidy(values.get("version", ""), dashes=False)
    name, identity, versions = parts_of(tidy(cell), printed)
    is_whole = "," in cell and printed.type == "character"
    if not is_whole and fold(version) not in ("", fold("".join(versions)), *map(fold, versions)):
        name, _, identity = tidy(cell, dashes=False).partition(DIAMOND)
        versions = parts_of(f"card, {version}", printed).versions
    given = tidy(values.get("identity", ""), dashes=False)
    if fold(given) and fold(given) not in fold(name) and not identity:
        identity = given
    return Parts(name, identity, versions)


def _printed(row: Row) -> tuple[Printed, list[str]]:
    values = row.values
    words, faults = _keywords(values)
    keywords = tuple(dict.fromkeys(filter(None, map(keyword_named, words))))
    # A keyword that the referee does not know becomes text, which stops the grammar.
    lines = [f"{word.rstrip('.')}." for word in words if not (keyword_named(word) or trait_named(word))]
    text = re.sub(r"(?i)<br\s*/?>|</?p>|\\n|\|", "\n", values.get("text", ""))
    text = "\n".join(filter(fold, map(one_line, [*lines, *text.splitlines()])))
    teams = [
        tidy(team)[:60]
        for team in _listed(values.get("team", ""), "&+")
        if not _NO_TEAM.fullmatch(fold(team))
    ]
    if "text" not in values:
        faults.append("no text column")
    if len(text) > MAX_TEXT:
        faults.append(f"its text is cut at {MAX_TEXT} characters")
    if len(keywords) > 12:
        faults.append("only its first 12 keywords are kept")
    if len(teams) > 8:
        faults.append("only its first 8 teams are kept")
    if row.surplus:
        faults.append(f"{row.place} has more cells than its header, from {quote(row.surplus[0], 30)}")
    for column, cell in values.items():
        if _SPREADSHEET_ERROR.fullmatch(cell):
            faults.append(f"its {column} is {quote(cell)}")
    if _DATE.fullmatch(stats := values.get("ATK/DEF", "")):
        faults.append(f"a spreadsheet has made a date of its ATK/DEF, {quote(stats)}")
    atk, _, defense = stats.partition("/")
    cost, atk, defense = map(
        _digits, (values.get("cost", ""), values.get("ATK") or atk, values.get("DEF") or defense)
    )
    if re.fullmatch(r"[-\u2212\u2013]1(?:[.,]0+)?", values.get("cost", "")):
        cost = "0"
        faults.append("it has no cost, which counts as 0 here")
    printed = Printed(
        type=kind_named(values.get("type", "")),
        cost=int(cost) if cost else None,
        teams=tuple(teams[:8]),
        traits=tuple(dict.fromkeys(filter(None, map(trait_named, words)))),
        keywords=keywords[:12],
        text=text[:MAX_TEXT],
        manual=bool(faults),
    )
    if printed.type == "character" and atk and defense:  # on other cards they are filler
        printed = replace(printed, atk=int(atk), defense=int(defense))
    return printed, faults


def _keywords(values: dict[str, str]) -> tuple[list[str], list[str]]:
    """The keywords and traits as they are written, and any faults."""
    words = [word for word in ("ongoing", "unique") if word in fold(values.get("type", ""))]
    faults = []
    for column in _TICKED:
        cell = values.get(column, "")
        if (ticked := yes_or_no(cell)) or fold(cell).startswith(column):
            words.append(column if ticked else cell)
        elif ticked is None and fold(cell) != "visible":
            faults.append(f"its {column} is {quote(cell)}, which is neither yes nor no")
    if (cell := values.get("visible", "")) and fold(cell) != "visible" and not yes_or_no(cell):
        words.append("concealed" if yes_or_no(cell) is False else cell)
    for column in NUMBERED_KEYWORDS:
        cell = values.get(column, "")
        if yes_or_no(cell) is not False:
            words.append(f"{column.title()} {_digits(cell) or cell}")
    words += _listed(values.get("keywords", ""))
    return words, faults


def _listed(cell: str, marks: str = "") -> list[str]:
    parts = re.split(rf"[,;/\n{marks}]| and ", re.sub(r"(?i)#?\bn/a\b", "", cell))
    return [part.strip() for part in parts if fold(part) and yes_or_no(part) is not False]


def _digits(cell: str) -> str:
    found = re.fullmatch(r"0*(\d{1,2})(?:[.,]0+)?", cell.strip())
    return found[1] if found else ""
