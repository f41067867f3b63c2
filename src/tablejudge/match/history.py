"""The steps of a match so far, and what can be read from them without the rules."""

from collections.abc import Iterable
from typing import Any

from tablejudge.core.events import Event, Seat, Viewer
from tablejudge.match.changes import Change, diff, patch
from tablejudge.match.record import Desk, Step

SNAPSHOT_EVERY = 100


class History:
    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self.steps: list[Step] = []
        self.desk = Desk()
        self.woken: dict[Seat, int] = {}
        """For each seat, the step at which its present decision, or its present wait, began."""
        self._line: list[int] = []  # the played steps that have not been taken back
        self._heard: dict[Viewer, tuple[int, list[Event]]] = {}
        for step in steps:
            self.add(step)

    def add(self, step: Step) -> None:
        index = len(self.steps)
        self.steps.append(step)
        self.desk = step.desk or self.desk
        self.woken.update(dict.fromkeys(step.wakes, index))
        if step.played:
            self._line.append(index)
        while step.back_to is not None and self._line and self._line[-1] > step.back_to:
            self._line.pop()

    def change(self, old: Any, new: Any) -> list[Change]:
        """How the next step should store its state."""
        return diff(old, new) if len(self.steps) % SNAPSHOT_EVERY else [[[], new]]

    def state_after(self, index: int) -> Any:
        """The stored state, as plain data."""
        data = None
        for step in self.steps[index - index % SNAPSHOT_EVERY : index + 1]:
            data = patch(data, step.change)
        return data

    def heard_by(self, viewer: Viewer) -> list[Event]:
        """A viewer's whole log. It is kept, so asking again costs only what is new."""
        done, events = self._heard.get(viewer, (0, []))
        for step in self.steps[done:]:
            events += filter(None, (event.heard_by(viewer) for event in step.events))
        self._heard[viewer] = len(self.steps), events
        return events

    def undo_point(self, seat: Seat) -> int | None:
        """Where the seat's last step began, if only its own standing orders came after and none was final."""
        for index in reversed(self._line):
            step = self.steps[index]
            if step.seat != seat or step.final:
                return None
            if not step.automatic:
                return index - 1
        return None

    def take_back_point(self, seat: Seat) -> int | None:
        """Where the seat's last order began, counting the silent steps in which it was drafted."""
        point = None
        for index in reversed(self._line):
            step = self.steps[index]
            if not step.seat:
                break
            own = step.seat == seat and not step.automatic
            if point is not None and (not own or step.events):
                break
            if own and (step.events or point is not None):
                point = index - 1
        return point

    def noticed_since(self, index: int) -> bool:
        """Whether anyone but the actors knows of the steps still in effect after `index`."""
        for later in reversed(self._line):
            if later <= index:
                break
            if any(event.public for event in self.steps[later].events):
                return True
        return False
