"""A search's rollouts leave attacks and saves unrolled and note their odds, which is far less noisy."""

from tablejudge.games.bpre.model.odds import saving
from tablejudge.games.bpre.model.state import State
from tablejudge.games.bpre.rules import attacks
from tablejudge.games.bpre.rules.attacks import Sequel, Shot, coming_rolls
from tablejudge.games.bpre.rules.saves import Save
from tablejudge.games.bpre.rules.step import Play, Step
from tablejudge.games.bpre.rules.windows import Window, subject_index


class _Unrolled(Step, frozen=True):
    """A unit's chances to die and to be staggered. It lies at the bottom of the stack, and never runs."""

    abstract = True
    unit: str
    kill: float
    stagger: float


def survival(state: State, name: str) -> tuple[float, float]:
    """The chances that a unit has lived through what is unrolled, and that it was not even staggered."""
    alive = unhurt = 1.0
    for step in state.steps:
        if type(step) is not _Unrolled:
            break
        if step.unit == name:
            alive, unhurt = alive * (1 - step.kill), unhurt * (1 - step.kill - step.stagger)
    return alive, unhurt


def run_roughly(play: Play) -> None:
    """Carry out the steps up to the next decision. The last turn needs real results."""
    steps = play.state.steps
    while steps:
        if play.state.turn < play.rules.mission.turns and _estimate(play):
            continue
        if steps[-1].asked(play):
            return
        steps.pop().run(play)


def _estimate(play: Play) -> bool:
    """If an attack or a save is about to be rolled, put its odds in its place."""
    steps = play.state.steps
    match steps[-1]:
        case Save(unit, dice=()) as save if need := save.needed(play):
            steps.pop()
            steps.insert(0, _Unrolled(unit, *saving(need, save.modifier)))
            return True
        case Shot(dice=()) | Window("aimed") if (shots := coming_rolls(play))[0].target:
            targets, able = (
                dict.fromkeys(shot.target for shot in shots),
                survival(play.state, shots[0].unit)[1],
            )
            del steps[subject_index(play) + 1 - len(shots) :]
            while isinstance(steps[-1], Sequel) and steps[-1].unit == shots[0].unit:
                steps.pop()
            for target in targets:
                odds = attacks.chances(play, shots, target)
                steps.insert(0, _Unrolled(target, able * odds.kill, able * odds.stagger))
            return True
    return False
