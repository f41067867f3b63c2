"""What a unit does where it stands: the check that each action passes, and its effect."""

import math
from typing import ClassVar

from tablejudge.games.bpre.model.measure import (
    BASE,
    BLOCKED,
    EPSILON,
    SLACK,
    Point,
    bearing,
    distance_to,
    inside,
    nearest_on,
    range_to,
    spelt,
)
from tablejudge.games.bpre.model.orders import Order, Verb
from tablejudge.games.bpre.model.state import ASSAULTER, Activation, Phase, side_of
from tablejudge.games.bpre.rules import attacks, fires
from tablejudge.games.bpre.rules.attacks import Boost, can_shoot
from tablejudge.games.bpre.rules.blasts import Burst, destroy_door, require_off_walls
from tablejudge.games.bpre.rules.hands import CardRule
from tablejudge.games.bpre.rules.saves import Fall
from tablejudge.games.bpre.rules.step import Cue, Play, require

ATTACKS = ("shoot", "launch", "detonate")
MACHINE_GUNS = ("LAMG", "PKM", "Base of Fire")
_DOOR_REACH = 0.5  # BPR-H03


class ActivationCard(CardRule):
    """A card that begins an activation of its own kind, in a `phase` and with one of its `verbs`."""

    phase: ClassVar[Phase]
    verbs: ClassVar[tuple[Verb, ...]]
    short_move = False
    """Whether the activation is a move of the card's inches, with no attack."""
    takes_token = True

    def could_use(self, play: Play, name: str) -> bool:
        """Whether a unit that has nothing else to do might play it, going by public facts."""
        return False

    def check_unit(self, play: Play, order: Order) -> None:
        require_token(play, order)

    def attack_count(self, play: Play) -> int:
        return 1

    def roll_count(self, play: Play, order: Order) -> int | None:
        """In place of the unit's own."""
        return None


class DoorCard(CardRule):
    """A card that goes with a move, or with opening or closing, and makes the next door free."""


def has_token_room(play: Play, name: str, reacting: bool = False) -> bool:
    """Whether a unit may take an ACT token for Direct Fire or an Immediate Action (BPR-56 to BPR-59)."""
    unit = play.units[name]
    if unit.tokens != 1:
        return unit.tokens == 0
    return not unit.moved and (play.has(name, *MACHINE_GUNS) or (not reacting and play.has(name, "Marksman")))


def require_token_room(play: Play, name: str, reacting: bool = False) -> None:
    unit, gun = play.units[name], play.has(name, *MACHINE_GUNS)
    if not has_token_room(play, name, reacting):
        require(not gun or unit.tokens == 1, "BPR-56", f"{name} has two ACT tokens, and nobody holds three")
        require(not gun, "BPR-58", f"{name} has maneuvered, so it gets no second ACT token")
        require(False, "BPR-15" if reacting else "BPR-C03", f"{name} already has an ACT token")


def has_activation(play: Play, name: str) -> bool:
    """Whether its ACT tokens let a unit activate in this phase."""
    if play.state.phase == "direct":
        return has_token_room(play, name)
    return play.units[name].tokens > 0 if play.state.phase == "finishing" else not play.units[name].tokens


def require_may_maneuver(play: Play, order: Order) -> None:
    name, turning = order.unit, order.verb in ("move", "done") and not order.points
    rule = "BPR-03" if turning else "BPR-57" if play.has(name, *MACHINE_GUNS) else "BPR-C03"
    require(not play.units[name].tokens, rule, f"{name} has an ACT token, so it cannot maneuver")


def require_token(play: Play, order: Order) -> None:
    """That a unit can take an ACT token in this phase or, in Finishing, has one to spend."""
    if play.state.phase == "finishing":
        require(play.units[order.unit].tokens, "BPR-C16", f"{order.unit} has spent its ACT token")
    elif play.state.phase == "maneuver":
        require_may_maneuver(play, order)
    else:
        require_token_room(play, order.unit)


def require_boost(order: Order, count: int) -> None:
    if order.card in Boost.cards:
        fits = len(order.numbers) <= 1 and 1 <= (order.numbers or (1,))[0] <= count
        require(fits, "BPR-20", f"{order.card} goes on one roll, and this attack has {count}")


def finishing_reach(play: Play, name: str) -> float:
    return play.numbers.pointman if play.has(name, "Pointman") else play.numbers.finishing


def finishing_targets(play: Play, name: str) -> list[str]:
    unit, reach = play.units[name], finishing_reach(play, name)
    near = (n for n, u in play.present(1 - side_of(name)) if range_to(unit.at, u.at) <= reach)
    return [other for other in near if can_shoot(play, name, other)]


