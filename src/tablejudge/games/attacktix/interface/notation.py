"""Reading orders. Their parts are separated by semicolons, and a figure is named by its id, such as R1."""

import re
from math import dist, isfinite
from typing import Any, Literal, get_args

from msgspec.structs import replace

from tablejudge.core.errors import BadInput, Refusal, Unreadable, quote
from tablejudge.core.events import Seat
from tablejudge.core.lists import fold
from tablejudge.core.notation import resolve_name
from tablejudge.games.attacktix.model import aim, field
from tablejudge.games.attacktix.model.orders import (
    Act,
    ActVerb,
    Attack,
    AttackVerb,
    FigureVerb,
    LoneVerb,
    Move,
    MoveVerb,
    Order,
)
from tablejudge.games.attacktix.model.paths import between
from tablejudge.games.attacktix.model.physics.scene import Point
from tablejudge.games.attacktix.model.reports import read_report, spell_report
from tablejudge.games.attacktix.model.state import Figure, State
from tablejudge.games.attacktix.rules import attacks, moving, zones
from tablejudge.games.attacktix.rules.step import Play

MOST_POINTS = 24
_NUMBER = r"[-+]?(?:\d+\.?\d*(?:e[-+]?\d+)?|\.\d+|nan|inf(?:inity)?)"
_POINT = rf"({_NUMBER}),({_NUMBER})"
_AIM = re.compile(
    rf"(?:at (?P<target>.+?)|(?:facing )?(?P<facing>{_NUMBER}))(?: (?P<way>up|down) (?P<lift>{_NUMBER}))?"
    rf"(?: wind (?P<wind>{_NUMBER})%?)?"
)
_ALONE: dict[str, ActVerb] = {verb: verb for verb in get_args(LoneVerb)} | {"endturn": "end", "done": "end"}
_SYNONYMS = {"shoot": "fire", "swing": "strike", "clamp": "possess"}
_NO_FIGURE = (*_ALONE, "answer")
_VERBS = [v for v in get_args(Literal[MoveVerb, AttackVerb, ActVerb, "attack"]) if v not in _NO_FIGURE]
WORDS = (*_ALONE, *_SYNONYMS, *_VERBS)
_HINT = 'try "move R1 toward B2", "fire R1 at B2" or "end"'


def read(play: Play, seat: Seat, text: str) -> Order:
    """One part of an order."""
    if word := _ALONE.get(fold(text)):
        return Act(word)
    head, _, report = text.partition(":")
    first, _, rest = " ".join(head.replace("->", " ").split()).partition(" ")
    verb: Any = _SYNONYMS.get(first.lower(), first.lower())
    if verb == "call" and fold(rest) in ("red", "black"):
        return Act(verb, word=fold(rest))
    if verb not in _VERBS or verb == "call" or not rest:
        raise Unreadable(f"{quote(text)} is not an order; {_HINT}")
    figure, typed = _figure(play.state, rest, None if verb in ("push", "choose", "fell") else seat)
    rest = re.sub(r" ?, ?", ",", re.sub(r"[()]", " ", typed.lower())).strip()
    if verb in ("move", "fly", "push"):
        return _move(play, verb, figure, rest)
    if verb in ("fire", "strike", "turret", "attack"):
        verb = attacks.verb_of(play, figure) if verb == "attack" else verb
        return _attack(play, Attack(verb, figure.id), rest, report.strip())
    if verb in ("place", "turn") and re.fullmatch(_NUMBER, rest):
        return Act(verb, figure.id, number=_number(rest))
    if verb == "possess" and rest:
        return Act(verb, figure.id, _only(play.state, rest).id)
    if verb == "fell" and rest in ("", "white", "black"):
        return Act(verb, figure.id, rest.replace("black", ""))
    if verb == "substitute" and (found := re.fullmatch(r"(?:approved by ([\w .'-]{1,40}))?", typed, re.I)):
        return Act(verb, figure.id, f"approved by {found[1]}" if found[1] else "")
    if verb in (*get_args(FigureVerb), "place") and not rest:
        return Act(verb, figure.id)
    raise Unreadable(f"{quote(text)} is not an order; {_HINT}")


