"""Telling orders from the other lines of a mail, by the table's own notation (TJ-12).

Each test errs towards stopping: a question costs the sender a mail, and a wrong guess may cost the game.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import Any

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from tablejudge.core.errors import BadInput, Refusal, Unreadable
from tablejudge.core.events import Seat
from tablejudge.core.lists import Entry, fold
from tablejudge.host.correspondence.slow_play import SlowPlay
from tablejudge.match.match import MAX_ORDER

MAX_WORDS = 40
"""How far into a line another order is looked for."""
ORDER_START = 6
"""How many words of an order are enough to know it inside a chat line."""
MAX_AFTER_LIST = 50
"""How many paragraphs below a list can be told from it."""

_TABLE_WORDS = ("resign", "undo", "takeback", "takebackoff", "allow", "deny", "standing")
_COUNTED = r"^\d\d?x?\s+\w"
_NAMES_SOMETHING = re.compile(r"\b\w{4,} (the |my )?[A-Z][a-z]")


class Kind(Enum):
    PROSE = auto()
    DOUBTFUL = auto()
    """Perhaps a mistyped order, so none is played past it."""
    ORDER = auto()
    """Surely meant as one, though it may be mistyped or illegal."""


class Notation:
    """What one seat can write at a table, as the table stands at the moment of asking."""

    def __init__(self, slow: SlowPlay, seat: Seat) -> None:
        self.slow, self.match, self.seat = slow, slow.match, seat
        game = self.match.game
        self.words = {*game.mail.order_words, *slow.order_words, *_TABLE_WORDS, game.list_name} - {""}
        self._options: dict[int, list[str]] = {}

    @property
    def wants_lists(self) -> bool:
        return self.match.stage is not self.match.game

    def kind(self, line: str, *, below: str = "") -> Kind:
        """An order's first word is not enough: "Keep well" and "No worries" begin with one."""
        bare = fold(line[:40]) in self.words or _first_word(line) == "standing"
        if bare or self.slow.is_instruction(line) or self.begins_list(line) or self._is_notation(line):
            return Kind.ORDER
        # A mark that is an ordinary word counts only in a line like "I will pass" or "I will recruit Soot".
        names = (_first_word(found[0]) in self.words for found in _NAMES_SOMETHING.finditer(line[:MAX_ORDER]))
        if self.has_marks(line, ordinary_words=len(line.split()) <= 3 or any(names)):
            return Kind.DOUBTFUL
        if not (corrected := self._corrected(line)) or line.endswith((",", "?")):
            return Kind.PROSE
        if " " not in line or _NAMES_SOMETHING.match(line) or self._steps(corrected) is not None:
            return Kind.DOUBTFUL
        is_sentence = line.endswith((".", "!", ":"))
        return (
            Kind.DOUBTFUL
            if not is_sentence and (below or self.slow.is_instruction(corrected))
            else Kind.PROSE
        )

    def has_marks(self, line: str, *, ordinary_words: bool = False) -> bool:
        """Whether it has what orders have and sentences do not, such as ids or squares."""
        marks = _COUNTED if self.wants_lists else self.match.game.mail.order_marks
        found = (mark[0] for mark in re.finditer(marks, line[:MAX_ORDER], re.I) if mark[0])
        return any(ordinary_words or not re.fullmatch(r"[a-z-]{3,}", mark, re.I) for mark in found)

    def is_broken(self, line: str, below: str) -> bool:
        """Whether `below` could be the rest of the order. Half of an order may be legal by itself."""
        if _first_word(below) in self.words:
            return False
        steps, words = self._steps(line), below.replace(";", " ;").split()[:MAX_WORDS]
        longer = (self._steps(" ".join([line, *words[:count]])) for count in range(1, len(words) + 1))
        if not steps:
            return any(longer)
        return any(whole is not None and whole[: len(steps)] != steps for whole in longer)

    def order_in_chat(self, words: str, flowed: Sequence[str], public: bool) -> str:
        """What may be an order that ran on from a chat line. A team is free to talk of orders."""
        words = words[:MAX_ORDER]
        joined = [piece for piece in dict.fromkeys(flowed) if piece in words]
        stopping = (Kind.ORDER, Kind.DOUBTFUL) if public else (Kind.ORDER,)
        for piece in (*joined, *map(str.strip, words.split(";")[1:])):
            if self.kind(piece) in stopping and (public or self._corrected(piece)):
                return piece
        if not public:
            return ""
        parts = words.split()
        for start in [index for index, part in enumerate(parts) if self._corrected(part)][:MAX_WORDS]:
            if fold(parts[start]) == "pass":  # a game may read "pass on" as a pass, which is no secret
                continue
            for end in range(min(start + ORDER_START, len(parts)), start + 1, -1):
                if self._is_notation(piece := " ".join(parts[start:end]).rstrip(".,!")):
                    return piece
        return words if self.has_marks(words) and not self.wants_lists else ""

    def begins_list(self, line: str) -> bool:
        return self.wants_lists and _first_word(line) == self.match.game.list_name

    def list_length(self, lines: list[str]) -> int:
        """How many of `lines` are the list that the first begins: to the last paragraph with an entry."""
        starts = [index for index in range(1, len(lines)) if index == 1 or not lines[index - 1]]
        end, is_named = len(lines), self._names_ready_list(lines[0])
        for start in reversed(starts[-MAX_AFTER_LIST:]):
            text = "\n".join(lines[start:end])
            # The rows of a table may make sense only under its header.
            entries = self.entries(text) or self._added(lines[1:start], lines[start:end])
            if any(entry.known or (re.search(r"\d", text) and not is_named) for entry in entries):
                break
            end = start
        return end

    def entries(self, text: str) -> list[Entry]:
        with suppress(BadInput):
            return self.match.game.contents.check_list(text, self.seat or None).entries
        return []

    def _is_notation(self, line: str) -> bool:
        """Whether the game can read it, or it begins like an order and has an order's marks or names."""
        if self.wants_lists:
            return self.begins_list(line) and self._names_ready_list(line)
        if self._steps(line) is not None:
            return True
        corrected = self._corrected(line)
        return bool(corrected) and (self.has_marks(line) or self._is_near_option(corrected.lower()))

    def _corrected(self, line: str) -> str:
        """The line if it begins with an order's word, with one typo in that corrected, or else ""."""
        first, (_, space, rest) = _first_word(line), line.partition(" ")
        if first in self.words:
            return line
        near = (word for word in sorted(self.words) if len(first) > 2 and OSA.distance(first, word) == 1)
        return next((word + space + rest for word in near if not rest or first[0] == word[0]), "")

    def _is_near_option(self, line: str) -> bool:
        """Whether it begins much like a legal order that names something, such as a card."""
        if self.seat not in self.match.waiting():
            return False
        if (now := len(self.match.history.entries)) not in self._options:
            named = (option for option in self.match.options(self.seat) if re.search(" [A-Z][a-z]", option))
            self._options = {now: [option.partition(",")[0].lower() for option in named]}
        return any(fuzz.ratio(option, line[: len(option)]) >= 85 for option in self._options[now])

    def _names_ready_list(self, line: str) -> bool:
        names = self.match.game.contents.ready_lists(self.seat) if self.seat else ()
        return fold(line.partition(" ")[2]) in map(fold, names)

    def _added(self, above: list[str], below: list[str]) -> list[Entry]:
        if not any(re.search(r"\d", line) for line in below):
            return []
        before = self.entries("\n".join(above))
        return [entry for entry in self.entries("\n".join(above + below)) if entry not in before]

    def _steps(self, text: str) -> list[Any] | None:
        """None if the game cannot read it now, and no steps if it can and refuses them."""
        if self.wants_lists or len(text) > MAX_ORDER or self.seat not in self.match.waiting():
            return None
        try:
            return list(self.match.game.parse(self.match.state, self.seat, text))
        except Unreadable:
            return None
        except Refusal:
            return []


def _first_word(line: str) -> str:
    found = re.search(r"[^\W_]+(-up)?", line[:40])
    return fold(found[0]) if found else ""
