"""What a person has marked at a table, for all their devices: the chat as read, or its row as put away."""

import asyncio
import time
from collections.abc import Mapping

from msgspec import Struct
from sqlalchemy import func, literal, select
from sqlalchemy.dialects.sqlite import insert

from tablejudge.host.errors import UNKNOWN_TOKEN, UnknownToken
from tablejudge.host.players.tokens import digest
from tablejudge.host.storage import schema
from tablejudge.host.storage.store import Store
from tablejudge.host.tables.links import linked_places

_marks, _people = schema.people_marks.c, schema.people.c


class ChatRead(Struct, frozen=True, forbid_unknown_fields=True):
    """How many lines of the open chat, and of the team's, have been read."""

    chat: int = 0
    team: int = 0


async def chat_read(store: Store, table: str, key: str) -> ChatRead:
    rows = await store.read(
        select(_marks.chat, _marks.team).where(_marks.table_id == table, _marks.token == key)
    )
    return ChatRead(*rows[0]) if rows else ChatRead()


async def mark_read(store: Store, table: str, key: str, read: ChatRead) -> None:
    """A device that is behind cannot make read lines new again."""
    further = {"chat": func.max(_marks.chat, read.chat), "team": func.max(_marks.team, read.team)}
    await _mark(store, table, key, {"chat": read.chat, "team": read.team}, further)


async def put_away(store: Store, table: str, token: str, player: str | None, away: bool) -> None:
    """The table is not opened, so a damaged one can be put away too."""
    linked = (await asyncio.to_thread(linked_places, store, {table: token})).get(table)
    own = _people.player == player if player else _people.token == (linked.key if linked else digest(token))
    if not (rows := await store.read(select(_people.token).where(_people.table_id == table, own))):
        raise UnknownToken(UNKNOWN_TOKEN)
    values = {"put_away": time.time() if away else 0}
    await _mark(store, table, rows[0].token, values, values)


async def _mark(
    store: Store, table: str, key: str, first: Mapping[str, float], later: Mapping[str, object]
) -> None:
    """Taken from the person's row, so that nothing is left of a table that was deleted meanwhile."""
    person = select(_people.table_id, _people.token, *map(literal, first.values()))
    person = person.where(_people.table_id == table, _people.token == key)
    new = insert(schema.people_marks).from_select(["table_id", "token", *first], person)
    await store.write([(new.on_conflict_do_update(["table_id", "token"], set_=later), {})])
