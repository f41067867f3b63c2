"""Which unit may activate in each phase, what it may do, and the cards that bend that."""

from copy import copy as shallow

from tablejudge.games.bpre import actions, maneuver
from tablejudge.games.bpre.attacks import EXPOSURE, can_shoot
from tablejudge.games.bpre.hands import BOOSTS, may_hold, require_card, spend
from tablejudge.games.bpre.measure import BASE, off, range_to
from tablejudge.games.bpre.orders import Order
from tablejudge.games.bpre.state import SIDES, Activation, Walk, copy, side_of
from tablejudge.games.bpre.table import Play, Table, require

PHASES = {"direct": "Direct Fire", "maneuver": "Maneuver", "finishing": "Finishing"}
_VERBS = {
    "direct": ("shoot", "frag", "launch", "sabotage"),
    "maneuver": ("move", "done", "shoot", "launch", "glint", "detonate", "open", "close", "breach"),
    "finishing": ("shoot",),
}
GRANTS = {
    "Ambush": ("direct", "move"),
    "Breaching Charge": ("direct", "breach"),
    "Lift and Shift": ("maneuver", "move"),
    "Frag Out": ("maneuver", "frag"),
    "Target of Opportunity": ("maneuver", "shoot"),
    "This Is Bat Country": ("finishing", "move"),
    "Fire for Effect": ("finishing", "shoot"),
}
"""Cards that open an activation of their own kind: the phase, and the order that they go with."""
_SHORT_MOVES = ("Ambush", "Lift and Shift", "This Is Bat Country")
FREE_DOOR = "The Door Is Yours"


def finishing_targets(table: Table, name: str) -> list[str]:
    unit, reach = table.units[name], actions.finishing_reach(table, name)
    near = (n for n, u in table.present(1 - side_of(name)) if range_to(unit.at, u.at) <= reach)
    return [other for other in near if can_shoot(table, name, other)]


def may_act(table: Table, side: int, cards: bool = True) -> bool:
    """Whether a side has to be asked, going by public facts and counting the `cards` that it may hold."""
    names, units = table.standing(side), table.units
    if table.state.phase == "maneuver":
        return any(not units[n].tokens for n in names) or bool(
            cards and names and may_hold(table, side, "Lift and Shift")
        )
    if table.state.phase == "finishing":
        names = [name for name in names if units[name].tokens]
        shifts = cards and names and may_hold(table, side, "This Is Bat Country")
        return bool(shifts) or any(finishing_targets(table, name) for name in names)
    return any(_may_fire(table, name) for name in names if actions.has_token_room(table, name))


def _may_fire(table: Table, name: str) -> bool:
    unit, side = table.units[name], side_of(name)
    reach = table.rules.cards["Breaching Charge"].amount + BASE
    doors = (line for door, line in table.rules.doors.items() if table.state.doors[door] != "destroyed")
    return (
        (table.has(name, "Frag") and not unit.thrown)
        or table.has(name, "Launcher", "Direct Fire Launcher")
        or any(can_shoot(table, name, other) for other, _ in table.present(1 - side))
        or (table.has(name, "S-Vest") and may_hold(table, side, "Ambush"))
        or (actions.sabotages(table, side) and actions.objective_at(table, unit.at) is not None)
        or (may_hold(table, side, "Breaching Charge") and any(off(line, unit.at) <= reach for line in doors))
    )


def activation(table: Table, order: Order) -> Activation | None:
    """The moving activation that an order goes on with or would begin, if any, as a copy."""
    active, name, card = shallow(table.state.active), order.unit, order.card
    if active is None and card in _SHORT_MOVES:
        active = Activation(name, float(table.rules.cards[card].amount), attacks=0, card=card)
    elif active is None and table.state.phase == "maneuver":
        left = max(0.0, table.profile(name).move - EXPOSURE * table.units[name].exposure)
        active = Activation(name, left, card=card if card in GRANTS else "")
        if card == "Target of Opportunity":
            active.attacks = table.rules.cards[card].amount
    if active and card == FREE_DOOR:
        active.free_door = True
    return active


def _check_card(table: Table, order: Order) -> None:
    card, verb, phase = order.card, order.verb, table.state.phase
    if not card or verb == "glint":
        return
    require_card(table, side_of(order.unit), card)
    if card in GRANTS:
        fits = GRANTS[card] == (phase, verb) or (
            card == "Target of Opportunity" and phase == "maneuver" and verb == "move"
        )
        when, what = GRANTS[card]
        message = f'{card} begins an activation in {PHASES[when]}, with "{what}"'
        require(fits and not table.state.active, "BPR-C27", message)
    else:
        verbs = ("shoot", "launch") if card in BOOSTS else ("move", "open", "close") * (card == FREE_DOOR)
        require(verb in verbs, "BPR-C27", f'{card} does not go with "{verb}"')


