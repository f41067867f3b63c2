"""From all of a card's text to its keywords, its abilities and the way in which it is played."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablejudge.core.lists import fold
from tablejudge.games.vs.language import sense
from tablejudge.games.vs.language.antecedents import Antecedent, Antecedents
from tablejudge.games.vs.language.binding import Binder, names_given, names_in
from tablejudge.games.vs.language.grammar import GRAMMAR
from tablejudge.games.vs.language.joining import (
    Line,
    replaced,
    trigger_in,
    with_search_finished,
    with_sentence,
)
from tablejudge.games.vs.language.meaning import (
    ANYWHERE,
    COSMIC,
    GRANTER,
    SELF,
    SHIFT,
    YOU,
    Ability,
    Act,
    AllOf,
    AnyOf,
    Apply,
    CardType,
    Change,
    Choose,
    ChooseNumber,
    Compare,
    Counters,
    During,
    Enters,
    Event,
    Every,
    Fits,
    If,
    In,
    Instruction,
    Instructions,
    Is,
    Keyword,
    Points,
    Power,
    Price,
    RemoveCounters,
    Replacement,
    Require,
    Rule,
    Test,
    Things,
    Trigger,
    Zone,
    all_of,
    nodes,
)
from tablejudge.games.vs.language.syntax import (
    OWN_NAME,
    About,
    Copies,
    EquipOnly,
    ExtraCost,
    Instead,
    Keywords,
    Label,
    Lasts,
    Limit,
    OtherCost,
    Otherwise,
    Part,
    Parts,
    Payment,
    Sentence,
    SpendOnly,
    When,
    Where,
)
from tablejudge.games.vs.language.words import Name, Stopped, Vocabulary, joined, split

_LONGEST_SENTENCE = 90
_OWN_EVENTS = ("plays", "recruits", "discards", "rallies")
_LABEL_TESTS: dict[str, Test] = {
    "cosmic": Compare(Counters(SELF, COSMIC), ">=", 1),  # CR-51
    "cosmic surge": Compare(Counters(SELF, COSMIC), ">=", 1),  # VL-22
    "insanity": Fits(YOU, Is("insane")),  # VL-25
    "boost": Fits(SELF, Is("boosted")),  # CR-49
}


class Text(Struct, frozen=True):
    """All of a card's text. If reading `stopped` at a word, only the lines that were understood are here."""

    keywords: frozenset[str] = frozenset()
    abilities: tuple[Ability, ...] = ()
    play: Power = Power()
    boost: Power | None = None
    other_cost: Power | None = None
    """What may be paid in place of the recruit cost (VL-27)."""
    wearer: Things | None = None
    copies: int = 0
    stopped: str = ""
    context: str = ""
    unread: tuple[str, ...] = ()


def read(
    text: str, kind: CardType | None, names: tuple[str, ...], vocabulary: Vocabulary, guess: bool
) -> Text:
    """`names` are what the card calls itself. With `guess`, a name need not be in the vocabulary."""
    reader = _Reader(kind, names, vocabulary, guess)
    for line in filter(str.strip, text.splitlines()):
        reader.line(line.strip())
    if reader.text.stopped and (variant := vocabulary.variant_of(names, text)):
        return read(text, kind, (*names, variant), vocabulary, guess)
    return reader.finish()


def by_hand(text: str, vocabulary: Vocabulary) -> Power:
    """Instructions that a player gives for a manual card. Raises `Stopped`."""
    found = read(text, "plot twist", (), vocabulary, guess=True)
    if found.stopped:
        raise Stopped(found.stopped)
    if found.play.choices:
        raise Stopped("target")
    if found != Text(play=Power(found.play.text, effect=found.play.effect, in_attack=found.play.in_attack)):
        raise Stopped(text)
    if not found.play.effect:
        raise Stopped(text)
    return found.play


