"""Attackback and Shootback: free attacks in answer to a fall."""

from msgspec.structs import replace

from tablejudge.core.errors import Refusal
from tablejudge.core.events import Seat
from tablejudge.games.attacktix.model.orders import PASS, Attack, Order
from tablejudge.games.attacktix.model.state import Figure, Id, Ids, Moved
from tablejudge.games.attacktix.rules import moving
from tablejudge.games.attacktix.rules.actions import FreeAttack
from tablejudge.games.attacktix.rules.step import Play


class Reply(FreeAttack, frozen=True):
    """Each attack is by another of the figures that the power names. `figures` have had theirs."""

    abstract = True
    figures: Ids = ()

    def named(self, play: Play) -> tuple[str, ...]:
        return play.kind(play.state.figures[self.figure]).model.on

    def run(self, play: Play) -> None:
        if self.left:
            play.say(f"{self.seat.title()} has no figure that can take the {self.kind.title()}.", "ATX-H06")

    def figure_fault(self, play: Play, figure: Figure) -> Refusal | None:
        if not play.kind(figure).answers_to(self.named(play)):
            labels = " or ".join(self.named(play))
            return Refusal("ATX-57", f"the {self.kind.title()} is for {labels}, and {figure} is not that")
        if not self.is_open_to(figure):
            return Refusal("ATX-H06", f"each free attack, with its move, is one figure's, and not {figure}'s")
        return None

    def is_open_to(self, figure: Figure) -> bool:
        return figure.id not in self.figures

    def count_attack(self, play: Play, figure: Figure, free: bool = False) -> None:
        left = self.left if free else self.left - 1
        play.state.steps[-1] = type(self)(self.seat, self.figure, left, (*self.figures, figure.id))


class Shootback(Reply, frozen=True):
    kind, rules, wanted = "shootback", ("ATX-C10", "ATX-C40"), "take the Shootback, or pass"

    def prompt(self, play: Play, seat: Seat) -> str:
        who = " or ".join(self.named(play)) or "figure"
        return f"Shootback! One {who} of yours may take a free shot now, without moving."

    def move_fault(self, play: Play, figure: Figure) -> Refusal | None:
        return Refusal("ATX-C40", "this shot comes with no move")

    def weapon_fault(self, figure: Figure, attack: Attack) -> Refusal | None:
        if attack.verb != "fire":
            return Refusal("ATX-C40", "a Shootback is a shot from a figure's own launcher")
        return None


class Attackback(Reply, frozen=True):
    """`chosen` has begun its move, of which `moved` tix are spent."""

    kind, rules, wanted = "attackback", ("ATX-C10", "ATX-101", "ATX-C07"), "take the Attackback, or pass"

    chosen: Id = ""
    moved: Moved = 0.0

    def needs_answer(self, play: Play) -> bool:
        chosen = play.state.figures.get(self.chosen) if self.left else None
        return bool(chosen and moving.tix_left(play, chosen) > moving.LEAST) or super().needs_answer(play)

    def prompt(self, play: Play, seat: Seat) -> str:
        who = " or ".join(self.named(play)) or "figure"
        return f"Attackback! One {who} of yours may move and then attack, free."

    def run(self, play: Play) -> None:
        if self.chosen and self.left:  # it gives up its own attack only, and not the others' (ATX-C14)
            play.push(Attackback(self.seat, self.figure, self.left - 1, (*self.figures, self.chosen)))
        else:
            super().run(play)

    def apply(self, play: Play, seat: Seat, order: Order) -> None:
        super().apply(play, seat, order)
        if order == PASS and self.chosen:
            self.run(play)

    def is_open_to(self, figure: Figure) -> bool:
        return figure.id not in self.figures and self.chosen in ("", figure.id)

    def move_fault(self, play: Play, figure: Figure) -> Refusal | None:
        return None

    def tix_moved(self, figure: Figure) -> float:
        return self.moved

    def count_move(self, play: Play, figure: Figure, tix: float) -> None:
        play.state.steps[-1] = replace(self, chosen=figure.id, moved=round(self.moved + tix, 3))

    def allows_free_attack(self) -> bool:
        return not self.chosen  # a figure that has taken the move takes the attack too (ATX-C07)
