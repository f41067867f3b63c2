"""Explosions, and the Radial Template that scatters them."""

import math

from tablejudge.games.bpre.model.measure import (
    BLOCKED,
    EPSILON,
    OBSTRUCTED,
    Inches,
    Point,
    along,
    nearest_on,
    spelt,
)
from tablejudge.games.bpre.rules.saves import Save, save_modifier
from tablejudge.games.bpre.rules.step import Cue, Play, Step, require

_TEMPLATE = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


class Burst(Step, frozen=True):
    rules = ("BPR-C20", "BPR-46", "BPR-H07", "BPR-H08")
    point: Point
    radius: Inches
    cause: str
    scatter: Inches = 0.0
    thrown: bool = False
    breacher: str = ""
    """The blast goes away from this unit (BPR-H16)."""
    unit: str = ""
    """The unit that `cause` names, if any."""

    def run(self, play: Play) -> None:
        centre, drift = self.point, ""
        dice = play.roll(1, "the Radial Template") if self.scatter else ()
        if dice and 2 <= dice[0] <= 9:  # BPR-46, BPR-H07
            centre = along(centre, 45 * (dice[0] - 2), self.scatter)
            if self.thrown or play.ground.walled(centre):
                centre = play.ground.landing(self.point, centre)
            drift = f" rolls {dice[0]}, scatters {_TEMPLATE[dice[0] - 2]} and"
        elif dice:
            drift = f" rolls {dice[0]}, stays on its point and"
        cue = Cue("blast", (self.point, centre), dice, radius=self.radius)
        text = f"{self.cause}{drift} bursts at {spelt(centre)}."
        play.say(text, "BPR-H07" if dice else "BPR-C20", self.unit, cue=cue)
        _blow_doors(play, centre, self.radius)
        hit = {name: level == OBSTRUCTED for name, level in caught(play, centre, self.radius).items()}
        if self.breacher:
            x, y = play.units[self.breacher].at
            behind = {
                n: (u.at[0] - centre[0]) * (x - centre[0]) + (u.at[1] - centre[1]) * (y - centre[1]) > 0
                for n, u in play.present()
            }
            hit = {name: low for name, low in hit.items() if not behind[name]}
        play.next(*(Save(name, "", save_modifier(play, name) + low, low) for name, low in hit.items()))


def caught(play: Play, centre: Point, radius: float) -> dict[str, int]:
    """The units in a blast, friend and foe, and how each is reached (BPR-C20, BPR-H08)."""
    near = {name: unit.at for name, unit in play.present() if math.dist(centre, unit.at) <= radius + 1}
    levels = play.ground.blast(centre, radius, list(near.values())) if near else []
    return {name: level for name, level in zip(near, levels, strict=True) if level != BLOCKED}


def require_off_walls(play: Play, point: Point) -> None:
    """A blast that began in a wall would reach both sides of it."""
    message = f"{spelt(point)} is in a wall or a closed door; name a point to one side of it"
    require(not play.ground.walled(point), "BPR-H08", message)


def _blow_doors(play: Play, centre: Point, radius: float) -> None:
    """Nearest first, since the blast passes on through each."""
    edges = {name: nearest_on(line, centre) for name, line in play.rules.doors.items()}
    for name in sorted(edges, key=lambda name: math.dist(centre, edges[name])):
        line, edge = play.rules.doors[name], edges[name]
        if play.state.doors[name] == "destroyed" or math.dist(centre, edge) > radius + EPSILON:
            continue
        face = (0.98 * edge[0] + (line[0] + line[2]) / 100, 0.98 * edge[1] + (line[1] + line[3]) / 100)
        if math.dist(play.ground.landing(centre, face), face) < 0.08:
            destroy_door(play, name)


def destroy_door(play: Play, name: str) -> None:
    play.state.doors[name] = "destroyed"
    frozen = " Sight does not change until Direct Fire ends." if play.state.snapshot else ""
    play.say(f"{name.title()} is destroyed.{frozen}", "BPR-55" if frozen else "BPR-53", name)
