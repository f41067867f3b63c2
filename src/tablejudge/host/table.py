"""One hosted table: its match, its people and its chat. Commit, then answer, then notify."""

import asyncio
import hmac
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from random import SystemRandom
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from sqlalchemy import bindparam, select

from tablejudge import bots
from tablejudge.core.chance import Outcome, Question, Unanswered, recorded
from tablejudge.core.errors import BadInput
from tablejudge.core.events import Seat
from tablejudge.host import schema
from tablejudge.host.errors import NotStored, NotYours, Stale, Stranger
from tablejudge.host.ledger import Ledger
from tablejudge.host.people import ONLOOKER, Invite, Person, derive, digest, one_line
from tablejudge.host.settings import Settings
from tablejudge.host.steward import Steward
from tablejudge.host.store import Store, Write
from tablejudge.host.workers import Workers, settle
from tablejudge.match.match import Match
from tablejudge.match.record import Step
from tablejudge.match.setup import Setup

T = TypeVar("T")

MAX_CHAT_LINES = 10_000
MAX_REMARK = 2_000
STRANGER = "this link or token is not for a table on this host"

logger = logging.getLogger(__name__)

_ADD_STEP = schema.steps.insert()
_UPDATE = schema.tables.update().where(schema.tables.c.id == bindparam("table_id"))


class Remark(Struct, frozen=True):
    seat: Seat
    name: str
    text: str
    team: bool = False
    """Whether it is for its own seat's people alone."""


class Services(Struct, frozen=True):
    """What all of a host's tables share. `pace` is the pause, in seconds, between a bot's visible steps."""

    store: Store
    workers: Workers
    thinkers: Workers
    """For bots alone, so that a person's shot never waits behind a search."""
    pace: float
    tasks: set[asyncio.Task[Any]]
    url: str
    settings: Settings
    stewards: Mapping[str, type[Steward]]
    couriers: list[asyncio.Event]
    """Set when there is something new in the outbox."""


