"""The parts of a game's pack that have numbers with no source, as tables that a player can read."""

from typing import Any

import msgspec
from msgspec import Struct

from tablejudge.match.reference.rulebooks import HEADINGS, read_beside_chapters
from tablejudge.match.setup import make_setup


class Headings(Struct, frozen=True, forbid_unknown_fields=True):
    """How a part of the pack is shown. A key with no label is shown as it is spelt."""

    title: str = ""
    note: str = ""
    labels: dict[str, str] = {}
    formats: dict[str, str] = {}
    """For a key whose value is a list, or a list of them: a pattern with a {} for each number."""
    derived: bool = False
    """Whether it is computed from other values, and so left out."""


class ValueCell(Struct, frozen=True):
    text: str
    house: bool


class ValueRow(Struct, frozen=True):
    name: str
    cells: list[ValueCell | None]


class ValueTable(Struct, frozen=True):
    title: str
    note: str
    columns: list[str]
    rows: list[ValueRow]


def house_values(game: str) -> list[ValueTable]:
    """An entry with any house value is shown whole, so that its numbers can be read together."""
    pack = msgspec.json.decode(make_setup(game, {}).pack)
    headings = read_beside_chapters(game, HEADINGS, dict[str, Headings])
    parts = {"values": pack} | {key: part for key, part in pack.items() if isinstance(part, dict)}
    tables = (
        _table(key, parts[key], shown)
        for key, shown in (headings | {key: Headings() for key in parts if key not in headings}).items()
        if not shown.derived
    )
    return [table for table in tables if table.rows]


def _table(key: str, part: dict[str, Any], headings: Headings) -> ValueTable:
    def label(key: str) -> str:
        return headings.labels.get(key) or _capital(key.replace("_", " "))

    rows = {label(key): {"value": cell} for key, cell in _cells(part, headings).items()}
    for name, entry in part.items() if key != "values" else ():
        if isinstance(entry, dict) and name != "origins":
            rows[f"{entry['name']} ({name})" if "name" in entry else _capital(name)] = _cells(entry, headings)
    rows = {name: cells for name, cells in rows.items() if any(cell.house for cell in cells.values())}
    used = dict.fromkeys(key for cells in rows.values() for key in cells)
    columns = [key for key in headings.labels | used if key in used]
    return ValueTable(
        headings.title or label(key),
        headings.note,
        list(map(label, columns)),
        [ValueRow(name, list(map(cells.get, columns))) for name, cells in rows.items()],
    )


def _cells(entry: dict[str, Any], headings: Headings) -> dict[str, ValueCell]:
    origins = entry.get("origins", {})
    return {
        key: ValueCell(_text(value, headings.formats.get(key, "")), origins.get(key, "house") == "house")
        for key, value in entry.items()
        if _numeric(value) or key in headings.labels
    }


def _numeric(value: object) -> bool:
    return (
        bool(value) and all(map(_numeric, value))
        if isinstance(value, list)
        else isinstance(value, int | float)
    )


def _text(value: object, pattern: str) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int() | float():
            return f"{value:,g}"
        case [int() | float(), *_] if pattern:
            return pattern.format(*value)
        case list():
            return ", ".join(_text(item, pattern) for item in value)
    return str(value)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
