"""The entries of a match so far, and what can be read from them without the rules."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from tablejudge.core.events import Event, Seat, Viewer
from tablejudge.match.list_choice import Stage
from tablejudge.match.storage.changes import diff
from tablejudge.match.storage.record import UNCHANGED, HistoryEntry, MatchStatus, version_1_stage

SNAPSHOT_EVERY = 100


class History:
    def __init__(self, entries: Iterable[HistoryEntry] = ()) -> None:
        self.entries: list[HistoryEntry] = []
        self.status = MatchStatus()
        self.decision_began: dict[Seat, int] = {}
        """For each seat, the entry at which its present decision, or its present wait, began."""
        self.versions: list[int] = []
        """The game's version at each entry."""
        self.stages: list[Stage] = []
        self._in_effect: list[int] = []  # the played entries that have not been taken back
        self._heard: dict[Viewer, tuple[int, list[Event]]] = {}
        for entry in entries:
            self.add(entry)

    @property
    def version(self) -> int:
        return self.versions[-1] if self.versions else 1

    def add(self, entry: HistoryEntry) -> None:
        index = len(self.entries)
        self.entries.append(entry)
        self.versions.append(entry.version or self.version)
        self.stages.append(entry.stage or self._unstated_stage(entry))
        self.status = entry.status or self.status
        self.decision_began.update(dict.fromkeys(entry.wakes, index))
        if entry.played:
            self._in_effect.append(index)
        while entry.back_to is not None and self._in_effect and self._in_effect[-1] > entry.back_to:
            self._in_effect.pop()

    def _unstated_stage(self, entry: HistoryEntry) -> Stage:
        if entry.back_to is not None:
            return self.stages[entry.back_to]
        if self.stages and self.stages[-1] == "game":
            return "game"
        return version_1_stage(self.state_after(len(self.entries) - 1))

    def change(self, old: Any, new: Any, version: int) -> msgspec.Raw:
        """How the next entry should store its state."""
        snapshot = len(self.entries) % SNAPSHOT_EVERY == 0 or version != self.version
        changes = [[[], new]] if snapshot else diff(old, new)
        return msgspec.Raw(msgspec.json.encode(changes)) if changes else UNCHANGED

    def state_after(self, index: int) -> Any:
        """The stored state, as plain data of that entry's version."""
        data = None
        for entry in self.entries[index - index % SNAPSHOT_EVERY : index + 1]:
            data = entry.patched(data)
        return data

    def heard_by(self, viewer: Viewer) -> list[Event]:
        """A viewer's whole log. It is kept, so asking again costs only what is new."""
        done, events = self._heard.get(viewer, (0, []))
        for entry in self.entries[done:]:
            events += filter(None, (event.heard_by(viewer) for event in entry.events))
        self._heard[viewer] = len(self.entries), events
        return events

    def in_effect(self) -> Iterator[tuple[int, HistoryEntry]]:
        """The played entries that have not been taken back, with their numbers, newest first."""
        return ((index, self.entries[index]) for index in reversed(self._in_effect))
