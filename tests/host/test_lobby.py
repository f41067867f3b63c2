"""Open tables, challenges, rematches, muting and claims."""

import asyncio
import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tablejudge.host.host import Host
from tablejudge.host.lobby.offering import Offering
from tablejudge.host.profiles.directory import updating_player
from tablejudge.host.tables import reminders
from tests.players import Browser, offer, players
from tests.servers import Server, eventually, socket_of, sql

DAY = {"hours": 24}


def listed(browser, table, part="open"):
    return next((row for row in browser.get("lobby").json()[part] if row["id"] == table.id), None)


def row(browser, table):
    rows = browser.post("summaries", json={"tokens": {}}).json()
    return next((row for row in rows if row["id"] == table.id), None)


def turn_order(table, red, blue):
    """Chance decides who begins."""
    seats = [("red", red), ("blue", blue)]
    return seats if table.read()["waiting"] == ["red"] else seats[::-1]


def pass_the_turn(guest, seat):
    while seat in guest.read()["waiting"]:
        guest.order(seat, "pass").raise_for_status()


def due(guest):
    return [wanted["due"] for wanted in guest.read()["slow"]["wanted"] if wanted["due"]]


def test_an_open_table_is_listed_until_someone_sits_down_and_can_then_be_watched(server):
    ann, bea = players(server, 2)
    table = offer(ann, note=" First\ngame <b> ", clock=DAY)
    shown = listed(bea, table)
    assert (shown["offer"]["note"], shown["clock"]["hours"], shown["watch"]) == ("First game <b>", 24, "")
    assert [who["name"] for who in shown["players"]] == [ann.name]
    assert (due(table), row(ann, table)["asked"], row(ann, table)["awaited"]) == (
        [],
        "",
        "someone to sit down",
    )
    assert bea.at(table).get("seat").json()["seat"] == "blue"
    first, again = (bea.at(table).post("seat").json()["token"] for _ in range(2))
    assert (first, listed(ann, table), bea.at(table).read()["seat"]) == (again, None, "blue")
    assert due(table) == [pytest.approx(time.time() + 24 * 3600, abs=60)]
    watcher = table.holding(listed(Browser(server), table, "playing")["watch"])
    assert (watcher.read()["seat"], watcher.read()["view"]["red"]["craft"]["TP"]) == (None, "cloaked")
    table.order("red", "resign")
    assert listed(ann, table, "playing") is None


def test_of_several_who_sit_down_at_once_one_gets_the_seat(server):
    ann, *others = players(server, 5)
    table = offer(ann)
    assert ann.at(table).post("seat").status_code == 403
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda other: other.at(table).post("seat").status_code, others)
    assert sorted(answers) == [200, 409, 409, 409]


def test_a_table_is_private_unless_it_is_opened(server):
    ann, bea, eve = players(server, 3)
    for table in (offer(ann, "invite"), offer(ann, f"player:{bea.name}")):
        assert (eve.at(table).post("seat").status_code, eve.at(table).get("seat").status_code) == (409, 409)
        bea.at(table).post("offer", answer="accept")
        assert table.id not in eve.get("lobby").text
    assert ann.id not in eve.get("lobby").text
    ann.get("lobby")
    assert [who["here"] for who in eve.get("lobby").json()["visitors"] if who["id"] == ann.id] == [True]


def test_a_live_table_is_open_only_while_its_opener_is_here(server):
    ann, bea = players(server, 2)
    table = offer(ann, live=True)
    with socket_of(table) as live:
        live.recv(10)
        assert listed(bea, table)
    eventually(lambda: not listed(bea, table))
    assert "has left" in bea.at(table).post("seat").json()["message"]
    assert listed(ann, table)
    assert bea.at(table).post("seat").status_code == 200


def test_a_live_rematch_cannot_be_accepted_once_its_maker_has_gone_home(server):
    ann, bea = players(server, 2)
    ann.get("lobby")
    table = offer(ann, live=True, clock={"hours": 1})
    with socket_of(table) as live:
        live.recv(10)
        bea.at(table).post("seat")
        table.order("red", "resign")
        table.post("rematch").raise_for_status()
    eventually(
        lambda: not any(who["here"] for who in bea.get("lobby").json()["visitors"] if who["id"] == ann.id)
    )
    assert "has left" in bea.at(table).post("rematch").json()["message"]
    ann.get("lobby")
    assert bea.at(table).post("rematch").status_code == 201


def test_a_table_of_three_waits_for_both_seats(server):
    ann, bea, cat = players(server, 3)
    table = ann.open("attacktix", {"red": "me", "blue": "anyone", "green": "anyone"}, options={"players": 3})
    bea.at(table).post("seat")
    assert listed(cat, table)["offer"]["open"] == ["green"]
    cat.at(table).post("seat")
    assert len(listed(cat, table, "playing")["players"]) == 3


