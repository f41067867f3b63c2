"""The two classes of fire support: open Fires cards, and face-down Phase Line Fires cards (BPR-29)."""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from tablejudge.core.events import Seat
from tablejudge.games.bpre.model.measure import BASE, EPSILON, Point, middle, rounded, spelt
from tablejudge.games.bpre.model.orders import Order
from tablejudge.games.bpre.model.state import SEATS, SIDES, Which, side_of
from tablejudge.games.bpre.rules.blasts import Burst, caught, require_off_walls
from tablejudge.games.bpre.rules.hands import CardRule, without
from tablejudge.games.bpre.rules.step import Cue, Play, Step, allowed, require, sum_of


class FiresCard(CardRule):
    """Unless it has a class of its own, it is one explosion at a point, with the pack's numbers."""

    takes_unit = False

    def target(self, play: Play, order: Order) -> tuple[Point, bool]:
        """The point that an order aims at, and whether it is outdoors."""
        require(len(order.points) == 1 and not order.targets, "BPR-C13", f"{order.card} takes one point")
        require_off_walls(play, order.points[0])
        return order.points[0], not play.rules.mission.indoors(order.points[0])

    def land(self, play: Play, order: Order, point: Point) -> None:
        card = play.rules.cards[order.card]
        wind = play.numbers.wind if play.rules.settings.atmospherics == "high wind" else 0  # BPR-H19
        play.next(Burst(point, card.radius, order.card, wind or card.scatter))


class LineCard(CardRule):
    """Unless it has a class of its own, it is an explosion at each of its points, with the pack's numbers."""

    rule = "BPR-34"

    def turn_over(self, play: Play, aim: "Aim") -> None:
        play.next(aim)

    def check_point(self, play: Play, point: Point) -> None:
        require(not play.rules.mission.indoors(point), self.rule, f"{spelt(point)} is under a roof")
        require_off_walls(play, point)

    def caught(self, play: Play, points: Sequence[Point], radius: float) -> list[str]:
        """Who would be hit if nothing scattered."""
        return [name for point in points for name in caught(play, point, radius)]

    def land(self, play: Play, aim: "Aim", points: list[Point]) -> None:
        card = play.rules.cards[aim.card]
        play.next(*(Burst(point, card.radius, aim.card, card.scatter) for point in points))


def fires_card(name: str) -> FiresCard:
    return FiresCard.cards.get(name) or FiresCard()


def line_card(name: str) -> LineCard:
    return LineCard.cards.get(name) or LineCard()


def exterior(play: Play, name: str) -> bool:
    """At least partly (BPR-40)."""
    return not play.rules.mission.indoors(play.units[name].at, BASE - 2 * EPSILON)


def check_glint(play: Play, order: Order) -> None:
    name, side = order.unit, play.state.sides[side_of(order.unit)]
    require(play.has(name, "Glint", "Swarm Controller"), "BPR-C13", f"{name} does not have Glint")
    require(order.card, "BPR-C13", 'name a Fires card, as in "glint A1 12,9 with Scoria RS"')
    require(order.card in side.fires, "BPR-29", f"{order.card} is not one of your Fires cards")
    require(not side.glinted, "BPR-C13", "you have used Glint once this turn")
    message = "no Fires card flies in a dust storm"
    require(play.rules.settings.atmospherics != "dust storm", "BPR-H19", message)
    point, outside = fires_card(order.card).target(play, order)
    require(outside, "BPR-C13", f"{spelt(point)} is under a roof")
    spotters = play.standing(side_of(name)) if play.has(name, "Swarm Controller") else [name]
    seen = any(play.sees(other, point, turning=other == name) for other in spotters)
    require(seen, "BPR-C13", f"{name} cannot see {spelt(point)}")


def glint(play: Play, order: Order) -> None:
    side, numbers = side_of(order.unit), play.numbers
    own, point = play.state.sides[side], order.points[0] if order.points else play.units[order.targets[0]].at
    own.fires, own.played, own.glinted = without(own.fires, order.card), (*own.played, order.card), True
    play.say(f"{play.title(order.unit)} glints {order.card} at {spelt(point)}.", "BPR-C13", order.unit)
    jammers = (n for n in play.standing(1 - side) if play.has(n, "Cognitive Jammers"))
    if any(math.dist(play.units[name].at, point) <= numbers.jammers for name in jammers):
        dice = play.roll(2, "the Cognitive Jammers")
        lost = sum(dice) >= numbers.jammed
        cue = Cue("dice", (point,), dice, "jammed" if lost else "not jammed")
        text = f"Cognitive Jammers roll {sum_of(dice)}: the card {'is lost' if lost else 'flies on'}."
        play.say(text, "BPR-H16", cue=cue)
        if lost:
            return
    fires_card(order.card).land(play, order, point)


