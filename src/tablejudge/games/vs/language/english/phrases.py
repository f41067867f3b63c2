"""Things, words, amounts, tests and events in English."""

from typing import assert_never, get_args

from tablejudge.games.vs.language import meaning as m
from tablejudge.games.vs.language.english.labels import Labels
from tablejudge.games.vs.language.english.wording import (
    ADJECTIVES,
    EVENTS,
    NOUNS,
    RELATIONS,
    STATES,
    TIMES,
    ZONES,
    a,
    agreeing,
    denied,
    listed,
    with_s,
)

_PLAYERS = {
    m.YOU: "you",
    m.OPPONENT: "your opponent",
    m.PLAYERS: "each player",
    m.ATTACKING_PLAYER: "the attacking player",
    m.DEFENDING_PLAYER: "the defending player",
}
_OTHERS = {
    m.WEARER: ("the equipped character", "character"),
    m.GRANTER: ("the card that gave this power", "card"),
    m.THIS: ("it", "card"),
    m.OUTER: ("the former", "card"),
    m.GROUP: ("those chosen", "card"),
    m.Bound("rest"): ("the rest of the cards shown", "card"),
}
_IN_ZONES: dict[tuple[m.Zone, ...], str] = {("players",): "player", ("chain",): "effect", ("play",): "object"}
_COMPARED = {"<": "less than", "<=": "at most", "=": "exactly", ">=": "at least", ">": "more than"}
_OPERATIONS = {
    "plus": "({} plus {})",
    "minus": "({} minus {}, at least 0)",
    "times": "({} times {})",
    "difference": "the difference between {} and {}",
    "divided up": "({} divided by {}, rounded up)",
    "divided down": "({} divided by {}, rounded down)",
}
_COMBINED = {"sum": "total ", "least": "lowest ", "most": "highest ", "any": "", "each": ""}


