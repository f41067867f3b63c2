"""What a bot's unit might do besides move and shoot: explosives, fire support, doors and its own cards."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from tablejudge.games.bpre import attacks, cards, choices, fires
from tablejudge.games.bpre.ground import rows
from tablejudge.games.bpre.measure import BASE, BLOCKED, middle, nearest_on, off, rounded
from tablejudge.games.bpre.odds import at_least
from tablejudge.games.bpre.orders import Order
from tablejudge.games.bpre.sight import Array
from tablejudge.games.bpre.state import side_of
from tablejudge.games.bpre.table import Table
from tablejudge.games.bpre.tactics import footwork, lie
from tablejudge.games.bpre.tactics.appraisal import SINGLE, Appraisal, Scored, apart

_FLEEING = 0.35  # the weight of a frag's victim that can still walk away


def _marks(seen: Appraisal, side: int) -> Array:
    """Points to aim a blast at: each enemy, and the posts by those who may be out of sight."""
    at, posts = seen.squads[1 - side].at, lie.posts(seen.table.rules)
    return rows(np.concatenate([at.round(2), posts[(apart(posts, at) < 2).any(1)]]))


def _lobs(seen: Appraisal, order: Order, reach: float, radius: float, scatter: float = 0) -> Iterator[Scored]:
    """The order aimed at the best point that its unit can see."""
    table, name, side = seen.table, order.unit, side_of(order.unit)
    at, enemies = rows([table.units[name].at]), seen.squads[1 - side].at
    if not len(enemies) or apart(at, enemies).min() > reach + radius:
        return
    marks = _marks(seen, side)
    marks = marks[apart(marks, at)[:, 0] <= reach]
    spotters = (
        table.standing(side) if order.verb == "glint" and table.has(name, "Swarm Controller") else [name]
    )
    eyes = [table.eye(n, n == name and table.state.phase == "maneuver", shooting=False) for n in spotters]
    marks = marks[(table.seen.survey(eyes, marks) != BLOCKED).any(0)]
    if order.verb == "glint":
        marks = marks[[not table.rules.mission.indoors(point) for point in marks.tolist()]]
    if len(marks):
        values = seen.blasts(side, marks, radius, scatter, _FLEEING if order.verb == "frag" else 1)
        yield float(values.max()), replace(order, points=(rounded(*marks[values.argmax()]),))


def launches(seen: Appraisal, name: str) -> Iterator[Scored]:
    table = seen.table
    for value, order in _lobs(seen, Order("launch", name), table.numbers.launcher, table.numbers.burst):
        shots = attacks.rolls(table, order, attacks.manner_now(table))
        yield from ((value * at_least(shot.need - shot.modifier), order) for shot in shots)


def frags(seen: Appraisal, name: str, card: str = "") -> Iterator[Scored]:
    table, numbers = seen.table, seen.table.numbers
    if table.has(name, "Frag") and not table.units[name].thrown:
        order = Order("frag", name, card=card)
        for value, aimed in _lobs(seen, order, numbers.throw, numbers.burst, numbers.frag_scatter):
            lying = sum(off((*frag, *frag), aimed.points[0]) < 3 for frag in table.state.frags)
            yield value * 0.4**lying - seen.card * (1 + bool(card)), aimed


def on_the_way(seen: Appraisal, name: str) -> Iterator[Scored]:
    """What a maneuvering unit might do where it stands, other than shoot."""
    table, side = seen.table, side_of(name)
    own, active, at = table.state.sides[side], table.state.active, table.units[name].at
    found: list[Scored] = []
    if own.fires and not own.glinted and table.has(name, "Glint", "Swarm Controller"):
        for card in dict.fromkeys(own.fires):
            order = Order("glint", name, card=card)
            if card == fires.DRONE:
                marks = seen.squads[1 - side].names
                found += (
                    (0.7 * seen.worth(n) * seen.blown(n) - seen.card, replace(order, targets=(n,)))
                    for n in marks
                )
            else:
                lobs = _lobs(seen, order, 999, table.rules.cards[card].radius)
                found += ((value - 5 * seen.card, aimed) for value, aimed in lobs)
    if table.has(name, "Launcher"):
        rifle = seen.fire(side, True)[SINGLE, seen.squads[side].names.index(name)].max(initial=0)
        found += (each for each in launches(seen, name) if each[0] > max(rifle, 4))
    for door, line in table.rules.doors.items() if table.has(name, "Breacher") else ():
        if off(line, at) <= 2 * BASE:
            value = seen.blasts(side, rows([_beyond(table, name, door)]), table.numbers.burst - 0.2)[0]
            found.append((float(value) - 3, Order("breach", name, door=door)))
    for order in choices.own_cards(table, active) if active else ():
        if order.card == cards.HELP_UP:
            found.append((footwork.help_up(seen, order.unit), order))
        elif frag := cards.frag_underfoot(table, name):
            kicked = sum(seen.blast(side, point, table.numbers.burst, 2) for point in order.points)
            found.append((footwork.on_a_frag(seen, name, order.card, frag) + max(kicked, -99) / 100, order))
    return (each for each in found if each[0] > 0 and choices.allowed(table, side, each[1]))


def _beyond(table: Table, name: str, door: str, inches: float = 0.2) -> tuple[float, float]:
    """The point just through a door from a unit."""
    (x, y), line = table.units[name].at, table.rules.doors[door]
    (mx, my), (nx, ny), scale = middle(line), nearest_on(line, (x, y)), inches / max(off(line, (x, y)), 0.1)
    return mx + (nx - x) * scale, my + (ny - y) * scale


def charges(seen: Appraisal, name: str) -> Iterator[Scored]:
    """Blowing a door on the way to the objective saves the first friend through it its cost."""
    table, side = seen.table, side_of(name)
    ours, at = seen.squads[side], table.units[name].at
    for door, line in table.rules.doors.items():
        if off(line, at) <= 1 + BASE and table.state.doors[door] == "closed":
            here, there = seen.to_goal(rows([at, _beyond(table, name, door, 1)]))
            queue = (ours.fresh & (apart(ours.at, rows([middle(line)]))[:, 0] < 5)).sum() - 1
            value = seen.urge(side).max() * min(queue, 2) * 0.6 * (there < here) - seen.card
            yield float(value), Order("breach", name, door=door, card="Breaching Charge")
