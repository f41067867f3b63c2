"""Instructions and abilities in English."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import assert_never

from msgspec.structs import replace

from tablejudge.games.vs.language import meaning as m
from tablejudge.games.vs.language.english.phrases import Phrases
from tablejudge.games.vs.language.english.wording import (
    LASTS,
    PLACES,
    POWER_KINDS,
    TIMES,
    VERBS,
    ZONES,
    a,
    agreeing,
    capital,
    doing,
    listed,
    listed_verbs,
    with_s,
)

_COMPOUND = (m.If, m.May, m.ForEach, m.Repeat, m.Modes)
_TO_ITS_OWNER = ("hand", "pile", "removed", "top", "bottom", "deck")
_ENTERS = {
    "exhausted": ", exhausted",
    "stunned": ", stunned",
    "substituted": " as a substitute",
    "shifted in": " by shifting it in",
    "recruited": " as a recruit",
}
_PAST = {"gain": "gained", "lose": "lost", "pay": "paid", "set": "set"}
_ROLES = {
    **dict.fromkeys(("attacks", "team attacks", "causes breakthrough"), ("attacking", "defending")),
    **dict.fromkeys(("defends", "is team attacked"), ("defending", "attacking")),
    "stuns": ("stunning", "stunned"),
    "is stunned": ("stunned", "stunning"),
}


def _frame(part: m.Instruction | m.Ability) -> object:
    """Modifiers that differ only in what they change are said in one sentence."""
    if isinstance(part, m.Apply) and isinstance(part.ability, m.Change):
        return part.until, part.during, _frame(part.ability)
    return (part.things, part.condition, part.zones) if isinstance(part, m.Change) else object()


def _parts(test: m.Test | None) -> tuple[m.Test, ...]:
    return test.tests if isinstance(test, m.AllOf) else (test,) if test else ()


def _third_person(deed: str) -> str:
    verb, _, rest = deed.partition(" ")
    return f"{with_s(verb)} {rest}"


class Sentences(Phrases):
    actor: m.Things = m.YOU
    """Whose deeds need no subject: yours, or after "may", that player's."""

    # Instructions

    def sentences(self, block: m.Instructions) -> str:
        return " ".join(f"{capital(text)}." for text, _ in self._clauses(block))

    def clause(self, block: m.Instructions, closed: bool = False) -> str:
        """Brackets show where a condition ends, if more follows it. More follows a `closed` clause."""
        found = [*self._clauses(block)]
        texts = [
            f"({text})" if compound and (closed or at < len(found)) else text
            for at, (text, compound) in enumerate(found, 1)
        ]
        return ", then ".join(texts) or "do nothing"

    def _clauses(self, block: m.Instructions) -> Iterator[tuple[str, bool]]:
        groups = [[*group] for _, group in groupby(block, _frame)]
        while groups:
            first, *same = groups.pop(0)
            if isinstance(first, m.Apply):
                waits = not isinstance(first.ability, m.Change)
                yield self._applied([first, *(one for one in same if isinstance(one, m.Apply))]), waits
                continue
            text = self.instruction(first)
            name = getattr(first, "name", "")
            if isinstance(first, m.Choose | m.Uncover) and not getattr(first, "target", False):
                deed = groups[0][0] if groups else None
                if isinstance(deed, m.Act | m.Move) and deed.things == m.Bound(name):
                    groups.pop(0)
                    if isinstance(first, m.Uncover):
                        text = self._does(deed.by, self._act(deed, self._end_of_deck(first)))
                    else:
                        text = self._then(text, first, deed)
            yield text, isinstance(first, _COMPOUND)

    def _then(self, chosen: str, choose: m.Choose, deed: m.Act | m.Move) -> str:
        """A choice and what is done with it, where "it" can only be what was chosen."""
        with self._by(deed.by):
            then = self._act(deed, "them" if self.is_plural(deed.things) else "it")
        label, fate = self.labels[choose.name], VERBS[deed.verb][1] if isinstance(deed, m.Act) else "moved"
        noun = label.text.removeprefix("chosen ")
        self.labels[choose.name] = replace(label, text=f"{noun} chosen to be {fate}")
        if isinstance(deed, m.Act) and deed.verb == "search" and deed.by == choose.by:
            self.labels[choose.name] = replace(label, text=f"found {noun}")
            return chosen.replace("chooses ", "searches for ", 1).replace("choose ", "search for ", 1)
        if deed.by != choose.by:
            return f"{chosen}, and {f'you {then}' if deed.by == m.YOU else self._does(deed.by, then)}"
        return f"{chosen} and {then if deed.by in (self.actor, m.YOU) else _third_person(then)}"

    @contextmanager
    def _by(self, player: m.Things) -> Iterator[None]:
        outer, self.doer = self.doer, player
        yield
        self.doer = outer

    def _does(self, by: m.Things, deed: str) -> str:
        if by == self.actor:
            return deed
        return f"you {deed}" if by == m.YOU else self.said(by, _third_person(deed), "each")

    def instruction(self, one: m.Instruction) -> str:
        match one:
            case m.Act("win" | "lose"):
                return self.said(one.things, f"{one.verb}s the game", "each")
            case m.Act("give the initiative"):
                return self.said(one.things, "gains the initiative", "each")
            case m.Act() | m.Move():
                with self._by(one.by):
                    text = self._act(one, self.things(one.things))
                return self._does(one.by, text)
            case m.Exchange():
                self._result(one, "exchanged")
                return f"exchange the places of {self.things(one.things, '')}"
            case m.AddCounters():
                text = f"put {self.counted(one.amount, one.kind)} on {self.each_of(one.things)}"
                self._result(one, "given counters")
                return text
            case m.RemoveCounters():
                kind = one.kind or "counter"
                count = f"all {with_s(kind)}" if one.amount is None else self.counted(one.amount, kind)
                text = f"remove {count}{' of any kind' * (not one.kind)} from {self.each_of(one.things)}"
                self.labels.give(one.name, "number of counters removed", done="a counter was removed")
                return self._does(one.by, text)
            case m.Draw():
                self.labels.give(one.name, "number of cards drawn", done="a card was drawn")
                return self._does(one.player, f"draw {self.counted(one.amount, 'card')}")
            case m.Endurance(how, player, amount):
                done = _PAST[how]
                self.labels.give(one.name, f"endurance {done} this way", done=f"that endurance was {done}")
                if how == "set":
                    return f"set {self.possessive(player, 'each')} endurance to {self.amount(amount)}"
                return self._does(player, f"{how} {self.counted(amount, 'endurance')}")
            case m.Points(how, player, amount, only):
                self.labels.give(one.name, "number of those points", done=f"those points were {_PAST[how]}")
                limit = f", to be spent only on {self.things(only, '')}" if only else ""
                return self._does(player, f"{how} {self.counted(amount, 'resource point')}{limit}")
            case m.Breakthrough(attacker, amount):
                return self.said(attacker, f"causes breakthrough of {self.amount(amount)}", "each")
            case m.Apply():
                return self._applied([one])
            case m.Uncover():
                return f"take {self._end_of_deck(one)}, unseen"
            case m.RevealUntil():
                self.labels.give(one.name, "cards revealed this way", plural=True)
                self.labels.give(one.found, "card found", done="such a card was found")
                deck = f"{self.possessive(one.whose)} deck"
                return f"reveal cards from the top of {deck} until you find {self._card(one.test)}"
            case m.Rally():
                self.labels.give(one.name, "card rallied", done="the rally found such a card")
                return f"rally for {self._card(one.test)}"
            case m.FlipCoin():
                self.labels.give(one.name, "coin", done="you won the flip")
                return "flip a coin"
            case m.Remember():
                noted = self.things(one.things) if one.things else self.amount(one.amount)
                noun, many = self.noun(one.things), bool(one.things)
                self.labels.give(one.name, f"noted {with_s(noun) if many else 'number'}", noun, many)
                return f"note {noted}"
            case m.Require():
                return f"make sure that {self.statement(one.test)}"
            case m.Choose():
                with self._by(one.by):
                    return self._choose(one)
            case m.ChooseWords():
                many = one.most != 1
                kind = self._how_many(one.least, one.most, with_s(one.quality) if many else one.quality)
                among = f" among {self.words(one.among)}" if one.among else ""
                of = f" of {self._card(one.test)}" if one.test else ""
                self.labels.give(one.name, f"chosen {with_s(one.quality) if many else one.quality}", "", many)
                return self._does(one.by, f"choose {kind}{among}{of}")
            case m.ChooseNumber(name, least, most):
                self.labels.give(name, "chosen number")
                span = f" from {self.amount(least)}" * (least != 0 or most != m.MANY)
                span += f" to {self.amount(most)}" * (most != m.MANY)
                return self._does(one.by, f"choose {'X' if name == 'x' else 'a number'}{span}")
            case m.Modes():
                return self._modes(one)
            case m.May():
                return self._may(one)
            case m.If(test, then, otherwise):
                text = f"if {self.statement(test)}, {self.clause(then, closed=bool(otherwise))}"
                return f"{text}; otherwise, {self.clause(otherwise)}" if otherwise else text
            case m.ForEach(things, body, name):
                each, noun = self.things(things), self.noun(things)
                self.labels.give(name, f"current {noun}", noun)
                each = each if each.startswith("each ") else f"each of {each}"
                return f"for {each} in turn, {self.clause(body)}"
            case m.Repeat(times, body):
                plain = isinstance(times, int) or times == m.Number("x")
                often = self.counted(times, "time") if plain else f"as many times as {self.amount(times)}"
                return f"do this {often}: {self.clause(body)}"
            case m.ByHand():
                return "carry out the rest by hand"
        assert_never(one)

    def _card(self, test: m.Test) -> str:
        return self.things(m.Every("card", _parts(test), ()), "a")

    def _end_of_deck(self, cards: m.Uncover) -> str:
        many = cards.count != 1
        text = f"{cards.end} card{'s' * many}"
        self.labels.give(cards.name, f"{text} taken", plural=many)
        deck = f"of {self.possessive(cards.whose, 'each')} deck"
        if isinstance(cards.count, int):
            return f"the {cards.end} {cards.count} cards {deck}" if many else f"the {text} {deck}"
        return f"the {text} {deck} (as many as {self.amount(cards.count)})"

    def _result(self, act: m.Act | m.Move | m.Exchange | m.AddCounters, done: str) -> None:
        noun = self.noun(act.things)
        many = self.is_plural(act.things) or isinstance(act.things, m.Every)
        text = f"{with_s(noun) if many else noun} {done} this way"
        self.labels.give(act.name, text, noun, many, f"{a(noun)} was {done} this way")

    def _act(self, act: m.Act | m.Move, things: str) -> str:
        if isinstance(act, m.Act):
            self._result(act, VERBS[act.verb][1])
            if act.verb == "shuffle":
                return f"shuffle {self.possessive(act.things, 'each')} deck"
            return VERBS[act.verb][0].format(things)
        self._result(act, "removed" if act.to == "removed" else "moved")
        usual = "its owner's" if act.to in _TO_ITS_OWNER else "its controller's"
        if self.is_plural(act.things):
            usual = usual.replace("its", "their")
        whose = self.possessive(act.whose) if act.whose else usual
        if act.enters == "taken":
            return f"put {things} under {whose} control"
        if act.to == "removed":
            shifted = act.shifted is not None and f", shifted with {self.counted(act.shifted, m.SHIFT)}"
            return f"remove {things} from the game{shifted or ''}"
        place = f"onto {self.things(act.onto, 'a')}" if act.onto else PLACES[act.to].format(whose)
        return f"put {things} {place}{_ENTERS.get(act.enters, '')}"

    def _how_many(self, least: m.Amount, most: m.Amount, text: str) -> str:
        if least == m.MANY:
            return f"all {text}"
        if most == 1:
            return a(text) if least == 1 else f"up to 1 {text}"
        if most == m.MANY:
            return f"{self.amount(least)} or more {text}" if least else f"any number of {text}"
        if not isinstance(most, int) and most != m.Number("x") and least in (0, most):
            return f"{text} ({'as many as' if least else 'no more than'} {self.amount(most)})"
        start = "" if least == most else f"{self.amount(least)} to " if least else "up to "
        return f"{start}{self.amount(most)} {text}"

    def _choose(self, choose: m.Choose) -> str:
        things, many, noun = choose.things, choose.most != 1, self.noun(choose.things)
        if things == m.Every(zones=("players",), whose=m.OPPONENT) and not many:
            kind = "opponent"
        elif isinstance(things, m.Every):
            kind = self.described(things, many)
        else:
            kind = f"{with_s(noun) if many else noun} among {self.things(things, '')}"
        text = self._how_many(choose.least, choose.most, kind) + " at random" * choose.random
        if tests := m.all_of(choose.limit, choose.goal):
            text += f", such that {self.statement(tests)}"
        label = f"{'target' if choose.target else 'chosen'} {with_s(noun) if many else noun}"
        self.labels.give(choose.name, label, noun, many, f"{a(noun)} was chosen")
        return self._does(
            choose.by, f"{'target' if choose.target else 'take' if choose.random else 'choose'} {text}"
        )

    def _modes(self, modes: m.Modes) -> str:
        count = "one" if modes.most == 1 else f"1 to {min(modes.most, len(modes.modes))}"
        options = []
        for number, mode in enumerate(modes.modes, 1):
            self.labels.give(f"{modes.name} {number}", "option", done=f"option {number} was chosen")
            if mode.instructions:
                options.append(f"option {number}, {self.clause(mode.instructions, closed=True)}")
        text = self._does(modes.by, f"choose {count} of {len(modes.modes)} options")
        return f"{text} ({'; '.join(options)})" if options else text

    def _may(self, may: m.May) -> str:
        who, actor, self.actor = self.things(may.by), self.actor, may.by
        then = self.clause(may.then, closed=bool(may.otherwise))
        self.actor = actor
        self.labels.give(may.name, "choice", done=f"{who} did so")
        is_a_deed = not then.startswith(("this ", "if ", "(", "the ", "for ", "you", "from ", "next "))
        text = f"{who} may {then}" if is_a_deed else f"{who} may decide that {then}"
        return f"{text}; if not, {self.clause(may.otherwise)}" if may.otherwise else text

    # Abilities

    def _applied(self, applies: Sequence[m.Apply]) -> str:
        first = applies[0]
        lasts = [] if first.during and first.until == "game" else [LASTS[first.until]]
        lasts += [f"for as long as {self.statement(first.during)}"] if first.during else []
        changes = [one.ability for one in applies if isinstance(one.ability, m.Change)]
        if isinstance(first.ability, m.Trigger | m.Replacement):
            once = first.ability.once and lasts == [LASTS["game"]]
            text = self._waiting(first.ability, nested=True)
            return text if once else f"{', '.join(lasts)}, {text}"
        return f"{', '.join(lasts)}, {self._changes(changes) if changes else self.abilities([first.ability])}"

    def abilities(self, abilities: Sequence[m.Ability]) -> str:
        return " ".join(self.lines(abilities))

    def lines(self, abilities: Sequence[m.Ability]) -> Iterator[str]:
        for _, group in groupby(abilities, _frame):
            first, *same = group
            if isinstance(first, m.Power):
                text = self.power(first, f"Payment power{self._in_zones(first.zones)}")
            elif isinstance(first, m.Trigger | m.Replacement):
                text = self._waiting(first, nested=False)
            else:
                changes = [first, *(one for one in same if isinstance(one, m.Change))]
                where = "" if isinstance(first, m.Enters) else self._in_zones(first.zones)
                text = f"{self._changes(changes)}{where}."
            yield capital(self.labels.end_line(text))

    def _in_zones(self, zones: tuple[m.Zone, ...]) -> str:
        if zones == ("play",):
            return ""
        if len(zones) >= len(ZONES) - 1:
            return f", wherever this {self.own} is"
        places = (ZONES[zone] if zone == "play" else a(ZONES[zone]) for zone in zones)
        return f", with this card in {listed(places, 'or')}"

    def limits(self, power: m.Power) -> list[str]:
        found = [
            f"only {self.during(test) if isinstance(test, m.During) else f'if {self.statement(test)}'}"
            for test in dict.fromkeys(_parts(power.timing))
        ]
        found += ["only during an attack"] * power.in_attack
        found += [f"only if {self.statement(power.condition)}"] if power.condition else []
        times = "once" if power.uses == 1 else f"{power.uses} times"
        return found + [f"at most {times} each {power.per}"] * bool(power.uses)

    def power(self, power: m.Power, opening: str) -> str:
        limits, choices = self.limits(power), self.sentences(power.choices)
        costs = f"Cost: {self.clause(power.costs)}." if power.costs else ""
        effect = self.sentences(power.effect)
        effect = f"Effect: {effect[0].lower()}{effect[1:]}".replace(": kO", ": KO") if effect else ""
        usual = opening.endswith(f" this {self.own}")
        start = f"{', '.join([opening, *limits])}." if limits or not usual else ""
        return " ".join(filter(None, [start, choices, costs, effect]))

    def _waiting(self, ability: m.Trigger | m.Replacement, nested: bool) -> str:
        instead, power = isinstance(ability, m.Replacement), ability.power
        events = ability.events if isinstance(ability, m.Trigger) else (ability.event,)
        for event in events[::-1]:
            self._name_parties(event, ability.name, alone=len(events) == 1)
        when = ", or ".join(self.event(event, "would" if instead else "present") for event in events)
        text = f"{'the next time' if ability.once else 'whenever'} {when}"
        if len(events) == 1 and events[0].time and not events[0].condition:
            time, whose = TIMES[events[0].time], events[0].subject
            start = f"{self.possessive(whose)} " if whose else "the " if ability.once else "each "
            text = f"at the start of {start}{'next ' * ability.once}{time}"
        effect = power.effect
        if ability.condition:
            text += f", if {self.statement(ability.condition)}"
            match effect:
                case (m.If(test, then, ()),) if {*_parts(test)} <= {*_parts(ability.condition)}:
                    text, effect = f"{text} (then and on resolving)", then
        if limits := self.limits(replace(power, in_attack=False)):
            text += f" ({', '.join(limits)})"
        text += f"{self._in_zones(power.zones)}{', instead' * instead}"
        text += (
            " (unless that is declined): " if instead and effect and isinstance(effect[0], m.May) else ": "
        )
        actor, self.actor = self.actor, m.YOU
        block = (*power.choices, *power.costs, *effect)
        if nested:
            text += self.clause(block)
        else:
            body = self.sentences(block) or "Nothing happens."
            text += body if body.startswith("KO") else body[0].lower() + body[1:]
        self.actor = actor
        return text

    def _name_parties(self, event: m.Event, name: str, alone: bool) -> None:
        parties = (event.subject, event.together > 1), (event.other, event.others_together)
        roles = _ROLES.get(event.happens, ("triggering", "other"))
        if self.noun(event.subject) == "player":
            roles = roles[0], "triggering"
        for part, (things, many), role in zip(("subject", "other"), parties, roles, strict=True):
            noun = self.noun(things) if things else "card"
            if things == m.SELF and alone:
                self.same[m.Bound(f"{name} {part}")] = things
            noun = (
                "character"
                if noun in ("attacker", "defender") and role in ("attacking", "defending")
                else noun
            )
            self.labels.give(f"{name} {part}", f"{role} {with_s(noun) if many else noun}", noun, many)
        self.labels.give(f"{name} amount", "triggering amount")

    def _changes(self, changes: Sequence[m.Change]) -> str:
        first, outer = changes[0], self.affected
        self.affected = first.things
        subject = self.things(first.things)
        plural = subject == "you" or self.is_plural(first.things)
        text = f"{subject} {listed_verbs(agreeing(self.change(change), plural) for change in changes)}"
        text += f", while {self.statement(first.condition)}" if first.condition else ""
        self.affected = outer
        return text

    def change(self, change: m.Change) -> str:
        """What a modifier does to one thing, as in "gets +2 ATK"."""
        match change:
            case m.Bonus(stat=stat, amount=amount, how=how):
                if how != "add":
                    return f"has its {stat} set to {self.amount(amount)}" if how == "set" else _SWITCHED
                return f"gets {self._signed(amount, stat)}"
            case m.Keyword(word=word, how=how):
                return f"{ {'gain': 'has', 'lose': 'loses', 'forbid': 'cannot have'}[how] } {word}"
            case m.Qualities(quality=quality, words=words, how=how):
                some = self.words(words) if words else f"all {with_s(quality)}"
                if how == "forbid" and not words:
                    return f"cannot have any {quality}"
                if how == "cross":
                    return f"has all of {some} if it has any of them"
                if isinstance(words, m.Named):
                    some = f"the {with_s(quality) if words.words[1:] else quality} {some}"
                return f"{ {'gain': 'gains', 'lose': 'loses', 'forbid': 'cannot have'}[how] } {some}"
            case m.GainPowers(abilities=abilities):
                return f'has "{Sentences("character").abilities(abilities).removesuffix(".")}"'
            case m.CopyPowers(of=of, kinds=kinds):
                return f"has the {'printed ' * change.printed}{_powers(kinds)} of {self.things(of)}"
            case m.LosePowers(kinds=kinds):
                return f"loses its {_powers(kinds)}"
            case m.Rule(allowed=allowed, deed=deed, other=other):
                if deed.endswith("the top card") and allowed:
                    who = "everyone" if deed.startswith("show") else self.things(change.things)
                    return f"lets {who} see the top card of {self.possessive(change.things)} deck"
                text = doing(deed, self.things(other, "any") if other else "")
                if m.Is("hidden") in getattr(other, "tests", ()):
                    text = text.removesuffix(" even if that is hidden")
                most = f" (up to {change.most})" * (change.most != m.MANY)
                return f"{'can' if allowed else 'cannot'} {text}{most}"
            case m.AsThough(deed=deed, words=words):
                some = self.words(words) if words else "all affiliations"
                if deed == "control":
                    return f"counts as controlling {some}"
                return f"can {doing(deed)} as though it had {some}"
            case m.Price():
                return self._price(change)
            case m.Enters(kind=kind, amount=amount):
                if isinstance(amount, int) and amount < 0:
                    return f"enters play without its {kind}"
                return f"enters play with {self.counted(amount, kind)}" if kind else "enters play exhausted"
            case m.Borrowed():
                return "is under your control"
        raise TypeError(change)

    def _signed(self, amount: m.Amount, unit: str) -> str:
        match amount:
            case int():
                return f"{amount:+} {unit}"
            case m.Calculated("times", int(size), int(count)):
                return f"{size * count:+} {unit}"
            case m.Number("x") | m.Calculated("times", -1, m.Number("x")):
                return f"{'+' if isinstance(amount, m.Number) else '-'}X {unit}"
            case m.Calculated("times", int(size), m.Count(m.Every() as things)):
                return f"{size:+} {unit} for {self.things(things)}"
            case m.Calculated("times", int(size), count):
                return f"{size:+} {unit} times {self.amount(count)}"
            case m.Count(m.Every() as things):
                return f"+1 {unit} for {self.things(things)}"
        return f"+1 {unit} times {self.amount(amount)}"

    def _price(self, price: m.Price) -> str:
        amount = self.amount(price.amount) if price.how == "set" else self._signed(price.amount, "more")
        text = f"costs {amount.replace('more', 'less', 1) if amount[0] == '-' else amount}"
        text = text.replace("costs -", "costs ").replace("costs +", "costs ")
        text += f" for {self.things(price.payer, 'any')}" if price.payer else ""
        text += " to recruit, play or flip"
        text += f" onto {self.things(price.onto, 'a')}" if price.onto else ""
        text += f", but no less than {price.floor}" * bool(price.floor)
        return text + " (the next such card only)" * price.once


_SWITCHED = "has its ATK and DEF switched"


def _powers(kinds: tuple[m.PowerKind, ...]) -> str:
    found, left = [], dict.fromkeys(kinds)
    for some, name in POWER_KINDS.items():
        if left.keys() >= {*some}:
            found.append(name)
            left = {kind: None for kind in left if kind not in some}
    return listed(found)


def predicate(change: m.Change) -> str:
    """For the log and the notes on an object, where what it spoke of is no longer at hand."""
    writer = Sentences("card")
    return writer.labels.end_line(writer.change(change))
