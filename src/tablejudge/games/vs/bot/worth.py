"""What bots think things are worth, in points of endurance."""

from collections import Counter
from collections.abc import Sequence

from tablejudge.core.game import squash
from tablejudge.games.vs.language.keywords import RETURN_FROM_EVASION
from tablejudge.games.vs.language.meaning import COSMIC, PLUS, SELF, YOU, Ability, Qualities, Rule
from tablejudge.games.vs.model.cards import Card
from tablejudge.games.vs.model.orders import Ref
from tablejudge.games.vs.model.state import Piece, State
from tablejudge.games.vs.rules.board.active import texts
from tablejudge.games.vs.rules.board.places import characters, resources
from tablejudge.games.vs.rules.board.values import forbidden, stat, teams_of
from tablejudge.games.vs.rules.changes.moving import can_be_knocked_out

THREAT = 0.6
"""Of each point of ATK that has yet to attack this turn."""
TRICK, _RESOURCE = 5.0, 12.0
_IN_HAND, _PER_TURN_OF_WAITING = 0.75, 0.6
"""The share of its body that the play for the next turn is worth, and how that fades for later turns."""
_TOP_OF_THE_CURVE, _COMFORTABLE = 7, 30


def card_of(state: State, ref: Ref) -> Card:
    return state.cards[ref if isinstance(ref, str) else state.pieces[ref].card]


def body(card: Card) -> float:
    return 0.5 + 0.6 * (card.atk + card.defense) + 0.3 * len(card.keywords) + bool(card.abilities)


def future(state: State) -> float:
    """How much cards count beside endurance: ever less as the end comes near."""
    least = min(state.players[0].endurance, state.players[1].endurance)
    return 0.05 if least <= 0 else min(1.0, 0.3 + 0.7 * least / _COMFORTABLE)


def will_attack(state: State, side: int) -> bool:
    """Whether the side's attack step is still to come this turn, or under way."""
    if state.period == "attack":
        return side == state.primary or state.primary == state.initiative
    return state.period not in ("recovery", "wrap-up")


def next_points(state: State, side: int) -> int:
    """What the side can expect to spend when it next recruits."""
    count = len(resources(state, side))
    due = (state.period, state.points) in (("resource", 0), ("recruit", count))
    return count if due and side == state.primary else count + 1


def hand_worth(state: State, side: int, hand: Sequence[str], points: int) -> float:
    """A character counts as the play for the turn of its cost, or for the next turn if nothing dearer is."""
    cards, total = state.cards, 0.0
    present = [cards[piece.card].name for piece in characters(state, side)]
    curve: dict[int, float] = {}
    for key in hand:
        card = cards[key]
        if card.kind == "location" and any(piece.card == key for piece in resources(state, side)):
            total += 1.0
        elif card.kind != "character":
            total += 0.3 if card.manual else TRICK if card.kind == "plot twist" else 2.0
        elif card.unique and card.name in present and card.cost < points:
            total += 1.2  # a power-up
        else:
            turn = max(card.cost, points)
            total += 0.7
            curve[turn] = max(curve.get(turn, 0.0), body(card))
    for turn, worth in curve.items():
        total += _IN_HAND * worth * _PER_TURN_OF_WAITING ** (turn - points)
    return total


def row_worth(count: int) -> float:
    return _RESOURCE * min(count, _TOP_OF_THE_CURVE) + 1.5 * max(0, count - _TOP_OF_THE_CURVE)


def resource_worth(piece: Piece, card: Card) -> float:
    """Beyond the point that it gives."""
    if card.manual or card.kind not in ("plot twist", "location"):
        return 0.2 * body(card) if "reservist" in card.keywords else 0
    lasting = card.abilities
    if piece.down:
        return 2.0 if lasting else TRICK - 0.2
    if any(isinstance(one, Qualities) and one.how == "cross" for one in lasting):
        return 1.8  # its worth is in `_teamed_up`
    return (3.5 - 0.1 * piece.exhausted) if lasting else 0


def _teamed_up(state: State, side: int) -> int:
    """How many characters the side's largest team has gained."""
    own = characters(state, side)
    now = Counter(team for piece in own for team in teams_of(state, piece))
    printed = Counter(team for piece in own for team in state.cards[piece.card].words["affiliation"])
    return max(now.values(), default=0) - max(printed.values(), default=0)


def _stops_draws(ability: Ability) -> bool:
    return isinstance(ability, Rule) and ability.deed == "draw" and ability.things in (YOU, SELF)


def _board(state: State, side: int) -> float:
    cards, groups = state.cards, state.groups[side]
    total = row_worth(len(groups["resource"]))
    for piece in groups["resource"]:
        total += resource_worth(piece, cards[piece.card])
    for piece in groups["equipment"]:
        total += 2.5 + cards[piece.card].cost
    for piece in groups["shifted"]:
        card = cards[piece.card]
        total += 0.85 * body(card) * min(1, len(piece.counters) / max(1, card.cost)) ** 2
    if "affiliation" in texts(state).active:
        total += 1.5 * _teamed_up(state, side)
    if any(one.link.side == side and _stops_draws(one.ability) for one in state.lasting):
        total -= TRICK
    stunned = []
    for piece in groups["character"]:
        worth = body(cards[piece.card]) * (1 if piece.owner == side else 0.6)
        if piece.counters:
            worth += 1.5 * piece.counters.count(PLUS) + 2.5 * (COSMIC in piece.counters)
        if not piece.stunned:
            total += worth
        elif any(
            one.link.source == piece.id and getattr(one.ability, "power", None) == RETURN_FROM_EVASION
            for one in state.lasting
        ):
            total += 0.95 * worth
        else:
            stunned.append((worth, piece.id))
    stunned.sort(reverse=True)
    for rank, (worth, number) in enumerate(stunned):
        kept = 0.85 if not rank else 0.1 if can_be_knocked_out(state, state.pieces[number]) else 0.8
        total += worth * kept
    return total


def threat(state: State, side: int) -> float:
    if not will_attack(state, side):
        return 0
    ready = [piece for piece in characters(state, side) if not piece.exhausted]
    able = [piece for piece in ready if not forbidden(state, piece, "attack")]
    return 0.3 * len(ready) + THREAT * sum(stat(state, piece, "ATK") for piece in able)


def _cards(state: State, side: int) -> float:
    return _board(state, side) + hand_worth(state, side, state.players[side].hand, next_points(state, side))


def lead(state: State, side: int, weight: float) -> float:
    """`weight` is the `future`, which positions that are to be compared must share."""
    mine, theirs = state.players[side].endurance, state.players[side ^ 1].endurance
    decisive = 15 * ((mine > theirs) - (mine < theirs)) if min(mine, theirs) <= 0 else 0
    cards = _cards(state, side) - _cards(state, side ^ 1)
    return mine - theirs + decisive + threat(state, side) - threat(state, side ^ 1) + weight * cards


def prospects(state: State, side: int) -> float:
    """The weights follow who went on to win from the start of each turn, with greedy on both sides."""
    late = 1 - max(0, min(50, state.players[0].endurance, state.players[1].endurance)) / 50
    initiative = 7 * late**2 * (1 if state.initiative == side else -1)
    return squash((lead(state, side, 0.75) + initiative) * (0.022 + 0.035 * late))
