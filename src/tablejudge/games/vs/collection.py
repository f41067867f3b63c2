"""A player's own card list, from a spreadsheet's CSV or TSV, turned into a pack."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterator

from msgspec import to_builtins
from msgspec.structs import replace

from tablejudge.core.errors import BadInput, either, quote
from tablejudge.core.game import Imported, ImportedEntry
from tablejudge.core.lists import fold
from tablejudge.games.vs.cards import Cards, prepare
from tablejudge.games.vs.printed import (
    DIAMOND,
    MAX_TEXT,
    Printed,
    details_of,
    keyword_named,
    kind_named,
    one_line,
    tidy,
)

MOST_CARDS, MOST_ROWS = 9_000, 50_000
_HEADERS = {
    "name": ("name", "cardname", "title", "card", "cardtitle"),
    "version": ("version", "subtitle", "subname"),
    "identity": ("identity",),
    "type": ("type", "cardtype", "kind"),
    "cost": ("cost", "recruitcost", "threshold", "thresholdcost", "costthreshold"),
    "atk": ("atk", "attack", "att"),
    "def": ("def", "defense", "defence"),
    "stats": ("atkdef", "stats"),
    "teams": ("team", "teams", "affiliation", "affiliations", "teamaffiliation", "team1", "team2"),
    "flight": ("flight",),
    "range": ("range",),
    "keywords": ("keywords", "keyword", "icons", "flightrange"),
    "text": ("text", "rules", "rulestext", "gametext", "cardtext", "ability", "abilities", "powers"),
}
_COLUMN = {header: column for column, headers in _HEADERS.items() for header in headers}
_NO = ("", "no", "n", "false", "0", "none", "na")


def import_cards(cards: Cards, text: str) -> Imported:
    found: dict[str, tuple[str, Printed]] = {}
    entries = []
    for number, row in enumerate(_rows(text)):
        if len(found) >= MOST_CARDS or number >= MOST_ROWS:
            raise BadInput(f"the card list has more than {MOST_CARDS:,} cards or {MOST_ROWS:,} rows")
        title, (printed, faults) = _title(row), _printed(row)
        if fold(title) in found:
            if found[fold(title)][1] != printed:
                entries.append(ImportedEntry(title, "listed again with other values; the first row is kept"))
            continue
        card = prepare(title, printed)
        if missing := printed.missing():
            faults.append(f"needs its {either(missing, 'and')}")
        if card.stopped or "text" not in row:
            faults.append(f"the grammar stops at {quote(card.stopped)}" if card.stopped else "no text column")
        # Under the pack's own spelling, a player's card replaces ours instead of standing beside it.
        ours = cards.catalogue.title(title)
        title = ours if ours and fold(ours) == fold(title) else title
        found[fold(title)] = title, printed
        entries.append(ImportedEntry(title, "; ".join(faults), details_of(printed)))
    if not found:
        raise BadInput("the card list has no cards under its header")
    automatic = sum(not entry.note for entry in entries)
    summary = f"{automatic} of {len(found)} cards are fully automatic."
    return Imported(
        summary, automatic, entries, "\n".join(['game = "vs"\n', *(_toml(*card) for card in found.values())])
    )


def _rows(text: str) -> Iterator[dict[str, str]]:
    """The rows under the first line that names the columns, with whichever separator that line uses."""
    lines = io.StringIO(unicodedata.normalize("NFC", text.removeprefix("\ufeff")), newline="")
    try:
        for line in lines:
            separator = max("\t;,|", key=line.count)
            columns = [
                _COLUMN.get(fold(cell), "") for cell in next(csv.reader([line], delimiter=separator), [])
            ]
            if "name" in columns and len({*columns} - {""}) > 1:
                break
        else:
            raise BadInput(
                'the card list needs a header row, with "Name" and columns such as "Type", "Cost" and "Text"'
            )
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=separator != "\t"):
            row = dict.fromkeys(columns, "")
            for column, cell in zip(columns, cells, strict=False):
                row[column] = " / ".join(filter(None, [row[column], cell.strip()]))
            if fold(row["name"]) not in ("", "total") and _COLUMN.get(fold(row["name"])) != "name":
                yield row
    except csv.Error as error:
        raise BadInput(f"the card list cannot be read: {error}") from None


def _title(row: dict[str, str]) -> str:
    name, identity, version = tidy(row["name"]), tidy(row.get("identity", "")), tidy(row.get("version", ""))
    if fold(identity) and fold(identity) not in fold(name):
        name = f"{name}{DIAMOND}{identity}"
    title = f"{name}, {version}" if fold(version) and not fold(name.partition(",")[2]) else name
    if len(title) > 120:
        raise BadInput(f"the name {quote(title)} is longer than 120 characters")
    return title


def _printed(row: dict[str, str]) -> tuple[Printed, list[str]]:
    faults = []
    kind = kind_named(row.get("type", ""))
    atk, _, defense = row.get("stats", "").partition("/")
    cost, atk, defense = (
        _digits(cell) for cell in (row.get("cost", ""), row.get("atk", atk), row.get("def", defense))
    )
    keywords = [
        word
        for word in ("flight", "range")
        if fold(row.get(word, "")) not in _NO or row.get(word) in ("\u2713", "\u2714")
    ]
    keywords += [word for word in ("ongoing", "unique") if fold(row.get("type", "")).startswith(word)]
    text = re.sub(r"(?i)<br\s*/?>|<p>|\\n|\||\r\n?", "\n", row.get("text", ""))
    lines = [one_line(line) for line in text.splitlines()]
    for word in filter(fold, re.split(r"[,;/]| and ", row.get("keywords", ""))):
        if known := keyword_named(word):
            keywords.append(known)
        elif fold(word) not in _NO:  # as text, it stops the grammar and is shown on the card
            lines.insert(0, f"{word.strip()}.")
    text = "\n".join(filter(fold, lines))
    if len(text) > MAX_TEXT:
        faults.append(f"its text is cut at {MAX_TEXT} characters")
    teams = [tidy(team)[:60] for team in re.split(r"[/,;]", row.get("teams", "")) if fold(team) not in _NO]
    printed = Printed(
        type=kind,
        cost=int(cost) if cost else None,
        teams=tuple(teams[:8]),
        keywords=tuple(dict.fromkeys(keywords))[:12],
        text=text[:MAX_TEXT],
        manual="text" not in row or len(text) > MAX_TEXT,
    )
    if kind == "character" and atk and defense:
        printed = replace(printed, atk=int(atk), defense=int(defense))
    return printed, faults


def _digits(cell: str) -> str:
    found = re.fullmatch(r"([0-9]{1,2})(?:[.,]0+)?", cell.strip())
    return found[1] if found else ""


def _toml(title: str, card: Printed) -> str:
    """Every field is written, so that nothing is left over from a bundled card of the same title."""
    values = {"teams": [], "keywords": [], "text": "", "manual": False} | to_builtins(card)
    lines = [f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in values.items()]
    origins = ", ".join(f'{name} = "community"' for name in values if name != "manual")
    return "\n".join(
        [f"[cards.{json.dumps(title, ensure_ascii=False)}]", *lines, f"origins = {{ {origins} }}", ""]
    )
