"""What every route starts from: the host, and who is calling."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias, TypeVar

from litestar import Request
from litestar.connection import ASGIConnection

from tablejudge.core.errors import BadInput
from tablejudge.host.errors import NO_PROFILE, UnknownToken
from tablejudge.host.host import Host
from tablejudge.host.http.address import Address
from tablejudge.host.http.cookie import device_token
from tablejudge.host.players.people import Person
from tablejudge.host.players.profiles import Player
from tablejudge.host.players.tokens import digest, new_secret
from tablejudge.host.tables.links import LinkedPlace, linked_places
from tablejudge.host.tables.table import Table

T = TypeVar("T")
Call: TypeAlias = Request[Any, Any, Any]
Connection: TypeAlias = ASGIConnection[Any, Any, Any, Any]

ME = "me"
"""The token that asks for the place which the caller's profile holds at a table."""
NO_SEAT = "this browser has no seat at that table; ask for an invite or spectator link"


def host_of(connection: Connection) -> Host:
    host: Host = connection.app.state.host
    return host


def address_of(connection: Connection) -> Address:
    address: Address = connection.app.state.address
    return address


async def player_if_any(connection: Connection) -> Player | None:
    token = device_token(connection)
    return await host_of(connection).profiles.devices.player(token) if token else None


async def player_of(connection: Connection) -> Player:
    if player := await player_if_any(connection):
        return player
    raise UnknownToken(NO_PROFILE)


def bearer(connection: Connection) -> str:
    """The caller's token. A browser's socket sends it as its last subprotocol, which keeps it out of URLs.

    Once `caller` has found a profile's place, this is a token for that place.
    """
    if found := connection.state.get("own_token"):
        return str(found)
    headers = connection.headers
    given = headers.get("authorization") or headers.get("sec-websocket-protocol", "")
    return given.replace(",", " ").rpartition(" ")[2]


async def _own_place(connection: Connection, table_id: str) -> LinkedPlace:
    with suppress(UnknownToken):  # the answer does not say whether the table exists
        player, table = await player_of(connection), await host_of(connection).table(table_id)
        if key := table.seating.key_of(player.id):
            return LinkedPlace(key, digest(device_token(connection)))
    raise UnknownToken(NO_SEAT)


async def caller(connection: Connection, table_id: str) -> tuple[Table, Person]:
    host, token = host_of(connection), bearer(connection)
    place = await _own_place(connection, table_id) if token == ME else None
    table = await host.table(table_id)
    if place is None and not table.seating.knows(token):
        place = (await asyncio.to_thread(linked_places, host.store, {table_id: token})).get(table_id)
    if place:
        connection.state.own_token, connection.state.device = table.seating.own_token(place.key), place.device
    person = table.person(bearer(connection))
    table.visit()
    return table, person


def calling_device(connection: Connection) -> str | None:
    """The device through which `caller` found a profile's place: by its cookie, or by a link from it."""
    device: str | None = connection.state.get("device")
    return device


def token_to_give(connection: Connection, table: Table, token: str) -> str:
    """What a device is given in place of `token` must end when it is signed out."""
    device = calling_device(connection)
    return table.seating.device_token(device) if device else token


async def repeat_key(request: Call) -> str:
    """A secret that is the same only when a request is sent again with its Idempotency-Key."""
    if (key := request.headers.get("idempotency-key")) is None:
        return new_secret()
    if not 16 <= len(key) <= 100:
        raise BadInput("an Idempotency-Key is 16 to 100 random characters")
    return digest(f"{key} {request.url.path} {bearer(request)} {digest(await request.body())}")


async def analyse(request: Call, work: Callable[..., T], *arguments: Any) -> T:
    """Work in another process, which is given up if the caller hangs up."""

    async def hang_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    job = asyncio.create_task(host_of(request).services.analysis_workers.run(work, *arguments))
    gone = asyncio.create_task(hang_up())
    try:
        await asyncio.wait([job, gone], return_when=asyncio.FIRST_COMPLETED)
        if not job.done():
            raise BadInput("the request was abandoned")
        return job.result()
    finally:
        job.cancel()
        gone.cancel()
