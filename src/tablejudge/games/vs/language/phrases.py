"""What the parts of a sentence mean: amounts, noun phrases, conditions and triggers."""

from typing import Any, TypeAlias

from lark import Token, Transformer, v_args
from msgspec.structs import replace

from tablejudge.core.lists import fold
from tablejudge.games.vs.language.effects import (
    IT,
    MANY,
    SELF,
    Amount,
    Condition,
    Sentence,
    Stopped,
    Test,
    Things,
    Trigger,
    Who,
    Zone,
)

Words: TypeAlias = list[str]

_WHO: dict[str, Who] = {
    "you": "you",
    "your": "you",
    "you control": "you",
    "your opponent": "opponent",
    "your opponent's": "opponent",
    "your opponent controls": "opponent",
    "they control": "actor",
    "each player": "each",
    "its controller": "its",
    "target player": "target",
}
_ZONES: dict[str, tuple[Zone, Who]] = {
    "from your hand": ("hand", ""),
    "from your KO'd pile": ("pile", ""),
    "from their hand": ("hand", "actor"),
    "from their KO'd pile": ("pile", "actor"),
    "from your deck": ("deck", ""),
    "from your opponent's KO'd pile": ("pile", "opponent"),
}
_TESTS = {"or less": "at most", "or more": "at least", "less than or equal to": "at most"}


def _word(_: object, token: Token) -> str:
    return str(token)


def _words(_: object, *tokens: Token) -> Words:
    return list(map(str, tokens))


def _same(_: object, part: Any) -> Any:
    return part


def tested(things: Things, *tests: Test) -> Things:
    return replace(things, tests=(*things.tests, *tests))


def _in_row(row: str) -> Test:
    return Test("is", row.removeprefix("in the "))


def _span(number: str, bound: str) -> tuple[int, int]:
    return (int(number), 10**9) if bound == "or more" else (-(10**9), int(number))


def _one(who: Who) -> Who:
    if who in ("each", "target"):
        raise Stopped(who)
    return who


def _watched(things: Things) -> Things:
    """A trigger sees one thing at a time, and not where it came from."""
    if things.which in ("target", "it", "top") or things.zone != "play" or things.count > 1:
        raise Stopped("when")
    return things