@pytest.mark.parametrize(
    ("seats", "more", "why"),
    [
        ({"blue": "player:Nobody At All"}, {}, "nobody on this host"),
        ({"red": "anyone", "blue": "anyone"}, {}, "exactly one seat"),
        ({"blue": "bot:greedy"}, {"rated": True}, "only a table for the lobby"),
        ({"blue": "invite"}, {"rated": True}, "only a table for the lobby"),
        ({}, {"options": {"position": {"red": {}, "blue": {}}}}, "position"),
        ({}, {"rated": True, "pack": {"a.toml": 'game = "battlechess"'}}, "no pack of yours"),
    ],
)
def test_offers_that_cannot_be_made(server, seats, more, why):
    [ann] = players(server, 1)
    body = {"game": "battlechess", "seats": {"red": "me", "blue": "anyone"} | seats}
    assert why in ann.post("tables", json=body | more).json()["message"]
    assert ann.table_ids() == []


def test_nobody_challenges_themselves_or_floods_the_lobby(server):
    ann, bea = players(server, 2)

    def ask(who):
        return ann.post(
            "tables", json={"game": "battlechess", "seats": {"red": "me", "blue": who}}
        ).status_code

    assert [ask(f"player:{name}") for name in (ann.name, bea.name.upper(), bea.name)] == [400, 201, 400]
    assert [ask("anyone") for _ in range(10)] == [201] * 9 + [429]


def test_a_challenge_is_accepted_declined_or_withdrawn(server):
    ann, bea = players(server, 2)
    table = offer(ann, f"player:{bea.name}", clock=DAY)
    assert (row(bea, table)["asked"], row(ann, table)["awaited"]) == (
        "you are challenged",
        f"{bea.name} to accept",
    )
    assert table.post("offer", answer="accept").status_code == 403
    assert [bea.at(table).post("offer", answer="decline").status_code for _ in range(2)] == [204, 204]
    assert (row(bea, table), row(ann, table)["asked"]) == (None, f"{bea.name} declined")
    assert bea.at(table).post("offer", answer="accept").status_code == 409

    table = offer(ann, f"player:{bea.name}")
    assert table.post("offer", answer="withdraw").status_code == 204
    assert row(bea, table) is None

    table = offer(ann, f"player:{bea.name}", clock=DAY)
    assert not due(table)
    bea.at(table).post("offer", answer="accept").raise_for_status()
    assert due(table) == [row(ann, table)["due"] or row(bea, table)["due"]]
    assert table.post("offer", answer="withdraw").status_code == 409


def test_a_rematch_is_an_offer_with_no_clock_until_it_is_accepted(server):
    ann, bea = players(server, 2)
    table = offer(ann, "invite", clock=DAY)
    bea.take(table, "blue").order("blue", "resign")

    def rematch():
        return type(table)(server, **table.post("rematch").json())

    declined = rematch()
    assert (row(bea, declined)["asked"], due(declined)) == ("rematch offered", [])
    bea.at(declined).post("offer", answer="decline")
    assert table.read()["rematch"] is None
    second = rematch()
    assert (rematch().id, due(second)) == (second.id, [])
    assert bea.at(table).post("rematch").json()["id"] == second.id != declined.id
    assert ({row(each, second)["asked"] for each in (ann, bea)}, len(due(second))) == ({"your move", ""}, 1)


def test_an_untaken_invite_is_there_on_another_device_and_in_a_rematch(server):
    ann, bea, cat = players(server, 3)
    table = offer(ann, "invite")
    assert ann.at(table).get("particulars").json()["invites"] == table.invites
    assert table.holding(table.get("particulars").json()["watch"]).get("particulars").json()["invites"] == {}
    table.order("red", "resign")
    second = type(table)(server, **table.post("rematch").json())
    second.invites = second.get("particulars").json()["invites"]
    assert bea.take(second, "red").read()["seat"] == "red"
    assert second.get("particulars").json()["invites"] == {}
    assert cat.take(table, "blue").post("rematch").status_code == 403


def test_a_muted_player_cannot_reach_you_and_is_not_told(server):
    ann, bea = players(server, 2)
    own, theirs = offer(ann), offer(bea)
    assert ann.post("me/mutes", json={"player": ann.id}).status_code == 400
    assert ann.post("me/mutes", json={"player": bea.id}).json() == {bea.id: bea.name}
    challenge = offer(bea, f"player:{ann.name}")
    assert (listed(ann, theirs), listed(bea, own), row(ann, challenge)) == (None, None, None)
    assert bea.at(own).post("seat").json()["message"] == "this table is no longer open"
    assert bea.get("me/mutes").json() == {}
    ann.post("me/mutes", json={"player": bea.id, "muted": False})
    assert all((listed(ann, theirs), row(ann, challenge)))


def test_your_tables_say_who_is_wanted_for_a_take_back(server):
    ann, bea = players(server, 2)
    bea.take(table := offer(ann, "invite"), "blue")
    (first, asker), (second, other) = turn_order(table, ann, bea)
    assert (row(other, table)["awaited"], row(other, table)["turn"]) == (asker.name, "Turn 1")
    pass_the_turn(asker.at(table), first)
    assert row(other, table)["turn"] == "Turn 2"
    undone = asker.at(table).get("take-back", seat=first).json()
    asker.at(table).order(first, "take back")
    assert asker.at(table).read()["take_back"]["undone"] == undone
    assert other.at(table).read()["take_back"]["undone"] != undone  # it names the cards just dealt
    assert (row(other, table)["asked"], row(asker, table)["asked"]) == ("answer a take-back", "")
    other.at(table).order(second, "allow")
    assert (row(asker, table)["asked"], row(asker, table)["turn"]) == ("your move", "Turn 1")


