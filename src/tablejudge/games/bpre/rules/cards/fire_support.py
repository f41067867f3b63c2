"""The Fires and Phase Line Fires cards that are more than plain explosions."""

import math
from collections.abc import Sequence

from tablejudge.core.events import Seat
from tablejudge.games.bpre.model.measure import Point, inside, middle, range_to, spelt
from tablejudge.games.bpre.model.orders import Order
from tablejudge.games.bpre.model.state import SEATS, Which, side_of
from tablejudge.games.bpre.rules.blasts import destroy_door, require_off_walls
from tablejudge.games.bpre.rules.fires import Aim, FiresCard, LineCard, exterior
from tablejudge.games.bpre.rules.saves import Fall, Save, save_modifier
from tablejudge.games.bpre.rules.step import Cue, Play, Step, require, sum_of

SKEET_REACH = 3  # BPR-39
_DRONE_STRAY, _DRONE_SAVE = 2, 18  # BPR-C31
_GAS_KILLS, _GAS_EXPOSES = 8, 17  # BPR-C30


class FengHuang(FiresCard):
    name = "FengHuang-918"
    takes_unit = True

    def target(self, play: Play, order: Order) -> tuple[Point, bool]:
        one = len(order.targets) == 1 and not order.points
        enemy = one and side_of(order.targets[0]) != side_of(order.unit)
        require(enemy, "BPR-C31", f"{self.name} takes one enemy unit")
        return play.units[order.targets[0]].at, exterior(play, order.targets[0])

    def land(self, play: Play, order: Order, point: Point) -> None:
        dice, victim = play.roll(2, self.name), order.targets[0]
        if sum(dice) < self.amount(play):
            near = [n for n, u in play.present(side_of(order.unit)) if range_to(point, u.at) <= _DRONE_STRAY]
            victim = min(near, key=lambda name: play.apart(name, order.targets[0]), default="")
        cue = Cue("dice", (point,), dice, f"hits {victim}" if victim else "miss")
        text = f"{self.name} rolls {sum_of(dice)} and hits {victim or 'nobody'}."
        play.say(text, "BPR-C31", victim, cue=cue)
        if victim:
            bonus, need = (1, 0) if play.profile(victim).save else (0, _DRONE_SAVE)
            play.next(Save(victim, modifier=save_modifier(play, victim) + bonus, need=need))


class DroneSwarm(LineCard):
    name, rule = "Drone Swarm", "BPR-48"  # two explosions, by its numbers (BPR-H13)


class ChlorineGas(LineCard):
    name = "Chlorine Gas"

    def turn_over(self, play: Play, aim: Aim) -> None:
        for name, unit in play.present():
            dice = play.roll(2, f"{name} in the gas")
            mask = self.amount(play) if play.has(name, "Respirator") else 0
            total = sum(dice) + mask
            word = "overcome" if total <= _GAS_KILLS else "exposed" if total <= _GAS_EXPOSES else "unharmed"
            text = f"{name} rolls {sum_of(dice, mask)}: {word}."
            play.say(text, "BPR-C30", name, cue=Cue("dice", (unit.at,), dice, word))
            unit.exposure = min(9, unit.exposure + (word == "exposed"))
            if word == "overcome":
                play.next(Fall(name))


class Hesh(LineCard):
    name, rule = "HESH", "BPR-C30"

    def turn_over(self, play: Play, aim: Aim) -> None:
        if play.rules.mission.buildings:
            play.next(aim)

    def check_point(self, play: Play, point: Point) -> None:
        require(play.rules.mission.indoors(point), self.rule, f"{spelt(point)} is not in a building")

    def caught(self, play: Play, points: Sequence[Point], radius: float) -> list[str]:
        west, south, east, north = play.rules.mission.buildings[_building_at(play, points[0])].area

        def gap(at: Point) -> float:
            return range_to((min(max(at[0], west), east), min(max(at[1], south), north)), at)

        return [name for name, unit in play.present() if gap(unit.at) <= radius]

    def land(self, play: Play, aim: Aim, points: list[Point]) -> None:
        point, radius = points[0], play.rules.cards[self.name].radius
        buildings, index = play.rules.mission.buildings, _building_at(play, point)
        area = buildings[index].area
        play.state.shelled += (index,)
        cue = Cue("blast", (point, middle(area)), radius=math.dist(area[:2], area[2:]) / 2)
        play.say(f"{self.name} guts {buildings[index].name or 'the building'}.", "BPR-C30", cue=cue)
        for name, line in play.rules.doors.items():
            if inside(area, middle(line)) and play.state.doors[name] != "destroyed":
                destroy_door(play, name)
        play.next(*(Save(n, modifier=save_modifier(play, n)) for n in self.caught(play, points, radius)))


def _building_at(play: Play, point: Point) -> int:
    return next(n for n, building in enumerate(play.rules.mission.buildings) if inside(building.area, point))


class SensorFuzedMunitions(LineCard):
    name, rule = "Sensor Fuzed Munitions", "BPR-36"

    def check_point(self, play: Play, point: Point) -> None:
        require_off_walls(play, point)

    def land(self, play: Play, aim: Aim, points: list[Point]) -> None:
        super().land(play, aim, [point for point in points for _ in range(2)])  # BPR-44, BPR-45, BPR-47
        play.next(*(Skeet(aim.side, point) for point in points))


class Skeet(Step, frozen=True):
    """A Sensor Fuzed skeet strikes one enemy near its point. Its side is asked if there is a choice."""

    rules = ("BPR-38", "BPR-39", "BPR-40", "BPR-41", "BPR-42", "BPR-43", "BPR-H09")
    side: Which
    point: Point

    def victims(self, play: Play) -> list[str]:
        enemies = play.present(1 - self.side)
        return [n for n, u in enemies if range_to(self.point, u.at) <= SKEET_REACH and exterior(play, n)]

    def asked(self, play: Play) -> list[Seat]:
        return [SEATS[self.side]] if len(self.victims(play)) > 1 else []

    def run(self, play: Play) -> None:
        if victims := self.victims(play):
            return self.apply(play, SEATS[self.side], Order("strike", victims[0]))
        play.say(f"The skeet over {spelt(self.point)} finds nobody.", "BPR-41")

    def options(self, play: Play, seat: Seat) -> list[Order]:
        return [Order("strike", name) for name in self.victims(play)]

    def check(self, play: Play, seat: Seat, order: Order) -> None:
        name = order.unit
        require(order.verb == "strike" and name, "BPR-38", "choose the unit that the skeet strikes")
        require(side_of(name) != self.side, "BPR-38", "a skeet strikes only the opponent's units")
        require(exterior(play, name), "BPR-40", f"{name} is wholly indoors")
        require(name in self.victims(play), "BPR-39", f'{name} is not within 3" of {spelt(self.point)}')

    def apply(self, play: Play, seat: Seat, order: Order) -> None:
        name, dice, need = order.unit, play.roll(2, "the skeet"), SensorFuzedMunitions().amount(play)
        killed = sum(dice) >= need
        cue = Cue("shot", (self.point, play.units[name].at), dice, "kill" if killed else "miss")
        word = "a kill with no save" if killed else "a miss"
        text = f"The skeet strikes at {name} and rolls {sum_of(dice)}, needing {need}: {word}."
        play.say(text, "BPR-42", name, cue=cue)
        if killed:
            play.next(Fall(name))

    def prompt(self, play: Play, seat: Seat) -> str:
        return f"Choose the unit that the skeet over {spelt(self.point)} strikes."

    def label(self, play: Play, order: Order) -> str:
        return f"Strike {order.unit}"
