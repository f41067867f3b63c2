"""Holding and spending Intervention cards, and the moments at which each can be played."""

from tablejudge.games.bpre.state import SIDES, Moment, Window
from tablejudge.games.bpre.table import Play, Table, require

BOOSTS = ("Full Send", "Kill, Not Capture", "Steady Aim")
"""Cards that an attacker may add to its own order."""
BETWEEN = ("Lift and Shift", "This Is Bat Country", "Time Table")
"""Cards for which a side is asked even when it has no activation to make."""


def holds(table: Table, side: int, card: str) -> bool:
    own = table.state.sides[side]
    return card in own.hand or card in own.specials


def may_hold(table: Table, side: int, *cards: str) -> bool:
    """Whether, for all that the other side knows, it has one of these. Every pause goes by this (BPR-H17)."""
    own = table.state.sides[side]
    for name in cards:
        card = table.rules.cards[name]
        unseen = own.hand and card.kind == "intervention" and name not in own.played
        if name in own.specials or (unseen and (not card.faction or card.faction in table.factions(side))):
            return True
    return False


def require_card(table: Table, side: int, card: str) -> None:
    require(holds(table, side, card), "BPR-C27", f"you do not hold {card}")


def without(cards: tuple[str, ...], card: str) -> tuple[str, ...]:
    index = cards.index(card) if card in cards else len(cards)
    return cards[:index] + cards[index + 1 :]


def spend(play: Play, side: int, card: str) -> None:
    own = play.state.sides[side]
    own.hand, own.specials = without(own.hand, card), without(own.specials, card)
    own.played += (card,)
    play.say(f"{SIDES[side]} plays {card}.", "BPR-C27")


def offer_window(play: Play, moment: Moment, side: int, *cards: str) -> None:
    if may_hold(play, side, *cards):
        play.next(Window(moment, (side,)))
