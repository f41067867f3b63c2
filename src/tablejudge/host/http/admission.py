"""Keeps strangers out of a closed host, and a signed-out device off its sockets."""

import asyncio
import re
from contextlib import suppress

from litestar.connection import ASGIConnection
from litestar.enums import ScopeType
from litestar.exceptions import WebSocketDisconnect
from litestar.types import ASGIApp, Receive, Scope, Send

from tablejudge.host.errors import Forbidden
from tablejudge.host.http.context import Connection, host_of, player_if_any
from tablejudge.host.http.cookie import device_token
from tablejudge.host.http.slow import from_operator
from tablejudge.host.players.tokens import digest
from tablejudge.host.profiles.profiles import CLOSED

_OPEN = re.compile(r"/api/((me|sign-in|games)(/.*)?|library|summaries|text|(tables|pictures)/.+)")
"""Signing in, the games themselves, and whatever someone with only a table's link needs."""


async def admit(connection: Connection, _: object) -> None:
    closed = host_of(connection).directory.closed and not _OPEN.fullmatch(connection.scope["path"])
    if closed and not (from_operator(connection) or await player_if_any(connection)):
        raise Forbidden(CLOSED)


def until_signed_out(app: ASGIApp) -> ASGIApp:
    async def middleware(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != ScopeType.WEBSOCKET:
            return await app(scope, receive, send)
        connection: Connection = ASGIConnection(scope)
        if not (token := device_token(connection)):
            return await app(scope, receive, send)
        serving = asyncio.ensure_future(app(scope, receive, send))
        signed_out = asyncio.create_task(
            host_of(connection).profiles.devices.signed_out(digest(token)).wait()
        )
        try:
            await asyncio.wait([serving, signed_out], return_when=asyncio.FIRST_COMPLETED)
        finally:
            signed_out.cancel()
            interrupted = serving.cancel()
        if not interrupted:
            return serving.result()
        await asyncio.wait([serving])
        with suppress(RuntimeError, OSError, WebSocketDisconnect):  # it may have closed meanwhile
            await send({"type": "websocket.close", "code": 4401, "reason": "this device has been signed out"})

    return middleware
