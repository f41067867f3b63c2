"""`import`: a player's own card list into a pack."""

from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer

from tablejudge.cli.output import AsJson, say, say_json, say_notes
from tablejudge.core.errors import BadInput
from tablejudge.core.parts import ImportedEntry
from tablejudge.match.disk.files import read_rows, write_atomically
from tablejudge.match.setup import make_setup

LISTED = 40
CAUSES = 15


def import_cards(
    game: str,
    file: Path,
    out: Annotated[Path | None, typer.Option(help="Save the cards as a pack file, for --pack.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the pack file if it exists.")] = False,
    every: Annotated[bool, typer.Option("--all", help="Name every card that is not automatic.")] = False,
    as_json: AsJson = False,
) -> None:
    """Read a card list (a spreadsheet or an SQL file), and report which cards the referee can run."""
    if out and out.exists() and not force:
        raise BadInput(f"{out} exists already; give --force to replace it")
    imported = make_setup(game, {}).rules().contents.import_cards(read_rows(file))
    if out:
        write_atomically(out, imported.pack.encode())
    if as_json:
        return say_json(imported)
    noted = [entry for entry in imported.entries if entry.note]
    if every or len(noted) <= LISTED:
        for entry in noted:
            say(f"{entry.name}: {entry.note}")
    else:
        _say_causes(noted)
    say(imported.summary, bold=True)
    say_notes(imported.notes)
    say(f"Play with them by giving --pack {out}." if out else "Give --out FILE.toml to save them as a pack.")


def _say_causes(entries: list[ImportedEntry]) -> None:
    """What only the list's owner can mend comes first, and then the commonest."""
    causes = defaultdict(list)
    for entry in entries:
        for cause in entry.faults or [entry.note]:
            causes[not entry.faults, cause].append(entry.name)
    ranked = sorted(causes.items(), key=lambda item: (item[0][0], -len(item[1])))
    for (_, cause), names in ranked[:CAUSES]:
        more = f" and {len(names) - 2:,} more" if len(names) > 2 else ""
        say(f"{len(names):>5,}  {cause}: {'; '.join(names[:2])}{more}")
    if len(ranked) > CAUSES:
        say(f"There are {len(ranked) - CAUSES:,} more causes.")
    say(f"Give --all to name each of these {len(entries):,} cards.")
