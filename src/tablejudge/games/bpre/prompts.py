"""What a player is asked, each option as a screen needs it, and previews."""

from msgspec import Struct
from msgspec.structs import replace

from tablejudge.core.game import Option, Preview, percent
from tablejudge.games.bpre import (
    actions,
    activations,
    attacks,
    blasts,
    cards,
    choices,
    fires,
    maneuver,
    referee,
)
from tablejudge.games.bpre.measure import SIGHT, TICKS, Point, bearing, range_to, spelt, split
from tablejudge.games.bpre.odds import CQB_DICE, CQB_RESULT, Odds, at_least, hits
from tablejudge.games.bpre.orders import PASS, Order, Verb
from tablejudge.games.bpre.state import (
    DEFENDER,
    Aim,
    Deploy,
    Fall,
    Plan,
    React,
    Reaction,
    Save,
    Sequel,
    Share,
    Shot,
    Skeet,
    Span,
    Window,
    copy,
)
from tablejudge.games.bpre.table import Table, sum_of


class Chances(Struct, frozen=True):
    """`need` is what the dice themselves must show, or for CQB what each die must, with `pool` to share."""

    target: str
    need: int
    pool: int
    rolls: int
    cqb: bool
    sight: str
    odds: Odds | None


class Choice(Struct, frozen=True):
    """An option. If its points are free, up to `picks` of them go in `draft` in place of "{}"."""

    verb: Verb
    unit: str
    targets: tuple[str, ...]
    card: str
    door: str
    draft: str = ""
    picks: int = 0
    reach: float = 0
    chances: Chances | None = None
    at: float = 0
    """How far along the path a reaction is."""


class Sketch(Struct, frozen=True):
    """A preview to draw. `order` is the draft spelt out, with the path that was found for it."""

    order: str
    path: tuple[Point, ...] = ()
    watched: tuple[tuple[Point, ...], ...] = ()
    radius: float = 0
    scatter: float = 0
    caught: tuple[str, ...] = ()
    chances: tuple[Chances, ...] = ()
    cell: float = 0
    shading: tuple[tuple[int, ...], ...] = ()
    """Runs of cells that a unit sees: how well, the row, the first column and the length."""


def prompt(table: Table, side: int) -> str:
    state = table.state
    if choices.forced(table, side) == PASS:
        return f"{_idle(table)} You are asked anyway, so that a pause never tells what you hold."
    match referee.top(state):
        case Plan():
            return f"Choose the card to put face down at Phase Line {len(state.sides[side].lines) + 1}."
        case Deploy(zone=None):
            return "Your staggered units stand up. Turn them if you wish."
        case Deploy():
            doors = " Choose which doors start open." * (side == DEFENDER and state.phase == "setup")
            return f"Your units are set out in their zone. Move and turn any that you wish.{doors}"
        case React() if state.active:
            how = f"Choose a unit and a moment for an Immediate Action at {table.numbers.reaction}"
            return f"{table.title(state.active.unit)} is in your sight. {how}, or hold fire."
        case Window() as window:
            return f"{_moment(table, window)} Play a card, or pass."
        case Share():
            shot = referee.shared_shot(state)
            dice = ", ".join(map(str, shot.dice))
            return f"{shot.unit} rolled {dice}, each needing {shot.need}. Share {shot.modifier:+} among them."
        case Aim(card=card):
            return f"Aim {card}. {table.rules.cards[card].text}"
        case Skeet(point=point):
            return f"Choose the unit that the skeet over {spelt(point)} strikes."
    if active := state.active:
        attack = " and may still attack" * bool(active.attacks)
        return f'{table.title(active.unit)} has {active.left:g}" left{attack}. Go on, or end its activation.'
    return {
        "direct": "Direct Fire: choose a unit to shoot at +1 or throw a frag. "
        "It will not move this turn. Or pass, and keep your units for Maneuver.",
        "maneuver": "Maneuver: choose a unit to move, with one attack on the way. "
        "Units that you hold back can react.",
    }.get(state.phase, "Finishing: a unit may attack an enemy that is close and in sight.")


def _idle(table: Table) -> str:
    match referee.top(table.state):
        case Window() as window:
            return f"{_moment(table, window)} No card of yours fits."
        case React() if table.state.active:
            return f"{table.title(table.state.active.unit)} is in sight, but only of units that cannot react."
    return f"Your units have nothing more to do in {activations.PHASES[table.state.phase]}."


def _moment(table: Table, window: Window) -> str:
    match None if window.moment == "turn" else table.state.stack[cards.subject(table)]:
        case Shot(dice=()) as shot:
            return f"{shot.unit} is about to roll."
        case Shot() as shot:
            return f"{shot.unit} rolled {sum_of(shot.dice, shot.modifier)}, needing {shot.need}."
        case Save(dice=()) as save:
            return f"{save.unit} is hit."
        case Save() as save:
            outcome = "fails" if window.moment == "failed" else "will be staggered"
            return f"{save.unit} rolled {sum_of(save.dice, save.modifier)} to save, and {outcome}."
        case Fall(unit, by):
            return f"{unit} is dying, and can see {by}."
        case Sequel(unit, target):
            return f"{target} has survived {unit}'s attack."
        case Reaction(order):
            return f"{order.unit} is about to react."
    return "A new turn begins."


