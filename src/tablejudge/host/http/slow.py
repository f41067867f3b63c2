"""Routes for slow play: a person's own notices, and the operator's approval of addresses."""

import hmac
from contextlib import suppress

import msgspec
from litestar import get, post
from litestar.params import FromPath
from sqlalchemy import ColumnElement, String, cast, func, select

from tablejudge.host.correspondence.slow_play import SlowPlay
from tablejudge.host.correspondence.state import Member, SlowState
from tablejudge.host.correspondence.times import time_zone
from tablejudge.host.errors import Damaged, Forbidden
from tablejudge.host.host import Host
from tablejudge.host.http.bodies import Approval, Notices, OperatorReport, PendingApproval, Undelivered
from tablejudge.host.http.context import Call, Connection, bearer, caller, host_of
from tablejudge.host.players.people import mail_address
from tablejudge.host.players.tokens import digest
from tablejudge.host.storage import schema
from tablejudge.match.catalogue import game_class


def from_operator(request: Connection) -> bool:
    given = request.headers.get("operator-key", "")
    return hmac.compare_digest(digest(given), digest(host_of(request).operator_key))


def require_operator(request: Call) -> None:
    if not from_operator(request):
        raise Forbidden('this is for the host\'s operator, whose link "tablejudge operator" prints')


@post("/notices", status_code=204)
async def notices(request: Call, table_id: FromPath[str], data: Notices) -> None:
    """Set your own address and time zone, or stop your notices. A new address waits for the operator."""
    table, person = await caller(request, table_id)
    if person.member is None and not person.seats:
        raise Forbidden("notices are for the people who take part")

    async def choose(slow: SlowPlay) -> None:
        number = slow.enrol(bearer(request))
        member = slow.state.members[number]
        member.stopped, member.zone = data.stopped, time_zone(data.zone)
        slow.set_address(number, mail_address(data.address), from_operator(request))
        slow.write_again(number)

    await table.change_slow(choose)


@get("/operator")
async def operator_report(request: Call) -> OperatorReport:
    """The addresses that wait for approval, and the state of the mail."""
    require_operator(request)
    host, tables = host_of(request), schema.tables.c
    applicants = [
        PendingApproval(
            id, title, [member.address for member in members if member.address and not member.approved]
        )
        for id, title, members in await _members(host, tables.wants_approval)
    ]
    # A member's field is stored only while it is set, so a search finds it.
    failing = func.instr(tables.slow_state, b'"undelivered":') > 0
    unfinished = cast(tables.result, String) == "null"
    undelivered = [
        Undelivered(id, title, member.address, member.undelivered)
        for id, title, members in await _members(host, tables.mailed, unfinished, failing)
        for member in members
        if member.undelivered and not member.stopped
    ]
    faults = [host.mail.fault if host.mail else "", *(outbox.problem for outbox in host.outboxes)]
    faults = list(filter(None, faults)) or (["some notices were not delivered"] if undelivered else [])
    rows = await host.store.read(select(schema.damaged))
    damaged = {row.table_id: f"It is damaged: {row.cause}" for row in rows}
    mailbox = host.mail.mailbox.address if host.mail else ""
    return OperatorReport(mailbox, faults, applicants, damaged | host.services.stuck, undelivered)


async def _members(host: Host, *which: ColumnElement[bool]) -> list[tuple[str, str, list[Member]]]:
    """The id, title and members of the latest such tables."""
    tables, found = schema.tables.c, []
    query = select(tables.id, tables.game, tables.slow_state).where(*which)
    for row in await host.store.read(query.order_by(tables.updated.desc()).limit(200)):
        try:
            state = msgspec.json.decode(row.slow_state, type=SlowState)
        except msgspec.DecodeError:
            with suppress(Damaged):
                await host.table(row.id)  # which sets it aside
            continue
        found.append((row.id, state.title or game_class(row.game).title, state.members))
    return found


@post("/operator/approvals", status_code=204)
async def approve(request: Call, data: Approval) -> None:
    """The request names the addresses, so that one changed in the meantime is not approved unseen.

    An address at which notices fail can be declined too, which removes it and lets its owner's clock run.
    """
    require_operator(request)

    async def decide(slow: SlowPlay) -> None:
        slow.state.trusted = slow.state.trusted or data.allowed
        for number, member in enumerate(slow.state.members):
            if member.address in data.addresses and (not member.approved or member.undelivered):
                slow.set_address(number, member.address if data.allowed else "", data.allowed)

    await (await host_of(request).table(data.table)).change_slow(decide)


@post("/operator/deletions/{table:str}", status_code=204)
async def delete_table(request: Call, table: FromPath[str]) -> None:
    require_operator(request)
    await host_of(request).delete(table)


ROUTES = [operator_report, approve, delete_table]
