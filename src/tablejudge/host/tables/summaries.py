"""The list of a person's tables, from the columns that are copied for it. No match is opened."""

import asyncio
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, field
from sqlalchemy import ColumnElement, String, Table, cast, select

from tablejudge.bots.players import LEVELS
from tablejudge.core.errors import either
from tablejudge.core.events import Seat
from tablejudge.core.game import Result
from tablejudge.host.correspondence.state import Deadline, Headline
from tablejudge.host.errors import HostError
from tablejudge.host.players.people import Person, Role
from tablejudge.host.players.tokens import digest
from tablejudge.host.storage import schema
from tablejudge.host.storage.mutes import muted_by
from tablejudge.host.storage.rows import Status
from tablejudge.host.storage.store import Store
from tablejudge.host.tables.cache import TableCache
from tablejudge.host.tables.links import linked_places

S = TypeVar("S", bound=Struct)

MOST_LISTED = 500

_tables, _people, _marks = schema.tables.c, schema.people.c, schema.people_marks.c


class Summary(Struct, frozen=True):
    id: str
    game: str
    seats: list[Seat]
    against: list[str]
    waiting: list[Seat]
    result: Result | None
    title: str
    role: Role
    asked: str
    """What is wanted of this person, if anything."""
    awaited: str
    """What the table waits for, where the seats in `waiting` say too little."""
    damaged: bool = False
    turn: str = ""
    moved: float = 0
    """When something last happened that everyone could see."""
    due: float | None = None
    """When this person's time runs out."""
    rated: bool = False
    with_people: bool = False
    """Whether anyone but bots can be kept waiting there."""
    put_away: bool = False


class _Place(Struct, frozen=True):
    key: str
    """The person's, in `people`."""
    away: bool


class _Waits(Struct, frozen=True):
    """The little that a list needs of a slow table's state."""

    headline: Headline | None = None
    deadlines: dict[str, Deadline] = field(default_factory=dict)


async def summaries(
    tables: TableCache, tokens: Mapping[str, str], player: str | None = None, past: int = MOST_LISTED
) -> list[Summary]:
    """The tables of a browser's tokens and of its profile, those waiting for it first."""
    found = await asyncio.to_thread(_read, tables.store, tokens, player, past)
    for table in found:
        if table.damaged:
            with suppress(HostError):
                await tables.table(table.id)  # which sets it aside, or finds it mended
    return sorted(found, key=lambda t: (not t.asked, t.result is not None, not t.with_people, -t.moved))


def _places(store: Store, tokens: Mapping[str, str], player: str | None, past: int) -> dict[str, _Place]:
    """The tables to be listed, by id."""
    keys = [*map(digest, tokens.values()), *(place.key for place in linked_places(store, tokens).values())]
    own = _people.table_id.in_(tokens) & _people.token.in_(keys)
    over, away = cast(_tables.result, String) != "null", _marks.put_away >= _tables.moved
    query = (
        select(_people.table_id, _people.token, away, over)
        .join(schema.tables, _tables.id == _people.table_id)
        .outerjoin(schema.people_marks, (_marks.table_id == _tables.id) & (_marks.token == _people.token))
        .where(own | (_people.player == player) if player else own)
        .order_by(_tables.moved.desc())
    )
    places, room = {}, {False: MOST_LISTED, True: past}
    for id, key, put_away, finished in store.read_blocking(query):
        if id not in places and room[is_past := bool(put_away or finished)]:
            places[id] = _Place(key, bool(put_away))
            room[is_past] -= 1
    return places


def _columns(rows: Table, shape: type[Struct]) -> list[ColumnElement[Any]]:
    return [rows.c[name] for name in shape.__struct_fields__]


def _as(shape: type[S], values: Sequence[Any]) -> S:
    """Quicker than reading a row's attributes."""
    return msgspec.convert(dict(zip(shape.__struct_fields__, values, strict=True)), shape)


