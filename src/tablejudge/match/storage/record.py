"""What is stored of a match. It is read back without running any order through the rules again."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, field

from tablejudge.core.chance import Outcome
from tablejudge.core.errors import BadInput
from tablejudge.core.events import Event, Seat
from tablejudge.core.game import Result
from tablejudge.core.text import decode, schema_fault
from tablejudge.match.list_choice import Stage
from tablejudge.match.setup import Setup
from tablejudge.match.storage.changes import Change, patch

T = TypeVar("T")

VERSION = 2
MATCH_FORMAT = "tablejudge match"
REPLAY_FORMAT = "tablejudge replay"
UNCHANGED = msgspec.Raw(b"[]")


class Request(Struct, frozen=True, forbid_unknown_fields=True):
    """A take-back that waits for the consent of `undecided`."""

    seat: Seat
    back_to: int
    undecided: tuple[Seat, ...]


class Asking(Struct, frozen=True, forbid_unknown_fields=True):
    """An order that waits for a person to say what happened."""

    seat: Seat
    order: str
    outcomes: list[Outcome]
    prompt: str
    choices: tuple[str, ...]


class MatchStatus(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What the match knows and the rules do not."""

    standing: dict[Seat, tuple[str, ...]] = field(default_factory=dict)
    request: Request | None = None
    asking: Asking | None = None
    result: Result | None = None


class HistoryEntry(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One order and all that came of it. Entries are only ever added: an undo is an entry too."""

    seat: Seat = ""
    order: str = ""
    outcomes: list[Outcome] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    change: msgspec.Raw = UNCHANGED
    """The changes from the state before. Now and then it is a snapshot: one change with an empty path.

    They stay JSON until they are read, since as lists they would be most of a host's memory and pauses.
    """
    status: MatchStatus | None = field(default=None, name="desk")
    """The status after this entry, if it changed."""
    played: bool = False
    """Whether the rules applied it, as they do not a resignation, a standing order or a request."""
    automatic: bool = False
    final: bool = False
    """Whether it consulted chance or a secret, which ends free undo."""
    back_to: int | None = None
    """The earlier entry whose state this one restores."""
    wakes: tuple[Seat, ...] = ()
    """The seats for which it ends one decision or begins another."""
    version: int | None = None
    """The game's version from this entry on, if it changed. That entry has a snapshot. It starts at 1."""
    stage: Stage | None = None
    """The stage after this entry. It is left out between entries of the game, and in version 1."""

    def patched(self, data: Any) -> Any:
        """The state after this entry, from the one before."""
        return patch(data, msgspec.json.decode(self.change, type=list[Change]))


class Header(Struct, frozen=True):
    format: str
    version: int


class Record(Header, frozen=True, forbid_unknown_fields=True):
    setup: Setup
    entries: list[HistoryEntry] = field(name="steps")
    seed: int | None = None
    asks: bool = False
    """Whether people say what the dice and shots did."""


def version_1_stage(data: Any) -> Stage:
    """Version 1 stored no stage. Before the game, its states and views had exactly this one field."""
    return "lists" if list(data) == ["handed_in"] else "game"


def read_header(data: bytes, where: str) -> tuple[str, bytes]:
    """Which of our formats a file has, and its JSON as UTF-8."""
    if not data.startswith(b'{"format"'):  # an editor has saved it again
        data = decode(data, where).encode()
    header = read_json(data, Header, where)
    if header.format not in (MATCH_FORMAT, REPLAY_FORMAT):
        raise BadInput(f"{where} is not a Tablejudge match file")
    if header.version > VERSION:
        raise BadInput(
            f"{where} has format version {header.version} and this Tablejudge reads up to {VERSION}; "
            "upgrade Tablejudge to open it"
        )
    return header.format, data


@contextmanager
def reporting_damage(where: str) -> Iterator[None]:
    """Turn a failure to apply stored changes into `BadInput`. Only a damaged file can cause one."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{where} cannot be opened: {error}") from None
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
        raise BadInput(f"{where} is damaged: its steps do not add up to a position") from None


def read_json(data: bytes, shape: type[T], where: str) -> T:
    try:
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise BadInput(f"{where} is damaged or not a match file: {schema_fault(error)}") from None
