"""What is done to a whole profile: making, renaming, signing in, merging and deleting."""

import asyncio
from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, Row, exists, func, select

from tablejudge.core.errors import quote
from tablejudge.host.errors import Forbidden
from tablejudge.host.players.profiles import Player
from tablejudge.host.players.tokens import digest
from tablejudge.host.profiles import owned, seats
from tablejudge.host.profiles.addresses import Addresses
from tablejudge.host.profiles.devices import Devices
from tablejudge.host.profiles.directory import Directory, updating_player
from tablejudge.host.profiles.links import LinkKind, cancelling, find_link, using
from tablejudge.host.storage import schema
from tablejudge.host.tables.cache import TableCache

CLOSED = "this host is for invited people; sign in, or ask whoever runs it for an invitation"

_players = schema.players.c


class OtherProfile(Struct, frozen=True):
    """The profile that a device has already, as it is about to sign in to another."""

    name: str
    tables: int
    recoverable: bool
    """Whether it could be reached without this device."""


class LinkOffer(Struct, frozen=True):
    """What a link would do. Reading this uses nothing up."""

    kind: LinkKind
    name: str
    address: str
    already: bool
    """Whether this device is signed in to that profile already or, for an invitation, to any."""
    other: OtherProfile | None


class Profiles:
    def __init__(self, cache: TableCache, directory: Directory) -> None:
        self.cache, self.store, self.directory = cache, cache.store, directory
        self.devices, self.addresses = Devices(cache.services), Addresses(cache.services)

    async def create(self, name: str, user_agent: str, by_operator: bool) -> tuple[Player, str]:
        """A new player, and the token of their first device."""
        if self.directory.closed and not by_operator:
            raise Forbidden(CLOSED)
        player = await self.directory.create(name)
        return player, await self.devices.add(player.id, user_agent)

    async def rename(self, player: Player, name: str) -> Player:
        renamed = await self.directory.rename(player, name)
        await self._show_name(player.id)
        return renamed

    async def _show_name(self, id: str) -> None:
        """The latest tables show it at once, and nobody waits for a long history."""
        await asyncio.wait([self.cache.services.spawn(seats.show_name(self.cache, id))], timeout=0.5)

    async def remove_name(self, name: str) -> None:
        if holder := await self.directory.bar(name):
            await seats.show_name(self.cache, holder.id)

    async def delete(self, id: str) -> None:
        """If it is cut short, the profile is still there to be deleted again."""
        await seats.leave_tables(self.cache, id)
        await self.devices.sign_out(id)
        await seats.leave_tables(self.cache, id)  # any that they opened meanwhile
        await self.store.write(owned.deleting_player(id))
        await self.store.erase_deleted()

    async def expire(self) -> None:
        await self.store.write(owned.expiring())

    # Links.

    async def offer(self, code: str, present: Player | None) -> LinkOffer:
        link = await find_link(self.store, code)
        if link.player is None:
            return LinkOffer(link.kind, "", "", present is not None, None)
        name = (await self.directory.row(link.player)).name
        already = present is not None and present.id == link.player
        other = await self._other(present) if present and not already else None
        return LinkOffer(link.kind, name, link.address, already, other)

    async def is_recoverable(self, id: str) -> bool:
        """Whether there is a way in besides one device."""
        devices, links = schema.devices.c, schema.sign_in_links.c
        second_device = select(func.count()).where(devices.player == id).scalar_subquery() > 1
        link = exists().where(links.player == id, links.kind == "recovery")
        return await self._holds(id, second_device | link | _players.address.is_not(None))

    async def _holds(self, id: str, condition: ColumnElement[bool]) -> bool:
        return bool(await self.store.read(select(_players.id).where(_players.id == id, condition)))

    async def _other(self, player: Player) -> OtherProfile | None:
        """None if it holds nothing."""
        if await self._holds(player.id, owned.is_empty()):
            return None
        [row] = await self.store.read(select(func.count()).where(schema.people.c.player == player.id))
        return OtherProfile(player.name, row[0], await self.is_recoverable(player.id))

    async def confirm_address(self, code: str) -> None:
        link = await find_link(self.store, code)
        if link.kind != "address":
            raise Forbidden("this link is not for confirming an address")
        confirming = updating_player(link.player, address=link.address.lower())
        await self.store.write([using(link), cancelling(link.player, "mailed"), confirming])

    async def sign_in(
        self, code: str, token: str, user_agent: str, merge: bool, name: str
    ) -> tuple[Player, str, dict[str, str]]:
        """Use a link on the device that has `token`. Gives the player, a new token and any spare seats."""
        async with self.cache.lock(f"link {code}"):
            link, present = await find_link(self.store, code), await self.devices.player(token)
            if link.kind == "address":
                raise Forbidden("this link only confirms an address")
            if present and link.player in (None, present.id):
                return present, token, {}
            id = link.player or (await self.directory.create(name, invited=True)).id
            spare = (
                await self._leave_behind(present, await self.directory.row(id), token, merge)
                if present
                else {}
            )
            token = await self.devices.add(id, user_agent, using(link))
        return Player(id, (await self.directory.row(id)).name), token, spare

    async def _leave_behind(self, old: Player, new: Row[Any], token: str, merge: bool) -> dict[str, str]:
        other = await self._other(old)
        if other and not merge:
            if not other.recoverable:
                raise Forbidden(
                    f"only this device can reach {quote(old.name)}; merge the two profiles, "
                    "or first make a recovery link for this one"
                )
            await self.devices.sign_out(old.id, schema.devices.c.token == digest(token))
            return {}
        was = await self.directory.row(old.id)
        spare = await seats.hand_over(self.cache, old.id, new.id)
        await self.devices.sign_out(old.id)
        writes = owned.merging(old.id, new.id)
        if was.named and not new.named:
            writes.append(updating_player(new.id, name=was.name, name_key=was.name_key, named=True))
        await self.store.write(writes)
        await self._show_name(new.id)
        return spare
