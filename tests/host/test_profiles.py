"""A player's profile: its cookie, seats, devices, download and deletion."""

import io
import json
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest
from websockets.exceptions import ConnectionClosed

from tablejudge.host.profiles.owned import mentions
from tablejudge.host.storage import schema
from tablejudge.match.replay import read_replay
from tests.clubs import Club, briefing, instruct
from tests.players import Browser, offer
from tests.servers import Guest, Server, as_operator, eventually, socket_of, sql

FRIENDS = {"red": "me", "blue": "invite"}
DUEL = {
    "red": {"craft": {"TF": "a1", "TP": "h2"}, "hand": ["move 6"]},
    "blue": {"craft": {"TF": "a8", "TP": "g7"}, "hand": ["tractor"]},
}


def players(server, count):
    return [Browser(server).sign_up() for _ in range(count)]


def game_of(one, other):
    table = one.open("battlechess", FRIENDS, options={"position": DUEL})
    other.take(table, "blue")
    return table


def second_device(player):
    device = Browser(player.server)
    device.sign_in(player.link("device")).raise_for_status()
    return device


def test_looking_makes_no_profile_and_the_first_use_makes_one(server):
    browser = Browser(server)
    assert (browser.get("me").json(), dict(browser.cookies)) == (None, {})
    assert browser.post("me/seats", json={"tokens": {}}).status_code == 401
    made = browser.post("me").json()
    assert browser.post("me").json() == made == browser.get("me").json()


def test_the_cookie_is_hidden_from_scripts_and_other_sites_stored_hashed_and_renewed(server):
    browser = Browser(server)
    made, renewed = browser.post("me").headers["set-cookie"], browser.get("me").headers["set-cookie"]
    assert made == renewed
    assert {"httponly", "samesite=strict", "max-age=34560000"} <= {*made.lower().split("; ")}
    assert "secure" not in made.lower()
    assert not sql(server.folder, "SELECT 1 FROM devices WHERE token = ?", *browser.cookies.values())


@pytest.mark.parametrize("origin", ["http://127.0.0.1:1", "https://other.example", "null"])
def test_another_sites_page_cannot_use_the_cookie(server, origin):
    assert Browser(server).sign_up().post("me/device-link", headers={"Origin": origin}).status_code == 403


def test_a_profile_reaches_the_seats_that_it_opened_and_took_with_no_token(server):
    ann, ben, eve = players(server, 3)
    table = game_of(ann, ben)
    assert [each.at(table).read()["seats"] for each in (ann, ben)] == [["red"], ["blue"]]
    assert [each.table_ids() for each in (ann, ben, eve)] == [[table.id], [table.id], []]
    assert eve.at(table).get().status_code == 401
    assert table.read()["seats"] == ["red"]
    assert table.holding(ann.at(table).get("particulars").json()["own"]).read()["seats"] == ["red"]


def test_a_held_seat_moves_into_one_profile_and_keeps_its_token_and_date(server):
    (ann, eve), red = players(server, 2), server.open("battlechess", FRIENDS)
    blue, watcher = red.friend("blue"), red.holding(red.get("particulars").json()["watch"])
    dated = sql(server.folder, "SELECT moved FROM tables WHERE id = ?", red.id)

    def keep(browser, guest):
        return browser.post("me/seats", json={"tokens": {guest.id: guest.token, "gone": "x"}}).json()

    assert (keep(ann, watcher), keep(ann, red), keep(ann, red)) == ([], [red.id], [red.id])
    assert (keep(ann, blue), keep(eve, red)) == ([], [])
    assert ann.at(red).read()["seats"] == red.read()["seats"] == ["red"]
    assert sql(server.folder, "SELECT moved FROM tables WHERE id = ?", red.id) == dated


