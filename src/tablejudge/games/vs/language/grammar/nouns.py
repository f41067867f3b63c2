"""Nouns for objects, cards and effects, and the words before and after them."""

from typing import Any

from msgspec.structs import replace

from tablejudge.games.vs.language.grammar.names import as_adjective, has_label
from tablejudge.games.vs.language.grammar.shared import (
    ATTACKER,
    CARD,
    CHARACTER,
    DEFENDER,
    EFFECT,
    IN_COMBAT,
    any_of,
    either_of,
    every_one,
    happened,
    having,
    merged,
    rule,
    series,
    table,
)
from tablejudge.games.vs.language.meaning import (
    GROUP,
    OPPONENT,
    SELF,
    THIS,
    YOU,
    AllOf,
    AnyOf,
    Both,
    Compare,
    Count,
    Has,
    HasKeyword,
    In,
    Is,
    MostAlike,
    Named,
    Not,
    Quality,
    Related,
    Relation,
    Typed,
    Value,
    WordCount,
    WordsOf,
)
from tablejudge.games.vs.language.syntax import (
    OWN_NAME,
    Mention,
    Part,
    Parts,
    Phrase,
    ThatWord,
)
from tablejudge.games.vs.language.words import ILLUMINATI, Name

# Adjectives

_KEYWORDS = (
    "flight|range|reinforcement|evasion|invulnerability|energize|reservist|cosmic|concealed|loyalty|press|"
    "substitute|terraform|transferable|hunter|shift|leader|ally|vengeance|backup|boost|concealed — optional"
)
rule("keyword", f"{{{_KEYWORDS}}}", lambda word: word.replace(" — ", " "))
_FACE_UP = Is("face up")
table(
    "state",
    {
        "stunned": Is("stunned"),
        "exhausted": Is("exhausted"),
        "ready": Not(Is("exhausted")),
        "attacking": Is("attacker"),
        "defending": Is("defender"),
        "team attacking": Is("team attacker"),
        "hidden": Is("hidden"),
        "visible": Not(Is("hidden")),
        "face up": _FACE_UP,
        "face down": Not(_FACE_UP),
        "protected": Is("protected"),
        "unprotected": Not(Is("protected")),
        "equipped": Is("equipped"),
        "unequipped": Not(Is("equipped")),
        "affiliated": Has("affiliation"),
        "unaffiliated": Not(Has("affiliation")),
        "hunted": Related("hunted by", YOU),
        "shifted": Is("shifted"),
        "unique": Is("unique"),
        "reinforced": HasKeyword("reinforcement"),
    },
)
rule("kind", "<state>")
rule("kind", "<keyword>", HasKeyword)
table(
    "kind",
    {
        "front row": Is("front row"),
        "support row": Is("support row"),
        "adjacent": Related("adjacent to", SELF),
        "Mutant": Has("trait"),
    },
)
rule("kind", "<name>", as_adjective)
rule("kind", "non <kind>", Not)
rule("adjective", "<kind>", having)
rule("label", "<name>", as_adjective)
rule("adjective", "<state> (or|and) <state>", lambda one, other: having(AnyOf((one, other))))
rule("adjective", "<label> (or|and) <label>", lambda one, other: having(AnyOf((one, other))))
rule("adjective", "<label> , <label> , (or|and) <label>", lambda *tests: having(AnyOf(tests)))
OTHER = Not(Related("being", Mention("other")))
table(
    "adjective",
    {
        "other|additional": having(OTHER),
        "opposing": Phrase(whose=OPPONENT),
        "friendly": Phrase(whose=YOU),  # VL-74
        "random": Phrase(random=True),
        "revealed": Phrase(done="reveal"),
        "discarded": Phrase(done="discard"),
        "removed": Phrase(done="remove"),
        "chosen": Phrase(done="choose"),
        "different": Phrase(limit=Compare(MostAlike("name", GROUP), "<=", 1)),
    },
)
rule("adjectives", "<adjective>")
rule("adjectives", "<adjective> [,] <adjectives>", merged)

