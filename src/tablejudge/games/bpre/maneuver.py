"""Movement along a path, and the Immediate Actions that interrupt it."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

from msgspec import Struct

from tablejudge.core.errors import Refusal
from tablejudge.games.bpre import actions, attacks
from tablejudge.games.bpre.hands import BOOSTS, may_hold, offer_window, require_card, spend
from tablejudge.games.bpre.measure import (
    BASE,
    DOOR,
    HAIR,
    LOW,
    SLACK,
    TICKS,
    Point,
    along,
    bearing,
    inside,
    range_to,
    spelt,
    split,
    ticks,
)
from tablejudge.games.bpre.orders import MOST_POINTS, Order
from tablejudge.games.bpre.state import (
    ASSAULTER,
    DEFENDER,
    Activation,
    Burst,
    LineFires,
    React,
    Reaction,
    Span,
    Walk,
    side_of,
)
from tablejudge.games.bpre.table import Cue, Play, Table, require, sum_of

SECOND_WIND = "Troops in Contact"
_NUDGE = 0.65  # how far "go" may shift a destination to make room for the base
_LONGEST = 40  # inches of path worth tracing; no Move comes near it


class Course(Struct, frozen=True):
    path: tuple[Point, ...]
    inches: float
    doors: tuple[str, ...]
    tolls: float
    climbs: bool


def refusal(check: Callable[[], object]) -> Refusal | None:
    try:
        check()
    except Refusal as found:
        return found
    return None


def checked_course(table: Table, active: Activation, points: Sequence[Point]) -> Course:
    name, ground = active.unit, table.ground
    path = (table.units[name].at, *points)
    inches = ticks(path) / TICKS
    too_far = f'that path is {inches:g}" long and {name} has {active.left:g}" left'
    require(inches <= _LONGEST, "BPR-C09", too_far)
    for point in points:
        on_table = inside((0, 0, *table.rules.mission.size), point, BASE - SLACK)
        require(on_table, "BPR-H03", f"a base at {spelt(point)} would overhang the table")
    doors: dict[str, None] = {}
    crossed: list[int] = []
    for first, last, kind, index in ground.contacts(path) if points else ():
        piece, near = table.rules.pieces[index], spelt(split(path, first)[0][-1])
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
    each = 0 if table.has(name, "Doorkicker") else table.numbers.door
    tolls = each * max(0, len(doors) - active.free_door)
    require(
        inches + tolls <= active.left + HAIR,
        "BPR-C10" if tolls else "BPR-C09",
        too_far + f', and doors cost {tolls:g}"' * bool(tolls),
    )
    return Course(path, inches, tuple(doors), tolls, bool(crossed))


def _beside(table: Table, name: str, point: Point) -> Point:
    """The point or, if a base would not quite fit there, the nearest place on the same side of any wall."""
    spot = clear_spot(table, name, point)
    return spot if math.dist(spot, point) <= _NUDGE else point


def route(table: Table, active: Activation, waypoints: Sequence[Point]) -> tuple[Point, ...]:
    """The shortest path by way of the waypoints. It climbs only if there is no way round within the Move."""
    name, door = active.unit, actions.door_cost(table, active)
    limit, waypoints = active.left + 1 / TICKS, [_beside(table, name, point) for point in waypoints]

    def way(climb: float, limit: float) -> tuple[Point, ...]:
        points: tuple[Point, ...] = (table.units[name].at,)
        for end in waypoints:
            [cost], more = table.ground.routes(name, points[-1], [end], door + 0.01, climb, limit + 0.1)
            if cost == math.inf:
                return ()
            points, limit = points + more(0), limit - cost
        return points[1:]

    for climb in (math.inf, 0.05):
        if (points := way(climb, limit)) and not refusal(lambda: checked_course(table, active, points)):
            return points[:MOST_POINTS]
    # There is none. A longer path makes for a better refusal than a straight line through a wall.
    points = way(0.05, limit + 8)[:MOST_POINTS]
    for end in () if points else waypoints:
        require(table.ground.room([end], name)[0], "BPR-H03", f"there is no room for a base at {spelt(end)}")
    require(
        points or not waypoints,
        "BPR-C09",
        f'{name} has no way there within the {active.left:g}" that it has left',
    )
    return points


def reactors(table: Table, active: Activation) -> list[str]:
    """Those who could react, for all that the mover's side knows."""
    side = 1 - side_of(active.unit)
    second_wind = table.state.phase == "maneuver" and may_hold(table, side, SECOND_WIND)
    return [
        name
        for name in table.standing(side)
        if name not in active.reacted
        and not table.units[name].spent
        and (second_wind or actions.has_token_room(table, name, reacting=True))
    ]


