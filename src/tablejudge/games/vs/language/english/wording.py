"""The English for each word of a meaning, and the little grammar that fits words together."""

from collections.abc import Iterable

from tablejudge.games.vs.language.meaning import (
    Deed,
    Happens,
    Place,
    PowerKind,
    Relation,
    Status,
    Time,
    Until,
    Verb,
    Zone,
)

LASTS: dict[Until, str] = {
    "attack": "this attack",
    "step": "this step",
    "phase": "this phase",
    "turn": "this turn",
    "next turn": "next turn",
    "game": "from now on",
}
ZONES: dict[Zone, str] = {
    "play": "play",
    "row": "resource row",
    "hand": "hand",
    "deck": "deck",
    "pile": "KO'd pile",
    "removed": "removed-from-game zone",
    "chain": "chain",
    "players": "game",
}
TIMES: dict[Time, str] = {
    "draw": "draw phase",
    "build": "build phase",
    "resource": "resource step",
    "recruit": "recruit step",
    "formation": "formation step",
    "combat": "combat phase",
    "attack": "attack step",
    "recovery": "recovery phase",
    "phase": "phase",
    "an attack": "attack",
    "a team attack": "team attack",
}
NOUNS: dict[Status, str] = {
    "character": "character",
    "equipment": "equipment",
    "resource": "resource",
    "player": "player",
    "attacker": "attacker",
    "defender": "defender",
    "team attacker": "team attacker",
}
ADJECTIVES: dict[Status, tuple[str, str]] = {
    "stunned": ("stunned", "non-stunned"),
    "exhausted": ("exhausted", "ready"),
    "hidden": ("hidden", "visible"),
    "face up": ("face-up", "face-down"),
    "public": ("face-up", "face-down"),
    "protected": ("protected", "unprotected"),
    "equipped": ("equipped", "unequipped"),
    "shifted": ("shifted", "non-shifted"),
    "unique": ("unique", "non-unique"),
    "active": ("active", "inactive"),
    "payment": ("payment", "non-payment"),
    "activated": ("activated", "non-activated"),
    "triggered": ("triggered", "non-triggered"),
    "recruit": ("recruit", "non-recruit"),
    "power-up": ("power-up", "non-power-up"),
    "newest": ("newest", "earlier"),
}
"""Each with its opposite."""
STATES: dict[Status, str] = {
    "front row": "is in a front row",
    "support row": "is in a support row",
    "boosted": "was boosted",
    "from hand": "was played from a hand",
    "from row": "was played from a resource row",
    "insane": "has an insane deck",
    "initiative holder": "has the initiative",
    "with an activated power": "has an activated power",
}
RELATIONS: dict[Relation, str] = {
    "being": "is",
    "adjacent to": "is adjacent to",
    "protecting": "is protecting",
    "protected by": "is protected by",
    "behind": "is behind",
    "attacking": "is attacking",
    "defending against": "is defending against",
    "in combat with": "is in combat with",
    "team attacking with": "is team attacking with",
    "equipped to": "is worn by",
    "equipped with": "is wearing",
    "in the row of": "is in the same row as",
    "in the column of": "is in the same column as",
    "in the area of": "is in the same kind of area as",
    "controlled by": "is controlled by",
    "owned by": "is owned by",
    "hunted by": "is hunted by",
    "targeting": "is targeting",
    "from": "is from",
}
EVENTS: dict[Happens, tuple[str, str, str]] = {
    "enters play": ("enters play", "entered play", "with"),
    "leaves play": ("leaves play", "left play", "with"),
    "enters the pile": ("goes from play to a KO'd pile", "went from play to a KO'd pile", "with"),
    "is KO'd": ("is KO'd", "was KO'd", "by"),
    "is recruited": ("is recruited", "was recruited", "by"),
    "attacks": ("attacks", "attacked", ""),
    "team attacks": ("team attacks", "team attacked", ""),
    "defends": ("defends", "defended", "against"),
    "is team attacked": ("is team attacked", "was team attacked", "by"),
    "enters combat": ("enters combat", "entered combat", "with"),
    "stuns": ("stuns", "stunned", ""),
    "is stunned": ("is stunned", "was stunned", "by"),
    "recovers": ("recovers", "recovered", "by"),
    "readies": ("readies", "readied", "by"),
    "is exhausted": ("is exhausted", "was exhausted", "by"),
    "is powered-up": ("is powered-up", "was powered-up", "by"),
    "causes breakthrough": ("causes breakthrough", "caused breakthrough", "against"),
    "is targeted": ("is targeted", "was targeted", "by"),
    "is used": ("is used", "was used", "for"),
    "reinforces": ("reinforces", "reinforced", ""),
    "plays": ("plays", "played", ""),
    "recruits": ("recruits", "recruited", ""),
    "flips": ("flips", "flipped", ""),
    "substitutes": ("substitutes", "substituted", ""),
    "rallies": ("rallies", "rallied", ""),
    "draws": ("draws a card", "drew a card", "that is"),
    "discards": ("discards", "discarded", ""),
    "searches": ("searches a deck", "searched a deck", "for"),
    "uses": ("uses a payment power", "used a payment power", "of"),
    "gains endurance": ("gains endurance", "gained endurance", "from"),
    "loses endurance": ("loses endurance", "lost endurance", "from"),
    "begins an attack": ("begins an attack", "began an attack", "on"),
    "starts": ("starts", "started", ""),
}
"""The present, the past, and the word before the other party."""
VERBS: dict[Verb, tuple[str, str]] = {
    "stun": ("stun {}", "stunned"),
    "KO": ("KO {}", "KO'd"),
    "exhaust": ("exhaust {}", "exhausted"),
    "ready": ("ready {}", "readied"),
    "recover": ("recover {}", "recovered"),
    "replace": ("replace {}", "replaced"),
    "negate": ("negate {}", "negated"),
    "power-up": ("power-up {}", "powered-up"),
    "discard": ("discard {}", "discarded"),
    "reveal": ("reveal {}", "revealed"),
    "look at": ("look at {}", "looked at"),
    "search": ("take {} as found by a search", "found by the search"),
    "turn face down": ("turn {} face down", "turned face down"),
    "turn face up": ("turn {} face up", "turned face up"),
    "remove from the attack": ("remove {} from the attack", "removed from the attack"),
    "make an attacker": ("make {} an attacker", "made an attacker"),
    "make the defender": ("make {} the defender", "made the defender"),
    "hunt": ("hunt {}", "hunted"),
    "shuffle": ("shuffle the deck of {}", "shuffled"),
    "win": ("make {} win the game", "made to win"),
    "lose": ("make {} lose the game", "made to lose"),
    "give the initiative": ("give {} the initiative", "given the initiative"),
}
PLACES: dict[Place, str] = {
    "hand": "into {} hand",
    "pile": "into {} KO'd pile",
    "removed": "into {} removed-from-game zone",
    "top": "on top of {} deck",
    "bottom": "on the bottom of {} deck",
    "deck": "into {} deck, shuffled",
    "chain": "on the chain",
    "resource": "face down into {} resource row",
    "play": "into play on {} side",
    "front": "into {} front row",
    "support": "into {} support row",
    "position": "into an empty position on {} side",
    "hidden": "into {} hidden area",
    "visible": "into {} visible area",
    "worn": "onto a character on {} side",
}
_DEEDS: dict[Deed, tuple[str, str]] = {
    "attack alone": ("attack alone", "attack {} alone"),
    "attack hidden": ("attack hidden characters", "attack {} even if that is hidden"),
    "attack protected": ("attack protected characters", "attack {} even if that is protected"),
    "attack directly": ("attack directly past any character", "attack {} directly"),
    "attack from support": ("attack from a support row", "attack {} from a support row"),
    "exhaust to attack": (
        "be made to exhaust in order to attack",
        "be made to exhaust in order to attack {}",
    ),
    "be attacked hidden": ("be attacked while hidden", "be attacked while hidden by {}"),
    "be attacked protected": ("be attacked while protected", "be attacked while protected by {}"),
    "ready": ("ready", "be readied by {}"),
    "recover": ("recover", "be recovered by {}"),
    "cause breakthrough": ("cause breakthrough", "cause breakthrough against {}"),
    "wear": ("wear equipment", "wear {}"),
    "be unique": ("count as unique", "count as unique beside {}"),
    "stun": ("stun characters", "stun {}"),
    "move to visible": ("move to a visible area", "be moved to a visible area by {}"),
    "control": ("count as controlling characters", "count as controlling {}"),
    "play": ("play plot twists", "play {}"),
    "flip": ("flip locations", "flip {}"),
    "use": ("use payment powers", "use a power for {}"),
    "draw": ("draw cards", "draw {}"),
    "gain endurance": ("gain endurance", "gain endurance from {}"),
    "gain the initiative": ("gain the initiative", "gain the initiative from {}"),
    "take stun loss": ("lose endurance for stuns", "lose endurance for the stunning of {}"),
    "win": ("win the game", "win the game by {}"),
    "lose": ("lose the game", "lose the game by {}"),
}
"""Alone, and with the other party. The rest are English as they stand."""
POWER_KINDS: dict[tuple[PowerKind, ...], str] = {
    ("activated", "other payment", "other"): "powers",
    ("activated", "other payment"): "payment powers",
    ("activated",): "activated powers",
    ("other payment",): "non-activated payment powers",
    ("other",): "triggered and continuous powers",
    ("keyword",): "keywords",
}
_BASES = {"is": "are", "was": "were", "has": "have", "does": "do", "goes": "go"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def doing(deed: Deed, other: str = "") -> str:
    alone, with_other = _DEEDS.get(deed, (deed, f"{deed} by {{}}" if deed[:3] == "be " else f"{deed} {{}}"))
    return with_other.format(other) if other else alone


def listed(parts: Iterable[str], word: str = "and") -> str:
    *most, last = [*parts] or ["nothing"]
    return f"{', '.join(most)} {word} {last}" if most else last


def listed_verbs(predicates: Iterable[str]) -> str:
    """A verb that they all share is said once."""
    parts = [one.partition(" ") for one in predicates]
    if len({verb for verb, _, _ in parts}) == 1:
        return f"{parts[0][0]} {listed(rest for _, _, rest in parts)}"
    return listed(map("".join, parts))


def a(noun: str) -> str:
    vowel = noun[:1].lower() in "aeiou" and not noun.lower().startswith("uni")
    return f"{'an' if vowel or noun.startswith('X-') else 'a'} {noun}"


def with_s(word: str) -> str:
    """A noun's plural, or a verb's third person."""
    if word.endswith("equipment"):
        return word
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return f"{word[:-1]}ies"
    return word + ("es" if word.endswith(("ch", "sh", "s", "do")) else "s")


def agreeing(predicate: str, plural: bool) -> str:
    """The predicate is given in the third person singular."""
    verb, space, rest = predicate.partition(" ")
    if not plural:
        return predicate
    if verb == "team":
        return f"team {agreeing(rest, plural)}"
    if verb.endswith(("ies", "ches")):
        return (verb[:-3] + "y" if verb.endswith("ies") else verb[:-2]) + space + rest
    return _BASES.get(verb, verb.removesuffix("s")) + space + rest


def denied(predicate: str) -> str:
    verb, _, rest = predicate.partition(" ")
    if verb.endswith("ed") or predicate.startswith(
        ("team attacked", "left", "went", "drew", "lost", "began")
    ):
        return f"never {predicate}"
    return f"{verb} not {rest}" if verb in ("is", "was") else f"does not {agreeing(predicate, True)}"


def ordinal(index: int) -> str:
    return _ORDINALS[index] if index < len(_ORDINALS) else f"no. {index + 1}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
