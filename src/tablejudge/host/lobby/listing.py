"""What the lobby shows: open tables, games to watch, and who has been about. No match is opened."""

import asyncio
import time
from collections import defaultdict
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import ColumnElement, Select, exists, func, select

from tablejudge.core.events import Seat
from tablejudge.host.correspondence.state import HOUR, Clock
from tablejudge.host.errors import NotStored
from tablejudge.host.players.offers import Offer
from tablejudge.host.players.seating import Seating
from tablejudge.host.services import Services
from tablejudge.host.storage import schema
from tablejudge.host.storage.mutes import kept_from
from tablejudge.host.storage.store import Store
from tablejudge.host.tables.ratings import Rating, rating_in

MOST_OPEN, MOST_TO_WATCH, MOST_VISITORS = 50, 12, 30
"""Of open tables, that many live and that many slow."""
LATELY = 14 * 24 * HOUR
VISITS_NOTED_EVERY = 300

_tables, _people, _ratings, _visits = (
    schema.tables.c,
    schema.people.c,
    schema.ratings.c,
    schema.lobby_visits.c,
)


class Sitter(Struct, frozen=True):
    id: str | None
    name: str
    seat: Seat
    rating: Rating | None


class ListedTable(Struct, frozen=True):
    id: str
    game: str
    options: dict[str, Any]
    clock: Clock | None
    offer: Offer
    players: list[Sitter]
    turn: str
    moved: float
    watch: str
    """The spectators' token, once the game has begun."""


class Visitor(Struct, frozen=True):
    id: str
    name: str
    seen: float
    here: bool


class Listing(Struct, frozen=True):
    open: list[ListedTable]
    playing: list[ListedTable]
    visitors: list[Visitor]


class _ClockOnly(Struct, frozen=True):
    clock: Clock | None = None


async def listing(services: Services, player: str | None) -> Listing:
    return await asyncio.to_thread(_listing, services.store, services.presence.everyone_here(), player)


def _listing(store: Store, here: set[str], player: str | None) -> Listing:
    avoided = {other for (other,) in store.read_blocking(kept_from(player))}
    away = exists().where(_people.table_id == _tables.id, _people.player.not_in(_as_rows(here)))
    offered = _listed(store, (_tables.listed == "live") & ~away, MOST_OPEN)
    offered += _listed(store, _tables.listed == "slow", MOST_OPEN)
    playing = _listed(store, _tables.listed == "playing", MOST_TO_WATCH)

    def shown(tables: list[ListedTable]) -> list[ListedTable]:
        return [
            t for t in tables if any(p.id for p in t.players) and avoided.isdisjoint(p.id for p in t.players)
        ]

    lately = select(_visits.player, schema.players.c.name, _visits.seen)
    lately = lately.join(schema.players, schema.players.c.id == _visits.player)
    lately = (
        lately.where(_visits.seen > time.time() - LATELY).order_by(_visits.seen.desc()).limit(MOST_VISITORS)
    )
    visitors = [Visitor(id, name, seen, id in here) for id, name, seen in store.read_blocking(lately)]
    visitors = sorted((each for each in visitors if each.id not in avoided), key=lambda each: not each.here)
    # Oldest first, so that a new table pushes no row from under a pointer.
    return Listing(sorted(shown(offered), key=lambda table: table.moved), shown(playing), visitors)


def _as_rows(ids: set[str]) -> Select[str]:
    """One parameter, however many they are."""
    return select(func.json_each(msgspec.json.encode(ids).decode()).table_valued("value").c.value)


def _listed(store: Store, which: ColumnElement[bool], most: int) -> list[ListedTable]:
    names = "id", "game", "options", "offer", "slow_state", "turn", "moved", "secret"
    query = select(*(_tables[name] for name in names)).where(which)
    query = query.where(_tables.id.not_in(select(schema.damaged.c.table_id)))
    rows = store.read_blocking(query.order_by(_tables.moved.desc()).limit(most))
    rated = schema.people.join(schema.tables, _tables.id == _people.table_id).outerjoin(
        schema.ratings, (_ratings.player == _people.player) & (_ratings.game == _tables.game)
    )
    columns = _people.table_id, _people.player, _people.name, _people.seats
    people = select(*columns, _ratings.mu, _ratings.won, _ratings.lost, _ratings.drawn).select_from(rated)
    sitters: dict[str, dict[Seat, Sitter]] = defaultdict(dict)
    for who in store.read_blocking(people.where(_people.table_id.in_([row.id for row in rows]))):
        for seat in who.seats:
            if who.player or seat not in sitters[who.table_id]:  # someone with notices has two rows
                rating = None if who.mu is None else rating_in(who)
                sitters[who.table_id][seat] = Sitter(who.player, who.name, seat, rating)
    found = []
    for id, game, options, stored, state, turn, moved, secret in rows:
        with suppress(msgspec.DecodeError):  # a damaged table hurts only itself
            offer, clock = (
                msgspec.convert(stored, Offer),
                msgspec.json.decode(state or "{}", type=_ClockOnly).clock,
            )
            players = sorted(sitters[id].values(), key=lambda who: who.seat != offer.by)
            watch = "" if offer.pending else Seating(secret).watch_token
            found.append(ListedTable(id, game, options, clock, offer, players, turn or "", moved, watch))
    return found


async def note_visit(store: Store, player: str) -> None:
    """Only those who come to the lobby are shown in it."""
    recent = select(_visits.seen).where(
        _visits.player == player, _visits.seen > time.time() - VISITS_NOTED_EVERY
    )
    if not await store.read(recent):
        with suppress(NotStored):
            visit = schema.lobby_visits.insert().prefix_with("OR REPLACE")
            await store.write([(visit, {"player": player, "seen": time.time()})])
