"""A Vs. position in which one power of a card has a chance to matter, made from what its meaning asks for."""

from dataclasses import dataclass, field

from tablejudge.games.vs.interface.view import Half, Object, View
from tablejudge.games.vs.language import meaning as m

_STUN, _READY = "Stun target character.", "Ready target character."
_KO = "KO target character, equipment, or resource."
_POWER_UP, _PUMP = "Power-up target attacker or defender.", "Target character gets +1 ATK this turn."
CAUSES = {
    **dict.fromkeys(("is stunned", "be stunned", "take stun loss", "invulnerability"), _STUN),
    **dict.fromkeys(("leaves play", "enters the pile", "is KO'd", "be KO'd"), _KO),
    **dict.fromkeys(("recovers", "recover"), "Recover target stunned character."),
    **dict.fromkeys(("readies", "ready"), _READY),
    **dict.fromkeys(("is powered-up", "be powered-up"), _POWER_UP),
    **dict.fromkeys(("is targeted", "plays", "play", "chain"), _PUMP),
    **dict.fromkeys(("draws", "draw"), "Draw a card."),
    **dict.fromkeys(("gains endurance", "gain endurance"), "Gain 2 endurance."),
    "be targeted": "Target player loses 1 endurance. Target character gets +1 ATK this turn.",
    "reinforcement": "Target character has reinforcement this turn.",
    "is exhausted": "Exhaust target character.",
    "discards": "Discard a card.",
    "searches": "Search your deck for a card and put it into your hand.",
    "rallies": "Rally for a character card.",
    "loses endurance": "Target player loses 2 endurance.",
    "move to visible": "Move target character to your visible area.",
    "gain the initiative": "Gain the initiative.",
}
"""For what a power waits for or forbids, the text of a plot twist that brings it about."""
_BEFORE = {
    **dict.fromkeys(("draw", "phase"), "recovery"),
    "build": "draw",
    "resource": "build",
    "recruit": "resource",
    "formation": "recruit",
    "combat": "formation",
    "attack": "combat",
    "recovery": "attack",
}
_ON_ARRIVAL = {"enters play", "is recruited", "recruits", "flips", "substitutes"}
_PASSING = {"<": -1, "<=": 0, "=": 0, ">=": 0, ">": 1}


@dataclass
class StandIn:
    """A card with no text of its own, made to fit a description."""

    name: str
    kind: str
    cost: int
    atk: int
    defense: int
    words: dict
    keywords: set
    marks: set = field(default_factory=set)
    counters: list = field(default_factory=list)
    text: str = ""

    @property
    def key(self):
        identity = "".join(f" <> {word}" for word in self.words["identity"][:1])
        versions = f", {' * '.join([*self.words['version'], 'Stand-in'])}"  # so that it is no pack's card
        cells = [f"{self.name}{identity}{versions}", self.kind, f"cost {self.cost}", *sorted(self.keywords)]
        if self.kind == "character":
            teams = "/".join(self.words["affiliation"])
            cells += [f"{self.atk}/{self.defense}", *self.words["trait"], f"team {teams}" if teams else ""]
        return " | ".join([*filter(None, cells), f"text {self.text}" if self.text else "no text"])