def test_a_place_in_a_competition_follows_its_player_until_the_link_is_replaced(server):
    club, rex = Club(server), Browser(server).sign_up()
    rex.post("me/seats", json={"tokens": {club.id: club.rex.token}})
    phone = second_device(rex)
    assert phone.at(club).read()["slow"]["you"]["name"] == "Rex"
    [(place,)] = sql(server.folder, "SELECT member FROM people WHERE player = ?", rex.id)
    club.organiser.post(f"places/{place}/link").raise_for_status()
    assert (phone.at(club).get().status_code, phone.table_ids()) == (401, [])


def test_a_device_link_works_once_and_looking_at_it_uses_nothing(server):
    [ann], devices = players(server, 1), [Browser(server) for _ in range(4)]
    replaced, code = ann.link("device"), ann.link("device")
    assert devices[0].offer(replaced).status_code == 401
    assert devices[0].offer(code).json()["name"] == ann.name
    assert ann.offer(code).json()["already"]
    assert ann.sign_in(code).status_code == 200
    with ThreadPoolExecutor(4) as threads:
        answers = threads.map(lambda device: device.sign_in(code).status_code, devices)
    assert sorted(answers) == [200, 401, 401, 401]


def test_a_device_link_lasts_ten_minutes(server):
    [ann] = players(server, 1)
    code, age = ann.link("device"), "UPDATE sign_in_links SET expires = expires - ? WHERE player = ?"
    sql(server.folder, age, 500, ann.id)
    assert Browser(server).offer(code).status_code == 200
    sql(server.folder, age, 101, ann.id)
    assert Browser(server).sign_in(code).status_code == 401


def test_a_recovery_link_works_until_it_is_replaced(server):
    [ann] = players(server, 1)
    code = ann.link("recovery")
    assert [Browser(server).sign_in(code).json()["me"]["id"] for _ in range(2)] == [ann.id] * 2
    ann.link("recovery")
    assert Browser(server).sign_in(code).status_code == 401


def test_a_signed_out_device_loses_its_seats_and_its_open_socket(server):
    ann, eve = players(server, 2)
    table, phone = ann.open("battlechess", FRIENDS), second_device(ann)
    [own, other] = ann.get("me/profile").json()["devices"]
    assert (own["this"], other["this"]) == (True, False)
    with phone.socket(table) as live:
        live.recv(10)
        eve.post("me/sign-out", json={"devices": [other["id"]]})
        assert phone.who() == ann.name
        unused = phone.link("device")
        ann.post("me/sign-out", json={"devices": [other["id"]]})
        with pytest.raises(ConnectionClosed, match="signed out"):
            live.recv(10)
    assert (phone.who(), phone.at(table).get().status_code, ann.who()) == (None, 401, ann.name)
    assert phone.sign_in(unused).status_code == 401


def test_a_table_link_copied_on_a_device_ends_when_that_device_is_signed_out(server):
    ann, ben = players(server, 2)
    table, phone, stranger = game_of(ann, ben), second_device(ann), Browser(server)
    kept, copied = (table.holding(each.at(table).get("particulars").json()["own"]) for each in (ann, phone))
    assert copied.get("particulars").json()["own"].endswith(copied.token)
    [listed] = stranger.post("summaries", json={"tokens": {table.id: copied.token}}).json()
    assert (listed["seats"], copied.post("put-away").status_code) == (["red"], 204)
    copied.order("red", "resign").raise_for_status()
    rematch = Guest(server, **copied.post("rematch").json())
    with socket_of(rematch) as live:
        live.recv(10)
        ann.post("me/sign-out", json={"devices": [ann.get("me/profile").json()["devices"][1]["id"]]})
        with pytest.raises(ConnectionClosed):
            live.recv(10)
    assert [each.get().status_code for each in (copied, rematch, kept, table)] == [401, 401, 200, 200]
    assert stranger.post("summaries", json={"tokens": {table.id: copied.token}}).json() == []


