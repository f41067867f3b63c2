"""The orders worth a bot's thought, the best first. Search spends nothing on one that stands alone."""

from collections.abc import Callable, Iterable, Sequence
from random import Random

from tablejudge.core.events import Seat
from tablejudge.core.parts import Tactics
from tablejudge.games.vs.bot import attacks, building, effects
from tablejudge.games.vs.bot.worth import prospects
from tablejudge.games.vs.model.orders import ACCEPT, PASS, STEP_OF, YES, Order
from tablejudge.games.vs.model.pack import title_of
from tablejudge.games.vs.model.state import SEATS, State
from tablejudge.games.vs.rules.attacking import Propose
from tablejudge.games.vs.rules.effects.questions import asks_consent
from tablejudge.games.vs.rules.priority import Priority
from tablejudge.games.vs.rules.setup import ChooseInitiative, Mulligan
from tablejudge.games.vs.rules.step import asks, options, top
from tablejudge.games.vs.rules.written import Accept


class VsTactics(Tactics[State, Order]):
    def __init__(self, play: Callable[[State], State]) -> None:
        self.play = play

    def candidates(self, state: State, seat: Seat, rng: Random) -> Sequence[Order]:
        side, step, legal = SEATS.index(seat), top(state), options(self.play(state))
        if len(legal) == 1:
            return legal
        if isinstance(step, Priority):
            good, doubtful = effects.worth_playing(state, side, legal, rng)
            if good and (state.period == "recruit" or (good[0].verb == "flip" and not state.attack)):
                return good[:1]
            return [*good, *_of_the_step(state, side, legal, rng), *doubtful]
        if agreed := self.consent(state, seat):
            return [agreed]
        if isinstance(step, Propose):
            return [order for order in attacks.next_choices(state, side) if order in legal] or legal[:1]
        if isinstance(step, ChooseInitiative | Mulligan):
            return [building.opening(state, side)]
        return effects.answers(state, side, legal, rng)

    def consent(self, state: State, seat: Seat) -> Order | None:
        """A bot takes the player's word for a written card, and for an action by hand."""
        return ACCEPT if asks(self.play(state), Accept) else YES if asks_consent(state) else None

    def evaluate(self, state: State, seat: Seat) -> float:
        return prospects(self.play(state), SEATS.index(seat))

    def played_out(self, start: State, state: State, steps: int) -> bool:
        return state.turn != start.turn

    def fielded(self, state: State, seat: Seat) -> Iterable[str]:
        return map(title_of, state.players[SEATS.index(seat)].fielded)

    def first_player(self, state: State) -> Seat:
        return SEATS[state.initiative ^ (state.turn + 1) % 2]


def _of_the_step(state: State, side: int, options: Sequence[Order], rng: Random) -> list[Order]:
    own = [order for order in options if order.verb in STEP_OF]
    if not own:
        return [PASS]
    if state.period == "resource":
        return [building.resource(state, side, own)]
    if state.period == "recruit":
        return effects.worth_recruiting(state, side, own, rng)
    if state.period == "formation":
        return building.moves(state, side, own)
    return [order for order in attacks.openers(state, side) if order in options] or [PASS]
