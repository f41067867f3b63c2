"""What a player may play, flip, recruit and use."""

from collections.abc import Iterator
from typing import cast

from tablejudge.games.vs.language.keywords import TARGET
from tablejudge.games.vs.language.meaning import (
    ACTIVATE,
    Deed,
    Power,
    Zone,
)
from tablejudge.games.vs.model.cues import Announced
from tablejudge.games.vs.model.names import say
from tablejudge.games.vs.model.orders import BOOST, PASS, Order, Verb
from tablejudge.games.vs.model.state import (
    NAMES,
    OWN_CARD,
    PLAYERS,
    SEATS,
    Link,
    LinkKind,
    Menu,
    Piece,
    State,
)
from tablejudge.games.vs.rules.board.active import abilities, texts
from tablejudge.games.vs.rules.board.places import is_active, is_attack_on
from tablejudge.games.vs.rules.board.scope import as_card, select
from tablejudge.games.vs.rules.board.values import (
    has,
    qualities,
    rules_on,
)
from tablejudge.games.vs.rules.changes import moving, objects, zones
from tablejudge.games.vs.rules.changes.links import power_of
from tablejudge.games.vs.rules.changes.triggers import mark_of
from tablejudge.games.vs.rules.effects import chain
from tablejudge.games.vs.rules.legality import is_timely, more_costs, payments, why_not_link
from tablejudge.games.vs.rules.step import Why

_TURNED_UP_BY: dict[str, Verb] = {"plot twist": "play", "location": "flip"}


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
    places: tuple[str, ...] = ("hand",)
    if order.verb == "use":
        places = (
            card.index.payments[order.number].zones if order.number < len(card.index.payments) else ("pile",)
        )
    zone = next(
        (zone for zone in places if zone in ("hand", "pile") and order.ref in getattr(player, zone)), None
    )
    return as_card(order.ref, side, zone, OWN_CARD) if zone else None


def link_for(state: State, side: int, order: Order, card: Piece) -> Link | None:
    """The effect that an order would play."""
    verb, in_play = order.verb, card.id in state.pieces
    link = Link(side, cast(LinkKind, verb), card.card, card.id if card.id not in (0, OWN_CARD) else 0)
    link.zone = cast(Zone, card.zone)
    if verb == "use":
        powers = payments(state, card) if in_play else state.cards[card.card].index.payments
        if order.number >= len(powers):
            link.kind = "manual"
            return link if state.cards[card.card].manual and order.number == len(powers) else None
        link.kind, link.effect, link.bound = "power", powers[order.number], card.memory
        if in_play and card.id in texts(state).powers:
            granter = [giver for ability, giver in abilities(state, card) if isinstance(ability, Power)][
                order.number
            ]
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
    found: Menu = [PASS], [], {}
    state.menus[side] = found
    fighting, resources, prices_change = (
        is_attack_on(state),
        len(groups["resource"]),
        "price" in active.active,
    )

    def offer(order: Order, card: Piece) -> None:
        if link := link_for(state, side, order, card):
            if link.effect and link.effect.timing:
                found[1].append((order, link, card))
            elif not why_not_link(state, link, card):
                found[0].append(order)

    def offer_ways(verb: Verb, ref: int | str, card: Piece, word: str = "") -> None:
        printed = cards[card.card]
        if printed.cost <= resources or prices_change or printed.index.own:
            for number, way in printed.ways.items():
                if fighting or not way.in_attack:
                    offer(Order(verb, ref, number, word), card)

    def offer_powers(ref: int | str, card: Piece, powers: tuple[Power, ...], zone: str) -> None:
        for number, power in enumerate(powers):
            spent = card.exhausted and power.costs and power.costs[0] is ACTIVATE
            if zone in power.zones and (fighting or not power.in_attack) and not spent:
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
            offer_powers(piece.id, piece, payments(state, piece), _zone_of_text(state, piece))
        if piece.kind == "character" and not piece.stunned:
            if "evasion" in printed.keywords or "evasion" in active.active:
                offer(Order("evade", piece.id), piece)
            if fighting and piece.row == "support" and side != state.primary and not piece.exhausted:
                offer(Order("reinforce", piece.id), piece)
    if "play" in active.active:
        found[0][:] = dict.fromkeys(found[0])
    return found


