"""Endless loops (VS-H03, VL-71). Passing is not a choice here: who could have answered is a secret.

A loop is a position that comes round again but for its totals: endurance, counters, ATK, DEF and the length
of the chain. Every round will then go as this one did, unless a total is moving in a direction that could
change the answer to something that was asked about it on the way round.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from typing import Any, TypeAlias

from msgspec.structs import replace

from tablejudge.core.errors import either
from tablejudge.core.game import Result
from tablejudge.games.vs.language.meaning import COSMIC, PLUS, Bonus
from tablejudge.games.vs.model.pack import title_of
from tablejudge.games.vs.model.state import SEATS, Lasting, Link, Piece, State, Watch
from tablejudge.games.vs.rules.board.totals import total_of

MOST_FORCED = 10_000
MOST_PENDING = 1_000
WATCHED_FROM = 16
"""Passes, so that either player has had eight chances to step in."""
_DEEPEST = 32
"""How many of the newest effects a round can be seen to use up."""

Totals: TypeAlias = list[tuple[str, int]]


def is_endless(state: State) -> bool:
    """Called before each watched resolution. Ends the game if play can never move on."""
    (shape, totals), watch, count = _position(state), state.watch, state.forced // 2
    newest = tuple(map(_effect, state.chain[-_DEEPEST:]))
    now = Watch(shape, newest, tuple(value for _, value in totals), len(state.chain), state.next_id)
    if not watch or state.forced == WATCHED_FROM:
        watch, repeats = now, False
    elif not (repeats := _comes_round(state, watch, now) and _goes_on(watch, totals)):
        watch = now if count.bit_count() == 1 else watch  # Brent's method: look again ever less often
    if (key := state.chain[-1].card) and key not in watch.cards:
        watch = replace(watch, cards=(*watch.cards, key))
    state.watch = watch
    if not repeats and state.forced < MOST_FORCED and len(state.chain) < MOST_PENDING:
        return False
    cards = either(sorted(map(title_of, watch.cards)), "and")
    state.result = Result([], f"an endless loop of {cards}", "VS-H03")
    state.steps.clear()
    if state.log:
        state.log.say(f"The game is drawn: {state.result.reason}.", "VS-H03")
    return True


@contextmanager
def watching(state: State) -> Iterator[None]:
    """Keep what the rules ask about totals meanwhile."""
    state.reads = reads = set[tuple[str, str]]()
    try:
        yield
    finally:
        state.reads = None
    if state.watch:
        state.watch = replace(state.watch, reads=tuple(sorted(reads.union(state.watch.reads))))


def _comes_round(state: State, then: Watch, now: Watch) -> bool:
    """Whether the table is as it was, with the effects that have left the chain since on top of it again."""
    gone = then.length - sum(link.id < then.next_id for link in state.chain)
    if now.shape != then.shape or now.length < then.length or gone > _DEEPEST:
        return False
    return now.newest[-gone:] == then.newest[-gone:]


def _goes_on(watch: Watch, totals: Totals) -> bool:
    pairs = zip(totals, watch.totals, strict=True)
    moves = {(name, "up" if now > then else "down") for (name, now), then in pairs if now != then}
    sizes = {name for name, how in watch.reads if how == "size"}
    if any(name in sizes for name, _ in moves):  # some amount changes with each round, so no trend is sure
        return all(how == "size" and (name, "down") not in moves for name, how in watch.reads)
    return moves.isdisjoint(watch.reads)


def _position(state: State) -> tuple[str, Totals]:
    """Without its ids, which change whenever a card comes back into play."""
    pieces = sorted((_piece(state, piece), _totals(state, piece)) for piece in state.pieces.values())
    players = [(p.hand, len(p.deck), p.top, p.bottom, sorted(p.pile), len(p.removed)) for p in state.players]
    totals = [(seat, player.endurance) for seat, player in zip(SEATS, state.players, strict=True)]
    totals += [("chain", len(state.chain)), *(total for _, own in pieces for total in own)]
    return _digest([looks for looks, _ in pieces], players, state.attack), totals


def _piece(state: State, p: Piece) -> tuple[object, ...]:
    gifts = sorted({repr(one.ability) for one in state.lasting if one.piece == p.id and not _is_bonus(one)})
    marks = p.exhausted, p.stunned, p.down, p.hidden, bool(p.wearer), COSMIC in p.counters, p.used
    return p.card, p.side, p.kind, p.row, marks, gifts


def _is_bonus(one: Lasting) -> bool:
    return isinstance(one.ability, Bonus) and isinstance(one.ability.amount, int)


def _totals(state: State, piece: Piece) -> Totals:
    plus = piece.counters.count(PLUS)
    own: list[Any] = [one.ability for one in state.lasting if one.piece == piece.id and _is_bonus(one)]
    totals = [("counters", len(piece.counters) - plus), ("counters", plus), ("ATK", plus), ("DEF", plus)]
    totals += [(stat, sum(one.amount for one in own if one.stat == stat)) for stat in ("ATK", "DEF")]
    return [(total_of(piece, name), value) for name, value in totals]


def _effect(link: Link) -> str:
    return _digest(link.card, link.side, link.kind, link.effect and link.effect.text)


def _digest(*parts: object) -> str:
    return blake2b(repr(parts).encode(), digest_size=8).hexdigest()
