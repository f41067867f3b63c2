"""The three steps that each player takes in the build phase (CR-12 to CR-14)."""

from typing import cast

from tablejudge.games.vs.model import sightings
from tablejudge.games.vs.model.names import named, say
from tablejudge.games.vs.model.orders import Order
from tablejudge.games.vs.model.pack import title_of
from tablejudge.games.vs.model.state import NAMES, NOBODY, SEATS, Row, State
from tablejudge.games.vs.rules import plays
from tablejudge.games.vs.rules.board.places import characters, free_column, in_one_area, width
from tablejudge.games.vs.rules.changes import moving
from tablejudge.games.vs.rules.priority import Priority
from tablejudge.games.vs.rules.step import Why


class ResourceStep(Priority, frozen=True):
    rules = ("CR-12",)
    verb, ending = "resource", "No resource"

    def own_prompt(self, state: State) -> str:
        if not state.points:
            return ""
        return "You may put any card from your hand face down as a resource. Each gives a recruit point."

    def own_options(self, state: State, side: int) -> list[Order]:
        hand = state.players[side].hand
        return [Order("resource", key) for key in dict.fromkeys(hand)] if state.points else []

    def why_not_own(self, state: State, order: Order) -> Why:
        return "CR-12", "you may put one card from your hand into the resource row each turn"

    def apply_own(self, state: State, side: int, order: Order) -> None:
        player, key = state.players[side], str(order.ref)
        player.hand.remove(key)
        piece = moving.add(state, moving.new_resource(state, key, side, side))
        sightings.note(player, key, "hand", piece.id, shown=False)
        state.points, state.acted = 0, NOBODY
        if state.log:
            told = f"{NAMES[side]} puts {{}} face down as resource #{piece.id}."
            mine, theirs = told.format(title_of(key)), told.format("a card")
            state.log.tell(SEATS[side], mine, "CR-12", otherwise=theirs, about=[f"#{piece.id}"])

    def has_work(self, state: State, side: int) -> bool:
        return bool(state.points and state.players[side].hand)


class RecruitStep(Priority, frozen=True):
    rules = ("CR-13", "CR-34", "CR-49", "CR-50")
    verb, ending = "recruit", "Done recruiting"

    def own_prompt(self, state: State) -> str:
        if not state.points:
            return "You have no points left. Play anything that is free, or move on to your formation."
        return f"Recruit characters and equipment from your hand. Points left: {state.points}."

    def own_options(self, state: State, side: int) -> list[Order]:
        return plays.recruits(state, side)

    def why_not_own(self, state: State, order: Order) -> Why:
        return plays.why_not(state, state.primary, order)

    def apply_own(self, state: State, side: int, order: Order) -> None:
        plays.play(state, side, order)

    def has_work(self, state: State, side: int) -> bool:
        """Even with no points, since a card may cost none."""
        face_up = (piece for piece in state.pieces.values() if piece.side == side and not piece.down)
        return bool(state.players[side].hand or state.points) or any(
            state.cards[piece.card].manual for piece in face_up
        )


class FormationStep(Priority, frozen=True):
    rules = ("CR-14",)
    verb, ending = "move", "Keep this formation"

    def own_prompt(self, state: State) -> str:
        return "Arrange your characters. One behind another is protected, but needs range to attack."

    def own_options(self, state: State, side: int) -> list[Order]:
        """Each that has not moved yet, to behind another or to the front. `extras` has the rest."""
        own = characters(state, side)
        orders = []
        for piece in own:
            if not piece.moved:
                for other in own:
                    if other.row == "front" and other.column != piece.column and in_one_area(piece, other):
                        orders.append(Order("move", piece.id, other.column, "support"))
                if piece.row == "support":
                    orders.append(
                        Order("move", piece.id, free_column(state, side, "front", piece.hidden), "front")
                    )
        return orders

    def extras(self, state: State) -> list[Order]:
        moves = [
            Order("move", piece.id, column, row)
            for piece in characters(state, state.primary)
            for row in ("front", "support")
            for column in range(1, width(state, state.primary, piece.hidden) + 1)
            if self.is_open(state) and (row, column) != (piece.row, piece.column)
        ]
        return moves + super().extras(state)

    def why_not_own(self, state: State, order: Order) -> Why:
        return "CR-14", "a character moves to another place in the front or support row of its area"

    def apply_own(self, state: State, side: int, order: Order) -> None:
        """A character that stood there takes the mover's place."""
        piece = state.pieces[int(order.ref)]
        for other in characters(state, side):
            if other.column == order.number and other.row == order.word and in_one_area(piece, other):
                other.row, other.column = piece.row, piece.column
        piece.row, piece.column, piece.moved, state.acted = cast(Row, order.word), order.number, True, NOBODY
        if state.log:
            moved = f"{named(state, piece.id)} to {order.word} {order.number}"
            say(state, f"{NAMES[side]} moves {moved}.", "CR-14", piece.id)

    def has_work(self, state: State, side: int) -> bool:
        return bool(characters(state, side))
