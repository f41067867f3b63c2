"""Notices are stored with the change that they tell of, and stay stored until they have been delivered."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress

import msgspec
from msgspec import Struct
from sqlalchemy import bindparam, select

from tablejudge.host import schema
from tablejudge.host.errors import NotStored
from tablejudge.host.store import Store, Write

MAIL = "mail"
LONGEST_PAUSE = 900
KEPT_FOR = 30 * 24 * 3600

logger = logging.getLogger(__name__)

_box = schema.outbox.c
_ADD = schema.outbox.insert()
_DROP = schema.outbox.delete().where(_box.id == bindparam("letter"))
_PUT_OFF = schema.outbox.update().where(_box.id == bindparam("letter"))


class Letter(Struct, frozen=True, omit_defaults=True):
    """The picture is drawn from `view` as the letter leaves, so that no order waits for it."""

    subject: str
    above: str
    board: str = ""
    below: str = ""
    to: str = ""
    code: str = ""
    game: str = ""
    seat: str | None = None
    view: msgspec.Raw = msgspec.Raw(b"null")


class Unreachable(Exception):
    """The fault is with the server and not with one letter."""


def queued(table_id: str, member: int | None, route: str, letter: Letter) -> Write:
    row = {"table_id": table_id, "member": member, "route": route, "data": msgspec.json.encode(letter)}
    return _ADD, row | {"written": time.time(), "attempts": 0, "next_try": 0}


def withdrawn(table_id: str, member: int) -> Write:
    return schema.outbox.delete().where(_box.table_id == table_id, _box.member == member), {}


class Courier:
    """Delivers one route's letters, oldest first. `send` blocks, so it runs in a thread."""

    def __init__(self, store: Store, route: str, send: Callable[[Letter], None]) -> None:
        self.store, self.route, self.send = store, route, send
        self.wake = asyncio.Event()
        self.fault = ""
        """Why nothing can be sent at present, if that is so."""

    async def run(self) -> None:
        outages = 0
        while True:
            self.wake.clear()
            try:
                pause = await self.deliver()
                outages, self.fault = 0, ""
            except (Unreachable, NotStored) as error:
                if str(error) != self.fault:
                    logger.warning("Notices are waiting in the outbox: %s", error)
                outages, self.fault = outages + 1, str(error)
                await asyncio.sleep(min(2 ** min(outages, 10) / 4, 120))
                continue
            with suppress(TimeoutError):
                await asyncio.wait_for(self.wake.wait(), pause)

    async def deliver(self) -> float:
        """Try the letters that are due, and say how long to wait before looking again."""
        query = select(schema.outbox).where(_box.route == self.route, _box.next_try <= time.time())
        rows = self.store.read(query.order_by(_box.id).limit(100))
        for row in rows:
            done: Write = (_DROP, {"letter": row.id})
            try:
                await asyncio.to_thread(self.send, msgspec.json.decode(row.data, type=Letter))
            except Unreachable:
                raise
            except Exception as error:
                logger.warning("A notice of table %s was not accepted: %s", row.table_id, error)
                if time.time() - row.written < KEPT_FOR:
                    later = time.time() + min(5 * 2 ** min(row.attempts, 10), LONGEST_PAUSE)
                    done = _PUT_OFF, {"letter": row.id, "attempts": row.attempts + 1, "next_try": later}
            await self.store.write([done])
        return 0 if rows else 5


def undelivered(store: Store, table_id: str) -> set[int]:
    """The members whose mail has been turned away, or has waited for some minutes."""
    stuck = (_box.attempts > 0) | (_box.written < time.time() - 300)
    return {row.member for row in store.read(select(_box.member).where(_box.table_id == table_id, stuck))}