def exposure(table: Table, active: Activation, path: Sequence[Point]) -> list[Span]:
    """The stretches of a path on which each unit could make an Immediate Action (BPR-14, BPR-15)."""
    names = reactors(table, active) if table.state.phase != "finishing" else []
    if not names:
        return []
    eyes = []
    for name in names:
        eye, profile = table.eye(name), table.profile(name)
        longest = (
            profile.ranges[len(profile.hit) - 1] if len(profile.hit) <= len(profile.ranges) else math.inf
        )
        eyes.append((*eye[:6], min(eye[6], longest)))
    start, watched = int(active.offered), table.seen.watched(eyes, path, active.unit)
    return [
        Span(name, max(start, first), last, sight)
        for name, runs in zip(names, watched, strict=True)
        for first, last, sight in runs
        if last >= start
    ]


def stretches(spans: Sequence[Span]) -> list[tuple[int, int]]:
    """The first and last tick of each unbroken stretch on which anyone could react."""
    merged: list[tuple[int, int]] = []
    for first, last in sorted((span.first, span.last) for span in spans):
        if merged and first <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(merged[-1][1], last)
        else:
            merged.append((first, last))
    return merged


def _line_tick(table: Table, path: Sequence[Point]) -> int | None:
    """When a base on the path first touches the next Phase Line."""
    lines, gone = table.rules.mission.lines[table.state.reached :], 0.0
    for a, b in pairwise((path[0], *path)) if lines else ():
        if b[0] >= (x := lines[0].x - BASE) - 1e-3:
            share = max(0, min(1, (x - a[0]) / (b[0] - a[0]))) if b[0] > a[0] else 0
            return min(ticks(path), math.ceil((gone + share * math.dist(a, b)) * TICKS - 0.01))
        gone += math.dist(a, b)
    return None


def _halt(play: Play, active: Activation, path: Sequence[Point]) -> tuple[int, str]:
    """The next tick at which something happens to the mover, and what."""
    contacts = play.ground.contacts(path)
    halts = [
        (max(0, first - 1), 3, play.rules.pieces[i].name) for first, _, kind, i in contacts if kind == DOOR
    ]
    far_side = 0 if active.climbing else None
    for first, last, kind, _ in contacts:
        if kind == LOW and (far_side is None or first <= far_side):
            far_side = max(far_side or 0, last + 1)
    if far_side is not None and not active.climbed:
        halts.append((min(far_side, ticks(path)), 0, "climb"))
    if side_of(active.unit) == ASSAULTER and (tick := _line_tick(play, path)) is not None:
        halts.append((tick, 1, "line"))
    if active.shaken and active.path and play.ground.room(path[:1], active.unit)[0]:
        halts.append((0, 2, "pause"))
    tick, _, what = min([*halts, (ticks(path), 4, "end")])
    return tick, what


def walk(play: Play, active: Activation) -> bool:
    """Go on to the next thing that happens. True means that the mover has arrived."""
    path = (play.units[active.unit].at, *active.path)
    stop, what = _halt(play, active, path)
    head = split(path, stop)[0]
    if spans := sorted(exposure(play, active, head), key=lambda span: span.first):
        end = stretches(spans)[0][1]
        shown = React(split(head, end)[0], tuple(span for span in spans if span.first <= end))  # BPR-H11
        play.next(shown, Walk())
        return False
    advance(play, active, head, stop)
    active.shaken &= what == "climb"
    if what == "end":
        active.path = ()
    elif what != "pause":
        play.next(Walk())
        _meet(play, active, what)
    return what == "end"


