"""One hosted table: its match, its people and its chat. Commit, then answer, then notify."""

import asyncio
import hmac
import logging
import time
from collections.abc import Sequence
from random import SystemRandom
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import bindparam, select

from tablejudge import bots
from tablejudge.core.chance import Outcome, Question, Unanswered, recorded
from tablejudge.core.errors import BadInput
from tablejudge.core.events import Seat
from tablejudge.host import schema
from tablejudge.host.errors import NotStored, NotYours, Stale, Stranger
from tablejudge.host.people import ONLOOKER, Invite, Person, derive, digest, one_line
from tablejudge.host.store import Store, Write
from tablejudge.host.workers import Workers, settle
from tablejudge.match.match import Match
from tablejudge.match.record import Step
from tablejudge.match.setup import Setup

MAX_CHAT_LINES = 10_000
STRANGER = "this link or token is not for a table on this host"

logger = logging.getLogger(__name__)

_ADD_STEP = schema.steps.insert()
_UPDATE = schema.tables.update().where(schema.tables.c.id == bindparam("table_id"))


class Remark(Struct, frozen=True):
    seat: Seat
    name: str
    text: str


class Services(Struct, frozen=True):
    """What all of a host's tables share. `pace` is the pause, in seconds, between a bot's visible steps."""

    store: Store
    workers: Workers
    pace: float
    tasks: set[asyncio.Task[Any]]


