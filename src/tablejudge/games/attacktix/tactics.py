"""What bots need: a quick opinion of a position and of each step, from the topple table."""

from collections.abc import Iterator
from math import cos, dist, sin, tau
from random import Random

from tablejudge.core.events import Seat
from tablejudge.core.game import squash
from tablejudge.games.attacktix import aim, allowance, choices, field, moving
from tablejudge.games.attacktix.orders import END, PASS, Act, Attack, Move, Order
from tablejudge.games.attacktix.pack import Rules
from tablejudge.games.attacktix.paths import Ground, between, miss
from tablejudge.games.attacktix.physics.scene import Point
from tablejudge.games.attacktix.state import Figure, State, kind_of, standing, team, top

BODY = 15  # what a figure is worth beyond its points, for the attack that it can make
BEARER = 150
CAUTION = 0.9  # shared among a side's figures, since only two are attacked in a turn
_COMPASS = [(sin(tau * n / 8), cos(tau * n / 8)) for n in range(8)]


def worth(rules: Rules, state: State, figure: Figure) -> float:
    return kind_of(rules, figure).points + BODY + BEARER * (figure.id == state.bearer)


def evaluate(rules: Rules, state: State, seat: Seat) -> float:
    strength = dict.fromkeys(rules.seats, 0.0)
    for figure in standing(state):
        strength[figure.side] += kind_of(rules, figure).points + BODY
    own = strength.pop(seat)
    lead = 2 * (own - max(strength.values())) / (own + max(strength.values()) + 1)
    if not rules.flag:
        return squash(lead) if own else 0.0
    lead /= 2
    for side in rules.seats:
        race = min((dist(f.at, (rules.middle, rules.middle)) for f in team(state, side)), default=20) / -40
        if state.bearer:
            bearer = state.figures[state.bearer]
            race = (bearer.side == side) * (1.1 - field.depth(rules, side, bearer.at) / 25)
        lead += race if side == seat else -race
    return squash(lead)


def candidates(rules: Rules, state: State, seat: Seat, rng: Random) -> list[Order]:
    step = top(state)
    if step and step.kind not in choices.FREE_STEPS:
        answers = choices.options(rules, state, seat)
        return sorted(answers, key=lambda order: -_answer_value(rules, state, seat, order) - rng.random())
    acts = sorted(choices.acts(rules, state, seat), key=lambda act: -_act_value(rules, state, act))
    urgent = [act for act in acts if act.verb != "possess"]
    if urgent:
        return [*urgent[:3], PASS if step else END]
    blows: list[tuple[float, Order]] = [(_act_value(rules, state, act), act) for act in acts]
    for figure in team(state, seat):
        for attack in choices.aimed(rules, state, figure):
            blows.append((_attack_value(rules, state, attack), attack))
    blows.sort(key=lambda blow: -blow[0])
    best = [order for value, order in blows[:3] if value > 0.05]
    moves = [] if rules.toys else _moves(rules, state, seat, rng)
    return [*moves, *best, PASS if step else END]


def _answer_value(rules: Rules, state: State, seat: Seat, order: Order) -> float:
    if isinstance(order, Move):  # a push: away from where the figure wants to be
        return dist(order.path[-1], choices.goal_of(rules, state, state.figures[order.figure]))
    if order.verb == "choose":
        return worth(rules, state, state.figures[order.figure])
    if order.verb == "resolve":  # bring figures in before they are needed for a free attack
        return -9 * (kind_of(rules, state.figures[order.figure]).model.power in ("Attackback", "Shootback"))
    return 9 * (order.verb == "approve" or order == Act("place", order.figure))


def _act_value(rules: Rules, state: State, act: Act) -> float:
    figure = state.figures[act.figure]
    if act.verb == "possess":
        gain = 2 * worth(rules, state, state.figures[act.word])
        return gain - worth(rules, state, figure) * (kind_of(rules, figure).model.effect == "Possess")
    return worth(rules, state, figure) + 1000 * (act.verb in ("use", "cross", "reinforce"))


def _attack_value(rules: Rules, state: State, attack: Attack) -> float:
    figure = state.figures[attack.figure]
    if attack.report:
        return 0.0 if attack.report == "none" else 1.0
    value = 0.0
    for odds in aim.odds(rules, state, attack):
        other = state.figures[odds.figure]
        value += odds.topple * worth(rules, state, other) * (-1.3 if other.side == figure.side else 1)
    return value * (1 + allowance.attacks_free(rules, state, figure))