class _Reader:
    def __init__(
        self,
        kind: CardType | None,
        names: tuple[str, ...],
        vocabulary: Vocabulary,
        guess: bool,
        own: Things = SELF,
    ) -> None:
        self.kind, self.names, self.vocabulary, self.guess = kind, names, vocabulary, guess
        nouns = {"character": ("character", "named"), "equipment": ("equipment",)}.get(
            kind or "", ("resource", kind or "")
        )
        self.binder = Binder(Antecedent(SELF, frozenset(nouns)), own, self._quoted)
        self.own = {
            fold(name): Name(vocabulary.spelling(name), _qualities(vocabulary, name), own=True)
            for name in names
        }
        self.text = Text()
        self.ongoing = kind != "plot twist"
        self.playing = self.binder.known
        """What the playing of the card has spoken of."""
        self.kept = Antecedents(self.playing.own)
        """What one power has chosen, for the others to speak of."""

    def line(self, line: str) -> None:
        before = self.text
        try:
            for part in self._lines(line):
                self._bind(part)
            text = self.text
            sense.check((text.play, text.abilities[len(before.abilities) :]))
        except Stopped as stop:
            first = before.stopped
            self.text = replace(
                before,
                keywords=self.text.keywords,
                stopped=first or stop.word,
                context=before.context if first else stop.context,
                unread=(*before.unread, line),
            )

    def _sentences(self, line: str) -> Iterator[tuple[str, Sentence]]:
        for name in self.names:
            line = line.replace(name, f'"{name}"') if name in line and _is_odd(name) else line
        words: list[str] = []
        for word in [*split(line), "."]:
            if word not in (".", "!"):
                words.append(word)
            elif words:
                if len(words) > _LONGEST_SENTENCE:
                    raise Stopped(words[_LONGEST_SENTENCE])
                yield joined(words), self._sentence(words)
                words = []

    def _sentence(self, words: list[str]) -> Sentence:
        """A word of the grammar, such as "Other", begins a guessed name only if nothing else will do."""
        if self.guess:
            with suppress(Stopped):
                return _parse(tuple(words), self._names(words, lambda word: not GRAMMAR.knows(word)))
        return _parse(tuple(words), self._names(words, lambda _: self.guess))

    def _names(
        self, words: list[str], guess: Callable[[str], bool]
    ) -> tuple[tuple[int, tuple[tuple[int, Name], ...]], ...]:
        starts = (at for at, word in enumerate(words) if not word.islower() and word[0] not in ",+-/>:")
        found = ((at, self.vocabulary.find(words, at, self.own, guess(words[at]))) for at in starts)
        return tuple((at, tuple(names)) for at, names in found if names)

    def _lines(self, line: str) -> list[Line]:
        """Gather a line's sentences into powers, and take note of those that stand alone."""
        found: list[Line] = []
        labels: tuple[Label, ...] = ()
        for text, sentence in self._sentences(line):
            if sentence.labels:
                for earlier in () if self.ongoing else found:
                    earlier.at_once = True
                labels = self._labels(sentence.labels)
            body, last = sentence.body, found[-1] if found and not sentence.labels else None
            is_power = last is not None and (last.costs is not None or trigger_in(last.parts) is not None)
            if isinstance(body, Keywords) and not any(label.word in _LABEL_TESTS for label in labels):
                self.text = replace(self.text, keywords=self.text.keywords | {*body.words})
            elif isinstance(body, Keywords):
                gains = tuple(Lasts(Keyword(word)) for word in body.words)
                found.append(Line(text, labels, (About(SELF, gains),)))
            elif isinstance(body, Copies):
                self.text = replace(self.text, copies=body.most)
            elif isinstance(body, Payment):
                found.append(Line(text, labels, body.instructions, body.costs))
            elif isinstance(body, Limit) and body.using and last and is_power:
                last.limits, last.text = (*last.limits, body), f"{last.text}. {text}"
            elif isinstance(body, Limit | ExtraCost | OtherCost | EquipOnly):
                found.append(Line(text, labels, (body,)))
            elif last and (
                is_power or isinstance(body, Otherwise | Instead | SpendOnly) or self._runs_on(last, body)
            ):
                last.parts, last.text = with_sentence(last, body), f"{last.text}. {text}"
            elif isinstance(body, Instead) and not self.ongoing:
                found.append(Line(text, labels, (body,)))
            elif isinstance(body, Otherwise | Instead | SpendOnly):
                raise Stopped(text.split()[0], text)
            elif body:
                found.append(Line(text, labels, body))
        return found

    def _runs_on(self, last: Line, body: Parts) -> bool:
        if isinstance(last.parts[0], Limit | ExtraCost | OtherCost | EquipOnly):
            return False
        return not self.ongoing or trigger_in(body) is None

    def _labels(self, labels: tuple[Label, ...]) -> tuple[Label, ...]:
        words = {label.word for label in labels}
        self.ongoing = self.ongoing or "ongoing" in words
        self.text = replace(self.text, keywords=self.text.keywords | words)
        return labels

    def _bind(self, line: Line) -> None:
        binder, first = self.binder, line.parts[0] if line.parts else None
        binder.text, binder.targets, binder.continuous, binder.choosing = f"{line.text}.", [], False, True
        binder.known = self.playing
        if costs := next((label.costs for label in line.labels if label.word == "boost"), None):
            self._boost(costs)
        tests = [_LABEL_TESTS[label.word] for label in line.labels if label.word in _LABEL_TESTS]
        if isinstance(first, Limit | ExtraCost | OtherCost | EquipOnly):
            if line.labels and (tests or (isinstance(first, Limit) and first.using)):
                raise Stopped(line.labels[0].word)  # the label would be lost
            self._way_of_playing(first)
        elif line.costs is not None:
            binder.known, binder.last = self.kept.copy(), ""
            self._add(self._payment(line, tests))
            self._keep(binder.known, only=("remove",))
        elif (line.at_once or not self.ongoing) and not _is_about_playing(line.parts):
            self._effect(line, tests)
        else:
            binder.known = self.kept.copy()
            self._abilities(line, tests)

    def _way_of_playing(self, part: Part) -> None:
        binder, text, play = self.binder, self.text, self.text.play
        if isinstance(part, Limit):
            self.text = replace(text, play=self._limited(play, (part,)))
        elif isinstance(part, EquipOnly):
            with binder.using(choosing=False):
                self.text = replace(text, wearer=binder.anywhere(part.wearer))
        elif isinstance(part, ExtraCost):
            self.text = replace(text, play=replace(play, costs=play.costs + binder.costs(part.costs)))
        else:
            other = Power(binder.text, costs=binder.costs(part.costs), condition=binder.test(part.test))
            self.text = replace(text, other_cost=other)
        self._keep(self.playing)

    def _boost(self, costs: Parts) -> None:
        if not self.text.boost:
            self.text = replace(self.text, boost=_finished(Power(costs=self.binder.costs(costs))))
            self._keep(self.playing)

    def _effect(self, line: Line, tests: list[Test]) -> None:
        """A plot twist's lines make one effect between them."""
        binder, play, parts = self.binder, self.text.play, with_search_finished(line.parts)
        if isinstance(parts[0], Instead) and not parts[0].usual:
            return self._effect_instead(parts[0], tests)
        effect, targets = binder.block(parts), tuple(binder.targets)
        if test := all_of(*tests):
            effect, targets = (If(test, effect),), (If(test, targets),) if targets else ()
        text = f"{play.text} {binder.text}".strip()
        self.text = replace(
            self.text,
            play=replace(play, text=text, choices=play.choices + targets, effect=play.effect + effect),
        )
        self._keep(self.playing)

    def _effect_instead(self, instead: Instead, tests: list[Test]) -> None:
        """A boost that says "instead" takes the place of the last instruction."""
        play, test = self.text.play, all_of(*tests, self.binder.test(instead.test))
        last = play.effect[-1] if play.effect else None
        then = self.binder.block(instead.instructions)
        if not (test and last) or type(last) is not type(then[-1]) or self.binder.targets:
            raise Stopped("instead")
        effect = (*play.effect[:-1], If(test, then, (last,)))
        self.text = replace(
            self.text, play=replace(play, text=f"{play.text} {self.binder.text}", effect=effect)
        )

    def _payment(self, line: Line, tests: list[Test]) -> Power:
        binder = self.binder
        costs = binder.costs(line.costs or ())
        effect = binder.block(with_search_finished(line.parts))
        power = Power(binder.text, tuple(binder.targets), costs, effect, all_of(*tests))
        power = _finished(self._limited(power, line.limits))
        discarded = any(
            isinstance(cost, Act) and cost.verb == "discard" and _includes_self(cost.things) for cost in costs
        )
        required = [cost.test for cost in costs if isinstance(cost, Require)]
        if any(
            isinstance(cost, RemoveCounters) and (cost.things, cost.kind) == (SELF, SHIFT) for cost in costs
        ):
            required.append(Fits(SELF, Is("shifted")))
        return replace(power, zones=("hand",) if discarded else self._zones(power.condition, *required))

    def _limited(self, power: Power, limits: tuple[Limit, ...]) -> Power:
        for limit in limits:
            with self.binder.using(known=self.kept.copy()):
                tests, times = map(self.binder.test, (limit.tests, limit.times))
            power = replace(
                power, condition=all_of(power.condition, *tests), timing=all_of(power.timing, *times)
            )
            power = replace(power, uses=limit.uses, per=limit.per) if limit.uses else power
        return power

    def _abilities(self, line: Line, tests: list[Test]) -> None:
        binder, parts = self.binder, line.parts
        boosted = any(label.word == "boost" for label in line.labels) and self.kind != "plot twist"
        if (
            boosted
            and not trigger_in(parts)
            and not all(isinstance(part, About | Where) and not _is_timed(part) for part in parts)
        ):
            parts = (When((Event("enters play", OWN_NAME),), parts),)
        if when := trigger_in(parts):
            parts = replaced(parts, when, replace(when, instructions=with_search_finished(when.instructions)))
        binder.continuous, binder.choosing = True, False
        found: Any = binder.block(parts)
        if binder.targets:
            raise Stopped("target")
        for ability in found:
            ability = replace(ability, condition=all_of(*tests, ability.condition))
            if isinstance(ability, Change):
                self._add(replace(ability, zones=self._zones_of_change(ability)))
            else:
                self._add(self._triggered(ability, line.limits, boosted))
        if when:
            self._keep(binder.known, only=("choose", "remove", "reveal"))

    def _triggered(self, ability: Trigger | Replacement, limits: tuple[Limit, ...], boosted: bool) -> Ability:
        power = _finished(self._limited(ability.power, limits), has_x=boosted)
        if isinstance(ability, Trigger):
            for event in ability.events:
                entering = event.happens == "enters play" and event.subject == SELF
                if (entering and self.kind in ("location", "plot twist")) or (
                    event.happens == "flips" and event.other == SELF and self.kind != "location"
                ):
                    raise Stopped("enters" if entering else "flip")  # a resource enters play face down
        return replace(ability, power=replace(power, zones=self._zones(ability.condition)))

    def _zones(self, *tests: Test | None) -> tuple[Zone, ...]:
        """Text works in play, unless it says where else its card is."""
        found: list[Zone] = []
        for test in tests:
            for part in test.tests if isinstance(test, AllOf) else (test,):
                if isinstance(part, AllOf):
                    found += (zone for zone in self._zones(part) if zone != "play")
                elif isinstance(part, Fits) and part.things == SELF:
                    found += _zones_named(part.test)
        resource = self.kind in ("location", "plot twist")
        return tuple(
            dict.fromkeys("play" if zone == "row" and resource and self.ongoing else zone for zone in found)
        ) or ("play",)

    def _zones_of_change(self, change: Change) -> tuple[Zone, ...]:
        if isinstance(change, Price | Enters) and change.things == SELF:
            return ANYWHERE
        permits = isinstance(change, Rule) and change.allowed and change.deed in ("play", "recruit")
        if permits and SELF.name in names_in(other := getattr(change, "other", None)):
            return getattr(other, "zones", ("play",))
        return change.zones if change.zones != ("play",) else self._zones(change.condition)

    def _add(self, ability: Any) -> None:
        self.text = replace(self.text, abilities=(*self.text.abilities, ability))

    def _keep(self, known: Antecedents, only: tuple[str, ...] = ()) -> None:
        results = [replace(one, earlier=True) for one in known.results if not only or one.done in only]
        self.kept.results = [*self.kept.results, *(one for one in results if one not in self.kept.results)]
        self.kept.things = [
            replace(one, done="") for one in self.kept.results if one.done == "choose" or not only
        ]
        self.kept.words = known.words[:] if only != ("remove",) else self.kept.words
        self.kept.players = [player for player in known.players if getattr(player, "name", "") == "opponent"]

    def _quoted(self, text: str) -> tuple[Ability, ...]:
        """In a power that equipment gives, the equipment's name still means the equipment (VL-76)."""
        own = SELF if self.kind == "character" else GRANTER
        reader = _Reader("character", self.names, self.vocabulary, self.guess, own)
        reader.line(text)
        if reader.text.stopped or not reader.text.abilities:
            raise Stopped(reader.text.stopped or text, reader.text.context)
        return (*map(Keyword, reader.text.keywords), *reader.text.abilities)

    def finish(self) -> Text:
        text = self.text
        try:
            play = _finished(text.play, has_x=bool(text.boost and text.boost.choices))
        except Stopped as stop:
            return replace(text, stopped=text.stopped or stop.word, unread=(*text.unread, text.play.text))
        text = replace(text, play=play)
        parts = [text.play, text.boost, text.other_cost, *text.abilities]
        if len(parts) == 3:
            return text
        reads = [names_in(part) for part in parts]

        def keeping(at: int, part: Any) -> Any:
            power = part.power if isinstance(part, Trigger) else part
            if not isinstance(power, Power):
                return part
            wanted = set().union(*reads[:at], *reads[at + 1 :])
            given = names_given(power) if wanted else ()
            keeps = tuple(sorted(name for name in wanted if name.removeprefix("all ") in given))
            if at > 2:
                keeps = tuple(name for name in keeps if name != "x")
            power = replace(power, keeps=keeps)
            return replace(part, power=power) if isinstance(part, Trigger) else power

        play, boost, other, *abilities = (keeping(at, part) for at, part in enumerate(parts))
        return replace(text, play=play, boost=boost, other_cost=other, abilities=tuple(abilities))