class Table:
    """Hold `lock` to read or change it, so that nobody sees what is not yet stored."""

    def __init__(self, services: Services, id: str, secret: str, match: Match, bots: dict[Seat, str]) -> None:
        self.services, self.id, self.secret, self.match, self.bots = services, id, secret, match, bots
        self.position: Any = None
        self.rematch: str | None = None
        self.people: dict[str, Person] = {}
        self.invites: dict[str, Invite] = {}
        self.chat: list[Remark] = []
        self.lock = asyncio.Lock()
        self.watchers: set[asyncio.Event] = set()
        self._receipts: set[str] = set()
        self._thinking: asyncio.Task[None] | None = None

    @classmethod
    def load(cls, services: Services, id: str) -> "Table":
        def rows(table: Any, *order: Any) -> Sequence[Any]:
            return services.store.read(select(table).where(table.c.table_id == id).order_by(*order))

        packed = schema.tables.join(schema.packs, schema.packs.c.digest == schema.tables.c.pack)
        found = services.store.read(select(packed).where(schema.tables.c.id == id))
        if not found:
            raise Stranger(STRANGER)
        row, steps = found[0], rows(schema.steps, "number")
        setup = Setup(row.game, row.options, msgspec.Raw(row.data), tuple(row.custom))
        match = Match(setup, [msgspec.json.decode(step.data, type=Step) for step in steps])
        table = cls(services, id, row.secret, match, row.bots)
        table.position, table.rematch = row.position, row.rematch
        table.people = {p.token: Person(p.name, tuple(p.seats), p.role) for p in rows(schema.people)}
        table.invites = {i.code: Invite(i.seat, i.claimed) for i in rows(schema.invites)}
        table.chat = [Remark(c.seat, c.name, c.text) for c in rows(schema.chat, "number")]
        table._receipts = {step.receipt for step in steps}
        return table

    def founding(self) -> list[Write]:
        """The rows of a new table."""
        setup, own = self.match.setup, {"table_id": self.id}
        pack = digest(bytes(setup.pack))
        row = {
            "id": self.id,
            "game": setup.game,
            "options": setup.options,
            "pack": pack,
            "custom": setup.custom,
        }
        row |= {"position": self.position, "bots": self.bots, "secret": self.secret, **self._status()}
        return [
            (schema.packs.insert().prefix_with("OR IGNORE"), {"digest": pack, "data": bytes(setup.pack)}),
            (schema.tables.insert(), row),
            *(self._person_row(token, person) for token, person in self.people.items()),
            *(
                (schema.invites.insert(), own | msgspec.to_builtins(i) | {"code": c})
                for c, i in self.invites.items()
            ),
            *self._step_rows(0, None),
        ]

    def update(self, **columns: object) -> Write:
        return _UPDATE, {"table_id": self.id, **columns}

    def _status(self) -> dict[str, Any]:
        match = self.match
        wants_bot = self._bot_turn() is not None
        return {
            "waiting": match.waiting(),
            "result": match.result,
            "wants_bot": wants_bot,
            "updated": time.time(),
        }

    def _person_row(self, token: str, person: Person) -> Write:
        return schema.people.insert(), {"table_id": self.id, "token": token, **msgspec.structs.asdict(person)}

    def _step_rows(self, first: int, receipt: str | None) -> list[Write]:
        return [
            (
                _ADD_STEP,
                {
                    "table_id": self.id,
                    "number": number,
                    "data": msgspec.json.encode(step),
                    "receipt": receipt,
                },
            )
            for number, step in enumerate(self.match.history.steps[first:], first)
        ]

    def changed(self) -> None:
        for watcher in self.watchers:
            watcher.set()
        self.wake_bots()

    # People.

    @property
    def watch_token(self) -> str:
        return derive(self.secret, "watch")

    def person(self, token: str) -> Person:
        if person := self.people.get(digest(token)):
            return person
        if hmac.compare_digest(digest(token), digest(self.watch_token)):
            return ONLOOKER
        raise Stranger(STRANGER)

    def seat_of(self, person: Person, typed: str) -> Seat:
        if (seat := self.match.seat(typed)) not in person.seats:
            raise NotYours(f"{seat.title()} is not your seat")
        return seat

    def invite(self, code: str) -> Invite:
        if invite := self.invites.get(digest(code)):
            return invite
        raise Stranger(STRANGER)

    async def claim(self, code: str, name: str, nonce: str) -> str:
        """Take an invited seat. If the answer is lost, the same secret `nonce` gives the token again."""
        token = derive(self.secret, code, nonce)
        async with self.lock:
            invite = self.invite(code)
            if digest(token) in self.people:
                return token
            if invite.claimed:
                raise Stale("someone has already taken this seat; an invite works once")
            person, invites = Person(one_line(name), (invite.seat,)), schema.invites.c
            claim = schema.invites.update().where(invites.table_id == self.id, invites.code == digest(code))
            await self.services.store.write(
                [(claim, {"claimed": True}), self._person_row(digest(token), person)]
            )
            self.people[digest(token)], self.invites[digest(code)] = person, Invite(invite.seat, claimed=True)
        self.changed()
        return token

    async def say(self, person: Person, seat: Seat, text: str) -> None:
        remark = Remark(seat, person.name, one_line(text))
        async with self.lock:
            if not remark.text or len(self.chat) >= MAX_CHAT_LINES:
                raise BadInput("this table's chat is full" if remark.text else "there is nothing to say")
            row = {"table_id": self.id, "number": len(self.chat), **msgspec.structs.asdict(remark)}
            await self.services.store.write([(schema.chat.insert(), row)])
            self.chat.append(remark)
        self.changed()

    # Orders.

    def ticket(self, seat: Seat) -> str:
        """The id of the seat's present decision or, between decisions, of its wait. It counts nothing."""
        return derive(self.secret, seat, self.match.history.woken.get(seat, 0))

    async def order(self, seat: Seat, decision: str, text: str) -> None:
        """Return once the order is stored. Sending a stored order again does nothing more."""
        # A sender that hangs up must not cut in between the match and the store.
        await asyncio.shield(self._spawn(self._order(seat, decision, text)))

    async def _order(self, seat: Seat, decision: str, text: str) -> None:
        receipt = digest(f"{seat} {decision} {text}")[:32]
        async with self.lock:
            if receipt in self._receipts:
                return
            if decision != self.ticket(seat):
                raise Stale("the game has moved on since that decision")
            stored = len(self.match.history.steps)
            await self._play(seat, text)
            try:
                await self.services.store.write(
                    [self.update(**self._status()), *self._step_rows(stored, receipt)]
                )
            except BaseException:
                self.match.rewind(stored)
                raise
            self._receipts.add(receipt)
        self.changed()

    async def _play(self, seat: Seat, text: str) -> None:
        """Play it, sending each slow question to a worker and starting again with the answer."""
        known: list[Outcome] = []
        while True:
            try:
                return self.match.play(seat, text, recorded(known, _quick))
            except Unanswered as pause:
                value = await self.services.workers.run(settle, pause.question.live)
                known = [*pause.so_far, Outcome(pause.question.kind, msgspec.to_builtins(value))]

    def _spawn(self, work: Any) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self.services.tasks.add(task)
        task.add_done_callback(self.services.tasks.discard)
        return task

    # Bots.

    def _bot_turn(self) -> Seat | None:
        request = self.match.history.desk.request
        seats = [*(request.undecided if request else ()), *self.match.waiting()]
        return next((seat for seat in seats if seat in self.bots), None)

    def wake_bots(self) -> None:
        if self.bots and (self._thinking is None or self._thinking.done()):
            self._thinking = self._spawn(self._run_bots())

    async def _run_bots(self) -> None:
        faults = 0
        while faults < 8:
            async with self.lock:
                if (seat := self._bot_turn()) is None:
                    return
                request, last = self.match.history.desk.request, self.match.history.steps[-1]
                decision, asked = self.ticket(seat), request is not None and seat in request.undecided
                sight = b"" if asked else bots.sight(self.match, seat)
            pause = self.services.pace * (
                last.seat in self.bots and any(event.public for event in last.events)
            )
            bot = "random" if faults else self.bots[seat]
            try:
                thought = (
                    asyncio.sleep(0, "allow") if asked else self.services.workers.run(bots.think, bot, sight)
                )
                text, _ = await asyncio.gather(thought, asyncio.sleep(pause))
                await self.order(seat, decision, text)
                faults = 0
            except Stale:
                continue
            except NotStored:
                await asyncio.sleep(2)
            except Exception:
                logger.exception("The bot at table %s failed, so it will try a random step", self.id)
                faults += 1


def _quick(question: Question[Any]) -> Any:
    if question.slow:
        raise Unanswered(question)
    return question.live(SystemRandom())
