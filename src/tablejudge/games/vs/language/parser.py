"""Feeds a sentence to the Lark grammar a phrase at a time, always the longest that can come next."""

import sys
from collections.abc import Container
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zlib import crc32

import lark
from lark import Lark, Token, UnexpectedToken
from lark.lexer import Lexer
from platformdirs import user_cache_path

from tablejudge.games.vs.language.effects import Sentence, Stopped
from tablejudge.games.vs.language.meaning import Meaning
from tablejudge.games.vs.language.words import NUMBERS, SAME_PHRASE, split, stem

_NOUNS = {"card", "character", "attacker", "defender"}
# Some card lists capitalise these, and read as names they would quietly match nothing.
_NEVER_NAMES = _NOUNS | {
    *("atk", "def", "ko", "ko'd", "resource", "location", "equipment", "plot", "effect", "target", "non"),
    *("stunned", "exhausted", "attacking", "defending", "opposing", "hidden", "visible", "ongoing", "ready"),
    *("flight", "range", "evasion", "loyalty", "concealed", "unique", "reinforcement", "front", "support"),
    *("protected", "unprotected", "unequipped", "equipped", "adjacent", "other", "face"),
}
_THIS = [["this", noun] for noun in ("card", "character", "location", "equipment")]
_PLAYERS = ("you", "your opponent", "each player", "its controller", "target player")
_JOINTS = (",", "and", ", and", ", then", "then")
_DEEDS = {
    *("stun", "ko", "exhaust", "ready", "recover", "replace", "negate", "reveal", "discard", "return", "put"),
    *("move", "remove", "turn", "gain", "lose", "pay", "draw", "search", "shuffle", "choose"),
}
_PRONOUNS = {"he", "she", "him", "her", "his"}
_AFTER_HER = ("and", "then", "to", "into", "on", "from", "this")
_OPENERS = {">>>", ":", "\u2014"}


class _Fed(Lexer):
    """Lark insists on a lexer, but the tokens come from `parse`."""

    def __init__(self, conf: object) -> None: ...

    def lex(self, *_: Any) -> Any:
        return iter(())


@cache
def grammar() -> Lark:
    """Lark takes a quarter of a second to build its tables, so they are kept in the user's cache folder."""
    source = files(__package__).joinpath("grammar.lark").read_text("utf-8")
    build = partial(Lark, source, parser="lalr", lexer=_Fed, transformer=Meaning(), strict=True)
    edition = crc32(f"{source} {lark.__version__} {sys.version}".encode())
    kept = user_cache_path("tablejudge") / f"vs-grammar-{edition:08x}"
    try:
        if kept.exists():
            return build(cache=str(kept))
        kept.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=kept.parent) as folder:  # a host's workers all write it at once
            built = build(cache=f"{folder}/tables")
            Path(folder, "tables").replace(kept)
        return built
    except OSError:
        return build()


@cache
def _phrases() -> dict[str, list[tuple[list[str], str, str]]]:
    """By first word and longest first: a phrase's stems, its terminal, and the grammar's spelling."""
    found: dict[str, list[tuple[list[str], str, str]]] = {}
    for terminal in grammar().terminals:
        said = terminal.pattern.value
        for phrase in (said, *SAME_PHRASE.get(said, ())):
            stems = list(map(stem, split(phrase)))
            found.setdefault(stems[0], []).append((stems, terminal.name, said))
    return {first: sorted(rest, key=lambda phrase: -len(phrase[0])) for first, rest in found.items()}


def parse(words: list[str], names: tuple[str, ...]) -> Sentence:
    """`names` are what the card calls itself. Raises `Stopped`."""
    parser: Any = grammar().parse_interactive("")
    own = [split(name) for name in names]
    words = _with_names(words, own)
    stems, at = list(map(stem, words)), 0
    fed: list[Token] = []
    try:
        while at < len(words):
            if player := _implied_player(fed, words[at:]):
                parser.feed_token(player)
            token, length = _token(words, stems, at, own, parser.choices())
            parser.feed_token(token)
            fed.append(token)
            at += length
        sentence: Sentence = parser.feed_eof()
    except UnexpectedToken:
        raise Stopped(words[min(at, len(words) - 1)]) from None
    return sentence


