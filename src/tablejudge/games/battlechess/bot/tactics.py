"""What bots need: how good a position is, and which orders look best. All worth is counted in kills."""

import math
from functools import cache, lru_cache
from random import Random

from msgspec.structs import replace

from tablejudge.core.caching import cached_on_rules
from tablejudge.core.events import Seat
from tablejudge.core.game import squash
from tablejudge.core.parts import Tactics
from tablejudge.games.battlechess.model.board import (
    BETWEEN,
    BIT,
    DISTANCE,
    LEAPS,
    LONGEST,
    PHANTOM,
    STAR,
    squares,
)
from tablejudge.games.battlechess.model.cards import (
    ATTACK_KNIGHT,
    ATTACKS,
    DEFENSE,
    KNIGHT_DISTANCE,
    MOVES,
    POINTS,
    TRACTOR,
)
from tablejudge.games.battlechess.model.handicap import odds
from tablejudge.games.battlechess.model.orders import Discard, Leg, Order, PlayCard, Score, Shot
from tablejudge.games.battlechess.model.pack import Rules
from tablejudge.games.battlechess.model.state import SEATS, Fight, State, cloaked
from tablejudge.games.battlechess.rules.defending import Defend
from tablejudge.games.battlechess.rules.dogfight import ReportScores
from tablejudge.games.battlechess.rules.firing import DeclareShot, intended_fight
from tablejudge.games.battlechess.rules.legs import board_after
from tablejudge.games.battlechess.rules.moving import DeclareLeg
from tablejudge.games.battlechess.rules.step import Play, Question
from tablejudge.games.battlechess.rules.turn import drafting

CARD_WORTH = {DEFENSE: 0.3, TRACTOR: 0.25}  # what an order must gain to be worth the card
HELD_WORTH = {DEFENSE: 0.6, TRACTOR: 0.15}  # what holding it says of who will win
CRAFT_WORTH = (1.4, 1.1, 1.0, 0.9, 0.8)  # by optimal distance: most fights are close ones
TEMPO = 0.15  # of being the next to move
FOLLOW_UP = 0.15  # the share of a shot's worth that counts when no card in hand can take it yet
EXPOSURE = 0.3  # the chance, roughly, that the enemy takes a good shot that it is offered
APPROACH = 0.012  # for each square closer to a fight
CAUTION = 0.05  # the least gain for which a shot is worth its card
RESERVE = 0.4  # the share that counts of a shot no better than one already there
CENTRE = 27  # d4, where to head with no enemy left to find

