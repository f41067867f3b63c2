"""Instructions that move things, and the questions of where exactly they go."""

from typing import cast

from msgspec.structs import replace

from tablejudge.core.errors import either
from tablejudge.core.events import Seat
from tablejudge.games.vs.language.meaning import Bound, Choose, Every, Exchange, Move, Repeat
from tablejudge.games.vs.model.names import named, say
from tablejudge.games.vs.model.orders import DONE, Order
from tablejudge.games.vs.model.pack import title_of
from tablejudge.games.vs.model.state import NAMES, PLAYERS, SEATS, Count, Piece, Row, State
from tablejudge.games.vs.rules.board.places import characters, width
from tablejudge.games.vs.rules.board.scope import Scope, select, sides, size
from tablejudge.games.vs.rules.changes import links, moving, objects
from tablejudge.games.vs.rules.changes.triggers import fire
from tablejudge.games.vs.rules.effects import possible
from tablejudge.games.vs.rules.effects.questions import PLACES, EffectQuestion, tell_of_no_stats
from tablejudge.games.vs.rules.effects.running import PERFORM, do
from tablejudge.games.vs.rules.effects.verbs import affected

_OUT_OF_PLAY = ("hand", "pile", "removed", "top", "bottom", "deck", "chain")
_NEXT, _UNORDERED = Bound("next on top"), Bound("still to put on top")


def _move(move: Move, at: Scope) -> None:
    state, link = at.state, at.link
    pieces = affected(move, at)
    if state.log:
        tell_of_no_stats(state, possible.lacking_stats(move, select(move.things, at), state))
    ids = [piece.id for piece in pieces]
    if move.things != _NEXT:
        links.bind(link, move.name, ids)
    if isinstance(move.things, Bound) and link.bound.get(f"part of {move.things.name}"):
        links.note_shortfall(link, move.name, short=True)
    links.bind(link, "followed", [number for number in ids if number > 0], more=True)
    for name in ("rest", _UNORDERED.name):
        if name in link.bound:
            links.bind(link, name, [number for number in link.bound[name] if number not in ids])
    if move.to == "top" and len({piece.card for piece in pieces}) > 1:  # VS-H18
        links.bind(link, _UNORDERED.name, ids)
        one = replace(move, things=_NEXT)
        pick = Choose(_NEXT.name, Every(zones=(), among=_UNORDERED), by=move.by, secret=True, then=one)
        return do(state, (Repeat(len(ids), (pick, one)),))
    if move.to in _OUT_OF_PLAY and move.shifted is None:
        if state.log and pieces and move.to != "chain":
            _tell_of_going(pieces, move, at)
        return moving.send(state, pieces, move.to)
    for piece in reversed(pieces):
        state.steps.append(Arrive(possible.side_for(move, piece, at), move, piece.id))


def _tell_of_going(pieces: list[Piece], move: Move, at: Scope) -> None:
    """A move between secret places shows nothing."""
    state, where = at.state, PLACES[move.to]
    assert state.log
    for piece in pieces:
        if piece.id in state.pieces:
            was = f" ({title_of(piece.card)})" if piece.down and move.to in ("pile", "removed") else ""
            name = named(state, piece.id)
            say(state, f"{name[0].upper()}{name[1:]}{was} goes to {where}.", "", piece.id)
    for zone in dict.fromkeys(piece.zone for piece in pieces if piece.id not in state.pieces):
        cards = [piece for piece in pieces if piece.zone == zone and piece.id not in state.pieces]
        by = next(iter(sides(move.by, at)), at.link.side)
        line = f"{NAMES[by]} moves {{}} from the {zone} to {where}."
        if (zone, move.to) == ("deck", "hand") and cards[0].id in at.link.bound.get("searched", ()):
            line = f"{NAMES[by]} searches the deck and takes {{}}."
        titles, owner = either((title_of(card.card) for card in cards), "and"), cards[0].owner
        if move.to in ("pile", "removed") or not any(card.down for card in cards):
            state.log.say(line.replace("{}", titles))
            continue
        unseen = line.replace("{}", "a card" if len(cards) == 1 else f"{len(cards)} cards")
        knower = owner if "hand" in (zone, move.to) else cards[0].seen_by
        if knower < 0:
            state.log.say(unseen)
        else:
            state.log.tell(SEATS[knower], line.replace("{}", titles), otherwise=unseen)


