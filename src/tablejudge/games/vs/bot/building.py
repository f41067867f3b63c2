"""A bot's opening and its build phase: the resource, the recruits and the formation."""

from collections.abc import Sequence
from typing import NamedTuple

from tablejudge.games.vs.bot.worth import body, hand_worth, row_worth
from tablejudge.games.vs.language.meaning import fixed_points
from tablejudge.games.vs.model.cards import Card
from tablejudge.games.vs.model.orders import BOOST, PASS, Order
from tablejudge.games.vs.model.state import LIMIT, State
from tablejudge.games.vs.rules.board.places import characters, resources
from tablejudge.games.vs.rules.board.values import has, stat
from tablejudge.games.vs.rules.setup import ChooseInitiative
from tablejudge.games.vs.rules.step import asks

_CLOSE = 3.0
"""A basket of recruits that looks this much worse than the best is not worth a search."""


class _Offer(NamedTuple):
    worth: float
    price: int
    card: Card


def opening(state: State, side: int) -> Order:
    if asks(state, ChooseInitiative):
        return Order("first")
    cards = [state.cards[key] for key in state.players[side].hand]
    costs = {card.cost for card in cards if card.kind == "character"}
    return Order("keep" if min(costs, default=99) <= 3 and len(costs) > 1 else "mulligan")


def resource(state: State, side: int, orders: Sequence[Order]) -> Order:
    """What can be played from the row costs nothing to put there, and nor does a card that needs a person."""
    hand, row = state.players[side].hand, [piece.card for piece in resources(state, side)]

    def ease(order: Order) -> int:
        card = state.cards[str(order.ref)]
        if card.kind == "character" or (card.kind == "equipment" and not card.manual):
            return 0
        if card.manual or not card.kind:
            return 2
        return 3 if card.abilities and not (card.unique and card.key in row) else 1

    def outlook(order: Order) -> float:
        rest, points = hand[:], len(row) + (order != PASS)
        if order != PASS:
            rest.remove(str(order.ref))
        offers = [_offer(state, side, state.cards[key], 0) for key in rest]
        bought = _basket([offer for offer in offers if offer.card.kind == "character"], points)
        for offer in bought:
            rest.remove(offer.card.key)
        return row_worth(points) + sum(o.worth for o in bought) + hand_worth(state, side, rest, points + 1)

    easiest = max(orders, key=ease)
    return easiest if ease(easiest) else max([*orders, PASS], key=outlook)


def _offer(state: State, side: int, card: Card, boost: int) -> _Offer:
    if card.kind == "character":
        own = (state.cards[piece.card] for piece in characters(state, side))
        worth = body(card) - 1.5 - sum(body(old) for old in own if card.unique and old.name == card.name)
    else:
        worth = 0 if card.manual else 1.5 + card.cost
    extra = fixed_points(card.text.boost.costs) if boost & BOOST and card.text.boost else 0
    return _Offer(worth + (-1 if card.manual else 2.2) * extra, card.cost + extra, card)


def _basket(offers: list[_Offer], points: int, *first: _Offer) -> list[_Offer]:
    """`first`, and then the best that the points left over can buy. `offers` has one for each copy."""
    bought: list[_Offer] = []
    for offer in [*first, *sorted(offers, key=lambda offer: -offer.worth)]:
        card = offer.card
        twin = card.unique and any(card.name == old.card.name for old in bought)
        if offer.worth > 0 and offer.price <= points and not twin:
            bought.append(offer)
            points -= offer.price
    return bought


def recruits(state: State, side: int, orders: Sequence[Order]) -> list[Order]:
    """The first recruit of each of the best baskets. Characters come before their equipment."""
    orders = [order for order in orders if Order("recruit", str(order.ref)) in orders]
    offers = {order: _offer(state, side, state.cards[str(order.ref)], order.number) for order in orders}
    plain = [offers[order] for key in state.players[side].hand if (order := Order("recruit", key)) in offers]
    baskets: dict[frozenset[tuple[str, int]], tuple[float, Order]] = {}
    for order, offer in sorted(offers.items(), key=lambda pair: -pair[1].worth):
        if offer.worth > 0:
            rest = plain[:]
            rest.remove(offers[Order("recruit", order.ref)])
            bought = _basket(rest, state.points, offer)
            kinds = frozenset((one.card.key, one.price) for one in bought)
            baskets.setdefault(kinds, (sum(one.worth for one in bought), order))
    ranked = sorted(baskets.values(), key=lambda basket: -basket[0])
    return [order for worth, order in ranked[:3] if worth > ranked[0][0] - _CLOSE] or [PASS]


def moves(state: State, side: int, orders: Sequence[Order]) -> list[Order]:
    """Characters with range stand behind sturdier ones. Whether to shelter others is left to search."""
    own = [piece for piece in characters(state, side) if not piece.hidden]
    front = {piece.column: piece for piece in own if piece.row == "front"}
    backed = {piece.column for piece in own if piece.row == "support"}
    defense = {piece.id: stat(state, piece, "DEF") for piece in own}
    good: dict[Order, int] = {}
    doubtful: dict[Order, int] = {}
    for order in orders:
        if (piece := state.pieces[int(order.ref)]).hidden:
            continue
        ranged = has(state, piece, "range")
        paired = piece.column in (backed if piece.row == "front" else front)
        if order.word == "front":
            if not ranged:
                good[order] = LIMIT
        elif order.number not in backed and not paired:
            shield = front[order.number]
            sturdier = (defense[shield.id], shield.id) > (defense[piece.id], piece.id)
            if ranged or sturdier:
                (good if ranged and sturdier else doubtful)[order] = defense[shield.id] - defense[piece.id]
    best, other = (sorted(some, key=some.__getitem__, reverse=True) for some in (good, doubtful))
    return [*best[:1], PASS, *best[1:2], *other[:1]]
