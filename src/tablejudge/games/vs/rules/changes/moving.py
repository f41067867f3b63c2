"""Entering and leaving play, and moving within it (VL-48 to VL-52, VL-70)."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from tablejudge.games.vs.language.meaning import COSMIC, OPPONENT, SHIFT, Is, nodes
from tablejudge.games.vs.model import sightings
from tablejudge.games.vs.model.names import named, say
from tablejudge.games.vs.model.orders import Ref
from tablejudge.games.vs.model.pack import title_of
from tablejudge.games.vs.model.sightings import NOWHERE
from tablejudge.games.vs.model.state import NAMES, Link, Piece, Row, State, regroup
from tablejudge.games.vs.rules.board.active import covers, texts
from tablejudge.games.vs.rules.board.places import equipment_of, free_column
from tablejudge.games.vs.rules.board.scope import Scope, fits, size
from tablejudge.games.vs.rules.board.values import forbidden, last_values, qualities, rules_on
from tablejudge.games.vs.rules.changes import objects, zones
from tablejudge.games.vs.rules.changes.triggers import fire, remember

_PUBLIC = ("pile", "removed", "chain")
_ZONES: dict[str, Any] = {"top": "deck", "bottom": "deck", "": "gone"}


def _take(state: State, card: Piece) -> Ref:
    """Out of wherever it is. Gives the secret place that it was in."""
    if card.id not in state.pieces:
        return zones.take(state, card)
    if card.kind == "character":
        objects.withdraw(state, card)
    elif card.down:
        state.chance.peek()
    objects.text_changes(state, card)
    state.groups[card.side][card.kind].remove(state.pieces.pop(card.id))
    state.outside[card.id], card.seen_by = card, card.side
    if card.kind == "shifted":
        card.kind, state.texts = "card", None
    if any(one.piece == card.id for one in state.lasting):
        state.lasting, state.texts = tuple(one for one in state.lasting if one.piece != card.id), None
    if card.down and card.owner != card.side:  # whoever controlled it has looked at it
        sightings.note(state.players[card.side], card.card, card.id, NOWHERE, shown=True)
        card.down = False
    return card.id if card.down else NOWHERE


def send(state: State, cards: Sequence[Piece], place: str) -> None:
    """Each goes to a zone of its owner's, or with no `place` wherever the caller puts it. All go at once."""
    leaving = [piece for piece in cards if piece.zone == "play"]
    worn = [gear for piece in leaving if piece.kind == "character" for gear in equipment_of(state, piece)]
    dropped = [gear for gear in worn if not any(gear is piece for piece in cards)]
    lasts = [(piece, last_values(state, piece)) for piece in leaving if piece.kind == "character"]
    for piece in (*leaving, *dropped):
        fire(state, "leaves play", (piece,))
        if place == "pile" or any(piece is gear for gear in dropped):
            fire(state, "enters the pile", (piece,))
    for gear in dropped:
        if state.log:
            say(state, f"{named(state, gear.id)} goes to the KO'd pile without its wearer.", "CR-34", gear.id)
        _place(state, gear, "pile")
    for piece in sorted(cards, key=lambda piece: piece.kind == "character") if worn else cards:
        _place(state, piece, place)
    for piece, last in lasts:
        piece.last = last


def _place(state: State, card: Piece, place: str) -> None:
    source = _take(state, card)
    card.down = card.down and place not in _PUBLIC
    target = zones.put(state, card.owner, place, card.card) if place not in ("", "chain") else NOWHERE
    if place:
        sightings.note(state.players[card.owner], card.card, source, target, shown=not card.down)
    if place in ("top", "bottom") and card.down and card.zone == "deck" and card.seen_by != card.owner:
        state.players[card.owner].blind = True
    if card.kind != "character":
        card.row = "bottom" if place == "bottom" else ""
    card.zone = _ZONES.get(place, place)