@lru_cache(maxsize=20_000)
def _parse(words: tuple[str, ...], names: tuple[tuple[int, tuple[tuple[int, Name], ...]], ...]) -> Sentence:
    sentence: Sentence = GRAMMAR.parse("sentence", list(words), {at: list(found) for at, found in names})
    return sentence


def _is_odd(name: str) -> bool:
    """Whether a name would be taken for the end of a sentence or a clause."""
    return any(word in ".,:!?" for word in split(name))


def _qualities(vocabulary: Vocabulary, name: str) -> Any:
    known = vocabulary.names.get(fold(name))
    return known.qualities if known else frozenset({"name"})


def _includes_self(things: Things) -> bool:
    return things == SELF or SELF in getattr(things, "parts", ())


def _zones_named(test: Test) -> list[Zone]:
    if isinstance(test, AllOf | AnyOf):
        return [zone for part in test.tests for zone in _zones_named(part)]
    return [test.zone] if isinstance(test, In) else ["removed"] if test == Is("shifted") else []


def _is_timed(part: Part) -> bool:
    return any(isinstance(node, Lasts) and node.until for node in nodes(part))


def _is_about_playing(parts: Parts) -> bool:
    """Text of a plot twist that works before or as it is played."""
    if when := trigger_in(parts):
        guard = getattr(when.instructions[0], "test", None)
        if any(
            isinstance(one, Fits) and one.things == OWN_NAME and In("pile") in nodes(one)
            for one in nodes(guard)
        ):
            return True
        return any(event.happens in _OWN_EVENTS and event.other == OWN_NAME for event in when.events)
    changes = [node.change for node in nodes(parts) if isinstance(node, Lasts) and not node.until]
    if getattr(parts[0], "subject", None) == OWN_NAME:
        return any(isinstance(change, Price) or change.zones != ("play",) for change in changes)
    return any(
        isinstance(one, Rule) and one.allowed and {SELF, OWN_NAME} & {*nodes(one.other)} for one in changes
    )


