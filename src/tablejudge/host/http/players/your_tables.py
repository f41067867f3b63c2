"""Routes for the list of a person's tables, and for what they mark at one."""

from typing import Annotated

from litestar import get, post
from litestar.params import FromPath, QueryParameter
from msgspec import Struct
from sqlalchemy import exists, select

from tablejudge.host.http.bodies import Body, Tokens
from tablejudge.host.http.context import ME, Call, bearer, caller, host_of, player_if_any, player_of
from tablejudge.host.storage import schema
from tablejudge.host.tables import marks, reminders
from tablejudge.host.tables.marks import ChatRead
from tablejudge.host.tables.summaries import MOST_LISTED, Summary, summaries


class PuttingAway(Body, frozen=True):
    away: bool = True


class MailChoice(Body, frozen=True):
    wanted: bool


class Reminding(Struct, frozen=True):
    wanted: bool
    address: str | None


@post("/summaries", status_code=200)
async def your_tables(
    request: Call, data: Tokens, past: Annotated[int, QueryParameter(ge=0, le=100_000)] = MOST_LISTED
) -> list[Summary]:
    """The tables of these tokens and of the caller's profile, with the latest `past` finished or put away."""
    host, player = host_of(request), await player_if_any(request)
    if player:
        host.services.presence.note_call(player.id)
    return await summaries(host.cache, data.tokens, player.id if player else None, past)


@post("/tables/{table_id:str}/put-away", status_code=204)
async def put_away(request: Call, table_id: FromPath[str], data: PuttingAway) -> None:
    """It stays put away until someone moves there."""
    player = (await player_of(request)).id if bearer(request) == ME else None
    await marks.put_away(host_of(request).store, table_id, bearer(request), player, data.away)


@get("/tables/{table_id:str}/chat/read")
async def chat_read(request: Call, table_id: FromPath[str]) -> ChatRead:
    table, _ = await caller(request, table_id)
    return await marks.chat_read(host_of(request).store, table.id, table.seating.key(bearer(request)))


@post("/tables/{table_id:str}/chat/read", status_code=204)
async def mark_read(request: Call, table_id: FromPath[str], data: ChatRead) -> None:
    table, person = await caller(request, table_id)
    rooms = [remark.team for remark in table.chat.heard_by(*person.seats)]
    read = ChatRead(max(0, min(data.chat, rooms.count(False))), max(0, min(data.team, rooms.count(True))))
    await marks.mark_read(host_of(request).store, table.id, table.seating.key(bearer(request)), read)


async def _reminding(request: Call, player: str) -> Reminding:
    asked = exists().where(schema.reminders.c.player == player)
    query = select(asked, schema.players.c.address).where(schema.players.c.id == player)
    return Reminding(*(await host_of(request).store.read(query))[0])


@get("/me/reminders")
async def reminding(request: Call) -> Reminding:
    return await _reminding(request, (await player_of(request)).id)


@post("/me/reminders", status_code=200)
async def choose_reminders(request: Call, data: MailChoice) -> Reminding:
    """Ask for mail, at the profile's address, when it is your move."""
    player = await player_of(request)
    await host_of(request).store.write([reminders.choosing(player.id, data.wanted)])
    return await _reminding(request, player.id)


ROUTES = [reminding, choose_reminders, your_tables, put_away, chat_read, mark_read]
