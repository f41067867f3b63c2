"""Playing by hand the cards that the referee cannot read (VS-H10)."""

from msgspec.structs import replace

from tablejudge.core.errors import Refusal
from tablejudge.games.vs.language.keywords import BY_HAND
from tablejudge.games.vs.language.meaning import (
    SELF,
    WEARER,
    YOU,
    Bound,
    Choose,
    Draw,
    Every,
    FlipCoin,
    Power,
    Rally,
    RevealUntil,
    Rule,
    Uncover,
    nodes,
)
from tablejudge.games.vs.language.reading import by_hand
from tablejudge.games.vs.model.state import NAMES, ByHand, Link, State
from tablejudge.games.vs.rules import written
from tablejudge.games.vs.rules.board.scope import Scope, select
from tablejudge.games.vs.rules.changes import links
from tablejudge.games.vs.rules.effects import chain
from tablejudge.games.vs.rules.effects.questions import CarryOut, ChooseThings
from tablejudge.games.vs.rules.effects.running import do
from tablejudge.games.vs.rules.objections import snapshot, with_consent
from tablejudge.games.vs.rules.priority import Priority
from tablejudge.games.vs.rules.step import asks, top

MOST_OVERRULED, MOST_IN_A_ROW = 3, 100


def may_act(state: State) -> bool:
    """Once a manual card has been seen and accepted, whoever has priority or is carrying one out."""
    if state.overruled[state.decider] >= MOST_OVERRULED or (state.written and written.due(state)):
        return False
    if isinstance(step := top(state), CarryOut) or (
        isinstance(step, ChooseThings) and step.choose in BY_HAND.choices
    ):
        return True
    if not asks(state, Priority):
        return False
    seen = [piece.card for piece in state.pieces.values() if not piece.down]
    seen += [link.card for link in state.chain if link.card]
    seen += state.players[0].pile + state.players[1].pile
    return any(state.cards[key].manual and state.cards[key].kind for key in seen)


def check(state: State, side: int, text: str) -> None:
    if state.overruled[side] >= MOST_OVERRULED:
        raise Refusal("VS-H12", "three of your actions by hand were turned down, so wait for the next turn")
    if not may_act(state):
        raise Refusal("VS-H10", "you act by hand only for a manual card, with priority or as it resolves")
    if state.by_hand and state.by_hand.side == side and len(state.by_hand.actions) >= MOST_IN_A_ROW:
        raise Refusal("VS-H12", f"after {MOST_IN_A_ROW} actions by hand, let your opponent look them over")
    there = {*state.pieces, *(link.id for link in state.chain)}
    for node in nodes(read(state, text)):
        if node in (SELF, WEARER):
            raise Refusal("VS-H10", 'name it by its number, as in "#4"')
        if isinstance(node, Bound) and node.name[0] == "#" and int(node.name[1:]) not in there:
            raise Refusal("VS-H10", f"there is no {node.name} in play")


def read(state: State, text: str) -> Power:
    return by_hand(text, state.cards.vocabulary)


def act(state: State, side: int, text: str) -> None:
    """A cost or effect: done in the open and never on the chain, at once unless it needs consent."""
    link, power = Link(side, "do", stage="resolving", text=text), read(state, text)
    if _is_final(Scope(state, link), power):
        power = with_consent(power)
    elif state.by_hand:
        state.by_hand = ByHand(side, (*state.by_hand.actions, text))
    else:
        state.by_hand, state.before = ByHand(side, (text,)), snapshot(state)
    state.passed, state.acted, state.forced, link.effect = False, side, 0, power
    state.chance.peek()
    if state.log:
        state.log.say(f"{NAMES[side]}, by hand: {text}", "VS-H10")
    links.push(state, link)
    state.steps += [chain.SETTLE] if asks(state, Priority) else []
    state.steps.append(chain.Resolved(link.id))
    do(state, power.effect)


def _is_final(at: Scope, power: Power) -> bool:
    """An objection cannot make anyone forget a card, so what could uncover one needs consent first."""
    for node in nodes(power.effect):
        if (
            isinstance(node, Draw | Uncover | RevealUntil | Rally | FlipCoin)
            or getattr(node, "by", YOU) != YOU
        ):
            return True
        if (isinstance(node, Choose) and node.random) or getattr(node, "verb", "") in (
            "replace",
            "win",
            "lose",
        ):
            return True
        if isinstance(node, Every) and (
            "deck" in node.zones or ({"hand", "row"} & {*node.zones} and node.whose != YOU)
        ):
            return True
        if isinstance(node, Rule) and node.deed in ("show the top card", "see the top card"):
            return True
        if isinstance(node, Every | Bound) and _may_be_their_secret(node, at):
            return True
    return False


def _may_be_their_secret(things: Every | Bound, at: Scope) -> bool:
    """What narrows them is left out, since an earlier instruction could change it."""
    if isinstance(things, Every):
        things = replace(things, tests=(), whose=YOU if things.whose == YOU else None)
    return any(p.kind == "resource" and p.down and p.side != at.link.side for p in select(things, at))