def test_a_devices_only_profile_is_never_left_behind(server):
    ann, phone = players(server, 2)
    code, table = ann.link("device"), phone.open("battlechess", FRIENDS)
    assert phone.offer(code).json()["other"] == {"name": phone.name, "tables": 1, "recoverable": False}
    assert phone.sign_in(code).status_code == 403
    way_back = phone.link("recovery")
    phone.sign_in(code).raise_for_status()
    assert (phone.who(), phone.table_ids()) == (ann.name, [])
    phone.sign_in(way_back).raise_for_status()
    assert phone.table_ids() == [table.id]


def test_a_merge_keeps_every_seat_and_the_chosen_name_but_no_other_way_in(server):
    ann, phone = Browser(server).sign_up(), Browser(server).sign_up("Merged Mina")
    own, both = phone.open("battlechess", FRIENDS), game_of(ann, phone)
    tablet, old_link = second_device(phone), phone.link("recovery")
    spare = phone.sign_in(ann.link("device"), merge=True).json()["tokens"]
    assert {*ann.table_ids()} == {*phone.table_ids()} == {own.id, both.id}
    assert [phone.at(both, token).read()["seats"] for token in ("me", spare[both.id])] == [["red"], ["blue"]]
    assert (ann.who(), tablet.who(), tablet.sign_in(old_link).status_code) == ("Merged Mina", None, 401)


def test_a_download_holds_what_the_player_knows_and_nothing_of_anothers(server):
    ann, ben = players(server, 2)
    table, shared = (
        game_of(ann, ben),
        ann.open("battlechess", dict.fromkeys(FRIENDS, "me"), options={"position": DUEL}),
    )
    ann.at(table).post("chat", seat="red", text="Good luck")
    ben.at(table).post("chat", seat="blue", text="Nightfall", team=True)
    archive = ZipFile(io.BytesIO(ann.get("me/download").content))
    assert json.loads(archive.read("profile.json"))[0]["name"] == ann.name
    assert json.loads(archive.read(f"tables/battlechess-{table.id}/you.json"))["said"] == ["Good luck"]

    def hands(table):
        view = read_replay(archive.read(f"tables/battlechess-{table.id}/replay.json"), "the replay").view(0)
        return view["red"]["hand"], view["blue"]["hand"]

    assert (hands(table), hands(shared)) == ((["move 6"], 1), (1, 1))
    everything = b"".join(map(archive.read, archive.namelist())).decode()
    assert not any(secret in everything for secret in ("Nightfall", table.token, *ann.cookies.values()))


def test_deleting_a_profile_leaves_no_trace_and_leaves_the_opponent_a_won_game(other_host):
    server = other_host  # whose files no other test's bots are reading
    ann, ben = Browser(server).sign_up("Zebedee Quux"), Browser(server).sign_up()
    table, alone = game_of(ann, ben), ann.open("battlechess", {"red": "me"})
    phone, code = second_device(ann), ann.link("recovery")
    ann.at(table).post("chat", seat="red", text="My number is 5550199")
    ann.at(table).post("notices", address="zq@club.example")
    ben.at(table).post("chat", seat="blue", text="Hello")
    assert ann.post("me/deletion", json={"name": ben.name}).status_code == 400
    ann.post("me/deletion", json={"name": "zebedee quux"}).raise_for_status()
    assert (ann.who(), phone.who(), phone.sign_in(code).status_code) == (None, None, 401)
    assert (table.get().status_code, alone.get().status_code) == (401, 401)
    left = ben.at(table).read()
    assert (left["result"]["winners"], left["players"]["red"]["name"]) == (["blue"], "Deleted player")
    assert [remark["text"] for remark in left["chat"]] == ["(deleted)", "Hello"]
    stored = b"".join(path.read_bytes() for path in server.folder.glob("tablejudge.sqlite*"))
    assert not [trace for trace in ("Zebedee", "5550199", "zq@", ann.id) if trace.encode() in stored]
    assert ben.at(table).post("deletion").json()["deleted"]