def _moves(rules: Rules, state: State, seat: Seat, rng: Random) -> list[Move]:
    """The best few moves of the next figure that gains by moving. The nearest to its goal goes first."""
    step = top(state)
    able = [
        figure
        for figure in team(state, seat)
        if not (step.moved if step else figure.moved) and not moving.mover_fault(rules, state, seat, figure)
    ]
    able.sort(key=lambda f: dist(f.at, choices.goal_of(rules, state, f)) - moving.speed(rules, f))
    for figure in able:
        outlook = _Outlook(rules, state, figure, needed=len(team(state, seat)) - len(able))
        ground, tix, stay = (
            Ground(rules, state, figure),
            moving.tix_left(rules, state, figure),
            outlook(figure.at),
        )
        flies = kind_of(rules, figure).model.flies and not rules.flag
        goals = [(outlook(spot) + rng.random() / 5, spot) for spot in _spots(rules, state, figure, tix)]
        goals = [(value, spot) for value, spot in sorted(goals, reverse=True) if not ground.spot_fault(spot)]
        spots = [spot for _, spot in goals[:3]] + [outlook.goal] * rules.flag
        paths = dict.fromkeys(filter(None, (ground.toward(spot, tix, flies) for spot in spots)))
        scored = sorted(((outlook(path[-1]), path) for path in paths), reverse=True)
        if better := [
            Move("fly" if flies else "move", figure.id, path) for value, path in scored if value > stay + 0.3
        ]:
            return better
    return []


def _spots(rules: Rules, state: State, figure: Figure, tix: float) -> Iterator[Point]:
    (x, y), base = figure.at, kind_of(rules, figure).base
    for dx, dy in _COMPASS:
        yield x + dx * tix, y + dy * tix
        yield x + dx * tix / 2, y + dy * tix / 2
    enemies = sorted(
        (o for o in standing(state) if o.side != figure.side), key=lambda o: dist(o.at, figure.at)
    )
    for enemy in enemies[:4]:
        apart, contact = dist(figure.at, enemy.at), base + kind_of(rules, enemy).base + 0.1
        for short in contact, 5.0:
            yield between(figure.at, enemy.at, max(0.0, min(tix, apart - short)) / apart)


class _Outlook:
    """How good it would be for one figure to stand at a spot."""

    def __init__(self, rules: Rules, state: State, figure: Figure, needed: int) -> None:
        self.rules, self.state, self.figure, self.kind = rules, state, figure, kind_of(rules, figure)
        near = sorted(standing(state), key=lambda other: dist(other.at, figure.at))[1:]
        self.enemies = [other for other in near if other.side != figure.side][:6]
        self.friends = [other.at for other in near if other.side == figure.side][:6]
        self.goal = choices.goal_of(rules, state, figure)
        self.bears = figure.id == state.bearer
        self.seizes = rules.powers and self.kind.model.effect == "Clamp"
        if state.bearer and state.figures[state.bearer].side != figure.side:
            self.goal = state.figures[state.bearer].at
        self.caution = CAUTION / (2 + len(self.friends) / 2)
        self.eager = 1.0 if needed < 3 else 0.5
        # Waiting gains nothing for ever, so the pull toward the enemy grows with the rounds.
        self.pull = 0.5 + state.round / 8 if self.kind.weapon or self.seizes else -0.05
        if rules.flag:
            self.pull = 30.0 if self.bears else 1.0 if state.bearer or needed else 6.0

    def __call__(self, spot: Point) -> float:
        rules, state, kind = self.rules, self.state, self.kind
        chance = risk = 0.0
        for enemy in self.enemies:
            other, apart = kind_of(rules, enemy), dist(spot, enemy.at)
            if self.seizes and apart < kind.base + other.base + field.ARM:
                chance = max(chance, 2 * worth(rules, state, enemy))
            elif kind.weapon and not (self.bears or enemy.evading):
                gain = aim.read(rules.pack.topple[kind.model.weapon][other.model.build], apart)
                gain *= worth(rules, state, enemy)
                if gain > chance and all(miss(spot, enemy.at, at) > 1 for at in self.friends):
                    chance = gain
            if other.weapon and enemy.id != state.bearer:
                closed = max(2.0, apart - moving.speed(rules, enemy) * (not enemy.stunned))
                danger = aim.read(rules.pack.topple[other.model.weapon][kind.model.build], closed)
                risk += (1 - risk) * danger * 0.8
        crowd = sum(dist(spot, at) < 3 for at in self.friends)  # one may fall on another
        value = self.eager * chance - self.caution * risk * (kind.points + BODY) * (1 + crowd / 3) - crowd / 2
        return value - self.pull * self._way_to_go(spot)

    def _way_to_go(self, spot: Point) -> float:
        """Round by the steps, if the goal is on another level."""
        rules, goal = self.rules, self.goal
        if not rules.case or field.level(rules, spot) == field.level(rules, goal):
            return dist(spot, goal)
        steps = [(rules.middle + side * rules.case[0], rules.middle) for side in (1, -1)]
        return min(dist(spot, step) + 1 + dist(step, goal) for step in steps)
