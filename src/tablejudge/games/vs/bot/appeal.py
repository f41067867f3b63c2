"""Rules of thumb for the choices that the referee asks for: help to one's own side, and harm to the other."""

from collections.abc import Sequence

from tablejudge.games.vs.bot.worth import body, hand_worth, next_points, resource_worth
from tablejudge.games.vs.language.meaning import (
    Act,
    Apply,
    Bonus,
    Bound,
    Choose,
    Draw,
    Endurance,
    Move,
    Power,
    RemoveCounters,
    Rule,
    nodes,
)
from tablejudge.games.vs.model.orders import Order
from tablejudge.games.vs.model.state import SEATS, Piece, State
from tablejudge.games.vs.rules.board.values import stat
from tablejudge.games.vs.rules.changes.links import power_of
from tablejudge.games.vs.rules.combat import StrikeBack
from tablejudge.games.vs.rules.effects.chain import OrderTriggers
from tablejudge.games.vs.rules.effects.questions import ChooseThings, ChooseWord
from tablejudge.games.vs.rules.step import asks, top

_HARMFUL = ("stun", "KO", "exhaust", "discard", "replace", "negate", "remove from the attack", "hunt")
_WELCOME_BANS = ("be attacked", "be stunned", "be KO'd", "be targeted", "take stun loss")


def is_harmful(power: Power, choose: Choose) -> bool:
    chosen, gain = Bound(choose.name), 0
    for node in nodes((choose.then, power.effect)):
        if isinstance(node, Apply) and getattr(node.ability, "things", None) == chosen:
            if isinstance(change := node.ability, Bonus):  # "-1 ATK and +3 DEF" is a favour
                gain += (
                    change.amount
                    if isinstance(change.amount, int)
                    else -1
                    if getattr(change.amount, "left", 0) == -1
                    else 1
                )
            elif getattr(change, "how", "gain") != "gain" or (
                isinstance(change, Rule) and not change.allowed and change.deed not in _WELCOME_BANS
            ):
                return True
        elif isinstance(node, Act | Move | RemoveCounters) and node.things == chosen:
            fetches = getattr(choose.things, "zones", ()) != ("play",) and getattr(node, "to", "") in (
                "hand",
                "front",
                "support",
                "play",
            )
            if not isinstance(node, Act) or node.verb in _HARMFUL:
                return not fetches
        elif isinstance(node, Draw | Endurance) and node.player == chosen:
            return getattr(node, "how", "gain") != "gain"
    return gain < 0 or (not gain and getattr(choose.things, "zones", ()) == ("players",))


def by_appeal(state: State, side: int, options: Sequence[Order], fit: bool = False) -> list[Order]:
    """With `fit`, the answers that help the opponent are left out."""
    if len(options) == 1 or asks(state, OrderTriggers):
        return list(options)
    harmful = isinstance(step := top(state), ChooseThings) and is_harmful(
        power_of(state.chain[-1]), step.choose
    )
    ranked = sorted(((_appeal(state, side, order, harmful), order) for order in options), key=lambda p: -p[0])
    return [order for at, (appeal, order) in enumerate(ranked) if not (fit and at and appeal < 0)]


def _appeal(state: State, side: int, order: Order, harmful: bool) -> float:
    ref = order.ref
    if order.verb != "choose":
        return (order.verb in ("yes", "accept")) - (order.verb == "move")
    if isinstance(ref, str):
        return _card_appeal(state, side, ref, harmful)
    if not (piece := state.pieces.get(ref)):
        return 1 if any(link.id == ref and link.side != side for link in state.chain) else -1
    if asks(state, StrikeBack):
        assert state.attack
        falls = stat(state, state.pieces[state.attack.defender], "ATK") >= stat(state, piece, "DEF")
        return body(state.cards[piece.card]) * falls
    worth = _piece_worth(state, piece)
    return worth if harmful != (piece.side == side) else -worth


def _piece_worth(state: State, piece: Piece) -> float:
    card = state.cards[piece.card]
    if piece.kind != "character":
        return 1 + resource_worth(piece, card)
    fights = state.attack and (piece.id in state.attack.attackers or piece.id == state.attack.defender)
    return body(card) + (20 if fights else 0)


def _card_appeal(state: State, side: int, ref: str, harmful: bool) -> float:
    step, hand = top(state), state.players[side].hand
    if isinstance(step, ChooseWord):
        own = hand + [piece.card for piece in state.groups[side]["character"]]
        return sum(ref in state.cards[key].words.get(step.choose.quality, ()) for key in own)
    if not isinstance(step, ChooseThings):
        return 0
    if ref in SEATS:
        return 1 if harmful != (ref == SEATS[side]) else -1
    points, rest = next_points(state, side), hand[:]
    if "hand" in getattr(step.choose.things, "zones", ()) and ref in rest:
        rest.remove(ref)
    worth = hand_worth(state, side, [*rest, ref], points) - hand_worth(state, side, rest, points)
    return -worth if harmful else worth
