"""A table's match, people and chat. `Table` adds the lock and the storing, and slow play works on this."""

from collections.abc import Callable
from random import SystemRandom
from typing import Any, TypeVar

import msgspec

from tablejudge.core.chance import Outcome, Question, Unanswered, recorded
from tablejudge.core.errors import Refusal
from tablejudge.core.events import Event, Seat
from tablejudge.core.lists import MAX_LIST
from tablejudge.host.errors import DELETED, Forbidden, Stale, UnknownToken
from tablejudge.host.players.chat import ChatLog
from tablejudge.host.players.offers import Offer
from tablejudge.host.players.people import Person
from tablejudge.host.players.seating import Seating
from tablejudge.host.players.tokens import derive
from tablejudge.host.services import Services
from tablejudge.host.workers import live_outcome
from tablejudge.match.list_choice import checked_list, rated_problems
from tablejudge.match.match import Match

T = TypeVar("T")

NOT_BEGUN = "a rated game begins once everyone has sat down"


class TableState:
    def __init__(self, services: Services, id: str, secret: str, match: Match, bots: dict[Seat, str]) -> None:
        self.services, self.id, self.secret, self.match, self.bots = services, id, secret, match, bots
        self.seating, self.chat = Seating(secret), ChatLog()
        self.offer: Offer | None = None
        self.deleted = False

    @property
    def full(self) -> bool:
        """Whether everyone has sat down. No clock runs before that."""
        invites = self.seating.invites.values()
        return not (self.offer and self.offer.pending) and all(invite.claimed for invite in invites)

    @property
    def rated(self) -> bool:
        return bool(self.offer and self.offer.rated)

    @property
    def declined(self) -> bool:
        return bool(self.offer and self.offer.declined)

    @property
    def start_is_hidden(self) -> bool:
        """Nobody sees a rated game's toss or deal before it is sure to be played, or they could pick one."""
        return self.rated and not self.full and self.match.stage is self.match.game

    @property
    def on_hold(self) -> bool:
        return self.declined or self.start_is_hidden

    def log(self, seat: Seat | None) -> list[Event]:
        return [] if self.start_is_hidden else self.match.history.heard_by(self.match.viewer(seat))

    def view(self, seat: Seat | None) -> Any:
        """None while the start is hidden."""
        match = self.match
        return None if self.start_is_hidden else match.stage.view(match.state, match.viewer(seat))

    def players(self) -> dict[Seat, str | None]:
        """The id of each seat's player, if it has one."""
        held = (who for who in self.seating.people.values() if who.player and who.role == "player")
        return dict.fromkeys(self.match.seats) | {seat: who.player for who in held for seat in who.seats}

    def asked_for_take_back(self) -> tuple[Seat, ...]:
        request = self.match.history.status.request
        return request.undecided if request and not self.match.result else ()

    def accept(self, *seats: Seat) -> None:
        """Take up the offer. A live game must not start its clock on someone who has gone home."""
        if (offer := self.offer) is None or (taken := offer.taken(*seats)) == offer:
            return
        for seat, player in self.players().items() if offer.live else ():
            if (
                player
                and seat not in (*seats, *offer.undecided)
                and not self.services.presence.is_here(player)
            ):
                name = next(who.name for who in self.seating.people.values() if who.player == player)
                raise Stale(f"{name} has left for now, and this is a live table")
        self.offer = taken

    def _check_rated_list(self, seat: Seat, text: str) -> None:
        match = self.match
        try:
            listed = checked_list(
                match.game, seat, *match.stage.parse(match.state, seat, text.strip()[:MAX_LIST])
            )
        except Refusal:
            return  # it is another order, or the match will refuse it
        for problem in rated_problems(match.game.contents.check_list(listed, seat)):
            raise Refusal(problem.rule, problem.message)

    def _require_begun(self) -> None:
        if self.on_hold:
            raise Forbidden("the offer was declined" if self.declined else NOT_BEGUN)

    def person(self, token: str) -> Person:
        if self.deleted:
            raise UnknownToken(DELETED)
        return self.seating.person(token)

    def seat_of(self, person: Person, typed: str) -> Seat:
        if (seat := self.match.seat(typed)) not in person.seats:
            raise Forbidden(f"{seat.title()} is not your seat")
        self._require_begun()
        return seat

    def viewed_seat(self, person: Person, seat: str | None) -> Seat | None:
        """The seat named, or else the person's only seat. None is the spectator's view."""
        if seat is None:
            return person.seats[0] if len(person.seats) == 1 and not self.on_hold else None
        return self.seat_of(person, seat)

    def commanded_seat(self, person: Person, typed: str) -> Seat:
        seat = self.seat_of(person, typed)
        if person.role != "player":
            raise Forbidden("only the commander gives orders; advise them in the team chat")
        return seat

    def bot_to_move(self) -> Seat | None:
        seats = [] if self.declined else [*self.asked_for_take_back(), *self.match.waiting()]
        return next((seat for seat in seats if seat in self.bots), None)

    def ticket(self, seat: Seat) -> str:
        """An opaque id for the seat's present decision. It stays the same until the seat is next asked."""
        return derive(self.secret, seat, self.match.history.decision_began.get(seat, 0))

    def reply_ticket(self, seat: Seat) -> str:
        """The ticket and any pending take-back. A mailed order is played only while these are unchanged."""
        request = self.match.history.status.request
        return self.ticket(seat) + (derive(self.secret, request.back_to) if request else "")

    async def compute(self, work: Callable[..., T], *arguments: Any) -> T:
        """Run the game's rules, while holding the lock, without holding up other tables."""
        if self.match.game.quick:
            return work(*arguments)
        return await self.services.threads.run(work, *arguments)

    async def play(self, seat: Seat, text: str) -> None:
        """Slow chance, such as physics, goes to a worker, and the order starts again with its outcome."""
        self._require_begun()
        if self.rated and self.match.stage is not self.match.game:
            await self.compute(self._check_rated_list, seat, text)
        self.accept(seat)  # an order accepts an offer too, as by mail
        known: list[Outcome] = []
        while True:
            try:
                return await self.compute(self.match.play, seat, text, recorded(known, _answer_if_quick))
            except Unanswered as pause:
                value = await self.services.physics_workers.run(live_outcome, pause.question.live)
                known = [*pause.so_far, Outcome(pause.question.kind, msgspec.to_builtins(value))]


def _answer_if_quick(question: Question[Any]) -> Any:
    if question.slow:
        raise Unanswered(question)
    return question.live(SystemRandom())