def furnish(player, rival):
    """Give a player one of everything: a deck, a picture, a lost rated game, a mute and a challenge."""
    deck = {"game": "vs", "kind": "list", "name": "../Ambush", "text": f"# by {player.id}"}
    player.post(f"library/items/{player.id}-deck", json=deck).raise_for_status()
    picture = "INSERT INTO pictures VALUES (?, 'vs', 'scout', 'Scout', ?, 16, ?)"
    sql(player.server.folder, picture, player.id, player.id[::-1], player.id.encode())
    rated = offer(player, rated=True, note="Be gentle")
    rival.at(rated).post("seat").raise_for_status()
    rated.order("red", "resign").raise_for_status()
    challenge = offer(player, f"player:{rival.name}")
    player.get("lobby")
    player.post("me/reminders", json={"wanted": True})
    for one, other in (player, rival), (rival, player):
        one.post("me/mutes", json={"player": other.id}).raise_for_status()
    return rated, challenge


def rows_that_name(player):
    dump = {
        rows.name: sql(player.server.folder, f"SELECT * FROM {rows.name}")
        for rows in schema.metadata.sorted_tables
    }
    return {name for name, rows in dump.items() if any(player.id in row for row in rows)}


def test_a_download_and_a_deletion_reach_every_area(server):
    ann, ben = players(server, 2)
    rated, challenge = furnish(ann, ben)
    assert rows_that_name(ann) >= {rows.name for rows, _ in mentions()}
    archive = ZipFile(io.BytesIO(ann.get("me/download").content))
    assert archive.read(f"library/vs/list/{ann.id[:8]} .._Ambush.txt").decode() == f"# by {ann.id}"
    assert archive.read("pictures/vs/Scout.webp").decode() == ann.id
    assert json.loads(archive.read("ratings.json"))[0]["lost"] == 1
    assert json.loads(archive.read("mutes.json")) == [{"player": ann.id, "muted": ben.id}]
    assert f"tables/battlechess-{challenge.id}/you.json" in archive.namelist()
    ann.post("me/deletion", json={"name": ann.name}).raise_for_status()
    assert (rows_that_name(ann), ben.table_ids()) == (set(), [rated.id])
    assert "gentle" not in ben.at(rated).get().text
    assert ben.get(f"players/{ben.id}").json()["ratings"]["battlechess"]["won"] == 1


def test_a_merge_keeps_both_libraries_both_records_and_others_mutes(server):
    ann, phone, ben, cy = players(server, 4)
    furnish(ann, ben)
    furnish(phone, cy)
    phone.sign_in(ann.link("device"), merge=True).raise_for_status()
    assert {item["id"] for item in ann.get("library").json()["items"]} == {
        f"{ann.id}-deck",
        f"{phone.id}-deck",
    }
    assert sql(server.folder, "SELECT count(*) FROM pictures WHERE player = ?", ann.id) == [(2,)]
    assert ann.get(f"players/{ann.id}").json()["ratings"]["battlechess"]["lost"] == 2
    assert ({*ann.get("me/mutes").json()}, {*cy.get("me/mutes").json()}) == ({ben.id, cy.id}, {ann.id})
    assert rows_that_name(phone) == set()


def test_leaving_a_competition_frees_the_place_and_resigns_nobody(server):
    club, rhea = Club(server), Browser(server).sign_up()
    rhea.post("me/seats", json={"tokens": {club.id: club.rhea.token}})
    rhea.post("me/deletion", json={"name": rhea.name}).raise_for_status()
    assert (club.rhea.get().status_code, club.rex.read()["result"]) == (401, None)


