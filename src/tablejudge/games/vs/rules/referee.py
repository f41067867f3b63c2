"""Taking an order: the pending step's, or one that any decision allows ("do", "define" and "object")."""

from tablejudge.core.errors import Refusal
from tablejudge.core.events import Seat
from tablejudge.games.vs.model.orders import ACCEPT, OBJECT, REFUSE, Order
from tablejudge.games.vs.model.state import SEATS, State
from tablejudge.games.vs.rules import manual, written
from tablejudge.games.vs.rules.effects import loops
from tablejudge.games.vs.rules.effects.questions import asks_consent
from tablejudge.games.vs.rules.objections import may_object, take_back
from tablejudge.games.vs.rules.step import asks, top
from tablejudge.games.vs.rules.written import Accept


def check(state: State, seat: Seat, order: Order) -> None:
    side = SEATS.index(seat)
    if order.verb == "do":
        manual.check(state, side, order.word)
    elif order.verb == "define":
        written.check_definition(state, side, order.word)
    elif order == OBJECT:
        if not may_object(state, side):
            raise Refusal("VS-H12", "your opponent has done nothing by hand since you last decided anything")
    elif order in (ACCEPT, REFUSE) and not asks(state, Accept):
        hint = '; answer "yes" or "no"' if asks_consent(state) else ""
        raise Refusal("VS-H11", f"no card is waiting to be accepted{hint}")
    else:
        top(state).check(state, seat, order)


def take(state: State, seat: Seat, order: Order) -> None:
    """Carry out a checked order, up to the next decision."""
    verb = order.verb
    if verb == "define":  # which nobody else may notice
        return written.define(state, SEATS.index(seat), str(order.ref), order.word)
    if state.by_hand and may_object(state, SEATS.index(seat)):
        if verb == "object":
            return take_back(state)
        state.by_hand = state.before = None
    if state.forced >= loops.WATCHED_FROM - 2 and state.reads is None:
        with loops.watching(state):
            return take(state, seat, order)
    steps = state.steps
    if verb == "do":
        manual.act(state, SEATS.index(seat), order.word)
    else:
        steps.pop().apply(state, seat, order)
    while steps and not steps[-1].asked(state):
        steps.pop().run(state)
