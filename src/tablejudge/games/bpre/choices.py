"""A useful spread of next steps. Each is proposed here and kept only if the referee's check lets it by."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from tablejudge.core.errors import Refusal
from tablejudge.games.bpre import actions, activations, attacks, cards, fires, maneuver, referee
from tablejudge.games.bpre.hands import BOOSTS, holds
from tablejudge.games.bpre.measure import BASE, TICKS, Point, along, bearing, inside, middle, off, rounded
from tablejudge.games.bpre.odds import best_shares
from tablejudge.games.bpre.orders import PASS, READY, Order
from tablejudge.games.bpre.state import Activation, Aim, Deploy, Plan, React, Share, Skeet, Window, side_of
from tablejudge.games.bpre.table import Table


def allowed(table: Table, side: int, order: Order) -> bool:
    try:
        referee.check(table, side, order)
    except Refusal:
        return False
    return True


def options(table: Table, side: int) -> list[Order]:
    return list(_steps(table, side))


def forced(table: Table, side: int) -> Order | None:
    first, *others = islice(_steps(table, side), 2)
    return None if others else first


def _steps(table: Table, side: int) -> Iterator[Order]:
    state = table.state
    match referee.top(state):
        case Deploy():
            yield READY
        case Plan():
            yield from fires.plans(table, side)
        case Window() as window:
            yield from (*cards.answers(table, window, side), PASS)
        case Share():
            shot = referee.shared_shot(state)
            yield Order("share", numbers=best_shares(shot.dice, shot.modifier, shot.need))
        case Skeet() as skeet:
            yield from (Order("strike", name) for name in fires.victims(table, skeet))
        case Aim():
            yield from (order for order in _aims(table, side) if allowed(table, side, order))
        case React() as step:
            yield from (order for order in _reactions(table, side, step) if allowed(table, side, order))
            yield PASS
        case _:
            for name in [state.active.unit] if state.active else table.standing(side):
                yield from _moves(table, name)
                yield from (order for order in _deeds(table, name) if allowed(table, side, order))
            yield from [PASS] * (not state.active)


def _aims(table: Table, side: int) -> list[Order]:
    points = [rounded(*unit.at) for _, unit in table.present(1 - side)]
    points += (middle(building.area) for building in table.rules.mission.buildings)
    width, height = table.rules.mission.size  # the corners, so that every card has somewhere to go
    points += (rounded(x, y) for x in (0, width) for y in (0, height))
    return [Order("aim", points=(point,)) for point in dict.fromkeys(points)]


def _reactions(table: Table, side: int, step: React) -> Iterator[Order]:
    held = [card for card in BOOSTS if holds(table, side, card)]
    for span in step.spans:
        plain = actions.has_token_room(table, span.unit, reacting=True)
        for tick in dict.fromkeys((span.first, span.last)):
            for card in (
                ["", *held] if plain else [maneuver.SECOND_WIND] * holds(table, side, maneuver.SECOND_WIND)
            ):
                yield Order("react", span.unit, at=tick / TICKS, card=card)


def moving_cards(table: Table, name: str) -> list[str]:
    """The cards, or "" for none, with which a unit may start or go on moving."""
    side, own = side_of(name), table.state.sides[side_of(name)]
    likely = [c for c in own.hand if c in activations.GRANTS or c == activations.FREE_DOOR]
    fresh = table.state.active or (table.state.phase == "maneuver" and not table.units[name].tokens)
    return [""] * bool(fresh) + [c for c in likely if allowed(table, side, Order("move", name, card=c))]


def _moves(table: Table, name: str) -> Iterator[Order]:
    """Straight moves in eight directions. A person may give any path."""
    at = table.units[name].at
    for card in moving_cards(table, name):
        active = activations.activation(table, Order("move", name, card=card))
        if active and active.left >= 0.5 and card != activations.FREE_DOOR:
            reach = active.left - 0.02
            ends = [
                along(at, turn, reach if turn % 90 else reach / 2)
                for turn in range(0, 360, 90 if card else 45)
            ]
            yield from (
                Order("move", name, points=(end,), card=card) for end in table.ground.straight(name, ends)
            )


def carry_on(active: Activation) -> Order:
    return Order("move", active.unit, points=active.path, face=active.face, then=active.then)


def _deeds(table: Table, name: str) -> Iterator[Order]:
    """What a unit might do without moving, before any check."""
    state, unit, side = table.state, table.units[name], side_of(name)
    phase, active, own = state.phase, state.active, state.sides[side]
    if active:
        yield from [carry_on(active)] * bool(active.path)
        yield from own_cards(table, active)
    elif not (
        unit.tokens
        if phase == "finishing"
        else not unit.tokens
        if phase == "maneuver"
        else actions.has_token_room(table, name)
    ):
        return
    turning = phase == "maneuver"
    if turning or active:
        yield Order("done", name)
    seen = [other for other, _ in table.present(1 - side) if attacks.can_shoot(table, name, other, turning)]
    boosts = ["", *(card for card in BOOSTS if holds(table, side, card))]
    twice = ["Target of Opportunity"] * (turning and "Target of Opportunity" in own.hand)
    yield from (Order("shoot", name, (other,), card=card) for other in seen for card in boosts + twice)
    if phase == "finishing":
        if "Fire for Effect" in own.hand and len(near := activations.finishing_targets(table, name)) > 1:
            yield Order("shoot", name, tuple(near[:3]), card="Fire for Effect")
        return
    if len(seen) > 1 and attacks.roll_count(table, name, attacks.manner_now(table)) > 1:
        pairs = ((a, b) for a in seen for b in seen if a < b and table.apart(a, b) <= 4)
        yield from (Order("shoot", name, pair) for pair in pairs)
    yield from _explosives(table, name, [rounded(*table.units[other].at) for other in seen], seen)
    for door, line in table.rules.doors.items():
        if off(line, unit.at) <= BASE + 1:
            yield Order("breach", name, door=door, card="" if turning else "Breaching Charge")
            for card in ["", *[activations.FREE_DOOR] * (activations.FREE_DOOR in own.hand)]:
                yield Order("open" if state.doors[door] == "closed" else "close", name, door=door, card=card)
    if table.rules.mission.victory == "sabotage":
        yield Order("sabotage", name)


def _explosives(table: Table, name: str, points: Sequence[Point], seen: Sequence[str]) -> Iterator[Order]:
    unit, own, turning = table.units[name], table.state.sides[side_of(name)], table.state.phase == "maneuver"

    def aimed(order: Order, reach: float) -> Iterable[Order]:
        near = [point for point in points if math.dist(point, unit.at) <= reach]
        ahead = (
            along(unit.at, unit.facing + turn, inches) for inches in (6, 3, 0.4) for turn in (0, 60, -60)
        )
        spare = (replace(order, points=(point,)) for point in ahead)
        found = [replace(order, points=(point,)) for point in near]
        return found or filter(None, [next((o for o in spare if allowed(table, side_of(name), o)), None)])

    if table.has(name, "Frag") and not unit.thrown and (not turning or "Frag Out" in own.hand):
        yield from aimed(Order("frag", name, card="Frag Out" * turning), table.numbers.throw)
    if table.has(name, "Launcher") or (not turning and table.has(name, "Direct Fire Launcher")):
        yield from aimed(Order("launch", name), table.numbers.launcher)
    if turning and table.has(name, "S-Vest"):
        yield Order("detonate", name)
    if turning and not own.glinted and table.has(name, "Glint", "Swarm Controller"):
        marks = (
            [n for n, _ in table.present(1 - side_of(name))] if table.has(name, "Swarm Controller") else seen
        )
        for card in dict.fromkeys(own.fires):
            if card == fires.DRONE:
                yield from (Order("glint", name, (other,), card=card) for other in marks)
            else:
                yield from aimed(Order("glint", name, card=card), math.inf)


def own_cards(table: Table, active: Activation) -> Iterator[Order]:
    name, side = active.unit, side_of(active.unit)
    hand, at = table.state.sides[side].hand, table.units[name].at
    if cards.HELP_UP in hand:
        down = (n for n, u in table.present(side) if u.status == "staggered")
        yield from (Order("play", friend, card=cards.HELP_UP) for friend in down)
    if frag := cards.frag_underfoot(table, name):
        yield from (
            Order("play", card=card)
            for card in hand
            if card in cards.ON_A_FRAG and card != "Return to Sender"
        )
        for turn in range(0, 360, 90) if "Return to Sender" in hand else ():
            if inside(
                (0, 0, *table.rules.mission.size), point := along(frag, bearing(at, frag) + turn, 2.95)
            ):
                yield Order("play", points=(point,), card="Return to Sender")
