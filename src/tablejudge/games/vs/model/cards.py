"""Cards made ready for play.

A state names a card by its key: its title if the pack has it, or else its title and "| details". So a card
that only one player knows travels inside that player's own deck, and is as secret as the deck.
"""

from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tablejudge.core.errors import BadInput, quote
from tablejudge.core.lists import fold
from tablejudge.games.vs.language.effects import MANY, SELF, Act, Power, Static, Test, Text, Things
from tablejudge.games.vs.language.reading import KEYWORDS, read
from tablejudge.games.vs.model.pack import (
    DIAMOND,
    Kind,
    Pack,
    Printed,
    described,
    is_army,
    keyword_named,
    parts_of,
    title_of,
)
from tablejudge.games.vs.model.titles import Titles

_KEPT = 20_000


class Card(Struct, frozen=True):
    """A card ready for play. `kind` is empty while it lacks stats; names, labels and teams are folded."""

    key: str
    title: str
    short: str
    name: str
    names: frozenset[str]
    labels: frozenset[str]
    kind: Kind | Literal[""]
    cost: int
    atk: int
    defense: int
    teams: frozenset[str]
    keywords: frozenset[str]
    boost: int
    unique: bool
    manual: bool
    play: Power
    powers: tuple[Power, ...]
    payments: tuple[int, ...]
    statics: tuple[Static, ...]
    watches: bool
    """Whether it has a trigger or a continuous power."""
    wearer: tuple[Test, ...]
    stopped: str
    printed: Printed


ANY_TARGETS = (
    Things("target", MANY, True, ("character", "equipment", "resource")),
    Things("target", MANY, True, zone="chain", number=1),
)
BY_HAND = Power("Carried out by hand.", acts=(Act("by hand"),), targets=ANY_TARGETS)


def _never_fires(text: Text, kind: Kind | None) -> str:
    """A resource enters play face down, with no text, and only a location is flipped."""
    for power in text.powers:
        if kind and power.trigger and power.trigger.subject == SELF:
            if power.trigger.event == "enters play" and kind in ("location", "plot twist"):
                return "Boost" if power.needs == "boost" else "enters"
            if power.trigger.event == "is flipped" and kind != "location":
                return "flipped"
    return ""


def prepare(key: str, printed: Printed) -> Card:
    title = title_of(key)
    name, identity, versions = parts_of(title, printed)
    parts = [name, identity] if identity else [name]
    name = DIAMOND.join(parts)
    keywords = {word for word in map(keyword_named, printed.keywords) if word}
    kind = "" if printed.missing() or not printed.type else printed.type
    wording = printed.text
    if "ongoing" in keywords and wording and "ongoing:" not in wording.lower():
        wording = f"Ongoing: {wording}"
    text = read(wording, (name, *parts), printed.type == "plot twist") if wording else Text()
    if word := _never_fires(text, printed.type):
        text = Text(text.keywords, text.boost, stopped=word)
    if unread := [word for word in sorted(keywords - {*KEYWORDS, "ongoing"}) if not word.startswith("boost")]:
        text = Text(text.keywords, text.boost, stopped=unread[0])
    manual = printed.manual or bool(text.stopped)
    if manual:
        text = Text(
            text.keywords, text.boost, BY_HAND if kind == "plot twist" else Power(), stopped=text.stopped
        )
    keywords |= text.keywords
    play = text.play
    if kind == "equipment":  # CR-34
        tests = (Test("is", "unequipped"), Test("is", "non stunned"), *text.wearer)
        play = replace(play, targets=(Things("target", nouns=("character",), side="you", tests=tests),))
    army = is_army(title, printed)
    names = frozenset(map(fold, (name, *parts)))
    # VS-57, CR-26
    unique = {"character": not army, "location": "non unique" not in keywords}.get(kind, "unique" in keywords)
    return Card(
        key=key,
        title=title,
        short=parts[-1],
        name=fold(name),
        names=names,
        labels=names | {*map(fold, versions)},
        kind=kind,
        cost=printed.cost or 0,
        atk=printed.atk or 0,
        defense=printed.defense or 0,
        teams=frozenset(map(fold, printed.teams)) - {"army"},
        keywords=frozenset(keywords),
        boost=max([text.boost, *(int(word[6:]) for word in keywords if word.startswith("boost "))]),
        unique=unique,
        manual=manual,
        play=play,
        powers=text.powers,
        payments=tuple(n for n, power in enumerate(text.powers) if not power.trigger),
        statics=text.statics,
        watches=bool(text.statics) or any(power.trigger for power in text.powers),
        wearer=text.wearer,
        stopped=text.stopped,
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

    def __missing__(self, key: str) -> Card:
        if len(self) > _KEPT:
            self.clear()
        self[key] = card = prepare(key, self.printed(key))
        return card

    def printed(self, key: str) -> Printed:
        return self.pack.cards.get(key) or described(key.split("|")[1:])
