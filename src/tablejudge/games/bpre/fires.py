"""The two classes of fire support: open Fires cards, and face-down Phase Line Fires cards (BPR-29)."""

import math
from itertools import cycle, islice

from tablejudge.games.bpre.attacks import save_modifier
from tablejudge.games.bpre.blasts import destroy_door, require_off_walls
from tablejudge.games.bpre.hands import without
from tablejudge.games.bpre.measure import BASE, HAIR, Point, inside, middle, range_to, spelt
from tablejudge.games.bpre.orders import Order
from tablejudge.games.bpre.state import SEATS, SIDES, Aim, Burst, Fall, LineFires, Save, Skeet, side_of
from tablejudge.games.bpre.table import Cue, Play, Table, require, sum_of

DRONE, SENSOR_FUZED, HESH, GAS = "FengHuang-918", "Sensor Fuzed Munitions", "HESH", "Chlorine Gas"
SKEET_REACH = 3  # BPR-39
_DRONE_STRAY, _DRONE_SAVE = 2, 18  # BPR-C31
_GAS_KILLS, _GAS_EXPOSES = 8, 17  # BPR-C30


def exterior(table: Table, name: str) -> bool:
    """At least partly (BPR-40)."""
    return not table.rules.mission.indoors(table.units[name].at, BASE - 2 * HAIR)


def check_glint(table: Table, order: Order) -> None:
    name, side = order.unit, table.state.sides[side_of(order.unit)]
    require(table.has(name, "Glint", "Swarm Controller"), "BPR-C13", f"{name} does not have Glint")
    require(order.card, "BPR-C13", 'name a Fires card, as in "glint A1 12,9 with Scoria RS"')
    require(order.card in side.fires, "BPR-29", f"{order.card} is not one of your Fires cards")
    require(not side.glinted, "BPR-C13", "you have used Glint once this turn")
    require(
        table.rules.settings.atmospherics != "dust storm", "BPR-H19", "no Fires card flies in a dust storm"
    )
    if order.card == DRONE:
        one = len(order.targets) == 1 and not order.points
        require(
            one and side_of(order.targets[0]) != side_of(name), "BPR-C31", f"{DRONE} takes one enemy unit"
        )
        point, outside = table.units[order.targets[0]].at, exterior(table, order.targets[0])
    else:
        require(len(order.points) == 1 and not order.targets, "BPR-C13", f"{order.card} takes one point")
        point, outside = order.points[0], not table.rules.mission.indoors(order.points[0])
        require_off_walls(table, point)
    require(outside, "BPR-C13", f"{spelt(point)} is under a roof")
    spotters = table.standing(side_of(name)) if table.has(name, "Swarm Controller") else [name]
    seen = any(table.sees(other, point, turning=other == name) for other in spotters)
    require(seen, "BPR-C13", f"{name} cannot see {spelt(point)}")


def glint(play: Play, order: Order) -> None:
    side, card, numbers = side_of(order.unit), play.rules.cards[order.card], play.numbers
    own, point = play.state.sides[side], order.points[0] if order.points else play.units[order.targets[0]].at
    own.fires, own.played, own.glinted = without(own.fires, order.card), (*own.played, order.card), True
    play.say(f"{play.title(order.unit)} glints {order.card} at {spelt(point)}.", "BPR-C13")
    jammers = (n for n in play.standing(1 - side) if play.has(n, "Cognitive Jammers"))
    if any(math.dist(play.units[name].at, point) <= numbers.jammers for name in jammers):
        dice = play.roll(2, "the Cognitive Jammers")
        lost = sum(dice) >= numbers.jammed
        cue = Cue("dice", (point,), dice, "jammed" if lost else "not jammed")
        play.say(
            f"Cognitive Jammers roll {sum_of(dice)}: the card {'is lost' if lost else 'flies on'}.",
            "BPR-H16",
            cue,
        )
        if lost:
            return None
    if order.card != DRONE:
        wind = numbers.wind * (play.rules.settings.atmospherics == "high wind")
        return play.next(Burst(point, card.radius, order.card, wind or card.scatter))
    dice, victim = play.roll(2, DRONE), order.targets[0]
    if sum(dice) < card.amount:
        near = [n for n, u in play.present(side) if range_to(point, u.at) <= _DRONE_STRAY]
        victim = min(near, key=lambda name: play.apart(name, order.targets[0]), default="")
    cue = Cue("dice", (point,), dice, f"hits {victim}" if victim else "miss")
    play.say(f"{DRONE} rolls {sum_of(dice)} and hits {victim or 'nobody'}.", "BPR-C31", cue)
    if victim:
        saves = play.profile(victim).save > 0
        play.next(
            Save(victim, modifier=save_modifier(play, victim) + saves, need=0 if saves else _DRONE_SAVE)
        )


def plans(table: Table, side: int) -> list[Order]:
    """What a side may put at its next Phase Line. With no card, it takes the Special Interventions."""
    own = table.state.sides[side]
    cards = [
        card for card in table.rules.cards_of("phase line", table.factions(side)) if card not in own.lines
    ]
    return [Order("plan", card=card) for card in cards + [""] * ("" not in own.lines)]


def plan(play: Play, side: int, card: str) -> None:
    own = play.state.sides[side]
    own.lines += (card,)
    where = f"at Phase Line {len(own.lines)}"
    if not card:
        own.specials = tuple(play.rules.cards_of("special", play.factions(side))[:2])
        play.say(f"{SIDES[side]} takes {' and '.join(own.specials)} in place of a card {where}.", "BPR-C28")
    elif play.log:
        hidden = f"{SIDES[side]} puts a card face down {where}."
        play.log.tell(
            SEATS[side], f"{SIDES[side]} puts {card} face down {where}.", "BPR-31", otherwise=hidden
        )


