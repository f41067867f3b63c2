"""What bots and the lab ask of the game. The modules that need NumPy are loaded on first use."""

from collections.abc import Iterable, Sequence
from random import Random

from tablejudge.core.events import Seat
from tablejudge.core.parts import Tactics
from tablejudge.games.bpre.model.orders import Order
from tablejudge.games.bpre.model.pack import Rules
from tablejudge.games.bpre.model.state import ASSAULTER, SEATS, State, side_of
from tablejudge.games.bpre.rules.activations import activating
from tablejudge.games.bpre.rules.step import Play


class BpreTactics(Tactics[State, Order]):
    breadth = 7

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def candidates(self, state: State, seat: Seat, rng: Random) -> Sequence[Order]:
        from tablejudge.games.bpre.bot.choosing import candidates

        return candidates(Play(self.rules, state), SEATS.index(seat), rng)

    def evaluate(self, state: State, seat: Seat) -> float:
        from tablejudge.games.bpre.bot.evaluation import evaluate

        return evaluate(Play(self.rules, state), SEATS.index(seat))

    def played_out(self, start: State, state: State, orders: int) -> bool:
        """At the end of the activation."""
        return state.turn != start.turn or (activating(state) and not state.active)

    def first_player(self, state: State) -> Seat:
        return SEATS[ASSAULTER]

    def fielded(self, state: State, seat: Seat) -> Iterable[str]:
        side = SEATS.index(seat)
        units = (u.kind for n, u in state.units.items() if side_of(n) == side and u.status != "reserve")
        return [*units, *state.sides[side].played]
