"""Standing orders: the answers that the referee gives for a player."""

import math

from tablejudge.core.game import Standing
from tablejudge.games.bpre import actions, activations, choices, referee
from tablejudge.games.bpre.measure import BASE, inside
from tablejudge.games.bpre.orders import PASS, READY, Order
from tablejudge.games.bpre.state import QRF, Deploy, React, Share, Shot, Window, side_of
from tablejudge.games.bpre.table import Table

_NO_CHOICE = Standing(
    "no choice", "Pass at once when I hold no answer (a person may notice how fast)", telling=True
)
_QUIET = Standing(
    "quiet turns", "Between activations, stop for cards only when they could decide something", usual=True
)
_NO_ATTACK_CARDS = Standing("no attack cards", "Do not ask me for cards when I attack")
_NO_DEFENCE_CARDS = Standing("no defence cards", "Do not ask me for cards when I am attacked")
_NO_TURN_CARDS = Standing("no turn cards", "Do not ask me for cards between activations, or for spent units")
_HOLD_FIRE = Standing("hold fire", "Make no Immediate Actions, and do not ask me")
_BEST_SPLIT = Standing("best split", "Always take the best split of a CQB modifier")
_STAND_UP = Standing("face the enemy", "Units that stand up face the nearest enemy")
ORDERS = (
    _NO_CHOICE,
    _QUIET,
    _NO_ATTACK_CARDS,
    _NO_DEFENCE_CARDS,
    _NO_TURN_CARDS,
    _HOLD_FIRE,
    _BEST_SPLIT,
    _STAND_UP,
)


def stand_in(table: Table, side: int, standing: frozenset[str]) -> Order | None:
    if _NO_CHOICE.name in standing:
        if choices.forced(table, side) == PASS:
            return PASS
        standing -= {_QUIET.name}  # there is a card to play, and nothing left to hide
    order, givers = _routine(table, side)
    return order if any(each.name in standing for each in givers) else None


def _routine(table: Table, side: int) -> tuple[Order, list[Standing]]:
    """The usual answer to what is asked, and the standing orders that would give it. It reads no hand."""
    state = table.state
    match referee.top(state):
        case Window("turn"):
            return PASS, [_NO_TURN_CARDS, *[_QUIET] * (not _clock_matters(table))]
        case Window(moment):
            shot = state.stack[-2] if moment == "aimed" else None
            attacking = moment in ("rolled", "survived") or (
                isinstance(shot, Shot) and side_of(shot.unit) == side
            )
            return PASS, [_NO_ATTACK_CARDS if attacking else _NO_DEFENCE_CARDS]
        case React(_, spans):
            fresh = any(actions.has_token_room(table, span.unit, reacting=True) for span in spans)
            return PASS, [_HOLD_FIRE, *[_NO_TURN_CARDS] * (not fresh)]
        case Share():
            return Order("share"), [_BEST_SPLIT]
        case Deploy(zone=None):
            return READY, [_STAND_UP]
        case None if not state.active and not activations.may_act(table, side, cards=False):
            return PASS, [_NO_TURN_CARDS, *[_QUIET] * (not _a_step_matters(table, side))]
    return PASS, []


def _clock_matters(table: Table) -> bool:
    """Time Table does as much in the last two turns as in any other, except to a QRF's rolls."""
    due = any(unit.wave == QRF and unit.status == "reserve" for unit in table.units.values())
    return table.state.turn >= table.rules.mission.turns - 1 or (due and table.state.turn > 1)


def _a_step_matters(table: Table, side: int) -> bool:
    """Whether a card's short move could get a unit away from a frag, or its side into an objective."""
    state, numbers = table.state, table.numbers
    card = "Lift and Shift" if state.phase == "maneuver" else "This Is Bat Country"
    places, reach = [table.units[name].at for name in table.standing(side)], table.rules.cards[card].amount
    danger = numbers.burst + numbers.frag_scatter + BASE
    return any(math.dist(at, frag) <= danger for at in places for frag in state.frags) or any(
        any(inside(place.area, at, -BASE - reach) for at in places)
        and not any(inside(place.area, at, BASE) for at in places)
        for index, place in enumerate(table.rules.mission.objectives)
        if index not in state.sabotaged
    )
