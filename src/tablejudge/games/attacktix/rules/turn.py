"""The turn and the round, and who has won. The bottom step is always a `Turn` or a `CheckForEnd`."""

from typing import get_args

from tablejudge.core.errors import Refusal
from tablejudge.core.events import Seat
from tablejudge.core.game import Result, Standing
from tablejudge.games.attacktix.model.orders import END, Attack, AttackVerb, MoveVerb, Order
from tablejudge.games.attacktix.model.state import ATTACKS, Figure, is_in, team
from tablejudge.games.attacktix.rules import attacks, effects, zones
from tablejudge.games.attacktix.rules.actions import ACTS, Acting, legal_acts
from tablejudge.games.attacktix.rules.step import Play, Step
from tablejudge.games.attacktix.rules.windows import Powers

END_WHEN_SPENT = Standing("end when spent", "End my turn when no attack is left", usual=True)


class Turn(Acting, frozen=True):
    """Effects and a reinforcement, then moves, then attacks, until the player ends it."""

    rules, in_turn, finish = ("ATX-92", "ATX-25", "ATX-C16"), True, END
    verbs = (*get_args(MoveVerb), *get_args(AttackVerb), *ACTS, "end")

    def prompt(self, play: Play, seat: Seat) -> str:
        state, verbs = play.state, {act.verb for act in legal_acts(play)}
        left = f"{effects.attack_count(state)} left"
        if state.phase == "attack":
            able = "possess" in verbs or any(attacks.weapons(play, figure) for figure in team(state, seat))
            return f"Attack with another figure ({left}), or end your turn." if able else "End your turn."
        first = "First use an effect droid, if you want to. " if "use" in verbs else ""
        first += "First you may bring in one figure from your reserve. " if "reinforce" in verbs else ""
        if play.rules.toys:
            return f"{first}Move your toys, then attack and tap what fell ({left})."
        if play.rules.flag and not state.bearer:
            first += "Move a figure up to the flag to take it. "
        elif play.rules.flag and state.figures[state.bearer].side == seat:
            first += "Bring the flag across your start line. "
        return (
            f"{first}Drag any of your figures to move. Then choose one, and its target, to attack ({left})."
        )

    def why_not(self, play: Play, order: Order) -> Refusal | None:
        if order.verb not in self.verbs:
            return Refusal(
                "ATX-92", f'there is nothing to "{order.verb}" now; move, attack or "end" your turn'
            )
        return self.fault(play, order)

    def apply(self, play: Play, seat: Seat, order: Order) -> None:
        if order == END:
            return end(play)
        self.carry_out(play, order)
        if not play.state.result:
            play.state.steps[0] = CheckForEnd(seat)

    def standing_answer(self, play: Play, seat: Seat, standing: frozenset[str]) -> Order | None:
        if END_WHEN_SPENT.name not in standing or play.state.phase != "attack" or any(legal_acts(play)):
            return None
        return None if any(f.hook or attacks.weapons(play, f) for f in team(play.state, seat)) else END

    def move_fault(self, play: Play, figure: Figure) -> Refusal | None:
        if play.state.phase != "attack":
            return None
        if figure.attacked:
            return Refusal("ATX-69", f"{figure} has attacked, and stays where it is")
        return Refusal("ATX-25", "all moves come before the first attack")

    def tix_allowed(self, figure: Figure, speed: int) -> int:
        return 2 * speed if figure.doubled else speed  # in the turn only (ATX-116)

    def tix_moved(self, figure: Figure) -> float:
        return figure.moved

    def count_move(self, play: Play, figure: Figure, tix: float) -> None:
        figure.moved, play.state.phase = round(figure.moved + tix, 3), "move"

    def weapon_fault(self, figure: Figure, attack: Attack) -> Refusal | None:
        ready = figure.loaded or attack.verb == "turret"
        return None if ready else Refusal("ATX-37", f"{figure} is not loaded")

    def count_attack(self, play: Play, figure: Figure, free: bool = False) -> None:
        play.state.attacks -= 0 if free else 1
        figure.attacked, play.state.phase = True, "attack"


