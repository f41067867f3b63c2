"""What something is "with" or has, and the facts that can be said of it."""

from typing import Any

from tablejudge.games.vs.language.grammar.names import is_named, typed_words
from tablejudge.games.vs.language.grammar.nouns import sharing_with
from tablejudge.games.vs.language.grammar.shared import (
    IN_COMBAT,
    any_of,
    between,
    every_one,
    happened,
    parity_of,
    rule,
    series,
    table,
)
from tablejudge.games.vs.language.meaning import (
    MANY,
    OUTER,
    THIS,
    AllOf,
    AnyOf,
    Compare,
    Count,
    Counters,
    Done,
    Has,
    HasKeyword,
    In,
    Is,
    Joined,
    Not,
    Quality,
    Related,
    Value,
    WordCount,
    WordsOf,
)
from tablejudge.games.vs.language.syntax import (
    Part,
    Parts,
    Phrase,
)

series("features", "feature", "and", every_one)
rule("features", "<feature> or <feature>", lambda *tests: AnyOf(tests))
rule("features", "neither <feature> nor <feature>", lambda *tests: Not(AnyOf(tests)))
rule("feature", "<keyword>", HasKeyword)
rule("feature", "[a] <stat> [of] <comparison>", lambda stat, compare: compare(Value(stat)))
rule("feature", "<number> <stat>", lambda size, stat: Compare(Value(stat), "=", size))
rule(
    "feature", "[a] <more or less> <stat>", lambda sign, stat: Compare(Value(stat), sign, Value(stat, OUTER))
)
rule(
    "feature",
    "[a] <more or less> <stat> than <other value>",
    lambda s, stat, v: Compare(Value(stat), s, v(stat)),
)
rule("feature", "<more or less> <quality>", lambda sign, q: Compare(_how_many(q), sign, _how_many(q, OUTER)))
rule(
    "feature",
    "the same {printed|} <qualities> as [that of] <any>",
    lambda p, qs, of: every_one(sharing_with(qs, of, bool(p)).tests),
)
rule("feature", "the same <stat>", lambda stat: Compare(Value(stat), "=", Value(stat, OUTER)))
SAME_COST = Compare(Value("cost"), "=", Value("cost", OUTER))
rule(
    "feature",
    "the <extreme> <stat> among <any>",
    lambda e, stat, of: Compare(Value(stat), "=", Value(stat, of, e)),
)
rule("feature", "(either|any) [of] <joined words>", lambda words: Has(*words))
rule("feature", "<words>", lambda words: Has(*words))
rule("feature", "the printed <words>", lambda words: Has(words[0], words[1], True))
rule("feature", "[the] name or identity <names>", lambda names: _name_or_identity(typed_words("name", names)))
rule(
    "feature", "<how many> <quality>", lambda count, q: between(_how_many(q), *count) if q != "cost" else None
)
rule("feature", "at least one other affiliation", lambda: Compare(_how_many("affiliation"), ">=", 2))
rule("feature", "an affiliation other than <affiliation names>", lambda words: _other_than(words))
rule("feature", "a <quality> shared by all <description>", lambda q, of: Has(q, WordsOf(q, of, shared=True)))
rule(
    "feature",
    "[<how many>] <counter> [on (it|him|her)]",
    lambda n, kind: between(Counters(THIS, kind), *(n or (1, MANY))),
)
rule("feature", "<counter> <comparison>", lambda kind, compare: compare(Counters(THIS, kind)))
rule(
    "feature",
    "an {odd|even} cost",
    lambda parity: Compare(parity_of(Value("cost")), "=", int(parity == "odd")),
)
rule("feature", "an activated power", lambda: Is("with an activated power"))
table("extreme", {"lowest": "least", "highest|greatest": "most"})
table("more or less", {"greater|higher|more": ">", "lesser|lower|fewer": "<", "equal or lesser": "<="})


def _how_many(quality: Quality, things: Part = THIS) -> Part:
    return WordCount(WordsOf(quality, things))


def _name_or_identity(words: Part) -> Part:
    return words and AnyOf((Has("name", words[1]), Has("identity", words[1])))


