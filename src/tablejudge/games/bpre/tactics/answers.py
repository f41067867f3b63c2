"""How a bot answers the referee: reactions, card windows and Phase Line Fires."""

from collections.abc import Iterator, Sequence
from random import Random

from tablejudge.games.bpre import actions, attacks, cards, choices, fires, maneuver, prompts, referee
from tablejudge.games.bpre.ground import rows
from tablejudge.games.bpre.hands import BOOSTS, holds
from tablejudge.games.bpre.measure import TICKS, split
from tablejudge.games.bpre.odds import at_least
from tablejudge.games.bpre.orders import PASS, Order
from tablejudge.games.bpre.state import (
    ASSAULTER,
    DEFENDER,
    Aim,
    Fall,
    Plan,
    React,
    Reaction,
    Save,
    Sequel,
    Shot,
    Skeet,
    Window,
    side_of,
)
from tablejudge.games.bpre.table import Table
from tablejudge.games.bpre.tactics.appraisal import (
    REACTION,
    SINGLE,
    STAGGERED,
    Appraisal,
    Scored,
    apart,
    share,
)

_STOPPED = 1.0  # a mover that is hit also loses what it meant to do
_OWN_SHOT, _OWN_MOVE = 0.6, 0.7  # the weights of what a unit gives up by reacting


def answers(seen: Appraisal, side: int, rng: Random) -> Iterator[Scored]:
    table = seen.table
    match referee.top(table.state):
        case React() as step:
            yield 0, PASS
            yield from _reactions(seen, side, step)
        case Aim() as step:
            yield from _aims(seen, side, step)
        case Window() as step:
            yield 0, PASS
            yield from (
                (_card(seen, side, order) - seen.card, order) for order in cards.answers(table, step, side)
            )
        case Skeet():
            yield from ((seen.worth(order.unit), order) for order in choices.options(table, side))
        case Plan():
            yield from (
                (_plan(seen, side, order.card) + rng.random(), order)
                for order in choices.options(table, side)
            )
        case _:
            yield from ((0, order) for order in choices.options(table, side))


def rolls_worth(seen: Appraisal, shots: Sequence[Shot]) -> float:
    table, value = seen.table, 0.0
    for target in filter(None, dict.fromkeys(shot.target for shot in shots)):
        down = table.units[target].status == "staggered"
        value += seen.worth(target) * share(attacks.chances(table, shots, target), down)
    return value


def attack_worth(seen: Appraisal, order: Order) -> float:
    """By the odds that a player is shown, less the card."""
    value, units = -seen.card * bool(order.card), seen.table.units
    for chances in prompts.chances_of(seen.table, order):
        if chances.odds:
            value += seen.worth(chances.target) * share(
                chances.odds, units[chances.target].status == "staggered"
            )
    return value


