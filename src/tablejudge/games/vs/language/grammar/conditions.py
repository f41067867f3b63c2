"""What follows "if", "unless", "while" and "only during"."""

from typing import Any

from msgspec.structs import replace

from tablejudge.games.vs.language.grammar.amounts import played
from tablejudge.games.vs.language.grammar.nouns import OTHER, as_cards
from tablejudge.games.vs.language.grammar.shared import (
    CARD,
    any_of,
    between,
    every_one,
    happened,
    having,
    merged,
    rule,
    series,
    table,
    there_are,
)
from tablejudge.games.vs.language.grammar.things import several
from tablejudge.games.vs.language.meaning import (
    ATTACKING_PLAYER,
    MANY,
    OPPONENT,
    PLAYERS,
    THIS,
    YOU,
    AllOf,
    AnyOf,
    Compare,
    Count,
    Counters,
    During,
    Event,
    Exists,
    Fits,
    Has,
    Includes,
    Is,
    MostAlike,
    Named,
    Not,
    Times,
    Value,
    WordCount,
    WordsOf,
)
from tablejudge.games.vs.language.syntax import DidSo, Mention, Part, Phrase, Some, ThatWord

# Times

table(
    "period",
    {
        **{f"{phase} phase": phase for phase in ("draw", "build", "combat", "recovery")},
        **{f"{step} step": step for step in ("resource", "recruit", "formation", "attack")},
    },
)
rule("time", "(the|each|each player's) <period>", During)
rule("time", "<whose> <period>", lambda whose, period: During(period, whose))
rule("time", "the {build|combat|draw} or <period>", lambda *periods: AnyOf(tuple(map(During, periods))))
rule("time", "a team attack", lambda: During("a team attack"))
_FIRST_ATTACK = AllOf(
    (During("an attack"), Compare(Times(Event("begins an attack", ATTACKING_PLAYER)), "=", 1))
)
rule("time", "your first attack (and|or) defense (each|this) turn", lambda: _FIRST_ATTACK)
rule(
    "time",
    "<whose> first attack [(each|this) turn] [in which (you|he) control an attacker] [each turn]",
    lambda whose: AllOf((During("attack", whose), _FIRST_ATTACK)),
)

# What a player controls or has. Each is a function from the player to a test.


def _controlled(phrase: Phrase | None, least: Part = 1, most: Part = MANY) -> Any:
    if not phrase or phrase.whose or phrase.zones:
        return None
    phrase = several(phrase) if least != 1 else phrase
    if isinstance(phrase.limit, AllOf):
        return None
    if phrase.limit:  # "two or more characters with the same cost"
        alike = phrase.limit.left
        return lambda whose: between(
            replace(alike, things=replace(phrase, whose=whose, limit=None)), least, most
        )
    return lambda whose: there_are(replace(phrase, whose=whose), least, most)


def _more(sign: Any, phrase: Phrase, other: Part) -> Any:
    def test(whose: Part) -> Part:
        theirs = replace(other, whose=whose) if isinstance(other, Phrase) and other.noun else None
        return Compare(
            Count(replace(phrase, whose=whose)), sign, Count(theirs or replace(phrase, whose=other))
        )

    return test


def _both(first: Any, second: Any, kind: Any = AllOf) -> Any:
    return lambda whose: kind((first(whose), second(whose)))


rule("holdings", "<how many> <description>", lambda count, phrase: _controlled(phrase, *count))
rule("holdings", "another <description>", lambda phrase: _controlled(merged(phrase, having(OTHER))))
rule(
    "holdings",
    "only <adjectives> <head>",
    lambda kind, head: lambda whose: _only(kind, replace(head, whose=whose)),
)
rule("holdings", "<more or less> <description> than <player> [do]", _more)
rule("holdings", "<more or less> <description> than <core>", _more)
rule("holdings", "<name>", lambda name: _by_names((name,), any_of))
rule("control", "<holdings>")
rule("control", "<holdings> and <control>", _both)
rule("control", "<holdings> [,] or <control>", lambda first, second: _both(first, second, AnyOf))
rule("control", "<any of the names>", lambda names: _by_names(names, any_of))
rule("control", "<all of the names>", lambda names: _by_names(names, every_one))
series("any of the names", "name", "or")
series("all of the names", "name", "and")


def _only(kind: Phrase, things: Phrase) -> Part:
    return AllOf((Exists(things), Fits(things, every_one(kind.tests), each=True)))


