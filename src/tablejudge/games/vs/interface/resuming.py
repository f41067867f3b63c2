"""The steps that an effect has left, if all that is known is how many instructions it has carried out."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from tablejudge.games.vs.language.meaning import (
    OPPONENT,
    Act,
    Both,
    Bound,
    ByHand,
    Choose,
    ChooseWords,
    Every,
    ForEach,
    If,
    Instruction,
    Instructions,
    May,
    Not,
    Points,
    Power,
    Related,
    RemoveCounters,
    Uncover,
)
from tablejudge.games.vs.model.state import PLAYERS, Count, Link, Side
from tablejudge.games.vs.rules.changes import links
from tablejudge.games.vs.rules.effects.chain import Announce, Played, Resolved
from tablejudge.games.vs.rules.effects.questions import CarryOut, ChooseThings, ChooseWord, Decide
from tablejudge.games.vs.rules.effects.running import Do
from tablejudge.games.vs.rules.effects.verbs import ChooseCounter
from tablejudge.games.vs.rules.step import Step


class Progress(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """`at` is the target, cost or instruction that an effect has reached in its `stage`."""

    stage: Literal["targets", "costs", "ready", "resolving"] = "targets"
    at: Count = 0
    picks: Count = 0
    """How many things it has been done to already. `picked` has those in play."""
    picked: Annotated[tuple[Count, ...], Meta(max_length=1_000)] = ()
    owed: Annotated[tuple[tuple[Count, Side], ...], Meta(max_length=100)] = ()
    """For each counter still to be removed, the object and who chooses its kind."""


class _Point(Struct):
    """An instruction and what follows it. In "each player", `each` names the loop and says whose turn."""

    instruction: Instruction
    rest: Instructions
    each: tuple[str, int] | None


def remaining_steps(link: Link, power: Power, done: Progress, decider: int) -> list[Step] | None:
    """None if the power has no such question, or if it cannot be told which one is meant."""
    costs = tuple(cost for cost in power.costs if not isinstance(cost, Points))  # they were paid first
    if link.stage == "ready":
        return []
    if link.stage == "targets":
        choose, costs = power.choices[done.at], () if link.kind == "power-up" else costs
        assert isinstance(choose, Choose)
        later = power.choices[done.at + 1 :]
        return [Played(link.id), *_do(costs), Announce(), *_do(later), ChooseThings(link.side, choose)]
    found, fewest, most, searched = [], 0, 0, False
    for point in _points(costs if link.stage == "costs" else power.effect, (), link.side, None):
        one = point.instruction
        host = getattr(getattr(one, "then", one), "to", "") == "worn"
        if fewest <= done.at - bool(done.owed) <= most + host and _asks(one, bool(done.owed)):
            found.append(point)
        searched |= isinstance(one, Act) and one.verb == "search"
        implied = searched and (getattr(one, "to", "") == "hand" or getattr(one, "verb", "") == "reveal")
        if not (isinstance(one, Uncover) or (isinstance(one, Choose) and one.then)):
            fewest, most = fewest + (not implied) + host, most + 1 + host
    if len(found) != 1:
        return None
    [point] = found
    if point.each:
        links.bind(link, point.each[0], (PLAYERS[point.each[1]].id,))
    end = Played(link.id) if link.stage == "costs" else Resolved(link.id)
    return [end, *_do(point.rest), *_questions(link, point.instruction, done, decider)]


def _do(instructions: Instructions) -> list[Step]:
    return [Do(instructions)] if instructions else []


def _points(
    instructions: Instructions, after: Instructions, side: int, each: tuple[str, int] | None
) -> Iterator[_Point]:
    """In the order of the text. "Each player" counts twice, the effect's controller first."""
    for at, one in enumerate(instructions):
        rest = instructions[at + 1 :] + after
        if isinstance(one, ForEach) and one.things == Bound("players"):
            yield from _points(one.body, (replace(one, things=OPPONENT), *rest), side, (one.name, side))
            yield from _points(one.body, rest, side, (one.name, side ^ 1))
        else:
            yield _Point(one, rest, each)
            yield from _points(one.then, rest, side, each) if isinstance(one, May | If) else ()


def _asks(one: Instruction, for_counters: bool) -> bool:
    if for_counters:
        return isinstance(one, RemoveCounters)
    return isinstance(one, May | ChooseWords | ByHand) or (isinstance(one, Choose) and not one.random)


def _questions(link: Link, one: Instruction, done: Progress, side: int) -> list[Step]:
    if isinstance(one, RemoveCounters):
        owed = dict.fromkeys(reversed(done.owed))
        return [ChooseCounter(by, piece, done.owed.count((piece, by)), one.name) for piece, by in owed]
    if isinstance(one, May):
        return [Decide(side, one)]
    if not isinstance(one, Choose | ChooseWords):
        return [CarryOut(link.side)]
    links.bind(link, one.name, ())
    if isinstance(one, ChooseWords):
        return [ChooseWord(side, one)]
    if getattr(one.then, "onto", None) == Bound(one.name):  # it was asked of all, able to wear it or not
        one = replace(one, then=Act("look at", Bound(one.name)))
    acted_on = done.picks and getattr(one.then, "verb", one.then) not in ("reveal", None)
    if acted_on and isinstance(one.least, int) and isinstance(one.most, int):
        one = replace(one, least=max(0, one.least - done.picks), most=max(1, one.most - done.picks))
        if done.picked and isinstance(one.things, Every):
            again = Related("being", Both(tuple(Bound(f"#{number}") for number in done.picked)))
            one = replace(one, things=replace(one.things, tests=(*one.things.tests, Not(again))))
    return [ChooseThings(side, one)]