def _figure(state: State, text: str, seat: Seat | None = None) -> tuple[Figure, str]:
    """The figure that the text begins with, by id or by name, and the words after it."""
    words = text.split()
    if figure := state.figures.get(words[0].upper().rstrip(",")):
        return figure, " ".join(words[1:])
    for length in range(min(len(words), 6), 0, -1):
        named = [f for f in state.figures.values() if fold(f.name) == fold("".join(words[:length]))]
        preferred = lambda f: f.side == seat, lambda f: f.zone == "play"
        if named and (figure := resolve_name(named[0].name, named, lambda f: f.id, *preferred)):
            return figure, " ".join(words[length:])
    raise Unreadable(f"there is no figure {quote(text)}; name one by its id, such as R1")


def _only(state: State, text: str) -> Figure:
    figure, rest = _figure(state, text)
    if rest:
        raise Unreadable(f"{quote(rest)} makes no sense after {figure}")
    return figure


def _number(text: str) -> float:
    if not isfinite(number := float(text)) or abs(number) > 1000:
        raise Refusal("ATX-H01", f"{quote(text)} is not a place or an angle on this table")
    return round(number, 2) + 0.0


def _spot(state: State, text: str) -> Point:
    if found := re.fullmatch(_POINT, text):
        return _number(found[1]), _number(found[2])
    figure = _only(state, text)
    if fault := zones.zone_fault(figure):
        raise fault
    return figure.at


def _move(play: Play, verb: MoveVerb, figure: Figure, text: str) -> Move:
    if found := re.fullmatch(r"towards? (.+)", text):
        goal = play.rules.centre if found[1] in ("flag", "the flag") else _spot(play.state, found[1])
        # Where it cannot set out at all, a small step in that direction draws the refusal that says why.
        nudge = field.rounded(between(figure.at, goal, 0.2 / max(dist(figure.at, goal), 0.2)))
        return moving.toward(play, figure, goal, verb) or Move(verb, figure.id, (nudge,))
    points = [word for word in text.split() if word not in ("to", "via", "then", "-")]
    if not points or not all(re.fullmatch(_POINT, point) for point in points):
        raise Unreadable(f'give a path as points, as in "{verb} {figure.id} 17,6 18,9", or say "toward" what')
    if len(points) > MOST_POINTS:
        raise Refusal("ATX-H01", f"a path has at most {MOST_POINTS} points")
    return Move(verb, figure.id, tuple(_spot(play.state, point) for point in points))


def _attack(play: Play, bare: Attack, text: str, report: str) -> Attack:
    paid, text = text.endswith("paid"), text.removesuffix("paid").strip()
    if report:
        try:
            return replace(bare, paid=paid, report=spell_report(*read_report(play.state, report)))
        except BadInput as error:
            raise Unreadable(str(error)) from None
    if not (found := _AIM.fullmatch(text)):
        start = f"{bare.verb} {bare.figure}"
        how = f'"{start}: B1 white, B2"' if play.rules.toys else f'"{start} at B1" or "{bare}"'
        raise Unreadable(f"say more of the attack, as in {how}")
    lift = _number(found["lift"] or "0") * (-1 if found["way"] == "down" else 1) + 0.0
    wind = _number(found["wind"] or "100")
    if found["facing"]:
        return Attack(bare.verb, bare.figure, "", _number(found["facing"]), lift, wind, paid)
    if not found["lift"] and not re.fullmatch(_POINT, found["target"]):
        return Attack(bare.verb, bare.figure, _only(play.state, found["target"]).id, wind=wind, paid=paid)
    spot, origin = _spot(play.state, found["target"]), aim.origin(play.rules, play.state, bare)
    if field.off_centre(play.rules, spot) > play.rules.middle:
        size = play.rules.size
        raise Refusal("ATX-H01", f"{spot[0]:g},{spot[1]:g} is off the table, which is {size:g} tix across")
    weapon = play.rules.pack.weapons.get(aim.weapon_name(play.rules, play.state, bare))
    if weapon and not found["lift"]:
        lift = aim.best_lift(weapon, dist(origin, spot), play.kind(play.state.figures[bare.figure]).build)
    return Attack(bare.verb, bare.figure, "", round(field.bearing(origin, spot), 2), lift, wind, paid)
