"""Filling in the cards of a position that are unknown, so that it agrees with all that was seen (VS-H04)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random

from tablejudge.games.vs.board import resources
from tablejudge.games.vs.state import Ref, State
from tablejudge.games.vs.view import UNKNOWN


def guess(state: State, side: int, decks: Sequence[Counter[str]], rng: Random) -> None:
    player, row = state.players[side], resources(state, side)
    laid = [piece.card for piece in row]
    zones = player.hand, player.top, player.bottom, laid, player.deck
    if any(UNKNOWN in cards for cards in zones):
        if player.seen:
            _place_sightings(state, side, laid, rng)
        owned = [key for cards in (*zones[:3], player.deck, player.pile, player.removed) for key in cards]
        owned += [key for key, piece in zip(laid, row, strict=True) if piece.owner == side]
        owned += [
            p.card
            for p in state.pieces.values()
            if p.owner == side and (p.row != "resource" or p.side != side)
        ]
        owned += [link.card for link in state.chain if link.held and link.side == side]
        guesses = _rest_of_the_deck(Counter([*owned, *{*player.fielded} - {*owned}]), decks, rng)
        for cards in zones:
            cards[:] = [next(guesses) if key == UNKNOWN else key for key in cards]
        for piece, key in zip(row, laid, strict=True):
            piece.card = key
    player.hand.sort()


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


def _rest_of_the_deck(seen: Counter[str], decks: Sequence[Counter[str]], rng: Random) -> Iterator[str]:
    """Of whichever known deck best fits the cards seen, shuffled."""
    likeliest = max(decks, key=lambda deck: (len(deck.keys() & seen.keys()), rng.random()))
    rest = [key for key, count in likeliest.items() for _ in range(count - seen.get(key, 0))]
    return cycle(sorted(rest or likeliest.elements(), key=lambda _: rng.random()))
