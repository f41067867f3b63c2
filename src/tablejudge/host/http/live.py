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
from tablejudge.core.text import schema_fault
from tablejudge.host.errors import DELETED, HostError, UnknownToken
from tablejudge.host.http.bodies import Order
from tablejudge.host.http.context import bearer, caller, calling_device, host_of
from tablejudge.host.http.cookie import device_token
from tablejudge.host.http.guard import problem
from tablejudge.host.http.play import LineNumber
from tablejudge.host.players.tokens import digest
from tablejudge.host.tables.reports import TableReport, report
from tablejudge.host.tables.table import Table

PROTOCOL = "tablejudge"
REPLACED = "this link has been replaced by a new one"

Socket: TypeAlias = WebSocket[Any, Any, Any]


@websocket("/live")
async def live(
    socket: Socket,
    table_id: FromPath[str],
    seat: FromQuery[str | None] = None,
    since: LineNumber = 0,
    chat: LineNumber = 0,
    events: FromQuery[bool] = False,
) -> None:
    """To resume after a drop, give the number of log and chat lines already had."""
    await socket.accept(PROTOCOL if PROTOCOL in socket.scope["subprotocols"] else None)
    try:
        table, person = await caller(socket, table_id)
        table.viewed_seat(person, seat)
    except (HostError, BadInput) as error:
        reason = str(error)[:100].encode("ascii", "replace").decode()
        return await socket.close(4000 + problem(error).status, reason)
    if "origin" in socket.headers:  # a browser, perhaps back after a restart
        host_of(socket).warm_up()
    connection = _Connection(socket, table, seat, since, chat, events)
    table.watchers.add(connection.changed)
    tasks = [asyncio.create_task(connection.push())]
    if (device := calling_device(socket)) and device != digest(device_token(socket)):  # a link from it
        tasks.append(
            asyncio.create_task(connection.end_at(host_of(socket).profiles.devices.signed_out(device)))
        )
    try:
        with suppress(WebSocketDisconnect), table.services.presence.at_table(table.id, person):
            _tell_of_presence(table)
            while True:
                await connection.take_order()
    finally:
        table.watchers.discard(connection.changed)
        _tell_of_presence(table)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _tell_of_presence(table: Table) -> None:
    if table.offer and table.offer.live:
        table.notify()


class _Connection:
    """One viewer's socket, and how much it has been told."""

    def __init__(
        self, socket: Socket, table: Table, seat: Seat | None, since: int, chat: int, as_events: bool = False
    ) -> None:
        self.socket, self.table, self.seat, self.token = socket, table, seat, bearer(socket)
        self.since, self.chat, self.as_events = since, chat, as_events
        self.sent: TableReport | None = None
        self.changed, self.busy = asyncio.Event(), asyncio.Lock()
        self.changed.set()

    async def push(self) -> None:
        with suppress(UnknownToken):
            while await self.changed.wait():
                async with self.busy:
                    if self.changed.is_set() and (news := await self._news()):
                        await self._send(news)
        await self.socket.close(*((4410, DELETED) if self.table.deleted else (4401, REPLACED)))

    async def end_at(self, signed_out: asyncio.Event) -> None:
        await signed_out.wait()
        self.token = ""
        self.changed.set()

    async def take_order(self) -> None:
        """The answer and the report that follows from it share a message, since sending costs most."""
        message, table = await self.socket.receive_text(), self.table
        async with self.busy:
            try:
                order = msgspec.json.decode(message, type=Order)
                seat = table.commanded_seat(table.person(self.token), order.seat)
                await table.order(seat, order.decision, order.order)
            except Exception as error:
                cause = BadInput(schema_fault(error)) if isinstance(error, msgspec.DecodeError) else error
                return await self._send({"refused": problem(cause)})
            news = None
            try:
                with suppress(UnknownToken):
                    news = await self._news()
            finally:  # the order is stored, whatever becomes of its report
                await self._send(replace(news, stored=order.decision) if news else {"stored": order.decision})

    async def _news(self) -> TableReport | None:
        """None if nothing changed for this viewer, since a message would give away another's secret step."""
        async with self.table.lock:
            person = self.table.person(self.token)
            self.changed.clear()
            seat = self.table.viewed_seat(person, None if self.table.on_hold else self.seat)
            if self.sent and self.sent.seat != seat:  # a rated game has begun, and the log is now the seat's
                self.since = 0
            news = await self.table.compute(
                report, self.table, person, seat, self.since, self.chat, self.as_events
            )
            if "origin" in self.socket.headers:  # a browser
                news = replace(news, view=self.table.match.stage.screen.drawn(news.view))
        if news == self.sent:
            return None
        self.since, self.chat = news.since + len(news.events or news.log), news.chat_since + len(news.chat)
        self.sent = replace(
            news,
            since=self.since,
            log=[],
            events=[] if self.as_events else None,
            cues=[],
            chat_since=self.chat,
            chat=[],
        )
        return news

    async def _send(self, message: object) -> None:
        await self.socket.send_text(msgspec.json.encode(message).decode())
