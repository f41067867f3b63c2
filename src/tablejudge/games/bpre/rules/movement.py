"""Where a unit can move, and moving it."""

import math
from collections.abc import Callable, Iterable, Sequence
from copy import copy as shallow
from itertools import pairwise

from msgspec import Struct

from tablejudge.core.errors import Refusal
from tablejudge.games.bpre.model.measure import (
    BASE,
    DOOR,
    EPSILON,
    LOW,
    SLACK,
    TICKS,
    Point,
    along,
    bearing,
    inside,
    spelt,
    split,
    ticks,
)
from tablejudge.games.bpre.model.orders import MOST_POINTS, Order
from tablejudge.games.bpre.model.state import Activation, copy, side_of
from tablejudge.games.bpre.rules.actions import ActivationCard, DoorCard, door_cost
from tablejudge.games.bpre.rules.hands import CardRule
from tablejudge.games.bpre.rules.saves import EXPOSURE
from tablejudge.games.bpre.rules.step import Cue, Play, require

_NUDGE = 0.65  # how far "go" may shift a destination to make room for the base
_LONGEST = 40  # inches of path worth tracing; no Move comes near it


class Course(Struct, frozen=True):
    path: tuple[Point, ...]
    inches: float
    doors: tuple[str, ...]
    for_doors: float
    climbs: bool


def refusal(check: Callable[[], object]) -> Refusal | None:
    try:
        check()
    except Refusal as found:
        return found
    return None


def activation(play: Play, order: Order) -> Activation | None:
    """The moving activation that an order goes on with or would begin, if any, as a copy."""
    active, name, card = shallow(play.state.active), order.unit, ActivationCard.cards.get(order.card)
    if active is None and card and card.short_move:
        active = Activation(name, float(card.amount(play)), attacks=0, card=card.name)
    elif active is None and play.state.phase == "maneuver":
        left = max(0.0, play.profile(name).move - EXPOSURE * play.units[name].exposure)
        active = (
            Activation(name, left, card.attack_count(play), card=card.name)
            if card
            else Activation(name, left)
        )
    if active and order.card in DoorCard.cards:
        active.free_door = True
    return active


def checked_course(play: Play, active: Activation, points: Sequence[Point]) -> Course:
    name, ground = active.unit, play.ground
    path = (play.units[name].at, *points)
    inches = ticks(path) / TICKS
    too_far = f'that path is {inches:g}" long and {name} has {active.left:g}" left'
    require(inches <= _LONGEST, "BPR-C09", too_far)
    for point in points:
        on_table = inside((0, 0, *play.rules.mission.size), point, BASE - SLACK)
        require(on_table, "BPR-H03", f"a base at {spelt(point)} would overhang the table")
    doors: dict[str, None] = {}
    crossed: list[int] = []
    for first, last, kind, index in ground.contacts(path) if points else ():
        piece, near = play.rules.pieces[index], spelt(split(path, first)[0][-1])
        if kind == DOOR:
            doors[piece.name] = None
        elif kind == LOW:
            if crossed and first <= crossed[-1] + 1:
                last = max(last, crossed.pop())
            crossed.append(last)
        else:
            require(piece.kind != "window", "BPR-51", f"the window near {near} is narrower than a base")
            require(piece.kind != "cover", "BPR-C11", f"the cover near {near} is too deep to cross")
            require(False, "BPR-H03", f'a wall is in the way near {near}; "go" finds a path round')
    once = len(crossed) + active.climbed <= 1
    require(once, "BPR-C11", f"{name} may cross only one waist-high feature in an activation")
    blocker = ground.bumps(path, name)
    require(not blocker, "BPR-H03", f"{blocker} is in the way")
    fits = not points or ground.room([path[-1]], name)[0]
    require(fits, "BPR-H03", f"there is no room for a base at {spelt(path[-1])}")
    each = 0 if play.has(name, "Doorkicker") else play.numbers.door
    for_doors = each * max(0, len(doors) - active.free_door)
    message = f'{too_far}, and doors cost {for_doors:g}"' if for_doors else too_far
    require(inches + for_doors <= active.left + EPSILON, "BPR-C10" if for_doors else "BPR-C09", message)
    return Course(path, inches, tuple(doors), for_doors, bool(crossed))


