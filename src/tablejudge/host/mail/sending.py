"""A letter as a MIME message, and its way out by SMTP."""

import html
import logging
import os
import smtplib
import ssl
from contextlib import suppress
from email import policy
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import formatdate
from functools import lru_cache
from typing import cast

import msgspec

from tablejudge.core.errors import BadInput
from tablejudge.host.outbox import Letter, Unreachable
from tablejudge.host.settings import PASSWORD, Mailbox
from tablejudge.match.catalogue import game_class

TIMEOUT = 30
_PORTS = {"tls": 465, "starttls": 587, "none": 25}

logger = logging.getLogger(__name__)


def verifying(mailbox: Mailbox) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=mailbox.certificate)
    except OSError as error:
        raise BadInput(f"cannot use the certificate {mailbox.certificate}: {error.strerror}") from None


def compose(letter: Letter, sender: str) -> EmailMessage:
    """The code is in the subject and in the id, so a reply has it even if one of them is lost."""
    message, domain = EmailMessage(), sender.rpartition("@")[2]
    message["From"] = Address("Tablejudge", addr_spec=sender)
    message["To"] = letter.to
    # A title must not be decoded as an encoded word.
    message["Subject"] = f"{letter.subject.replace('=?', '= ?')} [tj-{letter.code}]"
    message["Message-ID"] = f"<tj-{letter.code}@{domain}>"
    message["Date"] = formatdate(usegmt=True)
    message["Auto-Submitted"] = "auto-generated"
    message["X-Auto-Response-Suppress"] = "All"
    message["List-Unsubscribe"] = f"<mailto:{sender}?subject=stop%20tj-{letter.code}>"
    message.set_content(f"{letter.above}\n\n{letter.board}\n\n{letter.below}\n", cte="quoted-printable")

    picture = _picture(letter.game, bytes(letter.view), letter.seat) if letter.game else None
    image = f'<p><img src="cid:board@{domain}" alt="The board" width="420"></p>' if picture else ""
    above, below = (html.escape(text).replace("\n", "<br>\n") for text in (letter.above, letter.below))
    page = f"<p>{above}</p>{image}<pre>{html.escape(letter.board)}</pre><p><small>{below}</small></p>"
    message.add_alternative(page, subtype="html", cte="quoted-printable")
    if picture:
        shown = cast(EmailMessage, message.get_body(("html",)))
        shown.add_related(
            picture, "image", "png", cid=f"<board@{domain}>", filename="board.png", disposition="inline"
        )
    return message


@lru_cache(8)  # team-mates get the same one
def _picture(name: str, stored: bytes, seat: str | None) -> bytes | None:
    try:
        game = game_class(name)
        view = msgspec.json.decode(stored, type=game.view_type | None)
        return game.picture(view, seat) if view else None
    except Exception:
        logger.exception("A board could not be drawn, so its notice goes with the text alone")
        return None


class Sender:
    """Keeps its connection from one letter to the next."""

    def __init__(self, mailbox: Mailbox) -> None:
        self.mailbox, self.context = mailbox, verifying(mailbox)
        self._smtp: smtplib.SMTP | None = None

    def __call__(self, letter: Letter) -> None:
        message = compose(letter, self.mailbox.address).as_bytes(policy=policy.SMTP)
        try:
            self._connection().sendmail(self.mailbox.address, [letter.to], message)
        except (smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError):
            raise
        except OSError as error:
            self._smtp = None
            raise Unreachable(f"cannot send through {self.mailbox.smtp.host}: {error}") from None

    def _connection(self) -> smtplib.SMTP:
        with suppress(OSError):
            if self._smtp and self._smtp.noop()[0] == 250:
                return self._smtp
        server, name = self.mailbox.smtp, self.mailbox.address.rpartition("@")[2]
        port = server.port or _PORTS[server.security]
        smtp = (
            smtplib.SMTP_SSL(server.host, port, name, timeout=TIMEOUT, context=self.context)
            if server.security == "tls"
            else smtplib.SMTP(server.host, port, name, timeout=TIMEOUT)
        )
        if server.security == "starttls":
            smtp.starttls(context=self.context)
        smtp.ehlo()
        if smtp.has_extn("auth"):
            smtp.login(self.mailbox.user or self.mailbox.address, os.environ[PASSWORD])
        self._smtp = smtp
        return smtp