def _zone_of_text(state: State, piece: Piece) -> str:
    """Where a power must work for the piece to use it. A stunned character's text is nowhere."""
    if piece.kind == "shifted":
        return "removed"
    return "play" if is_active(state, piece) else "row" if piece.down else ""


def options(state: State, side: int) -> list[Order]:
    orders, timed, by_period = state.menus[side] or menu(state, side)
    if not timed:
        return orders
    if (period := (state.period, state.primary)) not in by_period:
        now = (
            order
            for order, link, card in timed
            if is_timely(state, link) and not why_not_link(state, link, card)
        )
        by_period[period] = [*orders, *now]
    return by_period[period]


def _shares_a_fighters_name(state: State, side: int, key: str) -> bool:
    assert state.attack
    names = qualities(state, as_card(key, side, "hand"), "name")
    fighters = (state.pieces.get(number) for number in (*state.attack.attackers, state.attack.defender))
    return any(
        one and one.side == side and not names.isdisjoint(qualities(state, one, "name")) for one in fighters
    )


def recruits(state: State, side: int) -> list[Order]:
    active, found = (state.texts or texts(state)).active, []
    cards = [as_card(key, side, "hand", OWN_CARD) for key in dict.fromkeys(state.players[side].hand)]
    cards += (
        piece for piece in state.groups[side]["resource"] if piece.down and has(state, piece, "reservist")
    )
    cards += _permitted_cards(state, side, "recruit") if "recruit" in active else ()
    for card in cards:
        printed = state.cards[card.card]
        within_reach = (
            printed.cost <= state.points or printed.text.other_cost or printed.index.own or "price" in active
        )
        if within_reach and printed.kind in ("character", "equipment"):
            ref, word = (card.id, "") if card.id in state.pieces else (card.card, _where(card, side))
            for number in printed.ways:
                order = Order("recruit", ref, number, word)
                link = link_for(state, side, order, card)
                if link and is_timely(state, link) and not why_not_link(state, link, card):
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
    if verb in ("play", "flip") and (
        _TURNED_UP_BY.get(kind) != verb or not (card.down if in_play else verb == "play")
    ):
        return (
            "CR-22",
            "a plot twist is played from the hand or face down, and a location is flipped in the row",
        )
    if verb == "recruit" and kind not in ("character", "equipment"):
        return "CR-13", "{} is not a character or equipment"
    if verb == "recruit" and in_play and not (card.down and has(state, card, "reservist")):
        return "CR-13", "{} is not in your hand"
    if verb == "power-up" and (in_play or kind != "character"):
        return "CR-47", "{} is not a character card in your hand"
    if verb in ("evade", "reinforce") and not in_play:
        return None
    if not (link := link_for(state, side, order, card)):
        return (
            ("CR-29", "{} has no such power to use")
            if verb == "use"
            else ("CR-49", "{} has no such boost or cost")
        )
    why = why_not_link(state, link, card, exactly=True)
    if not is_timely(state, link) and not (why and why[0] == "CR-21"):
        return "CR-22", "the text of {} does not allow it at this point of the turn"
    return why


def play(state: State, side: int, order: Order) -> None:
    card = card_for(state, side, order)
    link = card and link_for(state, side, order, card)
    assert card
    assert link
    more, power, printed = more_costs(state, link, card), power_of(link), state.cards[card.card]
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
            card.kind, card.side, card.last, link.bound = (
                "card",
                side,
                None,
                {**link.bound, "followed": (card.id,)},
            )
        card.boosted, card.memory = (
            bool(order.number & BOOST),
            {"origin": (origin,)} if link.kind == "recruit" or origin != "row" else {},
        )
        state.players[side].fielded += (card.card,)
        if state.log and "insanity" in printed.keywords:
            state.log.say(
                f"{NAMES[side]}'s deck {'has no' if state.players[side].insane else 'has'} two cards alike.",
                "VL-25",
            )
    elif card.id not in state.pieces:
        card.down = False
    if link.kind == "flip":
        if state.log:
            manual = " It is a manual card." if printed.manual else ""
            cue = Announced(SEATS[side], printed.title, "flip", card.id)
            say(state, f"{NAMES[side]} flips {printed.title} #{card.id}.{manual}", "VS-16", card.id, cue=cue)
        if not (power.choices or power.costs):
            return chain.flipped(state, card)
    chain.play(state, link, more)
