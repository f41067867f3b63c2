"""What the bots know of tactics. Everything is valued in Capability Points."""

import math
from collections.abc import Iterator
from random import Random

from tablejudge.core.game import squash
from tablejudge.games.bpre import blasts, cards, choices, fires, footwork, prompts, referee
from tablejudge.games.bpre.footwork import Scored, worth
from tablejudge.games.bpre.measure import Point, along, inside
from tablejudge.games.bpre.odds import saving
from tablejudge.games.bpre.orders import PASS, Order
from tablejudge.games.bpre.state import ASSAULTER, DEFENDER, Aim, Plan, React, Skeet, Window, side_of
from tablejudge.games.bpre.table import Table

_CARD = 1.5  # what a card must add to be worth spending
_KEPT = 6


def evaluate(table: Table, side: int) -> float:
    state, mission = table.state, table.rules.mission
    strength = [1.0, 1.0]
    for name, unit in table.units.items():
        if unit.status != "dead" and not unit.doomed:
            strength[side_of(name)] += worth(table, name) * (0.7 if unit.status == "staggered" else 1)
    places = [unit.at for _, unit in table.present(ASSAULTER)]
    nearest = sorted(footwork.to_goal(table, places).tolist())[:3] if places else [40]
    spare = mission.turns - state.turn - min(60, sum(nearest) / len(nearest)) / 5
    done = state.held / mission.hold + len(state.sabotaged) / len(mission.objectives)
    lead = 1.2 * math.log(strength[0] / strength[1]) + 0.25 * (min(spare, 3) - 3) + 0.6 * done
    return squash(lead if side == ASSAULTER else -lead)


def candidates(table: Table, side: int, rng: Random) -> list[Order]:
    step = referee.top(table.state)
    scored = _activations(table, side, rng) if step is None else _answers(table, side, rng)
    ranked = sorted(scored, key=lambda each: -each[0])
    legal = (order for _, order in ranked if choices.allowed(table, side, order))
    return (
        list(dict.fromkeys(order for order, _ in zip(legal, range(_KEPT), strict=False)))
        or choices.options(table, side)[-1:]
    )


def _attack(table: Table, order: Order) -> float:
    value = -_CARD * bool(order.card)
    for chances in prompts.chances_of(table, order):
        if (odds := chances.odds) and not table.units[chances.target].doomed:
            standing = table.units[chances.target].status == "standing"
            value += worth(table, chances.target) * (odds.kill + 0.45 * odds.stagger * standing)
    return value * (1.7 if order.card == "Target of Opportunity" else 1)


def _blast(table: Table, side: int, point: Point, radius: float) -> float:
    value = 0.0
    for name in blasts.caught(table, point, radius):
        dies, reels = saving(table.profile(name).save * (table.units[name].status == "standing"), 0)
        value += worth(table, name) * (dies + 0.4 * reels) * (-1.3 if side_of(name) == side else 1)
    return value


def _scattered(table: Table, side: int, point: Point, radius: float, scatter: float) -> float:
    if not scatter:
        return _blast(table, side, point, radius)
    spots = [point, *(along(point, turn, scatter) for turn in (0, 90, 180, 270))]
    return sum(_blast(table, side, spot, radius) for spot in spots) / 5


def _deed(table: Table, side: int, order: Order) -> float:
    numbers, name = table.numbers, order.unit
    match order.verb:
        case "shoot":
            return _attack(table, order)
        case "frag":  # its victims may walk away
            return 0.5 * _scattered(table, side, order.points[0], numbers.burst, numbers.frag_scatter) - 2
        case "launch":
            return 0.65 * _blast(table, side, order.points[0], numbers.burst) - 0.1
        case "detonate":
            return _blast(table, side, table.units[name].at, numbers.burst) - 0.2 * worth(table, name)
        case "glint" if order.targets:
            return 100 + worth(table, order.targets[0])
        case "glint":
            value = _blast(table, side, order.points[0], table.rules.cards[order.card].radius)
            return 100 + value if value > 12 else -1
        case "sabotage":
            return 500
        case "play":
            return 15 if order.card == cards.HELP_UP else 5 if order.points else -1
    return -1


