"""Opening a view, or a position typed by hand."""

import re
from typing import cast

from tablejudge.core.errors import BadInput, either, quote
from tablejudge.core.positions import require
from tablejudge.games.attacktix.interface.squad_lists import no_such_figure
from tablejudge.games.attacktix.interface.view import KINDS, Pending, View
from tablejudge.games.attacktix.model import field
from tablejudge.games.attacktix.model.pack import Rules
from tablejudge.games.attacktix.model.state import (
    MOST_FIGURES,
    OWNERS,
    Battle,
    Figure,
    State,
    copy,
    standing,
    team,
)
from tablejudge.games.attacktix.rules.effects import ChooseForEffect
from tablejudge.games.attacktix.rules.powers import ChooseForPower
from tablejudge.games.attacktix.rules.step import Play, Step
from tablejudge.games.attacktix.rules.turn import CheckForEnd
from tablejudge.games.attacktix.rules.zones import FLAG_CAP


def open_position(rules: Rules, known: View) -> State:
    state = copy(State(**{name: getattr(known, name) for name in Battle.__struct_fields__}))
    for id, figure in state.figures.items():
        _complete(rules, id, figure)
    sides = (seat for each in state.figures.values() for seat in (each.side, each.taken_from) if seat)
    for seat in (*sides, state.turn, state.first, *state.cries, *(step.seat for step in known.pending)):
        require(seat in rules.seats, f"there is no seat {quote(seat)} at this table")
    require(bool(state.figures), 'it has no figures; give some, such as figures.R1 = {name = "Battle Droid"}')
    for figure in [figure for figure in standing(state) if figure.at == (0, 0)]:
        field.stand_on_line(rules, state, figure, rules.middle)
    for figure in standing(state):
        circles = field.obstacles(rules, state, figure, 0)
        if fault := field.spot_fault(rules, rules.kinds[figure.name].base, circles, figure.at):
            raise BadInput(f"position: {figure} cannot stand there: {fault.message} ({fault.rule})")
        require(not figure.holder or _is_up(state, figure.holder), f"the holder of {figure} is not in play")
    if state.bearer:
        require(rules.flag and _is_up(state, state.bearer), "there can be no such flag bearer")
    for seat in rules.seats if rules.flag else ():
        require(len(team(state, seat)) <= FLAG_CAP, f"{seat} has more than four figures in play (ATX-143)")
    if not state.result:
        _stack_steps(Play(rules, state), known.pending)
    return state


def _is_up(state: State, id: str) -> bool:
    return id in state.figures and state.figures[id].zone == "play"


def _complete(rules: Rules, id: str, figure: Figure) -> None:
    letters = [letter for letter, seat in OWNERS.items() if seat in rules.seats]
    if not re.fullmatch(r"[A-Z][1-9]\d?", id) or id[0] not in letters or int(id[1:]) > MOST_FIGURES:
        raise BadInput(f"position: {quote(id)} is not an id: {either(letters)}, then 1 to {MOST_FIGURES}")
    if figure.name not in rules.kinds:
        if not (title := rules.catalogue.title(figure.name)):
            raise BadInput(f"position: {no_such_figure(figure.name, rules.catalogue.hint(figure.name))}")
        figure.name = title
    figure.id = id
    figure.side = figure.side or figure.owner
    if figure.holder:
        figure.taken_from = figure.taken_from or figure.owner
    if rules.flag and figure.zone in ("backup", "defeated"):
        figure.zone = "reserve"
    require(rules.flag or figure.zone != "reserve", "only Capture the Flag has a reserve")


def _step(state: State, pending: Pending) -> Step:
    ids = [*pending.figures, *filter(None, [pending.chosen])]
    kind = KINDS[pending.kind]
    if "figure" in kind.__struct_fields__:
        ids.append(pending.figure)
    require(
        all(id in state.figures for id in ids), f"the pending {kind.kind} names a figure that is not there"
    )
    if kind.kind == "choose":
        kind = ChooseForEffect if _is_up(state, pending.figure) else ChooseForPower
    return cast(Step, kind(*(getattr(pending, name) for name in kind.__struct_fields__)))


def _stack_steps(play: Play, pending: tuple[Pending, ...]) -> None:
    state, queued = play.state, set()
    play.push(CheckForEnd(state.turn))
    for each in pending:
        step = _step(state, each)
        require(each.kind != "order" or play.step.kind == "powers", "an order needs powers under it")
        if each.kind in ("powers", "bury"):
            queued |= {*each.figures, each.figure}
        play.push(step)
    for figure in state.figures.values():
        require(figure.zone != "pending" or figure.id in queued, f"{figure} is set aside, but in no queue")
    if not pending:
        state.steps.pop().run(play)
    elif not (pending[-1].left and any(play.step.options(play, play.step.seat))):
        raise BadInput(f"position: the last pending step, {play.step.kind}, leaves nobody anything to decide")
