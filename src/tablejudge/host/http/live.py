"""The WebSocket: it pushes a viewer's report whenever that changes, and takes orders."""

import asyncio
from contextlib import suppress
from typing import Any, TypeAlias

import msgspec
from litestar import WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath, FromQuery
from msgspec.structs import replace

from tablejudge.core.errors import BadInput
from tablejudge.core.events import Seat
from tablejudge.core.text import plainly
from tablejudge.host.errors import HostError, Stranger
from tablejudge.host.http.bodies import Order
from tablejudge.host.http.context import bearer, caller, viewing
from tablejudge.host.http.guard import problem
from tablejudge.host.http.play import Line
from tablejudge.host.reports import report
from tablejudge.host.table import Table

PROTOCOL = "tablejudge"

Socket: TypeAlias = WebSocket[Any, Any, Any]


@websocket("/live")
async def live(
    socket: Socket,
    table_id: FromPath[str],
    seat: FromQuery[str | None] = None,
    since: Line = 0,
    chat: Line = 0,
) -> None:
    """To resume after a drop, give the number of log and chat lines already had."""
    await socket.accept(PROTOCOL if PROTOCOL in socket.scope["subprotocols"] else None)
    try:
        table, person = caller(socket, table_id)
        viewer = viewing(table, person, seat)
    except (HostError, BadInput) as error:
        return await socket.close(
            4000 + problem(error).status, str(error)[:100].encode("ascii", "replace").decode()
        )
    changed, token = asyncio.Event(), bearer(socket)
    table.watchers.add(changed)
    pushing = asyncio.create_task(_push(socket, table, token, viewer, changed, since, chat))
    try:
        with suppress(WebSocketDisconnect):
            while True:
                await _take_order(socket, table, token)
    finally:
        table.watchers.discard(changed)
        pushing.cancel()
        await asyncio.gather(pushing, return_exceptions=True)


async def _push(
    socket: Socket,
    table: Table,
    token: str,
    seat: Seat | None,
    changed: asyncio.Event,
    since: int,
    chat: int,
) -> None:
    """Send nothing when nothing changed for this viewer, or messages would count another's silent steps."""
    sent = None
    while True:
        async with table.lock:
            changed.clear()
            try:
                news = report(table, table.person(token), seat, since, chat)
            except Stranger:
                break
        if news != sent:
            await socket.send_text(msgspec.json.encode(news).decode())
            since, chat = news.since + len(news.log), news.chat_since + len(news.chat)
            sent = replace(news, since=since, log=[], cues=[], chat_since=chat, chat=[])
        await changed.wait()
    await socket.close(4401, "this link has been replaced by a new one")


async def _take_order(socket: Socket, table: Table, token: str) -> None:
    message = await socket.receive_text()
    try:
        order, person = msgspec.json.decode(message, type=Order), table.person(token)
        await table.order(table.command_of(person, order.seat), order.decision, order.order)
        answer: dict[str, object] = {"stored": order.decision}
    except Exception as error:
        cause = BadInput(plainly(error)) if isinstance(error, msgspec.DecodeError) else error
        answer = {"refused": problem(cause)}
    await socket.send_text(msgspec.json.encode(answer).decode())
