"""Cards: as a pack prints them, as a deck line describes them, and ready for play.

A state names a card by its key: its title if the pack has it, or else its title and "| details". So a card
that only one player knows travels inside that player's own deck, and is as secret as the deck.
"""

import re
from collections.abc import Iterable
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from tablejudge.core.errors import BadInput, quote
from tablejudge.core.lists import Catalogue, fold
from tablejudge.core.packs import Sourced
from tablejudge.games.vs.language.effects import MANY, SELF, Act, Power, Static, Test, Text, Things
from tablejudge.games.vs.language.reading import KEYWORDS, read

Kind: TypeAlias = Literal["character", "equipment", "plot twist", "location"]
Stat: TypeAlias = Annotated[int, Meta(ge=0, le=99)]
Words: TypeAlias = Annotated[str, Meta(min_length=1, max_length=120, pattern=r"^[^|\n]*$")]

MAX_TEXT = 900
DIAMOND = " \u25ca "
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("character", "char"), "character"),
    **dict.fromkeys(("equipment", "equip"), "equipment"),
    **dict.fromkeys(("plottwist", "twist", "pt"), "plot twist"),
    "location": "location",
}
_KEYWORDS = {fold(word): word for word in (*KEYWORDS, "ongoing")}
_KEPT = 20_000


class Printed(Sourced, frozen=True, kw_only=True, omit_defaults=True):
    """A card in a pack. With `manual`, players carry out its text even if the grammar could."""

    type: Kind | None = None
    cost: Stat | None = None
    atk: Stat | None = None
    defense: Stat | None = field(default=None, name="def")
    teams: Annotated[tuple[Words, ...], Meta(max_length=8)] = ()
    keywords: Annotated[tuple[Words, ...], Meta(max_length=12)] = ()
    text: Annotated[str, Meta(max_length=MAX_TEXT)] = ""
    manual: bool = False

    def missing(self) -> list[str]:
        needed = {"type": self.type, "cost": self.cost}
        if self.type == "character":
            needed |= {"ATK": self.atk, "DEF": self.defense}
        return [name for name, value in needed.items() if value is None]


class Pack(Struct, frozen=True, forbid_unknown_fields=True):
    cards: Annotated[dict[Words, Printed], Meta(max_length=10_000)]
    decks: dict[str, str]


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
    threshold: tuple[int, int]
    """The resources from which it might be played or flipped, outside an attack and in one."""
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


def title_of(key: str) -> str:
    return key.partition(" |")[0]


def one_line(text: str) -> str:
    return " ".join(
        (text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)).split()
    )


def tidy(title: str) -> str:
    """A title with one spelling of the identity mark, and a comma where a dash stood for it."""
    title = re.sub(r"\s*(?:<>|[\u25ca\u25c6\u25c7\u2666\u2662])\s*", DIAMOND, title.replace("|", " "))
    title = one_line(title)
    return title if "," in title else re.sub(r" [-\u2013\u2014] ", ", ", title, count=1)


def is_army(title: str, printed: Printed) -> bool:
    return bool(re.search(r"[ ,]army\W*$", title, re.I)) or "army" in map(fold, printed.teams)


def kind_named(word: str) -> Kind | None:
    word = fold(word).removeprefix("ongoing").removeprefix("unique")
    return _KINDS.get(word.removesuffix("s"))


def keyword_named(word: str) -> str | None:
    boost = re.fullmatch(r"boost([0-9]{1,2})", fold(word))
    return f"boost {int(boost[1])}" if boost else _KEYWORDS.get(fold(word))


