"""A player: someone whom the host knows from one visit to the next."""

from msgspec import Struct


class Player(Struct, frozen=True):
    id: str
    """Public, and never changed. It proves nothing."""
    name: str
