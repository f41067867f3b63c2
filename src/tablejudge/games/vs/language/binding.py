"""Binding whole instructions, in the order of the text."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from tablejudge.games.vs.language.antecedents import Antecedent
from tablejudge.games.vs.language.grammar.shared import IN_COMBAT
from tablejudge.games.vs.language.meaning import (
    ACTIVATE,
    AFFECTED,
    PLAYERS,
    YOU,
    Ability,
    Act,
    AddCounters,
    Apply,
    Bonus,
    Both,
    Bound,
    Change,
    Choose,
    ChooseNumber,
    ChooseWords,
    Chosen,
    Controller,
    Done,
    Draw,
    Endurance,
    Event,
    Every,
    Exchange,
    Fits,
    FlipCoin,
    ForEach,
    GainPowers,
    Has,
    If,
    Instructions,
    Is,
    Joined,
    Keyword,
    May,
    Mode,
    Modes,
    Move,
    Named,
    Not,
    Number,
    Points,
    Power,
    Rally,
    Remember,
    RemoveCounters,
    Repeat,
    Replacement,
    Require,
    RevealUntil,
    Rule,
    Things,
    Trigger,
    Typed,
    Uncover,
    Until,
    all_of,
    nodes,
)
from tablejudge.games.vs.language.phrases import PhraseBinder
from tablejudge.games.vs.language.syntax import (
    ACTOR,
    SUBJECT,
    About,
    By,
    Either,
    Instead,
    Lasts,
    Mention,
    ModesOnPlay,
    Part,
    Parts,
    Phrase,
    Provided,
    Some,
    Unless,
    When,
    Where,
    While,
)
from tablejudge.games.vs.language.words import Stopped

_CARD = frozenset({"card"})
_READERS = (Bound, Number, Chosen, Done)
_CONSTANTS = {"you", "opponent", "this", "outer"}
_ENTERING = ("play", "front", "support", "position", "hidden", "visible", "worn")
_COUNTED: dict[type, str] = {Draw: "card", Endurance: "endurance", Points: "point", RemoveCounters: "counter"}
_BRIEF = ("flight", "range", "reinforcement", "evasion")
_ROLES = {
    "attacks": ("attacker", "defender"),
    "team attacks": ("attacker", "defender"),
    "causes breakthrough": ("attacker", "defender"),
    "defends": ("defender", "attacker"),
    "is team attacked": ("defender", "attacker"),
}


def names_in(tree: object) -> set[str]:
    """Those that a tree reads."""
    return {node.name for node in nodes(tree) if isinstance(node, _READERS)} - _CONSTANTS


def names_given(tree: object) -> set[str]:
    givers = [node for node in nodes(tree) if not isinstance(node, _READERS)]
    return {getattr(node, field, "") for node in givers for field in ("name", "found")} - {""}


class Binder(PhraseBinder):
    """While `continuous`, modifiers and triggers come out as abilities, and nothing else is allowed."""

    def __init__(
        self, own: Antecedent, own_name: Things, quoted: Callable[[str], tuple[Ability, ...]]
    ) -> None:
        super().__init__(own, own_name)
        self.quoted = quoted
        self.continuous = False
        self.condition: Part = None
        self.until: Until | None = None
        self.text = ""
        self.optional = False
        self.paying = False
        self._instructions: dict[type, Callable[[Any], Parts]] = {
            Act: self._act,
            Move: self._act,
            AddCounters: self._act,
            RemoveCounters: self._act,
            Exchange: self._act,
            Draw: self._counted,
            Endurance: self._counted,
            Points: self._counted,
            Remember: self._remember,
            Require: lambda require: (Require(self.test(require.test)),),
            ChooseWords: self._choose_words,
            ChooseNumber: self._choose_number,
            Rally: self._rally,
            RevealUntil: self._reveal_until,
            FlipCoin: lambda _: (FlipCoin(self._done("coin")),),
            May: self._may,
            Unless: self._unless,
            Modes: self._modes,
            ModesOnPlay: self._modes_on_play,
            ForEach: self._for_each,
            Repeat: self._repeat,
            By: self._by,
            If: self._if,
            Provided: self._provided,
            Instead: self._instead,
            Where: self._where,
            While: self._while,
            About: self._about,
            Lasts: self._lasts,
            When: self._when,
        }

    def block(self, parts: Parts) -> Instructions:
        found: list[Any] = []
        for part in parts:
            if self.continuous and not isinstance(
                part, If | Provided | Instead | Where | While | About | Lasts | When
            ):
                raise Stopped(getattr(part, "verb", type(part).__name__.lower()))
            outer, self.before = self.before, []
            bound = self._instructions.get(type(part), lambda other: (self.fields(other),))(part)
            found += *self.before, *bound
            self.before = outer
        return tuple(found)

    def costs(self, parts: Parts) -> Instructions:
        with self.using(paying=True):
            return self.block(parts)

    def _done(self, kind: str) -> str:
        self.last = self.new_name(kind)
        return self.last

    # Instructions that do something

    def _act(self, act: Any) -> Parts:
        if act is ACTIVATE:  # with a name it would be like any other cost that exhausts the card
            return (act,)
        if isinstance(either := act.things, Either):
            modes = [
                Mode(text, (replace(act, things=one),))
                for text, one in zip(either.texts, either.options, strict=True)
            ]
            return self._modes(Modes(tuple(modes), by=self.actor))
        if getattr(act, "kind", "") == "that counter":
            act = replace(act, kind=self.counter)
        verb = getattr(act, "verb", "")
        if verb in ("shuffle", "win", "lose", "give the initiative"):
            with self.using(depth=self.depth + 1):  # so that "it" is still the card that was searched for
                return (self.fields(act),)
        unseen = verb in ("reveal", "replace") and Is("face up") not in nodes(act.things)
        if self.paying or unseen or (self.actor != YOU and verb in _OF_ONES_OWN):
            act = replace(act, things=_own(act.things))
        targets = len(self.targets)
        with self.using(wants_object=isinstance(act, AddCounters | RemoveCounters) or verb not in _OF_CARDS):
            things = self.bind(act.things)
        inside = self.targets[targets:] if isinstance(act.things, Some) and not act.things.target else []
        about = self._spoken_of(things, act.things)
        bound = replace(self.fields(replace(act, things=YOU)), things=things)
        bound = replace(bound, name=self._done(verb or type(act).__name__.lower()))
        for at, choice in enumerate(self.before):
            if isinstance(choice, Choose) and Bound(choice.name) in (things, getattr(bound, "onto", None)):
                self.before[at] = replace(choice, then=bound)
        if isinstance(act, RemoveCounters):
            self.known.amounts.append(("counter", Number(bound.name)))
        else:
            self._note_result(bound, about)
        for target in inside:  # it comes later in the text than the thing that it describes
            self.speak_of(self.known.about(Bound(getattr(target, "name", ""))))
        return (bound,)

    def _spoken_of(self, things: Things, part: Part) -> Antecedent:
        if isinstance(part, Phrase):
            return Antecedent(things, part.nouns, part.tests, part.whose, plural=True)
        if isinstance(things, Both):
            return Antecedent(
                things, frozenset().union(*(self.known.about(one).nouns for one in things.parts)), plural=True
            )
        return self.known.about(things)

    def _note_result(self, act: Any, about: Antecedent) -> None:
        result = replace(about, things=Bound(act.name), by=self.actor, earlier=False)
        if isinstance(act, Move):
            verbs = ["move", "remove" if act.to == "removed" else f"put in {act.to}"]
            if act.to in _ENTERING:
                about = replace(about, nouns=(about.nouns - _CARD) or frozenset({"character"}))
            elif act.to in ("removed", "hand", "pile", "top", "bottom", "deck") and about.in_play:
                about = replace(about, nouns=about.nouns | {"out of play"})
        else:
            verb = getattr(act, "verb", "")
            verbs = [verb, *(["show"] if verb in ("reveal", "look at", "search") else ())]
        self.known.results += [replace(result, done=verb) for verb in verbs]
        self.known.things.append(about if isinstance(about.things, Bound) else result)

    def _counted(self, act: Any) -> Parts:
        bound = replace(self.fields(act), name=self._done(_COUNTED[type(act)]))
        self.known.amounts.append((_COUNTED[type(act)], Number(bound.name)))
        return (bound,)

    def _remember(self, remember: Remember) -> Parts:
        if not remember.things:
            return (self.fields(remember),)
        count = len(self.known.things)
        things = self.bind(remember.things)
        if remember.name == "chosen":
            self.known.results += [replace(one, done="choose") for one in self.known.things[count:]]
            self.last = things.name if isinstance(things, Bound) else self.last
        if isinstance(things, Every):
            raise Stopped("choose")
        return ()

    def _choose_words(self, choose: ChooseWords) -> Parts:
        with self.using(choosing=False):
            bound = replace(self.fields(choose), name=self._done(choose.quality))
        earlier = [words for kind, words in self.known.words if kind == choose.quality and self.optional]
        self.known.words.append(
            (choose.quality, Joined((*earlier, Chosen(bound.name))) if earlier else Chosen(bound.name))
        )
        return (bound,)

    def _choose_number(self, choose: ChooseNumber) -> Parts:
        bound = replace(self.fields(choose), name=self._done("number"))
        self.known.amounts.append(("number", Number(bound.name)))
        return (bound,)

    def _rally(self, rally: Rally) -> Parts:
        bound = Rally(self.test(rally.test), self._done("rally"))
        self.known.things.append(Antecedent(Bound(bound.name), _card_that_passes(bound.test)))
        return (bound,)

    def _reveal_until(self, reveal: RevealUntil) -> Parts:
        bound = RevealUntil(
            self.test(reveal.test), self.bind(reveal.whose), self.new_name("reveal"), self._done("found")
        )
        self.known.results += [
            Antecedent(Bound(bound.name), _CARD, plural=True, done=verb) for verb in ("reveal", "show")
        ]
        self.known.things.append(Antecedent(Bound(bound.found), _card_that_passes(bound.test)))
        return (bound,)

    # Choices and loops

    def _may(self, may: May) -> Parts:
        by, name = self.bind(may.by), self._done("may")
        with self.using(optional=True):
            return (May(self.block(may.then), (), by, name),)

    def _unless(self, unless: Unless) -> Parts:
        instructions = self.block(unless.instructions)
        by = self.bind(unless.player)
        if isinstance(by, Every):  # "unless any player pays"
            players = [self.bind(Bound(name)) for name in ("you", "opponent")]
        for player in players if isinstance(by, Every) else [by]:
            with self.using(actor=player):
                instructions = (May(self.costs(unless.payment), instructions, player, self._done("may")),)
        return instructions

    def _alternatives(self, *blocks: Parts) -> list[Instructions]:
        """They share their names, so that what follows can speak of whichever was carried out."""
        start, known = self.counts.copy(), self.known.copy()
        found, most = [], start.copy()
        for parts in blocks:
            self.counts = start.copy()
            self.counts["target"] = most["target"]
            self.known.results = known.results[:]
            found.append(self.block(parts))
            most |= self.counts
        self.counts = most
        return found

    def _modes(self, modes: Modes) -> Parts:
        by = self.bind(modes.by)
        options = self._alternatives(*(mode.instructions for mode in modes.modes))
        return (
            Modes(tuple(Mode(mode.text, one) for mode, one in zip(modes.modes, options, strict=True)), by=by),
        )

    def _modes_on_play(self, modes: ModesOnPlay) -> Parts:
        """The modes and their targets are chosen as the effect is played, unless the choice comes later."""
        by = self.bind(modes.by)
        if by != YOU or self.optional:
            late = tuple(map(Mode, modes.texts, modes.options))
            return (replace(self._modes(Modes(late, by=by))[0], most=modes.most),)
        name, early, found = self.new_name("mode"), [], []
        for number, (text, parts) in enumerate(zip(modes.texts, modes.options, strict=True), 1):
            with self.using(targets=[]):
                found.append(If(Done(f"{name} {number}"), self.block(parts)))
                early.append(Mode(text, tuple(self.targets)))
        self.targets.append(Modes(tuple(early), modes.most, YOU, name))
        return tuple(found)

    def _loop(self, parts: Parts) -> tuple[Instructions, tuple[str, ...]]:
        """Afterwards, what the body did means what it did in all its rounds."""
        known = self.known
        things, results, amounts = len(known.things), len(known.results), len(known.amounts)
        body = self.block(parts)
        given = names_given(body)

        def gathered(one: Antecedent) -> Antecedent:
            name = one.things.name if isinstance(one.things, Bound) else ""
            return replace(one, things=Bound(f"all {name}"), plural=True) if name in given else one

        known = self.known
        known.things[things:] = map(gathered, known.things[things:])
        known.results[results:] = map(gathered, known.results[results:])
        known.amounts[amounts:] = [
            (kind, Number(f"all {size.name}"))
            for kind, size in known.amounts[amounts:]
            if isinstance(size, Number)
        ]
        self.last = f"all {self.last}" if self.last in given else self.last
        return body, tuple(sorted(given))

    def _each(self, things: Things, about: Antecedent | None, parts: Parts) -> Parts:
        each = Bound(self.new_name("each"))
        if about:
            self.known.things.append(replace(about, things=each, plural=False))
        else:
            self.known.players.append(each)
        with self.using(actor=self.actor if about else each):
            body, gathers = self._loop(parts)
        self.known.things = [one for one in self.known.things if one.things != each]
        return (ForEach(things, body, each.name, gathers),)

    def _for_each(self, loop: ForEach) -> Parts:
        things = self.bind(loop.things)
        return self._each(things, self._spoken_of(things, loop.things), loop.body)

    def _repeat(self, repeat: Repeat) -> Parts:
        return (Repeat(self.bind(repeat.times), *self._loop(repeat.body)),)

    def _by(self, by: By) -> Parts:
        player = self.bind(by.player)
        if player == PLAYERS or isinstance(player, Every):
            return self._each(player, None, by.instructions)
        if isinstance(player, Controller) and (about := self.known.about(player.of)).plural:
            return self._each(player.of, about, (By(replace(player, of=Mention("it")), by.instructions),))
        with self.using(actor=player):
            return self.block(by.instructions)

    # Conditions

    def _branches(self, test: Any, then: Parts, otherwise: Parts) -> Parts:
        if self.continuous or (AFFECTED.name in names_in(test)):
            return *_conditional(then, test), *_conditional(otherwise, Not(test))
        return (If(test, then, otherwise),)

    def _if(self, branch: If) -> Parts:
        test = self.test(branch.test)
        unseen = {one.done for one in self.known.results} & {"look at", "reveal"} == {"look at"}
        then, otherwise = (
            self._alternatives(branch.then, branch.otherwise)
            if branch.otherwise
            else (self.block(branch.then), ())
        )
        if (
            unseen
            and len(then) == 1
            and isinstance(then[0], May)
            and not otherwise
            and not isinstance(test, Done)
        ):
            return (replace(then[0], then=(If(test, then[0].then),), secret=True),)  # a pause would tell
        return self._branches(test, then, otherwise)

    def _provided(self, provided: Provided) -> Parts:
        first = provided.instructions[0]
        if isinstance(first, Act | Move) and _speaks_of_one(provided.test) and self._is_group(first.things):
            things = self.bind(first.things)
            one = replace(provided, instructions=(replace(first, things=Mention("it")),))
            return self._each(things, self._spoken_of(things, first.things), (one,))
        results, last = self.known.results[:], self.last
        then, otherwise = (
            self._alternatives(provided.instructions, provided.otherwise)
            if provided.otherwise
            else (self.block(provided.instructions), ())
        )
        with self.using(last=last):
            self.known.results, results = results, self.known.results
            test = self.test(provided.test)
            self.known.results = results
        needed = names_in(test)
        early = max(
            (
                at + 1
                for at, one in enumerate(then)
                if isinstance(one, Choose | Uncover) and one.name in needed
            ),
            default=0,
        )
        return *then[:early], *self._branches(test, then[early:], otherwise)

    def _is_group(self, part: Part) -> bool:
        if isinstance(part, Mention) and part.word not in ("player", "the rest"):
            return self.known.thing(part, False).plural
        return isinstance(part, Phrase)

    def _instead(self, instead: Instead) -> Parts:
        start, results = self.counts.copy(), self.known.results[:]
        usual = self.block(instead.usual)
        test = self.test(instead.test)
        if names_in(test) & names_given(usual):
            raise Stopped("instead")
        most, self.counts, self.known.results = self.counts, start, results
        self.counts["target"] = most["target"]
        then = self.block(instead.instructions)
        self.counts |= most
        return self._branches(test, then, usual)

    def _where(self, where: Where) -> Parts:
        with self.using(x=where.x):
            return self.block(where.instructions)

    def _while(self, setting: While) -> Parts:
        with self.using(
            condition=all_of(self.condition, self.test(setting.test)), until=setting.until or self.until
        ):
            return self.block(setting.instructions)

    # Modifiers and triggers

    def _about(self, about: About) -> Parts:
        with self.using(wants_object=True, choosing=self.choosing and not self.continuous):
            in_the_row = getattr(about.subject, "zones", ()) == (
                "row",
            )  # which they may reveal as they use it
            subject = self.every(about.subject, own_choice=True) if in_the_row else self.bind(about.subject)
        said: Part = getattr(about.subject, "phrase", about.subject)
        if isinstance(subject, Every) and _means_these_fighters(subject, about) and not self.continuous:
            self.before.append(Remember(name := self.new_name("fighters"), subject))
            subject = self.introduce(Bound(name), said, plural=True)
        group = (
            self._spoken_of(subject, said) if not isinstance(subject, Bound) else self.known.about(subject)
        )
        players = subject == PLAYERS or "player" in group.nouns
        if players:
            self.known.players.append(AFFECTED)
        elif group.plural:
            self.known.things.append(replace(group, things=AFFECTED, plural=False))
        with self.using(subject=subject):
            found = self.block(about.instructions)
        self.known.things = [one for one in self.known.things if one.things != AFFECTED and not one.passing]
        self.known.players = [one for one in self.known.players if one != AFFECTED]
        if group.plural and not players:
            self.known.things.append(group)
        return found

    def _lasts(self, lasts: Lasts) -> Parts:
        change = lasts.change
        with self.using(choosing=self.choosing and not self.continuous):
            condition = all_of(self.condition, self.test(change.condition))
            if isinstance(change, GainPowers):
                text = self._as_its_own(lasts.change.abilities[0].text)
                change = replace(change, things=self.subject, abilities=self.quoted(text))
            elif isinstance(change, Rule):
                with self.using(choosing=False, depth=self.depth + 1):
                    of_cards = change.deed in ("play", "recruit", "flip")  # which are face down until then
                    permits = change.allowed and of_cards
                    other = self.bind(change.other) if permits else self.anywhere(change.other, of_cards)
                    change = replace(change, things=self.subject, other=other)
            else:
                change = self.fields(replace(change, condition=None))
        change, until = replace(change, condition=condition), lasts.until or self.until
        if self.continuous:
            if until:
                raise Stopped(until)
            return (change,)
        return (Apply(change, until or _usual_duration(change), self.test(lasts.during)),)

    def _as_its_own(self, power: str) -> str:
        """In a power given to characters of one name, that name means the one that has the power."""
        for test in nodes(getattr(self.subject, "tests", self.known.about(self.subject).tests)):
            if isinstance(test, Has) and test.quality == "name" and isinstance(test.words, Named):
                power = power.replace(test.words.words[0], "this character")
        return power

    def _when(self, when: When) -> Parts:
        name, until = self.new_name("event"), when.until or self.until
        events = tuple(self._event(event, name) for event in when.events)
        starts = events[0].happens == "starts"
        if self.continuous == bool(until) and (self.continuous or not starts):
            raise Stopped("when")
        condition, once = self.condition, when.once or (starts and not self.continuous)
        targets = self.targets if when.trailing else []
        fresh = {"continuous": False, "choosing": True, "condition": None, "until": None, "optional": False}
        with self.using(targets=targets, actor=self.actor if when.trailing else YOU, last=self.last, **fresh):
            effect = self.block(when.instructions)
        guard = (
            effect[0]
            if len(effect) == 1 and isinstance(when.instructions[0], If) and not when.instead
            else None
        )
        if (
            isinstance(guard, If)
            and not guard.otherwise
            and not names_in(guard.test) & names_given(tuple(targets))
        ):
            condition = all_of(condition, guard.test)  # it must hold now, and again on resolution
        power = Power(self.text, () if when.trailing else tuple(targets), effect=effect)
        ability: Ability
        if when.instead:
            ability = Replacement(events[0], power, name, condition, once)
        else:
            ability = Trigger(events, power, name, condition, once)
        return (ability if self.continuous else Apply(ability, until or "game"),)

    def _event(self, event: Event, name: str) -> Event:
        roles = _ROLES.get(event.happens, ("", ""))
        stunned = (
            ("is stunned", "stuns").index(event.happens) if event.happens in ("is stunned", "stuns") else None
        )
        parties, earlier = [], self.known.copy()
        for at, (part, together) in enumerate(
            ((event.subject, event.together), (event.other, event.others_together))
        ):
            with self.using(choosing=False, wants_object=True):
                parties.append(self.anywhere(part))
            marks: list[Part] = [Is("stunned")] if at == stunned else []
            if not at:
                marks += (
                    one.test
                    for one in nodes(event.condition)
                    if isinstance(one, Fits) and one.things is SUBJECT
                )
            if isinstance(part, Phrase):
                nouns = part.nouns | ({roles[at]} if roles[at] and "character" in part.nouns else set())
                marked = replace(part, nouns=nouns, tests=(*part.tests, *marks))
                self.introduce(Bound(f"{name} {('subject', 'other')[at]}"), marked, together >= 1)
            elif marks and self.known.things and (latest := self.known.things[-1]).things == parties[-1]:
                self.known.things[-1] = replace(latest, tests=(*latest.tests, *marks))
        if event.happens in ("causes breakthrough", "gains endurance", "loses endurance"):
            self.known.amounts.append(("event", Number(f"{name} amount")))
        event = replace(event, subject=parties[0], other=parties[1])
        with self.using(subject=Bound(f"{name} subject")):
            if any(isinstance(one, Mention) and one.word == "that" for one in nodes(event.condition)):
                with suppress(Stopped), self.using(known=earlier):  # the event's own subject would be "it"
                    return replace(event, condition=self.test(event.condition))
            return replace(event, condition=self.test(event.condition))


_OF_ONES_OWN = ("KO", "exhaust", "stun", "replace", "turn face down")
_OF_CARDS = ("", "reveal", "look at", "discard", "search", "negate", "replace", "turn face up")


def _card_that_passes(test: Part) -> frozenset[str]:
    return _CARD | {one.type for one in nodes(test) if isinstance(one, Typed)}


def _means_these_fighters(subject: Every, about: About) -> bool:
    """Those "in this attack", or attackers that "can't ready", which they would do only after it."""
    outlasts = any(isinstance(one, Rule) and one.deed in ("ready", "recover") for one in nodes(about))
    return IN_COMBAT in subject.tests or (outlasts and not {*IN_COMBAT.tests}.isdisjoint(subject.tests))


def _own(things: Part) -> Part:
    """What a player gives up or shows is theirs, though the text may not say so."""
    if not isinstance(things, Some) or things.target:
        return things
    phrase = things.phrase
    said = phrase.whose or phrase.zones or phrase.among or phrase.done or phrase.noun == "card"
    return things if said else replace(things, phrase=replace(phrase, whose=ACTOR))


def _speaks_of_one(test: Part) -> bool:
    return any(isinstance(node, Mention) and node.word in ("it", "its", "that") for node in nodes(test))


def _usual_duration(change: Change) -> Until:
    """A modifier with no duration lasts (VL-60), but for a bonus, a ban or a simple keyword (VS-H13)."""
    brief = (isinstance(change, Bonus) and change.how == "add") or (
        isinstance(change, Rule) and not change.allowed
    )
    return "turn" if brief or (isinstance(change, Keyword) and change.word in _BRIEF) else "game"


def _conditional(parts: Parts, test: Any) -> Parts:
    def changed(part: Part) -> Part:
        if isinstance(part, Apply):
            return replace(part, ability=changed(part.ability))
        if not isinstance(part, Change | Trigger | Replacement):
            raise Stopped("if")
        return replace(part, condition=all_of(test, part.condition))

    return tuple(map(changed, parts))
