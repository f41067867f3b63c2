"""What a player waits for while another person, from the very same address, uses the host heavily."""

import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import quantiles

import httpx
import psutil

import tablejudge
from benchmarks import vs_large
from benchmarks.measure import Row
from benchmarks.scale import BOTH, milliseconds, step
from tests.servers import Guest, Server, eventually

SECONDS, PACK_CARDS = 6, 9_000
LOOP = """game = "vs"
[cards.Top]
type = "character"
cost = 1
atk = 1
def = 1
text = '''Whenever Top is exhausted, gain 1 endurance. Ready Top.
Whenever Top is readied, exhaust Top.'''
"""


def abandoned(count: int, send: Callable[[float], object]) -> None:
    def hang_up(_: int) -> None:
        with suppress(httpx.TimeoutException):
            send(0.3)

    with ThreadPoolExecutor(count) as pool:
        list(pool.map(hang_up, range(count)))


def nothing(server: Server) -> None:
    time.sleep(1)


def endless_loops(server: Server) -> None:
    position = {"step": "attack", "red": {"front": ["Top"]}}
    table = server.open("vs", BOTH, options={"position": position}, pack={"top.toml": LOOP})
    table.order("red", "attack Top at blue").raise_for_status()
    for seat in BOTH:
        table.order(seat, "standing until my step")
    while waiting := table.read(since=10**6)["waiting"]:
        table.order(waiting[0], "pass").raise_for_status()


def unwatched_searches(server: Server) -> None:
    for game in tablejudge.game_names() * 10:
        seats = server.http.post("terms", json={"game": game}).json()["seats"]
        server.open(game, dict.fromkeys(seats, "bot:search"))
    time.sleep(60)


def abandoned_what_ifs(server: Server) -> None:
    steps = [{"seat": "red", "order": "standing end when spent", "offers": ["end"]}] * 1_000
    example = {"title": "", "rules": [], "steps": steps, "position": tablejudge.start("attacktix").view(None)}
    abandoned(
        8, lambda wait: server.http.post("games/attacktix/desk", json={"example": example}, timeout=wait)
    )
    time.sleep(1)


def abandoned_hints(server: Server) -> None:
    table = server.open("battlechess", {"red": "me", "blue": "bot:random"})
    eventually(lambda: table.read()["waiting"] == ["red"])
    abandoned(20, lambda wait: table.request("GET", "hint?seat=red", timeout=wait))
    time.sleep(1)


def long_decks(server: Server) -> None:
    rng, table = Random(), server.open("vs", BOTH)
    text = "\n".join(f"1 {''.join(rng.choices(vs_large.SYLLABLES, k=8))}" for _ in range(1_000))
    table.post("list", seat="red", text=text).raise_for_status()
    table.order("red", f"deck {text}")


def large_pack(rng: Random) -> dict[str, str]:
    lines = ['game = "vs"']
    for number in range(PACK_CARDS):
        name = "".join(rng.choices(vs_large.SYLLABLES, k=5))
        text = " ".join(rng.sample(vs_large.POWERS, 3)).format(name=name, team="Skywatch", n=number % 5 + 1)
        lines += [f'[cards."{name}, No. {number}"]', 'type = "character"\ncost = 3\natk = 4\ndef = 4']
        lines.append(f'text = "{text}"')
    return {"cards.toml": "\n".join(lines)}


def large_packs(server: Server) -> None:
    table = server.open("vs", {"red": "me", "blue": "bot:greedy"}, pack=large_pack(Random()))
    for path in ("particulars", "pack"):
        table.get(path, seat="red").raise_for_status()
    table.post("catalogue", seat="red").raise_for_status()


LOADS = [
    nothing,
    endless_loops,
    abandoned_what_ifs,
    abandoned_hints,
    long_decks,
    large_packs,
    unwatched_searches,
]


def keep_up(load: Callable[[Server], None], server: Server) -> None:
    server.http = httpx.Client(base_url=server.http.base_url, timeout=120, trust_env=False)
    while True:
        load(server)


def orders(server: Server, game: str) -> float:
    times, rng, end = [], Random(1), time.monotonic() + SECONDS
    table = server.open(game, BOTH)
    while time.monotonic() < end or len(times) < 200:
        table = server.open(game, BOTH) if table.read(since=10**6)["result"] else table
        times.append(step(table, rng.choice))
    return quantiles(times, n=100)[-1]


def shot(server: Server) -> float:
    figures = {"R1": {"name": "Battle Droid", "at": [18, 10]}, "B1": {"name": "Battle Droid", "at": [18, 18]}}
    table = server.open("attacktix", BOTH, options={"position": {"phase": "attack", "figures": figures}})
    return milliseconds(lambda: table.order("red", "fire R1 at B1").raise_for_status())


def bot_answer(server: Server) -> float:
    """Of the search bot, whose budget is a second, to an attack."""
    red = {"craft": {"MB": "d1"}, "hand": ["attack 3"]}
    position = {"phase": "fire", "red": red, "blue": {"craft": {"TF": "d4"}, "hand": ["defense"]}}
    table: Guest = server.open(
        "battlechess", {"red": "me", "blue": "bot:search"}, options={"position": position}
    )
    table.order("red", "attack 3: MB d1xd4").raise_for_status()
    waited = milliseconds(lambda: eventually(lambda: table.read()["view"]["phase"] != "defend"))
    table.order("red", "resign")
    return waited


def stored_packs(server: Server) -> Iterator[Row]:
    def used() -> tuple[float, float]:
        disk = sum(file.stat().st_size for file in server.folder.glob("*.sqlite*"))
        return disk / 1e6, psutil.Process(server.process.pid).memory_info().rss / 1e6

    before, rng = used(), Random(1)
    for _ in range(30):
        server.open("vs", BOTH, pack=large_pack(rng))
    for what, then, now in zip(("Disk", "Memory"), before, used(), strict=True):
        yield Row(f"{what} after 30 tables with {PACK_CARDS:,}-card packs, MB", now, "before", then, "")


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        server.http.get("games")
        time.sleep(15)
        yield from stored_packs(server)
        for load in LOADS:
            (neighbour := get_context("fork").Process(target=keep_up, args=(load, server))).start()
            time.sleep(2)
            beside = f"beside {load.__name__.replace('_', ' ')}, ms"
            for game in ("battlechess", "vs"):
                yield Row(
                    f"p99 of an order in {game} {beside}", orders(server, game), "the limit", 50, "under 1x"
                )
            yield Row(
                f"Slowest of 5 shots {beside}", max(shot(server) for _ in range(5)), "a second", 1000, ""
            )
            slowest = max(bot_answer(server) for _ in range(3))
            yield Row(f"Slowest of 3 answers of a bot {beside}", slowest, "the limit", 2000, "under 1x")
            assert neighbour.is_alive(), "the load failed"
            neighbour.terminate()
            neighbour.join()
