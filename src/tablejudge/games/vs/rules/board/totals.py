"""Which totals the rules have asked about, by which an endless loop is told from one that will end."""

from tablejudge.games.vs.model.pack import title_of
from tablejudge.games.vs.model.state import LIMIT, SEATS, Piece, State


def total_of(piece: Piece, what: str) -> str:
    """By card, since a card that comes back into play has a new id."""
    return f"{what} of {title_of(piece.card)}" if piece.card else SEATS[piece.side]


def note_read(state: State, total: str, *hows: str) -> None:
    """While a loop is watched: the answer just given could change if `total` went "up" or "down"."""
    if state.reads is not None:
        state.reads.update((total, how) for how in hows)


def within(state: State, total: str, value: int, low: int, high: int = LIMIT) -> bool:
    if state.reads is not None:
        if value < low or value <= high < LIMIT:
            note_read(state, total, "up")
        if value > high or value >= low > -LIMIT:
            note_read(state, total, "down")
    return low <= value <= high
