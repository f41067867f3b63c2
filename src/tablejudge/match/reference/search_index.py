"""Ranking pages against a question, with Tantivy's BM25 over an index in memory.

A word also matches its synonyms, and a word that no page uses matches the one spelt most like it. Small
words count only in the phrasing (each pair of words as written), which tells "how do I" from "when can I".
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from tantivy import Document, Filter, Index, Occur, Query, SchemaBuilder, TextAnalyzerBuilder, Tokenizer

SYNONYM_SHARE, PAIR_WEIGHT, PHRASING_WEIGHT = 0.6, 0.4, 0.2
_WRITER_BYTES = 15_000_000  # the least that Tantivy takes

_FILLER = frozenset(
    re.findall(
        r"\w+",
        """a an the i me my we our you your he him his she her it its they them their is are was were be been
        being do does did can could may might shall should will would have has had get gets got of to in on at
        by for with as and or if so that this these those there what which who how when where why s t m ve ll
        re don doesn isn about actually just really exactly allowed ok okay happen happens work works rule
        rules now then than but not no also even still ever someone somebody something anyone thing things
        like want wants know think try trying supposed able possible please explain tell hi d doesnt
        dont cant whats hows im ive gonna one ones""",
    )
)
_STEMMER = TextAnalyzerBuilder(Tokenizer.whitespace()).filter(Filter.stemmer("english")).build()


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"\b(have|has|need|needs) to\b", "must", text.lower()))


def _stems(words: Iterable[str]) -> list[str]:
    return _STEMMER.analyze(" ".join(word for word in words if word not in _FILLER))


def _pairs(terms: Iterable[str]) -> list[str]:
    return list(map("_".join, pairwise(terms)))


class SearchIndex:
    def __init__(self, pages: Sequence[Sequence[str]], synonyms: Sequence[str]) -> None:
        """A page is several texts. A group of synonyms is words, or pairs of words, with commas between."""
        self.groups: dict[str, list[str]] = defaultdict(list)
        for number, group in enumerate(synonyms):
            for term in {"_".join(_stems(_words(phrase))) for phrase in group.split(",")}:
                self.groups[term].append(f"={number}")
        self.schema = (
            SchemaBuilder()
            .add_unsigned_field("page", fast=True)
            .add_text_field("terms", tokenizer_name="whitespace", index_option="freq")
            .add_text_field("phrasing", tokenizer_name="whitespace", index_option="freq")
            .build()
        )
        index, spellings = Index(self.schema), set(_words(" ".join(synonyms)))
        index.config_reader("manual")
        with index.writer(_WRITER_BYTES, num_threads=1) as writer:
            for number, page in enumerate(pages):
                spellings.update(*(texts := list(map(_words, page))))
                terms = " ".join(term for words in texts for term in self._terms(words))
                phrasing = " ".join(pair for words in texts for pair in _pairs(words))
                fields = {"page": number, "terms": terms, "phrasing": phrasing}
                writer.add_document(Document.from_dict(fields, self.schema))
        index.reload()
        self.searcher = index.searcher()
        self.spellings, self.stems = sorted(spellings), set(_stems(spellings))

    def scores(self, question: str) -> dict[int, float]:
        """By page number, for the pages that match at all."""
        stems = _stems(words := list(map(self._corrected, _words(question))))
        weights = dict.fromkeys(stems, 1.0) | dict.fromkeys(_pairs(stems), PAIR_WEIGHT)
        for term in [term for term in weights if term in self.groups]:
            weights[term] *= 1 - SYNONYM_SHARE
            weights |= dict.fromkeys(self.groups[term], SYNONYM_SHARE / len(self.groups[term]) ** 0.5)
        clauses = [self._clause("terms", term, weight) for term, weight in weights.items()]
        clauses += (self._clause("phrasing", pair, PHRASING_WEIGHT) for pair in _pairs(words))
        hits = self.searcher.search(Query.boolean_query(clauses), self.searcher.num_docs).hits
        pages = self.searcher.fast_field_values("page", [address for _, address in hits])
        return {int(page or 0): score for page, (score, _) in zip(pages, hits, strict=True)}

    def _clause(self, field: str, term: str, weight: float) -> tuple[Occur, Query]:
        return Occur.Should, Query.boost_query(Query.term_query(self.schema, field, term, "freq"), weight)

    def _terms(self, words: list[str]) -> list[str]:
        """Stems, each pair of neighbours, and a term for each group of synonyms that those are in."""
        stems = _stems(words)
        terms = stems + _pairs(stems)
        return terms + [group for term in terms for group in self.groups.get(term, ())]

    def _corrected(self, word: str) -> str:
        if len(word) < 4 or self.stems.issuperset(_stems([word])):
            return word
        from rapidfuzz import process  # late, since most questions have no misspelling
        from rapidfuzz.distance import OSA

        near = process.extractOne(word, self.spellings, scorer=OSA.distance, score_cutoff=1 + (len(word) > 7))
        return near[0] if near else word
