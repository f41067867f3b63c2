"""What the organiser and the deputy can do. All of it goes on the record (TIE-H20)."""

import re
import time
from typing import TYPE_CHECKING

import msgspec

from tablejudge.competition import flights
from tablejudge.competition.books import Books, Bout, Entry
from tablejudge.competition.roster import Contact, tidy, whole_number
from tablejudge.core.errors import BadInput, Refusal, Unreadable, either, quote
from tablejudge.core.lists import fold
from tablejudge.games.battlechess.dogfight import MAX_SCORE
from tablejudge.host.errors import NotYours
from tablejudge.host.ledger import HOUR, Deadline, Member
from tablejudge.host.times import duration

if TYPE_CHECKING:
    from tablejudge.competition.game_master import GameMaster

RULE = "TIE-H20"
MAX_EXTENSION = 720
MAX_RECORD = 2_000

_SPAN = re.compile(r"(?:by )?(\d{1,4}(?:\.\d{1,3})?) ?(?:h|hours?|(d|days?))?", re.I)


def _official(books: Books, number: int) -> str:
    if number not in books.officials:
        raise NotYours("only the organiser or the deputy can do that")
    if len(books.record) >= MAX_RECORD:
        raise Refusal(RULE, f"the officials may step in {MAX_RECORD:,} times")
    return f"The {'organiser' if number == books.organiser else 'deputy'}, {books.members[number].name},"


def extend(master: "GameMaster", number: int, words: str) -> str:
    books, who, found = master.ledger, _official(master.ledger, number), _SPAN.fullmatch(words)
    hours = float(found[1]) * (24 if found[2] else 1) if found else 0
    if not 0 < hours <= MAX_EXTENSION:
        raise Unreadable(f'write "extend 24 hours" or "extend 2 days", up to {MAX_EXTENSION // 24} days')
    if books.bout and books.bout.closed:
        books.bout.closed, books.deadlines["flights"] = False, Deadline(time.time(), time.time())
    for deadline in books.deadlines.values():
        deadline.postpone(hours * HOUR)
        if deadline.due and not deadline.remind:
            deadline.remind = deadline.due - hours * HOUR / 4
    concerned = [member for want in master.wants() for member in want.members]
    master.put_on_record(
        f"{who} extends the deadline by {duration(hours)}.", [*concerned, *_commanders(books)]
    )
    return f"The deadline is extended by {duration(hours)}."


def _commanders(books: Books) -> list[int]:
    return [team.commander for team in books.teams.values()]


def _pilot(master: "GameMaster", number: int, name: str) -> tuple[Bout, int]:
    books = master.ledger
    _official(books, number)
    if number not in books.judges:
        raise Refusal(RULE, "an organiser who plays leaves the scores to the deputy")
    pilots = {fold(books.members[pilot].name): pilot for pilot in master.pilots()}
    if books.bout is None or fold(name) not in pilots:
        flying = either(books.names(master.pilots()), "and") if pilots else "nobody"
        raise Refusal(RULE, f"{quote(name)} is not in an unsettled dogfight; now flying: {flying}")
    return books.bout, pilots[fold(name)]


def _rule(master: "GameMaster", number: int, pilot: int, entry: Entry, deed: str, told: str) -> str:
    """The record names the craft and no figure, since the pilot may be a secret and the score is sealed."""
    books = master.ledger
    assert books.bout
    books.bout.entries[pilot] = entry
    craft = next(flight for flight in master.flying() if pilot in flight.crew)
    master.put_on_record(f"{_official(books, number)} {deed} for {craft}.", _commanders(books))
    master.tell([pilot], told)
    return "That is on the record."


def accept(master: "GameMaster", number: int, words: str) -> str:
    bout, pilot = _pilot(master, number, words)
    if pilot not in flights.held(bout):
        raise Refusal("TIE-H11", "no file of that pilot's is held")
    entry = msgspec.structs.replace(bout.entries[pilot], status="valid")
    return _rule(master, number, pilot, entry, "accepts a held file", "Your file has been accepted.")


def reject(master: "GameMaster", number: int, words: str) -> str:
    bout, pilot = _pilot(master, number, words)
    if pilot not in bout.entries:
        raise Refusal("TIE-H11", "that pilot has handed in nothing")
    entry = msgspec.structs.replace(bout.entries[pilot], status="rejected")
    return _rule(master, number, pilot, entry, "rejects an entry", "Your entry has been rejected.")


def enter(master: "GameMaster", number: int, words: str) -> str:
    name, _, figure = words.rpartition(":" if ":" in words else " ")
    bout, pilot = _pilot(master, number, name)
    if abs(score := whole_number(figure.strip())) > MAX_SCORE:
        raise BadInput(f"a score is at most {MAX_SCORE:,}")
    entry = Entry(score, f"{score:,}, entered by {master.ledger.members[number].name}", (), "entered")
    deed = "corrects a score" if pilot in bout.entries else "enters a score"
    return _rule(master, number, pilot, entry, deed, f"Your score is {entry.working}.")


def looks_after(books: Books, official: int, number: int) -> bool:
    """Whoever hands out a link could use it, so one who plays looks after their own team-mates alone."""
    own, member = books.members[official], books.members[number]
    return official in books.judges or (member.seat == own.seat and member.role != "player")


def _charge(books: Books, official: int, number: int) -> Member:
    _official(books, official)
    if not 0 <= number < len(books.members):
        raise BadInput("there is no such person")
    if number == official or not looks_after(books, official, number):
        raise NotYours("another official must do that, since it concerns you or secrets that are not yours")
    return books.members[number]


def reissue(master: "GameMaster", official: int, number: int) -> None:
    books, member = master.ledger, _charge(master.ledger, official, number)
    master.reissue(number)
    text = f"{_official(books, official)} gives {member.name} a new link, and the old one no longer works."
    master.put_on_record(text, [number, *master.players(member.seat)])


def replace(master: "GameMaster", official: int, number: int, contact: Contact, approved: bool) -> None:
    """The newcomer takes over the place as it stands: its command, its craft and any score handed in."""
    books, old, contact = master.ledger, _charge(master.ledger, official, number), tidy(contact)
    if any(same_person(contact, other) for other in books.members if other is not old):
        raise BadInput(f"{contact.name}, or that address, already has a place in this competition")
    same = contact.name == old.name
    deed = f"changes the address of {old.name}" if same else f"replaces {old.name} with {contact.name}"
    text = f"{_official(books, official)} {deed}."
    master.dismiss(number, text)
    books.members[number] = Member(
        contact.name, old.seat, old.role, zone=contact.zone or old.zone, issue=old.issue
    )
    master.reissue(number)
    master.set_address(number, contact.address, approved)
    master.put_on_record(text, [number, *(books.side(old.seat) if old.seat else _commanders(books))])


def same_person(one: Contact, other: Contact | Member) -> bool:
    return fold(one.name) == fold(other.name) or one.address.lower() == other.address.lower() != ""
