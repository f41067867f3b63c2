import asyncio
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from apprise.plugins.discord import NotifyDiscord

from tablejudge.host.correspondence import channels
from tablejudge.host.correspondence.outbox import Letter
from tablejudge.host.correspondence.state import Clock
from tablejudge.host.host import Host
from tablejudge.host.settings import Channel
from tablejudge.match.catalogue import game_names
from tests.servers import Server, as_operator, eventually, let_time_pass

HOUR = 3600
POSITION = {"red": {"craft": {"MB": "d1", "TP": "h1"}, "hand": ["move 3"]}, "blue": {"craft": {"TF": "d8"}}}


def friends(server, **clock):
    seats, options = {"red": "me", "blue": "invite"}, {"position": POSITION}
    red = server.open("battlechess", seats, options=options, clock={"hours": 24} | clock)
    assert due(red) is None
    return red, red.friend("blue")


def due(guest):
    return guest.read()["slow"]["wanted"][0]["due"]


def test_the_clock_starts_once_all_are_seated_and_own_steps_do_not_wind_it(server):
    red, blue = friends(server)
    deadline = due(blue)
    assert deadline == pytest.approx(time.time() + 24 * HOUR, abs=120)
    for order in ("move 3", "undo", "pass"):
        red.order("red", order)
    assert due(blue) == deadline
    red.order("red", "pass")
    assert due(blue) > deadline


def test_time_running_out_passes_or_resigns_and_a_sleeping_host_gives_it_back(tmp_path):
    with Server(tmp_path) as server:
        (red, blue), (strict, _) = friends(server), friends(server, misses=1)
        for order in ("move 3", "MB d1-d2"):
            red.order("red", order)
        let_time_pass(server, 30, asleep=True)
        eventually(lambda: "gives that time back" in strict.read()["log"][-1])
        assert due(strict) == pytest.approx(time.time() + 24 * HOUR, abs=120)
        let_time_pass(server, 25)
        assert eventually(lambda: strict.read()["result"])["winners"] == ["blue"]
        eventually(lambda: blue.read()["decision"])
        assert "Red has run out of time, so the referee passes. [TJ-11]" in blue.read()["log"]
        assert red.read()["view"]["red"]["craft"]["MB"] == "d1"


@pytest.mark.parametrize(("slept", "given"), [(1, 0), (10, 10), (149, 149)])
def test_a_short_sleep_is_given_back_too(tmp_path, monkeypatch, slept, given):
    async def sleep():
        host = Host(tmp_path, {})
        setup = await host.setup("battlechess", {}, {})
        table = (await host.open(setup, {"red": "me", "blue": "me"}, clock=Clock(24))).table
        deadline, now = next(iter(table.slow.state.deadlines.values())), time.time()
        due = deadline.due
        for moment in (now, now + slept, now + slept):
            monkeypatch.setattr(time, "time", lambda moment=moment: moment)
            await host.timekeeper.wake()
            due = deadline.due if moment == now else due
        await host.stop()
        return deadline.due - due

    assert asyncio.run(sleep()) == pytest.approx(given)


@pytest.mark.parametrize("game", game_names())
def test_an_abandoned_game_of_any_kind_moves_on_and_ends(tmp_path, game):
    async def abandon():
        host = Host(tmp_path, {})
        setup = await host.setup(game, {}, {})
        table = (await host.open(setup, dict.fromkeys(setup.rules().seats, "me"), clock=Clock(24, 10))).table
        for _ in range(10 * len(table.match.seats)):
            await host.timekeeper.tick(time.time() + 25 * HOUR)
        await host.stop()
        return table.match

    match = asyncio.run(abandon())
    assert match.result
    assert sum(step.played for step in match.history.entries) > 10


def test_a_channel_is_told_only_what_its_readers_may_know(tmp_path):
    posts = []

    class Hook(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            posts.append((self.path, f"{body['title']}\n{body['message']}"))
            self.send_response(200)
            self.end_headers()

    hook = HTTPServer(("127.0.0.1", 0), Hook)
    threading.Thread(target=hook.serve_forever, daemon=True).start()
    url = f"json://127.0.0.1:{hook.server_port}"
    with Server(tmp_path) as server:
        (red, blue), (unfollowed, _) = friends(server), friends(server)
        (tmp_path / "host.toml").write_text(
            f'channel = [{{ url = "{url}/all", table = "{red.id}" }}, {{ url = "{url}/club" }},'
            f'{{ url = "{url}/red", table = "{red.id}", team = "red" }}]'
        )
        server.restart()
        for guest in (unfollowed, red):
            guest.order("red", "move 3: TP h1-h4")
            guest.order("red", "pass")
        form = {"title": "@everyone", "organiser": {"name": "O"}, "roster": [{"name": "A"}, {"name": "B"}]}
        server.http.post("competitions", json=form | {"title": "A stranger's"})
        server.http.post("competitions", json=form, headers=as_operator(server))
        eventually(lambda: len(posts) == 3)
    hook.shutdown()
    told = dict(posts)
    assert ["h1-h4" in told[path] for path in ("/all", "/red")] == [False, True]
    assert all("Blue is dealt 3 cards" in told[path] for path in ("/all", "/red"))
    assert told["/club"].startswith("@\u200beveryone\n")
    assert not any(secret in text for text in told.values() for secret in (blue.token, red.token, "http"))


def test_a_long_post_goes_to_discord_in_pieces(monkeypatch):
    pieces = []

    class Discord(BaseHTTPRequestHandler):
        def do_POST(self):
            pieces.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["content"])
            self.send_response(204 if len(pieces[-1]) <= 2000 else 400)
            self.end_headers()

    lines = [f"* Line {number} of the log: @Red {'moves ' * 30}on." for number in range(30)]
    with HTTPServer(("127.0.0.1", 0), Discord) as hook:
        threading.Thread(target=hook.serve_forever, args=[0.05], daemon=True).start()
        monkeypatch.setattr(NotifyDiscord, "notify_url", f"http://127.0.0.1:{hook.server_port}")
        channels.sender(Channel(f"discord://{'1' * 18}/{'t' * 60}"), 1)(Letter("Cup", "\n".join(lines)))
        hook.shutdown()
    assert max(map(len, pieces)) <= 2000
    assert all(any(channels.escaped(line) in piece for piece in pieces) for line in lines)
