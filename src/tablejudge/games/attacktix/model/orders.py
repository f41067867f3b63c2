"""The orders that a player can give, each spelt as it is typed."""

from typing import Literal, TypeAlias

from msgspec import Struct

from tablejudge.games.attacktix.model.physics.scene import Point

MoveVerb: TypeAlias = Literal["move", "fly", "push"]
AttackVerb: TypeAlias = Literal["fire", "strike", "turret"]
LoneVerb: TypeAlias = Literal["end", "pass", "ready", "approve", "refuse"]
FigureVerb: TypeAlias = Literal[
    "resolve", "choose", "use", "take", "reinforce", "reload", "unload", "reel", "cross", "lose"
]
ActVerb: TypeAlias = Literal[
    LoneVerb, FigureVerb, "place", "turn", "possess", "fell", "call", "substitute", "answer"
]


class Move(Struct, frozen=True):
    verb: MoveVerb
    figure: str
    path: tuple[Point, ...]

    def __str__(self) -> str:
        return " ".join([self.verb, self.figure, *(f"{x:g},{y:g}" for x, y in self.path)])


class Attack(Struct, frozen=True):
    """Aimed as well as can be at a `target`, or by hand, or made with a real toy and reported."""

    verb: AttackVerb
    figure: str
    target: str = ""
    facing: float = 0.0
    lift: float = 0.0
    wind: float = 100.0
    paid: bool = False
    """Declines an effect that would make the attack free (ATX-50)."""
    report: str = ""

    def __str__(self) -> str:
        words = [self.verb, self.figure]
        if self.target:
            words += "at", self.target
        elif not self.report:
            words += [f"{self.facing:g}", f"up {self.lift:g}" if self.lift else ""]
        words += ["" if self.wind == 100 else f"wind {self.wind:g}", "paid" if self.paid else ""]
        return " ".join(filter(None, words)) + (f": {self.report}" if self.report else "")


class Act(Struct, frozen=True):
    """Any other order: a verb, and what it needs of a figure, another word and a number."""

    verb: ActVerb
    figure: str = ""
    word: str = ""
    number: float | None = None

    def __str__(self) -> str:
        number = "" if self.number is None else f"{self.number:g}"
        return " ".join(filter(None, (self.verb, self.figure, self.word, number)))


Order: TypeAlias = Move | Attack | Act

END, PASS, READY = Act("end"), Act("pass"), Act("ready")
