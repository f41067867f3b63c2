"""The phases of a turn in order, and how a mission is won."""

from tablejudge.games.bpre import attacks, maneuver
from tablejudge.games.bpre.activations import PHASES
from tablejudge.games.bpre.deployment import threat
from tablejudge.games.bpre.hands import may_hold
from tablejudge.games.bpre.measure import BASE, SLACK, TOUCH, bearing, inside, spelt
from tablejudge.games.bpre.state import (
    ASSAULTER,
    DEFENDER,
    QRF,
    SIDES,
    Arrive,
    Begin,
    Burst,
    Deploy,
    Ending,
    Fall,
    Melee,
    Phase,
    Window,
    side_of,
)
from tablejudge.games.bpre.table import Play, Table, sum_of

NEXT: dict[Phase, Phase] = {
    "setup": "direct",
    "direct": "maneuver",
    "maneuver": "finishing",
    "finishing": "cleanup",
    "cleanup": "direct",
}
_MELEE_ATTACKS = 20  # ten rounds (BPR-H06)
_FIRST_QRF_TURN = 3


def end_phase(play: Play) -> None:
    play.next(Begin(NEXT[play.state.phase]))
    if play.state.phase == "finishing":
        play.next(*(Fall(name) for name, unit in play.present() if unit.doomed))  # BPR-C29


def begin(play: Play, phase: Phase) -> None:
    state = play.state
    state.phase, state.acting, state.snapshot = phase, ASSAULTER, None
    for side in state.sides:
        side.passed = False
    if phase == "cleanup":
        return _clean_up(play)
    if phase == "direct":
        state.turn += 1
        state.snapshot = play.snapshot()
        play.say(f"Turn {state.turn} of {play.rules.mission.turns}.", "BPR-C02")
        if asked := tuple(side for side in (0, 1) if may_hold(play, side, "Time Table")):
            play.next(Window("turn", asked))
    play.say(f"{PHASES[phase]} Phase.", "BPR-C02")
    if phase == "finishing":
        for _, unit in play.present():
            unit.tokens = int(unit.status == "standing")  # BPR-H06
        numbers, frags, state.frags = play.numbers, state.frags, ()
        play.next(
            *(Burst(at, numbers.burst, "A frag", numbers.frag_scatter, thrown=True) for at in frags), Melee()
        )


def melee(play: Play, step: Melee) -> None:
    """Enemies whose bases touch attack by turns, the Assaulter first (BPR-C15)."""
    for one, _ in play.present(ASSAULTER):
        for other, _ in play.present(DEFENDER):
            if play.apart(one, other) > 2 * BASE + TOUCH:
                continue
            pairs = [(one, other), (other, one)][:: -1 if step.attacks % 2 else 1]
            able = [
                (a, b)
                for a, b in pairs
                if play.units[a].status == "standing" and attacks.can_shoot(play, a, b)
            ]
            if able and step.attacks < _MELEE_ATTACKS:
                play.say(f"{one} and {other} are in base contact, and must fight.", "BPR-C15")
                play.next(Melee(step.attacks + 1))
                return attacks.grant(play, *able[0])
            if able:
                unit = play.units[one]
                unit.at = maneuver.clear_spot(
                    play, one, unit.at, bearing(play.units[other].at, unit.at), least=1
                )
                play.say(f"{one} breaks off to {spelt(unit.at)}.", "BPR-H06")
                if all(play.apart(one, enemy) > 2 * BASE + TOUCH for enemy, _ in play.present(DEFENDER)):
                    return play.next(Melee())  # any other pair has ten rounds of its own


def holding(table: Table) -> bool:
    def held(area: tuple[float, float, float, float]) -> bool:
        taken = any(inside(area, table.units[name].at, BASE) for name in table.standing(ASSAULTER))
        return taken and not any(
            inside(area, unit.at, 2 * SLACK - BASE) for _, unit in table.present(DEFENDER)
        )

    return all(held(place.area) for place in table.rules.mission.objectives)


def _clean_up(play: Play) -> None:
    state, mission = play.state, play.rules.mission
    judge(play)  # the Unflinching have only now fallen
    if state.ending:
        return None
    state.held = state.held + 1 if mission.victory == "hold" and holding(play) else 0
    if state.held >= mission.hold:
        return end(play, ASSAULTER, "the Assaulter holds the objective")
    if state.turn >= mission.turns:
        return end(play, DEFENDER, f"the Defender has held out for {mission.turns} turns")
    if state.held:
        play.say(
            f"The Assaulter has held the objective for {state.held} of {mission.hold} turn ends.", "BPR-H18"
        )
    risen = [name for name, unit in play.present() if unit.status == "staggered"]
    for _, unit in play.present():
        unit.status, unit.tokens, unit.moved, unit.spent, unit.sustained = "standing", 0, False, False, False
    for name in risen:
        play.units[name].facing = bearing(play.units[name].at, threat(play, name))
        play.say(f"{play.title(name)} stands up.", "BPR-C17")
    waves = [*range(state.reached + 1), *[QRF] * _qrf_comes(play)]
    play.next(*(Arrive(side, wave) for wave in waves for side in (DEFENDER, ASSAULTER)))
    for side in (DEFENDER, ASSAULTER):
        state.sides[side].glinted = False
        if own := tuple(name for name in risen if side_of(name) == side):
            play.next(Deploy(side, own))


def _qrf_comes(play: Play) -> bool:
    """Rolled for the turn that is about to begin (BPR-H15)."""
    turn = play.state.turn + 1
    if turn < _FIRST_QRF_TURN or not any(
        u.status == "reserve" and u.wave == QRF for u in play.units.values()
    ):
        return False
    theirs = play.roll(2 if turn < 5 else 1 if turn < 7 else 0, "the Assaulter's QRF roll")
    ours = play.roll(2, "the Defender's QRF roll")
    play.say(
        f"For the Quick Reaction Force, the Defender rolls {sum_of(ours)} against {sum(theirs)}.", "BPR-H15"
    )
    return sum(ours) > sum(theirs)


def judge(play: Play) -> None:
    """End the mission if it is decided before the turn's end."""
    state, mission = play.state, play.rules.mission
    alive = {
        side_of(name)
        for name, unit in play.units.items()
        if unit.present or (unit.status == "reserve" and unit.wave in (*range(state.reached + 1), QRF))
    }
    if any(u.status == "reserve" and side_of(n) == DEFENDER for n, u in play.units.items()):
        alive.add(DEFENDER)  # its waves are due as soon as the Assaulter goes on
    if not alive:
        end(play, None, "neither side has a unit left")
    elif len(alive) == 1:
        winner = alive.pop()
        end(play, winner, f"the {SIDES[1 - winner]} has no unit left")
    elif mission.victory == "sabotage" and len(state.sabotaged) == len(mission.objectives):
        end(play, ASSAULTER, "every objective is sabotaged")


def end(play: Play, winner: int | None, reason: str) -> None:
    state = play.state
    state.phase, state.ending, state.active, state.snapshot = "over", Ending(winner, reason), None, None
    state.stack.clear()
    play.say(f"{'The mission is drawn' if winner is None else f'{SIDES[winner]} wins'}: {reason}.", "BPR-H18")
