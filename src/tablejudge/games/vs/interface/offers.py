"""Each option as a screen needs it."""

from msgspec import Struct

from tablejudge.core.game import Option, Preview
from tablejudge.games.vs.interface.notation import spell
from tablejudge.games.vs.language.meaning import fixed_points
from tablejudge.games.vs.model.names import named
from tablejudge.games.vs.model.orders import BOOST, OTHER_COST, Order, Verb
from tablejudge.games.vs.model.state import PLAYER, SEATS, State
from tablejudge.games.vs.rules import combat, manual, plays
from tablejudge.games.vs.rules.attacking import Propose, why_not_defender
from tablejudge.games.vs.rules.board.places import characters
from tablejudge.games.vs.rules.board.values import price
from tablejudge.games.vs.rules.effects.questions import ChooseAmount, ChooseThings, ChooseWord, EffectQuestion
from tablejudge.games.vs.rules.objections import may_object
from tablejudge.games.vs.rules.step import asks, legal_orders, top


class Choice(Struct):
    """An option belongs to the object or effect `id`, or to a `card` in `zone`; a move also has a place."""

    verb: Verb
    says: str = ""
    id: int = 0
    card: str = ""
    zone: str = ""
    row: str = ""
    column: int = 0
    lines: list[str] = []
    defenders: list[int] = []
    """Whom an attacker could attack alone, with 0 for the player."""
    words: list[str] = []
    """Everything that may follow "choose", when that is too much to offer one by one."""


_MOST_BUTTONS = 8
_SAYS = {
    "resource": "Put down as a resource",
    "play": "Play",
    "flip": "Flip",
    "attack": "Attack",
    "evade": "Evade: stun it now, and it recovers this turn",
    "reinforce": "Reinforce: exhaust it to stop breakthrough",
    "power-up": "Power up: discard it for +1 ATK and +1 DEF",
}


def offer(state: State, side: int) -> list[Option]:
    step = top(state)
    orders = legal_orders(state)
    if isinstance(step, ChooseWord | ChooseAmount) and len(orders) > _MOST_BUTTONS:
        return _among_words(
            state, step.options(state, SEATS[side]), [str(one.ref) for one in orders if one.ref]
        )
    options = [_option(state, order) for order in orders]
    if may_object(state, side):
        options.append(Option("object", "Object", Choice("object")))
    if manual.may_act(state):
        options.append(Option("do draw a card", data=Choice("do")))
    return options


def _among_words(state: State, likely: list[Order], words: list[str]) -> list[Option]:
    """Too many for buttons. The first option lists them all, for the player to search."""
    return [
        Option(spell(state, order), data=Choice("choose", str(order.ref), words=[] if at else words))
        if order.ref
        else _option(state, order)
        for at, order in enumerate(likely)
    ]


def _option(state: State, order: Order) -> Option:
    verb, ref, text = order.verb, order.ref, spell(state, order)
    if not ref:
        return Option(text, top(state).label(state, order), Choice(verb))
    choice = Choice(verb, _says(state, order), lines=list(preview(state, order).lines))
    if isinstance(ref, int):
        choice.id, choice.row, choice.column = ref, order.word, order.number if verb == "move" else 0
        if verb == "attack":
            theirs = [PLAYER, *(piece.id for piece in characters(state, state.primary ^ 1))]
            choice.defenders = [
                one for one in theirs if not why_not_defender(state, [state.pieces[ref]], one)
            ]
        return Option(text, data=choice)
    step = top(state)
    if ref in SEATS or (verb == "choose" and not isinstance(step, ChooseThings)):
        choice.zone = "players"
        label = f"Attack {ref.title()} directly" if asks(state, Propose) else named(state, ref)
        return Option(text, label if ref in SEATS else step.label(state, order), choice)
    card = (
        step.pool(state)[order]
        if isinstance(step, ChooseThings)
        else plays.card_for(state, state.decider, order)
    )
    assert card
    choice.card = ref
    choice.zone = card.zone if card.owner == state.decider else f"their {card.zone}"
    return Option(text, data=choice)


def _says(state: State, order: Order) -> str:
    ref = order.ref
    if order.verb in ("recruit", "use", "play") and (card := plays.card_for(state, state.decider, order)):
        link = plays.link_for(state, state.decider, order, card)
        if order.verb == "use":
            return link.effect.text if link and link.effect else "Put a power or trigger on the chain"
        boost, other = state.cards[card.card].text.boost, state.cards[card.card].text.other_cost
        how = f"{order.verb.title()}{' with boost' if order.number & BOOST else ''}"
        if order.verb == "play":
            return how
        if other and order.number & OTHER_COST:
            return f"{how}: {other.text}"
        costs = boost.costs if boost and order.number & BOOST else ()
        more = " and its boost cost" if costs and not fixed_points(costs) else ""
        return f"{how} for {price(state, card, state.decider) + fixed_points(costs)}{more}"
    if order.verb == "choose" and asks(state, EffectQuestion) and state.chain[-1].stage == "targets":
        return "Target it"
    if order.verb == "choose" and asks(state, Propose) and isinstance(ref, int):
        return "Add it to the team" if state.pieces[ref].side == state.primary else "Attack it"
    if order.verb == "choose" and asks(state, ChooseThings):
        return "Choose it"
    return _SAYS.get(order.verb, order.verb.title())


def preview(state: State, order: Order) -> Preview:
    piece = state.pieces.get(order.ref) if isinstance(order.ref, int) else None
    if not asks(state, Propose) or (piece and piece.side == state.primary):
        return Preview()
    team = combat.attackers_of(state)
    return Preview(combat.forecast_in_words(state, team, piece.id if piece else PLAYER, len(team) > 1))