def _chances(table: Table, shots: list[Shot]) -> list[Chances]:
    found = []
    for target in dict.fromkeys(shot.target for shot in shots):
        own = [shot for shot in shots if shot.target == target]
        shot, cqb = own[0], table.has(own[0].unit, "CQB")
        need, pool = (shot.need, shot.modifier) if cqb else (shot.need - shot.modifier, 0)
        odds = attacks.chances(table, own, target) if target else None
        found.append(Chances(target, need, pool, len(own), cqb, SIGHT[shot.sight], odds))
    return found


def chances_of(table: Table, order: Order) -> list[Chances]:
    step = referee.top(table.state)
    if order.verb == "react" and isinstance(step, React) and table.state.active:
        (span, tick), mover = maneuver.span_at(step, order), table.state.active.unit
        there = table.with_unit_at(mover, split(step.path, tick)[0][-1])
        return _chances(
            there,
            attacks.rolls(there, replace(order, targets=(mover,)), "reaction", span.sight if span else 0),
        )
    if order.verb in ("shoot", "launch"):
        return _chances(table, attacks.rolls(table, order, attacks.manner_now(table)))
    return []


def _label(table: Table, order: Order) -> str:
    state, step = table.state, referee.top(table.state)
    match order.verb:
        case "pass":
            return (
                "Hold fire"
                if isinstance(step, React)
                else "Pass"
                if step
                else f"Pass {activations.PHASES[state.phase]}"
            )
        case "ready":
            return "Ready"
        case "plan":
            return order.card or "Two Special Interventions instead"
        case "play" if not order.points:
            which = (
                f" {order.numbers[0]:+}"
                if order.card == "Time Table"
                else "".join(f" on roll {n}" for n in order.numbers)
            )
            return f"Play {order.card}{which} {order.unit}".strip()
        case "share":
            return "Take the best split"
        case "strike":
            return f"Strike {order.unit}"
        case "done" if state.active:
            return "End activation"
        case "move" if state.active and state.active.path and order == choices.carry_on(state.active):
            return "Carry on"
    return ""


def option(table: Table, order: Order) -> Option:
    step, numbers = referee.top(table.state), table.numbers
    choice = Choice(order.verb, order.unit, order.targets, order.card, order.door)
    if order.points or order.verb == "move":
        blank = replace(order, points=((-1, -1),), face=None, then=None)
        draft = str(blank).replace("-1,-1", "{}").replace("move ", "go ", 1)
        active = activations.activation(table, order) if order.verb == "move" else None
        reach = (
            active.left if active else {"frag": numbers.throw, "launch": numbers.launcher}.get(order.verb, 0)
        )
        picks = table.rules.cards[step.card].points if isinstance(step, Aim) else 1
        choice = replace(choice, draft=draft, picks=picks, reach=reach)
    elif order.verb in ("shoot", "react"):
        choice = replace(choice, chances=next(iter(chances_of(table, order)), None), at=order.at or 0.0)
    return Option(str(order), _label(table, order), choice)


def offer(table: Table, side: int) -> list[Option]:
    """`options`, and one sample of each kind of order that is too free or too idle to be among them."""
    orders, step = choices.options(table, side), referee.top(table.state)
    if isinstance(step, Deploy):
        for name in step.units:
            unit = table.units[name]
            orders += [Order("face", name, face=unit.facing), Order("place", name, points=(unit.at,))]
        orders += (
            Order("open" if now == "closed" else "close", door=door)
            for door, now in table.state.doors.items()
        )
        orders = [order for order in orders if choices.allowed(table, side, order)]
    elif step is None:
        names = [table.state.active.unit] if table.state.active else table.standing(side)
        orders += (
            Order("move", name, card=card) for name in names for card in choices.moving_cards(table, name)
        )
    return [option(table, order) for order in orders]


def _words(chances: Chances) -> str:
    if chances.cqb:
        roll = f"Each of 5 dice needs {chances.need}+" + f", with {chances.pool:+} to share" * bool(
            chances.pool
        )
    else:
        roll = f"Needs {chances.need}+ on 2D10" + f", {chances.rolls} rolls" * (chances.rolls > 1)
    if not (odds := chances.odds):
        return f"{roll}: {percent(at_least(chances.need))} to land on the point."
    outcome = f"{percent(odds.hit)} to hit, {percent(odds.kill)} to kill"
    return f"{chances.target}, {chances.sight} sight. {roll}: {outcome}."


