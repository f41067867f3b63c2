"""What each rule of grammar.lark means. Lark calls the method of a rule's name with the rule's parts."""

from typing import Any, TypeAlias

from lark import Token, Transformer, v_args
from msgspec.structs import replace

from tablejudge.core.lists import fold
from tablejudge.games.vs.language.effects import (
    ACTIVATE,
    IT,
    MANY,
    SELF,
    Act,
    Amount,
    Condition,
    Power,
    Sentence,
    Stopped,
    Test,
    Things,
    Trigger,
    Until,
    Who,
    Zone,
)

Acts: TypeAlias = tuple[Act, ...]
Words: TypeAlias = list[str]
Lasting: TypeAlias = tuple[Until, int, Condition | None]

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
    "from your deck": ("deck", ""),
    "from your opponent's KO'd pile": ("pile", "opponent"),
}
_PLACES = {"row": -2, "area": -2, "hand": -1, "pile": -1, "deck": -1}
_TESTS = {"or less": "at most", "or more": "at least", "less than or equal to": "at most"}


def _word(_: object, token: Token) -> str:
    return str(token)


def _words(_: object, *tokens: Token) -> Words:
    return list(map(str, tokens))


def _same(_: object, part: Any) -> Any:
    return part


def _tested(things: Things, *tests: Test) -> Things:
    return replace(things, tests=(*things.tests, *tests))


def _in_row(row: str) -> Test:
    return Test("is", row.removeprefix("in the "))


def _number(quantity: Words) -> int:
    if quantity != ["a"] and not (len(quantity) == 1 and quantity[0].isdecimal()):
        raise Stopped(quantity[0])
    return 1 if quantity == ["a"] else int(quantity[0])


def _span(number: str, bound: str) -> tuple[int, int]:
    return (int(number), 10**9) if bound == "or more" else (-(10**9), int(number))


def _one(who: Who) -> Who:
    if who in ("each", "target"):
        raise Stopped(who)
    return who


def _guarded(guard: Act, acts: Acts) -> Acts:
    return (replace(guard, skip=len(acts)), *acts)


