"""A card's sentences joined into powers. Text that cannot be carried out exactly is stopped, never bent."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from tablejudge.games.vs.language.effects import (
    IT,
    SELF,
    Act,
    Condition,
    Power,
    Sentence,
    Static,
    Stopped,
    Test,
    Text,
    Things,
    Trigger,
)
from tablejudge.games.vs.language.words import joined, sentences

KEYWORDS = (
    "flight",
    "range",
    "reinforcement",
    "evasion",
    "loyalty",
    "concealed",
    "cosmic",
    "unique",
    "non unique",
)
_CONTINUOUS = ("give", "lock", "count as", "team up")
_COSTS = (
    "exhaust",
    "KO",
    "stun",
    "discard",
    "discard at random",
    "pay",
    "remove",
    "send",
    "reveal",
    "replace",
)
_ON_CARDS = ("discard", "send", "search", "reveal", "choose", "attach", "name team")
_UNSEEN = ("hand", "deck", "top", "bottom", "resource")
_SEEN_BY_OWNER = ("hand", "pile", "removed", "resource")
_MOST_COSTS = 5


def read(text: str, names: tuple[str, ...], twist: bool) -> Text:
    reader, stopped = _Reader(twist), ""
    for paragraph in text.splitlines():
        reader.needs = ""
        reader.said = ""
        for words in sentences(paragraph):
            try:
                reader.add(words, names)
            except Stopped as stop:
                stopped = stopped or stop.word
    try:
        if not stopped:
            return reader.finish()
    except Stopped as stop:
        stopped = stop.word
    return Text(frozenset(reader.keywords), reader.boost, stopped=stopped)


@lru_cache(maxsize=1_000)
def by_hand(text: str) -> Power:
    """Instructions that a player gives for a manual card. Raises `Stopped`."""
    from tablejudge.games.vs.language.parser import parse

    acts: list[Act] = []
    for words in sentences(text):
        sentence = parse(words, ())
        if sentence.kind != "plain" or sentence.label:
            raise Stopped(words[0])
        acts += sentence.power.acts
    power = _finished(Power(text, acts=tuple(acts)))
    if power.targets or not acts:
        raise Stopped("target" if acts else text)
    return power


class _Reader:
    def __init__(self, twist: bool) -> None:
        self.keywords: set[str] = set()
        self.powers = [Power()]  # the first is the playing of the card
        self.statics: list[Static] = []
        self.wearer: tuple[Test, ...] = ()
        self.boost, self.needs = 0, ""
        self.said = ""
        """The paragraph so far."""
        self.in_body = twist
        """Whether this is the part of a plot twist that happens once, as it resolves."""

    def add(self, words: list[str], names: tuple[str, ...]) -> None:
        from tablejudge.games.vs.language.parser import parse

        self._label(words)
        opens = not self.said
        sentence, said = parse(words, names), joined(words)
        power = replace(sentence.power, text=said, needs=self.needs)
        self._check_wording(said, power, names)
        if sentence.kind in ("payment", "trigger"):
            if self.in_body:
                raise Stopped(">>>" if sentence.kind == "payment" else words[0])
            self.powers.append(power)
        elif sentence.kind == "extra cost":
            if self.needs:
                raise Stopped(words[0])
            self._extend(0, power)
        elif sentence.kind == "limit":
            at = len(self.powers) - 1 if sentence.power.text == "use" else 0
            limited = self.powers[at]
            unfit = power.once or self.needs or (sentence.power.text == "use" and not self.in_body)
            if limited.trigger or (limited.moment and power.moment) or (unfit and not at):
                raise Stopped("only")
            self._extend(at, power)
        elif sentence.things:
            self.wearer += sentence.things.tests
        else:
            self._instruct(sentence, power, words[0], opens)

    def _check_wording(self, sentence: str, power: Power, names: tuple[str, ...]) -> None:
        """The grammar takes some phrases for others, which is right in all but these places."""
        lower = sentence.lower()
        self.said += f" {lower}"
        if "that player" in lower and "opponent" not in self.said:
            raise Stopped("player")
        if (he := re.search(r"\b(he|she|him|her|his)\b", lower)) and not self.in_body:
            before = sentence[: he.start()]
            if "equipped" not in before.lower() and not any(name in before for name in names):
                raise Stopped(he[1])
        for act in power.acts:  # sending a thing never changes whose it is
            if act.verb == "send" and act.things and act.things.side == "opponent":
                yours = re.search(rf"to your {act.word}\b", lower)
                if yours and (act.things.zone == "play" or act.word == "hand"):
                    raise Stopped("your")

    def _label(self, words: list[str]) -> None:
        """Read before the sentence is parsed, so that a manual card still boosts and gets its counter."""
        first = words[0].lower()
        if (
            first == "boost"
            and words[1:]
            and words[1].isascii()
            and words[1].isdecimal()
            and len(words[1]) < 3
        ):
            self.boost, self.needs = int(words[1]), "boost"
        elif first in ("cosmic", "ongoing") and words[1:2] in ([":"], ["\u2014"]):
            self.keywords.add(first)
            self.needs, self.in_body = ("cosmic", self.in_body) if first == "cosmic" else ("", False)

    def _instruct(self, sentence: Sentence, power: Power, first: str, opens: bool) -> None:
        acts = power.acts
        printed = all(act.verb == "give" and not act.things and act.word in KEYWORDS for act in acts)
        if (
            printed
            and not self.needs
            and not power.conditions
            and not any(act.until or act.condition for act in acts)
        ):
            self.keywords.update(act.word for act in acts)
        elif not self.in_body and all(_is_continuous(act, sentence.kind == "while") for act in acts):
            condition = power.conditions[0] if power.conditions else None
            subject = condition.things if condition and condition.things else SELF
            for act in acts:
                if condition and (act.condition or act.verb in ("team up", "count as")):
                    raise Stopped(first)
                if not act.things or act.things.which == "it":
                    act = replace(act, things=subject if act.things else SELF)
                self.statics.append(_static(act, condition or act.condition, self.needs))
            _check(Power(acts=acts, conditions=power.conditions))
        elif sentence.kind == "while":
            raise Stopped(first)
        elif sentence.label == "boost":
            self.powers.append(replace(power, trigger=Trigger("enters play", SELF)))
        elif self.in_body or (not opens and len(self.powers) > 1 and self.powers[-1].needs == self.needs):
            self._extend(0 if self.in_body else -1, power)
        else:
            raise Stopped(first)

    def _extend(self, at: int, more: Power) -> None:
        old = self.powers[at]
        self.powers[at] = replace(
            old,
            text=f"{old.text} {more.text}".strip(),
            costs=old.costs + more.costs,
            acts=old.acts + more.acts,
            conditions=old.conditions + more.conditions,
            moment=more.moment or old.moment,
            once=old.once or more.once,
        )

    def finish(self) -> Text:
        for act in (act for power in self.powers for act in power.costs + power.acts):
            things = act.things
            if things and things.which == "top" and act.verb != "reveal" and act.word not in _SEEN_BY_OWNER:
                raise Stopped("top")  # its owner would learn a card that nobody may look at
            if things and things.zone in ("hand", "deck") and things.side == "opponent":
                raise Stopped("card")  # it would look through the opponent's cards without saying so
        play, *powers = map(_finished, self.powers)
        return Text(
            frozenset(self.keywords), self.boost, play, tuple(powers), tuple(self.statics), self.wearer
        )


def _static(act: Act, condition: Condition | None, needs: str) -> Static:
    """In "... while it is attacking", the condition is about each thing affected."""
    if act.things and any(test.amount.things == IT for test in act.things.tests):
        raise Stopped("its")
    if act.things and condition and condition.things and condition.things.which == "it":
        things = replace(act.things, tests=act.things.tests + condition.things.tests)
        return Static(replace(act, things=things), None, needs)
    return Static(act, condition, needs)


def _is_continuous(act: Act, conditional: bool) -> bool:
    fixed = ("self", "all", "wearer", "it") if conditional else ("self", "all", "wearer")
    return act.verb in _CONTINUOUS and not act.until and (not act.things or act.things.which in fixed)


def _finished(power: Power) -> Power:
    """Number the targets, and check that every cost can be paid and every instruction carried out."""
    targets: list[Things] = []
    acts = []
    for act in power.acts:
        if act.verb in _CONTINUOUS[1:] or (act.verb == "give" and not act.things):
            raise Stopped(act.word if act.verb == "give" else "cannot" if act.verb == "lock" else act.verb)
        if act.verb == "give" and act.condition:
            raise Stopped("while")
        if act.who == "target" and not any(things.zone == "players" for things in targets):
            targets.append(Things("target", zone="players", number=len(targets)))
        if act.things and act.things.which == "target":
            if targets and Test("is", "other") in act.things.tests:  # "other" knows only the source
                raise Stopped("another")
            targets.append(replace(act.things, number=len(targets)))
            act = replace(act, things=targets[-1])
        acts.append(replace(act, until="turn") if act.verb == "give" and not act.until else act)
    _check(power)
    _check_pronouns(power)
    _check_offers(power.acts)
    fighters = any({*things.nouns} & {"attacker", "defender"} for things in targets if not things.optional)
    in_attack = fighters or (bool(acts) and all(act.until == "attack" for act in acts))  # VS-H06
    costs = tuple(_cost(act, power.costs) for act in power.costs)
    return replace(power, costs=costs, acts=tuple(acts), targets=tuple(targets), in_attack=in_attack)


def _cost(act: Act, costs: tuple[Act, ...]) -> Act:
    things = act.things
    if act.verb not in _COSTS or act.who != "you" or len(costs) > _MOST_COSTS:
        raise Stopped(act.verb.split()[0] if act.verb != "give" else act.word)
    if not things or things.which in ("self", "wearer", "top") or things == Things(zone="hand"):
        return act
    if things.which in ("target", "it", "id"):
        raise Stopped(things.which)
    if things.which == "all" and (things.count > 1 or {*things.nouns} - {"attacker", "defender"}):
        raise Stopped("all")
    spoken_for = any(other.things == SELF and other.verb in (act.verb, "KO", "send") for other in costs)
    tests = things.tests + (Test("is", "other"),) * (spoken_for and things.zone == "play")
    return replace(act, things=replace(things, which="choose", side=things.side or "you", tests=tests))


def _check(power: Power) -> None:
    for act in power.costs + power.acts:
        if act.things and act.things.which not in ("it", "id", "self"):
            zone = act.things.zone
            if act.things.or_more:
                raise Stopped("more")
            if zone == "play" and act.things.card:
                raise Stopped("card")
            if (zone == "chain") != (act.verb == "negate") or (
                zone not in ("play", "chain") and act.verb not in _ON_CARDS
            ):
                raise Stopped(act.verb if act.verb != "give" else act.word)
    # A condition or amount that read a hand or deck would give a secret away without showing it.
    for things in _counted(power):
        if things.zone in ("hand", "deck") and (things.tests or things.nouns):
            raise Stopped(things.zone)
        if things.zone == "play" and things.card:
            raise Stopped("card")


def _check_pronouns(power: Power) -> None:
    """ "It" must mean something that the referee can still follow, and no secret card can be followed."""
    trigger = power.trigger
    known = first = bool(trigger and trigger.subject and trigger.event != "leaves play")
    on_chain = bool(trigger and trigger.event in ("play", "recruit"))  # it has a cost, but is not in play
    blind = in_turn = False
    for act in power.costs + power.acts:
        things = act.things
        measured = things is not None and any(test.amount.things == IT for test in things.tests)
        if measured and things and not (first if things.which == "target" else known):
            raise Stopped("its")
        if act.amount.things == IT and not known:
            raise Stopped("its")
        sizes = (act.amount, *(test.amount for test in (things.tests if things else ())))
        if in_turn and any(size.things == IT and size.stat != "cost" for size in sizes):
            raise Stopped("its")  # each that left may have changed the last values of the next
        if things and things.which != "it":
            several = things.zone == "play" and (things.count > 1 or things.which == "all")
            in_turn = several and (act.verb == "send" or (act.verb, things.which) == ("KO", "choose"))
        if things and things.which == "it":
            if (on_chain or not known) and not (blind and (act.verb, act.word) == ("send", "hand")):
                raise Stopped("it")
        elif things:
            unseen = things.zone in ("hand", "deck") and act.word in _UNSEEN and act.verb == "send"
            blind = act.verb == "search" and not (things.nouns or things.tests)
            known, on_chain = not (unseen or blind), False


def _check_offers(acts: tuple[Act, ...]) -> None:
    """ "If you do" sees only the last thing done, so an offer before it must ask for just one price."""
    for at, act in enumerate(acts):
        offer, after = acts[at + 1 : at + 1 + act.skip], acts[at + 1 + act.skip :]
        if act.verb == "may" and after and after[0].verb == "if did":
            prices = [one for one in offer if one.verb in _COSTS and one.things != IT]
            if len(prices) > 1:
                raise Stopped("do")


def _counted(power: Power) -> Iterator[Things]:
    acts = power.costs + power.acts
    conditions = (*power.conditions, *(act.condition for act in acts if act.condition))
    yield from (condition.things for condition in conditions if condition.things)
    yield from (act.amount.things for act in acts if act.amount.things)
