"""Intervention cards that are played by themselves: in a window, or by the active unit."""

import math

from msgspec.structs import replace

from tablejudge.games.bpre import attacks, maneuver
from tablejudge.games.bpre.blasts import require_off_walls
from tablejudge.games.bpre.hands import BOOSTS, holds, offer_window, require_card, spend
from tablejudge.games.bpre.measure import BASE, HAIR, TOUCH, Point, bearing, spelt
from tablejudge.games.bpre.orders import Order
from tablejudge.games.bpre.state import (
    SIDES,
    Activation,
    Declared,
    Fall,
    Reaction,
    Save,
    Sequel,
    Shot,
    Window,
    side_of,
)
from tablejudge.games.bpre.table import Cue, Play, Table, require

ON_A_FRAG = ("Course of Action", "Return to Sender", "Hell Is for Heroes")
HELP_UP = "3 Second Rule"
_AT = {
    "turn": "Time Table",
    "reacted": "Shoot First, Hit First",
    "rolled": "Hasty Ambush",
    "hit": "Front Towards Enemy",
    "failed": "Break Contact",
    "saved": "Pile of Little Arms",
    "dying": "Save the Last Bullet",
}


def subject(table: Table) -> int:
    """Where on the stack the step lies that the open window is about."""
    stack = table.state.stack
    return next((i for i in reversed(range(len(stack))) if not isinstance(stack[i], Window | Declared)), -1)


def coming_rolls(table: Table) -> list[Shot]:
    shots = []
    for step in table.state.stack[subject(table) :: -1]:
        if not isinstance(step, Shot):
            break
        shots.append(step)
    return shots


def fitting(table: Table, window: Window, side: int) -> list[str]:
    """The cards that would fit this window, whoever holds them."""
    if window.moment in _AT:
        return [_AT[window.moment]]
    step = table.state.stack[subject(table)]
    if isinstance(step, Sequel):
        return attacks.sequel_cards(table, step)
    assert isinstance(step, Shot)
    if side_of(step.unit) == side:
        return list(BOOSTS)
    return attacks.hindrances(table, coming_rolls(table))


def answers(table: Table, window: Window, side: int) -> list[Order]:
    found = []
    for card in fitting(table, window, side):
        numbers: list[tuple[int, ...]] = [()]
        if window.moment == "turn":
            numbers = [(n,) for n in (1, -1) if 1 <= table.state.turn + n <= table.rules.mission.turns]
        elif window.moment == "aimed" and card != "Defilade" and len(shots := coming_rolls(table)) > 1:
            numbers = [(n + 1,) for n in range(len(shots))]
        found += [Order("play", card=card, numbers=n) for n in numbers if holds(table, side, card)]
    return found


def check_answer(table: Table, window: Window, side: int, order: Order) -> None:
    require_card(table, side, order.card)
    offered = [answer for answer in answers(table, window, side) if answer.card == order.card]
    require(offered, "BPR-C27", f"{order.card} cannot be played at this moment")
    rule = "BPR-20" if window.moment == "aimed" else "BPR-C27"
    require(order in offered, rule, f'say which, as in "{offered[0]}"')


def answer(play: Play, window: Window, side: int, order: Order) -> None:
    """Cards resolve as they are declared (BPR-17) or, if sealed, once both sides have answered (BPR-H10)."""
    asked = tuple(other for other in window.asked if other != side)
    declared = [*window.sealed, *[(side, order)] * (order.verb == "play")]
    if asked and play.rules.settings.sealed:
        return play.next(Window(window.moment, asked, tuple(declared)))
    if asked:
        play.next(Window(window.moment, asked))
    elif play.rules.settings.sealed or window.moment == "reacted":
        play.chance.peek()
    if window.moment == "survived" and not declared:
        play.state.stack.pop()
    while len(declared) == 2:
        dice = [play.roll(1, f"the {SIDES[who]}'s roll-off")[0] for who in (0, 1)]
        first = int(dice[1] > dice[0])
        outcome = "roll again" if dice[0] == dice[1] else f"the {SIDES[first]} goes first"
        play.say(
            f"Both declare a card. Assaulter rolls {dice[0]} and Defender {dice[1]}: {outcome}.", "BPR-18"
        )
        if dice[0] != dice[1]:
            declared.sort(key=lambda each: each[0] != first)
            break
    play.next(*(Declared(*each) for each in declared))


