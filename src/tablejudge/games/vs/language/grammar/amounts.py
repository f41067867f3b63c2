"""Numbers, values and comparisons."""

from typing import Any

from msgspec.structs import replace

from tablejudge.games.vs.language.grammar.nouns import as_cards
from tablejudge.games.vs.language.grammar.shared import halved, merged, parity_of, rule, table
from tablejudge.games.vs.language.meaning import (
    COSMIC,
    MANY,
    PLUS,
    YOU,
    AllOf,
    Calculated,
    Compare,
    Count,
    Counters,
    Event,
    Joined,
    Number,
    Times,
    Value,
    WordCount,
    WordsOf,
)
from tablejudge.games.vs.language.syntax import Mention, Part, Phrase, Some, ThatMany

X = Number("x")
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"

rule("number", "<digits>", int)
table("number", {word: size for size, word in enumerate(_NUMBERS.split(), 1)})
table(
    "number",
    {"twenty": 20, "X": X, "X + X": Calculated("times", 2, X), "that (many|much|number of)": ThatMany()},
)
table(
    "stat",
    {"ATK": "ATK", "DEF": "DEF", "[recruit|threshold] cost": "cost", "willpower": "willpower"},
)
table(
    "counter",
    {"cosmic counter": COSMIC, "+1/+1 counter|+1 ATK/+1 DEF counter": PLUS, "counter": ""},
)
rule("counter", "<word> counter", lambda kind: None if kind in _NO_KIND else f"{kind} counter")
_NO_KIND: set[str] = {
    *_NUMBERS.split(),
    "a",
    "an",
    "all",
    "that",
    "each",
    "the",
    "no",
    "of",
    "more",
    "many",
    "any",
    "x",
}

# The least and the most
table("how many", {"a": (1, MANY), "no": (0, 0)})
rule("how many", "<number> [or (more|greater)]", lambda size: (size, MANY))
rule("how many", "at least <number>", lambda size: (size, MANY))
rule("how many", "<number> or (less|fewer)", lambda size: (0, size))
rule("how many", "exactly <number>", lambda size: (size, size))
rule("how many", "more than <number>", lambda size: (size + 1, MANY) if isinstance(size, int) else None)
rule("how many", "(less|fewer) than <number>", lambda size: (0, size - 1) if isinstance(size, int) else None)


def _comparing(operator: Any, right: Any) -> Any:
    """`right` may need the stat that it is compared with, as "that of the defender" does."""

    def compare(left: Part) -> Part:
        other = right(left.stat if isinstance(left, Value) else "cost") if callable(right) else right
        return Compare(left, operator, other)

    return compare


table(
    "operator",
    {
        "(less|lower|fewer) than": "<",
        "less than or equal to|equal to or less than": "<=",
        "equal to|the same as": "=",
        "greater than or equal to|equal to or greater than": ">=",
        "(greater|more) than": ">",
    },
)
rule("comparison", "<number>", lambda size: _comparing("=", size))
rule("comparison", "<number> or (less|fewer)", lambda size: _comparing("<=", size))
rule("comparison", "<number> or (more|greater)", lambda size: _comparing(">=", size))
rule("comparison", "<operator> <compared>", _comparing)
rule(
    "comparison",
    "{odd|even}",
    lambda parity: lambda left: Compare(parity_of(left), "=", int(parity == "odd")),
)
rule(
    "comparison",
    "<comparison with amount> and <comparison with amount>",
    lambda a, b: lambda x: AllOf((a(x), b(x))),
)
rule("comparison with amount", "<operator> <amount>", _comparing)
rule(
    "compared",
    "the {printed|} <stat> of a <description>",
    lambda p, stat, of: Value(stat, of, "any", bool(p)),
)
rule("compared", "<amount>")
rule("compared", "<other value>")
rule("other value", "[that of] a <description>", lambda of: lambda stat: Value(stat, of, "any"))
rule("other value", "{that} <core>", lambda word, like: lambda stat: Value(stat, Mention(word, like)))
rule("other value", "that of each <description>", lambda of: lambda stat: Value(stat, of, "each"))
rule("other value", "that of <things>", lambda of: lambda stat: Value(stat, of))
rule(
    "other value", "that of the greatest cost <description>", lambda of: lambda stat: Value(stat, of, "most")
)
rule("other value", "(<itself>|this character) 's", lambda of: lambda stat: Value(stat, of))


