"""The browsers on which players are signed in."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from weakref import WeakValueDictionary

from msgspec import Struct
from sqlalchemy import ColumnElement, select

from tablejudge.host.errors import NotStored
from tablejudge.host.players.profiles import Player
from tablejudge.host.players.tokens import digest, new_secret
from tablejudge.host.profiles.directory import updating_player
from tablejudge.host.services import Services
from tablejudge.host.storage import schema
from tablejudge.host.storage.store import Write

SIGNED_IN_DAYS = 400
"""The longest that browsers keep a cookie. Each visit renews it."""
MAX_DEVICES = 50
SEEN_EVERY = 300
"""Seconds between notes that a device was seen, so that few requests write anything."""

_players, _devices = schema.players.c, schema.devices.c
_JOINED = select(_players.id, _players.name, _devices.seen).join(
    schema.devices, _devices.player == _players.id
)


class Device(Struct, frozen=True):
    id: str
    label: str
    seen: float
    this: bool


def _label(user_agent: str) -> str:
    import ua_parser  # late, to save memory

    browser, system = ua_parser.parse_user_agent(user_agent), ua_parser.parse_os(user_agent)
    return " on ".join(part.family for part in (browser, system) if part) or "An unknown browser"


class Devices:
    """A device's id is the digest of its token."""

    def __init__(self, services: Services) -> None:
        self.services, self.store = services, services.store
        self._sign_outs: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()

    async def player(self, token: str) -> Player | None:
        id, now = digest(token), time.time()
        if not (rows := await self.store.read(_JOINED.where(_devices.token == id))):
            return None
        if rows[0].seen < now - SEEN_EVERY:
            device: Write = schema.devices.update().where(_devices.token == id), {"seen": now}
            self.services.spawn(self._note([device, updating_player(rows[0].id, seen=now)]))
        return Player(rows[0].id, rows[0].name)

    async def _note(self, writes: Sequence[Write]) -> None:
        with suppress(NotStored):
            await self.store.write(writes)

    async def add(self, player: str, user_agent: str, *also: Write) -> str:
        """Sign a browser in, and give its token. Past the limit, the one longest unseen is signed out."""
        token, now = new_secret(), time.time()
        row = {"token": digest(token), "player": player, "user_agent": user_agent[:300]}
        await self.store.write([*also, (schema.devices.insert(), row | {"created": now, "seen": now})])
        newest = select(_devices.token).where(_devices.player == player).order_by(_devices.seen.desc())
        await self.sign_out(player, _devices.token.in_(newest.offset(MAX_DEVICES)))
        return token

    async def of(self, player: str, token: str) -> list[Device]:
        """The one with this token comes first, and then the latest seen."""
        query = select(schema.devices).where(_devices.player == player)
        query = query.order_by(_devices.token != digest(token), _devices.seen.desc())
        rows = await self.store.read(query)
        labels = await self.services.threads.run(lambda: [_label(row.user_agent) for row in rows])
        return [
            Device(row.token, label, row.seen, row.token == digest(token))
            for row, label in zip(rows, labels, strict=True)
        ]

    def signed_out(self, id: str) -> asyncio.Event:
        return self._sign_outs.setdefault(id, asyncio.Event())

    async def sign_out(self, player: str, *which: ColumnElement[bool]) -> None:
        """All of a player's devices, unless `which` narrows them."""
        rows = await self.store.read(select(_devices.token).where(_devices.player == player, *which))
        if ids := [row.token for row in rows]:
            await self.store.write([(schema.devices.delete().where(_devices.token.in_(ids)), {})])
        for event in filter(None, map(self._sign_outs.get, ids)):
            event.set()
