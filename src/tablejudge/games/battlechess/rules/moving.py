"""The Move phase: choosing a card, and declaring legs until its points are spent."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablejudge.core.errors import Refusal
from tablejudge.core.events import Seat
from tablejudge.games.battlechess.model.board import BIT, KINDS
from tablejudge.games.battlechess.model.cards import MOVE_KNIGHT, MOVES, TRACTOR, label, spell_points
from tablejudge.games.battlechess.model.orders import Leg, Order, PlayCard, card_orders, distance
from tablejudge.games.battlechess.model.state import SIDES
from tablejudge.games.battlechess.rules import flight
from tablejudge.games.battlechess.rules.legs import (
    Board,
    board_after,
    can_spend,
    knight_legs,
    obstacle_fault,
    route_fault,
    spendable_legs,
)
from tablejudge.games.battlechess.rules.step import Play, Step, start_fault


class MovePhase(Step, frozen=True):
    abstract = True
    phase = "move"
    instruction = "this is the Move phase: move or pass before you fire"
    example = '"move 5: TF a1-a4, TI b1-b3" or "pass"'


class ChooseMove(MovePhase, frozen=True):
    rules = ("TIE-25", "TIE-30", "TIE-32", "TIE-38")

    def options(self, play: Play, seat: Seat) -> list[Order]:
        if not (held := card_orders(play.state.hands[play.state.turn]).moves):
            return ["pass"]
        board = board_after(play.state, ())
        return [*[order for order in held if self._usable(play, board, order.card)], "pass"]

    def _usable(self, play: Play, board: Board, card: str) -> bool:
        if card == MOVE_KNIGHT:
            return any(knight_legs(play.rules, board))
        return can_spend(play.rules, board, MOVES[card])

    def check(self, play: Play, seat: Seat, order: Order) -> None:
        if isinstance(order, PlayCard) and order.card in MOVES:
            if order.card not in play.state.hands[play.state.turn]:
                raise Refusal("TIE-30", f"you hold no {label(order.card)}")
            if not self._usable(play, board_after(play.state, ()), order.card):
                raise Refusal("TIE-38", f"your craft cannot use all of {label(order.card)}")
        elif isinstance(order, Leg):
            raise Refusal("TIE-30", "moving takes a Move card: choose one first")
        elif order != "pass":
            raise self.out_of_place(play, order)

    def apply(self, play: Play, seat: Seat, order: Order) -> None:
        if isinstance(order, PlayCard):
            play.state.steps.append(DeclareLeg(order.card, MOVES[order.card]))
        elif play.log:
            play.log.say(f"{SIDES[play.state.turn]} does not move.")

    def prompt(self, play: Play, seat: Seat) -> str:
        if self.options(play, seat) == ["pass"]:
            return "You have no Move card to play. Pass."
        return "Choose a Move card, or pass."


class DeclareLeg(MovePhase, frozen=True):
    """Legs are declared one at a time, unseen, and flown when the card's last point is spent."""

    rules = ("TIE-25", "TIE-31", "TIE-37", "TIE-38", "TIE-H02", "TIE-H03", "TIE-H04", "TIE-H17")
    card: str
    left: int
    legs: tuple[Leg, ...] = ()

    def options(self, play: Play, seat: Seat) -> list[Leg]:
        board = board_after(play.state, self.legs)
        knight = self.card == MOVE_KNIGHT
        legs = [*knight_legs(play.rules, board)] if knight else spendable_legs(play.rules, board, self.left)
        if TRACTOR in play.state.hands[play.state.turn]:  # TIE-H07
            legs += [replace(leg, tractor=True) for leg in legs if BIT[leg.end] & board.enemies]
        return legs

    def check(self, play: Play, seat: Seat, order: Order) -> None:
        if isinstance(order, PlayCard) and order.card in MOVES:
            raise Refusal("TIE-H02", f"you have already chosen {label(self.card)}; undo to choose again")
        if order == "pass":
            raise self.wrong_total()
        if not isinstance(order, Leg):
            raise self.out_of_place(play, order)
        if fault := self.leg_fault(play, order):
            raise fault
        after = self.with_leg(order)
        if after.left < 0:
            raise after.wrong_total()
        if not can_spend(play.rules, board_after(play.state, after.legs), after.left):
            stranded = f"{after.left} of the card's points"
            raise Refusal("TIE-38", f"that leaves {stranded}, which your other craft cannot use")

    def leg_fault(self, play: Play, leg: Leg) -> Refusal | None:
        """What is wrong with a leg, its points aside."""
        state, fighter, knight = play.state, play.rules.fighters[leg.kind], self.card == MOVE_KNIGHT
        board = board_after(state, self.legs)
        if any(earlier.kind == leg.kind for earlier in self.legs):
            return Refusal("TIE-H03", f"your {KINDS[leg.kind]} has already flown its one leg")
        if knight and self.legs:
            return Refusal("TIE-H04", "a Knight card moves one craft only")
        if fault := (
            start_fault(state, leg, "TIE-31")
            or route_fault(leg, knight, fighter.move, fighter.knight)
            or obstacle_fault(leg, board.visible, board.enemies, board.own_phantom)
        ):
            return fault
        if leg.tractor and not BIT[leg.end] & board.enemies:
            return Refusal("TIE-H07", "a Tractor Beam goes with a shot or a ram")
        if leg.tractor and TRACTOR not in state.hands[state.turn]:
            return Refusal("TIE-H07", "you hold no Tractor Beam")
        return None

    def wrong_total(self) -> Refusal:
        points = MOVES[self.card]
        return Refusal("TIE-38", f"the card has {spell_points(points)} and you spent {points - self.left}")

    def with_leg(self, leg: Leg) -> "DeclareLeg":
        return DeclareLeg(self.card, self.left - distance(leg), (*self.legs, leg))

    def apply(self, play: Play, seat: Seat, order: Order) -> None:
        assert isinstance(order, Leg)
        after = self.with_leg(order)
        if after.left:
            play.state.steps.append(after)
        else:
            flight.play_move(play, after.card, after.legs)

    def prompt(self, play: Play, seat: Seat) -> str:
        if self.card == MOVE_KNIGHT:
            return "Choose a craft, then the square that it leaps to."
        more = " more" if self.legs else ""
        return f"Choose a craft, then where it flies. You must spend {spell_points(self.left)}{more}."


def check_whole_move(play: Play, orders: Sequence[Order], complete: bool) -> None:
    """A move is flown as soon as its card is spent, so all its legs must be judged before the first."""
    step = play.state.steps[-1]
    for order in orders:
        if isinstance(step, ChooseMove) and isinstance(order, PlayCard) and order.card in MOVES:
            step = DeclareLeg(order.card, MOVES[order.card])
        elif isinstance(step, DeclareLeg) and isinstance(order, Leg):
            if fault := step.leg_fault(play, order):
                raise fault
            step = step.with_leg(order)
        elif isinstance(step, DeclareLeg) and step.legs:
            raise Refusal("TIE-39", "send the move by itself, and fire once the referee has flown it")
    if isinstance(step, DeclareLeg) and (step.left < 0 or (complete and step.left > 0)):
        raise step.wrong_total()