def _reactions(seen: Appraisal, side: int, step: React) -> Iterator[Scored]:
    """Each unit at its best moment. Of equal shots the earliest is taken, since others may follow it."""
    table = seen.table
    second_wind = holds(table, side, maneuver.SECOND_WIND)
    spans = [s for s in step.spans if second_wind or actions.has_token_room(table, s.unit, reacting=True)]
    if not spans or not table.state.active:
        return
    ours, theirs = seen.squads[side], seen.squads[1 - side]
    mover, harms = theirs.names.index(table.state.active.unit), seen.harms(side)
    moments = [(s, tick) for s in spans for tick in dict.fromkeys((s.first, (s.first + s.last) // 2, s.last))]
    bands = seen.band(apart(rows([split(step.path, tick)[0][-1] for _, tick in moments]), ours.at))
    forgone = ours.fresh * (_OWN_SHOT * seen.fire(side, True)[SINGLE].max(1) + _OWN_MOVE * seen.urge(side))
    best: dict[str, Scored] = {}
    for (span, tick), band in zip(moments, bands, strict=True):
        n = ours.names.index(span.unit)
        harm = harms[REACTION, ours.kind[n], theirs.target[mover], band[n], span.sight]
        value = _STOPPED * harm * theirs.worth[mover] - (forgone[n] + 0.2 if ours.ready[n] else seen.card + 1)
        if span.unit not in best or value > best[span.unit][0]:
            card = "" if ours.ready[n] else maneuver.SECOND_WIND
            best[span.unit] = float(value), Order("react", span.unit, at=tick / TICKS, card=card)
    for value, order in best.values():
        yield (value if value <= 0 else 2 + value / 1000 - (order.at or 0) / 10), order


def _card(seen: Appraisal, side: int, order: Order) -> float:
    """What a card would gain in the window that is open."""
    table, card = seen.table, order.card
    if card == "Time Table":  # it is kept secret until it adds or takes away the last turn
        wanted = order.numbers[0] == (1 if side == DEFENDER else -1)
        return 99 if wanted and table.state.turn == table.rules.mission.turns - side else -99
    match table.state.stack[cards.subject(table)]:
        case Shot(dice=()):
            shots, n = cards.coming_rolls(table), (order.numbers or (1,))[0] - 1
            changed = [attacks.in_defilade(table, shot) for shot in shots]
            if card != "Defilade":
                changed = [*shots[:n], attacks.boosted(table, shots[n], card), *shots[n + 1 :]]
            return (rolls_worth(seen, changed) - rolls_worth(seen, shots)) * (1 if card in BOOSTS else -1)
        case Shot(target=target):
            return 0.5 * seen.worth(target) * seen.blown(target) if target else 3
        case Save(unit) as save if card == "Front Towards Enemy":
            need, at = attacks.save_need(table, save), rows([table.units[unit].at])
            fails = 1 - at_least(need - save.modifier) if need else 1
            return fails * float(seen.blasts(side, at, table.numbers.burst, spared=unit)[0])
        case Save(unit):
            return seen.worth(unit) * (1 - STAGGERED if card == "Break Contact" else STAGGERED)
        case Fall(unit, target) | Sequel(unit, target):
            return 0.8 * _granted(seen, table, unit, target)
        case Reaction(reaction) as step:
            spared = attacks.rolls(
                table, Order("react", reaction.unit, reaction.targets), "reaction", step.sight
            )
            return rolls_worth(seen, spared) - 2
    return 0


def _granted(seen: Appraisal, table: Table, name: str, target: str) -> float:
    order = Order("shoot", name, (target,))
    return rolls_worth(seen, attacks.rolls(table, order, attacks.manner_now(table)))


def _plan(seen: Appraisal, side: int, card: str) -> float:
    table = seen.table
    if card == fires.GAS:  # it falls on everyone, so it suits the side that has less to lose to it
        unmasked = [n for n in table.units if not table.has(n, "Respirator") and not table.units[n].wave]
        return sum(seen.worth(n) * (-1 if side_of(n) == side else 1) for n in unmasked) / 100 - 0.5
    return {fires.SENSOR_FUZED: 1.0, fires.HESH: -0.5 * (side != ASSAULTER), "": -0.5}.get(card, 0.3)


def _aims(seen: Appraisal, side: int, step: Aim) -> Iterator[Scored]:
    table, scored = seen.table, []
    card = table.rules.cards[step.card]
    for order in choices.options(table, side):
        [point] = order.points
        if step.card == fires.HESH:
            hit = fires.shaken_by(table, point, card.radius)
            value = sum(seen.worth(n) * seen.blown(n) * (-1 if side_of(n) == side else 1) for n in hit)
        else:
            value = seen.blast(side, point, card.radius, card.scatter)
            if step.card == fires.SENSOR_FUZED:
                value += max(map(seen.worth, fires.victims(table, Skeet(side, point))), default=0)
        scored.append((value, order))
    scored.sort(key=lambda each: -each[0])
    best = [order.points[0] for value, order in scored[: min(4, card.points)] if value > scored[0][0] / 2]
    if best:
        yield scored[0][0] + 1, Order("aim", points=tuple(best))
    yield from scored
