"""Attacks, from the declaration through each roll to saves and deaths."""

import math
from collections.abc import Sequence
from itertools import cycle, islice
from typing import Literal, TypeAlias

from msgspec.structs import replace

from tablejudge.games.bpre import odds
from tablejudge.games.bpre.hands import BOOSTS, may_hold, offer_window, spend
from tablejudge.games.bpre.measure import BASE, BLOCKED, OBSTRUCTED, SIGHT, Point, off, range_to, spelt
from tablejudge.games.bpre.odds import CERTAIN, CQB_DICE, CQB_RESULT, HIT, KILL, MISS, STAGGER
from tablejudge.games.bpre.orders import Order
from tablejudge.games.bpre.state import Burst, Fall, Save, Sequel, Share, Shot, Window, fortunes, side_of
from tablejudge.games.bpre.table import Cue, Play, Table, sum_of

Manner: TypeAlias = Literal["direct", "reaction", "single"]

EXPOSURE = 2  # what each token takes off Move, attacks and saves (BPR-C30)
CREW = 1 + 2 * BASE  # between the centres of a gun and its crew (BPR-H16)
_STRAY = 3


def manner_now(table: Table) -> Manner:
    """How any attack but an Immediate Action is made, those that cards grant included (BPR-24, BPR-27)."""
    return "direct" if table.state.phase == "direct" else "single"


def roll_count(table: Table, name: str, manner: Manner) -> int:
    profile = table.profile(name)
    if manner == "single" or table.has(name, "CQB"):  # BPR-25, BPR-26
        return 1
    crewed = profile.crewed_rolls > profile.rolls and any(
        table.has(other, "Crew Served") and table.apart(name, other) <= CREW
        for other in table.standing(side_of(name))
    )
    return profile.crewed_rolls if crewed else profile.rolls


def guns_for(table: Table, name: str) -> list[Point]:
    """Where the guns stand that a unit could crew."""
    friends = table.present(side_of(name)) if table.has(name, "Crew Served") else []
    return [
        unit.at for other, unit in friends if table.profile(other).crewed_rolls > table.profile(other).rolls
    ]


def aimed(table: Table, name: str, target: str | Point, manner: Manner, sight: int) -> Shot | None:
    """A roll with its number and modifiers, or None if there is no shot at that range."""
    unit, numbers = table.units[name], table.numbers
    inches = (
        range_to(unit.at, table.units[target].at) if isinstance(target, str) else math.dist(unit.at, target)
    )
    need = None if sight == BLOCKED else table.profile(name).need(inches, sight)
    if need is None:
        return None
    modifier, bonus = -EXPOSURE * unit.exposure, 0
    if manner == "direct":
        bonus = 1
        if table.rules.settings.direct_fire == "per die":  # BPR-H04
            need, bonus = (need - 1, 0) if table.has(name, "CQB") else (need, 2)
        modifier += bonus + (table.has(name, "Bipod") and table.ground.behind_cover(unit.at))
    elif manner == "reaction" and not (table.has(name, "Initiative") and inches <= numbers.initiative):
        modifier += numbers.marksman if table.has(name, "Marksman") else numbers.reaction
    if isinstance(target, str):
        return Shot(name, target, sight, need, modifier, bonus)
    return Shot(name, "", sight, need, modifier, bonus, target)


def can_shoot(table: Table, name: str, target: str, turning: bool = False) -> bool:
    if not table.units[target].present or table.units[name].spent:
        return False
    sight = table.sight(name, target, turning)
    inches = range_to(table.units[name].at, table.units[target].at)
    return sight != BLOCKED and table.profile(name).need(inches, sight) is not None


def rolls(table: Table, order: Order, manner: Manner, sight: int | None = None) -> list[Shot]:
    """Each roll of a checked attack. Targets take the rolls of a salvo in turn (BPR-H12)."""
    name, turning = order.unit, table.state.phase == "maneuver"
    if order.verb == "launch":
        point = order.points[0]
        made = [aimed(table, name, point, manner, table.seen.sight(table.eye(name, turning, False), point))]
    else:
        each = {
            target: aimed(
                table, name, target, manner, table.sight(name, target, turning) if sight is None else sight
            )
            for target in order.targets
        }
        count = max(len(order.targets), roll_count(table, name, manner))
        made = [each[target] for target in islice(cycle(order.targets), count)]
    shots = [shot for shot in made if shot]
    if order.card in BOOSTS:
        index = (order.numbers or (1,))[0] - 1
        shots[index] = boosted(table, shots[index], order.card)
    return shots


def boosted(table: Table, shot: Shot, card: str) -> Shot:
    if card == "Full Send":
        return replace(shot, resend=True)
    return replace(shot, modifier=shot.modifier + table.rules.cards[card].amount)


