"""What every step has in common, and what it is given to work on."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct

from tablejudge.core import steps
from tablejudge.core.chance import NO_CHANCE, Chance
from tablejudge.core.errors import Refusal, either
from tablejudge.core.events import Log, Seat
from tablejudge.games.attacktix.model.orders import Act, Attack, Order
from tablejudge.games.attacktix.model.pack import Kind, Rules
from tablejudge.games.attacktix.model.state import Figure, State


class Play(Struct, gc=False):
    rules: Rules
    state: State
    chance: Chance = NO_CHANCE
    log: Log | None = None

    @property
    def step(self) -> "Step":
        step: Step = self.state.steps[-1]
        return step

    def push(self, *steps: "Step") -> None:
        self.state.steps += steps

    def kind(self, figure: Figure) -> Kind:
        return self.rules.kinds[figure.name]

    def say(self, text: str, rule: str = "", *about: Figure, cue: object = None) -> None:
        if self.log:
            self.log.say(text, rule, cue, about=dict.fromkeys(figure.id for figure in about))


class Step(steps.Step[Play, Order], frozen=True):
    """Something pending, which `seat` decides if anyone does. Views show its fields as a `Pending`."""

    kind: ClassVar[str] = ""
    """Its name in views and positions. With none it is left out of them."""
    verbs: ClassVar[tuple[str, ...]] = ()
    """The orders that answer it. Any other is told: "first" and then `wanted`."""
    wanted: ClassVar[str] = ""
    in_turn: ClassVar[bool] = False
    mid_attack: ClassVar[bool] = False

    seat: Seat

    def asked(self, play: Play) -> Sequence[Seat]:
        return (self.seat,) if self.verbs and self.needs_answer(play) else ()

    def needs_answer(self, play: Play) -> bool:
        return True

    def check(self, play: Play, seat: Seat, order: Order) -> None:
        if refusal := self.why_not(play, order):
            raise refusal

    def why_not(self, play: Play, order: Order) -> Refusal | None:
        if order.verb not in self.verbs:
            return Refusal(self.rules[0], f"first {self.wanted}")
        return self.fault(play, order)

    def fault(self, play: Play, order: Order) -> Refusal | None:
        """What is wrong with an order that has one of its `verbs`."""
        return None

    def after_fall(self, play: Play, figure: Figure) -> "Step":
        """What is left of this step once a figure has left play."""
        return self

    # What figures may do during this step, and at what cost. Moving and attacking ask the top step.

    def figure_fault(self, play: Play, figure: Figure) -> Refusal | None:
        return None

    def move_fault(self, play: Play, figure: Figure) -> Refusal | None:
        return Refusal("ATX-36", "this shot comes with no move")

    def tix_allowed(self, figure: Figure, speed: int) -> int:
        return speed

    def tix_moved(self, figure: Figure) -> float:
        return 0.0

    def count_move(self, play: Play, figure: Figure, tix: float) -> None: ...

    def weapon_fault(self, figure: Figure, attack: Attack) -> Refusal | None:
        return None

    def allows_free_attack(self) -> bool:
        return not self.mid_attack

    def count_attack(self, play: Play, figure: Figure, free: bool = False) -> None: ...


class Question(steps.Question[Play, Order], Step, frozen=True):
    abstract, verbs = True, ("answer",)

    def order_for(self, word: str) -> Order:
        return Act("answer", word=word)

    def why_not(self, play: Play, order: Order) -> Refusal | None:
        if order in (answers := self.options(play, self.seat)):
            return None
        return Refusal(self.rules[0], f"first {either(map(str, answers))}")
