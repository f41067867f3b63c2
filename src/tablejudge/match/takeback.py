"""Going back (TJ-05): free undo, and take-backs by consent.

Each order here gives the entry to add and the request that is open after it.
"""

from itertools import takewhile
from typing import TypeAlias

from msgspec.structs import replace

from tablejudge.core.errors import Refusal
from tablejudge.core.events import Event, Seat, Viewer
from tablejudge.match.history import History
from tablejudge.match.storage.record import HistoryEntry, Request

RULE = "TJ-05"

EntryAndRequest: TypeAlias = tuple[HistoryEntry, Request | None]


def undo_point(history: History, seat: Seat) -> int | None:
    """Where the seat's last entry began, if only its own standing orders came after and none was final."""
    for index, entry in history.in_effect():
        if entry.seat != seat or entry.final:
            return None
        if not entry.automatic:
            return index - 1
    return None


def _entries_after(history: History, point: int) -> list[HistoryEntry]:
    return [entry for _, entry in takewhile(lambda numbered: numbered[0] > point, history.in_effect())][::-1]


def undo(history: History, seat: Seat) -> EntryAndRequest:
    point = undo_point(history, seat)
    if point is None:
        why = "chance or a secret has been consulted, or another seat has acted, since your last step"
        raise Refusal(RULE, f'there is nothing to undo freely: {why}; ask with "take back"')
    events = [event for entry in _entries_after(history, point) for event in entry.events]
    notice = Event(f"{seat.title()} undoes the last step.", RULE)
    if any(event.public for event in events):
        return HistoryEntry(seat, "undo", events=[notice], back_to=point), None
    # Nobody else knew of the entry, so nobody else learns of its undoing.
    told = [replace(notice, to=(seat,))] if events else []
    request = history.status.request
    if request and request.seat == seat:
        request = None
    return HistoryEntry(seat, "undo", events=told, back_to=point), request


def _is_draft(entry: HistoryEntry) -> bool:
    """A pass may leave no line in the log, and is an order all the same, since someone else is then asked."""
    return not entry.events and {*entry.wakes} <= {entry.seat}


def _order_began(history: History, seat: Seat) -> int | None:
    """Where the seat's last order began, counting the silent entries in which it was drafted."""
    point = None
    for index, entry in history.in_effect():
        own = entry.seat == seat and not entry.automatic
        if not entry.seat or (point is not None and not (own and _is_draft(entry))):
            break
        if own and (point is not None or not _is_draft(entry)):
            point = index - 1
    return point


def take_back_point(history: History, seat: Seat) -> int:
    """The entry to which the seat may ask to go back."""
    if history.status.request:
        raise Refusal(RULE, "a take-back is already waiting for an answer")
    if (point := _order_began(history, seat)) is None:
        raise Refusal(RULE, "you have no order to take back")
    return point


def undone(history: History, seat: Seat, point: int, viewer: Viewer) -> list[str]:
    """What the seat's take-back to `point` would undo, as `viewer` may know it."""
    entries = _entries_after(history, point)
    order = next((entry for entry in entries if not _is_draft(entry)), None)
    heard = (event.heard_by(viewer) for entry in entries for event in entry.events)
    lines = [event.text for event in heard if event]
    if order is None or any(event.heard_by(viewer) for event in order.events):
        return lines
    if viewer.sees(seat):
        return [f'Your order "{order.order}".', *lines]
    return [f"{seat.title()}'s last order, which has no line in the log, as a pass has none.", *lines]


def ask(history: History, seat: Seat, seats: tuple[Seat, ...]) -> EntryAndRequest:
    point = take_back_point(history, seat)
    event = Event(f"{seat.title()} asks to take back their last order.", RULE)
    others = tuple(other for other in seats if other != seat)
    return HistoryEntry(seat, "take back", events=[event]), Request(seat, point, others)


def withdraw(history: History, seat: Seat) -> EntryAndRequest:
    if history.status.request is None or history.status.request.seat != seat:
        raise Refusal(RULE, "you are not asking for a take-back")
    event = Event(f"{seat.title()} no longer asks for a take-back.", RULE)
    return HistoryEntry(seat, "take back off", events=[event]), None


def answer(history: History, seat: Seat, seats: tuple[Seat, ...], allowed: bool) -> EntryAndRequest:
    request = history.status.request
    if request is None or seat not in request.undecided:
        raise Refusal(RULE, "nobody is asking you for a take-back")
    if not allowed:
        return HistoryEntry(seat, "deny", events=[Event(f"{seat.title()} denies the take-back.", RULE)]), None
    events = [Event(f"{seat.title()} allows the take-back.", RULE)]
    if undecided := tuple(other for other in request.undecided if other != seat):
        return HistoryEntry(seat, "allow", events=events), replace(request, undecided=undecided)
    events.append(Event(f"Play goes back to before {request.seat.title()}'s last order.", RULE))
    return HistoryEntry(seat, "allow", events=events, back_to=request.back_to, wakes=seats), None