def in_defilade(table: Table, shot: Shot) -> Shot:
    """The roll as Defilade would leave it: changed only if it is obstructed Direct Fire at a unit."""
    if not (shot.target and shot.sight == OBSTRUCTED and manner_now(table) == "direct") or table.state.active:
        return shot
    modifier = shot.modifier - shot.bonus + table.rules.cards["Defilade"].amount
    each_die = table.rules.settings.direct_fire == "per die" and table.has(shot.unit, "CQB")
    return replace(shot, need=shot.need + each_die, modifier=modifier, bonus=0)


def hindrances(table: Table, shots: Sequence[Shot]) -> list[str]:
    """The cards that the other side could play on these rolls."""
    return ["Dazzle", *["Defilade"] * any(in_defilade(table, shot) != shot for shot in shots)]


def save_modifier(table: Table, target: str, by: str = "") -> int:
    return -EXPOSURE * table.units[target].exposure - bool(by and table.has(by, "Fire for Effect"))


def chances(table: Table, shots: Sequence[Shot], target: str) -> odds.Odds:
    name = shots[0].unit
    return odds.attack(
        tuple((shot.need, shot.modifier, shot.resend) for shot in shots if shot.target == target),
        table.has(name, "CQB"),
        table.profile(target).save,
        save_modifier(table, target, name),
        table.units[target].status == "staggered",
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
    play.say(f"{play.title(order.unit)} {verb} {aim}: {SIGHT[first.sight]} sight{salvo}.", rule)
    if order.card in BOOSTS:
        spend(play, side, order.card)
    targets = dict.fromkeys(order.targets)
    if targets and play.imagining:
        fires = fortunes(play.state, order.unit)[1]
        for target, found in ((target, chances(play, shots, target)) for target in targets):
            play.state.imagined += ((target, fires * found.kill, fires * found.stagger),)
        return
    play.next(*shots, *(Sequel(order.unit, t, play.units[t].status == "standing") for t in targets))
    answered = may_hold(play, 1 - side, *hindrances(play, shots))
    asked = [side] * ((granted or answered) and may_hold(play, side, *BOOSTS)) + [1 - side] * answered
    if asked:
        play.next(Window("aimed", tuple(sorted(asked))))


def grant(play: Play, name: str, target: str, turning: bool = False) -> None:
    order = Order("shoot", name, (target,))
    declare(play, order, manner_now(play), play.sight(name, target, turning), granted=True)


def result(table: Table, shot: Shot, extra: int = 0) -> int:
    """What the dice come to. An unshared CQB modifier counts at its best."""
    if len(shot.dice) == CQB_DICE:
        shares = shot.shares or odds.best_shares(shot.dice, shot.modifier + extra, shot.need)
        return CQB_RESULT[odds.hits(shot.dice, shares, shot.need)]
    total = sum(shot.dice) + shot.modifier + extra
    return KILL if total >= CERTAIN else HIT if total >= shot.need else MISS


def shoot(play: Play, shot: Shot) -> None:
    if shot.target and not play.units[shot.target].present:
        return
    cqb = play.has(shot.unit, "CQB")
    if not shot.dice:
        shot = replace(shot, dice=play.roll(CQB_DICE if cqb else 2, f"{shot.unit}'s attack"))
        play.next(shot)
        if result(play, shot, play.rules.cards["Hasty Ambush"].amount) > result(play, shot):
            offer_window(play, "rolled", side_of(shot.unit), "Hasty Ambush")
    elif cqb and shot.modifier and not shot.shares:
        play.next(Share(), shot)
    else:
        _land(play, shot)


def _land(play: Play, shot: Shot) -> None:
    outcome, name = result(play, shot), shot.unit
    word = ("a miss", "a stagger", "a hit", "a hit" if shot.point else "a kill with no save")[outcome]
    cue = Cue(
        "shot", (play.units[name].at, shot.point or play.units[shot.target].at), shot.dice, word.split()[1]
    )
    if len(shot.dice) == CQB_DICE:
        shares = shot.shares or (0,) * CQB_DICE
        dice = ", ".join(f"{d}{s:+}" if s else str(d) for d, s in zip(shot.dice, shares, strict=True))
        count = odds.hits(shot.dice, shares, shot.need)
        play.say(f"{name} rolls {dice}, each needing {shot.need}: {count} of 5, {word}.", "BPR-C21", cue)
    else:
        play.say(
            f"{name} rolls {sum_of(shot.dice, shot.modifier)}, needing {shot.need}: {word}.", "BPR-C04", cue
        )

    if outcome == MISS and shot.resend:
        play.say("Full Send: that roll is made again.", "BPR-22")
        play.next(replace(shot, resend=False, dice=(), shares=()))
    elif shot.point:
        scatter = play.numbers.launcher_scatter * (outcome == MISS)
        play.next(Burst(shot.point, play.numbers.burst, "The grenade", scatter, thrown=True))
    elif outcome == MISS:
        _stray(play, shot)
    else:
        stack = play.state.stack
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
    crossed = [n for n, u in play.present(side_of(shot.unit)) if n != shot.unit and off(line, u.at) < BASE]
    if crossed:
        friend = min(crossed, key=lambda other: play.apart(shot.unit, other))
        [die] = play.roll(1, "the stray shot")
        play.say(
            f"The stray shot rolls {die} and {'hits' if die <= _STRAY else 'misses'} {friend}.", "BPR-H16"
        )
        if die <= _STRAY:
            play.next(Save(friend, modifier=save_modifier(play, friend)))


def follow_up(play: Play, sequel: Sequel) -> None:
    """Sustained Fire after a miss, and then the cards that give another attack."""
    name, target, side = sequel.unit, sequel.target, side_of(sequel.unit)
    if not play.units[target].present:
        return None
    for friend in () if sequel.hit else play.standing(side):
        ready = friend != name and play.has(friend, "Sustained Fire") and not play.units[friend].sustained
        if ready and can_shoot(play, friend, target):
            play.units[friend].sustained = True
            play.say(f"{friend} keeps up Sustained Fire.", "BPR-H16")
            play.next(sequel)
            return grant(play, friend, target)
    if may_hold(play, side, *sequel_cards(play, sequel)):
        play.next(Window("survived", (side,)), sequel)


def sequel_cards(table: Table, sequel: Sequel) -> list[str]:
    if table.units[sequel.unit].status != "standing" or not can_shoot(table, sequel.unit, sequel.target):
        return []
    felled = sequel.hit and sequel.was_standing and table.units[sequel.target].status == "staggered"
    return ["React to Contact", *["Fix and Finish"] * felled]


def save_need(table: Table, save: Save) -> int:
    """Zero if the unit cannot save."""
    standing = table.units[save.unit].status == "standing"
    return (save.need or table.profile(save.unit).save) if standing else 0


def roll_save(play: Play, save: Save) -> None:
    name, side, need = save.unit, side_of(save.unit), save_need(play, save)
    if not play.units[name].present:
        return None
    if play.imagining and need and not save.dice:
        play.state.imagined += ((name, *odds.saving(need, save.modifier)),)
        return None
    if not save.warned and play.has(name, "S-Vest"):
        play.next(replace(save, warned=True))
        return offer_window(play, "hit", side, "Front Towards Enemy")
    if need and not save.dice:
        save = replace(save, dice=play.roll(2, f"{name}'s save"))
        play.next(save)
        total = sum(save.dice) + save.modifier
        if need <= total < CERTAIN:
            offer_window(play, "saved", side, "Pile of Little Arms")
        elif save.obstructed and total < need <= total + play.rules.cards["Break Contact"].amount:
            offer_window(play, "failed", side, "Break Contact")
        return None
    total = sum(save.dice) + save.modifier
    passed = need and total >= min(need, CERTAIN)
    if need:
        word = "failed" if not passed else "unharmed" if total >= CERTAIN or save.steady else "saved"
        cue = Cue("dice", (play.units[name].at,), save.dice, word)
        play.say(
            f"{name} rolls {sum_of(save.dice, save.modifier)} to save, needing {need}: {word}.",
            "BPR-C05",
            cue,
        )
    elif play.units[name].status == "staggered":
        play.say(f"{name} is staggered, and fails its save.", "BPR-C06")
    if passed:
        if total < CERTAIN and not save.steady:
            stagger(play, name, "BPR-C05")
    elif play.has(name, "Unflinching"):
        play.units[name].doomed = True
        play.say(f"{name} is Unflinching, and fights on until the end of Finishing.", "BPR-C29")
    else:
        if save.rigged:
            play.next(Burst(play.units[name].at, play.numbers.burst, f"{name}'s S-vest"))
        kill(play, name, save.by)


def stagger(play: Play, name: str, rule: str) -> None:
    again = play.units[name].status == "staggered"
    play.units[name].status = "staggered"
    play.say(f"{play.title(name)} {'stays' if again else 'is'} staggered.", rule)


def kill(play: Play, name: str, by: str = "") -> None:
    play.next(Fall(name, by))
    if by and may_hold(play, side_of(name), "Save the Last Bullet") and can_shoot(play, name, by):
        play.next(Window("dying", (side_of(name),)))


def fall(play: Play, step: Fall) -> None:
    unit = play.units[step.unit]
    if unit.present:
        unit.status, unit.tokens, unit.doomed = "dead", 0, False
        play.say(f"{play.title(step.unit)} is killed.", "BPR-C05")