@v_args(inline=True)
class Meaning(Transformer[Token, Sentence]):
    verb = change_of = facing = place = counter = lock = keyword = trait = restriction = stat = _word
    readied = card = noun = adjective = bound = comparison = row = event = meeting = playing = _word
    period = _word
    label = quantity = nouns = _words
    act = each = amount = after = trigger = _same

    # Sentences.

    def start(self, label: Words | None, sentence: Sentence) -> Sentence:
        if not label:
            return sentence
        return replace(sentence, label=label[0].rstrip(" :"), boost=int(label[1]) if label[1:] else 0)

    def bare_label(self, label: Words) -> Sentence:
        return self.start(label, Sentence("plain"))

    def bare_boost(self, number: str) -> Sentence:
        return self.bare_label(["boost", number])

    def plain(self, acts: Acts) -> Sentence:
        return Sentence("plain", Power(acts=acts))

    def payment(self, costs: Acts, acts: Acts) -> Sentence:
        return Sentence("payment", Power(costs=costs, acts=acts))

    def triggered(self, trigger: Trigger, acts: Acts) -> Sentence:
        return Sentence("trigger", Power(acts=acts, trigger=trigger))

    def during(self, condition: Condition, acts: Acts) -> Sentence:
        return Sentence("while", Power(acts=acts, conditions=(condition,)))

    def extra_cost(self, *parts: Any) -> Sentence:
        return Sentence("extra cost", Power(costs=parts[-1]))

    def only_during(self, *parts: Any) -> Sentence:
        return Sentence("limit", Power(parts[0], moment=parts[-1]))

    def only_if(self, *parts: Any) -> Sentence:
        return Sentence("limit", Power(parts[0], conditions=(parts[-1],)))

    def only_once(self, *parts: Any) -> Sentence:
        return Sentence("limit", Power(parts[0], once=True))

    def use(self, verb: Token, *_: Token) -> str:
        return str(verb)

    def only_wearer(self, things: Things) -> Sentence:
        return Sentence("wearer", things=things)

    def guarded(self, condition: Condition, acts: Acts) -> Acts:
        return _guarded(Act("if", condition=condition), acts)

    def if_did(self, acts: Acts) -> Acts:
        return _guarded(Act("if did"), acts)

    def if_lacking(self, things: Things, acts: Acts) -> Acts:
        return self.guarded(self.lacks(things), acts)

    def acts(self, *parts: Acts) -> Acts:
        """In "X gets +1 ATK and range this turn", the subject carries forward and the duration back."""
        acts = [act for part in parts for act in part]
        for at in range(1, len(acts)):
            before = acts[at - 1]
            if acts[at].verb == before.verb == "give" and not acts[at].things and before.things:
                chosen = before.things.which in ("target", "choose")
                acts[at] = replace(acts[at], things=IT if chosen else before.things)
        for at in reversed(range(len(acts) - 1)):
            act, after = acts[at : at + 2]
            if act.verb == after.verb == "give" and after.things in (act.things, IT):
                if not (act.until or act.condition):
                    act = replace(act, until=after.until, source=after.source, condition=after.condition)
                if (act.word, after.word) == ("ATK", "DEF") and not act.amount.things:
                    act = replace(act, amount=replace(after.amount, n=act.amount.n))
                acts[at] = act
        return tuple(
            replace(a, skip=len(acts) - at - 1) if a.verb == "may" else a for at, a in enumerate(acts)
        )

    # Who does what.

    def player(self, token: Token) -> Who:
        return _WHO[token]

    def player_deed(self, who: Who, acts: Acts) -> Acts:
        each: tuple[Who, ...] = ("you", "opponent") if who == "each" else (who,)
        return tuple(replace(act, who=one) for one in each for act in acts)

    def player_may(self, who: Who, acts: Acts) -> Acts:
        if who == "each":
            raise Stopped("may")
        return self.player_deed(who, (Act("may"), *acts))

    def subject_change(self, things: Things, acts: Acts) -> Acts:
        return (replace(acts[0], things=things),)

    def defend(self, things: Things) -> Acts:
        return (Act("defend", things),)

    def locked(self, who: Who, lock: str) -> Acts:
        what = "name" if "name" in lock else "hand" if "hand" in lock else "all"
        return self.player_deed(who, (Act("lock", word=what),))

    def count_as(self, name: str) -> Acts:
        return (Act("count as", word=fold(name)),)

    def team_up(self, *teams: str) -> Acts:
        return (Act("team up", word=" ".join(map(fold, teams))),)

    def simple(self, verb: str, things: Things) -> Acts:
        if verb == "reveal" and things.card and things.zone == "play":
            things = replace(things, zone="hand")
        return (Act(verb, things),)

    def activate(self) -> Acts:
        return (ACTIVATE,)

    def discard(self, things: Things) -> Acts:
        if things.which not in ("choose", "all", "it"):
            raise Stopped("discard")
        return (Act("discard", replace(things, zone="hand")),)

    def discard_randomly(self, things: Things) -> Acts:
        if things.tests or things.nouns or things.which != "choose":
            raise Stopped("random")
        return (Act("discard at random", amount=Amount(things.count)),)

    def send(self, things: Things, place: str) -> Acts:
        words = place.split()
        return (Act("send", things, words[1] if " of " in place else words[_PLACES[words[-1]]]),)

    def attach(self, things: Things, wearer: Things) -> Acts:
        return Act("host", _tested(wearer, Test("is", "unequipped"))), Act("attach", things)

    def banish(self, things: Things) -> Acts:
        return (Act("send", things, "removed"),)

    def withdraw(self, things: Things) -> Acts:
        return (Act("withdraw", things),)

    def add_counters(self, quantity: Words, counter: str, things: Things) -> Acts:
        return (Act("add", things, counter, Amount(_number(quantity))),)

    def remove_counters(self, quantity: Words, counter: str, things: Things) -> Acts:
        return (Act("remove", things, counter, Amount(_number(quantity))),)

    def turn(self, things: Things, facing: str) -> Acts:
        return (Act(facing, things),)

    def control(self, things: Things, lasting: Lasting | None) -> Acts:
        until, source, condition = lasting or ("", 0, None)
        if condition:
            raise Stopped("while")
        return (Act("control", things, until=until, source=source),)

    def draw(self, quantity: Words, each: Things | None) -> Acts:
        return (Act("draw", amount=Amount(_number(quantity), each)),)

    def endurance(self, verb: str, number: str, each: Things | None) -> Acts:
        return (Act(verb, amount=Amount(int(number), each)),)

    def endurance_equal(self, verb: str, amount: Amount) -> Acts:
        return (Act(verb, amount=amount),)

    def search(self, things: Things) -> Acts:
        found = replace(things, which="choose", zone="deck", optional=True)
        return Act("search", found), Act("shuffle")

    def shuffle(self) -> Acts:
        return (Act("shuffle"),)

    def choose_teams(self) -> Acts:
        return (Act("name team", Things("choose", 2, zone="teams")),)

    def choose(self, things: Things) -> Acts:
        if things.zone in ("hand", "deck"):
            raise Stopped("choose")
        return (Act("choose", things),)

    def bonus(self, number: str, stat: str, each: Things | None, lasting: Lasting | None) -> Acts:
        if stat == "cost":
            raise Stopped(stat)
        return (replace(self.grant(stat, lasting)[0], amount=Amount(int(number), each)),)

    def grant(self, word: str, lasting: Lasting | None = None) -> Acts:
        until, source, condition = lasting or ("", 0, None)
        return (Act("give", word=word, until=until, source=source, condition=condition),)

    def duration(self, first: Token, source: str = "", *_: Token) -> Lasting:
        if first == "while":
            return "source", int(source or 0), None
        return "attack" if first == "this attack" else "turn", 0, None

    def provided(self, *parts: Any) -> Lasting:
        return "", 0, parts[-1]

    def provided_so(self, *parts: Any) -> Lasting:
        return self.provided(self.is_so(IT, parts[-1], None))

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
        things = _tested(
            things, *[Test("is", "ready")] * bool(ready), *[Test("is", "other")] * ("other" in first)
        )
        if first == "the" and not {*things.nouns} <= {"attacker", "defender"}:
            raise Stopped(first)
        if first in ("each", "all", "the", "your"):
            return replace(things, side="you") if first == "your" else things
        count = MANY if first == "any number of" else next((int(w) for w in quantity if w.isdecimal()), 1)
        which: Any = "target" if quantity[-1].endswith("target") else "choose"
        if which == "target" and things.zone in ("hand", "deck"):
            raise Stopped("target")
        return replace(things, which=which, count=count, optional=first in ("up to", "any number of"))

    def group(self, *parts: Any) -> Things:
        things: Things = next(part for part in parts if isinstance(part, Things))
        for part in parts:
            if part == "opposing":
                things = replace(things, side="opponent")
            elif isinstance(part, str | Test):
                things = _tested(things, Test("is", part) if isinstance(part, str) else part)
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
        return Condition(replace(things, side="you"), 0, things.count - 1)

    def is_so(self, things: Things, adjective: str, row: str | None) -> Condition:
        if adjective == "opposing":
            raise Stopped(adjective)
        return self.exists(_tested(things, Test("is", adjective), *([_in_row(row)] if row else [])))

    def is_in(self, things: Things, row: str) -> Condition:
        return self.exists(_tested(things, _in_row(row)))

    def has_counter(self, things: Things, counter: str) -> Condition:
        return self.exists(_tested(things, Test("counter", counter)))

    def exists(self, things: Things) -> Condition:
        if things.which == "target":
            raise Stopped("target")
        return Condition(things, things.count)

    def has_endurance(self, who: Who, number: str, bound: str) -> Condition:
        return Condition(None, *_span(number, bound), "endurance", _one(who))

    def has_cards(self, who: Who, number: str, bound: str) -> Condition:
        return Condition(Things(zone="hand", side=_one(who)), *_span(number, bound))

    def has_initiative(self, who: Who) -> Condition:
        return Condition(measure="initiative", who=_one(who))

    def happens(self, subject: Things, event: str, other: Things | None = None) -> Trigger:
        return Trigger(event, subject, other)

    def plays(self, who: Who, verb: str, things: Things) -> Trigger:
        return Trigger(verb, things, who=who)

    def swings(self, who: Who, verb: str) -> Trigger:
        if verb == "pay":
            raise Stopped(verb)
        return Trigger(f"{verb}s endurance", who=who)

    def moment(self, whose: Token, period: str) -> Trigger:
        return Trigger(period.split()[0], who=_WHO.get(whose, "") if "step" in period else "")
