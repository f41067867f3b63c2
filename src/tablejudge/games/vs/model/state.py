"""The state of a game, the chain included, as plain data."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from tablejudge.core.chance import Chance
from tablejudge.core.events import Log
from tablejudge.core.game import Result
from tablejudge.games.vs.language.meaning import Ability, Happens, Power, Test, Things, Until, Zone
from tablejudge.games.vs.model.cards import Cards
from tablejudge.games.vs.model.orders import Order, Ref

SEATS = ("red", "blue")
NAMES = ("Red", "Blue")
PLAYER, NOBODY = 0, -1
"""In place of a defender's id: a direct attack, and a defender that has gone."""
LIMIT = 999_999

Side: TypeAlias = Annotated[int, Meta(ge=0, le=1)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=LIMIT)]
Number: TypeAlias = Annotated[int, Meta(ge=-LIMIT, le=LIMIT)]
Bindings: TypeAlias = dict[str, tuple[int | str, ...]]
"""What each name in a card's meaning stands for: ids, words or a number."""
Row: TypeAlias = Literal["", "front", "support", "bottom"]
"""A character's row (CR-20), or the end of the deck that a card is at."""
Period: TypeAlias = Literal[
    "set-up", "draw", "build", "resource", "recruit", "formation", "combat", "attack", "recovery", "wrap-up"
]
"""A phase of the turn, or one of its steps."""
PHASES = {"resource": "build", "recruit": "build", "formation": "build", "attack": "combat"}
"""The steps that each player takes, with their phases."""
LinkKind: TypeAlias = Literal[
    "play", "recruit", "flip", "power", "trigger", "replacement",
    "draw", "power-up", "reinforce", "evade", "manual", "do",
]  # fmt: skip


class Last(Struct, frozen=True, forbid_unknown_fields=True):
    """A character's values as it left play (VL-70)."""

    atk: Count
    defense: Count
    willpower: Count
    teams: tuple[str, ...]


