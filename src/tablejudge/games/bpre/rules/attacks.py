"""Attacks, from the declaration through each roll."""

import math
from collections.abc import Sequence
from itertools import cycle, islice, takewhile
from typing import ClassVar, Literal, TypeAlias

from msgspec.structs import replace

from tablejudge.core.events import Seat
from tablejudge.games.bpre.model import odds
from tablejudge.games.bpre.model.measure import (
    BASE,
    BLOCKED,
    OBSTRUCTED,
    SIGHT,
    Point,
    distance_to,
    range_to,
    spelt,
)
from tablejudge.games.bpre.model.odds import (
    CERTAIN,
    CQB_DICE,
    CQB_RESULT,
    HIT,
    KILL,
    MISS,
    STAGGER,
    best_shares,
)
from tablejudge.games.bpre.model.orders import Order
from tablejudge.games.bpre.model.state import SEATS, Dice, Small, Which, side_of
from tablejudge.games.bpre.rules.blasts import Burst
from tablejudge.games.bpre.rules.hands import spend
from tablejudge.games.bpre.rules.saves import EXPOSURE, Save, kill, save_modifier, stagger
from tablejudge.games.bpre.rules.standing import BEST_SPLIT
from tablejudge.games.bpre.rules.step import Cue, Play, Step, require, sum_of
from tablejudge.games.bpre.rules.windows import (
    Moment,
    Window,
    WindowCard,
    may_answer,
    offer_window,
    subject_index,
)

Manner: TypeAlias = Literal["direct", "reaction", "single"]

CREW = 1 + 2 * BASE  # between the centres of a gun and its crew (BPR-H16)
_STRAY = 3


class Shot(Step, frozen=True):
    """One attack roll, at a unit or (from a launcher) at a point."""

    rules = ("BPR-C04", "BPR-C21", "BPR-06", "BPR-10", "BPR-11")
    unit: str
    target: str
    sight: Which
    need: Small
    modifier: Small
    bonus: Small = 0
    """How much of the modifier Direct Fire gave."""
    point: Point | None = None
    resend: bool = False
    dice: Dice = ()
    shares: tuple[Small, ...] = ()

    def run(self, play: Play) -> None:
        if self.target and not play.units[self.target].present:
            return
        cqb = play.has(self.unit, "CQB")
        if not self.dice:
            play.next(replace(self, dice=play.roll(CQB_DICE if cqb else 2, f"{self.unit}'s attack")))
            offer_window(play, "rolled", side_of(self.unit))
        elif cqb and self.modifier and not self.shares:
            play.next(Share(), self)
        else:
            _land(play, self)

    def result(self, extra: int = 0) -> int:
        """What the dice come to. An unshared CQB modifier counts at its best."""
        if len(self.dice) == CQB_DICE:
            shares = self.shares or odds.best_shares(self.dice, self.modifier + extra, self.need)
            return CQB_RESULT[odds.hits(self.dice, shares, self.need)]
        total = sum(self.dice) + self.modifier + extra
        return KILL if total >= CERTAIN else HIT if total >= self.need else MISS

    def summary(self, play: Play) -> str:
        if not self.dice:
            return f"{self.unit} is about to roll."
        return f"{self.unit} rolled {sum_of(self.dice, self.modifier)}, needing {self.need}."

    def attacking_side(self) -> int:
        return side_of(self.unit)


class Share(Step, frozen=True):
    """The attacker shares out the modifier of the CQB shot beneath."""

    rules = ("BPR-07", "BPR-08", "BPR-09")

    def shot(self, play: Play) -> Shot:
        shot = play.state.steps[-2]
        assert isinstance(shot, Shot)
        return shot

    def asked(self, play: Play) -> list[Seat]:
        return [SEATS[side_of(self.shot(play).unit)]]

    def options(self, play: Play, seat: Seat) -> list[Order]:
        shot = self.shot(play)
        return [Order("share", numbers=best_shares(shot.dice, shot.modifier, shot.need))]

    def check(self, play: Play, seat: Seat, order: Order) -> None:
        pool, shares = self.shot(play).modifier, order.numbers
        whole = len(shares) == CQB_DICE and sum(shares) == pool and all(n * pool >= 0 for n in shares)
        fits = order.verb == "share" and (whole or not shares)
        require(fits, "BPR-07", f"share {pool:+} among the five dice")

    def apply(self, play: Play, seat: Seat, order: Order) -> None:
        shot = play.state.steps.pop()
        play.next(replace(shot, shares=order.numbers or best_shares(shot.dice, shot.modifier, shot.need)))

    def prompt(self, play: Play, seat: Seat) -> str:
        shot = self.shot(play)
        dice = ", ".join(map(str, shot.dice))
        return f"{shot.unit} rolled {dice}, each needing {shot.need}. Share {shot.modifier:+} among them."

    def label(self, play: Play, order: Order) -> str:
        return "Take the best split"

    def standing_answer(self, play: Play, seat: Seat, standing: frozenset[str]) -> Order | None:
        return Order("share") if BEST_SPLIT.name in standing else None


