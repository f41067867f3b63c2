"""Clauses and whole sentences."""

from typing import Any

from msgspec.structs import replace

from tablejudge.games.vs.language.grammar.changes import about, sharing_a_while
from tablejudge.games.vs.language.grammar.nouns import as_cards
from tablejudge.games.vs.language.grammar.shared import EFFECT, ends_in_s, rule, series, table
from tablejudge.games.vs.language.meaning import (
    AFFECTED,
    MANY,
    SELF,
    YOU,
    Act,
    Breakthrough,
    Calculated,
    Endurance,
    Event,
    Fits,
    ForEach,
    If,
    Is,
    May,
    Mode,
    Modes,
    Not,
    Points,
    Repeat,
    all_of,
    nodes,
)
from tablejudge.games.vs.language.syntax import (
    ACTOR,
    By,
    Copies,
    EquipOnly,
    ExtraCost,
    Instead,
    Keywords,
    Label,
    Limit,
    Mention,
    ModesOnPlay,
    OtherCost,
    Otherwise,
    Part,
    Parts,
    Payment,
    Phrase,
    Provided,
    Sentence,
    SpendOnly,
    ThatMany,
    Unless,
    When,
    Where,
    While,
)


def _joined(first: Parts, rest: Parts) -> Parts:
    return first + rest


def _either(text: str, first: Parts, second: Parts) -> Parts:
    left, _, right = text.rpartition(" or ")
    return (Modes((Mode(left, first), Mode(right, second)), by=ACTOR),)


table("and", {"and [then]|, and [then]|, then|then|,": True})

# "Your opponent draws a card and loses 2 endurance" has one subject, and "... and lose 2 endurance" has two.
rule("order", "[also] <deed>", when=lambda words: not ends_in_s(words))
rule("order", "<deed> or <deed>", _either, with_text=True)
rule("orders", "<order>")
rule("orders", "<order> <and> <orders>", lambda first, _, rest: first + rest)
rule("doing", "<deed>", when=ends_in_s)
rule("doing", "<deed> or <deed>", _either, with_text=True, when=ends_in_s)
rule("doings", "<doing>")
rule("doings", "<doing> <and> <doings>", lambda first, _, rest: first + rest)


def _may(player: Part, instructions: Parts) -> Parts:
    return (By(player, (May(instructions, by=ACTOR),)),)


def _becomes(things: Part, role: str) -> Parts:
    return (Act("make the defender" if role == "defender" else "make an attacker", things),)


def _whether(text: str, player: Part, first: Parts, second: Parts) -> Parts:
    left, _, right = text.partition(" whether ")[2].rpartition(" or ")
    return (Modes((Mode(left, first), Mode(right, second)), by=player),)


def _need_not_ready(own: Part, time: Part) -> Parts:
    return (When((Event("readies", own, condition=time),), (May(()),), instead=True),)


def _more_breakthrough(attacker: Part, size: Part, way: str) -> Parts:
    return (Breakthrough(attacker, Calculated("minus" if way == "less" else "plus", ThatMany(), size)),)


rule("simple clause", "<modifier>")
rule("simple clause", "<order>")
rule("simple clause", "you <order>")
rule("simple clause", "<player> <doings>", lambda player, deeds: (By(player, deeds),))
rule("simple clause", "<things> become (a|the|a team) {attacker|defender}", _becomes)
rule(
    "simple clause",
    "<things> become (a|the|a team) {attacker|defender} and <predicates>",
    lambda things, role, predicates: (*_becomes(things, role), *about(Mention("latest"), predicates)),
)
rule(
    "simple clause",
    "<whose> endurance [total] become [equal to] <amount>",
    lambda w, n: (Endurance("set", w, n),),
)
rule("simple clause", "<reference> cause <number> {additional|less} breakthrough", _more_breakthrough)
rule("simple clause", "<reference> remains exhausted", lambda _: ())
rule("caused", "<player> <order>", lambda player, deeds: (By(player, deeds),))
rule("caused", "<simple clause>")
rule("simple clause", "[also] have <caused>")
rule(
    "simple clause",
    "<things> become hunted by <player>",
    lambda things, player: (Act("hunt", things, player),),
)
rule("simple clause", "<player> choose whether <simple clause> or <simple clause>", _whether, with_text=True)
rule("simple clause", "you may choose not to ready <itself> [during <time>]", _need_not_ready)
rule("optional", "<clauses>")