# Nouns


def _resource(*tests: Part, nouns: str) -> Phrase:
    return Phrase("resource", frozenset({"resource", nouns}), tests)


_TWIST = Typed("plot twist")
table(
    "noun",
    {
        "character": CHARACTER,
        "attacker": ATTACKER,
        "team attacker": replace(ATTACKER, tests=(Is("team attacker"),)),
        "defender": DEFENDER,
        "equipment": Phrase("equipment", frozenset({"equipment"})),
        "resource": _resource(nouns="any resource"),
        "location": _resource(Typed("location"), nouns="location"),
        "plot twist": _resource(_TWIST, nouns="plot twist"),
        "ongoing plot twist": _resource(_TWIST, HasKeyword("ongoing"), nouns="plot twist"),
        "non ongoing plot twist": _resource(_TWIST, Not(HasKeyword("ongoing")), nouns="plot twist"),
    },
)
series("nouns", "noun", "(or|and)", either_of)


def as_cards(phrase: Phrase | None) -> Phrase | None:
    """A "character card" is any card of that type, wherever it is."""

    def retyped(test: Part) -> Part:
        if isinstance(test, AnyOf | AllOf):
            return replace(test, tests=tuple(map(retyped, test.tests)))
        if test in (Is("character"), Is("equipment")):
            return Typed(test.status)
        return AllOf(()) if test == Is("resource") else test

    if not phrase or phrase.noun == "card":
        return phrase
    own = (Typed(phrase.noun),) if phrase.noun in ("character", "equipment") else ()
    return replace(
        phrase, noun="card", nouns=phrase.nouns | {"card"}, tests=(*own, *map(retyped, phrase.tests))
    )


def _by_name(name: Name) -> Phrase | None:
    test = has_label(name, "name", "identity", "version", "affiliation")
    return test and Phrase(nouns=frozenset({"named"}), tests=(test,))


_MEMBER = Has("name", Named(ILLUMINATI))
rule("head", "<nouns>")
rule("head", "<nouns> card", lambda noun: None if noun.nouns & {"attacker", "defender"} else as_cards(noun))
rule(
    "head",
    "non <noun> card",
    lambda noun: merged(CARD, having(Not(every_one((as_cards(noun) or noun).tests)))),
)
table(
    "head",
    {
        "card|copy": CARD,
        "Mutant": replace(CHARACTER, tests=(Has("trait"),)),
        "leader": replace(CHARACTER, tests=(HasKeyword("leader"),)),
        "non leader": replace(CHARACTER, tests=(Not(HasKeyword("leader")),)),
        "member of the Illuminati": replace(CHARACTER, tests=(_MEMBER,)),
        "member of the Illuminati card": replace(CARD, tests=(_MEMBER,)),
    },
)
rule("head", "<name>", _by_name)
rule("head", "<name> <more names>", lambda first, rest: _either_head((first, *rest)))
rule("more names", "[,] (or|and) <name>", lambda name: (name,))
rule("more names", ", <name> <more names>", lambda name, rest: (name, *rest))
_COPY = replace(CARD, nouns=frozenset({"card", "named"}))
rule("head", "copy of <reference>", lambda thing: merged(_COPY, sharing_with(("name", "version"), thing)))
rule(
    "head",
    "copy of the named card",
    lambda: replace(CARD, tests=(Has("name", ThatWord("name")),), done="show"),
)
rule("head", "different version of <reference>", lambda thing: merged(CARD, _other_version(thing)))


def _either_head(names: Parts) -> Phrase | None:
    heads = tuple(map(_by_name, names))
    return either_of(heads) if all(heads) else None


def sharing_with(qualities: Parts, things: Part, printed: bool = False) -> Phrase:
    return having(*(_sharing(quality, things, printed) for quality in qualities))


def _sharing(quality: Quality, things: Part, printed: bool = False) -> Part:
    shares = Has(quality, WordsOf(quality, things, printed), printed)
    neither = AllOf((Not(Has(quality)), Compare(WordCount(WordsOf(quality, things)), "=", 0)))
    return AnyOf((shares, neither)) if quality == "version" else shares


