"""Binding the parts of an instruction: each choice gets a name, and each "it" or "that" the name it means."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from msgspec.structs import astuple, replace

from tablejudge.games.vs.language.antecedents import Antecedent, Antecedents
from tablejudge.games.vs.language.meaning import (
    AFFECTED,
    ATTACKING_PLAYER,
    DEFENDING_PLAYER,
    OPPONENT,
    OUTER,
    SELF,
    THIS,
    WEARER,
    YOU,
    AllOf,
    AnyOf,
    Both,
    Bound,
    Choose,
    ChooseNumber,
    ChooseWords,
    Chosen,
    Compare,
    Controller,
    Count,
    Counters,
    Done,
    Event,
    Every,
    Exists,
    Fits,
    Has,
    HasKeyword,
    In,
    Instruction,
    Is,
    Named,
    Node,
    Not,
    Number,
    Related,
    Relation,
    Test,
    Things,
    Times,
    Typed,
    Uncover,
    WordCount,
    Words,
    WordsOf,
    Zone,
    nodes,
)
from tablejudge.games.vs.language.syntax import (
    ACTOR,
    OWN_NAME,
    SUBJECT,
    DidSo,
    Either,
    EndOfDeck,
    Mention,
    Part,
    Phrase,
    Some,
    SomeNumber,
    SomeWord,
    ThatMany,
    ThatWord,
)
from tablejudge.games.vs.language.words import Stopped

_PLAYERS = (OPPONENT, ATTACKING_PLAYER, DEFENDING_PLAYER)
_INVERSE: dict[Relation, Relation] = {
    "attacking": "defending against",
    "defending against": "attacking",
    "in combat with": "in combat with",
    "protecting": "protected by",
}
_UNSEEN_ZONES = frozenset({"hand", "deck", "row"})
_WEARER = Antecedent(WEARER, frozenset({"character", "named"}), (Is("equipped"),))


class PhraseBinder:
    """One for each card, used on its text from first word to last."""

    def __init__(self, own: Antecedent, own_name: Things) -> None:
        self.known, self.own_name = Antecedents(own), own_name
        self.counts: Counter[str] = Counter()
        self.actor: Things = YOU
        self.subject: Things = SELF
        self.x: Part = None
        self.last = ""
        """The name of the instruction that "if you do" asks about."""
        self.before: list[Instruction] = []
        """The choices that the present instruction needs first."""
        self.targets: list[Instruction] = []
        self.choosing = True
        """False in a test or a continuous power, where "a character" is any character."""
        self.wants_object = False
        self.depth = 0
        """How many noun phrases the present part is inside."""
        self.in_a_condition = False
        self.counter = ""
        """The kind that "that counter" means."""
        self.related = False
        """Whether "with greater cost" compares with a thing that this one is related to."""
        self._targeted: dict[int, tuple[Some, Things]] = {}
        self._binders: dict[type, Callable[[Any], Any]] = {
            Bound: self._constant,
            Phrase: self.every,
            Some: self._some,
            Mention: self._mention,
            Controller: self._controller,
            EndOfDeck: self._end_of_deck,
            SomeNumber: self._some_number,
            Number: self._number,
            Related: self._related,
            Fits: self._fits,
            Exists: self._exists,
            Count: self._count,
            Times: lambda times: replace(times, event=self._past_event(times.event)),
            ThatWord: self._that_word,
            ThatMany: lambda many: self.known.amount(many.of),
            DidSo: self._did_so,
            SomeWord: self._some_word,
            Both: self._both,
            Counters: self._counters,
            WordCount: self._word_count,
            WordsOf: self._words_of,
            Has: self._has,
            Either: self._either,
            tuple: lambda parts: tuple([self.bind(part) for part in parts]),
            **dict.fromkeys((Is, Typed, HasKeyword, Named), lambda part: part),
        }

    def bind(self, part: Part) -> Any:
        if binder := self._binders.get(type(part)):
            return binder(part)
        if isinstance(part, Node):
            return self.fields(part)
        return part

    def fields(self, node: Node) -> Any:
        values = [self.bind(value) if isinstance(value, Node | tuple) else value for value in astuple(node)]
        return type(node)(**dict(zip(node.__struct_fields__, values, strict=True)))

    def new_name(self, kind: str) -> str:
        self.counts[kind] += 1
        return f"{kind} {self.counts[kind]}"

    @contextmanager
    def using(self, **settings: Any) -> Iterator[None]:
        before = {name: getattr(self, name) for name in settings}
        vars(self).update(settings)
        try:
            yield
        finally:
            vars(self).update(before)

    def test(self, test: Part) -> Any:
        if test is None:
            return None
        with self.using(choosing=False, wants_object=False, in_a_condition=True):
            return self.bind(test)

    def speak_of(self, antecedent: Antecedent) -> Things:
        if not self.depth:
            self.known.things.append(replace(antecedent, earlier=False) if antecedent.earlier else antecedent)
        return antecedent.things

    def introduce(self, things: Things, phrase: Phrase, plural: bool) -> Things:
        if "player" in phrase.nouns:
            self.known.players.append(things)
        else:
            self.known.things.append(Antecedent(things, phrase.nouns, phrase.tests, phrase.whose, plural))
        return things

    def _constant(self, bound: Bound) -> Things:
        things = self.actor if bound is ACTOR else self.subject if bound is SUBJECT else bound
        things = self.own_name if bound is OWN_NAME else things
        if bound is OUTER and not self.related:
            return self.known.thing(Mention("latest"), in_play=True).things
        if bound in _PLAYERS:
            self.known.players.append(bound)
        elif bound is not SUBJECT and (things in (SELF, self.own_name) or things is WEARER):
            self.speak_of(_WEARER if things is WEARER else replace(self.known.own, things=things))
        elif bound.name[0] == "#":
            self.speak_of(Antecedent(bound, frozenset({"named"})))
        return things

    def _mention(self, mention: Mention) -> Things:
        if mention.word == "player":
            return self.known.player()
        if mention.word == "the rest":
            self.known.result(Phrase(done="show"))
            return self.speak_of(Antecedent(Bound("rest"), frozenset({"card"}), plural=True))
        return self.speak_of(self.known.thing(mention, self.wants_object))

    def _controller(self, controller: Controller) -> Things:
        with self.using(wants_object=True):
            player = replace(controller, of=self.bind(controller.of))
        if not self.depth:
            self.known.players.append(player)
        return player

    def every(self, phrase: Phrase, anywhere: bool = False, own_choice: bool = False) -> Every:
        """With `own_choice`, its controller is choosing, and can see which face-down resources fit."""
        with self.using(wants_object=False):
            whose, among = self.bind(phrase.whose), self.bind(phrase.among)
        if phrase.done:
            among = self.known.result(phrase).things
        other = Not(Related("being", Mention("other")))
        than = None
        if other in phrase.tests:
            than = OUTER if self.related else self.known.other_than(phrase, self.in_a_condition)
        this = Antecedent(THIS, phrase.nouns)
        self.known.things.append(this)
        with self.using(choosing=False, wants_object=False, depth=self.depth + 1):
            tests = [
                Not(Related("being", than)) if than and one == other else self.bind(one)
                for one in phrase.tests
            ]
        self.known.things = [one for one in self.known.things if one is not this]
        noun, zones = phrase.noun, phrase.zones
        if In("play") in tests and not zones:
            tests.remove(In("play"))
            noun, zones = "" if noun == "card" else noun, ("play",)
        if not zones and not (among or anywhere) and (noun != "card" or whose):
            noun, zones = "" if noun == "card" else noun, ("play",)
        unseen = ("any resource" in phrase.nouns or "row" in zones) and own_choice
        if not unseen and _may_be_face_down(noun, zones):
            tests = _only_if_public(tests)
        return Every(noun, tuple(tests), zones, whose, among)

    def _some(self, some: Some) -> Things:
        if id(some) in self._targeted:  # as when "+1/-1 for each ..." counts the same thing twice
            return self._targeted[id(some)][1]
        phrase = some.phrase
        if not (some.target or some.chosen or self.choosing):
            return self.every(phrase)
        if phrase.noun == "card" and not (phrase.zones or phrase.among or phrase.done or phrase.whose):
            phrase = replace(phrase, done="show")
        by = YOU if some.target else (not phrase.done and phrase.by) or self.actor
        least, most = self.bind(some.least), self.bind(some.most)
        own = not some.target and phrase.whose is not None and self.bind(phrase.whose) == by
        things = self.every(phrase, own_choice=own)
        if "row" in things.zones and things.whose != by:
            raise Stopped("resource row")
        name = self.new_name("target" if some.target else "choice")
        hidden = own and "any resource" in phrase.nouns and any(map(_reads_the_card, things.tests))
        unseen = not (some.target or _UNSEEN_ZONES.isdisjoint(things.zones))
        secret = hidden or unseen or bool(things.among and things.tests)
        limit, goal = self.test(phrase.limit), self.test(phrase.goal)
        choose = Choose(name, things, least, most, by, some.target, phrase.random, secret, None, limit, goal)
        (self.targets if some.target else self.before).append(choose)
        if some.target:
            self._targeted[id(some)] = some, Bound(name)
        if most != 1 and "player" not in phrase.nouns:
            self.known.amounts.append(("things", Count(Bound(name))))
        if phrase.among and not self.known.about(things.among or SELF).plural:
            raise Stopped("of")
        if phrase.among and not phrase.nouns:
            phrase = replace(phrase, nouns=self.known.about(things.among or SELF).nouns)
        return self.introduce(Bound(name), phrase, most != 1)

    def _end_of_deck(self, cards: EndOfDeck) -> Things:
        if not self.choosing:
            raise Stopped(cards.end)
        count, whose, name = self.bind(cards.count), self.bind(cards.whose), self.new_name("cards")
        self.before.append(Uncover(name, whose, count, cards.end))
        return self.introduce(Bound(name), Phrase(nouns=frozenset({"card"})), count != 1)

    def _that_word(self, word: ThatWord) -> Words:
        words = self.known.word(word.quality)
        gathered = word.each_time and not self.choosing and isinstance(words, Chosen)
        return Chosen(f"all {cast(Chosen, words).name}") if gathered else words

    def _some_word(self, word: SomeWord) -> Chosen:
        name = self.new_name(word.quality)
        self.before.append(ChooseWords(name, word.quality, by=self.bind(word.chooser)))
        return Chosen(name)

    def _both(self, both: Both) -> Both:
        """In "hunted characters and characters adjacent to them", the second part speaks of the first."""
        found: list[Things] = []
        for part in both.parts:
            found.append(self.bind(part))
            if isinstance(phrase := cast(Part, part), Phrase) and not self.depth:
                self.introduce(found[-1], phrase, plural=True)
        return Both(tuple(found))

    def _counters(self, counters: Counters) -> Any:
        self.counter = counters.kind
        return self.fields(counters)

    def _words_of(self, words: WordsOf) -> WordsOf:
        """A face-down resource lends nobody its name."""
        things = self.bind(words.things)
        if isinstance(things, Every) and not things.among and _may_be_face_down(things.noun, things.zones):
            things = replace(things, tests=tuple(dict.fromkeys((Is("public"), *things.tests))))
        return replace(words, things=things)

    def _has(self, has: Has) -> Any:
        if not isinstance(getattr(has.words, "things", None), Phrase):
            return self.fields(has)
        with self.using(related=True):  # "that shares a name with another card"
            return self.fields(has)

    def _word_count(self, count: WordCount) -> WordCount:
        words = self.bind(count.words)
        if isinstance(words, WordsOf) and isinstance(words.things, Every) and not self.depth:
            self.known.words.append((words.quality, words))
        return WordCount(words)

    def _some_number(self, number: SomeNumber) -> Number:
        name = self.new_name("number")
        self.before.append(ChooseNumber(name, self.bind(number.least), self.bind(number.most), self.actor))
        return Number(name)

    def _number(self, number: Number) -> Any:
        if number.name != "x" or self.x is None:
            return number
        x = self.x
        with self.using(x=None, wants_object=False):
            return self.bind(x)

    def _related(self, related: Related) -> Related:
        other, loose = related.things, related.relation in ("being", "from")
        with self.using(depth=self.depth + 1, wants_object=False, related=self.related or not loose):
            return replace(related, things=self.anywhere(other) if loose else self.bind(other))

    def anywhere(self, things: Part, own_choice: bool = False) -> Any:
        """Of things that are tried against a description, wherever they have got to."""
        if not isinstance(things, Phrase):
            return self.bind(things)
        every = self.every(things, anywhere=True, own_choice=own_choice)
        return replace(every, noun="") if every.noun == "card" and not every.zones else every

    def _fits(self, fits: Fits) -> Fits:
        things, test = self.bind(fits.things), fits.test
        with self.using(depth=self.depth + 1):
            bound = self.bind(test)
        if things == AFFECTED and isinstance(bound, Related) and bound.relation in _INVERSE:
            phrase: Part = cast(Related, test).things  # which "that defender" can mean, in this sentence
            if isinstance(phrase, Phrase) and isinstance(bound.things, Every) and OUTER not in nodes(phrase):
                others = replace(
                    bound.things, tests=(*bound.things.tests, Related(_INVERSE[bound.relation], things))
                )
            elif isinstance(phrase, Phrase):
                others = Every("character", (Related(_INVERSE[bound.relation], things),))
            else:
                return Fits(things, bound, fits.each)
            self.known.things.append(
                Antecedent(others, phrase.nouns, phrase.tests, phrase.whose, passing=True)
            )
        return Fits(things, bound, fits.each)

    def _exists(self, exists: Exists) -> Exists:
        phrase: Part = exists.things
        things = self.bind(phrase)
        if (
            isinstance(things, Every) and things.among and not self.depth
        ):  # "If you revealed a card, put it ..."
            self.speak_of(replace(self.known.result(phrase), done=""))
        return Exists(things)

    def _count(self, count: Count) -> Count:
        part: Part = count.things
        if isinstance(part, Some) and not part.target:  # "exactly one character", which "it" then means
            return Count(self.introduce(self.every(part.phrase), part.phrase, plural=False))
        with self.using(in_a_condition=self.in_a_condition and not self.choosing):
            return Count(self.bind(part))

    def _past_event(self, event: Event) -> Event:
        with self.using(depth=self.depth + 1, in_a_condition=True):
            return replace(event, subject=self.anywhere(event.subject), other=self.anywhere(event.other))

    def _did_so(self, _: DidSo) -> Done:
        if not self.last:
            raise Stopped("do")
        return Done(self.last)

    def _either(self, either: Either) -> None:
        raise Stopped("or")


def _may_be_face_down(noun: str, zones: tuple[Zone, ...]) -> bool:
    return "row" in zones or (zones == ("play",) and noun in ("", "resource"))


def _reads_the_card(test: Test) -> bool:
    if isinstance(test, AnyOf | AllOf):
        return any(map(_reads_the_card, test.tests))
    return (
        _reads_the_card(test.test)
        if isinstance(test, Not)
        else isinstance(test, Typed | HasKeyword | Has | Compare)
    )


def _only_if_public(tests: list[Test]) -> list[Test]:
    """A face-down resource has no type, name or cost that anyone could test."""

    def branch(test: Test) -> Test:
        parts = _only_if_public([*test.tests] if isinstance(test, AllOf) else [test])
        return parts[0] if len(parts) == 1 else AllOf(tuple(parts))

    if any(_reads_the_card(test) for test in tests if not isinstance(test, AnyOf)):
        return [Is("public"), *tests]
    return [AnyOf(tuple(map(branch, test.tests))) if isinstance(test, AnyOf) else test for test in tests]
