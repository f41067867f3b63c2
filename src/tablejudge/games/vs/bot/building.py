"""A bot's opening and its build phase: the resource, the recruits and the formation."""

from collections.abc import Sequence
from typing import NamedTuple

from tablejudge.games.vs.bot.worth import body, card_of, hand_worth, row_worth
from tablejudge.games.vs.language.meaning import Is, fixed_points, nodes
from tablejudge.games.vs.model.cards import Card
from tablejudge.games.vs.model.orders import BOOST, OTHER_COST, PASS, Order
from tablejudge.games.vs.model.state import LIMIT, State
from tablejudge.games.vs.rules.board.places import characters, resources
from tablejudge.games.vs.rules.board.values import has, price, stat
from tablejudge.games.vs.rules.plays import card_for
from tablejudge.games.vs.rules.setup import ChooseInitiative
from tablejudge.games.vs.rules.step import asks

_MOST_BASKETS = 5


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
        if card.kind == "character":
            return "reservist" in card.keywords and len(hand) > 2
        if not card.manual and (card.kind == "equipment" or _needs_the_hand(card)):
            return 0
        if card.manual or not card.kind:
            return 2
        return 3 if card.abilities and not (card.unique and card.key in row) else 1

    def outlook(order: Order) -> float:
        rest, points = hand[:], len(row) + (order != PASS)
        if order != PASS:
            rest.remove(str(order.ref))
        offers = [_offer(state, side, state.cards[key], 0, state.cards[key].cost) for key in rest]
        bought = _basket([offer for offer in offers if offer.card.kind == "character"], points)
        for offer in bought:
            rest.remove(offer.card.key)
        return row_worth(points) + sum(o.worth for o in bought) + hand_worth(state, side, rest, points + 1)

    easiest = max(orders, key=ease)
    return easiest if ease(easiest) else max([*orders, PASS], key=outlook)


def _needs_the_hand(card: Card) -> bool:
    return Is("from hand") in nodes(card.text.play.condition)


def _offer(state: State, side: int, card: Card, way: int, cost: int) -> _Offer:
    if card.kind == "character":
        own = (state.cards[piece.card] for piece in characters(state, side))
        worth = body(card) - 0.5 - sum(body(old) for old in own if card.unique and old.name == card.name)
    else:
        worth = 0 if card.manual else 1.5 + card.cost
    extra = fixed_points(card.text.boost.costs) if way & BOOST and card.text.boost else 0
    return _Offer(worth + (-1 if card.manual else 1) * extra, extra + (0 if way & OTHER_COST else cost), card)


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
    """The first recruit of each of the best baskets, by their stats alone, and then passing."""
    offers, plain = {}, []
    for order in orders:
        if order.verb == "recruit" and (piece := card_for(state, side, order)):
            card = card_of(state, order.ref)
            offers[order] = _offer(state, side, card, order.number, price(state, piece, side))
            copies = max(1, state.players[side].hand.count(str(order.ref)))
            plain += [offers[order]] * (0 if order.number else copies)
    baskets = []
    for order, offer in sorted(offers.items(), key=lambda pair: -pair[1].worth):
        if offer.worth > 0 or (offer.card.abilities and not offer.card.manual):
            same = next((at for at, one in enumerate(plain) if one.card is offer.card), len(plain))
            bought = _basket(plain[:same] + plain[same + 1 :], state.points, offer)
            baskets.append((sum(one.worth for one in bought) * (offer.worth > 0), order))
    ranked = sorted([(0.0, PASS), *baskets], key=lambda basket: -basket[0])
    return list(dict.fromkeys([*(order for _, order in ranked[:_MOST_BASKETS]), PASS]))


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
