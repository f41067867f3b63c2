"""The one seam through which rules get dice, draws and the results of physical shots.

`Chance` is the live source, bare and quick, for study. A match passes a `RecordingChance`, which notes all
that the rules consulted and takes each outcome from a `Source`: live, recorded, scripted or asked.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeAlias, TypeVar

import msgspec

from tablejudge.core.errors import BadInput, either, quote

T = TypeVar("T")


@dataclass(frozen=True)
class Question(Generic[T]):
    """Something that only chance can settle.

    `live` settles it here and now. If it is `slow`, a host runs it in another process, so it must pickle.
    `read` turns a person's words into an outcome of type `shape`, or raises `BadInput`.
    """

    kind: str
    prompt: str
    shape: Any
    live: Callable[[Random], T]
    read: Callable[[str], T]
    choices: Sequence[str] = ()
    slow: bool = False


class Outcome(msgspec.Struct, frozen=True, array_like=True):
    kind: str
    value: Any


def take(pile: list[T], index: int) -> T:
    pile[index], pile[-1] = pile[-1], pile[index]  # the last card fills the gap: a small change to store
    return pile.pop()


class Chance:
    rough = False
    """Whether a game may estimate an outcome that is slow to settle truly."""

    def __init__(self, seed: int | str | None = None) -> None:
        self.rng = Random(seed)

    def roll(self, sides: int, why: str) -> int:
        """One die, from 1 to `sides`."""
        return int(self.rng.random() * sides) + 1

    def choose(self, names: Sequence[str], kind: str, why: str) -> str:
        """One of `names`, each entry as likely as any other."""
        return names[int(self.rng.random() * len(names))]

    def draw(self, pile: list[T], why: str, name: Callable[[T], str] = str) -> T:
        """Take a card out of an unordered pile."""
        return take(pile, int(self.rng.random() * len(pile)))

    def resolve(self, question: Question[T]) -> T:
        """A game's own kind of chance."""
        return question.live(self.rng)

    def peek(self) -> None:
        """Note that a rule consulted another seat's secret, whatever it found. That ends free undo."""


class RolloutChance(Chance):
    """For games that a bot only imagines. Two that share a seed draw alike even if they roll differently."""

    rough = True

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._dice, self.thrown = Chance(seed + 1), 0

    def roll(self, sides: int, why: str) -> int:
        self.thrown += 1
        return self._dice.roll(sides, why)


Source: TypeAlias = Callable[[Question[Any]], Any]


class RecordingChance(Chance):
    """Takes every outcome from `source`, and remembers what the rules consulted."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.outcomes: list[Outcome] = []
        self.consulted = False

    def roll(self, sides: int, why: str) -> int:
        return int(self.choose([str(face) for face in range(1, sides + 1)], "dice", why))

    def choose(self, names: Sequence[str], kind: str, why: str) -> str:
        choices = list(dict.fromkeys(names))

        def read(text: str) -> str:
            for choice in choices:
                if choice.casefold().split() == text.casefold().split():
                    return choice
            raise BadInput(f"{why} cannot be {quote(text)}; it can be {either(choices)}")

        return self.resolve(Question(kind, why, str, lambda rng: rng.choice(names), read, choices))

    def draw(self, pile: list[T], why: str, name: Callable[[T], str] = str) -> T:
        names = [name(card) for card in pile]
        return take(pile, names.index(self.choose(names, "cards", why)))

    def resolve(self, question: Question[T]) -> T:
        self.consulted = True
        value: T = self.source(question)
        self.outcomes.append(Outcome(question.kind, msgspec.to_builtins(value)))
        return value

    def peek(self) -> None:
        self.consulted = True


class _NoChance(RecordingChance):
    def __init__(self) -> None: ...

    def resolve(self, question: Question[T]) -> T:
        raise RuntimeError(f"rules that were only being read asked chance for {question.prompt}")

    def peek(self) -> None:
        raise RuntimeError("rules that were only being read consulted a secret")


NO_CHANCE: Chance = _NoChance()
"""For rules that are only read, as for options and previews. To consult it is a fault in the game."""


class Unanswered(Exception):
    """The source cannot settle `question` now. The order can be applied again once someone has."""

    def __init__(self, question: Question[Any]) -> None:
        super().__init__(question.prompt)
        self.question = question
        self.so_far: list[Outcome] = []


def live(rng: Random) -> Source:
    return lambda question: question.live(rng)


def recorded(outcomes: Iterable[Outcome], then: Source) -> Source:
    """The outcomes that an order has already had, in order, and after them `then`."""
    left = iter(outcomes)

    def source(question: Question[Any]) -> Any:
        outcome = next(left, None)
        if outcome is None or outcome.kind != question.kind:
            return then(question)
        return msgspec.convert(outcome.value, question.shape)

    return source


def scripted(script: Mapping[str, list[Any]], then: Source) -> Source:
    """Outcomes by kind, as an example writes them. They are used up in place; `then` settles the rest."""

    def source(question: Question[Any]) -> Any:
        if not script.get(question.kind):
            return then(question)
        value = script[question.kind].pop(0)
        if isinstance(value, str | int):
            return question.read(str(value))
        return msgspec.convert(value, question.shape)

    return source


def asked(question: Question[Any]) -> Any:
    """A person will say what happened."""
    raise Unanswered(question)
