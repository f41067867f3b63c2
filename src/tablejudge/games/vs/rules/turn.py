"""The phases and steps of a turn, in order (CR-09 to CR-15, VS-04 to VS-07)."""

from typing import cast, get_args

from tablejudge.games.vs.language.meaning import Time
from tablejudge.games.vs.model.state import NAMES, PHASES, PLAYERS, Link, Period, State
from tablejudge.games.vs.rules import recovery
from tablejudge.games.vs.rules.attacking import AttackStep
from tablejudge.games.vs.rules.board.active import texts
from tablejudge.games.vs.rules.board.places import resources
from tablejudge.games.vs.rules.building import FormationStep, RecruitStep, ResourceStep
from tablejudge.games.vs.rules.changes import links, objects
from tablejudge.games.vs.rules.changes.triggers import fire
from tablejudge.games.vs.rules.effects import chain
from tablejudge.games.vs.rules.priority import Priority
from tablejudge.games.vs.rules.step import Step

_NEXT: dict[Period, Period] = {
    "draw": "build",
    "build": "resource",
    "resource": "recruit",
    "recruit": "formation",
    "combat": "attack",
}
_MAY_GO_BY_THE_PERIOD = frozenset(
    (
        "play",
        "flip",
        "use",
        "price",
        "powers",
        "be targeted",
        "be KO'd",
        "be stunned",
        "recover",
        "affiliation",
        "name",
    )
)
PRIORITY_IN: dict[Period, Priority] = {
    **dict.fromkeys(get_args(Period), Priority()),
    "resource": ResourceStep(),
    "recruit": RecruitStep(),
    "formation": FormationStep(),
    "attack": AttackStep(),
}


class BeginTurn(Step, frozen=True):
    def run(self, state: State) -> None:
        """The draw is chained first, so waiting triggers resolve before it (VS-50)."""
        if state.log:
            rule = "VS-48" if state.turn > 1 else ""
            state.log.say(f"Turn {state.turn}: {NAMES[state.initiative]} has the initiative.", rule)
        links.push(state, Link(state.initiative, "draw", stage="ready"))
        state.steps.append(EndPeriod())
        _begin(state, "draw", state.initiative)
        state.steps.append(chain.SETTLE)


class EndPeriod(Step, frozen=True):
    """Lies under `Priority`, and so runs once both players have passed on an empty chain (VS-04, CR-09)."""

    def run(self, state: State) -> None:
        period, primary = state.period, state.primary
        if period == "recovery":
            state.steps.append(BeginTurn())
            return recovery.wrap_up(state)
        state.steps.append(self)
        if period in _NEXT:
            _begin(state, _NEXT[period], primary)
        elif primary == state.first:  # the other player now takes the same steps (CR-11, CR-15)
            _begin(state, "resource" if period == "formation" else "attack", primary ^ 1)
        else:
            _begin(state, "combat" if period == "formation" else "recovery", state.initiative)
        if state.waiting:
            state.steps.append(chain.SETTLE)


def _begin(state: State, period: Period, primary: int) -> None:
    """The primary player (VS-05, VS-06) gets priority first (VS-07)."""
    is_phase = period not in PHASES
    if state.lasting:
        objects.expire(state, "step", *(("phase",) if is_phase else ()))
    if state.period not in PHASES:
        state.first = primary
    state.period, state.primary, state.priority, state.reserved = period, primary, primary, ()
    state.points = len(resources(state, primary)) if period == "recruit" else 1 if period == "resource" else 0
    state.steps.append(PRIORITY_IN[period])
    active = (state.texts or texts(state)).active
    if not active.keys().isdisjoint(_MAY_GO_BY_THE_PERIOD):
        state.menus, state.texts = [None, None], None
    for time in (period, "phase") if is_phase else (period,):
        if f"when {time} starts" in active:
            fire(state, "starts", (PLAYERS[primary],), time=cast(Time, time))  # VL-69
