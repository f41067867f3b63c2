"""A host where nobody has tuned: cold, with long matches, with many tables, and while bots think."""

import asyncio
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles
from unittest.mock import patch

import psutil
from websockets.sync.client import connect

import tablejudge
from benchmarks.measure import Row
from tablejudge.host import tables
from tests.servers import Guest, Server

BOTH = {"red": "me", "blue": "me"}
USUAL, STORED, SOCKETS = 200, 10_000, 1_000


def milliseconds(call: Callable[[], object]) -> float:
    began = time.perf_counter()
    call()
    return (time.perf_counter() - began) * 1000


def step(guest: Guest) -> float:
    """Give the last option on offer, which in Battlechess never starts a fight, and time the order alone."""
    seat = guest.read(since=10**6)["waiting"][0]
    decision = guest.read(seat=seat, since=10**6)["decision"]
    order = {"seat": seat, "decision": decision["id"], "order": decision["options"][-1]["order"]}
    return milliseconds(lambda: guest.post("orders", **order).raise_for_status())


def cold(server: Server) -> Iterator[Row]:
    time.sleep(5)  # as long as a browser takes to open and a person to choose
    for game in tablejudge.game_names():

        def first_steps(game: str = game) -> None:
            seats = server.http.post("terms", json={"game": game}).json()["seats"]
            guest = server.open(game, dict.fromkeys(seats, "me"))
            for _ in range(4):
                step(guest)

        yield Row(
            f"First table and four orders of {game}, ms",
            milliseconds(first_steps),
            "a second",
            1000,
            "under 1x",
        )


def long_match(server: Server) -> Iterator[Row]:
    guest, fresh = (server.open("battlechess", BOTH, options={"draw_after": 0}) for _ in range(2))
    for _ in range(9 * USUAL):
        step(guest)
    times = [(step(guest), step(fresh)) for _ in range(USUAL)]
    late, early = (1000 * median(column) for column in zip(*times, strict=True))
    yield Row("An order in a match ten times as long, µs", late, "at its start", early, "about 1x")
    replay = milliseconds(lambda: guest.get("replay", seat="red"))
    yield Row("That match's replay, ms", replay, "a second", 1000, "under 1x")


def beside_bots(server: Server) -> Iterator[Row]:
    for game in tablejudge.game_names():
        seats = server.http.post("terms", json={"game": game}).json()["seats"]
        server.open(game, dict.fromkeys(seats, "bot:search"))
    guest = server.open("battlechess", BOTH, options={"draw_after": 0})
    worst = quantiles([step(guest) for _ in range(500)], n=100)[-1]
    yield Row("p99 of an order while bots search every game, ms", worst, "the limit", 100, "under 1x")


async def fill(folder: Path, count: int) -> list[tables.Opened]:
    with patch.object(tables, "NEW_TABLES_A_MINUTE", 2 * STORED):
        host = tables.Host(folder, {})
        setup = host.setup("battlechess", {}, {})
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
        yield from crowded(Path(folder))
