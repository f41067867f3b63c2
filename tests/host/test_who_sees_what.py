"""Every route of a table, called by everyone who could have a link to it, about Red's affairs."""

import json
import re

import pytest
from websockets.exceptions import ConnectionClosed

from tablejudge.match.replay import read_replay
from tests.clubs import Club, briefing, upload
from tests.libraries import Owner, picture
from tests.pilots import tfr
from tests.players import Browser, offer, players
from tests.servers import Guest, socket_of, sql

CALLERS = ("team-mate", "opponent", "spectator", "stranger")
RED = {"seat": "red"}
ROUTES = [
    ("GET", "", {}, (200, 200, 200, 401)),
    ("GET", "", RED, (200, 403, 403, 401)),
    ("GET", "particulars", {}, (200, 200, 200, 401)),
    ("GET", "pack", {}, (200, 200, 200, 401)),
    ("GET", "replay", {}, (200, 200, 200, 401)),
    ("GET", "replay", RED, (200, 403, 403, 401)),
    ("GET", "replay", {"download": True}, (403, 403, 403, 401)),
    ("GET", "pictures", {}, (200, 200, 200, 401)),
    ("GET", "pictures", RED, (200, 403, 403, 401)),
    ("GET", "take-back", RED, (200, 403, 403, 401)),
    ("GET", "hint", RED, (403, 403, 403, 401)),
    ("GET", "invite", {}, (401, 401, 401, 401)),
    ("GET", "console", {}, (403, 403, 403, 401)),
    ("POST", "pack", {}, (200, 200, 200, 401)),
    ("POST", "invite", {}, (401, 401, 401, 401)),
    ("POST", "orders", RED | {"decision": "", "order": "resign"}, (403, 403, 403, 401)),
    ("POST", "preview", RED | {"order": "move 6"}, (422, 403, 403, 401)),
    ("POST", "catalogue", RED, (200, 403, 403, 401)),
    ("POST", "statuses", RED, (200, 403, 403, 401)),
    ("POST", "list", RED, (400, 403, 403, 401)),
    ("POST", "chat", RED | {"text": "Nightfall", "team": True}, (204, 403, 403, 401)),
    ("GET", "chat/read", {}, (200, 200, 200, 401)),
    ("POST", "chat/read", {"team": 1}, (204, 204, 204, 401)),
    ("POST", "put-away", {"away": False}, (204, 204, 401, 401)),
    ("GET", "seat", {}, (409, 409, 409, 409)),
    ("POST", "seat", {}, (401, 401, 401, 401)),
    ("POST", "offer", {"answer": "withdraw"}, (403, 403, 403, 401)),
    ("GET", "ratings", {}, (200, 200, 200, 401)),
    ("POST", "claim", {}, (422, 422, 422, 401)),
    ("POST", "rematch", {}, (403, 403, 403, 401)),
    ("POST", "deletion", {"wanted": False}, (200, 200, 403, 401)),
    ("POST", "notices", {"address": ""}, (204, 204, 403, 401)),
    ("POST", "instructions", {"matter": "1.0", "orders": ["reject Rex"]}, (403, 403, 403, 401)),
    ("POST", "instructions/preview", {"matter": "1.0", "orders": ["settle"]}, (403, 403, 403, 401)),
    ("POST", "places/0/address", {"address": ""}, (403, 403, 403, 401)),
    ("POST", "pilot-file?matter=1.0", {}, (422, 422, 403, 401)),
    ("POST", "places/0/link", {}, (403, 403, 403, 401)),
    ("POST", "places/0/person", {"name": "Eve"}, (403, 403, 403, 401)),
]
SEALED = ["31,337", "31046", "rhea@club.example"]
TEAM_SECRETS = ['"h2"', "Nightfall", '"MB":["Rex","Roy"]', '"hand":["move 6"]']


@pytest.fixture(scope="module")
def club(server):
    club = Club(server).attack()
    club.rhea.post("chat", seat="red", text="Nightfall", team=True)
    club.rhea.post("notices", address="rhea@club.example")
    upload(club.rex, tfr(31_337))
    spectator = club.rhea.holding(club.rhea.get("particulars").json()["watch"])
    club.callers = dict(
        zip(CALLERS, (club.ruth, club.bea, spectator, Guest(server, club.id, "x")), strict=True)
    )
    return club


