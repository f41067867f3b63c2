"""A parser for an ambiguous grammar, quick enough to read a whole card pool as it loads.

A rule is a pattern and a function. In a pattern, `<x>` is another rule's phrase, `[...]` is optional, `(a|b)`
is either, and `{a|b}` is either and says which. The function is given each of those values in order, or None
for one that is absent, and refuses the phrase by returning None.

Of several readings of the same words, the earliest rule wins, and then the one whose first part is longest.
Lark does not serve: its LALR cannot hold English, and its Earley takes over ten times as long.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import count
from sys import intern
from typing import Any, TypeAlias

from msgspec import Struct

from tablejudge.games.vs.language.words import Name, Stopped, joined, split, stem

_PIECE = re.compile(r"<[a-z ]+>|[][(){}|]|>>>|[^][(){}|<>]+")
_CLOSING = {"[": "]", "(": ")", "{": "}"}
_Path: TypeAlias = tuple[tuple[str, ...], dict[int, str | None]]
"""A way through a pattern: its symbols, and by place among the values, a fixed one or None for a phrase."""
_Found: TypeAlias = Sequence[tuple[int, Any]]


class _Rule(Struct):
    order: int
    pattern: str
    build: Callable[..., Any]
    when: Callable[[list[str]], bool] | None
    with_text: bool


class _Node:
    """Rules that begin alike share a path of nodes."""

    __slots__ = ("ends", "phrases", "viable", "words")

    def __init__(self) -> None:
        self.words: dict[str, _Node] = {}
        self.phrases: dict[str, _Node] = {}
        self.ends: list[tuple[_Rule, list[int | str | None] | None]] = []
        self.viable: dict[str, list[tuple[str, _Node]]] = {}


class Grammar:
    """The phrases `<name>`, `<digits>`, `<id>`, `<quote>` and `<word>` are built in."""

    def __init__(self) -> None:
        self._rules: dict[str, list[_Rule]] = {}
        self._roots: dict[str, _Node] = {}
        self._starts: dict[tuple[str, str], bool] = {}

    def rule(
        self,
        phrase: str,
        pattern: str,
        build: Callable[..., Any] = lambda value: value,
        *,
        when: Callable[[list[str]], bool] | None = None,
        with_text: bool = False,
    ) -> None:
        """`when` is asked about the words as written. `with_text` passes their text as a first value."""
        rules = self._rules.setdefault(phrase, [])
        rules.append(_Rule(len(rules), pattern, build, when, with_text))

    def table(self, phrase: str, values: dict[str, Any]) -> None:
        """Patterns that each stand for one value."""
        for pattern, value in values.items():
            self.rule(phrase, pattern, lambda value=value: value)

    def parse(self, phrase: str, words: list[str], names: dict[int, list[tuple[int, Name]]]) -> Any:
        """Raises `Stopped` at the furthest word that any rule reached."""
        reading = _Reading(self, words, names)
        for end, value in reading.phrase(phrase, 0):
            if end == len(words):
                return value
        at = min(reading.furthest, len(words) - 1)
        raise Stopped(words[at], joined(words[max(0, at - 2) : at + 3]))

    def knows(self, word: str) -> bool:
        return stem(word) in self._words

    @cached_property
    def _words(self) -> set[str]:
        patterns = (rule.pattern for rules in self._rules.values() for rule in rules)
        return {stem(word) for pattern in patterns for word in re.findall(r"<[a-z ]+>|[\w']+", pattern)}

    def root(self, phrase: str) -> _Node:
        if phrase not in self._roots:
            root = _Node()
            for rule in self._rules[phrase]:
                places = count()
                paths = _paths(iter(_PIECE.findall(rule.pattern)), "", places)
                size = next(places)
                for symbols, values in paths:
                    _insert(root, rule, symbols, values, size)
            self._roots[phrase] = root  # only now, since other threads may be reading cards
        return self._roots[phrase]

    def viable(self, node: _Node, key: str) -> list[tuple[str, _Node]]:
        node.viable[key] = [pair for pair in node.phrases.items() if self._can_start(pair[0], key)]
        return node.viable[key]

    def _can_start(self, phrase: str, key: str) -> bool:
        """A key is a word's stem, after a space if a name begins there too."""
        if phrase in _BUILT_IN:
            return key[:1] == " " if phrase == "name" else bool(_BUILT_IN[phrase].fullmatch(key.lstrip()))
        if (phrase, key) not in self._starts:
            root = self.root(phrase)
            self._starts[phrase, key] = key.lstrip() in root.words or any(
                self._can_start(first, key) for first in root.phrases
            )
        return self._starts[phrase, key]