def _by_names(names: Any, join: Any) -> Any:
    qualities: list[Any] = [
        next((q for q in ("name", "identity") if q in name.qualities), None) for name in names
    ]
    tests = [Has(quality, Named((name.spelling,))) for quality, name in zip(qualities, names, strict=True)]
    if not all(qualities):
        return None
    return lambda whose: join(tuple(Exists(Phrase(tests=(test,), whose=whose)) for test in tests))


def _cards(phrase: Phrase | None, zone: Any, whose: Part) -> Part:
    return replace(as_cards(phrase) or CARD, zones=(zone,), whose=whose)


def _endurance(whose: Part) -> Part:
    return Value("endurance", whose)


rule("own zone", "[left] in [your|his|their] <zone>")
rule("holding", "<how many> endurance", lambda count: lambda whose: _endurance_between(whose, *count))
rule(
    "holding",
    "{more|less} endurance than <player>",
    lambda way, other: lambda whose: _ahead(whose, way, other),
)
rule(
    "holding",
    "<how many> <cores> [<afters>] <own zone>",
    lambda count, core, after, zone: (
        (phrase := merged(core, after)) and (lambda whose: there_are(_cards(phrase, zone, whose), *count))
    ),
)
rule(
    "holding",
    "<more or less> <cores> <own zone> than <player>",
    lambda sign, core, zone, other: (
        lambda whose: Compare(Count(_cards(core, zone, whose)), sign, Count(_cards(core, zone, other)))
    ),
)
rule("holding", "the initiative", lambda: lambda whose: Fits(whose, Is("initiative holder")))


def _endurance_between(whose: Part, least: Part, most: Part) -> Part:
    return Compare(_endurance(whose), "<=", most) if least == 0 else between(_endurance(whose), least, most)


def _ahead(whose: Part, way: str, other: Part) -> Part:
    return Compare(_endurance(whose), ">" if way == "more" else "<", _endurance(other))


def _negated(state: Any) -> Any:
    return lambda whose: Not(state(whose))


def _has_not_controlled(phrase: Phrase, within: str) -> Any:
    def test(whose: Part) -> Part:
        own = replace(phrase, whose=whose)
        return Not(AnyOf((Exists(own), happened("leaves play", own, within=within))))

    return test


def _has_played(verb: str, cards: Any, within: str) -> Any:
    phrase, least, most = cards
    return lambda whose: between(played(verb, whose, phrase, within), least, most)


rule("cards played", "<how many> <description>", lambda count, phrase: (phrase, *count))
rule("cards played", "another <description>", lambda phrase: (merged(phrase, having(OTHER)), 1, MANY))
rule("cards played", "<head>", lambda phrase: (phrase, 1, MANY) if "named" in phrase.nouns else None)
rule("player state", "[still] control <control>")
rule("player state", "do not control <control>", _negated)
rule("player state", "[then] have <holding>")
rule("player state", "do not have <holding>", _negated)
rule("player state", "control <control> and <player state>", _both)
rule("player state", "have not controlled a <description> this {turn|attack}", _has_not_controlled)
rule("player state", "[have] <playing>")
rule("player state", "(have|did) not <playing>", _negated)
rule("playing", "{recruited|played|flipped} <cards played> this {turn|attack|game}", _has_played)
rule(
    "playing",
    "substituted <any> into play this turn",
    lambda of: lambda whose: happened("substitutes", whose, of),
)


def _about_player(player: Part, state: Any) -> Part:
    if player == PLAYERS or isinstance(player, Phrase):
        return Fits(player, state(THIS), each=player == PLAYERS)
    return state(player)


def _share(things: Part, quality: Any) -> Part:
    return Compare(MostAlike(quality, things), "=", Count(things))


def _chose(words: Part, another: str | None) -> Part:
    chosen = ThatWord("affiliation")
    return (
        AllOf((Includes(chosen, words), Compare(WordCount(chosen), ">=", 2)))
        if another
        else Includes(chosen, words)
    )


def _did(verb: str, count: Any, phrase: Phrase) -> Part:
    return there_are(merged(phrase, Phrase(done=verb)), *count)


def _recruited(thing: Part, from_hand: str | None) -> Part:
    test = happened("is recruited", THIS)
    return Fits(thing, AllOf((test, Is("from hand"))) if from_hand else test)


