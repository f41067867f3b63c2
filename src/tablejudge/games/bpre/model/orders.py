"""An order, and its one spelling."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from tablejudge.games.bpre.model.measure import Inches, Point, spelt

Verb: TypeAlias = Literal[
    "place", "face", "ready", "plan",
    "move", "done", "open", "close", "breach", "detonate", "glint",
    "shoot", "frag", "launch", "sabotage", "react", "share",
    "play", "aim", "strike", "pass", "look", "answer",
]  # fmt: skip
Facing: TypeAlias = Annotated[int, Meta(ge=0, le=359)]
MOST_POINTS = 40
Path: TypeAlias = Annotated[tuple[Point, ...], Meta(max_length=MOST_POINTS + 1)]


class Order(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`numbers` are a card's roll or change of turn, or the shares of a modifier. `at` is along a path."""

    verb: Verb
    unit: str = ""
    targets: tuple[str, ...] = ()
    points: Path = ()
    door: str = ""
    at: Inches | None = None
    face: Facing | None = None
    card: str = ""
    numbers: tuple[Annotated[int, Meta(ge=-99, le=99)], ...] = ()
    then: "Order | None" = None
    word: str = ""

    def __str__(self) -> str:
        named = self.verb in ("play", "plan")
        words = [self.verb, self.card if named else self.word, self.unit, *self.targets, self.door]
        words += map(spelt, self.points)
        if self.at is not None:
            words.append(f"at {self.at:g}")
        if self.face is not None:
            words.append(f"{self.face}" if self.verb == "face" else f"face {self.face}")
        if self.card and not named:
            words.append(f"with {self.card}")
        words += map(str, self.numbers)
        if self.then:
            words.append(f"then {self.then}")
        return " ".join(filter(None, words))


PASS, READY = Order("pass"), Order("ready")
