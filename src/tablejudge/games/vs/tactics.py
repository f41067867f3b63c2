"""The steps worth a bot's thought. It judges an effect by playing it out, so it can use any card."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from random import Random
from typing import TypeAlias

from tablejudge.core.chance import Chance
from tablejudge.games.vs import chain, combat, legal
from tablejudge.games.vs.board import characters, has, resources, stat
from tablejudge.games.vs.standing import matters
from tablejudge.games.vs.state import PASS, PLAYER, SEATS, Order, Piece, State, attach, copy
from tablejudge.games.vs.worth import body, in_hand, lead, will_attack

Apply: TypeAlias = Callable[[State, str, Order, Chance], None]

_OF_THE_STEP = ("resource", "recruit", "move", "attack", "pass")
_HARMFUL = ("stun", "KO", "exhaust", "discard", "replace", "remove", "send", "control", "negate", "withdraw")
_WORTHWHILE = 0.4
_LONGEST = 60


def candidates(state: State, side: int, apply: Apply, rng: Random) -> Sequence[Order]:
    options = legal.options(state)
    if len(options) == 1:
        return options
    trial = _Trial(state, side, apply, Chance(rng.getrandbits(32)))
    if state.asking == "attack":
        return _continue_attack(state, side, options)
    if state.asking:
        ranked = _by_rule_of_thumb(state, side, options)
        if state.asking == "effect" and state.chain[-1].kind == "do":
            return ranked[:1]  # a bot cannot read a manual card, so it takes the player's word
        things = chain.asked(state).things if state.asking == "effect" else None
        if state.asking != "effect" or (things and things.zone in ("hand", "deck", "teams")):
            return ranked[:4]
        return sorted(ranked[:6], key=trial.after, reverse=True)
    effects = [order for order in options if order.verb not in _OF_THE_STEP]
    good: list[Order] = []
    doubtful: list[Order] = []
    committed = state.attack is not None and state.attack.stage == "proposed" and side == state.primary
    if (
        effects
        and not committed
        and (
            matters(state, side) or state.step == "recovery" or (state.step == "attack" and not state.attack)
        )
    ):
        base = trial.after(None)
        gains = sorted(((trial.best_after(order) - base, n) for n, order in enumerate(effects)), reverse=True)
        good = [effects[n] for gain, n in gains if gain > _WORTHWHILE]
        doubtful = [effects[n] for gain, n in gains if -1 < gain <= _WORTHWHILE][:1]
    steps = _step_orders(state, side, options)
    return [*steps, *good, PASS, *doubtful] if state.step == "resource" else [*good, *steps, PASS, *doubtful]


class _Trial:
    """Plays an order out until the chain and the attack are over, with nobody responding."""

    def __init__(self, state: State, side: int, apply: Apply, chance: Chance) -> None:
        self.state, self.side, self.apply, self.chance = state, side, apply, chance

    def _then(self, state: State, order: Order | None) -> State:
        world = attach(copy(state), state.cards)
        if order:
            self.apply(world, SEATS[world.decider], order, self.chance)
        return world

    def after(self, order: Order | None, state: State | None = None) -> float:
        world = self._then(state or self.state, order)
        for _ in range(_LONGEST):
            if world.result or not (world.chain or world.attack or world.waiting):
                break
            step = _by_rule_of_thumb(world, world.decider, legal.options(world))[0] if world.asking else PASS
            self.apply(world, SEATS[world.decider], step, self.chance)
        return lead(world, self.side)

    def best_after(self, order: Order) -> float:
        world = self._then(self.state, order)
        if world.asking != "effect" or world.decider != self.side:
            return self.after(None, world)
        answers = _by_rule_of_thumb(world, self.side, legal.options(world))
        return max(
            self.after(answer, world) for answer in answers[: 4 if world.chain[-1].stage == "targets" else 1]
        )


def _by_rule_of_thumb(state: State, side: int, options: Sequence[Order]) -> list[Order]:
    if state.asking == "mulligan":
        early = any(
            state.cards[k].kind == "character" and state.cards[k].cost <= 3 for k in state.players[side].hand
        )
        return list(options if early else reversed(options))
    if len(options) == 1 or state.asking in ("initiative", "order"):
        return list(options)
    harmful, count = False, len(resources(state, side))
    if state.asking == "effect":
        act = chain.asked(state)
        if act.verb == "target":
            act = next(
                (a for a in chain.power_of(state, state.chain[-1]).acts if a.things == act.things), act
            )
        fetches = (
            act.things is not None and act.things.zone != "play" and act.word in ("hand", "front", "support")
        )
        harmful = (act.verb in _HARMFUL and not fetches) or act.amount.n < 0

    def appeal(order: Order) -> float:
        ref = order.ref
        if order.verb != "choose":
            return 1 if order.verb == "yes" else 0
        if isinstance(ref, str):
            return (-1 if harmful else 1) * (in_hand(state, side, ref, count) if ref in state.cards else 1)
        piece = state.pieces.get(ref)
        if not piece:
            return 1 if any(link.id == ref and link.side != side for link in state.chain) else -1
        worth = body(state.cards[piece.card]) if piece.kind == "character" else 3 if piece.down else 2
        if state.asking == "strike":
            assert state.attack
            return worth * (
                stat(state, state.pieces[state.attack.defender], "ATK") >= stat(state, piece, "DEF")
            )
        return worth if harmful != (piece.side == side) else -worth

    return sorted(options, key=appeal, reverse=True)


def _step_orders(state: State, side: int, options: Sequence[Order]) -> list[Order]:
    own = [order for order in options if order.verb in _OF_THE_STEP[:-1]]
    if not own:
        return []
    if state.step == "resource":
        return sorted(own, key=lambda order: _as_resource(state, side, str(order.ref)), reverse=True)[:3]
    if state.step == "recruit":
        return _recruits(state, side, own)
    if state.step == "formation":
        return _moves(state, side, own)
    plans = sorted(_plans(state, side, ()), key=lambda plan: -plan[0])
    return list(dict.fromkeys(Order("attack", team[0].id) for score, team, _ in plans if score > 0))[:3]


def _as_resource(state: State, side: int, key: str) -> float:
    card, row = state.cards[key], resources(state, side)
    if card.kind == "location" or "ongoing" in card.keywords:
        return 0 if any(piece.card == key for piece in row) else 3
    return 1 if card.kind == "plot twist" else -in_hand(state, side, key, len(row))


def _recruits(state: State, side: int, orders: list[Order]) -> list[Order]:
    """Each recruit with the best that the points left over could buy."""
    present = {state.cards[p.card].name: body(state.cards[p.card]) for p in characters(state, side)}
    offers = []
    for order in orders:
        card = state.cards[str(order.ref)]
        worth = (
            body(card) - 1.5 - present.get(card.name, 0) * card.unique
            if card.kind == "character"
            else 0.8 + card.cost
        )
        offers.append(
            (worth + 2.2 * card.boost * order.number, card.cost + card.boost * order.number, card, order)
        )
    offers.sort(key=lambda offer: -offer[0])
    totals = {}
    for worth, price, card, order in offers:
        total, left, hand = worth, state.points - price, state.players[side].hand[:]
        hand.remove(card.key)
        for more, cost, other, _ in offers:
            while (
                more > 0
                and cost <= left
                and other.key in hand
                and not (other.unique and other.name == card.name)
            ):
                hand.remove(other.key)
                total, left = total + more, left - cost
                if other.unique:
                    break
        if worth > 0:
            totals[order] = total
    return sorted(totals, key=lambda order: -totals[order])[:3]


def _moves(state: State, side: int, orders: list[Order]) -> list[Order]:
    """Characters with range stand behind the others, and those without it stand in front."""
    own = characters(state, side)
    front = {piece.column: piece for piece in own if piece.row == "front"}
    backed = {piece.column for piece in own if piece.row == "support"}
    good = []
    for order in orders:
        piece = state.pieces[int(order.ref)]
        ranged = has(state, piece, "range")
        if order.word == "front":
            if not ranged:
                good.append((100, order))
        elif ranged and order.number not in backed and (piece.column in front) == (piece.row == "front"):
            shield = front[order.number]
            sturdier = (stat(state, shield, "DEF"), shield.id) > (stat(state, piece, "DEF"), piece.id)
            leaves_nobody = piece.row == "support" or piece.column not in backed
            if leaves_nobody and (sturdier or not has(state, shield, "range")):
                good.append((stat(state, shield, "DEF"), order))
    return [order for _, order in sorted(good, key=lambda pair: -pair[0])[:1]]


def _plans(state: State, side: int, chosen: Sequence[Piece]) -> Iterator[tuple[float, list[Piece], int]]:
    """Attacks that include the `chosen`, each with its score. A team forms only if no part of it would do."""
    able = [p for p in characters(state, side) if not combat.why_not_attacker(state, p) and p not in chosen]
    able = sorted(able, key=lambda piece: -state.cards[piece.card].atk)[:7]
    atk = {piece.id: stat(state, piece, "ATK") for piece in (*chosen, *able)}
    targets = [piece for piece in characters(state, side ^ 1) if not piece.stunned and piece.row != "hidden"]
    needed = {piece.id: stat(state, piece, "DEF") for piece in targets}
    for size in range(0 if chosen else 1, 4 - min(len(chosen), 3)):
        for more in combinations(able, size):
            team = [*chosen, *more]
            total, least = sum(atk[piece.id] for piece in team), min(atk[piece.id] for piece in team)
            fitting = [
                n for n, need in needed.items() if len(team) == 1 or not more or total - least < need <= total
            ]
            if (fitting or not targets) and combat.share_a_team(state, team):
                for number in fitting or [PLAYER]:
                    if not combat.why_not_defender(state, team, number):
                        yield _score(state, side, team, number) - 0.3 * total, team, number


def _score(state: State, side: int, team: list[Piece], number: int) -> float:
    defender = state.pieces.get(number)
    outcome = combat.forecast(state, team, defender, len(team) > 1)
    score = float(outcome.loss)
    if defender and outcome.stuns:
        threat = (
            0.45 * stat(state, defender, "ATK") * (will_attack(state, side ^ 1) and not defender.exhausted)
        )
        score += _stun_cost(state, defender) + threat + 2.5
    return score - max((_stun_cost(state, piece) for piece in outcome.at_risk), default=0)


def _stun_cost(state: State, piece: Piece) -> float:
    """A side recovers its best stunned character, so from the second stun on it loses one."""
    card = state.cards[piece.card]
    down = [body(state.cards[p.card]) for p in characters(state, piece.side) if p.stunned]
    return card.cost + (0.8 * min(body(card), max(down)) if down else 0.2 * body(card))


def _continue_attack(state: State, side: int, options: Sequence[Order]) -> list[Order]:
    chosen = combat.attackers_of(state)
    plans = sorted(_plans(state, side, chosen), key=lambda plan: -plan[0])
    steps = [
        team[len(chosen)].id if team[len(chosen) :] else number or SEATS[side ^ 1]
        for _, team, number in plans
    ]
    return [order for ref in dict.fromkeys(steps) if (order := Order("choose", ref)) in options][:3] or [
        *options[:1]
    ]
