"""Who must fly in a bout, and what their entries come to (TIE-55 to TIE-57, TIE-H09 to TIE-H11)."""

from msgspec import Struct

from tablejudge.competition.books import Books, Bout, Entry
from tablejudge.competition.pilots import TITLES, read_pilot
from tablejudge.core.errors import BadInput, Refusal, either
from tablejudge.core.events import Seat
from tablejudge.games.battlechess.state import SEATS
from tablejudge.games.battlechess.view import View

MAX_FILES = 10


class Flight(Struct, frozen=True):
    """One side of one dogfight."""

    seat: Seat
    craft: str
    crew: list[int]
    handicap: str

    def __str__(self) -> str:
        return f"{self.seat.title()}'s {self.craft}"


def pairings(books: Books, view: View) -> list[tuple[Flight, Flight]]:
    """The attacker and the defender of each dogfight."""

    def flight(seat: Seat, craft: str, handicap: str) -> Flight:
        return Flight(seat, craft, books.teams[seat].craft[craft], handicap)

    defence = SEATS[SEATS.index(view.turn) ^ 1]
    return [
        (flight(view.turn, f.attacker, f.handicaps[0]), flight(defence, f.defender, f.handicaps[1]))
        for f in view.fights
    ]


def billed(books: Books, flight: Flight, reader: Seat = "") -> str:
    """A craft with its pilots' names, unless they are a secret from the reader (TIE-09)."""
    hidden = books.teams[flight.seat].secret and reader != flight.seat
    return str(flight) if hidden else f"{flight} ({either(books.names(flight.crew), 'and')})"


def missing(bout: Bout, flight: Flight) -> list[int]:
    entries = bout.entries
    return [pilot for pilot in flight.crew if pilot not in entries or entries[pilot].status == "rejected"]


def held(bout: Bout) -> list[int]:
    return [pilot for pilot, entry in bout.entries.items() if entry.status == "held"]


def best(bout: Bout, flight: Flight) -> Entry | None:
    entries = [bout.entries[pilot] for pilot in flight.crew if pilot not in missing(bout, flight)]
    return max(entries, key=lambda entry: entry.score, default=None)


def hand_in(books: Books, bout: Bout, pilot: int, data: bytes) -> Entry:
    """A later file replaces an earlier one, unless a judge has that in hand."""
    assert bout.mission
    try:
        file = read_pilot(data)
    except BadInput as error:
        raise Refusal("TIE-H11", str(error)) from None
    if file.game != bout.mission.game:
        wrong = f"{TITLES[file.game]}, and the mission is {bout.mission}"
        raise Refusal("TIE-H11", f"the file is from the wrong game: it is from {wrong}")
    sent, earlier = bout.sent.get(pilot, []), bout.entries.get(pilot)
    if earlier and sent[-1:] == [file.fingerprint] and earlier.status in ("valid", "held"):
        return earlier
    if earlier and earlier.status in ("held", "entered"):
        raise Refusal("TIE-H11", "your score is in a judge's hands, so it cannot be replaced by a file")
    if len(sent) >= MAX_FILES:
        raise Refusal("TIE-H11", f"a pilot may send {MAX_FILES} files for one dogfight")
    flags = list(file.flags)
    if file.difficulty not in (None, bout.mission.difficulty):
        flags.append(f"it was flown on {file.difficulty}, and the mission is on {bout.mission.difficulty}")
    if any(file.fingerprint in seen for seen in (books.files, *bout.sent.values())):
        flags.append("the same flight has been handed in before")
    bout.sent[pilot] = [*sent, file.fingerprint]
    bout.entries[pilot] = Entry(file.hak, file.working, tuple(flags), "held" if flags else "valid")
    return bout.entries[pilot]
