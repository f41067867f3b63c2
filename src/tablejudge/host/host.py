"""A host: opening tables and deleting them, and its background jobs."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from sqlalchemy import select, true

from tablejudge.bots.players import bot_named
from tablejudge.core.errors import BadInput, either, quote
from tablejudge.core.events import Seat
from tablejudge.host.correspondence.outbox import Outbox
from tablejudge.host.correspondence.slow_play import SlowPlay
from tablejudge.host.correspondence.state import HOUR, Clock, SlowState
from tablejudge.host.correspondence.timekeeper import Timekeeper
from tablejudge.host.errors import Damaged, HostError, UnknownToken
from tablejudge.host.library.items import Library
from tablejudge.host.library.pictures import Pictures
from tablejudge.host.players.clients import Quota
from tablejudge.host.players.people import Invite, Person
from tablejudge.host.players.profiles import Player
from tablejudge.host.players.tokens import derive, digest, new_secret
from tablejudge.host.profiles.directory import Directory
from tablejudge.host.profiles.profiles import Profiles
from tablejudge.host.services import Services
from tablejudge.host.settings import operator_key, read_settings
from tablejudge.host.storage import schema
from tablejudge.host.storage.rows import pack_row
from tablejudge.host.storage.store import Store, Write
from tablejudge.host.tables.bot_seats import wake_bots
from tablejudge.host.tables.cache import TableCache
from tablejudge.host.tables.reminders import send_reminders
from tablejudge.host.tables.table import Table
from tablejudge.match.catalogue import game_name, warm_up_games
from tablejudge.match.match import Match, seat_named
from tablejudge.match.setup import Setup, make_setup, overlays_for, pack_overlays

if TYPE_CHECKING:
    from tablejudge.host.mail.service import MailService

ANYONE, BY_NAME = "anyone", "player:"
NEW_TABLES_A_MINUTE = 3_000
NEW_PACK_MB_A_DAY = 50
UNATTENDED_TURN = 2
"""Seconds for which the bots of a table with nobody at it play, before those of the next."""
UNATTENDED_PAUSE = 0.5

logger = logging.getLogger(__name__)

_tables = schema.tables.c


class Opened(Struct, frozen=True):
    table: Table
    token: str
    invites: dict[Seat, str]


def table_setup(
    own: Mapping[str, Setup], game: str, options: Mapping[str, Any], pack: Mapping[str, str]
) -> Setup:
    """`pack` is an upload, as file names and their text, to be laid over the operator's `own`."""
    if "seed" in options:
        raise BadInput("a hosted table takes no seed, since whoever chose it would know the dice")
    chosen = {key: options[key] for key in options if key != "position"}
    return make_setup(game, chosen, overlays_for(game, pack_overlays(pack)), own.get(game_name(game)))


def _begin(setup: Setup, bots: Mapping[Seat, str], position: object) -> Match:
    match = Match.begin(setup, position=position, hand_in=True)
    for seat in match.seats:
        alone = {*match.seats} - bots.keys() == {seat}
        for order in match.game.standing_orders:
            if not match.result and (order.usual or (order.telling and alone)):
                match.play(seat, f"standing {order.name}")
    return match


async def _repeat(work: Callable[[], Awaitable[None]], pause: float) -> None:
    """Run a background job for ever, whatever it raises."""
    while True:
        try:
            await work()
        except Exception:
            logger.exception("One of the host's background jobs failed, and will begin again")
        await asyncio.sleep(pause)


