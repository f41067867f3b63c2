"""Slow play: whom a table waits for, its clock (TJ-11), and who gets a notice of each change.

A quick table has no `SlowPlay`. A competition is a subclass.
"""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import ClassVar

import msgspec
from msgspec.structs import replace

from tablejudge.core.errors import BadInput, Refusal
from tablejudge.core.events import Event, Seat
from tablejudge.core.upgrades import read_stored
from tablejudge.host.correspondence import notices
from tablejudge.host.correspondence.outbox import withdrawn
from tablejudge.host.correspondence.state import HOUR, Deadline, Member, Prompt, SlowState, Wait
from tablejudge.host.correspondence.times import duration
from tablejudge.host.errors import Forbidden
from tablejudge.host.players.names import DEPARTED
from tablejudge.host.players.people import Invite, Person
from tablejudge.host.players.tokens import digest
from tablejudge.host.storage.store import Write
from tablejudge.host.table_state import TableState
from tablejudge.match import takeback

IDLE_STEPS = 200
WORTH_TELLING = HOUR / 4


class SlowPlay:
    """Whatever changes `state` does so inside `Table.change`."""

    kind: ClassVar[str] = "slow"
    state_type: ClassVar[type[SlowState]] = SlowState
    order_words: ClassVar[tuple[str, ...]] = ()
    """The words that an order for `instruct` can begin with."""

    def __init__(self, table: TableState, state: SlowState) -> None:
        self.table, self.match, self.state = table, table.match, state
        self.news: dict[int, list[str]] = {}
        """Who gets a notice of this change, and the lines that it opens with."""
        self.answering: int | None = None
        """The member whose mail this change answers."""
        self.post = False
        """Whether the channels are told of this change."""
        self._writes: list[Write] = []

    @classmethod
    def load(cls, table: TableState, stored: bytes) -> "SlowPlay":
        return cls(table, read_stored(stored, cls.state_type, "its clock and members"))

    # What a competition overrides.

    def waits(self) -> list[Wait]:
        if self.table.on_hold:
            return []
        clock, running = self.state.clock, self.table.full
        waits = [
            self.decision(seat, f"{seat.title()}'s move", clock.hours if clock and running else None)
            for seat in self.match.waiting()
        ]
        waits += [
            Wait(f"{seat} take-back", f"{seat.title()}'s answer to a take-back", (seat,), self.players(seat))
            for seat in self.table.asked_for_take_back()
        ]
        return [wait for wait in waits if wait.seats[0] not in self.table.bots]

    def prompt(self, number: int, wait: Wait) -> Prompt:
        match, seat = self.match, wait.seats[0]
        if wait.key != seat and (request := match.history.status.request):
            lines = takeback.undone(match.history, request.seat, request.back_to, match.viewer(seat))
            text = "\n* ".join(["You are asked to allow a take-back, which would undo this:", *lines])
            return Prompt("a take-back", text, ["allow", "deny"])
        return Prompt("your move", match.prompt(seat), match.stage.sample_orders(match.state, seat))

    def blocks_play(self) -> bool:
        """Whether the seats must wait although the match asks them."""
        return False

    def revision(self) -> str:
        """An id of the present situation. `instruct` is given it back, to refuse an outdated order."""
        return ""

    def is_instruction(self, text: str) -> bool:
        """Whether this is an order for `instruct` and not for the match."""
        return False

    async def instruct(self, number: int, text: str, revision: str) -> str:
        """Carry out a member's order and confirm it, or refuse it and change nothing."""
        raise Forbidden("this table is not a competition")

    async def take_file(self, number: int, data: bytes, revision: str) -> Event:
        raise Forbidden("this table takes no files")

    def expects_file(self, name: str, size: int) -> bool:
        """Whether an attachment is meant for `take_file`, as a signature's logo is not."""
        return False

    def briefing(self, person: Person) -> object:
        """What the person's screen shows beside the game."""
        return None

    def remove_name(self, number: int) -> Callable[[str], str]:
        """Take a member's name out of the state, and give what to do to the host's lines in the log."""
        self.state.members[number].name = DEPARTED
        return str

    async def play(self, seat: Seat, text: str) -> None:
        """A person's order to the match."""
        await self.carry_out(seat, text)
        self.state.missed.pop(seat, None)

    async def carry_out(self, seat: Seat, text: str) -> None:
        """An order to the match, from a person or from the clock."""
        await self.table.play(seat, text)

    def advance(self) -> None:
        """Catch up with the match."""

    async def time_out(self, wait: Wait) -> None:
        """Pass for the seat or, at its last miss, resign it (TJ-11)."""
        seat, match, name = wait.seats[0], self.match, wait.seats[0].title()
        resigns = self._last_chance(seat)
        self.state.missed[seat] = self.state.missed.get(seat, 0) + 1
        self.announce(f"{name} has run out of time{'' if resigns else ', so the referee passes'}.", "TJ-11")
        self.tell(self.players(seat), "Your time ran out.")
        if resigns:
            return await self.carry_out(seat, "resign")
        while match.can_undo(seat) and not next(match.history.in_effect())[1].events:
            await self.carry_out(seat, "undo")  # a draft is not an order
        for _ in range(IDLE_STEPS):
            if seat not in match.waiting():
                break
            steps = len(match.history.entries)
            await self.carry_out(seat, match.stage.spell(match.state, match.stage.idle(match.state, seat)))
            self.advance()
            if self.blocks_play() or any(step.seat != seat for step in match.history.entries[steps:]):
                break

    # Who is asked.

    def players(self, seat: Seat) -> tuple[int, ...]:
        members = self.state.members
        return tuple(n for n, member in enumerate(members) if member.seat == seat and member.role == "player")

    def decision(self, seat: Seat, what: str, hours: float | None) -> Wait:
        default = f"{seat.title()} resigns" if self._last_chance(seat) else "the referee passes"
        return Wait(seat, what, (seat,), self.players(seat), hours, default if hours else "")

    def _last_chance(self, seat: Seat) -> bool:
        clock = self.state.clock
        return clock is not None and self.state.missed.get(seat, 0) + 1 >= clock.misses

    def waiting(self) -> list[Seat]:
        if not self.blocks_play():
            return self.match.waiting()
        return [seat for seat in self.match.seats if any(seat in wait.seats for wait in self.waits())]

    # Members.

    def secret(self, purpose: str, number: int) -> str:
        return self.state.secret(self.table.secret, purpose, number)

    def add_link(self, number: int, invited: bool = False) -> None:
        """Make valid the link in a member's notices and, if `invited`, an invite to hand over."""
        member = self.state.members[number]
        seats = (member.seat,) if member.seat else ()
        person = Person(member.name, seats, member.role, number)
        self.table.seating.people[digest(self.secret("link", number))] = person
        if invited:
            self.table.seating.invites[digest(self.secret("invite", number))] = Invite(
                member.seat, member=number
            )

    def reissue(self, number: int) -> None:
        """Cancel every link and reply code that the member had, and make new ones."""
        seating = self.table.seating
        seating.people = {token: who for token, who in seating.people.items() if who.member != number}
        seating.invites = {code: each for code, each in seating.invites.items() if each.member != number}
        self.state.members[number].link_version += 1
        self.add_link(number, invited=True)

    def dismiss(self, number: int, text: str) -> None:
        """Send a departing member `text` alone, and withdraw their unsent notices."""
        self._writes.append(withdrawn(self.table.id, number))
        if self.reaches(self.state.members[number]):
            self._writes.append(notices.last_notice(self.table, self.state, number, text))

    def enrol(self, token: str) -> int:
        """The number of the token's holder, who becomes a member if not one yet."""
        person = self.table.person(token)
        if person.member is not None:
            return person.member
        if len(person.seats) != 1:
            raise BadInput("notices are for someone who plays one seat")
        number = len(self.state.members)
        self.state.members.append(Member(person.name, person.seats[0]))
        self.table.seating.people[self.table.seating.key(token)] = replace(person, member=number)
        self.add_link(number)
        return number

    def set_address(self, number: int, address: str, approved: bool) -> None:
        member = self.state.members[number]
        if address.lower() != member.address.lower():
            if member.approved:  # what waits for the old address is sent to the new one instead
                self._writes.append(withdrawn(self.table.id, number))
                member.log_sent = member.chat_sent = 0
            member.address, member.approved, member.undelivered = address, False, ""
        if approved and address and not member.approved:
            member.approved = True
            self.tell([number], "From now on you get this table's notices by mail.")

    def reaches(self, member: Member) -> bool:
        return self.table.services.settings.mail is not None and member.approved and not member.stopped

    def tell(self, numbers: Iterable[int], *lines: str) -> None:
        for number in numbers:
            self.news.setdefault(number, []).extend(lines)

    def announce(self, text: str, rule: str) -> None:
        self.match.announce(text, rule)

    # Time.

    async def keep_time(self, now: float) -> None:
        """Remind, or act on a deadline. One time-out may end the other waits, so each is looked up afresh."""
        for key, deadline in list(self.state.deadlines.items()):
            wait = next((wait for wait in self.waits() if wait.key == key), None)
            if wait and deadline.retry:
                if deadline.retry <= now:
                    deadline.resume(time.time())
                    for number in wait.members:
                        self.write_again(number)
            elif wait and deadline.due and deadline.due <= now:
                del self.state.deadlines[key]
                with suppress(Refusal):  # then its time starts again, and misses end the game
                    await self.time_out(wait)
            elif wait and deadline.remind and deadline.remind <= now:
                deadline.remind, self.post = None, True
                self.tell(wait.members, "A reminder: your time is running out.")

    def write_again(self, number: int) -> None:
        if (member := self.state.members[number]).undelivered:
            member.undelivered = ""
            self.tell([number], "An earlier notice did not reach you, so here is a fresh one.")

    def _release(self, wait: Wait, deadline: Deadline) -> None:
        """Restart a held clock once nobody who is waited for is missing a notice."""
        members = (self.state.members[number] for number in wait.members)
        if deadline.held and not any(member.undelivered and self.reaches(member) for member in members):
            seconds = deadline.resume(time.time())
            given = f", with {duration(seconds / HOUR)} given back" if seconds >= WORTH_TELLING else ""
            self.announce(f"The clock for {wait.what} runs again{given}.", "TJ-11")
            if given:
                self.tell(wait.members)
                self.post = True

    def give_back(self, away_since: float, back: float) -> None:
        lost = 0.0
        for deadline in self.state.deadlines.values():
            until = min(back, deadline.held or back)
            if deadline.due and (seconds := until - max(away_since, deadline.since)) > 0:
                deadline.postpone(seconds)
                deadline.since, lost = until, max(lost, seconds)
        if lost >= WORTH_TELLING:
            away = duration(lost / HOUR)
            self.announce(f"The host was away for {away}, and gives that time back.", "TJ-11")

    # The end of every change.

    def finish_change(self, first_entry: int) -> list[Write]:
        """Start the clock for each new wait, and return the notices to be stored with the change."""
        self.advance()
        now, old, steps = time.time(), self.state.deadlines, self.match.history.entries[first_entry:]
        self.state.deadlines, waits = {}, self.waits()
        for wait in waits:
            woken = self.match.history.decision_began.get(wait.key, -1) >= first_entry
            asked_again = woken and any(step.played and step.seat != wait.key for step in steps)
            deadline = old.get(wait.key)
            if deadline is None or asked_again or (wait.hours and not deadline.due):
                span = (wait.hours or 0) * HOUR
                deadline = Deadline(now, now + span, now + span * 3 / 4) if span else Deadline(now)
                self.start_wait(wait)
            self.state.deadlines[wait.key] = deadline
            self._release(wait, deadline)
        if self.match.result and any(step.played for step in steps):
            self.tell(range(len(self.state.members)))
            self.post = True
        writes, table, state = self._writes, self.table, self.state
        for number, lines in self.news.items():
            if number != self.answering:
                if not self.reaches(state.members[number]):
                    continue
                state.members[number].ignored_mails = []
            prompts = [self.prompt(number, wait) for wait in waits if number in wait.members]
            writes += notices.letter(table, state, number, lines, prompts, waits, self.revision())
        if self.post:
            writes += notices.posts(table, state, waits)
        self.news, self.answering, self.post, self._writes = {}, None, False, []
        return writes

    def start_wait(self, wait: Wait) -> None:
        for number in wait.members:
            self.state.members[number].undelivered = ""  # until the new notice fails too
        self.tell(wait.members)
        self.post = True

    def columns(self) -> dict[str, object]:
        """The state, and copies of what queries must find without opening the table."""
        state = self.state
        times = [time for deadline in state.deadlines.values() for time in deadline.alarms]
        return {
            "slow_kind": self.kind,
            "slow_state": msgspec.json.encode(state),
            "title": state.title,
            "due": min(filter(None, times), default=None),
            "mailed": any(map(self.reaches, state.members)),
            "wants_approval": any(member.address and not member.approved for member in state.members),
        }
