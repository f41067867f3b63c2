"""The stack of steps that a period, an attack and a question imply. A view spells out any other."""

from typing import Any

from tablejudge.core.steps import kinds_of
from tablejudge.games.vs.model.state import State
from tablejudge.games.vs.rules import referee, setup
from tablejudge.games.vs.rules.attacking import CheckAttack, Propose
from tablejudge.games.vs.rules.combat import Conclude, StrikeBack
from tablejudge.games.vs.rules.effects.chain import SETTLE, OrderTriggers
from tablejudge.games.vs.rules.priority import Priority
from tablejudge.games.vs.rules.recovery import EndTurn, Recover
from tablejudge.games.vs.rules.step import Asking, Step
from tablejudge.games.vs.rules.turn import PRIORITY_IN, BeginTurn, EndPeriod
from tablejudge.games.vs.rules.written import Accept

AnyStep: Any = kinds_of(Step)
"""Importing `referee` and `setup` has brought in every kind."""
_QUESTIONS = {
    kind.asking: kind
    for kind in (setup.ChooseInitiative, setup.Mulligan, Propose, StrikeBack, Recover, OrderTriggers, Accept)
}
__all__ = ["AnyStep", "referee", "usual_stack"]


def usual_stack(state: State, asking: Asking, side: int) -> list[Step]:
    """It is empty for a question that only an effect in progress can ask."""
    if asking and asking not in _QUESTIONS:
        return []
    question = [_QUESTIONS[asking](side)] if asking else []
    if asking in ("initiative", "mulligan"):
        return [BeginTurn(), *question]
    if asking == "recover":
        return [BeginTurn(), EndTurn(), *question]
    steps = [EndPeriod(), PRIORITY_IN[state.period]]
    if state.attack and asking != "strike":
        steps += CheckAttack() if state.attack.stage in ("choosing", "proposed") else Conclude(), Priority()
    return [*steps, *question] if asking in ("", "attack", "strike") else [*steps, SETTLE, *question]
