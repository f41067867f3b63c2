"""Noun phrases: players, objects, cards and effects, and the words for names and affiliations."""

from typing import Any

from msgspec.structs import replace

from tablejudge.games.vs.language.grammar.shared import (
    ATTACKER,
    CARD,
    CHARACTER,
    DEFENDER,
    EFFECT,
    IN_COMBAT,
    PLAYER,
    any_of,
    between,
    either_of,
    every_one,
    halved,
    happened,
    having,
    merged,
    parity_of,
    rule,
    series,
    table,
)
from tablejudge.games.vs.language.meaning import (
    ATTACKING_PLAYER,
    DEFENDING_PLAYER,
    GROUP,
    MANY,
    OPPONENT,
    OUTER,
    PLAYERS,
    SELF,
    THIS,
    WEARER,
    YOU,
    AllOf,
    AnyOf,
    Both,
    Bound,
    Compare,
    Controller,
    Count,
    Counters,
    Done,
    Has,
    HasKeyword,
    In,
    Is,
    Joined,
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
    all_of,
)
from tablejudge.games.vs.language.syntax import (
    OWN_NAME,
    Either,
    EndOfDeck,
    Mention,
    Part,
    Parts,
    Phrase,
    Some,
    SomeWord,
    ThatWord,
)
from tablejudge.games.vs.language.words import ILLUMINATI, Name

# Players

THAT_PLAYER = Mention("player")
table(
    "player",
    {
        "you": YOU,
        "(a|your|each|any) opponent|opponents|each other player": OPPONENT,
        "each player [in turn]|[all] players|each": PLAYERS,
        "he|him|they|that (player|opponent)|the chosen (player|opponent)": THAT_PLAYER,
        "the attacking player|a player controlling an attacker": ATTACKING_PLAYER,
        "the defending player|a player controlling a defender": DEFENDING_PLAYER,
        "(a|any) player": PLAYER,
    },
)
rule(
    "player",
    "target {player|opponent} [<player test>]",
    lambda who, test: Some(_player(who, test), target=True),
)
rule("player", "[each|a] {player|opponent} <player test>", lambda who, test: _player(who, test))
rule("player", "<possessor> {controller|owner}", lambda thing, role: Controller(thing, role == "owner"))
rule("player", "the {controller|owner} of <things>", lambda role, thing: Controller(thing, role == "owner"))
rule("player test", "who <player state>", lambda state: state(THIS))
rule("player test", "with <holding>", lambda state: state(THIS))
rule("player test", "with endurance <comparison>", lambda compare: compare(Value("endurance")))
table("whose", {"your": YOU, "his|their|his or her": THAT_PLAYER, "(your|an) opponents '": OPPONENT})
rule("whose", "<player> 's")


def _player(who: str, test: Part) -> Phrase:
    return replace(PLAYER, tests=(test,) if test else (), whose=OPPONENT if who == "opponent" else None)


# Zones

table(
    "zone",
    {
        "hand": "hand",
        "deck": "deck",
        "KO'd pile": "pile",
        "resource row": "row",
        "removed from game zone": "removed",
    },
)
series("zone choice", "zone", "(and|or)")
rule("zones", "<whose> <zone choice>", lambda whose, zones: Phrase(zones=zones, whose=whose))
_OWNERS = Count(Controller(GROUP, owner=True))
table(
    "which zones",
    {
        "a|any|the": Phrase(),
        "different": Phrase(limit=Compare(_OWNERS, "=", Count(GROUP))),
        "a single player's": Phrase(limit=Compare(_OWNERS, "<=", 1)),
    },
)
rule("zones", "<which zones> <zone>", lambda which, zone: replace(which, zones=(zone,)))


# Names, affiliations, versions and traits


def _label(name: Name, *qualities: Quality) -> Part:
    """The first of these that the pack has the word as."""
    quality = next((quality for quality in qualities if quality in name.qualities), None)
    return quality and Has(quality, Named((name.spelling,)))


def _adjective(name: Name) -> Part:
    guessed = len(name.qualities) == 3 and "identity" not in name.qualities and "version" in name.qualities
    if guessed:
        return AnyOf(tuple(_label(name, quality) for quality in ("affiliation", "version", "name")))
    return _label(name, "affiliation", "trait", "version", "name")


def _words(quality: Quality, *others: Quality) -> Any:
    return lambda names: (
        Named(tuple(name.spelling for name in names))
        if all(name.qualities & {quality, *others} for name in names)
        else None
    )


def _named(names: Parts) -> Part:
    tests = tuple(_label(name, "name", "identity") for name in names)
    return any_of(tests) if all(tests) else None


