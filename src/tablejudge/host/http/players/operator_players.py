"""Routes for the operator: who may come in, and removing a person or a name."""

from litestar import get, post
from litestar.params import FromPath, FromQuery
from msgspec import Struct
from sqlalchemy import func, select

from tablejudge.core.errors import BadInput
from tablejudge.host.http.bodies import Body, Name
from tablejudge.host.http.context import Call, host_of
from tablejudge.host.http.players.me import NewLink, made_link
from tablejudge.host.http.slow import require_operator
from tablejudge.host.players.names import name_key
from tablejudge.host.storage import schema

SHOWN = 20

_players = schema.players.c


class ListedPlayer(Struct, frozen=True):
    id: str
    name: str
    seen: float
    tables: int


class Membership(Struct, frozen=True):
    closed: bool
    count: int
    players: list[ListedPlayer]
    """The latest seen of those who were searched for."""
    barred_names: list[str]


class Closing(Body, frozen=True):
    closed: bool


class NameRuling(Body, frozen=True):
    name: Name
    allowed: bool = False


@get("/operator/players")
async def membership(request: Call, name: FromQuery[str] = "") -> Membership:
    require_operator(request)
    host, key = host_of(request), name_key(name[:100])
    tables = select(func.count()).where(schema.people.c.player == _players.id).scalar_subquery()
    query = select(_players.id, _players.name, _players.seen, tables.label("tables"))
    query = query.where(_players.name_key.contains(key)).order_by(
        _players.name_key != key, _players.seen.desc()
    )
    rows = await host.store.read(query.limit(SHOWN))
    [(count,)] = await host.store.read(select(func.count()).select_from(schema.players))
    barred = await host.store.read(select(schema.barred_names.c.name).order_by("name"))
    players = [ListedPlayer(row.id, row.name, row.seen, row.tables) for row in rows]
    return Membership(host.directory.closed, count, players, [row.name for row in barred])


@post("/operator/closed", status_code=204)
async def close_host(request: Call, data: Closing) -> None:
    require_operator(request)
    await host_of(request).directory.set_closed(data.closed)


@post("/operator/invitations")
async def invite(request: Call) -> NewLink:
    require_operator(request)
    return await made_link(request, "invitation", None)


@post("/operator/names", status_code=204)
async def rule_on_name(request: Call, data: NameRuling) -> None:
    require_operator(request)
    host = host_of(request)
    await (host.directory.unbar if data.allowed else host.profiles.remove_name)(data.name)


@post("/operator/players/{player:str}/deletion", status_code=204)
async def remove_player(request: Call, player: FromPath[str]) -> None:
    require_operator(request)
    host = host_of(request)
    if not await host.store.read(select(_players.id).where(_players.id == player)):
        raise BadInput("there is no such player on this host")
    await host.profiles.delete(player)


ROUTES = [membership, close_host, invite, rule_on_name, remove_player]
