"""Cards made ready for play.

A state names a card by its key: its title if the pack has it, or else its title and "| details". So a card
that only one player knows travels inside that player's own deck, and is as secret as the deck.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import zip_longest
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tablejudge.core.errors import BadInput, quote
from tablejudge.games.vs.language.english import in_english
from tablejudge.games.vs.language.keywords import BY_HAND, TARGET, abilities_of
from tablejudge.games.vs.language.meaning import (
    SELF,
    YOU,
    Ability,
    ByHand,
    Choose,
    Every,
    Is,
    Move,
    Not,
    Number,
    Points,
    Power,
    Quality,
    all_of,
)
from tablejudge.games.vs.language.reading import Text, read
from tablejudge.games.vs.language.topics import Indexed, index
from tablejudge.games.vs.language.words import Vocabulary
from tablejudge.games.vs.model.orders import BOOST, OTHER_COST
from tablejudge.games.vs.model.pack import (
    DIAMOND,
    Kind,
    Pack,
    Printed,
    described,
    keyword_named,
    parts_of,
    title_of,
)
from tablejudge.games.vs.model.titles import Titles

_KEPT, _LARGE_TEAM = 20_000, 20
_IMPLIED = {"concealed optional": "concealed", "cosmic surge": "cosmic"}  # VL-09, VL-23
PRICE = Points("pay", YOU, Number("price"))
_PUT_ON = Move(SELF, "worn", onto=TARGET, enters="recruited")
_WEARER = Choose(TARGET.name, Every("character", (Not(Is("stunned")),), whose=YOU), target=True, then=_PUT_ON)


class Card(Struct, frozen=True, dict=True):
    """A card ready for play. `kind` is empty while it lacks stats. A `manual` one has unread text."""

    key: str
    title: str
    short: str
    name: str
    kind: Kind | Literal[""]
    cost: int
    atk: int
    defense: int
    willpower: int
    words: dict[Quality, frozenset[str]]
    """Its printed name, identity, versions, affiliations and traits, each kept apart (VL-42)."""
    keywords: frozenset[str]
    unique: bool
    manual: bool
    text: Text
    ways: dict[int, Power]
    """How it is played, flipped or recruited: plainly, with boost, or for its other cost."""
    abilities: tuple[Ability, ...]
    index: Indexed
    printed: Printed

    @property
    def stopped(self) -> str:
        return self.text.stopped

    @cached_property
    def reading(self) -> list[str]:
        return in_english(self.text, self.printed.type or "")

    @property
    def unread(self) -> list[str]:
        return self.printed.text.splitlines() if self.printed.manual else [*self.text.unread]


def _ways(kind: str, text: Text, manual: bool) -> dict[int, Power]:
    play = text.play
    if kind == "character":
        play = replace(play, effect=(Move(SELF, "front", YOU, enters="recruited"),))
    elif kind == "equipment":  # CR-34
        whose = getattr(text.wearer, "whose", None) or YOU
        wearer = replace(_WEARER, things=replace(_WEARER.things, whose=whose))
        play = replace(play, choices=(*play.choices, wearer), effect=(_PUT_ON,))
    elif kind == "plot twist" and manual:
        play = replace(play, choices=play.choices or BY_HAND.choices, effect=(*play.effect, ByHand()))
    ways = {0: replace(play, costs=(PRICE, *play.costs)) if kind in ("character", "equipment") else play}
    if text.other_cost:
        ways[OTHER_COST] = _with(play, text.other_cost)
    if text.boost:
        ways |= {number | BOOST: _with(way, text.boost) for number, way in ways.items()}
    return ways


def _with(play: Power, more: Power) -> Power:
    return replace(
        play,
        choices=more.choices + play.choices,
        costs=play.costs + more.costs,
        condition=all_of(play.condition, more.condition),
        timing=all_of(play.timing, more.timing),
        keeps=play.keeps + more.keeps,
    )


def _text(title: str, printed: Printed, keywords: set[str], vocabulary: Vocabulary, written: bool) -> Text:
    name, identity, _ = parts_of(title, printed)
    wording = printed.text
    if "ongoing" in keywords and wording and "ongoing:" not in wording.lower():
        wording = f"Ongoing: {wording}"
    names = (f"{name}{DIAMOND}{identity}", name, identity) if identity else (name,)
    text = read(wording, printed.type, names, vocabulary, guess=written) if wording else Text()
    if printed.manual:
        return Text(text.keywords, boost=text.boost, stopped=text.stopped, context=text.context)
    return text


def prepare(key: str, printed: Printed, vocabulary: Vocabulary) -> Card:
    title = title_of(key)
    name, identity, versions = parts_of(title, printed)
    kind = "" if printed.missing() or not printed.type else printed.type
    keywords = {word for word in map(keyword_named, printed.keywords) if word}
    text = _text(title, printed, keywords, vocabulary, written="|" in key)
    keywords |= text.keywords
    keywords |= {_IMPLIED[word] for word in keywords & _IMPLIED.keys()}
    numbers = {
        word: int(size)
        for word, _, size in (one.partition(" ") for one in sorted(keywords))
        if size.isdigit()
    }
    if "boost" in numbers and not text.boost:
        text = replace(text, boost=Power(costs=(Points("pay", YOU, numbers["boost"]),)))
    abilities = (*text.abilities, *(one for word in sorted(keywords) for one in abilities_of(word)))
    words: dict[Quality, tuple[str, ...]] = {
        "name": (name,),
        "identity": (identity or name,),  # VL-42
        "version": versions,
        "affiliation": tuple(team for team in printed.teams if team.casefold() != "army"),
        "trait": printed.traits,
    }
    spelt = {quality: frozenset(map(vocabulary.spelling, some)) for quality, some in words.items()}
    # VS-57, CR-26, VL-46
    unique = {"character": "Army" not in spelt["version"], "location": "non unique" not in keywords}.get(
        kind, "unique" in keywords or "Unique" in spelt["version"]
    )
    manual = printed.manual or bool(text.stopped)
    return Card(
        key=key,
        title=title,
        short=identity or name,
        name=vocabulary.spelling(name),
        kind=kind,
        cost=printed.cost or 0,
        atk=printed.atk or 0,
        defense=printed.defense or 0,
        willpower=numbers.get("willpower", 0),
        words=spelt,
        keywords=frozenset(keywords | numbers.keys()),
        unique=unique and "Non-Unique" not in spelt["version"],
        manual=manual,
        text=text,
        ways=_ways(kind, text, manual),
        abilities=abilities,
        index=index(abilities),
        printed=printed,
    )


class Cards(dict[str, Card]):
    """Every card by key. Each is prepared when first asked for, so a large pack costs only what is played."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        for title, printed in pack.cards.items():
            for word in printed.keywords:
                if not keyword_named(word):
                    raise BadInput(f"{title} has the unknown keyword {quote(word)}")

    @cached_property
    def titles(self) -> Titles:
        return Titles(self.pack)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self._words(), (printed.text for printed in self.pack.cards.values()))

    @cached_property
    def names_by_title(self) -> dict[str, str]:
        return {
            title: self.vocabulary.spelling(parts[0]) for title, parts in self.titles.catalogue.parts.items()
        }

    @cached_property
    def rosters(self) -> dict[str, list[str]]:
        """For each large team, what its deck might hold: characters of every cost, and its other cards."""
        members: dict[str, list[str]] = {}
        for title, printed in self.pack.cards.items():
            for team in printed.teams if printed.type == "character" and not printed.missing() else ():
                members.setdefault(team, []).append(title)
        others = {t: p.text for t, p in self.pack.cards.items() if p.type != "character" and not p.missing()}
        found = {}
        for team, titles in members.items():
            if len(titles) >= _LARGE_TEAM:
                costs = [[t for t in titles if self.pack.cards[t].cost == cost] for cost in range(1, 8)]
                own = [title for title, text in others.items() if team in text]
                rounds = zip_longest(*costs, *(own[start::4] for start in range(4)))
                found[team] = [title for some in rounds for title in some if title]
        return found

    def _words(self) -> Iterator[tuple[Quality, str]]:
        for title, (name, identity, versions) in self.titles.catalogue.parts.items():
            yield from (
                ("affiliation", team) for team in self.pack.cards[title].teams if team.casefold() != "army"
            )
            yield "name", name
            yield "identity", identity
            yield from (("version", version) for version in versions)

    def __missing__(self, key: str) -> Card:
        if len(self) > _KEPT:
            self.clear()
        self[key] = card = prepare(key, self.printed(key), self.vocabulary)
        return card

    def printed(self, key: str) -> Printed:
        return self.pack.cards.get(key) or described(key.split("|")[1:])
