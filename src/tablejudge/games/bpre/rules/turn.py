"""The phases of a turn in order, and how a mission is won."""

from tablejudge.games.bpre.model.measure import BASE, SLACK, TOUCH, bearing, inside, spelt
from tablejudge.games.bpre.model.state import ASSAULTER, DEFENDER, QRF, SIDES, Count, Ending, Phase, side_of
from tablejudge.games.bpre.rules import attacks
from tablejudge.games.bpre.rules.activations import PHASES, Activate, may_act
from tablejudge.games.bpre.rules.blasts import Burst
from tablejudge.games.bpre.rules.deployment import Arrive, Deploy, threat
from tablejudge.games.bpre.rules.movement import clear_spot, finish
from tablejudge.games.bpre.rules.saves import Fall
from tablejudge.games.bpre.rules.step import Play, Step, sum_of
from tablejudge.games.bpre.rules.windows import Window, may_answer

NEXT: dict[Phase, Phase] = {
    "setup": "direct",
    "direct": "maneuver",
    "maneuver": "finishing",
    "finishing": "cleanup",
    "cleanup": "direct",
}
_MELEE_ATTACKS = 20  # ten rounds (BPR-H06)
_FIRST_QRF_TURN = 3


class NextActivation(Step, frozen=True):
    """At the bottom of the stack until the mission ends. It finds who acts next, or ends the phase."""

    rules = ("BPR-C02",)

    def run(self, play: Play) -> None:
        state = play.state
        play.next(self)
        if state.active:
            standing = play.units[state.active.unit].status == "standing"
            return play.next(Activate()) if standing else finish(play)
        _end_if_decided(play)
        if state.ending:
            return None
        reading = play.reading()
        for side in (state.acting, 1 - state.acting) if state.phase in PHASES else ():
            if not state.sides[side].passed and may_act(reading, side):
                state.acting = side
                return play.next(Activate())
        play.next(Begin(NEXT[play.state.phase]))
        if play.state.phase == "finishing":
            play.next(*(Fall(name) for name, unit in play.present() if unit.doomed))  # BPR-C29


class Begin(Step, frozen=True):
    """A phase begins. Nobody turns between phases, so facing carries over (BPR-04)."""

    rules = ("BPR-C02", "BPR-C14", "BPR-C17", "BPR-54", "BPR-55", "BPR-H06")
    phase: Phase

    def run(self, play: Play) -> None:
        state, phase = play.state, self.phase
        state.phase, state.acting, state.snapshot = phase, ASSAULTER, None
        for side in state.sides:
            side.passed = False
        if phase == "cleanup":
            return _clean_up(play)
        if phase == "direct":
            state.turn += 1
            state.snapshot = play.snapshot()
            play.say(f"Turn {state.turn} of {play.rules.mission.turns}.", "BPR-C02")
            if asked := tuple(side for side in (0, 1) if may_answer(play, "turn", side, self)):
                play.next(Window("turn", asked))
        play.say(f"{PHASES[phase]} Phase.", "BPR-C02")
        if phase == "finishing":
            for _, unit in play.present():
                unit.tokens = int(unit.status == "standing")  # BPR-H06
            numbers, frags, state.frags = play.numbers, state.frags, ()
            play.next(
                *(Burst(at, numbers.burst, "A frag", numbers.frag_scatter, thrown=True) for at in frags),
                Melee(),
            )


class Melee(Step, frozen=True):
    rules = ("BPR-C15", "BPR-H06")
    attacks: Count = 0

    def run(self, play: Play) -> None:
        """Enemies whose bases touch attack by turns, the Assaulter first (BPR-C15)."""
        for one, _ in play.present(ASSAULTER):
            for other, _ in play.present(DEFENDER):
                if play.apart(one, other) > 2 * BASE + TOUCH:
                    continue
                pairs = [(other, one), (one, other)] if self.attacks % 2 else [(one, other), (other, one)]
                able = [
                    (a, b)
                    for a, b in pairs
                    if play.units[a].status == "standing" and attacks.can_shoot(play, a, b)
                ]
                if able and self.attacks < _MELEE_ATTACKS:
                    play.say(f"{one} and {other} are in base contact, and must fight.", "BPR-C15", one, other)
                    play.next(Melee(self.attacks + 1))
                    return attacks.grant(play, *able[0])
                if able:
                    unit = play.units[one]
                    unit.at = clear_spot(play, one, unit.at, bearing(play.units[other].at, unit.at), least=1)
                    play.say(f"{one} breaks off to {spelt(unit.at)}.", "BPR-H06", one)
                    if all(play.apart(one, enemy) > 2 * BASE + TOUCH for enemy, _ in play.present(DEFENDER)):
                        return play.next(Melee())  # any other pair has ten rounds of its own


def holding(play: Play) -> bool:
    def held(area: tuple[float, float, float, float]) -> bool:
        taken = any(inside(area, play.units[name].at, BASE) for name in play.standing(ASSAULTER))
        return taken and not any(
            inside(area, unit.at, 2 * SLACK - BASE) for _, unit in play.present(DEFENDER)
        )

    return all(held(place.area) for place in play.rules.mission.objectives)


def _clean_up(play: Play) -> None:
    state, mission = play.state, play.rules.mission
    _end_if_decided(play)  # the Unflinching have only now fallen
    if state.ending:
        return None
    state.held = state.held + 1 if mission.victory == "hold" and holding(play) else 0
    if state.held >= mission.hold:
        return end(play, ASSAULTER, "the Assaulter holds the objective")
    if state.turn >= mission.turns:
        return end(play, DEFENDER, f"the Defender has held out for {mission.turns} turns")
    if state.held:
        text = f"The Assaulter has held the objective for {state.held} of {mission.hold} turn ends."
        play.say(text, "BPR-H18")
    risen = [name for name, unit in play.present() if unit.status == "staggered"]
    for _, unit in play.present():
        unit.status, unit.tokens, unit.moved, unit.spent, unit.sustained = "standing", 0, False, False, False
    for name in risen:
        play.units[name].facing = bearing(play.units[name].at, threat(play, name))
        play.say(f"{play.title(name)} stands up.", "BPR-C17", name)
    waves = [*range(state.reached + 1), *([QRF] if _qrf_comes(play) else [])]
    play.next(*(Arrive(side, wave) for wave in waves for side in (DEFENDER, ASSAULTER)))
    for side in (DEFENDER, ASSAULTER):
        state.sides[side].glinted = False
        if own := tuple(name for name in risen if side_of(name) == side):
            play.next(Deploy(side, own))


def _qrf_comes(play: Play) -> bool:
    """Rolled for the turn that is about to begin (BPR-H15)."""
    turn = play.state.turn + 1
    due = any(unit.status == "reserve" and unit.wave == QRF for unit in play.units.values())
    if turn < _FIRST_QRF_TURN or not due:
        return False
    theirs = play.roll(2 if turn < 5 else 1 if turn < 7 else 0, "the Assaulter's QRF roll")
    ours = play.roll(2, "the Defender's QRF roll")
    text = f"For the Quick Reaction Force, the Defender rolls {sum_of(ours)} against {sum(theirs)}."
    play.say(text, "BPR-H15")
    return sum(ours) > sum(theirs)


def _end_if_decided(play: Play) -> None:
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
    state.steps.clear()
    play.say(f"{'The mission is drawn' if winner is None else f'{SIDES[winner]} wins'}: {reason}.", "BPR-H18")
