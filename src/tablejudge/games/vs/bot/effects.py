"""A bot's plot twists and powers. It judges an effect by playing it out, so it can use any automatic card."""

from collections.abc import Sequence
from random import Random

from tablejudge.core.chance import Chance
from tablejudge.games.vs.bot.appeal import by_appeal, is_harmful
from tablejudge.games.vs.bot.worth import future, lead
from tablejudge.games.vs.language.meaning import Choose, Power
from tablejudge.games.vs.model.orders import PASS, STEP_OF, Order, Ref
from tablejudge.games.vs.model.state import SEATS, Link, State, branch
from tablejudge.games.vs.rules import plays
from tablejudge.games.vs.rules.board.scope import Scope
from tablejudge.games.vs.rules.effects.chain import target_choices
from tablejudge.games.vs.rules.effects.possible import candidates
from tablejudge.games.vs.rules.effects.questions import ChooseThings, ChooseWord, EffectQuestion
from tablejudge.games.vs.rules.priority import Priority
from tablejudge.games.vs.rules.recovery import Recover
from tablejudge.games.vs.rules.referee import take
from tablejudge.games.vs.rules.step import asks, options

_WORTHWHILE = 0.4
_CLOSE = 4.0
"""A play that gains or loses less than this is worth a search."""
_LONGEST, _MOST_TRIED, _MOST_TARGETS = 60, 12, 3


def worth_playing(
    state: State, side: int, options: Sequence[Order], rng: Random
) -> tuple[list[Order], list[Order]]:
    """The plays that gain, and the best of those that nearly do."""
    tried: dict[tuple[str, str, int], Order] = {}
    for order in options:
        if order.verb != "pass" and order.verb not in STEP_OF and _is_timely(state, side, order):
            # The copy in the row comes later and wins, since the one in the hand can still be a resource.
            tried[order.verb, _key(state, order.ref), order.number] = order
    if not tried:
        return [], []
    trial = _Trial(state, side, rng)
    base = trial.after(None)
    gains = [(trial.best_after(order) - base, order) for order in list(tried.values())[:_MOST_TRIED]]
    gains.sort(key=lambda pair: -pair[0])
    good = [order for gain, order in gains if gain > _WORTHWHILE]
    doubtful = [order for gain, order in gains if -_CLOSE < gain <= _WORTHWHILE]
    return good[:2], doubtful[:1] if state.attack else []


def _key(state: State, ref: Ref) -> str:
    return ref if isinstance(ref, str) else state.pieces[ref].card


def _is_timely(state: State, side: int, order: Order) -> bool:
    """Every play waits for the last moment at which it can do its work."""
    card, attack = state.cards[_key(state, order.ref)], state.attack
    if order.verb in ("power-up", "reinforce"):
        return not state.chain
    if order.verb == "evade":
        return _is_aimed_at(state, side, order.ref) or (
            attack is not None and attack.defender == order.ref and not state.chain
        )
    if card.manual:
        return False
    piece = plays.card_for(state, side, order)
    link = piece and plays.link_for(state, side, order, piece)
    if not (link and link.effect):
        return False
    power, targets = link.effect, list(target_choices(link.effect.choices))
    if state.chain:
        negates = any(getattr(choose.things, "zones", ()) == ("chain",) for choose in targets)
        timely = state.chain[-1].side != side if negates else _is_aimed_at(state, side, order.ref)
    elif attack:
        timely = attack.stage == "begun" or (
            attack.stage == "proposed" and side != state.primary and bool(targets)
        )
    elif state.period in ("recruit", "attack"):
        timely = side == state.primary and (state.period == "attack" or not targets or bool(power.timing))
    else:
        timely = state.period == "recovery" or bool(power.timing)
    return timely and _has_a_fit_target(state, link, power)


def _is_aimed_at(state: State, side: int, ref: Ref) -> bool:
    return bool(state.chain) and state.chain[-1].side != side and ref in state.chain[-1].targets


def _has_a_fit_target(state: State, link: Link, power: Power) -> bool:
    first = power.choices[0] if power.choices else None
    if not isinstance(first, Choose) or getattr(first.things, "zones", ()) != ("play",):
        return True
    harmful = is_harmful(power, first)
    return any(harmful != (piece.side == link.side) for piece in candidates(first, Scope(state, link)))


def answers(state: State, side: int, options: Sequence[Order], rng: Random) -> list[Order]:
    ranked = by_appeal(state, side, options)
    if not asks(state, EffectQuestion):
        return ranked[: 2 if asks(state, Recover) and len(ranked) > 2 else 1]
    step = state.steps[-1]
    # A bot cannot read a manual card, so it takes the player's word.
    if (
        state.chain[-1].kind == "do"
        or isinstance(step, ChooseWord)
        or (isinstance(step, ChooseThings) and step.choose.secret)
    ):
        return ranked[:1]
    trial = _Trial(state, side, rng)
    worths = sorted(((trial.after(order), order) for order in ranked[:5]), key=lambda pair: -pair[0])
    weighed = 2 if state.chain[-1].stage == "targets" else 1
    return [order for worth, order in worths[:weighed] if worth > worths[0][0] - _CLOSE]


class _Trial:
    """Plays an order out until the chain and the attack are over, with nobody responding."""

    def __init__(self, state: State, side: int, rng: Random) -> None:
        self.state, self.side, self.weight = state, side, future(state)
        self.chance = Chance(rng.getrandbits(32))

    def _then(self, state: State, order: Order | None) -> State:
        world = branch(state, self.chance)
        if order:
            take(world, SEATS[world.decider], order)
        return world

    def _ending(self, world: State) -> float:
        for _ in range(_LONGEST):
            if world.result or not (world.chain or world.attack or world.waiting):
                break
            side = world.decider
            take(
                world,
                SEATS[side],
                PASS if asks(world, Priority) else by_appeal(world, side, options(world))[0],
            )
        return lead(world, self.side, self.weight)

    def after(self, order: Order | None) -> float:
        return self._ending(self._then(self.state, order))

    def best_after(self, order: Order) -> float:
        world = self._then(self.state, order)
        if (
            not asks(world, EffectQuestion)
            or world.decider != self.side
            or world.chain[-1].stage != "targets"
        ):
            return self._ending(world)
        *others, last = by_appeal(world, self.side, options(world), fit=True)[:_MOST_TARGETS]
        endings = [self._ending(self._then(world, answer)) for answer in others]
        take(world, SEATS[self.side], last)
        return max([*endings, self._ending(world)])
