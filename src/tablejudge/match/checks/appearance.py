"""All that a game shows a viewer of one state, so that two states can be compared."""

from collections.abc import Callable, Sequence
from typing import Any

from tablejudge.core.errors import Refusal
from tablejudge.core.events import Seat, Viewer
from tablejudge.core.game import AnyGame
from tablejudge.match.ruling import preview_order, preview_out_of_turn
from tablejudge.match.storage.changes import diff, plain


def appearance(game: AnyGame, state: Any, viewer: Viewer, probes: Sequence[str]) -> dict[str, Any]:
    """`viewer` is one seat or a spectator. `probes` are orders to preview, legal or not."""
    waiting = list(game.waiting(state))
    looks: dict[str, Any] = {
        "view": game.view(state, viewer),
        "wait": waiting,
        "result": game.result(state),
        "pauses": [
            game.standing_answer(state, seat, frozenset({standing.name}))[0] is None
            for seat in waiting
            for standing in game.standing_orders
            if not standing.telling
        ],
    }
    for seat in viewer.seats:
        looks["knowledge"] = game.knowledge(state, seat)
        if seat in waiting:
            looks["prompt"] = game.prompt(state, seat)
            looks["options"] = game.offer(state, seat)
            looks["mailed options"] = game.sample_orders(state, seat)
        for text in probes:
            looks[f'answer to "{text}"'] = answer(_preview, game, state, seat, text)
    return dict(plain(looks))


def _preview(game: AnyGame, state: Any, seat: Seat, text: str) -> Any:
    if seat not in game.waiting(state):
        return preview_out_of_turn(game, state, seat, text)
    return preview_order(game, state, seat, game.parse(state, seat, text))


def answer(call: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return call(*arguments)
    except Refusal as refusal:
        return str(refusal)


def difference(true: dict[str, Any], other: dict[str, Any]) -> str:
    """The first thing that differs, in words, or nothing."""
    for what in true:
        if true[what] != other.get(what):
            return f"{what} differs: {str(diff(other.get(what), true[what]))[:400]}"
    return ""
