"""The table as one viewer may know it. This is also the shape of a position."""

from typing import Annotated, Literal, TypeAlias, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType, field
from msgspec.structs import replace

from tablejudge.core.events import Viewer
from tablejudge.core.game import Result
from tablejudge.games.vs.interface.notes import Term, chosen_words, keywords, notes, terms
from tablejudge.games.vs.interface.shorthand import Modifier, NamedEffect
from tablejudge.games.vs.model.cards import Card
from tablejudge.games.vs.model.names import effect_name
from tablejudge.games.vs.model.state import (
    NAMES,
    PLAYERS,
    SEATS,
    Attack,
    Bindings,
    ByHand,
    Count,
    Lasting,
    Link,
    Number,
    Past,
    Period,
    Piece,
    Reserved,
    Sighting,
    State,
    Written,
)
from tablejudge.games.vs.rules import combat, written
from tablejudge.games.vs.rules.attacking import why_illegal
from tablejudge.games.vs.rules.board.places import characters, equipment_of, is_protected, resources, width
from tablejudge.games.vs.rules.board.values import permitted, stat
from tablejudge.games.vs.rules.changes.links import power_of
from tablejudge.games.vs.rules.effects.questions import ChooseThings
from tablejudge.games.vs.rules.stack import AnyStep, usual_stack
from tablejudge.games.vs.rules.step import Asking, asks, top
from tablejudge.games.vs.rules.written import Accept

T = TypeVar("T")
Few: TypeAlias = Annotated[list[T], Meta(max_length=1_000)]
Key: TypeAlias = Annotated[str, Meta(max_length=1_500)]
Seat: TypeAlias = Literal["red", "blue"]
UNKNOWN = "?"
_SEATS: tuple[Seat, Seat] = ("red", "blue")


class Face(Struct):
    """A card's definition. `house` lists the values that are ours; `own` ones came in a player's deck."""

    title: str
    type: str
    cost: int | None
    atk: int | None
    defense: int | None = field(name="def")
    teams: list[str]
    keywords: list[str]
    text: str
    manual: bool
    own: bool
    house: list[str]
    written: list[str] = []
    """Who wrote it and when, and whether it has been accepted."""
    all_keywords: list[str] = []
    """With those that its text gives it."""
    reading: list[str] = []
    """What the referee will do with its text, in plain English."""
    unread: list[str] = []
    """The lines of its text that are left to the players."""


class Object(Struct, forbid_unknown_fields=True):
    """A thing in play. The referee works out the fields from `atk` on, and ignores a position's."""

    card: Key
    id: Count = 0
    column: Annotated[int, Meta(ge=0, le=1_000)] = 0
    exhausted: bool = False
    stunned: bool = False
    up: bool = False
    """Whether a resource is face up."""
    boosted: bool = False
    moved: bool = False
    counters: Few[Annotated[str, Meta(max_length=40)]] = []
    used: Few[Key | Count] = []
    """The limited powers used this turn: by their wording or, in a position, by their number from 0."""
    memory: Bindings = {}
    since: Count = 0
    owner: Seat | None = None
    equipment: "Object | Key | None" = None
    more_equipment: "Few[Object | Key]" = []
    chosen: Few[Key] = []
    """The words in `memory`. A position may give them in place of it."""
    atk: int = 0
    defense: int = field(default=0, name="def")
    willpower: int = 0
    protected: bool = False
    notes: list[str] = []
    """Each modifier, and where it comes from."""
    keywords: list[str] = []
    atk_terms: list[Term] = []
    def_terms: list[Term] = []


class Half(Struct, forbid_unknown_fields=True):
    """One player's half of the table. A card that the viewer does not know is "?"."""

    endurance: Number = 50
    hand: Few[Key] = []
    front: Few[Object | Key] = []
    support: Few[Object | Key] = []
    hidden: Few[Object | Key] = []
    """The front row of the hidden area."""
    hidden_support: Few[Object | Key] = []
    resources: Few[Object | Key] = []
    shifted: Few[Object | Key] = []
    pile: Few[Key] = []
    removed: Few[Key] = []
    deck: Annotated[int, Meta(ge=0, le=1_000)] | None = None
    """How many cards the deck holds: `top`, `bottom`, and between them `library` and unknown ones.

    A `library` that is too large for that also has the unknown cards of `top` and `bottom`.
    """
    library: Few[Key] = []
    top: Few[Key] = []
    bottom: Few[Key] = []
    fielded: Few[Key] = []
    hunted: Count = 0
    insane: bool = False
    blind: bool = False
    columns: int = 0
    seen: Few[Sighting] = []
    """For a bot: those of the secret cards that the other player has seen."""


class Effect(Struct, forbid_unknown_fields=True):
    link: Link
    title: str = ""
    text: str = ""
    seat: Seat = "red"
    arrows: list[int] = []
    named: NamedEffect | UnsetType = UNSET
    """Only in a position: the link as it was typed, by card and power."""


