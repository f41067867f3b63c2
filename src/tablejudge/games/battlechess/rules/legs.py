"""Which legs a craft may fly, and whether a Move card's points can all be spent.

`route_fault` and `obstacle_fault` give the refusals, and the options are the legs that pass them.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache, partial
from operator import attrgetter
from typing import TypeAlias

from msgspec import Struct

from tablejudge.core.caching import LazyTable
from tablejudge.core.errors import Refusal
from tablejudge.games.battlechess.model.board import (
    ABSENT,
    BETWEEN,
    BIT,
    DISTANCE,
    EVERYWHERE,
    KINDS,
    LEAPS,
    NAMES,
    PHANTOM,
    RAYS,
    STAR,
    squares,
)
from tablejudge.games.battlechess.model.orders import Leg, distance
from tablejudge.games.battlechess.model.pack import Rules
from tablejudge.games.battlechess.model.state import State, cloaked


class Board(Struct, frozen=True, gc=False):
    """The board as the moving side knows it. The enemy's cloaked Phantom is not on it (TIE-H12)."""

    movers: list[int]
    """By kind, the square of each of the side's craft that has yet to move, or else `ABSENT`."""
    visible: int
    enemies: int
    own_phantom: int
    """Its square while it is cloaked."""

    def after(self, leg: Leg) -> "Board":
        movers, start, end = self.movers[:], BIT[leg.start], BIT[leg.end]
        movers[leg.kind] = ABSENT  # TIE-H03
        if leg.kind == PHANTOM and self.own_phantom:
            return Board(movers, self.visible, self.enemies, 0 if end & self.enemies else end)
        return Board(movers, self.visible & ~start | end, self.enemies, self.own_phantom)


def board_after(state: State, legs: Iterable[Leg]) -> Board:
    side, (red, blue) = state.turn, state.visible
    board = Board(state.at[side * 8 : side * 8 + 8], red | blue, red if side else blue, cloaked(state, side))
    for leg in legs:
        board = board.after(leg)
    return board


def route_fault(leg: Leg, knight_card: bool, move: int, can_leap: bool) -> Refusal | None:
    """Why a craft with this Move could not fly the leg even on an empty board."""
    kind, route = KINDS[leg.kind], f"{NAMES[leg.start]} to {NAMES[leg.end]}"
    if knight_card and not LEAPS[leg.start] & BIT[leg.end]:
        return Refusal("TIE-36", f"{route} is not a Knight's leap")
    if knight_card and not can_leap:
        return Refusal("TIE-33", f"the {kind} cannot use Knight Move cards")
    if not knight_card and not DISTANCE[leg.start][leg.end]:
        return Refusal("TIE-34", f"{route} is not along a rank, file or diagonal")
    if distance(leg) > move:
        return Refusal("TIE-12", f"the {kind} moves at most {move} squares, and that is {distance(leg)}")
    return None


def obstacle_fault(leg: Leg, visible: int, enemies: int, own_phantom: int) -> Refusal | None:
    """Why other craft rule the leg out."""
    if in_the_way := BETWEEN[leg.start][leg.end] & visible:
        return Refusal("TIE-35", f"the craft on {NAMES[next(squares(in_the_way))]} is in the way")
    if BIT[leg.end] & enemies and leg.kind == PHANTOM:  # TIE-20
        return None
    if BIT[leg.end] & enemies:
        return Refusal("TIE-21", f"an enemy holds {NAMES[leg.end]}, and only the Phantom may ram")
    if BIT[leg.end] & own_phantom:
        return Refusal("TIE-23", f"your own Phantom is on {NAMES[leg.end]}")
    if BIT[leg.end] & visible:
        return Refusal("TIE-23", f"your own craft is on {NAMES[leg.end]}")
    return None


def can_spend(rules: Rules, board: Board, points: int) -> bool:
    """Whether the craft that have yet to move can share exactly this many points (TIE-37, TIE-38)."""
    if points == 0 or _can_fly(rules, board, points, craft=1, ways=1):
        return True
    if points > sum(move for move, start in zip(rules.moves, board.movers, strict=True) if start != ABSENT):
        return False
    for length in range(points - 1, 0, -1):
        for leg in _straight_legs(rules, board, length, length):
            if can_spend(rules, board.after(leg), points - length):
                return True
    return False


