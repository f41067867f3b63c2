"""Ordinary tables played by mail, through real servers."""

import re
import time

import pytest

from tablejudge import BadInput
from tablejudge.host.settings import read_settings
from tablejudge.match.catalogue import game_names
from tests.players import Browser, offer, players
from tests.post import PostOffice, reply, text_of
from tests.servers import Guest, as_operator, eventually, let_time_pass, sql, subscribe

POSITION = {
    "red": {"craft": {"MB": "d1", "TF": "a1", "TI": "b1"}, "hand": ["move 3", "attack 4", "tractor"]},
    "blue": {"craft": {"TF": "d4", "TP": "g7"}, "hand": ["defense"]},
}


@pytest.fixture(scope="module")
def post():
    with PostOffice() as office:
        yield office


@pytest.fixture(scope="module")
def host(post, tmp_path_factory):
    with post.host(tmp_path_factory.mktemp("mail")) as server:
        yield server


def seated(post, host, **keywords):
    """Red and Blue, and Red's first notice."""
    red = host.open(
        "battlechess", {"red": "me", "blue": "invite"}, options={"position": POSITION}, **keywords
    )
    blue, address = red.friend("blue"), subscribe(red, zone="Asia/Tokyo")
    eventually(lambda: not sql(host.folder, "SELECT 1 FROM outbox"))
    return red, blue, post.mail(address)[0]


def answers(message):
    return text_of(message).split("\n\n")[1].splitlines()


def test_orders_apply_in_turn_even_if_continued_and_stop_where_an_answer_is_needed(post, host):
    _, blue, notice = seated(post, host)
    answer = post.ask(notice, "move 3: TF a1-a3,\nTI b1-b2\nattack 4: MB d1xd4 \\\ntractor\npass\npass")
    assert answers(answer) == [
        'Played "move 3: TF a1-a3, TI b1-b2".',
        'Played "attack 4: MB d1xd4 tractor".',
        'Refused "pass": an answer from someone else is needed first. [TJ-12]',
        'Not played: "pass".',
    ]
    assert blue.read()["view"]["fights"][0]["tractor"]


def test_a_refusal_cites_its_rule_and_an_empty_or_late_reply_plays_nothing(post, host):
    red, _, notice = seated(post, host)
    before = red.read()
    assert answers(post.ask(notice, "move 3: TF a1-a2\npass"))[0].endswith("[TIE-38]")
    assert "held no order" in answers(post.ask(notice, ""))[0]
    assert "held no order" in answers(post.ask(notice, text_of(notice)))[0]
    assert answers(post.ask(notice, "Example: pass"))[0].endswith("[TJ-02]")
    assert red.read() == before
    red.order("red", "pass")
    assert "has moved on" in answers(post.ask(notice, "pass"))[0]
    assert red.read()["view"]["phase"] == "fire"


def test_the_code_counts_and_the_from_line_does_not(post, host):
    red, _, notice = seated(post, host)
    forged = reply(notice, "resign")
    del forged["In-Reply-To"]
    forged.replace_header("From", notice["To"])
    forged.replace_header("Subject", f"Re: [tj-{'a' * 16}]")
    post.send(forged)
    assert answers(post.ask(notice, "status")) == ["Here is how things stand."]
    assert (red.read()["result"], post.mail("me@phone.example"), len(post.mail(notice["To"]))) == (
        None,
        [],
        2,
    )


def test_a_robot_that_hides_its_nature_starts_no_loop(post, host):
    _, _, notice = seated(post, host)
    for _ in range(2):
        notice = post.ask(notice, "I am away until Monday")
    post.send(reply(notice, "I am away until Monday"))
    assert answers(post.ask(notice, "pass")) == ['Played "pass".']


def test_notices_can_be_stopped_and_a_new_address_waits_for_the_operator(post, host):
    red, blue, notice = seated(post, host)
    assert "have stopped" in answers(post.ask(notice, "STOP"))[0]
    blue.post("notices", address="blue@club.example")
    for guest, seat, order in ((red, "red", "pass"), (red, "red", "pass"), (blue, "blue", "resign")):
        guest.order(seat, order)
    eventually(lambda: not sql(host.folder, "SELECT 1 FROM outbox"))
    assert (len(post.mail(notice["To"])), post.mail("blue@club.example")) == (2, [])
    [waiting] = host.http.get("operator", headers=as_operator(host)).json()["applicants"]
    approval = {"table": waiting["table"], "addresses": waiting["addresses"]}
    host.http.post("operator/approvals", json=approval, headers=as_operator(host))
    assert "Red won" in text_of(eventually(lambda: post.mail("blue@club.example"))[0])


@pytest.mark.parametrize("game", game_names())
def test_any_game_can_be_played_by_copying_its_sample_orders(post, host, game):
    guest = host.open(game, {})
    address, played = subscribe(guest), 0

    def asked():
        idle = (report := guest.read())["waiting"] == report["seats"] and not sql(
            host.folder, "SELECT 1 FROM outbox"
        )
        return idle and re.search(r"^Example: (.*)", text_of(post.mail(address)[-1]), re.M)

    while played < 8:
        order = eventually(asked)[1]
        assert answers(post.ask(post.mail(address)[-1], order))[0].startswith("Played"), order
        played += 1


