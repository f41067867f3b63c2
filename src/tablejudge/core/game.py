"""The Game protocol: the questions that every game answers, and all that shared code knows of one."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

import msgspec
from msgspec import Struct

from tablejudge.core.chance import Chance, RecordingChance, Unanswered, asked
from tablejudge.core.errors import Refusal, Unreadable, either, quote
from tablejudge.core.events import Log, Seat, Viewer
from tablejudge.core.lists import fold
from tablejudge.core.parts import Contents, Mail, Screen, Tactics
from tablejudge.core.upgrades import Upgrade

State = TypeVar("State")
Order = TypeVar("Order")
View = TypeVar("View")


class Result(Struct, frozen=True, forbid_unknown_fields=True):
    """How a game ended. A draw has no winners."""

    winners: list[Seat]
    reason: str
    rule: str = ""


class Option(Struct, frozen=True):
    """A legal order as a screen needs it.

    With a `label` the table shell shows it as a button. `data` is for the game's own drawing: the squares
    to light, or the range within which an aim or a path is free.
    """

    order: str
    label: str = ""
    data: Any = None


class Preview(Struct, frozen=True):
    """What an order would cost and risk."""

    lines: Sequence[str] = ()
    data: Any = None


class Standing(Struct, frozen=True):
    """A standing order. Those marked `usual` are on from the start for people at a hosted table.

    One that is `telling` reads its seat's own secrets, so an opponent could guess them from its instant
    answers. It is on from the start only for someone who plays against nobody but bots.
    """

    name: str
    label: str
    usual: bool = False
    telling: bool = False


class Nothing(Struct, frozen=True, forbid_unknown_fields=True):
    """The settings or pack of a game that has none."""


class Game(ABC, Generic[State, Order, View]):
    """The rules under one set of options and one pack. An instance never changes; states are plain data.

    Beside the module that its entry point names, `data/*.toml` is its pack and `rulebook/*.toml` its rules.
    """

    title: ClassVar[str]
    blurb: ClassVar[str] = ""
    state_type: ClassVar[Any]
    view_type: ClassVar[Any]
    """Also the type of a position."""
    settings_type: ClassVar[Any] = Nothing
    pack_type: ClassVar[Any] = Nothing
    upgrades: ClassVar[Sequence[Upgrade]] = ()
    """One for each time that those four types have changed, oldest first."""
    drawn_types: ClassVar[Sequence[Any]] = ()
    """Option data, preview data and cues, from which the client's types are generated."""
    turn_rule: ClassVar[str] = "TJ-01"
    """The rule that an order out of turn breaks."""
    any_time_orders: ClassVar[tuple[str, ...]] = ()
    """The first words of orders that only look at the table, which a seat may preview out of turn."""
    standing_orders: ClassVar[Sequence[Standing]] = ()
    list_name: ClassVar[str] = ""
    """What each seat hands in before the game, if anything: "deck", "squad" or "force"."""
    quick: ClassVar[bool] = False
    """Whether no order, view or list of options ever takes it more than a millisecond or two.

    A host runs any other game's rules in threads.
    """
    trials: ClassVar[Sequence[Mapping[str, Any]]] = ({},)
    """Keywords for `start`, each of which the conformance suite plays."""

    seats: tuple[Seat, ...]

    # The optional parts.
    mail: ClassVar[Mail] = Mail()
    screen: ClassVar[Screen] = Screen()
    contents: Contents = Contents()
    tactics: Tactics[State, Order] = Tactics()

    def __init__(self, settings: Any, pack: Any) -> None:
        """Raise `BadInput` if the two cannot make a game."""

    @classmethod
    def version(cls) -> int:
        return len(cls.upgrades) + 1

    # Play. This layer is all that search touches, and it trusts orders that `options` gave.

    @abstractmethod
    def start(self, lists: Mapping[Seat, str], chance: Chance, log: Log | None) -> State:
        """A new game. If it has a `list_name`, `lists` holds a checked list for every seat."""

    @abstractmethod
    def waiting(self, state: State) -> Sequence[Seat]:
        """The seats that must decide now, going by public facts; none once the game is over."""

    @abstractmethod
    def options(self, state: State, seat: Seat) -> Sequence[Order]:
        """A waiting seat's legal orders: all of them, or a useful spread. None leads to a dead end."""

    @abstractmethod
    def apply(self, state: State, seat: Seat, order: Order, chance: Chance, log: Log | None = None) -> None:
        """Change `state` in place, up to the next decision."""

    @abstractmethod
    def result(self, state: State) -> Result | None: ...

    def copy(self, state: State) -> State:
        """A state that shares nothing changeable with this one. Written out by hand it is far quicker."""
        copied: State = msgspec.json.decode(msgspec.json.encode(state), type=self.state_type)
        return copied

    # Orders as people give them. Nothing here may depend on another seat's secret.

    def spell(self, state: State, order: Order) -> str:
        return str(order)

    def parse(self, state: State, seat: Seat, text: str) -> Sequence[Order]:
        """The order, or the parts of a whole order, that `text` means.

        A match checks each part in turn, but once one has consulted chance or a secret the rest can only
        lapse. So refuse here whatever the sender can already know to be wrong with the later parts.
        """
        spelt = {self.spell(state, order): order for order in self.options(state, seat)}
        if orders := [order for name, order in spelt.items() if fold(name) == fold(text)]:
            return orders[:1]
        raise Unreadable(f"{quote(text)} is not an order now; try {either(list(spelt)[:8])}")

    def check(self, state: State, seat: Seat, order: Order) -> None:
        """Raise a `Refusal` unless a waiting seat may give this order."""
        if order not in self.options(state, seat):
            raise Refusal("TJ-01", f"you cannot {self.spell(state, order)} now")

    def prompt(self, state: State, seat: Seat) -> str:
        """What a waiting seat is asked, in words that teach a first game."""
        return "Your move."

    def offer(self, state: State, seat: Seat) -> list[Option]:
        """`options`, described for a screen."""
        return [Option(text := self.spell(state, order), text) for order in self.options(state, seat)]

    def preview(self, state: State, seat: Seat, order: Order) -> Preview:
        """What a checked order would cost and risk."""
        return Preview()

    def standing_answer(
        self, state: State, seat: Seat, standing: frozenset[str]
    ) -> tuple[Order | None, frozenset[str]]:
        """The order, if any, that a waiting seat's standing orders give for it, and those that still stand.

        How quickly a seat answers can reveal its hand, so only a `telling` order may read its secrets.
        """
        return None, standing

    def idle(self, state: State, seat: Seat) -> Order:
        """The order given for a waiting seat whose time has run out: the one that does least."""
        options = self.options(state, seat)
        return next((order for order in options if self.spell(state, order) in ("pass", "keep")), options[-1])

    def sample_orders(self, state: State, seat: Seat) -> list[str]:
        """A few legal orders for a mailed notice to show, whole ones if the game has them."""
        options = self.options(state, seat)
        shown = [*options[:: len(options) // 6 + 1], self.idle(state, seat)]
        return list(dict.fromkeys(self.spell(state, order) for order in shown))

    # Secrets.

    @abstractmethod
    def view(self, state: State, viewer: Viewer) -> View:
        """Built up from what `viewer` may know, never by deleting from the state."""

    def knowledge(self, state: State, seat: Seat) -> View:
        """The seat's view, with whatever else it can work out from the game so far."""
        return self.view(state, Viewer((seat,)))

    @abstractmethod
    def sample(self, known: View, rng: Random) -> State:
        """A world that agrees with a view, knowledge or position, or `BadInput` if there can be none."""

    def draw(self, view: View) -> str:
        """The table as plain text, for the terminal and mail."""
        return msgspec.json.format(msgspec.json.encode(view).decode())


AnyGame = Game[Any, Any, Any]


def try_order(game: Game[State, Order, Any], state: State, seat: Seat, order: Order) -> State | None:
    """Check an order, and give the state that it would leave, unless that hangs on chance or a secret."""
    game.check(state, seat, order)
    after, chance = game.copy(state), RecordingChance(asked)
    with suppress(Unanswered):
        game.apply(after, seat, order, chance)
    return None if chance.consulted else after


def squash(lead: float) -> float:
    """A lead of any size as prospects between 0 and 1."""
    return 0.5 + math.tanh(lead) / 2


def percent(chance: float) -> str:
    """Only what is impossible reads as 0%, and only what is certain as 100%."""
    return f"{min(0.99, max(0.01, chance)) if 1e-9 < chance < 1 - 1e-9 else chance:.0%}"