class Phrases:
    """`own` is what the card is, as in "this character"."""

    def __init__(self, own: str) -> None:
        self.own, self.labels = own, Labels()
        self.affected: m.Things = m.SELF
        """What the modifier that is being described applies to."""
        self.same: dict[m.Things, m.Things] = {}
        """The parties to an event that can only be one thing, such as the card itself."""
        self.doer: m.Things = m.YOU
        """The subject of the present clause, who in the rest of it is "they"."""

    # Things

    def noun(self, things: m.Things | None) -> str:
        if isinstance(things, m.Every):
            kinds = [NOUNS[t.status] for t in things.tests if isinstance(t, m.Is) and t.status in NOUNS]
            roles = [kind for kind in kinds if things.noun != "card" and kind != things.noun]
            types = [test.type for test in things.tests if isinstance(test, m.Typed)]
            if types and things.noun in ("", "resource") and m.Is("public") in things.tests:
                return types[0]
            if found := next(iter(roles), things.noun):
                return found
            if things.zones == ("play",) and m.Is("public") in things.tests:
                return "card"
            return self.noun(things.among) if things.among else _IN_ZONES.get(things.zones, "card")
        if isinstance(things, m.Both):
            nouns = {*map(self.noun, things.parts)}
            return nouns.pop() if len(nouns) == 1 else "card"
        if not isinstance(things, m.Bound) or things in _PLAYERS:
            return "player"
        if things in _OTHERS:
            return _OTHERS[things][1]
        return self.own if things == m.SELF else self.labels.of(things.name).noun

    def is_plural(self, things: m.Things | None) -> bool:
        """Whether its verb is. "Each character" and "a character" are not."""
        if isinstance(things, m.Bound):
            return things in (m.YOU, m.GROUP, m.Bound("rest")) or self.labels.of(things.name).plural
        return isinstance(things, m.Both) and not all(isinstance(one, m.Every) for one in things.parts)

    def things(self, things: m.Things, how: str = "each") -> str:
        """`how` is what goes before a description: "each", "a", "any", or "" for a bare plural."""
        match things:
            case m.Every("", (), ("players",), m.OPPONENT, None):
                return self.things(m.OPPONENT)
            case m.Every():
                text = self.described(things, plural=not how)
                return a(text) if how == "a" else f"{how} {text}".strip()
            case m.Both():
                word = "or" if how in ("a", "any") else "and"
                return listed((self.things(part, how) for part in things.parts), word)
            case m.Controller():
                return f"the {'owner' if things.owner else 'controller'} of {self.things(things.of, how)}"
            case m.Bound():
                return "any player" if things == m.PLAYERS and how in ("a", "any") else self._bound(things)
        assert_never(things)

    def _bound(self, things: m.Bound) -> str:
        if things == m.SELF:
            return f"this {self.own}"
        if things == m.AFFECTED:
            one = isinstance(self.affected, m.Bound) and self.affected not in (m.PLAYERS, m.AFFECTED)
            if one and (self.affected == m.YOU or not self.is_plural(self.affected)):
                return self.things(self.affected)
            return f"that {self.noun(self.affected)}"
        if things in self.same:
            return self.things(self.same[things])
        if things in _OTHERS:
            return _OTHERS[things][0]
        return _PLAYERS.get(things) or self.labels.mention(things.name)

    def each_of(self, things: m.Things) -> str:
        text = self.things(things)
        return f"each of {text}" if self.is_plural(things) else text

    def possessive(self, player: m.Things, how: str = "any") -> str:
        if player == m.THIS:
            return "its"
        if player in (m.YOU, self.doer):
            return "your" if player == m.YOU else "their"
        if isinstance(player, m.Controller) and isinstance(player.of, m.Bound):
            return f"{self.possessive(player.of)} {'owner' if player.owner else 'controller'}'s"
        return f"{self.things(player, how)}'s".replace("s's", "s'")

    def described(self, every: m.Every, plural: bool) -> str:
        """Without its article, as in "stunned character that you control"."""
        noun, before, after = self.noun(every), [], []
        for test in every.tests:
            if isinstance(test, m.Is) and NOUNS.get(test.status) == noun:
                continue
            if adjective := self._adjective(test):
                before.append(adjective)
            else:
                after.append(test)
        before = [word for word in before if word != noun]
        if noun == "card" and every.zones == ("play",) and m.Is("public") in every.tests:
            before.remove("face-up")  # or it would have no name to be called by
        before.sort(key=lambda word: word in get_args(m.CardType))
        after.sort(key=lambda test: sum(isinstance(node, m.Every) for node in m.nodes(test)))
        head = [*dict.fromkeys(before), with_s(noun) if plural else noun, self._where(every)]
        clauses = [self._relative(test, plural) for test in after]
        head += (clause for clause in clauses if clause.startswith(("other than", "named")))
        rest = " and ".join(clause for clause in clauses if clause not in head)
        if rest.count("(") == 1 and rest.startswith("that (") and rest.endswith(")"):
            rest = f"that {rest[6:-1]}"
        return " ".join(filter(None, [*head, rest]))

    def _where(self, every: m.Every) -> str:
        zones, whose = every.zones, every.whose
        if whose and zones == ("players",):
            return f"who is {self.things(whose, 'a')}"
        among = f"among {self.things(every.among, '')}" if every.among else ""
        held = [ZONES[zone] for zone in zones if zone not in ("play", "players", "chain")]
        places = []
        if whose and not held:
            places.append("they control" if whose == self.doer != m.YOU else self.said(whose, "controls"))
        if "play" in zones and (held or not whose):
            places.append(f"in play under {self.possessive(whose)} control" if whose else "in play")
        if "chain" in zones and self.noun(every) != "effect":
            places.append("on the chain")
        if held:
            places.append(f"in {self.possessive(whose) if whose else 'any'} {listed(held, 'or')}")
        return f"{' or '.join(places)} {among}".strip()

    def _adjective(self, test: m.Test) -> str:
        match test:
            case m.Is(status) | m.Not(m.Is(status)) if status in ADJECTIVES:
                return ADJECTIVES[status][isinstance(test, m.Not)]
            case m.Typed():
                return test.type
            case m.Has("affiliation" | "version" | "trait", m.Named((word,)), False):
                return word
            case m.Not(m.Typed() | m.Has() as inner) if word := self._adjective(inner):
                return f"non-{word}"
        return ""

    def _relative(self, test: m.Test, plural: bool) -> str:
        match test:
            case m.Not(m.Related("being", m.Bound() as other)):
                return f"other than {self.things(other)}"
            case m.Has("name", m.Named(words), False):
                return f"named {listed(words, 'or')}"
        if predicate := self.predicate(test, plural):
            return f"that {predicate}"
        return f"such that {self.statement(test)}"

    def said(self, subject: m.Things, predicate: str, how: str = "a") -> str:
        text = self.things(subject, how)
        return f"{text} {agreeing(predicate, text == 'you' or self.is_plural(subject))}"

    # Words and amounts

    def words(self, words: m.Words, joint: str = "and") -> str:
        match words:
            case m.Named():
                return listed(words.words, joint)
            case m.Chosen():
                return self.labels.mention(words.name)
            case m.WordsOf():
                kind = f"{'printed ' * words.printed}{with_s(words.quality)}"
                return (
                    f"the {kind} {'shared by all' if words.shared else 'of'} {self.things(words.things, '')}"
                )
            case m.Joined():
                text = listed((self.words(part, joint) for part in words.parts), joint)
                return f"{text}, except {self.words(words.without)}" if words.without else text
        assert_never(words)

    def amount(self, amount: m.Amount) -> str:
        match amount:
            case int():
                return str(amount)
            case m.Count(m.Every(_, (), (), None, among)) if among:
                return self.amount(m.Count(among))
            case m.Count(m.Controller(held, owner)):
                return f"the number of {'owners' if owner else 'controllers'} of {self.things(held, '')}"
            case m.Count(things):
                return f"the number of {self.things(things, '')}"
            case m.Value(stat, things, combine):
                kind = f"{'printed ' * amount.printed}{stat}"
                if things in (m.THIS, m.YOU):
                    return f"{'its' if things == m.THIS else 'your'} {kind}"
                several = isinstance(things, m.Every) or self.is_plural(things) or combine != "sum"
                of = self.things(things, {"any": "at least one", "each": "every"}.get(combine, ""))
                if combine in ("any", "each") and not isinstance(things, m.Every):
                    of = f"{combine} of {of}"
                return f"the {_COMBINED[combine] * several}{kind} of {of}"
            case m.Counters(things, kind):
                return f"the number of {with_s(kind or 'counter')} on {self.things(things, '')}"
            case m.Number(name):
                return "X" if name == "x" else self.labels.mention(name)
            case m.Calculated(operation, left, right):
                return _OPERATIONS[operation].format(self.amount(left), self.amount(right))
            case m.WordCount(m.WordsOf(quality, things, False, False)):
                return f"the number of different {with_s(quality)} of {self.things(things, '')}"
            case m.WordCount(words):
                return f"the number of different ones among {self.words(words)}"
            case m.MostAlike(quality, things):
                return f"the size of the largest group with one {quality} among {self.things(things, '')}"
            case m.Times(event, within):
                return f"the number of times this {within} that {self.event(event, 'past')}"
        assert_never(amount)

    def counted(self, amount: m.Amount, unit: str) -> str:
        units = unit if amount == 1 or unit == "endurance" else with_s(unit)
        plain = isinstance(amount, int) or amount == m.Number("x")
        return f"{self.amount(amount)} {units}" if plain else f"{units} equal to {self.amount(amount)}"

    # Tests

    def predicate(self, test: m.Test, plural: bool = False) -> str:
        """What it says of `THIS`, as in "is stunned". Empty if it cannot be said in that form."""
        if isinstance(test, m.Not) and isinstance(test.test, m.AnyOf):
            test = m.AllOf(tuple(map(m.Not, test.test.tests)))
        if isinstance(test, m.AllOf):
            test = m.AllOf(tuple(part for part in test.tests if part != m.AllOf(())))
        if isinstance(test, m.AnyOf | m.AllOf) and len(test.tests) == 1:
            return self.predicate(test.tests[0], plural)
        if isinstance(test, m.AnyOf) and all(getattr(one, "status", "") in NOUNS for one in test.tests):
            kinds = (NOUNS[one.status] for one in test.tests if isinstance(one, m.Is))
            return f"are {listed(map(with_s, kinds), 'or')}" if plural else f"is {a(listed(kinds, 'or'))}"
        if isinstance(test, m.AnyOf | m.AllOf):
            parts = [self.predicate(part, plural) for part in test.tests]
            joined = f"either {' or '.join(parts)}" if isinstance(test, m.AnyOf) else " and ".join(parts)
            return f"({joined})" if all(parts) else ""
        return agreeing(self._simple_predicate(test), plural)

    def _simple_predicate(self, test: m.Test) -> str:
        match test:
            case m.Is(status) if status not in ADJECTIVES:
                return STATES.get(status) or f"is {a(NOUNS[status])}"
            case m.Is(status) | m.Not(m.Is(status)) if status in ADJECTIVES:
                return f"is {self._adjective(test)}"
            case m.In(zone):
                return "is in play" if zone == "play" else f"is in {a(ZONES[zone])}"
            case m.Typed():
                return f"is {a(test.type)}"
            case m.HasKeyword(word):
                return f"has {word}"
            case m.Has(quality, words):
                kind = f"{'printed ' * test.printed}{quality}"
                if isinstance(words, m.Named):
                    return f"has the {kind} {self.words(words, 'or')}"
                if isinstance(words, m.WordsOf) and words == m.WordsOf(quality, words.things, test.printed):
                    return f"shares {a(kind)} with {self.things(words.things, 'a')}"
                if isinstance(words, m.Chosen) and not (test.printed or self.labels.of(words.name).plural):
                    return f"has {self.words(words)}"
                return f"has {a(kind)}" + (f" among {self.words(words)}" if words else "")
            case m.Related(relation, things):
                return f"{RELATIONS[relation]} {self.things(things, 'a')}"
            case m.Compare(m.Value(stat, m.THIS) as value, operator, right):
                return f"has {'printed ' * value.printed}{stat} {self._compared(operator, right)}"
            case m.Compare(m.Counters(m.THIS, kind), operator, int(size)):
                return f"has {_COMPARED[operator]} {self.counted(size, kind or 'counter')}"
            case m.Compare(m.Times(m.Event(subject=m.THIS) as event, within), ">=", 1):
                return f"{self.event(event, 'past').removeprefix('it ')} this {within}"
            case m.Compare(m.WordCount(m.WordsOf(quality, m.THIS, False, False)), operator, int(size)):
                return f"has {_COMPARED[operator]} {self.counted(size, quality)}"
            case m.Not(m.Not(inner)):
                return self._simple_predicate(inner)
            case m.Not(inner) if predicate := self._simple_predicate(inner):
                return denied(predicate)
        return ""

    def _compared(self, operator: str, right: m.Amount) -> str:
        return f"{_COMPARED[operator]} {self.amount(right)}"

    def statement(self, test: m.Test, inner: bool = False) -> str:
        """As a whole clause, such as follows "if". An `inner` one is part of another."""
        match test:
            case m.AnyOf(tests) | m.AllOf(tests):
                joint = " or " if isinstance(test, m.AnyOf) else " and "
                text = joint.join(self.statement(part, type(part) is not type(test)) for part in tests)
                return f"({text})" if inner else text
            case m.Exists(m.Every(zones=("play",), whose=m.YOU, among=None) as things):
                return f"you control {a(self.described(things, False).replace(' you control', '', 1))}"
            case m.Exists(m.Every() as things) | m.Not(m.Exists(m.Every() as things)):
                return f"there is {self.things(things, 'no' if isinstance(test, m.Not) else 'a')}"
            case m.Exists(things):
                return self.said(things, "exists")
            case m.Not(m.Fits(m.SELF | m.YOU as things, part)):
                return self.statement(m.Fits(things, m.Not(part)), inner)
            case m.Fits(things, part, each):
                subject = self.things(things, "every" if each else "a")
                if subject != "you" and self.is_plural(things):
                    subject = f"{'each' if each else 'any'} of {subject}"
                found = self.predicate(part, subject == "you")
                if found.count("(") == 1 and found[0] == "(" and not (inner and "either" in found):
                    found = found[1:-1]
                return f"{subject} {found or f'is such that {self.statement(part, inner=True)}'}"
            case m.Includes(whole, part):
                return f"{self.words(part)} can be found among {self.words(whole)}"
            case m.During():
                return f"it is {self.during(test)}"
            case m.Done(name):
                return self.labels.of(name).done
            case m.Compare(m.Times(event, within), ">=", 1):
                return f"earlier this {within} {self.event(event, 'past')}"
            case m.Compare(m.Counters(m.Bound() as things, kind), ">=", 1):
                return self.said(things, f"has {a(kind or 'counter')}")
            case m.Compare(m.Count(m.Every() as things), "=", 0):
                return self.statement(m.Not(m.Exists(things)))
            case m.Compare(m.Times(event, within), "=", 0):
                return f"at no time this {within} {self.event(event, 'past')}"
            case m.Compare(m.MostAlike(quality, things), "<=", 1):
                return f"no two of {self.things(things, '')} share {a(quality)}"
            case m.Compare(m.MostAlike(quality, things), "=", m.Count(same)) if same == things:
                return f"all of {self.things(things, '')} share {a(quality)}"
            case m.Compare(left, operator, right):
                return f"{self.amount(left)} is {self._compared(operator, right)}"
            case m.Not(part) if not self.predicate(test):
                text = f"it is untrue that {self.statement(part, inner=True)}"
                return f"({text})" if inner else text
            case m.Is() | m.In() | m.Typed() | m.HasKeyword() | m.Has() | m.Related() | m.Not():
                return f"it {self.predicate(test)}"
        assert_never(test)

    def during(self, test: m.During) -> str:
        time = TIMES[test.time]
        return f"during {f'{self.possessive(test.whose)} {time}' if test.whose else a(time)}"

    # Events

    def event(self, event: m.Event, tense: str = "present") -> str:
        present, past, link = EVENTS[event.happens]
        verb = past if tense == "past" else present
        if tense == "would":
            verb = "would " + agreeing(present, plural=True).replace("are ", "be ")
        if event.time:
            time = TIMES[event.time]
            text = f"{f'{self.possessive(event.subject)} {time}' if event.subject else a(time)} {verb}"
        elif event.together and isinstance(event.subject, m.Every):
            text = f"{event.together} or more {self.things(event.subject, '')} {agreeing(verb, True)}"
        else:
            text = self.said(event.subject, verb) if event.subject else f"anything {verb}"
            text += " (once, however many)" * bool(event.together)
        if event.least:
            text += f" of {event.least} or more"
        if event.other:
            together = event.others_together and isinstance(event.other, m.Every)
            other = f"1 or more {self.things(event.other, '')}" if together else self.things(event.other, "a")
            text += f" {link} {other}" if link else f" {other}"
        return f"{text} while {self.statement(event.condition)}" if event.condition else text
