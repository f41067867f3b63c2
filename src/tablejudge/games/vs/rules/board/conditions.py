"""Whether a test holds."""

from collections.abc import Callable
from typing import Any

from tablejudge.games.vs.language.meaning import (
    ACTIVATE,
    THIS,
    AllOf,
    AnyOf,
    Compare,
    Counters,
    Done,
    During,
    Every,
    Exists,
    Fits,
    Has,
    HasKeyword,
    In,
    Includes,
    Is,
    Named,
    Not,
    Related,
    Relation,
    Status,
    Typed,
    Value,
)
from tablejudge.games.vs.model.state import LIMIT, PHASES, PLAYER, PLAYERS, Link, Piece, State
from tablejudge.games.vs.rules.board.active import texts
from tablejudge.games.vs.rules.board.amounts import each_total
from tablejudge.games.vs.rules.board.places import (
    adjacent,
    attacking,
    defending,
    equipment_of,
    in_one_area,
    is_active,
    is_attack_on,
    is_behind,
    is_protected,
    protects,
)
from tablejudge.games.vs.rules.board.scope import (
    HOLDS,
    Effect,
    Scope,
    each,
    find,
    fits,
    is_a,
    is_in,
    passes,
    select,
    sides,
    size,
    source_of,
    words,
)
from tablejudge.games.vs.rules.board.totals import note_read, total_of, within
from tablejudge.games.vs.rules.board.values import (
    counts_as_controlling,
    has,
    printed_words,
    qualities,
    stat,
    teams_for,
)

_RANGES: dict[str, tuple[int | None, int | None]] = {
    "<": (None, -1),
    "<=": (None, 0),
    "=": (0, 0),
    ">=": (0, None),
    ">": (1, None),
}
"""The least and the most that pass, counted from the amount that a value is compared with."""


def _kind(piece: Piece) -> str:
    return piece.link.kind if isinstance(piece, Effect) and piece.link else ""


def _is_activated(piece: Any) -> bool:
    return _kind(piece) == "power" and ACTIVATE in piece.link.effect.costs


_IS: dict[Status, Callable[[State, Piece], bool]] = {
    "character": lambda state, piece: is_a(state, piece, "character"),
    "equipment": lambda state, piece: is_a(state, piece, "equipment"),
    "resource": lambda state, piece: is_a(state, piece, "resource"),
    "player": lambda _, piece: piece.kind == "player",
    "attacker": attacking,
    "defender": defending,
    "team attacker": lambda state, piece: (
        attacking(state, piece) and bool(state.attack and state.attack.team)
    ),
    "stunned": lambda _, piece: piece.stunned,
    "exhausted": lambda _, piece: piece.exhausted,
    "hidden": lambda _, piece: piece.hidden,
    "face up": lambda _, piece: not (piece.down or piece.stunned),
    "public": lambda _, piece: not piece.down,
    "front row": lambda _, piece: piece.row == "front",
    "support row": lambda _, piece: piece.row == "support",
    "protected": is_protected,
    "equipped": lambda state, piece: bool(equipment_of(state, piece)),
    "shifted": lambda _, piece: piece.kind == "shifted" and piece.zone == "removed",
    "boosted": lambda _, piece: piece.boosted,
    "active": lambda state, piece: not state.cards[piece.card].manual or is_active(state, piece),
    "unique": lambda state, piece: state.cards[piece.card].unique,
    "from hand": lambda _, piece: piece.zone == "hand" or piece.memory.get("origin") == ("hand",),
    "from row": lambda _, piece: piece.kind == "resource" or piece.memory.get("origin") == ("row",),
    "insane": lambda state, piece: state.players[piece.side].insane,
    "initiative holder": lambda state, piece: piece.side == state.initiative,
    "with an activated power": lambda state, piece: any(
        ACTIVATE in power.costs for power in state.cards[piece.card].index.payments
    ),
    "payment": lambda _, piece: _kind(piece) in ("power", "evade"),
    "activated": lambda _, piece: _is_activated(piece),
    "triggered": lambda _, piece: _kind(piece) == "trigger",
    "recruit": lambda _, piece: _kind(piece) == "recruit",
    "power-up": lambda _, piece: _kind(piece) == "power-up",
    "newest": lambda state, piece: bool(state.chain) and piece.id == state.chain[-1].id,
}


def _attacks(state: State, piece: Piece, other: Piece) -> bool:
    if not attacking(state, piece):
        return False
    assert state.attack
    if other.kind == "player":
        return state.attack.defender == PLAYER and other.side != piece.side
    return defending(state, other)


def _fight(state: State, piece: Piece, other: Piece) -> bool:
    return "player" not in (piece.kind, other.kind) and (
        _attacks(state, piece, other) or _attacks(state, other, piece)
    )


_BETWEEN: dict[Relation, Callable[[State, Piece, Piece], bool]] = {
    "adjacent to": lambda _, piece, other: adjacent(piece, other),
    "protecting": lambda _, piece, other: protects(piece, other),
    "protected by": lambda _, piece, other: protects(other, piece),
    "behind": lambda _, piece, other: is_behind(piece, other),
    "attacking": _attacks,
    "defending against": lambda state, piece, other: _attacks(state, other, piece),
    "in combat with": _fight,
    "team attacking with": lambda state, piece, other: (
        piece is not other and attacking(state, piece) and attacking(state, other)
    ),
    "equipped to": lambda _, piece, other: piece.wearer == other.id != 0,
    "equipped with": lambda _, piece, other: other.wearer == piece.id != 0,
    "in the row of": lambda _, piece, other: piece.row == other.row and in_one_area(piece, other),
    "in the column of": lambda _, piece, other: piece.column == other.column and in_one_area(piece, other),
    "in the area of": lambda _, piece, other: piece.hidden == other.hidden,
    "controlled by": lambda _, piece, player: piece.side == player.side,
    "owned by": lambda _, piece, player: piece.owner == player.side,
    "hunted by": lambda state, piece, player: state.players[player.side].hunted == piece.id != 0,
}
_IN_COMBAT = ("attacking", "defending against", "in combat with", "team attacking with")