def _activations(table: Table, side: int, rng: Random) -> Iterator[Scored]:
    state, active = table.state, table.state.active
    names = [active.unit] if active else table.standing(side)
    deeds = (order for name in names for order in choices.deeds(table, name))
    useful = (order for order in deeds if order.verb not in ("move", "done", "open", "close"))
    scored = [(_deed(table, side, order), order) for order in useful if choices.allowed(table, side, order)]
    if active:
        yield from scored
        yield (
            0.01,
            Order("done", active.unit, face=footwork.watch(table, active.unit, table.units[active.unit].at)),
        )
        if active.path or active.attacks or active.left > 1.5:
            yield from footwork.moves(table, active.unit, "", rng)
        return
    yield 0, PASS
    if state.phase != "maneuver":
        # A unit that shoots now neither moves nor reacts this turn.
        for value, order in scored:
            moving = 0 if state.phase == "finishing" else footwork.urge(table, order.unit)
            yield value - moving, order
        for name in names if state.phase == "direct" and "Ambush" in state.sides[side].hand else ():
            if "Ambush" in choices.moving_cards(table, name):
                yield from footwork.moves(table, name, "Ambush", rng)
        return
    reserve = 1.5 * (side == DEFENDER)
    yield from ((value + 2 - reserve, order) for value, order in scored if value > 0)
    fresh = [name for name in names if not table.units[name].tokens]
    fresh.sort(key=lambda name: rng.random() * 3 - footwork.urge(table, name))
    found = 0
    for name in fresh:
        door = "The Door Is Yours" * ("The Door Is Yours" in state.sides[side].hand)
        moves = [(value - reserve, order) for value, order in footwork.moves(table, name, door, rng)]
        yield from moves
        found += any(value > 0 for value, _ in moves)
        if found == 1:
            return
    for name in (
        names if not fresh and side == ASSAULTER and "Lift and Shift" in state.sides[side].hand else ()
    ):
        yield from ((value - 4, order) for value, order in footwork.moves(table, name, "Lift and Shift", rng))


def _answers(table: Table, side: int, rng: Random) -> Iterator[Scored]:
    step = referee.top(table.state)
    if isinstance(step, Aim):
        yield from _aims(table, side, step)
        return
    for order in choices.options(table, side):
        value = 0.0
        if isinstance(step, React) and order.verb == "react":
            # A poor shot is not worth the unit's own activation.
            value = _attack(table, order) - 0.5 * footwork.urge(table, order.unit) * (
                not table.units[order.unit].tokens
            )
        elif isinstance(step, Window) and order.verb == "play":
            value = 1
            if order.card == "Time Table":  # the Assaulter wants the clock back, and the Defender forward
                value = order.numbers[0] * (1 if side == DEFENDER else -1)
        elif isinstance(step, Skeet):
            value = worth(table, order.unit)
        elif isinstance(step, Plan):
            value = rng.random() - (order.card == fires.GAS)
        yield value, order


def _aims(table: Table, side: int, step: Aim) -> Iterator[Scored]:
    card, scored = table.rules.cards[step.card], []
    for order in choices.options(table, side):
        [point] = order.points
        if step.card == fires.HESH:
            area = next(b.area for b in table.rules.mission.buildings if inside(b.area, point))
            hit = fires.shaken_by(table, area, card.radius)
            value = sum(worth(table, name) * (-1 if side_of(name) == side else 1) for name in hit)
        else:
            value = _scattered(table, side, point, card.radius, card.scatter)
            if step.card == fires.SENSOR_FUZED:
                value += max((worth(table, n) for n in fires.victims(table, Skeet(side, point))), default=0)
        scored.append((value, order))
    scored.sort(key=lambda each: -each[0])
    best = [order.points[0] for value, order in scored[: min(3, card.points)] if value > scored[0][0] / 2]
    if best:
        yield scored[0][0] + 1, Order("aim", points=tuple(best))
    yield from scored
