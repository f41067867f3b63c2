"""Routes for people at a table."""

from typing import Annotated, Any

from litestar import Response, get, post
from litestar.params import FromPath, FromQuery, QueryParameter

from tablejudge import bots
from tablejudge.core.game import Preview
from tablejudge.host.errors import Forbidden
from tablejudge.host.http.bodies import Chat, DeletionRequest, Draft, Order, Particulars, Seated
from tablejudge.host.http.context import (
    Call,
    address_of,
    analyse,
    bearer,
    caller,
    host_of,
    repeat_key,
    token_to_give,
)
from tablejudge.host.http.opening import terms
from tablejudge.host.http.screens import order_text
from tablejudge.host.lobby.rematch import offer_rematch
from tablejudge.host.table_state import NOT_BEGUN
from tablejudge.host.tables.claims import claim_game
from tablejudge.host.tables.reports import TableReport, report
from tablejudge.match import takeback
from tablejudge.match.replay import replay_json
from tablejudge.match.setup import Setup

LineNumber = Annotated[int, QueryParameter(ge=0)]


@get("/")
async def read(
    request: Call,
    table_id: FromPath[str],
    seat: FromQuery[str | None] = None,
    since: LineNumber = 0,
    events: FromQuery[bool] = False,
) -> TableReport:
    table, person = await caller(request, table_id)
    async with table.lock:
        return await table.compute(report, table, person, table.viewed_seat(person, seat), since, 0, events)


@get("/particulars")
async def particulars(request: Call, table_id: FromPath[str]) -> Particulars:
    table, person = await caller(request, table_id)
    codes = table.seating.untaken_invites(person)
    invites = {seat: address_of(request).link("join", table.id, code) for seat, code in codes.items()}
    tokens = table.seating.watch_token, token_to_give(request, table, bearer(request))
    watch, own = (address_of(request).link("table", table.id, token) for token in tokens)
    clock = table.slow.state.clock if table.slow else None
    return Particulars(await table.compute(terms, table.match.setup), watch, own, invites, clock)


@get("/pack")
async def pack(request: Call, table_id: FromPath[str]) -> Response[bytes]:
    """What to lay over the bundled pack to get this table's. `particulars` tells everyone the same."""
    table, _ = await caller(request, table_id)
    setup = await table.compute(table.match.setup.current)
    return Response(bytes(setup.pack) if setup.custom else b"{}", media_type="application/json")


@post("/pack", status_code=200)
async def pack_for_view(request: Call, table_id: FromPath[str], data: dict[str, Any]) -> Response[bytes]:
    """As `pack`, but only as much of it as the view in the body needs. A what-if's link carries it."""
    table, _ = await caller(request, table_id)
    return Response(await analyse(request, _pack_for, table.match.setup, data), media_type="application/json")


def _pack_for(setup: Setup, view: object) -> bytes:
    return bytes(setup.current().trimmed(view).pack) if setup.custom else b"{}"


@post("/orders", status_code=200)
async def order(request: Call, table_id: FromPath[str], data: Order) -> Order:
    """Answers with the order itself, once it is stored."""
    table, person = await caller(request, table_id)
    await table.order(table.commanded_seat(person, data.seat), data.decision, data.order)
    return data


@post("/preview", status_code=200)
async def preview(request: Call, table_id: FromPath[str], data: Draft) -> Preview:
    table, person = await caller(request, table_id)
    order = order_text(table.match.setup.game, data.order)
    async with table.lock:
        return await table.compute(table.match.preview, table.seat_of(person, data.seat), order)


@get("/hint")
async def hint(request: Call, table_id: FromPath[str], seat: FromQuery[str]) -> dict[str, str]:
    """What the search bot would do, knowing only what this seat knows."""
    table, person = await caller(request, table_id)
    async with table.lock:
        own = table.seat_of(person, seat)
        if {*table.match.seats} - {*table.bots} != {own} or own not in table.match.waiting():
            raise Forbidden("hints are for your own move, against bots")
        sight = await table.compute(bots.bot_input, table.match, own)
    return {"order": await analyse(request, bots.choose_from, "search", sight)}


@get("/take-back")
async def take_back(request: Call, table_id: FromPath[str], seat: FromQuery[str]) -> list[str]:
    """What the order "take back" would ask to undo."""
    table, person = await caller(request, table_id)
    async with table.lock:
        own, history = table.seat_of(person, seat), table.match.history
        return takeback.undone(history, own, takeback.take_back_point(history, own), table.match.viewer(own))


@post("/chat", status_code=204)
async def chat(request: Call, table_id: FromPath[str], data: Chat) -> None:
    table, person = await caller(request, table_id)
    await table.say(person, table.seat_of(person, data.seat), data.text, data.team, await repeat_key(request))


@post("/rematch")
async def rematch(request: Call, table_id: FromPath[str]) -> Seated:
    """Offer a rematch, or accept the one on offer."""
    old, _ = await caller(request, table_id)
    table = await offer_rematch(host_of(request), old, bearer(request))
    token = table.seating.carried_over(old.seating, bearer(request))
    return Seated(table.id, token_to_give(request, table, token), {})


@post("/claim", status_code=204)
async def claim(request: Call, table_id: FromPath[str]) -> None:
    """Win a game that the opponent has left, once the report's `absence` allows it."""
    table, _ = await caller(request, table_id)
    await claim_game(table, bearer(request))


@get("/replay")
async def replay(
    request: Call,
    table_id: FromPath[str],
    seat: FromQuery[str | None] = None,
    download: FromQuery[bool] = False,
    events: FromQuery[bool] = False,
) -> Response[bytes]:
    """The game so far as this viewer knew it, or with hindsight once it is over."""
    table, person = await caller(request, table_id)
    async with table.lock:
        if download and table.match.result is None:
            raise Forbidden("a match can be downloaded once it is over")
        if table.start_is_hidden:
            raise Forbidden(NOT_BEGUN)
        viewer = table.viewed_seat(person, seat)
        match_file = await table.services.threads.run(table.match.dumps)
    body = await analyse(request, replay_json, match_file, viewer, events and not download)
    return Response(body, media_type="application/json")


@post("/deletion", status_code=200)
async def ask_to_delete(request: Call, table_id: FromPath[str], data: DeletionRequest) -> dict[str, bool]:
    """Ask for the table to be deleted, or no longer. It is, once all its people have asked."""
    table, _ = await caller(request, table_id)
    return {"deleted": await host_of(request).ask_to_delete(table, bearer(request), data.wanted)}


ROUTES = [
    read,
    particulars,
    pack,
    pack_for_view,
    order,
    preview,
    hint,
    take_back,
    chat,
    rematch,
    claim,
    replay,
    ask_to_delete,
]
