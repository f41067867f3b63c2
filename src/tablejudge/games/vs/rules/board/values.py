"""A piece's values, words and keywords under its modifiers, and what it may do (VL-60 to VL-66)."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar, cast

from tablejudge.games.vs.language.meaning import PLUS, Deed, Quality, Stat
from tablejudge.games.vs.model.state import LIMIT, PLAYERS, Active, Last, Piece, State
from tablejudge.games.vs.rules.board.active import ICONS, covers, in_force, texts
from tablejudge.games.vs.rules.board.scope import Scope, fits, sides, size, words

T = TypeVar("T")
_NONE: frozenset[str] = frozenset()
_DEPTH, _DEEPEST = (0, 0, "depth"), 24
"""A value that is reached through so many others counts as printed."""
_KEPT_WHILE_STUNNED = ("concealed", "concealed optional")  # VL-09


def _worked_out(
    state: State,
    piece: Piece,
    topic: str,
    value: T,
    modifiers: Sequence[Active],
    apply: Callable[[Any, Scope, T], T],
) -> T:
    """Oldest first (VL-64), but one that another would switch on or off waits for that other (VL-65).

    A modifier may ask about any value, which is then worked out in the same way. One that asks about a value
    which is already being worked out gets it as it stands so far.
    """
    if not (left := [one for one in modifiers if not one.piece or one.piece == piece.id]):
        return value
    working, key = state.working, (piece.id or piece.card, piece.side, topic)
    if key in working:
        return cast(T, working[key])
    if (depth := working.get(_DEPTH, 0)) >= _DEEPEST:
        return value
    working[key], working[_DEPTH] = value, depth + 1

    def applies(one: Active, so_far: T) -> Scope | None:
        working[key] = so_far
        at = covers(state, one, piece)
        idle = at and getattr(one.ability, "how", "") == "cross" and apply(one.ability, at, so_far) == so_far
        return None if idle else at

    try:
        if not any(one.dependent for one in left):
            for one in left:
                if at := covers(state, one, piece):
                    working[key] = value = apply(one.ability, at, value)
            return value
        while live := [(one, at) for one in left if (at := applies(one, value))]:
            free = (
                (one, at)
                for one, at in live
                if not one.dependent
                or all(other is one or applies(one, apply(other.ability, its, value)) for other, its in live)
            )
            one, at = next(free, live[0])
            working[key] = value
            value, left = apply(one.ability, at, value), [other for other in left if other is not one]
        working[key] = value
        return value
    finally:
        working[_DEPTH] = depth
        if not depth:
            working.clear()


def printed(state: State, piece: Piece, name: Stat) -> int:
    if name == "endurance":
        return state.players[piece.side].endurance
    card = state.cards[piece.card]
    return (
        card.atk
        if name == "ATK"
        else card.defense
        if name == "DEF"
        else card.cost
        if name == "cost"
        else card.willpower
    )


def stat(state: State, piece: Piece, name: Stat) -> int:
    if piece.kind != "character" or name == "cost":
        return printed(state, piece, name) if piece.card or name == "endurance" else 0
    if last := piece.last:
        return last.atk if name == "ATK" else last.defense if name == "DEF" else last.willpower
    if name == "willpower" and piece.stunned:  # VL-10
        return 0
    value = printed(state, piece, name)
    if piece.counters and name != "willpower":
        value += piece.counters.count(PLUS)
    elif name == "willpower" and piece.id in texts(state).without_keywords:
        value = 0
    if modifiers := (state.texts or texts(state)).active.get(name):
        if name != "willpower" and any(one.ability.how == "switch" for one in modifiers):
            return _switched(state, piece, name, modifiers)
        value = _worked_out(state, piece, name, value, modifiers, _bonus)
    return 0 if value < 0 else value if value < LIMIT else LIMIT  # CR-32


def _bonus(bonus: Any, at: Scope, value: int) -> int:
    return size(bonus.amount, at) + (value if bonus.how == "add" else 0)


def _switched(state: State, piece: Piece, name: Stat, modifiers: Sequence[Active]) -> int:
    """ATK and DEF are worked out together, since they may change places on the way."""

    def apply(bonus: Any, at: Scope, both: tuple[int, int]) -> tuple[int, int]:
        if bonus.how == "switch":
            return both[1], both[0]
        return (
            (_bonus(bonus, at, both[0]), both[1])
            if bonus.stat == "ATK"
            else (both[0], _bonus(bonus, at, both[1]))
        )

    others = [
        one for one in texts(state).active["DEF" if name == "ATK" else "ATK"] if one.ability.how != "switch"
    ]
    plus, together = piece.counters.count(PLUS), sorted([*modifiers, *others], key=lambda one: one.since)
    start = printed(state, piece, "ATK") + plus, printed(state, piece, "DEF") + plus
    return max(0, min(_worked_out(state, piece, "ATK and DEF", start, together, apply)[name == "DEF"], LIMIT))


def printed_words(state: State, piece: Piece, quality: Quality) -> frozenset[str]:
    if quality == "counter":
        return frozenset(piece.counters)
    if not piece.card:
        return _NONE
    card = state.cards[piece.card]
    return card.words.get(quality) or (
        frozenset((card.kind if quality == "type" else str(card.cost),))
        if quality in ("type", "cost")
        else _NONE
    )


def qualities(state: State, piece: Piece, quality: Quality) -> frozenset[str]:
    """It may have several of each kind (VL-44)."""
    if piece.last and quality == "affiliation":
        return frozenset(piece.last.teams)
    found = printed_words(state, piece, quality)
    if not (modifiers := in_force(state, piece, quality)):
        return found
    if all(
        one.ability.how == "cross" and found.isdisjoint(words(one.ability.words, Scope(state, one.link)))
        for one in modifiers
    ):
        return found
    found = _worked_out(state, piece, quality, found, modifiers, _changed_words)
    for one in modifiers:  # VL-66
        if one.ability.how == "forbid" and found and (at := covers(state, one, piece)):
            found = _changed_words(one.ability, at, found)
    return found


def _changed_words(change: Any, at: Scope, found: frozenset[str]) -> frozenset[str]:
    if change.words is None:
        return _NONE
    some = words(change.words, at)
    if change.how in ("lose", "forbid"):
        return found - some
    return found if change.how == "cross" and found.isdisjoint(some) else found | some  # CR-53, VL-35


def teams_of(state: State, piece: Piece) -> frozenset[str]:
    return qualities(state, piece, "affiliation")


def has(state: State, piece: Piece, word: str) -> bool:
    active = state.texts or texts(state)
    found = word in state.cards[piece.card].keywords and (not piece.stunned or word in _KEPT_WHILE_STUNNED)
    if active.without_keywords and piece.id in active.without_keywords and word not in ICONS:
        return False
    if not (modifiers := active.active.get(word)):
        return found
    found = _worked_out(state, piece, word, found, modifiers, lambda change, *_: bool(change.how == "gain"))
    return found and not any(one.ability.how == "forbid" and covers(state, one, piece) for one in modifiers)


def last_values(state: State, piece: Piece) -> Last:
    atk, defense, willpower = (stat(state, piece, name) for name in ("ATK", "DEF", "willpower"))
    return Last(atk, defense, willpower, tuple(sorted(teams_of(state, piece))))


def rules_on(state: State, piece: Piece, deed: Deed, allowed: bool) -> Iterator[tuple[Active, Scope]]:
    for one in (state.texts or texts(state)).active.get(deed, ()):
        if one.ability.allowed == allowed and (at := covers(state, one, piece)):
            yield one, at


def _ruling(state: State, piece: Piece, deed: Deed, allowed: bool, others: Sequence[Piece]) -> Active | None:
    for one, at in rules_on(state, piece, deed, allowed):
        if not one.ability.other or any(fits(other, one.ability.other, at) for other in others):
            return one
    return None


def forbidden(state: State, piece: Piece, deed: Deed, *others: Piece) -> Active | None:
    """The ban that stops it, if one does. `others` are what it would do it to, or have it done by."""
    return (
        _ruling(state, piece, deed, False, others) if deed in (state.texts or texts(state)).active else None
    )


def permitted(state: State, piece: Piece, deed: Deed, *others: Piece) -> bool:
    return deed in (state.texts or texts(state)).active and bool(_ruling(state, piece, deed, True, others))


def teams_for(state: State, piece: Piece, deed: Deed) -> frozenset[str] | None:
    """Its affiliations as they count for one deed, or None if it counts as having all."""
    found = teams_of(state, piece)
    for one in (state.texts or texts(state)).active.get(f"{deed} as though", ()):
        if at := covers(state, one, piece):
            if one.ability.words is None:
                return None
            found |= words(one.ability.words, at)
    return found


def share_a_team(state: State, pieces: Sequence[Piece], deeds: Sequence[Deed] = ()) -> bool:
    """CR-44. Each is taken for its own deed, which by default is a team attack."""
    if len(pieces) < 2:
        return True
    own = [teams_for(state, piece, deeds[at] if deeds else "team attack") for at, piece in enumerate(pieces)]
    limited = [teams for teams in own if teams is not None]
    return not limited or bool(frozenset.intersection(*limited))


def price(state: State, card: Piece, payer: int, onto: Sequence[Piece] = ()) -> int:
    """A recruit cost or threshold (VS-H21). A reduction that has a floor comes last (VL-20)."""
    total = state.cards[card.card].cost
    for one in sorted(in_force(state, card, "price"), key=lambda one: one.ability.floor):
        if at := prices(state, one, card, payer, onto):
            change = one.ability
            changed = size(change.amount, at) + (total if change.how == "add" else 0)
            total = max(changed, min(total, change.floor)) if change.floor else changed
    return max(total, 0)


def prices(state: State, one: Active, card: Piece, payer: int, onto: Sequence[Piece] = ()) -> Scope | None:
    change, at = one.ability, covers(state, one, card)
    if not at or (change.payer and payer not in sides(change.payer, at)):
        return None
    return at if not change.onto or any(fits(wearer, change.onto, at) for wearer in onto) else None


def counts_as_controlling(state: State, side: int, names: frozenset[str]) -> bool:
    return any(
        (at := covers(state, one, PLAYERS[side])) and not names.isdisjoint(words(one.ability.words, at))
        for one in texts(state).active.get("control as though", ())
    )
