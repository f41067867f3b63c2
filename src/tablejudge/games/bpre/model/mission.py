"""A mission as its TOML file gives it, checked, and its terrain cut into pieces."""

import math
from collections.abc import Iterator
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from tablejudge.core.errors import BadInput
from tablejudge.games.bpre.model.measure import (
    BASE,
    EPSILON,
    Area,
    Line,
    Point,
    distance_to,
    inside,
    nearest_on,
    rounded,
    spelt,
)

Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=60)]
Length: TypeAlias = Annotated[float, Meta(ge=10, le=72)]
Points: TypeAlias = Annotated[int, Meta(ge=0, le=500)]

DEEPEST_CROSSING = 2  # BPR-C11
ON_WALL = 0.05


class Place(Struct, frozen=True, forbid_unknown_fields=True):
    area: Area
    name: Annotated[str, Meta(max_length=40)] = ""


class Door(Struct, frozen=True, forbid_unknown_fields=True):
    at: Point
    width: Annotated[float, Meta(ge=1, le=12)] = 1.5


class Aperture(Struct, frozen=True, forbid_unknown_fields=True):
    at: Point
    width: Annotated[float, Meta(ge=0.05, le=12)] = 0.75


class Cover(Struct, frozen=True, forbid_unknown_fields=True):
    line: Line
    depth: Annotated[float, Meta(ge=0, le=12)] = 0.25


class PhaseLine(Struct, frozen=True, forbid_unknown_fields=True):
    """A line from south to north, and where each side's wave arrives once it is reached."""

    x: Annotated[float, Meta(ge=1, le=72)]
    assaulter: Area
    defender: Area


class Mission(Struct, frozen=True, forbid_unknown_fields=True):
    size: tuple[Length, Length]
    assaulter: Area
    defender: Area
    objectives: Annotated[tuple[Place, ...], Meta(min_length=1, max_length=6)]
    mode: Literal["Night Raid", "Phase Line", "Spearhead"] = "Night Raid"
    turns: Annotated[int, Meta(ge=1, le=30)] = 7
    points: Annotated[int, Meta(ge=5, le=500)] = 150
    wave_points: Points = 0
    victory: Literal["hold", "sabotage"] = "hold"
    hold: Annotated[int, Meta(ge=1, le=10)] = 1
    qrf: Area | None = None
    buildings: Annotated[tuple[Place, ...], Meta(max_length=24)] = ()
    walls: Annotated[tuple[Line, ...], Meta(max_length=80)] = ()
    doors: Annotated[tuple[Door, ...], Meta(max_length=60)] = ()
    windows: Annotated[tuple[Aperture, ...], Meta(max_length=60)] = ()
    cover: Annotated[tuple[Cover, ...], Meta(max_length=60)] = ()
    lines: Annotated[tuple[PhaseLine, ...], Meta(max_length=2)] = ()

    def indoors(self, point: Point, margin: float = 0) -> bool:
        return any(inside(building.area, point, margin + 2 * EPSILON) for building in self.buildings)

    def goal(self) -> str:
        names = " and ".join(place.name or "the objective" for place in self.objectives)
        if self.victory == "sabotage":
            return f"The Assaulter must sabotage {names} within {self.turns} turns."
        span = "at the end of a turn" if self.hold == 1 else f"for {self.hold} turn ends running"
        return f"The Assaulter must hold {names}, with no Defender inside, {span}, within {self.turns} turns."


class Piece(Struct, frozen=True):
    """A stretch of terrain. A door has a name, such as "door3"."""

    kind: Literal["wall", "door", "window", "cover"]
    line: Line
    depth: float = 0
    crossable: bool = False
    name: str = ""


def outline(area: Area) -> list[Line]:
    """A building's four walls."""
    w, s, e, n = area
    return [(w, s, e, s), (e, s, e, n), (w, n, e, n), (w, s, w, n)]


class MapFault(Exception):
    """Its arguments are the piece at fault, as in "doors[2]", and the cause."""