def _later(instructions: Parts, start: Any, until: Any) -> Parts:
    return (
        When(start[0], instructions, until or ("game" if start[1] else "turn"), once=True, trailing=True),
    )


def _when(occasion: Any, until: Any, instructions: Parts, instead: bool = False) -> Parts:
    events, once = occasion
    starts = events[0].happens == "starts"
    until = until or ("game" if once else None)
    return (When(events, instructions, until, once or (starts and bool(until)), instead),)


def _for_each(counted: Part, instructions: Parts) -> Parts:
    things = getattr(counted, "things", None)
    return (
        (ForEach(things, instructions),) if isinstance(things, Phrase) else (Repeat(counted, instructions),)
    )


rule("clause", "<simple clause>")
rule("clause", "<player> may <optional>", _may)
rule("clause", "<simple clause> if <condition>", lambda deeds, test: (Provided(deeds, test),))
rule(
    "clause",
    "<simple clause> [,] unless <player> <payment>",
    lambda deeds, who, cost: (Unless(deeds, who, cost),),
)
rule("clause", "<simple clause> [,] unless <condition>", lambda deeds, test: (Provided(deeds, Not(test)),))
rule(
    "clause",
    "<simple clause> if <condition> , unless <condition>",
    lambda deeds, test, other: (Provided(deeds, all_of(test, Not(other))),),
)
rule("clause", "<simple clause> <start> [<duration>]", _later)
rule(
    "clause",
    "<simple clause> <occasion> <duration>",
    lambda deeds, occasion, until: _when(occasion, until, deeds),
)
rule(
    "clause",
    "{gain|lose} <endurance> , and <endurance> unless <player> <payment>",
    lambda how, size, more, who, cost: (
        Endurance(how, ACTOR, size),
        Unless((Endurance(how, ACTOR, more),), who, cost),
    ),
)
rule("clause", "<opening>")
rule("payment", "<deed>")
rule("clauses", "<clause>")
rule("clauses", "<clause> <and> <clauses>", lambda first, _, rest: sharing_a_while(first + rest))
rule("clauses", "<clause> , where X is <amount>", lambda deeds, size: (Where(deeds, size),))
rule("instructions", "<clauses> , where X is <amount>", lambda deeds, size: (Where(deeds, size),))
rule("instructions", "<clauses>")

# What opens a sentence governs all the rest of it.
rule("opening", "[then ,] if <condition> , <instructions>", lambda test, deeds: (If(test, deeds),))
rule(
    "opening",
    "unless <player> <payment> , <instructions>",
    lambda who, cost, deeds: (Unless(deeds, who, cost),),
)
rule("opening", "<occasion> [<duration>] [,] <instructions>", _when)
rule(
    "opening",
    "<would> [<duration>] , instead [,] <instructions>",
    lambda o, until, deeds: _when(o, until, deeds, True),
)
rule(
    "opening",
    "when <party> <happening> for the first time this turn , <instructions>",
    lambda party, event, deeds: (When((replace(event, subject=party[0]),), deeds, "turn", once=True),),
)
rule("opening", "for each <counted> , <instructions>", _for_each)
rule("opening", "then <instructions>")
rule("opening", "<duration> , <instructions>", lambda until, deeds: (While(None, until, deeds),))
rule(
    "opening",
    "<setting> [<duration>] , <instructions>",
    lambda test, until, deeds: (While(test, until, deeds),),
)
rule("setting", "while <condition>")
rule("setting", "while <being>", lambda test: Fits(AFFECTED, test))
rule("setting", "during <time>")
rule("opening", "<choosing> : <modes>", lambda choosing, modes: _modes(choosing, modes))
table(
    "choosing",
    {"choose one": (ACTOR, 1), "choose one or both": (ACTOR, 2), "choose one or more": (ACTOR, MANY)},
)
rule("choosing", "<player> choose one [of the following]", lambda player: (player, 1))
rule("mode", "<instructions>", lambda text, deeds: ((text, deeds),), with_text=True)
rule("modes", "<mode>")
rule("modes", "<mode> ; [or] <modes>", _joined)


