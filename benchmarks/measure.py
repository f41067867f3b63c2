"""Timing ours and a peer's side by side."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from statistics import median
from typing import Any

import tablejudge

Work = Callable[[], int]
"""Does a little of the job, and returns how many units that was."""


@dataclass(frozen=True)
class Row:
    work: str
    ours: float
    peer: str
    theirs: float
    target: str
    note: str = ""

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs


def rates(*works: Work, rounds: int = 7, seconds: float = 0.4) -> list[float]:
    """Units per second of processor time: the median of alternating rounds, after two to warm up."""

    def rate(work: Work) -> float:
        units, began = 0, time.process_time()
        while (spent := time.process_time() - began) < seconds:
            units += work()
        return units / spent

    measured = [[rate(work) for work in works] for _ in range(rounds + 2)]
    return [median(column) for column in zip(*measured[2:], strict=True)]


def repeated(call: Callable[[], object], times: int = 200) -> Work:
    def work() -> int:
        for _ in range(times):
            call()
        return times

    return work


class RandomGames:
    """Whole random games on the game/state layer. Steps with one option are timed but not counted."""

    def __init__(self, name: str, **keywords: Any) -> None:
        match = tablejudge.start(name, seed=1, **keywords)
        self.game, self.opening = match.game, match.state
        self.chance, self.rng = tablejudge.Chance(1), Random(1)
        self.games = self.decisions = 0

    def __call__(self) -> int:
        game, chance, choice, decisions = self.game, self.chance, self.rng.choice, 0
        state = game.copy(self.opening)
        while seats := game.waiting(state):
            options = game.options(state, seats[0])
            decisions += len(options) > 1
            game.apply(state, seats[0], choice(options), chance)
        self.games += 1
        self.decisions += decisions
        return decisions

    def note(self, rate: float) -> str:
        return f"{rate * self.games / self.decisions:,.0f} games/s"

    def midgame(self, steps: int) -> Any:
        state = self.game.copy(self.opening)
        for _ in range(steps):
            seat = self.game.waiting(state)[0]
            self.game.apply(state, seat, self.rng.choice(self.game.options(state, seat)), self.chance)
        return state


def open_spiel_games(name: str) -> Work:
    """An OpenSpiel game, played at random from Python and counted in the same way."""
    import pyspiel

    game, choice = pyspiel.load_game(name), Random(1).choice

    def work() -> int:
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            actions = state.legal_actions()
            decisions += len(actions) > 1 and not state.is_chance_node()
            state.apply_action(choice(actions))
        return decisions

    return work