def pieces(name: str, mission: Mission) -> tuple[Piece, ...]:
    try:
        return cut_terrain(mission)
    except MapFault as fault:
        where, cause = fault.args
        raise BadInput(f"pack: {cause}", f"missions.{name}.{where}") from None


def cut_terrain(mission: Mission) -> tuple[Piece, ...]:
    """The terrain, with the doors and windows cut out of their walls, or `MapFault`."""
    for where, cause in _faults(mission):
        raise MapFault(where, cause)
    walls = [*mission.walls, *(wall for building in mission.buildings for wall in outline(building.area))]
    made: list[Piece] = []
    openings: list[tuple[int, Door | Aperture]] = [*enumerate(mission.doors), *enumerate(mission.windows)]
    for index, opening in openings:
        kind = "door" if isinstance(opening, Door) else "window"
        where, what = f"{kind}s[{index}]", f"the {kind} at {spelt(opening.at)}"
        holding = [wall for wall in walls if distance_to(wall, opening.at) <= ON_WALL]
        if any(distance_to(piece.line, opening.at) <= ON_WALL for piece in made):
            raise MapFault(where, f"{what} overlaps another door or window")
        if not holding:
            raise MapFault(where, f"{what} is not on a wall")
        for wall in holding:  # two buildings may share a wall
            (x, y), length = nearest_on(wall, opening.at), math.dist(wall[:2], wall[2:])
            dx, dy = ((wall[2 + axis] - wall[axis]) / length * opening.width / 2 for axis in (0, 1))
            if min(math.dist((x, y), wall[:2]), math.dist((x, y), wall[2:])) < opening.width / 2 - EPSILON:
                raise MapFault(where, f"{what} is wider than the wall that is left there")
            start, end = rounded(x - dx, y - dy, 4), rounded(x + dx, y + dy, 4)
            walls.remove(wall)
            walls += [part for part in ((*wall[:2], *start), (*end, *wall[2:])) if part[:2] != part[2:]]
        if kind == "door":
            made.append(Piece("door", (*start, *end), name=f"door{index + 1}"))
        else:
            made.append(Piece("window", (*start, *end), crossable=opening.width >= 2 * BASE))  # BPR-52
    made += (Piece("cover", low.line, low.depth, low.depth <= DEEPEST_CROSSING) for low in mission.cover)
    return (*made, *(Piece("wall", wall) for wall in walls))


def _faults(mission: Mission) -> Iterator[tuple[str, str]]:
    table = (0.0, 0.0, *mission.size)
    areas = {"assaulter": mission.assaulter, "defender": mission.defender}
    areas |= {"qrf": mission.qrf} if mission.qrf else {}
    for key, places in (("buildings", mission.buildings), ("objectives", mission.objectives)):
        areas |= {f"{key}[{index}]": place.area for index, place in enumerate(places)}
    for index, line in enumerate(mission.lines):
        areas |= {f"lines[{index}].assaulter": line.assaulter, f"lines[{index}].defender": line.defender}
        if line.x >= mission.size[0] or (index and line.x <= mission.lines[index - 1].x):
            yield f"lines[{index}]", "Phase Lines must lie on the table, in order from west to east"
    lines = {f"walls[{index}]": wall for index, wall in enumerate(mission.walls)}
    lines |= {f"cover[{index}]": low.line for index, low in enumerate(mission.cover)}
    for where, shape in (areas | lines).items():
        for corner in (shape[:2], shape[2:]):
            if not inside(table, corner):
                yield where, "{} is off the {:g} by {:g} table".format(spelt(corner), *mission.size)
        if where in lines and math.dist(shape[:2], shape[2:]) < 0.05:
            yield where, "a wall or a piece of cover needs two different ends"
        if where in areas and min(shape[2] - shape[0], shape[3] - shape[1]) < 2 * BASE:
            yield where, "an area must reach at least 1 inch from west to east, and from south to north"
