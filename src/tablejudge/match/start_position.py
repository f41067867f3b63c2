"""A custom position, for someone who is invited to play from it."""

from typing import Any

from msgspec import Struct

from tablejudge.core.events import Seat
from tablejudge.core.parts import WritesCards
from tablejudge.match.match import Match
from tablejudge.match.setup import Setup

_DEALS = 12
"""How many are compared. Even a choice between two cards then shows in all but one case in 2,000."""


class StartPosition(Struct, frozen=True):
    view: Any
    """As the invited seat sees it."""
    partly_random: bool
    """Whether the position leaves some of that view to chance, so that it shows only one way it could be."""
    written: list[str]
    """The cards that its maker wrote into it, for either side. Taking the seat accepts them."""


def start_position(setup: Setup, position: object, seat: Seat) -> StartPosition:
    """Dealt afresh, since the table's maker can open the invite too, and must not see the real deal."""
    deals = (Match.begin(setup, position=position, seed=seed) for seed in range(_DEALS))
    view = (first := next(deals)).view(seat)
    partly_random = any(match.view(seat) != view for match in deals)
    written = first.game.written_cards(first.state) if isinstance(first.game, WritesCards) else []
    return StartPosition(view, partly_random, written)
