"""Setting up, and the turn: Vector, Move, Fire."""

from tablejudge.core.chance import Chance
from tablejudge.core.errors import Refusal, either
from tablejudge.core.events import Log, Seat
from tablejudge.games.battlechess.model.board import BIT, PHANTOM
from tablejudge.games.battlechess.model.cards import DEAL, HAND_LIMIT, label
from tablejudge.games.battlechess.model.orders import Discard, Order, card_orders
from tablejudge.games.battlechess.model.pack import Rules
from tablejudge.games.battlechess.model.state import SEATS, SIDES, State, place
from tablejudge.games.battlechess.rules import ending, phantom
from tablejudge.games.battlechess.rules.firing import ChooseAttack, DeclareShot
from tablejudge.games.battlechess.rules.moving import ChooseMove, DeclareLeg
from tablejudge.games.battlechess.rules.step import Play, Step


def set_up(rules: Rules, chance: Chance, log: Log | None) -> State:
    first = SEATS.index(chance.choose(SEATS, "coin", "the side that goes first"))
    state = State(turn=first, steps=[], deck=rules.deck[:])  # TIE-28
    for craft, square in enumerate([*range(8), *range(56, 64)]):  # TIE-11
        place(state, craft, square)
    state.phantom_squares = [BIT[state.at[PHANTOM]], BIT[state.at[8 + PHANTOM]]]
    if log:
        log.say(f"{SIDES[first]} wins the toss and goes first.", "TIE-H01")
    start_turn(Play(rules, state, chance, log))
    return state


def start_turn(play: Play) -> None:
    """Deal the Vector phase's cards, and stack the rest of the turn, last step first (TIE-25, TIE-H02)."""
    state, log = play.state, play.log
    hand, deck = state.hands[state.turn], state.deck
    for _ in range(DEAL):
        if not deck:
            deck += state.played + state.dropped[0] + state.dropped[1]
            state.played, state.dropped = [], [[], []]
            if log:
                log.say("The deck is empty, so the discards become the deck.", "TIE-H01")
        hand.append(play.chance.draw(deck, "the card dealt"))
    if log:
        opening = f"Turn {state.number}: {SIDES[state.turn]} is dealt"
        dealt = either(map(label, hand[-DEAL:]), "and")
        log.tell(SEATS[state.turn], f"{opening} {dealt}.", "TIE-26", otherwise=f"{opening} {DEAL} cards.")
    state.steps += [EndTurn(), ChooseAttack(), ChooseMove()]
    if len(hand) > HAND_LIMIT:
        state.steps.append(DiscardToLimit())


class DiscardToLimit(Step, frozen=True):
    rules = ("TIE-27",)
    phase = "discard"
    instruction = f"first discard down to {HAND_LIMIT} cards"
    example = '"discard move 2"'

    def options(self, play: Play, seat: Seat) -> tuple[Discard, ...]:
        return card_orders(play.state.hands[play.state.turn]).discards

    def check(self, play: Play, seat: Seat, order: Order) -> None:
        if not isinstance(order, Discard):
            raise self.out_of_place(play, order)
        if order not in self.options(play, seat):
            raise Refusal("TIE-27", f"you hold no {label(order.card)}")

    def apply(self, play: Play, seat: Seat, order: Order) -> None:
        assert isinstance(order, Discard)
        state, side = play.state, play.state.turn
        state.hands[side].remove(order.card)
        state.dropped[side].append(order.card)
        if play.log:
            text = f"{SIDES[side]} discards"
            play.log.tell(seat, f"{text} {label(order.card)}.", "TIE-27", otherwise=f"{text} a card.")
        if len(state.hands[side]) > HAND_LIMIT:
            state.steps.append(self)

    def prompt(self, play: Play, seat: Seat) -> str:
        extra = len(play.state.hands[play.state.turn]) - HAND_LIMIT
        return f"You may keep {HAND_LIMIT} cards. Choose {extra} to discard."


class EndTurn(Step, frozen=True):
    rules = ("TIE-24", "TIE-H14", "TIE-H16")

    def run(self, play: Play) -> None:
        state = play.state
        for side in (0, 1):
            if state.revealed[side]:
                phantom.count_down_to_cloak(state, side, play.log)
        state.quiet += 1
        if 0 < play.rules.draw_after <= state.quiet:
            ending.finish(state, play.log)
        else:
            state.turn ^= 1
            state.number += 1
            start_turn(play)


def drafting(state: State) -> DeclareLeg | DeclareShot | None:
    """The move or attack being declared. Its card is still in the hand, unknown to the other side."""
    step = state.steps[-1] if state.steps else None
    return step if isinstance(step, DeclareLeg | DeclareShot) else None
