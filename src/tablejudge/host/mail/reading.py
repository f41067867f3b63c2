"""What a person wrote in a reply: their own lines, without anything quoted, signed or said by a robot."""

import html
import re
from email import policy
from email.message import EmailMessage, Message
from email.parser import BytesParser
from typing import Any, cast

from msgspec import Struct

from tablejudge.core.lists import fold
from tablejudge.host.notices import MARK
from tablejudge.host.people import digest

MAX_MAIL = 5_000_000
MAX_TEXT = 100_000
MAX_PARTS = 500
MAX_HEADER = 1_000

_CODE = re.compile(r"tj-([a-z2-7]{16})", re.I)
_ROBOT_HEADERS = ("X-Autoreply", "X-Autorespond", "X-Failed-Recipients", "List-Id")
_ROBOT_SUBJECT = re.compile(
    r"(auto(matic|matische|mated)?[ -]?(re|antwort)|out of (the )?office|undeliver)", re.I
)
_END = re.compile(
    r"--$|[-_=]{4,}|(from|von|de|da|van|od|fra|från) ?:|(sent (from|with|via)|get outlook|gesendet|envoyé)\b"
    r"|((many )?thanks|thank you|(best|kind) (regards|wishes)|regards|cheers|best|sincerely)\b",
    re.I,
)
_GREETING = re.compile(r"(hi|hello|hey|dear|greetings|good (morning|afternoon|evening))\b[^:\d]{0,30}$", re.I)
_TAG = re.compile(r"<(/?)([a-z]{1,12}|[!?])[^<>]*>", re.I)
_BREAKS = dict.fromkeys(("br", "p", "div", "li", "tr", "pre"), "\n") | {
    "blockquote": "\n>\n",
    "hr": "\n____\n",
}
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\ufeff"))


class Reply(Struct, frozen=True):
    id: str
    lines: list[str] = []
    files: list[tuple[str, bytes]] = []
    robot: bool = False
    fault: str = ""
    """Why it could not be read, if it could not."""


class _ShortHeaders(policy.EmailPolicy):
    """The standard parser is very slow over a long header."""

    def header_fetch_parse(self, name: str, value: str) -> Any:
        return super().header_fetch_parse(name, value[:MAX_HEADER])


def reply_code(message: Message) -> str:
    found = _CODE.findall(f"{message['In-Reply-To']} {message['Subject']}")
    return found[-1].lower() if found else ""


def read_reply(data: bytes) -> Reply:
    id = digest(data)
    try:
        too_much = len(data) > MAX_MAIL or data.count(b"\n--") > MAX_PARTS
        message = cast(
            EmailMessage, BytesParser(policy=_ShortHeaders()).parsebytes(data, headersonly=too_much)
        )
        id = str(message["Message-ID"] or id)
        if _from_robot(message):
            return Reply(id, robot=True)
        if too_much:
            return Reply(id, fault=f"it has more than {MAX_MAIL // 1_000_000} MB or {MAX_PARTS} parts")
        if re.match(r"stop tj-", str(message["Subject"])):
            return Reply(id, ["stop"])
        named = [(part.get_filename(), part.get_payload(decode=True)) for part in message.walk()]
        files = [(name, content) for name, content in named if name and isinstance(content, bytes)]
        return Reply(id, own_lines(_text(message)), files)
    except Exception:  # the standard parser fails in many ways on damaged mail
        return Reply(id, fault="it is damaged, or in a character set that is not known")


def _from_robot(message: EmailMessage) -> bool:
    def header(name: str) -> str:
        return str(message[name] or "").strip().lower()

    return (
        header("Auto-Submitted") not in ("", "no")
        or header("Precedence") in ("bulk", "junk", "list", "auto_reply")
        or header("Return-Path") == "<>"
        or any(map(header, _ROBOT_HEADERS))
        or message.get_content_type() == "multipart/report"
        or bool(re.search("(mailer-daemon|postmaster)@", header("From")))
        or bool(_ROBOT_SUBJECT.match(header("Subject")) and not _CODE.search(header("In-Reply-To")))
    )


def _text(message: EmailMessage) -> str:
    for kind in ("plain", "html"):
        body = message.get_body((kind,))
        if body is None or not (text := str(body.get_content())[:MAX_TEXT].replace("\r\n", "\n")).strip():
            continue
        if kind == "html":
            return _page_text(text)
        if str(body.get_param("format")).lower() == "flowed":
            joint = "" if str(body.get_param("delsp")).lower() == "yes" else " "
            return re.sub(r"(?<!^--) \n(?=[^>\n])", joint, text, flags=re.M)
        return text
    return ""


def own_lines(text: str) -> list[str]:
    """Quoted lines are dropped. All is cut from a signature, a header block or our own mark onwards."""
    lines: list[str] = []
    for line in (" ".join(raw.translate(_INVISIBLE).split()) for raw in text.splitlines()):
        ours = fold(MARK)[:15] in fold(line[:300])
        if line.startswith((">", "|")) or ours:
            _drop_attribution(lines)
            if not line.startswith((">", "|")):
                break
        elif _END.match(line.lstrip("*")):
            break
        elif line and (lines or not _GREETING.match(line)):
            lines.append(line)
    return lines


def _drop_attribution(lines: list[str]) -> None:
    """Such as "On 2 Jan 2027, X wrote:", in any language, and perhaps wrapped."""
    if lines and lines[-1].endswith((":", "\uff1a")):
        last = lines.pop()
        if lines and not re.search(r"\d:\d\d", last) and re.search(r"\d:\d\d", lines[-1]):
            lines.pop()


def _page_text(page: str) -> str:
    """HTML as lines, with a quotation as one that begins with ">".

    The standard parser takes minutes over a page of unclosed tags, so tags are split off by a pattern.
    """
    first, *pieces = _TAG.split(re.sub(r"\s+", " ", page))
    text, hidden = [first], 0
    for closing, name, words in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        if name.lower() in ("blockquote", "style", "script", "title", "xml"):
            hidden = max(0, hidden + (-1 if closing else 1))
        text += [_BREAKS.get(name.lower(), ""), "" if hidden else words]
    return html.unescape("".join(text))
