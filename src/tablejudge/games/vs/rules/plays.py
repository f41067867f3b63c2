"""What a player may play, flip, recruit and use. The options and the refusals ask the same checks."""

from collections.abc import Iterator
from typing import cast

from tablejudge.games.vs.language.keywords import LOYALTY_REVEAL, REFILL_THE_ROW, TARGET
from tablejudge.games.vs.language.meaning import ACTIVATE, COSMIC, Choose, Counters, Deed, Instructions, Power, nodes
from tablejudge.games.vs.model.names import say
from tablejudge.games.vs.model.orders import BOOST, PASS, Order, Verb
from tablejudge.games.vs.model.state import NAMES, OWN_CARD, PLAYERS, SEATS, Link, LinkKind, Menu, Piece, State
from tablejudge.games.vs.rules import moving, objects, zones
from tablejudge.games.vs.rules.board.active import abilities, texts
from tablejudge.games.vs.rules.board.places import adjacent, characters, is_active, is_attack_on
from tablejudge.games.vs.rules.board.scope import Scope, as_card, as_effect, holds, select, source_of
from tablejudge.games.vs.rules.board.values import (
    forbidden,
    has,
    price,
    printed_words,
    qualities,
    rules_on,
    share_a_team,
    teams_of,
)
from tablejudge.games.vs.rules.effects import chain, possible
from tablejudge.games.vs.rules.effects.links import power_of
from tablejudge.games.vs.rules.step import Why
from tablejudge.games.vs.rules.triggers import mark_of

_TURNED_UP_BY: dict[str, Verb] = {"plot twist": "play", "location": "flip"}


def payments(state: State, piece: Piece) -> tuple[Power, ...]:
    if piece.id in (state.texts or texts(state)).powers:
        return tuple(ability for ability, _ in abilities(state, piece) if isinstance(ability, Power))
    return state.cards[piece.card].index.payments


def _where(card: Piece, side: int) -> str:
    return "" if (card.zone, card.owner) == ("hand", side) else f"{SEATS[card.owner]} {card.zone}"


def _permitted_cards(state: State, side: int, deed: Deed) -> Iterator[Piece]:
    """Cards that an effect lets the player play or recruit from outside their hand."""
    for one, at in rules_on(state, PLAYERS[side], deed, allowed=True):
        for card in select(one.ability.other, at):
            if card.zone in ("pile", "removed") and zones.is_there(state, card, one.link):
                yield card


def card_for(state: State, side: int, order: Order) -> Piece | None:
    """The piece or card that an order names, if it is the player's to use."""
    if isinstance(order.ref, int):
        piece = state.pieces.get(order.ref)
        return piece if piece and piece.side == side else None
    if order.word:
        cards = _permitted_cards(state, side, cast(Deed, order.verb))
        return next((c for c in cards if c.card == order.ref and _where(c, side) == order.word), None)
    player, card = state.players[side], state.cards[order.ref]
    places = ("hand",)
    if order.verb == "use":
        places = card.index.payments[order.number].zones if order.number < len(card.index.payments) else ("pile",)  # type: ignore[assignment]
    zone = next((zone for zone in places if zone in ("hand", "pile") and order.ref in getattr(player, zone)), None)
    return zone and as_card(order.ref, side, zone, OWN_CARD)  # type: ignore[return-value]


def link_for(state: State, side: int, order: Order, card: Piece) -> Link | None:
    """The effect that an order would play."""
    verb, in_play = order.verb, card.id in state.pieces
    link = Link(side, cast(LinkKind, verb), card.card, card.id if card.id not in (0, OWN_CARD) else 0)
    link.zone = card.zone  # type: ignore[assignment]
    if verb == "use":
        powers = payments(state, card) if in_play else state.cards[card.card].index.payments
        if order.number >= len(powers):
            link.kind = "manual"
            return link if state.cards[card.card].manual and order.number == len(powers) else None
        link.kind, link.effect, link.bound = "power", powers[order.number], card.memory
        if in_play and card.id in texts(state).powers:
            granter = [giver for ability, giver in abilities(state, card) if isinstance(ability, Power)][order.number]
            link.bound = {**card.memory, "granter": (granter,)} if granter else card.memory
    elif verb in ("play", "flip", "recruit"):
        link.effect = state.cards[card.card].ways.get(order.number)
        link.bound = {"boost": (1,)} if order.number & BOOST else {}
        return link if link.effect else None
    elif verb == "reinforce" and state.attack:
        link.bound = {TARGET.name: (state.attack.defender,)}
    return link


