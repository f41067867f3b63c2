"""Writes the client's `*.gen.ts` files from the JSON Schema of what the server sends."""

import json
import re
from pathlib import Path
from typing import Any

import msgspec

from tablejudge.competition import routes
from tablejudge.competition.interface import briefing, console
from tablejudge.competition.model import roster
from tablejudge.core.game import Preview
from tablejudge.core.list_editing import Change
from tablejudge.core.lists import Report
from tablejudge.core.parts import ImportedEntry
from tablejudge.core.rulebook import Example
from tablejudge.host.http import bodies
from tablejudge.host.http.players import library, me, operator_players
from tablejudge.host.http.players.pictures import PicturesAdded
from tablejudge.host.http.players.your_tables import Reminding
from tablejudge.host.lobby import ladder
from tablejudge.host.lobby.listing import Listing
from tablejudge.host.players.profiles import Player
from tablejudge.host.tables import reports, summaries
from tablejudge.host.tables.marks import ChatRead
from tablejudge.match.catalogue import game_class, game_names
from tablejudge.match.list_building import CheckedList, Offered
from tablejudge.match.list_choice import Lists
from tablejudge.match.ready_lists import ReadyLists
from tablejudge.match.reference.manual import Manual
from tablejudge.match.reference.rulebooks import RuleEntry
from tablejudge.match.reference.what_if import WhatIfState
from tablejudge.match.replay import EventReplay

SOURCE = Path(__file__).parent / "src"
SIMPLE = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean", "null": "null"}


def typescript(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        return schema["$ref"].rpartition("/")[2].rpartition(".")[2]
    if "enum" in schema:
        return " | ".join(map(json.dumps, schema["enum"]))
    if "anyOf" in schema:
        return " | ".join(map(typescript, schema["anyOf"]))
    if "prefixItems" in schema:
        return f"[{', '.join(map(typescript, schema['prefixItems']))}]"
    if "properties" in schema:
        return (
            "{ "
            + "; ".join(f"{key}: {typescript(value)}" for key, value in schema["properties"].items())
            + " }"
        )
    if schema.get("type") == "object":
        return f"Record<string, {typescript(schema.get('additionalProperties', {}))}>"
    if schema.get("type") == "array":
        return f"({typescript(schema.get('items', {}))})[]"
    return SIMPLE.get(schema.get("type", ""), "unknown")


def write(path: Path, types: list[Any], undrawn: frozenset[str] = frozenset()) -> None:
    """Fields that are `undrawn` are left out, with the types that only they use."""
    roots, schemas = msgspec.json.schema_components(types, ref_template="#/{name}")
    used: dict[str, Any] = {}
    pending = list(roots)
    while pending:
        for name in re.findall(r'"\$ref": "#/(.*?)"', json.dumps(pending.pop())):
            if name not in used:
                for field in undrawn:
                    schemas[name].get("properties", {}).pop(field, None)
                pending.append(used.setdefault(name, schemas[name]))
    path.write_text(
        "".join(f"export type {typescript({'$ref': name})} = {typescript(used[name])};\n" for name in used)
    )


def structs(module: object) -> list[Any]:
    """`Player` is never sent, and a report has another type of that name."""
    found = [value for value in vars(module).values() if getattr(value, "__struct_fields__", None)]
    return [struct for struct in found if struct is not Player]


if __name__ == "__main__":
    shared = [reports.TableReport, summaries.Summary, Lists, Preview, EventReplay, Report, RuleEntry]
    shared += [Listing, ladder.Ranked, ladder.PlayerRecord, ladder.RatingChange, ChatRead, Reminding]
    shared += [Example, Manual, WhatIfState, Offered, CheckedList, Change, ReadyLists]
    write(SOURCE / "api.gen.ts", [*structs(bodies), *structs(me), *structs(operator_players), *shared])
    write(SOURCE / "library" / "types.gen.ts", [*structs(library), PicturesAdded, ImportedEntry])
    club = [briefing.Briefing, console.Console, roster.RosterReport, routes.Answer, routes.Receipt]
    write(SOURCE / "pages" / "competition" / "types.gen.ts", club)
    for name in game_names():
        if (folder := SOURCE / "games" / name).is_dir():
            game = game_class(name)
            write(folder / "types.gen.ts", [game.view_type, *game.drawn_types], game.screen.undrawn)