class Piece(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """An object in play or a shifted card. The rules also see players, effects and other cards as pieces.

    A card outside play has no id, until an effect needs to follow it: see `State.outside`.
    """

    id: int
    card: str
    side: Side
    owner: Side
    kind: Literal["character", "equipment", "resource", "shifted", "card", "effect", "player"]
    zone: Literal["play", "hand", "deck", "pile", "removed", "chain", "players", "gone"] = "play"
    row: Row = ""
    column: int = 0
    hidden: bool = False
    exhausted: bool = False
    stunned: bool = False
    down: bool = False
    """Of a card outside play: that only `seen_by` has seen it, and the player who holds it."""
    boosted: bool = False
    moved: bool = False
    wearer: int = 0
    counters: tuple[str, ...] = ()
    used: tuple[str, ...] = ()
    """The wording of each power that was used and may be used only so often."""
    since: int = 0
    """When its text became active, by the state's `clock` (VL-64)."""
    memory: Bindings = {}
    """What was chosen for it."""
    last: Last | None = None
    seen_by: int = NOBODY

    def counters_of(self, kind: str) -> int:
        """With no kind, of any kind."""
        return self.counters.count(kind) if kind else len(self.counters)


PLAYERS = tuple(Piece(-2 - side, "", side, side, "player", "players") for side in (0, 1))
OWN_CARD, FIRST_OUTSIDE = -1, -10
"""The id of an effect's card while that has none, and the highest id of a card that is followed."""


class Link(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """An effect on the chain, or the point of view from which a card's text is read.

    Its `bound` is replaced and never changed, so that other links can share it.
    """

    side: Side
    kind: LinkKind
    card: str = ""
    source: int = 0
    effect: Power | None = None
    """What it does, as its text was read when it began. The kinds that the rules define need none."""
    bound: Bindings = {}
    zone: Zone = "play"
    """With no `source`, where its card is."""
    id: Count = 0
    stage: Literal["targets", "costs", "ready", "resolving"] = "targets"
    text: Annotated[str, Meta(max_length=400)] = ""

    @property
    def targets(self) -> list[int]:
        return [int(ref) for name, refs in self.bound.items() if name.startswith("target") for ref in refs]


class Lasting(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What an effect has left behind. A modifier with a `piece` is on that alone (VL-61)."""

    ability: Ability
    link: Link
    until: Until = "turn"
    piece: int = 0
    since: int = 0
    during: Test | None = None


class Past(Struct, frozen=True, array_like=True):
    """Something that happened this turn, in its attack of that number or, with 0, outside any."""

    happens: Happens
    attack: Count
    subject: tuple[int, str, Side]
    other: tuple[int, str, Side] | None = None


class Reserved(Struct, frozen=True, forbid_unknown_fields=True):
    """Those of the step's points that may `only` be spent on certain things."""

    points: Count
    only: Things


class Attack(Struct, forbid_unknown_fields=True, gc=False):
    attackers: tuple[Count, ...]
    defender: Number = NOBODY
    stage: Literal["choosing", "proposed", "begun", "failed"] = "choosing"
    team: bool = False


class Sighting(Struct, frozen=True, forbid_unknown_fields=True):
    """A secret card that the opponent has seen, and the places where it can be by now."""

    card: Annotated[str, Meta(max_length=1_500)]
    places: Annotated[tuple[Ref, ...], Meta(max_length=1_000)]


class Written(Struct, frozen=True, forbid_unknown_fields=True):
    """A card that a player wrote on `turn`, or with 0 in their deck list. One that came with a position has
    no such record, and needs no accepting.
    """

    side: Side
    card: Annotated[str, Meta(max_length=1_500)]
    turn: Count | None = 0
    status: Literal["new", "accepted", "refused"] = "new"


class ByHand(Struct, frozen=True, forbid_unknown_fields=True):
    """What a player has done by hand since the other last decided anything."""

    side: Side
    actions: Annotated[tuple[Annotated[str, Meta(max_length=400)], ...], Meta(min_length=1, max_length=100)]


class Watch(Struct, frozen=True):
    """An earlier position in a run of forced steps, and the cards and `reads` of the steps since."""

    shape: str
    newest: tuple[str, ...]
    totals: tuple[int, ...]
    length: int
    next_id: int
    cards: tuple[str, ...] = ()
    reads: tuple[tuple[str, str], ...] = ()
    """Each total that was asked about, with "up" or "down" if that could change the answer, or "size"."""


class Player(Struct):
    """The hand is kept sorted. The deck is unordered but for its known `top` and `bottom`, topmost first."""

    endurance: int
    hand: list[str]
    deck: list[str]
    top: list[str]
    bottom: list[str]
    pile: list[str]
    removed: list[str]
    fielded: tuple[str, ...] = ()
    """Every card that they have played, flipped or recruited."""
    seen: tuple[Sighting, ...] = ()
    hunted: int = 0
    insane: bool = False
    """Whether their deck began with no two cards alike (VL-25)."""
    blind: bool = False
    """Whether the opponent has put cards at the ends of their deck unseen."""


class Active(Struct, gc=False):
    """An ability that is in force. `piece` is the only one that it can affect, if that is known."""

    ability: Any
    link: Link
    since: int
    piece: int = 0
    dependent: bool = False
    """Whether it reads what it changes (VL-65)."""
    lasting: Lasting | None = None


class Texts(Struct):
    """All that is in force, by what it changes or waits for, oldest first."""

    active: dict[str, list[Active]]
    powers: dict[int, list[tuple[Ability, int]]]
    """The abilities of each piece that has gained or lost any, each with the piece that gave it."""
    without_keywords: set[int]


Menu: TypeAlias = tuple[list[Order], list[tuple[Order, Link, Piece]], dict[tuple[Period, int], list[Order]]]
"""What a player could play in any period, what depends on the period, and the two together."""


class State(Struct, dict=True):
    steps: list[Any]
    """What is pending, the next last."""
    players: list[Player]
    pieces: dict[int, Piece]
    chain: list[Link]
    waiting: list[Link]
    """Triggers that are not yet on the chain (VS-49)."""
    attack: Attack | None = None
    lasting: tuple[Lasting, ...] = ()
    outside: dict[int, Piece] = {}
    """The cards outside play that an effect has chosen or moved, for as long as anything speaks of them."""
    history: tuple[Past, ...] = ()
    attacks: int = 0
    """How many have begun this turn."""
    clock: int = 0
    turn: int = 1
    period: Period = "set-up"
    initiative: int = 0
    first: int = 0
    """Who took the first step of this phase, which the initiative changing hands does not alter."""
    primary: int = 0
    priority: int = 0
    passed: bool = False
    acted: int = NOBODY
    """Who last did something that the other player may want to answer."""
    points: int = 0
    """What is left of the step: recruit points, or the one resource."""
    reserved: tuple[Reserved, ...] = ()
    recovering: tuple[int, ...] = ()
    next_id: int = 1
    forced: int = 0
    """The passes since anyone last had a real choice, by which an endless loop is noticed (VS-H03)."""
    watch: Watch | None = None
    written: tuple[Written, ...] = ()
    by_hand: ByHand | None = None
    before: "State | None" = None
    """What an objection to `by_hand` goes back to. Its decks are left out, and so is `written`."""
    overruled: tuple[Count, Count] = (0, 0)
    """How many of each side's actions by hand have been refused or objected to this turn."""
    result: Result | None = None

    if TYPE_CHECKING:
        # Never stored: what the rules are run with, and what they have worked out since the last change.
        cards: Cards = NotImplemented
        chance: Chance = NotImplemented
        log: Log | None = None
        texts: Texts | None = None
        menus: list[Menu | None] = NotImplemented
        groups: list[dict[str, list[Piece]]] = NotImplemented
        working: dict[object, Any] = NotImplemented
        reads: set[tuple[str, str]] | None = None

    @property
    def decider(self) -> int:
        return SEATS.index(self.steps[-1].asked(self)[0]) if self.steps else self.priority


def attach(state: State, cards: Cards) -> State:
    state.cards, state.log, state.texts, state.menus, state.working = cards, None, None, [None, None], {}
    state.reads = None
    regroup(state)
    return state


def regroup(state: State) -> None:
    """Each side's objects by kind, oldest first."""
    state.groups = [{"character": [], "equipment": [], "resource": [], "shifted": []} for _ in SEATS]
    for piece in state.pieces.values():
        state.groups[piece.side][piece.kind].append(piece)


def copy(state: State) -> State:
    twin = replace(state)
    twin.steps = state.steps[:]
    twin.players = [
        Player(
            p.endurance,
            p.hand[:],
            p.deck[:],
            p.top[:],
            p.bottom[:],
            p.pile[:],
            p.removed[:],
            p.fielded,
            p.seen,
            p.hunted,
            p.insane,
            p.blind,
        )
        for p in state.players
    ]
    twin.pieces = {number: replace(piece) for number, piece in state.pieces.items()}
    twin.outside = {number: replace(piece) for number, piece in state.outside.items()}
    twin.chain = [replace(link) for link in state.chain]
    twin.waiting = [replace(link) for link in state.waiting]
    for piece in (*twin.pieces.values(), *twin.outside.values()):
        piece.memory = piece.memory.copy()
    for link in twin.chain + twin.waiting:
        link.bound = link.bound.copy()
    twin.attack = state.attack and replace(state.attack)
    if state.before:
        twin.before = copy(state.before)
    return twin


def branch(state: State, chance: Chance) -> State:
    """A copy to play on at once and in silence. It shares what the rules have worked out so far."""
    twin = attach(copy(state), state.cards)
    twin.chance, twin.texts, twin.menus = chance, state.texts, state.menus[:]
    return twin