def menu(state: State, side: int) -> Menu:
    """Kept until something changes. What depends on the period is left for whoever reads it to check."""
    cards, groups, player = state.cards, state.groups[side], state.players[side]
    active = state.texts or texts(state)
    found: Menu = [PASS], []
    state.menus[side] = found
    fighting, reach = is_attack_on(state), len(groups["resource"]) + 99 * ("price" in active.active)

    def offer(order: Order, card: Piece) -> None:
        if link := link_for(state, side, order, card):
            if link.effect and link.effect.timing:
                found[1].append((order, link))
            elif not why_not_link(state, link):
                found[0].append(order)

    def offer_ways(verb: Verb, ref: int | str, card: Piece, word: str = "") -> None:
        printed = cards[card.card]
        if printed.cost <= reach or printed.index.own:
            for number, way in printed.ways.items():
                if fighting or not way.in_attack:
                    offer(Order(verb, ref, number, word), card)

    def offer_powers(ref: int | str, card: Piece, powers: tuple[Power, ...], zone: str) -> None:
        for number, power in enumerate(powers):
            if zone in power.zones and (fighting or not power.in_attack):
                offer(Order("use", ref, number), card)

    for key in dict.fromkeys(player.hand):
        printed = cards[key]
        if printed.kind == "plot twist":
            offer_ways("play", key, as_card(key, side, "hand", OWN_CARD))
        elif fighting and printed.kind == "character" and _shares_a_fighters_name(state, side, key):
            offer(Order("power-up", key), as_card(key, side, "hand", OWN_CARD))
        if printed.index.from_elsewhere:
            offer_powers(key, as_card(key, side, "hand", OWN_CARD), printed.index.payments, "hand")
    for key in dict.fromkeys(player.pile):
        if cards[key].index.from_elsewhere:
            offer_powers(key, as_card(key, side, "pile", OWN_CARD), cards[key].index.payments, "pile")
    for card in _permitted_cards(state, side, "play") if "play" in active.active else ():
        if cards[card.card].kind == "plot twist":
            offer_ways("play", card.card, card, _where(card, side))
    for piece in groups["character"] + groups["equipment"] + groups["resource"] + groups["shifted"]:
        printed = cards[piece.card]
        if piece.down and printed.kind in _TURNED_UP_BY:
            offer_ways(_TURNED_UP_BY[printed.kind], piece.id, piece)
        if printed.index.payments or active.powers:
            zone = "removed" if piece.kind == "shifted" else "play" if is_active(state, piece) else "row" * piece.down
            offer_powers(piece.id, piece, payments(state, piece), zone)
        if piece.kind == "character" and not piece.stunned:
            if "evasion" in printed.keywords or "evasion" in active.active:
                offer(Order("evade", piece.id), piece)
            if fighting and piece.row == "support":
                offer(Order("reinforce", piece.id), piece)
    found[0][:] = dict.fromkeys(found[0])
    return found


def _shares_a_fighters_name(state: State, side: int, key: str) -> bool:
    assert state.attack
    names = qualities(state, as_card(key, side, "hand"), "name")
    fighters = (state.pieces.get(number) for number in (*state.attack.attackers, state.attack.defender))
    return any(one and one.side == side and not names.isdisjoint(qualities(state, one, "name")) for one in fighters)


