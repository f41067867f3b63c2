"""The mailbox, by IMAP. Mail without a reply code is never fetched, marked or answered."""

import imaplib
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from email.utils import parsedate_to_datetime
from itertools import pairwise
from typing import Any

from msgspec import Struct

from tablejudge.host.mail.reading import MAX_MAIL, reply_code
from tablejudge.host.mail.sending import TIMEOUT, verifying
from tablejudge.host.outbox import Unreachable
from tablejudge.host.settings import PASSWORD, Mailbox

FIRST_LOOK = timedelta(days=60)
_HEADERS = "(UID INTERNALDATE BODY.PEEK[HEADER.FIELDS (SUBJECT IN-REPLY-TO)]<0.4000>)"


class Arrival(Struct, frozen=True, order=True):
    time: float
    uid: int
    code: str


class Inbox:
    """Its place is kept by UID and not by the Seen flag, so a person may read the mailbox too."""

    def __init__(self, mailbox: Mailbox) -> None:
        self.mailbox, self.context = mailbox, verifying(mailbox)
        self._imap: imaplib.IMAP4 | None = None

    def arrivals(self, place: str) -> tuple[list[Arrival], str]:
        """The replies after `place`, in the order in which they arrived, and the place after them."""
        with self._connection() as imap:
            _ok(imap.select(f'"{self.mailbox.folder}"'))
            box = f"{self.mailbox.address} {imap.response('UIDVALIDITY')[1][0]!r}"
            known, _, last = place.rpartition(" ")
            after = int(last) if known == box else 0
            day = imaplib.Time2Internaldate(datetime.now(UTC) - FIRST_LOOK)[1:12]
            [listed, *_] = _ok(imap.uid("SEARCH", f"UID {after + 1}:*" if after else f"SINCE {day}"))
            uids = [uid for uid in map(int, (listed or b"").split()) if uid > after]
            parts = _ok(imap.uid("FETCH", f"{min(uids)}:{max(uids)}", _HEADERS)) if uids else []
        found = []
        for part, rest in pairwise(parts):
            if isinstance(part, tuple) and (code := _code(part[1])):
                facts = (part[0] + (rest if isinstance(rest, bytes) else b"")).decode(errors="replace")
                uid, date = re.search(r"UID (\d+)", facts), re.search(r'INTERNALDATE "(.*?)"', facts)
                if uid and date:
                    arrived = parsedate_to_datetime(date[1].replace("-", " ", 2)).timestamp()
                    found.append(Arrival(min(arrived, time.time()), int(uid[1]), code))
        return sorted(found), f"{box} {max(uids, default=after)}"

    def fetch(self, uid: int) -> bytes:
        """The message, cut one byte past the limit."""
        with self._connection() as imap:
            parts = _ok(imap.uid("FETCH", str(uid), f"(BODY.PEEK[]<0.{MAX_MAIL + 1}>)"))
        return next((part[1] for part in parts if isinstance(part, tuple)), b"")

    def mark_seen(self, uid: int) -> None:
        with self._connection() as imap:
            imap.uid("STORE", str(uid), "+FLAGS.SILENT", r"(\Seen)")

    @contextmanager
    def _connection(self) -> Iterator[imaplib.IMAP4]:
        try:
            self._imap = self._imap or self._log_in()
            yield self._imap
        except (OSError, UnicodeError, imaplib.IMAP4.error) as error:
            self._imap = None
            raise Unreachable(f"cannot read mail at {self.mailbox.imap.host}: {error}") from None

    def _log_in(self) -> imaplib.IMAP4:
        server = self.mailbox.imap
        imap = (
            imaplib.IMAP4_SSL(server.host, server.port or 993, ssl_context=self.context, timeout=TIMEOUT)
            if server.security == "tls"
            else imaplib.IMAP4(server.host, server.port or 143, TIMEOUT)
        )
        if server.security == "starttls":
            imap.starttls(self.context)
        imap.login(self.mailbox.user or self.mailbox.address, os.environ[PASSWORD])
        return imap


def _ok(answer: tuple[str, list[Any]]) -> list[Any]:
    if answer[0] != "OK":
        raise imaplib.IMAP4.error(answer[1])
    return answer[1]


def _code(headers: bytes) -> str:
    try:
        return reply_code(message_from_bytes(headers, policy=policy.default))
    except Exception:  # the parser fails in many ways, and a stranger's mail must not block the inbox
        return ""