def spendable_legs(rules: Rules, board: Board, points: int) -> list[Leg]:
    """The straight legs after which the rest of the points can be spent."""
    legs, spare = _straight_legs(rules, board, 1, points), _spare_points(rules, board, points - 1)
    if spare == points - 1:
        return legs
    return [
        leg
        for leg in legs
        if (rest := points - distance(leg)) <= spare or can_spend(rules, board.after(leg), rest)
    ]


def knight_legs(rules: Rules, board: Board) -> Iterator[Leg]:
    for kind, fighter in enumerate(rules.fighters):
        for leg in _leaps(kind, board.movers[kind], fighter.move, fighter.knight):
            if not obstacle_fault(leg, board.visible, board.enemies, board.own_phantom):
                yield leg


# The rest holds no rule. It saves searching, and remembers what the two checks have said.


def _spare_points(rules: Rules, board: Board, most: int) -> int:
    """How many points, up to `most`, can surely be spent after any one leg.

    A leg uses one craft and blocks one direction, so two craft that can each fly that far two ways will do.
    """
    all_visible = Board(board.movers, board.visible | board.own_phantom, 0, 0)
    while most and not _can_fly(rules, all_visible, most, craft=2, ways=2):
        most -= 1
    return most


def _can_fly(rules: Rules, board: Board, length: int, craft: int, ways: int) -> bool:
    """Whether this many craft can each fly exactly this far in this many ways."""
    key, movers = _key(board.visible, board.own_phantom, board.enemies), board.movers
    for kind, rays in _rays(rules.moves, length, length):
        found = 0
        for ray, mask in rays[movers[kind]]:
            if ray[key & mask] and (found := found + 1) == ways:
                craft -= 1
                break
        if not craft:
            return True
    return False


def _straight_legs(rules: Rules, board: Board, shortest: int, longest: int) -> list[Leg]:
    key, movers, legs = _key(board.visible, board.own_phantom, board.enemies), board.movers, list[Leg]()
    for kind, rays in _rays(rules.moves, shortest, longest):
        for ray, mask in rays[movers[kind]]:
            legs += ray[key & mask]
    if STAR[longest][movers[PHANTOM]] & board.enemies:  # its legs come last, and its rams last of all
        own = bisect_left(legs, PHANTOM, key=attrgetter("kind"))
        legs[own:] = sorted(legs[own:], key=lambda leg: BIT[leg.end] & board.enemies)
    return legs


def _key(visible: int, own_phantom: int, enemies: int) -> int:
    return visible | own_phantom << 64 | enemies << 128


Ray: TypeAlias = tuple[LazyTable[tuple[Leg, ...]], int]
"""A craft's open legs in one direction by a `_key`, and the part of a key that bears on them."""


@cache
def _rays(moves: tuple[int, ...], shortest: int, longest: int) -> list[tuple[int, LazyTable[list[Ray]]]]:
    """By kind and square, the legs of these lengths that pass `route_fault`."""

    def rays(kind: int, start: int) -> list[Ray]:
        found = []
        for ends in RAYS[start]:
            legs = [Leg(kind, start, end) for end in ends[shortest - 1 : longest]]
            if legs := [leg for leg in legs if not route_fault(leg, False, moves[kind], False)]:
                found.append(_ray(*legs))
        return found

    return [(kind, LazyTable(partial(rays, kind))) for kind, move in enumerate(moves) if move >= shortest]


@cache
def _ray(*legs: Leg) -> Ray:
    def open_legs(key: int) -> tuple[Leg, ...]:
        visible, own_phantom, enemies = key & EVERYWHERE, key >> 64 & EVERYWHERE, key >> 128
        return tuple(leg for leg in legs if not obstacle_fault(leg, visible, enemies, own_phantom))

    last, ends = legs[-1], sum(BIT[leg.end] for leg in legs)
    path = BETWEEN[last.start][last.end] | ends
    return LazyTable(open_legs), _key(path, ends, ends if last.kind == PHANTOM else 0)


@cache
def _leaps(kind: int, start: int, move: int, can_leap: bool) -> list[Leg]:
    legs = [Leg(kind, start, end) for end in squares(LEAPS[start])]
    return [leg for leg in legs if not route_fault(leg, True, move, can_leap)]