def can_be_knocked_out(state: State, piece: Piece, *by: Piece) -> bool:
    return piece.zone == "play" and not forbidden(state, piece, "be KO'd", *by)


def knock_out(state: State, pieces: Sequence[Piece], rule: str = "", *by: Piece) -> list[Piece]:
    """All at one moment, so each sees the others go. Gives those that could be KO'd."""
    fallen = []
    for piece in pieces:
        if can_be_knocked_out(state, piece, *by):
            if state.log:
                was = f" ({title_of(piece.card)})" if piece.down else ""
                say(state, f"{NAMES[piece.side]}'s {named(state, piece.id)}{was} is KO'd.", rule, piece.id)
            fire(state, "is KO'd", (piece,))
            fallen.append(piece)
        elif state.log:
            say(state, f"{named(state, piece.id)} cannot be KO'd.", rule, piece.id)
    send(state, fallen, "pile")
    return fallen


def apply_uniqueness(state: State, card: Piece, side: int) -> None:
    """Only a recruit or a flip applies it (VS-54, VS-55, VS-61, VS-64), and by name alone (CR-27, VL-45).

    It is not a KO, so nothing prevents it and no KO trigger sees it (VS-58, VS-59).
    """
    printed = state.cards[card.card]
    if not printed.unique or forbidden(state, card, "be unique"):
        return
    group = state.groups[side].get(printed.kind, state.groups[side]["resource"])
    older = [p for p in group if not p.down and p is not card and printed.name in qualities(state, p, "name")]
    older = [piece for piece in older if not forbidden(state, piece, "be unique")]  # VL-46
    for piece in older if state.log else ():
        say(state, f"{named(state, piece.id)} is put into the KO'd pile by uniqueness.", "VS-56", piece.id)
    if older:
        send(state, older, "pile")


def _arrive(state: State, card: Piece, new: Piece) -> Piece:
    """The card becomes a new object, which has only what it was played with."""
    if card.zone == "play" and not card.down:
        send(state, [card], "")
        source: Ref = NOWHERE
    else:
        source = _take(state, card)
    secret = new.down and card.down and card.owner == new.side
    sightings.note(state.players[card.owner], card.card, source, new.id if secret else NOWHERE, not secret)
    if new.down and not secret:
        sightings.note(state.players[new.side], card.card, NOWHERE, new.id, shown=not card.down)
    card.zone = "gone"
    return add(state, new)


def add(state: State, piece: Piece) -> Piece:
    state.next_id += 1
    state.pieces[piece.id] = piece
    state.groups[piece.side][piece.kind].append(piece)
    if not piece.down:
        objects.text_changes(state, piece)
    return piece


def new_resource(state: State, key: str, side: int, owner: int) -> Piece:
    return Piece(state.next_id, key, side, owner, "resource", down=True)


def enter_the_row(state: State, card: Piece, side: int) -> Piece:
    return _arrive(state, card, new_resource(state, card.card, side, card.owner))


def shift_out(state: State, card: Piece, counters: int) -> Piece:
    """VL-29."""
    new = Piece(state.next_id, card.card, card.owner, card.owner, "shifted", "removed")
    new.counters = (SHIFT,) * min(counters, objects.MOST_COUNTERS)
    return _arrive(state, card, new)