def _finished(power: Power, has_x: bool = False) -> Power:
    """Settle when X and the targets are chosen, and when the power can be used at all."""
    choices, costs = power.choices, power.costs
    if not (choices or costs or power.effect):
        return power
    reads = names_in(choices)
    if reads and reads & names_given(power.effect):
        raise Stopped("target")  # it would have to be chosen before what describes it
    if reads and reads & names_given(costs):
        choices, costs = (), costs + choices
    if "x" in names_in((choices, costs, power.effect)) and not has_x:
        if "x" not in names_in((choices, costs)):
            raise Stopped("X")
        choices = (ChooseNumber("x"), *choices)
    pays = any(isinstance(cost, Points) and cost.how == "pay" for cost in costs)
    timing = all_of(power.timing, During("recruit", YOU) if pays else None)
    return replace(
        power,
        choices=choices,
        costs=costs,
        timing=timing,
        in_attack=_needs_attack(power.effect) or any(map(_needs_a_fighter, choices + costs)),
    )


def _needs_a_fighter(choice: Instruction) -> bool:
    if not (isinstance(choice, Choose) and choice.least == 1 and isinstance(choice.things, Every)):
        return False
    fighters = (Is("attacker"), Is("defender"), Is("team attacker"))
    return any(
        test in fighters or (isinstance(test, AnyOf) and all(one in fighters for one in test.tests))
        for test in choice.things.tests
    )


def _needs_attack(instructions: Instructions) -> bool:
    return any(isinstance(one, Apply) and one.until == "attack" for one in instructions) or any(
        isinstance(one, If) and _needs_attack(one.then) and _needs_attack(one.otherwise)
        for one in instructions
    )
