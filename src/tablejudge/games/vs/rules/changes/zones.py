"""Cards outside play: the deck, the hand, the KO'd pile and those removed from the game (VL-75)."""

from bisect import insort

from msgspec.structs import replace

from tablejudge.games.vs.model import sightings
from tablejudge.games.vs.model.orders import Ref
from tablejudge.games.vs.model.pack import title_of
from tablejudge.games.vs.model.sightings import NOWHERE, deck_place
from tablejudge.games.vs.model.state import FIRST_OUTSIDE, NAMES, NOBODY, OWN_CARD, SEATS, Link, Piece, State


def top_card(state: State, side: int, bound_for: Ref) -> str | None:
    """Take the top card of a deck, unseen. An empty deck gives none, and does no harm (CR-08)."""
    player = state.players[side]
    if player.top:
        sightings.note(player, "", deck_place(player, "top"), bound_for, shown=False)
        return player.top.pop(0)
    if player.deck:
        return state.chance.draw(player.deck, f"the top card of {NAMES[side]}'s deck", title_of)
    sightings.lose_track_of_the_deck(player)
    return player.bottom.pop(0) if player.bottom else None


def uncover(state: State, side: int, count: int, end: str = "top") -> list[str]:
    """Settle which cards are at one end of a deck, the outermost first, and leave them there."""
    player = state.players[side]
    near, far = (player.top, player.bottom) if end == "top" else (player.bottom, player.top)
    while len(near) < count and (player.deck or far):
        if player.deck:
            key = state.chance.draw(player.deck, f"the {end} card of {NAMES[side]}'s deck", title_of)
        else:
            key = far.pop(0 if end == "top" else -1)
        near.insert(len(near) if end == "top" else 0, key)
        sightings.lose_track_of_the_deck(player)
    return (near if end == "top" else near[::-1])[: max(count, 0)]


def deck_size(state: State, side: int) -> int:
    player = state.players[side]
    return len(player.top) + len(player.deck) + len(player.bottom)


def draw(state: State, side: int, count: int, rule: str = "") -> int:
    drawn: list[str] = []
    while len(drawn) < count and (key := top_card(state, side, "hand")):
        insort(state.players[side].hand, key)
        drawn.append(key)
    if state.log and count:
        told = f"{NAMES[side]} draws {len(drawn)} card{'s' * (len(drawn) != 1)}"
        titles = "; ".join(map(title_of, drawn)) or "the deck is empty"
        state.log.tell(SEATS[side], f"{told}: {titles}.", rule if drawn else "CR-08", otherwise=f"{told}.")
    return len(drawn)


def shuffle(state: State, side: int) -> None:
    player = state.players[side]
    player.deck += player.top + player.bottom
    player.top, player.bottom, player.blind = [], [], False
    sightings.lose_track_of_the_deck(player)


def follow(state: State, card: Piece, seen_by: int = NOBODY) -> Piece:
    """Give a card outside play an id, if it has none, so that an effect can speak of it again."""
    if card.id not in (0, OWN_CARD):
        return card
    remembered = (mark[0] for past in state.history for mark in (past.subject, past.other) if mark)
    number = min(FIRST_OUTSIDE, min([0, *state.outside, *remembered]) - 1)  # so that no id means two cards
    state.outside[number] = followed = replace(
        card, id=number, down=card.zone in ("hand", "deck"), seen_by=seen_by
    )
    return followed


def _lists(state: State, card: Piece) -> list[list[str]]:
    player = state.players[card.owner]
    if card.zone == "deck":
        return [player.bottom] if card.row == "bottom" else [player.top, player.deck, player.bottom]
    return [getattr(player, card.zone)] if card.zone in ("hand", "pile", "removed") else []


def is_there(state: State, piece: Piece, link: Link) -> bool:
    """Whether an effect can still reach it. What has left play is a new card, unless the effect moved it."""
    if piece.id in state.pieces or piece.kind in ("player", "effect"):
        return True
    if piece.id > 0 and piece.id not in link.bound.get("followed", ()):
        return False
    return piece.zone == "chain" or any(piece.card in cards for cards in _lists(state, piece))


def take(state: State, card: Piece) -> Ref:
    """Take a card out of its zone. Gives the secret place that it was in."""
    player = state.players[card.owner]
    on_top = card.zone == "deck" and card.row != "bottom" and player.top[:1] == [card.card]
    place = "hand" if card.zone == "hand" else deck_place(player, "top") if on_top else NOWHERE
    if cards := next((cards for cards in _lists(state, card) if card.card in cards), None):
        cards.remove(card.card)
    if card.zone == "deck" and not on_top:
        sightings.lose_track_of_the_deck(player)
    if card.zone == "pile" and state.cards[card.card].index.elsewhere:
        state.texts = None
    return place


def put(state: State, side: int, place: str, key: str) -> str:
    """Put a card somewhere outside play, where it has no id to be followed by. Gives its secret place."""
    player = state.players[side]
    if place == "hand":
        insort(player.hand, key)
    elif place == "top":
        player.top.insert(0, key)
    else:
        zones = {"pile": player.pile, "removed": player.removed, "bottom": player.bottom, "deck": player.deck}
        zones[place].append(key)
        if place == "pile" and state.cards[key].index.elsewhere:
            state.texts = None
        if place == "deck":
            shuffle(state, side)
    return deck_place(player, place) if place in ("top", "bottom") else place if place == "hand" else NOWHERE


def forget_unused(state: State) -> None:
    """Stop following the cards that nothing speaks of any more."""
    links = [*state.chain, *state.waiting, *(one.link for one in state.lasting)]
    spoken: set[int | str] = {link.source for link in links}
    for bound in (*(link.bound for link in links), *(piece.memory for piece in state.pieces.values())):
        if bound:
            spoken.update(ref for refs in bound.values() for ref in refs)
    state.outside = {number: card for number, card in state.outside.items() if number in spoken}
