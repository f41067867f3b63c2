"""How often the desk puts a right rule among its first three answers.

    python -m benchmarks.questions FILE [--misses]

The file is TOML, with a table like this for each question:

    [[question]]
    game = "vs"
    text = "how many cards do I draw"
    rules = ["CR-10"]
"""

from pathlib import Path

import typer
from msgspec import Struct

from tablejudge.core.errors import BadInput
from tablejudge.core.text import convert, toml
from tablejudge.match.disk.files import read_text
from tablejudge.match.reference.lookup import look_up
from tablejudge.match.reference.rulebooks import entries


class Question(Struct, frozen=True, forbid_unknown_fields=True):
    game: str
    text: str
    rules: frozenset[str]
    """Any one of them is a right answer."""

    def answers(self) -> list[str]:
        return [entry.id or entry.title for entry in look_up(self.game, self.text)[:3]]

    def is_hit(self) -> bool:
        return not self.rules.isdisjoint(self.answers())


class QuestionFile(Struct, frozen=True, forbid_unknown_fields=True):
    question: list[Question]


def read_questions(file: Path) -> list[Question]:
    questions = convert(toml(read_text(file), str(file)), QuestionFile, str(file)).question
    for question in questions:
        if unknown := question.rules - {entry.id for entry in entries(question.game)}:
            raise BadInput(f'"{question.text}": {question.game} has no rule {", ".join(sorted(unknown))}')
    return questions


def main(file: Path, misses: bool = False) -> None:
    try:
        hits = [(question, question.is_hit()) for question in read_questions(file)]
    except BadInput as error:
        raise SystemExit(str(error)) from None
    for question, hit in hits:
        if misses and not hit:
            print(f"{question.text}\n  wanted {sorted(question.rules)}, found {question.answers()}")
    for game in dict.fromkeys([*(question.game for question, _ in hits), "all"]):
        if own := [hit for question, hit in hits if game in (question.game, "all")]:
            print(f"{game}: {sum(own)} of {len(own)} ({sum(own) / len(own):.1%})")


if __name__ == "__main__":
    typer.run(main)
