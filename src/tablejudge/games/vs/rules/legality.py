"""Whether an effect may be played. The options and the refusals both ask here."""

from typing import cast

from msgspec.structs import replace

from tablejudge.games.vs.language.keywords import LOYALTY_REVEAL, REFILL_THE_ROW
from tablejudge.games.vs.language.meaning import (
    ACTIVATE,
    COSMIC,
    Choose,
    ChooseWords,
    Counters,
    Deed,
    Instructions,
    Power,
    Require,
    fixed_points,
    nodes,
)
from tablejudge.games.vs.model.state import (
    PLAYERS,
    Link,
    Piece,
    State,
)
from tablejudge.games.vs.rules.board.active import abilities, texts
from tablejudge.games.vs.rules.board.places import adjacent, characters, is_active, is_attack_on
from tablejudge.games.vs.rules.board.scope import Scope, as_effect, holds
from tablejudge.games.vs.rules.board.values import (
    forbidden,
    has,
    price,
    printed_words,
    share_a_team,
    teams_of,
)
from tablejudge.games.vs.rules.changes import objects
from tablejudge.games.vs.rules.changes.links import power_of
from tablejudge.games.vs.rules.changes.triggers import mark_of
from tablejudge.games.vs.rules.effects import possible
from tablejudge.games.vs.rules.step import Why


def payments(state: State, piece: Piece) -> tuple[Power, ...]:
    if piece.id in (state.texts or texts(state)).powers:
        return tuple(ability for ability, _ in abilities(state, piece) if isinstance(ability, Power))
    return state.cards[piece.card].index.payments


def is_timely(state: State, link: Link) -> bool:
    timing = power_of(link).timing
    return not timing or holds(timing, Scope(state, link))


def why_not_link(state: State, link: Link, card: Piece, exactly: bool = False) -> Why:
    """All but its timing. To say `exactly` which choice or cost fails takes a second look."""
    power, at = power_of(link), Scope(state, link)
    if why := _WHY_NOT[link.kind](state, link, card):
        return why
    if power.in_attack and not is_attack_on(state):  # VS-H06
        return "VS-26", "{} needs an attack that has passed its legality check"
    if power.condition and not holds(power.condition, at):
        counts = (node for node in nodes(power.condition) if isinstance(node, Counters))
        if exactly and COSMIC not in card.counters and any(node.kind == COSMIC for node in counts):
            return "CR-51", "{} has no cosmic counter"
        return "CR-22", "the condition in the text of {} is not met"
    spent = (
        (("play", card),)
        if link.kind in ("play", "recruit") and (card.zone == "hand" or link.kind == "recruit")
        else ()
    )
    needed = power.choices + power.costs + (more_costs(state, link, card) if link.kind == "recruit" else ())
    if not needed or possible.feasible(needed, at, spent):
        return None
    return _why_not_paid(state, link, card, at) if exactly else ("CR-30", "")


def _why_not_paid(state: State, link: Link, card: Piece, at: Scope) -> Why:
    power = power_of(link)
    if all(isinstance(choice, Choose) for choice in power.choices) and not possible.feasible(
        power.choices, at
    ):
        if link.kind == "power-up":
            return "CR-47", "you have no attacker or defender with the name of {}"
        return (
            ("CR-34", "you have no character that could wear {}")
            if link.kind == "recruit"
            else ("CR-31", "{} has no legal target")
        )
    if link.kind == "recruit":
        due, points = (
            price(state, card, link.side) + fixed_points(power.costs),
            possible.spendable(state, link),
        )
        if due > points:
            return "CR-13", f"{{}} costs {due} and you have {points} to spend"
    return "CR-30", "you cannot pay the whole cost of {}"


def _why_not_play(state: State, link: Link, card: Piece) -> Why:
    if (threshold := price(state, card, link.side)) > len(state.groups[link.side]["resource"]):
        return "CR-21", f"{{}} needs {threshold} resources"
    seen = (card, replace(card, down=False)) if card.down else (card,)  # playing it shows what it is
    ban = forbidden(state, PLAYERS[link.side], cast(Deed, link.kind), *seen)  # which holds at once (VS-21)
    return ("VS-20", f"{state.cards[ban.link.card].short} stops you playing {{}}") if ban else None


