"""A card as a pack prints it, or as a deck line describes it."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple, TypeAlias, get_args

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from tablejudge.core.errors import BadInput, quote
from tablejudge.core.lists import fold
from tablejudge.core.packs import Sourced

Kind: TypeAlias = Literal["character", "equipment", "plot twist", "location"]  # CR-19
Trait: TypeAlias = Literal["Physical", "Energy", "Mental"]
Stat: TypeAlias = Annotated[int, Meta(ge=0, le=99)]
Words: TypeAlias = Annotated[str, Meta(min_length=1, max_length=120, pattern=r"^[^|\n]*$")]

MAX_TEXT = 900
DIAMOND = " \u25ca "
_IDENTITY_MARK = re.compile("<>|[\u25ca\u25c6\u25c7\u2666\u2662]")
_ARMY = re.compile(r"(.+) army\W*", re.I)
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("character", "char"), "character"),
    **dict.fromkeys(("equipment", "equip"), "equipment"),
    **dict.fromkeys(("plottwist", "twist", "pt"), "plot twist"),
    "location": "location",
}
KEYWORDS = (
    *("flight", "range", "concealed", "concealed optional", "loyalty", "loyalty reveal", "dual loyalty"),
    *("evasion", "invulnerability", "reservist", "cosmic", "cosmic surge", "energize", "hunter", "press"),
    *("shift", "substitute", "terraform", "transferable", "leader", "ally", "vengeance", "backup"),
    *("reinforcement", "ongoing", "unique", "non unique"),
)
NUMBERED_KEYWORDS = ("boost", "willpower")
"""These are written with their number, as in "boost 2"."""
_KEYWORDS = {fold(word): word for word in KEYWORDS}
_NUMBERED = re.compile(f"({'|'.join(NUMBERED_KEYWORDS)})([0-9]{{1,2}})")
_TRAITS: dict[str, Trait] = {fold(trait): trait for trait in get_args(Trait)}


class Printed(Sourced, frozen=True, kw_only=True, omit_defaults=True):
    """A card in a pack. With `manual`, players carry out its text even if the grammar could.

    `name` is given only if the title's first comma or dash does not end it, as in "Bent, but Unbroken".
    """

    name: Annotated[str, Meta(max_length=120)] = ""
    type: Kind | None = None
    cost: Stat | None = None
    atk: Stat | None = None
    defense: Stat | None = field(default=None, name="def")
    teams: Annotated[tuple[Words, ...], Meta(max_length=8)] = ()
    traits: Annotated[tuple[Trait, ...], Meta(max_length=3)] = ()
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


class Parts(NamedTuple):
    name: str
    identity: str
    versions: tuple[str, ...]

    def __str__(self) -> str:
        names = DIAMOND.join(filter(None, [self.name, self.identity]))
        return ", ".join(filter(None, [names, " * ".join(self.versions)]))


def title_of(key: str) -> str:
    return key.partition(" |")[0]


def one_line(text: str) -> str:
    return " ".join(
        (text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)).split()
    )


def tidy(title: str, dashes: bool = True) -> str:
    """A title with one spelling of the identity mark, and a comma where a dash stood for it."""
    title = one_line(_IDENTITY_MARK.sub(DIAMOND, title.replace("|", " ")))
    return title if "," in title or not dashes else re.sub(r" [-\u2013\u2014] ", ", ", title, count=1)


def parts_of(title: str, printed: Printed) -> Parts:
    """What "Name \u25ca Identity, Version * Version" says. A card's key will do for its title."""
    title = title_of(title)
    rest = title.removeprefix(printed.name)
    if printed.name and rest != title and (not rest or rest.startswith((",", DIAMOND))):
        name, (identity, _, version) = printed.name, rest.removeprefix(DIAMOND).partition(",")
    else:
        names, comma, version = tidy(title).partition(",")
        if not comma and printed.type in (None, "character") and (army := _ARMY.fullmatch(names)):
            names, version = army[1], "Army"
        name, _, identity = names.partition(DIAMOND)
    versions = [word.strip() for word in re.split("[*\u2022]", version) if fold(word)]
    if "army" in map(fold, printed.teams) and "army" not in map(fold, versions):
        versions.append("Army")
    return Parts(name.strip(), identity.strip(), tuple(versions))


def is_army(title: str, printed: Printed) -> bool:
    return "army" in map(fold, parts_of(title, printed).versions)


def kind_named(word: str) -> Kind | None:
    word = fold(word).removeprefix("ongoing").removeprefix("unique").removesuffix("ongoing")
    return _KINDS.get(word.removesuffix("s"))


@lru_cache(maxsize=1_000)
def keyword_named(word: str) -> str | None:
    numbered = _NUMBERED.fullmatch(fold(word))
    return f"{numbered[1]} {int(numbered[2])}" if numbered else _KEYWORDS.get(fold(word))


def trait_named(word: str) -> Trait | None:
    return _TRAITS.get(fold(word).removeprefix("mutant"))


def described(details: Iterable[str], base: Printed | None = None) -> Printed:
    """A card from the cells of "character | cost 3 | 4/3 | team Doom | flight | text ...", in any order."""
    card, paragraphs = base or Printed(manual=True), []
    for cell in filter(None, (" ".join(cell.split()) for cell in details)):
        word, _, rest = cell.partition(" ")
        words = [keyword_named(part) for part in cell.split(",")]
        if fold(word) == "text" or fold(cell) == "notext":
            paragraphs.append(rest if fold(word) == "text" else "")
            card = replace(card, text="\n".join(paragraphs).strip(), manual=False)
        elif fold(word) == "name":
            card = replace(card, name=rest[:120])
        elif fold(word) in ("team", "teams"):
            card = replace(
                card, teams=tuple(filter(fold, (t.strip()[:60] for t in re.split("[/,]", rest))))[:8]
            )
        elif found := re.fullmatch(r"(?:cost|threshold)?:? ?([0-9]{1,2})", cell, re.I):
            card = replace(card, cost=int(found[1]))
        elif found := re.fullmatch(r"([0-9]{1,2})(?: ?ATK)? ?/ ?([0-9]{1,2})(?: ?DEF)?", cell, re.I):
            card = replace(card, atk=int(found[1]), defense=int(found[2]))
        elif kind := kind_named(cell):
            extra = tuple(word for word in ("ongoing", "unique") if word in fold(cell))
            card = replace(card, type=kind, keywords=(*card.keywords, *extra))
        elif all(traits := [trait_named(part) for part in cell.split(",")]):
            card = replace(card, traits=tuple(dict.fromkeys((*card.traits, *filter(None, traits)))))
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
        ", ".join(card.traits),
        ", ".join(card.keywords),
        card.name and f"name {card.name.replace('|', ' ')}",
        *(f"text {line.replace('|', ' ')}" for line in card.text.splitlines() if line.strip()),
        "manual" if card.manual and card.text else not (card.manual or card.text) and "no text",
    ]
    return " | ".join(cell for cell in cells if isinstance(cell, str) and cell)
