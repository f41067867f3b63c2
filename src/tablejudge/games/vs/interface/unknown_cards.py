"""Filling in the cards of a position that are unknown, so that it agrees with all that was seen (VS-H04)."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from tablejudge.games.vs.interface.view import UNKNOWN
from tablejudge.games.vs.model.cards import Cards
from tablejudge.games.vs.model.orders import Ref
from tablejudge.games.vs.model.state import Piece, Player, State
from tablejudge.games.vs.rules.board.places import resources

_COPIES, _USUAL_DECK = 3, 60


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


def deal_the_ends(player: Player, followed: Sequence[Piece], rng: Random) -> None:
    """Every card of the deck is known, but not which are at its ends, unless an effect has shown them."""
    rng.shuffle(player.deck)
    for end, row in ((player.top, ""), (player.bottom, "bottom")):
        shown = [card.card for card in followed if (card.zone, card.row) == ("deck", row)]
        for at, key in enumerate(end):
            if key == UNKNOWN and player.deck:
                end[at] = next((one for one in shown if one in player.deck), player.deck[-1])
                player.deck.remove(end[at])
                shown = shown[1:]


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
    """The deck that best fits the side's cards so far, and what would be left of it."""
    player = state.players[side]
    placed = player.hand + player.top + player.bottom + player.pile + player.removed
    placed += [piece.card for piece in state.pieces.values() if piece.owner == side]
    placed += [card.card for card in state.outside.values() if card.zone == "chain" and card.owner == side]
    placed += [key for key in player.deck if key != UNKNOWN]
    seen = {*placed, *player.fielded}
    likeliest = max(decks, key=lambda deck: len(seen.intersection(deck)) + rng.random())
    if 2 * len(seen.intersection(likeliest)) < len(seen) - (UNKNOWN in seen):
        likeliest = _deck_like(state.cards, seen - {UNKNOWN}) or likeliest
    rest = list(likeliest.elements())
    for key in placed:
        if key in likeliest and key in rest:
            rest.remove(key)
    return likeliest, rest


def _deck_like(cards: Cards, seen: set[str]) -> Counter[str]:
    """More copies of what has been seen, and the rest from its two commonest teams, if the pack has many."""
    teams = Counter(
        team for key in sorted(seen) for team in cards.printed(key).teams if team in cards.rosters
    )
    rosters = [cards.rosters[team] for team, _ in teams.most_common(2)]
    if not rosters:
        return Counter()
    deck = Counter(dict.fromkeys(sorted(seen), _COPIES))
    for key in (key for some in zip(*rosters, strict=False) for key in some):
        if key not in deck and deck.total() < _USUAL_DECK + len(seen):
            deck[key] = _COPIES
    return deck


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
