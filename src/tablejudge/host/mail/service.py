"""Reading the inbox: each reply, its effects and its answer are stored together, and only once."""

import asyncio
import logging
import time
from typing import Any

from sqlalchemy import Row, select

from tablejudge.host.correspondence import holds
from tablejudge.host.correspondence.outbox import MAIL, Failure, Outbox, Unreachable
from tablejudge.host.correspondence.slow_play import SlowPlay
from tablejudge.host.correspondence.timekeeper import Timekeeper
from tablejudge.host.errors import HostError, NotStored
from tablejudge.host.mail.account import Account
from tablejudge.host.mail.bounces import MAX_BOUNCE, Bounce, read_bounce
from tablejudge.host.mail.inbox import FOLDERS, Arrival, Inbox
from tablejudge.host.mail.orders import ReplyHandler, asks_to_stop
from tablejudge.host.mail.reading import Reply, read_reply
from tablejudge.host.mail.sending import Sender
from tablejudge.host.players.tokens import digest
from tablejudge.host.settings import Mailbox
from tablejudge.host.storage import schema
from tablejudge.host.tables import reminders
from tablejudge.host.tables.cache import TableCache

logger = logging.getLogger(__name__)

_BY_MAIL = schema.tables.c.mailed.is_(True)
_NOTE_READ = schema.replies.insert()


class MailService:
    def __init__(self, tables: TableCache, mailbox: Mailbox) -> None:
        account = Account(mailbox, tables.store.path.parent)
        self.tables, self.store, self.mailbox, self.inbox = tables, tables.store, mailbox, Inbox(account)
        self.outbox = Outbox(self.store, MAIL, Sender(account), self._report)
        self.timekeeper = Timekeeper(self.store, tables.try_change, "mail awake", _BY_MAIL)
        self.fault = ""
        """Why the inbox cannot be read at present, if that is so."""

    async def run(self) -> None:
        await self.outbox.started.wait()
        watch = self.timekeeper.watch(lambda: not (self.fault or self.outbox.fault))
        await asyncio.gather(watch, self._poll())

    async def _poll(self) -> None:
        while True:
            try:
                await self.look()
                self.fault = ""
            except Exception as error:
                if str(error) != self.fault:
                    expected = isinstance(error, Unreachable | NotStored)
                    logger.warning("Deadlines by mail are on hold: %s", error, exc_info=not expected)
                self.fault = str(error)
            await asyncio.sleep(self.mailbox.poll)

    async def look(self) -> None:
        """No deadline passes until all that arrived before it has been read, nor while notices are stuck."""
        now = time.time()
        places = {folder: await asyncio.to_thread(self.store.mark, folder) for folder in FOLDERS}
        arrivals, after = await asyncio.to_thread(self.inbox.arrivals, places)
        if flowing := not self.outbox.fault:
            await self.timekeeper.wake()
        for arrival in arrivals:
            if arrival.report and (bounce := await asyncio.to_thread(self._fetch_bounce, arrival)):
                await self._bounced(bounce)
            elif code := await asyncio.to_thread(self._code, arrival.code):
                await self._read(arrival, code, min(arrival.time, now) if flowing else 0)
        if after != places:
            await self.store.write([self.store.marking(*place) for place in after.items()])
        if flowing:
            await self.timekeeper.tick(now)

    def _code(self, code: str) -> Row[Any] | None:
        codes = schema.reply_codes
        return next(iter(self.store.read_blocking(select(codes).where(codes.c.code == digest(code)))), None)

    async def _is_new(self, receipt: str) -> bool:
        return not await self.store.read(select(schema.replies).where(schema.replies.c.receipt == receipt))

    # Replies.

    async def _read(self, arrival: Arrival, code: Row[Any], arrived: float) -> None:
        if not (data := await asyncio.to_thread(self.inbox.fetch, arrival)):
            return
        reply = await asyncio.to_thread(read_reply, data)
        if reply.robot:
            return  # left unread, for whoever keeps the mailbox
        is_new = await self._is_new(receipt := digest(f"{arrival.code} {reply.id}"))
        if is_new and code.member == reminders.REMINDED:
            if not asks_to_stop(reply):
                return
            await self.store.write(
                [reminders.choosing(code.table_id, False), (_NOTE_READ, {"receipt": receipt})]
            )
        elif is_new:
            for attempt in (reply, Reply(reply.id, fault="the referee hit a fault of its own")):
                try:
                    await self._handle(attempt, code, arrived, receipt)
                    break
                except NotStored:
                    raise
                except HostError as error:
                    logger.warning("A mail to table %s is left unread: %s", code.table_id, error)
                    return
                except Exception:
                    logger.exception("A mail to table %s failed; the table is as it was", code.table_id)
        await asyncio.to_thread(self.inbox.mark_seen, arrival)

    async def _handle(self, reply: Reply, code: Row[Any], arrived: float, receipt: str) -> None:
        async def handle(slow: SlowPlay) -> None:
            member = slow.state.members[code.member]
            if member.accepts(code.link_version):
                member.undelivered = ""
                handler = ReplyHandler(slow, code.member, code.reply_ticket, code.revision)
                await handler.handle(reply, code.code)

        table = await self.tables.table(code.table_id)
        await table.change_slow(lambda slow: slow.keep_time(arrived))
        await table.change_slow(handle, (_NOTE_READ, {"receipt": receipt}))

    # Notices that were not delivered.

    def _fetch_bounce(self, arrival: Arrival) -> Bounce | None:
        return read_bounce(self.inbox.fetch(arrival, MAX_BOUNCE), self._code)

    async def _bounced(self, bounce: Bounce) -> None:
        """A notice can be delayed once and come back once, however many reports say so."""
        code = await asyncio.to_thread(self._code, bounce.code)
        receipt = digest(f"{bounce.code} bounce {bounce.final}")
        if code is None or code.member == reminders.REMINDED or not await self._is_new(receipt):
            return

        async def note(slow: SlowPlay) -> None:
            member = slow.state.members[code.member]
            if not (member.accepts(code.link_version) and bounce.is_about(member.address)):
                return
            if bounce.final:
                member.log_sent = member.chat_sent = 0  # the next notice makes up for this one
            reply_ticket = slow.table.reply_ticket(member.seat) if member.seat else ""
            if (code.reply_ticket, code.revision) == (reply_ticket, slow.revision()):
                holds.undelivered(slow, code.member, Failure(bounce.reason, recipients_fault=True))
            else:
                holds.bounced_late(slow, code.member, bounce.reason)

        await self.tables.try_change(code.table_id, note, (_NOTE_READ, {"receipt": receipt}))

    async def _report(self, table_id: str, number: int, failure: Failure | None) -> None:
        async def note(slow: SlowPlay) -> None:
            if failure:
                holds.undelivered(slow, number, failure)
            else:
                slow.state.members[number].undelivered = ""

        await self.tables.try_change(table_id, note)
