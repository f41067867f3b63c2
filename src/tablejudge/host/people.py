"""Who is who. There are no accounts: a secret token stands for a person at a table."""

import hashlib
import hmac
import secrets
from typing import Literal

from msgspec import Struct

from tablejudge.core.events import Seat


class Person(Struct, frozen=True):
    name: str
    seats: tuple[Seat, ...]
    role: Literal["player", "spectator"] = "player"


ONLOOKER = Person("", (), "spectator")


class Invite(Struct, frozen=True):
    seat: Seat
    claimed: bool = False


def new_secret() -> str:
    return secrets.token_hex(16)


def digest(text: str | bytes) -> str:
    """What the store keeps in place of a token. Tokens are random and long, so they need no salt."""
    return hashlib.sha256(text if isinstance(text, bytes) else text.encode(errors="replace")).hexdigest()


def derive(secret: str, *purpose: object) -> str:
    """A name for `purpose` that means nothing to anyone without `secret`."""
    return hmac.digest(secret.encode(), repr(purpose).encode(), "sha256")[:16].hex()


def one_line(text: str) -> str:
    """A name or remark without line breaks or control characters."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
