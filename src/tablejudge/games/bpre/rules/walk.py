"""Carrying out a move, from each thing that happens on the way to the next."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, TypeAlias, get_args

from tablejudge.games.bpre.model.measure import BASE, DOOR, LOW, TICKS, Point, split, ticks
from tablejudge.games.bpre.model.orders import Order
from tablejudge.games.bpre.model.state import ASSAULTER, DEFENDER, SEATS, Activation, side_of
from tablejudge.games.bpre.rules import saves
from tablejudge.games.bpre.rules.actions import ATTACKS, DoorCard, act, check_action, use_door
from tablejudge.games.bpre.rules.attacks import Boost
from tablejudge.games.bpre.rules.fires import LineFires
from tablejudge.games.bpre.rules.hands import require_card, spend
from tablejudge.games.bpre.rules.movement import activation, advance, finish, refusal
from tablejudge.games.bpre.rules.reactions import React, exposure, stretches
from tablejudge.games.bpre.rules.step import Cue, Play, Step, sum_of

Halt: TypeAlias = Literal["climb", "line", "pause", "door", "end"]
"""What can stop a mover. Of two at the same tick, the earlier here comes first."""


class Walk(Step, frozen=True):
    """The active unit goes on with what its player intends."""

    rules = ("BPR-C09", "BPR-C10", "BPR-C11", "BPR-16", "BPR-H14")

    def run(self, play: Play) -> None:
        active = play.state.active
        if not active or play.units[active.unit].status != "standing":
            return None
        path = (play.units[active.unit].at, *active.path)
        stop, what, door = _halt(play, active, path)
        head = split(path, stop)[0]
        if spans := sorted(exposure(play, active, head), key=lambda span: span.first):
            end = stretches(spans)[0][1]  # the rest of the path stays secret (BPR-H11)
            return play.next(React(split(head, end)[0], tuple(s for s in spans if s.first <= end)), self)
        advance(play, active, head, stop)
        active.shaken &= what == "climb"
        if what == "end":
            active.path = ()
            _arrive(play, active)
        elif what != "pause":
            play.next(self)
            _meet(play, active, what, door)


def _line_tick(play: Play, path: Sequence[Point]) -> int | None:
    """When a base on the path first touches the next Phase Line."""
    lines, gone = play.rules.mission.lines[play.state.reached :], 0.0
    for a, b in pairwise((path[0], *path)) if lines else ():
        if b[0] >= (x := lines[0].x - BASE) - 1e-3:
            share = max(0, min(1, (x - a[0]) / (b[0] - a[0]))) if b[0] > a[0] else 0
            return min(ticks(path), math.ceil((gone + share * math.dist(a, b)) * TICKS - 0.01))
        gone += math.dist(a, b)
    return None


def _halt(play: Play, active: Activation, path: Sequence[Point]) -> tuple[int, Halt, str]:
    """The next tick at which something happens to the mover, what it is, and the door if it is one."""
    contacts = play.ground.contacts(path)
    halts: list[tuple[int, Halt, str]] = [
        (max(0, first - 1), "door", play.rules.pieces[i].name)
        for first, _, kind, i in contacts
        if kind == DOOR
    ]
    far_side = 0 if active.climbing else None
    for first, last, kind, _ in contacts:
        if kind == LOW and (far_side is None or first <= far_side):
            far_side = max(far_side or 0, last + 1)
    if far_side is not None and not active.climbed:
        halts.append((min(far_side, ticks(path)), "climb", ""))
    if side_of(active.unit) == ASSAULTER and (tick := _line_tick(play, path)) is not None:
        halts.append((tick, "line", ""))
    if active.shaken and active.path and play.ground.room(path[:1], active.unit)[0]:
        halts.append((0, "pause", ""))
    halts.append((ticks(path), "end", ""))
    return min(halts, key=lambda halt: (halt[0], get_args(Halt).index(halt[1]), halt[2]))


def _meet(play: Play, active: Activation, what: Halt, door: str) -> None:
    state, name = play.state, active.unit
    if what == "climb":
        active.climbing, active.climbed = False, True
        dice, need = play.roll(2, f"{name}'s crossing"), play.numbers.climb
        over = sum(dice) >= need
        cue = Cue("dice", (play.units[name].at,), dice, "over" if over else "stumbles")
        text = f"{name} crosses the cover and rolls {sum_of(dice)}, needing {need}."
        play.say(text, "BPR-C11", name, cue=cue)
        if not over:
            saves.stagger(play, name, "BPR-C11")
    elif what == "line":  # BPR-28
        play.say(f"{play.title(name)} reaches Phase Line {state.reached + 1}.", "BPR-H14", name)
        play.next(LineFires(DEFENDER, state.reached), LineFires(ASSAULTER, state.reached))
        state.reached += 1
    else:
        use_door(play, active, door)
        active.offered = False


def _arrive(play: Play, active: Activation) -> None:
    """The mover has reached the end of its path, and any reactions are over (BPR-16)."""
    order, unit, side = active.then, play.units[active.unit], side_of(active.unit)
    faces = [face for face in (active.face, order and order.face) if isinstance(face, int)]
    active.face = active.then = None
    if order and order.verb != "done":
        if lapsed := refusal(lambda: _check_again(play.reading(), order, active)):
            if play.log:
                text = f"The rest of the order lapses: {lapsed.message}."
                about = dict.fromkeys(filter(None, (order.unit, *order.targets, order.door)))
                play.log.tell(SEATS[side], text, lapsed.rule, about=about)
        else:
            if order.card in DoorCard.cards and not active.free_door:
                spend(play, side, order.card)
                active.free_door = True
            act(play, order, active)
    if faces and not (order and order.verb in ATTACKS):
        unit.facing = faces[-1]
    if order and order.verb in ("done", "frag"):
        finish(play)


def _check_again(play: Play, order: Order, active: Activation) -> None:
    if order.card in Boost.cards or (order.card in DoorCard.cards and not active.free_door):
        require_card(play, side_of(order.unit), order.card)
    check_action(play, order, activation(play, order))
