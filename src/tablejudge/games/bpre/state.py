"""The state of a mission, with everything that is pending as steps on a stack."""

from copy import copy as shallow
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from tablejudge.games.bpre.measure import Area, Inches, Point
from tablejudge.games.bpre.orders import Facing, Order, Path

SEATS = ("assaulter", "defender")
SIDES = ("Assaulter", "Defender")
ASSAULTER, DEFENDER = 0, 1
LETTERS = "AD"
PRESENT = ("standing", "staggered")
HIDDEN = "?"

Which: TypeAlias = Annotated[int, Meta(ge=0, le=1)]
Small: TypeAlias = Annotated[int, Meta(ge=-99, le=99)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=99)]
Tick: TypeAlias = Annotated[int, Meta(ge=0, le=20_000)]
Dice: TypeAlias = Annotated[tuple[Annotated[int, Meta(ge=1, le=10)], ...], Meta(max_length=5)]
Cards: TypeAlias = Annotated[tuple[str, ...], Meta(max_length=60)]
Phase: TypeAlias = Literal["setup", "direct", "maneuver", "finishing", "cleanup", "over"]
DoorState: TypeAlias = Literal["closed", "open", "destroyed"]
Moment: TypeAlias = Literal[
    "turn", "reacted", "aimed", "rolled", "hit", "failed", "saved", "dying", "survived"
]
QRF = 9


def side_of(name: str) -> int:
    """Units are called A1, A2... and D1, D2..."""
    return int(name[0] == "D")


class Unit(Struct, forbid_unknown_fields=True):
    kind: str
    at: Point = (0.0, 0.0)
    facing: Facing = 0
    status: Literal["standing", "staggered", "dead", "reserve"] = "standing"
    tokens: Annotated[int, Meta(ge=0, le=2)] = 0
    moved: bool = False
    """It took a token for maneuvering this turn."""
    spent: bool = False
    """It may not attack again this turn."""
    sustained: bool = False
    thrown: bool = False
    doomed: bool = False
    exposure: Annotated[int, Meta(ge=0, le=9)] = 0
    upgrades: Cards = ()
    wave: Annotated[int, Meta(ge=0, le=QRF)] = 0

    @property
    def present(self) -> bool:
        return self.status in PRESENT


class Side(Struct, forbid_unknown_fields=True):
    """`hand` and `lines` are secret. `lines` has the card at each Phase Line, or "" if there is none."""

    hand: Cards = ()
    specials: Cards = ()
    fires: Cards = ()
    lines: Cards = ()
    played: Cards = ()
    passed: bool = False
    glinted: bool = False


class Activation(Struct, forbid_unknown_fields=True):
    """A unit on the move. `path`, `face` and `then` are what its player intends, and are secret."""

    unit: str
    left: Inches
    attacks: Count = 1
    attacked: bool = False
    card: str = ""
    free_door: bool = False
    climbing: bool = False
    climbed: bool = False
    offered: bool = False
    """The other side has had its chance to react at this spot."""
    shaken: bool = False
    reacted: Cards = ()
    path: Path = ()
    face: Facing | None = None
    then: Order | None = None


class Snapshot(Struct, frozen=True, forbid_unknown_fields=True):
    """What blocked sight when Direct Fire began (BPR-55)."""

    opened: tuple[str, ...]
    shelled: tuple[Count, ...]
    bases: tuple[tuple[str, Point], ...]


class Span(Struct, frozen=True, forbid_unknown_fields=True):
    """The ticks of a path over which a unit sees the mover in one way."""

    unit: str
    first: Tick
    last: Tick
    sight: Which


class _Step(Struct, frozen=True, tag_field="step", tag=str.lower, forbid_unknown_fields=True):
    pass


class Begin(_Step, frozen=True):
    phase: Phase


class Plan(_Step, frozen=True):
    """Each side puts a card face down at each Phase Line."""


class Arrive(_Step, frozen=True):
    side: Which
    wave: Count


