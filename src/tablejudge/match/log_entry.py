"""A line of a viewer's log as data, for a screen."""

import re
from collections.abc import Iterable

from msgspec import Struct

from tablejudge.core.events import SPECTATOR, Event
from tablejudge.match.history import History
from tablejudge.match.storage.record import HistoryEntry

# Stored events carry no mark for this, so it goes by how every game words the start of a turn.
_HEADING = re.compile(r"(Turn|Round) \d+")


class LogEntry(Struct, frozen=True):
    text: str
    rule: str
    about: tuple[str, ...]
    heading: bool
    """Whether it opens a turn or a round."""


def log_entries(heard: Iterable[Event]) -> list[LogEntry]:
    """`heard` are events that have passed `Event.heard_by`."""
    return [LogEntry(e.text, e.rule, e.about, bool(_HEADING.match(e.text))) for e in heard]


def turn_begun(entry: HistoryEntry) -> str:
    """Such as "Turn 3", if the entry tells everyone that one begins."""
    heard = (event.heard_by(SPECTATOR) for event in reversed(entry.events))
    return next((found[0] for event in heard if event and (found := _HEADING.match(event.text))), "")


def present_turn(history: History) -> str:
    return next(filter(None, (turn_begun(entry) for _, entry in history.in_effect())), "")
