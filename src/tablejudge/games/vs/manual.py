"""Playing by hand the cards that the referee cannot read (VS-H10)."""

from msgspec.structs import replace

from tablejudge.core.errors import Refusal
from tablejudge.games.vs import chain
from tablejudge.games.vs.board import select
from tablejudge.games.vs.cards import BY_HAND
from tablejudge.games.vs.language.effects import Act
from tablejudge.games.vs.language.reading import by_hand
from tablejudge.games.vs.printed import title_of
from tablejudge.games.vs.state import NAMES, SEATS, Link, Order, State


def uses(state: State, side: int) -> list[Order]:
    """Manual cards whose powers may go on the chain. That is free, so `options` leaves it out."""
    if state.asking:
        return []
    cards, player = state.cards, state.players[side]
    in_play = [p.id for p in state.pieces.values() if p.side == side and not p.down and cards[p.card].manual]
    others = [key for key in dict.fromkeys(player.pile) if cards[key].manual and cards[key].kind]
    return [Order("use", number) for number in in_play] + [Order("use", key) for key in others]


def may_act(state: State) -> bool:
    """Once a manual card has been seen, whoever has priority or is carrying one out."""
    if state.asking:
        link = state.chain[-1] if state.asking == "effect" else None
        return link is not None and chain.power_of(state, link) is BY_HAND
    seen = [piece.card for piece in state.pieces.values() if not piece.down]
    seen += [link.card for link in state.chain if link.card]
    seen += state.players[0].pile + state.players[1].pile
    return any(state.cards[key].manual for key in seen)


def check(state: State, text: str) -> None:
    if not may_act(state):
        raise Refusal("VS-H10", "you act by hand only for a manual card, with priority or as it resolves")
    there = {0, *state.pieces, *(link.id for link in state.chain)}
    for act in by_hand(text).acts:
        things = act.things
        if things and things.which in ("self", "wearer"):
            raise Refusal("VS-H10", 'name it by its number, as in "#4"')
        for number in (act.source, things.number if things and things.which == "id" else 0):
            if number not in there:
                raise Refusal("VS-H10", f"there is no #{number} in play")


def act(state: State, side: int, text: str) -> None:
    """A cost or effect: done at once, in the open, and never on the chain."""
    state.passed, state.acted, state.forced = False, side, 0
    state.chance.peek()
    if state.log:
        state.log.say(f"{NAMES[side]}, by hand: {text}", "VS-H10")
    link = Link(side, "do", stage="resolving", text=text)
    link.power = int(any(_pries(state, link, step, at > 0) for at, step in enumerate(by_hand(text).acts)))
    chain.push(state, link)
    chain.settle(state)


def _pries(state: State, link: Link, act: Act, later: bool) -> bool:
    """A take-back cannot make anyone forget a card, so what could uncover one needs consent first."""
    things = act.things
    if act.who != "you" and act.verb not in ("gain", "lose"):
        return True
    if not things:
        return False
    if things.zone in ("hand", "deck"):
        return things.side not in ("", "you", "actor")
    # The tests are left out, since an earlier instruction could change who passes them.
    refs = select(state, replace(things, tests=()), link, link.side)
    pieces = (state.pieces.get(ref) for ref in refs if isinstance(ref, int))
    theirs = [piece for piece in pieces if piece and piece.kind == "resource" and piece.side != link.side]
    return any(piece.down or later for piece in theirs)  # by then it may have been replaced


def define(state: State, side: int, blank: str, key: str) -> None:
    """Give stats to every copy of a card that the opponent cannot see."""
    player = state.players[side]
    for cards in (player.hand, player.deck, player.top, player.bottom):
        cards[:] = [key if old == blank else old for old in cards]
    player.hand.sort()
    for piece in state.pieces.values():
        if piece.card == blank and piece.down and piece.side == side:
            piece.card = key
    state.menus = [None, None]
    if state.log:
        state.log.tell(SEATS[side], f"You give {title_of(key)} its stats.", "VS-H10")
