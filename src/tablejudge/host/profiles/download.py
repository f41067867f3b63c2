"""All that is a player's, as a zip that is written while it is sent."""

import io
from collections.abc import AsyncIterator
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from sqlalchemy import select

from tablejudge.host.profiles.owned import belongings
from tablejudge.host.profiles.seats import remarks_of, tables_of
from tablejudge.host.storage import schema
from tablejudge.host.tables.cache import TableCache
from tablejudge.match.replay import replay_json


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


async def zipped(cache: TableCache, player: str) -> AsyncIterator[bytes]:
    outgoing = _Outgoing()
    with ZipFile(outgoing, "w", ZIP_DEFLATED) as archive:
        for files in (_rows, _tables):
            async for name, data in files(cache, player):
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
        name = rows.name if column.name == "player" else f"{rows.name}-as-{column.name}"
        queries[name] = select(rows).where(column == player)
    for name, query in queries.items():
        if found := [row._asdict() for row in await cache.store.read(query)]:
            yield f"{name}.json", await cache.services.threads.run(_json, found)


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
        folder, viewer = f"tables/{table.match.setup.game}-{table.id}", table.viewed_seat(person, None)
        yield f"{folder}/you.json", _json(about)
        yield (
            f"{folder}/replay.json",
            await cache.services.analysis_workers.run(replay_json, match_file, viewer, False),
        )
