"""The host's players and their names, and whether it takes new ones."""

import asyncio
import secrets
import time
from typing import Any

from sqlalchemy import Row, select

from tablejudge.core.errors import BadInput, quote
from tablejudge.host.correspondence.state import HOUR
from tablejudge.host.errors import UnknownToken
from tablejudge.host.players.clients import Quota
from tablejudge.host.players.names import chosen_name, guest_name, is_reserved, name_key, tidy_name
from tablejudge.host.players.profiles import Player
from tablejudge.host.storage import schema
from tablejudge.host.storage.store import Store, Write

NEW_PROFILES_AN_HOUR = 1_000
NEW_NAMES_AN_HOUR = 200

_players, _barred = schema.players.c, schema.barred_names.c


def updating_player(id: str, **columns: object) -> Write:
    return schema.players.update().where(_players.id == id).values(columns), {}


class Directory:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.closed = bool(store.mark("closed"))
        """Whether a new profile needs the operator's invitation."""
        self._naming = asyncio.Lock()
        refusal = f"you may make at most {NEW_PROFILES_AN_HOUR:,} profiles an hour"
        self._new_profiles = Quota(NEW_PROFILES_AN_HOUR, HOUR, refusal)
        refusal = f"you may change a name at most {NEW_NAMES_AN_HOUR} times an hour"
        self._new_names = Quota(NEW_NAMES_AN_HOUR, HOUR, refusal)

    async def set_closed(self, closed: bool) -> None:
        await self.store.write([self.store.marking("closed", "yes" if closed else "")])
        self.closed = closed

    async def row(self, id: str) -> Row[Any]:
        if rows := await self.store.read(select(schema.players).where(_players.id == id)):
            return rows[0]
        raise UnknownToken("that profile has been deleted")

    async def named(self, name: str) -> Player | None:
        """Whoever has this name, or one that looks like it."""
        rows = await self.store.read(select(schema.players).where(_players.name_key == name_key(name)))
        return Player(rows[0].id, rows[0].name) if rows else None

    async def _is_barred(self, name: str) -> bool:
        return bool(await self.store.read(select(_barred.name).where(_barred.name_key == name_key(name))))

    async def _name_columns(self, typed: str | None, own: str = "") -> dict[str, Any]:
        """With no name, a guest's."""
        name = guest_name() if typed is None else chosen_name(typed)
        while (holder := await self.named(name)) and holder.id != own:
            if typed is not None:
                raise BadInput(
                    f"someone here is already called {quote(holder.name)}; choose another name or, "
                    "if that is you, sign in"
                )
            name = guest_name()
        if typed is not None and await self._is_barred(name):
            raise BadInput(f"this host's operator does not allow the name {quote(name)}")
        return {"name": name, "name_key": name_key(name), "named": typed is not None}

    async def create(self, name: str, invited: bool = False) -> Player:
        async with self._naming:
            row = await self._name_columns(name.strip() or None)
            self._new_profiles.spend()
            row |= {
                "id": secrets.token_hex(8),
                "invited": invited,
                "created": time.time(),
                "seen": time.time(),
            }
            await self.store.write([(schema.players.insert(), row)])
        return Player(row["id"], row["name"])

    async def rename(self, player: Player, name: str | None) -> Player:
        """With no name, they become a guest again."""
        async with self._naming:
            columns = await self._name_columns(name, player.id)
            self._new_names.spend()
            await self.store.write([updating_player(player.id, **columns)])
        return Player(player.id, columns["name"])

    async def visitor_name(self, typed: str) -> str:
        """What someone with no profile is called at a table. It cannot pass for a player's name."""
        name = tidy_name(typed)
        if not name_key(name):
            return name
        if await self._is_barred(name):
            return ""
        return f"{name} (guest)" if is_reserved(name) or await self.named(name) else name

    async def bar(self, name: str) -> Player | None:
        """Allow nobody the name. Whoever had it becomes a guest, and is returned."""
        if not (key := name_key(name)):
            raise BadInput("a name has a letter or a digit")
        row = {"name_key": key, "name": tidy_name(name)}
        await self.store.write([(schema.barred_names.insert().prefix_with("OR IGNORE"), row)])
        holder = await self.named(name)
        return await self.rename(holder, None) if holder else None

    async def unbar(self, name: str) -> None:
        await self.store.write([(schema.barred_names.delete().where(_barred.name_key == name_key(name)), {})])
