"""Working out amounts and words."""

import operator
from collections import Counter
from collections.abc import Callable, Iterator

from tablejudge.games.vs.language.keywords import TARGET
from tablejudge.games.vs.language.meaning import (
    Calculated,
    Chosen,
    Count,
    Counters,
    Joined,
    MostAlike,
    Named,
    Number,
    Times,
    Value,
    WordCount,
    WordsOf,
)
from tablejudge.games.vs.model.state import LIMIT, OWN_CARD, PLAYERS, Piece, State
from tablejudge.games.vs.rules.board.places import is_attack_on
from tablejudge.games.vs.rules.board.scope import (
    SIZE,
    WORDS,
    Scope,
    as_card,
    find,
    fits,
    select,
    size,
    source_of,
    words,
)
from tablejudge.games.vs.rules.board.totals import note_read, total_of
from tablejudge.games.vs.rules.board.values import price, printed, printed_words, qualities, stat

_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "plus": operator.add,
    "minus": lambda left, right: max(0, left - right),
    "times": operator.mul,
    "difference": lambda left, right: abs(left - right),
    "divided up": lambda left, right: -(-left // right) if right else 0,
    "divided down": lambda left, right: left // right if right else 0,
}


def each_total(amount: Value | Counters, at: Scope) -> Iterator[tuple[Piece, int]]:
    for piece in select(amount.things, at):
        if isinstance(amount, Counters):
            yield piece, piece.counters_of(amount.kind)
        else:
            yield piece, (printed if amount.printed else stat)(at.state, piece, amount.stat)


def _total(amount: Value | Counters, at: Scope) -> int:
    found = list(each_total(amount, at))
    if at.state.reads is not None:
        for piece, value in found:
            note_read(
                at.state, total_of(piece, getattr(amount, "stat", "counters")), "size" if value else "up"
            )
    values, combine = [value for _, value in found], getattr(amount, "combine", "sum")
    return (
        min(values, default=0)
        if combine == "least"
        else max(values, default=0)
        if combine == "most"
        else sum(values)
    )


def _number(number: Number, at: Scope) -> int:
    if number.name == "price" and (card := source_of(at.state, at.link)):
        return price(at.state, card, at.link.side, select(TARGET, at))
    return sum(value for value in at.values(number.name) if type(value) is int)


def _calculated(amount: Calculated, at: Scope) -> int:
    return max(
        -LIMIT, min(_OPERATIONS[amount.operation](size(amount.left, at), size(amount.right, at)), LIMIT)
    )


def _most_alike(amount: MostAlike, at: Scope) -> int:
    counts = Counter(
        word for piece in select(amount.things, at) for word in qualities(at.state, piece, amount.quality)
    )
    return max(counts.values(), default=0)


def _remembered(state: State, number: int, key: str, side: int) -> Piece:
    return find(state, number) or as_card(key, side, "gone", number)


def _times(times: Times, at: Scope) -> int:
    """VS-H19."""
    state, event = at.state, times.event
    if times.within == "game":
        return sum(_has_fielded(times, side, at) for side in (0, 1))
    if times.within == "attack" and not is_attack_on(state):
        return 0
    found = 0
    for past in state.history:
        if past.happens == event.happens and (times.within == "turn" or past.attack == state.attacks):
            if event.subject and not fits(_remembered(state, *past.subject), event.subject, at):
                continue
            found += not event.other or bool(
                past.other and fits(_remembered(state, *past.other), event.other, at)
            )
    return found


def _has_fielded(times: Times, side: int, at: Scope) -> int:
    event, keys = times.event, at.state.players[side].fielded
    if not (event.subject and event.other and fits(PLAYERS[side], event.subject, at)):
        return 0
    cards = [as_card(key, side, "gone") for key in keys]
    own = source_of(at.state, at.link)
    if own and own.id != OWN_CARD and own.card in keys and not own.down:
        cards[keys.index(own.card)] = own
    return sum(fits(card, event.other, at) for card in cards)


def _words_of(some: WordsOf, at: Scope) -> frozenset[str]:
    read = printed_words if some.printed else qualities
    each = [read(at.state, piece, some.quality) for piece in select(some.things, at)]
    return frozenset.intersection(*each) if some.shared and each else frozenset().union(*each)


def _joined(some: Joined, at: Scope) -> frozenset[str]:
    found = frozenset[str]().union(*(words(part, at) for part in some.parts))
    return found - words(some.without, at) if some.without else found


SIZE.update(
    {
        Count: lambda count, at: len(select(count.things, at)),
        Value: _total,
        Counters: _total,
        Number: _number,
        Calculated: _calculated,
        WordCount: lambda count, at: len(words(count.words, at)),
        MostAlike: _most_alike,
        Times: _times,
    }
)
WORDS.update(
    {
        Named: lambda named, _: frozenset(named.words),
        Chosen: lambda chosen, at: frozenset(map(str, at.values(chosen.name))),
        WordsOf: _words_of,
        Joined: _joined,
    }
)