def test_the_table_covers_every_route(server):
    paths = server.http.get("schema/openapi.json").json()["paths"]
    served = {
        (method.upper(), re.sub(r"\{\w+\}", "0", path.partition("{table_id}")[2].lstrip("/")))
        for path in paths
        for method in paths[path]
        if "{table_id}" in path
    }
    assert served == {(method, path.partition("?")[0]) for method, path, _, _ in ROUTES}


@pytest.mark.parametrize("who", CALLERS)
def test_each_caller_gets_only_what_is_theirs(club, who):
    guest, seen = club.callers[who], ""
    for method, path, data, statuses in ROUTES:
        answer = guest.request(method, path, **{"params" if method == "GET" else "json": data})
        assert answer.status_code == statuses[CALLERS.index(who)], (method, path, answer.text)
        seen += answer.text
    for query in ("", "?seat=red"):
        with socket_of(guest, query) as live:
            try:
                seen += live.recv(10)
            except ConnectionClosed:
                assert who == "stranger" or (query and who != "team-mate")
    seen += club.server.http.post("summaries", json={"tokens": {club.id: guest.token}}).text
    assert [secret for secret in TEAM_SECRETS if secret in seen] == (
        TEAM_SECRETS if who == "team-mate" else []
    )
    assert not any(secret in seen for secret in (*SEALED, club.rhea.token, club.organiser.token))
    assert (who == "team-mate") == ("(Rex and Roy)" in seen)
    assert briefing(club.rex)["entry"]["score"] == 31_046


def test_the_lobbys_routes_tell_a_stranger_nothing_private(server):
    ann, bea, cat, eve = players(server, 4)
    private, public = offer(ann, f"player:{bea.name}", rated=True, note="Nightfall"), offer(ann)
    for friend, table, path in ((bea, private, "offer"), (cat, public, "seat")):
        friend.at(table).post(path, answer="accept").raise_for_status()
    public.post("chat", seat="red", text="Nightfall")
    private.order("red", "resign")
    ann.post("me/mutes", json={"player": bea.id})
    paths = [
        "lobby",
        "ladder/battlechess",
        f"players/{ann.id}",
        f"players?name={ann.name}",
        "me/mutes",
        "me/reminders",
    ]
    for caller, own in ((eve, 200), (server.http, 401)):
        answers = [caller.get(path) for path in paths]
        assert [answer.status_code for answer in answers] == [200] * 4 + [own] * 2
        [watched] = [table for table in answers[0].json()["playing"] if table["id"] == public.id]
        seen = "".join(answer.text for answer in [*answers, public.holding(watched["watch"]).get()])
        assert not any(secret in seen for secret in ("Nightfall", private.id, private.token, public.token))
    assert eve.get("me/mutes").json() == {}
    assert [eve.at(private).post(path).status_code for path in ("put-away", "claim", "rematch")] == [401] * 3


# Called by another player and by someone with no profile, about Ann's deck "a" and her pictures.
LIBRARY_ROUTES = [
    ("GET", "library", None, (200, 200)),
    ("GET", "library/checks/vs", None, (200, 401)),
    ("GET", "library/items/a", None, (404, 401)),
    ("GET", "library/items/a/file", None, (404, 401)),
    ("POST", "library/items/a", {"game": "vs", "kind": "list", "name": "Mine now"}, (404, 401)),
    ("POST", "library/items/a/copy", {"id": "b"}, (404, 401)),
    ("POST", "library/items/a/sharing", {}, (404, 401)),
    ("POST", "library/items/a/deletion", {}, (204, 401)),
    ("GET", "library/shared/a", None, (404, 404)),
    ("GET", "library/shared/a/file", None, (404, 404)),
    ("GET", "library/shared/a/needs", None, (404, 404)),
    ("POST", "library/shared/a/copy", {"id": "b"}, (404, 401)),
    ("GET", "library/pictures/vs", None, (200, 200)),
    ("POST", "library/pictures/vs", {}, (400, 401)),
    ("POST", "library/pictures/vs/deletion", {"name": None}, (204, 401)),
    ("GET", "pictures/a", None, (404, 404)),
]