def _other_version(things: Part) -> Phrase:
    return having(_sharing("name", things), Not(_sharing("version", things)))


# Effects on the chain

table(
    "effect kind",
    {
        "plot twist": Related("from", Phrase(tests=(_TWIST,))),
        "location": Related("from", Phrase(tests=(Typed("location"),))),
        "character": Related("from", CHARACTER),
        "payment": Is("payment"),
        "activated": Is("activated"),
        "triggered": Is("triggered"),
        "recruit": Is("recruit"),
        "power up": Is("power-up"),
    },
)
rule("effect kind", "non <effect kind>", Not)
rule("effect kind", "character payment", lambda: AllOf((Is("payment"), Related("from", CHARACTER))))
rule("effect kind", "non activated payment", lambda: AllOf((Is("payment"), Not(Is("activated")))))
series("effect kinds", "effect kind", "or", any_of)
rule("head", "[<effect kinds>] effect", lambda kind: merged(EFFECT, kind and having(kind)))
rule("after", "(from|of) <any>", lambda source: replace(EFFECT, tests=(Related("from", source),)))
rule("after", "targeting <any>", lambda things: having(Related("targeting", things)))


# What follows the noun


def either_core(first: Phrase, second: Phrase) -> Phrase | None:
    if second == EFFECT:  # what follows it is not said of the first
        return None
    cards = "card" in (first.noun, second.noun)
    return either_of((as_cards(first), as_cards(second)) if cards else (first, second))


def _said_of(head: Phrase, adjectives: Phrase) -> Phrase:
    """Few locations have an affiliation, so a team's name before one may be its own name or version."""
    if "location" not in head.nouns:
        return adjectives
    tests = (
        AnyOf(tuple(replace(test, quality=quality) for quality in ("affiliation", "name", "version")))
        if isinstance(test, Has) and test.quality == "affiliation" and test.words
        else test
        for test in adjectives.tests
    )
    return replace(adjectives, tests=tuple(tests))


rule("core", "<head>")
rule("core", "<adjectives> [,] <head>", lambda adjectives, head: merged(head, _said_of(head, adjectives)))
rule("cores", "<core>")
rule("cores", "<core> (or|and) <core>", either_core)


def described(core: Phrase | None, after: Phrase | None) -> Phrase | None:
    if not core or (after and "effect" in after.nouns - core.nouns):
        return None
    phrase = merged(core, after)
    return as_cards(phrase) if phrase and {*phrase.zones} - {"play", "chain", "players"} else phrase


