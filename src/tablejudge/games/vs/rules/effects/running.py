"""The step that carries out the newest effect's instructions, one at a time."""

from collections.abc import Callable
from typing import Any

from tablejudge.games.vs.language.meaning import Instructions
from tablejudge.games.vs.model.state import State
from tablejudge.games.vs.rules import written
from tablejudge.games.vs.rules.board.scope import Scope
from tablejudge.games.vs.rules.step import Step

PERFORM: dict[type, Callable[[Any, Scope], object]] = {}
"""What each kind of instruction does. One that must ask, or that has parts, puts steps on the stack."""


class Do(Step, frozen=True):
    instructions: Instructions

    def run(self, state: State) -> None:
        if state.written and state.chain[-1].stage != "targets" and (accept := written.question(state)):
            state.steps += self, accept
            return
        first = self.instructions[0]
        do(state, self.instructions[1:])
        PERFORM[type(first)](first, Scope(state, state.chain[-1]))
        if state.texts and "powers" in state.texts.active:  # who has which powers may depend on anything
            state.texts = None


def do(state: State, instructions: Instructions) -> None:
    if instructions:
        state.steps.append(Do(instructions))
