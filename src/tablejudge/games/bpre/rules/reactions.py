"""Immediate Actions: the shots that interrupt a move."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from tablejudge.core.events import Seat
from tablejudge.games.bpre.model.measure import SLACK, TICKS, Point, range_to, split, ticks
from tablejudge.games.bpre.model.orders import PASS, Order, Path
from tablejudge.games.bpre.model.state import SEATS, Activation, Phase, Tick, Which, side_of
from tablejudge.games.bpre.rules.actions import has_token_room, require_boost, require_token_room
from tablejudge.games.bpre.rules.attacks import Boost, declare, roll_count, rolls
from tablejudge.games.bpre.rules.hands import ASKED_ANYWAY, CardRule, held, may_hold, require_card, spend
from tablejudge.games.bpre.rules.movement import advance
from tablejudge.games.bpre.rules.standing import HOLD_FIRE, NO_TURN_CARDS
from tablejudge.games.bpre.rules.step import Play, Step, allowed, require
from tablejudge.games.bpre.rules.windows import Window, may_answer


class Span(Struct, frozen=True, forbid_unknown_fields=True):
    """The ticks of a path over which a unit sees the mover in one way."""

    unit: str
    first: Tick
    last: Tick
    sight: Which


class ReactionCard(CardRule):
    """A card with which a unit reacts in place of taking an ACT token."""

    phase: ClassVar[Phase]

    def check(self, play: Play, name: str) -> None: ...


class React(Step, frozen=True):
    """The other side may shoot at the mover, anywhere on the stretch of its path that is in sight."""

    rules = ("BPR-C12", "BPR-12", "BPR-13", "BPR-14", "BPR-15", "BPR-H11")
    path: Annotated[Path, Meta(min_length=1)]
    spans: tuple[Span, ...]

    def span_at(self, order: Order) -> tuple[Span | None, int]:
        """With no place named, a unit reacts at its first chance."""
        own = [span for span in self.spans if span.unit == order.unit]
        tick = round(order.at * TICKS) if order.at is not None else own[0].first if own else 0
        return next((span for span in own if span.first <= tick <= span.last), None), tick

    def asked(self, play: Play) -> list[Seat]:
        return [SEATS[1 - play.state.acting]]

    def options(self, play: Play, seat: Seat) -> Iterator[Order]:
        side = SEATS.index(seat)
        usual, without_token = ["", *held(play, side, Boost.cards)], held(play, side, ReactionCard.cards)
        for span in self.spans:
            cards = usual if has_token_room(play, span.unit, reacting=True) else without_token
            for tick, card in product(dict.fromkeys((span.first, span.last)), cards):
                if allowed(play, side, order := Order("react", span.unit, at=tick / TICKS, card=card)):
                    yield order
        yield PASS

    def check(self, play: Play, seat: Seat, order: Order) -> None:
        if order.verb == "pass":
            return
        require(order.verb == "react", "BPR-C12", "make an Immediate Action, or pass")
        active = play.active
        name, side = order.unit, 1 - side_of(active.unit)
        require(name and side_of(name) == side, "BPR-12", "only your own units can react")
        require(play.units[name].status == "standing", "BPR-15", f"{name} is staggered")
        require(name not in active.reacted, "BPR-C12", f"{name} has already reacted to this activation")
        if order.card:
            require_card(play, side, order.card)
            fits = order.card in Boost.cards or order.card in ReactionCard.cards
            require(fits, "BPR-C27", f"{order.card} does not go with a reaction")
        if card := ReactionCard.cards.get(order.card):
            card.check(play, name)
        else:
            require_token_room(play, name, reacting=True)
        span, tick = self.span_at(order)
        message = f'the path shown is {ticks(self.path) / TICKS:g}" long'
        require(0 <= tick <= ticks(self.path), "BPR-13", message)
        require(span, "BPR-14", f"{name} cannot see {active.unit} there")
        inches = range_to(play.units[name].at, split(self.path, tick)[0][-1])
        require(play.profile(name).need(inches - SLACK, 0), "BPR-15", f"{name} has no shot at that range")
        require_boost(order, roll_count(play, name, "reaction"))

    def apply(self, play: Play, seat: Seat, order: Order) -> None:
        active = play.active
        if order.verb == "pass":
            return advance(play, active, self.path, ticks(self.path))
        span, tick = self.span_at(order)
        assert span
        advance(play, active, self.path, tick)
        if order.card in ReactionCard.cards:
            spend(play, side_of(order.unit), order.card)
        active.offered, active.shaken, active.reacted = False, True, (*active.reacted, order.unit)
        shot = Order("react", order.unit, (active.unit,), card=order.card, numbers=order.numbers)
        play.next(reaction := Reaction(shot, span.sight))
        if may_answer(play, "reacted", side := side_of(active.unit), reaction):
            play.say(f"{play.title(order.unit)} declares an Immediate Action.", "BPR-12", order.unit)
            play.next(Window("reacted", (side,)))

    def prompt(self, play: Play, seat: Seat) -> str:
        mover = play.title(play.active.unit)
        if self.must_pass(play, seat):
            return f"{mover} is in sight, but only of units that cannot react. {ASKED_ANYWAY}"
        how = f"Choose a unit and a moment for an Immediate Action at {play.numbers.reaction}"
        return f"{mover} is in your sight. {how}, or hold fire."

    def label(self, play: Play, order: Order) -> str:
        return "Hold fire" if order.verb == "pass" else ""

    def standing_answer(self, play: Play, seat: Seat, standing: frozenset[str]) -> Order | None:
        spent = not any(has_token_room(play, span.unit, reacting=True) for span in self.spans)
        return PASS if HOLD_FIRE.name in standing or (spent and NO_TURN_CARDS.name in standing) else None


class Reaction(Step, frozen=True):
    """An Immediate Action that has been declared."""

    rules = ("BPR-C12",)
    order: Order
    sight: Which

    def run(self, play: Play) -> None:
        order = self.order
        if order.card not in ReactionCard.cards:
            play.units[order.unit].tokens += 1
        if rolls(play, Order("react", order.unit, order.targets), "reaction", self.sight):
            declare(play, order, "reaction", self.sight)

    def summary(self, play: Play) -> str:
        return f"{self.order.unit} is about to react."


def reactors(play: Play, active: Activation) -> list[str]:
    """Those who could react, for all that the mover's side knows."""
    side = 1 - side_of(active.unit)
    by_card = may_hold(play, side, *(n for n, c in ReactionCard.cards.items() if c.phase == play.state.phase))
    return [
        name
        for name in play.standing(side)
        if name not in active.reacted
        and not play.units[name].spent
        and (by_card or has_token_room(play, name, reacting=True))
    ]


def exposure(play: Play, active: Activation, path: Sequence[Point]) -> list[Span]:
    """The stretches of a path on which each unit could make an Immediate Action (BPR-14, BPR-15)."""
    names = reactors(play, active) if play.state.phase != "finishing" else []
    if not names:
        return []
    eyes = []
    for name in names:
        eye, profile = play.eye(name), play.profile(name)
        longest = (
            profile.ranges[len(profile.hit) - 1] if len(profile.hit) <= len(profile.ranges) else math.inf
        )
        eyes.append((*eye[:6], min(eye[6], longest)))
    start, watched = int(active.offered), play.seen.watched(eyes, path, active.unit)
    return [
        Span(name, max(start, first), last, sight)
        for name, runs in zip(names, watched, strict=True)
        for first, last, sight in runs
        if last >= start
    ]


def stretches(spans: Sequence[Span]) -> list[tuple[int, int]]:
    """The first and last tick of each unbroken stretch on which anyone could react."""
    merged: list[tuple[int, int]] = []
    for first, last in sorted((span.first, span.last) for span in spans):
        if merged and first <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(merged[-1][1], last)
        else:
            merged.append((first, last))
    return merged