def enter(
    state: State, card: Piece, side: int, how: str, row: Row, hidden: bool, wearer: Piece | None
) -> Piece:
    """A character or equipment enters ready (CR-17), in the row's first free place (VS-H05)."""
    if how in ("recruited", "substituted", "shifted in"):  # VL-24, VL-31
        apply_uniqueness(state, card, side)  # before it enters play (VS-62)
    new = Piece(state.next_id, card.card, side, card.owner, "equipment" if wearer else "character")
    if wearer:
        new.wearer = wearer.id
    else:
        new.row, new.hidden, new.column = row, hidden, free_column(state, side, row, hidden)
    if how == "recruited":
        new.boosted, new.memory = card.boosted, card.memory
    _arrive(state, card, new)
    if how == "recruited":
        state.history = tuple(
            replace(past, other=(new.id, *past.other[1:]))
            if past.other and past.other[0] == card.id
            else past
            for past in state.history
        )
        remember(state, "is recruited", (new,))
    if state.log and wearer:
        line = f"{named(state, wearer.id)} is equipped with {named(state, new.id)}."
        say(state, line, "CR-34", wearer.id, new.id)
    elif state.log:
        place, rule = ("hidden area", "CR-54") if hidden else (f"{row} row", "")
        say(state, f"{named(state, new.id)} enters {NAMES[side]}'s {place}.", rule, new.id)
    _as_it_enters(state, card, new, how)
    fire(state, "enters play", (new,))
    return new


def _as_it_enters(state: State, card: Piece, new: Piece, how: str) -> None:
    keywords = state.cards[new.card].keywords
    if "cosmic" in keywords and "cosmic surge" not in keywords and how != "stunned":  # CR-51, VL-05
        new.counters = (COSMIC,)
    for one in (state.texts or texts(state)).active.get("enters", ()):
        if at := covers(state, one, new) or (card.id != 0 and covers(state, one, card)):
            if one.ability.kind:
                objects.change_counters(state, new, one.ability.kind, size(one.ability.amount, at))
            else:
                new.exhausted = True
    if how in ("exhausted", "stunned"):
        new.exhausted, new.stunned = True, how == "stunned"
        objects.text_changes(state, new)


def suits_the_area(state: State, key: str, hidden: bool) -> bool:
    """VL-04, VL-52."""
    card = state.cards[key]
    if "concealed optional" in card.keywords:
        return True
    return hidden == ("concealed" in card.keywords or Is("hidden") in nodes(card.text.wearer))


def can_wear(state: State, wearer: Piece, gear: Piece) -> bool:
    """CR-34, CR-35, VS-H22."""
    card = state.cards[gear.card]
    if (
        card.kind != "equipment"
        or wearer.kind != "character"
        or wearer.zone != "play"
        or gear.wearer == wearer.id
    ):
        return False
    if not suits_the_area(state, gear.card, wearer.hidden) or forbidden(state, wearer, "wear"):
        return False
    side = gear.owner if getattr(card.text.wearer, "whose", None) == OPPONENT else wearer.side
    if card.text.wearer and not fits(wearer, card.text.wearer, Scope(state, Link(side, "power", card.key))):
        return False
    worn: list[Any] = [*equipment_of(state, wearer), gear]
    return len(worn) == 1 or any(
        len(worn) <= one.ability.most and all(fits(piece, one.ability.other, at) for piece in worn)
        for one, at in rules_on(state, wearer, "wear", True)
    )


def transfer(state: State, gear: Piece, wearer: Piece) -> None:
    gear.wearer, gear.side, state.texts = wearer.id, wearer.side, None
    regroup(state)
    if state.log:
        say(
            state,
            f"{named(state, gear.id)} moves onto {named(state, wearer.id)}.",
            "CR-35",
            gear.id,
            wearer.id,
        )


def stand(state: State, piece: Piece, row: Row, hidden: bool, column: int = 0) -> None:
    """Equipment that does not suit its wearer's new area goes to the KO'd pile (VL-51)."""
    if (row, hidden) != (piece.row, piece.hidden) or column:
        piece.column = column or free_column(state, piece.side, row, hidden)
        piece.row, piece.hidden = row, hidden
    if unsuited := [
        gear for gear in equipment_of(state, piece) if not suits_the_area(state, gear.card, hidden)
    ]:
        for gear in unsuited if state.log else ():
            say(state, f"{named(state, gear.id)} cannot follow, and goes to the KO'd pile.", "VL-51", gear.id)
        send(state, unsuited, "pile")
