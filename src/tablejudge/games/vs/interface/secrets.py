"""What only one player knows. The conformance suite changes it, to see whether anyone else can tell."""

from random import Random

from tablejudge.games.vs.model.state import PLAYERS, State, attach
from tablejudge.games.vs.rules import written
from tablejudge.games.vs.rules.board.values import permitted
from tablejudge.games.vs.rules.effects.questions import ChooseThings


def change_secrets(state: State, side: int, rng: Random) -> None:
    """Any card of the pack will do, since the deck list is a secret too. So is having written a card."""
    titles, shown = list(state.cards.pack.cards), written.shown(state)
    state.written = tuple(
        one for one in state.written if one.side != side or one.status != "new" or (side, one.card) in shown
    )
    for each in (state, attach(state.before, state.cards)) if state.before else (state,):
        player = each.players[side]
        followed = [card for card in each.outside.values() if card.owner == side]
        seen = {card.card for card in followed if not card.down or card.seen_by == side ^ 1}
        seen.update(player.top[:1] if permitted(each, PLAYERS[side], "show the top card") else ())
        others = {card.card: rng.choice(titles) for card in followed if card.card not in seen}
        for cards in (player.hand, player.top, player.deck, player.bottom):
            if cards is player.hand or not _is_being_searched(each, side):
                cards[:] = [key if key in seen else others.get(key) or rng.choice(titles) for key in cards]
        for card in followed:
            card.card = others.get(card.card, card.card)
        player.hand.sort()
        for piece in each.pieces.values():
            if piece.side == side and piece.down:
                piece.card = rng.choice(titles)
    state.texts, state.menus = None, [None, None]


def _is_being_searched(state: State, side: int) -> bool:
    step = state.steps[-1] if state.steps else None
    return isinstance(step, ChooseThings) and step.side != side and step.is_search_of(state, side)
