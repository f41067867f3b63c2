"""The links to a place at a table that the host can give again, and so does not store."""

from collections.abc import Mapping

from msgspec import Struct
from sqlalchemy import select

from tablejudge.host.players.seating import Seating
from tablejudge.host.players.tokens import digest
from tablejudge.host.storage import schema
from tablejudge.host.storage.store import Store

_people, _tables, _devices = schema.people.c, schema.tables.c, schema.devices.c


class LinkedPlace(Struct, frozen=True):
    key: str
    """In `people`."""
    device: str | None
    """The device that the link came from, if it came from a profile's."""


def linked_places(store: Store, tokens: Mapping[str, str]) -> dict[str, LinkedPlace]:
    """By table, for those of `tokens` that are such links. It blocks."""
    query = (
        select(_people.table_id, _people.token, _tables.secret, _devices.token)
        .join(schema.tables, _tables.id == _people.table_id)
        .outerjoin(schema.devices, _devices.player == _people.player)
        .where(_people.table_id.in_(tokens))
    )
    places = {}
    for table, key, secret, device in store.read_blocking(query) if tokens else ():
        seating, given = Seating(secret), digest(tokens[table])
        if given == digest(seating.own_token(key)):
            places[table] = LinkedPlace(key, None)
        elif device and given == digest(seating.device_token(device)):
            places[table] = LinkedPlace(key, device)
    return places