table("simple condition", {"(you|he|they) do [so]|you are successful|you win the flip": DidSo()})
table("simple condition", {"(you|he|they) do not|you lose the flip|you are not successful": Not(DidSo())})
rule("simple condition", "<player> <player state>", _about_player)
rule("simple condition", "no other player <player state>", lambda state: Not(state(OPPONENT)))
rule("simple condition", "<name> is {not|} in play", lambda name, no: _in_play(name, no))
rule("simple condition", "<subject of fact> <facts>", Fits)
rule("simple condition", "all <description> <facts>", lambda things, test: Fits(things, test, each=True))
rule(
    "simple condition",
    "both <subject of fact> and <subject of fact> <facts>",
    lambda a, b, t: AllOf((Fits(a, t), Fits(b, t))),
)
rule("simple condition", "no <description> <facts>", lambda things, test: Not(Fits(things, test)))
rule("simple condition", "all <description> share (a|at least one) <quality>", _share)
rule("simple condition", "<reference> share the same <quality>", _share)

rule("simple condition", "<value> is <comparison>", lambda value, compare: compare(value))
rule("simple condition", "<value> is not <comparison>", lambda value, compare: Not(compare(value)))
rule(
    "simple condition",
    "<possessor> <quality> is the same as that of <any>",
    lambda a, q, b: Fits(a, Has(q, WordsOf(q, b))),
)
rule("simple condition", "there is <how many> <description>", lambda count, phrase: there_are(phrase, *count))
rule(
    "simple condition",
    "there is <how many> <counter> on <any>",
    lambda n, kind, of: between(Counters(of, kind), *n),
)
rule(
    "simple condition",
    "there is <how many> different <quality> among <any>",
    lambda n, q, of: between(WordCount(WordsOf(q, of)), *n),
)
rule(
    "simple condition",
    "there is <how many> cards in that deck",
    lambda n: there_are(_cards(CARD, "deck", Mention("player")), *n),
)
rule(
    "simple condition",
    "<affiliation names> is affiliations among <any>",
    lambda w, of: Includes(WordsOf("affiliation", of), w),
)
rule("simple condition", "you chose <affiliation names> [and {another} affiliation]", _chose)
rule(
    "simple condition",
    "you chose <number> different <quality>",
    lambda n, q: Compare(WordCount(ThatWord(q)), ">=", n),
)
rule("simple condition", "you named <names>", lambda names: Includes(ThatWord("name"), _spelt(names)))
rule("simple condition", "(you|he) <past verb> <how many> <description> [this way]", _did)
rule(
    "simple condition",
    "you <past verb> [(both|all|each) of] the named card",
    lambda done: Includes(WordsOf("name", replace(CARD, done=done)), ThatWord("name")),
)
rule("simple condition", "you played <itself> <origin>", lambda card, origin: Fits(card, Is(origin)))
rule("simple condition", "you put <how many> <description> into your hand", lambda n, of: _put_in_hand(n, of))
rule("simple condition", "you discarded", lambda: Exists(replace(CARD, done="discard")))
rule("simple condition", "you recruited <reference> [from your {hand}]", _recruited)
rule("simple condition", "<reference> was <being>", Fits)
rule(
    "simple condition",
    "this is the first time <reference> have <past event> this turn",
    lambda of, event: Fits(of, _once(event("turn"))),
)
rule(
    "simple condition",
    "<reference> is the first card you have discarded this turn",
    lambda _: _once(happened("discards", YOU)),
)
rule("subject of fact", "<reference>")
rule("subject of fact", "(a|one or more) <description>")
rule("subject of fact", "another <description>", lambda phrase: merged(phrase, having(OTHER)))
rule("subject of fact", "target <description>", lambda phrase: Some(phrase, target=True))
rule("subject of fact", "<head>", lambda phrase: phrase if "named" in phrase.nouns else None)
rule("condition", "<simple condition>")
rule("condition", "<simple condition> [,] and [if] <condition>", lambda *tests: AllOf(tests))
rule("condition", "<simple condition> or <condition>", lambda *tests: AnyOf(tests))


def _once(test: Compare) -> Part:
    return replace(test, operator="=")


def _spelt(names: Any) -> Part:
    return Named(tuple(name.spelling for name in names))


def _in_play(name: Any, no: str | None) -> Part:
    if name.own or "name" not in name.qualities:
        return None
    test = Exists(Phrase(tests=(Has("name", _spelt([name])),)))
    return Not(test) if no else test


def _put_in_hand(count: Any, phrase: Phrase) -> Part:
    return there_are(merged(phrase, Phrase(done="put in hand")), *count)