def resolve(play: Play, declared: Declared) -> None:
    state, side, order = play.state, declared.side, declared.order
    card, index, amount = order.card, subject(play), play.rules.cards[order.card].amount
    spend(play, side, card)
    if card == "Time Table":
        state.turn = min(max(1, state.turn + order.numbers[0]), play.rules.mission.turns)
        return play.say(f"The turn counter now shows {state.turn}.", "BPR-C27")
    match state.stack[index]:
        case Shot() if card == "Defilade":
            for n, shot in enumerate(coming_rolls(play)):
                state.stack[index - n] = attacks.in_defilade(play, shot)
        case Shot():
            n = (order.numbers or (1,))[0] - 1
            state.stack[index - n] = attacks.boosted(play, coming_rolls(play)[n], card)
        case Save() as save:
            state.stack[index] = replace(
                save,
                modifier=save.modifier + amount,
                rigged=save.rigged or card == "Front Towards Enemy",
                steady=card == "Pile of Little Arms",
            )
            if card == "Break Contact":
                offer_window(play, "saved", side, "Pile of Little Arms")
        case Fall(unit, by):
            play.say(f"{unit} fires as it falls. This is not an Immediate Action.", "BPR-27")
            attacks.grant(play, unit, by)
        case Sequel(unit, target):
            del state.stack[index]
            attacks.grant(play, unit, target)
        case Reaction(reaction):
            del state.stack[index - 1 :]  # the reaction, and the rest of the move
            mover = play.units[reaction.targets[0]]
            play.say(f"{reaction.unit}'s Immediate Action is void.", "BPR-C27")
            mover.facing = bearing(mover.at, play.units[reaction.unit].at)
            maneuver.finish(play)
            if attacks.can_shoot(play, reaction.targets[0], reaction.unit, turning=True):
                attacks.grant(play, reaction.targets[0], reaction.unit, turning=True)


def frag_underfoot(table: Table, name: str) -> Point | None:
    return next((at for at in table.state.frags if math.dist(at, table.units[name].at) <= BASE + HAIR), None)


def check_own(table: Table, side: int, order: Order) -> None:
    active, card = table.state.active, order.card
    require_card(table, side, card)
    fits = active and table.state.phase == "maneuver" and card in (*ON_A_FRAG, HELP_UP)
    require(fits, "BPR-C27", f"{card} cannot be played by itself at this moment")
    assert active
    name = active.unit
    if card == HELP_UP:
        friend = order.unit
        down = friend and side_of(friend) == side and table.units[friend].status == "staggered"
        require(
            down and table.apart(name, friend) <= 2 * BASE + TOUCH,
            "BPR-C27",
            f"name a staggered friend that {name} touches",
        )
        return require(not active.attacked, "BPR-C27", f"{name} has already attacked")
    frag = frag_underfoot(table, name)
    require(frag, "BPR-C27", f"{name} is not standing on a frag")
    if frag and card == "Return to Sender":
        reach = table.rules.cards[card].amount
        near = len(order.points) == 1 and math.dist(frag, order.points[0]) <= reach + HAIR
        require(
            near and table.sees(name, order.points[0], turning=True),
            "BPR-C27",
            f'name a point in sight within {reach}" of the frag',
        )
        require_off_walls(table, order.points[0])


def play_own(play: Play, active: Activation, order: Order) -> None:
    state, name, card = play.state, active.unit, order.card
    spend(play, side_of(name), card)
    active.path, active.face, active.then = (), None, None
    if card == HELP_UP:
        friend = play.units[order.unit]
        friend.status, friend.tokens, friend.moved = "standing", max(1, friend.tokens), True
        play.say(f"{name} pulls {play.title(order.unit)} to its feet.", "BPR-C27")
        return maneuver.finish(play)
    frag = frag_underfoot(play, name)
    assert frag
    index = state.frags.index(frag)
    thrown = order.points if card == "Return to Sender" else ()
    state.frags = (*state.frags[:index], *thrown, *state.frags[index + 1 :])
    if thrown:
        play.say(
            f"{name} kicks the frag to {spelt(thrown[0])}.",
            "BPR-C27",
            Cue("shot", (frag, *thrown), caption="frag"),
        )
    elif card == "Course of Action":
        play.next(Fall(name))
    else:
        active.left, active.attacks, active.card = float(play.rules.cards[card].amount), 0, card
