"""Abilities sorted by what they change or wait for, so that the rules look only at those that can matter."""

from collections.abc import Iterable

from msgspec import Struct

from tablejudge.games.vs.language.meaning import (
    SELF,
    Ability,
    AsThough,
    Bonus,
    Change,
    Enters,
    Event,
    Has,
    HasKeyword,
    Keyword,
    Power,
    Price,
    Qualities,
    Replacement,
    Rule,
    Trigger,
    Value,
    nodes,
)

Entry = tuple[str, Ability, bool]
"""A topic, an ability, and whether that reads what it changes."""
_AS_IT_LEAVES = ("leaves play", "enters the pile", "is KO'd")
_OUTSIDE_PLAY = ("plays", "recruits", "discards", "rallies")


class Indexed(Struct, frozen=True):
    payments: tuple[Power, ...] = ()
    in_play: tuple[Entry, ...] = ()
    elsewhere: tuple[tuple[str, Entry], ...] = ()
    """What works on other things from the KO'd pile or while shifted, each with that zone."""
    own: tuple[Entry, ...] = ()
    """What is about the card alone, and works where its text is not active."""
    from_elsewhere: bool = False
    """Whether it has a payment power that is not used in play."""


def event_topic(event: Event) -> str:
    return f"when {event.time} starts" if event.time else f"when {event.happens}"


def topics(ability: Ability) -> list[str]:
    match ability:
        case Trigger():
            return [*dict.fromkeys(map(event_topic, ability.events))]
        case Replacement():
            return [f"instead of {ability.event.happens}"]
        case Bonus():
            return ["ATK", "DEF"] if ability.how == "switch" else [ability.stat]
        case Keyword():
            return [ability.word]
        case Qualities():
            return [ability.quality]
        case Rule():
            return [ability.deed]
        case AsThough():
            return [f"{ability.deed} as though"]
        case Price():
            return ["price"]
        case Enters():
            return ["enters"]
    return ["powers"] if isinstance(ability, Change) and not hasattr(ability, "side") else []


def entries(ability: Ability) -> list[Entry]:
    read: set[str] = set()
    if isinstance(ability, Change) and (ability.condition or ability.things != SELF):
        for node in nodes((ability.things, ability.condition)):
            if isinstance(node, Has | Value | HasKeyword):
                read.add(
                    node.quality
                    if isinstance(node, Has)
                    else node.stat
                    if isinstance(node, Value)
                    else node.word
                )
    crosses = isinstance(ability, Qualities) and ability.how == "cross"
    return [(topic, ability, crosses or topic in read) for topic in topics(ability)]


def _is_own(event: Event) -> bool:
    return (event.happens in _AS_IT_LEAVES and event.subject == SELF) or (
        event.happens in _OUTSIDE_PLAY and event.other == SELF
    )


def index(abilities: Iterable[Ability]) -> Indexed:
    payments: list[Power] = []
    in_play: list[Entry] = []
    elsewhere: list[tuple[str, Entry]] = []
    own: list[Entry] = []
    for ability in abilities:
        if isinstance(ability, Power):
            payments.append(ability)
        elif isinstance(ability, Trigger) and all(map(_is_own, ability.events)):
            own += entries(ability)
        else:
            zones = ability.zones if isinstance(ability, Change) else ability.power.zones
            in_play += entries(ability) if "play" in zones else ()
            if isinstance(ability, Change) and ability.things == SELF:
                own += entries(ability) if zones != ("play",) else ()
            else:
                elsewhere += (
                    (zone, one) for zone in zones if zone in ("pile", "removed") for one in entries(ability)
                )
    away = any(power.zones != ("play",) for power in payments)
    return Indexed(tuple(payments), tuple(in_play), tuple(elsewhere), tuple(own), away)
