"""A match as one viewer may watch it again. It holds views and log lines only, so it is safe to hand out."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from tablejudge.core.events import Event, Seat, Viewer
from tablejudge.core.game import Result
from tablejudge.match.list_choice import Stage
from tablejudge.match.log_entry import LogEntry, log_entries
from tablejudge.match.match import Match
from tablejudge.match.storage import record as stored
from tablejudge.match.storage.changes import Change, diff, patch, plain
from tablejudge.match.storage.restoring import StateReader
from tablejudge.match.upgrading import upgraded


class Frame(Struct, frozen=True, forbid_unknown_fields=True):
    change: list[Change]
    """From the view in the frame before."""
    lines: list[str]
    cues: list[Any]
    stage: Stage | None = None
    """Only version 1 leaves it out."""


class Replay(stored.Header, frozen=True, forbid_unknown_fields=True):
    game: str
    options: dict[str, Any]
    seat: Seat | None
    result: Result | None
    frames: list[Frame]
    game_version: int = 1

    def view(self, frame: int) -> Any:
        data = self._stored_view(frame)
        return data if self.stage(frame) == "lists" else upgraded(self.game, self.game_version, "view", data)

    def stage(self, frame: int) -> Stage:
        return self.frames[: frame + 1][-1].stage or stored.version_1_stage(self._stored_view(frame))

    def _stored_view(self, frame: int) -> Any:
        data = None
        for earlier in self.frames[: frame + 1]:
            data = patch(data, earlier.change)
        return data


class EventFrame(Struct, frozen=True):
    change: list[Change]
    events: list[LogEntry]
    cues: list[Any]
    stage: Stage


class EventReplay(Struct, frozen=True):
    """A replay for a screen, with its log as data. Unlike `Replay`, it is never a file."""

    game: str
    result: Result | None
    frames: list[EventFrame]


def _frames(match: Match, seat: Seat | None) -> Iterator[tuple[list[Change], list[Event], list[Any], Stage]]:
    """A frame for each entry that the seat heard of, so silent entries cannot be counted."""
    viewer = Viewer(match.viewer(seat).seats, hindsight=match.result is not None)
    data = shown = None
    name, states, history = match.setup.game, StateReader(match.setup, match.game), match.history
    with stored.reporting_damage("the match"):
        for entry, version, stage in zip(history.entries, history.versions, history.stages, strict=True):
            data = entry.patched(data)
            events = [heard for event in entry.events if (heard := event.heard_by(viewer))]
            if events or shown is None:
                rules, state = states.read(data, version, stage)
                view = plain(rules.view(state, viewer))
                cues = [upgraded(name, version, "cue", e.cue) for e in events if e.cue is not None]
                yield diff(shown, view), events, cues, stage
                shown = view


def replay(match: Match, seat: Seat | None) -> Replay:
    frames = [
        Frame(change, list(map(str, events)), cues, stage)
        for change, events, cues, stage in _frames(match, seat)
    ]
    name, options, version = match.setup.game, match.setup.current().options, match.game.version()
    return Replay(stored.REPLAY_FORMAT, stored.VERSION, name, options, seat, match.result, frames, version)


def event_replay(match: Match, seat: Seat | None) -> EventReplay:
    frames = [
        EventFrame(change, log_entries(events), cues, stage)
        for change, events, cues, stage in _frames(match, seat)
    ]
    return EventReplay(match.setup.game, match.result, frames)


def replay_json(match_file: bytes, seat: Seat | None, as_events: bool = False) -> bytes:
    """Either replay from bytes to bytes, for a worker process."""
    match = Match.loads(match_file, trying=())
    return msgspec.json.encode(event_replay(match, seat) if as_events else replay(match, seat))


def read_replay(data: bytes, where: str) -> Replay:
    found = stored.read_json(data, Replay, where)
    with stored.reporting_damage(where):
        found.view(len(found.frames) - 1).keys()
    return found
