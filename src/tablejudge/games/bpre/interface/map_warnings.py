"""What is allowed in a map but would spoil a game on it."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tablejudge.core.drafts import Finding
from tablejudge.games.bpre.interface.forces import read
from tablejudge.games.bpre.interface.ready_forces import ready
from tablejudge.games.bpre.model.measure import BASE, Area, Point
from tablejudge.games.bpre.model.pack import Rules
from tablejudge.games.bpre.model.state import QRF, SEATS, Snapshot
from tablejudge.games.bpre.rules.deployment import free_spots

if TYPE_CHECKING:
    from tablejudge.games.bpre.model.ground import Ground

_ACROSS = 12
"""An area is tried at about this many points each way."""
_FAR = 10_000
_MOST_SEARCHES = 8


def warnings(rules: Rules) -> Iterator[Finding]:
    from tablejudge.games.bpre.model.ground import Ground  # numba takes a second to load

    ground = Ground(rules, Snapshot((), (), ()))
    yield from _unreachable(ground)
    for seat in SEATS:
        yield from _cramped(ground, seat)


def _zones(rules: Rules, seat: str) -> Iterator[tuple[int, str, str, Area]]:
    """A side's zones, each after its wave, its path in the mission and its name."""
    mission = rules.mission
    yield 0, seat, f"the {seat.title()} zone", getattr(mission, seat)
    for wave, line in enumerate(mission.lines, 1):
        yield (
            wave,
            f"lines.{wave - 1}.{seat}",
            f"the {seat.title()} zone for wave {wave}",
            getattr(line, seat),
        )
    if mission.qrf and seat == "defender":
        yield QRF, "qrf", "the QRF zone", mission.qrf


def _cramped(ground: "Ground", seat: str) -> Iterator[Finding]:
    forces = [read(ground.rules, text)[0] for text in ready(ground.rules, seat).values()]
    if not forces:
        yield Finding(f"the {seat.title()} can afford no force with {ground.rules.mission.points} CP")
    for wave, at, called, zone in _zones(ground.rules, seat):
        most = max((sum(squad.count for squad in force if squad.wave == wave) for force in forces), default=0)
        if not (room := len(free_spots(ground, zone))):
            yield Finding(f"{called} has no room for a unit", at)
        elif room < most:
            yield Finding(f"{called} has room for only {room} of the {most} units that a force may bring", at)


def _standing_room(ground: "Ground", area: Area) -> list[Point]:
    """Points at which a base is wholly in an area, and clear of the terrain."""

    def steps(low: float, high: float) -> list[float]:
        span = high - low - 2 * BASE
        count = max(1, min(_ACROSS, math.ceil(span / BASE)))
        return [low + BASE + span * n / count for n in range(count + 1)]

    points = [(x, y) for x in steps(area[0], area[2]) for y in steps(area[1], area[3])]
    return [point for point, fits in zip(points, ground.room(points).tolist(), strict=True) if fits]


def _unreachable(ground: "Ground") -> Iterator[Finding]:
    objectives = ground.rules.mission.objectives
    goals = {n: _standing_room(ground, place.area) for n, place in enumerate(objectives)}
    starts = [spot for *_, zone in _zones(ground.rules, "assaulter") for spot in _standing_room(ground, zone)]
    if not starts:
        return
    for _ in range(_MOST_SEARCHES):  # walls may cut a zone into parts, and each needs a search of its own
        if not starts or not any(goals.values()):
            break
        ends = [*starts, *(point for points in goals.values() for point in points)]
        costs, _way = ground.routes("A1", starts[0], ends, 0, 0, _FAR)
        reached = {end for end, cost in zip(ends, costs.tolist(), strict=True) if cost < math.inf}
        starts = [start for start in starts[1:] if start not in reached]
        goals = {n: points for n, points in goals.items() if reached.isdisjoint(points)}
    for n, points in goals.items():
        name = objectives[n].name or f"objective {n + 1}"
        if points:
            yield Finding(
                f"the Assaulter has no way into {name}: add a door, or a wider window", f"objectives.{n}"
            )
        else:
            yield Finding(f"no base can stand wholly in {name}", f"objectives.{n}")
