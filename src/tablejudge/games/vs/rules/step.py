"""What every step of the game has. A step works on the state itself, once `attach` has given it its cards."""

from collections.abc import Sequence
from typing import ClassVar, Literal, TypeAlias

from tablejudge.core import steps
from tablejudge.core.errors import Refusal
from tablejudge.core.events import Seat
from tablejudge.games.vs.model.names import named
from tablejudge.games.vs.model.orders import Order
from tablejudge.games.vs.model.state import SEATS, Side, State

Play: TypeAlias = State
Why: TypeAlias = tuple[str, str] | None
"""The rule that forbids something, and how. "{}" stands for the thing's name."""
Asking: TypeAlias = Literal[
    "", "initiative", "mulligan", "effect", "order", "attack", "strike", "recover", "accept", "allow"
]
ALONE = [(seat,) for seat in SEATS]


class Step(steps.Step[Play, Order], frozen=True):
    asking: ClassVar[Asking] = ""
    """What a view calls this decision."""

    def options(self, state: State, seat: Seat) -> list[Order]:
        return []

    def check(self, state: State, seat: Seat, order: Order) -> None:
        if order not in self.options(state, seat) and order not in self.extras(state):
            rule, message = self.why_not(state, order) or ("VS-01", "that cannot be done now")
            raise Refusal(rule, message.replace("{}", named(state, order.ref)))

    def extras(self, state: State) -> list[Order]:
        """Legal orders that `options` leaves out, since they could be given for ever."""
        return []

    def why_not(self, state: State, order: Order) -> Why:
        """Why an order is not among the options."""
        if order.verb == "choose":
            return "CR-31", "{} is not a legal choice"
        return "CR-07" if order.verb == "mulligan" else "VS-13", "first answer what you are being asked"

    def label(self, state: State, order: Order) -> str:
        """The button for an option that names nothing on the table."""
        return order.verb.title()

    def standing_left(self, state: State, standing: frozenset[str]) -> frozenset[str]:
        """The standing orders that remain after none of them answered."""
        return standing


class _Question(Step, frozen=True):
    """Put to one player, while nobody has priority (VS-13)."""

    abstract = True
    side: Side

    def asked(self, state: State) -> Sequence[Seat]:
        return ALONE[self.side]


def top(state: State) -> Step:
    step: Step = state.steps[-1]
    return step


def asks(state: State, *kinds: type[Step]) -> bool:
    return bool(state.steps) and isinstance(state.steps[-1], kinds)


def options(state: State) -> list[Order]:
    return top(state).options(state, SEATS[state.decider])


def legal_orders(state: State) -> list[Order]:
    return list(dict.fromkeys(options(state) + top(state).extras(state)))
