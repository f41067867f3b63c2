"""The host's players, and the devices on which they are signed in."""

import secrets
import time

from sqlalchemy import select

from tablejudge.host.correspondence.state import HOUR
from tablejudge.host.players.clients import Quota
from tablejudge.host.players.names import name_key
from tablejudge.host.players.profiles import Player
from tablejudge.host.players.tokens import digest, new_secret
from tablejudge.host.storage import schema
from tablejudge.host.storage.store import Store

NEW_PROFILES_AN_HOUR = 1_000

_players, _devices = schema.players.c, schema.devices.c


class Directory:
    def __init__(self, store: Store) -> None:
        self.store = store
        refusal = f"you may make at most {NEW_PROFILES_AN_HOUR:,} profiles an hour"
        self._new = Quota(NEW_PROFILES_AN_HOUR, HOUR, refusal)

    async def signed_in(self, token: str) -> Player | None:
        query = select(_players.id, _players.name).join(schema.devices, _devices.player == _players.id)
        rows = await self.store.read(query.where(_devices.token == digest(token)))
        return Player(rows[0].id, rows[0].name) if rows else None

    async def create(self, label: str, name: str = "") -> tuple[Player, str]:
        """A new player, and the token of their first device."""
        self._new.spend()
        player = Player(secrets.token_hex(8), name or f"Guest {secrets.randbelow(900_000) + 100_000}")
        token, times = new_secret(), dict.fromkeys(("created", "seen"), time.time())
        row = {"id": player.id, "name": player.name, "name_key": name_key(player.name), "named": bool(name)}
        device: dict[str, object] = {"token": digest(token), "player": player.id, "label": label}
        await self.store.write(
            [(schema.players.insert(), row | times), (schema.devices.insert(), device | times)]
        )
        return player, token