class Host:
    def __init__(
        self,
        folder: Path,
        packs: Mapping[str, list[dict[str, Any]]],
        pace: float = 0,
        url: str = "",
        slow_kinds: Sequence[type[SlowPlay]] = (),
    ) -> None:
        """`packs` are the operator's own, which every new table uses. Links in notices start with `url`."""
        self.packs = {game: make_setup(game, {}, overlays) for game, overlays in packs.items()}
        settings = read_settings(folder)
        self.store = Store(folder)
        self.operator_key = operator_key(folder)
        self.services = Services(self.store, settings, url, pace)
        self.services.shared_packs = [setup.pack for setup in self.packs.values()]
        self.cache = TableCache(self.services, slow_kinds)
        self.table = self.cache.table
        self.directory = Directory(self.store)
        self.library = Library(self.services, partial(table_setup, self.packs))
        self.profiles = Profiles(self.cache, self.directory)
        self.pictures = Pictures(self.store)
        self.mail: MailService | None = None
        self.outboxes: list[Outbox] = []
        if settings.mail:
            from tablejudge.host.mail import service  # late, as is Apprise below, to save memory

            self.mail = service.MailService(self.cache, settings.mail)
            self.outboxes.append(self.mail.outbox)
        for place, channel in enumerate(settings.channel, 1):
            from tablejudge.host.correspondence.channels import sender

            self.outboxes.append(Outbox(self.store, channel.name, sender(channel, place)))
        self.services.new_letters += [outbox.wake for outbox in self.outboxes]
        not_by_mail = _tables.mailed.is_(False) if self.mail else true()
        self.timekeeper = Timekeeper(self.store, self.cache.try_change, "awake", not_by_mail)
        self._warm = False
        refusal = f"you may open at most {NEW_TABLES_A_MINUTE:,} tables a minute"
        self._new_tables = Quota(NEW_TABLES_A_MINUTE, 60, refusal)
        refusal = f"you may store at most {NEW_PACK_MB_A_DAY} MB of packs a day"
        self._new_packs = Quota(NEW_PACK_MB_A_DAY * 10**6, 24 * HOUR, refusal)

    async def start(self) -> None:
        jobs = [self.timekeeper.run, self._play_unattended, *(outbox.run for outbox in self.outboxes)]
        jobs += [self.mail.run] if self.mail else []
        if self.mail:
            self.services.spawn(_repeat(partial(send_reminders, self.cache), 60))
        for job, pause in [*((job, 1.0) for job in jobs), (self._expire, HOUR), (self.profiles.expire, HOUR)]:
            self.services.spawn(_repeat(job, pause))

    def warm_up(self) -> None:
        """Load every game, here and in workers. Only a browser sets it off, so a mail host stays small."""
        if not self._warm:
            self._warm = True
            asyncio.get_running_loop().run_in_executor(None, warm_up_games)
            for pool in self.services.pools:
                pool.warm_up()

    async def stop(self) -> None:
        for task in self.services.tasks:
            task.cancel()
        await asyncio.gather(*self.services.tasks, return_exceptions=True)
        for pool in self.services.pools:
            pool.close()
        self.services.threads.close()
        self.store.close()

    async def _play_unattended(self) -> None:
        """One table at a time, so that however many there are they take one worker and little memory."""
        waiting = select(_tables.id).where(_tables.wants_bot).order_by(_tables.updated)
        while True:
            self.services.bots_paused.clear()
            for row in await self.store.read(waiting):
                with suppress(Damaged, UnknownToken):
                    if row.id not in self.services.stuck:
                        table = await self.table(row.id)
                        if playing := wake_bots(table, time.monotonic() + UNATTENDED_TURN):
                            await asyncio.wait([playing], timeout=10 * UNATTENDED_TURN)
            await asyncio.sleep(UNATTENDED_PAUSE)
            await self.services.bots_paused.wait()

    async def _expire(self) -> None:
        for row in await self.store.read(select(_tables.id).where(_tables.expires < time.time())):
            with suppress(HostError):
                async with (table := await self.table(row.id)).lock:
                    if table.expires and table.expires < time.time():
                        await self.cache.delete(table.id)

    # Opening.

    async def setup(self, game: str, options: Mapping[str, Any], pack: Mapping[str, str]) -> Setup:
        return await self.services.threads.run(table_setup, self.packs, game, options, pack)

    async def once(self, key: str, create: Callable[[str], Awaitable[Table]]) -> Table:
        """The table that was opened under a secret `key`. The first time, `create` opens it with an id."""
        id = derive(self.operator_key, "table", key)[:16]
        async with self.cache.lock(f"opening {id}"):
            if await self.store.read(select(_tables.id).where(_tables.id == id)):
                return await self.table(id)
            self._new_tables.spend()
            return await create(id)

    async def open(
        self,
        setup: Setup,
        seating: Mapping[Seat, str],
        name: str = "",
        position: object = None,
        clock: Clock | None = None,
        key: str = "",
        player: Player | None = None,
        offer: Callable[[Table, Mapping[Seat, str]], Awaitable[None]] | None = None,
    ) -> Opened:
        """A new table. Each seat is "me", "invite" or "bot:NAME"; one not named goes to a bot.

        A seat may also be "anyone" or "player:NAME", if `offer` is given to deal with it.
        """
        seats, key = (await self.services.threads.run(setup.rules)).seats, key or new_secret()
        given = {seat_named(seats, seat): who.strip().lower() for seat, who in seating.items()}
        seated = dict.fromkeys(seats, "bot:greedy") | (given or {seats[0]: "me"})
        bots = {seat: who.removeprefix("bot:") for seat, who in seated.items() if who.startswith("bot:")}
        for seat, who in seated.items():
            if seat in bots:
                bot_named(bots[seat])
            elif who not in ("me", "invite") and not (offer and (who == ANYONE or who.startswith(BY_NAME))):
                kinds = ["me", "invite", ANYONE, f"{BY_NAME}NAME", "bot:NAME"]
                raise BadInput(f"a seat is {either(kinds)}, not {quote(who)}")
        mine = tuple(seat for seat, who in seated.items() if who == "me")

        def opened(table: Table) -> Opened:
            codes = {seat: table.seating.invite_code(seat) for seat, who in seated.items() if who == "invite"}
            return Opened(table, derive(table.secret, key), codes)

        async def create(id: str) -> Table:
            made = opened(table := await self.new_table(id, setup, bots, position))
            shown = player.name if player else await self.directory.visitor_name(name)
            opener = Person(
                shown, mine, "player" if mine else "spectator", player=player.id if player else None
            )
            table.seating.people = {digest(made.token): opener}
            table.seating.invites = {digest(code): Invite(seat) for seat, code in made.invites.items()}
            table.slow = SlowPlay(table, SlowState(clock=clock)) if clock else None
            if offer:
                await offer(table, seated)
            return await self.add(table)

        return opened(await self.once(key, create))

    async def new_table(self, id: str, setup: Setup, bots: dict[Seat, str], position: object) -> Table:
        match = await self.services.threads.run(_begin, setup, bots, position)
        table = Table(self.services, id, new_secret(), match, bots)
        table.position = position
        return table

    async def add(self, table: Table, *also: Write) -> Table:
        pack, packs = await self.services.threads.run(pack_row, table.match.setup), schema.packs.c
        if not await self.store.read(select(packs.digest).where(packs.digest == pack.digest)):
            self._new_packs.spend(len(pack.data))
        writes = await self.services.threads.run(table.first_rows, pack)
        async with self.cache.lock(table.id):  # or a job could find its rows, and load a second copy
            await self.store.write([*writes, *also])
            self.cache.keep(table).changed()
        if any(person.role == "player" for person in table.seating.people.values()):
            table.visit()
        return table

    # Deleting.

    async def ask_to_delete(self, table: Table, token: str, wanted: bool) -> bool:
        """Once everyone wants it, delete the table and say so."""

        async def note() -> None:
            table.seating.request_deletion(token, wanted)

        await table.change(note)
        async with table.lock:
            if not table.deleted and not table.seating.deletion(table.person(token)).undecided:
                await self.cache.delete(table.id)
        return table.deleted

    async def delete(self, id: str) -> None:
        """For the operator."""
        try:
            async with (await self.table(id)).lock:
                await self.cache.delete(id)
        except Damaged:
            await self.cache.delete(id)
        except UnknownToken:
            raise BadInput(f"there is no table {quote(id)} on this host") from None
