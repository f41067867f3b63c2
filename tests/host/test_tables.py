import json
import subprocess
import sys

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.servers import Guest, Server, eventually, socket_of

POSITION = {
    "red": {"craft": {"MB": "d1", "TP": "h1"}, "hand": ["move 3", "attack 4"]},
    "blue": {"craft": {"TF": "d4", "TP": "g7"}, "hand": ["defense"]},
}


def friends(server):
    red = server.open("battlechess", {"red": "me", "blue": "invite"}, options={"position": POSITION})
    return red, red.friend("blue")


def test_an_order_is_stored_once_and_a_stale_or_illegal_one_is_not(server):
    red, _ = friends(server)
    decision = red.read(seat="red")["decision"]["id"]
    refused = red.post("orders", seat="red", decision=decision, order="move 3: MB d1-d3")
    assert (refused.status_code, refused.json()["rule"]) == (422, "TIE-38")
    first, again = (red.post("orders", seat="red", decision=decision, order="pass") for _ in range(2))
    assert (first.status_code, again.status_code, again.json()) == (200, 200, first.json())
    assert red.read()["view"]["phase"] == "fire"
    assert red.post("orders", seat="red", decision=decision, order="move 3").status_code == 409


def test_a_decision_id_belongs_to_one_seat_and_is_not_reused_after_undo(server):
    red, blue = friends(server)
    ids = [red.read()["ticket"]]
    for order in ("move 3", "undo"):
        red.order("red", order)
        ids.append(red.read()["ticket"])
    assert len(set(ids)) == 3
    assert blue.post("orders", seat="blue", decision=ids[-1], order="resign").status_code == 409


def test_an_invite_is_claimed_once_and_not_by_looking(server):
    maker = server.open("battlechess", {"red": "me", "blue": "invite"})
    invited = maker.holding(maker.invites["blue"])
    assert [invited.get("invite").json()["claimed"] for _ in range(2)] == [False, False]
    assert invited.get(seat="blue").status_code == 401
    token = invited.post("invite", nonce="n" * 16).json()["token"]
    assert invited.post("invite", nonce="n" * 16).json()["token"] == token
    assert invited.post("invite").status_code == 409
    assert maker.get(seat="blue").status_code == 403
    stored = b"".join(path.read_bytes() for path in server.folder.glob("*.sqlite*"))
    assert not any(secret.encode() in stored for secret in (token, maker.token, invited.token))


def test_nobody_reaches_a_seat_that_is_not_theirs(server):
    red, blue = friends(server)
    red.post("chat", seat="red", text="between us")
    watcher = red.holding(red.get("particulars").json()["watch"])
    for guest, status in ((blue, 403), (watcher, 403), (Guest(server, red.id, "guess"), 401)):
        answers = [
            *(guest.get(path, seat="red") for path in ("", "replay")),
            guest.post("orders", seat="red", decision=red.read()["ticket"], order="pass"),
            guest.post("preview", seat="red", order="move 3"),
            *(guest.post(path, seat="red", text="hello") for path in ("chat", "list")),
            guest.get("replay", download=True),
            guest.post("rematch"),
        ]
        assert {answer.status_code for answer in answers} == {status}
        with socket_of(guest, "?seat=red") as live, pytest.raises(ConnectionClosed):
            live.recv(10)
    seen = watcher.get().text + watcher.get("replay").text
    assert not any(secret in seen for secret in ('"h1"', '"g7"', "move 3", "defense", "between us"))


def test_a_draft_sends_the_other_side_nothing_and_a_socket_resumes(server):
    red, blue = friends(server)
    with socket_of(blue) as live:
        first = json.loads(live.recv(10))
        for order in ("move 3", "TP h1-h2", "undo", "TP h1-h4"):
            assert red.order("red", order).is_success
        second = json.loads(live.recv(10))
    assert (second["log"], second["ticket"]) == (["Red plays Move 3. [TIE-30]"], first["ticket"])
    red.order("red", "attack 4: MB d1xd4")
    with socket_of(blue, f"?since={len(first['log']) + 1}") as live:
        resumed = json.loads(live.recv(10))
        assert resumed["log"] == ["Red plays Attack 4: MB d1xd4. [TIE-40]"]
        live.send("[[")
        assert json.loads(live.recv(10))["refused"]["status"] == 400
        order = json.dumps({"seat": "blue", "decision": resumed["decision"]["id"], "order": "block"})
        live.send(order)
        answer = json.loads(live.recv(10))
        assert (answer["stored"], answer["log"][0][:18]) == (resumed["ticket"], "Blue plays Defense")
        live.send(order)
        assert json.loads(live.recv(10)) == {"stored": resumed["ticket"]}