def recruits(state: State, side: int) -> list[Order]:
    active, found = (state.texts or texts(state)).active, []
    cards = [as_card(key, side, "hand", OWN_CARD) for key in dict.fromkeys(state.players[side].hand)]
    cards += (piece for piece in state.groups[side]["resource"] if piece.down and has(state, piece, "reservist"))
    cards += _permitted_cards(state, side, "recruit") if "recruit" in active else ()
    for card in cards:
        printed = state.cards[card.card]
        within_reach = printed.cost <= state.points or printed.text.other_cost or printed.index.own or "price" in active
        if within_reach and printed.kind in ("character", "equipment"):
            ref, word = (card.id, "") if card.id in state.pieces else (card.card, _where(card, side))
            for number in printed.ways:
                order = Order("recruit", ref, number, word)
                link = link_for(state, side, order, card)
                if link and is_timely(state, link) and not why_not_link(state, link):
                    found.append(order)
    return list(dict.fromkeys(found))


def manual_uses(state: State, side: int) -> list[Order]:
    """Manual cards whose powers may go on the chain, which is free (VS-H10)."""
    cards, player = state.cards, state.players[side]
    in_play = [p for p in state.pieces.values() if p.side == side and not p.down and cards[p.card].manual]
    others = [key for key in dict.fromkeys(player.pile) if cards[key].manual and cards[key].kind]
    return [Order("use", piece.id, len(payments(state, piece))) for piece in in_play] + [
        Order("use", key, len(cards[key].index.payments)) for key in others
    ]


def why_not(state: State, side: int, order: Order) -> Why:
    verb, card = order.verb, card_for(state, side, order)
    if not card:
        return "VS-01", "{} is not in your hand or under your control"
    kind, in_play = state.cards[card.card].kind, card.id in state.pieces
    if verb in ("play", "flip") and (_TURNED_UP_BY.get(kind) != verb or not (card.down if in_play else verb == "play")):
        return "CR-22", "a plot twist is played from the hand or face down, and a location is flipped in the row"
    if verb == "recruit" and kind not in ("character", "equipment"):
        return "CR-13", "{} is not a character or equipment"
    if verb == "recruit" and in_play and not (card.down and has(state, card, "reservist")):
        return "CR-13", "{} is not in your hand"
    if verb == "power-up" and (in_play or kind != "character"):
        return "CR-47", "{} is not a character card in your hand"
    if verb in ("evade", "reinforce") and not in_play:
        return None
    if not (link := link_for(state, side, order, card)):
        return ("CR-29", "{} has no such power to use") if verb == "use" else ("CR-49", "{} has no such boost or cost")
    why = why_not_link(state, link)
    if not is_timely(state, link) and not (why and why[0] == "CR-21"):
        return "CR-22", "the text of {} does not allow it at this point of the turn"
    return why


def is_timely(state: State, link: Link) -> bool:
    timing = power_of(link).timing
    return not timing or holds(timing, Scope(state, link))


def why_not_link(state: State, link: Link) -> Why:
    """All but its timing."""
    power, at, card = power_of(link), Scope(state, link), source_of(state, link)
    assert card
    if why := _WHY_NOT[link.kind](state, link, card):
        return why
    if power.in_attack and not is_attack_on(state):
        return "VS-26", "{} needs an attack that has passed its legality check"
    if power.condition and not holds(power.condition, at):
        if any(isinstance(node, Counters) and node.kind == COSMIC for node in nodes(power.condition)):
            return "CR-51", "{} has no cosmic counter"
        return "CR-22", "the condition in the text of {} is not met"
    spent = (("play", card),) if link.kind in ("play", "recruit") and (card.zone == "hand" or link.kind == "recruit") else ()
    costs = power.costs + _more_costs(state, link, card)
    if not (power.choices or costs) or possible.feasible(power.choices + costs, at, spent):
        return None
    return _why_not_paid(state, link, card, at)