def _with_names(words: list[str], own: list[list[str]]) -> list[str]:
    """Once a sentence has named the card, "he" and "she" mean the card, whatever came between."""
    if _PRONOUNS.isdisjoint(map(str.lower, words)):
        return words
    found: list[str] = []
    name: list[str] = []
    for word, after in zip(words, [*words[1:], ""], strict=True):
        if name and word.lower() in _PRONOUNS:
            owns = word.lower() in ("her", "his") and after.isalpha() and after.lower() not in _AFTER_HER
            found += [word] if owns and after not in ("ATK", "DEF", "cost") else name + ["'s"] * owns
        else:
            found.append(word)
            name = name or next((one for one in own if found[-len(one) :] == one), [])
    return found


def _implied_player(fed: list[Token], rest: list[str]) -> Token | None:
    """In "Your opponent draws a card and loses 2 endurance", "loses" keeps its subject, unlike "lose"."""
    if not fed or fed[-1] not in _JOINTS or stem(rest[0]) not in _DEEDS:
        return None
    for at in reversed(range(len(fed) - 1)):
        if fed[at] in ("get", "have", "when", "if", ">>>"):
            return None
        if fed[at] in _PLAYERS and not (at and fed[at - 1] in ("when", "if", "while")):
            return fed[at] if fed[at + 1] == "may" or rest[0].endswith("s") else None
    return None


def _token(
    words: list[str], stems: list[str], at: int, own: list[list[str]], wanted: Container[str]
) -> tuple[Token, int]:
    word = words[at]
    if "SELF" in wanted:  # never after "named" or "a" (VS-67, VS-68)
        for name in own:
            end = at + len(name)
            if words[at:end] == name and not (
                end < len(words) and (stems[end] in _NOUNS or _proper(words[end]))
            ):
                return Token("SELF", ""), len(name)
        if [word.lower() for word in words[at : at + 2]] in _THIS:
            return Token("SELF", ""), 2
    furthest = at
    opens = at == 0 or words[at - 1] in _OPENERS
    if opens or not _proper(word) or "NAME" not in wanted:
        for phrase, terminal, said in _phrases().get(stems[at], ()):
            if terminal in wanted:
                if stems[at : at + len(phrase)] == phrase:
                    return Token(terminal, said), len(phrase)
                pairs = zip(phrase, stems[at:], strict=False)
                furthest = max(furthest, at + next((n for n, (a, b) in enumerate(pairs) if a != b), 0))
    if word.lower() in NUMBERS and (opens or not _proper(word)):
        return Token("NUMBER", str(NUMBERS.index(word.lower()) + 1)), 1
    digits = word.lstrip("+-#")
    if digits.isascii() and digits.isdecimal() and len(digits) <= (6 if word[0] == "#" else 3):
        return Token({"#": "ID", "+": "SIGNED", "-": "SIGNED"}.get(word[0], "NUMBER"), word.lstrip("#")), 1
    if word.startswith('"') and len(word) > 2:
        return Token("NAME", word.strip('"')), 1
    if not _proper(word) or "NAME" not in wanted or (opens and not _starts_a_subject(words, stems, at)):
        raise Stopped(words[furthest])
    end = _name_ends(words, at)
    return Token("NAME", " ".join(words[at:end])), end - at


def _proper(word: str) -> bool:
    return word[0].isupper() and stem(word) not in _NEVER_NAMES


def _name_ends(words: list[str], at: int) -> int:
    end = at + 1
    while end < len(words):
        if _proper(words[end]):
            end += 1
        elif words[end] in ("of", "\u25ca") and end + 1 < len(words) and _proper(words[end + 1]):
            end += 2
        else:
            break
    return end


def _starts_a_subject(words: list[str], stems: list[str], at: int) -> bool:
    """A sentence's first word has a capital anyway, so an unknown verb must not pass for a name."""
    end = _name_ends(words, at)
    return end < len(words) and stems[end] in (*_NOUNS, "get", "have", "cannot", "you")
