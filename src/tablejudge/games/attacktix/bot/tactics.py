"""What bots need: a quick opinion of a position and of each order, from the topple table."""

from collections.abc import Iterator
from math import dist
from random import Random
from statistics import fmean

from tablejudge.core.events import Seat
from tablejudge.core.game import squash
from tablejudge.core.parts import Tactics
from tablejudge.games.attacktix.bot import positioning, threats
from tablejudge.games.attacktix.bot.threats import Fighter, Threat
from tablejudge.games.attacktix.model import aim, field
from tablejudge.games.attacktix.model.orders import END, PASS, Act, Attack, Move, Order
from tablejudge.games.attacktix.model.pack import Rules
from tablejudge.games.attacktix.model.state import ATTACKS, State, copy
from tablejudge.games.attacktix.rules import attacks, moving
from tablejudge.games.attacktix.rules.actions import legal_acts
from tablejudge.games.attacktix.rules.step import Play

STEEPNESS = 2.6  # how fast prospects rise with a share of the strength on the table
FLAG, DARING = 100, 4  # for taking the flag and keeping it a turn, and for making the enemy answer
TURN_WEIGHTS = 0.8, 0.9, 0.6  # the weights of three turns of attacks


def evaluate(play: Play, seat: Seat) -> float:
    """By the strength that will be left after the attacks that are coming, and by the race for the flag."""
    play = _once_moved(play)
    if play.state.result:
        return float(seat in play.state.result.winners)
    own, foes = threats.sides(play, seat)
    now, then = (own, foes) if play.state.turn == seat else (foes, own)
    lost = {} if play.rules.toys else _losses(play, now, then)
    strength = dict.fromkeys(play.rules.seats, 0.0)
    for one in own + foes:
        one.alive = max(0, 1 - lost.get(one, 0))
        strength[one.figure.side] += one.worth - min(one.payoff, one.worth) * lost.get(one, 0)
    ours = strength.pop(seat)
    lead = STEEPNESS * (ours - max(strength.values())) / (sum(one.worth for one in own + foes) + 10)
    if play.rules.flag:
        return squash(lead / 2 + _race(play, own) - _race(play, foes))
    return squash(lead) if own else 0.0


def _losses(play: Play, now: list[Fighter], then: list[Fighter]) -> dict[Fighter, float]:
    """How much of each figure to write off, for this turn's attacks, the reply and the answer to that."""
    fresh = [one.stopped() for one in now if one.figure.side == play.state.turn and not one.figure.attacked]
    turns = (fresh, then, play.state.attacks), (then, now, ATTACKS), (now, then, ATTACKS)
    lost = dict.fromkeys(now + then, 0.0)
    for weight, (attackers, targets, count) in zip(TURN_WEIGHTS, turns, strict=True):
        threats.plan(play, attackers, targets, count)
        for one in targets:
            lost[one] += weight * (1 - one.alive)
    return lost


def _once_moved(play: Play) -> Play:
    """The table after greedy's moves for this turn. Its shots are then weighed, which leaves no luck."""
    play, rng = Play(play.rules, copy(play.state)), Random(0)
    while not (play.rules.toys or play.state.result) and play.step.in_turn:
        own, foes = threats.sides(play, play.state.turn)
        moves, _ = positioning.moves(play, own, threats.ready_attackers(play, own), foes, rng, 1)
        if not moves:
            break
        moving.slide(play, moves[0])
    return play


def _race(play: Play, team: list[Fighter]) -> float:
    for one in team:
        if one.figure.id == play.state.bearer:
            return one.alive * (1.6 - field.depth(play.rules, one.figure.side, one.at) / 16)
    return min((dist(one.at, play.rules.centre) for one in team), default=20) / -60


def candidates(play: Play, seat: Seat, rng: Random) -> list[Order]:
    if "fire" not in play.step.verbs:
        answers = list(play.step.options(play, seat))
        answers.sort(key=lambda order: -_answer_value(play, order) - rng.random())
        return answers if play.step.kind in ("choose", "push") else answers[:1]
    own, foes = threats.sides(play, seat)
    able, rest = threats.ready_attackers(play, own), END if play.step.in_turn else PASS
    acts = sorted(legal_acts(play), key=lambda act: -_act_value(play, act))
    for act in acts:
        if act.verb != "possess" and _is_worth_it(play, act, own, able, foes):
            return [act]
    if play.rules.toys:
        reports = (order for one in able for order in attacks.sample_attacks(play, one.figure))
        return [next((order for order in reports if order.report != "none"), rest)]
    moves, doubtful = positioning.moves(play, own, able, foes, rng, 4)
    if moves:
        return [*moves]
    ranked: list[tuple[float, Order]] = [(_act_value(play, a), a) for a in acts if a.verb == "possess"]
    ranked = sorted([*ranked, *_attacks(play, own, able, foes)], key=lambda pair: -pair[0])
    best: list[Order] = [order for value, order in ranked[:3] if value > max(0.5, ranked[0][0] / 2)]
    return [*(best or [rest]), *(act for act in acts if act.verb == "take"), *doubtful[:2]]


