"""The list of a person's tables, from the columns that are copied for it. No match is opened."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Row, case, select

from tablejudge.core.events import Seat
from tablejudge.core.game import Result
from tablejudge.host.correspondence.state import Headline
from tablejudge.host.errors import HostError
from tablejudge.host.players.people import Person, Role
from tablejudge.host.players.tokens import digest
from tablejudge.host.storage import schema
from tablejudge.host.storage.rows import Status, row_as
from tablejudge.host.storage.store import Store
from tablejudge.host.tables.cache import TableCache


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
    """What a competition waits for, where the seats in `waiting` say too little."""
    damaged: bool = False


class _HeadlineOnly(Struct, frozen=True):
    headline: Headline | None = None


async def summaries(
    tables: TableCache, tokens: Mapping[str, str], player: str | None = None
) -> list[Summary]:
    """The tables of a browser's tokens and of its profile, those waiting for it first."""
    found = await asyncio.to_thread(_read, tables.store, tokens, player)
    for table in found:
        if table.damaged:
            with suppress(HostError):
                await tables.table(table.id)  # which sets it aside, or finds it mended
    return sorted(found, key=lambda table: (not table.asked, table.result is not None))


def _read(store: Store, tokens: Mapping[str, str], player: str | None) -> list[Summary]:
    tables, people = schema.tables.c, schema.people.c
    keys = {id: digest(token) for id, token in tokens.items()}
    if player:
        held = select(people.table_id, people.token).join(schema.tables, tables.id == people.table_id)
        held = held.where(people.player == player).order_by(tables.updated.desc()).limit(500)
        keys |= {row.table_id: row.token for row in store.read_blocking(held)}
    # The slow state is large, so it is not read once for each of a table's people.
    state = case((people.token.in_(keys.values()), tables.slow_state)).label("slow_state")
    columns = (*(tables[name] for name in Status.__struct_fields__), state, schema.damaged.c.cause)
    joined = schema.people.join(schema.tables, tables.id == people.table_id).outerjoin(
        schema.damaged, schema.damaged.c.table_id == tables.id
    )
    rows: dict[str, list[Row[Any]]] = {id: [] for id in keys}
    for row in store.read_blocking(
        select(schema.people, *columns).select_from(joined).where(tables.id.in_(keys))
    ):
        rows[row.table_id].append(row)
    found = []
    for id, present in rows.items():
        for own in (row for row in present if row.token == keys[id]):
            summary = Summary(id, str(own.game), [], [], [], None, "", "player", "", "", damaged=True)
            with suppress(msgspec.DecodeError, TypeError):
                summary = summary if own.cause else _summary(own, present)
            found.append(summary)
    return found


def _summary(own: Row[Any], present: list[Row[Any]]) -> Summary:
    status, me = row_as(own, Status), row_as(own, Person)
    people = [row_as(row, Person) for row in present]
    rivals = {person.seats: person.name for person in people if person.role == "player"}
    others = [name or "a friend" for seats, name in rivals.items() if seats != me.seats]
    against = [*others, *(f"the {bot} bot" for bot in status.bots.values())]
    to_move = me.role == "player" and any(seat in status.waiting for seat in me.seats)
    asked, awaited = "your move" if to_move else "", ""
    if own.slow_state and (headline := msgspec.json.decode(own.slow_state, type=_HeadlineOnly).headline):
        asked, awaited = headline.asked.get(own.member, ""), headline.awaited
    game, seats, title = status.game, list(me.seats), status.title or ""
    return Summary(
        own.table_id, game, seats, against, status.waiting, status.result, title, me.role, asked, awaited
    )