def described(details: Iterable[str], base: Printed | None = None) -> Printed:
    """A card from the cells of "character | cost 3 | 4/3 | team Doom | flight | text ...", in any order."""
    card, paragraphs = base or Printed(manual=True), []
    for cell in filter(None, (" ".join(cell.split()) for cell in details)):
        word, _, rest = cell.partition(" ")
        words = [keyword_named(part) for part in cell.split(",")]
        if fold(word) == "text" or fold(cell) == "notext":
            paragraphs.append(rest if fold(word) == "text" else "")
            card = replace(card, text="\n".join(paragraphs).strip(), manual=False)
        elif fold(word) in ("team", "teams"):
            card = replace(
                card, teams=tuple(filter(fold, (t.strip()[:60] for t in re.split("[/,]", rest))))[:8]
            )
        elif found := re.fullmatch(r"(?:cost|threshold)?:? ?([0-9]{1,2})", cell, re.I):
            card = replace(card, cost=int(found[1]))
        elif found := re.fullmatch(r"([0-9]{1,2})(?: ?ATK)? ?/ ?([0-9]{1,2})(?: ?DEF)?", cell, re.I):
            card = replace(card, atk=int(found[1]), defense=int(found[2]))
        elif kind := kind_named(cell):
            extra = tuple(word for word in ("ongoing", "unique") if fold(cell).startswith(word))
            card = replace(card, type=kind, keywords=(*card.keywords, *extra))
        elif all(words):
            card = replace(card, keywords=(*card.keywords, *filter(None, words)))
        elif fold(cell) != "manual":
            raise BadInput(f'{quote(cell)} is not a type, "cost 3", "4/3", "team ...", keyword or "text ..."')
    if len(card.text) > MAX_TEXT:
        raise BadInput(f"its text is longer than {MAX_TEXT} characters")
    forced = any(fold(cell) == "manual" for cell in details)
    return replace(card, keywords=tuple(dict.fromkeys(card.keywords)), manual=card.manual or forced)


def details_of(card: Printed) -> str:
    """The inverse of `described`."""
    cells = [
        card.type,
        card.cost is not None and f"cost {card.cost}",
        card.atk is not None and card.defense is not None and f"{card.atk}/{card.defense}",
        card.teams and f"team {' / '.join(card.teams)}",
        ", ".join(card.keywords),
        *(f"text {line.replace('|', ' ')}" for line in card.text.splitlines() if line.strip()),
        "manual" if card.manual and card.text else not (card.manual or card.text) and "no text",
    ]
    return " | ".join(cell for cell in cells if isinstance(cell, str) and cell)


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
    name, _, version = (part.strip() for part in tidy(title).partition(","))
    parts = name.split(DIAMOND)
    keywords = {word for word in map(keyword_named, printed.keywords) if word}
    kind = "" if printed.missing() or not printed.type else printed.type
    wording = printed.text
    if "ongoing" in keywords and wording and "ongoing:" not in wording.lower():
        wording = f"Ongoing: {wording}"
    text = read(wording, (name, *parts), printed.type == "plot twist") if wording else Text()
    if word := _never_fires(text, printed.type):
        text = Text(text.keywords, text.boost, stopped=word)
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
    needed = (printed.cost or 0) if kind in ("plot twist", "location") else MANY
    army = is_army(title, printed)
    names = frozenset(map(fold, (name, *parts)))
    unique = {"character": not army, "location": "non unique" not in keywords}.get(kind, "unique" in keywords)
    return Card(
        key=key,
        title=title,
        short=parts[-1],
        name=fold(name),
        names=names,
        labels=names | {fold(version)} | ({"army"} if army else set()),
        kind=kind,
        cost=printed.cost or 0,
        threshold=(MANY if play.in_attack else needed, needed),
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
        aliases = []
        for title, printed in pack.cards.items():
            for word in printed.keywords:
                if not keyword_named(word):
                    raise BadInput(f"{title} has the unknown keyword {quote(word)}")
            name, _, version = tidy(title).partition(",")
            for part in {name, *name.split(DIAMOND)}:
                aliases += [(part, title), (part + version, title)]
        self.catalogue = Catalogue(pack.cards.items(), aliases)

    def __missing__(self, key: str) -> Card:
        if len(self) > _KEPT:
            self.clear()
        self[key] = card = prepare(key, self.printed(key))
        return card

    def printed(self, key: str) -> Printed:
        return self.pack.cards.get(key) or described(key.split("|")[1:])

    def key(self, name: str, details: Iterable[str] = ()) -> str:
        """The key of a deck line. Details fill in a pack's card only if it lacks stats."""
        title, details = self.catalogue.title(name), list(details)
        if title and not (details and self.pack.cards[title].missing()):
            return title
        if len(name) > 120:
            raise BadInput(f"the name {quote(name)} is longer than 120 characters")
        printed = described(details, self.pack.cards[title] if title else None)
        return f"{title or tidy(name)} | {details_of(printed)}".strip()
