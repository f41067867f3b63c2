"""The rows that are a player's: those with a `schema.player_column`."""

import time
from collections.abc import Iterator

from sqlalchemy import Column, ColumnElement, Table, and_, exists

from tablejudge.host.correspondence.state import HOUR
from tablejudge.host.profiles.devices import SIGNED_IN_DAYS
from tablejudge.host.storage import schema
from tablejudge.host.storage.store import Write

EMPTY_DAYS = 30

_players = schema.players.c
_WAYS_IN = schema.devices, schema.sign_in_links


def belongings() -> Iterator[tuple[Table, Column[str]]]:
    """Each column that names a player, but for their seats and their ways to sign in."""
    for rows in schema.metadata.sorted_tables:
        if rows not in _WAYS_IN:
            yield from ((rows, column) for column in rows.columns if column.info.get("player"))


def is_empty() -> ColumnElement[bool]:
    """A condition on `players`: nothing would be lost with this profile."""
    columns = [schema.people.c.player, schema.sign_in_links.c.player, *(column for _, column in belongings())]
    unused = (~exists().where(column == _players.id) for column in columns)
    return and_(~_players.named, ~_players.invited, _players.address.is_(None), *unused)


def deleting_player(id: str) -> list[Write]:
    columns = [*belongings(), *((rows, rows.c.player) for rows in _WAYS_IN)]
    columns += [(schema.outbox, schema.outbox.c.table_id), (schema.players, _players.id)]
    return [(rows.delete().where(column == id), {}) for rows, column in columns]


def merging(old: str, new: str) -> list[Write]:
    """Where there can be only one row, such as a game's rating, `new` keeps its own.

    The ways into `old` go with it, since whoever else holds one must not get `new`.
    """
    moves: list[Write] = [
        (rows.update().prefix_with("OR IGNORE").where(column == old).values({column: new}), {})
        for rows, column in belongings()
    ]
    return [*moves, *deleting_player(old)]


def expiring() -> list[Write]:
    now, devices, links = time.time(), schema.devices, schema.sign_in_links
    lapsed = devices.c.seen < now - SIGNED_IN_DAYS * 24 * HOUR
    statements = [
        links.delete().where(links.c.expires < now),
        schema.players.delete().where(_players.seen < now - EMPTY_DAYS * 24 * HOUR, is_empty()),
        devices.delete().where(lapsed | ~exists().where(_players.id == devices.c.player)),
    ]
    return [(statement, {}) for statement in statements]
