"""How long commands take to start."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import tablejudge
from benchmarks.measure import Row
from tests.matches import midgame

COMMAND = str(Path(sys.executable).with_name("tablejudge"))
CACHED = {"PYTHONDONTWRITEBYTECODE": ""}  # as on a user's machine
BASELINE = "import typer, msgspec, rich.console"


def milliseconds(*lines: list[str]) -> list[float]:
    def once(line: list[str]) -> float:
        began = time.perf_counter()
        subprocess.run(line, check=True, stdout=subprocess.DEVNULL, env=os.environ | CACHED)
        return (time.perf_counter() - began) * 1000

    return [
        median(column) for column in zip(*([once(line) for line in lines] for _ in range(7)), strict=True)
    ]


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        lines = {"--help": ["--help"]}
        for game in tablejudge.game_names():
            midgame(game, 60).save(file := f"{folder}/{game}.json")
            lines |= {f"rules {game}": ["rules", game], f"show midgame-{game}.json": ["show", file]}
        floor, *times = milliseconds(
            [sys.executable, "-c", BASELINE], *([COMMAND, *line] for line in lines.values())
        )
        for name, taken in zip(lines, times, strict=True):
            yield Row(
                f"`tablejudge {name}`, ms", taken, "importing typer, msgspec and rich", floor, "under 2x"
            )
