"""Endless loops (VS-H03). Passing is not a choice here: who could have answered is a secret."""

from hashlib import blake2b

from tablejudge.core.errors import either
from tablejudge.core.game import Result
from tablejudge.games.vs.board import stat
from tablejudge.games.vs.printed import title_of
from tablejudge.games.vs.state import State

MOST_FORCED = 10_000
MOST_PENDING = 1_000
_WATCH_FROM = 8


def is_endless(state: State) -> bool:
    """Called before each resolution, which takes two passes. Ends the game if play can never move on."""
    state.forced += 2
    count = state.forced // 2
    if count < _WATCH_FROM:
        return False
    shape = _shape(state)
    repeats = count > _WATCH_FROM and shape == state.mark
    if not repeats and count & (count - 1) == 0:  # Brent's method: remember one state, ever less often
        state.mark, state.looping = shape, ()
    if (key := state.chain[-1].card) and key not in state.looping:
        state.looping += (key,)
    if not repeats and state.forced < MOST_FORCED and len(state.chain) < MOST_PENDING:
        return False
    cards = either(sorted(map(title_of, state.looping)), "and")
    state.result = Result([], f"an endless loop of {cards}", "VS-H03")
    if state.log:
        state.log.say(f"The game is drawn: {state.result.reason}.", "VS-H03")
    return True


def _shape(state: State) -> str:
    """The position without its ids, which change whenever a card comes back into play."""
    pieces = sorted(
        (
            p.card,
            p.side,
            p.row,
            p.exhausted,
            p.stunned,
            p.down,
            p.counters,
            stat(state, p, "ATK"),
            stat(state, p, "DEF"),
        )
        for p in state.pieces.values()
    )
    players = [(p.endurance, p.hand, len(p.deck + p.top + p.bottom), sorted(p.pile)) for p in state.players]
    effects = [(link.card, link.side, link.power) for link in state.chain]
    return blake2b(repr((pieces, players, effects)).encode(), digest_size=12).hexdigest()
