"""Playing a study's games, in whatever process."""

import traceback
from collections.abc import Callable, Iterable
from functools import partial
from random import Random
from typing import Any

from msgspec import Struct

from tablejudge.bots.players import bot_named
from tablejudge.bots.search import search
from tablejudge.core.chance import RecordingChance, Source, live
from tablejudge.core.events import Seat
from tablejudge.core.game import AnyGame
from tablejudge.lab.study import Assignment, Study, assignment
from tablejudge.match.lookahead import forced
from tablejudge.match.match import Match
from tablejudge.match.ruling import carry_out

MAX_STEPS = 100_000


class Played(Struct, frozen=True, rename={"assignment": "fixture"}):
    number: int
    assignment: Assignment
    winners: list[Seat]
    reason: str
    steps: int
    first: Seat
    fielded: dict[Seat, list[str]]
    crash: str = ""


def _open(study: Study, number: int) -> tuple[Match, Assignment, Source]:
    game = study.setup(0).rules()
    given = assignment(study, number, game.seats)
    source, lists = live(Random(given.seed)), {seat: study.lists[name] for seat, name in given.lists.items()}
    return Match.begin(study.setup(given.variant), seed=given.seed, lists=lists, source=source), given, source


def _run(
    study: Study,
    given: Assignment,
    game: AnyGame,
    state: Callable[[], Any],
    play: Callable[[Seat, str], object],
) -> int:
    searching = partial(search, simulations=study.simulations)
    bots = {seat: searching if name == "search" else bot_named(name) for seat, name in given.bots.items()}
    streams = {seat: Random(f"{given.seed}:{seat}") for seat in game.seats}
    for steps in range(MAX_STEPS):
        if not (waiting := game.waiting(now := state())):
            return steps
        seat = waiting[0]
        if (only := forced(game, now, seat)) is None:
            play(seat, bots[seat](game, game.knowledge(now, seat), seat, streams[seat]))
        else:
            play(seat, game.spell(now, only))
    raise RuntimeError(f"the game did not end in {MAX_STEPS:,} steps")


def play(study: Study, number: int) -> Played:
    """Every order is parsed and checked as at a table, but nothing is logged or stored."""
    try:
        match, given, source = _open(study, number)
        game, state = match.game, match.state
        first = game.waiting(state)[0]

        def order(seat: Seat, text: str) -> None:
            carry_out(game, state, seat, game.parse(state, seat, text), RecordingChance(source), None)

        steps = _run(study, given, game, lambda: state, order)
        result = game.result(state)
        assert result is not None
        fielded = {seat: sorted(set(game.tactics.fielded(state, seat))) for seat in game.seats}
        first = game.tactics.first_player(state) or first
        return Played(number, given, result.winners, result.reason, steps, first, fielded)
    except Exception:
        given = assignment(study, number, study.setup(0).rules().seats)
        return Played(number, given, [], "crashed", 0, "", {}, traceback.format_exc())


def play_all(study: Study, numbers: Iterable[int]) -> list[Played]:
    return [play(study, number) for number in numbers]


def replay(study: Study, number: int) -> Match:
    """The same game again as a match, up to its end or its crash."""
    match, given, source = _open(study, number)
    try:
        _run(study, given, match.game, lambda: match.state, partial(match.play, source=source))
    except Exception:
        if not play(study, number).crash:
            raise
    return match
