"""Loading a game's rulebook, and finding rules in it."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

from msgspec import Struct

from tablejudge.core.packs import Origin
from tablejudge.core.rulebook import Chapter
from tablejudge.core.text import convert, toml
from tablejudge.match.catalogue import game_files

_TABLE_RULES = Path(__file__).parent / "rulebook" / "table.toml"


class RuleEntry(Struct, frozen=True):
    id: str
    title: str
    text: str
    origin: Origin
    examples: int
    chapter: str


def read_chapter(text: str, where: str) -> Chapter:
    return convert(toml(text, where), Chapter, where)


@cache
def chapters(game: str) -> list[Chapter]:
    """The game's own chapters in playing order, then the rules of every table."""
    paths = [*game_files(game, "rulebook"), _TABLE_RULES]
    return [read_chapter(path.read_text("utf-8"), path.name) for path in paths]


@cache
def entries(game: str) -> list[RuleEntry]:
    book = chapters(game)
    shown = Counter(rule for chapter in book for example in chapter.examples for rule in example.rules)
    return [
        RuleEntry(rule.id, rule.title, rule.text, rule.origin, shown[rule.id], chapter.title)
        for chapter in book
        for rule in chapter.rules
    ]


def look_up(game: str, words: str) -> list[RuleEntry]:
    """The rules with these ids, or else those that best match these words. No words match every rule."""
    book = entries(game)
    if named := [entry for entry in book if entry.id.lower() in words.lower().split()]:
        return named
    wanted = re.findall(r"\w+", words.lower())
    if not wanted:
        return book
    from rapidfuzz import fuzz, process

    def score(entry: RuleEntry) -> int:
        texts = (entry.title, f"{entry.title} {entry.text}")
        haystacks = [re.findall(r"\w+", text.lower()) for text in texts]
        return sum(
            bool(process.extractOne(word, haystack, scorer=fuzz.ratio, score_cutoff=80))
            for word in wanted
            for haystack in haystacks
        )

    scores = {entry.id: score(entry) for entry in book}
    return sorted((entry for entry in book if scores[entry.id]), key=lambda entry: -scores[entry.id])[:10]
