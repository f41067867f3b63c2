"""Carrying out a reply's orders in turn, and saying what came of each (TJ-12)."""

import re
from itertools import takewhile

from tablejudge.core.errors import BadInput, Refusal, Unreadable, either, quote
from tablejudge.core.lists import fold
from tablejudge.host.correspondence.slow_play import SlowPlay
from tablejudge.host.correspondence.times import time_zone
from tablejudge.host.errors import Forbidden, Stale
from tablejudge.host.mail.quoting import CHAT, FULL_LINE, SIGNATURE_MARK, is_divider
from tablejudge.host.mail.reading import Reply
from tablejudge.host.mail.recognising import Kind, Notation
from tablejudge.host.players.tokens import digest

MAX_ORDERS = 50
MAX_LINES = 200
MAX_IGNORED = 10
REMEMBERED = 20
LINES_SHOWN = 5

_COMMAND = re.compile(r"(stop|unsubscribe|start|status|help)\W*|(?:time ?)?zone:? (.+)", re.I)
_STANDING = re.compile(r"standing ", re.I)
_GOES_ON = (",", ":", "\\")
_ENDS_SENTENCE = (".", "!", "?", ":")
_FROM_NOTICE = ("* ", "Example:")
_REFUSALS = (Refusal, BadInput, Forbidden, Stale)


