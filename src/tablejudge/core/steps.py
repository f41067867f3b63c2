"""The step machine. Whatever is pending is a step on a stack in the state, and the last is next.

A step that asks a seat is a decision, and holds all of that decision. One that asks nobody runs by itself.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import Any, ClassVar, Generic, TypeVar

import msgspec
from msgspec import Struct

from tablejudge.core.chance import NO_CHANCE, Chance
from tablejudge.core.errors import Refusal
from tablejudge.core.events import Log, Seat
from tablejudge.core.game import Game, Order, State, View
from tablejudge.core.lists import fold

Play = TypeVar("Play")
"""What a game gives its steps to work on: the state with its rules and, during an order, chance and a log."""


class Step(
    Struct, Generic[Play, Order], frozen=True, tag_field="step", tag=str.lower, forbid_unknown_fields=True
):
    """Each game has one subclass of this, and every subclass of that is one of its kinds of step."""

    rules: ClassVar[tuple[str, ...]] = ()
    """The rules that it enforces. The first is the one that an order with no place here breaks."""

    abstract: ClassVar[bool] = False
    """Set on a base of other steps, which is never stored itself."""

    def asked(self, play: Play) -> Sequence[Seat]:
        """The seats that must decide it, going by public facts."""
        return ()

    def run(self, play: Play) -> None:
        """What it does when it asks nobody. It has been taken off the stack."""

    def options(self, play: Play, seat: Seat) -> Iterable[Order]:
        """All of the seat's legal orders, or a useful spread. None leads to a dead end."""
        return ()

    def check(self, play: Play, seat: Seat, order: Order) -> None:
        """Raise a `Refusal` unless the seat may give this order."""
        if order not in self.options(play, seat):
            raise Refusal(self.rules[0] if self.rules else "TJ-01", f"you cannot {order} now")

    def apply(self, play: Play, seat: Seat, order: Order) -> None:
        """What a checked order does. The step has been taken off the stack, and may put itself back."""

    def prompt(self, play: Play, seat: Seat) -> str:
        return "Your move."

    def standing_answer(self, play: Play, seat: Seat, standing: frozenset[str]) -> Order | None:
        """What the seat's standing orders answer for it. It must go by public facts alone."""
        return None

    def idle(self, play: Play, seat: Seat) -> Order | None:
        """The answer of a seat whose time has run out, unless that is "pass", "keep" or the last option."""
        return None


class Question(Step[Play, Order], frozen=True):
    """A public decision that is answered in a word. Each game mixes this into its base step once."""

    words: ClassVar[tuple[str, ...]]
    """Its answers, in lower case. A seat whose time runs out gives the last."""

    def order_for(self, word: str) -> Order:
        raise NotImplementedError

    def answered(self, play: Play, seat: Seat, word: str) -> None:
        """What an answer does."""

    def options(self, play: Play, seat: Seat) -> list[Order]:
        return [self.order_for(word) for word in self.words]

    def apply(self, play: Play, seat: Seat, order: Order) -> None:
        self.answered(play, seat, self.words[self.options(play, seat).index(order)])

    def idle(self, play: Play, seat: Seat) -> Order:
        return self.order_for(self.words[-1])


def kinds_of(base: type[Step[Any, Any]]) -> Any:
    """The union of a game's kinds of step, as a stored field's type. Import their modules first."""

    def below(kind: type[Any]) -> Iterator[type[Any]]:
        for each in kind.__subclasses__():
            yield from () if vars(each).get("abstract") else (each,)
            yield from below(each)

    return reduce(or_, sorted(set(below(base)), key=lambda kind: kind.__name__))


def with_steps(state: type[State], base: type[Step[Any, Any]]) -> type[State]:
    """The type that a state is stored as. The model calls `steps` a list of any steps, and knows no rule."""
    field = ("steps", list[kinds_of(base)])  # type: ignore[misc]
    return msgspec.defstruct(state.__name__, [field], bases=(state,), module=state.__module__)  # type: ignore[return-value]


class StepGame(Game[State, Order, View], Generic[State, Order, View, Play]):
    """A game whose state has a list called `steps`. The game is over when that is empty."""

    @abstractmethod
    def play(self, state: State, chance: Chance = NO_CHANCE, log: Log | None = None) -> Play:
        """With `NO_CHANCE` it is only read."""

    @staticmethod
    def top(state: Any) -> Step[Play, Order]:
        step: Step[Play, Order] = state.steps[-1]
        return step

    def run(self, state: Any, play: Play) -> None:
        """Carry out the steps that ask nobody, up to the next decision."""
        while state.steps and not state.steps[-1].asked(play):
            state.steps.pop().run(play)

    def waiting(self, state: Any) -> Sequence[Seat]:
        return state.steps[-1].asked(self.play(state)) if state.steps else ()

    def options(self, state: Any, seat: Seat) -> Sequence[Order]:
        return [*state.steps[-1].options(self.play(state), seat)]

    def parse(self, state: State, seat: Seat, text: str) -> Sequence[Order]:
        if isinstance(self.top(state), Question) and not fold(text).startswith(self.any_time_orders):
            return super().parse(state, seat, text)
        return self.read_order(state, seat, text)

    def read_order(self, state: State, seat: Seat, text: str) -> Sequence[Order]:
        """`parse` by the game's own notation, which need not know of any `Question`."""
        return super().parse(state, seat, text)

    def check(self, state: State, seat: Seat, order: Order) -> None:
        self.top(state).check(self.play(state), seat, order)

    def apply(self, state: Any, seat: Seat, order: Order, chance: Chance, log: Log | None = None) -> None:
        play = self.play(state, chance, log)
        state.steps.pop().apply(play, seat, order)
        self.run(state, play)

    def prompt(self, state: State, seat: Seat) -> str:
        return self.top(state).prompt(self.play(state), seat)

    def standing_answer(
        self, state: State, seat: Seat, standing: frozenset[str]
    ) -> tuple[Order | None, frozenset[str]]:
        return self.top(state).standing_answer(self.play(state), seat, standing), standing

    def idle(self, state: State, seat: Seat) -> Order:
        own = self.top(state).idle(self.play(state), seat)
        return super().idle(state, seat) if own is None else own
