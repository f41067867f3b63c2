"""A host's tables: opening new ones, and keeping in memory only those in use."""

import asyncio
import secrets
import time
from collections import OrderedDict, deque
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import select, true

from tablejudge.bots.players import bot_named
from tablejudge.core.errors import BadInput, either, quote
from tablejudge.core.events import Seat
from tablejudge.host import schema
from tablejudge.host.errors import NotYours, TooMuch
from tablejudge.host.ledger import Clock, Ledger
from tablejudge.host.outbox import Courier
from tablejudge.host.people import Invite, Person, digest, new_secret, one_line
from tablejudge.host.settings import operator_key, read_settings
from tablejudge.host.steward import Steward
from tablejudge.host.store import Store, Write
from tablejudge.host.table import Services, Table
from tablejudge.host.timekeeper import Timekeeper
from tablejudge.host.workers import Workers
from tablejudge.match.catalogue import game_name, warm_up_games
from tablejudge.match.match import Match
from tablejudge.match.setup import Setup, make_setup, overlays_for, pack_overlays

if TYPE_CHECKING:
    from tablejudge.host.mail.door import Door

IDLE_TABLES_KEPT = 64
NEW_TABLES_A_MINUTE = 3_000


class Opened(Struct, frozen=True):
    table: Table
    token: str
    invites: dict[Seat, str]


