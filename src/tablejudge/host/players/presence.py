"""Who is on the host at this moment. None of it is stored."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import TTLCache

from tablejudge.core.events import Seat
from tablejudge.host.players.people import Person

HERE_FOR = 25
"""Seconds for which a call counts. An open page calls every ten."""
MOST_KEPT = 100_000


class Presence:
    def __init__(self) -> None:
        self._started = time.time()
        self._called: TTLCache[str, bool] = TTLCache(MOST_KEPT, HERE_FOR)
        self._sockets: Counter[str | tuple[str, Seat]] = Counter()  # by player, and by table and seat
        self._left: TTLCache[tuple[str, Seat], float] = TTLCache(MOST_KEPT, 3600)

    def note_call(self, player: str) -> None:
        self._called[player] = True

    def is_here(self, player: str | None) -> bool:
        return player is not None and (player in self._sockets or player in self._called)

    def everyone_here(self) -> set[str]:
        return {*self._called, *(key for key in self._sockets if isinstance(key, str))}

    def left_at(self, table: str, seat: Seat) -> float | None:
        """Since when the seat's player has been away from the table, or None while they are at it."""
        return None if (table, seat) in self._sockets else self._left.get((table, seat), self._started)

    @contextmanager
    def at_table(self, table: str, person: Person) -> Iterator[None]:
        seats = [(table, seat) for seat in person.seats if person.role == "player"]
        keys: list[str | tuple[str, Seat]] = [*seats, person.player] if person.player else [*seats]
        self._sockets.update(keys)
        try:
            yield
        finally:
            for key in keys:
                self._sockets[key] -= 1
                if not self._sockets[key]:
                    del self._sockets[key]
            self._left.update(dict.fromkeys(seats, time.time()))
            self._called.pop(person.player or "", None)  # if they only went to another page, it calls again
