"""A player's seats: taking them into a profile, renaming them, and leaving them."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import suppress

from msgspec.structs import replace
from sqlalchemy import or_, select

from tablejudge.host.correspondence.slow_play import SlowPlay
from tablejudge.host.errors import Damaged, UnknownToken
from tablejudge.host.players.names import DEPARTED
from tablejudge.host.players.people import Person
from tablejudge.host.players.profiles import Player
from tablejudge.host.players.tokens import digest, new_secret
from tablejudge.host.storage import schema
from tablejudge.host.storage.rows import replacing_step
from tablejudge.host.tables.cache import TableCache
from tablejudge.host.tables.table import Table
from tablejudge.match.history import History

REMOVED = "(deleted)"

_people, _chat = schema.people.c, schema.chat.c


async def tables_of(cache: TableCache, player: str) -> AsyncIterator[Table]:
    """Those that can be read, the latest first."""
    query = select(_people.table_id).join(schema.tables, schema.tables.c.id == _people.table_id)
    query = query.where(_people.player == player).order_by(schema.tables.c.moved.desc())
    for row in await cache.store.read(query.group_by(_people.table_id)):
        with suppress(Damaged, UnknownToken):
            yield await cache.table(row.table_id)


def _is_competition(table: Table) -> bool:
    return table.slow is not None and table.slow.kind != SlowPlay.kind


def _keys(table: Table, key: str) -> list[str]:
    """Every entry of one person. A member of a slow table may hold several tokens."""
    member = table.seating.people[key].member
    people = table.seating.people.items()
    return [each for each, who in people if each == key or (member is not None and who.member == member)]


def remarks_of(table: Table, person: Person) -> list[int]:
    """Their numbers in the chat. Only in a competition do several people speak for one seat."""
    alone = not _is_competition(table)
    said = enumerate(table.chat)
    return [n for n, remark in said if remark.seat in person.seats and (alone or remark.name == person.name)]


async def _change_place(
    table: Table, player: str, work: Callable[[str], Awaitable[None]], **remarks: str
) -> None:
    """Do `work` on a player's key in `people`, and set these fields in all of their remarks."""
    if not (key := table.seating.key_of(player)):
        return
    numbers = remarks_of(table, table.seating.people[key]) if remarks else []
    rewrite = schema.chat.update().where(_chat.table_id == table.id, _chat.number.in_(numbers))

    async def change() -> None:
        if key := table.seating.key_of(player):
            await work(key)

    with suppress(UnknownToken):
        await table.change(change, *([(rewrite, remarks)] if numbers else []))
        for number in numbers:
            table.chat[number] = replace(table.chat[number], **remarks)


def _set_name(table: Table, key: str, name: str) -> None:
    for each in _keys(table, key):
        table.seating.people[each] = person = replace(table.seating.people[each], name=name)
    if table.slow and person.member is not None:
        table.slow.state.members[person.member].name = name


async def adopt(cache: TableCache, player: Player, tokens: Mapping[str, str]) -> list[str]:
    """Move the seats of these tokens into a profile. Gives the tables where it now does all that they do."""
    free = or_(_people.player.is_(None), _people.player == player.id)
    query = select(_people.table_id).where(_people.table_id.in_(tokens), free).distinct()
    adopted = []
    for row in await cache.store.read(query):
        with suppress(Damaged, UnknownToken):
            if await _adopt(await cache.table(row.table_id), player.id, tokens[row.table_id]):
                adopted.append(row.table_id)
    return adopted


async def _adopt(table: Table, player: str, token: str) -> bool:
    async def take() -> bool:
        return table.seating.adopt(token, player)

    trial = table.seating.copy()
    adopted = trial.adopt(token, player)
    return adopted if trial == table.seating else await table.change(take)


async def show_name(cache: TableCache, id: str) -> None:
    """Put a player's present name on their seats and remarks. A competition keeps its roster's names."""

    async def rename(table: Table, name: str) -> None:
        async def work(key: str) -> None:
            _set_name(table, key, name)

        await _change_place(table, id, work, name=name)

    async with cache.lock(f"naming {id}"):
        for row in await cache.store.read(select(schema.players.c.name).where(schema.players.c.id == id)):
            async for table in tables_of(cache, id):
                key = table.seating.key_of(id)
                if key and table.seating.people[key].name != row.name and not _is_competition(table):
                    await rename(table, row.name)


async def hand_over(cache: TableCache, old: str, new: str) -> dict[str, str]:
    """Move seats to another profile. Where that has a seat already, this gives a token for the other."""
    spare: dict[str, str] = {}

    async def move(table: Table) -> None:
        async def work(key: str) -> None:
            seating, token = table.seating, table.seating.own_token(key)
            seating.people[key] = replace(seating.people[key], player=None)
            if not seating.adopt(token, new):
                spare[table.id] = token

        await _change_place(table, old, work)

    async for table in tables_of(cache, old):
        await move(table)
    await cache.store.write([(schema.people.update().where(_people.player == old), {"player": new})])
    return spare


async def leave_tables(cache: TableCache, player: str) -> None:
    """Delete offers, and tables that nobody else wants. At the rest, resign and leave no trace."""
    async for table in tables_of(cache, player):
        if not (only_offered := table.offer and table.offer.pending):
            await _leave(table, player)
        async with table.lock:
            unwanted = only_offered or all(who.deleting for who in table.seating.people.values())
            if unwanted and not table.deleted:
                await cache.delete(table.id)
    unreadable = schema.people.update().where(_people.player == player)
    await cache.store.write([(unreadable, {"player": None, "name": DEPARTED, "deleting": True})])


async def _leave(table: Table, player: str) -> None:
    rewordings: list[Callable[[str], str]] = []

    async def work(key: str) -> None:
        person, slow = table.seating.people[key], table.slow
        if slow and person.member is not None:
            slow.set_address(person.member, "", False)
            rewordings.append(slow.remove_name(person.member))
            if _is_competition(table):  # the place stays, for an official to give to someone else
                return slow.reissue(person.member)
            slow.state.members[person.member].link_version += 1
        if person.role == "player" and len(person.seats) == 1 and not table.match.result:
            await (slow or table).play(person.seats[0], "resign")
        if table.offer and table.offer.by in person.seats:
            table.offer = replace(table.offer, note="")
        _set_name(table, key, DEPARTED)
        for each in _keys(table, key):
            left = table.seating.people.pop(each)
        table.seating.people[digest(new_secret())] = replace(left, player=None, deleting=True)

    await _change_place(table, player, work, name=DEPARTED, text=REMOVED)
    for reword in rewordings:
        await _reword_log(table, reword)


async def _reword_log(table: Table, reword: Callable[[str], str]) -> None:
    """Only the host's own lines name people. The rules name seats."""
    async with table.lock:
        entries, writes = [*table.match.history.entries], []
        for number, entry in enumerate(entries):
            events = [replace(e, text=reword(e.text), otherwise=reword(e.otherwise)) for e in entry.events]
            if not (entry.played or entry.seat) and events != entry.events:
                entries[number] = replace(entry, events=events)
                writes.append(replacing_step(table.id, number, entries[number]))
        if writes:
            await table.services.store.write(writes)
            table.match.history = History(entries)
