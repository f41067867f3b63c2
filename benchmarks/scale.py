"""A host where nobody has tuned: cold, with long matches, with many tables, and while bots think."""

import asyncio
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import takewhile
from operator import itemgetter
from pathlib import Path
from random import Random
from statistics import fmean, median, quantiles
from typing import Any
from unittest.mock import patch

import psutil
from websockets.sync.client import connect

import tablejudge
from benchmarks.measure import Row
from tablejudge import bots
from tablejudge.host import host as hosting
from tablejudge.match.replay import replay
from tests.servers import Guest, Server, socket_of, sql

BOTH = {"red": "me", "blue": "me"}
USUAL, STORED, SOCKETS = 200, 10_000, 1_000


def milliseconds(call: Callable[[], object]) -> float:
    began = time.perf_counter()
    call()
    return (time.perf_counter() - began) * 1000


def within_a_second(work: str, call: Callable[[], object]) -> Row:
    return Row(f"{work}, ms", milliseconds(call), "a second", 1000, "under 1x")


def step(guest: Guest, pick: Callable[[list[Any]], Any] = itemgetter(-1)) -> float:
    """Time one order. The last option on offer never starts a fight in Battlechess."""
    seat = guest.read(since=10**6)["waiting"][0]
    decision = guest.read(seat=seat, since=10**6)["decision"]
    order = {"seat": seat, "decision": decision["id"], "order": pick(decision["options"])["order"]}
    return milliseconds(lambda: guest.post("orders", **order).raise_for_status())


def cold(server: Server) -> Iterator[Row]:
    """As a program finds it. A browser's first request has the games loaded before a table is asked for."""
    time.sleep(5)

    def first_steps(game: str) -> None:
        seats = server.http.post("terms", json={"game": game}).json()["seats"]
        guest = server.open(game, dict.fromkeys(seats, "me"))
        for _ in range(4):
            step(guest)

    for game in tablejudge.game_names():
        yield within_a_second(f"First table and four orders of {game}", partial(first_steps, game))


def long_match(server: Server) -> Iterator[Row]:
    guests = long, fresh = [server.open("battlechess", BOTH, options={"draw_after": 0}) for _ in range(2)]
    for _ in range(9 * USUAL):
        step(long)

    def compared(work: str, measure: Callable[[Guest], float], times: int) -> Row:
        found = [[measure(guest) for guest in guests] for _ in range(times)]
        late, early = (median(column) for column in zip(*found, strict=True))
        return Row(f"{work}, in a match ten times as long", late, "at its start", early, "about 1x")

    def stored(guest: Guest) -> float:
        query = "SELECT length(data) FROM steps WHERE table_id = ? ORDER BY number DESC LIMIT ?"
        return fmean(size for (size,) in sql(server.folder, query, guest.id, USUAL))

    def sent(guest: Guest) -> float:
        with socket_of(guest, "?seat=red") as live:
            live.recv()
            for _ in range(USUAL // 4):
                step(guest)
            guest.post("chat", seat="red", text="That is all")
            return sum(map(len, takewhile(lambda message: "That is all" not in message, live))) / (USUAL // 4)

    def undo(guest: Guest) -> float:
        while not (seats := [seat for seat in BOTH if guest.read(seat=seat, since=10**6)["can_undo"]]):
            step(guest)
        order = {"seat": seats[0], "decision": guest.read(seat=seats[0], since=10**6)["ticket"]}
        return 1000 * milliseconds(lambda: guest.post("orders", **order, order="undo").raise_for_status())

    yield compared("An order, µs", lambda guest: 1000 * step(guest), USUAL)
    yield compared("Bytes stored an order", stored, 1)
    yield compared("Bytes sent an order", sent, 1)
    yield compared("An undo, µs", undo, 31)
    yield within_a_second("That match's replay", lambda: long.get("replay", seat="red"))
    server.restart()
    fresh.read()
    yield within_a_second("Opening it after a restart", lambda: long.read(seat="red"))


def match_files(folder: Path) -> Iterator[Row]:
    """A whole game's steps, with nine times as many more made by drafting and undoing along the way."""
    for game in tablejudge.game_names():
        match, rng, path = tablejudge.start(game, seed=9), Random(9), folder / f"{game}.json"
        while seats := match.waiting():
            order = bots.choose(match, seats[0], "greedy", rng)
            match.play(seats[0], order)
            for _ in range(9 if match.can_undo(seats[0]) else 0):
                match.play(seats[0], "undo")
                match.play(seats[0], order)
        size = f"{len(match.history.entries):,} steps of {game}"
        yield within_a_second(f"Saving {size}", partial(match.save, path))
        yield within_a_second(f"Opening {size}", partial(tablejudge.load, path))
        yield within_a_second(f"The replay of {size}", partial(replay, match, match.seats[0]))


def beside_bots(server: Server) -> Iterator[Row]:
    server.http.get("games")
    for game in tablejudge.game_names():
        seats = server.http.post("terms", json={"game": game}).json()["seats"]
        server.open(game, dict.fromkeys(seats, "bot:search"))
    time.sleep(5)
    for game in tablejudge.game_names():
        times, rng = [], Random(1)
        seats = dict.fromkeys(server.http.post("terms", json={"game": game}).json()["seats"], "me")
        guest = server.open(game, seats)
        while len(times) < 400:
            guest = server.open(game, seats) if guest.read(since=10**6)["result"] else guest
            times.append(step(guest, rng.choice))
        work = f"p99 of an order in {game} while bots search every game, ms"
        yield Row(work, quantiles(times, n=100)[-1], "the limit", 100, "under 1x")


async def fill(folder: Path, count: int) -> list[hosting.Opened]:
    with patch.object(hosting, "NEW_TABLES_A_MINUTE", 2 * STORED):
        host = hosting.Host(folder, {})
        setup = await host.setup("battlechess", {}, {})
        opened = await asyncio.gather(*(host.open(setup, BOTH) for _ in range(count)))
    await host.stop()
    return opened


def crowded(folder: Path) -> Iterator[Row]:
    def visit(count: int) -> tuple[float, float, float]:
        opened, server = (
            asyncio.run(fill(folder / str(count), count))[: SOCKETS // 2],
            Server(folder / str(count)),
        )
        start_up = milliseconds(lambda: server.start().http.get("games"))
        with ExitStack() as stack:
            stack.push(server)
            for seat, each in ((seat, each) for each in opened for seat in BOTH):
                url = f"ws://127.0.0.1:{server.port}/api/tables/{each.table.id}/live?seat={seat}"
                stack.enter_context(connect(url, subprotocols=["tablejudge", each.token], proxy=None)).recv()
            tokens = {"tokens": {each.table.id: each.token for each in opened[:200]}}
            home = median(milliseconds(lambda: server.http.post("summaries", json=tokens)) for _ in range(9))
            return start_up, home, psutil.Process(server.process.pid).memory_info().rss / 1e6

    works = ("Start-up, ms", "The home page's 200 tables, ms", "Server memory, MB")
    for work, many, few in zip(works, visit(STORED), visit(SOCKETS // 2), strict=True):
        yield Row(
            f"{work}, with {STORED:,} tables and {SOCKETS:,} sockets",
            many,
            "with 500 tables",
            few,
            "about 1x",
        )


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        with Server(Path(folder, "fresh")) as server:
            for part in (cold, long_match, beside_bots):
                yield from part(server)
        yield from match_files(Path(folder))
        yield from crowded(Path(folder))
