"""Rating a result with OpenSkill. Its rows are stored with the step that ends the game, so it counts once."""

import time
from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from openskill.models import PlackettLuce
from sqlalchemy import Row, select

from tablejudge.core.events import Seat
from tablejudge.core.game import Result
from tablejudge.host.storage import schema
from tablejudge.host.storage.store import Store, Write

START, POINTS_PER_MU = 1500, 60
PROVISIONAL_GAMES = 5
"""A rating is provisional until it rests on this many games."""

_MODEL = PlackettLuce()
_SET_RATING, _ADD_RESULT = schema.ratings.insert().prefix_with("OR REPLACE"), schema.results.insert()
_players, _ratings = schema.players.c, schema.ratings.c


class Rating(Struct, frozen=True):
    points: int = START
    provisional: bool = True
    won: int = 0
    lost: int = 0
    drawn: int = 0


def points(mu: float) -> int:
    """OpenSkill's estimate of skill, on a scale that players know from chess."""
    return round(START + POINTS_PER_MU * (mu - _MODEL.mu))


def rating_in(row: Row[Any]) -> Rating:
    games = row.won + row.lost + row.drawn
    return Rating(points(row.mu), games < PROVISIONAL_GAMES, row.won, row.lost, row.drawn)


async def rating_rows(
    store: Store, table: str, game: str, players: Mapping[Seat, str | None], result: Result
) -> list[Write]:
    """Nothing, unless each seat is a different player's. Hold `rating_lock` until they are stored."""
    rated = schema.players.outerjoin(
        schema.ratings, (_ratings.player == _players.id) & (_ratings.game == game)
    )
    query = select(_players.id, schema.ratings).select_from(rated).where(_players.id.in_(players.values()))
    found = {row.id: row for row in await store.read(query)}
    if len(found) < len(players):
        return []
    rows = [found[player] for player in players.values()]
    before = [_MODEL.rating(row.mu, row.sigma) for row in rows]
    outcomes = ["won" if seat in result.winners else "lost" for seat in players]
    outcomes = outcomes if len({*outcomes}) > 1 else ["drawn"] * len(players)
    after = _MODEL.rate([[each] for each in before], ranks=[float(each == "lost") for each in outcomes])
    writes: list[Write] = []
    for seat, row, outcome, [new] in zip(players, rows, outcomes, after, strict=True):
        own = {"player": row.id, "game": game}
        record = {key: (getattr(row, key) or 0) + (key == outcome) for key in ("won", "lost", "drawn")}
        change = {"before": START if row.mu is None else points(row.mu), "after": points(new.mu)}
        writes += [
            (_SET_RATING, own | record | {"mu": new.mu, "sigma": new.sigma}),
            (
                _ADD_RESULT,
                own | change | {"match": table, "seat": seat, "outcome": outcome, "at": time.time()},
            ),
        ]
    return writes
