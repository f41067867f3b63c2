"""What a unit does where it stands: the check that each action passes, and its effect."""

import math

from tablejudge.games.bpre import attacks, fires
from tablejudge.games.bpre.blasts import destroy_door, require_off_walls
from tablejudge.games.bpre.hands import BOOSTS
from tablejudge.games.bpre.measure import (
    BASE,
    BLOCKED,
    HAIR,
    SLACK,
    Point,
    bearing,
    inside,
    nearest_on,
    off,
    range_to,
    spelt,
)
from tablejudge.games.bpre.orders import Order
from tablejudge.games.bpre.state import ASSAULTER, Activation, Burst, Fall, side_of
from tablejudge.games.bpre.table import Cue, Play, Table, require

ATTACKS = ("shoot", "launch", "detonate")
MACHINE_GUNS = ("LAMG", "PKM", "Base of Fire")
_DOOR_REACH = 0.5  # BPR-H03


def has_token_room(table: Table, name: str, reacting: bool = False) -> bool:
    """Whether a unit may take an ACT token for Direct Fire or an Immediate Action (BPR-56 to BPR-59)."""
    unit = table.units[name]
    if unit.tokens != 1:
        return unit.tokens == 0
    return not unit.moved and (
        table.has(name, *MACHINE_GUNS) or (not reacting and table.has(name, "Marksman"))
    )


def require_token_room(table: Table, name: str, reacting: bool = False) -> None:
    unit, gun = table.units[name], table.has(name, *MACHINE_GUNS)
    if not has_token_room(table, name, reacting):
        require(not gun or unit.tokens == 1, "BPR-56", f"{name} has two ACT tokens, and nobody holds three")
        require(not gun, "BPR-58", f"{name} has maneuvered, so it gets no second ACT token")
        require(False, "BPR-15" if reacting else "BPR-C03", f"{name} already has an ACT token")


def require_boost(order: Order, count: int) -> None:
    if order.card in BOOSTS:
        fits = len(order.numbers) <= 1 and 1 <= (order.numbers or (1,))[0] <= count
        require(fits, "BPR-20", f"{order.card} goes on one roll, and this attack has {count}")


def finishing_reach(table: Table, name: str) -> float:
    return table.numbers.pointman if table.has(name, "Pointman") else table.numbers.finishing


def check_attack(table: Table, order: Order) -> None:
    name, phase = order.unit, table.state.phase
    unit, turning = table.units[name], phase == "maneuver"
    require(order.targets, "BPR-C04", f'name a target, as in "shoot {name} D1"')
    require(not unit.spent, "BPR-C27", f"{name} may not attack again this turn")
    for target in dict.fromkeys(order.targets):
        other = table.units[target]
        require(side_of(target) != side_of(name), "BPR-C04", f"{target} is on your own side")
        if not attacks.can_shoot(table, name, target, turning):
            level = table.seen.sight(table.eye(name, turning=True), other.at)
            frozen = level == BLOCKED != table.ground.sight(table.eye(name, turning=True), other.at)
            require(not frozen, "BPR-55", f"{name} could not see {target} when Direct Fire began")
            require(level != BLOCKED, "BPR-C18", f"{name} has no line of sight to {target}")
            hidden = table.sight(name, target, turning=True) == BLOCKED
            require(not hidden, "BPR-C06", f"{target} is staggered, and hidden behind cover")
            behind = table.sight(name, target, turning) == BLOCKED
            require(not behind, "BPR-H02", f"{target} is behind {name}, which cannot turn now")
            require(False, "BPR-C19", f"{target} is beyond {name}'s longest range")
        if phase == "finishing":
            reach = finishing_reach(table, name)
            require(range_to(unit.at, other.at) <= reach, "BPR-C16", f'{target} is more than {reach:g}" away')
    count = attacks.roll_count(table, name, attacks.manner_now(table))
    if order.card == "Fire for Effect":
        count = min(table.rules.cards[order.card].amount, len(set(order.targets)))
    elif len(set(order.targets)) > 1 and count > 1:
        _check_salvo(table, order)
    rule = "BPR-19" if phase == "direct" else "BPR-25"
    require(
        len(order.targets) <= count, rule, f"this attack has {count} roll{'s' * (count > 1)} to share out"
    )
    require_boost(order, count)


def _check_salvo(table: Table, order: Order) -> None:
    """With no point named, any that serves will do."""
    places = [table.units[name].at for name in order.targets]
    between = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a in places for b in places]
    centre = (sum(x for x, _ in places) / len(places), sum(y for _, y in places) / len(places))
    reach = table.numbers.salvo
    serves = (
        all(range_to(point, at) <= reach for at in places) and table.sees(order.unit, point)
        for point in order.points or (*between, centre)
    )
    require(any(serves), "BPR-H12", f"a salvo's targets must all be within {reach:g}\" of one point in sight")


def _check_point(table: Table, order: Order, reach: float, rule: str) -> None:
    require(len(order.points) == 1, rule, f'name one point, as in "{order.verb} {order.unit} 12,9"')
    point, name = order.points[0], order.unit
    require_off_walls(table, point)
    inches = math.dist(table.units[name].at, point)
    require(
        inches <= reach + HAIR, rule, f'{spelt(point)} is {inches:.2f}" away, and the limit is {reach:g}"'
    )
    require(
        table.sees(name, point, table.state.phase == "maneuver"), rule, f"{name} cannot see {spelt(point)}"
    )


