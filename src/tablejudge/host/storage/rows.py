"""A table as rows: writing them, reading them back, and checking that they make a table."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Lock
from typing import Any, TypeVar

import msgspec
from cachetools import LRUCache, cached
from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Row, bindparam, exists, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import OperationalError

from tablejudge.core.errors import BadInput
from tablejudge.core.events import Seat
from tablejudge.core.game import Result
from tablejudge.core.text import schema_fault
from tablejudge.host.errors import UNKNOWN_TOKEN, Damaged, NotStored, UnknownToken
from tablejudge.host.players.chat import ChatLog, Remark
from tablejudge.host.players.offers import Offer
from tablejudge.host.players.people import Invite, Person
from tablejudge.host.players.seating import Seating
from tablejudge.host.players.tokens import digest
from tablejudge.host.storage import schema
from tablejudge.host.storage.store import Store, Write
from tablejudge.match.match import Match
from tablejudge.match.setup import Setup
from tablejudge.match.storage.record import HistoryEntry, reporting_damage

T = TypeVar("T")

SHARED_PACK_BYTES = 8_000_000

_ADD_STEP = schema.steps.insert()
_UPDATE = schema.tables.update().where(schema.tables.c.id == bindparam("table_id"))
_NEW_PACK = insert(schema.packs)
_KEEP_PACK = _NEW_PACK.on_conflict_do_update(  # a damaged copy is mended, and not passed on
    set_={"data": _NEW_PACK.excluded.data},
    index_elements=["digest"],
    where=schema.packs.c.data != _NEW_PACK.excluded.data,
)


class StoredPack(Struct, frozen=True, forbid_unknown_fields=True):
    """The part of a setup that many tables share."""

    pack: msgspec.Raw
    custom: tuple[str, ...]
    version: int


class PackRow(Struct, frozen=True):
    digest: str
    data: bytes


class Status(Struct, frozen=True):
    """The columns that a list of tables reads."""

    game: str
    bots: dict[Seat, str]
    waiting: list[Seat]
    result: Result | None
    title: str | None
    offer: Offer | None
    moved: float
    turn: str
    take_back: list[Seat]


class StoredTable(Struct, frozen=True):
    row: Row[Any]
    match: Match
    seating: Seating
    chat: ChatLog
    receipts: set[str]
    size: int


def row_as(row: Row[Any], shape: type[T]) -> T:
    return msgspec.convert(row, shape, from_attributes=True)


@cached(LRUCache(SHARED_PACK_BYTES, len), key=digest, lock=Lock())
def _compressed(data: bytes) -> bytes:
    return zlib.compress(data)


@cached(LRUCache(SHARED_PACK_BYTES, lambda stored: len(stored.pack)), lock=Lock())
def _stored_pack(compressed: bytes) -> StoredPack:
    """Tables that are read back share their pack in memory, as they do on disk."""
    return msgspec.json.decode(zlib.decompress(compressed), type=StoredPack)


def pack_row(setup: Setup) -> PackRow:
    data = msgspec.json.encode(StoredPack(setup.pack, setup.custom, setup.version))
    return PackRow(digest(data), _compressed(data))


def adding_table(id: str, setup: Setup, pack: PackRow, **columns: object) -> list[Write]:
    row = {"id": id, "game": setup.game, "options": setup.options, "pack": pack.digest, **columns}
    return [(_KEEP_PACK, asdict(pack)), (schema.tables.insert(), row)]


def updating(id: str, **columns: object) -> Write:
    return _UPDATE, {"table_id": id, **columns}


def adding_steps(id: str, steps: Sequence[HistoryEntry], first: int, receipt: str | None) -> list[Write]:
    return [
        (_ADD_STEP, {"table_id": id, "number": n, "data": msgspec.json.encode(steps[n]), "receipt": receipt})
        for n in range(first, len(steps))
    ]


def replacing_step(id: str, number: int, step: HistoryEntry) -> Write:
    one = schema.steps.update().where(schema.steps.c.table_id == id, schema.steps.c.number == number)
    return one, {"data": msgspec.json.encode(step)}


def adding_chat(id: str, chat: ChatLog, first: int, receipt: str | None) -> list[Write]:
    return [
        (schema.chat.insert(), asdict(chat[n]) | {"table_id": id, "number": n, "receipt": receipt})
        for n in range(first, len(chat))
    ]


def replacing_seating(id: str, seating: Seating) -> list[Write]:
    add_person, add_invite, own = schema.people.insert(), schema.invites.insert(), {"table_id": id}
    return [
        *((rows.delete().where(rows.c.table_id == id), {}) for rows in (schema.people, schema.invites)),
        *((add_person, asdict(who) | own | {"token": token}) for token, who in seating.people.items()),
        *((add_invite, asdict(invite) | own | {"code": code}) for code, invite in seating.invites.items()),
    ]


def deleting(id: str) -> list[Write]:
    tables, packs = schema.tables, schema.packs
    owned = [rows for rows in schema.metadata.sorted_tables if "table_id" in rows.c]
    statements = [rows.delete().where(rows.c.table_id == id) for rows in owned]
    statements.append(tables.delete().where(tables.c.id == id))
    statements.append(packs.delete().where(~exists().where(tables.c.pack == packs.c.digest)))
    return [(statement, {}) for statement in statements]


@contextmanager
def as_damage() -> Iterator[None]:
    """Report an error in reading one table as damage to it, unless the whole database is at fault."""
    try:
        yield
    except UnknownToken:
        raise
    except OperationalError as error:
        raise NotStored(f"the host cannot read its database just now ({error.orig})") from None
    except Exception as error:
        raise Damaged(str(error) if isinstance(error, BadInput) else schema_fault(error)) from None


def read_table(store: Store, id: str) -> StoredTable:
    def rows(table: Any, *order: Any) -> Sequence[Row[Any]]:
        return store.read_blocking(select(table).where(table.c.table_id == id).order_by(*order))

    packed = schema.tables.outerjoin(schema.packs, schema.packs.c.digest == schema.tables.c.pack)
    if not (found := store.read_blocking(select(packed).where(schema.tables.c.id == id))):
        raise UnknownToken(UNKNOWN_TOKEN)
    row, steps, chat = found[0], rows(schema.steps, "number"), rows(schema.chat, "number")
    row_as(row, Status)
    if [step.number for step in steps] != list(range(max(1, len(steps)))):
        raise BadInput("some of its steps are missing")
    try:
        pack = _stored_pack(row.data or b"")
    except (zlib.error, msgspec.DecodeError):
        raise BadInput("its pack cannot be read") from None
    played = list(map(_step, steps))
    with reporting_damage("its match"):
        match = Match(Setup(row.game, row.options, pack.pack, pack.custom, pack.version), played)
        match.view(match.referee)
    people = {person.token: row_as(person, Person) for person in rows(schema.people)}
    invites = {invite.code: row_as(invite, Invite) for invite in rows(schema.invites)}
    remarks = ChatLog(row_as(remark, Remark) for remark in chat)
    receipts = {each.receipt for each in (*steps, *chat)}
    size = sum(len(step.data) for step in steps) + sum(len(remark.text) for remark in chat)
    return StoredTable(row, match, Seating(row.secret, people, invites), remarks, receipts, size)


def _step(row: Row[Any]) -> HistoryEntry:
    try:
        return msgspec.json.decode(row.data, type=HistoryEntry)
    except msgspec.DecodeError as error:
        raise BadInput(f"step {row.number} cannot be read: {schema_fault(error)}") from None
