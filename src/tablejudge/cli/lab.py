"""Studies: `simulate`, and `replay` for one of a study's games."""

from pathlib import Path
from typing import Annotated

import typer

from tablejudge.cli.output import AsJson, Pack, Settings, pairs, say, say_json, say_notes
from tablejudge.core.errors import BadInput
from tablejudge.match.disk.files import read_rows, require_new
from tablejudge.match.list_choice import list_notes
from tablejudge.match.setup import make_setup, overlays_at

ROWS_SHOWN = 24


def simulate(
    game: str,
    games: int = 100,
    bots: Annotated[str, typer.Option(help="random, greedy or search, one a seat.")] = "greedy,greedy",
    seed: int = 0,
    option: Settings = None,
    lists: Annotated[
        list[str] | None,
        typer.Option("--list", help='A deck, squad or force: a file, a ready name or "all".'),
    ] = None,
    sweep: Annotated[str, typer.Option(help='Vary one pack value: "fighters.TF.move=4,5,6".')] = "",
    pack: Pack = None,
    simulations: Annotated[int, typer.Option(min=1, help="The search bot's budget for a decision.")] = 48,
    out: Annotated[Path | None, typer.Option(help="The study's folder. [default: in your cache]")] = None,
    workers: Annotated[int | None, typer.Option(min=1, max=256, help="[default: one a core]")] = None,
    cluster: Annotated[str, typer.Option(help="The address of a Dask scheduler.")] = "",
    as_json: AsJson = False,
) -> None:
    """Play many matches between bots, and report who wins. Run it again to resume."""
    from rich.console import Console
    from rich.progress import Progress

    from tablejudge.lab import running

    if files := [name for name in lists or () if Path(name).is_file()]:
        rules = make_setup(game, pairs(option), overlays_at(game, pack)).rules()
        for file in files:
            say_notes(list_notes(rules, read_rows(file)), file)
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Playing")
        findings = running.simulate(
            game,
            games,
            [bot.strip().lower() for bot in bots.split(",")],
            seed=seed,
            lists=lists or (),
            sweep=sweep,
            pack=pack,
            simulations=simulations,
            out=out,
            workers=workers,
            cluster=cluster,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
            options=pairs(option),
        )
    findings.write_report()
    if as_json:
        say_json(findings.summary())
    else:
        say(f"{findings.headline()} It took {findings.seconds:.1f} s.", bold=True)
        for title, rates in findings.sections().items():
            say(f"\n{title}", bold=True)
            for rate in rates[:ROWS_SHOWN]:
                say(f"  {rate.name:<{max(len(rate.name) for rate in rates)}}  {rate}")
        say(f"\nThe report, the spreadsheet and any crashed games are in {findings.folder}")
    if findings.crashes:
        raise typer.Exit(1)


def replay(folder: Path, number: int, file: Path) -> None:
    """Save one game of a study as a match file, to step through with "show --step"."""
    from tablejudge.lab import playing, running

    study = running.read_study(folder)
    if not 0 <= number < study.total:
        raise BadInput(f"the study's games are numbered from 0 to {study.total - 1}")
    require_new(file)
    playing.replay(study, number).save(file)
    say(f"Saved {file}.")
