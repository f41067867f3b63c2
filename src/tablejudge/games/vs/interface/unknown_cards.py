"""Filling in the cards of a position that are unknown, so that it agrees with all that was seen (VS-H04)."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from tablejudge.games.vs.interface.view import UNKNOWN
from tablejudge.games.vs.model.orders import Ref
from tablejudge.games.vs.model.state import Piece, State
from tablejudge.games.vs.rules.board.places import resources


def fill_in(state: State, side: int, decks: Sequence[Counter[str]], rng: Random) -> None:
    player, row = state.players[side], resources(state, side)
    laid = [piece.card for piece in row]
    if UNKNOWN in player.hand + player.top + player.bottom + laid + player.deck:
        _place_followed(state, side)
        if player.seen:
            _place_sightings(state, side, laid, rng)
            _lay(row, laid)
        likeliest, rest = _rest_of_the_deck(state, side, decks, rng)
        for cards in (player.hand, player.top, player.bottom, laid):
            for at, key in enumerate(cards):
                if key == UNKNOWN:
                    cards[at] = rest.pop(int(rng.random() * len(rest))) if rest else rng.choice([*likeliest])
        _lay(row, laid)
        wanted = player.deck.count(UNKNOWN)
        if wanted != len(rest):
            rest = (
                rng.sample(rest, wanted)
                if wanted < len(rest)
                else rest + rng.choices([*likeliest], k=wanted - len(rest))
            )
        player.deck = [key for key in player.deck if key != UNKNOWN] + rest
    player.hand.sort()


def _lay(row: Sequence[Piece], cards: list[str]) -> None:
    for piece, key in zip(row, cards, strict=True):
        piece.card = key


def _place_sightings(state: State, side: int, laid: list[str], rng: Random) -> None:
    """The card with the fewest places to be in takes its place first."""
    player = state.players[side]
    spots: list[tuple[Ref, list[str], int]] = [("hand", player.hand, at) for at in range(len(player.hand))]
    spots += [(f"top {len(player.top) - at}", player.top, at) for at in range(len(player.top))]
    spots += [(f"bottom {at + 1}", player.bottom, at) for at in range(len(player.bottom))]
    spots += [(piece.id, laid, at) for at, piece in enumerate(resources(state, side))]
    for one in sorted(player.seen, key=lambda one: len(one.places)):
        if free := [
            (cards, at) for place, cards, at in spots if place in one.places and cards[at] == UNKNOWN
        ]:
            cards, at = rng.choice(free)
            cards[at] = one.card


def _rest_of_the_deck(
    state: State, side: int, decks: Sequence[Counter[str]], rng: Random
) -> tuple[Counter[str], list[str]]:
    """The known deck that best fits the side's cards so far, and what would be left of it."""
    player = state.players[side]
    placed = player.hand + player.top + player.bottom + player.pile + player.removed
    placed += [piece.card for piece in state.pieces.values() if piece.owner == side]
    placed += [card.card for card in state.outside.values() if card.zone == "chain" and card.owner == side]
    placed += [key for key in player.deck if key != UNKNOWN]
    seen = {*placed, *player.fielded}
    likeliest = max(decks, key=lambda deck: len(seen.intersection(deck)) + rng.random())
    rest = list(likeliest.elements())
    for key in placed:
        if key in likeliest and key in rest:
            rest.remove(key)
    return likeliest, rest


def _place_followed(state: State, side: int) -> None:
    """A card that an effect has shown to the viewer is in the zone where it was seen."""
    player = state.players[side]
    for zone, cards in (("hand", [player.hand]), ("deck", [player.top, player.deck, player.bottom])):
        shown = Counter(
            c.card for c in state.outside.values() if (c.owner, c.zone) == (side, zone) and c.card != UNKNOWN
        )
        for key in (shown - Counter(key for some in cards for key in some)).elements():
            if some := next((some for some in cards if UNKNOWN in some), None):
                some[some.index(UNKNOWN)] = key


def fill_in_followed(state: State, rng: Random) -> None:
    """An unknown card that an effect is following is one of those in its zone."""
    for side, player in enumerate(state.players) if state.outside else ():
        left = {
            "hand": rng.sample(player.hand, len(player.hand)),
            "deck": player.top + player.deck + player.bottom,
        }
        for card in state.outside.values():
            if card.owner == side and card.card == UNKNOWN:
                some = left.get(card.zone)
                card.card = some.pop(0) if some else next(iter(state.cards.pack.cards))