class Host:
    def __init__(
        self,
        folder: Path,
        packs: Mapping[str, list[dict[str, Any]]],
        pace: float = 0,
        url: str = "",
        stewards: Sequence[type[Steward]] = (),
    ) -> None:
        """`packs` are the operator's own, which every new table uses. Links in notices start with `url`."""
        self.packs = packs
        for game in packs:
            self.setup(game, {}, {})
        settings = read_settings(folder)
        self.store = Store(folder)
        self.operator_key = operator_key(folder)
        self.door: Door | None = None
        self.couriers: list[Courier] = []
        if settings.mail:
            from tablejudge.host.mail import door

            self.door = door.Door(self, settings.mail)
            self.couriers.append(self.door.courier)
        for place, channel in enumerate(settings.channel, 1):
            from tablejudge.host.channels import sender

            self.couriers.append(Courier(self.store, channel.name, sender(channel, place)))
        self.timekeeper = Timekeeper(
            self, "awake", schema.tables.c.mailed.is_(False) if self.door else true()
        )
        kinds = {Steward.kind: Steward} | {steward.kind: steward for steward in stewards}
        pools, wakes = (Workers(), Workers(patient=True)), [courier.wake for courier in self.couriers]
        self.services = Services(self.store, *pools, pace, set(), url, settings, kinds, wakes)
        self._warm = False
        self._tables: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._recent: OrderedDict[str, Table] = OrderedDict()
        self._opened: deque[float] = deque(maxlen=NEW_TABLES_A_MINUTE)

    async def start(self) -> None:
        for row in self.store.read(select(schema.tables.c.id).where(schema.tables.c.wants_bot)):
            self.table(row.id)
        rounds = [self.timekeeper.run(), *(courier.run() for courier in self.couriers)]
        self.services.tasks.update(
            map(asyncio.create_task, [*rounds, self.door.run()] if self.door else rounds)
        )

    def warm_up(self) -> None:
        """Load every game, here and in workers. Only a browser sets it off, so a mail host stays small."""
        if not self._warm:
            self._warm = True
            asyncio.get_running_loop().run_in_executor(None, warm_up_games)
            self.services.workers.begin(warm_up_games)
            self.services.thinkers.begin(warm_up_games)

    async def stop(self) -> None:
        for task in self.services.tasks:
            task.cancel()
        await asyncio.gather(*self.services.tasks, return_exceptions=True)
        self.services.workers.close()
        self.services.thinkers.close()
        self.store.close()

    def table(self, id: str) -> Table:
        if (table := self._tables.get(id)) is None:
            table = Table.load(self.services, id)
            table.wake_bots()
        return self._keep(table)

    def _keep(self, table: Table) -> Table:
        self._tables[table.id] = self._recent[table.id] = table
        self._recent.move_to_end(table.id)
        if len(self._recent) > IDLE_TABLES_KEPT:
            self._recent.popitem(last=False)
        return table

    def setup(self, game: str, options: Mapping[str, Any], pack: Mapping[str, str]) -> Setup:
        """`pack` is an upload: file names and their text."""
        if "seed" in options:
            raise BadInput("a hosted table takes no seed, since whoever chose it would know the dice")
        overlays = [*self.packs.get(game_name(game), ()), *overlays_for(game, pack_overlays(pack))]
        return make_setup(game, {key: options[key] for key in options if key != "position"}, overlays)

    async def open(
        self,
        setup: Setup,
        seating: Mapping[Seat, str],
        name: str = "",
        position: object = None,
        clock: Clock | None = None,
    ) -> Opened:
        """A new table. Each seat is "me", "invite" or "bot:NAME"; one not named goes to a bot."""
        match = Match.begin(setup, position=position, hand_in=True)
        given = {match.seat(seat): who.strip().lower() for seat, who in seating.items()} or {
            match.seats[0]: "me"
        }
        seated = {seat: given.get(seat, "bot:greedy") for seat in match.seats}
        bots = {seat: who.removeprefix("bot:") for seat, who in seated.items() if who.startswith("bot:")}
        for seat, who in seated.items():
            if seat in bots:
                bot_named(bots[seat])
            elif who not in ("me", "invite"):
                raise BadInput(f"a seat is {either(['me', 'invite', 'bot:NAME'])}, not {quote(who)}")
        table, token = self.new_table(match, bots, position), new_secret()
        mine = tuple(seat for seat, who in seated.items() if who == "me")
        codes = {seat: new_secret() for seat, who in seated.items() if who == "invite"}
        table.people = {digest(token): Person(one_line(name), mine, "player" if mine else "spectator")}
        table.invites = {digest(code): Invite(seat) for seat, code in codes.items()}
        table.steward = Steward(table, Ledger(clock=clock)) if clock else None
        await self.found(table)
        return Opened(table, token, codes)

    async def found(self, table: Table, *also: Write) -> None:
        await self.store.write([*table.founding(), *also])
        self._keep(table).changed()

    async def rematch(self, old: Table, person: Person) -> Table:
        """The same game again, with everyone one seat along and their tokens as good as before."""
        async with old.lock:
            if person.role != "player" or old.match.result is None:
                raise NotYours("a player can ask for a rematch once the game is over")
            if old.steward and old.steward.kind != Steward.kind:
                raise NotYours("a competition has no rematch; its organiser can open another")
            if old.rematch:
                return self.table(old.rematch)
            seats = old.match.seats
            along = dict(zip(seats, (*seats[1:], seats[0]), strict=True))
            match = Match.begin(old.match.setup, position=old.position, hand_in=True)
            table = self.new_table(match, {along[seat]: bot for seat, bot in old.bots.items()}, old.position)
            for token, who in old.people.items():
                table.people[token] = replace(who, seats=tuple(along[seat] for seat in who.seats))
            table.invites = {code: Invite(along[i.seat]) for code, i in old.invites.items() if not i.claimed}
            if old.steward:
                ledger = old.steward.ledger
                members = [replace(m, seat=along[m.seat], told=0, heard=0) for m in ledger.members]
                table.steward = Steward(table, Ledger(clock=ledger.clock, members=members))
                for number in range(len(members)):
                    table.steward.admit(number)
            await self.found(table, old.update(rematch=table.id))
            old.rematch = table.id
        old.changed()
        return table

    def new_table(self, match: Match, bots: dict[Seat, str], position: object) -> Table:
        now = time.monotonic()
        if len(self._opened) == NEW_TABLES_A_MINUTE and now - self._opened[0] < 60:
            raise TooMuch(f"this host opens at most {NEW_TABLES_A_MINUTE:,} tables a minute")
        self._opened.append(now)
        for seat in match.seats:
            alone = {*match.seats} - bots.keys() == {seat}
            for order in match.game.standing_orders:
                if order.usual or (order.telling and alone):
                    match.play(seat, f"standing {order.name}")
        table = Table(self.services, secrets.token_hex(8), new_secret(), match, bots)
        table.position = position
        return table
