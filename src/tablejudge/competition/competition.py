"""A competition as a kind of slow play: line-ups, then turns, with a combat whenever scores are needed."""

from collections.abc import Callable
from typing import ClassVar

from tablejudge.competition.interface import briefing, prompts
from tablejudge.competition.model.pilots import ENDINGS, READERS
from tablejudge.competition.model.state import CompetitionState
from tablejudge.competition.rules import flights, leaving, orders, settling, waits
from tablejudge.competition.rules.game_master import GameMaster
from tablejudge.core.errors import Refusal, either
from tablejudge.core.events import Event, Seat
from tablejudge.core.lists import fold
from tablejudge.games.battlechess.model.state import SEATS
from tablejudge.host.correspondence.state import Headline, Prompt, SlowState, Wait
from tablejudge.host.players.people import Person
from tablejudge.host.storage.store import Write


class Competition(GameMaster):
    kind: ClassVar[str] = "competition"
    state_type: ClassVar[type[SlowState]] = CompetitionState
    order_words: ClassVar[tuple[str, ...]] = orders.WORDS

    def waits(self) -> list[Wait]:
        return waits.current(self)

    def prompt(self, number: int, wait: Wait) -> Prompt:
        return super().prompt(number, wait) if wait.key in SEATS else prompts.prompt(self, number, wait)

    def briefing(self, person: Person) -> object:
        return briefing.briefing(self, person.member)

    def start_wait(self, wait: Wait) -> None:
        super().start_wait(wait)
        if wait.key == self.sides[0]:
            self.tell(self.state.side(wait.key))  # TIE-06

    def finish_change(self, first_entry: int) -> list[Write]:
        writes, pending = super().finish_change(first_entry), self.waits()
        self.state.headline = Headline(
            either((wait.what for wait in pending if wait.members), "and") if pending else "",
            {number: prompts.subject(self, wait) for wait in pending for number in wait.members},
        )
        return writes

    def remove_name(self, number: int) -> Callable[[str], str]:
        return leaving.remove_name(self.state, number)

    def is_instruction(self, text: str) -> bool:
        return orders.is_instruction(text)

    async def instruct(self, number: int, text: str, revision: str) -> str:
        return orders.carry_out(self, number, text, revision)

    def expects_file(self, name: str, size: int) -> bool:
        return size in READERS or name.lower().endswith((*ENDINGS, ".zip", ".rar", ".7z"))

    async def take_file(self, number: int, data: bytes, revision: str) -> Event:
        state, combat = self.state, self.state.combat
        if combat is None or number not in self.pilots():
            raise Refusal("TIE-55", "you have no mission to fly at present")
        self.require_current(revision)
        if combat.closed:
            raise Refusal("TIE-H10", "the deadline for this dogfight has passed")
        if not flights.may_send(combat, number):
            raise Refusal(settling.RULE, "the scores have been shown, so yours cannot be bettered")
        answer = flights.hand_in(state, combat, number, data)
        if number in flights.held(combat) or combat.confirm:
            self.tell(state.judges)
        self.advance()
        return answer

    async def play(self, seat: Seat, text: str) -> None:
        word = fold(text[:40])
        if word.startswith(("score", "noshow")):
            raise Refusal("TIE-57", "a score comes only from a pilot file, or from the organiser")
        if word == "takeback":
            raise Refusal("TJ-05", "a competition has no take-backs")
        if self.blocks_play() and word != "resign" and not word.startswith("standing"):
            wanted = either((wait.what for wait in self.waits()), "and")
            raise Refusal("TIE-39" if self.state.combat else "TIE-08", f"the game is waiting for {wanted}")
        await super().play(seat, text)
        self.advance()

    async def carry_out(self, seat: Seat, text: str) -> None:
        self.play_with_same_deal(seat, text)

    def advance(self) -> None:
        settling.advance(self)

    async def time_out(self, wait: Wait) -> None:
        if wait.key in SEATS:
            return await super().time_out(wait)
        self.announce(f"The time for {wait.what} has run out.", "TIE-H10")
        self.tell(wait.members, "Your time ran out.")
        if (combat := self.state.combat) is None:
            self.fix_lineup(wait.seats[0])
        elif wait.key == "mission":
            self.name_mission(combat, self.state.usual_mission)
        elif wait.key == "consent":
            self.consent(combat, given=False)
        else:
            combat.closed = True
            self.tell(self.state.judges if flights.held(combat) else ())  # a rejection now settles it
        self.advance()