_BUILT_IN = {
    "name": re.compile(""),
    "digits": re.compile("[0-9]{1,3}"),
    "id": re.compile("#[0-9]{1,6}"),
    "quote": re.compile('".*"'),
    "word": re.compile("[a-z]+"),
}


def _paths(pieces: Iterator[str], closing: str, places: Iterator[int]) -> list[_Path]:
    done: list[_Path] = []
    paths: list[_Path] = [((), {})]
    for piece in pieces:
        if piece == closing:
            break
        if piece == "|":
            done, paths = done + paths, [((), {})]
            continue
        if piece == "{":
            place, options = next(places), next(pieces)
            while (more := next(pieces)) != "}":
                options += more
            # msgspec leaves out a field only if it is the very object that is its default
            ways: list[_Path] = [(_symbols(one), {place: intern(one.strip())}) for one in options.split("|")]
        elif piece in _CLOSING:
            ways = _paths(pieces, _CLOSING[piece], places) + ([((), {})] if piece == "[" else [])
        elif piece[0] == "<":
            ways = [((piece,), {next(places): None})]
        else:
            ways = [(_symbols(piece), {})]
        paths = [(symbols + more, values | others) for symbols, values in paths for more, others in ways]
    return done + paths


def _symbols(text: str) -> tuple[str, ...]:
    return ("-",) if text.strip() == "-" else tuple(map(stem, split(text)))


def _insert(
    node: _Node, rule: _Rule, symbols: tuple[str, ...], values: dict[int, str | None], size: int
) -> None:
    for symbol in symbols:
        edges, key = (node.phrases, symbol[1:-1]) if symbol[0] == "<" else (node.words, symbol)
        node = edges.get(key) or edges.setdefault(key, _Node())
    parsed = count()
    layout = [next(parsed) if values.get(at, "") is None else values.get(at) for at in range(size)]
    node.ends.append((rule, None if layout == list(range(size)) else layout))


class _Reading:
    def __init__(self, grammar: Grammar, words: list[str], names: dict[int, list[tuple[int, Name]]]) -> None:
        self.grammar, self.words, self.names, self.furthest = grammar, words, names, 0
        self.stems = [*map(stem, words), ""]
        self.keys = [f" {word}" if at in names else word for at, word in enumerate(self.stems)]
        self.memos: list[dict[str, _Found]] = [{} for _ in self.stems]

    def phrase(self, phrase: str, at: int) -> _Found:
        """Each way in which it can be read from a word on, as its end and its value, longest first."""
        found: _Found
        if phrase in _BUILT_IN:
            found = self.names[at] if phrase == "name" else [(at + 1, self.words[at])]
        else:
            best: dict[int, tuple[int, Any]] = {}
            self._walk(self.grammar.root(phrase), at, at, (), best)
            found = [(end, best[end][1]) for end in sorted(best, reverse=True)] if best else ()
        self.memos[at][phrase] = found
        return found

    def _walk(
        self, node: _Node, start: int, at: int, values: tuple[Any, ...], best: dict[int, tuple[int, Any]]
    ) -> None:
        while True:
            for rule, layout in node.ends:
                if at in best and best[at][0] <= rule.order:
                    break
                if rule.when and not rule.when(self.words[start:at]):
                    continue
                given = values if layout is None else [values[n] if type(n) is int else n for n in layout]
                value = (
                    rule.build(joined(self.words[start:at]), *given) if rule.with_text else rule.build(*given)
                )
                if value is not None:
                    best[at] = rule.order, value
            if node.phrases:
                if (viable := node.viable.get(key := self.keys[at])) is None:
                    viable = self.grammar.viable(node, key)
                for phrase, after in viable:
                    if (found := self.memos[at].get(phrase)) is None:
                        found = self.phrase(phrase, at)
                    for end, value in found:
                        goes_on = bool(after.phrases) and after.viable.get(self.keys[end]) != []
                        if goes_on or after.ends or self.stems[end] in after.words:
                            self._walk(after, start, end, (*values, value), best)
                        elif end > self.furthest:
                            self.furthest = end
            if not (following := node.words.get(self.stems[at])):
                if at > self.furthest:
                    self.furthest = at
                return
            node, at = following, at + 1
