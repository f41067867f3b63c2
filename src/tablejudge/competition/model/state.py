"""A competition as it is stored. People are named by their index in `members`."""

from typing import Literal

from msgspec import Struct, field

from tablejudge.competition.model.missions import Mission
from tablejudge.core.events import Seat
from tablejudge.host.correspondence.state import Hours, SlowState


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    """Hours for a turn, for an answer (a defence, a mission or consent) and for flying (TIE-H10, TIE-56)."""

    turn: Hours = 72
    answer: Hours = 48
    flight: Hours = 72


class Team(Struct):
    commander: int
    pilots: list[int]
    craft: dict[str, list[int]] = field(default_factory=dict)
    secret: bool = True
    ready: bool = False


class Entry(Struct, frozen=True):
    """What a pilot handed in, or a judge entered for them."""

    score: int
    working: str
    flags: tuple[str, ...] = ()
    status: Literal["valid", "held", "rejected", "entered"] = "valid"


class Combat(Struct):
    """The dogfights of one attack, which are flown together on one mission (TIE-H06)."""

    mission: Mission | None = None
    agreed: bool = False
    declined: bool = False
    closed: bool = False
    """Whether the time for flying is over."""
    entries: dict[int, Entry] = field(default_factory=dict)
    sent: dict[int, list[str]] = field(default_factory=dict)
    """The fingerprints of each pilot's files."""
    spare: dict[int, list[Entry]] = field(default_factory=dict)
    """Each pilot's other sound files, of which the best counts if their entry is rejected."""
    confirm: bool = False
    """Whether it is settled only at a judge's word (TIE-H22)."""
    reopened: str = ""
    """The `revision` at which it was reopened, if it was. Everyone then knows its first scores."""


class Flown(Struct, frozen=True):
    """One craft's part in a settled dogfight."""

    seat: Seat
    craft: str
    scores: dict[str, int | None]
    """By name, since a place may pass to someone else. A no-show has None."""
    destroyed: bool


class Fought(Struct, frozen=True):
    turn: int
    mission: str
    sides: list[Flown]
    verdict: str


class Settlement(Struct, frozen=True):
    """What is needed to reopen a combat."""

    combat: Combat = field(name="bout")
    before: int
    """The match's last history entry before it was settled."""
    entries: int = field(name="steps")
    """How many entries the match had afterwards."""
    fights: int
    """How many dogfights had been settled before it."""


class Note(Struct, frozen=True):
    time: float
    text: str


class CompetitionState(SlowState, kw_only=True):
    limits: Limits
    usual_mission: Mission
    teams: dict[Seat, Team]
    organiser: int
    deputy: int | None
    squadrons: dict[int, str]
    combat: Combat | None = field(default=None, name="bout")
    combats: int = field(default=0, name="bouts")
    named: Mission | None = None
    """Named with an attack that the defender has yet to answer."""
    files: list[str] = field(default_factory=list)
    """The fingerprints from combats that are settled."""
    record: list[Note] = field(default_factory=list)
    """What the officials have done."""
    extended: int = 0
    """The length of the record after the latest extension."""
    answers: dict[str, str] = field(default_factory=dict)
    """The answers to the officials' latest requests, by a digest of each, so that a repeat is known."""
    fights: list[Fought] = field(default_factory=list)
    settlement: Settlement | None = None
    dealt: dict[int, list[str]] = field(default_factory=dict)
    """The cards dealt at the end of the turn whose combat was last reopened, by that turn's number."""

    @property
    def commanders(self) -> list[int]:
        return [team.commander for team in self.teams.values()]

    @property
    def officials(self) -> tuple[int, ...]:
        return (self.organiser,) if self.deputy is None else (self.organiser, self.deputy)

    @property
    def judges(self) -> tuple[int, ...]:
        """The officials who do not play, and so may know the pilots' secrets."""
        return tuple(number for number in self.officials if not self.members[number].seat)

    def side(self, seat: Seat) -> list[int]:
        return [number for number, member in enumerate(self.members) if member.seat == seat]

    def names(self, numbers: list[int]) -> list[str]:
        return [self.members[number].name for number in numbers]
