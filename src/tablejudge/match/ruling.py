"""One order's way through the rules, always on a copy of the state."""

from collections.abc import Sequence
from typing import Any

from tablejudge.core.chance import RecordingChance
from tablejudge.core.errors import Refusal, either
from tablejudge.core.events import Log, Seat
from tablejudge.core.game import AnyGame, Preview, try_order


def require_turn(game: AnyGame, state: Any, seat: Seat) -> None:
    waiting = game.waiting(state)
    if seat not in waiting:
        names = either((other.title() for other in waiting), "and")
        raise Refusal(game.turn_rule, f"it is not yours to decide now; the referee is waiting for {names}")


def carry_out(
    game: AnyGame, state: Any, seat: Seat, orders: Sequence[Any], chance: RecordingChance, log: Log | None
) -> str:
    """Apply the parts of a whole order in place, and return them as spelt.

    Until chance or a secret is consulted, a part that fails refuses the whole order. From then on the order
    stands, since a refusal would hand back what was learnt, and a part that fails lapses with all after it.
    """
    spelt = []
    for order in orders:
        try:
            require_turn(game, state, seat)
            game.check(state, seat, order)
        except Refusal as refusal:
            if not chance.consulted:
                raise
            if log and game.waiting(state):
                log.tell(seat, f"The rest of {seat.title()}'s order lapses: {refusal.message}.", "TJ-04")
            break
        spelt.append(game.spell(state, order))
        game.apply(state, seat, order, chance, log)
    return "; ".join(spelt)


def preview_order(game: AnyGame, state: Any, seat: Seat, orders: Sequence[Any]) -> Preview:
    """The preview of a draft's last part, or of the first that would consult chance or a secret."""
    for order in orders[:-1]:
        require_turn(game, state, seat)
        if (after := try_order(game, state, seat, order)) is None:
            return game.preview(state, seat, order)
        state = after
    require_turn(game, state, seat)
    game.check(state, seat, orders[-1])
    return game.preview(state, seat, orders[-1])


def preview_out_of_turn(game: AnyGame, state: Any, seat: Seat, text: str) -> Preview | None:
    """The preview of an order that only looks at the table, for a seat that is not waited for."""
    if not text.lower().lstrip().startswith(game.any_time_orders):
        return None
    game.check(state, seat, order := game.parse(state, seat, text)[0])
    return game.preview(state, seat, order)
