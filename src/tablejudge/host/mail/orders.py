"""Carrying out a reply's orders in turn, and saying what came of each (TJ-12)."""

import re

from tablejudge.core.errors import BadInput, Refusal, Unreadable, quote
from tablejudge.core.lists import fold
from tablejudge.host.errors import NotYours, Stale
from tablejudge.host.mail.reading import Reply
from tablejudge.host.people import digest
from tablejudge.host.steward import Steward
from tablejudge.host.times import time_zone

MAX_ORDERS = 50
MAX_FRUITLESS = 10
REMEMBERED = 20
WRAPPED_LINES = 6
LONG_LINE = 55

_TALK = re.compile(r"chat\b:? *(.+)", re.I)
_OWN = re.compile(r"(stop|unsubscribe|start|status|help)\W*|(?:time ?)?zone:? (.+)", re.I)
_STANDING = re.compile(r"standing ", re.I)


class Sitting:
    """One reply at its table. `moment` and `matter` are what the notice that it answers had asked."""

    def __init__(self, steward: Steward, number: int, moment: str, matter: str) -> None:
        self.steward, self.match, self.number = steward, steward.match, number
        self.member = steward.ledger.members[number]
        self.in_time = bool(self.member.seat) and moment == steward.moment(self.member.seat)
        self.matter = matter
        self.answers: list[str] = []
        self.fruitful = self.played = False

    async def hear(self, reply: Reply, code: str) -> None:
        files = [(name, data) for name, data in reply.files if self.steward.expects_file(name, len(data))]
        words = repr((reply.lines, [digest(data) for _, data in files]))
        if (sent := digest(code + words)[:16]) in self.member.done:
            self.answers.append(
                "This mail repeats one that has been played, so it is not played again. [TJ-12]"
            )
        elif len(files) > 1:
            self.answers.append("Refused: send one file at a time. [TJ-12]")
        else:
            if files:
                await self._file(*files[0])
            await self._orders(list(reply.lines), remarks_allowed=bool(files))
        if not self.answers:
            why = (
                f"could not be read: {reply.fault}"
                if reply.fault
                else "held no order outside its quoted text"
            )
            self.answers.append(f"Your mail {why}. Nothing was played. [TJ-12]")
        if self.fruitful and (files or not all(map(_OWN.fullmatch, reply.lines))):
            self.member.done = [*self.member.done[-REMEMBERED:], sent]
        self._answer(digest(f"{self.in_time} {words}")[:16])

    def _answer(self, said: str) -> None:
        """But not to a robot that hides its nature: that repeats itself, or never gets anything done."""
        earlier = self.member.fruitless
        if self.fruitful or (earlier.count(said) < 2 and len(earlier) < MAX_FRUITLESS):
            self.member.fruitless = [] if self.fruitful else [*earlier, said]
            self.steward.answering = self.number
            self.steward.news[self.number] = [*self.answers, *self.steward.news.get(self.number, ())]

    async def _file(self, name: str, data: bytes) -> None:
        try:
            self.answers.append(await self.steward.take_file(self.number, data, self.matter))
            self.fruitful = True
        except (Refusal, BadInput, NotYours, Stale) as error:
            self._refuse(name, error)

    async def _orders(self, lines: list[str], remarks_allowed: bool) -> None:
        for _ in range(MAX_ORDERS):
            if not lines:
                return
            text = self._next(lines)
            if remarks_allowed and not self._is_errand(text) and not self.steward.knows(text):
                break  # "here is my file"
            try:
                self.answers.append(await self._carry_out(text))
            except (Refusal, BadInput, NotYours, Stale) as error:
                self._refuse(text, error)
                break
        if lines:
            more = f" and {len(lines) - 1} more lines" * (len(lines) > 1)
            self.answers.append(
                f"Not {'read as an order' if remarks_allowed else 'played'}: {quote(lines[0])}{more}."
            )

    def _refuse(self, text: str, error: Exception) -> None:
        rule, why = (error.rule, error.message) if isinstance(error, Refusal) else ("TJ-12", str(error))
        self.answers.append(f"Refused {quote(text, 200)}: {why}. [{rule}]")

    def _is_errand(self, text: str) -> bool:
        return bool(_TALK.fullmatch(text) or _OWN.fullmatch(text))

    def _next(self, lines: list[str]) -> str:
        """Take the next order off `lines`, with whatever a mail program wrapped onto the lines after it."""
        first, count = lines[0], 1
        if self.match.stage is not self.match.game and fold(first).startswith(self.match.game.list_name):
            text, lines[:] = "\n".join(lines), []
            return text
        if _TALK.fullmatch(first):
            while count < len(lines) and len(lines[count - 1]) >= LONG_LINE:
                count += 1
        elif not self._is_errand(first):
            joins = range(min(len(lines), WRAPPED_LINES), 1, -1)
            count = next((n for n in joins if self._is_one_order(lines[:n])), 1)
            while count < len(lines) and lines[count - 1].endswith((",", ":", "-")):
                count += 1
        text, lines[:count] = " ".join(lines[:count]), []
        return text

    def _is_one_order(self, lines: list[str]) -> bool:
        """Half of an order may be legal by itself, so the longest reading is tried first."""
        if self.steward.knows(lines[0]) or self.member.seat not in self.match.waiting():
            return False
        try:
            self.match.preview(self.member.seat, " ".join(lines))
        except Unreadable:
            return False
        except Refusal:
            return all(len(line) >= LONG_LINE for line in lines[:-1])
        return True

    async def _carry_out(self, text: str) -> str:
        if self._is_errand(text):
            return self._errand(text)
        if self.steward.knows(text):
            answer = await self.steward.instruct(self.number, text, self.matter)
        else:
            await self._play(text)
            answer = f"Played {quote(text, 200)}."
        self.fruitful = True
        return answer

    async def _play(self, text: str) -> None:
        seat = self.member.seat
        if self.member.role != "player":
            raise NotYours('only a commander gives orders; write "chat" before words for your team')
        if not _STANDING.match(text):
            if not self.in_time:
                raise Stale("the game has moved on since the notice that you answered; reply to this one")
            if self.played and seat not in self.steward.waiting():
                raise Stale("an answer from someone else is needed first")
        await self.steward.play(seat, text)
        self.played = self.played or not _STANDING.match(text)

    def _errand(self, text: str) -> str:
        steward, member = self.steward, self.member
        if talk := _TALK.fullmatch(text):
            members = steward.ledger.members
            mates = [n for n, other in enumerate(members) if other.seat == member.seat and n != self.number]
            if not member.seat:
                raise NotYours("the chat is for the players")
            steward.table.remark(member.name, member.seat, talk[1], team=bool(mates))
            steward.tell(mates)
            self.fruitful = True
            return f"Said to {'your team' if mates else 'the table'}."
        found = _OWN.fullmatch(text)
        assert found
        if found[2]:
            member.zone = time_zone(found[2])
            return f"Your times are now given for {member.zone}."
        if (word := found[1].lower()) in ("status", "help"):
            return "Here is how things stand."
        self.fruitful = self.fruitful or member.stopped != (word != "start")
        member.stopped = word != "start"
        return (
            'Your notices have stopped. Reply "start" to get them again.'
            if member.stopped
            else "Notices are on."
        )
