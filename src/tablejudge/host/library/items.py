"""Keeping a player's items, and making a table's content from them."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import count
from typing import Annotated, Any, TypeAlias
from weakref import WeakValueDictionary

import msgspec
from cachetools import LRUCache
from msgspec import Meta, Struct
from msgspec.structs import replace
from sqlalchemy import ColumnElement, Row, select

from tablejudge.core.drafts import Finding, Reading
from tablejudge.core.errors import BadInput, quote
from tablejudge.core.lists import fold
from tablejudge.host.correspondence.state import HOUR
from tablejudge.host.errors import NotFound, Stale
from tablejudge.host.library import kinds
from tablejudge.host.library.kinds import LONGEST, Kind, MakeSetup
from tablejudge.host.players.clients import Quota
from tablejudge.host.players.people import one_line
from tablejudge.host.players.tokens import new_secret
from tablejudge.host.services import Services
from tablejudge.host.storage.schema import library_items
from tablejudge.match.catalogue import game_name
from tablejudge.match.setup import Setup

MOST_ITEMS = 1_000
MOST_MB = 20
NEW_MB_A_DAY = 100
LONGEST_NAME = 60
MOST_CHECKED = 100
CACHED_SETUP_BYTES = 20_000_000

_GONE = "that is not in your library; it may have been deleted"
ID_PATTERN = r"^[0-9A-Za-z-]{1,64}$"
Id: TypeAlias = Annotated[str, Meta(pattern=ID_PATTERN)]

_columns = library_items.c
_kinds_of = cache(kinds.kinds_of)


class Item(Struct, frozen=True):
    """In a listing, it has no `text` and its reading has no preview."""

    id: str
    game: str
    kind: Kind
    name: str
    revision: str
    updated: float
    share: str | None
    """The code in its link, while it is shared."""
    reading: Reading
    settings: dict[str, str]
    """What a list is being built for."""
    size: int
    text: str = ""


class Edit(Struct, frozen=True, forbid_unknown_fields=True):
    """It replaces only its writer's own work, or a revision that it comes `after`."""

    game: Annotated[str, Meta(max_length=100)]
    kind: Kind
    name: Annotated[str, Meta(max_length=200)] = ""
    text: str | None = None
    settings: (
        Annotated[
            dict[Annotated[str, Meta(max_length=40)], Annotated[str, Meta(max_length=100)]],
            Meta(max_length=20),
        ]
        | None
    ) = None
    """None leaves it as it is, as it does the text."""
    after: Annotated[list[Annotated[str, Meta(max_length=100)]], Meta(max_length=10)] = []
    writer: Id | None = None
    number: Annotated[int, Meta(ge=0, le=10**9)] = 0
    """One writer's edits follow each other by number, so any of them may be lost, late or sent again."""


_LISTED = [_columns[field] for field in Item.__struct_fields__ if field != "text"]


def _item(row: Row[Any]) -> Item:
    """A damaged reading hurts only its own item, and saving that again mends it."""
    values = {str(key): value for key, value in row._asdict().items()}
    try:
        return msgspec.convert(values, Item)
    except msgspec.ValidationError:
        damaged = {"problems": [{"message": "what the host stored of it is damaged; open it, and change it"}]}
        return msgspec.convert(values | {"reading": damaged, "settings": {}}, Item)


def _free_name(wanted: str, taken: set[str]) -> str:
    numbered = (f"{wanted[: LONGEST_NAME - 5]} {n}" if n > 1 else wanted for n in count(1))
    return next(name for name in numbered if fold(name) not in taken)