def check_attack(play: Play, order: Order) -> None:
    name, phase = order.unit, play.state.phase
    unit, turning = play.units[name], phase == "maneuver"
    require(order.targets, "BPR-C04", f'name a target, as in "shoot {name} D1"')
    require(not unit.spent, "BPR-C27", f"{name} may not attack again this turn")
    for target in dict.fromkeys(order.targets):
        other = play.units[target]
        require(side_of(target) != side_of(name), "BPR-C04", f"{target} is on your own side")
        if not attacks.can_shoot(play, name, target, turning):
            level = play.seen.sight(play.eye(name, turning=True), other.at)
            frozen = level == BLOCKED != play.ground.sight(play.eye(name, turning=True), other.at)
            require(not frozen, "BPR-55", f"{name} could not see {target} when Direct Fire began")
            require(level != BLOCKED, "BPR-C18", f"{name} has no line of sight to {target}")
            hidden = play.sight(name, target, turning=True) == BLOCKED
            require(not hidden, "BPR-C06", f"{target} is staggered, and hidden behind cover")
            behind = play.sight(name, target, turning) == BLOCKED
            require(not behind, "BPR-H02", f"{target} is behind {name}, which cannot turn now")
            require(False, "BPR-C19", f"{target} is beyond {name}'s longest range")
        if phase == "finishing":
            reach = finishing_reach(play, name)
            require(range_to(unit.at, other.at) <= reach, "BPR-C16", f'{target} is more than {reach:g}" away')
    count = attacks.roll_count(play, name, attacks.manner_now(play))
    if (card := ActivationCard.cards.get(order.card)) and (own := card.roll_count(play, order)) is not None:
        count = own
    elif len(set(order.targets)) > 1 and count > 1:
        _check_salvo(play, order)
    rule = "BPR-19" if phase == "direct" else "BPR-25"
    message = f"this attack has {count} roll{'s' if count > 1 else ''} to share out"
    require(len(order.targets) <= count, rule, message)
    require_boost(order, count)


def _check_salvo(play: Play, order: Order) -> None:
    """With no point named, any that serves will do."""
    places = [play.units[name].at for name in order.targets]
    between = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a in places for b in places]
    centre = (sum(x for x, _ in places) / len(places), sum(y for _, y in places) / len(places))
    reach = play.numbers.salvo
    serves = (
        all(range_to(point, at) <= reach for at in places) and play.sees(order.unit, point)
        for point in order.points or (*between, centre)
    )
    require(any(serves), "BPR-H12", f"a salvo's targets must all be within {reach:g}\" of one point in sight")


def _check_point(play: Play, order: Order, reach: float, rule: str) -> None:
    require(len(order.points) == 1, rule, f'name one point, as in "{order.verb} {order.unit} 12,9"')
    point, name = order.points[0], order.unit
    require_off_walls(play, point)
    inches = math.dist(play.units[name].at, point)
    message = f'{spelt(point)} is {inches:.2f}" away, and the limit is {reach:g}"'
    require(inches <= reach + EPSILON, rule, message)
    require(play.sees(name, point, play.state.phase == "maneuver"), rule, f"{name} cannot see {spelt(point)}")


def door_cost(play: Play, active: Activation) -> float:
    return 0 if active.free_door or play.has(active.unit, "Doorkicker") else play.numbers.door


def _check_door(play: Play, order: Order, active: Activation | None) -> None:
    name, door = order.unit, order.door
    require(door, "BPR-C10", f'name a door, as in "{order.verb} {name} door1"')
    charge = order.verb == "breach" and order.card in ActivationCard.cards  # its amount is its reach
    reach = play.rules.cards[order.card].amount if charge else _DOOR_REACH
    near = distance_to(play.rules.doors[door], play.units[name].at) - BASE <= reach + EPSILON
    require(near, "BPR-C10", f'{name} is not within {reach:g}" of {door}')
    now = play.state.doors[door]
    wanted = now == "open" if order.verb == "close" else now == "closed" or (charge and now == "open")
    require(wanted, "BPR-C10", f"{door} is {now}")
    if order.verb == "close":
        clear = all(
            distance_to(play.rules.doors[door], unit.at) >= BASE - SLACK for _, unit in play.present()
        )
        require(clear, "BPR-C10", f"a unit is standing in {door}")
    if active:
        breach = order.verb == "breach"
        require(not breach or play.has(name, "Breacher"), "BPR-C24", f"{name} is not a Breacher")
        cost = play.numbers.breach if breach else door_cost(play, active)
        message = f'that costs {cost:g}" and {name} has {active.left:g}" left'
        require(cost <= active.left + EPSILON, "BPR-C24" if breach else "BPR-C10", message)


