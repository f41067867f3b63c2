"""Black Powder Red Earth's sight beside Shapely's, and its slowest previews beside their limit."""

import math
import time
from collections.abc import Iterator
from random import Random

import numpy as np
import shapely

import tablejudge
from benchmarks.measure import Row, rates
from tablejudge.games.bpre import ground
from tablejudge.games.bpre.measure import BLOCKED, PLAIN, WALL
from tablejudge.games.bpre.sight import sight, survey

PREVIEW_LIMIT = 0.05


def scene(seed: int = 1) -> tuple[list[tuple[float, ...]], list[tuple[float, float]]]:
    """150 walls and 30 bases on a 52 by 26 table."""
    rng, walls, bases = Random(seed), [], []
    for _ in range(150):
        x, y, angle, length = (
            rng.uniform(0, 52),
            rng.uniform(0, 26),
            rng.uniform(0, 6.28),
            rng.uniform(0.5, 3),
        )
        walls.append((x, y, x + length * math.cos(angle), y + length * math.sin(angle)))
    lines = shapely.multilinestrings(np.reshape(walls, (-1, 2, 2)))
    while len(bases) < 30:
        at = rng.uniform(1, 51), rng.uniform(1, 25)
        if lines.distance(shapely.Point(at)) > 0.5 and all(math.dist(at, other) > 1 for other in bases):
            bases.append(at)
    return walls, bases


def shapely_sight(tree: shapely.STRtree, walls: int, eye: int, target: int, bases: list) -> bool:
    """The same question: does anything that reaches into the fan leave a part of it unshaded?"""
    (ex, ey), (x, y) = bases[eye], bases[target]
    away = math.hypot(ex - x, ey - y)
    ux, uy, far = (ex - x) / away, (ey - y) / away, away - 0.25 / away
    half = far * math.tan(math.asin(0.5 / away))
    ends = [(x + far * ux - side * half * uy, y + far * uy + side * half * ux) for side in (-1, 1)]
    fan, shades = shapely.Polygon([(x, y), *ends]), []
    found = [i for i in tree.query(fan, predicate="intersects") if i - walls not in (eye, target)]
    for part in shapely.intersection(tree.geometries[found], fan):
        dx, dy = (shapely.get_coordinates(part) - (x, y)).T
        across = far * (dy * ux - dx * uy) / (dx * ux + dy * uy)
        shades.append((across.min(), across.max()))
    reached = -half
    for low, high in sorted(shades):
        reached = max(reached, high) if low <= reached + 1e-7 else reached
    return reached < half - 1e-7


def slowest_preview() -> tuple[float, int]:
    """Processor seconds, over every Assaulter's moves, sight and shots with all waves on the table."""
    opening = tablejudge.start("bpre", mission="Two Lines")
    rng, units, worst = Random(1), opening.view(opening.referee)["units"], 0.0
    free = ground.Ground(opening.game.rules, ground.Snapshot((), (), ()))
    for name, unit in units.items():
        taken = [other["at"] for other in units.values() if other is not unit]
        while True:
            at = round(rng.uniform(1, 51), 2), round(rng.uniform(1, 25), 2)
            if free.room([at])[0] and all(math.dist(at, other) > 1 for other in taken):
                break
        unit.update(at=at, status="standing", facing=90 if name[0] == "A" else 270)
    position = {"phase": "maneuver", "reached": 2, "units": units, "defender": {"hand": ["?"]}}
    match = tablejudge.start("bpre", mission="Two Lines", position=position)
    for name, (x, y) in ((name, unit["at"]) for name, unit in units.items() if name[0] == "A"):
        moves = [f"go {name} {x + rng.uniform(-6, 6):.2f},{y + rng.uniform(-6, 6):.2f}" for _ in range(20)]
        for text in [f"look {name}", f"shoot {name} D1", *moves]:
            began = time.process_time()
            try:
                match.preview("assaulter", text)
            except tablejudge.Refusal:
                continue
            finally:
                worst = max(worst, time.process_time() - began)
    return worst, len(units)


def rows() -> Iterator[Row]:
    ground.compile_all()
    walls, bases = scene()
    terrain = ground.rows([ground.wall_row(line, 0, WALL) for line in walls], 10)
    blockers, points = ground.rows([(*at, 1) for at in bases], 3), ground.rows(bases)
    eyes = ground.rows([(*at, 0, 0, 1, PLAIN, 1000) for at in bases], 7)
    lines, centres = shapely.linestrings(np.reshape(walls, (-1, 2, 2))), shapely.points(bases)
    # Shapely's circles are polygons: it is timed with coarse ones, and its answers are taken with fine ones.
    tree, fine = (shapely.STRtree([*lines, *shapely.buffer(centres, 0.5, quad_segs=n)]) for n in (8, 512))
    pairs = [(eye, target) for eye in range(30) for target in range(30) if eye != target]
    seen = survey(terrain, blockers, eyes, points)
    same = sum((seen[pair] != BLOCKED) == shapely_sight(fine, 150, *pair, bases) for pair in pairs)
    centre_lines = [(bases[eye], bases[target]) for eye, target in pairs]

    def surveyed() -> int:
        survey(terrain, blockers, eyes, points)
        return len(pairs)

    ours, singly, exact, rough = rates(
        surveyed,
        lambda: len([sight(terrain, blockers, eyes, eye, *bases[target]) for eye, target in pairs]),
        lambda: len([shapely_sight(tree, 150, *pair, bases) for pair in pairs]),
        lambda: len([tree.query(shapely.LineString(line), predicate="intersects") for line in centre_lines]),
    )
    note = f"the same answer for {same} of {len(pairs)} pairs"
    yield Row("BPRE sight checks/s", ours, "Shapely STRtree", exact, "50x", note)
    yield Row("BPRE sight checks/s, a call each", singly, "Shapely STRtree", exact, "50x")
    yield Row(
        "BPRE sight checks/s", ours, "Shapely STRtree, centre line only", rough, "none", "an easier question"
    )
    worst, count = slowest_preview()
    note = f"{worst * 1000:.0f} ms with {count} units on Two Lines"
    yield Row(
        "BPRE slowest preview, per second", 1 / worst, "a limit of 50 ms", 1 / PREVIEW_LIMIT, "1x", note
    )
