"""The optional parts of a game. A game sets the attributes, and writes the methods, that it needs."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from random import Random
from typing import Any, ClassVar, Generic, Protocol, TypeVar, runtime_checkable

from msgspec import Struct

from tablejudge.core.chance import Chance
from tablejudge.core.drafts import Reading
from tablejudge.core.errors import BadInput
from tablejudge.core.events import Log, Seat
from tablejudge.core.list_catalogue import ListCatalogue, Part
from tablejudge.core.lists import Report

State = TypeVar("State")
Order = TypeVar("Order")


class ImportedEntry(Struct, frozen=True):
    """`note` says why it is not fully automatic. `details` are its values as a list's line carries them."""

    name: str
    note: str = ""
    details: str = ""
    faults: tuple[str, ...] = ()
    """The parts of `note` that are faults in its row, which the list's owner can mend."""


class Imported(Struct, frozen=True):
    """What a game makes of a player's own card list. `pack` is the text of a pack file.

    `notes` say what was mended or assumed, and which of its sheets, columns and rows were not used.
    """

    summary: str
    automatic: int
    entries: list[ImportedEntry]
    pack: str
    notes: list[str] = []


class CardReading(Struct, frozen=True):
    """A card's `text`, and what the referee will do with it. Its `unread` lines are left to the players."""

    name: str
    values: str
    text: list[str]
    reading: list[str]
    unread: list[str]
    stops: list[str]
    """Each construction at which reading stopped, or whatever else keeps it from being automatic."""


class Contents:
    """What the pack offers: decks, squads or forces, and the things that they are made of."""

    list_parts: ClassVar[Sequence[Part]] = (Part("", "List"),)
    """Every part that a list can have, the main one first."""
    how_lists_play: ClassVar[Mapping[str, str]] = {}
    """A line for a newcomer on each of the bundled ready lists, by its name."""

    def choices(self) -> Mapping[str, Sequence[str]]:
        """What each option that names something in the pack can be, for the new-table form."""
        return {}

    def glossary(self) -> Mapping[str, str]:
        """The pack's cards, figures or units, by name, each with its values and text in a sentence or two."""
        return {}

    def ready_lists(self, seat: Seat) -> Mapping[str, str]:
        """The pack's own decks, squads or forces for this seat, by name. The first is its default."""
        return {}

    def list_stock(self, seat: Seat) -> object:
        """What can be placed in a position, for the game's editor in the browser."""
        return None

    def catalogue(self, seat: Seat | None) -> ListCatalogue | None:
        """What the list builder offers a seat, or anyone away from a table. With None, lists are typed."""
        return None

    def status(self, name: str) -> str:
        """One of the catalogue's `statuses`, or nothing for an unknown name.

        It is for what takes too long to find for a whole catalogue, and is asked only of what is looked at.
        """
        return ""

    def card_names(self, overlays: Sequence[Mapping[str, Any]] = ()) -> Sequence[str]:
        """The pack's cards, or those that the overlays give, in a game whose referee reads card text."""
        raise BadInput("this game has no card text for the referee to read")

    def read_card(self, name: str) -> CardReading:
        """`name` is as a list would give it, perhaps with the card's values and text after it."""
        raise BadInput("this game has no card text for the referee to read")

    def line_details(self, name: str) -> str:
        """What a line must say after "|" to bring this thing to a table whose pack lacks it, if it can."""
        return ""

    def check_list(self, text: str, seat: Seat | None = None) -> Report:
        raise BadInput("this game has no decks, squads or forces to check")

    def needed(self, words: Set[str]) -> Mapping[str, Set[str]]:
        """For each large table of the pack, the keys that a state or view with these strings needs.

        A match file and a what-if keep only those.
        """
        return {}

    def import_cards(self, text: str) -> Imported:
        """Read a spreadsheet's export of a player's own collection."""
        raise BadInput("this game has no card lists to import")

    def imports_cards(self) -> bool:
        return type(self).import_cards is not Contents.import_cards

    def read_draft(self, name: str, draft: dict[str, Any]) -> tuple[Reading, str]:
        """Check what a player has made in the game's editor, and give it as the text of a pack file."""
        raise BadInput("this game has no editor")


