"""Finding rules, cards, figures and units from a player's own words."""

import re
from collections import defaultdict
from functools import cache

from tablejudge.core.errors import BadInput
from tablejudge.match.reference.rulebooks import RuleEntry, chapters, entries, wordings
from tablejudge.match.reference.search_index import SearchIndex
from tablejudge.match.setup import make_setup

MAX_QUESTION = 400
FOUND = 10
POPULARITY = 0.1
"""A rule with many wordings is often asked for, so its score grows by this power of their number."""


def look_up(game: str, question: str) -> list[RuleEntry]:
    """The rules with these ids, or else the best answers, best first. No words give every rule in order."""
    if len(question) > MAX_QUESTION:
        raise BadInput(f"a question may be at most {MAX_QUESTION} characters long")
    if not question.strip():
        return entries(game)
    return rules_named(game, question) or _search(game).answers(question)


def rules_named(game: str, question: str) -> list[RuleEntry]:
    words = set(re.findall(r"[\w-]+", question.upper()))
    return [entry for entry in entries(game) if entry.id in words]


class _Search:
    def __init__(self, game: str) -> None:
        book, asked, shown = chapters(game), wordings(game), defaultdict(list)
        for example in (example for chapter in book for example in chapter.examples):
            for rule in example.rules:
                shown[rule].append(example.title)
        content = make_setup(game, {}).rules().contents.glossary()
        self.entries = [
            *entries(game),
            *(RuleEntry("", name, text, None, 0, "") for name, text in content.items()),
        ]
        self.index = SearchIndex(
            [(e.title, e.title, e.text, *asked.get(e.id, ()), *shown[e.id]) for e in self.entries],
            [group for chapter in book for group in chapter.synonyms],
        )
        self.weights = [(1 + len(asked.get(entry.id, ()))) ** POPULARITY for entry in self.entries]

    def answers(self, question: str) -> list[RuleEntry]:
        """Best first, but whatever has the question as its very title comes before all."""
        scores, title = self.index.scores(question), question.strip().lower()
        ranked = sorted(
            scores, key=lambda n: (self.entries[n].title.lower() != title, -scores[n] * self.weights[n], n)
        )
        return [self.entries[number] for number in ranked[:FOUND]]


_search = cache(_Search)