def _value(things: Part, printed: str | None, stat: Any) -> Part:
    return Value(stat, things, printed=bool(printed))


rule("value", "<possessor> {printed|} <stat>", _value)
rule("value", "<possessor> (combined|total) <stat>", lambda things, stat: Value(stat, things))
rule("value", "the {printed|} <stat> of <things>", lambda printed, stat, of: _value(of, printed, stat))
rule("value", "the (combined|total) <stat> of <things>", lambda stat, of: Value(stat, of))
rule("value", "the <extreme> <stat> among <any>", lambda end, stat, of: Value(stat, of, end))
rule("value", "<whose> endurance [total]", lambda whose: Value("endurance", whose))
table("value", {"yours": Value("endurance", YOU), "that (number|amount)": ThatMany()})
rule("value", "the number of <counted>")
rule("value", "<number>")
rule("amount", "<value>")
rule(
    "amount",
    "<value> {minus|plus} <number>",
    lambda left, operation, right: Calculated(operation, left, right),
)
rule("amount", "twice <value>", lambda size: Calculated("times", 2, size))
rule("amount", "half <value> , rounded {up|down}", halved)
rule("amount", "the difference between <value> and <value>", lambda a, b: Calculated("difference", a, b))


def _times(happens: Any, subject: Part, other: Part = None, within: Any = "turn") -> Part:
    return Times(Event(happens, subject, other), within)


def _each_paid(size: Part) -> Part:
    paid = ThatMany("endurance")
    return paid if size is None else Calculated("divided down", paid, size)


def played(verb: str, player: Part, cards: Phrase, within: str) -> Part:
    return _times(
        {"recruited": "recruits", "played": "plays", "flipped": "flips"}[verb],
        player,
        as_cards(cards),
        within,
    )


def _entered(phrase: Phrase, whose: Part) -> Part:
    things = merged(phrase, Phrase(whose=whose))
    return things and _times("enters play", things)


# What follows "for each" or "the number of"
rule(
    "counted",
    "<cores> <player> [have] {recruited|played} this {turn|game}",
    lambda c, p, v, w: played(v, p, c, w),
)
rule("counted", "<cores> that [have] (came into|entered) play [under <whose> control] this turn", _entered)
rule("counted", "card in hand", lambda: Count(Phrase("card", zones=("hand",), whose=YOU)))
rule("counted", "card you drew", lambda: ThatMany("card"))
rule("counted", "<description>", Count)
rule("counted", "<counter> on <any>", lambda kind, things: Counters(things, kind))
rule("counted", "counter [you] removed [this way]", lambda: ThatMany("counter"))
rule("counted", "[resource] point you paid", lambda: ThatMany("point"))
rule("counted", "resource point you (paid for|spent on) X", lambda: X)
rule("counted", "[<number>] endurance you paid", _each_paid)
rule("counted", "<quality> <reference> have", lambda quality, of: WordCount(WordsOf(quality, of)))
rule("counted", "[different] <quality> among <any>", lambda quality, of: WordCount(WordsOf(quality, of)))
rule(
    "counted",
    "non <affiliation names> affiliation <reference> have",
    lambda words, of: WordCount(Joined((WordsOf("affiliation", of),), words)),
)
rule("counted", "<description> more than <number>", lambda of, size: Calculated("minus", Count(of), size))
rule("counted", "time <any> was <fates> this turn", lambda things, fates: _sum(fates, things))
table(
    "fates", {"stunned": ("is stunned",), "KO'd": ("is KO'd",), "stunned or KO'd": ("is stunned", "is KO'd")}
)


def _sum(happenings: tuple[str, ...], things: Part) -> Part:
    first, *rest = (_times(happens, things) for happens in happenings)
    return Calculated("plus", first, rest[0]) if rest else first


def times(size: Part, count: Part) -> Part:
    return size if count is None else count if size == 1 else Calculated("times", size, count)


def one_by_one(things: Part) -> Part:
    """A plural that things are spread over, as something to choose one of at a time."""
    if isinstance(things, Phrase):
        return Some(things)
    return replace(things, least=1, most=1) if isinstance(things, Some) and things.most == MANY else None


IT = Mention("it")
