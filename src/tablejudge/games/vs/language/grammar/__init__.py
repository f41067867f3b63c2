"""The grammar of card text, a file for each part of speech. `parser.py` explains the patterns."""

from tablejudge.games.vs.language.grammar import amounts, changes, conditions, deeds, events, nouns, sentences
from tablejudge.games.vs.language.grammar.shared import GRAMMAR

__all__ = ["GRAMMAR", "amounts", "changes", "conditions", "deeds", "events", "nouns", "sentences"]