def _meet(play: Play, active: Activation, what: str) -> None:
    state, name = play.state, active.unit
    if what == "climb":
        active.climbing, active.climbed = False, True
        dice, need = play.roll(2, f"{name}'s crossing"), play.numbers.climb
        over = sum(dice) >= need
        cue = Cue("dice", (play.units[name].at,), dice, "over" if over else "stumbles")
        play.say(f"{name} crosses the cover and rolls {sum_of(dice)}, needing {need}.", "BPR-C11", cue)
        if not over:
            attacks.stagger(play, name, "BPR-C11")
    elif what == "line":
        play.say(f"{play.title(name)} reaches Phase Line {state.reached + 1}.", "BPR-H14")
        play.next(LineFires(DEFENDER, state.reached), LineFires(ASSAULTER, state.reached))
        state.reached += 1
    else:
        actions.use_door(play, active, what)
        active.offered = False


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
    play.say(
        f'{play.title(active.unit)} moves {tick / TICKS:g}" to {spelt(unit.at)}.',
        "BPR-C09",
        Cue("move", head),
    )


def span_at(step: React, order: Order) -> tuple[Span | None, int]:
    """With no place named, a unit reacts at its first chance."""
    own = [span for span in step.spans if span.unit == order.unit]
    tick = round(order.at * TICKS) if order.at is not None else own[0].first if own else 0
    return next((span for span in own if span.first <= tick <= span.last), None), tick


def check_reaction(table: Table, active: Activation, step: React, order: Order) -> None:
    name, side = order.unit, 1 - side_of(active.unit)
    require(name and side_of(name) == side, "BPR-12", "only your own units can react")
    require(table.units[name].status == "standing", "BPR-15", f"{name} is staggered")
    require(name not in active.reacted, "BPR-C12", f"{name} has already reacted to this activation")
    if order.card:
        require_card(table, side, order.card)
        require(order.card in (*BOOSTS, SECOND_WIND), "BPR-C27", f"{order.card} does not go with a reaction")
    if order.card == SECOND_WIND:
        wanted = table.state.phase == "maneuver" and not actions.has_token_room(table, name, reacting=True)
        require(
            wanted, "BPR-C27", f"{SECOND_WIND} is for a unit whose ACT token stops it reacting in Maneuver"
        )
    else:
        actions.require_token_room(table, name, reacting=True)
    span, tick = span_at(step, order)
    require(0 <= tick <= ticks(step.path), "BPR-13", f'the path shown is {ticks(step.path) / TICKS:g}" long')
    require(span, "BPR-14", f"{name} cannot see {active.unit} there")
    inches = range_to(table.units[name].at, split(step.path, tick)[0][-1])
    require(table.profile(name).need(inches - SLACK, 0), "BPR-15", f"{name} has no shot at that range")
    actions.require_boost(order, attacks.roll_count(table, name, "reaction"))


def react(play: Play, active: Activation, step: React, order: Order) -> None:
    if order.verb == "pass":
        return advance(play, active, step.path, ticks(step.path))
    span, tick = span_at(step, order)
    assert span
    advance(play, active, step.path, tick)
    if order.card == SECOND_WIND:
        spend(play, side_of(order.unit), SECOND_WIND)
    active.offered, active.shaken, active.reacted = False, True, (*active.reacted, order.unit)
    play.next(
        Reaction(
            Order("react", order.unit, (active.unit,), card=order.card, numbers=order.numbers), span.sight
        )
    )
    side = side_of(active.unit)
    answerable = active.attacks and not active.attacked and not active.climbing
    if (
        answerable
        and may_hold(play, side, "Shoot First, Hit First")
        and attacks.can_shoot(play, active.unit, order.unit, True)
    ):
        play.say(f"{play.title(order.unit)} declares an Immediate Action.", "BPR-12")
        offer_window(play, "reacted", side, "Shoot First, Hit First")


def fire_back(play: Play, step: Reaction) -> None:
    order = step.order
    if order.card != SECOND_WIND:
        play.units[order.unit].tokens += 1
    if attacks.rolls(play, Order("react", order.unit, order.targets), "reaction", step.sight):
        attacks.declare(play, order, "reaction", step.sight)


def clear_spot(table: Table, name: str, start: Point, heading: int = 0, least: float = 0) -> Point:
    """The nearest place where a base fits that no wall cuts off from `start`."""
    ground = table.ground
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
    unit.spent |= active.card == "Target of Opportunity"
    if unit.present and not play.ground.room([unit.at], name)[0]:
        unit.at = clear_spot(play, name, unit.at, unit.facing)
        play.say(f"{name} is set down clear, at {spelt(unit.at)}.", "BPR-H03")
    if active.card == "Ambush" and unit.status == "standing":
        actions.detonate(play, name)
    elif active.card == "Hell Is for Heroes":
        play.next(Burst(unit.at, play.numbers.burst, f"The frag that {name} carries"))
