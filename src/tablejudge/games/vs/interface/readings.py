"""How the referee reads a card, and where it stops, for `tablejudge card` and `tablejudge coverage`."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from tablejudge.core.errors import BadInput, quote
from tablejudge.core.parts import CardReading
from tablejudge.games.vs.model.cards import Card, Cards, prepare
from tablejudge.games.vs.model.pack import Printed, details_of


def values_of(printed: Printed) -> str:
    stats = details_of(replace(printed, text="")).removesuffix(" | no text").replace(" | ", ", ")
    return stats[:1].upper() + stats[1:]


def read_card(cards: Cards, line: str) -> CardReading:
    name, *details = (part.strip() for part in line.split("|"))
    if line not in cards.pack.cards and not (details or cards.titles.catalogue.title(name)):
        hint = cards.titles.catalogue.hint(name) or "give --pack if it is a card of your own"
        raise BadInput(f"there is no one card called {quote(name)}; {hint}")
    card = cards[line if line in cards.pack.cards else cards.titles.key(name, details)]
    stops = [*_stops(cards, card)] if card.kind else ["(its stats are missing)"]
    text = card.printed.text.splitlines()
    return CardReading(card.title, values_of(card.printed), text, card.reading, card.unread, stops)


def _stops(cards: Cards, card: Card) -> Iterator[str]:
    """A card tells only where it first stopped, so each unread line is taken out in turn."""
    if card.printed.manual:
        yield "(marked as manual)"
        return
    while card.stopped:
        yield _construction(card)
        lines = [line for line in card.printed.text.splitlines() if line.strip() != card.text.unread[0]]
        if (text := "\n".join(lines)) == card.printed.text:
            return
        card = prepare(card.key, replace(card.printed, text=text), cards.vocabulary)


def _construction(card: Card) -> str:
    """The word that stopped it, between its neighbours, with numbers and names made alike."""
    before, found, after = f" {card.text.context} ".rpartition(f" {card.stopped} ")
    words = [*before.split()[-1:], card.stopped, *after.split()[:1]] if found else [card.stopped]
    return re.sub(r"\d+", "N", " ".join(words))
