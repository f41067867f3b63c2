"""Which unit a bot activates in each phase, and to do what."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any

import numpy as np
from msgspec.structs import replace

from tablejudge.games.bpre.bot import moves, special_actions
from tablejudge.games.bpre.bot.answers import answers, attack_worth, options
from tablejudge.games.bpre.bot.appraisal import DIRECT, SINGLE, Appraisal, Scored, apart
from tablejudge.games.bpre.model.ground import rows
from tablejudge.games.bpre.model.measure import BASE
from tablejudge.games.bpre.model.orders import PASS, Order
from tablejudge.games.bpre.model.sight import Array
from tablejudge.games.bpre.model.state import ASSAULTER, side_of
from tablejudge.games.bpre.rules import actions, hands, movement
from tablejudge.games.bpre.rules.activations import activating
from tablejudge.games.bpre.rules.attacks import Boost, manner_now, roll_count
from tablejudge.games.bpre.rules.cards.activation import (
    Ambush,
    BreachingCharge,
    FireForEffect,
    FragOut,
    LiftAndShift,
    TargetOfOpportunity,
    ThisIsBatCountry,
)
from tablejudge.games.bpre.rules.cards.mover import TheDoorIsYours
from tablejudge.games.bpre.rules.hands import holds
from tablejudge.games.bpre.rules.step import Play, allowed, top
from tablejudge.games.bpre.rules.windows import Window

_KEPT = 9
_PLAUSIBLE = 6.0  # how far behind the best an order may seem and still be worth a search
_NEAR = 9  # the inches within which an enemy can be closed with in one move
_MOST_IDLE = 4  # units found to be best where they are, after which the rest are taken to be so too

# What Direct Fire costs a unit: its shot in Maneuver, its move, and its chance to get out of sight.
_OWN_SHOT, _OWN_MOVE, _OWN_SAFETY = 0.35, 0.65, 0.08
_ON_WATCH = 0.8  # what a unit's reaction is worth while enemies have yet to move


class Candidates(Sequence[Order]):
    """The order that seems best. Its rivals take longer to find, so they are found only if asked for."""

    def __init__(self, first: Order, rivals: Callable[[], Iterable[Order]]) -> None:
        self._first, self._rivals = first, rivals

    @cached_property
    def _all(self) -> list[Order]:
        return list(dict.fromkeys([self._first, *self._rivals()]))

    def __getitem__(self, index: Any) -> Any:
        return self._first if index == 0 else self._all[index]

    def __len__(self) -> int:
        return len(self._all)


def candidates(play: Play, side: int, rng: Random) -> Candidates:
    seen = Appraisal(play)

    def ranked(breadth: int) -> Iterator[Scored]:
        scored = (
            _activations(seen, side, rng, breadth) if activating(play.state) else answers(seen, side, rng)
        )
        return (each for each in sorted(scored, key=lambda each: -each[0]) if allowed(play, side, each[1]))

    best, first = next(ranked(1), None) or (0, options(play, side)[-1])

    def rivals() -> Iterable[Order]:
        if isinstance(top(play.state), Window):  # one throw of the dice would decide it
            return ()
        return (order for value, order in islice(ranked(3), _KEPT) if value > 0.4 * best - _PLAUSIBLE)

    return Candidates(first, rivals)


def _activations(seen: Appraisal, side: int, rng: Random, breadth: int) -> Iterator[Scored]:
    state = seen.play.state
    if active := state.active:
        if free := list(special_actions.on_the_way(seen, active.unit)):
            yield from free
        else:
            yield 0, Order("done", active.unit, face=seen.watch(side, seen.play.units[active.unit].at))
            if active.attacks or active.left > 0.9:
                yield from _plans(seen, active.unit, "", rng, breadth + (breadth > 1))
        return
    yield 0, PASS
    if len(seen.squads[side].names):
        phase = {"direct": _direct_fire, "maneuver": _maneuver}.get(state.phase, _finishing)
        yield from phase(seen, side, rng, breadth)


def _plans(seen: Appraisal, name: str, card: str, rng: Random, count: int) -> Iterator[Scored]:
    play, side = seen.play, side_of(name)
    active = movement.activation(play, Order("move", name, card=card))
    assert active
    if not (card or active.card) and holds(play, side, TheDoorIsYours.name) and side == ASSAULTER:
        active.free_door |= not play.has(name, "Doorkicker")
    for value, order in islice(moves.Destinations(seen, active, rng).plans(), count):
        yield value - seen.card * bool(card), order if card else _boosted(seen, order)


def _boosted(seen: Appraisal, order: Order) -> Order:
    """The order with the card, if any, that adds most to its attack."""
    play, shot = seen.play, order.then or order
    held = hands.held(play, side_of(order.unit), Boost.cards)
    if shot.verb != "shoot" or shot.card or not held:
        return order
    there = Appraisal(play.with_unit_at(order.unit, order.points[-1])) if order.points else seen
    best = max((replace(shot, card=card) for card in ("", *held)), key=lambda each: attack_worth(there, each))
    return replace(order, then=best) if order.then else best


def _nearest(seen: Appraisal, side: int) -> Array:
    found: Array = apart(seen.squads[side].at, seen.squads[1 - side].at).min(1, initial=99)
    return found


def _shots(seen: Appraisal, side: int, values: Array, costs: Array, breadth: int) -> Iterator[Scored]:
    """The best few of the shots in a table of shooters and enemies."""
    play, ours, theirs = seen.play, seen.squads[side], seen.squads[1 - side]
    net = np.where(values > 0, values - costs[:, None], -np.inf)
    for flat in np.argsort(-net, axis=None)[: 2 * breadth - 1].tolist():
        n, target = divmod(flat, len(theirs.names))
        if net[n, target] == -np.inf:
            return
        name = ours.names[n]
        orders = [Order("shoot", name, (theirs.names[target],))]
        others = [
            theirs.names[e] for e in np.argsort(-values[n]).tolist() if values[n, e] > 0 and e != target
        ]
        if roll_count(play, name, manner_now(play)) > 1:
            near = [other for other in others if play.apart(other, theirs.names[target]) <= 4]
            orders += (replace(orders[0], targets=(*orders[0].targets, other)) for other in near[:2])
        elif others and play.state.phase == "finishing" and holds(play, side, FireForEffect.name):
            orders.append(
                replace(orders[0], targets=(*orders[0].targets, *others[:2]), card=FireForEffect.name)
            )
        for order in orders:
            order = _boosted(seen, order)
            yield attack_worth(seen, order) - float(costs[n]), order


def _direct_fire(seen: Appraisal, side: int, rng: Random, breadth: int) -> Iterator[Scored]:
    play, ours = seen.play, seen.squads[side]
    able = ours.up & [actions.has_token_room(play, name) for name in ours.names]
    costs = _OWN_SHOT * seen.fire(side, True)[SINGLE].max(1, initial=0) + _OWN_MOVE * seen.urge(side)
    costs += _OWN_SAFETY * (seen.fire(1 - side)[DIRECT] * seen.squads[1 - side].up[:, None]).sum(0)
    costs = np.where(ours.fresh, costs + 0.3, 1)
    yield from _shots(seen, side, seen.fire(side)[DIRECT] * able[:, None], costs, breadth)
    for n in np.flatnonzero(able).tolist():
        name, found = ours.names[n], list(special_actions.frags(seen, ours.names[n]))
        if play.has(name, "Launcher", "Direct Fire Launcher"):
            found += special_actions.launches(seen, name)
        if actions.sabotages(play, side) and actions.objective_at(play, play.units[name].at) is not None:
            found.append((500, Order("sabotage", name)))
        if holds(play, side, Ambush.name) and play.has(name, "S-Vest") and ours.fresh[n]:
            found += _plans(seen, name, Ambush.name, rng, 1) if _nearest(seen, side)[n] < _NEAR else ()
        if holds(play, side, BreachingCharge.name):
            found += special_actions.charges(seen, name)
        yield from ((value - float(costs[n]), order) for value, order in found)


def _maneuver(seen: Appraisal, side: int, rng: Random, breadth: int) -> Iterator[Scored]:
    """Units are looked at in the order of their need to act, until `breadth` of them have a move to make."""
    play, ours, theirs = seen.play, seen.squads[side], seen.squads[1 - side]
    shots, danger = seen.fire(side, True)[SINGLE].max(1, initial=0), seen.fire(1 - side)[DIRECT].sum(0)
    need = 0.6 * shots + 1.5 * seen.urge(side) + 0.35 * danger
    need += np.maximum(0, _NEAR - _nearest(seen, side)) + [2 * rng.random() for _ in need]
    if play.state.frags:
        need += 8 * (apart(ours.at, rows(play.state.frags)).min(1) < 4)
    watching, found, content = _ON_WATCH * theirs.fresh.any(), 0, 0
    for n in np.argsort(-need).tolist():
        if found == breadth or content == _MOST_IDLE:
            break
        if ours.fresh[n]:
            name = ours.names[n]
            plans = [*_plans(seen, name, "", rng, 1 + (breadth > 1))]
            plans += (
                (value + max([0, *(v for v, _ in plans)]), order)
                for value, order in list(special_actions.on_the_way(seen, name))
            )
            if holds(play, side, FragOut.name):
                plans += special_actions.frags(seen, name, FragOut.name)
            if holds(play, side, TargetOfOpportunity.name) and shots[n] > seen.card:
                plans += _plans(seen, name, TargetOfOpportunity.name, rng, 1)
            worthwhile = any(value > watching for value, _ in plans)
            found, content = found + worthwhile, content + (not worthwhile)
            yield from ((value - watching, order) for value, order in plans)
    if not found and holds(play, side, LiftAndShift.name):
        yield from _shifts(seen, side, LiftAndShift.name, ours.up & ~ours.fresh, rng)


def _shifts(seen: Appraisal, side: int, card: str, able: Array, rng: Random) -> Iterator[Scored]:
    """A card's short move, for the unit that most needs one."""
    need = (seen.urge(side) + seen.fire(1 - side)[DIRECT].sum(0) + 0.01) * able
    if need.any():
        plans = _plans(seen, seen.squads[side].names[int(need.argmax())], card, rng, 1)
        yield from ((value - seen.card, order) for value, order in plans)


def _finishing(seen: Appraisal, side: int, rng: Random, breadth: int) -> Iterator[Scored]:
    play, ours, theirs = seen.play, seen.squads[side], seen.squads[1 - side]
    able = ours.up & [play.units[name].tokens > 0 for name in ours.names]
    reach = [actions.finishing_reach(play, name) + BASE for name in ours.names]
    armed = able & [not play.units[name].spent for name in ours.names]
    values = seen.fire(side)[SINGLE] * (apart(theirs.at, ours.at) <= reach).T * armed[:, None]
    yield from _shots(seen, side, values, np.zeros(len(values)), breadth)
    if not values.any() and holds(play, side, ThisIsBatCountry.name):
        yield from _shifts(seen, side, ThisIsBatCountry.name, able, rng)
