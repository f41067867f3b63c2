"""Stored orders over sockets on loopback, beside boardgame.io. One Node client loads both."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.measure import Row
from tests.servers import eventually, free_port, listening

STEADY = 1000


def under_load(folder: Path, kind: str, rate: int, stored: bool = True) -> dict[str, float]:
    port, data = str(free_port()), tempfile.mkdtemp(dir=folder)
    ours = [sys.executable, "-m", "tablejudge", "serve", "--no-browser", "--port", port, "--data", data]
    command = ours if kind == "tablejudge" else ["node", "peer.cjs", port, *[data] * stored]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as server:
        try:
            eventually(lambda: listening(int(port)))
            found = subprocess.check_output(
                ["node", "drive.cjs", kind, port, str(rate)], cwd=folder, timeout=120
            )
            family = [process := psutil.Process(server.pid), *process.children()]
            return json.loads(found) | {"mb": sum(each.memory_info().rss for each in family) / 1e6}
        finally:
            server.terminate()


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(shutil.copytree(Path(__file__).with_name("load"), Path(temporary, "load")))
        subprocess.run(["npm", "install", "--silent"], cwd=folder, check=True)
        ours, files = under_load(folder, "tablejudge", 0), under_load(folder, "peer", 0)
        memory = under_load(folder, "peer", 0, stored=False)
        work = "Stored orders/s, 100 tables"
        yield Row(work, ours["rate"], "boardgame.io, flat files", files["rate"], "3x", "ours with fsync")
        yield Row(work, ours["rate"], "boardgame.io, in memory", memory["rate"], "goal 2x")
        yield Row(
            "Memory under that load, MB", ours["mb"], "boardgame.io, flat files", files["mb"], "under 1x"
        )
        ours, memory = (
            under_load(folder, "tablejudge", STEADY),
            under_load(folder, "peer", STEADY, stored=False),
        )
        reached = f"reached {ours['rate']:,.0f} and {memory['rate']:,.0f} a second"
        yield Row(
            f"p99 at {STEADY:,} orders/s, ms",
            ours["p99"],
            "boardgame.io, in memory",
            memory["p99"],
            "under 1x",
            reached,
        )
