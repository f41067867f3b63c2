"""From a view or a hand-typed position to a state."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, filterfalse
from random import Random
from typing import Literal

from msgspec.structs import replace

from tablejudge.core.errors import BadInput, quote
from tablejudge.core.positions import require
from tablejudge.games.vs.interface.unknown_cards import fill_in
from tablejudge.games.vs.interface.view import UNKNOWN, Half, Object, View
from tablejudge.games.vs.model.cards import Cards
from tablejudge.games.vs.model.state import (
    NOBODY,
    PHASES,
    SEATS,
    Link,
    Piece,
    Player,
    Row,
    Sighting,
    State,
    attach,
    regroup,
)
from tablejudge.games.vs.rules import written
from tablejudge.games.vs.rules.attacking import CheckAttack
from tablejudge.games.vs.rules.board import COSMIC, resources
from tablejudge.games.vs.rules.combat import Conclude
from tablejudge.games.vs.rules.effects import pending
from tablejudge.games.vs.rules.effects.chain import Settle
from tablejudge.games.vs.rules.effects.choosing import power_of
from tablejudge.games.vs.rules.objections import snapshot
from tablejudge.games.vs.rules.objects import free_column
from tablejudge.games.vs.rules.priority import Priority
from tablejudge.games.vs.rules.recovery import EndTurn
from tablejudge.games.vs.rules.step import Asking, Step, _Question, options
from tablejudge.games.vs.rules.turn import PRIORITY_IN, BeginTurn, EndPeriod

USUAL_DECK = 30
_QUESTIONS = {kind.asking: kind for kind in _Question.__subclasses__()}
_KINDS: dict[Row, Literal["character", "equipment", "resource"]] = {
    "resource": "resource",
    "worn": "equipment",
}


def open_position(cards: Cards, decks: Sequence[Counter[str]], known: View, rng: Random) -> State:
    state = attach(State([], [], {}, [], []), cards)
    halves = known.red, known.blue
    placed = [(side, row, thing) for side, half in enumerate(halves) for row, thing in _objects(half)]
    taken = [thing.id for _, _, thing in placed if thing.id]
    taken += [worn.id for _, _, thing in placed if isinstance(worn := thing.equipment, Object) and worn.id]
    taken += [effect.link.id for effect in known.chain if effect.link.id]
    require(len(set(taken)) == len(taken), "two things have the same id")
    ids = filterfalse(set(taken).__contains__, count(1))
    for side, row, thing in placed:
        _place(state, side, row, thing, ids)
    state.pieces = dict(sorted(state.pieces.items()))
    regroup(state)
    for piece in state.pieces.values():
        if piece.kind == "character" and not piece.column:
            piece.column = free_column(state, piece.side, piece.row)
    spots = [(p.side, p.row, p.column) for p in state.pieces.values() if p.kind == "character"]
    require(len(set(spots)) == len(spots), "two characters stand in the same place")
    state.players = [_player(cards, half) for half in halves]
    _restore_turn(state, known)
    for link in state.chain + state.waiting:
        link.card = link.card and _key(cards, link.card)
    for side in (0, 1):
        fill_in(state, side, decks, rng)
    for link in state.chain:
        link.id = link.id or next(ids)
    state.next_id = max(known.next_id, max([0, *state.pieces, *(link.id for link in state.chain)]) + 1)
    state.written = tuple(replace(one, card=_key(cards, one.card)) for one in known.written)
    for effect, link in zip(known.chain + known.waiting, state.chain + state.waiting, strict=True):
        _read_effect(state, link, typed=not effect.title)
    pending.read_missing(state)
    _check_pending(state, known.asking)
    if known.by_hand:  # what went before is not known, so an objection will undo nothing
        state.by_hand, state.before = known.by_hand, snapshot(state)
    return state


def _object(thing: Object | str) -> Object:
    return Object(thing) if isinstance(thing, str) else thing


def _objects(half: Half) -> list[tuple[Row, Object]]:
    rows: dict[Row, list[Object | str]] = {
        "front": half.front,
        "support": half.support,
        "hidden": half.hidden,
        "resource": half.resources,
    }
    return [(row, _object(thing)) for row, things in rows.items() for thing in things]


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


def _place(state: State, side: int, row: Row, thing: Object, ids: Iterator[int]) -> Piece:
    down = row == "resource" and not thing.up
    key = _key(state.cards, thing.card, down)
    kind = _KINDS.get(row, "character")
    piece = Piece(
        thing.id or next(ids),
        key,
        side,
        SEATS.index(thing.owner) if thing.owner else side,
        kind,
        row,
        thing.column if kind == "character" else 0,
        thing.exhausted or thing.stunned,
        thing.stunned,
        down,
        thing.boosted,
        thing.moved,
        counters=tuple(thing.counters),
        used=tuple(thing.used),
        teams=tuple(thing.chosen),
    )
    if thing.counters:
        require(piece.counters.count(COSMIC) <= 1, "a character has one cosmic counter at most")
    if thing.stunned or thing.equipment:
        require(kind == "character", "only a character can be stunned or equipped")
    if kind != "resource" and state.cards[key].kind != kind:
        require(False, f"{state.cards[key].title} is no {kind}")
    state.pieces[piece.id] = piece
    if thing.equipment:
        gear = _place(state, side, "worn", _object(thing.equipment), ids)
        gear.mate, piece.mate = piece.id, gear.id
    return piece


def _player(cards: Cards, half: Half) -> Player:
    hand, deck, top, bottom = (
        _keys(cards, z, True) for z in (half.hand, half.library, half.top, half.bottom)
    )
    pile, removed, fielded = (_keys(cards, z) for z in (half.pile, half.removed, half.fielded))
    listed = len(deck) + len(top) + len(bottom)
    size = half.deck if half.deck is not None else listed if deck else max(listed, USUAL_DECK)
    require(size >= listed, "a deck is smaller than the cards listed in it")
    deck += [UNKNOWN] * (size - listed)
    seen = tuple(Sighting(_key(cards, one.card), one.places) for one in half.seen)
    return Player(half.endurance, hand, deck, top, bottom, pile, removed, tuple(fielded), seen)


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
    state.chain = [replace(effect.link) for effect in known.chain]
    state.waiting = [replace(effect.link) for effect in known.waiting]
    state.attack, state.overruled = known.attack and replace(known.attack), known.overruled
    state.modifiers, state.recovering = tuple(known.modifiers), tuple(known.recovering)
    decider = SEATS.index(known.decider) if known.decider else state.priority
    if not state.result:
        require(known.asking or decider == state.priority, "whoever has priority decides")
        state.steps = _steps(state, known.asking, decider)


def _steps(state: State, asking: Asking, side: int) -> list[Step]:
    """The stack that play would have built on its way here."""
    question = [_QUESTIONS[asking](side)] if asking else []
    if asking in ("initiative", "mulligan"):
        return [BeginTurn(), *question]
    if asking == "recover":
        return [BeginTurn(), EndTurn(), *question]
    steps = [EndPeriod(), PRIORITY_IN[state.period]]
    if state.attack and asking != "strike":
        steps += CheckAttack() if state.attack.stage in ("choosing", "proposed") else Conclude(), Priority()
    return [*steps, *question] if asking in ("", "attack", "strike") else [*steps, Settle(), *question]


def _check_pending(state: State, asking: Asking) -> None:
    pieces, attack = state.pieces, state.attack
    for modifier in state.modifiers:
        require(
            modifier.piece in pieces and modifier.source in (0, *pieces), "a modifier is on or from nothing"
        )
    require(all(n in pieces and pieces[n].stunned for n in state.recovering), "only the stunned recover")
    for link in state.chain + state.waiting:
        require(not (fault := pending.fault(state, link, power_of(link))), fault)
    if attack:
        require(state.period == "attack", "an attack needs an attack step")
        fighters = (*attack.attackers, attack.defender) if attack.defender > 0 else attack.attackers
        require(len({*fighters}) == len(fighters), "a character is in an attack twice")
        for number in fighters:
            piece = pieces.get(number)
            require(
                piece.kind == "character" if piece else attack.stage == "proposed", "only characters fight"
            )
        require(attack.attackers or attack.stage in ("begun", "failed"), "a proposal needs an attacker")
    if state.result:
        return
    unready = [link for link in state.chain if link.stage != "ready"]
    half_played = bool(unready and unready[-1] is state.chain[-1])
    require(asking in ("accept", "allow") or (asking == "effect") == half_played, "an effect is half played")
    require(all(written.is_written(one.card) for one in state.written), "nobody wrote a card of the pack")
    due = written.due(state)
    require(asking != "accept" or (due and due.side != state.decider), "there is no card to accept")
    require((asking == "attack") == bool(attack and attack.stage == "choosing"), "an attack is half proposed")
    require(asking != "strike" or (attack and attack.stage == "begun"), "there is no team attack to answer")
    require(asking != "order" or state.waiting, "there are no triggers to order")
    require((asking in ("initiative", "mulligan")) == (state.period == "set-up"), "the set-up is a question")
    require((asking == "recover") == (state.period == "wrap-up"), "the wrap-up is a question")
    require(options(state), "nobody can go on")


def _read_effect(state: State, link: Link, typed: bool) -> None:
    """One from an older version's view is left for `read_missing`, since its card may read otherwise now."""
    require(link.card or link.kind in ("draw", "do"), "an effect needs its card")
    if link.effect:
        usual = link.effect == state.cards[link.card].play or link.effect in state.cards[link.card].powers
        require(usual or pending.can_be_carried_out(link.effect), "an effect makes no sense")
    elif typed and pending.is_unread(link):
        link.effect, link.power = pending.todays_reading(state, link), 0
        require(link.effect, "an effect names a power that does not exist")
