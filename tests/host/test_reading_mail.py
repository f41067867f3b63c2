from email import message_from_bytes, policy
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablejudge.host.mail.reading import read_reply, reply_code
from tablejudge.host.mail.sending import compose
from tablejudge.host.notices import MARK
from tablejudge.host.outbox import Letter

NOTICE = f"{MARK}\n\nExample: pass\nresign\n"
QUOTED = "".join(f"> {line}\n" for line in NOTICE.splitlines())
ORDER = "move 3: TF a1-a4"


def mail(text, subtype="plain", headers=(), **keywords):
    message = EmailMessage()
    for name, value in dict(headers).items():
        message[name] = value
    message.set_content(text, subtype=subtype, **keywords)
    return message.as_bytes()


CLIENTS = {
    "gmail": ("{}\n\nOn Sat, 2 Jan 2027 at 10:00, Tablejudge <j@club.example>\nwrote:\n\n" + QUOTED, "plain"),
    "below the quote": ("Am 02.01.27 um 10:00 schrieb Tablejudge:\n" + QUOTED + "\n{}\n-- \nresign", "plain"),
    "outlook": (
        "{}\n\n________________________________\nFrom: Tablejudge\nSent: today\n\n" + NOTICE,
        "plain",
    ),
    "outlook in german": ("{}\n\nVon: Tablejudge\nGesendet: heute\n\n" + NOTICE, "plain"),
    "no quote marks": ("{}\n\n" + NOTICE, "plain"),
    "phone": ("{}\n\nSent from my iPhone\n\n" + QUOTED, "plain"),
    "polite": ("Hi GM,\n\n{}\n\nThanks,\nAnn\n", "plain"),
    "html": (
        "<style>p{{}}</style><div>{}</div><div>Le 2 janv. a écrit :</div><blockquote>resign</blockquote>",
        "html",
    ),
    "outlook html": ("<p><span>{}</span><o:p>&nbsp;</o:p></p><hr><div><p>resign</p></div>", "html"),
}


@pytest.mark.parametrize("client", CLIENTS)
def test_only_what_the_person_wrote_is_read(client):
    text, subtype = CLIENTS[client]
    assert read_reply(mail(text.format(ORDER), subtype)).lines == [ORDER]
    assert read_reply(mail(text.format(""), subtype)).lines == []


def test_html_entities_comments_and_a_flood_of_unclosed_tags_are_read():
    page = "<!--[if mso]><xml><o:a>96</o:a></xml><![endif]--><P>TF a1&nbsp;-&gt; a4<BR>pass</P>"
    assert read_reply(mail(page, "html")).lines == ["TF a1 -> a4", "pass"]
    assert read_reply(mail("pass<br>" + "<a " * 40_000, "html")).lines[0] == "pass"


def test_a_mail_past_a_limit_is_refused_and_a_long_header_is_cut():
    parts = b"Content-Type: multipart/mixed; boundary=x\n\n" + b"--x\n\npass\n" * 10_000
    assert "500 parts" in read_reply(parts).fault
    assert "5 MB" in read_reply(b"\n" + b"pass " * 1_000_001).fault
    assert read_reply(b"Subject: " + b"a " * 400_000 + b"\n\npass").lines == ["pass"]


def test_flowed_text_and_other_character_sets_are_read():
    flowed = mail("move 3: TF \na1-a4\npass\n-- \nAnn", params={"format": "flowed"})
    assert read_reply(flowed).lines == [ORDER, "pass"]
    assert read_reply(mail("chat Zoë\xa0flies", charset="cp1252", cte="base64")).lines == ["chat Zoë flies"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto-Submitted": "auto-replied"},
        {"Precedence": "bulk"},
        {"Return-Path": "<>"},
        {"From": "MAILER-DAEMON@club.example"},
        {"Subject": "Automatic reply: your move"},
    ],
    ids=str,
)
def test_robots_are_known(headers):
    assert read_reply(mail("pass", headers=headers)).robot


def test_our_own_mail_is_a_robots_and_names_stay_text_in_it():
    letter = Letter("=?utf-8?q?a=0ABcc:_x?= <b>", f"{MARK}\n<script>", to="ann@club.example", code="a" * 16)
    data = compose(letter, "judge@club.example").as_bytes()
    message = message_from_bytes(data, policy=policy.default)
    assert (read_reply(data).robot, reply_code(message), message["Bcc"]) == (True, "a" * 16, None)
    assert "&lt;script&gt;" in message.get_body(("html",)).get_content()


PIECES = [
    b"Content-Type: ",
    b"multipart/mixed; boundary=x",
    b"text/html; charset=x",
    b"\n",
    b"--x",
    b"<![",
    b"\xff",
]


@given(st.lists(st.sampled_from([*PIECES, b"From: ", b"Message-ID: <", b'"', b"=?"])))
def test_damaged_mail_still_gets_an_id(pieces):
    assert read_reply(b"".join(pieces)).id