def test_a_row_stays_put_away_until_someone_is_seen_to_move(server):
    ann, bea = players(server, 2)
    position = {"red": {"craft": {"TF": "a1"}, "hand": ["move 2"]}, "blue": {"craft": {"TF": "h8"}}}
    bea.take(table := offer(ann, "invite", options={"position": position}), "blue")
    (seat, mover), (_, other) = turn_order(table, ann, bea)
    other.at(table).post("put-away").raise_for_status()
    before, moving = row(other, table), mover.at(table)
    assert (before["put_away"], row(mover, table)["put_away"]) == (True, False)
    assert other.post("summaries?past=0", json={"tokens": {}}).json() == []
    for order in ("move 2", "undo"):
        moving.order(seat, order).raise_for_status()
        assert row(other, table) == before  # a draft is a secret
    pass_the_turn(moving, seat)
    assert not row(other, table)["put_away"]


def test_a_player_who_asked_is_mailed_once_when_wanted_and_away(tmp_path, monkeypatch):
    async def scenario():
        host = Host(tmp_path, {})
        ann, bea = [await host.directory.create(name) for name in ("Ann", "Bea")]
        asking = [updating_player(bea.id, address="bea@home.example"), reminders.choosing(bea.id, True)]
        await host.store.write([updating_player(ann.id, address="ann@home.example"), *asking])
        setup, seats = await host.setup("vs", {}, {}), {"red": "me", "blue": "player:Bea"}
        opened = await host.open(setup, seats, player=ann, offer=Offering(host, ann, "", False, False, False))
        counts = []
        for wait in (180, 0, 0):
            monkeypatch.setattr(reminders, "WAIT", wait)
            await reminders.send_reminders(host.cache)
            counts.append(len(letters := sql(tmp_path, "SELECT data FROM outbox")))
        await host.stop()
        return counts, json.loads(letters[0][0]), opened.table.id

    counts, letter, id = asyncio.run(scenario())
    assert (counts, letter["to"]) == ([0, 1, 1], "bea@home.example")
    assert letter["above"] == f"Vs. System, against Ann: you are challenged.\n#/table/{id}"


def test_chat_stays_read(server):
    table = server.open("battlechess", {"red": "me", "blue": "invite"})
    blue = table.friend("blue")
    for text in ("One", "Two"):
        table.post("chat", seat="red", text=text)
    for count in (10**30, 1, -1):
        blue.post("chat/read", chat=count).raise_for_status()
    assert (blue.get("chat/read").json()["chat"], table.get("chat/read").json()["chat"]) == (2, 0)


def test_a_game_with_no_clock_can_be_claimed_after_seven_days(tmp_path):
    with Server(tmp_path) as server:

        def waiting_table(**body):
            table = server.open("vs", {"red": "me", "blue": "invite"}, **body)
            table.order("red", table.read()["decision"]["options"][0]["order"]).raise_for_status()
            return table

        plain, clocked, untaken = waiting_table(), waiting_table(clock=DAY), waiting_table()
        absent, _ = plain.friend("blue"), clocked.friend("blue")
        assert plain.read()["absence"]["claim_at"] == pytest.approx(time.time() + 7 * 86400, abs=60)
        assert plain.post("claim").json()["rule"] == "TJ-13"
        server.kill()
        sql(tmp_path, "UPDATE tables SET moved = moved - 7 * 86400")
        server.start()
        assert [each.post("claim").status_code for each in (absent, clocked, untaken)] == [422] * 3
        assert [plain.post("claim").status_code for _ in range(2)] == [204, 204]
        assert plain.read()["result"]["winners"] == ["red"]


def test_a_live_game_can_be_claimed_five_minutes_after_the_opponent_leaves(server):
    ann, bea = players(server, 2)
    table = offer(ann, live=True, clock={"hours": 1})
    ann.get("lobby")
    tokens = table.token, bea.at(table).post("seat").json()["token"]
    (_, mover), (_, other) = turn_order(table, *map(table.holding, tokens))
    with socket_of(mover) as live:
        live.recv(10)
        assert other.read()["absence"] is None
    assert eventually(lambda: other.read()["absence"])["claim_at"] == pytest.approx(time.time() + 300, abs=20)
    assert other.post("claim").status_code == 422


def test_someone_who_sits_down_is_not_given_the_makers_invites(server):
    ann, bea = players(server, 2)
    seats = {"red": "me", "blue": "anyone", "green": "invite"}
    table = ann.open("attacktix", seats, options={"players": 3})
    bea.at(table).post("seat").raise_for_status()
    invites = [who.at(table).get("particulars").json()["invites"] for who in (ann, bea)]
    assert [[*found] for found in invites] == [["green"], []]
