"""How long a thousand games take, and how a study scales over two workers."""

import tempfile
from collections.abc import Iterator

import tablejudge
from benchmarks.measure import Row

GAMES = 1_000


def seconds(game: str, workers: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        return tablejudge.simulate(game, GAMES, seed=9, workers=workers, out=folder).seconds


def rows() -> Iterator[Row]:
    taken = {game: seconds(game, 2) for game in tablejudge.game_names()}
    for game, time in taken.items():
        yield Row(f"{GAMES:,} greedy games of {game} on two workers, s", time, "a minute", 60, "under 1x")
    two, one = GAMES / taken["battlechess"], GAMES / seconds("battlechess", 1)
    yield Row("`simulate` games/s, two workers", two, "one worker", one, "1.8x", "greedy Battlechess")
