"""What every route starts from: the host, and who is calling."""

from typing import Any, TypeAlias

from litestar import Request
from litestar.connection import ASGIConnection

from tablejudge.core.events import Seat
from tablejudge.host.http.address import Address
from tablejudge.host.people import Person
from tablejudge.host.table import Table
from tablejudge.host.tables import Host

Call: TypeAlias = Request[Any, Any, Any]
Connection: TypeAlias = ASGIConnection[Any, Any, Any, Any]


def host_of(connection: Connection) -> Host:
    host: Host = connection.app.state.host
    return host


def address_of(connection: Connection) -> Address:
    address: Address = connection.app.state.address
    return address


def bearer(connection: Connection) -> str:
    """The caller's token. A browser's socket sends it as its last subprotocol, which keeps it out of URLs."""
    headers = connection.headers
    given = headers.get("authorization") or headers.get("sec-websocket-protocol", "")
    return given.replace(",", " ").rpartition(" ")[2]


def caller(connection: Connection, table_id: str) -> tuple[Table, Person]:
    table = host_of(connection).table(table_id)
    return table, table.person(bearer(connection))


def viewing(table: Table, person: Person, seat: str | None) -> Seat | None:
    """The seat whose view is asked for. Unnamed, it is the person's only seat, or else a spectator's."""
    if seat is None:
        return person.seats[0] if len(person.seats) == 1 else None
    return table.seat_of(person, seat)
