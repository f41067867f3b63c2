"""Routes for players' pictures of their cards and figures."""

from typing import Annotated

from litestar import Response, get, post
from litestar.datastructures import UploadFile
from litestar.params import FromPath, FromQuery
from msgspec import Meta, Struct

from tablejudge.core.errors import BadInput
from tablejudge.host.http.bodies import Body
from tablejudge.host.http.context import Call, analyse, caller, host_of, player_if_any, player_of
from tablejudge.host.library.picture_files import UPLOAD_MB, Unused, read_pictures
from tablejudge.match.catalogue import game_class, game_name


class PicturesAdded(Struct, frozen=True):
    names: list[str]
    unused: list[Unused]


class PictureRemoval(Body, frozen=True):
    name: Annotated[str, Meta(max_length=200)] | None
    """Null for all of the game's."""


@get("/library/pictures/{game:str}")
async def own_pictures(request: Call, game: FromPath[str]) -> dict[str, str]:
    """The codes of the caller's pictures, by name."""
    player = await player_if_any(request)
    return await host_of(request).pictures.codes(player.id, game_name(game)) if player else {}


@post("/library/pictures/{game:str}", status_code=200, request_max_body_size=(UPLOAD_MB + 1) * 10**6)
async def add_pictures(request: Call, game: FromPath[str]) -> PicturesAdded:
    """A multipart form of pictures or zips, each named after a card or figure."""
    host, player, game = host_of(request), await player_of(request), game_name(game)
    if not game_class(game).screen.has_pictures():
        raise BadInput(f"{game} shows no pictures")
    parts = (part for _, part in (await request.form()).multi_items())
    if not (files := [(part.filename, await part.read()) for part in parts if isinstance(part, UploadFile)]):
        raise BadInput("send the pictures, or a zip of them, as files in a multipart form")
    items = await host.library.items(player.id)
    own = [i.id for i in items if i.game == game and i.kind != "list" and not i.reading.problems]
    setup = await host.library.setup(player.id, game, {}, own)
    pictures, unused = await analyse(request, read_pictures, setup, files)
    await host.pictures.add(player.id, game, pictures)
    return PicturesAdded(list(pictures), unused)


@post("/library/pictures/{game:str}/deletion", status_code=204)
async def remove_pictures(request: Call, game: FromPath[str], data: PictureRemoval) -> None:
    await host_of(request).pictures.remove((await player_of(request)).id, game_name(game), data.name)


@get("/pictures/{code:str}")
async def picture(request: Call, code: FromPath[str]) -> Response[bytes]:
    return Response(await host_of(request).pictures.data(code), media_type="image/webp")


@get("/tables/{table_id:str}/pictures")
async def table_pictures(
    request: Call, table_id: FromPath[str], seat: FromQuery[str | None] = None
) -> dict[str, str]:
    """Codes by name, for just what this viewer's view reveals. The caller's own picture comes first.

    Another player's is given only for a card that they brought, so not in a custom position, where the
    table's maker could deal them any card to learn what they own.
    """
    table, person = await caller(request, table_id)
    async with table.lock:
        match, viewed = table.match, table.viewed_seat(person, seat)
        if match.stage is not match.game:
            return {}
        view = await table.compute(match.game.view, match.state, match.viewer(viewed))
        people = table.seating.people.values() if table.position is None else ()
        owners = {own: who.player for who in people if who.role == "player" for own in who.seats}
    shown = sorted(set(match.game.screen.shown(view)))
    wanted = [(person.player, name) for _, name in shown] + [(owners.get(own), name) for own, name in shown]
    return await host_of(request).pictures.codes_for(match.setup.game, [(p, n) for p, n in wanted if p])


ROUTES = [own_pictures, add_pictures, remove_pictures, picture, table_pictures]