def _worth(play: Play, id: str) -> float:
    return threats.traits(play.rules, play.kind(play.state.figures[id])).worth


def _answer_value(play: Play, order: Order) -> float:
    if isinstance(order, Move):  # a push: away from where the figure wants to be
        return dist(order.path[-1], moving.goal_of(play, play.state.figures[order.figure]))
    if order.verb == "choose":
        return _worth(play, order.figure) + (threats.BEARER if order.figure == play.state.bearer else 0)
    if order.verb == "resolve":  # bring figures in before they are needed for a free attack
        return -9 * (play.kind(play.state.figures[order.figure]).model.power in ("Attackback", "Shootback"))
    return 9 * (order.verb == "approve" or order == Act("place", order.figure))


def _act_value(play: Play, act: Act) -> float:
    figure = play.state.figures[act.figure]
    if act.verb == "possess":
        gain = 2 * _worth(play, act.word) + (threats.BEARER if act.word == play.state.bearer else 0)
        return gain - _worth(play, act.figure) if play.kind(figure).model.effect == "Possess" else gain
    return threats.usefulness(play.rules, figure) + 1000 * (act.verb != "take")


def _is_worth_it(play: Play, act: Act, own: list[Fighter], able: list[Fighter], foes: list[Fighter]) -> bool:
    """The spinner and the flag can each cost an attack that there is a better use for."""

    def gain(attackers: list[Fighter], attacks: int) -> float:
        return sum(threat.value for threat in threats.plan(play, attackers, foes, attacks))

    one, left = next((one for one in own if one.figure.id == act.figure), None), threats.attacks_left(play)
    if play.rules.toys or not one:
        return True
    if act.verb == "take":
        forgone = gain(able, left) - gain([other for other in able if other is not one], left - 1)
        last = play.state.round >= play.rules.settings.rounds  # ATX-C22
        return last or FLAG * (1 - positioning.risk_to(one, foes)) + DARING * (len(own) - 1) > forgone
    if play.kind(one.figure).model.effect == "Spinner":
        faces = play.rules.house.spinner
        gains = [threat.value for threat in threats.plan(play, able, foes, left + max(faces))]
        spun = (sum(gains[: max(0, left + face - ATTACKS)]) for face in faces)
        return fmean(spun) > sum(gains[:left])
    return True


def _attacks(
    play: Play, own: list[Fighter], able: list[Fighter], foes: list[Fighter]
) -> Iterator[tuple[float, Attack]]:
    """The most promising attacks, each weighed by its true odds and by what it leaves for the next."""
    payoffs = {one.figure.id: -1.3 * one.payoff for one in own} | {foe.figure.id: foe.payoff for foe in foes}
    possible, weighed = threats.find_threats(able, foes), list[tuple[Threat, Attack]]()
    if play.rules.settings.turret and play.state.bearer:  # it reaches what a figure's own weapon cannot
        gunners = [one for one in own if field.at_the_stand(play.rules, one.figure, one.at)]
        possible += [Threat(foe.payoff, one, foe, 1) for one in gunners for foe in foes if foe.payoff]
        possible.sort(key=lambda threat: -threat.value)
    for each in possible:
        if sum(threat.value > 0.8 * each.value for threat, _ in weighed) >= 3 or len(weighed) >= 30:
            break
        for bare in attacks.weapons(play, each.attacker.figure):
            attack = Attack(bare.verb, bare.figure, each.target.figure.id)
            if not attacks.attack_fault(play, attack):
                odds = {o.figure: o.topple for o in aim.odds(play.rules, play.state, attack)}
                value = sum(payoffs[id] * topple for id, topple in odds.items())
                weighed.append((each._replace(value=value, chance=odds.get(attack.target, 0)), attack))
    found = sorted((threat for threat, _ in weighed), key=lambda threat: -threat.value)
    more = threats.attacks_left(play) > 1
    for threat, attack in weighed:
        if threat.value > 0.5:
            followed = more or attacks.is_free(play, attack)
            yield threats.with_follow_up(threat, found) if followed else threat.value, attack


class AttacktixTactics(Tactics[State, Order]):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def candidates(self, state: State, seat: Seat, rng: Random) -> list[Order]:
        return candidates(Play(self.rules, state), seat, rng)

    def evaluate(self, state: State, seat: Seat) -> float:
        return evaluate(Play(self.rules, state), seat)

    def played_out(self, start: State, state: State, orders: int) -> bool:
        return (state.round, state.turn) != (start.round, start.turn)

    def first_player(self, state: State) -> Seat:
        return state.first

    def fielded(self, state: State, seat: Seat) -> list[str]:
        return [f.name for f in state.figures.values() if f.owner == seat and f.at != (0, 0)]
