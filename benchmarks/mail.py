"""From sending an order by mail to holding its answer, through real servers on loopback."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.measure import Row
from tests.post import PostOffice, reply
from tests.servers import Server, eventually, subscribe

USUAL = 10


def answered(post: PostOffice, host: Server, tables: int) -> float:
    """Milliseconds until the last of so many players, who all write at once, has an answer."""
    options = {"position": {"red": {"craft": {"TF": "a1"}, "hand": ["move 3"]}}}
    guests = [
        host.open("battlechess", {"red": "me", "blue": "invite"}, options=options) for _ in range(tables)
    ]
    addresses = [subscribe(guest) for guest in guests]
    eventually(lambda: all(map(post.mail, addresses)))
    replies = [reply(post.mail(address)[0], "move 3: TF a1-a4") for address in addresses]
    wanted, began = len(post.received) + tables, time.perf_counter()
    for message in replies:
        post.send(message)
    eventually(lambda: len(post.received) >= wanted)
    return (time.perf_counter() - began) * 1000


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, PostOffice() as post, post.host(Path(folder)) as host:
        one = median(answered(post, host, 1) for _ in range(5))
        yield Row(
            "A mailed order answered, ms", one, "a second", 1000, "under 1x", "polling 20 times a second"
        )
        few, many = (answered(post, host, tables) / tables for tables in (USUAL, 10 * USUAL))
        yield Row(f"Each of {10 * USUAL} mailed at once, ms", many, f"each of {USUAL}", few, "about 1x")