def _playing(state: State, card: Piece) -> Link | None:
    """A plot twist targets what its effect does."""
    return next((link for link in state.chain if link.kind == "play" and link.source == card.id), None)


def _related(related: Related, at: Scope) -> bool:
    state, piece, relation = at.state, at.this, related.relation
    if relation == "being":
        return fits(piece, related.things, at)
    if relation in _IN_COMBAT and not (attacking(state, piece) or defending(state, piece)):
        return False
    outer, at.outer = at.outer, piece
    if relation in _BETWEEN:
        between = _BETWEEN[relation]
        found = any(between(state, piece, other) for other in select(related.things, at))
    elif link := getattr(piece, "link", None) or _playing(state, piece):
        others = (
            [source_of(state, link)] if relation == "from" else [find(state, one) for one in link.targets]
        )
        found = any(other and fits(other, related.things, at) for other in others)
    else:
        found = False
    at.outer = outer
    return found


def _has(test: Has, at: Scope) -> bool:
    """So "characters named" is every one with the name (VS-68)."""
    own: frozenset[str] | None
    if at.targeting and test.quality == "affiliation" and not test.printed and at.this.kind == "character":
        if (own := teams_for(at.state, at.this, "be targeted")) is None:
            return True
    else:
        own = (printed_words if test.printed else qualities)(at.state, at.this, test.quality)
    if not own or test.words is None:
        return bool(own)
    if type(test.words) is Named:
        return not own.isdisjoint(test.words.words)
    outer, at.outer = at.outer, at.this
    wanted = words(test.words, at)
    at.outer = outer
    return not own.isdisjoint(wanted)


def _compare(test: Compare, at: Scope) -> bool:
    left, right, state = test.left, test.right, at.state
    if type(right) is Value and right.combine in ("any", "each"):
        results = (_compare(Compare(left, test.operator, value), at) for _, value in each_total(right, at))
        return any(results) if right.combine == "any" else all(results)
    if type(right) is Value and not select(right.things, at):  # there is nothing to compare with
        return False
    bound, (below, above) = size(right, at), _RANGES[test.operator]
    low, high = -LIMIT if below is None else bound + below, LIMIT if above is None else bound + above
    if state.reads is None:
        if type(left) is Value and left.things is THIS and not left.printed:
            return low <= stat(state, at.this, left.stat) <= high
        return low <= size(left, at) <= high
    if isinstance(right, Value | Counters):
        for piece, _ in each_total(right, at):
            note_read(state, total_of(piece, getattr(right, "stat", "counters")), "up", "down")
    if isinstance(left, Value | Counters) and len(totals := list(each_total(left, at))) == 1:
        return within(
            state, total_of(totals[0][0], getattr(left, "stat", "counters")), totals[0][1], low, high
        )
    return low <= size(left, at) <= high


def _exists(test: Exists, at: Scope) -> bool:
    things = test.things
    for _ in each(things, at):
        return True
    if "control as though" not in (at.state.texts or texts(at.state)).active:
        return False
    if not (isinstance(things, Every) and things.whose and things.zones == ("play",)):
        return False
    tests = [one for one in things.tests if one != Is("public")]
    names = [
        one for one in (tests[0].tests if tests and isinstance(tests[0], AnyOf) else tests) if len(tests) == 1
    ]
    return any(
        counts_as_controlling(at.state, side, words(one.words, at))
        for side in sides(things.whose, at)
        for name in names
        for one in (name.tests if isinstance(name, AllOf) else (name,))
        if isinstance(one, Has) and one.quality == "name" and one.words
    )


def _fits(test: Fits, at: Scope) -> bool:
    results = (passes(piece, test.test, at) for piece in select(test.things, at))
    return all(results) if test.each else any(results)


def _any_of(test: AnyOf, at: Scope) -> bool:
    for one in test.tests:  # noqa: SIM110 (a generator would double the time of the hottest loops)
        if HOLDS[type(one)](one, at):
            return True
    return False


def _all_of(test: AllOf, at: Scope) -> bool:
    for one in test.tests:  # noqa: SIM110
        if not HOLDS[type(one)](one, at):
            return False
    return True


def _during(test: During, at: Scope) -> bool:
    state, time = at.state, test.time
    if time in ("an attack", "a team attack"):
        return is_attack_on(state) and (time == "an attack" or bool(state.attack and state.attack.team))
    period = "recovery" if state.period == "wrap-up" else state.period
    if time != period and time != PHASES.get(period):
        return False
    return not test.whose or fits(PLAYERS[state.primary], test.whose, at)


HOLDS.update(
    {
        Is: lambda test, at: _IS[test.status](at.state, at.this),
        In: lambda test, at: is_in(at.this, test.zone),
        Typed: lambda test, at: at.state.cards[at.this.card].kind == test.type,
        HasKeyword: lambda test, at: has(at.state, at.this, test.word),
        Has: _has,
        Related: _related,
        Compare: _compare,
        Exists: _exists,
        Fits: _fits,
        Includes: lambda test, at: words(test.part, at) <= words(test.whole, at),
        During: _during,
        Done: lambda test, at: bool(at.values(test.name)) and not at.values(f"part of {test.name}"),
        Not: lambda test, at: not HOLDS[type(test.test)](test.test, at),
        AnyOf: _any_of,
        AllOf: _all_of,
    }
)
