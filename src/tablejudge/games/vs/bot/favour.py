"""Whether an effect is good or bad for a thing that it chooses, read from what it goes on to do to it."""

from tablejudge.games.vs.language.meaning import (
    Act,
    AddCounters,
    Amount,
    Apply,
    Bonus,
    Borrowed,
    Bound,
    Calculated,
    Change,
    Choose,
    Controller,
    Draw,
    Endurance,
    Every,
    LosePowers,
    Move,
    Node,
    RemoveCounters,
    Rule,
    Things,
    nodes,
)

_HARMFUL = (
    "stun", "KO", "exhaust", "discard", "replace", "negate", "remove from the attack", "hunt", "lose",
)  # fmt: skip
_HELPFUL = ("ready", "recover", "power-up", "turn face down", "make an attacker", "make the defender", "win")
_WELCOME_BANS = ("be attacked", "be stunned", "be KO'd", "be targeted", "take stun loss", "lose")
_NEARNESS = {"removed": 0, "pile": 1, "bottom": 1, "deck": 2, "top": 3, "resource": 3, "hand": 4}
_IN_PLAY = 5
"""How near each place is to being of use. A move helps if it brings a card nearer."""
_USUAL = 3
"""What a deed counts for, beside a point of ATK or DEF."""


def is_harmful(choose: Choose, *rest: object) -> bool:
    """`rest` is what follows the choice. Something done to a player that is not plainly a gift is harm."""
    zones = choose.things.zones if isinstance(choose.things, Every) else ()
    names, total = {choose.name}, 0
    for node in nodes((choose.then, rest)):
        if _is_among(_subject(node), names):
            total += _favour(node, zones[0] if zones else "deck")
            if name := getattr(node, "name", ""):
                names.add(name)
    return total < 0 or (not total and zones == ("players",))


def _subject(node: Node) -> Things | None:
    match node:
        case Act() | Move() | AddCounters() | RemoveCounters():
            return node.things
        case Draw() | Endurance():
            return node.player
        case Apply(ability=Change() as change):
            return change.things
    return None


def _is_among(things: Things | None, names: set[str]) -> bool:
    if isinstance(things, Every | Controller):
        return _is_among(things.among if isinstance(things, Every) else things.of, names)
    return isinstance(things, Bound) and things.name in names


def _favour(node: Node, zone: str) -> int:
    match node:
        case Act(verb=verb):
            return _USUAL * ((verb in _HELPFUL) - (verb in _HARMFUL))
        case Move(enters="taken") | RemoveCounters() | Apply(ability=Borrowed() | LosePowers()):
            return -_USUAL
        case Move(to=place) if zone == "play" and place not in _NEARNESS:
            return -_USUAL if node.whose or place == "visible" else 1
        case Move(to=place):
            return _USUAL * (_NEARNESS.get(place, _IN_PLAY) - _NEARNESS.get(zone, _IN_PLAY))
        case AddCounters(kind=kind):
            return -1 if kind.startswith("-") else 1
        case Apply(ability=Bonus() as bonus):
            return _rough(bonus.amount) if bonus.how == "add" else 0
        case Apply(ability=Rule() as rule):
            welcome = rule.deed in _WELCOME_BANS or rule.deed == "be attacked hidden"
            return 1 if rule.allowed != welcome else -1
        case Apply(ability=what) | (Endurance() as what):
            return -1 if getattr(what, "how", "") in ("lose", "forbid", "pay") else 1
    return 1


def _rough(amount: Amount) -> int:
    if isinstance(amount, Calculated) and amount.operation == "times":
        return _rough(amount.left) * _rough(amount.right)
    return amount if isinstance(amount, int) else 2
