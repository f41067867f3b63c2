"""Routes for a player's own profile."""

from litestar import Response, get, post
from msgspec import Struct

from tablejudge.host.http.bodies import Body, Name, Tokens
from tablejudge.host.http.context import Call, host_of, player_if_any, player_of
from tablejudge.host.http.cookie import cookie, device_token
from tablejudge.host.profiles.seats import adopt


class Me(Struct, frozen=True):
    id: str
    name: str


class Naming(Body, frozen=True):
    name: Name = ""


@get("/me")
async def read_me(request: Call) -> Response[Me | None]:
    """Null for a browser with no profile. It makes none, and renews the cookie."""
    if player := await player_if_any(request):
        return Response(Me(player.id, player.name), cookies=[cookie(request, device_token(request))])
    return Response(None)


@post("/me", status_code=200)
async def make_me(request: Call, data: Naming | None = None) -> Response[Me]:
    """Make a profile, unless this browser has one."""
    player, token = await player_if_any(request), device_token(request)
    if player is None:
        player, token = await host_of(request).directory.create("", data.name if data else "")
    return Response(Me(player.id, player.name), cookies=[cookie(request, token)])


@post("/me/seats", status_code=200)
async def keep_seats(request: Call, data: Tokens) -> list[str]:
    """Move seats into the profile. It answers with the tables whose tokens are no longer needed."""
    cache, player = host_of(request).cache, await player_of(request)
    return [id for id, token in data.tokens.items() if await adopt(cache, player, id, token)]


ROUTES = [read_me, make_me, keep_seats]
