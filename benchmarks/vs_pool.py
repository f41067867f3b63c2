"""Importing a card database from its SQL file, starting a game from it, and playing its decks.

The pool is made up, unless VS_POOL names a real file. VS_DECKS may then name a folder of deck lists.
"""

import csv
import io
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import cycle, permutations
from pathlib import Path
from random import Random

from benchmarks.commands import COMMAND
from benchmarks.measure import RandomGames, Row, rates
from benchmarks.vs import rlcard_environment
from benchmarks.vs_large import collection

CARDS = 4_500
START = """
import sys, time, tablejudge
tablejudge.start("vs")
pack, *decks = sys.argv[1:]
began = time.process_time()
lists = {seat: open(deck, encoding="utf-8").read() for seat, deck in zip(("red", "blue"), decks)}
tablejudge.start("vs", pack=pack, lists=lists)
print(1000 * (time.process_time() - began))
"""


def made_up(folder: Path) -> Path:
    header, *cards = csv.reader(io.StringIO(collection(Random(1))))
    cells = ([cell.replace("'", "''").replace("\n", " <p> ") for cell in card] for card in cards[:CARDS])
    values = ",\n".join("('" + "', '".join(card) + "')" for card in cells)
    (pool := folder / "pool.sql").write_text(f"INSERT INTO cards({', '.join(header)}) VALUES\n{values};")
    for first in (0, 15):
        deck = (f"4 {name}, {version}" for name, version, *_ in cards[first : first + 15])
        (folder / f"deck-{first}.txt").write_text("\n".join(deck))
    return pool


def spent(made: Path, *line: object) -> float:
    """A command's milliseconds of processor time: the least of three runs."""
    times = []
    for _ in range(3):
        before = sum(os.times()[2:4])
        made.unlink(missing_ok=True)
        subprocess.run([COMMAND, *map(str, line)], check=True, capture_output=True)
        times.append(1000 * (sum(os.times()[2:4]) - before))
    return min(times)


def decisions(pack: Path, decks: list[Path], note: str) -> Row:
    texts = [deck.read_text(encoding="utf-8") for deck in decks]
    games = cycle(
        [RandomGames("vs", pack=pack, lists={"red": a, "blue": b}) for a, b in permutations(texts, 2)]
    )
    ours, theirs = rates(lambda: next(games)(), rlcard_environment())
    return Row("Vs. decisions/s on decks from a pool", ours, "RLCard gin rummy", theirs, "1.5x", note)


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder, real = Path(name), os.environ.get("VS_POOL")
        pool, pack, note = (
            Path(real) if real else made_up(folder),
            folder / "pool.toml",
            "real" if real else "made up",
        )
        taken = spent(pack, "import", "vs", pool, "--out", pack)
        yield Row("`tablejudge import` of a pool, ms", taken, "3 seconds", 3000, "under 1x", note)
        lists = sorted(Path(os.environ.get("VS_DECKS", folder)).glob("*.txt"))
        check = [COMMAND, "check", "vs", "--pack", pack]
        legal = [
            d for d in lists if not subprocess.run([*check, d], check=False, capture_output=True).returncode
        ]
        yield decisions(pack, legal, note)
        decks = legal[:2]
        starts = (subprocess.check_output([sys.executable, "-c", START, pack, *decks]) for _ in range(3))
        yield Row(
            "Reading it and starting a game, ms",
            min(map(float, starts)),
            "half a second",
            500,
            "under 1x",
            note,
        )
        chosen = [f"--list={seat}={deck}" for seat, deck in zip(("red", "blue"), decks, strict=False)]
        taken = spent(game := folder / "game.json", "new", "vs", game, "--pack", pack, *chosen)
        size = f"a file of {game.stat().st_size // 1000} kB"
        yield Row("`tablejudge new` with it, ms", taken, "half a second", 500, "under 1x", size)