def _other_than(words: Part) -> Part:
    return Compare(WordCount(Joined((WordsOf("affiliation", THIS),), words)), ">=", 1)


# Facts about one thing, after "that", or after the thing itself in a condition

series("facts", "fact", "and", every_one)
rule("fact", "(is|remains) <being>")
rule("fact", "is not <being>", Not)
rule("fact", "(have|gain) <features>", when=lambda words: words[0] != "gain")
rule("fact", "do not (have|share) <shared>", Not)
rule("fact", "(share|have) <shared>")
rule("fact", "do not have <features>", Not)
rule("fact", "[have] <past event> this {turn|attack}", lambda event, within: event(within))
rule("fact", "[have] already <past event> this turn", lambda event: _before_this_attack(event))
rule(
    "fact",
    "(did not|have not|was not) <past event> this {turn|attack}",
    lambda event, within: Not(event(within)),
)
rule(
    "shared",
    "(a|one or more|at least one) {printed|} <qualities> with <any>",
    lambda p, qs, of: _shares(qs, of, p),
)
rule("shared", "a non <label> version with <any>", lambda label, of: _shares_other(label, of))
rule(
    "shared",
    "the <extreme> <stat> among <any>",
    lambda e, stat, of: Compare(Value(stat), "=", Value(stat, of, e)),
)


def _shares(qualities: Parts, things: Part, printed: str | None) -> Part:
    return any_of(tuple(Has(q, WordsOf(q, things, bool(printed)), bool(printed)) for q in qualities))


def _shares_other(label: Part, things: Part) -> Part:
    return (
        Has("version", Joined((WordsOf("version", things),), label.words)) if isinstance(label, Has) else None
    )


def _before_this_attack(event: Any) -> Part:
    return Compare(event("turn").left, ">", event("attack").left)


def _past(happens: Any, other: Part = None) -> Any:
    return lambda within: happened(happens, THIS, other, within)


table(
    "past event",
    {
        "(entered|enter) play|(came|come) into play": _past("enters play"),
        "attacked|attack": _past("attacks"),
        "team attacked|become team attackers": _past("team attacks"),
        "been attacked|was attacked": _past("defends"),
        "been in combat|entered combat": _past("enters combat"),
        "was powered up|been powered up": _past("is powered-up"),
        "was recruited": _past("is recruited"),
        "was stunned|became stunned": _past("is stunned"),
        "defended|defend": _past("defends"),
        "caused breakthrough": _past("causes breakthrough"),
        "left play": _past("leaves play"),
        "used activated powers": _past("is used"),
    },
)
rule("past event", "attacked <any>", lambda other: _past("attacks", other))
rule("past event", "attacked <player> directly", lambda other: _past("attacks", other))
rule("past event", "was stunned by <any>", lambda other: _past("is stunned", other))
rule("past event", "was in combat with <any>", lambda other: _past("enters combat", other))

rule("being", "<way of being>")
rule("being", "<way of being> [,] [and] <being>", lambda *tests: AllOf(tests))
rule("way of being", "<state>")
rule("way of being", "<relation>")
rule("way of being", "<in a row>", lambda phrase: every_one(phrase.tests))
rule("way of being", "attacking from <whose> <row>", lambda _, row: AllOf((Is("attacker"), row)))
rule("way of being", "<state> with <feature>", lambda *tests: AllOf(tests))
rule("way of being", "named <card name>")
table("way of being", {"in combat": IN_COMBAT, "in play": In("play"), "boosted": Done("boost")})
rule("way of being", "in <zones>", lambda where: _within(where))
rule("way of being", "a <description>", lambda phrase: Related("being", phrase))
rule("way of being", "<name>", lambda name: is_named((name,)))
rule("way of being", "the only <description>", lambda phrase: _only(phrase))


def _within(where: Phrase) -> Part:
    zones = any_of(tuple(map(In, where.zones)))
    relation: Any = "controlled by" if where.zones == ("row",) else "owned by"
    return AllOf((zones, Related(relation, where.whose))) if where.whose else zones


def _only(phrase: Phrase) -> Part:
    return AllOf((Related("being", phrase), Compare(Count(phrase), "=", 1)))
