"""Bringing units onto the table. The referee sets them out, and their player rearranges them (BPR-H20)."""

import math
from typing import TYPE_CHECKING

from tablejudge.core.events import Seat
from tablejudge.games.bpre.model.measure import (
    BASE,
    BLOCKED,
    Area,
    Point,
    bearing,
    distance_to,
    inside,
    middle,
    rounded,
    spelt,
)
from tablejudge.games.bpre.model.orders import READY, Order
from tablejudge.games.bpre.model.state import ASSAULTER, DEFENDER, QRF, SEATS, SIDES, Count, Which, side_of
from tablejudge.games.bpre.rules.attacks import CREW, guns_for
from tablejudge.games.bpre.rules.standing import STAND_UP
from tablejudge.games.bpre.rules.step import Play, Step, require

if TYPE_CHECKING:
    from tablejudge.games.bpre.model.ground import Ground

_SPACING = 3  # far enough apart that one grenade seldom catches two


class Arrive(Step, frozen=True):
    rules = ("BPR-H20", "BPR-05")
    side: Which
    wave: Count

    def run(self, play: Play) -> None:
        side, zone = self.side, zone_of(play, self.side, self.wave)
        due = [
            n for n, u in play.units.items() if (u.status, u.wave, side_of(n)) == ("reserve", self.wave, side)
        ]
        if not due:
            return
        worth, enemy = _posts(play, side, zone), middle(zone_of(play, 1 - side, 0))
        placed = []
        for name in due:
            if not worth:
                play.say(f"There is no room for {play.title(name)}, which waits.", "BPR-H20", name)
                continue
            unit, guns = play.units[name], guns_for(play, name)
            beside = [
                s
                for gun in guns
                for s in worth
                if math.dist(s, gun) <= CREW and play.ground.landing(gun, s) == s
            ]
            unit.at, unit.status = max(beside or worth, key=worth.__getitem__), "standing"
            unit.facing = bearing(unit.at, enemy if not self.wave else threat(play, name))
            for spot in [spot for spot in worth if math.dist(spot, unit.at) < _SPACING]:
                worth[spot] -= 3 * (_SPACING - (gap := math.dist(spot, unit.at)))
                if gap <= 2 * BASE - 1e-3:
                    del worth[spot]
            placed.append(name)
        if placed:
            what = {0: "force", QRF: "Quick Reaction Force"}.get(self.wave, f"wave {self.wave}")
            play.say(f"The {SIDES[side]}'s {what} comes onto the table.", "BPR-H20")
            play.next(Deploy(side, tuple(placed), zone))


class Deploy(Step, frozen=True):
    """A side arranges units in a zone or, with no zone, only turns them."""

    rules = ("BPR-H20", "BPR-C01", "BPR-C17", "BPR-03")
    side: Which
    units: tuple[str, ...]
    zone: Area | None = None

    def asked(self, play: Play) -> list[Seat]:
        return [SEATS[self.side]]

    def options(self, play: Play, seat: Seat) -> list[Order]:
        return [READY]

    def check(self, play: Play, seat: Seat, order: Order) -> None:
        name = order.unit
        if order.verb in ("open", "close"):
            sets = self.side == DEFENDER and play.state.phase == "setup"
            return require(
                sets and order.door, "BPR-C01", "only the Defender sets doors, by name, before the game"
            )
        message = 'arrange your units, and then say "ready"'
        require(order.verb in ("place", "face", "ready"), "BPR-H20", message)
        if order.verb == "ready":
            return None
        message = f"{name or 'that'} is not one of the units that you are arranging"
        require(name in self.units, "BPR-03", message)
        message = f'give a bearing, as in "face {name} 90"'
        require(order.verb == "place" or order.face is not None, "BPR-H02", message)
        if order.verb == "place":
            require(self.zone, "BPR-C06", f"{name} stands up where it is")
            require(len(order.points) == 1, "BPR-H20", f'name one point, as in "place {name} 12,2"')
            [point] = order.points
            message = f"{spelt(point)} is not wholly in your zone"
            require(inside(_reach(play, self, name), point, BASE), "BPR-H20", message)
            free = play.ground.room([point], name)[0] and all(
                distance_to(d, point) >= BASE for d in play.rules.doors.values()
            )
            require(free, "BPR-H20", f"there is no room for a base at {spelt(point)}")

    def apply(self, play: Play, seat: Seat, order: Order) -> None:
        if order.verb == "ready":
            return play.say(f"{SIDES[self.side]} is ready.", "BPR-H20") if self.zone else None
        play.next(self)
        if order.door:
            play.state.doors[order.door] = "open" if order.verb == "open" else "closed"
            return None
        unit = play.units[order.unit]
        unit.at = order.points[0] if order.verb == "place" else unit.at
        unit.facing = unit.facing if order.face is None else order.face

    def prompt(self, play: Play, seat: Seat) -> str:
        if not self.zone:
            return "Your staggered units stand up. Turn them if you wish."
        text = "Your units are set out in their zone. Move and turn any that you wish."
        sets_doors = self.side == DEFENDER and play.state.phase == "setup"
        return f"{text} Choose which doors start open." if sets_doors else text

    def label(self, play: Play, order: Order) -> str:
        return "Ready" if order.verb == "ready" else ""

    def standing_answer(self, play: Play, seat: Seat, standing: frozenset[str]) -> Order | None:
        return READY if not self.zone and STAND_UP.name in standing else None