class Plan(Step, frozen=True):
    """Each side puts a card face down at each Phase Line, or takes the Special Interventions instead."""

    rules = ("BPR-C28", "BPR-29", "BPR-31")

    def asked(self, play: Play) -> list[Seat]:
        return [SEATS[s] for s in (0, 1) if len(play.state.sides[s].lines) < len(play.rules.mission.lines)]

    def options(self, play: Play, seat: Seat) -> list[Order]:
        side = SEATS.index(seat)
        cards = [*play.rules.cards_of("phase line", play.factions(side)), ""]
        return [Order("plan", card=card) for card in cards if card not in play.state.sides[side].lines]

    def check(self, play: Play, seat: Seat, order: Order) -> None:
        require(order.verb == "plan", "BPR-C28", "first put a card face down at each Phase Line")
        message = f"{order.card or 'that'} is not a Phase Line Fires card open to you"
        require(order in self.options(play, seat), "BPR-29", message)

    def apply(self, play: Play, seat: Seat, order: Order) -> None:
        side, card = SEATS.index(seat), order.card
        play.next(self)
        own = play.state.sides[side]
        own.lines += (card,)
        where = f"at Phase Line {len(own.lines)}"
        if not card:
            own.specials = tuple(play.rules.cards_of("special", play.factions(side))[:2])
            text = f"{SIDES[side]} takes {' and '.join(own.specials)} in place of a card {where}."
            play.say(text, "BPR-C28")
        elif play.log:
            hidden = f"{SIDES[side]} puts a card face down {where}."
            play.log.tell(seat, f"{SIDES[side]} puts {card} face down {where}.", "BPR-31", otherwise=hidden)

    def prompt(self, play: Play, seat: Seat) -> str:
        line = len(play.state.sides[SEATS.index(seat)].lines) + 1
        return f"Choose the card to put face down at Phase Line {line}."

    def label(self, play: Play, order: Order) -> str:
        return order.card or "Two Special Interventions instead"


class LineFires(Step, frozen=True):
    rules = ("BPR-28", "BPR-32", "BPR-33")
    side: Which
    line: Which

    def run(self, play: Play) -> None:
        """Nothing here reads the weather or the jammers (BPR-32, BPR-33)."""
        own = play.state.sides[self.side]
        if not (card := own.lines[self.line]):
            return
        play.chance.peek()
        own.lines = (*own.lines[: self.line], "", *own.lines[self.line + 1 :])
        own.played += (card,)
        play.say(f"{SIDES[self.side]} turns over {card}.", "BPR-28")
        line_card(card).turn_over(play, Aim(self.side, card))


class Aim(Step, frozen=True):
    """A side aims the Phase Line Fires card that it has turned over."""

    rules = ("BPR-28", "BPR-34", "BPR-35", "BPR-37")
    side: Which
    card: str

    def asked(self, play: Play) -> list[Seat]:
        return [SEATS[self.side]]

    def options(self, play: Play, seat: Seat) -> Iterator[Order]:
        points = [rounded(*unit.at) for _, unit in play.present(1 - self.side)]
        points += (middle(building.area) for building in play.rules.mission.buildings)
        width, height = play.rules.mission.size  # the corners, so that every card has somewhere to go
        points += (rounded(x, y) for x in (0, width) for y in (0, height))
        orders = (Order("aim", points=(point,)) for point in dict.fromkeys(points))
        return (order for order in orders if allowed(play, self.side, order))

    def check(self, play: Play, seat: Seat, order: Order) -> None:
        card, most = line_card(self.card), play.rules.cards[self.card].points
        require(order.verb == "aim", "BPR-28", f"first aim {self.card}")
        require(1 <= len(order.points) <= most, card.rule, f"{self.card} takes from 1 to {most} points")
        for point in order.points:
            card.check_point(play, point)

    def apply(self, play: Play, seat: Seat, order: Order) -> None:
        """Points that are left unnamed repeat the named ones in turn (BPR-35, BPR-37)."""
        points = list(islice(cycle(order.points), play.rules.cards[self.card].points))
        play.say(f"{self.card} is aimed at {' and '.join(map(spelt, dict.fromkeys(points)))}.", "BPR-33")
        line_card(self.card).land(play, self, points)

    def prompt(self, play: Play, seat: Seat) -> str:
        return f"Aim {self.card}. {play.rules.cards[self.card].text}"
