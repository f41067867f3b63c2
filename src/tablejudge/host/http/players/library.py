"""Routes for a player's library."""

from typing import Annotated

from litestar import Router, get, post
from litestar.params import FromPath, PathParameter
from msgspec import Struct
from msgspec.structs import replace

from tablejudge.core.drafts import Reading
from tablejudge.host.http.bodies import Body
from tablejudge.host.http.context import Call, host_of, player_if_any, player_of
from tablejudge.host.library import sharing
from tablejudge.host.library.items import ID_PATTERN, Edit, Id, Item
from tablejudge.host.library.kinds import Kind
from tablejudge.match.catalogue import game_class, game_names

ItemId = Annotated[str, PathParameter(pattern=ID_PATTERN)]


class Listing(Struct, frozen=True):
    items: list[Item]
    kinds: dict[str, dict[Kind, str]]
    """By game: the kinds of item that it has, each with its word for one."""
    pictures: dict[str, int]
    """How many the player has, for each game that shows any."""


class Sharing(Body, frozen=True):
    wanted: bool = True


class Copying(Body, frozen=True):
    id: Id
    """For the copy. Asking again with the same one makes no second copy."""


class Download(Struct, frozen=True):
    name: str
    text: str


@get("/")
async def listing(request: Call) -> Listing:
    library, player = host_of(request).library, await player_if_any(request)
    kinds = {game: await library.kinds_of(game) for game in game_names()}
    counts = await host_of(request).pictures.counts(player.id) if player else {}
    pictures = {game: counts.get(game, 0) for game in kinds if game_class(game).screen.has_pictures()}
    return Listing(await library.items(player.id) if player else [], kinds, pictures)


@get("/checks/{game:str}")
async def check_lists(request: Call, game: FromPath[str]) -> dict[str, Reading]:
    """A summary and the first problem of each of the caller's latest lists, by its id."""
    return await host_of(request).library.check_lists((await player_of(request)).id, game)


async def _own(request: Call, id: str) -> Item:
    return await host_of(request).library.item((await player_of(request)).id, id)


@get("/items/{id:str}")
async def read_item(request: Call, id: ItemId) -> Item:
    return await _own(request, id)


@post("/items/{id:str}", status_code=200)
async def save_item(request: Call, id: ItemId, data: Edit) -> Item:
    """Add an item under an id of the caller's choosing, or change it. The answer leaves out its text."""
    return replace(await host_of(request).library.save((await player_of(request)).id, id, data), text="")


@get("/items/{id:str}/file")
async def download_item(request: Call, id: ItemId) -> Download:
    return Download(*await host_of(request).library.file(await _own(request, id)))


@post("/items/{id:str}/copy", status_code=200)
async def copy_item(request: Call, id: ItemId, data: Copying) -> Item:
    return await host_of(request).library.copy(
        (await player_of(request)).id, await _own(request, id), data.id
    )


@post("/items/{id:str}/deletion", status_code=204)
async def delete_item(request: Call, id: ItemId) -> None:
    await host_of(request).library.delete((await player_of(request)).id, id)


@post("/items/{id:str}/sharing", status_code=200)
async def share_item(request: Call, id: ItemId, data: Sharing) -> Item:
    return await host_of(request).library.share((await player_of(request)).id, id, data.wanted)


@get("/shared/{code:str}")
async def read_shared(request: Call, code: FromPath[str]) -> Item:
    """For anyone who has the link. It does not say whose the item is."""
    return (await host_of(request).library.shared(code))[1]


@get("/shared/{code:str}/needs")
async def shared_needs(request: Call, code: FromPath[str]) -> list[str]:
    """The names of the card lists, figures and map that come with a copy."""
    library = host_of(request).library
    return [item.name for item in await sharing.needed_by(library, *await library.shared(code))]


@get("/shared/{code:str}/file")
async def download_shared(request: Call, code: FromPath[str]) -> Download:
    library = host_of(request).library
    return Download(*await library.file((await library.shared(code))[1]))


@post("/shared/{code:str}/copy", status_code=200)
async def copy_shared(request: Call, code: FromPath[str], data: Copying) -> Item:
    library = host_of(request).library
    return await sharing.copy_shared(library, (await player_of(request)).id, code, data.id)


ROUTER = Router(
    "/library",
    route_handlers=[
        listing,
        check_lists,
        read_item,
        save_item,
        download_item,
        copy_item,
        delete_item,
        share_item,
        read_shared,
        shared_needs,
        download_shared,
        copy_shared,
    ],
)
