"""What a person is told of a table. Everything secret in it is filtered by the match for that person."""

from typing import Any, Literal

from msgspec import Struct, field

from tablejudge.core.events import Seat
from tablejudge.core.game import Option, Result
from tablejudge.host.correspondence.slow_play import SlowPlay
from tablejudge.host.correspondence.state import Wait
from tablejudge.host.players.chat import Remark
from tablejudge.host.players.offers import Offer
from tablejudge.host.players.people import ONLOOKER, Person, Role
from tablejudge.host.players.seating import Deletion
from tablejudge.host.tables.claims import Absence, absence
from tablejudge.host.tables.table import Table
from tablejudge.match import takeback
from tablejudge.match.log_entry import LogEntry, log_entries


class Decision(Struct, frozen=True):
    id: str
    prompt: str
    options: list[Option]


class Player(Struct, frozen=True):
    kind: Literal["person", "bot", "invited"]
    name: str = ""
    id: str | None = None
    """Their profile's."""


class TakeBack(Struct, frozen=True):
    seat: Seat
    undecided: tuple[Seat, ...]
    undone: list[str]
    """The lines of this viewer's log that it would undo."""


class Wanted(Struct, frozen=True):
    """Something that a slow table waits for, and what happens at `due`, in seconds since 1970."""

    what: str
    due: float | None
    default: str
    yours: bool
    held: bool
    """Whether its clock is stopped for a notice that was not delivered."""


class Correspondent(Struct, frozen=True):
    name: str
    address: str
    approved: bool
    stopped: bool
    undelivered: str
    """Why a notice has not reached them, if that is so."""


class Slow(Struct, frozen=True):
    kind: str
    title: str
    wanted: list[Wanted]
    you: Correspondent | None
    briefing: Any


class TableReport(Struct, frozen=True, omit_defaults=True):
    game: str
    seat: Seat | None
    """Whose view this is."""
    seats: tuple[Seat, ...]
    """All that this person plays."""
    players: dict[Seat, Player]
    choosing_lists: bool = field(name="mustering")
    view: Any
    """Null until everyone has sat down at a rated table whose game would show its toss or deal."""
    since: int
    log: list[str]
    """From line `since` on."""
    cues: list[Any]
    """What to animate for those lines, if they are only the log's tail."""
    result: Result | None
    waiting: list[Seat]
    decision: Decision | None
    ticket: str | None
    """What an order names: the decision's id or, between decisions, one for undoing or resigning."""
    can_undo: bool
    take_back: TakeBack | None
    standing: tuple[str, ...]
    chat_since: int
    chat: list[Remark]
    custom_pack: bool
    custom_position: bool
    rematch: str | None
    role: Role
    slow: Slow | None
    stuck: str
    """Why a bot cannot move, if one cannot."""
    deletion: Deletion | None
    """Once someone has asked for the table to be deleted."""
    offer: Offer | None
    absence: Absence | None
    events: list[LogEntry] | None = None
    """In place of `log`, which is then empty, for whoever asks for the log as data."""
    stored: str | None = None
    """On a socket, the decision whose order this report answers."""


def players(table: Table) -> dict[Seat, Player]:
    playing = (person for person in table.seating.people.values() if person.role == "player")
    ids = table.players()
    seated = {seat: Player("person", who.name, ids[seat]) for who in playing for seat in who.seats}
    seated |= {seat: Player("bot", name) for seat, name in table.bots.items()}
    return {seat: seated.get(seat, Player("invited")) for seat in table.match.seats}


def report(
    table: Table,
    person: Person,
    seat: Seat | None,
    since: int = 0,
    chat_since: int = 0,
    as_events: bool = False,
) -> TableReport:
    match = table.match
    viewer, waiting, request = match.viewer(seat), table.waiting(), match.history.status.request
    events = table.log(seat)
    since = min(since, len(events))
    ticket = table.ticket(seat) if seat and person.role == "player" else None
    free = ticket is not None and not (table.slow and table.slow.blocks_play())
    chat = table.chat.heard_by(*person.seats)
    deleting, decision = any(who.deleting for who in table.seating.people.values()), None
    if seat and ticket and free and seat in waiting:
        decision = Decision(ticket, match.prompt(seat), match.offer(seat))
    take_back = None
    if request:
        lines = takeback.undone(match.history, request.seat, request.back_to, viewer)
        take_back = TakeBack(request.seat, request.undecided, lines)
    return TableReport(
        game=match.setup.game,
        seat=seat,
        seats=person.seats,
        players=players(table),
        choosing_lists=match.stage is not match.game,
        view=table.view(seat),
        since=since,
        log=[] if as_events else [str(event) for event in events[since:]],
        events=log_entries(events[since:]) if as_events else None,
        cues=[event.cue for event in events[since:] if event.cue is not None] if since else [],
        result=match.result,
        waiting=waiting,
        decision=decision,
        ticket=ticket,
        can_undo=seat is not None and free and match.can_undo(seat),
        take_back=take_back,
        standing=match.standing(seat) if seat else (),
        chat_since=min(chat_since, len(chat)),
        chat=chat[chat_since:],
        custom_pack=bool(match.setup.custom),
        custom_position=table.position is not None,
        rematch=table.rematch if person.role == "player" else None,
        role=person.role,
        slow=_slow(table.slow, person) if table.slow else None,
        stuck=table.services.stuck.get(table.id, ""),
        deletion=table.seating.deletion(person) if deleting and person is not ONLOOKER else None,
        offer=table.offer,
        absence=absence(table, person),
    )


def _slow(slow: SlowPlay, person: Person) -> Slow:
    def yours(wait: Wait) -> bool:
        if person.member is None and wait.seats:
            return wait.seats[0] in person.seats
        return person.member in wait.members

    wanted = [
        Wanted(wait.what, slow.state.due(wait), wait.default, yours(wait), slow.state.held(wait))
        for wait in slow.waits()
    ]
    you = None
    if person.member is not None:
        member = slow.state.members[person.member]
        you = Correspondent(member.name, member.address, member.approved, member.stopped, member.undelivered)
    return Slow(slow.kind, slow.state.title, wanted, you, slow.briefing(person))