class Table:
    """Hold `lock` to read or change it, so that nobody sees what is not yet stored."""

    def __init__(self, services: Services, id: str, secret: str, match: Match, bots: dict[Seat, str]) -> None:
        self.services, self.id, self.secret, self.match, self.bots = services, id, secret, match, bots
        self.position: Any = None
        self.rematch: str | None = None
        self.people: dict[str, Person] = {}
        self.invites: dict[str, Invite] = {}
        self.chat: list[Remark] = []
        self.steward: Steward | None = None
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
        table.people = {
            p.token: Person(p.name, tuple(p.seats), p.role, p.member) for p in rows(schema.people)
        }
        table.invites = {i.code: Invite(i.seat, i.claimed, i.member) for i in rows(schema.invites)}
        table.chat = [Remark(c.seat, c.name, c.text, c.team) for c in rows(schema.chat, "number")]
        table._receipts = {step.receipt for step in steps}
        if row.steward:
            table.steward = services.stewards[row.steward].load(table, row.ledger)
        return table

    def founding(self) -> list[Write]:
        """The rows of a new table."""
        setup, notices = self.match.setup, self.steward.close(0) if self.steward else []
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
            *self._people_rows(),
            *self._step_rows(0, None),
            *notices,
        ]

    def update(self, **columns: object) -> Write:
        return _UPDATE, {"table_id": self.id, **columns}

    def _status(self) -> dict[str, Any]:
        status = {
            "waiting": self.waiting(),
            "result": self.match.result,
            "wants_bot": self._bot_turn() is not None,
            "updated": time.time(),
        }
        return status | self.steward.columns() if self.steward else status

    def _people_rows(self) -> list[Write]:
        own, fields = {"table_id": self.id}, msgspec.structs.asdict
        add_person, add_invite = schema.people.insert(), schema.invites.insert()
        return [
            *(
                (rows.delete().where(rows.c.table_id == self.id), {})
                for rows in (schema.people, schema.invites)
            ),
            *((add_person, own | fields(person) | {"token": token}) for token, person in self.people.items()),
            *((add_invite, own | fields(invite) | {"code": code}) for code, invite in self.invites.items()),
        ]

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
        if self.steward:
            for courier in self.services.couriers:
                courier.set()
        self.wake_bots()

    # Changing it.

    async def change(self, work: Callable[[], Awaitable[T]], *also: Write, receipt: str | None = None) -> T:
        """Do `work` and store all that it changed, or else put everything back as it was."""
        # A sender that hangs up must not cut in between the match and the store.
        return await asyncio.shield(self._spawn(self._change(work, also, receipt)))

    async def _change(
        self, work: Callable[[], Awaitable[T]], also: Sequence[Write], receipt: str | None
    ) -> T:
        async with self.lock:
            steps, said, steward = len(self.match.history.steps), len(self.chat), self.steward
            people, ledger = (
                (self.people.copy(), self.invites.copy()),
                msgspec.json.encode(steward and steward.ledger),
            )
            try:
                result = await work()
                writes = [*also, *self.steward.close(steps)] if self.steward else [*also]
                writes += self._step_rows(steps, receipt)
                if people != (self.people, self.invites):
                    writes += self._people_rows()
                for number, remark in enumerate(self.chat[said:], said):
                    row = {"table_id": self.id, "number": number, **msgspec.structs.asdict(remark)}
                    writes.append((schema.chat.insert(), row))
                if writes or (self.steward and msgspec.json.encode(self.steward.ledger) != ledger):
                    await self.services.store.write([self.update(**self._status()), *writes])
            except BaseException:
                self.match.rewind(steps)
                (self.people, self.invites), self.chat[said:] = people, []
                self.steward = steward and steward.load(self, ledger)
                raise
            if receipt:
                self._receipts.add(receipt)
        self.changed()
        return result

    async def attend(self, work: Callable[[Steward], Awaitable[T]], *also: Write) -> T:
        """A change through the steward. A quick table gets one, and is a slow table from then on."""

        async def attended() -> T:
            self.steward = self.steward or Steward(self, Ledger())
            return await work(self.steward)

        return await self.change(attended, *also)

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

    def command_of(self, person: Person, typed: str) -> Seat:
        seat = self.seat_of(person, typed)
        if person.role != "player":
            raise NotYours("only the commander gives orders; advise them in the team chat")
        return seat

    def invite(self, code: str) -> Invite:
        if invite := self.invites.get(digest(code)):
            return invite
        raise Stranger(STRANGER)

    async def claim(self, code: str, name: str, nonce: str) -> str:
        """Take an invited seat. If the answer is lost, the same secret `nonce` gives the token again."""
        token = derive(self.secret, code, nonce)

        async def take() -> str:
            invite = self.invite(code)
            if digest(token) in self.people:
                return token
            if invite.claimed:
                raise Stale("someone has already taken this seat; an invite works once")
            person = self.invitee(invite) or Person(one_line(name), (invite.seat,))
            self.people[digest(token)] = person
            self.invites[digest(code)] = msgspec.structs.replace(invite, claimed=True)
            return token

        return await self.change(take)

    def invitee(self, invite: Invite) -> Person | None:
        """Whom an invite is for, if it is for someone by name."""
        named = (person for person in self.people.values() if person.member is not None)
        return next((person for person in named if person.member == invite.member), None)

    async def say(self, person: Person, seat: Seat, text: str, team: bool) -> None:
        async def add() -> None:
            self.remark(person.name, seat, text, team)

        await self.change(add)

    def remark(self, name: str, seat: Seat, text: str, team: bool) -> None:
        """Inside a change."""
        if not (text := one_line(text)) or len(text) > MAX_REMARK:
            raise BadInput(f"a remark has 1 to {MAX_REMARK:,} characters")
        if sum(remark.seat == seat for remark in self.chat) >= MAX_CHAT_LINES:
            raise BadInput("your side's chat is full")
        self.chat.append(Remark(seat, name, text, team))

    def chat_for(self, *seats: Seat) -> list[Remark]:
        return (
            [remark for remark in self.chat if not remark.team or remark.seat in seats] if any(seats) else []
        )

    # Orders.

    def waiting(self) -> list[Seat]:
        return self.steward.waiting() if self.steward else self.match.waiting()

    def ticket(self, seat: Seat) -> str:
        """The id of the seat's present decision or, between decisions, of its wait. It counts nothing."""
        return derive(self.secret, seat, self.match.history.woken.get(seat, 0))

    async def order(self, seat: Seat, decision: str, text: str) -> None:
        """Return once the order is stored. Sending a stored order again does nothing more."""
        receipt = digest(f"{seat} {decision} {text}")[:32]

        async def play() -> None:
            if receipt not in self._receipts:
                if decision != self.ticket(seat):
                    raise Stale("the game has moved on since that decision")
                await (self.steward or self).play(seat, text)

        await self.change(play, receipt=receipt)

    async def play(self, seat: Seat, text: str) -> None:
        """Inside a change. A slow question goes to a worker, and the order starts again with its answer."""
        known: list[Outcome] = []
        while True:
            try:
                return self.match.play(seat, text, recorded(known, _quick))
            except Unanswered as pause:
                value = await self.services.workers.run(settle, pause.question.live)
                known = [*pause.so_far, Outcome(pause.question.kind, msgspec.to_builtins(value))]

    def _spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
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
                thinkers = self.services.thinkers
                thought = asyncio.sleep(0, "allow") if asked else thinkers.run(bots.think, bot, sight)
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
