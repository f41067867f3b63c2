"""A competition's routes. Its game is played through the routes of any table."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, TypeVar

from litestar import Router, get, post
from litestar.params import FromPath, QueryParameter
from msgspec import Meta, Struct, field

from tablejudge.competition.competition import Competition
from tablejudge.competition.interface.console import Console, console
from tablejudge.competition.model.roster import Contact, Entrant, RosterReport, read_roster
from tablejudge.competition.model.teams import make_teams
from tablejudge.competition.opening import NewCompetition, open_competition
from tablejudge.competition.rules import officials, orders, places
from tablejudge.host.errors import Forbidden, Stale
from tablejudge.host.http.bodies import Body, Seated, Short
from tablejudge.host.http.context import Call, analyse, bearer, caller, host_of, player_if_any, repeat_key
from tablejudge.host.http.slow import from_operator
from tablejudge.host.profiles.seats import adopt
from tablejudge.host.tables.table import Table

T = TypeVar("T")
Revision = Annotated[str, QueryParameter(name="matter")]


class Roster(Body, frozen=True):
    text: str


class Instructions(Body, frozen=True):
    revision: Short = field(name="matter")
    orders: Annotated[list[Annotated[str, Meta(max_length=8_000)]], Meta(max_length=20)]


class NewAddress(Body, frozen=True):
    address: Annotated[str, Meta(max_length=254)]


class Answer(Struct, frozen=True):
    lines: list[str]


class Receipt(Answer, frozen=True):
    """The answer to a pilot file: its one line, and that line's parts."""

    text: str
    rule: str


def _member(request: Call, table: Table) -> tuple[Competition, int]:
    person = table.person(bearer(request))
    if not isinstance(table.slow, Competition) or person.member is None:
        raise Forbidden("this is for the people in a competition")
    return table.slow, person.member


async def _change(request: Call, table_id: str, work: Callable[[Competition, int], Awaitable[T]]) -> T:
    """The caller is looked up again under the lock, since their link may have been cancelled meanwhile."""
    table, _ = await caller(request, table_id)
    return await table.change(lambda: work(*_member(request, table)))


@post("/rosters", status_code=200)
async def teams(request: Call, data: Roster) -> list[Entrant]:
    """Read a roster and propose two teams. Nothing is stored."""
    return (await analyse(request, _propose, data.text)).entrants


@post("/rosters/report", status_code=200)
async def roster_report(request: Call, data: Roster) -> RosterReport:
    """The same teams, with notes on what was not used."""
    return await analyse(request, _propose, data.text)


def _propose(text: str) -> RosterReport:
    read = read_roster(text)
    return RosterReport(make_teams(read.entrants), read.notes)


@post("/competitions")
async def create(request: Call, data: NewCompetition) -> Seated:
    """Its addresses are written to at once if the operator sends this, and otherwise once approved."""
    host = host_of(request)
    opening = partial(open_competition, host, data, from_operator(request))
    table = await host.once(await repeat_key(request), opening)
    master = table.slow
    assert isinstance(master, Competition)
    if master.state.members[master.state.organiser].link_version:
        raise Stale("this competition is open already, and its organiser has a new link")
    token = master.secret("link", master.state.organiser)
    if player := await player_if_any(request):
        await adopt(host.cache, player, {table.id: token})
    return Seated(table.id, token, {})


@post("/instructions", status_code=200)
async def instruct(request: Call, table_id: FromPath[str], data: Instructions) -> Answer:
    """All of the orders are carried out, or none."""

    async def work(master: Competition, number: int) -> Answer:
        return Answer([await master.instruct(number, order, data.revision) for order in data.orders])

    return await _change(request, table_id, work)


@post("/instructions/preview", status_code=200)
async def preview(request: Call, table_id: FromPath[str], data: Instructions) -> Answer:
    """What a judge's orders would settle, if anything. Nothing is carried out."""

    async def work(master: Competition, number: int) -> Answer:
        if number not in master.state.judges:
            raise Forbidden("only a judge may see what the sealed scores come to")
        return Answer(orders.preview(master, number, data.orders, data.revision))

    return await _change(request, table_id, work)


@post("/pilot-file", status_code=200)
async def pilot_file(request: Call, table_id: FromPath[str], revision: Revision) -> Receipt:
    """The body is the file itself."""
    data = await request.body()
    said = await _change(request, table_id, lambda master, n: master.take_file(n, data, revision))
    return Receipt([str(said)], said.text, said.rule)


@get("/console")
async def read_console(request: Call, table_id: FromPath[str]) -> Console:
    mail = host_of(request).mail
    table, _ = await caller(request, table_id)
    async with table.lock:
        master, number = _member(request, table)
        if number not in master.state.officials:
            raise Forbidden("the console is for the organiser and the deputy")
        return console(master, number, bool(mail and (mail.fault or mail.outbox.fault)))


async def _change_place(
    request: Call, table_id: str, revision: str, act: Callable[..., None], *what: object
) -> None:
    """With the briefing's `revision`, the request is safe to repeat."""

    async def work(master: Competition, number: int) -> None:
        officials.once(master, number, revision, (act.__name__, what), lambda: act(master, number, *what))

    await _change(request, table_id, work)


@post("/places/{place:int}/link", status_code=204)
async def reissue(
    request: Call, table_id: FromPath[str], place: FromPath[int], revision: Revision = ""
) -> None:
    await _change_place(request, table_id, revision, places.reissue, place)


@post("/places/{place:int}/address", status_code=204)
async def correct_address(
    request: Call, table_id: FromPath[str], place: FromPath[int], data: NewAddress, revision: Revision = ""
) -> None:
    approved = from_operator(request)
    await _change_place(request, table_id, revision, places.correct_address, place, data.address, approved)


@post("/places/{place:int}/person", status_code=204)
async def replace(
    request: Call, table_id: FromPath[str], place: FromPath[int], data: Contact, revision: Revision = ""
) -> None:
    await _change_place(request, table_id, revision, places.replace, place, data, from_operator(request))


def router() -> Router:
    handlers = [instruct, preview, pilot_file, read_console, reissue, correct_address, replace]
    at_table = Router("/tables/{table_id:str}", route_handlers=handlers)
    return Router("/", route_handlers=[teams, roster_report, create, at_table])
