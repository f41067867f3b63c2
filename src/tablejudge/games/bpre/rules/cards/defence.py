"""The cards for a unit that is shot at or hit."""

from msgspec.structs import replace

from tablejudge.games.bpre.model.measure import bearing
from tablejudge.games.bpre.model.odds import CERTAIN
from tablejudge.games.bpre.model.orders import Order
from tablejudge.games.bpre.model.state import side_of
from tablejudge.games.bpre.rules.attacks import can_shoot, grant
from tablejudge.games.bpre.rules.blasts import Burst
from tablejudge.games.bpre.rules.movement import finish
from tablejudge.games.bpre.rules.reactions import Reaction
from tablejudge.games.bpre.rules.saves import Fall, Save
from tablejudge.games.bpre.rules.step import Play
from tablejudge.games.bpre.rules.windows import WindowCard, offer_window, subject_index


class FrontTowardsEnemy(WindowCard):
    name, moment = "Front Towards Enemy", "hit"

    def fits(self, play: Play, side: int, step: Save) -> bool:
        return play.has(step.unit, "S-Vest")

    def resolve(self, play: Play, step: Save, order: Order) -> None:
        _change(play, step, self.amount(play), rigged=True)

    def after_failed_save(self, play: Play, save: Save) -> None:
        if save.rigged:
            name = save.unit
            play.next(Burst(play.units[name].at, play.numbers.burst, f"{name}'s S-vest", unit=name))


class BreakContact(WindowCard):
    name, moment = "Break Contact", "failed"

    def fits(self, play: Play, side: int, step: Save) -> bool:
        return step.obstructed and step.needed(play) <= step.total + self.amount(play)

    def resolve(self, play: Play, step: Save, order: Order) -> None:
        _change(play, step, self.amount(play))
        offer_window(play, "saved", side_of(step.unit))


class PileOfLittleArms(WindowCard):
    name, moment = "Pile of Little Arms", "saved"

    def fits(self, play: Play, side: int, step: Save) -> bool:
        return step.total < CERTAIN

    def resolve(self, play: Play, step: Save, order: Order) -> None:
        _change(play, step, self.amount(play), steady=True)


def _change(play: Play, save: Save, more: int, **fields: bool) -> None:
    play.state.steps[subject_index(play)] = replace(save, modifier=save.modifier + more, **fields)


class SaveTheLastBullet(WindowCard):
    name, moment = "Save the Last Bullet", "dying"  # BPR-23

    def fits(self, play: Play, side: int, step: Fall) -> bool:
        return bool(step.by) and can_shoot(play, step.unit, step.by)

    def resolve(self, play: Play, step: Fall, order: Order) -> None:
        play.say(f"{step.unit} fires as it falls. This is not an Immediate Action.", "BPR-27", step.unit)
        grant(play, step.unit, step.by)


class ShootFirstHitFirst(WindowCard):
    name, moment = "Shoot First, Hit First", "reacted"

    def fits(self, play: Play, side: int, step: Reaction) -> bool:
        active = play.active
        free = active.attacks > 0 and not active.attacked and not active.climbing
        return free and can_shoot(play, active.unit, step.order.unit, turning=True)

    def resolve(self, play: Play, step: Reaction, order: Order) -> None:
        del play.state.steps[max(1, subject_index(play) - 1) :]  # the reaction, and the rest of the move
        mover, enemy = step.order.targets[0], step.order.unit
        play.say(f"{enemy}'s Immediate Action is void.", "BPR-C27", enemy)
        play.units[mover].facing = bearing(play.units[mover].at, play.units[enemy].at)
        finish(play)
        if can_shoot(play, mover, enemy, turning=True):
            grant(play, mover, enemy, turning=True)