def test_other_sites_and_names_are_refused(server):
    for headers in ({"Host": "rebound.example"}, {"Origin": "http://elsewhere.example"}, {"Origin": "null"}):
        assert server.http.get("games", headers=headers).status_code == 403
    with pytest.raises(InvalidStatus), socket_of(friends(server)[0], origin="http://127.0.0.1:1"):
        pass
    assert "default-src 'self'" in server.http.get(server.url).headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"game": "chess"}, 'no game called "chess"'),
        ({"options": {"seed": 1}}, "no seed"),
        ({"options": {"pack": "mine"}}, 'no option "pack"'),
        ({"seats": {"green": "me"}}, 'no seat "green"'),
        ({"seats": {"red": "bot:deep"}}, 'no bot called "deep"'),
        ({"pack": {"a.toml": "x = 1"}}, "a.toml does not say which game"),
        ({"sets": {}}, "sets"),
    ],
)
def test_a_wrong_table_gets_one_sentence(server, body, cause):
    answer = server.http.post("tables", json={"game": "battlechess"} | body)
    assert answer.status_code == 400
    assert cause in answer.json()["message"]


@pytest.mark.parametrize(
    "content",
    [b"", b"{", b"\xff", b'{"game":"x","options":{"a":' + b"[" * 99_999],
    ids=lambda body: str(len(body)),
)
def test_a_body_that_is_not_json_is_refused(server, content):
    assert server.http.post("tables", content=content).status_code == 400


def test_an_uploaded_pack_is_shown_to_whoever_is_invited(server):
    pack = {"mine.toml": 'game = "battlechess"\nfighters.MB.range = 3'}
    maker = server.open("battlechess", {"red": "me", "blue": "invite"}, pack=pack)
    terms = maker.holding(maker.invites["blue"]).get("invite").json()["terms"]
    assert terms["custom"] == ["fighters MB range: 3 (was 4)"]


def test_cards_written_into_a_position_are_shown_to_whoever_is_invited(server):
    zap = "Zap | plot twist | cost 0 | text Your opponent reveals all cards from their hand."
    position = {"red": {"hand": [zap, "Wren"]}, "blue": {"hand": ["Soot"]}}
    maker = server.open("vs", {"red": "me", "blue": "invite"}, options={"position": position})
    assert maker.holding(maker.invites["blue"]).get("invite").json()["position"]["written"] == [zap]


def test_tables_waiting_for_you_come_first(server):
    (_, waiting), (asked, _) = friends(server), friends(server)
    tokens = {waiting.id: waiting.token, asked.id: asked.token, friends(server)[0].id: "guess"}
    listed = server.http.post("summaries", json={"tokens": tokens}).json()
    assert [table["id"] for table in listed] == [asked.id, waiting.id]


def test_tables_and_bots_go_on_after_a_kill(tmp_path):
    with Server(tmp_path, "--pace", "10") as server:
        red, _ = friends(server)
        sent = {"seat": "red", "decision": red.read()["ticket"], "order": "pass"}
        red.post("orders", **sent)
        before = red.read()
        watcher = server.open("battlechess", {"red": "bot:greedy", "blue": "bot:random"})
        server.arguments = ()
        server.restart()
        assert red.post("orders", **sent).is_success
        assert red.read() == before
        tokens = {"tokens": {watcher.id: watcher.token}}
        assert eventually(lambda: server.http.post("summaries", json=tokens).json()[0]["result"])


def test_a_port_or_data_folder_in_use_gets_one_sentence(server, tmp_path):
    for port, data, cause in ((server.port, tmp_path, "is in use"), (0, server.folder, "already serving")):
        command = [
            sys.executable,
            "-m",
            "tablejudge",
            "serve",
            "--no-browser",
            f"--port={port}",
            f"--data={data}",
        ]
        ended = subprocess.run(command, capture_output=True, text=True, timeout=60)
        assert (ended.returncode, len(ended.stderr.splitlines())) == (2, 1)
        assert cause in ended.stderr


def test_the_interface_describes_itself(server):
    assert "/api/tables/{table_id}/orders" in server.http.get("schema/openapi.json").json()["paths"]


def test_what_if_can_be_asked_under_a_tables_own_pack(server):
    pack = {"mine.toml": 'game = "battlechess"\nfighters.TF.move = 2'}
    red = server.open("battlechess", {"red": "me"}, options={"position": POSITION}, pack=pack)
    view = red.read()["view"]
    example = {"title": "", "rules": [], "steps": [], "pack": red.get("pack").json(), "position": view}
    sitting = server.http.post("games/battlechess/desk", json={"example": example}).json()
    assert sitting["view"]["fighters"] == view["fighters"]
    assert view["fighters"]["TF"]["move"] == 2


def test_a_mistyped_page_gets_a_sentence(server):
    answer = server.http.get(f"{server.url}nonsense")
    assert (answer.status_code, answer.text) == (404, f"There is no such page. Tablejudge is at {server.url}")