def _has_a_teammate(state: State, card: Piece, side: int) -> bool:
    own = teams_of(state, card)
    return any(not own.isdisjoint(teams_of(state, piece)) for piece in characters(state, side))


def _why_not_recruit(state: State, link: Link, card: Piece) -> Why:
    keywords = state.cards[card.card].keywords
    if "loyalty" in keywords and not _has_a_teammate(state, card, link.side):  # VL-13
        return "CR-50", "{} has loyalty, and you control no character of its team"
    if "dual loyalty" in keywords:
        there = {team for piece in characters(state, link.side) for team in teams_of(state, piece)}
        if not printed_words(state, card, "affiliation") <= there:
            return "VL-11", "{} has dual loyalty, and you must control both its teams"
    ban = forbidden(state, PLAYERS[link.side], "recruit", card)
    return ("VL-66", f"{state.cards[ban.link.card].short} stops you recruiting {{}}") if ban else None


def more_costs(state: State, link: Link, card: Piece) -> Instructions:
    if link.kind != "recruit":
        return ()
    lonely = "loyalty reveal" in state.cards[card.card].keywords and not _has_a_teammate(
        state, card, link.side
    )
    return (*(LOYALTY_REVEAL if lonely else ()), *((REFILL_THE_ROW,) if card.id in state.pieces else ()))


def _why_not_use(state: State, link: Link, card: Piece) -> Why:
    """A power works only in the zones that it names (VS-H20)."""
    power = power_of(link)
    zone = "row" if card.down and card.zone == "play" else card.zone
    if zone not in power.zones or (zone == "play" and not is_active(state, card)):
        return "CR-42", "{} has no active text"
    if card.exhausted and ACTIVATE in power.costs:
        return "CR-29", "{} is exhausted, so it cannot be activated"
    if (
        power.uses
        and card.used
        and card.used.count(mark_of(state, power)) >= power.uses * max(1, payments(state, card).count(power))
    ):
        return "CR-22", "that power of {} has been used this turn"
    if state.chain and _may_be_free(power) and any(_is_same_use(link, other) for other in state.chain):
        return "VS-H14", "that power of {} costs nothing, so its last use must resolve first"
    return _why_not_any_power(state, link)


def _may_be_free(power: Power) -> bool:
    """Its costs only show something, or are of a size that the player chooses."""
    for cost in power.costs:
        if isinstance(cost, Choose) and cost.least != 1:
            return True
        if not isinstance(cost, Choose | Require | ChooseWords) and getattr(cost, "verb", "") != "reveal":
            return not isinstance(getattr(cost, "amount", 1), int)
    return not power.uses


def _is_same_use(link: Link, other: Link) -> bool:
    return (link.side, link.card, link.effect) == (other.side, other.card, other.effect)


def _why_not_any_power(state: State, link: Link) -> Why:
    ban = "use" in (state.texts or texts(state)).active and forbidden(
        state, PLAYERS[link.side], "use", as_effect(link)
    )
    return (
        ("VL-66", f"{state.cards[ban.link.card].short} stops you using that power of {{}}") if ban else None
    )


def _why_not_evade(state: State, link: Link, piece: Piece) -> Why:
    if piece.kind == "character" and has(state, piece, "evasion") and objects.can_be_stunned(state, piece):
        return _why_not_any_power(state, link)
    return "CR-52", "{} has no evasion that it can use"


def _why_not_reinforce(state: State, link: Link, piece: Piece) -> Why:
    defender = state.pieces.get(state.attack.defender) if state.attack and is_attack_on(state) else None
    if not defender or defender.side != piece.side:
        return "CR-46", "you have no defender to reinforce"
    if piece.row != "support" or piece.exhausted or not adjacent(piece, defender):
        return "CR-46", "{} must be ready, in the support row, and behind or beside the defender"
    if not share_a_team(state, [piece, defender], ("reinforce", "be reinforced")):
        return "CR-44", "{} does not share a team with the defender"
    return ("VL-66", "{} cannot reinforce") if forbidden(state, piece, "reinforce") else None


_WHY_NOT = {
    "play": _why_not_play,
    "flip": _why_not_play,
    "recruit": _why_not_recruit,
    "power": _why_not_use,
    "evade": _why_not_evade,
    "reinforce": _why_not_reinforce,
    "power-up": lambda *_: None,
    "manual": lambda *_: None,
}
