"""Sentences that the grammar can put together, but that could not do what they say."""

from typing import get_args

from msgspec.structs import astuple

from tablejudge.games.vs.language.meaning import (
    SELF,
    Act,
    Apply,
    Bonus,
    Bound,
    Choose,
    Compare,
    Count,
    During,
    Event,
    Every,
    ForEach,
    Is,
    Move,
    Node,
    Power,
    Repeat,
    Replaceable,
    Replacement,
    Rule,
    Trigger,
    Typed,
    Zone,
    nodes,
)
from tablejudge.games.vs.language.words import Stopped

_ZONES_FOR: dict[str, set[Zone]] = {
    **{verb: {"play"} for verb in ("stun", "exhaust", "ready", "recover", "power-up")},
    "discard": {"hand"},
    "search": {"deck", "hand", "pile", "row", "removed"},
}
_ROWS = (Is("front row"), Is("support row"))
_LOOPS = (Every, ForEach, Repeat)
_MOST_NESTED = 4
"""Each one inside another multiplies the time that it takes."""


def check(tree: object) -> None:
    """Raises `Stopped` at the first part that makes no sense."""
    found = nodes(tree)
    if sum(isinstance(node, _LOOPS) for node in found) > _MOST_NESTED and _nesting(tree) > _MOST_NESTED:
        raise Stopped("each")
    for node in found:
        if type(node) is not Bound and (word := _senseless(node)):
            raise Stopped(word)


def _nesting(part: object) -> int:
    parts = astuple(part) if isinstance(part, Node) else part if isinstance(part, tuple) else ()
    return isinstance(part, _LOOPS) + max(map(_nesting, parts), default=0)


def _senseless(node: Node) -> str:
    match node:
        case Choose(random=True) if node.least != node.most:
            return "random"
        case Choose(things=Every(noun="", zones=("play",), among=None), then=Act(verb="reveal")):
            return "reveal"
        case Choose(things=Every(zones=zones), then=Act(verb=verb)) if zones and verb in _ZONES_FOR:
            return verb if _ZONES_FOR[verb].isdisjoint(zones) else ""
        case Power() if _takes_equipment(node):
            return "control"  # it would need a wearer
        case Act(verb="search") if node.things == SELF:
            return "search"
        case Compare() if node.left == node.right:
            return "its"
        case Count(things=Every(noun="card", zones=(), among=None)):
            return "card"
        case Replacement() if node.event.happens not in get_args(Replaceable):
            return "would"
        case Rule(deed="play" | "recruit") if During in map(type, nodes(node.condition)):
            counted = {one.happens for one in nodes(node.condition) if isinstance(one, Event)}
            return "during" if counted & {"plays", "recruits"} else ""  # the count is of the whole turn
        case Event():
            return _never_happens(node)
        case Trigger() if any(event.happens in ("plays", "recruits") for event in node.events):
            return _misuses_the_card(node)
    return ""


def _takes_equipment(power: Power) -> bool:
    targets = [one for one in power.choices if isinstance(one, Choose)]
    gear = [Bound(one.name) for one in targets if getattr(one.things, "noun", "") == "equipment"]
    return any(isinstance(one, Move) and one.enters == "taken" and one.things in gear for one in power.effect)


def _never_happens(event: Event) -> str:
    subject, other = (getattr(things, "tests", ()) for things in (event.subject, event.other))
    if event.happens == "enters play" and Typed("location") in subject:
        return "enters"  # a resource enters play face down
    if event.happens == "enters the pile" and event.subject == Every(zones=()):
        return "card"  # only objects are seen to enter it
    if event.happens == "plays" and Typed("character") in other:
        return "play"
    return "row" if event.happens == "recruits" and any(row in other for row in _ROWS) else ""


def _misuses_the_card(trigger: Trigger) -> str:
    """What has just been played or recruited is a card: not an effect, and not yet a character."""
    card = Bound(f"{trigger.name} other")
    for node in nodes(trigger.power):
        match node:
            case Act(verb="negate", things=things) | Apply(ability=Bonus(things=things)) if things == card:
                return "it"
    return ""