_KING_DISTANCE = [[max(abs(a % 8 - b % 8), abs(a // 8 - b // 8)) for a in range(64)] for b in range(64)]


def expected_gain(rules: Rules, fight: Fight) -> float:
    """The attacker's expected gain."""
    chances = odds(rules, fight)
    return chances.win * _worth(rules, fight.defender) - chances.lose * _worth(rules, fight.attacker)


def _worth(rules: Rules, craft: int) -> float:
    return CRAFT_WORTH[rules.fighters[craft % 8].optimal]


@cached_on_rules()
def _expected_gains(rules: Rules) -> list[list[list[float]]]:
    """`expected_gain` by the attacker's kind, the defender's and the distance."""
    kinds, distances = range(8), range(LONGEST + 1)
    return [[[expected_gain(rules, Fight(a, d, n)) for n in distances] for d in kinds] for a in kinds]


@cache
def _approaches(target: int, reach: int) -> list[tuple[int, int, int]]:
    """Each square in line with the target or a leap away, with its distance and the squares between."""
    starts = squares(STAR[reach][target] | LEAPS[target])
    return [(at, DISTANCE[at][target], BETWEEN[at][target]) for at in starts]


@lru_cache(maxsize=256)
def _surroundings(
    enemies: tuple[int, ...], reach: int, phantom_squares: int
) -> tuple[list[list[tuple[int, int, int]]], list[int]]:
    """For each square, the visible enemies that it could fight, and how far the nearest enemy is."""
    fights: list[list[tuple[int, int, int]]] = [[] for _ in range(64)]
    seen = [(kind, square) for kind, square in enumerate(enemies) if square >= 0]
    for kind, square in seen:
        for at, straight, between in _approaches(square, reach):
            fights[at].append((kind, straight, between))
    targets = [square for _, square in seen] or [*squares(phantom_squares)] or [CENTRE]
    return fights, [min(gaps) for gaps in zip(*(_KING_DISTANCE[at] for at in targets), strict=True)]


class BattlechessTactics(Tactics[State, Order]):
    breadth, rerolls = 12, 6

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def candidates(self, state: State, seat: Seat, rng: Random) -> list[Order]:
        if isinstance(state.steps[-1], ReportScores):
            return [Score(self.rules.dice.random_score(rng))]
        play = Play(self.rules, state)
        options: list[Order] = list(state.steps[-1].options(play, seat))
        if len(options) == 1 or isinstance(state.steps[-1], Question):
            return options
        scorer = _MoveScorer(play) if state.phase == "move" else _CardScorer(play, SEATS.index(seat))
        return sorted(options, key=lambda order: scorer.worth(order) + rng.random() / 500, reverse=True)

    def evaluate(self, state: State, seat: Seat) -> float:
        """The weights are fitted to the results of greedy's games against itself."""
        rules, mover, draft = self.rules, state.turn, drafting(state)
        lead = _strength(rules, state, mover) - _strength(rules, state, mover ^ 1)
        shots = draft.shots if isinstance(draft, DeclareShot) else ()
        for fight in (*state.fights, *(intended_fight(state, shot) for shot in shots)):
            lead += expected_gain(rules, fight)
        lead += TEMPO if state.phase in ("discard", "move") else -TEMPO
        stakes = 0.25 + 0.04 * sum(state.lost)
        return squash(lead * stakes if SEATS[mover] == seat else -lead * stakes)

    def played_out(self, start: State, state: State, orders: int) -> bool:
        """After the seat's own turn and the reply to it."""
        return state.number > start.number + (2 if start.phase == "defend" else 1)


def _strength(rules: Rules, state: State, side: int) -> float:
    hand = state.hands[side]
    wrecks = sum(_worth(rules, craft) for craft in range(side * 8, side * 8 + 8) if state.at[craft] < 0)
    reach = max([ATTACKS.get(card, 0) for card in hand], default=0)
    return sum(HELD_WORTH.get(card, 0.05) for card in hand) + 0.08 * reach - wrecks


def _impatience(state: State) -> float:
    """The longer nothing happens, the worse a fight may be and still be worth starting."""
    return min(state.quiet, 30) / 100


def _attack(rules: Rules, state: State, fight: Fight) -> float:
    return expected_gain(rules, fight) - CARD_WORTH[TRACTOR] * fight.tractor + _impatience(state) - CAUTION


class _CardScorer:
    """Weighs discards, Attack cards, shots and answers."""

    def __init__(self, play: Play, side: int) -> None:
        self.play, self.rules, self.state, self.hand = play, play.rules, play.state, play.state.hands[side]

    def worth(self, order: Order) -> float:
        state = self.state
        match order:
            case Discard(card):
                return -self._worth_keeping(card)
            case PlayCard(card):
                return self._attack_card(card)
            case Shot():
                return _attack(self.rules, state, intended_fight(state, order))
            case "block":
                return -CARD_WORTH[DEFENSE]
            case "pass" | "boost" if isinstance(step := state.steps[-1], Defend):
                boosted = replace(step.fight(state), boost=order == "boost")
                return -expected_gain(self.rules, boosted) - CARD_WORTH[DEFENSE] * boosted.boost
        return 0

    def _worth_keeping(self, card: str) -> float:
        if card in CARD_WORTH:
            return CARD_WORTH[card] / math.pow(self.hand.count(card), 0.3)
        family = MOVES if card in MOVES else ATTACKS
        alike = sum(other in family for other in self.hand)
        return (0.2 + 0.03 * min(POINTS[card], 4) + 0.02 * (family is ATTACKS)) / alike

    def _attack_card(self, card: str) -> float:
        draft, total = DeclareShot(card, POINTS[card]), 0.0
        while open_shots := draft.open_shots(self.play):
            best = max(open_shots, key=self.worth)
            if draft.shots and self.worth(best) <= 0:
                break
            total += self.worth(best)
            draft = draft.with_shot(best)
        return total - POINTS[card] / 200


class _MoveScorer:
    """Weighs Move cards and legs. The enemy's cloaked Phantom counts only as a risk, wherever it may be."""

    def __init__(self, play: Play) -> None:
        rules, state = play.rules, play.state
        self.play, self.rules, self.state, self.gains = play, rules, state, _expected_gains(rules)
        side, enemy = state.turn, state.turn ^ 1
        self.enemies, self.phantom_squares = state.visible[enemy], state.phantom_squares[enemy]
        enemies = tuple(at if BIT[at] & self.enemies else -1 for at in state.at[enemy * 8 : enemy * 8 + 8])
        unseen = 0 if self.enemies else self.phantom_squares
        self.fights, self.gaps = _surroundings(enemies, max(rules.ranges), unseen)
        hand, legs = state.hands[side], getattr(drafting(state), "legs", ())
        self.reach = max([ATTACKS.get(card, 0) for card in hand if card != ATTACK_KNIGHT], default=0)
        self.knight, self.blockers = ATTACK_KNIGHT in hand, board_after(state, legs).visible
        self.square_worths: dict[int, float] = {}
        # One card seldom fires two good shots, so a new one counts for what it adds to the best there is.
        own = state.at[side * 8 : side * 8 + 8]
        for leg in legs:
            own[leg.kind] = leg.end
        self.best_shots = [self._shot_and_danger(k, at)[0] if at >= 0 else 0 for k, at in enumerate(own)]

    def worth(self, order: Order) -> float:
        if isinstance(order, PlayCard):
            draft = DeclareLeg(order.card, POINTS[order.card])
            return max(map(self._leg, draft.options(self.play, SEATS[self.state.turn])))
        return self._leg(order) if isinstance(order, Leg) else 0

    def _leg(self, leg: Leg) -> float:
        state, kind, end = self.state, leg.kind, leg.end
        if BIT[end] & self.enemies:
            return _attack(self.rules, state, Fight(kind, state.at.index(end), 0, leg.tractor))
        gain = self._square_worth(kind, end) - self._square_worth(kind, leg.start)
        gain += DISTANCE[leg.start][end] / 1000
        if self.phantom_squares & BIT[end]:
            gain += self.gains[kind][PHANTOM][0] / self.phantom_squares.bit_count()
        return gain

    def _square_worth(self, kind: int, square: int) -> float:
        """The worth of standing on a square: the best shot from it, the worst at it, and nearness."""
        worth = self.square_worths.get(kind * 64 + square)
        if worth is None:
            shot, danger = self._shot_and_danger(kind, square)
            if shot:
                rival = max(self.best_shots[:kind] + self.best_shots[kind + 1 :])
                shot = max(shot - rival, 0) + RESERVE * min(shot, rival)
            off_optimal = abs(self.gaps[square] - (self.rules.fighters[kind].optimal or 1))
            self.square_worths[kind * 64 + square] = worth = shot - danger - APPROACH * off_optimal
        return worth

    def _shot_and_danger(self, kind: int, square: int) -> tuple[float, float]:
        best = danger = 0.0
        state, ranges = self.state, self.rules.ranges
        for enemy, straight, between in self.fights[square]:
            if between & self.blockers and between & self.blockers != BIT[state.at[state.turn * 8 + kind]]:
                continue
            span = straight or KNIGHT_DISTANCE
            advantage = self.gains[kind][enemy][span]
            if advantage >= 0 and span <= ranges[kind]:
                armed = span <= self.reach if straight else self.knight
                best = max(best, (advantage + _impatience(state)) * (1 if armed else FOLLOW_UP))
            elif span <= ranges[enemy] and not (kind == PHANTOM and cloaked(state, state.turn)):
                danger = max(danger, -advantage * (EXPOSURE if straight else EXPOSURE / 3))
        return best, danger
