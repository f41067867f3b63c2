"""The cards that a unit plays in the course of a move."""

import math
from collections.abc import Iterable

from tablejudge.games.bpre.model.measure import BASE, EPSILON, TOUCH, Point, along, bearing, inside, spelt
from tablejudge.games.bpre.model.orders import Order
from tablejudge.games.bpre.model.state import Activation, side_of
from tablejudge.games.bpre.rules.actions import DoorCard
from tablejudge.games.bpre.rules.blasts import Burst, require_off_walls
from tablejudge.games.bpre.rules.movement import MoverCard, finish
from tablejudge.games.bpre.rules.saves import Fall
from tablejudge.games.bpre.rules.step import Cue, Play, require


class TheDoorIsYours(DoorCard):
    name = "The Door Is Yours"


class ThreeSecondRule(MoverCard):
    name = "3 Second Rule"

    def orders(self, play: Play, name: str) -> Iterable[Order]:
        down = (friend for friend, unit in play.present(side_of(name)) if unit.status == "staggered")
        return (Order("play", friend, card=self.name) for friend in down)

    def check(self, play: Play, active: Activation, order: Order) -> None:
        name, friend = active.unit, order.unit
        down = friend and side_of(friend) == side_of(name) and play.units[friend].status == "staggered"
        touching = down and play.apart(name, friend) <= 2 * BASE + TOUCH
        require(touching, "BPR-C27", f"name a staggered friend that {name} touches")
        require(not active.attacked, "BPR-C27", f"{name} has already attacked")

    def resolve(self, play: Play, active: Activation, order: Order) -> None:
        friend = play.units[order.unit]
        friend.status, friend.tokens, friend.moved = "standing", max(1, friend.tokens), True
        text = f"{active.unit} pulls {play.title(order.unit)} to its feet."
        play.say(text, "BPR-C27", active.unit, order.unit)
        finish(play)


def frag_underfoot(play: Play, name: str) -> Point | None:
    return next((at for at in play.state.frags if math.dist(at, play.units[name].at) <= BASE + EPSILON), None)


class FragCard(MoverCard):
    """For a unit that has moved onto a frag."""

    def check(self, play: Play, active: Activation, order: Order) -> None:
        require(frag_underfoot(play, active.unit), "BPR-C27", f"{active.unit} is not standing on a frag")

    def take(self, play: Play, name: str, *moved_to: Point) -> Point:
        frags = play.state.frags
        index = frags.index(frag_underfoot(play, name))
        play.state.frags = (*frags[:index], *moved_to, *frags[index + 1 :])
        return frags[index]


class CourseOfAction(FragCard):
    name = "Course of Action"

    def resolve(self, play: Play, active: Activation, order: Order) -> None:
        self.take(play, active.unit)
        play.next(Fall(active.unit))


class HellIsForHeroes(FragCard):
    name = "Hell Is for Heroes"

    def resolve(self, play: Play, active: Activation, order: Order) -> None:
        self.take(play, active.unit)
        active.left, active.attacks, active.card = float(self.amount(play)), 0, self.name

    def after_activation(self, play: Play, name: str) -> None:
        play.next(Burst(play.units[name].at, play.numbers.burst, f"The frag that {name} carries", unit=name))


class ReturnToSender(FragCard):
    name = "Return to Sender"

    def orders(self, play: Play, name: str) -> Iterable[Order]:
        if frag := frag_underfoot(play, name):
            for turn in range(0, 360, 90):
                point = along(frag, bearing(play.units[name].at, frag) + turn, 2.95)
                if inside((0, 0, *play.rules.mission.size), point):
                    yield Order("play", points=(point,), card=self.name)

    def check(self, play: Play, active: Activation, order: Order) -> None:
        super().check(play, active, order)
        frag, reach = frag_underfoot(play, active.unit), self.amount(play)
        near = frag and len(order.points) == 1 and math.dist(frag, order.points[0]) <= reach + EPSILON
        fits = near and play.sees(active.unit, order.points[0], turning=True)
        require(fits, "BPR-C27", f'name a point in sight within {reach}" of the frag')
        require_off_walls(play, order.points[0])

    def resolve(self, play: Play, active: Activation, order: Order) -> None:
        cue = Cue("shot", (self.take(play, active.unit, *order.points), *order.points), caption="frag")
        text = f"{active.unit} kicks the frag to {spelt(order.points[0])}."
        play.say(text, "BPR-C27", active.unit, cue=cue)