def zone_of(play: Play, side: int, wave: int) -> Area:
    mission = play.rules.mission
    if wave == QRF:
        return mission.qrf or mission.defender
    source = mission.lines[wave - 1] if wave else mission
    return source.defender if side == DEFENDER else source.assaulter


def threat(play: Play, name: str) -> Point:
    """Where a unit had best look."""
    at, side = play.units[name].at, side_of(name)
    enemies = [unit.at for _, unit in play.present(1 - side)]
    return min(enemies, key=lambda other: math.dist(at, other), default=middle(zone_of(play, 1 - side, 0)))


def free_spots(ground: "Ground", zone: Area) -> list[Point]:
    """Where the referee can set out units in a zone: a base apart, and clear of the doors."""

    def steps(low: float, high: float) -> list[float]:
        count = int(high - low - 2 * BASE - 0.1)
        first, last = low + BASE + 0.05, high - BASE - 0.05
        return [first + (last - first) * n / count for n in range(count + 1)] if count else [(low + high) / 2]

    spots = [rounded(x, y) for x in steps(zone[0], zone[2]) for y in steps(zone[1], zone[3])]
    doors = [(line, math.dist(line[:2], line[2:]) + 1.2) for line in ground.rules.doors.values()]
    return [
        spot
        for spot, fits in zip(spots, ground.room(spots).tolist(), strict=True)
        if fits
        and all(math.dist(spot, door[:2]) > far or distance_to(door, spot) > 1.2 for door, far in doors)
    ]


def _posts(play: Play, side: int, zone: Area) -> dict[Point, float]:
    """Free places in a zone, each with its worth: near the objective, and out of the enemy's sight."""
    mission, spots = play.rules.mission, free_spots(play.ground, zone)
    goals, enemy = [middle(place.area) for place in mission.objectives], middle(zone_of(play, 1 - side, 0))
    watchers = play.standing(1 - side)
    seen = play.ground.survey([play.eye(name) for name in watchers], spots).T.tolist()
    fire = [play.profile(name).cost / 15 for name in watchers]
    worth = {}
    for spot, sights in zip(spots, seen, strict=True):
        worth[spot] = -min(math.dist(spot, goal) for goal in goals) / 2
        worth[spot] -= sum(guns * (BLOCKED - sight) for guns, sight in zip(fire, sights, strict=True))
        if side == DEFENDER:
            worth[spot] += 2.5 * mission.indoors(spot) - math.dist(spot, enemy) / 8
    return worth


def _reach(play: Play, step: Deploy, name: str) -> Area:
    """The zone, stretched for a unit that is Forward Deployed."""
    assert step.zone
    if not (step.side == ASSAULTER and play.state.phase == "setup" and play.has(name, "Forward Deployed")):
        return step.zone
    west, south, east, north = step.zone
    more = play.numbers.forward - min(east - west, north - south)
    return west - more, south - more, east + more, north + more
