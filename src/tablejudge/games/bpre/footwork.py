"""Where a bot's unit should go: toward the objective, into a good shot, and out of the enemy's."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import TypeAlias

import numpy as np

from tablejudge.games.bpre import actions, activations, odds, paths
from tablejudge.games.bpre.deployment import threat
from tablejudge.games.bpre.ground import corners, rows, terrain
from tablejudge.games.bpre.measure import BASE, BLOCKED, PLAIN, Area, Point, bearing, inside, middle
from tablejudge.games.bpre.mission import Place
from tablejudge.games.bpre.orders import Order
from tablejudge.games.bpre.pack import Rules
from tablejudge.games.bpre.sight import Array
from tablejudge.games.bpre.state import ASSAULTER, side_of
from tablejudge.games.bpre.table import Table

Scored: TypeAlias = tuple[float, Order]

_SPOTS = np.array(
    [
        (r * math.sin(n), r * math.cos(n))
        for r in (0.2, 0.4, 0.6, 0.8, 0.98)
        for n in np.arange(0, 6.28, 0.1 + 0.2 / r) + r
    ]
)
_NO_BASES = rows([], 3)
_FAR = 80.0
_CAUTION = (1.0, 0.8)  # by side
_HASTE = (0.7, 1.3, 2.6)  # as the Assaulter's spare turns run out
_FUSS = 0.7  # what a move must gain to be worth making


def _wanted(table: Table) -> list[Place]:
    places = enumerate(table.rules.mission.objectives)
    return [place for index, place in places if index not in table.state.sabotaged]


def worth(table: Table, name: str) -> float:
    """Its cost, and something for being one more body. Whoever stands in an objective matters more."""
    unit = table.units[name]
    posted = any(inside(place.area, unit.at) for place in _wanted(table))
    return table.profile(name).cost * 0.7 + 8 + 8 * posted


@lru_cache(maxsize=32)
def _distances(rules: Rules, goals: tuple[Area, ...]) -> Array:
    """How far it is to walk to the nearest goal from the middle of each square inch."""
    width, height = map(float, rules.mission.size)
    walls, bends = terrain(rules, (), ()), corners(rules)
    bends = np.concatenate(
        [rows([middle(goal) for goal in goals]), bends[paths.room(walls, _NO_BASES, bends, width, height)]]
    )
    xs, ys = np.arange(0.5, width + 0.5), np.arange(0.5, height + 0.5)
    nodes = np.concatenate([bends, np.stack(np.meshgrid(xs, ys, indexing="ij"), -1).reshape(-1, 2)])
    costs = np.full(len(nodes), math.inf)
    costs[: len(goals)] = 0
    paths.spread(walls, _NO_BASES, nodes, len(bends), costs, 1.0, 6.0, _FAR)
    grid = np.minimum(costs[len(bends) :], _FAR).reshape(len(xs), len(ys))
    edged = np.pad(grid, 1, constant_values=_FAR)  # squares on a wall take after their best neighbour
    beside = np.minimum.reduce([edged[2:, 1:-1], edged[:-2, 1:-1], edged[1:-1, 2:], edged[1:-1, :-2]])
    return np.asarray(np.where(grid < _FAR, grid, beside + 2))


def to_goal(table: Table, points: Sequence[Point] | Array) -> Array:
    goals = tuple(place.area for place in _wanted(table))
    grid = _distances(table.rules, goals or (table.rules.mission.objectives[0].area,))
    cells = np.clip(np.array(points).astype(int), 0, np.array(grid.shape) - 1)
    found: Array = grid[cells[:, 0], cells[:, 1]]
    return found


def _haste(table: Table, name: str, distance: float) -> float:
    """What an inch toward the objective is worth."""
    if side_of(name) != ASSAULTER:
        return 0.35 if distance > 9 else 0.1
    mission = table.rules.mission
    spare = mission.turns - table.state.turn - mission.hold - distance / 5
    spare -= 4 * (len(mission.objectives) - len(table.state.sabotaged) - 1)
    return _HASTE[(spare <= 2.5) + (spare <= 1)]


def urge(table: Table, name: str) -> float:
    """What a unit gives up by not moving this turn."""
    distance = float(to_goal(table, [table.units[name].at])[0])
    return 0.5 + _haste(table, name, distance) * min(5, max(0, distance - 2))


def watch(table: Table, name: str, at: Point) -> int:
    side = side_of(name)
    enemies = [unit.at for _, unit in table.present(1 - side)]
    return bearing(at, min(enemies, key=lambda other: math.dist(at, other), default=threat(table, name)))


@lru_cache(maxsize=4096)
def _harm(rules: Rules, shooter: str, target: str, modifier: int, salvo: bool, down: bool) -> Array:
    """The share of a target that an attack takes, by range band and sight."""
    profile, harm = rules.units[shooter], np.zeros((7, 3))
    for band, needs in enumerate(profile.hit):
        for sight, need in enumerate(needs[: 1 if down else 2]):
            rolls = ((need, modifier, False),) * (profile.rolls if salvo else 1)
            result = odds.attack(rolls, "CQB" in profile.attributes, rules.units[target].save, 0, down)
            harm[band, sight] = result.kill + 0.45 * result.stagger * (not down)
    return harm


def _prospects(table: Table, name: str, spots: Array, armed: bool) -> tuple[Array, Array, list[str]]:
    """For each spot: the value of a shot at each enemy, and the share of the unit that it stands to lose."""
    rules, side, kind = table.rules, side_of(name), table.units[name].kind
    enemies = [other for other, _ in table.present(1 - side)]
    places = rows([table.units[other].at for other in enemies])
    eyes = np.column_stack([spots, np.tile((0, 0, 1 << side, PLAIN, rules.horizon), (len(spots), 1))])
    ours = table.seen.survey(eyes, places, name)
    theirs = table.seen.survey([table.eye(other) for other in enemies], spots, name)
    inches = np.hypot(*(spots[:, None] - places).transpose(2, 0, 1)) - BASE
    bands = np.searchsorted(table.profile(name).ranges, inches)
    shots, danger = np.zeros((len(spots), len(enemies) + 1)), np.zeros(len(spots))
    for index in np.flatnonzero((ours != BLOCKED).any(0) | (theirs != BLOCKED).any(1)).tolist():
        other, unit = enemies[index], table.units[enemies[index]]
        harm = _harm(rules, kind, unit.kind, 0, False, unit.status == "staggered")
        shots[:, index] = harm[bands[:, index], ours[:, index]] * worth(table, other) * (1 if armed else 0.3)
        ready = unit.status == "standing" and actions.has_token_room(table, other, reacting=True)
        band = np.searchsorted(table.profile(other).ranges, inches[:, index])
        danger += _harm(rules, unit.kind, kind, 0, True, False)[band, theirs[index]] * (
            0.55 if ready else 0.3
        )
    return shots, 1 - np.exp(-danger), enemies


def moves(table: Table, name: str, card: str, rng: Random) -> Iterator[Scored]:
    """The best few moves for a unit, each valued against staying where it is."""
    active = activations.activation(table, Order("move", name, card=card))
    assert active
    side, start, ground = side_of(name), table.units[name].at, table.ground
    turn = rng.random()
    ends = (
        start
        + active.left
        * _SPOTS
        @ np.array([(math.cos(turn), math.sin(turn)), (-math.sin(turn), math.cos(turn))])
    ).round(2)
    ends = ends[ground.room(ends, name)].tolist() if active.left > 0.3 else []
    ways = (
        ground.routes(
            name,
            start,
            ends * (1 + (len(ends) == 1)),
            actions.door_cost(table, active) + 0.01,
            math.inf,
            active.left,
        )
        if ends
        else []
    )
    routes = [(), *(points for cost, points in ways if cost < math.inf)]
    spots = rows([start, *(points[-1] for points in routes[1:])])
    shots, danger, enemies = _prospects(table, name, spots, active.attacks > 0)
    distance, own = to_goal(table, spots), worth(table, name)
    value = (
        shots.max(1)
        - own * danger * _CAUTION[side]
        - _haste(table, name, float(distance[0])) * np.maximum(distance, 1.5)
    )
    for place in _wanted(table):
        west, south, east, north = place.area
        within = (spots >= (west + BASE, south + BASE)).all(1) & (spots <= (east - BASE, north - BASE)).all(1)
        friends = sum(inside(place.area, u.at) for n, u in table.present(side) if n != name)
        value += within * (6 if side == ASSAULTER else 12 / (1 + friends) ** 2)
    for frag in table.state.frags:
        value -= own * 0.3 * (np.hypot(*(spots - frag).T) < 4)
    for other, unit in table.present(side):
        if other != name and math.dist(unit.at, start) < active.left + 2:
            value -= 0.8 * (np.hypot(*(spots - unit.at).T) < 2)
    boom = np.full(len(spots), -math.inf)
    if table.has(name, "S-Vest") and (card == "Ambush" or (active.attacks and not active.attacked)):
        boom = _vest(table, name, spots)
    value -= value[0] - (shots[0].max() if active.attacks else 0)
    value = boom - 3 if card == "Ambush" else np.maximum(value, boom)
    for index in np.argsort(-value)[:3].tolist():
        target, end = int(shots[index].argmax()), routes[index][-1] if index else start
        then = Order("done", name, face=watch(table, name, end))
        if card != "Ambush" and boom[index] >= value[index]:
            then = Order("detonate", name)
        elif active.attacks and shots[index, target] > 0:
            then = Order("shoot", name, (enemies[target],))
        if index:
            unneeded = card == activations.FREE_DOOR and not _opens(table, active.unit, routes[index])
            yield (
                float(value[index]) - _FUSS,
                Order("move", name, points=routes[index], card="" if unneeded else card, then=then),
            )


def _opens(table: Table, name: str, points: tuple[Point, ...]) -> bool:
    contacts = table.ground.contacts((table.units[name].at, *points))
    return not table.has(name, "Doorkicker") and any(table.rules.pieces[piece].name for *_, piece in contacts)


def _vest(table: Table, name: str, spots: Array) -> Array:
    value = np.full(len(spots), -worth(table, name) * 0.8)
    for other, unit in table.present():
        near = np.flatnonzero(np.hypot(*(spots - unit.at).T) <= table.numbers.burst + BASE - 0.1)
        if other != name and len(near):
            reached = table.ground.survey([(*unit.at, 0, 0, 0, PLAIN, 9)], spots[near])[0] != BLOCKED
            value[near] += reached * worth(table, other) * (-0.8 if side_of(other) == side_of(name) else 0.65)
    return value