class View(Struct, forbid_unknown_fields=True):
    red: Half = field(default_factory=Half)
    blue: Half = field(default_factory=Half)
    turn: Annotated[int, Meta(ge=1, le=31)] = 1
    step: Period = "attack"
    initiative: Seat = "red"
    primary: Seat | None = None
    priority: Seat | None = None
    passed: bool = False
    points: Count | None = None
    chain: Few[Effect] = []
    waiting: Few[Effect] = []
    attack: Attack | None = None
    lasting: Annotated[list[Lasting], Meta(max_length=50_000)] = []
    asking: Asking = ""
    decider: Seat | None = None
    acted: Seat | None = None
    recovering: Few[Count] = []
    next_id: Count = 0
    result: Result | None = None
    forecast: list[str] = []
    cards: dict[str, Face] = {}
    written: Few[Written] = []
    to_accept: Key = ""
    """The card that is asked about. A position's is ignored."""
    by_hand: ByHand | None = None
    overruled: tuple[Count, Count] = (0, 0)
    steps: Few[AnyStep] = []
    """What is pending, if that is more than `step`, `attack` and `asking` imply."""
    outside: Few[Piece] = []
    looking_at: list[str] = []
    """The cards that the newest effect has shown to the viewer and not yet put anywhere."""
    history: Few[Past] = []
    attacks: Count = 0
    reserved: Few[Reserved] = []
    first: Seat | None = None
    clock: Count = 0
    modifiers: Annotated[list[Modifier], Meta(max_length=50_000)] | UnsetType = UNSET
    """Only in a position: a short way to type `lasting`."""


def face(card: Card, own: bool) -> Face:
    printed = card.printed
    fields = ("cost", "atk", "def", "keywords", "teams") if card.kind == "character" else ("cost",)
    house = [
        name for name in ((*fields, "text") if printed.text else fields) if printed.origin(name) == "house"
    ]
    return Face(
        card.title,
        card.kind,
        printed.cost,
        printed.atk,
        printed.defense,
        list(printed.teams),
        list(printed.keywords),
        printed.text,
        card.manual,
        own,
        [] if own else house,
        all_keywords=sorted(card.keywords),
        reading=card.reading[:],
        unread=card.unread,
    )


def view(state: State, viewer: Viewer, for_bot: bool = False) -> View:
    """A bot is told what is left in its own deck, and spared what only a screen needs."""
    halves = [_half(state, side, viewer, for_bot) for side in (0, 1)]
    attack = state.attack
    seen = View(
        halves[0],
        halves[1],
        state.turn,
        state.period,
        _SEATS[state.initiative],
        _SEATS[state.primary],
        _SEATS[state.priority],
        state.passed,
        state.points,
        [_effect(state, link) for link in state.chain],
        [_effect(state, link) for link in state.waiting],
        attack and replace(attack),
        list(state.lasting),
        top(state).asking if state.steps else "",
        _SEATS[state.decider],
        _SEATS[state.acted] if state.acted >= 0 else None,
        list(state.recovering),
        state.next_id,
        state.result,
        written=_known_written(state, viewer, for_bot) if state.written else [],
        to_accept=one.card if asks(state, Accept) and (one := written.due(state)) else "",
        by_hand=state.by_hand,
        overruled=state.overruled,
        outside=[_followed(card, viewer) for card in state.outside.values()],
        history=list(state.history),
        attacks=state.attacks,
        reserved=list(state.reserved),
        first=_SEATS[state.first],
        clock=state.clock,
    )
    if state.steps and state.steps != usual_stack(state, seen.asking, state.decider):
        seen.steps = state.steps[:]
    if not for_bot:
        if attack and attack.stage == "proposed" and (why := why_illegal(state, attack)):
            seen.forecast = [f"The legality check would fail: {why}."]
        elif attack and attack.stage != "choosing":
            seen.forecast = combat.forecast_in_words(
                state, combat.attackers_of(state), attack.defender, attack.team
            )
        rest = (
            state.chain[-1].bound.get("rest", ())
            if state.chain and state.chain[-1].stage == "resolving"
            else ()
        )
        seen.looking_at = [card.card for card in seen.outside if card.id in rest and card.card != UNKNOWN]
        keys = {
            *(card.card for card in seen.outside),
            seen.to_accept,
            *(link.card for link in state.chain + state.waiting),
        }
        keys.update(p.card for p in state.pieces.values() if not p.down or viewer.sees(SEATS[p.side]))
        keys.update(
            key
            for half in halves
            for key in half.hand + half.pile + half.removed + half.library + half.top + half.bottom
        )
        seen.cards = {key: face(state.cards[key], "|" in key) for key in sorted(keys - {"", UNKNOWN})}
        for one in seen.written:
            if one.card in seen.cards and one.status != "refused":
                status = "has accepted it" if one.status == "accepted" else "has yet to accept it"
                told = f"{written.origin(state.cards, one)} {NAMES[one.side ^ 1]} {status}."
                seen.cards[one.card].written.append(told)
    return seen