def after(play: Play, active: Activation, order: Order, course: Course) -> Play:
    """The table as it would be if a move went as planned."""
    state = copy(play.state)
    state.active = shallow(active)
    state.active.left = round(active.left - course.inches - course.for_doors, 2)
    state.active.free_door &= not course.doors
    state.units[order.unit].at = course.path[-1]
    state.doors.update(dict.fromkeys(course.doors, "open"))
    return Play(play.rules, state)


def _beside(play: Play, name: str, point: Point) -> Point:
    """The point or, if a base would not quite fit there, the nearest place on the same side of any wall."""
    spot = clear_spot(play, name, point)
    return spot if math.dist(spot, point) <= _NUDGE else point


def route(play: Play, active: Activation, waypoints: Sequence[Point]) -> tuple[Point, ...]:
    """The shortest path by way of the waypoints. It climbs only if there is no way round within the Move."""
    name, door = active.unit, door_cost(play, active)
    limit, waypoints = active.left + 1 / TICKS, [_beside(play, name, point) for point in waypoints]

    def way(climb: float, limit: float) -> tuple[Point, ...]:
        points: tuple[Point, ...] = (play.units[name].at,)
        for end in waypoints:
            [cost], more = play.ground.routes(name, points[-1], [end], door + 0.01, climb, limit + 0.1)
            if cost == math.inf:
                return ()
            points, limit = points + more(0), limit - cost
        return points[1:]

    for climb in (math.inf, 0.05):
        if (points := way(climb, limit)) and not refusal(lambda: checked_course(play, active, points)):
            return points[:MOST_POINTS]
    # There is none. A longer path makes for a better refusal than a straight line through a wall.
    points = way(0.05, limit + 8)[:MOST_POINTS]
    for end in () if points else waypoints:
        require(play.ground.room([end], name)[0], "BPR-H03", f"there is no room for a base at {spelt(end)}")
    message = f'{name} has no way there within the {active.left:g}" that it has left'
    require(points or not waypoints, "BPR-C09", message)
    return points


def advance(play: Play, active: Activation, shown: Sequence[Point], tick: int) -> None:
    """Move the active unit along the part of its path that is no longer secret."""
    unit, head = play.units[active.unit], split(shown, tick)[0]
    active.offered = True
    if not tick:
        return
    active.path = split((unit.at, *active.path), tick)[1]
    active.climbing |= not active.climbed and any(kind == LOW for _, _, kind, _ in play.ground.contacts(head))
    legs = [(a, b) for a, b in pairwise(head) if math.dist(a, b) > SLACK / 2]
    unit.at, unit.facing = head[-1], bearing(*legs[-1]) if legs else unit.facing
    active.left = max(0.0, round(active.left - tick / TICKS, 2))
    text = f'{play.title(active.unit)} moves {tick / TICKS:g}" to {spelt(unit.at)}.'
    play.say(text, "BPR-C09", active.unit, cue=Cue("move", head))


def clear_spot(play: Play, name: str, start: Point, heading: int = 0, least: float = 0) -> Point:
    """The nearest place where a base fits that no wall cuts off from `start`."""
    ground = play.ground
    for tenths in range(round(least * 10), 40):
        spots = [
            along(start, heading + turn * hand, tenths / 10) for turn in range(0, 181, 15) for hand in (1, -1)
        ]
        for spot, fits in zip(spots, ground.room(spots, name).tolist(), strict=True):
            if fits and ground.landing(start, spot) == spot:
                return spot
    return start


def finish(play: Play) -> None:
    state, active = play.state, play.state.active
    assert active
    name, unit = active.unit, play.units[active.unit]
    state.active, state.acting = None, 1 - side_of(name)
    if unit.present and not play.ground.room([unit.at], name)[0]:
        unit.at = clear_spot(play, name, unit.at, unit.facing)
        play.say(f"{name} is set down clear, at {spelt(unit.at)}.", "BPR-H03", name)
    if card := CardRule.cards.get(active.card):
        card.after_activation(play, name)


class MoverCard(CardRule):
    """A card that the active unit plays by itself in Maneuver."""

    def orders(self, play: Play, name: str) -> Iterable[Order]:
        """The ways to play it, before any check."""
        return [Order("play", card=self.name)]

    def check(self, play: Play, active: Activation, order: Order) -> None: ...

    def resolve(self, play: Play, active: Activation, order: Order) -> None: ...
