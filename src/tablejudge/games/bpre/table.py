"""The table as the rules see it: a state under its rules and, while an order is applied, dice and a log."""

import math
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from tablejudge.core.chance import Chance
from tablejudge.core.errors import Refusal
from tablejudge.core.events import Log
from tablejudge.games.bpre.measure import BLOCKED, FORCED, OBSTRUCTED, PLAIN, Point
from tablejudge.games.bpre.pack import Profile, Rules
from tablejudge.games.bpre.state import LETTERS, PRESENT, Snapshot, State, Step, Unit, copy, side_of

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


@cache
def _surveyor() -> Callable[[Rules, Snapshot], "Ground"]:
    from tablejudge.games.bpre.ground import ground  # numba takes a second to load

    return ground


class Table:
    """For reading. It remembers its measurements, so make a new one after any change."""

    def __init__(self, rules: Rules, state: State) -> None:
        self.rules, self.state, self.units, self.numbers = rules, state, state.units, rules.numbers
        self._ground: Ground | None = None
        self._frozen: tuple[Snapshot, Ground] | None = None

    def profile(self, name: str) -> Profile:
        return self.rules.units[self.units[name].kind]

    def has(self, name: str, *attributes: str) -> bool:
        unit = self.units[name]
        own = self.rules.attributes[unit.kind]
        return not (own.union(unit.upgrades) if unit.upgrades else own).isdisjoint(attributes)

    def title(self, name: str) -> str:
        return f"{name} ({self.units[name].kind})"

    def present(self, side: int | None = None) -> list[tuple[str, Unit]]:
        letters = LETTERS if side is None else LETTERS[side]
        return [(n, u) for n, u in self.units.items() if n[0] in letters and u.status in PRESENT]

    def standing(self, side: int) -> list[str]:
        return [n for n, u in self.units.items() if n[0] == LETTERS[side] and u.status == "standing"]

    def apart(self, one: str, other: str) -> float:
        return math.dist(self.units[one].at, self.units[other].at)

    def factions(self, side: int) -> set[str]:
        return {self.rules.units[u.kind].faction for n, u in self.units.items() if n[0] == LETTERS[side]}

    def with_unit_at(self, name: str, at: Point) -> "Table":
        """A copy of the table, with one unit somewhere else."""
        state = copy(self.state)
        state.units[name].at = at
        return Table(self.rules, state)

    def snapshot(self) -> Snapshot:
        opened = [name for name, door in self.state.doors.items() if door != "closed"]
        bases = [(n, u.at) for n, u in self.units.items() if u.status in PRESENT]
        return Snapshot(tuple(opened), self.state.shelled, tuple(bases))

    def _measure(self, snapshot: Snapshot) -> "Ground":
        return _surveyor()(self.rules, snapshot)

    @property
    def ground(self) -> "Ground":
        self._ground = self._ground or self._measure(self.snapshot())
        return self._ground

    @property
    def seen(self) -> "Ground":
        """The ground that sight goes by: in Direct Fire, as it was when the phase began (BPR-55)."""
        if not (snapshot := self.state.snapshot):
            return self.ground
        if not self._frozen or self._frozen[0] is not snapshot:
            self._frozen = snapshot, self._measure(snapshot)
        return self._frozen[1]

    def eye(self, name: str, turning: bool = False, shooting: bool = True) -> "Eye":
        unit = self.units[name]
        angle = math.radians(unit.facing)
        ahead = (0.0, 0.0) if turning else (math.sin(angle), math.cos(angle))  # BPR-H02
        look = FORCED if shooting and "Fire for Effect" in self.rules.attributes[unit.kind] else PLAIN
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

    @property
    def imagining(self) -> bool:
        """Whether a search notes an attack's odds in place of rolling. The last turn needs real results."""
        return self.chance.rough and self.state.turn < self.rules.mission.turns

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