def _why_not_paid(state: State, link: Link, card: Piece, at: Scope) -> Why:
    power = power_of(link)
    if all(isinstance(choice, Choose) for choice in power.choices) and not possible.feasible(power.choices, at):
        if link.kind == "power-up":
            return "CR-47", "you have no attacker or defender with the name of {}"
        return ("CR-34", "you have no character that could wear {}") if link.kind == "recruit" else ("CR-31", "{} has no legal target")
    if link.kind == "recruit":
        boost = [cost for cost in power.costs[1:] if isinstance(getattr(cost, "amount", None), int) and hasattr(cost, "only")]
        due, points = price(state, card, link.side) + sum(cost.amount for cost in boost), possible.spendable(state, link)  # type: ignore[union-attr, misc]
        if due > points:
            return "CR-13", f"{{}} costs {due} and you have {points} to spend"
    return "CR-30", "you cannot pay the whole cost of {}"


def _why_not_play(state: State, link: Link, card: Piece) -> Why:
    if (threshold := price(state, card, link.side)) > len(state.groups[link.side]["resource"]):
        return "CR-21", f"{{}} needs {threshold} resources"
    ban = forbidden(state, PLAYERS[link.side], cast(Deed, link.kind), card)  # which holds at once (VS-21)
    return ban and ("VS-20", f"{state.cards[ban.link.card].short} stops you playing {{}}")  # type: ignore[return-value]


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
    return ban and ("VL-66", f"{state.cards[ban.link.card].short} stops you recruiting {{}}")  # type: ignore[return-value]


def _more_costs(state: State, link: Link, card: Piece) -> Instructions:
    if link.kind != "recruit":
        return ()
    lonely = "loyalty reveal" in state.cards[card.card].keywords and not _has_a_teammate(state, card, link.side)
    return (*(LOYALTY_REVEAL if lonely else ()), *((REFILL_THE_ROW,) if card.id in state.pieces else ()))


def _why_not_use(state: State, link: Link, card: Piece) -> Why:
    power = power_of(link)
    zone = "row" if card.down and card.zone == "play" else card.zone
    if zone not in power.zones or (zone == "play" and not is_active(state, card)):
        return "CR-42", "{} has no active text"
    if card.exhausted and ACTIVATE in power.costs:
        return "CR-29", "{} is exhausted, so it cannot be activated"
    if power.uses and card.used.count(mark_of(state, power)) >= power.uses * max(1, payments(state, card).count(power)):
        return "CR-22", "that power of {} has been used this turn"
    return _why_not_any_power(state, link)


def _why_not_any_power(state: State, link: Link) -> Why:
    ban = "use" in (state.texts or texts(state)).active and forbidden(state, PLAYERS[link.side], "use", as_effect(link))
    return ("VL-66", f"{state.cards[ban.link.card].short} stops you using that power of {{}}") if ban else None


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


def play(state: State, side: int, order: Order) -> None:
    card = card_for(state, side, order)
    link = card and link_for(state, side, order, card)
    assert card
    assert link
    more, power, printed = _more_costs(state, link, card), power_of(link), state.cards[card.card]
    if power.uses:
        card.used += (mark_of(state, power),)
    card = zones.follow(state, card, side)
    link.source, link.zone = card.id, "play"
    if link.kind in ("play", "flip", "recruit"):
        origin = "row" if card.id in state.pieces else card.zone
        if origin == "row" and link.kind != "recruit":
            objects.turn_over(state, card, down=False)
        else:
            moving.send(state, [card], "chain")
            card.kind, card.side, card.last, link.bound = "card", side, None, {**link.bound, "followed": (card.id,)}
        card.boosted, card.memory = bool(order.number & BOOST), {"origin": (origin,)} if link.kind == "recruit" or origin != "row" else {}
        state.players[side].fielded += (card.card,)
        if state.log and "insanity" in printed.keywords:
            state.log.say(f"{NAMES[side]}'s deck {'has no' if state.players[side].insane else 'has'} two cards alike.", "VL-25")
    elif card.id not in state.pieces:
        card.down = False
    if link.kind == "flip":
        if state.log:
            manual = " It is a manual card." if printed.manual else ""
            say(state, f"{NAMES[side]} flips {printed.title} #{card.id}.{manual}", "VS-16", card.id)
        if not (power.choices or power.costs):
            return chain.flipped(state, card)
    chain.play(state, link, more)
