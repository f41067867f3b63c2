"""A game's rulebook and pack as one manual, for the browser and the terminal."""

from functools import cache

from msgspec import Struct

from tablejudge.core.rulebook import Example
from tablejudge.match.reference.house_values import ValueTable, house_values
from tablejudge.match.reference.rulebooks import RuleEntry, chapters, entries


class ExampleTitle(Struct, frozen=True):
    title: str
    rules: tuple[str, ...]


class Manual(Struct, frozen=True):
    intro: str
    rules: list[RuleEntry]
    examples: list[ExampleTitle]
    """An example's number is its place here."""
    house_values: list[ValueTable]


def examples(game: str) -> list[Example]:
    return [example for chapter in chapters(game) for example in chapter.examples]


@cache
def manual(game: str) -> Manual:
    shown = [ExampleTitle(example.title, example.rules) for example in examples(game)]
    return Manual(chapters(game)[0].intro.strip(), entries(game), shown, house_values(game))
