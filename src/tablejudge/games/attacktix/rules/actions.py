"""All that a figure can be ordered to do, in the turn or in a free attack, and the volley."""

from collections.abc import Callable, Iterator
from typing import ClassVar, TypeAlias

from msgspec.structs import replace

from tablejudge.core.errors import Refusal
from tablejudge.core.events import Seat
from tablejudge.games.attacktix.model import aim
from tablejudge.games.attacktix.model.orders import PASS, Act, ActVerb, Attack, Move, Order
from tablejudge.games.attacktix.model.pack import ACTIVE
from tablejudge.games.attacktix.model.state import Few, Figure, Id, in_zone, standing, team
from tablejudge.games.attacktix.rules import attacks, effects, flag, launchers, moving, toys
from tablejudge.games.attacktix.rules.step import Play, Step

Check: TypeAlias = Callable[[Play, Figure, Act], Refusal | None]
ACTS: dict[ActVerb, tuple[Check, Callable[[Play, Figure, Act], None]]] = {
    "turn": (moving.turn_fault, moving.turn),
    "use": (effects.use_fault, effects.use),
    "possess": (attacks.possess_fault, attacks.possess),
    "take": (flag.take_fault, flag.take),
    "reinforce": (flag.reinforce_fault, flag.reinforce),
    "reload": (launchers.load_fault, launchers.load),
    "unload": (launchers.load_fault, launchers.load),
    "reel": (launchers.reel_fault, launchers.reel),
    "fell": (toys.fell_fault, toys.fell),
    "cross": (toys.cross_fault, lambda play, figure, act: flag.win(play, figure)),
    "lose": (toys.lose_fault, toys.lose),
    "substitute": (toys.substitute_fault, toys.substitute),
}


def legal_acts(play: Play) -> Iterator[Act]:
    """The uses of effects, the flag and the reserve that are open to the deciding seat."""
    state, seat, tries = play.state, play.step.seat, []
    for figure in team(state, seat) if play.rules.powers else ():
        effect = play.kind(figure).model.effect
        if effect in ACTIVE:
            tries.append(Act("use", figure.id))
        elif effect in ("Possess", "Clamp"):
            tries += [Act("possess", figure.id, other.id) for other in standing(state) if other.side != seat]
        if play.rules.flag:
            tries.append(Act("cross" if figure.id == state.bearer else "take", figure.id))
    if play.rules.flag:  # the first copy of each figure stands for the rest
        reserve = {f.name: f for f in reversed([*in_zone(state, "reserve")]) if f.side == seat}
        tries += [Act("reinforce", figure.id) for figure in reversed(reserve.values())]
    return (act for act in tries if not play.step.why_not(play, act))


class Acting(Step, frozen=True):
    """A step in which figures move and attack. It stays on the stack meanwhile, to count what they spend."""

    abstract = True
    finish: ClassVar[Act] = PASS

    def options(self, play: Play, seat: Seat) -> Iterator[Order]:
        """A few moves and the best aims. Turning and loading are legal, but are left out."""
        yield from legal_acts(play)
        for figure in team(play.state, seat):
            if not play.rules.toys and moving.is_fresh(play, figure):
                yield from moving.sample_moves(play, figure, "move")
            yield from attacks.sample_attacks(play, figure)
        yield self.finish

    def fault(self, play: Play, order: Order) -> Refusal | None:
        if isinstance(order, Move) and play.rules.toys:
            return Refusal(
                "ATX-H07", "move the real toys yourselves; the referee does not track where they are"
            )
        if isinstance(order, Move):
            return moving.move_fault(play, order)
        if isinstance(order, Attack):
            return attacks.attack_fault(play, order)
        return ACTS[order.verb][0](play, play.state.figures[order.figure], order) if order.figure else None

    def carry_out(self, play: Play, order: Order) -> None:
        play.push(self)
        if isinstance(order, Move):
            moving.slide(play, order)
        elif isinstance(order, Attack):
            attacks.pay(play, order)
            shots = play.rules.pack.weapons[aim.weapon_name(play.rules, play.state, order)].shots
            if shots > 1 and not self.mid_attack:
                play.push(Volley(self.seat, order.figure, shots - 1))
            attacks.resolve(play, order)
        else:
            ACTS[order.verb][1](play, play.state.figures[order.figure], order)


class FreeAttack(Acting, frozen=True):
    """`left` attacks that `figure` has earned, outside the turn's count. They can be declined (ATX-C14)."""

    abstract = True
    verbs = ("move", "fly", "fire", "strike", "turret", "take", "cross", "possess", "turn", "use", "pass")

    figure: Id
    left: Few = 1

    def needs_answer(self, play: Play) -> bool:
        return self.left > 0 and next(self.options(play, self.seat)) != PASS

    def apply(self, play: Play, seat: Seat, order: Order) -> None:
        if order == PASS:
            play.say(f"{seat.title()} passes up a free attack.", "ATX-C14")
        else:
            self.carry_out(play, order)


class Volley(FreeAttack, frozen=True):
    """The other shots of a launcher that fires several as one attack."""

    kind, rules, wanted, mid_attack = "volley", ("ATX-C15", "ATX-103"), "finish the volley, or pass", True

    def prompt(self, play: Play, seat: Seat) -> str:
        return f"{play.state.figures[self.figure]} has another shot in its volley. Take it, or pass."

    def figure_fault(self, play: Play, figure: Figure) -> Refusal | None:
        return None if figure.id == self.figure else Refusal("ATX-C15", "the volley is not over")

    def count_attack(self, play: Play, figure: Figure, free: bool = False) -> None:
        play.state.steps[-1] = replace(self, left=self.left - 1)

    def after_fall(self, play: Play, figure: Figure) -> Step:
        if figure.id != self.figure or not self.left:
            return self
        play.say(f"{figure} loses the rest of its volley.", "ATX-103", figure)
        return replace(self, left=0)