class Deploy(_Step, frozen=True):
    """A side arranges units in a zone or, with no zone, only turns them."""

    side: Which
    units: tuple[str, ...]
    zone: Area | None = None


class Walk(_Step, frozen=True):
    """The active unit goes on with what its player intends."""


class React(_Step, frozen=True):
    path: Annotated[Path, Meta(min_length=1)]
    spans: tuple[Span, ...]


class Reaction(_Step, frozen=True):
    """An Immediate Action that has been declared."""

    order: Order
    sight: Which


class Window(_Step, frozen=True):
    """A moment at which the sides `asked` may play a card on the step beneath. `sealed` is secret."""

    moment: Moment
    asked: tuple[Which, ...]
    sealed: tuple[tuple[Which, Order], ...] = ()


class Declared(_Step, frozen=True):
    side: Which
    order: Order


class Shot(_Step, frozen=True):
    """One attack roll, at a unit or (from a launcher) at a point."""

    unit: str
    target: str
    sight: Which
    need: Small
    modifier: Small
    bonus: Small = 0
    """How much of the modifier Direct Fire gave."""
    point: Point | None = None
    resend: bool = False
    dice: Dice = ()
    shares: tuple[Small, ...] = ()


class Share(_Step, frozen=True):
    """The attacker shares out the modifier of the CQB shot beneath."""


class Sequel(_Step, frozen=True):
    """What may follow an attack once all its rolls are made."""

    unit: str
    target: str
    was_standing: bool
    hit: bool = False


class Save(_Step, frozen=True):
    unit: str
    by: str = ""
    modifier: Small = 0
    obstructed: bool = False
    need: Small = 0
    """In place of the unit's own number."""
    warned: bool = False
    rigged: bool = False
    steady: bool = False
    dice: Dice = ()


class Fall(_Step, frozen=True):
    unit: str
    by: str = ""


class Burst(_Step, frozen=True):
    point: Point
    radius: Inches
    cause: str
    scatter: Inches = 0.0
    thrown: bool = False
    breacher: str = ""
    """The blast goes away from this unit (BPR-H16)."""


class Melee(_Step, frozen=True):
    attacks: Count = 0


class LineFires(_Step, frozen=True):
    side: Which
    line: Which


class Aim(_Step, frozen=True):
    side: Which
    card: str


class Skeet(_Step, frozen=True):
    side: Which
    point: Point


Step: TypeAlias = (
    Begin | Plan | Arrive | Deploy | Walk | React | Reaction | Window | Declared | Shot | Share | Sequel
    | Save | Fall | Burst | Melee | LineFires | Aim | Skeet
)  # fmt: skip


class Ending(Struct, frozen=True, forbid_unknown_fields=True):
    winner: Which | None
    reason: str


class State(Struct):
    units: dict[str, Unit]
    sides: list[Side]
    doors: dict[str, DoorState]
    stack: list[Step]
    turn: int = 0
    phase: Phase = "setup"
    acting: int = ASSAULTER
    active: Activation | None = None
    snapshot: Snapshot | None = None
    frags: tuple[Point, ...] = ()
    shelled: tuple[int, ...] = ()
    reached: int = 0
    held: int = 0
    sabotaged: tuple[int, ...] = ()
    ending: Ending | None = None
    imagined: tuple[tuple[str, float, float], ...] = ()
    """Only in a search's rollouts: each target of an unrolled attack, and its chances to die and stagger."""


def fortunes(state: State, name: str) -> tuple[float, float]:
    """The chances that a unit has lived through what was imagined, and that it was not even staggered."""
    alive = unhurt = 1.0
    for target, kill, stagger in state.imagined:
        if target == name:
            alive, unhurt = alive * (1 - kill), unhurt * (1 - kill - stagger)
    return alive, unhurt


def copy(state: State) -> State:
    twin = shallow(state)
    twin.units = {name: replace(unit) for name, unit in state.units.items()}
    twin.sides = [shallow(side) for side in state.sides]
    twin.doors, twin.stack, twin.active = dict(state.doors), state.stack[:], shallow(state.active)
    return twin
