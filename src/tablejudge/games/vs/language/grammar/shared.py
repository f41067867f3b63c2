"""The grammar that the other files add to, and ways of building a meaning that several of them need."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from tablejudge.games.vs.language.meaning import (
    MANY,
    AllOf,
    AnyOf,
    Calculated,
    Compare,
    Count,
    Event,
    Exists,
    Happens,
    Is,
    Related,
    Times,
    all_of,
)
from tablejudge.games.vs.language.parser import Grammar
from tablejudge.games.vs.language.syntax import Part, Parts, Phrase, Some

GRAMMAR = Grammar()
rule, table = GRAMMAR.rule, GRAMMAR.table

PLAYER = Phrase(nouns=frozenset({"player"}), zones=("players",))
CHARACTER = Phrase("character", frozenset({"character"}))
ATTACKER = Phrase("character", frozenset({"character", "attacker"}), (Is("attacker"),))
DEFENDER = Phrase("character", frozenset({"character", "defender"}), (Is("defender"),))
CARD = Phrase("card", frozenset({"card"}))
EFFECT = Phrase(nouns=frozenset({"effect"}), zones=("chain",))
IN_COMBAT = AnyOf((Is("attacker"), Is("defender")))


def series(phrase: str, item: str, joint: str, build: Callable[[Parts], Any] = lambda items: items) -> None:
    """One item, "a and b" or "a, b, and c", for whichever `joint`."""
    rest = f"{phrase} continued"
    rule(phrase, f"<{item}>", lambda one: build((one,)))
    rule(phrase, f"<{item}> <{rest}>", lambda first, others: build((first, *others)))
    rule(rest, f"[,] {joint} <{item}>", lambda last: (last,))
    rule(rest, f", <{item}> <{rest}>", lambda one, others: (one, *others))


def having(*tests: Part) -> Phrase:
    return Phrase(tests=tests)


def merged(*phrases: Phrase | None) -> Phrase | None:
    """None if they contradict each other, as when a place is named twice."""
    first, *others = filter(None, phrases)
    for other in others:
        placed = other.zones or other.whose
        if (other.zones and (first.zones or first.whose)) and first.zones != other.zones:
            if not (other.zones == ("row",) and first.whose == other.whose):
                return None
        elif (other.whose and first.whose) or (other.done and first.done) or (placed and first.among):
            return None
        first = Phrase(
            first.noun or other.noun,
            first.nouns | other.nouns,
            first.tests + other.tests,
            other.zones or first.zones,
            first.whose or other.whose,
            first.among or other.among,
            first.done or other.done,
            all_of(first.limit, other.limit),
            first.goal or other.goal,
            first.random or other.random,
            first.by or other.by,
        )
    return first


def any_of(tests: Parts) -> Part:
    return tests[0] if len(tests) == 1 else AnyOf(tests)


def every_one(tests: Parts) -> Part:
    return tests[0] if len(tests) == 1 else AllOf(tests)


def _tests(phrase: Phrase) -> Parts:
    noun = () if phrase.noun in ("", "card") else (Is(phrase.noun),)
    return (*noun, *phrase.tests, *((Related("controlled by", phrase.whose),) if phrase.whose else ()))


def either_of(phrases: Parts) -> Phrase | None:
    """One phrase for whatever fits any of them."""
    first: Phrase = phrases[0]
    if len(phrases) == 1:
        return first
    if any((one.zones, one.whose, one.done) != (first.zones, first.whose, first.done) for one in phrases):
        return None
    nouns = {one.noun for one in phrases}
    options = [one.tests if len(nouns) == 1 else _tests(replace(one, whose=None)) for one in phrases]
    tests = (AnyOf(tuple(map(every_one, options))),) if all(options) else ()
    words = frozenset().union(*(one.nouns for one in phrases))
    return replace(first, noun=first.noun if len(nouns) == 1 else "", nouns=words, tests=tests)


def between(amount: Part, least: Part, most: Part) -> Part:
    if least == most:
        return Compare(amount, "=", least)
    return Compare(amount, ">=", least) if most == MANY else Compare(amount, "<=", most)


def there_are(phrase: Phrase | None, least: Part = 1, most: Part = MANY) -> Part:
    if phrase and (least, most) == (1, 1):  # "exactly one", which "it" can then mean
        return Compare(Count(Some(phrase)), "=", 1)
    return phrase and (Exists(phrase) if (least, most) == (1, MANY) else between(Count(phrase), least, most))


def happened(happens: Happens, subject: Part = None, other: Part = None, within: Any = "turn") -> Part:
    return Compare(Times(Event(happens, subject, other), within), ">=", 1)


def ends_in_s(words: list[str]) -> bool:
    return words[0].endswith("s")


def halved(amount: Part, way: str) -> Part:
    return Calculated("divided up" if way == "up" else "divided down", amount, 2)


def parity_of(amount: Part) -> Part:
    return Calculated("minus", halved(amount, "up"), halved(amount, "down"))
