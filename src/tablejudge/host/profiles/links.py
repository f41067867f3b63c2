"""The links that lead into a profile. Only the digest of a link's code is stored."""

import time
from typing import Any, Literal, TypeAlias

from sqlalchemy import Row, or_, select

from tablejudge.host.correspondence.state import HOUR
from tablejudge.host.errors import UnknownToken
from tablejudge.host.players.tokens import digest, new_secret
from tablejudge.host.storage import schema
from tablejudge.host.storage.store import Store, Write

LinkKind: TypeAlias = Literal["device", "recovery", "mailed", "address", "invitation"]

SECONDS: dict[LinkKind, float] = {
    "device": 600,
    "mailed": HOUR,
    "address": 24 * HOUR,
    "invitation": 14 * 24 * HOUR,
}
"""How long each kind waits for its one use. A recovery link works again and again, until it is replaced."""

_links = schema.sign_in_links.c


def new_link(kind: LinkKind, player: str | None, address: str = "") -> tuple[str, list[Write]]:
    """A code, and the writes that make it good in place of the player's last of that kind."""
    code, expires = new_secret(), time.time() + SECONDS[kind] if kind in SECONDS else None
    row = {"code": digest(code), "kind": kind, "player": player, "address": address, "expires": expires}
    replaced = [cancelling(player, kind)] if player else []
    return code, [*replaced, (schema.sign_in_links.insert(), row)]


def cancelling(player: str, *kinds: LinkKind) -> Write:
    return schema.sign_in_links.delete().where(_links.player == player, _links.kind.in_(kinds)), {}


def using(link: Row[Any]) -> Write:
    return schema.sign_in_links.delete().where(_links.code == link.code, _links.expires.is_not(None)), {}


async def _current(store: Store, which: Any) -> list[Row[Any]]:
    unexpired = or_(_links.expires.is_(None), _links.expires > time.time())
    return list(await store.read(select(schema.sign_in_links).where(which, unexpired)))


async def find_link(store: Store, code: str) -> Row[Any]:
    if rows := await _current(store, _links.code == digest(code)):
        return rows[0]
    raise UnknownToken("this link has been used, replaced or cut short, or is too old; get a new one")


async def links_of(store: Store, player: str) -> dict[LinkKind, Row[Any]]:
    return {row.kind: row for row in await _current(store, _links.player == player)}