class Maker:
    """Red has the card. Much is left to `rng`, so that another try may succeed where one has failed."""

    def __init__(self, card, power, rng):
        self.card, self.power, self.rng, self.made = card, power, rng, 0
        text = card.text
        self.own = [*m.nodes(power)]
        self.nodes = [*m.nodes((power, text.play, text.boost, text.wearer))]
        self.nodes += m.nodes(tuple(one for one in text.abilities if _keeps(one)))
        self.topics = {getattr(n, name, None) for n in self.own for name in ("happens", "deed", "word")}
        self.topics |= {"play" for n in self.own if isinstance(n, m.Price)}
        self.topics |= {"chain" for n in self.own if isinstance(n, m.Every) and n.zones == ("chain",)}
        named = [n for n in self.nodes if getattr(n, "quality", "") == "affiliation"]
        teams = [word for n in named for word in getattr(getattr(n, "words", None), "words", ())]
        teams += (w for n in self.nodes if isinstance(n, m.Includes) for w in getattr(n.part, "words", ()))
        joined = [n.words for n in named if isinstance(getattr(n, "words", None), m.Joined)]
        teams += (word for n in m.nodes(tuple(joined)) if isinstance(n, m.Named) for word in n.words)
        self.teams = sorted({*teams, *card.words["affiliation"]}) or ["Skywatch"]
        self.counters = sorted(
            {n.kind or m.PLAIN for n in self.nodes if isinstance(n, m.Counters | m.RemoveCounters)}
        )
        self.readies = "readies" in self.topics or any(getattr(n, "verb", "") == "ready" for n in self.own)
        self.statuses = {n.status for n in self.nodes if isinstance(n, m.Is)}
        self.tests = [n.test for n in self.nodes if isinstance(n, m.Fits)]
        self.halves = Half(insane=True), Half(insane=True)
        self.resources = [max(card.cost, rng.randint(3, 8)), rng.randint(3, 8)]

    def maybe(self, share=0.5):
        return self.rng.random() < share

    def stand_in(self, kind="character"):
        rng, self.made = self.rng, self.made + 1
        teams = self.teams[:4] if self.maybe(0.3) else [rng.choice([*self.teams, *self.teams, "Rust Rats"])]
        words = {"affiliation": teams if self.maybe(0.9) else [], "version": [], "identity": []}
        words["trait"] = ["Mental"] if self.maybe(0.3) else []
        one = StandIn(f"Extra {self.made % 7}", kind, rng.choice((1, 1, 2, 3, 6)), 0, 0, words, set())
        if kind == "character":
            one.atk, one.defense = rng.choice(((2, 2), (3, 1), (40, 2), (40, 40)))
            wanted = self.topics & {"flight", "range", "reinforcement", "evasion", "invulnerability"}
            one.keywords = {word for word in sorted(wanted) if self.maybe(0.4)} | {"willpower 3"}
            one.keywords |= {word for word in ("flight", "range") if self.maybe(0.25)}
            one.counters = self._some_counters() if self.maybe() else []
        else:
            one.cost = rng.choice((0, 1, 2))
        if kind in ("character", "location") and self.topics & {"use", "uses", "is used", "chain", "powers"}:
            one.text = "Activate >>> Gain 1 endurance."
        elif any(isinstance(n, m.CopyPowers | m.LosePowers) for n in self.own) and kind == "character":
            one.text, one.keywords = "Activate >>> Gain 1 endurance.", {*one.keywords, "evasion"}
        return one

    def _some_counters(self):
        return [
            kind
            for kind in self.counters
            for _ in range(1 if kind == m.COSMIC else self.rng.choice((1, 4, 25)))
        ]

    def fit(self, one, test):
        """Make it pass the test, as far as its own values and state can."""
        match test:
            case m.AllOf(tests):
                for part in tests:
                    self.fit(one, part)
            case m.AnyOf(tests) if tests:
                self.fit(one, self.rng.choice(tests))
            case m.Related("being", m.Every() as every):
                self.fit(one, m.AllOf(every.tests))
            case m.Typed(kind):
                one.kind = kind
            case m.Is(status):
                one.marks.add(status)
            case m.HasKeyword(word):
                one.keywords.add(word)
            case m.Not(m.HasKeyword(word)):
                one.keywords.discard(word)
            case m.Not(m.Typed("character")):
                one.kind = "location"
            case m.Not(m.Has(quality, words)) if quality in one.words:
                one.words[quality] = ["Lone Hands"] if words and quality == "affiliation" else []
            case m.Has("name", m.Named(words)):
                one.name = self.rng.choice(words)
            case m.Has("name", m.WordsOf(_, things)):
                one.name = self.card.name if things == m.SELF else "Extra 1"
            case m.Has("version", m.WordsOf(_, m.SELF)):
                one.words["version"] = sorted(self.card.words["version"])
            case m.Has(quality, m.Named(words)) if quality in one.words:
                one.words[quality] = [*dict.fromkeys([*one.words[quality], words[0]])]
            case m.Has("trait" | "version" | "identity" as quality, _):
                one.words[quality] = one.words[quality] or ["Mental" if quality == "trait" else "Twin"]
            case m.Related("equipped to" | "protecting" | "protected by" | "hunted by" as relation, _):
                one.marks.add(relation)
            case m.Compare(m.Value("cost" | "ATK" | "DEF" as stat, m.THIS), operator, size):
                size = size + _PASSING[operator] if isinstance(size, int) else 7 if ">" in operator else 1
                setattr(one, {"cost": "cost", "ATK": "atk", "DEF": "defense"}[stat], min(max(size, 0), 99))
            case m.Compare(m.Counters(m.THIS, kind), _, _):
                one.counters = [kind or m.PLAIN] * (1 if kind == m.COSMIC else 4)

    def _wanted(self):
        """Each description, and how many should fit it."""
        wanted = {n: self.rng.choice((1, 1, 2)) for n in self.nodes if isinstance(n, m.Every)}
        for node in self.nodes:
            match node:
                case m.Choose(_, m.Every() as every, int(least)) if least > 1:
                    wanted[every] = min(least + 1, 12)
                case m.Compare(m.Count(m.Every() as every), operator, int(size)):
                    wanted[every] = min(size + _PASSING[operator], 20)
                    if every.noun == "resource" and not every.tests:
                        self.resources[every.whose == m.OPPONENT], wanted[every] = wanted[every], 0
                case m.Not(m.Exists(m.Every() as every)):
                    wanted[every] = 0
                case m.Compare(m.Value("endurance", player), operator, int(size)) if self.maybe(0.8):
                    for side in (0,) if player == m.YOU else (0, 1):
                        self.halves[side].endurance = size + _PASSING[operator]
                case m.Event(subject=m.Every() as every, together=together) if together > 1:
                    wanted[every] = together
        return wanted

    def _witness(self, every, side):
        kinds = {"equipment": "equipment", "resource": self.rng.choice(("location", "plot twist"))}
        one = self.stand_in(kinds.get(every.noun, "character"))
        for test in (*(test for test in self.tests if self.maybe(0.4)), *every.tests):
            self.fit(one, test)
        zones = every.zones or (("deck", "hand", "pile") if every.among else ("play", "hand", "deck", "pile"))
        for zone in zones:
            self.place(one, side, "row" if zone == "play" and every.noun == "resource" else zone)

    def place(self, one, side, zone):
        half, marks = self.halves[side], one.marks
        if zone in ("hand", "pile"):
            getattr(half, zone).append(one.key)
        elif zone == "deck":
            half.library.append(one.key)
            half.top += [one.key] if self.maybe() else []
        elif zone == "removed":
            half.shifted.append(Object(one.key, counters=[m.SHIFT] * self.rng.choice((1, one.cost + 1))))
        elif zone == "row" or (zone == "play" and one.kind in ("location", "plot twist")):
            up = one.kind != "character" and bool(marks & {"public", "face up"} or self.maybe(0.2))
            half.resources.append(Object(one.key, up=up, exhausted="exhausted" in marks and up))
        elif zone == "play" and one.kind == "equipment":
            wearers = [thing for thing in half.front + half.support if not thing.equipment]
            wearer = (
                wearers[0] if wearers and self.maybe(0.7) else self.stand(self.stand_in().key, side, set())
            )
            wearer.equipment = one.key
        elif zone == "play":
            self.stand(one.key, side, marks).counters = one.counters

    def stand(self, key, side, marks):
        half = self.halves[side]
        behind = marks & {"support row", "protected", "protected by"} or (
            not marks & {"front row", "attacker", "defender", "team attacker"} and self.maybe(0.15)
        )
        thing = Object(key, stunned="stunned" in marks, exhausted="exhausted" in marks)
        thing.exhausted |= self.readies and self.maybe(0.4)
        thing.id = 500 + side if "hunted by" in marks and not self.halves[side ^ 1].hunted else 0
        self.halves[side ^ 1].hunted = self.halves[side ^ 1].hunted or thing.id
        thing.equipment = self.stand_in("equipment").key if "equipped" in marks else None
        (half.hidden if "hidden" in marks else half.support if behind else half.front).append(thing)
        return thing

    def _place_the_card(self):
        """Says whether it has yet to be played."""
        card, red, power = self.card, self.halves[0], self.power
        zones = getattr(getattr(power, "power", power), "zones", ("play",))
        own = self.stand_in()
        for test in self.tests:
            self.fit(own, test if self.maybe(0.6) else None)
        arrives = (
            power is card.text.play
            or any(map(_keeps, (card.text.play, card.text.boost, *card.text.abilities)))
            or (isinstance(power, m.Enters | m.Price) and power.things == m.SELF)
            or any(
                n.happens in _ON_ARRIVAL and m.SELF in (n.subject, n.other)
                for n in self.own
                if isinstance(n, m.Event)
            )
        )
        if any(getattr(n, "happens", "") in ("discards", "rallies") and n.other == m.SELF for n in self.own):
            red.hand, red.top = [card.key], [card.key]
        elif zones[0] in ("hand", "pile"):
            getattr(red, zones[0]).append(card.key)
        elif zones[0] == "removed":
            red.shifted.append(Object(card.key, counters=[m.SHIFT] * 4))
        elif zones[0] == "row" or card.kind in ("location", "plot twist"):
            up = not arrives and zones[0] != "row"
            red.resources.append(Object(card.key, up=up, counters=self._some_counters() if up else []))
            red.resources[-1].exhausted = up and self.readies and self.maybe(0.3)
            red.hand += [card.key] if arrives and self.maybe(0.3) else []
        elif arrives:
            red.hand.append(card.key)
        elif card.kind == "equipment":
            self.fit(own, m.Related("being", card.text.wearer))
            own.kind = "character"
            self.stand(own.key, 0, own.marks - {"stunned"}).equipment = Object(
                card.key, counters=self._some_counters()
            )
        else:
            hidden = {"hidden"} if "concealed" in card.keywords and self.maybe() else set()
            thing = self.stand(card.key, 0, own.marks - {"stunned"} | hidden)
            thing.boosted, thing.counters = True, self._some_counters()
        return arrives

    def _period(self, arrives):
        starts = [_BEFORE.get(n.time) for n in self.own[:4] if isinstance(n, m.Event) and n.time]
        times = [n.time for n in (self.nodes if arrives else self.own) if isinstance(n, m.During)]
        times = [time for time in times if time in _BEFORE]
        if arrives and self.card.kind in ("character", "equipment"):
            return "recruit"
        if starts or (times and self.maybe(0.8)):
            return starts[0] if starts else self.rng.choice(times)
        builds = self.topics & {*_ON_ARRIVAL, "recruit", "flip"} or any(
            isinstance(n, m.Price | m.Enters | m.Points) for n in self.own
        )
        return "recruit" if self.maybe(0.8 if builds else 0.1) else "attack"

    def _causes(self):
        names = [n.words.words[0] for n in self.own if isinstance(n, m.AsThough) and n.deed == "control"]
        texts = {CAUSES[topic] for topic in self.topics if topic in CAUSES}
        return sorted({*texts, *(f"Play only if you control {name}. Draw a card." for name in names)})

    def position(self):
        rng, (red, blue) = self.rng, self.halves
        arrives, wanted = self._place_the_card(), self._wanted()
        red.fielded = (
            [self.card.key]
            if any(getattr(n, "within", "") == "game" for n in self.own) and self.maybe()
            else []
        )
        for every, count in wanted.items():
            for side in {m.YOU: (0,), m.OPPONENT: (1,)}.get(every.whose, (0, 1)):
                plain = every.noun == "character" and not every.tests and not every.whose
                for _ in range(min(count, 1) if plain else count):
                    self._witness(every, side)
        for side, half in enumerate(self.halves):
            sparse = any(count == 0 for count in wanted.values()) and self.maybe()
            for zone, most in ("play", 3), ("hand", 4), ("pile", 4):
                for _ in range(
                    0 if sparse and self.maybe() else rng.randint(0 if zone == "play" else 1, most)
                ):
                    self.place(self.stand_in(), side, zone)
            half.library += [
                self.stand_in(kind).key for kind in ("character", "plot twist", "location", "equipment")
            ] * 3
            while len(half.resources) < self.resources[side]:
                self.place(self.stand_in(rng.choice(("character", "location", "plot twist"))), side, "row")
            for text in self._causes():
                cost = rng.choice((1, 1, len(half.resources)))
                key = f"Cause {len(half.hand)} | plot twist | cost {cost} | text {text}"
                half.hand.append(key)
                half.resources += [Object(key)] if self.maybe(0.3) else []
            half.endurance = 3 if self.topics & {"win", "lose"} and self.maybe() else half.endurance
            for thing in half.resources if "face up" in self.statuses and self.maybe(0.3) else ():
                thing.up = thing.up or thing.card != self.card.key
            half.hand.sort()
        step = self._period(arrives)
        first = "red" if arrives and step == "recruit" else rng.choice(("red", "blue"))
        primary = {"red": "blue", "blue": "red"}[first] if step == "formation" else first
        points = (
            self.card.cost
            + rng.choice((0, 2, 4))
            + m.fixed_points(getattr(self.card.text.boost, "costs", ()))
        )
        return View(red, blue, 5, step, first, primary, points=points if step == "recruit" else None)


def _keeps(ability):
    return bool(getattr(getattr(ability, "power", ability), "keeps", ()))
