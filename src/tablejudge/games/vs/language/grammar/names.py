"""Names, affiliations, versions and traits."""

from typing import Any

from tablejudge.games.vs.language.grammar.shared import (
    any_of,
    rule,
    series,
    table,
)
from tablejudge.games.vs.language.meaning import (
    AnyOf,
    Has,
    Joined,
    Named,
    Quality,
    WordsOf,
)
from tablejudge.games.vs.language.syntax import (
    Part,
    Parts,
    SomeWord,
    ThatWord,
)
from tablejudge.games.vs.language.words import Name


def has_label(name: Name, *qualities: Quality) -> Part:
    """The first of these that the pack has the word as."""
    quality = next((quality for quality in qualities if quality in name.qualities), None)
    return quality and Has(quality, Named((name.spelling,)))


def as_adjective(name: Name) -> Part:
    guessed = len(name.qualities) == 3 and "identity" not in name.qualities and "version" in name.qualities
    if guessed:
        return AnyOf(tuple(has_label(name, quality) for quality in ("affiliation", "version", "name")))
    return has_label(name, "affiliation", "trait", "version", "name")


def _words(quality: Quality, *others: Quality) -> Any:
    return lambda names: (
        Named(tuple(name.spelling for name in names))
        if all(name.qualities & {quality, *others} for name in names)
        else None
    )


def is_named(names: Parts) -> Part:
    tests = tuple(has_label(name, "name", "identity") for name in names)
    return any_of(tests) if all(tests) else None


series("names", "name", "(or|and)")
rule("card name", "<names>", is_named)
rule("affiliation names", "<names>", _words("affiliation"))
table(
    "quality",
    {
        "[card|character|plot twist] name": "name",
        "identity": "identity",
        "version": "version",
        "[team] affiliation|team": "affiliation",
        "[Mutant] trait": "trait",
        "cost": "cost",
        "card type": "type",
    },
)
series("qualities", "quality", "(and|or)")


def typed_words(quality: Quality, names: Parts) -> Part:
    words = _words(quality, *(("name", "identity") if quality in ("name", "identity") else ()))(names)
    return words and (quality, words)


# A pair of a quality and its words.
rule("words", "[the] <quality> <names>", typed_words)
rule("words", "[the] <names> <quality>", lambda names, quality: typed_words(quality, names))
rule("words", "all <quality> chosen this way", lambda quality: (quality, ThatWord(quality, each_time=True)))
rule("words", "(that|those|the chosen) <quality>", lambda quality: (quality, ThatWord(quality)))
rule("words", "the {printed|} <quality> of <things>", lambda p, q, things: (q, WordsOf(q, things, bool(p))))
rule("words", "<possessor> {printed|} <quality>", lambda things, p, q: (q, WordsOf(q, things, bool(p))))
rule("words", "a <quality> of <whose> choice", lambda quality, whose: (quality, SomeWord(quality, whose)))
rule("words", "[the] <affiliation names>", lambda words: ("affiliation", words))
rule("words", "[the] <name>", lambda name: typed_words("trait", (name,)))
rule(
    "joined words",
    "<words> (and|or) <words>",
    lambda one, two: (one[0], Joined((one[1], two[1]))) if one[0] == two[0] else None,
)
rule("joined words", "<words>")