class Arrive(EffectQuestion, frozen=True):
    """One piece goes to a place on the table. It asks only for a wearer or an area that is left open."""

    move: Move
    piece: int

    def _card(self, state: State) -> Piece:
        return state.pieces.get(self.piece) or state.outside[self.piece]

    def _open(self, state: State) -> list[Order]:
        card, to = self._card(state), self.move.to
        if to not in ("play", "front", "support", "position") or (
            card.zone == "play" and card.kind != "resource"
        ):
            return []
        if self.move.enters == "taken":
            return []
        if state.cards[card.card].kind == "equipment":
            return [Order("choose", piece.id) for piece in possible.wearers(state, card, self.side)]
        optional = "concealed optional" in state.cards[card.card].keywords  # VL-08
        return [Order("choose", "visible"), Order("choose", "hidden")] if optional else []

    def asked(self, state: State) -> tuple[Seat, ...]:
        return (SEATS[self.side],) if len(self._open(state)) > 1 else ()

    def options(self, state: State, seat: Seat) -> list[Order]:
        return self._open(state)

    def label(self, state: State, order: Order) -> str:
        return f"{str(order.ref).title()} area"

    def prompt(self, state: State, seat: Seat) -> str:
        card = state.cards[self._card(state).card]
        return f"Choose {'who wears' if card.kind == 'equipment' else 'the area for'} {card.short}."

    def run(self, state: State) -> None:
        self.answer(next(iter(self._open(state)), DONE), Scope(state, state.chain[-1]))

    def answer(self, order: Order, at: Scope) -> None:
        state, move, card = at.state, self.move, self._card(at.state)
        if not possible.able(move, card, at):
            return None
        if card.zone == "play" and move.shifted is None and not _enters(move, card):
            return self._within_play(card, at)
        if move.shifted is not None:
            new = moving.shift_out(state, card, max(0, size(move.shifted, at)))
            if state.log:
                say(
                    state,
                    f"{named(state, new.id)} is shifted, with {len(new.counters)} counters.",
                    "VL-29",
                    new.id,
                )
        elif move.to == "resource":
            new = self._into_the_row(card, state)
        else:
            new = self._into_play(card, order, at)
        links.rebind(at.link, card.id, new.id)

    def _into_the_row(self, card: Piece, state: State) -> Piece:
        secret = card.down
        new = moving.enter_the_row(state, card, self.side)
        if state.log:
            line = f"{{}} goes face down into {NAMES[self.side]}'s resource row, as #{new.id}."
            mine, about = line.replace("{}", title_of(new.card)), [f"#{new.id}"]
            if secret:
                state.log.tell(SEATS[self.side], mine, otherwise=line.replace("{}", "A card"), about=about)
            else:
                state.log.say(mine, about=about)
        return new

    def _into_play(self, card: Piece, order: Order, at: Scope) -> Piece:
        state, move = at.state, self.move
        wearers = (
            select(move.onto, at)
            if move.onto
            else [state.pieces[order.ref]]
            if order.ref in state.pieces
            else []
        )
        wearer = next((one for one in wearers if moving.can_wear(state, one, card)), None)
        keywords = state.cards[card.card].keywords
        concealed = "concealed" in keywords and "concealed optional" not in keywords  # CR-54
        hidden = "hidden" in (order.ref, move.to) or (concealed and move.to != "visible")
        side, row = wearer.side if wearer else self.side, "support" if move.to == "support" else "front"
        new = moving.enter(state, card, side, move.enters, cast(Row, row), hidden, wearer)
        if move.enters == "substituted":
            fire(state, "substitutes", (PLAYERS[side],), (new,))
        if not wearer and move.to in ("play", "position") and _is_after_formation(state, side):
            state.steps.append(Position(side, new.id))
        return new

    def _within_play(self, piece: Piece, at: Scope) -> None:
        state, move = at.state, self.move
        if move.onto:
            return moving.transfer(
                state, piece, next(p for p in select(move.onto, at) if moving.can_wear(state, p, piece))
            )
        taken = piece.side != self.side
        if taken:
            objects.change_control(state, piece, self.side)
        if piece.kind != "character" or move.enters == "taken":
            return None
        hidden = move.to == "hidden" or (piece.hidden and move.to != "visible" and not taken)
        moving.stand(state, piece, move.to if move.to in ("front", "support") else piece.row, hidden)
        if move.enters == "exhausted" and not piece.exhausted:
            objects.exhaust(state, piece)
        if state.log and move.to in PLACES:
            say(state, f"{named(state, piece.id)} goes to {PLACES[move.to]}.", "VL-50", piece.id)
        if move.to in ("position", "play") or (
            move.to in ("hidden", "visible") and _is_after_formation(state, self.side)
        ):
            state.steps.append(Position(next(iter(sides(move.by, at)), self.side), piece.id, move.must_move))


