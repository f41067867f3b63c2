"""Setting up: the toss, the first initiative and the mulligans (CR-04 to CR-07, VL-78)."""

from tablejudge.core.events import Seat
from tablejudge.games.vs.model.orders import Order
from tablejudge.games.vs.model.state import NAMES, SEATS, Player, State
from tablejudge.games.vs.rules import written
from tablejudge.games.vs.rules.changes import zones
from tablejudge.games.vs.rules.step import Step, _Question
from tablejudge.games.vs.rules.turn import BeginTurn

ENDURANCE, OPENING_HAND = 50, 4


def new_game(decks: list[list[str]]) -> State:
    players = [Player(ENDURANCE, [], deck, [], [], [], []) for deck in decks]  # CR-04
    for player in players:  # VL-25
        player.insane = len({*player.deck}) == len(player.deck)
    return State([BeginTurn(), Toss()], players, {}, [], [], written=written.in_decks(decks))


class Toss(Step, frozen=True):
    def run(self, state: State) -> None:
        winner = SEATS.index(state.chance.choose(SEATS, "toss", "the winner of the toss"))
        state.steps.append(ChooseInitiative(winner))
        if state.log:
            state.log.say(f"{NAMES[winner]} wins the toss, and chooses who has the initiative.", "CR-05")


class ChooseInitiative(_Question, frozen=True):
    rules = ("CR-05", "CR-06")
    asking = "initiative"

    def prompt(self, state: State, seat: Seat) -> str:
        return "You won the toss. Who has the initiative on turn 1? It changes hands every turn."

    def options(self, state: State, seat: Seat) -> list[Order]:
        return [Order("first"), Order("second")]

    def label(self, state: State, order: Order) -> str:
        return "I do" if order.verb == "first" else "My opponent does"

    def apply(self, state: State, seat: Seat, order: Order) -> None:
        first = self.side if order.verb == "first" else self.side ^ 1
        state.initiative = state.first = state.primary = state.priority = first
        if state.log:
            state.log.say(f"{NAMES[first]} has the first initiative.", "CR-05")
        for side in (first, first ^ 1):
            zones.draw(state, side, OPENING_HAND, "CR-06")
        state.steps.append(Mulligan(first))


class Mulligan(_Question, frozen=True):
    rules = ("CR-06", "CR-07")
    asking = "mulligan"

    def prompt(self, state: State, seat: Seat) -> str:
        return "Keep these four cards, or put them on the bottom of your deck and draw four new ones."

    def options(self, state: State, seat: Seat) -> list[Order]:
        return [Order("keep"), Order("mulligan")]

    def apply(self, state: State, seat: Seat, order: Order) -> None:
        side, player, mulligan = self.side, state.players[self.side], order.verb == "mulligan"
        if state.log:
            state.log.say(f"{NAMES[side]} {'takes a mulligan' if mulligan else 'keeps the hand'}.", "CR-06")
        if mulligan:
            player.bottom, player.hand = player.bottom + player.hand, []
            zones.draw(state, side, OPENING_HAND, "CR-07")
        if side == state.initiative:
            state.steps.append(Mulligan(side ^ 1))
