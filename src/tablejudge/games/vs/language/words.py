"""Card text as words: sentences, inflections, and other ways of saying what the grammar says."""

import re
from functools import lru_cache

_MARKS = str.maketrans(
    {"\u2019": "'", "\u2018": "'", "\u201c": '"', "\u201d": '"', "\u2212": "-", "\u2192": ">>>"}
)
_WORD = re.compile(
    r""""[^"]*"|-*>+|[+-]\d+|\#\d+|(?:Dr|Mr|Mrs|Ms|St)\.|(?:[A-Z]\.){2,}|[Kk][Oo]'d|'s\b|"""
    r"(?!Non-)[A-Z]\w*(?:-[A-Z0-9]\w*)+|\w+(?:'(?!s\b)\w+)?|[^\s-]"
)
_REMINDER = re.compile(r"\((?![^()]*>)[^()]*[.!]\)")
_SAME_WORD = {
    **dict.fromkeys(("he", "she", "him", "they", "them"), "it"),
    **dict.fromkeys(("his", "her", "their"), "its"),
    "has": "have",
    "are": "is",
    "become": "is",
    "becomes": "is",
    "an": "a",
    "does": "do",
    "kos": "ko",
    "can't": "cannot",
    "whenever": "when",
    "fewer": "less",
    "those": "that",
    "affiliations": "team",
}

NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

SAME_PHRASE = {
    "it": ("her",),
    "your opponent": ("an opponent", "opponents", "target opponent", "each opponent", "that player"),
    "your opponent controls": ("an opponent controls", "opponents control", "target opponent controls"),
    "your hand": ("their hand",),
    "its owner's hand": ("their owners ' hands",),
    "your front row": ("the front row", "play"),
    "your support row": ("the support row",),
    "your hidden area": ("the hidden area",),
    "your KO'd pile": ("its owner's KO'd pile", "the KO'd pile"),
    "your deck": ("its owner's deck",),
    "the top of your deck": ("top of your deck", "top of its owner's deck", "the top of its owner's deck"),
    "the bottom of your deck": ("the bottom of its owner's deck",),
    "from your hand": ("in your hand",),
    "from their hand": ("in their hand",),
    "from your KO'd pile": ("in your KO'd pile",),
    "from their KO'd pile": ("in their KO'd pile",),
    "from your opponent's KO'd pile": ("in your opponent's KO'd pile", "in an opponent's KO'd pile"),
    "in the front row": ("from the front row",),
    "in the support row": ("from the support row",),
    "enters play": ("comes into play",),
    "is attacked": ("defends",),
    "is KO'd": ("is put into a KO'd pile from play",),
    "causes breakthrough": ("causes breakthrough endurance loss",),
    "to play": ("as an additional cost to play",),
    "to recruit": ("as an additional cost to recruit",),
    "only once per turn": ("only once each turn",),
    "team up": ("crossover",),
    "shuffle your deck": ("shuffle", "shuffle their deck"),
    "+1 / +1 counter": ("+1 ATK / +1 DEF counter",),
    "this attack": ("for this attack",),
    "this turn": ("until end of turn", "until the end of the turn"),
    "at the start of": ("at the beginning of",),
    "or more": ("or greater",),
    "cost": ("recruit cost", "threshold cost"),
    "while": ("as long as",),
    "cosmic :": ("cosmic \u2014",),
}


def split(text: str) -> list[str]:
    """Reminder text, a whole sentence in brackets, says nothing new and is left out."""
    words = _WORD.findall(_REMINDER.sub(" ", text if text.isascii() else text.translate(_MARKS)))
    return [">>>" if word.endswith(">") else word for word in words]


@lru_cache(maxsize=5_000)
def stem(word: str) -> str:
    word = word.lower()
    return _SAME_WORD.get(word) or (word.removesuffix("s") if len(word) > 3 else word)


def sentences(paragraph: str) -> list[list[str]]:
    found: list[list[str]] = [[]]
    for word in split(paragraph):
        if word == ".":
            found.append([])
        else:
            found[-1].append(word)
    return [words for words in found if words]


def joined(words: list[str]) -> str:
    return re.sub(r" (?=[,:]|'s\b)| (?=/)|(?<=/) ", "", " ".join(words)) + "."
