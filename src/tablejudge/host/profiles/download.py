"""All that is a player's, as a zip that is written while it is sent."""

import io
import re
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from sqlalchemy import select

from tablejudge.host.errors import NotFound
from tablejudge.host.library.items import Library
from tablejudge.host.profiles.owned import belongings
from tablejudge.host.profiles.seats import remarks_of, tables_of
from tablejudge.host.storage import schema
from tablejudge.host.storage.store import Store
from tablejudge.host.tables.cache import TableCache
from tablejudge.match.replay import replay_json

_AS_FILES = {schema.pictures.c.data, *schema.library_items.c["text", "pack", "preview", "reading"]}


class _Outgoing(io.RawIOBase):
    """What has been written and not yet sent."""

    def __init__(self) -> None:
        self.pieces: list[bytes] = []

    def write(self, data: Any) -> int:
        self.pieces.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        pieces, self.pieces = self.pieces, []
        return b"".join(pieces)


def _json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value))


async def zipped(cache: TableCache, library: Library, player: str) -> AsyncIterator[bytes]:
    outgoing = _Outgoing()
    with ZipFile(outgoing, "w", ZIP_DEFLATED) as archive:
        store = cache.store
        for files in (
            _rows(cache, player),
            _items(library, player),
            _pictures(store, player),
            _tables(cache, player),
        ):
            async for name, data in files:
                await cache.services.threads.run(archive.writestr, name, data)
                yield outgoing.take()
    yield outgoing.take()


async def _rows(cache: TableCache, player: str) -> AsyncIterator[tuple[str, bytes]]:
    players, devices = schema.players.c, schema.devices.c
    own = select(players.id, players.name, players.address, players.created).where(players.id == player)
    queries = {
        "profile": own,
        "devices": select(devices.user_agent, devices.created, devices.seen).where(devices.player == player),
    }
    for rows, column in belongings():
        queries[rows.name] = select(*(each for each in rows.c if each not in _AS_FILES)).where(
            column == player
        )
    for name, query in queries.items():
        if found := [row._asdict() for row in await cache.store.read(query)]:
            yield f"{name}.json", await cache.services.threads.run(_json, found)


def _file_name(name: str) -> str:
    """A user's words must not name another folder."""
    return re.sub(r'[\\/:*?"<>|]', "_", name)


async def _items(library: Library, player: str) -> AsyncIterator[tuple[str, bytes]]:
    """Each is the file that the library's own Download gives."""
    for listed in await library.items(player):
        with suppress(NotFound):
            name, text = await library.file(await library.item(player, listed.id))
            yield f"library/{listed.game}/{listed.kind}/{listed.id[:8]} {_file_name(name)}", text.encode()


async def _pictures(store: Store, player: str) -> AsyncIterator[tuple[str, bytes]]:
    """Read one at a time, since together they may not fit in memory."""
    pictures = schema.pictures.c
    for row in await store.read(
        select(pictures.game, pictures.name, pictures.code).where(pictures.player == player)
    ):
        for found in await store.read(select(pictures.data).where(pictures.code == row.code)):
            yield f"pictures/{row.game}/{_file_name(row.name)}.webp", found.data


async def _tables(cache: TableCache, player: str) -> AsyncIterator[tuple[str, bytes]]:
    """A game is as the player may see it. Two seats on one screen get a spectator's view."""
    async for table in tables_of(cache, player):
        async with table.lock:
            if not (key := table.seating.key_of(player)):
                continue
            person, members = table.seating.people[key], table.slow.state.members if table.slow else []
            about = {
                "name": person.name,
                "seats": person.seats,
                "role": person.role,
                "address": "" if person.member is None else members[person.member].address,
                "result": table.match.result,
                "said": [table.chat[number].text for number in remarks_of(table, person)],
            }
            match_file = await cache.services.threads.run(table.match.dumps)
            is_hidden = table.start_is_hidden
        folder, viewer = f"tables/{table.match.setup.game}-{table.id}", table.viewed_seat(person, None)
        yield f"{folder}/you.json", _json(about)
        if not is_hidden:
            replay = await cache.services.analysis_workers.run(replay_json, match_file, viewer, False)
            yield f"{folder}/replay.json", replay
