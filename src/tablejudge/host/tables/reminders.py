"""One mail for all the tables at which a player has become wanted, if they asked for that and are away."""

import time

from sqlalchemy import exists, select

from tablejudge.core.errors import either
from tablejudge.host.correspondence.notices import new_code
from tablejudge.host.correspondence.outbox import MAIL, Letter, queued
from tablejudge.host.players.tokens import digest
from tablejudge.host.storage import schema
from tablejudge.host.storage.store import Write
from tablejudge.host.tables.cache import TableCache
from tablejudge.host.tables.summaries import Summary, summaries
from tablejudge.match.catalogue import game_class

WAIT = 180
"""Seconds for which a player is wanted before they are written to."""
REMINDED = -1
"""The `member` of a reminder's reply code. As in the outbox, its `table_id` is then the player's id."""

_reminders, _players = schema.reminders.c, schema.players.c
_people, _tables = schema.people.c, schema.tables.c


def choosing(player: str, wanted: bool) -> Write:
    if wanted:
        return schema.reminders.insert().prefix_with("OR IGNORE"), {"player": player, "until": time.time()}
    return schema.reminders.delete().where(_reminders.player == player), {}


async def send_reminders(cache: TableCache) -> None:
    """A letter is stored together with how far its player has been told, so that none is sent twice."""
    services, until = cache.services, time.time() - WAIT
    news = exists().where(
        _people.player == _reminders.player,
        _tables.id == _people.table_id,
        _tables.moved > _reminders.until,
        _tables.moved <= until,
    )
    query = select(_reminders.player, _reminders.until, _players.address)
    query = query.join(schema.players, _players.id == _reminders.player).where(
        _players.address.is_not(None), news
    )
    for player, since, address in await cache.store.read(query):
        if services.presence.is_here(player):
            continue
        tables = [t for t in await summaries(cache, {}, player, past=0) if since < t.moved <= until]
        writes: list[Write] = [
            (schema.reminders.update().where(_reminders.player == player), {"until": until})
        ]
        # A competition writes to its own people.
        if wanted := [table for table in tables if table.asked and table.with_people and not table.title]:
            letter = _letter(wanted, address, services.url)
            code = {"code": digest(letter.code), "table_id": player, "member": REMINDED}
            code |= {"link_version": 0, "reply_ticket": "", "revision": ""}
            writes += [(schema.reply_codes.insert(), code), queued(player, None, MAIL, letter)]
        await cache.store.write(writes)
        for event in services.new_letters:
            event.set()


def _letter(tables: list[Summary], address: str, url: str) -> Letter:
    """Its links hold no secret, and work where the player is signed in."""
    lines = [
        f"{game_class(t.game).title}, against {either(t.against, 'and')}: {t.asked}.\n{url}#/table/{t.id}"
        for t in tables
    ]
    below = 'Reply "stop" to get no more of these. Other replies are not read: make your move by the link.'
    subject = f"You are wanted at {'a table' if len(tables) == 1 else f'{len(tables)} tables'}"
    return Letter(subject, "\n\n".join(lines), below=below, to=address, code=new_code())
