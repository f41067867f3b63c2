"""The rows that are a player's: those with a `schema.player_column`."""

import time
from collections.abc import Iterator

from sqlalchemy import Column, ColumnElement, Table, and_, exists, func

from tablejudge.core.lists import fold
from tablejudge.host.correspondence.state import HOUR
from tablejudge.host.profiles.devices import SIGNED_IN_DAYS
from tablejudge.host.storage import schema
from tablejudge.host.storage.store import Write

EMPTY_DAYS = 30

_players = schema.players.c
_WAYS_IN = schema.devices, schema.sign_in_links


def mentions() -> Iterator[tuple[Table, Column[str]]]:
    """Each column that names a player, but for their seats and their ways to sign in."""
    for rows in schema.metadata.sorted_tables:
        if rows not in _WAYS_IN:
            yield from ((rows, column) for column in rows.columns if column.info.get("player"))


def belongings() -> list[tuple[Table, Column[str]]]:
    return [(rows, column) for rows, column in mentions() if column.info["own"]]


def is_empty() -> ColumnElement[bool]:
    """A condition on `players`: nothing would be lost with this profile."""
    columns = [schema.people.c.player, schema.sign_in_links.c.player, *(column for _, column in belongings())]
    unused = (~exists().where(column == _players.id) for column in columns)
    return and_(~_players.named, ~_players.invited, _players.address.is_(None), *unused)


def deleting_player(id: str) -> list[Write]:
    columns = [*mentions(), *((rows, rows.c.player) for rows in _WAYS_IN)]
    columns += [(rows, rows.c.table_id) for rows in (schema.outbox, schema.reply_codes)]
    columns.append((schema.players, _players.id))
    return [(rows.delete().where(column == id), {}) for rows, column in columns]


def merging(old: str, new: str) -> list[Write]:
    """Where both have a rating for a game, `new` keeps its own, and the records are added up.

    The ways into `old` go with it, since whoever else holds one must not get `new`.
    """
    moves: list[Write] = [
        (rows.update().prefix_with("OR IGNORE").where(column == old).values({column: new}), {})
        for rows, column in mentions()
    ]
    mutes = schema.mutes
    own_mute: Write = mutes.delete().where(mutes.c.player == new, mutes.c.muted == new), {}
    renamings = _renaming_pictures(old, new), *_renaming_items(old, new)
    return [_adding_records(old, new), *renamings, *moves, own_mute, *deleting_player(old)]


def _adding_records(old: str, new: str) -> Write:
    ours, theirs = schema.ratings.c, schema.ratings.alias().c
    both = schema.ratings.update().where(ours.player == new, theirs.player == old, ours.game == theirs.game)
    return both.values({name: ours[name] + theirs[name] for name in ("won", "lost", "drawn")}), {}


def _renaming_pictures(old: str, new: str) -> Write:
    """Where both have a picture for a card, the second stays in the library under another name."""
    ours, theirs = schema.pictures.alias().c, schema.pictures.c
    same_card = ours.player == new, ours.game == theirs.game, ours.name_key == theirs.name_key
    clashing = schema.pictures.update().where(theirs.player == old, exists().where(*same_card))
    suffix = f" {old[:6]}"
    key_suffix = fold(f"x{suffix}").removeprefix("x")
    return clashing.values(name=theirs.name + suffix, name_key=theirs.name_key + key_suffix), {}


def _renaming_items(old: str, new: str) -> Iterator[Write]:
    """Where both libraries have an item's id or name, the second gets another."""
    ours, theirs = schema.library_items.alias().c, schema.library_items.c
    same_name = and_(ours.game == theirs.game, ours.kind == theirs.kind, ours.name == theirs.name)
    for clash, change in (
        (ours.id == theirs.id, {"id": func.lower(func.hex(func.randomblob(12)))}),
        (same_name, {"name": theirs.name + f" {old[:6]}"}),
    ):
        clashing = theirs.player == old, exists().where(ours.player == new, clash)
        yield schema.library_items.update().where(*clashing).values(change), {}


def expiring() -> list[Write]:
    now, devices, links = time.time(), schema.devices, schema.sign_in_links
    lapsed = devices.c.seen < now - SIGNED_IN_DAYS * 24 * HOUR
    statements = [
        links.delete().where(links.c.expires < now),
        schema.players.delete().where(_players.seen < now - EMPTY_DAYS * 24 * HOUR, is_empty()),
        devices.delete().where(lapsed | ~exists().where(_players.id == devices.c.player)),
    ]
    return [(statement, {}) for statement in statements]
