"""Routes for finding a game: the lobby, offers, ratings and muting."""

from typing import Annotated, Literal

from litestar import get, post
from litestar.params import FromPath, QueryParameter
from sqlalchemy import select

from tablejudge.core.errors import BadInput
from tablejudge.core.events import Seat
from tablejudge.host.http.bodies import Body, Invitation, Seated, Short
from tablejudge.host.http.context import Call, bearer, caller, host_of, player_if_any, player_of
from tablejudge.host.http.cookie import device_token
from tablejudge.host.http.opening import describe_invite
from tablejudge.host.lobby import ladder, offering
from tablejudge.host.lobby.listing import Listing, listing, note_visit
from tablejudge.host.players.people import Invite
from tablejudge.host.players.tokens import digest
from tablejudge.host.storage import schema
from tablejudge.host.storage.mutes import muted_by
from tablejudge.match.catalogue import game_name

MOST_MUTED = 1_000


class OfferAnswer(Body, frozen=True):
    answer: Literal["accept", "decline", "withdraw"]


class Muting(Body, frozen=True):
    player: Short
    muted: bool = True


@get("/lobby")
async def read_lobby(request: Call) -> Listing:
    services, player = host_of(request).services, await player_if_any(request)
    if player:
        services.presence.note_call(player.id)
        await note_visit(services.store, player.id)
    return await listing(services, player.id if player else None)


@get("/tables/{table_id:str}/seat")
async def open_seat(request: Call, table_id: FromPath[str]) -> Invitation:
    """What sitting down at an open table would agree to."""
    table = await offering.open_table(host_of(request), table_id)
    return await describe_invite(request, table, lambda: Invite(offering.free_seat(table)))


@post("/tables/{table_id:str}/seat", status_code=200)
async def sit_down(request: Call, table_id: FromPath[str]) -> Seated:
    table = await offering.sit_down(host_of(request), table_id, await player_of(request))
    return Seated(table_id, table.seating.device_token(digest(device_token(request))), {})


@post("/tables/{table_id:str}/offer", status_code=204)
async def answer_offer(request: Call, table_id: FromPath[str], data: OfferAnswer) -> None:
    """Accept or decline a challenge or a rematch, or withdraw any table that still waits for players."""
    table, _ = await caller(request, table_id)
    if data.answer == "withdraw":
        await offering.withdraw(host_of(request), table, bearer(request))
    else:
        await offering.answer(host_of(request), table, bearer(request), data.answer == "accept")


@get("/tables/{table_id:str}/ratings")
async def table_ratings(request: Call, table_id: FromPath[str]) -> dict[Seat, ladder.RatingChange]:
    table, _ = await caller(request, table_id)
    return await ladder.changes_at(table)


@get("/ladder/{game:str}")
async def read_ladder(request: Call, game: FromPath[str]) -> list[ladder.Ranked]:
    player = await player_if_any(request)
    return await ladder.ladder(host_of(request).store, game_name(game), player.id if player else None)


@get("/players")
async def find_player(
    request: Call, name: Annotated[str, QueryParameter(max_length=100)]
) -> ladder.PlayerRecord:
    store = host_of(request).store
    return await ladder.record(store, (await ladder.player_called(store, name)).id)


@get("/players/{player:str}")
async def read_record(request: Call, player: FromPath[str]) -> ladder.PlayerRecord:
    return await ladder.record(host_of(request).store, player)


async def _muted(request: Call, player: str) -> dict[str, str]:
    players = schema.players.c
    query = select(players.id, players.name).where(players.id.in_(muted_by(player)))
    return {row.id: row.name for row in await host_of(request).store.read(query)}


@get("/me/mutes")
async def read_mutes(request: Call) -> dict[str, str]:
    """The names of those whom the caller has muted, by id."""
    return await _muted(request, (await player_of(request)).id)


@post("/me/mutes", status_code=200)
async def mute(request: Call, data: Muting) -> dict[str, str]:
    store, me, mutes = host_of(request).store, await player_of(request), schema.mutes
    if not data.muted:
        await store.write([(mutes.delete().where(mutes.c.player == me.id, mutes.c.muted == data.player), {})])
    elif await ladder.player_with(store, data.player) == me:
        raise BadInput("you cannot mute yourself")
    elif len(await _muted(request, me.id)) >= MOST_MUTED:
        raise BadInput(f"you may mute at most {MOST_MUTED:,} players")
    else:
        await store.write(
            [(mutes.insert().prefix_with("OR IGNORE"), {"player": me.id, "muted": data.player})]
        )
    return await _muted(request, me.id)


ROUTES = [
    read_lobby,
    open_seat,
    sit_down,
    answer_offer,
    table_ratings,
    read_ladder,
    find_player,
    read_record,
    read_mutes,
    mute,
]
