"""From a view or a hand-typed position to a state."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, filterfalse
from random import Random
from typing import Any

from msgspec.structs import replace

from tablejudge.core.errors import BadInput, quote
from tablejudge.core.lists import fold
from tablejudge.core.positions import require
from tablejudge.games.vs.interface import shorthand
from tablejudge.games.vs.interface.position_checks import check_pending
from tablejudge.games.vs.interface.shorthand import NamedEffect
from tablejudge.games.vs.interface.unknown_cards import deal_the_ends, fill_in, fill_in_followed
from tablejudge.games.vs.interface.view import UNKNOWN, Effect, Half, Object, View
from tablejudge.games.vs.language.keywords import RETURN_FROM_EVASION
from tablejudge.games.vs.language.meaning import COSMIC, PLUS, Power
from tablejudge.games.vs.model.cards import Cards
from tablejudge.games.vs.model.state import (
    NOBODY,
    PHASES,
    SEATS,
    Link,
    Piece,
    Player,
    Sighting,
    State,
    attach,
    regroup,
)
from tablejudge.games.vs.rules.board.places import free_column, resources
from tablejudge.games.vs.rules.objections import snapshot
from tablejudge.games.vs.rules.stack import usual_stack

USUAL_DECK = 30
_ROWS = ("front", "support", "hidden", "hidden_support", "resources", "shifted")
_KINDS = {"resources": "resource", "worn": "equipment", "shifted": "shifted"}


def open_position(cards: Cards, decks: Sequence[Counter[str]], known: View, rng: Random) -> State:
    state = attach(State([], [], {}, [], []), cards)
    halves = known.red, known.blue
    placed = [(side, row, thing) for side, half in enumerate(halves) for row, thing in _objects(half)]
    taken = [thing.id for _, _, thing in placed if thing.id]
    taken += [gear.id for _, _, thing in placed for gear in _worn(thing) if gear.id]
    taken += [number for effect in known.chain if (number := (effect.named or effect.link).id)]
    require(len(set(taken)) == len(taken), "two things have the same id")
    ids = filterfalse(set(taken).__contains__, count(1))
    for side, row, thing in placed:
        _place(state, side, row, thing, ids)
    state.pieces = dict(sorted(state.pieces.items()))
    regroup(state)
    for piece in state.pieces.values():
        if piece.kind == "character" and not piece.column:
            piece.column = free_column(state, piece.side, piece.row, piece.hidden)
    spots = [(p.side, p.hidden, p.row, p.column) for p in state.pieces.values() if p.kind == "character"]
    require(len(set(spots)) == len(spots), "two characters stand in the same place")
    state.players = [_player(cards, known, side, rng) for side in (0, 1)]
    _restore_turn(state, known)
    state.clock = max(
        0, known.clock, *(p.since for p in state.pieces.values()), *(one.since for one in state.lasting)
    )
    if known.modifiers:
        typed = (replace(one, card=one.card and _key(cards, one.card)) for one in known.modifiers)
        shorthand.add_modifiers(state, typed)
    _restore_effects(state, known, ids)
    for card in state.outside.values():
        card.card = _key(cards, card.card, secret=True)
    for side in (0, 1):
        fill_in(state, side, decks, rng)
    fill_in_followed(state, rng)
    state.next_id = max(
        known.next_id, max([0, *state.pieces, *state.outside, *(link.id for link in state.chain)]) + 1
    )
    state.written = tuple(replace(one, card=_key(cards, one.card)) for one in known.written)
    state.by_hand = known.by_hand
    check_pending(state, known.asking)
    if known.by_hand:  # what went before is not known, so an objection will undo nothing
        state.before = snapshot(state)
    return state


def _object(thing: Object | str) -> Object:
    return Object(thing) if isinstance(thing, str) else thing


def _objects(half: Half) -> list[tuple[str, Object]]:
    return [(row, _object(thing)) for row in _ROWS for thing in getattr(half, row)]


def _worn(thing: Object) -> list[Object]:
    return [_object(gear) for gear in (thing.equipment, *thing.more_equipment) if gear]


def _keys(cards: Cards, texts: list[str], secret: bool = False) -> list[str]:
    packed = cards.pack.cards
    return [text if text in packed else _key(cards, text, secret) for text in texts] if texts else []


def _key(cards: Cards, text: str, secret: bool = False) -> str:
    if text in cards.pack.cards or (secret and text == UNKNOWN) or ("|" in text and text in cards):
        return text
    name, *details = (part.strip() for part in text.split("|"))
    if not details and not cards.titles.catalogue.title(name):
        hint = cards.titles.catalogue.hint(name) or 'give its stats, as in "Name | character | cost 3 | 4/3"'
        raise BadInput(f"the pack has no card called {quote(name)}; {hint}")
    return cards.titles.key(name, details)


def _place(state: State, side: int, row: str, thing: Object, ids: Iterator[int]) -> Piece:
    down = row == "resources" and not thing.up
    key = _key(state.cards, thing.card, down)
    kind: Any = _KINDS.get(row, "character")
    owner = SEATS.index(thing.owner) if thing.owner else side
    piece = Piece(
        thing.id or next(ids), key, side, owner, kind, "removed" if kind == "shifted" else "play", down=down
    )
    if kind == "character":
        piece.row, piece.column = "support" if row.endswith("support") else "front", thing.column
        piece.hidden = row.startswith("hidden")
    piece.exhausted, piece.stunned = thing.exhausted or thing.stunned, thing.stunned
    piece.boosted, piece.moved, piece.since, piece.memory = (
        thing.boosted,
        thing.moved,
        thing.since,
        thing.memory,
    )
    piece.counters = tuple(
        PLUS if fold(kind).removesuffix("counter") == "11" else kind for kind in thing.counters
    )
    if thing.used or thing.chosen:
        shorthand.note_history(piece, state.cards[key], thing.used, thing.chosen)
    if thing.counters:
        require(piece.counters.count(COSMIC) <= 1, "a character has one cosmic counter at most")
    if thing.stunned or thing.equipment or thing.more_equipment:
        require(kind == "character", "only a character can be stunned or equipped")
    if kind in ("character", "equipment") and state.cards[key].kind != kind:
        require(False, f"{state.cards[key].title} is no {kind}")
    state.pieces[piece.id] = piece
    for gear in _worn(thing):
        _place(state, side, "worn", gear, ids).wearer = piece.id
    return piece


def _player(cards: Cards, known: View, side: int, rng: Random) -> Player:
    half = known.blue if side else known.red
    hand, deck, top, bottom = (
        _keys(cards, z, True) for z in (half.hand, half.library, half.top, half.bottom)
    )
    pile, removed, fielded = (_keys(cards, z) for z in (half.pile, half.removed, half.fielded))
    listed = len(deck) + len(top) + len(bottom)
    size = half.deck if half.deck is not None else listed if deck else max(listed, USUAL_DECK)
    unplaced = min(len(deck), top.count(UNKNOWN) + bottom.count(UNKNOWN))
    require(size >= listed or size == listed - unplaced, "a deck is smaller than the cards listed in it")
    deck += [UNKNOWN] * (size - listed)
    seen = tuple(Sighting(_key(cards, one.card), one.places) for one in half.seen)
    player = Player(
        half.endurance,
        hand,
        deck,
        top,
        bottom,
        pile,
        removed,
        tuple(fielded),
        seen,
        half.hunted,
        half.insane,
        half.blind,
    )
    if size < listed:
        deal_the_ends(player, [card for card in known.outside if card.owner == side], rng)
    return player


def _restore_turn(state: State, known: View) -> None:
    state.turn, state.period, state.passed, state.result = known.turn, known.step, known.passed, known.result
    state.initiative = SEATS.index(known.initiative)
    state.primary = SEATS.index(known.primary or known.initiative)
    if state.period not in PHASES:
        require(state.primary == state.initiative, "outside a step the initiative holder is primary")
    state.priority = SEATS.index(known.priority) if known.priority else state.primary ^ known.passed
    state.acted = SEATS.index(known.acted) if known.acted else NOBODY
    fresh = (
        len(resources(state, state.primary)) if state.period == "recruit" else int(state.period == "resource")
    )
    state.points = fresh if known.points is None else known.points
    state.attack, state.overruled = known.attack and replace(known.attack), known.overruled
    state.lasting, state.recovering = tuple(known.lasting), tuple(known.recovering)
    state.history, state.attacks, state.reserved = tuple(known.history), known.attacks, tuple(known.reserved)
    state.outside = {card.id: replace(card) for card in known.outside}
    state.first = SEATS.index(known.first or known.initiative)


def _restore_effects(state: State, known: View, ids: Iterator[int]) -> None:
    decider = SEATS.index(known.decider) if known.decider else state.priority
    for effects, links in ((known.chain, state.chain), (known.waiting, state.waiting)):
        for effect in effects:
            waiting, given = links is state.waiting, effect.named or effect.link
            link = replace(given, card=given.card and _key(state.cards, given.card))
            link.id = link.id or (0 if waiting else next(ids))
            if isinstance(link, Link):
                links.append(link)
            else:
                require(link.stage == "targets" or not waiting, "a waiting trigger has not begun")
                shorthand.add_effect(state, _named(state, effect, link), decider, waiting)
    if state.result:
        state.steps = []
    else:
        asked = {"set-up": ("initiative", "mulligan"), "wrap-up": ("recover",)}.get(state.period)
        require(known.steps or not asked or known.asking in asked, f"the {state.period} is a question")
        require(known.asking or decider == state.priority, "whoever has priority decides")
        state.steps = [*known.steps] or state.steps or usual_stack(state, known.asking, decider)


def _named(state: State, effect: Effect, named: NamedEffect) -> NamedEffect:
    """A replay of version 1 gives an effect's wording and arrows, and not its number and targets."""
    if effect.text == RETURN_FROM_EVASION.text:
        named.kind = "return"
    if named.kind in ("power", "trigger"):
        powers = shorthand.numbered_powers(card := state.cards[named.card])
        wordings = [(one if isinstance(one, Power) else one.power).text for one in powers]
        named.power = wordings.index(effect.text) if effect.text in wordings else named.power
        require(card.manual or named.power < len(powers), "an effect names a power that does not exist")
    if effect.arrows and not named.targets:
        named.targets = (tuple(effect.arrows),)
    named.held |= named.kind in ("play", "recruit") and not named.source
    return named
