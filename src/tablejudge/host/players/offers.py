"""A table that is offered to other players: to anyone, to someone by name, or as a rematch."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tablejudge.core.events import Seat

CLAIM_AFTER_DAYS = 7
"""How long a game with no clock waits for a move before it can be claimed (TJ-13)."""
CLAIM_LIVE_AFTER_MINUTES = 5
"""How long a live game waits for someone who has left the table."""


class Offer(Struct, frozen=True, forbid_unknown_fields=True):
    """It stays with the table once everyone has sat down, as the terms that they agreed to."""

    kind: Literal["open", "challenge", "rematch"]
    by: Seat
    note: str = ""
    live: bool = False
    rated: bool = False
    public: bool = False
    """Whether the lobby shows the game to spectators."""
    open: tuple[Seat, ...] = ()
    """The seats that anyone may still take."""
    undecided: tuple[Seat, ...] = ()
    """The seats whose players have yet to accept."""
    declined: Seat | None = None
    after: str | None = None
    """The table whose rematch this is."""

    @property
    def pending(self) -> bool:
        return bool(self.open or self.undecided or self.declined)

    def taken(self, *seats: Seat) -> "Offer":
        return replace(
            self,
            open=tuple(seat for seat in self.open if seat not in seats),
            undecided=tuple(seat for seat in self.undecided if seat not in seats),
        )
