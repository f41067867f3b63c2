"""Loading a game's rulebook."""

from collections import Counter
from functools import cache
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from tablejudge.core.packs import Origin
from tablejudge.core.rulebook import Chapter
from tablejudge.core.text import convert, toml
from tablejudge.match.catalogue import game_files

_TABLE_RULES = Path(__file__).parents[1] / "rulebook" / "table.toml"
WORDINGS, HEADINGS = "wordings.toml", "headings.toml"
"""The files of a rulebook folder that are not chapters."""

_Value = TypeVar("_Value")


class RuleEntry(Struct, frozen=True):
    """A rule or, with no id or origin, a card, figure or unit."""

    id: str
    title: str
    text: str
    origin: Origin | None
    examples: int
    chapter: str


def read_chapter(text: str, where: str) -> Chapter:
    return convert(toml(text, where), Chapter, where)


@cache
def chapters(game: str) -> list[Chapter]:
    """The game's own chapters in playing order, then the rules of every table."""
    paths = [*game_files(game, "rulebook"), _TABLE_RULES]
    return [
        read_chapter(path.read_text("utf-8"), path.name)
        for path in paths
        if path.name not in (WORDINGS, HEADINGS)
    ]


def read_beside_chapters(game: str, name: str, shape: type[dict[str, _Value]]) -> dict[str, _Value]:
    """The file of this name in the game's rulebook folder and in the table's. Either may be missing."""
    found: dict[str, _Value] = {}
    for path in [*game_files(game, "rulebook"), *_TABLE_RULES.parent.iterdir()]:
        if path.name == name:
            found |= convert(toml(path.read_text("utf-8"), name), shape, name)
    return found


def wordings(game: str) -> dict[str, list[str]]:
    """The ways in which players ask for each rule, by its id. A rule may have none."""
    return read_beside_chapters(game, WORDINGS, dict[str, list[str]])


@cache
def entries(game: str) -> list[RuleEntry]:
    book = chapters(game)
    shown = Counter(rule for chapter in book for example in chapter.examples for rule in example.rules)
    return [
        RuleEntry(rule.id, rule.title, rule.text, rule.origin, shown[rule.id], chapter.title)
        for chapter in book
        for rule in chapter.rules
    ]