def turn_over(play: Play, step: LineFires) -> None:
    """Nothing here reads the weather or the jammers (BPR-32, BPR-33)."""
    own = play.state.sides[step.side]
    if not (card := own.lines[step.line]):
        return
    play.chance.peek()
    own.lines = (*own.lines[: step.line], "", *own.lines[step.line + 1 :])
    own.played += (card,)
    play.say(f"{SIDES[step.side]} turns over {card}.", "BPR-28")
    if card == GAS:
        _gas(play)
    elif card != HESH or play.rules.mission.buildings:
        play.next(Aim(step.side, card))


def _gas(play: Play) -> None:
    for name, unit in play.present():
        dice, mask = (
            play.roll(2, f"{name} in the gas"),
            play.rules.cards[GAS].amount * play.has(name, "Respirator"),
        )
        total = sum(dice) + mask
        word = "overcome" if total <= _GAS_KILLS else "exposed" if total <= _GAS_EXPOSES else "unharmed"
        play.say(
            f"{name} rolls {sum_of(dice, mask)}: {word}.", "BPR-C30", Cue("dice", (unit.at,), dice, word)
        )
        unit.exposure = min(9, unit.exposure + (word == "exposed"))
        if word == "overcome":
            play.next(Fall(name))


def check_aim(table: Table, step: Aim, order: Order) -> None:
    most, mission = table.rules.cards[step.card].points, table.rules.mission
    rule = {SENSOR_FUZED: "BPR-36", HESH: "BPR-C30", "Drone Swarm": "BPR-48"}.get(step.card, "BPR-34")
    require(1 <= len(order.points) <= most, rule, f"{step.card} takes from 1 to {most} points")
    for point in order.points:
        if step.card == HESH:
            require(mission.indoors(point), rule, f"{spelt(point)} is not in a building")
        else:
            outside = step.card == SENSOR_FUZED or not mission.indoors(point)
            require(outside, rule, f"{spelt(point)} is under a roof")
            require_off_walls(table, point)


def aim(play: Play, step: Aim, order: Order) -> None:
    """Points that are left unnamed repeat the named ones in turn (BPR-35, BPR-37)."""
    card = play.rules.cards[step.card]
    points = list(islice(cycle(order.points), card.points))
    play.say(f"{step.card} is aimed at {' and '.join(map(spelt, dict.fromkeys(points)))}.", "BPR-33")
    if step.card == HESH:
        return _shell(play, points[0], card.radius)
    each = 2 if step.card == SENSOR_FUZED else 1  # BPR-44
    play.next(*(Burst(p, card.radius, step.card, card.scatter) for p in points for _ in range(each)))
    if step.card == SENSOR_FUZED:
        play.next(*(Skeet(step.side, point) for point in points))


def _building_at(table: Table, point: Point) -> int:
    return next(n for n, building in enumerate(table.rules.mission.buildings) if inside(building.area, point))


def shaken_by(table: Table, point: Point, reach: float) -> list[str]:
    """The units that HESH hits when it is aimed at a point."""
    area = table.rules.mission.buildings[_building_at(table, point)].area

    def gap(at: Point) -> float:
        return range_to((min(max(at[0], area[0]), area[2]), min(max(at[1], area[1]), area[3])), at)

    return [name for name, unit in table.present() if gap(unit.at) <= reach]


def _shell(play: Play, point: Point, reach: float) -> None:
    buildings, index = play.rules.mission.buildings, _building_at(play, point)
    area = buildings[index].area
    play.state.shelled += (index,)
    cue = Cue("blast", (point, middle(area)), radius=math.dist(area[:2], area[2:]) / 2)
    play.say(f"{HESH} guts {buildings[index].name or 'the building'}.", "BPR-C30", cue)
    for name, line in play.rules.doors.items():
        if inside(area, middle(line)) and play.state.doors[name] != "destroyed":
            destroy_door(play, name)
    play.next(*(Save(name, modifier=save_modifier(play, name)) for name in shaken_by(play, point, reach)))


def victims(table: Table, skeet: Skeet) -> list[str]:
    enemies = table.present(1 - skeet.side)
    return [n for n, u in enemies if range_to(skeet.point, u.at) <= SKEET_REACH and exterior(table, n)]


def check_strike(table: Table, skeet: Skeet, name: str) -> None:
    require(side_of(name) != skeet.side, "BPR-38", "a skeet strikes only the opponent's units")
    require(exterior(table, name), "BPR-40", f"{name} is wholly indoors")
    require(name in victims(table, skeet), "BPR-39", f'{name} is not within 3" of {spelt(skeet.point)}')


def strike(play: Play, skeet: Skeet, name: str) -> None:
    if not name:
        return play.say(f"The skeet over {spelt(skeet.point)} finds nobody.", "BPR-41")
    dice, need = play.roll(2, "the skeet"), play.rules.cards[SENSOR_FUZED].amount
    killed = sum(dice) >= need
    cue = Cue("shot", (skeet.point, play.units[name].at), dice, "kill" if killed else "miss")
    word = "a kill with no save" if killed else "a miss"
    play.say(f"The skeet strikes at {name} and rolls {sum_of(dice)}, needing {need}: {word}.", "BPR-42", cue)
    if killed:
        play.next(Fall(name))
