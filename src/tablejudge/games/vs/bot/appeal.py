"""Rules of thumb for the choices that the referee asks for: help to one's own side, and harm to the other."""

from collections.abc import Sequence

from tablejudge.games.vs.bot.favour import is_harmful
from tablejudge.games.vs.bot.worth import body, hand_worth, next_points, resource_worth
from tablejudge.games.vs.language.meaning import Move, nodes
from tablejudge.games.vs.model.orders import Order
from tablejudge.games.vs.model.state import Piece, State
from tablejudge.games.vs.rules.board.places import characters
from tablejudge.games.vs.rules.board.values import stat
from tablejudge.games.vs.rules.changes.links import power_of
from tablejudge.games.vs.rules.combat import StrikeBack
from tablejudge.games.vs.rules.effects.moves import Arrive
from tablejudge.games.vs.rules.effects.questions import ChooseAmount, ChooseThings, ChooseWord, still_to_pay
from tablejudge.games.vs.rules.step import top

_FIGHTING = 20
_MODEST = 4


def by_appeal(state: State, side: int, options: Sequence[Order], fit: bool = False) -> list[Order]:
    """With `fit`, the answers that help the opponent are left out."""
    step = top(state)
    if len(options) == 1:
        return list(options)
    if isinstance(step, ChooseAmount):  # a modest one, the other small ones, and a few up to the largest
        modest, large = options[: _MODEST + 1][-1], options[:: -(len(options) // 3 + 1)]
        return list(dict.fromkeys([modest, *options[: 2 * _MODEST + 1], *large]))
    appeals = _of_things(state, side, step) if isinstance(step, ChooseThings) else {}
    appeals |= {order: _appeal(state, side, order) for order in options if order not in appeals}
    ranked = sorted(options, key=lambda order: -appeals[order])
    return [order for at, order in enumerate(ranked) if not (fit and at and appeals[order] < 0)]


def _of_things(state: State, side: int, step: ChooseThings) -> dict[Order, float]:
    rest = still_to_pay(state), power_of(state.chain[-1]).effect
    harmful = is_harmful(step.choose, *rest)
    enters = any(isinstance(node, Move) and node.to in ("play", "front", "support") for node in nodes(rest))
    return {
        order: _worth(state, piece, enters and not harmful) * (1 if harmful != (piece.side == side) else -1)
        for order, piece in step.pool(state).items()
    }


def _worth(state: State, piece: Piece, enters: bool = False) -> float:
    """To whoever has it. A card that `enters` play need not wait for its turn."""
    if piece.kind in ("player", "effect"):
        return 1
    card = state.cards[piece.card]
    if piece.kind == "character":
        fights = state.attack and (piece.id in state.attack.attackers or piece.id == state.attack.defender)
        return body(card) * (0.5 if piece.stunned else 1) + (_FIGHTING if fights else 0)
    if piece.kind != "card":
        return 1 + resource_worth(piece, card)
    if enters:
        return body(card)
    points, rest = next_points(state, piece.side), state.players[piece.side].hand[:]
    if piece.zone == "hand" and piece.card in rest:
        rest.remove(piece.card)
    more, less = (hand_worth(state, piece.side, hand, points) for hand in ([*rest, piece.card], rest))
    return more - less


def _appeal(state: State, side: int, order: Order) -> float:
    step = top(state)
    if order.verb != "choose":
        return (order.verb in ("yes", "accept")) - (order.verb == "move")
    if isinstance(step, ChooseWord):
        own = [piece.card for piece in characters(state, side)] * 2 + state.players[side].hand
        return sum(order.ref in state.cards[key].words.get(step.choose.quality, ()) for key in own)
    if isinstance(step, Arrive) and order.ref == "hidden":  # only behind somebody who can hold the line
        cost = state.cards[state.chain[-1].card].cost
        guards = (piece for piece in characters(state, side) if not piece.hidden)
        return 2 if any(state.cards[piece.card].cost >= cost for piece in guards) else 0
    if isinstance(order.ref, str) or not (piece := state.pieces.get(order.ref)):
        return 1
    if isinstance(step, StrikeBack) and state.attack:
        falls = stat(state, state.pieces[state.attack.defender], "ATK") >= stat(state, piece, "DEF")
        return body(state.cards[piece.card]) * falls
    return _worth(state, piece)