def _enters(move: Move, piece: Piece) -> bool:
    """Whether something in play leaves it, to come back as another kind of object."""
    if move.to == "resource":
        return piece.kind != "resource"
    return piece.kind == "resource" and move.enters != "taken"


def _is_after_formation(state: State, side: int) -> bool:
    """Before its controller's formation step, they will place it then (VS-H05)."""
    if state.period in ("resource", "recruit", "formation"):
        return state.primary != side == state.first
    return state.period in ("combat", "attack")


class Position(EffectQuestion, frozen=True):
    """A character may go to any empty place in its area (VL-50)."""

    rules = ("VL-50",)
    piece: Count
    must_move: bool = False

    def options(self, state: State, seat: Seat) -> list[Order]:
        piece = state.pieces[self.piece]
        taken = {(p.row, p.column) for p in characters(state, piece.side) if p.hidden == piece.hidden}
        columns = range(1, width(state, piece.side, piece.hidden) + 1)
        places = [(row, column) for row in ("front", "support") for column in columns]
        moves = [Order("move", piece.id, column, row) for row, column in places if (row, column) not in taken]
        return moves if moves and self.must_move else [*moves, DONE]

    def answer(self, order: Order, at: Scope) -> None:
        state, piece = at.state, at.state.pieces[self.piece]
        if order.verb == "move":
            moving.stand(state, piece, cast(Row, order.word), piece.hidden, order.number)
            if state.log:
                say(
                    state,
                    f"{NAMES[self.side]} moves {named(state, piece.id)} to {order.word} {order.number}.",
                    "VL-50",
                    piece.id,
                )

    def label(self, state: State, order: Order) -> str:
        return "Leave it there"

    def prompt(self, state: State, seat: Seat) -> str:
        other = "" if self.must_move else ", or leave it where it is"
        return f"Choose an empty place for {named(state, self.piece)}{other}."


def _exchange(exchange: Exchange, at: Scope) -> None:
    state, pieces = at.state, [piece for piece in select(exchange.things, at) if piece.id in at.state.pieces]
    if len(pieces) != 2 or pieces[0].kind != pieces[1].kind:
        return
    links.bind(at.link, exchange.name, [piece.id for piece in pieces])
    if state.log:
        line = f"{either((named(state, piece.id) for piece in pieces), 'and')} change places."
        say(state, line[0].upper() + line[1:], "VL-50", pieces[0].id, pieces[1].id)
    places = [(piece.side, piece.row, piece.hidden, piece.column) for piece in reversed(pieces)]
    for piece, (side, row, hidden, column) in zip(pieces, places, strict=True):
        if side != piece.side:
            objects.change_control(state, piece, side)
        if piece.kind == "character":
            moving.stand(state, piece, row, hidden, column)


PERFORM.update({Move: _move, Exchange: _exchange})