class Sequel(Step, frozen=True):
    """What may follow an attack once all its rolls are made."""

    rules = ("BPR-H16",)
    unit: str
    target: str
    was_standing: bool
    hit: bool = False

    def run(self, play: Play) -> None:
        """Sustained Fire after a miss, and then the cards that give another attack."""
        name, target, side = self.unit, self.target, side_of(self.unit)
        if not play.units[target].present:
            return None
        for friend in () if self.hit else play.standing(side):
            ready = friend != name and play.has(friend, "Sustained Fire") and not play.units[friend].sustained
            if ready and can_shoot(play, friend, target):
                play.units[friend].sustained = True
                play.say(f"{friend} keeps up Sustained Fire.", "BPR-H16", friend)
                play.next(self)
                return grant(play, friend, target)
        if may_answer(play, "survived", side, self):
            play.next(Window("survived", (side,)), self)

    def summary(self, play: Play) -> str:
        return f"{self.target} has survived {self.unit}'s attack."

    def attacking_side(self) -> int:
        return side_of(self.unit)


class RollCard(WindowCard):
    """A card that changes one roll of an attack before it is made (BPR-20)."""

    moment: ClassVar[Moment] = "aimed"

    def changed(self, play: Play, shot: Shot) -> Shot:
        return replace(shot, modifier=shot.modifier + self.amount(play))

    def played_on(self, play: Play, shots: list[Shot], order: Order) -> list[Shot]:
        chosen = (order.numbers or (1,))[0] - 1
        return [*shots[:chosen], self.changed(play, shots[chosen]), *shots[chosen + 1 :]]

    def numbers(self, play: Play) -> list[tuple[int, ...]]:
        count = len(coming_rolls(play))
        return [(n + 1,) for n in range(count)] if count > 1 else [()]

    def resolve(self, play: Play, step: Shot, order: Order) -> None:
        first = subject_index(play)
        for n, shot in enumerate(self.played_on(play, coming_rolls(play), order)):
            play.state.steps[first - n] = shot


class Boost(RollCard):
    """One that the attacker plays. It may also add it to its own order."""

    def fits(self, play: Play, side: int, step: Shot) -> bool:
        return side_of(step.unit) == side

    def rolls_again(self, play: Play, miss: Shot) -> bool:
        return False


def coming_rolls(play: Play) -> list[Shot]:
    return list(takewhile(lambda step: isinstance(step, Shot), play.state.steps[subject_index(play) :: -1]))


def manner_now(play: Play) -> Manner:
    """How any attack but an Immediate Action is made, those that cards grant included (BPR-24, BPR-27)."""
    return "direct" if play.state.phase == "direct" else "single"


def roll_count(play: Play, name: str, manner: Manner) -> int:
    profile = play.profile(name)
    if manner == "single" or play.has(name, "CQB"):  # BPR-25, BPR-26
        return 1
    crewed = profile.crewed_rolls > profile.rolls and any(
        play.has(other, "Crew Served") and play.apart(name, other) <= CREW
        for other in play.standing(side_of(name))
    )
    return profile.crewed_rolls if crewed else profile.rolls


def guns_for(play: Play, name: str) -> list[Point]:
    """Where the guns stand that a unit could crew."""
    friends = play.present(side_of(name)) if play.has(name, "Crew Served") else []
    return [
        unit.at for other, unit in friends if play.profile(other).crewed_rolls > play.profile(other).rolls
    ]


def aimed(play: Play, name: str, target: str | Point, manner: Manner, sight: int) -> Shot | None:
    """A roll with its number and modifiers, or None if there is no shot at that range."""
    unit, numbers = play.units[name], play.numbers
    inches = (
        range_to(unit.at, play.units[target].at) if isinstance(target, str) else math.dist(unit.at, target)
    )
    need = None if sight == BLOCKED else play.profile(name).need(inches, sight)
    if need is None:
        return None
    modifier, bonus = -EXPOSURE * unit.exposure, 0
    if manner == "direct":
        bonus = 1
        if play.rules.settings.direct_fire == "per die":  # BPR-H04
            need, bonus = (need - 1, 0) if play.has(name, "CQB") else (need, 2)
        modifier += bonus + (play.has(name, "Bipod") and play.ground.behind_cover(unit.at))
    elif manner == "reaction" and not (play.has(name, "Initiative") and inches <= numbers.initiative):
        modifier += numbers.marksman if play.has(name, "Marksman") else numbers.reaction
    if isinstance(target, str):
        return Shot(name, target, sight, need, modifier, bonus)
    return Shot(name, "", sight, need, modifier, bonus, target)


def can_shoot(play: Play, name: str, target: str, turning: bool = False) -> bool:
    if not play.units[target].present or play.units[name].spent:
        return False
    sight = play.sight(name, target, turning)
    inches = range_to(play.units[name].at, play.units[target].at)
    return sight != BLOCKED and play.profile(name).need(inches, sight) is not None


