"""Routes for before a game: the games on offer, their rules, new tables and invites."""

import asyncio
from collections.abc import Callable
from functools import cache

import msgspec
from litestar import Response, get, post
from litestar.params import FromPath

from tablejudge.bots import BOTS
from tablejudge.core.parts import Imported
from tablejudge.host.correspondence.state import SlowState
from tablejudge.host.host import table_setup
from tablejudge.host.http import bodies
from tablejudge.host.http.bodies import GameCard, Invitation, Lobby, NewTable, Seated, Setting, Terms
from tablejudge.host.http.context import (
    Call,
    address_of,
    analyse,
    bearer,
    host_of,
    player_if_any,
    player_of,
    repeat_key,
)
from tablejudge.host.lobby.offering import Offering
from tablejudge.host.players.people import Invite
from tablejudge.host.players.tokens import new_secret
from tablejudge.host.tables.reports import players
from tablejudge.host.tables.table import Table
from tablejudge.match.catalogue import game_class, game_name, game_names
from tablejudge.match.disk.files import rows_as_text
from tablejudge.match.ready_lists import ReadyLists, ready_lists
from tablejudge.match.reference.rulebooks import RuleEntry, entries
from tablejudge.match.setup import Setup, make_setup
from tablejudge.match.start_position import start_position


@cache
def _card(name: str) -> GameCard:
    game = game_class(name)
    _, schemas = msgspec.json.schema_components([game.settings_type])
    settings = [
        Setting(
            key,
            s.get("title", key),
            s.get("description", ""),
            s["default"],
            s.get("enum", []),
            s.get("minimum"),
            s.get("maximum"),
        )
        for key, s in schemas[game.settings_type.__name__]["properties"].items()
        if isinstance(s.get("default"), str | int | float)
    ]
    standing = list(game.standing_orders)
    return GameCard(
        name,
        game.title,
        game.blurb,
        settings,
        standing,
        game.list_name,
        game.version(),
        game.screen.has_pictures(),
    )


def terms(setup: Setup) -> Terms:
    choices = {name: list(values) for name, values in setup.rules().contents.choices().items()}
    return Terms(setup.game, setup.current().options, setup.rules().seats, setup.custom, choices)


async def _setup(request: Call, data: NewTable) -> Setup:
    host = host_of(request)
    if data.library:
        player = await player_of(request)
        return await host.library.setup(player.id, data.game, data.options, data.library, data.pack)
    if data.pack:
        return await analyse(request, table_setup, host.packs, data.game, data.options, data.pack)
    return await host.setup(data.game, data.options, {})


@get("/games")
async def games(request: Call) -> Lobby:
    host, address = host_of(request), address_of(request)
    host.warm_up()  # every browser asks for this first
    cards = await asyncio.to_thread(list, map(_card, game_names()))
    return Lobby(cards, list(BOTS), address.url, address.shared, host.mail is not None, host.directory.closed)


@get("/games/{game:str}/rules")
async def rules(game: FromPath[str]) -> list[RuleEntry]:
    return await asyncio.to_thread(entries, game_name(game))


@get("/games/{game:str}/ready")
async def ready(request: Call, game: FromPath[str]) -> ReadyLists:
    """The seats of a table with the usual options, and the first seat's ready lists."""
    host = host_of(request)
    setup = await host.setup(game, {}, {})
    return await host.services.threads.run(lambda: ready_lists(setup.rules()))


@post("/text", status_code=200)
async def text(request: Call) -> dict[str, str]:
    """A file's bytes as text, whatever saved it. A workbook's sheets become tab-separated rows."""
    return {"text": await analyse(request, rows_as_text, await request.body(), "the file")}


@post("/games/{game:str}/import", status_code=200)
async def import_cards(request: Call, game: FromPath[str]) -> Imported:
    """Read a player's card list: a workbook, or CSV or TSV in any encoding. None of it is kept."""
    return await analyse(request, _import, game, await request.body())


def _import(game: str, data: bytes) -> Imported:
    return make_setup(game, {}).rules().contents.import_cards(rows_as_text(data, "the file"))


@post("/terms", status_code=200)
async def try_terms(request: Call, data: NewTable) -> Terms:
    """Check options and a pack, and give the seats, without opening a table."""
    host = host_of(request)
    return await host.services.threads.run(terms, await _setup(request, data))


@post("/pack", status_code=200)
async def merged_pack(request: Call, data: NewTable) -> Response[bytes]:
    """A game's pack with uploaded files laid over it, once checked. A game's tool page works from it."""
    setup = await _setup(request, data)
    return Response(bytes(setup.pack), media_type="application/json")


@post("/tables")
async def open_table(request: Call, data: NewTable) -> Seated:
    host, address = host_of(request), address_of(request)
    setup = await _setup(request, data)
    position, key = data.options.get("position"), await repeat_key(request)
    player = await player_if_any(request)
    offer = Offering(host, player, data.note, data.live, data.rated, own_pack=bool(data.pack or data.library))
    opened = await host.open(setup, data.seats, data.name, position, data.clock, key, player, offer)
    links = {seat: address.link("join", opened.table.id, code) for seat, code in opened.invites.items()}
    return Seated(opened.table.id, opened.token, links)


@get("/tables/{table_id:str}/invite")
async def invitation(request: Call, table_id: FromPath[str]) -> Invitation:
    """What an invite is to. Its code is the bearer token, and reading it claims nothing."""
    table = await host_of(request).table(table_id)
    return await describe_invite(request, table, lambda: table.seating.invite(bearer(request)))


async def describe_invite(request: Call, table: Table, find: Callable[[], Invite]) -> Invitation:
    async with table.lock:
        invite, seated, offer = find(), players(table), table.offer
        state, invitee = table.slow.state if table.slow else SlowState(), table.seating.invitee(invite)
    position = None
    if table.position is not None and not invite.claimed:
        position = await analyse(request, start_position, table.match.setup, table.position, invite.seat)
    table_terms, name = await table.compute(terms, table.match.setup), invitee.name if invitee else ""
    custom = table.position is not None
    return Invitation(
        table_terms,
        custom,
        seated,
        invite.seat,
        invite.claimed,
        state.clock,
        state.title,
        name,
        position,
        offer,
    )


@post("/tables/{table_id:str}/invite")
async def claim(request: Call, table_id: FromPath[str], data: bodies.Claim) -> Seated:
    table, player = await host_of(request).table(table_id), await player_if_any(request)
    name, id = (
        (player.name, player.id)
        if player
        else (await host_of(request).directory.visitor_name(data.name), None)
    )

    async def take_seat() -> str:
        return table.seating.claim(bearer(request), name, data.nonce or new_secret(), id)

    return Seated(table.id, await table.change(take_seat), {})


ROUTES = [
    games,
    rules,
    text,
    import_cards,
    try_terms,
    merged_pack,
    ready,
    open_table,
    invitation,
    claim,
]
