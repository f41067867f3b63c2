"""Choosing the figures that a power or an effect works on."""

from msgspec.structs import replace

from tablejudge.core.errors import Refusal, either
from tablejudge.core.events import Seat
from tablejudge.games.attacktix.model.orders import Act, Order
from tablejudge.games.attacktix.model.state import Few, Figure, Id, Ids
from tablejudge.games.attacktix.rules.step import Play, Step


class Choose(Step, frozen=True):
    """`left` more targets for `figure`, besides the `figures` that it has had."""

    abstract = True
    kind, rules, verbs = "choose", ("ATX-61", "ATX-57", "ATX-109"), ("choose",)
    wanted = "choose a figure for the power or effect"

    figure: Id
    figures: Ids = ()
    left: Few = 1

    def targets(self, play: Play) -> list[Figure]:
        raise NotImplementedError

    def work_on(self, play: Play, source: Figure, target: Figure) -> None:
        raise NotImplementedError

    def needs_answer(self, play: Play) -> bool:
        """Copies of one figure that are out of play leave nothing to choose between."""
        targets = self.targets(play) if self.left else []
        distinct = {t.id if t.zone == "play" else (t.name, t.side, t.attacked, t.raging) for t in targets}
        return len(distinct) > 1

    def run(self, play: Play) -> None:
        if self.left and (options := self.options(play, self.seat)):
            self.apply(play, self.seat, options[0])  # it cannot be declined

    def options(self, play: Play, seat: Seat) -> list[Order]:
        return [Act("choose", figure.id) for figure in self.targets(play)]

    def fault(self, play: Play, order: Order) -> Refusal | None:
        if (figure := play.state.figures[order.figure]) in (targets := self.targets(play)):
            return None
        rule = "ATX-109" if figure.zone == "eliminated" else "ATX-57"
        return Refusal(rule, f"{figure} cannot be chosen; choose {either(map(str, targets[:8]))}")

    def apply(self, play: Play, seat: Seat, order: Order) -> None:
        play.push(replace(self, left=self.left - 1, figures=(*self.figures, order.figure)))
        self.work_on(play, play.state.figures[self.figure], play.state.figures[order.figure])
