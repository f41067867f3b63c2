"""The loop that runs pending steps up to the next decision, and sends each order to its rule."""

from msgspec.structs import replace

from tablejudge.games.bpre import activations, attacks, blasts, cards, deployment, fires, maneuver, turn
from tablejudge.games.bpre.measure import inside, spelt
from tablejudge.games.bpre.odds import CQB_DICE, best_shares
from tablejudge.games.bpre.orders import Order
from tablejudge.games.bpre.state import (
    Aim,
    Arrive,
    Begin,
    Burst,
    Declared,
    Deploy,
    Fall,
    LineFires,
    Melee,
    Plan,
    React,
    Reaction,
    Save,
    Sequel,
    Share,
    Shot,
    Skeet,
    State,
    Step,
    Walk,
    Window,
    side_of,
)
from tablejudge.games.bpre.table import Play, Table, require


def top(state: State) -> Step | None:
    return state.stack[-1] if state.stack else None


def shared_shot(state: State) -> Shot:
    shot = state.stack[-2]
    assert isinstance(shot, Shot)
    return shot


def asked(table: Table) -> tuple[int, ...]:
    """The sides that the top step waits for. With no step pending, the side whose activation it is."""
    state = table.state
    match top(state):
        case None:
            return () if state.ending else (state.acting,)
        case Window(_, sides):
            return sides
        case Deploy(side) | Aim(side):
            return (side,)
        case React():
            return (1 - state.acting,)
        case Share():
            return (side_of(shared_shot(state).unit),)
        case Skeet() as skeet if len(fires.victims(table, skeet)) > 1:
            return (skeet.side,)
        case Plan():
            return tuple(s for s in (0, 1) if len(state.sides[s].lines) < len(table.rules.mission.lines))
    return ()


def run(play: Play) -> None:
    state = play.state
    while not state.ending:
        if state.stack:
            if asked(play):
                return
            _do(play, state.stack.pop())
        elif state.active:
            if play.units[state.active.unit].status == "standing":
                return
            maneuver.finish(play)
        else:
            turn.judge(play)
            if state.ending or _find_turn(play):
                return
            turn.end_phase(play)


def _find_turn(play: Play) -> bool:
    state, table = play.state, play.reading()
    for side in (state.acting, 1 - state.acting) if state.phase in activations.PHASES else ():
        if not state.sides[side].passed and activations.may_act(table, side):
            state.acting = side
            return True
    return False


def _do(play: Play, step: Step) -> None:
    match step:
        case Walk():
            active = play.state.active
            if active and play.units[active.unit].status == "standing" and maneuver.walk(play, active):
                activations.arrive(play, active)
        case Shot():
            attacks.shoot(play, step)
        case Sequel():
            attacks.follow_up(play, step)
        case Save():
            attacks.roll_save(play, step)
        case Fall():
            attacks.fall(play, step)
        case Reaction():
            maneuver.fire_back(play, step)
        case Declared():
            cards.resolve(play, step)
        case Burst():
            blasts.burst(play, step)
        case Melee():
            turn.melee(play, step)
        case Begin(phase):
            turn.begin(play, phase)
        case Arrive():
            deployment.arrive(play, step)
        case LineFires():
            fires.turn_over(play, step)
        case Skeet():
            fires.strike(play, step, "".join(fires.victims(play, step)))


def _check_names(table: Table, order: Order) -> None:
    for name in filter(None, (order.unit, *order.targets)):
        require(name in table.units, "BPR-C01", f"there is no unit {name}")
        unit = table.units[name]
        require(
            unit.present,
            "BPR-C01",
            f"{name} is {'dead' if unit.status == 'dead' else 'not on the table yet'}",
        )
    require(not order.door or order.door in table.rules.doors, "BPR-C10", f"there is no {order.door}")
    for point in order.points:
        require(
            inside((0, 0, *table.rules.mission.size), point), "BPR-H01", f"{spelt(point)} is off the table"
        )
    if order.then:
        _check_names(table, order.then)


def check(table: Table, side: int, order: Order) -> None:
    state, verb = table.state, order.verb
    _check_names(table, order)
    if verb == "look":
        return require(order.unit, "BPR-C18", 'name a unit, as in "look A1"')
    match top(state):
        case None if verb == "play":
            cards.check_own(table, side, order)
        case None:
            require(verb != "react", "BPR-12", "only the other side reacts to your activation")
            activations.check(table, side, order)
        case Deploy() as step:
            deployment.check(table, step, order)
        case React() as step if verb != "pass":
            require(verb == "react", "BPR-C12", "make an Immediate Action, or pass")
            assert state.active
            maneuver.check_reaction(table, state.active, step, order)
        case Window() as step if verb != "pass":
            require(verb == "play", "BPR-H17", "play a card, or pass")
            cards.check_answer(table, step, side, order)
        case Share():
            pool, shares = shared_shot(state).modifier, order.numbers
            whole = len(shares) == CQB_DICE and sum(shares) == pool and all(n * pool >= 0 for n in shares)
            require(
                verb == "share" and (whole or not shares), "BPR-07", f"share {pool:+} among the five dice"
            )
        case Plan():
            require(verb == "plan", "BPR-C28", "first put a card face down at each Phase Line")
            open_to = fires.plans(table, side)
            require(
                order in open_to,
                "BPR-29",
                f"{order.card or 'that'} is not a Phase Line Fires card open to you",
            )
        case Aim() as step:
            require(verb == "aim", "BPR-28", f"first aim {step.card}")
            fires.check_aim(table, step, order)
        case Skeet() as step:
            require(verb == "strike" and order.unit, "BPR-38", "choose the unit that the skeet strikes")
            fires.check_strike(table, step, order.unit)


def apply(play: Play, side: int, order: Order) -> None:
    if order.verb == "look":
        return
    state = play.state
    if side != state.acting and Walk() in state.stack:
        play.chance.peek()  # whatever the answer, more of the mover's secret plan may come to light
    match state.stack.pop() if state.stack else None:
        case None if order.verb == "play" and state.active:
            cards.play_own(play, state.active, order)
        case None:
            activations.carry_out(play, side, order)
        case Deploy() as step:
            deployment.arrange(play, step, order)
        case React() as step if state.active:
            maneuver.react(play, state.active, step, order)
        case Window() as step:
            cards.answer(play, step, side, order)
        case Share():
            shot = state.stack.pop()
            assert isinstance(shot, Shot)
            play.next(replace(shot, shares=order.numbers or best_shares(shot.dice, shot.modifier, shot.need)))
        case Plan() as step:
            play.next(step)
            fires.plan(play, side, order.card)
        case Aim() as step:
            fires.aim(play, step, order)
        case Skeet() as step:
            fires.strike(play, step, order.unit)
    run(play)
