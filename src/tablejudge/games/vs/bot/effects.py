"""A bot's plot twists, powers and recruits: when each is worth a trial, and which came out best."""

from collections.abc import Sequence
from random import Random

from tablejudge.games.vs.bot import building
from tablejudge.games.vs.bot.appeal import by_appeal
from tablejudge.games.vs.bot.favour import is_harmful
from tablejudge.games.vs.bot.trial import Trial
from tablejudge.games.vs.bot.worth import card_of
from tablejudge.games.vs.language.meaning import Act, Apply, Choose, Power, Price, Trigger, nodes
from tablejudge.games.vs.model.orders import DONE, PASS, STEP_OF, Order, Ref
from tablejudge.games.vs.model.state import Link, State
from tablejudge.games.vs.rules import plays
from tablejudge.games.vs.rules.board.scope import Scope
from tablejudge.games.vs.rules.effects.chain import target_choices
from tablejudge.games.vs.rules.effects.moves import Position
from tablejudge.games.vs.rules.effects.possible import candidates
from tablejudge.games.vs.rules.effects.questions import ChooseAmount, ChooseWord, EffectQuestion
from tablejudge.games.vs.rules.recovery import Recover
from tablejudge.games.vs.rules.step import asks

_WORTHWHILE = 0.4
_CLOSE = 4.0
"""A play that gains or loses less than this is worth a search."""
_BY_STATS = 3.0
"""The start that the best recruit by stats has in a trial, which overrates a crowd of small characters."""
_MOST_TRIED, _MOST_ANSWERS = 12, 6
_MOST_USES = 10
"""Of one card in a turn, since some gain a little every time and can be used for ever."""


def worth_playing(
    state: State, side: int, options: Sequence[Order], rng: Random
) -> tuple[list[Order], list[Order]]:
    """The plays that gain, and the best of those that nearly do."""
    tried: dict[tuple[str, str, int], Order] = {}
    for order in options:
        if order.verb != "pass" and order.verb not in STEP_OF and _is_timely(state, side, order):
            # The copy in the row comes later and wins, since the one in the hand can still be a resource.
            tried[order.verb, card_of(state, order.ref).key, order.number] = order
    if not tried:
        return [], []
    trial, twice = Trial(state, side, rng), bool(state.attack and state.attack.stage == "begun")
    base = trial.after(None)
    gains = [(trial.best_after(order, twice) - base, order) for order in list(tried.values())[:_MOST_TRIED]]
    gains.sort(key=lambda pair: -pair[0])
    good = [order for gain, order in gains if gain > _WORTHWHILE]
    doubtful = [order for gain, order in gains if -_CLOSE < gain <= _WORTHWHILE]
    return good[:2], doubtful[:1] if state.attack else []


def worth_recruiting(state: State, side: int, orders: Sequence[Order], rng: Random) -> list[Order]:
    """A trial shows what a recruit's text does and what its other costs take."""
    likely = building.recruits(state, side, orders)
    if likely == [PASS]:
        return likely
    trial = Trial(state, side, rng)
    return _best([(trial.best_after(order) + _BY_STATS * (order == likely[0]), order) for order in likely], 3)


def _best(worths: list[tuple[float, Order]], most: int) -> list[Order]:
    worths.sort(key=lambda pair: -round(pair[0], 3))
    return [order for worth, order in worths[:most] if worth > worths[0][0] - _CLOSE]


def _is_timely(state: State, side: int, order: Order) -> bool:
    card, attack = card_of(state, order.ref), state.attack
    if order.verb in ("power-up", "reinforce"):
        return not state.chain
    if order.verb == "evade":
        return _is_aimed_at(state, side, order.ref) or (
            attack is not None and attack.defender == order.ref and not state.chain
        )
    if card.manual and order.verb != "use":
        return False
    piece = plays.card_for(state, side, order)
    link = piece and plays.link_for(state, side, order, piece)
    if not (link and link.effect and _is_its_moment(state, side, order.ref, link.effect)):
        return False
    return _uses(state, side, card.key) < _MOST_USES and _has_a_fit_target(state, link, link.effect)


def _uses(state: State, side: int, key: str) -> int:
    own = (past for past in state.history if past.happens in ("uses", "plays") and past.subject[2] == side)
    return sum(not past.other or past.other[1] == key for past in own)


def _is_its_moment(state: State, side: int, ref: Ref, power: Power) -> bool:
    """Every play waits for the last moment at which it can do its work."""
    attack, own = state.attack, side == state.primary
    if state.chain:
        return state.chain[-1].side != side and (
            _is_aimed_at(state, side, ref)
            or any(isinstance(node, Act) and node.verb == "negate" for node in nodes(power.effect))
        )
    if attack and attack.stage != "proposed":
        return attack.stage == "begun"
    if not attack and (state.period == "recovery" or power.timing):
        return own or state.period not in ("recruit", "attack")
    if not attack and (not own or state.period != "recruit"):
        return own and state.period == "attack"
    left = [node.ability for node in nodes(power.effect) if isinstance(node, Apply) and node.until != "game"]
    aimed = any(getattr(one.things, "zones", ()) == ("play",) for one in target_choices(power.choices))
    if attack:  # what waits for an attack to begin must come before it, and so must what spoils one
        return any(isinstance(one, Trigger) for one in left) or (not own and (aimed or not left))
    return not aimed and all(isinstance(one, Price) for one in left)


def _is_aimed_at(state: State, side: int, ref: Ref) -> bool:
    return bool(state.chain) and state.chain[-1].side != side and ref in state.chain[-1].targets


def _has_a_fit_target(state: State, link: Link, power: Power) -> bool:
    first = power.choices[0] if power.choices else None
    if not isinstance(first, Choose) or getattr(first.things, "zones", ()) != ("play",):
        return True
    harmful = is_harmful(first, power.effect)
    return any(harmful != (piece.side == link.side) for piece in candidates(first, Scope(state, link)))


def answers(state: State, side: int, options: Sequence[Order], rng: Random) -> list[Order]:
    ranked = by_appeal(state, side, options)
    if not asks(state, EffectQuestion):
        return ranked[: 2 if asks(state, Recover) and len(ranked) > 2 else 1]
    # A bot cannot read a manual card, so it takes the player's word.
    if state.chain[-1].kind == "do" or asks(state, ChooseWord, Position):
        return ranked[:1]
    trial = Trial(state, side, rng)
    most = len(ranked) if asks(state, ChooseAmount) else _MOST_ANSWERS
    tried = [order for at, order in enumerate(ranked) if at < most or order == DONE]
    weighed = 2 if state.chain[-1].stage == "targets" else 1
    return _best([(trial.after(order), order) for order in tried], weighed)