def test_a_wrong_address_is_shown_to_the_organiser_who_replaces_it_and_judges_by_mail(post, host):
    post.refused.add("typo@club.example")
    roster = [{"name": "Ann", "address": "ann@club.example"}, {"name": "Bob", "address": "typo@club.example"}]
    form = {
        "title": "Cup",
        "organiser": {"name": "Olga", "address": "olga@club.example"},
        "roster": roster,
    }
    olga = Guest(host, **host.http.post("competitions", json=form, headers=as_operator(host)).json())
    eventually(lambda: olga.get("console").json()["places"][1]["mail"] == "undelivered")
    assert [bool(place["invite"]) for place in olga.get("console").json()["places"]] == [False, True, False]

    [old], [notice] = (eventually(lambda to=to: post.mail(f"{to}@club.example")) for to in ("ann", "olga"))
    assert answers(post.ask(notice, "extend 1 day"))[0] == "The deadline is extended by 24 hours."
    assert "not played again" in answers(post.ask(notice, "extend 1 day"))[0]
    for place in (0, 1):
        olga.post(f"places/{place}/person", name=f"New {place}", address=f"new{place}@club.example")
    post.send(reply(old, "resign"))
    post.ask(notice, "status")
    eventually(lambda: not sql(host.folder, "SELECT 1 FROM outbox WHERE member NOT NULL"))
    farewell = text_of(post.mail("ann@club.example")[-1]).strip()
    assert farewell == "The organiser, Olga, replaces Ann with New 0."
    assert (olga.read()["result"], post.mail("new0@club.example")) == (None, [])
    post.refused.clear()
    eventually(lambda: post.mail("typo@club.example"))


def test_nothing_is_lost_to_a_server_that_is_down_or_to_a_crash(post, host):
    _, blue, notice = seated(post, host, clock={"hours": 24})
    post.close()
    try:
        post.deliver(reply(notice, "pass").as_bytes())
        eventually(lambda: host.http.get("operator", headers=as_operator(host)).json()["faults"])
        host.kill()
    finally:
        post.open()
    host.start()
    assert answers(eventually(lambda: post.mail(notice["To"])[1:])[0]) == ['Played "pass".']
    assert blue.read()["log"].count("Red does not move.") == 1


def test_a_mail_counts_by_when_it_arrived_and_a_reminder_has_the_readers_time(post, host):
    (early, _, first), (late, _, second) = (seated(post, host, clock={"hours": 24}) for _ in range(2))
    *_, third = seated(post, host, clock={"hours": 30})
    host.kill()
    post.deliver(reply(first, "move 3: TF a1-a4\npass").as_bytes(), arrived=time.time() - 2 * 3600)
    post.deliver(reply(second, "move 3: TF a1-a4\npass").as_bytes())
    let_time_pass(host, 25)
    eventually(lambda: "has moved on" in text_of(post.mail(second["To"])[-1]))
    assert [guest.read()["view"]["red"]["craft"]["TF"] for guest in (early, late)] == ["a4", "a1"]
    reminder = text_of(eventually(lambda: post.mail(third["To"])[1:])[0])
    assert re.search(r"A reminder.*Red's move until .* JST; after that, the referee passes", reminder, re.S)


def test_a_certificate_that_is_not_trusted_gets_no_password_and_no_mail(post, tmp_path):
    with post.host(tmp_path, trusted=False) as host:
        address = subscribe(host.open("battlechess", {}))

        def faults():
            return host.http.get("operator", headers=as_operator(host)).json()["faults"]

        eventually(lambda: ["CERTIFICATE_VERIFY_FAILED" in fault for fault in faults()] == [True, True])
        assert post.mail(address) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[mail]\naddress="a@b.example"\nsmtp.host="localhost"\nimap.host="localhost"', "MAIL_PASSWORD"),
        ('[mail]\naddress="a@b.example"\nsmtp={host="b.example",security="none"}', "expose the password"),
        ('[[channel]]\nurl="json://localhost"\nteam="red"', "must name its table"),
    ],
)
def test_unsafe_settings_are_refused(tmp_path, text, cause):
    (tmp_path / "host.toml").write_text(text)
    with pytest.raises(BadInput, match=cause):
        read_settings(tmp_path)


def test_a_confirmed_address_gets_a_profile_back(post, host):
    ann, phone, address = Browser(host).sign_up("Ann Onymous"), Browser(host), "Ann@Home.example"

    def code_in(number):
        letter = eventually(lambda: post.mail(address)[number:])[0]
        return re.search(r"#/sign-in/(\w+)", text_of(letter))[1]

    def ask(typed):
        return phone.post("sign-in/mail", json={"address": typed}).status_code

    ann.post("me/address", json={"address": address}).raise_for_status()
    confirming = code_in(0)
    assert "Onymous" not in text_of(post.mail(address)[0])
    assert (ask(address), phone.sign_in(confirming).status_code) == (204, 403)
    phone.post("sign-in/address", headers={"Authorization": f"Bearer {confirming}"}).raise_for_status()
    assert (ask("nobody@home.example"), ask(address)) == (204, 204)
    assert phone.sign_in(code_in(1)).json()["me"]["id"] == ann.id
    assert Browser(host).sign_in(code_in(1)).status_code == 401
    assert (len(post.mail(address)), post.mail("nobody@home.example")) == (2, [])
    assert [ask(address.lower()) for _ in range(4)] == [204, 204, 204, 429]


def test_a_reply_of_stop_ends_reminders(post, host):
    (ann, bea), address = players(host, 2), "bea@reminded.example"
    sql(host.folder, "UPDATE players SET address = ? WHERE id = ?", address, bea.id)
    bea.post("me/reminders", json={"wanted": True})
    table = offer(ann, f"player:{bea.name}")
    host.kill()
    sql(host.folder, "UPDATE reminders SET until = until - 600")
    sql(host.folder, "UPDATE tables SET moved = moved - 300 WHERE id = ?", table.id)
    host.start()
    [reminder] = eventually(lambda: post.mail(address))
    assert 'Reply "stop"' in text_of(reminder)
    post.deliver(reply(reminder, "Stop.\n\nBea").as_bytes())
    eventually(lambda: not bea.get("me/reminders").json()["wanted"])
