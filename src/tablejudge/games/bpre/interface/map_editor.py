"""The server's side of the map editor: a new map, opening a file, and a drawn map's faults and file."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct, inspect
from msgspec.structs import replace

from tablejudge.core.drafts import Finding, Path, Reading, completed, dotted, field_faults, pack_text
from tablejudge.core.errors import BadInput, quote
from tablejudge.core.lists import fold
from tablejudge.core.packs import respelled
from tablejudge.core.text import convert, toml
from tablejudge.games.bpre.interface.map_warnings import warnings
from tablejudge.games.bpre.model.mission import (
    ON_WALL,
    Aperture,
    Cover,
    Door,
    MapFault,
    Mission,
    Place,
    cut_terrain,
)
from tablejudge.games.bpre.model.pack import Pack, Rules, Settings

_SHAPE = inspect.type_info(Mission)
_FIELDS = {
    "size.0": "the table's width",
    "size.1": "the table's depth",
    "assaulter": "the Assaulter zone",
    "defender": "the Defender zone",
    "qrf": "the QRF zone",
    "points": "CP a side",
    "wave_points": "CP a wave",
    "hold": "turn ends to hold",
    "cover": "pieces of low cover",
    "lines": "Phase Lines",
}
_PIECES = {"cover": "low cover", "lines": "Phase Line"}


class Defaults(Struct, frozen=True):
    """An empty table, and a new piece of each kind, which the editor puts in its place."""

    mission: Mission = Mission(
        size=(26, 26),
        assaulter=(0, 0, 26, 3),
        defender=(0, 14, 26, 26),
        objectives=(Place((10, 18, 16, 24), "the objective"),),
    )
    doors: Door = Door((0, 0))
    windows: Aperture = Aperture((0, 0))
    cover: Cover = Cover((0, 0, 0, 0))
    on_wall: float = ON_WALL
    """How near a wall a door or window must be to belong to it."""


class _AskDefaults(Struct, tag_field="ask", tag="defaults"):
    pass


class _AskComplete(Struct, tag_field="ask", tag="complete"):
    """For a pack's mission with all that the pack leaves out filled in."""

    mission: dict[str, Any]


class _AskOpen(Struct, tag_field="ask", tag="open"):
    """For the missions in a pack file, by name. They need not be playable."""

    text: str


_ASKED: Any = _AskDefaults | _AskComplete | _AskOpen


def answer(request: dict[str, Any]) -> object:
    match convert(request, _ASKED, "the map"):
        case _AskComplete(mission):
            return _completed(mission)
        case _AskOpen(text):
            missions = {key.lower(): value for key, value in toml(text, "the file").items()}.get("missions")
            if not missions or not isinstance(missions, dict):
                raise BadInput("the file holds no map")
            return {name: _completed(mission) for name, mission in missions.items()}
    return Defaults()


def _completed(mission: object) -> dict[str, Any]:
    try:
        return dict(completed(respelled(mission, _SHAPE), _SHAPE))
    except BadInput as error:
        raise BadInput(f"in the map, {error}") from None


def read_map(pack: Pack, name: str, draft: dict[str, Any]) -> tuple[Reading, str]:
    drawn = _completed(draft)
    text = pack_text({"game": "bpre", "missions": {name: {k: v for k, v in drawn.items() if v is not None}}})
    if problems := list(_faults(pack, name, drawn)):
        return Reading(problems=problems[:8]), text
    mission = convert(drawn, Mission, "the map")
    rules = Rules(Settings(name), replace(pack, missions={name: mission}))
    summary = "{}, {:g} by {:g} inches, {} CP".format(mission.mode, *mission.size, mission.points)
    return Reading(summary, warnings=list(warnings(rules)), options={"mission": name}), text


def _faults(pack: Pack, name: str, drawn: dict[str, Any]) -> Iterator[Finding]:
    if fold(name) in map(fold, pack.missions):
        yield Finding(f"this host already has a mission called {quote(name)}, so give yours another name")
    if not drawn["objectives"]:
        yield Finding("the map needs an objective: choose Objective, and drag one out")
    elif out_of_bounds := list(field_faults(drawn, _SHAPE)):
        yield from (Finding(f"{_called(path)} {must}", dotted(path[:2])) for path, must in out_of_bounds)
    else:
        try:
            cut_terrain(convert(drawn, Mission, "the map"))
        except MapFault as fault:
            where, cause = fault.args
            path = tuple(int(part) if part.isdigit() else part for part in re.findall(r"\w+", where))
            yield Finding(f"{_called(path[:2])}: {cause}", dotted(path))


def _called(path: Path) -> str:
    """A field or piece as the editor labels it."""
    match path:
        case _ if dotted(path) in _FIELDS:
            return _FIELDS[dotted(path)]
        case (str(zone), int()) if zone in ("assaulter", "defender", "qrf"):
            return f"each edge of {_FIELDS[zone]}"
        case (str(kind), int(index), *rest):
            piece = f"{_PIECES.get(kind, kind.removesuffix('s'))} {index + 1}"
            if rest in (["width"], ["depth"], ["name"]):
                return f"the {rest[0]} of {piece}"
            return f"each measurement of {piece}" if rest else piece
    return dotted(path)