def sabotages(play: Play, side: int) -> bool:
    return side == ASSAULTER and play.rules.mission.victory == "sabotage"


def objective_at(play: Play, at: Point) -> int | None:
    places = enumerate(play.rules.mission.objectives)
    return next((i for i, p in places if inside(p.area, at, BASE) and i not in play.state.sabotaged), None)


def check_action(play: Play, order: Order, active: Activation | None) -> None:
    """`active` is the unit's Maneuver activation, if it is in one."""
    name, verb, unit = order.unit, order.verb, play.units[order.unit]
    if active and verb in ATTACKS:
        rule = "BPR-C25" if verb == "detonate" else "BPR-H03"
        message = f"{name} has no attack left in this activation"
        require(active.attacks and not (verb == "detonate" and active.attacked), rule, message)
    if verb == "shoot":
        check_attack(play, order)
    elif verb == "launch":
        require(play.has(name, "Launcher", "Direct Fire Launcher"), "BPR-C23", f"{name} has no launcher")
        require(not active or play.has(name, "Launcher"), "BPR-C23", f"{name} launches only in Direct Fire")
        _check_point(play, order, play.numbers.launcher, "BPR-H22")
        message = "that is out of range"
        require(play.profile(name).need(math.dist(unit.at, order.points[0]), 0), "BPR-C19", message)
        require_boost(order, 1)
    elif verb == "frag":
        require(play.has(name, "Frag") and not unit.thrown, "BPR-C08", f"{name} has no frag")
        _check_point(play, order, play.numbers.throw, "BPR-C08")
    elif verb == "detonate":
        require(play.has(name, "S-Vest"), "BPR-C25", f"{name} has no S-vest")
    elif verb == "glint":
        fires.check_glint(play, order)
    elif verb == "sabotage":
        message = "your side has nothing to sabotage in this mission"
        require(sabotages(play, side_of(name)), "BPR-H18", message)
        message = f"{name} is not wholly in a working objective"
        require(objective_at(play, unit.at) is not None, "BPR-H18", message)
    elif verb in ("open", "close", "breach"):
        _check_door(play, order, active)


def use_door(play: Play, active: Activation, door: str, opening: bool = True) -> None:
    cost = door_cost(play, active)
    active.left, active.free_door = max(0.0, round(active.left - cost, 2)), False
    play.state.doors[door] = "open" if opening else "closed"
    text = f'{active.unit} {"opens" if opening else "closes"} {door} for {cost:g}".'
    play.say(text, "BPR-C10", active.unit, door)


def detonate(play: Play, name: str) -> None:
    play.say(f"{play.title(name)} detonates its S-vest.", "BPR-C25", name)
    play.next(Fall(name), Burst(play.units[name].at, play.numbers.burst, "The S-vest"))


def act(play: Play, order: Order, active: Activation | None) -> None:
    name, verb, unit = order.unit, order.verb, play.units[order.unit]
    if active and verb in ("shoot", "launch", "glint", "frag"):  # turning is free (BPR-02)
        unit.facing = bearing(unit.at, play.units[order.targets[0]].at if order.targets else order.points[0])
    if active and verb in ATTACKS:
        active.attacks, active.attacked = active.attacks - 1, True
    if verb in ("shoot", "launch"):
        attacks.declare(play, order, attacks.manner_now(play))
    elif verb == "frag":
        unit.thrown = True
        play.state.frags += order.points
        cue = Cue("shot", (unit.at, order.points[0]), caption="frag")
        play.say(f"{play.title(name)} throws a frag to {spelt(order.points[0])}.", "BPR-C08", name, cue=cue)
    elif verb == "detonate":
        detonate(play, name)
    elif verb == "glint":
        fires.glint(play, order)
    elif verb == "sabotage" and (index := objective_at(play, unit.at)) is not None:
        play.state.sabotaged += (index,)
        text = f"{play.title(name)} sabotages {play.rules.mission.objectives[index].name or 'an objective'}."
        play.say(text, "BPR-H18", name)
    elif verb == "breach":
        _breach(play, order, active)
    elif active and verb in ("open", "close"):
        use_door(play, active, order.door, verb == "open")
        active.offered = False


def _breach(play: Play, order: Order, active: Activation | None) -> None:
    play.say(f"{play.title(order.unit)} breaches {order.door}.", "BPR-C24", order.unit, order.door)
    destroy_door(play, order.door)
    if active:
        active.left, active.offered = round(active.left - play.numbers.breach, 2), False
        centre = nearest_on(play.rules.doors[order.door], play.units[order.unit].at)
        play.next(Burst(centre, play.numbers.burst, "The charge", breacher=order.unit))