class Library:
    def __init__(self, services: Services, make: MakeSetup) -> None:
        self._services, self._store, self._make = services, services.store, make
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._setups: LRUCache[bytes, Setup] = LRUCache(CACHED_SETUP_BYTES, lambda setup: len(setup.pack))
        refusal = f"you may add at most {NEW_MB_A_DAY} MB to libraries in a day"
        self._growth = Quota(NEW_MB_A_DAY * 10**6, 24 * HOUR, refusal)

    async def kinds_of(self, game: str) -> dict[Kind, str]:
        return await asyncio.to_thread(_kinds_of, game_name(game))

    async def items(self, player: str) -> list[Item]:
        """The latest first."""
        query = select(*_LISTED).where(_columns.player == player).order_by(_columns.updated.desc())
        return [_item(row) for row in await self._store.read(query)]

    async def _whole(self, *conditions: ColumnElement[bool]) -> Item | None:
        for row in await self._store.read(
            select(*_LISTED, _columns.text, _columns.preview).where(*conditions)
        ):
            item = _item(row)
            return replace(item, reading=replace(item.reading, preview=row.preview))
        return None

    async def item(self, player: str, id: str) -> Item:
        if item := await self._whole(*_one(player, id)):
            return item
        raise NotFound(_GONE)

    async def shared(self, code: str) -> tuple[str, Item]:
        """Its owner, and the item."""
        for (owner,) in await self._store.read(select(_columns.player).where(_columns.share == code)):
            if item := await self._whole(_columns.share == code):
                return owner, item
        raise NotFound("this link shows nothing: its owner may have stopped sharing, or deleted it")

    async def file(self, item: Item) -> tuple[str, str]:
        """The name and text of its download."""
        if item.kind == "made":
            return f"{item.name}.toml", (await self._read(item.game, item.kind, item.name, item.text))["pack"]
        return f"{item.name}.{'toml' if item.kind == 'pack' else 'txt'}", item.text

    async def save(self, player: str, id: str, edit: Edit, known: Mapping[str, Any] = {}) -> Item:
        """Add an item or change one. A name that another of its kind has is given a number.

        `known` has the columns of a text that has been read before.
        """
        game = game_name(edit.game)
        if not (word := (await self.kinds_of(game)).get(edit.kind)):
            raise BadInput(f"{game} has nothing of the kind {quote(edit.kind)}")
        if len(edit.text or "") > LONGEST[edit.kind]:
            raise BadInput(f"a {word} may have at most {LONGEST[edit.kind]:,} characters")
        async with self._locks.setdefault(player, asyncio.Lock()):
            old = await self._whole(*_one(player, id))
            if old:
                writer, _, number = old.revision.rpartition("-")
                if writer == edit.writer and int(number) >= edit.number:
                    return old
                follows = writer == edit.writer or old.revision in edit.after
                if not follows or (old.game, old.kind) != (game, edit.kind):
                    raise Stale(f"{quote(old.name)} has been changed elsewhere since you opened it")
            if old is None and edit.text is None:
                raise NotFound(_GONE)
            text = edit.text if edit.text is not None else old.text if old else ""
            others = [item for item in await self.items(player) if item.id != id]
            size = len(text.encode())
            if not old and len(others) >= MOST_ITEMS:
                raise BadInput(f"your library holds {MOST_ITEMS:,} things, which is the most; delete some")
            if growth := max(0, size - (old.size if old else 0)):
                if size + sum(item.size for item in others) > MOST_MB * 10**6:
                    raise BadInput(f"your library may hold at most {MOST_MB} MB; delete something")
                self._growth.spend(growth)
            wanted = one_line(edit.name)[:LONGEST_NAME].strip()
            taken = {fold(item.name) for item in others if (item.game, item.kind) == (game, edit.kind)}
            name = _free_name(wanted if fold(wanted) else f"My {word}", taken)
            settings = edit.settings if edit.settings is not None else old.settings if old else {}
            row = {"name": name, "text": text, "size": size, "settings": settings}
            row |= {"revision": f"{edit.writer or new_secret()}-{edit.number}", "updated": time.time()}
            if not (old and old.text == text and edit.kind == "cards"):
                row |= known or await self._read(game, edit.kind, name, text)
            if old:
                await self._store.write([(library_items.update().where(*_one(player, id)), row)])
            else:
                row |= {"player": player, "id": id, "game": game, "kind": edit.kind}
                await self._store.write([(library_items.insert(), row)])
            return await self.item(player, id)

    async def _read(self, game: str, kind: Kind, name: str, text: str) -> dict[str, Any]:
        found = kinds.Read(Reading())
        if kind != "list":
            found = await self._services.analysis_workers.run(kinds.read, self._make, game, kind, name, text)
        reading = found.reading
        return {"reading": replace(reading, preview=None), "preview": reading.preview, "pack": found.pack}

    async def copy(self, player: str, item: Item, id: str) -> Item:
        edit = Edit(item.game, item.kind, item.name, item.text, item.settings, writer=id)
        return await self.save(player, id, edit)

    async def add_beneath(self, player: str, owner: str, item: Item, id: str) -> None:
        """Copy a card list, figure or map as the player's oldest item, unless it would add nothing."""
        same = _columns.text == item.text if item.kind == "cards" else _columns.name == item.name
        held = _columns.player == player, _columns.game == item.game, _columns.kind == item.kind
        if await self._store.read(select(_columns.id).where(*held, same)):
            return
        oldest = min((each.updated for each in await self.items(player)), default=time.time())
        read = select(_columns.reading, _columns.preview, _columns.pack).where(*_one(owner, item.id))
        for reading, preview, pack in await self._store.read(read):
            known = {"reading": reading, "preview": preview, "pack": pack, "updated": oldest - 1}
            await self.save(player, id, Edit(item.game, item.kind, item.name, item.text, writer=id), known)

    async def delete(self, player: str, id: str) -> None:
        async with self._locks.setdefault(player, asyncio.Lock()):
            await self._store.write([(library_items.delete().where(*_one(player, id)), {})])
        await self._store.erase_deleted()

    async def share(self, player: str, id: str, wanted: bool) -> Item:
        """Sharing again after stopping makes a new link."""
        async with self._locks.setdefault(player, asyncio.Lock()):
            item = await self.item(player, id)
            code = (item.share or new_secret()) if wanted else None
            await self._store.write([(library_items.update().where(*_one(player, id)), {"share": code})])
        return replace(item, share=code)

    async def check_lists(self, player: str, game: str) -> dict[str, Reading]:
        """The latest lists, each checked against the player's cards, figures and maps as they are now."""
        game, readings = game_name(game), dict[str, Reading]()
        items = [item for item in await self.items(player) if item.game == game]
        own = [item for item in items if item.kind in ("cards", "made") and not item.reading.problems]
        query = select(*_LISTED, _columns.text).order_by(_columns.updated.desc())
        query = query.where(_columns.player == player, _columns.game == game, _columns.kind == "list")
        by_options: dict[frozenset[tuple[str, str]], dict[str, str]] = {}
        for item in map(_item, await self._store.read(query.limit(MOST_CHECKED))):
            by_options.setdefault(frozenset(item.settings.items()), {})[item.id] = item.text
        for options, texts in by_options.items():
            ids = [item.id for item in own if item.reading.options.items() <= options]
            try:
                setup = await self.setup(player, game, dict(sorted(options)), ids)
            except BadInput as error:  # such as a map that has been deleted
                readings |= dict.fromkeys(texts, Reading(problems=[Finding(str(error))]))
            else:
                readings |= await self._services.analysis_workers.run(kinds.check_lists, setup, texts)
        return readings

    async def names_in(self, player: str, item: Item, ids: Sequence[str]) -> set[str]:
        """The folded names of what a list's lines find, with these of the player's items in play."""
        setup = await self.setup(player, item.game, dict(sorted(item.settings.items())), ids)
        return await self._services.analysis_workers.run(kinds.names_in, setup, item.text)

    async def setup(
        self,
        player: str,
        game: str,
        options: Mapping[str, Any],
        ids: Sequence[str],
        uploads: Mapping[str, str] = {},
    ) -> Setup:
        """A game with these of a player's card lists, figures, maps and packs. The latest changed wins."""
        return (await self.keyed_setup(player, game, options, ids, uploads))[1]

    async def keyed_setup(
        self,
        player: str,
        game: str,
        options: Mapping[str, Any],
        ids: Sequence[str],
        uploads: Mapping[str, str] = {},
    ) -> tuple[bytes, Setup]:
        """With a key that changes whenever the options or the items do."""
        game, wanted = game_name(game), set(ids)
        chosen = [item for item in reversed(await self.items(player)) if item.id in wanted]
        if len(chosen) < len(wanted) or any(item.game != game or item.kind == "list" for item in chosen):
            raise BadInput("something that was chosen is not in your library for this game; reload the page")
        for item in chosen:
            if item.reading.problems and item.kind != "pack":  # a pack may need another to be whole
                raise BadInput(f"{quote(item.name)} cannot be played yet: {item.reading.problems[0].message}")
        key = msgspec.json.encode([player, game, options, [(item.id, item.updated) for item in chosen]])
        if uploads or (setup := self._setups.get(key)) is None:
            query = select(_columns.id, _columns.text, _columns.pack)
            rows = await self._store.read(query.where(_columns.player == player, _columns.id.in_(wanted)))
            texts = {row.id: row.pack or row.text for row in rows}
            # Pack files are laid over each other in the order of their names.
            files = {
                f"{n:04} {item.name}": texts[item.id] for n, item in enumerate(chosen) if item.id in texts
            }
            setup = await self._services.analysis_workers.run(self._make, game, options, {**files, **uploads})
            if not uploads and len(setup.pack) <= CACHED_SETUP_BYTES:
                self._setups[key] = setup
        return key, setup


def _one(player: str, id: str) -> tuple[ColumnElement[bool], ColumnElement[bool]]:
    return _columns.player == player, _columns.id == id