def test_nobody_else_reads_or_changes_a_library(server):
    paths = server.http.get("schema/openapi.json").json()["paths"]
    assert {
        (method.upper(), re.sub(r"\{\w+\}", "a", path.removeprefix("/api/")))
        for path in paths
        for method in paths[path]
        if path.startswith(("/api/library", "/api/pictures"))
    } == {(method, path.replace("/vs", "/a")) for method, path, _, _ in LIBRARY_ROUTES}
    with Owner(server) as ann, Owner(server) as bob:
        ann.save("a", "4 Nightfall", name="Ambush")
        ann.save("p", 'game = "vs"', kind="pack")
        ann.add_pictures("vs", {"trapdoor.png": picture()})
        before = ann.item("a"), ann.pictures("vs")
        for who, http in enumerate((bob.http, server.http)):
            for method, path, body, statuses in LIBRARY_ROUTES:
                answer = http.request(method, path, json=body)
                assert answer.status_code == statuses[who], (method, path, answer.text)
                assert not any(secret in answer.text for secret in ("Nightfall", "Ambush", "Trapdoor"))
            assert http.post("pack", json={"game": "vs", "library": ["p"]}).status_code == (400, 401)[who]
        assert (ann.item("a"), ann.pictures("vs")) == before


def test_the_operators_routes_need_the_operators_key(club):
    http, headers = club.server.http, {"Operator-Key": club.organiser.token}
    assert http.get("operator", headers=headers).status_code == 403
    approval = {"table": club.id, "addresses": ["rhea@club.example"]}
    assert http.post("operator/approvals", json=approval, headers=headers).status_code == 403
    assert http.post(f"operator/deletions/{club.id}", headers=headers).status_code == 403


def test_a_download_holds_no_addresses_team_chat_secret_pilots_or_unplayed_cards(server):
    club = Club(server).attack()
    club.rhea.post("chat", seat="red", text="Nightfall", team=True)
    club.rhea.post("notices", address="rhea@club.example")
    for score, pilot in enumerate((club.rex, club.roy, club.boris), 1_000):
        upload(pilot, tfr(score))
    club.bea.order("blue", "resign")
    download = club.bea.get("replay", download=True)
    assert download.json()["result"]["winners"] == ["red"]
    assert not any(secret in download.text for secret in ("Nightfall", "@", "Rex", club.bea.token))
    watched = read_replay(download.content, "the download")  # Blue may have been dealt a Move 6 of its own
    assert all(isinstance(watched.view(frame)["red"]["hand"], int) for frame in range(len(watched.frames)))
    assert "move 6" not in club.organiser.get("replay", download=True).raise_for_status().text


def invite_to(server, blue):
    position = {"red": {"craft": {"TF": "a1", "TP": "h2"}, "hand": ["move 6"]}, "blue": blue}
    maker = server.open("battlechess", {"red": "me", "blue": "invite"}, options={"position": position})
    return maker, maker.holding(maker.invites["blue"])


def test_an_invite_shows_a_custom_position_from_its_own_seat_until_it_is_taken(server):
    maker, invited = invite_to(server, {"craft": {"TF": "a8", "TP": "g7"}, "hand": ["defense"]})
    position = invited.get("invite").json()["position"]
    red, blue = position["view"]["red"], position["view"]["blue"]
    assert (blue["craft"]["TP"], blue["hand"], position["partly_random"]) == ("g7", ["defense"], False)
    assert (red["craft"]["TP"], red["hand"]) == ("cloaked", 1)
    assert not any(secret in invited.get("invite").text for secret in ("h2", "move 6"))
    maker.friend("blue")
    assert invited.get("invite").json()["position"] is None


def test_an_invite_does_not_tell_its_maker_what_chance_gave_the_invited_seat(server):
    left_to_chance = {"craft": {"TF": "a8", "TP": "cloaked"}, "hand": 5}
    (maker, invited), (_, other) = invite_to(server, left_to_chance), invite_to(server, left_to_chance)
    for _ in range(2):  # the move and the attack, after which Blue is dealt more
        maker.order("red", "pass").raise_for_status()
    position = invited.get("invite").json()["position"]
    assert position["partly_random"]
    assert position == other.get("invite").json()["position"]


