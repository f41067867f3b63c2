"""What every step of the game has in common, and what it is given to work on."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct

from tablejudge.core import steps
from tablejudge.core.chance import NO_CHANCE, Chance
from tablejudge.core.errors import Refusal
from tablejudge.core.events import Log, Seat
from tablejudge.games.battlechess.model.board import ABSENT, KINDS, NAMES
from tablejudge.games.battlechess.model.cards import HAND_LIMIT
from tablejudge.games.battlechess.model.orders import Discard, Leg, Order, Score, Shot, Word
from tablejudge.games.battlechess.model.pack import Rules
from tablejudge.games.battlechess.model.state import SEATS, Phase, State


class Play(Struct, gc=False):
    rules: Rules
    state: State
    chance: Chance = NO_CHANCE
    log: Log | None = None


class Step(steps.Step[Play, Order], frozen=True):
    phase: ClassVar[Phase | None] = None
    """What a view calls this decision."""
    instruction: ClassVar[str]
    """What a player is told who gives an order that has no place here."""
    example: ClassVar[str]
    """What a player is shown whose order cannot be read."""

    def asked(self, play: Play) -> Sequence[Seat]:
        """A step with a phase is the decision of the side whose turn it is, unless it says otherwise."""
        return (SEATS[play.state.turn],) if self.phase else ()

    def out_of_place(self, play: Play, order: Order) -> Refusal:
        """The refusal of an order that belongs to some other decision."""
        if isinstance(order, Score) and not play.rules.pilots:
            return Refusal("TIE-H15", "at this table the referee rolls the scores")
        if self.phase in ("move", "fire") and isinstance(order, Discard):
            return Refusal("TIE-27", f"you discard only when you hold more than {HAND_LIMIT} cards")
        if self.phase in ("move", "fire") and order in ("block", "boost"):
            return Refusal("TIE-51", "a Defense card only answers an attack on you")
        return Refusal(self.rules[0], self.instruction)


class Question(steps.Question[Play, Order], Step, frozen=True):
    abstract = True

    def order_for(self, word: str) -> Order:
        return Word(word)


def start_fault(state: State, route: Leg | Shot, rule: str) -> Refusal | None:
    """Why a leg or a shot cannot start where it says."""
    square, kind = state.at[state.turn * 8 + route.kind], KINDS[route.kind]
    if square == ABSENT:
        return Refusal(rule, f"your {kind} is not on the board")
    if square != route.start:
        return Refusal(rule, f"your {kind} is on {NAMES[square]}, not {NAMES[route.start]}")
    return None
