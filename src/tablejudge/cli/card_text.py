"""`card` and `coverage`: how the referee reads card text, and how much of it."""

from pathlib import Path
from typing import Annotated

import typer

from tablejudge.cli.output import AsJson, Pack, say, say_json, say_wrapped
from tablejudge.core.parts import CardReading
from tablejudge.match.disk.files import read_rows
from tablejudge.match.reference.coverage import Share
from tablejudge.match.reference.coverage import coverage as measure
from tablejudge.match.setup import make_setup, overlays_at, overlays_for, pack_overlays

RANKED = 20


def card(game: str, name: list[str], pack: Pack = None, as_json: AsJson = False) -> None:
    """Show a card, and how the referee reads it. To try your own: "Name | plot twist | cost 1 | text ..."."""
    found = make_setup(game, {}, overlays_at(game, pack)).rules().contents.read_card(" ".join(name))
    if as_json:
        return say_json(found)
    say(found.name, bold=True)
    say_wrapped("\n".join([found.values, *found.text]), 2)
    for title, lines in ("How the referee reads it", found.reading), ("Left to the players", found.unread):
        if lines:
            say(f"\n{title}", bold=True)
            say_wrapped("\n".join(lines), 2)
    if found.stops:
        say(f"\nReading stops at: {'; '.join(found.stops)}")


def coverage(
    game: str,
    file: Annotated[Path | None, typer.Argument(help="A pack or a card list. By default, ours.")] = None,
    hold_out: Annotated[
        bool, typer.Option("--hold-out", help="Measure a fixed fifth apart, and rank without it.")
    ] = False,
    every: Annotated[bool, typer.Option("--all", help="List every unread construction.")] = False,
    as_json: AsJson = False,
) -> None:
    """Give the share of cards that are fully automatic, and rank what the referee cannot read."""
    found = measure(_cards(game, file), hold_out)
    if as_json:
        return say_json(found)
    if found.unread:
        say("Unlocks  Stops  Reading stops at the middle word of", bold=True)
    for one in found.unread[: None if every else RANKED]:
        example = (one.unlocks or one.stops)[0]
        say(f"{len(one.unlocks):>7,}  {len(one.stops):>5,}  {one.words:<32} as in {example}")
    if found.unread[RANKED:] and not every:
        say(f"Give --all for {len(found.unread) - RANKED:,} more.")
    say(f"Fully automatic: {found.all}.", bold=True)
    if held := found.held_out:
        say(f"The fifth held out: {held}.")
        say(f"The rest: {Share(found.all.automatic - held.automatic, found.all.cards - held.cards)}.")


def _cards(game: str, file: Path | None) -> list[CardReading]:
    """Only the file's own, though they are read against the bundled pack too."""
    bundled = make_setup(game, {}).rules().contents
    names = bundled.card_names()
    if not file:
        return [*map(bundled.read_card, names)]
    if file.is_dir() or file.suffix.lower() == ".toml":
        overlays = overlays_at(game, file)
    else:
        overlays = overlays_for(game, pack_overlays({str(file): bundled.import_cards(read_rows(file)).pack}))
    contents = make_setup(game, {}, overlays).rules().contents
    return [*map(contents.read_card, contents.card_names(overlays))]
