"""Claiming a game that an opponent has left (TJ-13)."""

import time

from msgspec import Struct

from tablejudge.core.errors import Refusal, either
from tablejudge.core.events import Seat
from tablejudge.host.correspondence.slow_play import SlowPlay
from tablejudge.host.correspondence.state import HOUR
from tablejudge.host.correspondence.times import duration
from tablejudge.host.players.offers import CLAIM_AFTER_DAYS, CLAIM_LIVE_AFTER_MINUTES
from tablejudge.host.players.people import Person
from tablejudge.host.tables.table import Table

RULE = "TJ-13"


class Absence(Struct, frozen=True):
    """The seats that are waited for, and from when their game can be claimed."""

    seats: list[Seat]
    since: float
    claim_at: float
    left: bool
    """Whether they have left a live table, and not only failed to move."""


def absence(table: Table, person: Person) -> Absence | None:
    """None if the person could not claim the game however long they waited."""
    if person.role != "player" or not person.seats or not table.full:
        return None
    if table.slow and table.slow.kind != SlowPlay.kind:
        return None
    waiting = table.match.waiting()
    seats = [seat for seat in waiting if seat not in table.bots]
    if not seats or {*person.seats} & {*waiting, *table.asked_for_take_back()}:
        return None
    if table.offer and table.offer.live:
        times = [table.services.presence.left_at(table.id, seat) for seat in seats]
        if None not in times:
            since = max(table.moved, *filter(None, times))
            return Absence(seats, since, since + CLAIM_LIVE_AFTER_MINUTES * 60, left=True)
    if table.slow and table.slow.state.clock:
        return None
    return Absence(seats, table.moved, table.moved + CLAIM_AFTER_DAYS * 24 * HOUR, left=False)


async def claim_game(table: Table, token: str) -> None:
    """The absent seats resign. Claiming a game that is over does nothing."""

    async def claim() -> None:
        person = table.person(token)
        if table.match.result:
            return
        if (absent := absence(table, person)) is None:
            raise Refusal(RULE, "you can claim only a game that waits for an opponent who has left")
        if (seconds := absent.claim_at - time.time()) > 0:
            raise Refusal(RULE, f"you can claim this game in {duration(seconds / HOUR)}")
        claimant, gone = (either(map(str.title, seats), "and") for seats in (person.seats, absent.seats))
        table.match.announce(f"{claimant} claims the game, which {gone} left.", RULE)
        for seat in absent.seats:
            if not table.match.result:
                await table.play(seat, "resign")

    await table.change(claim)
