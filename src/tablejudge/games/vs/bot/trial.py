"""Judging an order by playing it out on a copy of the table, so that a bot can use any automatic card."""

from random import Random

from tablejudge.core.chance import Chance
from tablejudge.games.vs.bot import attacks, building
from tablejudge.games.vs.bot.appeal import by_appeal
from tablejudge.games.vs.bot.worth import future, lead, threat
from tablejudge.games.vs.model.orders import PASS, Order
from tablejudge.games.vs.model.state import SEATS, State, branch
from tablejudge.games.vs.rules.effects.questions import ChooseAmount, EffectQuestion
from tablejudge.games.vs.rules.priority import Priority
from tablejudge.games.vs.rules.referee import take
from tablejudge.games.vs.rules.step import asks, options

_LONGEST, _MOST_ANSWERS, _WIN = 90, 3, 1000


class Trial:
    """Plays on, with nobody responding, until the chain, the attack and the side's own recruiting are over.

    Between the side's own attacks, it counts those that could then be made.
    """

    def __init__(self, state: State, side: int, rng: Random) -> None:
        self.state, self.side, self.weight = state, side, future(state)
        self.seed = rng.getrandbits(32)
        self.plans = state.period == "attack" and state.primary == side and not state.attack

    def after(self, order: Order | None) -> float:
        return self._ending(self._then(self.state, order))

    def best_after(self, order: Order, twice: bool = False) -> float:
        """With the best answer to its first question. With `twice`, it is given again if it can be."""
        world = self._then(self.state, order)
        worlds = [world]
        if asks(world, EffectQuestion) and world.decider == self.side:
            answers = by_appeal(world, self.side, options(world), fit=True)
            if len(answers) > 1:
                most = None if asks(world, ChooseAmount) else _MOST_ANSWERS
                worlds = [self._then(world, answer) for answer in answers[:most]]
        return max(self._ending(one, order if twice else None) for one in worlds)

    def _then(self, state: State, order: Order | None) -> State:
        world = branch(state, Chance(self.seed))
        if order:
            take(world, SEATS[world.decider], order)
        return world

    def _ending(self, world: State, again: Order | None = None) -> float:
        side, once = self.side, -float(_WIN)
        for _ in range(_LONGEST):
            if world.result:
                return _WIN * ((SEATS[side] in world.result.winners) * 2 - 1)
            recruiting = world.period == "recruit" and world.primary == side
            if not (world.chain or world.attack or world.waiting or recruiting):
                break
            order = PASS
            if not asks(world, Priority):
                order = by_appeal(world, world.decider, options(world))[0]
            elif world.decider == side and not world.chain:
                if recruiting:
                    order = building.recruits(world, side, options(world))[0]
                elif again and again in options(world):
                    order, again, once = again, None, self._ending(self._then(world, None))
            take(world, SEATS[world.decider], order)
        planned = attacks.best_worth(world, side) - threat(world, side) if self.plans else 0
        return max(once, lead(world, side, self.weight) + planned)