# Routes of no table, called about Ann's affairs by another player and by a browser with no profile.
PLAYER_ROUTES = [
    ("GET", "me", {}, (200, 200)),
    ("GET", "me/profile", {}, (200, 401)),
    ("GET", "me/download", {}, (200, 401)),
    ("GET", "me/mutes", {}, (200, 401)),
    ("POST", "me/mutes", {"player": "nobody", "muted": False}, (200, 401)),
    ("GET", "me/reminders", {}, (200, 401)),
    ("POST", "me/reminders", {"wanted": False}, (200, 401)),
    ("POST", "me/seats", {"tokens": {"{table}": "me"}}, (200, 401)),
    ("POST", "me/device-link", {}, (201, 401)),
    ("POST", "me/recovery-link", {}, (201, 401)),
    ("POST", "me/address", {"address": ""}, (204, 401)),
    ("POST", "me/sign-out", {"devices": ["{device}"]}, (204, 401)),
    ("POST", "me/deletion", {"name": "{name}"}, (400, 401)),
    ("POST", "me", {"name": "{name}"}, (400, 400)),
    ("GET", "sign-in", {}, (401, 401)),
    ("POST", "sign-in", {"merge": True}, (401, 401)),
    ("POST", "sign-in/address", {}, (401, 401)),
    ("POST", "sign-in/mail", {"address": "ann@home.example"}, (400, 400)),
    ("POST", "summaries", {"tokens": {"{table}": "me"}}, (200, 200)),
    ("GET", "operator", {}, (403, 403)),
    ("GET", "operator/players", {}, (403, 403)),
    ("POST", "operator/approvals", {"table": "{table}", "addresses": []}, (403, 403)),
    ("POST", "operator/deletions/{table}", {}, (403, 403)),
    ("POST", "operator/closed", {"closed": True}, (403, 403)),
    ("POST", "operator/invitations", {}, (403, 403)),
    ("POST", "operator/names", {"name": "{name}"}, (403, 403)),
    ("POST", "operator/players/{player}/deletion", {}, (403, 403)),
]
ABOUT_NOBODY = re.compile(r"games.*|rosters.*|tables|competitions|terms|pack|text")
TESTED_ABOVE = re.compile(r".*{table_id}.*|(library|pictures|lobby|ladder|players).*")


def test_the_players_table_covers_every_other_route(server):
    paths = server.http.get("schema/openapi.json").json()["paths"]
    served = {(method.upper(), path.removeprefix("/api/")) for path in paths for method in paths[path]}
    personal = {
        (m, path) for m, path in served if not (ABOUT_NOBODY.fullmatch(path) or TESTED_ABOVE.fullmatch(path))
    }
    assert personal == {(method, path) for method, path, _, _ in PLAYER_ROUTES}


@pytest.mark.parametrize("has_profile", [True, False])
def test_nobody_else_reads_or_changes_a_profile(server, has_profile):
    ann, other = players(server, 2)
    caller, table = other if has_profile else Browser(server), ann.open("battlechess", {"red": "me"})
    sql(server.folder, "UPDATE players SET address = 'ann@home.example' WHERE id = ?", ann.id)
    recovery = ann.link("recovery")

    def anns():
        return [ann.get(path).json() for path in ("me", "me/profile")]

    before, seen = anns(), ""
    known = {"table": table.id, "player": ann.id, "name": ann.name}
    known["device"] = before[1]["devices"][0]["id"]
    caller.headers["Authorization"] = f"Bearer {known['device']}"
    for method, path, data, statuses in PLAYER_ROUTES:
        body = re.sub(r"\{(\w+)\}", lambda field: known[field[1]], json.dumps(data))
        answer = caller.request(method, path.format(**known), content=body if method == "POST" else None)
        assert answer.status_code == statuses[not has_profile], (method, path, answer.text)
        seen += answer.text
    secrets = (table.id, table.token, recovery, known["device"], "ann@")
    assert [secret for secret in secrets if secret in seen] == []
    assert (anns(), ann.table_ids()) == (before, [table.id])
    assert caller.at(table).get().status_code == 401