def _check_start(table: Table, order: Order) -> None:
    name, card, phase = order.unit, order.card, table.state.phase
    unit = table.units[name]
    require(unit.status == "standing", "BPR-C06", f"{name} is staggered until Cleanup")
    if order.verb not in _VERBS[phase] and not (card in GRANTS and order.verb != "glint"):
        if order.verb in ("face", "done") or (order.verb == "move" and not order.points):
            require(
                False, "BPR-01" if phase == "direct" else "BPR-03", f"a unit cannot turn in {PHASES[phase]}"
            )
        rule = {"direct": "BPR-C07", "maneuver": "BPR-C09", "finishing": "BPR-C16"}[phase]
        require(False, rule, f"a unit cannot {order.verb} in {PHASES[phase]}")
    if phase == "finishing":
        require(unit.tokens, "BPR-C16", f"{name} has spent its ACT token")
        idle = card != "This Is Bat Country" or not finishing_targets(table, name)
        require(idle, "BPR-C27", f"{card} is for a unit that has no Finishing attack")
    elif card == "Lift and Shift":
        require(unit.tokens, "BPR-C27", f"{card} is for a unit that has an ACT token")
    elif phase == "maneuver" or card == "Ambush":
        turning = order.verb in ("move", "done") and not order.points
        rule = "BPR-03" if turning else "BPR-57" if table.has(name, *actions.MACHINE_GUNS) else "BPR-C03"
        require(not unit.tokens, rule, f"{name} has an ACT token, so it cannot maneuver")
        require(card != "Ambush" or table.has(name, "S-Vest"), "BPR-C25", f"{name} has no S-vest")
    else:
        actions.require_token_room(table, name)


def check(table: Table, side: int, order: Order) -> None:
    name, current = order.unit, table.state.active
    if order.verb == "pass":
        return require(not current, "BPR-C09", 'first end this activation with "done"')
    require(name, "BPR-C02", "name one of your units, or pass")
    require(side_of(name) == side, "BPR-C02", f"{name} is not your unit")
    _check_card(table, order)
    if current:
        require(name == current.unit, "BPR-C02", f'{current.unit} is active; end its activation with "done"')
        verbs = ("move", "done", "open", "close") if current.card in _SHORT_MOVES else _VERBS["maneuver"]
        require(order.verb in verbs, "BPR-C09", f"{name} cannot {order.verb} in this activation")
    else:
        _check_start(table, order)
    active = activation(table, order)
    require(
        active or order.face is None,
        "BPR-01" if table.state.phase == "direct" else "BPR-03",
        f"{name} cannot turn now",
    )
    if order.verb != "move" or not active:
        require(not order.then, "BPR-C09", 'only a move can be followed by "then"')
        return actions.check_action(table, order, active)
    course = maneuver.checked_course(table, active, order.points)
    if order.then:
        require(order.then.verb not in ("move", "pass"), "BPR-C09", '"then" takes one action, or "done"')
        check(after(table, active, order, course), side, order.then)


def after(table: Table, active: Activation, order: Order, course: maneuver.Course) -> Table:
    """The table as it would be if a move went as planned."""
    state = copy(table.state)
    state.active = shallow(active)
    state.active.left = round(active.left - course.inches - course.tolls, 2)
    state.active.free_door &= not course.doors
    state.units[order.unit].at = course.path[-1]
    state.doors.update(dict.fromkeys(course.doors, "open"))
    return Table(table.rules, state)


def carry_out(play: Play, side: int, order: Order) -> None:
    state = play.state
    if order.verb == "pass":
        state.sides[side].passed, state.acting = True, 1 - side
        if may_act(play, side, cards=False):
            play.say(f"{SIDES[side]} passes for the rest of {PHASES[state.phase]}.", "BPR-C02")
        return None
    unit, active = play.units[order.unit], activation(play, order)
    if (order.card in GRANTS and order.verb != "glint") or order.card == FREE_DOOR:
        spend(play, side, order.card)
    if not state.active:
        tokens = -1 if state.phase == "finishing" else int(order.card != "Lift and Shift")
        unit.tokens += tokens
        unit.moved |= bool(active and tokens)  # BPR-58 goes by where a token came from
    if not active:
        state.acting = 1 - side
        return actions.act(play, order, None)
    state.active, moving = active, order.verb == "move"
    active.path, active.face, active.then = (
        order.points if moving else (),
        order.face,
        order.then if moving else order,
    )
    play.next(Walk())


def arrive(play: Play, active: Activation) -> None:
    """The mover has reached the end of its path, and any reactions are over (BPR-16)."""
    order, unit, side = active.then, play.units[active.unit], side_of(active.unit)
    faces = [face for face in (active.face, order and order.face) if isinstance(face, int)]
    active.face = active.then = None
    if order and order.verb != "done":
        if lapsed := maneuver.refusal(lambda: _check_again(play.reading(), order, active)):
            if play.log:
                play.log.tell(
                    SIDES[side].lower(), f"The rest of the order lapses: {lapsed.message}.", lapsed.rule
                )
        else:
            if order.card == FREE_DOOR and not active.free_door:
                spend(play, side, FREE_DOOR)
                active.free_door = True
            actions.act(play, order, active)
    if faces and not (order and order.verb in actions.ATTACKS):
        unit.facing = faces[-1]
    if order and order.verb in ("done", "frag"):
        maneuver.finish(play)


def _check_again(table: Table, order: Order, active: Activation) -> None:
    if order.card in BOOSTS or (order.card == FREE_DOOR and not active.free_door):
        require_card(table, side_of(order.unit), order.card)
    actions.check_action(table, order, activation(table, order))