series("names", "name", "(or|and)")
rule("card name", "<names>", _named)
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


def _typed_words(quality: Quality, names: Parts) -> Part:
    words = _words(quality, *(("name", "identity") if quality in ("name", "identity") else ()))(names)
    return words and (quality, words)


# A pair of a quality and its words.
rule("words", "[the] <quality> <names>", _typed_words)
rule("words", "[the] <names> <quality>", lambda names, quality: _typed_words(quality, names))
rule("words", "all <quality> chosen this way", lambda quality: (quality, ThatWord(quality)))
rule("words", "(that|those|the chosen) <quality>", lambda quality: (quality, ThatWord(quality)))
rule("words", "the {printed|} <quality> of <things>", lambda p, q, things: (q, WordsOf(q, things, bool(p))))
rule("words", "<possessor> {printed|} <quality>", lambda things, p, q: (q, WordsOf(q, things, bool(p))))
rule("words", "a <quality> of <whose> choice", lambda quality, whose: (quality, SomeWord(quality, whose)))
rule("words", "[the] <affiliation names>", lambda words: ("affiliation", words))
rule("words", "[the] <name>", lambda name: _typed_words("trait", (name,)))
rule(
    "joined words",
    "<words> (and|or) <words>",
    lambda one, two: (one[0], Joined((one[1], two[1]))) if one[0] == two[0] else None,
)
rule("joined words", "<words>")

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
rule("kind", "<name>", _adjective)
rule("kind", "non <kind>", Not)
rule("adjective", "<kind>", having)
rule("label", "<name>", _adjective)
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
    test = _label(name, "name", "identity", "version", "affiliation")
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
rule("head", "copy of <reference>", lambda thing: merged(_COPY, _same(("name", "version"), thing)))
rule("head", "different version of <reference>", lambda thing: merged(CARD, _other_version(thing)))


def _either_head(names: Parts) -> Phrase | None:
    heads = tuple(map(_by_name, names))
    return either_of(heads) if all(heads) else None


def _same(qualities: Parts, things: Part, printed: bool = False) -> Phrase:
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


def _either_core(first: Phrase, second: Phrase) -> Phrase | None:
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
rule("cores", "<core> (or|and) <core>", _either_core)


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


def _alike(quality: Quality) -> Part:
    return Compare(MostAlike(quality, GROUP), "=", Count(GROUP))


def _group(compare: Any, stat: Any) -> Phrase:
    test = compare(Value(stat, GROUP))
    return Phrase(limit=test) if test.operator in ("<", "<=") else Phrase(goal=test)


rule(
    "group feature",
    "[a] (combined|total) <stat> [of] <comparison>",
    lambda stat, compare: _group(compare, stat),
)
rule("group feature", "the same <quality>", lambda quality: Phrase(limit=_alike(quality)))
rule("group feature", "different <quality>", lambda q: Phrase(limit=Compare(MostAlike(q, GROUP), "<=", 1)))

# What something is "with", or has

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
    lambda p, qs, of: every_one(_same(qs, of, bool(p)).tests),
)
rule("feature", "the same <stat>", lambda stat: Compare(Value(stat), "=", Value(stat, OUTER)))
_SAME_COST = Compare(Value("cost"), "=", Value("cost", OUTER))
rule(
    "feature",
    "the <extreme> <stat> among <any>",
    lambda e, stat, of: Compare(Value(stat), "=", Value(stat, of, e)),
)
rule("feature", "(either|any) [of] <joined words>", lambda words: Has(*words))
rule("feature", "<words>", lambda words: Has(*words))
rule("feature", "the printed <words>", lambda words: Has(words[0], words[1], True))
rule(
    "feature", "[the] name or identity <names>", lambda names: _name_or_identity(_typed_words("name", names))
)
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


# Which of them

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
    tests = tuple(test for test in phrase.tests if test != _SAME_COST)
    return (
        phrase
        if tests == phrase.tests
        else replace(phrase, tests=tests, limit=all_of(phrase.limit, _alike("cost")))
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
        if phrase := _either_core(placed or first.phrase, second.phrase):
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
rule("way of being", "<name>", lambda name: _named((name,)))
rule("way of being", "the only <description>", lambda phrase: _only(phrase))


def _within(where: Phrase) -> Part:
    zones = any_of(tuple(map(In, where.zones)))
    relation: Any = "controlled by" if where.zones == ("row",) else "owned by"
    return AllOf((zones, Related(relation, where.whose))) if where.whose else zones


def _only(phrase: Phrase) -> Part:
    return AllOf((Related("being", phrase), Compare(Count(phrase), "=", 1)))
