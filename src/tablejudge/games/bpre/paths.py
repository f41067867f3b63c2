"""Where a base fits, and the shortest ways round walls and through doors, compiled.

Rows are as in `sight`.
"""

import math

import numpy as np

from tablejudge.games.bpre.measure import BASE, DOOR, GAP, LOW, SLACK, WALL
from tablejudge.games.bpre.sight import Array, compiled, gap

_FIT = BASE - SLACK


@compiled
def _crossing(
    x1: float, y1: float, x2: float, y2: float, ax: float, ay: float, bx: float, by: float
) -> float:
    """The share of the way from a to b at which it meets a segment, or infinity."""
    turn = (bx - ax) * (y2 - y1) - (by - ay) * (x2 - x1)
    if turn == 0:
        return math.inf
    share = ((x1 - ax) * (y2 - y1) - (y1 - ay) * (x2 - x1)) / turn
    other = ((x1 - ax) * (by - ay) - (y1 - ay) * (bx - ax)) / turn
    return share if 0 <= share <= 1 and -1e-9 <= other <= 1 + 1e-9 else math.inf


@compiled
def flight(walls: Array, ax: float, ay: float, bx: float, by: float) -> float:
    """The share of the way from a to b that something thrown goes before a wall or closed door stops it."""
    share = 1.0
    for i in range(len(walls)):
        if walls[i, 5] == WALL or walls[i, 5] == DOOR:
            share = min(share, _crossing(walls[i, 0], walls[i, 1], walls[i, 2], walls[i, 3], ax, ay, bx, by))
    return share


@compiled
def contacts(walls: Array, track: Array) -> Array:
    """A row of wall, first tick and last tick for each time that a base on the track overlaps a wall."""
    found, count = np.empty((4 * len(walls), 3), np.int64), 0
    for i in range(len(walls)):
        tick, last = 0, -2
        while tick < len(track) and walls[i, 5] != GAP and count < len(found):
            x, y = track[tick, 0], track[tick, 1]
            clearance = gap(walls[i, 0], walls[i, 1], walls[i, 2], walls[i, 3], walls[i, 4], x, y) - _FIT
            if clearance < 0:
                if last != tick - 1:
                    found[count, 0], found[count, 1] = i, tick
                    count += 1
                found[count - 1, 2] = last = tick
            tick += max(1, int(clearance * 90))  # no tick sooner than this can touch it
    return found[:count]


@compiled
def room(walls: Array, bases: Array, points: Array, width: float, height: float) -> Array:
    """Whether a base may stand at each point."""
    free = np.ones(len(points), np.bool_)
    for j in range(len(points)):
        x, y = points[j, 0], points[j, 1]
        free[j] = _FIT <= x <= width - _FIT and _FIT <= y <= height - _FIT
        for i in range(len(walls) if free[j] else 0):
            if walls[i, 6] > x + 1 or walls[i, 8] < x - 1 or walls[i, 7] > y + 1 or walls[i, 9] < y - 1:
                continue
            if (
                walls[i, 5] != GAP
                and gap(walls[i, 0], walls[i, 1], walls[i, 2], walls[i, 3], walls[i, 4], x, y) < _FIT
            ):
                free[j] = False
        for i in range(len(bases) if free[j] else 0):
            if (bases[i, 0] - x) ** 2 + (bases[i, 1] - y) ** 2 < (BASE + _FIT) ** 2:
                free[j] = False
    return free


@compiled
def toll(
    walls: Array, bases: Array, ax: float, ay: float, bx: float, by: float, door: float, climb: float
) -> float:
    """What a straight leg costs beyond its length: infinity if a base cannot pass."""
    cost = 0.0
    west, south, east, north = min(ax, bx) - BASE, min(ay, by) - BASE, max(ax, bx) + BASE, max(ay, by) + BASE
    for i in range(len(walls)):
        if (walls[i, 6] > east) | (walls[i, 8] < west) | (walls[i, 7] > north) | (walls[i, 9] < south):
            continue
        x1, y1, x2, y2, half, kind = (
            walls[i, 0],
            walls[i, 1],
            walls[i, 2],
            walls[i, 3],
            walls[i, 4],
            walls[i, 5],
        )
        if kind == GAP:
            continue
        touched = _crossing(x1, y1, x2, y2, ax, ay, bx, by) <= 1
        touched = touched or min(gap(x1, y1, x2, y2, half, ax, ay), gap(x1, y1, x2, y2, half, bx, by)) < _FIT
        scale = half / math.sqrt((x2 - x1) ** 2 + (y2 - y1) ** 2)
        for hand in range(0 if touched else 2 if half else 1):
            nx, ny = (y1 - y2) * scale * (1 - 2 * hand), (x2 - x1) * scale * (1 - 2 * hand)
            touched = touched or gap(ax, ay, bx, by, 0.0, x1 + nx, y1 + ny) < _FIT
            touched = touched or gap(ax, ay, bx, by, 0.0, x2 + nx, y2 + ny) < _FIT
            touched = touched or (
                half > 0 and _crossing(x1 + nx, y1 + ny, x2 - nx, y2 - ny, ax, ay, bx, by) <= 1
            )
        if touched:
            cost += door if kind == DOOR else climb if kind == LOW else math.inf
            if cost == math.inf:
                return cost
    for i in range(len(bases)):
        if gap(ax, ay, bx, by, 0.0, bases[i, 0], bases[i, 1]) < BASE + _FIT:
            return math.inf
    return cost


@compiled
def spread(
    walls: Array,
    bases: Array,
    nodes: Array,
    stops: int,
    costs: Array,
    door: float,
    climb: float,
    limit: float,
) -> Array:
    """Dijkstra's search. It lowers `costs` in place and gives each node's forerunner.

    Paths bend at the first `stops` nodes only; the rest are destinations.
    """
    before, settled = np.full(len(nodes), -1), np.zeros(len(nodes), np.bool_)
    while True:
        i = -1
        for j in range(stops):
            if not settled[j] and costs[j] <= limit and (i < 0 or costs[j] < costs[i]):
                i = j
        if i < 0:
            return before
        settled[i] = True
        x, y = nodes[i, 0], nodes[i, 1]
        for j in range(len(nodes)):
            cost = costs[i] + math.sqrt((nodes[j, 0] - x) ** 2 + (nodes[j, 1] - y) ** 2)
            if not settled[j] and cost < costs[j] - 1e-6 and cost <= limit:
                cost += toll(walls, bases, x, y, nodes[j, 0], nodes[j, 1], door, climb)
                if cost < costs[j] and cost <= limit:
                    costs[j], before[j] = cost, i