def _modes(choosing: Any, modes: Parts) -> Parts | None:
    texts, options = zip(*modes, strict=True)
    if len(modes) == 1:
        return options[0] if any(isinstance(node, Modes) for node in nodes(options)) else None
    return (ModesOnPlay(texts, options, choosing[1], choosing[0]),)


# Limits


def _limits(verb: str, _: Any, limits: Parts) -> Limit:
    counted = next((limit for limit in limits if limit.uses), Limit())
    tests = tuple(test for limit in limits for test in limit.tests)
    times = tuple(test for limit in limits for test in limit.times)
    return Limit(verb == "use", tests, times, counted.uses, counted.per)


rule("limit", "only (if|while) <condition>", lambda test: Limit(tests=(test,)))
rule("limit", "only during <time>", lambda test: Limit(times=(test,)))
rule("limit", "only once (per|each) {turn|phase|attack}", lambda per: Limit(uses=1, per=per))
rule("limit", "no more than <number> times per turn", lambda size: Limit(uses=size))
rule("limit", "only <origin>", lambda origin: Limit(tests=(Fits(SELF, Is(origin)),)))
series("limits", "limit", "and")
rule("this one", "<itself>")
rule("this one", "this power", lambda: SELF)

# Keywords

rule("printed keyword", "<keyword>")
table(
    "printed keyword",
    {
        "loyalty — reveal": "loyalty reveal",
        "dual loyalty": "dual loyalty",
        "cosmic — surge": "cosmic surge",
        "unique": "unique",
        "non unique": "non unique",
    },
)
rule("printed keyword", "{willpower|boost} <digits>", lambda word, size: f"{word} {int(size)}")
rule("keywords", "<printed keyword>", lambda word: (word,))
rule("keywords", "<printed keyword> (,|and) <keywords>", lambda word, rest: (word, *rest))

rule("costs", "<orders>")
rule("body", "<keywords>", Keywords)
rule("body", "<costs> >>> <instructions>", Payment)
rule("body", "{use|play|recruit|flip} [<this one>] <limits>", _limits)
rule("body", "this power triggers <limit>")
rule(
    "body",
    "you cannot (play|recruit|flip) <itself> if <condition>",
    lambda _, test: Limit(False, (Not(test),)),
)
rule(
    "body",
    "[as an additional cost] to (play|recruit|flip) [<itself>] , <costs>",
    lambda _, costs: ExtraCost(costs),
)
rule(
    "body",
    "you may <costs> rather than pay <itself> 's recruit cost [while <condition>]",
    lambda costs, _, test: OtherCost(costs, test),
)
rule("body", "equip [<itself>] only to <any>", lambda _, wearer: EquipOnly(wearer))
rule("body", "spend (this|these) [resource] point only to <spending>", SpendOnly)
rule("spending", "recruit <any>", as_cards)
rule("spending", "pay the cost of [a] payment power", lambda: replace(EFFECT, tests=(Is("payment"),)))
rule(
    "body", "a deck can have (no more than|up to) <number> card named <itself>", lambda size, _: Copies(size)
)
rule("body", "otherwise , <instructions>", Otherwise)
rule("body", "if <condition> , instead [,] <instructions>", lambda test, deeds: Instead((), test, deeds))
rule("body", "if <condition> , <instructions> instead", lambda test, deeds: Instead((), test, deeds))
rule("body", "<instructions> instead", lambda deeds: Instead((), None, deeds))
rule("body", "<instructions>")

rule("one label", "{ongoing|cosmic|leader|ally|vengeance|backup|insanity} :", Label)  # VL-16, VL-19
rule("one label", "cosmic —", lambda: Label("cosmic"))
rule("one label", "cosmic — surge :", lambda: Label("cosmic surge"))
rule("one label", "boost <number> :", lambda size: Label("boost", (Points("pay", YOU, size),)))
rule("one label", "boost — <costs> :", lambda costs: Label("boost", costs))  # VL-36
rule("labels", "<one label>", lambda label: (label,))
rule("labels", "<one label> <labels>", lambda label, rest: (label, *rest))
rule("sentence", "<body>", lambda body: Sentence((), body))
rule("sentence", "<labels> [<body>]", lambda labels, body: Sentence(labels, body or ()))
