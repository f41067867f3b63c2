"""Refuses requests from other sites' pages, and turns every error into one sentence."""

import logging

from litestar import Response
from litestar.datastructures import Headers, MutableScopeHeaders
from litestar.enums import ScopeType
from litestar.exceptions import HTTPException
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp, Message, Receive, Scope, Send
from msgspec import Struct, json

from tablejudge.core.errors import BadInput, Refusal
from tablejudge.host.errors import Damaged, Forbidden, NotFound, NotStored, OverLimit, Stale, UnknownToken
from tablejudge.host.http.address import Address
from tablejudge.host.http.context import Call, address_of
from tablejudge.host.players.clients import CLIENT, client_at

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_STATUS = {
    BadInput: 400,
    UnknownToken: 401,
    Forbidden: 403,
    NotFound: 404,
    Stale: 409,
    Damaged: 423,
    OverLimit: 429,
    NotStored: 503,
}

logger = logging.getLogger(__name__)


class Problem(Struct, frozen=True):
    status: int
    rule: str | None
    message: str


def problem(error: Exception) -> Problem:
    if isinstance(error, Refusal):
        return Problem(422, error.rule, error.message)
    if type(error) in _STATUS:
        return Problem(_STATUS[type(error)], None, str(error))
    if isinstance(error, RecursionError | UnicodeError):
        return Problem(400, None, "the request is nested too deeply, or is not UTF-8")
    if isinstance(error, HTTPException) and error.status_code < 500:
        fields = [f"{f.get('key')}: {f.get('message')}" for f in error.extra or () if isinstance(f, dict)]
        return Problem(error.status_code, None, ("; ".join(fields) or error.detail)[:300])
    logger.error("A request failed", exc_info=error)
    return Problem(500, None, "the referee hit a fault of its own; the table is as it was")


def answer_error(request: Call, error: Exception) -> Response[Problem | str]:
    found = problem(error)
    if found.status == 404 and not request.scope["path"].startswith("/api/"):
        words = f"There is no such page. Tablejudge is at {address_of(request).url}"
        return Response(words, status_code=404, media_type="text/plain")
    return Response(found, status_code=found.status)


def guarded(app: ASGIApp, address: Address) -> ASGIApp:
    why = "this host does not answer to that address; behind a proxy, start it with --public-url"
    refusal = ASGIResponse(body=json.encode(Problem(403, None, why)), status_code=403)

    def admitted(scope: Scope) -> bool:
        headers = Headers.from_scope(scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        return address.admits_host(host) and (origin is None or address.admits_origin(origin, host))

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableScopeHeaders.from_message(message)
                headers.update(HEADERS)
                # The built assets' names change with their content.
                lasting = message["status"] == 200 and scope["path"].startswith("/assets/")
                headers["Cache-Control"] = "max-age=31536000, immutable" if lasting else "no-store"
                if message["status"] == 200 and scope["path"].startswith("/api/pictures/"):
                    headers["Cache-Control"] = "private, max-age=86400, immutable"
            await send(message)

        if scope["type"] not in (ScopeType.HTTP, ScopeType.WEBSOCKET) or admitted(scope):
            if peer := scope.get("client"):  # behind a proxy, uvicorn has put X-Forwarded-For here
                CLIENT.set(client_at(peer[0]))
            await app(scope, receive, send_with_headers)
        elif scope["type"] == ScopeType.WEBSOCKET:
            await send({"type": "websocket.close", "code": 1008, "reason": None})
        else:
            await refusal(scope, receive, send)

    return guard