class CheckForEnd(Step, frozen=True):
    """Once nothing else is pending, the game ends or the turn goes on."""

    rules = ("ATX-43", "ATX-C22", "ATX-C33")

    def run(self, play: Play) -> None:
        state, left = play.state, [seat for seat in turn_order(play) if is_in(play.state, seat)]
        if len(left) < 2:
            reason = f"only {left[0].title()} has a figure left" if left else "no figure is left standing"
            _finish(play, Result(left, reason, "ATX-C33" if play.rules.flag else "ATX-43"))
        elif not state.round:
            state.round = 1
            begin(play, left[0])
        elif state.turn in left:
            play.push(Turn(state.turn))
        else:
            end(play)


def turn_order(play: Play) -> tuple[Seat, ...]:
    index = play.rules.clockwise.index(play.state.first)
    return play.rules.clockwise[index:] + play.rules.clockwise[:index]


def begin(play: Play, seat: Seat) -> None:
    state, cries = play.state, play.state.cries.count(seat)
    state.turn, state.phase, state.attacks = seat, "start", ATTACKS + cries
    state.used, state.jammed = (), False  # ATX-118, ATX-126
    state.cries = tuple(other for other in state.cries if other != seat)  # ATX-128
    for figure in state.figures.values():
        figure.moved, figure.attacked, figure.flown, figure.doubled = 0.0, False, False, False
        if figure.side == seat:
            figure.evading = max(0, figure.evading - 1)
            figure.loaded, figure.hook = True, None  # ATX-37, ATX-C30
    play.say(f"Round {state.round}: {seat.title()}'s turn.")
    if cries:
        play.say(f"Battle Cry gives {seat.title()} {state.attacks} attacks, by different figures.", "ATX-127")
    play.push(Turn(seat))


def end(play: Play) -> None:
    state, order = play.state, turn_order(play)
    for figure in team(state, state.turn):
        figure.stunned = max(0, figure.stunned - 1)
    if later := [seat for seat in order[order.index(state.turn) + 1 :] if is_in(state, seat)]:
        begin(play, later[0])
    elif state.round >= play.rules.settings.rounds:
        _finish(play, _after_last_round(play))
    else:
        state.round, state.used_this_round = state.round + 1, ()  # ATX-93, ATX-C05
        begin(play, next(seat for seat in order if is_in(state, seat)))


def _after_last_round(play: Play) -> Result:
    state, seats = play.state, play.rules.seats
    if play.rules.flag:
        leaders, why = [state.figures[state.bearer].side] if state.bearer else [], "holds the flag"
    else:
        points = {seat: sum(play.kind(figure).points for figure in team(state, seat)) for seat in seats}
        leaders = [seat for seat in seats if points[seat] == max(points.values())]
        why = "has the most points in play"
    who = leaders[0].title() if len(leaders) == 1 else "no one side"
    return Result(leaders if len(leaders) == 1 else [], f"the last round is over and {who} {why}", "ATX-C22")


def _finish(play: Play, result: Result) -> None:
    play.state.result = result
    verdict = f"{result.winners[0].title()} wins" if result.winners else "The game is drawn"
    play.say(f"{verdict}: {result.reason}.", result.rule)


def withdraw(play: Play, seat: Seat) -> None:
    """The seat's figures, and any that it controls, leave the game with all that it had to decide."""
    state = play.state
    for figure in [figure for figure in state.figures.values() if figure.owner == seat]:
        zones.eliminate(play, figure)
    for figure in [figure for figure in state.figures.values() if figure.side == seat]:
        zones.eliminate(play, figure)
    kept = [step for step in state.steps[1:] if step.seat != seat or isinstance(step, Powers)]
    called_off = not state.round and sum(is_in(state, other) for other in play.rules.seats) < 2
    state.steps = [CheckForEnd(state.turn), *([] if called_off else kept)]