@pytest.mark.parametrize("name", ["Rhea", "Rex"])
def test_leaving_a_competition_takes_the_name_out_of_its_roster_log_and_results(server, name):
    club, leaving = Club(server).attack(), Browser(server).sign_up()
    instruct(club.organiser, "enter Rex: 12000", "enter Roy: 5000", "enter Boris: 1000").raise_for_status()
    assert briefing(club.organiser)["results"]

    def everything():
        shown = [club.organiser.get(path).text for path in ("", "console", "replay")]
        stored = sql(server.folder, "SELECT data FROM steps WHERE table_id = ?", club.id)
        return str([shown, stored, sql(server.folder, "SELECT ledger FROM tables WHERE id = ?", club.id)])

    assert name in everything()
    leaving.post("me/seats", json={"tokens": {club.id: getattr(club, name.lower()).token}})
    leaving.post("me/deletion", json={"name": leaving.name}).raise_for_status()
    left = everything()
    assert [each in left for each in (name, "Deleted player", "Roy")] == [False, True, True]


@pytest.fixture(scope="module")
def other_host(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("other")) as running:
        yield running


def test_two_hosts_on_one_machine_keep_separate_cookies(server, other_host):
    browser = Browser(server).sign_up()
    browser.post(f"{other_host.url}api/me", json={"name": "Elsewhere"})
    assert (browser.who(), browser.get(f"{other_host.url}api/me").json()["name"]) == (
        browser.name,
        "Elsewhere",
    )


def test_a_closed_host_lets_in_its_players_the_invited_and_a_tables_links(other_host):
    host, operator = other_host, as_operator(other_host)
    [member], stranger = players(host, 1), Browser(host)
    host.http.post("operator/closed", json={"closed": True}, headers=operator).raise_for_status()
    table = member.open("battlechess", FRIENDS)
    host.restart()
    try:
        for path in ("me", "tables", "competitions", "terms"):
            assert stranger.post(path, json={"game": "vs"} if path != "me" else {}).status_code == 403
        assert table.friend("blue").read()["seats"] == ["blue"]
        assert second_device(member).table_ids() == [table.id]
        link = host.http.post("operator/invitations", headers=operator).json()["link"].rpartition("/")[2]
        stranger.sign_in(link, name="Newcomer").raise_for_status()
        assert stranger.open("battlechess", FRIENDS).read()["players"]["red"]["name"] == "Newcomer"
        assert Browser(host).sign_in(link).status_code == 401
    finally:
        host.http.post("operator/closed", json={"closed": False}, headers=operator)


def test_only_a_profile_that_holds_nothing_expires(other_host):
    empty, seated, named = *players(other_host, 2), Browser(other_host).sign_up("Nora")
    seated.open("battlechess", FRIENDS)
    [fresh] = players(other_host, 1)
    sql(other_host.folder, "UPDATE players SET seen = seen - 31 * 86400 WHERE id != ?", fresh.id)
    other_host.restart()
    eventually(lambda: empty.who() is None)
    assert [each.who() for each in (seated, named, fresh)] == [seated.name, "Nora", fresh.name]


def test_the_operator_removes_a_person(server):
    troll, ben, operator = Browser(server).sign_up("Tiresome Troll"), *players(server, 1), as_operator(server)
    table = game_of(troll, ben)
    [found] = server.http.get("operator/players", params={"name": "TIRESOME"}, headers=operator).json()[
        "players"
    ]
    assert (found["id"], found["tables"]) == (troll.id, 1)
    path = f"operator/players/{troll.id}/deletion"
    assert [server.http.post(path, headers=operator).status_code for _ in range(2)] == [204, 400]
    assert (troll.who(), ben.at(table).read()["result"]["winners"]) == (None, ["blue"])


def test_a_merge_keeps_two_items_of_one_id_and_name(server):
    ann, phone = players(server, 2)
    for who, text in ((ann, "4 Wren"), (phone, "4 Fuse")):
        deck = {"game": "vs", "kind": "list", "name": "Mine", "text": text}
        who.post("library/items/deck", json=deck).raise_for_status()
    phone.sign_in(ann.link("device"), merge=True).raise_for_status()
    assert len({item["name"] for item in ann.get("library").json()["items"]}) == 2
