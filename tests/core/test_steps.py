"""A game of two steps: each seat in turn takes one or two sticks, and the last one wins."""

from typing import Any

import msgspec
import pytest
from msgspec import Struct

from tablejudge import Chance, Refusal, Result
from tablejudge.core.chance import NO_CHANCE
from tablejudge.core.steps import Step, StepGame, with_steps
from tablejudge.match.lookahead import forced


class Pile(Struct):
    steps: list[Any]
    sticks: int = 4
    winner: str = ""


class NimStep(Step[Pile, int], frozen=True):
    pass


class Take(NimStep, frozen=True):
    rules = ("NIM-1",)
    seat: str

    def asked(self, pile):
        return [self.seat]

    def options(self, pile, seat):
        return range(1, min(2, pile.sticks) + 1)

    def apply(self, pile, seat, order):
        pile.sticks -= order
        pile.steps.append(Count(seat))

    def standing_answer(self, pile, seat, standing):
        return 1 if "one" in standing else None

    def idle(self, pile, seat):
        return 1


class Count(NimStep, frozen=True):
    taker: str

    def run(self, pile):
        if pile.sticks:
            pile.steps.append(Take("b" if self.taker == "a" else "a"))
        else:
            pile.winner = self.taker


class Nim(StepGame):
    seats = ("a", "b")
    state_type = view_type = with_steps(Pile, NimStep)

    def play(self, state, chance=None, log=None):
        return state

    def start(self, lists, chance, log):
        return Pile([Take("a")])

    def result(self, state):
        return Result([state.winner], "the last stick") if state.winner else None

    def view(self, state, viewer):
        return state

    def sample(self, known, rng):
        return known


GAME = Nim(None, None)


def test_steps_that_ask_nobody_run_up_to_the_next_decision_or_the_end():
    state, asked = GAME.start({}, Chance(), None), []
    for sticks in (2, 1, 1):
        [seat] = GAME.waiting(state)
        asked.append((seat, GAME.options(state, seat), forced(GAME, state, seat)))
        GAME.apply(state := GAME.copy(state), seat, sticks, Chance())
    assert asked == [("a", [1, 2], None), ("b", [1, 2], None), ("a", [1], 1)]
    assert (GAME.waiting(state), GAME.result(state).winners) == ((), ["a"])


def test_a_decision_gives_its_own_refusal_standing_answer_and_idle_answer():
    state = Pile([Take("a")])
    with pytest.raises(Refusal, match="NIM-1"):
        GAME.check(state, "a", 3)
    assert [GAME.standing_answer(state, "a", frozenset(on))[0] for on in ([], ["one"])] == [None, 1]
    assert GAME.idle(state, "a") == 1


def test_a_step_is_stored_by_its_name_and_an_unknown_one_is_an_error():
    stored = msgspec.json.encode(Pile([Take("b")]))
    assert b'{"step":"take","seat":"b"}' in stored
    with pytest.raises(msgspec.ValidationError, match="give"):
        msgspec.json.decode(stored.replace(b"take", b"give"), type=GAME.state_type)


def test_rules_that_are_only_read_cannot_consult_chance():
    for consult in (
        lambda: NO_CHANCE.roll(6, "a die"),
        lambda: NO_CHANCE.draw([1], "a card"),
        NO_CHANCE.peek,
    ):
        with pytest.raises(RuntimeError, match="only being read"):
            consult()
