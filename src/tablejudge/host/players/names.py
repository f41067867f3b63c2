"""Players' names. No two on a host look alike, and none looks like a bot's or the operator's."""

import re
import secrets

import disarm

from tablejudge.bots import BOTS
from tablejudge.bots.players import LEVELS
from tablejudge.core.errors import BadInput, quote
from tablejudge.host.players.people import one_line

MAX_NAME = 40
DEPARTED = "Deleted player"


def tidy_name(typed: str) -> str:
    """Without invisible characters, or accents piled high enough to cover other lines."""
    return one_line(disarm.strip_zalgo(disarm.strip_format(typed)))


def name_key(name: str) -> str:
    """The same for all names that look alike. To find a player by name, look this up in `players`.

    It is Unicode's skeleton (UTS 39), less case, accents, spaces and punctuation. "I" looks like "l", so once
    case is ignored "i" must count as "l" too.
    """
    skeleton = disarm.skeleton_key(disarm.strip_accents(name), digit_policy="tr39")
    letters = "".join(filter(str.isalnum, disarm.strip_accents(skeleton)))
    return letters.replace("i", "l").replace("m", "rn")


_TITLES = ("admin", "administrator", "bot", "guest", "moderator", "operator", "referee", "tablejudge")
_OTHERS = (
    "a friend",
    "host",
    "judge",
    "you",
    DEPARTED,
    *BOTS,
    *(f"{bot} bot" for bot in (*BOTS, *LEVELS.values())),
)
_RESERVED_WORDS = {name_key(word) for word in _TITLES}
_RESERVED_NAMES = {name_key(the + name) for name in (*_TITLES, *_OTHERS) for the in ("", "the ")}


def is_reserved(name: str) -> bool:
    words = re.split(r"[\W_]+", name) + re.findall("[A-Z]?[a-z]+|[A-Z]+", name)
    return name_key(name) in _RESERVED_NAMES or not _RESERVED_WORDS.isdisjoint(map(name_key, words))


def chosen_name(typed: str) -> str:
    """The name as it will be shown, if anyone may have it."""
    if not name_key(name := tidy_name(typed)) or len(name) > MAX_NAME:
        raise BadInput(f"a name needs a letter or a digit, and has at most {MAX_NAME} characters")
    if is_reserved(name):
        raise BadInput(f"{quote(name)} could pass for a bot, a guest or the host's operator; choose another")
    return name


def guest_name() -> str:
    return f"Guest {secrets.randbelow(900_000) + 100_000}"
