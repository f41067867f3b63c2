"""The base of every pending step, and the `Play` that steps work on."""

import math
from collections.abc import Callable
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from tablejudge.core import steps
from tablejudge.core.chance import NO_CHANCE, Chance
from tablejudge.core.errors import Refusal
from tablejudge.core.events import Log, Seat
from tablejudge.games.bpre.model.measure import BLOCKED, FORCED, OBSTRUCTED, PLAIN, Point, inside, spelt
from tablejudge.games.bpre.model.orders import PASS, Order
from tablejudge.games.bpre.model.pack import Profile, Rules
from tablejudge.games.bpre.model.state import (
    LETTERS,
    PRESENT,
    SEATS,
    Activation,
    Snapshot,
    State,
    Unit,
    copy,
    side_of,
)

if TYPE_CHECKING:
    from tablejudge.games.bpre.model.ground import Eye, Ground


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
def _load_ground() -> Callable[[Rules, Snapshot], "Ground"]:
    from tablejudge.games.bpre.model.ground import ground  # numba takes a second to load

    return ground


class Play:
    """A state under its rules. With `NO_CHANCE` it is only read, and keeps its measurements."""

    def __init__(
        self, rules: Rules, state: State, chance: Chance = NO_CHANCE, log: Log | None = None
    ) -> None:
        self.rules, self.state, self.units, self.numbers = rules, state, state.units, rules.numbers
        self.chance, self.log = chance, log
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

    def with_unit_at(self, name: str, at: Point) -> "Play":
        """A copy of the table, with one unit somewhere else."""
        state = copy(self.state)
        state.units[name].at = at
        return Play(self.rules, state)

    def snapshot(self) -> Snapshot:
        opened = [name for name, door in self.state.doors.items() if door != "closed"]
        bases = [(n, u.at) for n, u in self.units.items() if u.status in PRESENT]
        return Snapshot(tuple(opened), self.state.shelled, tuple(bases))

    @property
    def ground(self) -> "Ground":
        if self.chance is not NO_CHANCE or not self._ground:
            self._ground = _load_ground()(self.rules, self.snapshot())
        return self._ground

    @property
    def seen(self) -> "Ground":
        """The ground that sight goes by: in Direct Fire, as it was when the phase began (BPR-55)."""
        if not (snapshot := self.state.snapshot):
            return self.ground
        if not self._frozen or self._frozen[0] is not snapshot:
            self._frozen = snapshot, _load_ground()(self.rules, snapshot)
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

    @property
    def active(self) -> Activation:
        assert self.state.active
        return self.state.active

    def reading(self) -> "Play":
        return Play(self.rules, self.state)

    def roll(self, count: int, why: str) -> tuple[int, ...]:
        return tuple(self.chance.roll(10, why) for _ in range(count))

    def say(self, text: str, rule: str = "", *about: str, cue: Cue | None = None) -> None:
        """`about` are the units and doors that the line names."""
        if self.log:
            self.log.say(text, rule, cue, about=dict.fromkeys(filter(None, about)))

    def next(self, *steps: "Step") -> None:
        """Put steps ahead of all that is pending, to happen in the order given."""
        self.state.steps += reversed(steps)


class Step(steps.Step[Play, Order], frozen=True):
    def label(self, play: Play, order: Order) -> str:
        """The words on an option's button. One with none is chosen on the map."""
        return "Pass" if order.verb == "pass" else ""

    def summary(self, play: Play) -> str:
        """What is happening, for the prompt of a card window that opens on this step."""
        return ""

    def attacking_side(self) -> int | None:
        return None

    def must_pass(self, play: Play, seat: Seat) -> bool:
        return list(islice(self.options(play, seat), 2)) == [PASS]


class Question(steps.Question[Play, Order], Step, frozen=True):
    abstract = True

    def order_for(self, word: str) -> Order:
        return Order("answer", word=word)

    def label(self, play: Play, order: Order) -> str:
        return order.word.capitalize()


def top(state: State) -> Step | None:
    return state.steps[-1] if state.steps else None


def _check_names(play: Play, order: Order) -> None:
    for name in filter(None, (order.unit, *order.targets)):
        require(name in play.units, "BPR-C01", f"there is no unit {name}")
        unit = play.units[name]
        message = f"{name} is {'dead' if unit.status == 'dead' else 'not on the table yet'}"
        require(unit.present, "BPR-C01", message)
    require(not order.door or order.door in play.rules.doors, "BPR-C10", f"there is no {order.door}")
    for point in order.points:
        message = f"{spelt(point)} is off the table"
        require(inside((0, 0, *play.rules.mission.size), point), "BPR-H01", message)
    if order.then:
        _check_names(play, order.then)


def check_order(play: Play, side: int, order: Order) -> None:
    """Anyone may look at any time. Every other order is for the pending step to judge."""
    _check_names(play, order)
    if order.verb == "look":
        return require(order.unit, "BPR-C18", 'name a unit, as in "look A1"')
    play.state.steps[-1].check(play, SEATS[side], order)


def allowed(play: Play, side: int, order: Order) -> bool:
    try:
        check_order(play, side, order)
    except Refusal:
        return False
    return True


def sum_of(dice: tuple[int, ...], modifier: int = 0) -> str:
    """A roll as the log shows it: "3+5 +1 = 9"."""
    return f"{'+'.join(map(str, dice))}{f' {modifier:+}' if modifier else ''} = {sum(dice) + modifier}"