@v_args(inline=True)
class Phrases(Transformer[Token, Sentence]):
    verb = change_of = facing = place = counter = lock = keyword = trait = restriction = stat = _word
    readied = card = noun = adjective = bound = comparison = row = event = meeting = playing = _word
    period = _word
    label = quantity = nouns = _words
    act = each = amount = after = trigger = _same

    def player(self, token: Token) -> Who:
        return _WHO[token]

    # Amounts.

    def number_of(self, things: Things) -> Amount:
        return Amount(1, things)

    def fixed(self, number: str) -> Amount:
        return Amount(int(number))

    def own_stat(self, _: Token, stat: str) -> Amount:
        return Amount(1, SELF, stat)

    def its_stat(self, stat: str) -> Amount:
        return Amount(1, IT, stat)

    def resources(self) -> Amount:
        return Amount(1, Things(nouns=("resource",), side="you"))

    # Noun phrases.

    def own(self, _: Token) -> Things:
        return SELF

    def numbered(self, number: str) -> Things:
        return Things("id", number=int(number))

    def it(self, *_: str) -> Things:
        return IT

    def wearer(self) -> Things:
        return Things("wearer")

    def top(self) -> Things:
        return Things("top", zone="deck")

    def whole_hand(self) -> Things:
        return Things(zone="hand")

    def every(self, things: Things) -> Things:
        return things

    def counted(self, quantity: Words, ready: str | None, things: Things) -> Things:
        first = quantity[0]
        things = tested(
            things, *[Test("is", "ready")] * bool(ready), *[Test("is", "other")] * ("other" in first)
        )
        if first == "the" and not {*things.nouns} <= {"attacker", "defender"}:
            raise Stopped(first)
        if first in ("each", "all"):
            return replace(things, count=MANY)
        if first in ("the", "your"):
            return replace(things, side="you") if first == "your" else things
        count = MANY if first == "any number of" else next((int(w) for w in quantity if w.isdecimal()), 1)
        which: Any = "target" if quantity[-1].endswith("target") else "choose"
        if which == "target" and things.zone in ("hand", "deck"):
            raise Stopped("target")
        optional, or_more = first in ("up to", "any number of"), "or more" in quantity
        return replace(things, which=which, count=count, optional=optional, or_more=or_more)

    def group(self, *parts: Any) -> Things:
        things: Things = next(part for part in parts if isinstance(part, Things))
        for part in parts:
            if part == "opposing":
                things = replace(things, side="opponent")
            elif isinstance(part, str | Test):
                things = tested(things, Test("is", part) if isinstance(part, str) else part)
            elif isinstance(part, tuple):
                things = replace(things, zone=part[0] or things.zone, side=part[1] or things.side)
        return things

    def label_test(self, name: str) -> Test:
        return Test("label", fold(name))

    def without_label(self, name: str) -> Test:
        return Test("not label", fold(name))

    def head(self, label: Test | None, nouns: Words | str | None = None, card: str | None = None) -> Things:
        if nouns == "card":
            card, nouns = "card", None
        kinds = tuple(nouns) if isinstance(nouns, list) else ()
        tests = (label,) if label else ()
        on_chain = any(noun.endswith("effect") for noun in kinds)
        return Things(nouns=kinds, tests=tests, zone="chain" if on_chain else "play", card=card is not None)

    def whose(self, token: Token) -> tuple[None, Who]:
        return None, _WHO[token]

    def zone(self, token: Token) -> tuple[Zone, Who]:
        return _ZONES[token]

    def in_row(self, row: str) -> Test:
        return _in_row(row)

    def named(self, name: str) -> Test:
        return Test("named", fold(name))

    def with_keyword(self, keyword: str) -> Test:
        return Test("with", keyword)

    def without_keyword(self, keyword: str) -> Test:
        return Test("without", keyword)

    def with_counter(self, counter: str) -> Test:
        return Test("counter", counter)

    def bounded(self, stat: str, amount: Amount, bound: str | None) -> Test:
        return self.compared(stat, bound or "equal to", amount)

    def compared(self, stat: str, comparison: str, amount: Amount) -> Test:
        return Test(_TESTS.get(comparison, comparison), stat, amount)

    # Conditions and triggers.

    def controller(self, token: Token) -> Who:
        return _WHO[token]

    def controls(self, who: Who, things: Things) -> Condition:
        return self.exists(replace(things, side=who))

    def controls_none(self, who: Who, things: Things) -> Condition:
        return Condition(replace(things, side=who), 0, 0)

    def lacks(self, things: Things) -> Condition:
        return Condition(replace(things, side="you"), 0, self.exists(things).low - 1)

    def is_so(self, things: Things, adjective: str, row: str | None) -> Condition:
        if adjective == "opposing":
            raise Stopped(adjective)
        return self.exists(tested(things, Test("is", adjective), *([_in_row(row)] if row else [])))

    def is_in(self, things: Things, row: str) -> Condition:
        return self.exists(tested(things, _in_row(row)))

    def has_counter(self, things: Things, counter: str) -> Condition:
        return self.exists(tested(things, Test("counter", counter)))

    def exists(self, things: Things) -> Condition:
        if things.which == "target":
            raise Stopped("target")
        if things.optional or things.count == MANY:
            raise Stopped("up" if things.optional else "each")
        return Condition(things, things.count)

    def has_endurance(self, who: Who, number: str, bound: str) -> Condition:
        return Condition(None, *_span(number, bound), "endurance", _one(who))

    def has_cards(self, who: Who, number: str, bound: str) -> Condition:
        return Condition(Things(zone="hand", side=_one(who)), *_span(number, bound))

    def has_initiative(self, who: Who) -> Condition:
        return Condition(measure="initiative", who=_one(who))

    def happens(self, subject: Things, event: str, other: Things | None = None) -> Trigger:
        if event == "enters play" and {*subject.nouns} - {"character", "equipment"}:
            raise Stopped("enters")
        return Trigger(event, _watched(subject), other and _watched(other))

    def plays(self, who: Who, verb: str, things: Things) -> Trigger:
        if things.which in ("self", "wearer") or things.side or who in ("target", "its"):
            raise Stopped(verb)
        kinds = {"plot twist"} if verb == "play" else {"character", "equipment"}
        if {*things.nouns} - kinds or any(t.name == "is" and t.word != "ongoing" for t in things.tests):
            raise Stopped(verb)  # it is not in play yet, so it has no row or state
        return Trigger(verb, _watched(things), who=who)

    def swings(self, who: Who, verb: str) -> Trigger:
        if verb == "pay" or who in ("target", "its"):
            raise Stopped(verb)
        return Trigger(f"{verb}s endurance", who=who)

    def moment(self, whose: Token, period: str) -> Trigger:
        return Trigger(period.split()[0], who=_WHO.get(whose, "") if "step" in period else "")