class ReplyHandler:
    """One reply at its table. `reply_ticket` and `revision` are those of the notice that it answers."""

    def __init__(self, slow: SlowPlay, number: int, reply_ticket: str, revision: str) -> None:
        self.slow, self.match, self.number = slow, slow.match, number
        self.compute = slow.table.compute
        self.member = slow.state.members[number]
        self.in_time = bool(self.member.seat) and reply_ticket == slow.table.reply_ticket(self.member.seat)
        self.revision = revision
        self.answers: list[str] = []
        self.notation = Notation(slow, self.member.seat if self.member.role == "player" else "")
        self.not_taken: list[str] = []
        self.had_effect = self.played = False
        self.repeatable = True
        """Whether it has done nothing but what is harmless to do twice, such as "stop"."""

    async def handle(self, reply: Reply, code: str) -> None:
        files = [(name, data) for name, data in reply.files if self.slow.expects_file(name, len(data))]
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
            await self._orders(reply, with_file=bool(files))
            self.not_taken += reply.set_aside
        if not self.answers:
            why = "held no order outside its quoted text"
            if reply.fault:
                why = f"could not be read: {reply.fault}"
            self.answers.append(f"Your mail {why}. Nothing was played. [TJ-12]")
        if not_taken := list(filter(fold, self.not_taken)):
            hint = "" if self.had_effect else ' To talk, begin a line with "chat".'
            self.answers.append(f"Not taken as orders: {_listed(not_taken)}.{hint}")
        if not self.repeatable:
            self.member.done = [*self.member.done[-REMEMBERED:], sent]
        self._answer(digest(f"{self.in_time} {words}")[:16])

    def _answer(self, said: str) -> None:
        """Answer, unless the sender seems to be an auto-reply: it repeats itself, or never has any effect."""
        earlier = self.member.ignored_mails
        if self.had_effect or (earlier.count(said) < 2 and len(earlier) < MAX_IGNORED):
            self.member.ignored_mails = [] if self.had_effect else [*earlier, said]
            self.slow.answering = self.number
            self.slow.news[self.number] = [*self.answers, *self.slow.news.get(self.number, ())]

    async def _file(self, name: str, data: bytes) -> None:
        try:
            self.answers.append(str(await self.slow.take_file(self.number, data, self.revision)))
            self.had_effect, self.repeatable = True, False
        except _REFUSALS as error:
            self._refuse(name, error)

    async def _orders(self, reply: Reply, with_file: bool) -> None:
        """Other lines may stand above and below the orders. Among them, one may be a mistyped order."""
        lines, notation = reply.lines, self.notation
        at, done, begun = 0, 0, False
        obstacle = ""
        while at < min(len(lines), MAX_LINES) and done < MAX_ORDERS and not is_divider(lines[at]):
            line, end = " ".join(lines[at].split()), at + 1
            above, below = "".join(lines[at - 1 : at]), "".join(lines[end : end + 1])
            runs_on = reply.hard_wrapped and len(above) >= FULL_LINE and not above.endswith(_ENDS_SENTENCE)
            runs_on = runs_on and (above in self.not_taken or bool(CHAT.match(above)))
            is_command = _is_command(line) and (not runs_on or bool(CHAT.match(above) and CHAT.match(line)))
            kind = Kind.ORDER if is_command else await self.compute(self._kind, line, below, with_file)
            # A doubtful line that opens the mail is tried, so that the refusal says what is wrong with it.
            if kind is Kind.PROSE or (kind is Kind.DOUBTFUL and self.answers):
                if (begun or kind is Kind.DOUBTFUL) and fold(line) and not with_file:
                    obstacle = obstacle or line
                self.not_taken.append(line)
                at = end
                continue
            if obstacle and not is_command:
                self.answers.append(
                    f"Not played, since {quote(obstacle)} above may be a mistyped order: "
                    f"{_listed(lines[at:])}. Send the orders with nothing between them. [TJ-12]"
                )
                return
            try:
                if is_command:
                    self.answers.append(await self.compute(self._run_command, line, reply.flowed))
                elif notation.begins_list(line):
                    rest = list(takewhile(lambda x: not _is_command(x), lines[at:]))
                    end = at + await self.compute(notation.list_length, rest)
                    await self._submit_list(lines[at:end], signed=SIGNATURE_MARK in reply.set_aside)
                else:
                    line, end = _whole_order(lines, at)
                    below = "".join(lines[end : end + 1])
                    await self.compute(self._require_plain, line, above if runs_on else "", below)
                    await self._carry_out(line)
            except _REFUSALS as error:
                self._refuse(line, error)
                if any(lines[end:]):
                    self.answers.append(f"Not played: {_listed(lines[end:])}.")
                return
            at, done, begun = end, done + 1, begun or not is_command
        if at < len(lines) and not is_divider(lines[at]):
            self.answers.append(f"Only {MAX_ORDERS} orders in the first {MAX_LINES} lines are read. [TJ-12]")
        self.not_taken += lines[at:]

    def _kind(self, line: str, below: str, with_file: bool) -> Kind:
        if with_file or not line:
            return Kind.ORDER if self.slow.is_instruction(line) else Kind.PROSE
        return self.notation.kind(line, below=below)

    def _require_plain(self, text: str, unfinished: str, below: str) -> None:
        """Refuse what only a guess could make an order of. It may be the end of `unfinished`."""
        if text.startswith(_FROM_NOTICE):
            raise Unreadable("write the order alone on its line, with nothing before it")
        if fold(text) == "resign" and "?" in text:
            raise Unreadable('to resign, write "resign" alone', "TJ-12")
        if unfinished and not (CHAT.match(unfinished) and self.notation.has_marks(text)):
            raise Unreadable(
                "it may be the end of the sentence above; leave an empty line before it", "TJ-12"
            )
        whole = not below or _is_command(below) or self.slow.is_instruction(text)
        if not whole and self.notation.is_broken(text, below):
            raise Unreadable(
                "the next line may be the rest of it; write an order on one line, or end each of its lines "
                'but the last with "\\"',
                "TJ-12",
            )

    async def _submit_list(self, lines: list[str], signed: bool) -> None:
        name, text = self.match.game.list_name, "\n".join(lines).strip()
        listed = "".join(text.split(maxsplit=1)[1:])
        entries = await self.compute(self.notation.entries, listed)
        unknown = [entry.name for entry in entries if not entry.known and not entry.details]
        last_paragraph = await self.compute(self.notation.entries, listed.rpartition("\n\n")[2])
        last = [entry.name for entry in last_paragraph]
        if unknown and unknown == last and len(last) < len(entries) and not signed:
            raise Unreadable(
                f"{quote(unknown[0])} is not known, and may be part of a signature; "
                f'write "{SIGNATURE_MARK}" on the line below your {name}',
                "TJ-12",
            )
        await self._carry_out(text, shown=lines[0])
        if entries:
            strange = f" Not known: {_listed(unknown)}." if unknown else ""
            report = await self.compute(self.match.game.contents.check_list, listed, self.member.seat)
            self.answers.append(f"Your {name}: {report.summary.rstrip('.')}.{strange}")

    def _refuse(self, text: str, error: Exception) -> None:
        rule, why = (error.rule, error.message) if isinstance(error, Refusal) else ("TJ-12", str(error))
        self.answers.append(f"Refused {quote(text, 200)}: {why}. [{rule}]")

    async def _carry_out(self, text: str, shown: str = "") -> None:
        if self.slow.is_instruction(text):
            self.answers.append(await self.slow.instruct(self.number, text, self.revision))
        else:
            await self._play(text)
            self.answers.append(f"Played {quote(shown or text, 200)}.")
        self.had_effect, self.repeatable = True, False

    async def _play(self, text: str) -> None:
        seat = self.member.seat
        if self.member.role != "player":
            raise Forbidden('only a commander gives orders; write "chat" before words for your team')
        if not _STANDING.match(text):
            if not self.in_time:
                raise Stale("the game has moved on since the notice that you answered; reply to this one")
            if self.played and seat not in self.slow.waiting():
                raise Stale("an answer from someone else is needed first")
        await self.slow.play(seat, text)
        self.played = self.played or not _STANDING.match(text)

    def _run_command(self, text: str, flowed: list[str]) -> str:
        slow, member = self.slow, self.member
        if talk := CHAT.fullmatch(text):
            members = slow.state.members
            mates = [n for n, other in enumerate(members) if other.seat == member.seat and n != self.number]
            if not member.seat:
                hint = '; to speak to everyone, write "announce" and your words'
                raise Forbidden(
                    f"the chat is for the players{hint if slow.is_instruction('announce') else ''}"
                )
            if order := self.notation.order_in_chat(talk[1], flowed, public=not mates):
                raise Unreadable(
                    f"it was not said, since {quote(order)} may be an order; leave an empty line before an "
                    "order, or use other words",
                    "TJ-12",
                )
            slow.table.chat.add(member.name, member.seat, talk[1], team=bool(mates))
            slow.tell(mates)
            self.had_effect, self.repeatable = True, False
            return f"Said to {'your team' if mates else 'the table'}."
        found = _COMMAND.fullmatch(text)
        assert found
        if found[2]:
            member.zone = time_zone(found[2])
            return f"Your times are now given for {member.zone}."
        if (word := found[1].lower()) in ("status", "help"):
            return "Here is how things stand."
        if member.stopped != (stop := word != "start"):
            member.stopped, self.had_effect = stop, True
        return 'Your notices have stopped. Reply "start" to get them again.' if stop else "Notices are on."


def asks_to_stop(reply: Reply) -> bool:
    commands = (_COMMAND.fullmatch(line.strip()) for line in reply.lines[:MAX_LINES])
    return any(found and fold(found[0]) in ("stop", "unsubscribe") for found in commands)


def _is_command(line: str) -> bool:
    return bool(CHAT.fullmatch(line) or _COMMAND.fullmatch(line))


def _whole_order(lines: list[str], start: int) -> tuple[str, int]:
    """The order at `start`, with the lines that its own punctuation says it goes on in, and where it ends."""
    end = start + 1
    while end < len(lines) and lines[end - 1].endswith(_GOES_ON):
        # Some programs make a paragraph of every line.
        end += 2 if not lines[end] and lines[end - 1].endswith("\\") else 1
    return " ".join(word for line in lines[start:end] for word in line.removesuffix("\\").split()), end


def _listed(lines: list[str]) -> str:
    lines = list(filter(None, lines))
    more = [f"{len(lines) - LINES_SHOWN} more"] if len(lines) > LINES_SHOWN else []
    return either([*map(quote, lines[:LINES_SHOWN]), *more], "and")