def rolls(play: Play, order: Order, manner: Manner, sight: int | None = None) -> list[Shot]:
    """Each roll of a checked attack. Targets take the rolls of a salvo in turn (BPR-H12)."""
    name, turning = order.unit, play.state.phase == "maneuver"
    if order.verb == "launch":
        point = order.points[0]
        made = [aimed(play, name, point, manner, play.seen.sight(play.eye(name, turning, False), point))]
    else:
        each = {
            target: aimed(
                play, name, target, manner, play.sight(name, target, turning) if sight is None else sight
            )
            for target in order.targets
        }
        count = max(len(order.targets), roll_count(play, name, manner))
        made = [each[target] for target in islice(cycle(order.targets), count)]
    shots = [shot for shot in made if shot]
    return Boost.cards[order.card].played_on(play, shots, order) if order.card in Boost.cards else shots


def chances(play: Play, shots: Sequence[Shot], target: str) -> odds.Odds:
    name = shots[0].unit
    return odds.attack(
        tuple((shot.need, shot.modifier, shot.resend) for shot in shots if shot.target == target),
        play.has(name, "CQB"),
        play.profile(target).save,
        save_modifier(play, target, name),
        play.units[target].status == "staggered",
    )


def declare(
    play: Play, order: Order, manner: Manner, sight: int | None = None, granted: bool = False
) -> None:
    """Begin an attack. One that is `granted` by a card or a rule had no order to which to add a card."""
    side, shots = side_of(order.unit), rolls(play, order, manner, sight)
    first = shots[0]
    aim = " and ".join(map(play.title, dict.fromkeys(order.targets))) or spelt(order.points[0])
    salvo = f", {len(shots)} rolls" if len(shots) > 1 else ""
    verb = "reacts and fires at" if manner == "reaction" else "fires at"
    rule = "BPR-C12" if manner == "reaction" else "BPR-19" if salvo else "BPR-C04"
    text = f"{play.title(order.unit)} {verb} {aim}: {SIGHT[first.sight]} sight{salvo}."
    play.say(text, rule, order.unit, *order.targets)
    if order.card in Boost.cards:
        spend(play, side, order.card)
    targets = dict.fromkeys(order.targets)
    play.next(*shots, *(Sequel(order.unit, t, play.units[t].status == "standing") for t in targets))
    asked = [1 - side] if may_answer(play, "aimed", 1 - side, first) else []
    if (granted or asked) and may_answer(play, "aimed", side, first):
        asked.append(side)
    if asked:
        play.next(Window("aimed", tuple(sorted(asked))))


def grant(play: Play, name: str, target: str, turning: bool = False) -> None:
    order = Order("shoot", name, (target,))
    declare(play, order, manner_now(play), play.sight(name, target, turning), granted=True)


def _land(play: Play, shot: Shot) -> None:
    outcome, name = shot.result(), shot.unit
    word = ("a miss", "a stagger", "a hit", "a hit" if shot.point else "a kill with no save")[outcome]
    cue = Cue(
        "shot", (play.units[name].at, shot.point or play.units[shot.target].at), shot.dice, word.split()[1]
    )
    if len(shot.dice) == CQB_DICE:
        shares = shot.shares or (0,) * CQB_DICE
        dice = ", ".join(f"{d}{s:+}" if s else str(d) for d, s in zip(shot.dice, shares, strict=True))
        count = odds.hits(shot.dice, shares, shot.need)
        text = f"{name} rolls {dice}, each needing {shot.need}: {count} of 5, {word}."
        play.say(text, "BPR-C21", name, cue=cue)
    else:
        text = f"{name} rolls {sum_of(shot.dice, shot.modifier)}, needing {shot.need}: {word}."
        play.say(text, "BPR-C04", name, cue=cue)

    if outcome == MISS and any(card.rolls_again(play, shot) for card in Boost.cards.values()):
        return
    if shot.point:
        scatter = play.numbers.launcher_scatter * (outcome == MISS)
        play.next(Burst(shot.point, play.numbers.burst, "The grenade", scatter, thrown=True))
    elif outcome == MISS:
        _stray(play, shot)
    else:
        stack = play.state.steps
        for index, step in reversed(list(enumerate(stack))):
            if isinstance(step, Sequel) and step.target == shot.target:
                stack[index] = replace(step, hit=True)
                break
        if outcome == STAGGER:
            stagger(
                play, shot.target, "BPR-11" if play.units[shot.target].status == "staggered" else "BPR-10"
            )
        elif outcome == KILL:
            kill(play, shot.target, name)
        else:
            play.next(
                Save(shot.target, name, save_modifier(play, shot.target, name), shot.sight == OBSTRUCTED)
            )


def _stray(play: Play, shot: Shot) -> None:
    if not play.has(shot.unit, "Non-Professional"):
        return
    line = (*play.units[shot.unit].at, *play.units[shot.target].at)
    crossed = [
        n for n, u in play.present(side_of(shot.unit)) if n != shot.unit and distance_to(line, u.at) < BASE
    ]
    if crossed:
        friend = min(crossed, key=lambda other: play.apart(shot.unit, other))
        [die] = play.roll(1, "the stray shot")
        text = f"The stray shot rolls {die} and {'hits' if die <= _STRAY else 'misses'} {friend}."
        play.say(text, "BPR-H16", friend)
        if die <= _STRAY:
            play.next(Save(friend, modifier=save_modifier(play, friend)))
