"""Reading ratings: a game's ladder, a player's record, and what was at stake at one table."""

from typing import Literal

from msgspec import Struct
from sqlalchemy import func, select

from tablejudge.core.errors import BadInput, quote
from tablejudge.core.events import Seat
from tablejudge.host.players.names import name_key
from tablejudge.host.players.profiles import Player
from tablejudge.host.storage import schema
from tablejudge.host.storage.store import Store
from tablejudge.host.tables.ratings import PROVISIONAL_GAMES, START, Rating, points, rating_in
from tablejudge.host.tables.table import Table

LADDER_ROWS, RESULTS_SHOWN = 100, 50

_players, _ratings, _results = schema.players.c, schema.ratings.c, schema.results.c
_SETTLED = _ratings.won + _ratings.lost + _ratings.drawn >= PROVISIONAL_GAMES


class Ranked(Struct, frozen=True):
    rank: int
    id: str
    name: str
    rating: Rating


class RatedGame(Struct, frozen=True):
    game: str
    at: float
    outcome: Literal["won", "lost", "drawn"]
    before: int
    after: int
    against: dict[str, str]
    """Names by id. A player who has deleted their profile is left out."""


class PlayerRecord(Struct, frozen=True):
    id: str
    name: str
    ratings: dict[str, Rating]
    games: list[RatedGame]


class RatingChange(Struct, frozen=True):
    before: int
    after: int | None


async def ladder(store: Store, game: str, player: str | None) -> list[Ranked]:
    """The best, with provisional ratings last, and then the player's own row if it is further down."""
    named = select(_players.name, schema.ratings).join(schema.players, _players.id == _ratings.player)
    named = named.where(_ratings.game == game)
    best = select(_ratings.player).where(_ratings.game == game).order_by(_SETTLED.desc(), _ratings.mu.desc())
    rows = await store.read(
        named.where(_ratings.player.in_(best.limit(LADDER_ROWS))).order_by(
            _SETTLED.desc(), _ratings.mu.desc()
        )
    )
    ranked = [Ranked(rank, row.player, row.name, rating_in(row)) for rank, row in enumerate(rows, 1)]
    if all(each.id != player for each in ranked):
        for row in await store.read(named.where(_ratings.player == player)):
            rating, higher = rating_in(row), _ratings.mu > row.mu
            above = _SETTLED | higher if rating.provisional else _SETTLED & higher
            [(count,)] = await store.read(select(func.count()).where(_ratings.game == game, above))
            ranked.append(Ranked(max(count, len(ranked)) + 1, row.player, row.name, rating))
    return ranked


async def player_with(store: Store, id: str) -> Player:
    if not (rows := await store.read(select(_players.name).where(_players.id == id))):
        raise BadInput("there is no such player on this host")
    return Player(id, rows[0].name)


async def player_called(store: Store, name: str) -> Player:
    if not (
        rows := await store.read(
            select(_players.id, _players.name).where(_players.name_key == name_key(name))
        )
    ):
        raise BadInput(f"nobody on this host is called {quote(name)}")
    return Player(rows[0].id, rows[0].name)


async def record(store: Store, id: str) -> PlayerRecord:
    player = await player_with(store, id)
    ratings = await store.read(select(schema.ratings).where(_ratings.player == id))
    own = select(schema.results).where(_results.player == id).order_by(_results.at.desc())
    results = await store.read(own.limit(RESULTS_SHOWN))
    named = select(_results.match, _players.id, _players.name).join(
        schema.players, _players.id == _results.player
    )
    others = await store.read(
        named.where(_results.match.in_([row.match for row in results]), _players.id != id)
    )
    games = [
        RatedGame(
            r.game, r.at, r.outcome, r.before, r.after, {o.id: o.name for o in others if o.match == r.match}
        )
        for r in results
    ]
    return PlayerRecord(id, player.name, {row.game: rating_in(row) for row in ratings}, games)


async def changes_at(table: Table) -> dict[Seat, RatingChange]:
    """Each seat's rating at a rated table and, once the game is over, what it became."""
    store = table.services.store
    async with table.lock:
        result, players = table.match.result, table.players()
    if result:
        rows = await store.read(select(schema.results).where(_results.match == table.id))
        return {row.seat: RatingChange(row.before, row.after) for row in rows}
    if not table.rated:
        return {}
    query = select(_ratings.player, _ratings.mu).where(_ratings.game == table.match.setup.game)
    now = {id: points(mu) for id, mu in await store.read(query.where(_ratings.player.in_(players.values())))}
    return {seat: RatingChange(now.get(id, START), None) for seat, id in players.items() if id}
