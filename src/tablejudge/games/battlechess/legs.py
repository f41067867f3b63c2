"""Declaring a move: which cards and legs are open, so that every point can still be spent (TIE-38).

All of it reads only what the moving side knows. The enemy's cloaked Phantom is not on this board (TIE-H12).
"""

from functools import cache
from typing import TypeAlias

from tablejudge.games.battlechess.board import (
    ABSENT,
    BETWEEN,
    BIT,
    DISTANCE,
    LEAPS,
    RAYS,
    RUNS,
    STAR,
    squares,
)
from tablejudge.games.battlechess.cards import MOVE_KNIGHT, MOVES, TRACTOR
from tablejudge.games.battlechess.orders import PLAY, Leg, Order
from tablejudge.games.battlechess.pack import PHANTOM, Rules
from tablejudge.games.battlechess.state import State, cloaked

Mover: TypeAlias = tuple[int, int, int]
"""A craft that has yet to move: its kind, its square and its Move."""


class _Line(dict[int, tuple[Leg, ...]]):
    """A craft's legs both ways along one line, by the blockers on it, worked out on first use."""

    def __init__(self, kind: int, start: int, rays: list[list[int]]) -> None:
        self.rays = [[_leg(kind, start, end) for end in ray] for ray in rays]

    def __missing__(self, blockers: int) -> tuple[Leg, ...]:
        legs = (leg for ray in self.rays for leg in ray)
        self[blockers] = tuple(leg for leg in legs if not _path(leg) & blockers)  # TIE-21, TIE-35
        return self[blockers]


_leg = cache(Leg)


def _path(leg: Leg) -> int:
    return BETWEEN[leg.start][leg.end] | BIT[leg.end]


@cache
def _lines(kind: int, start: int, reach: int) -> list[tuple[int, _Line]]:
    rays = [ray[:reach] for ray in RAYS[start]]
    pairs = [rays[index : index + 2] for index in range(0, 8, 2)]
    return [(sum(BIT[end] for ray in pair for end in ray), _Line(kind, start, pair)) for pair in pairs]


def planned(state: State) -> tuple[int, int]:
    """The visible craft and the side's own cloaked Phantom, as the legs drafted so far would leave them."""
    blockers, veil = state.visible[0] | state.visible[1], cloaked(state, state.turn)
    for leg in state.legs:
        blockers, veil = _after(leg, blockers, veil)
    return blockers, veil


def _after(leg: Leg, blockers: int, veil: int) -> tuple[int, int]:
    if veil and leg.kind == PHANTOM:
        return blockers, BIT[leg.end] & ~blockers  # a ram shows it
    return blockers & ~BIT[leg.start] | BIT[leg.end], veil


def _movers(rules: Rules, state: State) -> list[Mover]:
    at = state.at[8:] if state.turn else state.at[:8]
    for leg in state.legs:
        at[leg.kind] = ABSENT  # TIE-H03
    return [mover for mover in zip(range(8), at, rules.moves, strict=True) if mover[1] != ABSENT]


def _straight(movers: list[Mover], left: int, blockers: int, veil: int, prey: int) -> list[Leg]:
    legs: list[Leg] = []
    for kind, start, move in movers:
        reach = move if move < left else left  # TIE-12, TIE-32
        first = len(legs)
        for mask, line in _lines(kind, start, reach):
            legs += line[blockers & mask]
        star = STAR[reach][start]
        if star & veil:
            legs[first:] = [leg for leg in legs[first:] if BIT[leg.end] != veil]  # TIE-23
        if kind == PHANTOM and star & prey:  # TIE-20
            legs += (
                Leg(kind, start, end) for end in squares(star & prey) if not BETWEEN[start][end] & blockers
            )
    return legs


def _leaps(rules: Rules, state: State) -> list[Leg]:
    blockers, veil = planned(state)
    prey = state.visible[state.turn ^ 1]
    return [
        Leg(kind, start, end)
        for kind, start, _ in _movers(rules, state)
        if rules.fighters[kind].knight  # TIE-33
        for end in squares(LEAPS[start] & (~(blockers | veil) | (prey if kind == PHANTOM else 0)))
    ]


def _way(movers: list[Mover], left: int, blockers: int, veil: int, prey: int) -> int:
    """The squares touched by some way of spending exactly `left` points, or 0 if there is none."""
    taken = blockers | veil
    for _, start, move in movers:
        if move >= left:
            for run in RUNS[left][start]:
                if not run & taken:
                    return run | BIT[start]
    if sum(mover[2] for mover in movers) >= left:
        legs = _straight(movers, left, blockers, veil, prey)
        for leg in sorted(legs, key=lambda leg: -DISTANCE[leg.start][leg.end]):
            if way := _way_after(leg, movers, left, blockers, veil, prey):
                return way | _path(leg) | BIT[leg.start]
    return 0


def _way_after(leg: Leg, movers: list[Mover], left: int, blockers: int, veil: int, prey: int) -> int:
    rest = left - DISTANCE[leg.start][leg.end]
    if not rest:
        return BIT[leg.end]
    return _way([mover for mover in movers if mover[0] != leg.kind], rest, *_after(leg, blockers, veil), prey)


def _spare(movers: list[Mover], most: int, taken: int) -> int:
    """How many points, up to `most`, can surely be spent after any one leg.

    A leg uses one craft and blocks one run, so it is enough that two craft each have two free runs.
    """
    for length in range(most, 0, -1):
        runs, found = RUNS[length], False
        for _, start, move in movers:
            if move >= length and [run & taken for run in runs[start]].count(0) > 1:
                if found:
                    return length
                found = True
    return 0


def open_legs(rules: Rules, state: State) -> list[Leg]:
    prey = state.visible[state.turn ^ 1]
    legs = _leaps(rules, state) if state.card == MOVE_KNIGHT else _spendable(rules, state, prey)
    if TRACTOR in state.hands[state.turn] and legs and legs[-1].kind == PHANTOM:
        legs += [Leg(leg.kind, leg.start, leg.end, True) for leg in legs if BIT[leg.end] & prey]  # TIE-H07
    return legs


def _spendable(rules: Rules, state: State, prey: int) -> list[Leg]:
    movers, left = _movers(rules, state), state.left
    blockers, veil = planned(state)
    legs = _straight(movers, left, blockers, veil, prey)
    safe = left - _spare(movers, left - 1, blockers | veil)
    if safe <= 1:
        return legs
    # A way to finish after one short leg also serves any other of that length which keeps out of it.
    ways: dict[int, list[int]] = {length: [] for length in range(safe)}

    def can_finish(leg: Leg, known: list[int]) -> bool:
        ends = BIT[leg.start] | BIT[leg.end]
        for way in known:
            if not way & ends:
                return True
        way = _way_after(leg, movers, left, blockers, veil, prey)
        if way and not way & BIT[leg.start]:
            known.append(way)
        return way > 0

    return [leg for leg in legs if (n := DISTANCE[leg.start][leg.end]) >= safe or can_finish(leg, ways[n])]


def open_cards(rules: Rules, state: State) -> list[Order]:
    cards = MOVES.keys() & state.hands[state.turn]
    if not cards:
        return []
    movers, prey = _movers(rules, state), state.visible[state.turn ^ 1]
    blockers, veil = planned(state)
    return [
        PLAY[card]
        for card in sorted(cards)
        if (_leaps(rules, state) if card == MOVE_KNIGHT else _way(movers, MOVES[card], blockers, veil, prey))
    ]
