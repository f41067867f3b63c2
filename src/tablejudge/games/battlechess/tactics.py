"""What bots need: how good a position is, and which steps look best. All worth is counted in kills."""

import math
from collections.abc import Sequence
from random import Random

from tablejudge.core.game import squash
from tablejudge.games.battlechess import legs, shots
from tablejudge.games.battlechess.board import ABSENT, BETWEEN, BIT, DISTANCE, LEAPS, PHANTOM, STAR, squares
from tablejudge.games.battlechess.cards import ATTACK_KNIGHT, ATTACKS, DEFENSE, MOVES, POINTS, TRACTOR
from tablejudge.games.battlechess.handicap import odds
from tablejudge.games.battlechess.orders import Discard, Leg, Order, Play, Score, Shot, distance
from tablejudge.games.battlechess.pack import Rules
from tablejudge.games.battlechess.state import Fight, State, cloaked, copy

CANDIDATES = 6
CARD_WORTH = {DEFENSE: 0.3, TRACTOR: 0.25}
FOLLOW_UP = 0.15  # the share of a shot's worth that counts when no card in hand can take it yet
EXPOSURE = 0.35  # the chance, roughly, that the enemy takes a good shot that it is offered
APPROACH = 0.012  # for each square closer to a fight


def edge(rules: Rules, fight: Fight) -> float:
    """The attacker's expected gain."""
    chances = odds(rules, fight)
    return chances.win - chances.lose


def evaluate(rules: Rules, state: State, side: int) -> float:
    lead: float = state.lost[side ^ 1] - state.lost[side]
    for owner, hand in enumerate(state.hands):
        lead += (1 if owner == side else -1) * sum(CARD_WORTH.get(card, 0.02) for card in hand)
    pending = [*state.fights, *(shots.aimed(state, shot) for shot in state.shots)]
    lead += (1 if state.turn == side else -1) * sum(edge(rules, fight) for fight in pending)
    return squash(lead / 3)


def candidates(rules: Rules, state: State, side: int, options: Sequence[Order], rng: Random) -> list[Order]:
    if state.phase == "dogfight":
        return [Score(rules.dice.score(rng.randint(1, 6) + rng.randint(1, 6)))]  # TIE-H15
    if len(options) == 1:
        return [*options]
    judge = _Judge(rules, state, side)
    return sorted(options, key=lambda order: judge.worth(order) + rng.random() / 500, reverse=True)[
        :CANDIDATES
    ]


class _Judge:
    """Weighs one decision's options. The enemy's cloaked Phantom counts only as a risk on its haunts."""

    def __init__(self, rules: Rules, state: State, side: int) -> None:
        self.rules, self.state, self.side, self.hand = rules, state, side, state.hands[side]
        self.enemies = {square: state.at.index(square) for square in squares(state.visible[side ^ 1])}
        self.reach = max(
            (ATTACKS[card] for card in self.hand if card in ATTACKS and card != ATTACK_KNIGHT), default=0
        )
        self.blockers = legs.planned(state)[1]
        self.posts: dict[tuple[int, int], float] = {}
        # The longer nothing happens, the worse a fight may be and still be worth starting.
        self.boldness = min(state.quiet, 30) / 100

    def worth(self, order: Order) -> float:
        state = self.state
        match order:
            case Discard(card):
                return -self._keeping(card)
            case Play(card):
                return self._card(card)
            case Leg():
                return self._leg(order)
            case Shot():
                return self._attack(shots.aimed(state, order))
            case "block":
                return -CARD_WORTH[DEFENSE]
            case "pass" | "boost" if state.phase == "defend":
                fight = state.fights[len(state.answers)]
                boosted = Fight(
                    fight.attacker, fight.defender, fight.distance, fight.tractor, order == "boost"
                )
                return -edge(self.rules, boosted) - CARD_WORTH[DEFENSE] * boosted.boost
        return 0

    def _keeping(self, card: str) -> float:
        family = MOVES if card in MOVES else ATTACKS if card in ATTACKS else {card: 0}
        worth = CARD_WORTH.get(card) or 0.2 + 0.03 * min(POINTS[card], 4) + 0.02 * (family is ATTACKS)
        return worth / math.pow(sum(other in family for other in self.hand), 0.3 if card in CARD_WORTH else 1)

    def _card(self, card: str) -> float:
        draft = copy(self.state)
        draft.card, draft.left = card, POINTS[card]
        if card in MOVES:
            return max(map(self._leg, legs.open_legs(self.rules, draft)))
        total, open_shots = 0.0, shots.open_shots(self.rules, draft)
        while open_shots:
            best = max(open_shots, key=self.worth)
            if draft.shots and self.worth(best) <= 0:
                break
            total += self.worth(best)
            shots.declare(draft, best)
            open_shots = shots.open_shots(self.rules, draft)
        return total - POINTS[card] / 200

    def _attack(self, fight: Fight) -> float:
        return edge(self.rules, fight) - CARD_WORTH[TRACTOR] * fight.tractor + self.boldness - 0.05

    def _leg(self, leg: Leg) -> float:
        craft, enemy = self.side * 8 + leg.kind, self.side ^ 1
        if leg.end in self.enemies:
            return self._attack(Fight(craft, self.enemies[leg.end], 0, leg.tractor))
        gain = self._post(craft, leg.end) - self._post(craft, leg.start) + distance(leg) / 1000
        haunts = self.state.haunts[enemy]
        if haunts & BIT[leg.end]:
            gain += edge(self.rules, Fight(craft, enemy * 8 + PHANTOM, 0)) / haunts.bit_count()
        return gain

    def _post(self, craft: int, square: int) -> float:
        """The worth of standing on a square: the best shot from it, the worst at it, and nearness."""
        if (craft, square) in self.posts:
            return self.posts[craft, square]
        rules, fighter = self.rules, self.rules.fighters[craft & 7]
        blockers = self.blockers & ~BIT[self.state.at[craft]]
        unseen = craft & 7 == PHANTOM and cloaked(self.state, self.side)
        best = danger = 0.0
        for there in squares((STAR[4][square] | LEAPS[square]) & self.state.visible[self.side ^ 1]):
            if BETWEEN[square][there] & blockers:
                continue
            enemy, straight = self.enemies[there], DISTANCE[square][there]
            span = straight or ATTACKS[ATTACK_KNIGHT]
            advantage = edge(rules, Fight(craft, enemy, span))
            if span <= fighter.range:
                armed = span <= self.reach if straight else ATTACK_KNIGHT in self.hand
                best = max(best, (advantage + self.boldness) * (1 if armed else FOLLOW_UP))
            if span <= rules.ranges[enemy & 7] and not unseen:
                danger = max(danger, -advantage * (EXPOSURE if straight else EXPOSURE / 3))
        quarry = self.enemies or [*squares(self.state.haunts[self.side ^ 1])] or [ABSENT]
        gap = min(max(abs(square % 8 - there % 8), abs(square // 8 - there // 8)) for there in quarry)
        self.posts[craft, square] = worth = best - danger - APPROACH * abs(gap - max(fighter.optimal, 1))
        return worth