rule("description", "<cores> [[each] <afters>]", described)
rule(
    "description",
    "<description ending in effect> or <core> <afters>",
    lambda a, b, c: _or_else(a, described(b, c)),
)
rule("description ending in effect", "<core>", lambda core: core if "effect" in core.nouns else None)
rule("afters", "<after>")
rule("afters", "<after> [each] <afters>", merged)
rule("after", "<player> (control|controlled)", lambda player: Phrase(whose=player))
rule("after", "<player> already control", lambda player: Phrase(whose=player))
rule("after", "controlled by <player>", lambda player: Phrase(whose=player))
rule(
    "after",
    "targeting <player> [or <any>]",
    lambda *parts: having(Related("targeting", Both(tuple(filter(None, parts))))),
)
rule("after", "that was stunned this turn by <any>", lambda by: having(happened("is stunned", THIS, by)))
rule("after", "<player> own", lambda player: having(Related("owned by", player)))
rule("after", "(in|from) <zones>")
table(
    "after",
    {"in play": having(In("play")), "at random": Phrase(random=True), "of your choice": Phrase(by=YOU)},
)
rule("after", "<relation>", having)
rule("after", "<in a row>")
rule("after", "named <card name>", having)
rule("after", "not named <card name>", lambda test: having(Not(test)))
rule("after", "other than <reference>", lambda thing: having(Not(Related("being", thing))))
rule("after", "with <features>", having)
rule("after", "without <feature>", lambda test: having(Not(test)))
rule("after", "(that|who) <facts>", having)
rule("after", "that <facts> and that <facts>", having)
rule("after", "with <group feature>")
rule("after", "with <feature> and <group feature>", lambda test, group: merged(having(test), group))
rule("after", "stunned by <any> this turn", lambda by: having(happened("is stunned", THIS, by)))
rule("after", "that <any> stunned this turn", lambda by: having(happened("is stunned", THIS, by)))
rule("after", "that stunned <any> [this turn]", lambda victim: having(happened("is stunned", victim, THIS)))
rule(
    "after",
    "you recruited this turn",
    lambda: having(happened("is recruited", THIS), Related("owned by", YOU)),
)
rule("after", "you <past verb> [this way]", lambda done: Phrase(done=done, by=YOU))
rule("after", "[he|they|that player] <past verb> [this way]", lambda done: Phrase(done=done))
rule("after", "removed by <reference>", lambda by: Phrase(done="remove") if by == OWN_NAME else None)
table(
    "past verb",
    {
        "discarded": "discard",
        "exhausted": "exhaust",
        "KO'd": "KO",
        "stunned": "stun",
        "revealed": "reveal",
        "readied": "ready",
        "recovered": "recover",
        "replaced": "replace",
        "removed [from the game]": "remove",
        "moved": "move",
        "returned|put into your hand": "put in hand",
        "put into your KO'd pile": "put in pile",
        "put on the bottom of your deck": "put in bottom",
        "shuffled into your deck": "put in deck",
        "chose": "choose",
    },
)
rule("in a row", "in <whose> <row>", lambda whose, row: having(row, Related("controlled by", whose)))
rule("in a row", "in (a|the) <row>", having)
table(
    "row",
    {
        "front row": Is("front row"),
        "support row": Is("support row"),
        "hidden area": Is("hidden"),
        "visible area": Not(Is("hidden")),
    },
)
_LINES: dict[str, Relation] = {"row": "in the row of", "column": "in the column of"}
_RELATIONS = (
    "adjacent to|protecting|protected by|behind|attacking|defending against|in combat with|equipped to"
)
rule("relation", f"{{{_RELATIONS}|team attacking with|equipped with}} <any>", Related)
rule("relation", "attacking with <any>", lambda things: Related("team attacking with", things))
rule("relation", "in front of [or {behind}] <any>", lambda also, things: _in_front(things, also))
rule("relation", "(on|equipping) <any>", lambda things: Related("equipped to", things))
rule("relation", "hunted by <player>", lambda player: Related("hunted by", player))
rule("relation", "attacking <player> [directly]", lambda player: Related("attacking", player))
rule("relation", "in the same {row|column} as <any>", lambda line, things: Related(_LINES[line], things))
rule("relation", "in <possessor> {row|column}", lambda things, line: Related(_LINES[line], things))
rule("relation", "in the same [kind of] area as <any>", lambda things: Related("in the area of", things))
rule("relation", "in this attack", lambda: IN_COMBAT)


def _in_front(things: Part, or_behind: str | None) -> Part:
    column = AllOf((Related("in the column of", things), Not(Related("being", things))))
    return column if or_behind else AllOf((column, Is("front row")))


def _or_else(first: Phrase, second: Phrase | None) -> Phrase | None:
    return second and either_of((first, second))


def alike(quality: Quality) -> Part:
    return Compare(MostAlike(quality, GROUP), "=", Count(GROUP))


def _group(compare: Any, stat: Any) -> Phrase:
    test = compare(Value(stat, GROUP))
    return Phrase(limit=test) if test.operator in ("<", "<=") else Phrase(goal=test)


rule(
    "group feature",
    "[a] (combined|total) <stat> [of] <comparison>",
    lambda stat, compare: _group(compare, stat),
)
rule("group feature", "the same <quality>", lambda quality: Phrase(limit=alike(quality)))
rule("group feature", "different <quality>", lambda q: Phrase(limit=Compare(MostAlike(q, GROUP), "<=", 1)))
