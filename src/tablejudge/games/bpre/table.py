"""The table as the rules see it: a state under its rules and, while an order is applied, dice and a log."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from tablejudge.core.chance import Chance
from tablejudge.core.errors import Refusal
from tablejudge.core.events import Log
from tablejudge.games.bpre.measure import BLOCKED, FORCED, OBSTRUCTED, PLAIN, Point
from tablejudge.games.bpre.pack import Profile, Rules
from tablejudge.games.bpre.state import Snapshot, State, Step, Unit, side_of

if TYPE_CHECKING:
    from tablejudge.games.bpre.ground import Eye, Ground


class Cue(Struct, frozen=True):
    """Something for the browser to animate. A blast's path runs from where it was aimed to where it lands."""

    kind: Literal["move", "shot", "dice", "blast"]
    path: tuple[Point, ...]
    dice: tuple[int, ...] = ()
    caption: str = ""
    radius: float = 0


def require(holds: object, rule: str, message: str) -> None:
    if not holds:
        raise Refusal(rule, message)


class Table:
    """For reading. It remembers its measurements, so make a new one after any change."""

    def __init__(self, rules: Rules, state: State) -> None:
        self.rules, self.state, self.units, self.numbers = rules, state, state.units, rules.numbers
        self._ground: Ground | None = None

    def profile(self, name: str) -> Profile:
        return self.rules.units[self.units[name].kind]

    def has(self, name: str, *attributes: str) -> bool:
        unit = self.units[name]
        own = self.rules.units[unit.kind].attributes + unit.upgrades
        return any(attribute in own for attribute in attributes)

    def title(self, name: str) -> str:
        return f"{name} ({self.units[name].kind})"

    def present(self, side: int | None = None) -> Iterator[tuple[str, Unit]]:
        return ((n, u) for n, u in self.units.items() if u.present and side in (None, side_of(n)))

    def standing(self, side: int) -> list[str]:
        return [n for n, u in self.units.items() if u.status == "standing" and side_of(n) == side]

    def apart(self, one: str, other: str) -> float:
        return math.dist(self.units[one].at, self.units[other].at)

    def factions(self, side: int) -> set[str]:
        return {self.profile(name).faction for name in self.units if side_of(name) == side}

    def snapshot(self) -> Snapshot:
        opened = tuple(name for name, door in self.state.doors.items() if door != "closed")
        return Snapshot(
            opened, self.state.shelled, tuple((n, u.at) for n, u in self.units.items() if u.present)
        )

    def _measure(self, snapshot: Snapshot) -> "Ground":
        from tablejudge.games.bpre.ground import ground  # numba takes a second to load

        return ground(self.rules, snapshot)

    @property
    def ground(self) -> "Ground":
        self._ground = self._ground or self._measure(self.snapshot())
        return self._ground

    @property
    def seen(self) -> "Ground":
        """The ground that sight goes by: in Direct Fire, as it was when the phase began (BPR-55)."""
        return self._measure(self.state.snapshot) if self.state.snapshot else self.ground

    def eye(self, name: str, turning: bool = False, shooting: bool = True) -> "Eye":
        unit = self.units[name]
        angle = math.radians(unit.facing)
        ahead = (0.0, 0.0) if turning else (math.sin(angle), math.cos(angle))  # BPR-H02
        look = FORCED if shooting and "Fire for Effect" in self.profile(name).attributes else PLAIN
        return *unit.at, *ahead, 1 << side_of(name), look, self.rules.horizon

    def sight(self, name: str, target: str, turning: bool = False) -> int:
        other = self.units[target]
        seen, eye = self.seen, self.eye(name, turning)
        if seen.places.get(target) == other.at:
            level = seen.sight(eye, other.at)
        else:  # it has moved in Direct Fire, and is not hidden by where it stood (BPR-H05)
            level = int(seen.survey([eye], [other.at], target)[0, 0])
        return BLOCKED if level == OBSTRUCTED and other.status == "staggered" else level  # BPR-C06

    def sees(self, name: str, point: Point, turning: bool = False) -> bool:
        return self.seen.sight(self.eye(name, turning, shooting=False), point) != BLOCKED


class Play(Table):
    """For changing."""

    def __init__(self, rules: Rules, state: State, chance: Chance, log: Log | None) -> None:
        super().__init__(rules, state)
        self.chance, self.log = chance, log

    @property
    def ground(self) -> "Ground":
        return self._measure(self.snapshot())

    def reading(self) -> Table:
        return Table(self.rules, self.state)

    def roll(self, count: int, why: str) -> tuple[int, ...]:
        return tuple(self.chance.roll(10, why) for _ in range(count))

    def say(self, text: str, rule: str = "", cue: Cue | None = None) -> None:
        if self.log:
            self.log.say(text, rule, cue)

    def next(self, *steps: Step) -> None:
        """Put steps ahead of all that is pending, to happen in the order given."""
        self.state.stack += reversed(steps)


def sum_of(dice: tuple[int, ...], modifier: int = 0) -> str:
    """A roll as the log shows it: "3+5 +1 = 9"."""
    return f"{'+'.join(map(str, dice))}{f' {modifier:+}' if modifier else ''} = {sum(dice) + modifier}"
