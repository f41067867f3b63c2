"""Playing all sides of an example: one from the rulebook, or one that a player is making up.

The example is the whole state. Each call plays it from its start, so nothing is stored.
"""

import json
from contextlib import suppress
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from tablejudge.core.errors import BadInput
from tablejudge.core.events import Seat
from tablejudge.core.game import Option, Preview, Result
from tablejudge.core.packs import overlay
from tablejudge.core.rulebook import Example, ExampleStep
from tablejudge.match.list_choice import Stage
from tablejudge.match.log_entry import LogEntry, log_entries
from tablejudge.match.match import Match
from tablejudge.match.reference.examples import StepReport, open_example, play_step, upgraded_example
from tablejudge.match.storage.changes import plain
from tablejudge.match.upgrading import upgrades_since

_HEADER = """\
# Run this with: tablejudge judge FILE
# `says` is what the referee said. If a ruling is wrong, put what it should say, and send the file in.
"""
_Played: TypeAlias = tuple[Match, list[tuple[int, StepReport]], Example]
"""The match, each step with its first history entry, and the example as it was played."""


class WhatIfState(Struct, frozen=True):
    """The table after an example's steps, with nothing hidden."""

    seats: tuple[Seat, ...]
    seat: Seat
    """The seat whose decision it is, or else the one that acted last."""
    view: Any
    stage: Stage
    waiting: list[Seat]
    prompt: str
    options: list[Option]
    asking: bool
    result: Result | None
    accounts: list[list[LogEntry]]
    """The log of the set-up, and then of each step."""
    cues: list[Any]


def _run(game: str, example: Example) -> _Played:
    """A link holds no bundled content. One that cannot be played with today's gets that of its own day."""
    try:
        return _play_steps(game, example)
    except BadInput:
        for upgrade in upgrades_since(game, example.version):
            if pack := upgrade.earlier_pack():
                with suppress(BadInput):
                    return _play_steps(game, replace(example, pack=overlay(pack, example.pack)))
        raise


def _play_steps(game: str, example: Example) -> _Played:
    match, played = open_example(game, example := upgraded_example(game, example)), []
    for number, step in enumerate(example.steps, 1):
        since = len(match.history.entries)
        report = play_step(match, step, since, example.seed)
        if report.refusal and not step.refused:
            if number < len(example.steps):
                raise BadInput(f"step {number} is refused under {report.refusal}")
            raise report.refusal
        played.append((since, report))
    return match, played, example


def play(game: str, example: Example, seat: Seat | None) -> WhatIfState:
    shown = replace(example, steps=tuple(replace(step, viewer="") for step in example.steps))
    match, played, _ = _run(game, shown)
    waiting, entries = match.waiting(), match.history.entries
    seat = seat if seat in waiting else (waiting or [entries[-1].seat or match.seats[0]])[0]
    assert seat is not None
    latest = [event for entry in entries[played[-1][0] :] for event in entry.events] if played else []
    return WhatIfState(
        seats=match.seats,
        seat=seat,
        view=match.view(match.referee),
        stage=match.history.stages[-1],
        waiting=waiting,
        prompt=match.prompt(seat),
        options=match.offer(seat),
        asking=match.history.status.asking is not None,
        result=match.result,
        accounts=[log_entries(entries[0].events), *(log_entries(report.events) for _, report in played)],
        cues=[event.cue for event in latest if event.cue is not None],
    )


def preview(game: str, example: Example, seat: Seat, order: str) -> Preview:
    return _run(game, example)[0].preview(seat, order)


def stock(game: str, example: Example) -> dict[Seat, object]:
    rules = open_example(game, replace(example, position=None)).game
    return {seat: rules.contents.list_stock(seat) for seat in rules.seats}


def example_file(game: str, example: Example) -> str:
    """The example as a file that `tablejudge judge` runs, with its dice written in and what was said."""
    import tomli_w

    match, played, example = _run(game, example)
    ends = [since for since, _ in played[1:]] + [len(match.history.entries)]
    steps, cited = [], dict.fromkeys(example.rules)
    for (since, report), end in zip(played, ends, strict=False):
        entries, step = match.history.entries[since:end], report.step
        events = [event for entry in entries for event in entry.events]
        cited |= dict.fromkeys(event.rule for event in events if event.rule)
        rolled: dict[str, list[Any]] = {}
        for outcome in (outcome for entry in entries for outcome in entry.outcomes):
            if isinstance(outcome.value, str) and not step.asks:
                rolled.setdefault(outcome.kind, []).append(outcome.value)
        said = tuple(event.text for event in events if not step.viewer)
        steps.append(replace(step, chance=rolled | step.chance, says=step.says or said))
    position = example.position
    written = replace(
        example,
        rules=tuple(cited),
        steps=tuple(steps) or (ExampleStep(waiting=match.waiting()),),
        position=json.dumps(position, indent=1, ensure_ascii=False)
        if isinstance(position, dict)
        else position,
    )
    try:
        return _HEADER + tomli_w.dumps({"game": game, "example": [plain(written)]}, multiline_strings=True)
    except TypeError:
        raise BadInput("an example's options and checks cannot hold a null") from None