def _known_written(state: State, viewer: Viewer, for_bot: bool) -> list[Written]:
    """That a card was written is as secret as the card. Only a bot is reminded of what is in its deck."""
    known = written.shown(state)
    known.update(
        (piece.owner, piece.card) for piece in state.pieces.values() if viewer.sees(SEATS[piece.side])
    )
    for side, player in enumerate(state.players):
        if viewer.sees(SEATS[side]):
            deck = player.deck if for_bot or _is_searched(state, side, viewer) else []
            known.update((side, key) for key in player.hand + player.top + player.bottom + deck)
    return [one for one in state.written if one.status != "new" or (one.side, one.card) in known]


def _is_searched(state: State, side: int, viewer: Viewer) -> bool:
    """Whether the viewer is looking through this side's deck."""
    step = state.steps[-1] if state.steps else None
    return isinstance(step, ChooseThings) and viewer.sees(SEATS[step.side]) and step.is_search_of(state, side)


def _half(state: State, side: int, viewer: Viewer, for_bot: bool) -> Half:
    player, own = state.players[side], viewer.sees(SEATS[side])
    half = Half(player.endurance, player.hand[:] if own else [UNKNOWN] * len(player.hand))
    for piece in sorted(characters(state, side), key=lambda p: p.column):
        rows = (half.hidden, half.hidden_support) if piece.hidden else (half.front, half.support)
        rows[piece.row == "support"].append(_object(state, piece, own, for_bot))
    half.resources = [_object(state, piece, own, for_bot) for piece in resources(state, side)]
    half.shifted = [_object(state, piece, own, for_bot) for piece in state.groups[side]["shifted"]]
    half.pile, half.removed, half.fielded = player.pile[:], player.removed[:], list(player.fielded)
    half.deck, half.hunted, half.blind = (
        len(player.top) + len(player.deck) + len(player.bottom),
        player.hunted,
        player.blind,
    )
    knows_the_ends = own and not player.blind
    if knows_the_ends:
        half.top, half.bottom = player.top[:], player.bottom[:]
        half.library = sorted(player.deck) if for_bot or _is_searched(state, side, viewer) else []
    else:
        if _is_searched(state, side, viewer) or (own and for_bot):
            half.library = sorted(player.top + player.deck + player.bottom)
        half.top, half.bottom = [UNKNOWN] * len(player.top), [UNKNOWN] * len(player.bottom)
        if half.top and permitted(state, PLAYERS[side], "show the top card"):
            half.top[0] = player.top[0]
            if half.library:
                half.library.remove(player.top[0])
    if player.insane:  # VL-25
        half.insane = own or any("insanity" in state.cards[key].keywords for key in player.fielded)
    if for_bot:
        half.seen = list(player.seen)
    else:
        half.columns = width(state, side)
    return half


def _object(state: State, piece: Piece, own: bool, for_bot: bool) -> Object:
    seen = Object(
        piece.card if own or not piece.down else UNKNOWN,
        piece.id,
        piece.column,
        piece.exhausted,
        piece.stunned,
        piece.kind == "resource" and not piece.down,
        piece.boosted,
        piece.moved,
        list(piece.counters),
        list(piece.used),
        piece.memory,
        piece.since,
        _SEATS[piece.owner] if piece.owner != piece.side else None,
    )
    if piece.memory and not for_bot:
        seen.chosen = chosen_words(piece)
    if piece.kind == "character" and (worn := equipment_of(state, piece)):
        seen.equipment = _object(state, worn[0], own, for_bot)
        seen.more_equipment = [_object(state, gear, own, for_bot) for gear in worn[1:]]
    if not (for_bot or piece.down):
        seen.notes = notes(state, piece)
        if piece.kind == "character":
            seen.atk, seen.defense = stat(state, piece, "ATK"), stat(state, piece, "DEF")
            seen.willpower, seen.protected = stat(state, piece, "willpower"), is_protected(state, piece)
            seen.atk_terms, seen.def_terms = terms(state, piece, "ATK"), terms(state, piece, "DEF")
            seen.keywords = keywords(state, piece)
    return seen


def _followed(card: Piece, viewer: Viewer) -> Piece:
    knowers = (card.seen_by, card.owner if card.zone == "hand" else card.seen_by)
    known = not card.down or any(side >= 0 and viewer.sees(SEATS[side]) for side in knowers)
    return replace(card, card=card.card if known else UNKNOWN)


def _effect(state: State, link: Link) -> Effect:
    title = effect_name(state, link)
    text = link.text or (
        state.cards[link.card].printed.text if link.kind in ("play", "recruit", "manual") else ""
    )
    text = text or ("" if link.kind == "recruit" else power_of(link).text)
    arrows = [ref for ref in link.targets if ref > 0]
    return Effect(replace(link), title[:1].upper() + title[1:], text, _SEATS[link.side], arrows)