def preview(table: Table, side: int, order: Order) -> Preview:
    step, sketch = referee.top(table.state), Sketch(str(order))
    if order.verb == "look":
        return _look(table, order)
    if order.verb == "move":
        return _move(table, side, order)
    if order.verb == "share" and order.numbers:
        shot = referee.shared_shot(table.state)
        count = hits(shot.dice, order.numbers, shot.need)
        word = ("nothing", "a stagger", "a hit", "a kill")[CQB_RESULT[count]]
        return Preview([f"{count} of {CQB_DICE} dice hit: {word}."], sketch)
    chances = chances_of(table, order)
    lines = list(map(_words, chances))
    sketch = replace(sketch, chances=tuple(chances))
    if order.verb == "react" and isinstance(step, React):
        sketch = replace(sketch, path=split(step.path, maneuver.span_at(step, order)[1])[0])
    if order.verb in ("frag", "launch", "glint", "aim", "detonate") and not order.targets:
        name = step.card if isinstance(step, Aim) else order.card if order.verb == "glint" else ""
        radius, scatter = table.numbers.burst, table.numbers.frag_scatter * (order.verb == "frag")
        if name:
            radius, scatter = table.rules.cards[name].radius, table.rules.cards[name].scatter
        points = order.points or (table.units[order.unit].at,)
        caught = [n for point in points for n in blasts.caught(table, point, radius)]
        if name == fires.HESH:
            caught = fires.shaken_by(table, points[0], radius)
        sketch = replace(
            sketch, path=points, radius=radius, scatter=scatter, caught=tuple(dict.fromkeys(caught))
        )
        drift = f' It scatters {scatter:g}" four times in five.' * bool(scatter)
        lines.append(f'A {radius:g}" blast there catches {", ".join(sketch.caught) or "nobody"}.{drift}')
    if order.card:
        lines.append(f"{order.card}: {table.rules.cards[order.card].text}")
    return Preview(lines, sketch)


def _look(table: Table, order: Order) -> Preview:
    """What a unit sees, from where it is or from a point. It looks all round if it is free to turn."""
    name, state = order.unit, table.state
    there = table.with_unit_at(name, (*order.points, table.units[name].at)[0])
    unit = there.units[name]
    unit.facing = unit.facing if order.face is None else order.face
    moving = state.active.unit == name if state.active else not unit.tokens and name[0] == "AD"[state.acting]
    turning = state.phase == "maneuver" and moving and order.face is None
    cell, shading = there.seen.shading(there.eye(name, turning), name)
    lines = [
        f'{other} is {range_to(unit.at, enemy.at):.1f}" away at {bearing(unit.at, enemy.at)}°: '
        f"{SIGHT[there.sight(name, other, turning)]}."
        for other, enemy in there.present(int(name[0] == "A"))
    ]
    return Preview(lines, Sketch(str(order), cell=cell, shading=tuple(map(tuple, shading))))


def watched(table: Table, order: Order) -> tuple[maneuver.Course, list[Span], Table]:
    """A move's course, where it can be shot at, and the table after it. Doors open as they are reached."""
    active = activations.activation(table, order)
    assert active
    course = maneuver.checked_course(table, active, order.points)
    there, start = Table(table.rules, copy(table.state)), 0
    spans: list[Span] = []
    doors = [(first, table.rules.pieces[i].name) for first, _, _, i in table.ground.contacts(course.path)]
    for end, door in [*(each for each in doors if each[1]), (round(course.inches * TICKS) + 1, "")]:
        seen = maneuver.exposure(there, active, course.path)
        spans += (
            replace(s, first=max(s.first, start), last=min(s.last, end))
            for s in seen
            if s.first < end and s.last >= start
        )
        there, start = Table(table.rules, there.state), end
        there.state.doors |= {door: "open"} if door else {}
    return course, spans, activations.after(table, active, order, course)


def _move(table: Table, side: int, order: Order) -> Preview:
    course, spans, there = watched(table, order)
    assert there.state.active
    tolls = f' and {course.tolls:g}" for {" and ".join(course.doors)}' * bool(course.doors)
    lines = [f'{course.inches:g}"{tolls}, leaving {there.state.active.left:g}".']
    if course.climbs:
        lines.append(
            f"It crosses waist-high cover: {percent(1 - at_least(table.numbers.climb))} to be staggered."
        )
    eyes = {span.unit: actions.has_token_room(table, span.unit, reacting=True) for span in spans}
    if ready := ", ".join(name for name in eyes if eyes[name]):
        lines.append(f"{ready} could react on the way.")
    if spent := ", ".join(name for name in eyes if not eyes[name]):
        lines.append(f"{spent} could react only with {maneuver.SECOND_WIND}.")
    lines += ["No enemy can react."] * (not eyes)
    stretches = []
    for first, last in maneuver.stretches(spans):
        head, rest = split(split(course.path, last)[0], first)
        stretches.append((head[-1], *(rest or head[-1:])))
    shots = (Order("shoot", order.unit, (other,)) for other, _ in there.present(1 - side))
    chances = [c for shot in shots if choices.allowed(there, side, shot) for c in chances_of(there, shot)]
    if order.then:
        lines += preview(there, side, order.then).lines
    return Preview(lines, Sketch(str(order), course.path, tuple(stretches), chances=tuple(chances)))
