"""A bot's attack step. Each attack is judged with those that could follow it."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec import Struct

from tablejudge.games.vs.bot.worth import THREAT, TRICK, body, future, will_attack
from tablejudge.games.vs.language.meaning import Act, Apply, Bonus, Bound, Choose
from tablejudge.games.vs.model.orders import PASS, Order
from tablejudge.games.vs.model.state import PLAYER, PLAYERS, SEATS, Piece, State
from tablejudge.games.vs.rules import combat, plays
from tablejudge.games.vs.rules.attacking import why_not_attacker, why_not_defender
from tablejudge.games.vs.rules.board.places import characters, protects
from tablejudge.games.vs.rules.board.scope import Scope
from tablejudge.games.vs.rules.board.values import forbidden, share_a_team, stat
from tablejudge.games.vs.rules.changes.links import power_of
from tablejudge.games.vs.rules.changes.objects import can_be_stunned
from tablejudge.games.vs.rules.effects.possible import candidates

_MOST_FIGHTERS, _LARGEST_TEAM, _OPENINGS = 6, 3, 6
_LARGEST_TRICK = 5
_CLOSE = 6.0
"""An attack that looks this much worse than the best is not worth a search."""
_SPENT = 0.3
"""What a point of ATK could have done in another attack."""
_SURE = 0.2
"""The first attack counts this much more than those planned after it, which the opponent may yet spoil."""


class _Plan(Struct, gc=False):
    """`gain` is in endurance. `won` and `lost` are the bodies stunned, and `after` must be stunned first."""

    team: tuple[int, ...]
    defender: int
    after: frozenset[int]
    atk: int
    gain: float
    won: float
    lost: float


def openers(state: State, side: int) -> list[Order]:
    ranked = _ranked(state, side, ())
    return _close([(worth, Order("attack", plan.team[0])) for worth, plan in ranked] + [(0.0, PASS)])


def next_choices(state: State, side: int) -> list[Order]:
    chosen = combat.attackers_of(state)
    return _close(
        [
            (worth, Order("choose", (*plan.team[len(chosen) :], plan.defender or SEATS[side ^ 1])[0]))
            for worth, plan in _ranked(state, side, chosen)
        ]
    )


def best_worth(state: State, side: int) -> float:
    """Of the attacks that are left in the step."""
    return max([0.0, *(worth for worth, _ in _ranked(state, side, ()))]) / (1 + _SURE / 2)


def _close(ranked: list[tuple[float, Order]]) -> list[Order]:
    ranked.sort(key=lambda pair: -pair[0])
    return list(dict.fromkeys(order for worth, order in ranked if worth > ranked[0][0] - _CLOSE))


def _ranked(state: State, side: int, chosen: Sequence[Piece]) -> list[tuple[float, _Plan]]:
    """The attacks that could be proposed now with the `chosen`, each with the worth of the whole step."""
    plans, weight = list(_plans(state, side, chosen)), future(state)
    spared = [
        max([body(state.cards[p.card]) for p in characters(state, one) if p.stunned], default=0.0)
        for one in (side, side ^ 1)
    ]

    def worth(plan: _Plan, mine: float, theirs: float) -> float:
        """A side recovers its best stunned character, so from the second stun on it loses one."""
        bodies = 0.7 * (min(plan.won, theirs) - min(plan.lost, mine)) + 0.15 * (plan.won - plan.lost)
        return plan.gain + weight * bodies

    def whole_step(plan: _Plan) -> float:
        (mine, theirs), total, left = spared, _SURE * worth(plan, *spared), plans
        stunned: set[int] = set()
        while True:
            total += worth(plan, mine, theirs)
            mine, theirs, used = max(mine, plan.lost), max(theirs, plan.won), set(plan.team)
            if plan.won:
                stunned.add(plan.defender)
            left = [p for p in left if p.defender not in stunned and used.isdisjoint(p.team)]
            ready = [p for p in left if p.after <= stunned and worth(p, mine, theirs) > 0]
            if not ready:
                return total
            plan = max(ready, key=lambda p: worth(p, mine, theirs) - _SPENT * p.atk)

    begun = tuple(piece.id for piece in chosen)
    first = [plan for plan in plans if not plan.after and plan.team[: len(begun)] == begun]
    first.sort(key=lambda plan: _SPENT * plan.atk - worth(plan, *spared))
    # An attack that does nothing by itself must not shelter behind those that follow it.
    return [
        (whole_step(plan) if worth(plan, *spared) > 0 or plan.won else worth(plan, *spared) - 0.1, plan)
        for plan in first[:_OPENINGS]
    ]


def _plans(state: State, side: int, chosen: Sequence[Piece]) -> Iterator[_Plan]:
    """A team forms only if no part of it would do."""
    cards = state.cards
    able = [p for p in characters(state, side) if not p.exhausted and not why_not_attacker(state, p)]
    able = [*chosen, *sorted((p for p in able if p not in chosen), key=lambda p: -cards[p.card].atk)]
    foes = [p for p in characters(state, side ^ 1) if not p.stunned]
    foes = [p for p in foes if not (p.hidden and all(why_not_defender(state, [one], p.id) for one in able))]
    guards = frozenset(piece.id for piece in foes if not piece.hidden)
    shields = {piece.id: next((other for other in foes if protects(other, piece)), None) for piece in foes}
    targets = sorted(foes, key=lambda p: (bool(shields[p.id]), cards[p.card].defense))[:_MOST_FIGHTERS]
    with combat.SupposedAttack(state, able, PLAYER):
        atk = {piece.id: stat(state, piece, "ATK") for piece in able}
    needed = [(piece, stat(state, piece, "DEF")) for piece in targets]
    never_alone = {p.id for p in able if forbidden(state, p, "attack alone", PLAYERS[side ^ 1])}
    never_in_a_team = {p.id for p in able if forbidden(state, p, "team attack")}
    strongest = able[:_MOST_FIGHTERS]
    teams = [[*some] for size in range(_LARGEST_TEAM) for some in combinations(strongest, size + 1)]
    for team in teams + [able[: size + 1] for size in range(_LARGEST_TEAM, len(able))]:
        ids, powers = tuple([piece.id for piece in team]), [atk[piece.id] for piece in team]
        if not (never_alone if len(team) == 1 else never_in_a_team).isdisjoint(ids):
            continue
        total = sum(powers)
        settled = len(team) == 1 or team == chosen or (len(team) == 2 and not never_alone.isdisjoint(ids))
        fitting = [piece for piece, need in needed if settled or total - min(powers) < need <= total]
        if not (settled or fitting) or (len(team) > 1 and not share_a_team(state, team)):
            continue
        if settled and (not (barred := why_not_defender(state, team, PLAYER)) or guards):
            with combat.SupposedAttack(state, team, PLAYER):
                loss = combat.forecast(state, team, None, len(team) > 1).loss
            yield _Plan(ids, PLAYER, guards if barred else frozenset(), total, loss, 0, 0)
        for defender in fitting:
            barred, shield = why_not_defender(state, team, defender.id), shields[defender.id]
            if shield or not barred:
                after = frozenset([shield.id] if shield and barred else ())
                yield _judged(state, team, defender, _Plan(ids, defender.id, after, total, 0, 0, 0))


def _best_trick(state: State, attacker: Piece) -> int:
    """The most ATK that one play is sure to give in the attack that is supposed."""
    side, menus, best = attacker.side, state.menus[:], 0
    orders, state.menus = plays.menu(state, side)[0], menus
    for order in orders:
        card = plays.card_for(state, side, order) if order.verb in ("play", "use", "power-up") else None
        link = card and plays.link_for(state, side, order, card)
        if not link or state.cards[link.card].manual:
            continue
        power = power_of(link)
        first = power.choices[0] if power.choices else None
        if isinstance(first, Choose) and attacker in candidates(first, Scope(state, link)):
            for one in power.effect:
                match one:
                    case Apply(Bonus("ATK", int(size), "add", things=Bound(first.name), condition=None)):
                        best = max(best, size)
                    case Act("power-up"):
                        best = max(best, 1)
    return best


def _judged(state: State, team: list[Piece], defender: Piece, plan: _Plan) -> _Plan:
    with combat.SupposedAttack(state, team, defender.id):
        outcome = combat.forecast(state, team, defender, len(team) > 1)
        plan.gain, short = outcome.loss, stat(state, defender, "DEF") - outcome.atk
        if 0 < short <= _LARGEST_TRICK and len(team) == 1 and short <= _best_trick(state, team[0]):
            outcome.stuns, plan.gain = can_be_stunned(state, defender, *team), -TRICK * future(state)
    if outcome.stuns:
        card = state.cards[defender.card]
        threat = THREAT * card.atk * (not defender.exhausted and will_attack(state, defender.side))
        plan.gain, plan.won = plan.gain + card.cost + threat + 1, body(card)
    if outcome.at_risk:
        card = max((state.cards[piece.card] for piece in outcome.at_risk), key=body)
        plan.gain, plan.lost = plan.gain - card.cost, body(card)
    return plan
