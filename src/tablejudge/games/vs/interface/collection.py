"""A player's own card list, from a spreadsheet, turned into a pack."""

import json
import re
from collections.abc import Iterator

from msgspec import to_builtins
from msgspec.structs import replace

from tablejudge.core.errors import BadInput, either, quote
from tablejudge.core.lists import fold
from tablejudge.core.parts import Imported, ImportedEntry
from tablejudge.core.rows import Columns, Row, has_header, read_table, shortened, split_sheets, yes_or_no
from tablejudge.games.vs.model.cards import Cards, prepare
from tablejudge.games.vs.model.pack import (
    DIAMOND,
    MAX_TEXT,
    Printed,
    details_of,
    keyword_named,
    kind_named,
    one_line,
    tidy,
)

MOST_CARDS = 9_000
_TICKED = ("flight", "range", "concealed", "loyalty", "evasion", "cosmic", "ongoing", "unique")
_NUMBERED = ("boost", "willpower")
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
        **{word: word for word in (*_TICKED, *_NUMBERED)},
    },
    repeated=("cost", "team", "keywords", "text"),
)
_NO_TEAM = re.compile(
    "(un|non|not)(affiliated|aligned)|(no|without)(team|affiliation|teamaffiliation)s?|none"
)
_SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]{3,}[!?])")
_DATE = re.compile(r"\d{1,4}([-./])\d{1,2}\1\d{1,4}.*|\d{1,2}[-. ]+[^\W\d]{3}\.?")


def import_cards(cards: Cards, text: str) -> Imported:
    found: dict[str, tuple[str, Printed]] = {}
    entries, notes = [], list[str]()
    for row in _rows(text, notes):
        if len(found) >= MOST_CARDS:
            raise BadInput(f"the card list has more than {MOST_CARDS:,} cards")
        title, (printed, faults) = _title(row.values), _printed(row)
        if fold(title) in found:
            if found[fold(title)][1] != printed:
                entries.append(ImportedEntry(title, "listed again with other values; the first row is kept"))
            continue
        card = prepare(title, printed)
        if missing := printed.missing():
            faults.append(f"needs its {either(missing, 'and')}")
        if card.stopped:
            faults.append(f"the grammar stops at {quote(card.stopped)}")
        # Under the pack's own spelling, a player's card replaces ours instead of standing beside it.
        ours = cards.titles.catalogue.title(title)
        title = ours if ours and fold(ours) == fold(title) else title
        found[fold(title)] = title, printed
        entries.append(ImportedEntry(title, "; ".join(faults), details_of(printed)))
    if not found:
        raise BadInput("the card list has no cards under its header")
    automatic = sum(not entry.note for entry in entries)
    summary = f"{automatic} of {len(found)} cards are fully automatic."
    pack = "\n".join(['game = "vs"\n', *(_toml(*card) for card in found.values())])
    return Imported(summary, automatic, entries, pack, shortened(notes))


def _rows(text: str, notes: list[str]) -> Iterator[Row]:
    """The cards of every sheet that has a header, for a collection often has a sheet a set."""
    sheets = [(sheet, has_header(sheet, _COLUMNS)) for sheet in split_sheets(text, "the card list")]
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


def _title(row: dict[str, str]) -> str:
    name, identity, version = tidy(row["name"]), tidy(row.get("identity", "")), tidy(row.get("version", ""))
    if fold(identity) and fold(identity) not in fold(name):
        name = f"{name}{DIAMOND}{identity}"
    title = f"{name}, {version}" if fold(version) and not fold(name.partition(",")[2]) else name
    if len(title) > 120:
        raise BadInput(f"the name {quote(title)} is longer than 120 characters")
    return title


def _printed(row: Row) -> tuple[Printed, list[str]]:
    """A card, and what could not be read of it. With any such fault, players carry out its text."""
    values = row.values
    keywords, lines, faults = _keywords(values)
    text = re.sub(r"(?i)<br\s*/?>|<p>|\\n|\|", "\n", values.get("text", ""))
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
    printed = Printed(
        type=kind_named(values.get("type", "")),
        cost=int(cost) if cost else None,
        teams=tuple(teams[:8]),
        keywords=tuple(dict.fromkeys(keywords))[:12],
        text=text[:MAX_TEXT],
        manual=bool(faults),
    )
    if printed.type == "character" and atk and defense:
        printed = replace(printed, atk=int(atk), defense=int(defense))
    return printed, faults


def _keywords(values: dict[str, str]) -> tuple[list[str], list[str], list[str]]:
    """The keywords; those that the referee does not know, as text that stops the grammar; and any faults."""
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
    for column in _NUMBERED:
        cell = values.get(column, "")
        if yes_or_no(cell) is not False:
            words.append(f"{column.title()} {_digits(cell) or cell}")
    words += _listed(values.get("keywords", ""))
    known = [keyword_named(word) for word in words]
    lines = [f"{word.rstrip('.')}." for word, keyword in zip(words, known, strict=True) if not keyword]
    return [keyword for keyword in known if keyword], lines, faults


def _listed(cell: str, marks: str = "") -> list[str]:
    parts = re.split(rf"[,;/\n{marks}]| and ", re.sub(r"(?i)#?\bn/a\b", "", cell))
    return [part.strip() for part in parts if fold(part) and yes_or_no(part) is not False]


def _digits(cell: str) -> str:
    found = re.fullmatch(r"0*(\d{1,2})(?:[.,]0+)?", cell.strip())
    return found[1] if found else ""


def _toml(title: str, card: Printed) -> str:
    """Every field is written, so that nothing is left over from a bundled card of the same title."""
    values = {"teams": [], "keywords": [], "text": "", "manual": False} | to_builtins(card)
    lines = [f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in values.items()]
    origins = ", ".join(f'{name} = "community"' for name in values if name != "manual")
    return "\n".join(
        [f"[cards.{json.dumps(title, ensure_ascii=False)}]", *lines, f"origins = {{ {origins} }}", ""]
    )
