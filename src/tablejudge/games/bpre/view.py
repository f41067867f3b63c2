"""What a viewer may know, in a shape that is also a position."""

from copy import copy as shallow
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from tablejudge.core.events import Viewer
from tablejudge.games.bpre.hands import BETWEEN, BOOSTS
from tablejudge.games.bpre.measure import Point
from tablejudge.games.bpre.mission import Mission, Piece
from tablejudge.games.bpre.orders import Order
from tablejudge.games.bpre.pack import Card, Profile, Rules
from tablejudge.games.bpre.state import (
    HIDDEN,
    SEATS,
    Activation,
    Count,
    DoorState,
    Ending,
    Phase,
    Reaction,
    Side,
    Snapshot,
    State,
    Step,
    Unit,
    Window,
    side_of,
)


class Sheet(Struct, frozen=True):
    """What is printed on the map and on the cards in sight. A position need not give it."""

    name: str
    goal: str
    atmospherics: str
    mission: Mission
    pieces: tuple[Piece, ...]
    units: dict[str, Profile]
    attributes: dict[str, str]
    cards: dict[str, Card]
    between: tuple[str, ...] = ()
    """The cards in the viewer's hand that a standing order could pass over."""


class View(Struct, forbid_unknown_fields=True):
    units: Annotated[dict[str, Unit], Meta(max_length=200)]
    turn: Count = 1
    phase: Phase = "direct"
    acting: Literal["assaulter", "defender"] = "assaulter"
    assaulter: Side = field(default_factory=Side)
    defender: Side = field(default_factory=Side)
    doors: dict[str, DoorState] = {}
    frags: Annotated[tuple[Point, ...], Meta(max_length=200)] = ()
    shelled: tuple[Count, ...] = ()
    reached: Count = 0
    held: Count = 0
    sabotaged: tuple[Count, ...] = ()
    active: Activation | None = None
    snapshot: Snapshot | None = None
    pending: Annotated[list[Step], Meta(max_length=500)] = []
    ending: Ending | None = None
    sheet: Sheet | None = None


class Known(View):
    """A view that the referee made in this process. Unlike a position, it need not be checked."""


def _side(side: Side, known: bool) -> Side:
    hand = side.hand if known else (HIDDEN,) * len(side.hand)
    lines = side.lines if known else tuple(card and HIDDEN for card in side.lines)
    return Side(hand, side.specials, side.fires, lines, side.played, side.passed, side.glinted)


def _active(now: Activation, known: bool) -> Activation:
    if known:
        return shallow(now)
    return Activation(
        now.unit, now.left, now.attacks, now.attacked, now.card, now.free_door,
        now.climbing, now.climbed, now.offered, now.shaken, now.reacted,
    )  # fmt: skip


def _step(step: Step, viewer: Viewer) -> Step:
    if (
        isinstance(step, Reaction)
        and step.order.card in BOOSTS
        and not viewer.sees(SEATS[side_of(step.order.unit)])
    ):
        return Reaction(Order("react", step.order.unit, step.order.targets), step.sight)
    if not isinstance(step, Window):
        return step
    return Window(step.moment, step.asked, tuple(each for each in step.sealed if viewer.sees(SEATS[each[0]])))


def knowledge(state: State, viewer: Viewer) -> View:
    assaulter, defender = (
        _side(side, viewer.sees(seat)) for side, seat in zip(state.sides, SEATS, strict=True)
    )
    return Known(
        {name: replace(unit) for name, unit in state.units.items()},
        state.turn,
        state.phase,
        "defender" if state.acting else "assaulter",
        assaulter,
        defender,
        dict(state.doors),
        state.frags,
        state.shelled,
        state.reached,
        state.held,
        state.sabotaged,
        state.active and _active(state.active, viewer.sees(SEATS[state.acting])),
        state.snapshot,
        [_step(step, viewer) for step in state.stack],
        state.ending,
    )


def view(rules: Rules, state: State, viewer: Viewer) -> View:
    seen = knowledge(state, viewer)
    units = {unit.kind: rules.units[unit.kind] for unit in seen.units.values()}
    marks = [
        *(a for p in units.values() for a in p.attributes),
        *(a for u in seen.units.values() for a in u.upgrades),
    ]
    cards = [
        c for s in (seen.assaulter, seen.defender) for c in s.hand + s.specials + s.fires + s.lines + s.played
    ]
    seen.sheet = Sheet(
        rules.name,
        rules.mission.goal(),
        rules.settings.atmospherics,
        rules.mission,
        rules.pieces,
        units,
        {name: rules.pack.attributes[name] for name in marks},
        {name: rules.cards[name] for name in cards if name in rules.cards},
        tuple(card for card in BETWEEN if card in seen.assaulter.hand + seen.defender.hand),
    )
    return seen
