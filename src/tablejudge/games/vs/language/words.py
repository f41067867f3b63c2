"""Card text as words, and the names that a pack gives to cards, teams, versions and traits."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache

from msgspec import Struct

from tablejudge.core.lists import fold
from tablejudge.games.vs.language.meaning import Quality

_MARKS = str.maketrans(
    {
        "\u2019": "'",
        "\u2018": "'",
        "\u201c": '"',
        "\u201d": '"',
        "\u2212": "-",
        "\u2192": ">>>",
        "\u2013": "-",
    }
)
_SHORT = {
    "can't": "cannot",
    "it's": "it is",
    "he's": "he is",
    "she's": "she is",
    "that's": "that is",
    "there's": "there is",
    "you're": "you are",
    "they're": "they are",
    "you've": "you have",
    "ko's": "KOs",
}
_CONTRACTION = re.compile(rf"\b(?:{'|'.join(_SHORT)}|(\w+)n't)\b", re.I)
_REMINDER = re.compile(r"\((?:[^()]*[.!\"]|Exhaust this \w+|\[activate\]|hidden or visible)\)", re.I)
_WORD = re.compile(
    r""""[^"]*"|\[[^]]*\]|-*>+|\#\d+|(?:Dr|Mr|Mrs|Ms|St|Jr|Lt)\.|(?:[A-Z]\.){2,}(?:[A-Z]\b)?|[Kk][Oo]'d|'s\b|"""
    r"and/or|(?!Non-)[A-Z]\w*(?:-[A-Z0-9]\w*)+|\w+(?:'(?!s\b)\w+)?|(?<![^\s/])-(?=\s?[\dXx]\b|\d)|[^\s-]"
)
_SAME_WORD = {
    "has": "have",
    "are": "is",
    "an": "a",
    "does": "do",
    "kos": "ko",
    "were": "was",
    "whenever": "when",
    "readies": "ready",
    "copies": "copy",
    "identities": "identity",
    "searches": "search",
    "[activate]": "activate",
    "and/or": "or",
}
_GIVEN = re.compile(
    r"gains? the (?:([A-Z][\w-]*(?: (?:of )?[A-Z][\w-]*)*) (affiliation)|(version) ([A-Z]\w*))"
)
_TRAITS = ("Physical", "Energy", "Mental")  # VL-34
ILLUMINATI = ("Black Bolt", "Dr. Strange", "Iron Man", "Mr. Fantastic", "Professor X", "Sub-Mariner")  # VL-40
_VERSIONS = ("Army", "Team-Up", "Construct", "Magic", "Epic", "Infinity Gem", "Fate Artifact")  # VL-37
_ANYTHING: frozenset[Quality] = frozenset(("name", "affiliation", "version"))
_LONGEST_NAME, _NEAR = 8, 88
_CAPITALISED = re.compile(r"[A-Z][\w.-]*(?: [A-Z][\w.-]*)*")
_ENDS_A_NAME = frozenset(".,;:") | {">>>"}


class Stopped(Exception):
    """The text could be read no further than `word`. `context` is the words around it."""

    def __init__(self, word: str, context: str = "") -> None:
        super().__init__(word)
        self.word, self.context = word, context or word


class Name(Struct, frozen=True):
    """Words that stand for something in the pack. `own` if the card calls itself so."""

    spelling: str
    qualities: frozenset[Quality]
    own: bool = False


def split(text: str) -> list[str]:
    """Reminder text, a whole sentence in brackets, says nothing new and is left out."""
    text = text if text.isascii() else text.translate(_MARKS)
    if "(" in text:
        text = _REMINDER.sub(" ", text)
    if "'" in text:
        text = _CONTRACTION.sub(lambda short: _SHORT.get(short[0].lower()) or f"{short[1]} not", text)
    return [">>>" if word[-1] == ">" else word for word in _WORD.findall(text)]


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    word = word.lower()
    return _SAME_WORD.get(word) or (word[:-1] if len(word) > 3 and word[-1] == "s" != word[-2] else word)


_folded = lru_cache(maxsize=20_000)(fold)


def joined(words: Iterable[str]) -> str:
    text = re.sub(r" (?=[,:;./]|'s?(?: |$))|(?<=[/+-]) ", "", " ".join(words))
    return re.sub(r"\b([Nn]on|[Ff]ace|[Pp]ower(?:ed)?(?= up)) (?!up into|down into)", r"\1-", text)


class Vocabulary:
    """Every name that card text may use. A word that is in no card of the pack is not guessed at."""

    def __init__(self, words: Iterable[tuple[Quality, str]] = (), texts: Iterable[str] = ()) -> None:
        self.names: dict[str, Name] = {}
        for word in _TRAITS:
            self._add("trait", word)
        for word in _VERSIONS:
            self._add("version", word)
        for quality, word in words:
            self._add(quality, word)
        for given in _GIVEN.finditer("\n".join(texts)):  # some exist only by being gained
            self._add("affiliation" if given[2] else "version", given[1] or given[4])

    def _add(self, quality: Quality, word: str) -> None:
        known = self.names.get(key := _folded(word))
        if key and not (known and quality in known.qualities):
            self.names[key] = Name(
                known.spelling if known else word, frozenset((quality, *(known.qualities if known else ())))
            )

    def spelling(self, word: str) -> str:
        known = self.names.get(_folded(word))
        return known.spelling if known else word

    def all(self, quality: Quality) -> list[str]:
        return self._spellings.get(quality, [])

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in sorted(self.names.values(), key=lambda name: name.spelling):
            for quality in name.qualities:
                found.setdefault(quality, []).append(name.spelling)
        return found

    def variant_of(self, names: tuple[str, ...], text: str) -> str:
        """How a card shortens or misspells its own name, if it does, and that is no other card's name."""
        from rapidfuzz.fuzz import ratio

        for run in _CAPITALISED.findall(text) if not any(name in text for name in names) else ():
            words = run.split()
            for said in (" ".join(words[start:]) for start in range(len(words))):
                near = any(name.startswith(f"{said} the ") or ratio(said, name) >= _NEAR for name in names)
                if near and _folded(said) not in self.names:
                    return said
        return ""

    def find(self, words: list[str], at: int, own: dict[str, Name], guess: bool) -> list[tuple[int, Name]]:
        """The names that begin at a word, longest first, each with its end.

        With `guess`, for a card that is in no pack, any words with capitals are a name.
        """
        word, found, key = words[at], [], ""
        if word[0] in '["':
            known = own.get(_folded(word)) or self.names.get(_folded(word))
            name = known or (Name(word[1:-1], _ANYTHING) if guess and ">" not in word else None)
            if name and word[0] == "[":
                teams = name.qualities & {"affiliation"}
                return (
                    [(at + 1, Name(name.spelling, teams or name.qualities))]
                    if stem(word) == word.lower()
                    else []
                )
            return [(at + 1, name)] if name else []
        for end, word in enumerate(words[at : at + _LONGEST_NAME], at + 1):
            if word in _ENDS_A_NAME:
                break
            key += (part := _folded(word))
            name = own.get(key) or self.names.get(key)
            if not name and word[-1] == "s" and (one := self.names.get(key[:-1])):
                name = one
            if name and part and (not word.islower() or name.own or "-" in name.spelling):
                found.append((end, name))
        if guess and not found and words[at][0].isupper():
            end = at + 1
            while end < len(words) and words[end][0].isupper():
                end += 1
            found = [(last, Name(joined(words[at:last]), _ANYTHING)) for last in range(at + 1, end + 1)]
        return found[::-1]
