"""Changing a table. Each change is stored whole or undone: commit, then answer, then notify."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, Literal, TypeVar

import msgspec

from tablejudge.core.events import Seat
from tablejudge.host.correspondence.slow_play import SlowPlay
from tablejudge.host.correspondence.state import HOUR, SlowState
from tablejudge.host.errors import DELETED, Stale, UnknownToken
from tablejudge.host.players.offers import Offer
from tablejudge.host.players.people import Person
from tablejudge.host.players.tokens import digest
from tablejudge.host.services import Services
from tablejudge.host.storage import rows
from tablejudge.host.storage.store import Write
from tablejudge.host.table_state import TableState
from tablejudge.host.tables.ratings import rating_rows
from tablejudge.match.log_entry import present_turn, turn_begun
from tablejudge.match.match import Match
from tablejudge.match.storage.record import HistoryEntry

T = TypeVar("T")

UNPLAYED_DAYS = 30
LAPSED_OFFER_DAYS = 3
"""For which a declined offer is kept, or a live table at which nobody sits down."""
ATTENDED_FOR = 60
"""Seconds after someone's last call in which a table's bots play at once."""


class Table(TableState):
    """Hold `lock` to read or change it, so that nobody sees what is not yet stored."""

    def __init__(self, services: Services, id: str, secret: str, match: Match, bots: dict[Seat, str]) -> None:
        super().__init__(services, id, secret, match, bots)
        self.position: Any = None
        self.rematch: str | None = None
        self.slow: SlowPlay | None = None
        self.moved = time.time()
        """When something last happened that everyone could see. Secret steps must not show in it."""
        self.turn = ""
        self.lock = asyncio.Lock()
        self.watchers: set[asyncio.Event] = set()
        self.on_activity: Callable[[Table], object] = lambda table: None
        """Called after each change and each visit. The cache sets it, to wake the bots."""
        self.expires: float | None = time.time()
        """When it is deleted, for as long as nobody has played at it."""
        is_shared = match.setup.pack in services.shared_packs
        self.size = (0 if is_shared else len(match.setup.pack)) + sum(map(len, match.setup.custom))
        """Roughly its bytes, for the cache of tables."""
        self._visited = -math.inf
        self._receipts: set[str] = set()

    @classmethod
    def of(cls, services: Services, stored: rows.StoredTable) -> "Table":
        row = stored.row
        table = cls(services, row.id, row.secret, stored.match, row.bots)
        table.position, table.rematch, table.expires = row.position, row.rematch, row.expires
        table.seating, table.chat, table._receipts = stored.seating, stored.chat, stored.receipts
        table.offer, table.moved = msgspec.convert(row.offer, Offer | None), row.moved
        table.turn = present_turn(stored.match.history)
        table.size += stored.size
        return table

    def first_rows(self, pack: rows.PackRow) -> list[Write]:
        """The rows of a new table."""
        notices = self.slow.finish_change(0) if self.slow else []
        self.turn = present_turn(self.match.history)
        columns = {"position": self.position, "bots": self.bots, "secret": self.secret, **self._status()}
        writes = rows.adding_table(self.id, self.match.setup, pack, **columns)
        writes += rows.replacing_seating(self.id, self.seating)
        return writes + rows.adding_steps(self.id, self.match.history.entries, 0, None) + notices

    def _status(self) -> dict[str, Any]:
        if self.declined or (self.offer and self.offer.live and self.offer.pending and not self.match.result):
            self.expires = time.time() + LAPSED_OFFER_DAYS * 24 * HOUR
        elif self.expires:
            self.expires = None if self._is_used() else time.time() + UNPLAYED_DAYS * 24 * HOUR
        status = {
            "waiting": self.waiting(),
            "result": self.match.result,
            "wants_bot": bool(self.bots) and self.bot_to_move() is not None,
            "expires": self.expires,
            "updated": time.time(),
            "offer": self.offer,
            "moved": self.moved,
            "turn": self.turn,
            "take_back": self.asked_for_take_back(),
            "listed": self.listed,
        }
        return status | self.slow.columns() if self.slow else status

    @property
    def listed(self) -> Literal["live", "slow", "challenge", "playing"] | None:
        """Where the lobby looks for it. A challenge is only counted there."""
        if (offer := self.offer) is None or offer.declined or self.match.result:
            return None
        if offer.open:
            return "live" if offer.live else "slow"
        if offer.undecided:
            return "challenge" if offer.kind == "challenge" else None
        return "playing" if offer.public and self.full else None

    def _is_used(self) -> bool:
        """A bot's moves count only at a table of bots alone."""
        seats = {*self.match.seats} - {*self.bots} or self.bots
        played = any(s.played and not s.automatic and s.seat in seats for s in self.match.history.entries)
        return played or bool(self.chat or (self.slow and self.slow.state.members))

    def waiting(self) -> list[Seat]:
        if self.on_hold:
            return []
        return self.slow.waiting() if self.slow else self.match.waiting()

    @property
    def attended(self) -> bool:
        return bool(self.watchers) or time.monotonic() - self._visited < ATTENDED_FOR

    def visit(self) -> None:
        self._visited = time.monotonic()
        self.on_activity(self)

    def notify(self) -> None:
        for watcher in self.watchers:
            watcher.set()

    def close(self) -> None:
        self.deleted = True
        self.notify()

    def changed(self) -> None:
        self.services.stuck.pop(self.id, None)
        self.notify()
        if self.slow:
            for event in self.services.new_letters:
                event.set()
        self.on_activity(self)

    async def change(self, work: Callable[[], Awaitable[T]], *also: Write, receipt: str | None = None) -> T:
        """Do `work` and store all that it changed, or else put everything back as it was."""
        # Shielded, or a sender who hangs up could leave the match changed and not stored.
        return await asyncio.shield(self.services.spawn(self._change(work, also, receipt)))

    async def _change(
        self, work: Callable[[], Awaitable[T]], also: Sequence[Write], receipt: str | None
    ) -> T:
        async with self.lock:
            if self.deleted:
                raise UnknownToken(DELETED)
            steps, said, seating = len(self.match.history.entries), len(self.chat), self.seating.copy()
            slow, slow_state = self.slow, msgspec.json.encode(self.slow and self.slow.state)
            offer, moved, turn, full = self.offer, self.moved, self.turn, self.full
            rated = self.players() if self.rated and not self.match.result else {}  # one may be leaving
            try:
                result = await work()
                if offer != self.offer or full != self.full:
                    self.moved = time.time()
                notices = await self.compute(self.slow.finish_change, steps) if self.slow else []
                self._note_progress(self.match.history.entries[steps:])
                added = rows.adding_steps(self.id, self.match.history.entries, steps, receipt)
                writes = [*also, *notices, *added, *rows.adding_chat(self.id, self.chat, said, receipt)]
                if seating != self.seating:
                    writes += rows.replacing_seating(self.id, self.seating)
                slow_changed = self.slow and msgspec.json.encode(self.slow.state) != slow_state
                if writes or slow_changed or offer != self.offer:
                    await self._store(writes, rated)
            except BaseException:
                self.match.rewind(steps)
                del self.chat[said:]
                self.seating, self.slow = seating, slow and slow.load(self, slow_state)
                self.offer, self.moved, self.turn = offer, moved, turn
                raise
            self.size += sum(len(row["data"]) for _, row in added)
            if receipt:
                self._receipts.add(receipt)
        self.changed()
        return result

    def _note_progress(self, added: Sequence[HistoryEntry]) -> None:
        for entry in added:
            went_back = entry.back_to is not None
            seen = {*entry.wakes} - {entry.seat} or any(event.public for event in entry.events)
            if seen and (entry.played or went_back or entry.seat):
                self.moved = time.time()
            self.turn = present_turn(self.match.history) if went_back else turn_begun(entry) or self.turn

    async def _store(self, writes: list[Write], rated: Mapping[Seat, str | None]) -> None:
        """`rated` has the players of a rated game that was not over before this change."""
        store, writes = self.services.store, [rows.updating(self.id, **self._status()), *writes]
        if not (rated and (result := self.match.result) and self.full):
            return await store.write(writes)
        async with self.services.rating_lock:
            ratings = await rating_rows(store, self.id, self.match.setup.game, rated, result)
            await store.write([*writes, *ratings])

    async def change_slow(self, work: Callable[[SlowPlay], Awaitable[T]], *also: Write) -> T:
        """A change to the clock or the members. A quick table becomes a slow one."""

        async def on_slow() -> T:
            self.slow = self.slow or SlowPlay(self, SlowState())
            return await work(self.slow)

        self._visited = time.monotonic()
        return await self.change(on_slow, *also)

    async def say(self, person: Person, seat: Seat, text: str, team: bool, key: str) -> None:
        """Saying it again under the same `key` does nothing more."""
        receipt = digest(f"{seat} {key} {text}")[:32]

        async def add() -> None:
            if receipt not in self._receipts:
                self.chat.add(person.name, seat, text, team)

        await self.change(add, receipt=receipt)

    async def order(self, seat: Seat, decision: str, text: str) -> None:
        """Return once the order is stored. Sending a stored order again does nothing more."""
        receipt = digest(f"{seat} {decision} {text}")[:32]

        async def play() -> None:
            if receipt not in self._receipts:
                if decision != self.ticket(seat):
                    raise Stale("the game has moved on since that decision")
                await (self.slow or self).play(seat, text)

        await self.change(play, receipt=receipt)
