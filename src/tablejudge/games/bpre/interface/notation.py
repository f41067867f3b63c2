"""Reading orders as people type them."""

import re
from typing import Any, get_args

from msgspec.structs import replace

from tablejudge.core.caching import cached_on_rules
from tablejudge.core.errors import Unreadable, either, quote
from tablejudge.core.lists import fold
from tablejudge.core.notation import require_part_count, split_order
from tablejudge.games.bpre.model.measure import rounded
from tablejudge.games.bpre.model.orders import MOST_POINTS, Order, Verb
from tablejudge.games.bpre.model.pack import Rules
from tablejudge.games.bpre.model.state import side_of
from tablejudge.games.bpre.rules import movement
from tablejudge.games.bpre.rules.activations import activating
from tablejudge.games.bpre.rules.step import Play, check_order

_VERBS: dict[str, Any] = {verb: verb for verb in get_args(Verb) if verb != "answer"} | {
    "go": "move", "attack": "shoot", "fire": "shoot", "throw": "frag", "end": "done", "turn": "face",
    "deploy": "ready", "ia": "react", "hold": "pass",
}  # fmt: skip
_WINDS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
_COMPASS = {wind: 45 * index for index, wind in enumerate(_WINDS)}
_NUMBER = r"[-+]?(?:\d{1,3}(?:\.\d{0,6})?|\.\d{1,6})"
_TOKEN = re.compile(
    rf"""[\s,>:]*(?:-(?![\d.])>?\s*)?(?:
    \(?(?P<x>{_NUMBER})\s*,\s*(?P<y>{_NUMBER})\)? | door\s*(?P<door>\d{{1,3}}) | (?P<unit>[ad]\d{{1,3}})\b
    | at\s*(?P<at>{_NUMBER})(?!\s*,|[\d.])"? | fac(?:e|ing)\s*(?P<face>{_NUMBER})
    | (?P<number>[-+]?\d{{1,3}})\b | (?P<word>[a-z]+(?:-[a-z]+)?) | $)""",
    re.X,
)
_FILLER = {"with", "to", "at", "on", "and", "via", "roll", "specials", "best", "face", "facing", "fire"}
_FIELDS = {
    "move": "unit points face", "done": "unit face", "face": "unit face", "place": "unit points face",
    "shoot": "unit targets points face numbers", "launch": "unit points numbers", "frag": "unit points",
    "glint": "unit targets points", "open": "unit door", "close": "unit door", "breach": "unit door",
    "react": "unit at numbers", "play": "unit points numbers", "share": "numbers", "aim": "points",
    "look": "unit points face", "strike": "unit", "detonate": "unit", "sabotage": "unit",
}  # fmt: skip
_MOST_PARTS = 60

WORDS = tuple(_VERBS)


@cached_on_rules()
def _card_names(rules: Rules) -> re.Pattern[str]:
    names = sorted(rules.cards, key=len, reverse=True)
    spellings = (r"[\W_]{0,3}".join(map(re.escape, re.findall(r"\w+", name.lower()))) for name in names)
    return re.compile(rf"\b(?:{'|'.join(filter(None, spellings))})\b")


def read(play: Play, side: int, text: str) -> list[Order]:
    """Parts are separated by semicolons or new lines."""
    parts = split_order(text.lower())
    require_part_count(parts, _MOST_PARTS, '"move A1 12,6" or "shoot A1 D2"')
    orders: list[Order] = []
    for part in parts:
        first, *rest = re.split(r"\bthen\b", part)
        last = orders[-1].unit if orders else play.state.active.unit if play.state.active else ""
        order = _order(play, first, last if last and side_of(last) == side else "", side)
        if len(rest) > 1:
            raise Unreadable('"then" takes one action; separate further steps with ";"')
        if rest:
            order = replace(order, then=_order(play, rest[0], order.unit, side))
        if first.split()[0] == "go":
            if orders:
                raise Unreadable('"go" finds its path from where things stand now, so it must come first')
            order = _routed(play, side, order)
        orders.append(order)
    return orders


def _routed(play: Play, side: int, order: Order) -> Order:
    check_order(play, side, replace(order, points=(), then=None))
    active = movement.activation(play, order)
    return replace(order, points=movement.route(play, active, order.points)) if active else order


def _order(play: Play, text: str, unit: str, side: int) -> Order:
    word, rest = (*re.split(r"(?<=[a-z])\b", text.strip(), maxsplit=1), "")[:2]
    if word not in _VERBS:
        verbs = either(["move", "go", "shoot", "react", "play", "done", "pass"])
        raise Unreadable(f"{quote(text.strip())} is not an order; begin with a word such as {verbs}")
    verb, card = _VERBS[word], ""
    if found := _card_names(play.rules).search(rest):
        card = next(name for name in play.rules.cards if fold(name) == fold(found[0]))
        rest = f"{rest[: found.start()]} {rest[found.end() :]}"
    fields = _fields(rest)
    names = fields.pop("names", ())
    implied = verb not in ("play", "strike", "look") and "unit" in _FIELDS.get(verb, "")
    if unit and implied and not (names and side_of(names[0]) == side):
        names = (unit, *names)
    fields |= {"unit": names[0]} if names else {}
    fields |= {"targets": names[1:]} if names[1:] else {}
    if verb in ("face", "done") and len(fields.get("numbers", ())) == 1:
        fields["face"] = fields.pop("numbers")[0] % 360
    if stray := [key for key in fields if key not in _FIELDS.get(verb, "").split()]:
        raise Unreadable(f'"{verb}" takes no {stray[0]}, in {quote(text.strip())}')
    if verb == "play" and not card:
        raise Unreadable(f"{quote(text.strip())} names no card")
    if len(fields.get("points", ())) > MOST_POINTS or any(abs(n) > 99 for n in fields.get("numbers", ())):
        raise Unreadable(f"an order may have at most {MOST_POINTS} points, and no number above 99")
    if verb == "face" and activating(play.state) and play.state.phase == "maneuver":
        verb = "move"  # turning on the spot is a maneuver (BPR-02)
    return Order(verb, card=card, **fields)


def _fields(text: str) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    position = 0

    def add(key: str, value: object) -> None:
        fields[key] = (*fields.get(key, ()), value)

    while position < len(text):
        token = _TOKEN.match(text, position)
        if not token or (token["word"] and fold(token["word"]) not in _FILLER | _COMPASS.keys()):
            raise Unreadable(f"{quote(text[position:].strip())} is not a unit, a point, a door or a card")
        position = token.end()
        if token["x"]:
            add("points", rounded(float(token["x"]), float(token["y"])))
        elif token["unit"]:
            add("names", token["unit"].upper())
        elif token["number"]:
            add("numbers", int(token["number"]))
        elif token["door"]:
            fields["door"] = f"door{int(token['door'])}"
        elif token["at"]:
            fields["at"] = round(float(token["at"]), 2)
        elif token["face"]:
            fields["face"] = round(float(token["face"])) % 360
        elif fold(token["word"] or "") in _COMPASS:
            fields["face"] = _COMPASS[fold(token["word"])]
    return fields
