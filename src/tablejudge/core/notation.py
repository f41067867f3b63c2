"""What every game needs to read a typed order."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from tablejudge.core.errors import Ambiguous, Unreadable, either, quote

T = TypeVar("T")


def split_order(text: str, separator: str = r"[;\n]") -> list[str]:
    """The text of each part of a whole order. `separator` is a pattern."""
    return [part.strip() for part in re.split(separator, text) if part.strip()]


def require_part_count(parts: Sequence[str], most: int, example: str) -> None:
    if not 1 <= len(parts) <= most:
        raise Unreadable(f"an order has from 1 to {most} steps, such as {example}")


def resolve_name(
    typed: str, matches: Sequence[T], spell: Callable[[T], str], *preferred: Callable[[T], object]
) -> T | None:
    """The one thing that a name means, if any. Each of `preferred` narrows the matches, unless to none."""
    for test in preferred:
        matches = [each for each in matches if test(each)] or matches
    if len(matches) > 1:
        raise Ambiguous(f"{quote(typed)} could be {either(map(spell, matches))}")
    return matches[0] if matches else None
