"""Questions for the judge: `rules`, `judge` and `check`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from tablejudge.cli.output import (
    AsJson,
    Pack,
    Settings,
    heading,
    pairs,
    say,
    say_json,
    say_notes,
    say_wrapped,
    wrapped,
)
from tablejudge.core.errors import BadInput, quote
from tablejudge.core.lists import fold
from tablejudge.core.rulebook import Example
from tablejudge.match.catalogue import game_name, game_names
from tablejudge.match.disk.files import read_rows, read_text
from tablejudge.match.reference.examples import run_example
from tablejudge.match.reference.house_values import ValueTable, house_values
from tablejudge.match.reference.lookup import look_up, rules_named
from tablejudge.match.reference.rulebooks import chapters, read_chapter
from tablejudge.match.setup import make_setup, overlays_at

MAX_CITATIONS = 4


def rules(
    game: str,
    words: Annotated[list[str] | None, typer.Argument()] = None,
    house: Annotated[bool, typer.Option("--house", help="List the house rulings and values.")] = False,
    as_json: AsJson = False,
) -> None:
    """Read a game's rules, or ask about them in your own words."""
    game, question = game_name(game), " ".join(words or ())
    found = [entry for entry in look_up(game, question) if not house or entry.origin == "house"]
    if as_json:
        return say_json(found)
    lines = [] if words or house else [heading("== How to play =="), wrapped(chapters(game)[0].intro), ""]
    chapter, named = "", rules_named(game, question)
    for entry in found:
        if not words and entry.chapter != chapter:
            lines += heading(f"== {(chapter := entry.chapter)} =="), ""
        lines += (
            heading(f"{entry.id}  {entry.title} ({entry.origin})" if entry.id else entry.title),
            wrapped(entry.text, 2),
            *(_reading(game, entry.title) if words and entry is found[0] and not entry.id else ()),
            *(_where_enforced(game, entry.id) if entry in named else ()),
            *(_where_enforced(game, f'"{entry.title}"') if fold(entry.title) == fold(question) else ()),
            "",
        )
    if house:
        lines += heading("== House values =="), "Each house value is marked *. The others have a source."
        lines += (line for table in house_values(game) for line in _table_lines(table))
    typer.echo("\n".join(lines) or "Nothing matches those words.")


def _table_lines(table: ValueTable) -> list[str]:
    rows = [["", *table.columns]]
    rows += ([row.name, *(c.text + "*" * c.house if c else "" for c in row.cells)] for row in table.rows)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(["", *map(str.ljust, row, widths)]).rstrip() for row in rows)
    return ["", heading(table.title), *([wrapped(table.note, 2)] if table.note else []), *lines]


def _reading(game: str, title: str) -> list[str]:
    with suppress(BadInput):  # it is no card whose text the referee reads
        lines = make_setup(game, {}).rules().contents.read_card(title).reading
        return [wrapped(f"The referee reads: {line}", 2) for line in lines]
    return []


def _where_enforced(game: str, rule: str) -> list[str]:
    """`rule` is an id or a card's name in quotation marks."""
    from tablejudge.match.reference.citations import citations  # late, since only a rule's id needs it

    for each in (each for chapter in chapters(game) for each in chapter.rules):
        if each.id == rule and each.unenforced:
            return [wrapped(f"Not enforced: {each.unenforced}", 2)]
    lines: list[str] = []
    for citation in (found := citations(game, rule))[:MAX_CITATIONS]:
        file = Path(citation.file)
        file = file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file
        place = f"{file}:{citation.line}" + (f", in {citation.name}" if citation.name else "")
        lines.append(f"  Also at     {place}" if lines else f"  Enforced at {place}")
    if found[MAX_CITATIONS:]:
        lines.append(f"  And at {len(found) - MAX_CITATIONS} more; search the code for {rule}.")
    return lines


def judge(
    files: Annotated[list[Path] | None, typer.Argument()] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every example of every game.")] = False,
    quiet: Annotated[bool, typer.Option("--quiet", help="Explain only those that fail.")] = False,
) -> None:
    """Run worked examples and explain each step. Exits with 1 if one fails."""
    if not files and not everything:
        raise BadInput("name the example files to run, or give --all")
    books = [(game, chapter) for game in game_names() if everything for chapter in chapters(game)]
    for file in files or ():
        chapter = read_chapter(read_text(file), str(file))
        if not chapter.game or not chapter.examples:
            raise BadInput(f'{file} needs a line game = "NAME" and at least one [[example]]')
        books.append((game_name(chapter.game), chapter))
    passed = [_explain(game, example, quiet) for game, chapter in books for example in chapter.examples]
    say(f"{sum(passed)} of {len(passed)} examples hold.", bold=True)
    if not all(passed):
        raise typer.Exit(1)


def _explain(game: str, example: Example, quiet: bool) -> bool:
    try:
        reports = list(run_example(game, example))
    except BadInput as error:
        raise BadInput(f"example {quote(example.title)}: {error}") from None
    holds = not any(report.faults for report in reports)
    if not (holds and quiet):
        say(f"{example.title} ({game}: {', '.join(example.rules)})", bold=True)
        for report in reports:
            step = report.step
            say_wrapped(step.note, 2)
            say_wrapped(f"{step.seat}> {step.order}" if step.order else "", 2)
            say_wrapped("\n".join(report.lines), 4)
            for fault in report.faults:
                say(f"    FAILS: {fault}", colour="red")
        say()
    return holds


def check(game: str, file: Path, option: Settings = None, pack: Pack = None, as_json: AsJson = False) -> None:
    """Check a deck, squad or force. Exits with 1 if it breaks a rule."""
    setup = make_setup(game, pairs(option), overlays_at(game, pack))
    report = setup.rules().contents.check_list(read_rows(file))
    if as_json:
        say_json(report)
    else:
        for entry in report.entries:
            remarks = "; ".join(filter(None, ["" if entry.known else "not in the pack", entry.note]))
            say(f"{entry.count:>3} {entry.name}{f'  ({remarks})' if remarks else ''}")
        say(report.summary or f"{report.count} in all.", bold=True)
        say_notes(report.notes)
        for problem in report.problems:
            say(f"{problem.rule}: {problem.message}", colour="red")
    if report.problems:
        raise typer.Exit(1)
