"""People, their invites, and tidying the names and addresses that they type."""

import re
from typing import Literal, TypeAlias

from msgspec import Struct

from tablejudge.core.errors import BadInput, quote
from tablejudge.core.events import Seat

Role: TypeAlias = Literal["player", "adviser", "spectator"]
"""An adviser sees what a seat sees, and gives no orders."""

_ADDRESS = re.compile(r"[\w'+-]+(\.[\w'+-]+)*@[a-z0-9-]+(\.[a-z0-9-]+)+", re.I | re.A)


class Person(Struct, frozen=True):
    name: str
    seats: tuple[Seat, ...]
    role: Role = "player"
    member: int | None = None
    """Their index in a slow table's `members`."""
    deleting: bool = False
    """Whether they have asked for the table to be deleted."""
    player: str | None = None
    """The id of the profile that holds this place. A profile holds at most one at a table."""


ONLOOKER = Person("", (), "spectator")


class Invite(Struct, frozen=True):
    seat: Seat
    claimed: bool = False
    member: int | None = None


def mail_address(typed: str) -> str:
    """One plain address, or nothing."""
    address = typed.strip().removeprefix("mailto:")
    if address and (len(address) > 254 or not _ADDRESS.fullmatch(address)):
        raise BadInput(f"{quote(typed)} is not a mail address")
    return address


def one_line(text: str) -> str:
    """A name or remark without line breaks or control characters."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
