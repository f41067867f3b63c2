"""The home page's and the lobby's requests, on a host with 10,000 players and 100,000 stored tables.

A few tables of each kind are played through the API. Their rows are copied, with other players and dates.
"""

import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any

import psutil

from benchmarks.measure import Row
from benchmarks.scale import milliseconds
from tests.players import Browser, offer, players
from tests.servers import Server

PLAYERS, TABLES = 10_000, 100_000
KINDS = {"finished": 70, "bot": 15, "private": 8, "watched": 5, "slow": 1, "live": 1}
"""In every hundred tables."""
USUAL, BUSY, BUSY_IN_PLAY = 20, 600, 200
"""The tables of the two players who are timed."""
TIMES = 100


def samples(server: Server) -> dict[str, str]:
    ann, bea = players(server, 2)
    day = {"hours": 720}
    tables = {
        kind: offer(ann, rated=True, clock=day, note="Anyone?") for kind in ("finished", "watched", "slow")
    }
    tables |= {"live": offer(ann, live=True), "private": offer(ann, "invite"), "bot": ann.open("vs", {})}
    bea.take(tables["private"], "blue")
    for kind in ("finished", "watched"):
        bea.at(tables[kind]).post("seat").raise_for_status()
    tables["finished"].order("red", "resign").raise_for_status()
    time.sleep(5)  # the bot hands in its deck
    return {kind: table.id for kind, table in tables.items()}


def fill(folder: Path, sample: dict[str, str], usual: str, busy: str) -> None:
    rng, now = Random(1), time.time()
    with closing(sqlite3.connect(folder / "tablejudge.sqlite")) as database, database:
        database.row_factory = sqlite3.Row

        def add(name: str, row: dict[str, Any]) -> None:
            columns, marks = ", ".join(f'"{key}"' for key in row), ", ".join("?" * len(row))
            database.execute(f"INSERT INTO {name} ({columns}) VALUES ({marks})", [*row.values()])

        def rows(name: str, column: str) -> dict[str, list[dict[str, Any]]]:
            query = f"SELECT * FROM {name} WHERE {column} = ?"
            return {kind: [*map(dict, database.execute(query, [id]))] for kind, id in sample.items()}

        ids = [rng.randbytes(8).hex() for _ in range(PLAYERS)]
        for id in ids:
            add("players", {"id": id, "name": f"Player {id}", "name_key": id, "named": True, "seen": now})
            add("lobby_visits", {"player": id, "seen": now - rng.uniform(0, 3e6)})
        for id in (*ids, usual, busy):
            record = {outcome: rng.randrange(8) for outcome in ("won", "lost", "drawn")}
            add(
                "ratings", {"game": "battlechess", "player": id, "mu": rng.gauss(25, 4), "sigma": 3, **record}
            )
        tables, people, results = rows("tables", "id"), rows("people", "table_id"), rows("results", '"match"')
        steps = rows("steps", "table_id")
        own = [(usual, "watched" if n < 5 else "finished") for n in range(USUAL)]
        own += [(busy, "watched" if n < BUSY_IN_PLAY else "finished") for n in range(BUSY)]
        kinds = rng.choices([*KINDS], [*KINDS.values()], k=TABLES - len(own))
        made = [*own, *((rng.choice(ids), kind) for kind in kinds)]
        rng.shuffle(made)
        for maker, kind in made:
            id, moved, seated = rng.randbytes(8).hex(), now - rng.uniform(0, 3e7), (maker, rng.choice(ids))
            add("tables", tables[kind][0] | {"id": id, "moved": moved, "updated": moved, "wants_bot": False})
            for step in steps[kind]:
                add("steps", step | {"table_id": id})
            for person, player in zip(people[kind], seated, strict=False):
                add("people", person | {"table_id": id, "player": player})
            for result, player in zip(results[kind], seated, strict=False):
                add("results", result | {"match": id, "player": player, "at": moved})


def timed(server: Server, work: str, call: Callable[[], Any]) -> Row:
    host = psutil.Process(server.process.pid)
    first, began = milliseconds(lambda: call().raise_for_status()), sum(host.cpu_times()[:2])
    times = [milliseconds(call) for _ in range(TIMES)]
    spent = (sum(host.cpu_times()[:2]) - began) * 1000 / TIMES
    note = f"p95 {quantiles(times, n=20)[-1]:.0f}, first {first:.0f}, the host's processor time {spent:.0f}"
    return Row(f"{work}, median ms", median(times), "the limit", 50, "under 1x", note)


def requests(browser: Browser) -> dict[str, Callable[[], Any]]:
    return {
        "The lobby": partial(browser.get, "lobby"),
        "Your tables": partial(browser.post, "summaries?past=20", json={"tokens": {}}),
        "A ladder": partial(browser.get, "ladder/battlechess"),
        "A record": partial(browser.get, f"players/{browser.id}"),
    }


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        sample, (usual, busy) = samples(server), players(server, 2)
        server.kill()
        fill(Path(folder), sample, usual.id, busy.id)
        server.start()
        waiting = players(server, 50)
        for each in waiting:
            offer(each, live=True)
        for browser, count in ((usual, USUAL), (busy, BUSY)):
            del browser.headers["Connection"]  # which a browser keeps open
            for each in waiting:  # so that their tables are listed
                each.post("summaries", json={"tokens": {}})
            for work, call in requests(browser).items():
                yield timed(server, f"{work}, for a player with {count} tables", call)
        for path in ("me", "me/mutes", "games"):
            yield timed(server, f"The page's request for {path}", partial(busy.get, path))
