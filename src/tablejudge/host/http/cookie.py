"""The cookie that keeps a browser signed in."""

from typing import Any

from litestar.connection import ASGIConnection
from litestar.datastructures import Cookie

from tablejudge.host.players.tokens import derive
from tablejudge.host.profiles.devices import SIGNED_IN_DAYS

SECURE = "__Host-"


def _name(connection: ASGIConnection[Any, Any, Any, Any]) -> str:
    """Browsers share cookies among a machine's ports, so each host has a name of its own."""
    return f"tablejudge-{derive(connection.app.state.host.operator_key, 'cookie')[:8]}"


def device_token(connection: ASGIConnection[Any, Any, Any, Any]) -> str:
    name = _name(connection)
    return connection.cookies.get(SECURE + name) or connection.cookies.get(name, "")


def cookie(connection: ASGIConnection[Any, Any, Any, Any], token: str) -> Cookie:
    """With no token, it removes the cookie. A page's Origin tells of HTTPS whatever a proxy passes on."""
    name = _name(connection)
    secure = SECURE + name in connection.cookies or connection.headers.get("origin", "").startswith("https:")
    return Cookie(
        key=SECURE + name if secure else name,
        value=token,
        max_age=SIGNED_IN_DAYS * 24 * 3600 if token else 0,
        secure=secure,
        httponly=True,
        samesite="strict",
    )