def door_cost(table: Table, active: Activation) -> float:
    return 0 if active.free_door or table.has(active.unit, "Doorkicker") else table.numbers.door


def _check_door(table: Table, order: Order, active: Activation | None) -> None:
    name, door = order.unit, order.door
    require(door, "BPR-C10", f'name a door, as in "{order.verb} {name} door1"')
    charge = order.card == "Breaching Charge"
    reach = table.rules.cards[order.card].amount if charge else _DOOR_REACH
    near = off(table.rules.doors[door], table.units[name].at) - BASE <= reach + HAIR
    require(near, "BPR-C10", f'{name} is not within {reach:g}" of {door}')
    now = table.state.doors[door]
    wanted = now == "open" if order.verb == "close" else now == "closed" or (charge and now == "open")
    require(wanted, "BPR-C10", f"{door} is {now}")
    if order.verb == "close":
        clear = all(off(table.rules.doors[door], unit.at) >= BASE - SLACK for _, unit in table.present())
        require(clear, "BPR-C10", f"a unit is standing in {door}")
    if active:
        breach = order.verb == "breach"
        require(not breach or table.has(name, "Breacher"), "BPR-C24", f"{name} is not a Breacher")
        cost = table.numbers.breach if breach else door_cost(table, active)
        message = f'that costs {cost:g}" and {name} has {active.left:g}" left'
        require(cost <= active.left + HAIR, "BPR-C24" if breach else "BPR-C10", message)


def sabotages(table: Table, side: int) -> bool:
    return side == ASSAULTER and table.rules.mission.victory == "sabotage"


def objective_at(table: Table, at: Point) -> int | None:
    places = enumerate(table.rules.mission.objectives)
    return next((i for i, p in places if inside(p.area, at, BASE) and i not in table.state.sabotaged), None)


def check_action(table: Table, order: Order, active: Activation | None) -> None:
    """`active` is the unit's Maneuver activation, if it is in one."""
    name, verb, unit = order.unit, order.verb, table.units[order.unit]
    if active and verb in ATTACKS:
        rule = "BPR-C25" if verb == "detonate" else "BPR-H03"
        require(
            active.attacks and not (verb == "detonate" and active.attacked),
            rule,
            f"{name} has no attack left in this activation",
        )
    if verb == "shoot":
        check_attack(table, order)
    elif verb == "launch":
        require(table.has(name, "Launcher", "Direct Fire Launcher"), "BPR-C23", f"{name} has no launcher")
        require(not active or table.has(name, "Launcher"), "BPR-C23", f"{name} launches only in Direct Fire")
        _check_point(table, order, table.numbers.launcher, "BPR-H22")
        require(
            table.profile(name).need(math.dist(unit.at, order.points[0]), 0),
            "BPR-C19",
            "that is out of range",
        )
        require_boost(order, 1)
    elif verb == "frag":
        require(table.has(name, "Frag") and not unit.thrown, "BPR-C08", f"{name} has no frag")
        _check_point(table, order, table.numbers.throw, "BPR-C08")
    elif verb == "detonate":
        require(table.has(name, "S-Vest"), "BPR-C25", f"{name} has no S-vest")
    elif verb == "glint":
        fires.check_glint(table, order)
    elif verb == "sabotage":
        require(
            sabotages(table, side_of(name)), "BPR-H18", "your side has nothing to sabotage in this mission"
        )
        require(
            objective_at(table, unit.at) is not None,
            "BPR-H18",
            f"{name} is not wholly in a working objective",
        )
    elif verb in ("open", "close", "breach"):
        _check_door(table, order, active)


def use_door(play: Play, active: Activation, door: str, opening: bool = True) -> None:
    cost = door_cost(play, active)
    active.left, active.free_door = max(0.0, round(active.left - cost, 2)), False
    play.state.doors[door] = "open" if opening else "closed"
    play.say(f'{active.unit} {"opens" if opening else "closes"} {door} for {cost:g}".', "BPR-C10")


def detonate(play: Play, name: str) -> None:
    play.say(f"{play.title(name)} detonates its S-vest.", "BPR-C25")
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
        play.say(f"{play.title(name)} throws a frag to {spelt(order.points[0])}.", "BPR-C08", cue)
    elif verb == "detonate":
        detonate(play, name)
    elif verb == "glint":
        fires.glint(play, order)
    elif verb == "sabotage" and (index := objective_at(play, unit.at)) is not None:
        play.state.sabotaged += (index,)
        play.say(
            f"{play.title(name)} sabotages {play.rules.mission.objectives[index].name or 'an objective'}.",
            "BPR-H18",
        )
    elif verb == "breach":
        _breach(play, order, active)
    elif active and verb in ("open", "close"):
        use_door(play, active, order.door, verb == "open")
        active.offered = False


def _breach(play: Play, order: Order, active: Activation | None) -> None:
    play.say(f"{play.title(order.unit)} breaches {order.door}.", "BPR-C24")
    destroy_door(play, order.door)
    if active:
        active.left, active.offered = round(active.left - play.numbers.breach, 2), False
        centre = nearest_on(play.rules.doors[order.door], play.units[order.unit].at)
        play.next(Burst(centre, play.numbers.burst, "The charge", breacher=order.unit))