def _read(store: Store, tokens: Mapping[str, str], player: str | None, past: int) -> list[Summary]:
    places = _places(store, tokens, player, past)
    muted = {other for (other,) in store.read_blocking(muted_by(player))}
    people: dict[str, dict[str, Sequence[Any]]] = defaultdict(dict)
    query = select(_people.table_id, _people.token, *_columns(schema.people, Person))
    for id, key, *values in store.read_blocking(query.where(_people.table_id.in_(places))):
        people[id][key] = values
    query = select(_tables.id, _tables.slow_state, schema.damaged.c.cause, *_columns(schema.tables, Status))
    query = query.outerjoin(schema.damaged, schema.damaged.c.table_id == _tables.id)
    found: list[Summary | None] = []
    for id, slow_state, damage, *values in store.read_blocking(query.where(_tables.id.in_(places))):
        place, game = places[id], str(values[0])
        found.append(Summary(id, game, [], [], [], None, "", "player", "", "", True, put_away=place.away))
        with suppress(msgspec.DecodeError, TypeError):
            if not damage and place.key in people[id]:
                present = {key: _as(Person, each) for key, each in people[id].items()}
                waits = msgspec.json.decode(slow_state or b"{}", type=_Waits)
                found[-1] = _summary(id, _as(Status, values), present, place, waits, muted)
    return [summary for summary in found if summary]


def _summary(
    id: str,
    status: Status,
    present: dict[str, Person],
    place: _Place,
    waits: _Waits,
    muted: Container[str | None],
) -> Summary | None:
    """None for an offer that the person has declined, or that has lapsed or comes from someone muted."""
    me, people = present[place.key], [*present.values()]
    rivals = {who.seats: who for who in people if who.role == "player" and who.seats != me.seats}
    offer = status.offer
    if offer and not {*me.seats}.isdisjoint(offer.undecided):
        unwelcome = any(who.player in muted and offer.by in who.seats for who in people)
        if offer.declined or status.result or unwelcome:
            return None
    asked, awaited = _wanted(status, me, people)
    if waits.headline:
        asked, awaited = (
            waits.headline.asked.get(-1 if me.member is None else me.member, ""),
            waits.headline.awaited,
        )
    if not (asked or me.deleting) and any(who.deleting and who.seats != me.seats for who in people):
        asked = "asked to delete it"
    deadlines = (waits.deadlines.get(seat) for seat in me.seats)
    return Summary(
        id,
        status.game,
        list(me.seats),
        [
            *(who.name or "a friend" for who in rivals.values()),
            *(f"the {LEVELS.get(bot, bot)} bot" for bot in status.bots.values()),
        ],
        status.waiting,
        status.result,
        status.title or "",
        me.role,
        asked,
        awaited,
        turn="" if offer and offer.pending else status.turn,
        moved=status.moved,
        due=min((each.due for each in deadlines if each and each.due and not each.held), default=None),
        rated=bool(offer and offer.rated),
        with_people=bool(rivals or status.title),
        put_away=place.away,
    )


def _wanted(status: Status, me: Person, people: list[Person]) -> tuple[str, str]:
    """What is asked of the person, and else what the table waits for."""
    names = {seat: who.name or seat.title() for who in people if who.role == "player" for seat in who.seats}
    own, offer = {*me.seats} if me.role == "player" else set(), status.offer

    def named(seats: Iterable[Seat]) -> str:
        return either(dict.fromkeys(names.get(seat, seat.title()) for seat in seats), "and")

    if status.result:
        return "", ""
    if offer and offer.declined:
        return f"{named([offer.declined])} declined", ""
    if offer and own.intersection(offer.undecided):
        return "rematch offered" if offer.kind == "rematch" else "you are challenged", ""
    if offer and offer.pending:
        return "", f"{named(offer.undecided)} to accept" if offer.undecided else "someone to sit down"
    if status.take_back:
        asked = "answer a take-back" if own.intersection(status.take_back) else ""
        return asked, f"{named(status.take_back)} to answer a take-back"
    if own.intersection(status.waiting):
        return "your move", ""
    if any(seat not in names and seat not in status.bots for seat in status.waiting):
        return "", "a friend to take the invite"
    return "", named(status.waiting) if status.waiting else ""
