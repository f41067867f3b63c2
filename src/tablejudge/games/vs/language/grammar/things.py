"""Which things are meant: references, targets, and how many are chosen."""

from typing import Any

from msgspec.structs import replace

from tablejudge.games.vs.language.grammar.features import SAME_COST
from tablejudge.games.vs.language.grammar.nouns import OTHER, alike, either_core
from tablejudge.games.vs.language.grammar.shared import (
    CARD,
    halved,
    having,
    merged,
    rule,
    table,
)
from tablejudge.games.vs.language.meaning import (
    MANY,
    SELF,
    WEARER,
    YOU,
    Both,
    Bound,
    Count,
    Related,
    all_of,
)
from tablejudge.games.vs.language.syntax import (
    ACTOR,
    OWN_NAME,
    Either,
    EndOfDeck,
    Mention,
    Part,
    Parts,
    Phrase,
    Some,
)

rule("itself", "<name>", lambda name: OWN_NAME if name.own else None)
rule("itself", "this (card|character|location|equipment|plot twist)", lambda: SELF)
rule("reference", "<itself>")
rule("reference", "[the] equipped character", lambda: WEARER, when=lambda words: words[-1] == "character")
rule("reference", "<id>", Bound)
table("reference", {"it": Mention("it"), "he|him|she|her": Mention("he"), "they|them": Mention("they")})
rule("reference", "{that|those} [top] <core>", Mention)
table(
    "reference",
    {"the rest|the other|the remaining cards|(all|the) other revealed cards": Mention("the rest")},
)
rule("reference", "(the|each) <description>", lambda like: Mention("that", like) if like.done else None)
rule("reference", "each of <reference>")
rule("possessor", "<reference> 's")
rule("possessor", "target <description> 's", lambda phrase: Some(phrase, target=True))
table("possessor", {"its": Mention("its"), "his|her": Mention("he"), "their": Mention("they")})


def several(phrase: Phrase) -> Phrase:
    """Of two or more, "with the same cost" compares them with each other."""
    tests = tuple(test for test in phrase.tests if test != SAME_COST)
    return (
        phrase
        if tests == phrase.tests
        else replace(phrase, tests=tests, limit=all_of(phrase.limit, alike("cost")))
    )


def _some(count: Parts, other: str | None, target: str | None, phrase: Phrase | None) -> Part:
    phrase = phrase and merged(phrase, having(OTHER) if other else None)
    phrase = several(phrase) if phrase and count[1] != 1 else phrase
    return phrase and Some(phrase, count[0], count[1], bool(target))


def _placed_like(first: Part, second: Part) -> Part:
    """In "a character card and a location card from your hand", both are in the hand."""
    if isinstance(first, Some) and isinstance(second, Some) and first.phrase.noun == "card":
        there = merged(first.phrase, Phrase(zones=second.phrase.zones, whose=second.phrase.whose))
        return (
            replace(first, phrase=there) if there and second.phrase.zones and not first.phrase.done else first
        )
    return first


def _either(first_text: str, first: Part, second: Part) -> Part:
    if not (isinstance(first, Some) and isinstance(second, Some)):
        return None
    if (first.least, first.most, first.target) == (second.least, second.most, second.target):
        placed = merged(first.phrase, Phrase(zones=second.phrase.zones, whose=second.phrase.whose))
        if phrase := either_core(placed or first.phrase, second.phrase):
            return replace(first, phrase=phrase)
    return Either(tuple(first_text.split(" or ", 1)), (first, second))


table("quantity", {"a|a single": (1, 1), "any number of|any": (0, MANY), "one or more": (1, MANY)})
rule("quantity", "<number>", lambda size: (size, size))
rule("quantity", "up to <number>", lambda size: (0, size))
rule("thing", "<reference>")
rule("thing", "[each of] <quantity> [{other}] [{target}] <description>", _some)
rule(
    "thing",
    "[{another}] {target} <description>",
    lambda other, target, phrase: _some((1, 1), other, target, phrase),
)
rule("thing", "{another} <description>", lambda other, phrase: _some((1, 1), other, None, phrase))
rule("thing", "any number of <reference>", lambda group: Some(Phrase(among=group), 0, MANY))
rule("thing", "<quantity> of <reference>", lambda n, group: Some(Phrase(among=group), *n))
rule(
    "thing",
    "all <core> on a <description>",
    lambda core, wearer: merged(core, having(Related("equipped to", Some(wearer, chosen=True)))),
)
rule("thing", "(all|each|the) <description>", when=lambda words: words[0] != "the" or words[1] == "attackers")
rule("thing", "the <core> <relation>", lambda core, relation: merged(core, having(relation)))
rule("thing", "(each|all) of your <cores>", lambda phrase: merged(phrase, Phrase(whose=YOU)))
rule("thing", "half the <description> , rounded {up|down}", lambda of, way: _half(of, way))
rule("thing", "<whose> <zone>", lambda whose, zone: _whole(whose, zone))
rule(
    "thing",
    "the {top|bottom} [<number>] card (of|in) <whose> deck",
    lambda e, n, whose: EndOfDeck(n or 1, whose, e),
)
rule("thing", "<number> card from the top of <whose> deck", EndOfDeck)
rule("thing", "<description>", lambda phrase: phrase if _is_a_class(phrase) else None)
rule("things", "<thing>")
rule("things", "<thing> and <thing>", lambda first, second: Both((_placed_like(first, second), second)))
rule("things", "<thing> or <thing>", _either, with_text=True)


def _is_a_class(phrase: Phrase) -> bool:
    """ "Anvil from your KO'd pile" is one card, and so is "card you discarded"."""
    return "card" not in phrase.nouns or not (phrase.done or ("named" in phrase.nouns and phrase.zones))


def _half(phrase: Phrase, way: str) -> Some:
    size = halved(Count(phrase), way)
    return Some(phrase, size, size)


def _whole(whose: Part, zone: Any) -> Phrase | None:
    return replace(CARD, zones=(zone,), whose=whose) if zone in ("hand", "pile", "deck") else None


# In a test, "a character" is any character, and nothing is chosen.
rule("any", "<reference>")
rule("any", "(a|any|one or more|each|all) <description>")
rule("any", "another <description>", lambda phrase: merged(phrase, having(OTHER)))
rule("any", "target <description>", lambda phrase: Some(phrase, target=True))
rule("any", "<description>")


rule("thing", "the top <number>", lambda size: EndOfDeck(size, ACTOR))