class Mail(Struct, frozen=True):
    """How a game is played by mail."""

    order_words: Sequence[str] = ()
    """The words that an order can begin with, by which one is known among the other lines of a mail."""
    order_marks: str = ""
    """A pattern found, in any case, in orders and not in ordinary sentences. It gives away a mistyped one."""
    picture: Callable[[Any, Seat | None], bytes] | None = None
    """Draws a view as a PNG, from that seat's side."""


class Screen:
    """What the game's pages in the browser ask for, so that they repeat none of its code."""

    makes: ClassVar[str] = ""
    """What the game's editor makes for a player's library, if it has one: "map" or "figure"."""
    undrawn: ClassVar[frozenset[str]] = frozenset()
    """Fields of a view, at any depth, that only the referee reads. The page gets no types for them."""

    def drawn(self, view: Any) -> Any:
        """A view with nothing in its `undrawn` fields, to be sent to a table's page."""
        return view

    def shown(self, view: Any) -> Iterable[tuple[Seat, str]]:
        """The cards or figures that a view reveals, by owner and name. Only their pictures are given out."""
        return ()

    def has_pictures(self) -> bool:
        return type(self).shown is not Screen.shown

    def spell_draft(self, draft: dict[str, Any]) -> str:
        """The text of an order that the game's table has put together as data."""
        raise BadInput("this game takes orders as text only")

    def answer_tool(self, request: dict[str, Any]) -> object:
        """The answer to a request from the game's own page, such as a map editor."""
        raise BadInput("this game has no page of its own")


class Tactics(Generic[State, Order]):
    """What bots and the lab ask of a game. Bots ask it about sampled worlds only."""

    breadth: ClassVar[int] = 4
    """How many of `candidates` a search tries."""
    rerolls: ClassVar[int] = 0
    """How often a rollout throws an order's dice again to discount their luck, if `evaluate` is quick."""

    def candidates(self, state: State, seat: Seat, rng: Random) -> Sequence[Order] | None:
        """The few orders worth considering, the most promising first. `greedy` plays the first.

        With None, a bot tries every option and ranks them by `evaluate`.
        """
        return None

    def evaluate(self, state: State, seat: Seat) -> float:
        """The seat's prospects in a game still running, from 0 (lost) to 1 (won)."""
        return 0.5

    def played_out(self, start: State, state: State, orders: int) -> bool:
        """Whether a search's rollout has shown enough, `orders` greedy orders after the one that it tries."""
        return orders >= 8

    def consent(self, state: State, seat: Seat) -> Order | None:
        """If a waiting seat is asked to agree to something, the order that does. Even `random` gives it."""
        return None

    def first_player(self, state: State) -> Seat | None:
        """Who went first, if that need not be the seat that was first asked anything."""
        return None

    def fielded(self, state: State, seat: Seat) -> Iterable[str]:
        """The cards, figures or units that a seat has brought into play, to be set against winning."""
        return ()


# Single methods that a game may add to its own class.


@runtime_checkable
class WarmsUp(Protocol):
    @classmethod
    def warm_up(cls) -> None:
        """Load or compile whatever is slow on first use. A host calls it ahead of time."""


@runtime_checkable
class Withdraws(Protocol):
    def withdraw(self, state: Any, seat: Seat, chance: Chance, log: Log) -> bool:
        """Take a resigning seat out and return True, if the game can go on without it."""


@runtime_checkable
class ChangesSecrets(Protocol):
    def change_secrets(self, state: Any, seat: Seat, rng: Random) -> None:
        """For the conformance suite: overwrite in place all that `seat` knows and the others must not.

        Write it from the rules, without `view` or `sample`. The new values must not depend on the old.
        """


@runtime_checkable
class WritesCards(Protocol):
    def written_cards(self, state: Any) -> list[str]:
        """The cards in a custom position that are not the pack's, each with all that it says."""
