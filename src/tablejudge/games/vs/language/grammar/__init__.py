"""The grammar of card text, a file for each part of speech. `parser.py` explains the patterns."""

from tablejudge.games.vs.language.grammar import conditions, deeds, events, sentences
from tablejudge.games.vs.language.grammar.shared import GRAMMAR

__all__ = ["GRAMMAR", "conditions", "deeds", "events", "sentences"]
