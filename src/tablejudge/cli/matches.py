"""Refereeing a match file with no server: `new`, `order` and `show`."""

from pathlib import Path
from typing import Annotated

import msgspec
import typer

from tablejudge.cli.output import AsJson, Pack, Settings, pairs, say, say_json, say_notes, say_wrapped
from tablejudge.core.errors import BadInput, either
from tablejudge.core.text import from_json, toml
from tablejudge.core.upgrades import read_stored
from tablejudge.match.disk.files import read_bytes, read_rows, read_text, require_new
from tablejudge.match.list_choice import list_notes, rules_of
from tablejudge.match.match import Match, load
from tablejudge.match.replay import Replay, read_replay, replay
from tablejudge.match.setup import make_setup, overlays_at
from tablejudge.match.storage.record import MATCH_FORMAT, read_header

LOG_LINES = 8
OPTIONS_SHOWN = 30


def new(
    game: str,
    file: Path,
    option: Settings = None,
    seed: Annotated[int | None, typer.Option(help="Repeatable dice.")] = None,
    pack: Pack = None,
    position: Annotated[Path | None, typer.Option(help="A JSON or TOML position to start from.")] = None,
    lists: Annotated[
        list[str] | None,
        typer.Option("--list", metavar="SEAT=FILE", help="A deck, squad or force, or its name."),
    ] = None,
    ask: Annotated[bool, typer.Option("--ask", help="People say what the dice and shots did.")] = False,
    as_json: AsJson = False,
) -> None:
    """Start a match in a new file. The file is the referee's copy, and holds every secret."""
    require_new(file)
    setup = make_setup(game, pairs(option), overlays_at(game, pack))
    chosen = {seat: read_rows(text) if Path(text).is_file() else text for seat, text in pairs(lists).items()}
    for seat, text in pairs(lists).items():
        if Path(text).is_file() and seat in setup.rules().seats:
            say_notes(list_notes(setup.rules(), chosen[seat], seat), text)
    match = Match.begin(setup, seed=seed, position=position and _position(position), lists=chosen, asks=ask)
    match.save(file)
    _show(match, None, as_json, 0)


def _position(path: Path) -> object:
    if not (text := read_text(path).strip()):
        raise BadInput(f"{path} is empty")
    return from_json(text, str(path)) if text.startswith("{") else toml(text, str(path))


def order(file: Path, seat: str, text: list[str], as_json: AsJson = False) -> None:
    """Give an order for a seat, such as "move 3: TF a1-a4", "undo" or "resign"."""
    from filelock import FileLock

    with FileLock(file.with_name(f".{file.name}.lock")):  # two orders at once must not lose one
        match = load(file)
        heard = len(match.log(seat))
        match.play(seat, " ".join(text))
        match.save(file)
    _show(match, seat, as_json, heard)


def show(
    file: Path,
    seat: Annotated[str | None, typer.Option("--as", help="Whose view. [default: a spectator's]")] = None,
    log: Annotated[bool, typer.Option("--log", help="The whole log.")] = False,
    step: Annotated[int | None, typer.Option(min=0, help="An earlier moment, counted from 0.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show a match file, or a downloaded replay, as one seat may know it."""
    kind, data = read_header(read_bytes(file), str(file))
    tail = 0 if log else -LOG_LINES
    if kind != MATCH_FORMAT:
        _show_replay(read_replay(data, str(file)), step, as_json, tail)
    elif step is not None:
        _show_replay(replay(Match.loads(data, str(file), trying=()), seat), step, as_json, tail)
    else:
        trying = [seat.strip().lower()] if seat and not as_json else []
        _show(Match.loads(data, str(file), trying=trying), seat, as_json, tail)


def _show(match: Match, seat: str | None, as_json: bool, since: int) -> None:
    if as_json:
        return say_json(match.view(seat))
    _table(match.log(seat)[since:], match.stage.draw(match.stage.view(match.state, match.viewer(seat))))
    request = match.history.status.request
    if match.result:
        winners = either((winner.title() for winner in match.result.winners), "and")
        say(f"{f'Won by {winners}' if match.result.winners else 'Drawn'}: {match.result.reason}.", bold=True)
    elif seat and (options := match.options(seat)):
        say(match.prompt(seat), bold=True)
        more = f" and {len(options) - OPTIONS_SHOWN} more" if len(options) > OPTIONS_SHOWN else ""
        say_wrapped(" | ".join(options[:OPTIONS_SHOWN]) + more, 2)
    else:
        say(f"Waiting for {either(match.waiting(), 'and')}.", bold=True)
    if request:
        asked = either(request.undecided, "and")
        say(f'{request.seat.title()} asks for a take-back: {asked} may "allow" or "deny".')


def _show_replay(watched: Replay, step: int | None, as_json: bool, since: int) -> None:
    last = len(watched.frames) - 1
    step = last if step is None else min(step, last)
    view = watched.view(step)
    if as_json:
        return say_json(view)
    stage = rules_of(watched.stage(step), make_setup(watched.game, watched.options).rules())
    try:
        drawn = stage.draw(
            read_stored(msgspec.json.encode(view), stage.view_type, f"step {step} of the replay")
        )
    except msgspec.ValidationError:
        raise BadInput(f"the replay is damaged at step {step}") from None
    _table([line for frame in watched.frames[: step + 1] for line in frame.lines][since:], drawn)
    say(f"Step {step} of {last}, as {watched.seat or 'a spectator'} saw it.", bold=True)


def _table(log: list[str], drawn: str) -> None:
    for line in log:
        say_wrapped(line)
    say(f"\n{drawn}\n")
