"""Cards that a player wrote. Each is put to the opponent when it is first shown, and not before (VS-H11)."""

from collections import Counter

from msgspec.structs import replace

from tablejudge.core.errors import Refusal, either, quote
from tablejudge.core.events import Seat
from tablejudge.games.vs.language.meaning import Choose
from tablejudge.games.vs.model.cards import Cards
from tablejudge.games.vs.model.orders import ACCEPT, REFUSE, Order
from tablejudge.games.vs.model.pack import title_of
from tablejudge.games.vs.model.state import NAMES, SEATS, Sighting, State, Written
from tablejudge.games.vs.rules.board.scope import Scope
from tablejudge.games.vs.rules.changes import links, moving, objects
from tablejudge.games.vs.rules.step import Why, _Question

MOST_REFUSALS = 2


def is_written(key: str) -> bool:
    return bool(key.partition("|")[2])


def in_decks(decks: list[list[str]]) -> tuple[Written, ...]:
    return tuple(
        Written(side, key) for side, deck in enumerate(decks) for key in sorted({*deck}) if is_written(key)
    )


def owned(state: State, side: int) -> Counter[str]:
    """All of a player's cards, wherever they are."""
    player = state.players[side]
    keys = player.hand + player.top + player.deck + player.bottom + player.pile + player.removed
    keys += [piece.card for piece in state.pieces.values() if piece.owner == side]
    return Counter(keys + [c.card for c in state.outside.values() if c.zone == "chain" and c.owner == side])


def shown(state: State) -> set[tuple[int, str]]:
    """The cards that both players can see, each with its owner."""
    found = {(piece.owner, piece.card) for piece in state.pieces.values() if not piece.down}
    for side, player in enumerate(state.players):
        found.update((side, key) for key in player.pile + player.removed)
    return found | {(card.owner, card.card) for card in state.outside.values() if not card.down}


def due(state: State) -> Written | None:
    """The card that must be accepted or refused before anything else happens."""
    new = [one for one in state.written if one.status == "new"]
    seen = shown(state) if new else ()
    return next((one for one in new if (one.side, one.card) in seen), None)


def question(state: State) -> "Accept | None":
    """For a card that is due, if there is one."""
    if not (one := due(state)):
        return None
    if state.log:
        state.log.say(
            f"{origin(state.cards, one)} It waits for {NAMES[one.side ^ 1]} to accept it.", "VS-H11"
        )
    return Accept(one.side ^ 1)


def origin(cards: Cards, one: Written) -> str:
    when = {None: "at a time that was not recorded", 0: "in their deck list"}.get(one.turn)
    titles = cards.titles.resembling(one.card)
    alike = f" It is not the pack's {either(titles[:3])}." if titles else ""
    return f"{NAMES[one.side]} wrote {title_of(one.card)} {when or f'on turn {one.turn}'}.{alike}"


class Accept(_Question, frozen=True):
    rules = ("VS-H11",)
    asking = "accept"

    def prompt(self, state: State, seat: Seat) -> str:
        one = due(state)
        assert one
        return f"{origin(state.cards, one)} Accept it for the whole game, or refuse it."

    def options(self, state: State, seat: Seat) -> list[Order]:
        return [ACCEPT, REFUSE]

    def why_not(self, state: State, order: Order) -> Why:
        return "VS-H11", 'first "accept" or "refuse" the card that your opponent wrote'

    def apply(self, state: State, seat: Seat, order: Order) -> None:
        one, accepted = due(state), order == ACCEPT
        assert one
        judged = replace(one, status="accepted" if accepted else "refused")
        state.written = tuple(judged if other is one else other for other in state.written)
        if state.log:
            then = "" if accepted else " It does nothing, and every copy loses what was written on it."
            does = "accepts" if accepted else "refuses"
            state.log.say(f"{NAMES[self.side]} {does} {title_of(one.card)}.{then}", "VS-H11")
        if not accepted:
            _take_out_of_play(state, one.side, one.card)
            _void_payments(state, one.card)
            _blank(state, one.side, one.card)
        elif state.cards[one.card].kind == "location":  # its flip waited for this
            for piece in [*state.pieces.values()]:
                if piece.card == one.card and piece.owner == one.side and not piece.down:
                    moving.apply_uniqueness(state, piece, piece.side)


def _take_out_of_play(state: State, side: int, key: str) -> None:
    """It goes back to the hand or face down, and whatever it set off is dropped. Nothing was paid yet."""
    ids = []
    for piece in [p for p in state.pieces.values() if p.card == key and p.owner == side and not p.down]:
        ids.append(piece.id)
        if piece.kind == "resource":
            objects.turn_over(state, piece, down=True)
        elif piece.id in state.pieces:
            moving.send(state, [piece], "hand")
    for link in [*state.chain]:
        if link.source in ids or (link.card == key and link.side == side and link.source <= 0):
            if (card := state.outside.get(link.source)) and card.zone in ("chain", "pile"):
                moving.send(state, [card], "hand")
            links.drop_steps(state, link)
            links.remove(state, link)
    spoken = [{link.source, *(ref for refs in link.bound.values() for ref in refs)} for link in state.waiting]
    state.waiting = [link for link, refs in zip(state.waiting, spoken, strict=True) if refs.isdisjoint(ids)]


def _void_payments(state: State, key: str) -> None:
    """A refused card cannot have paid a cost that asked for a certain kind of card."""
    for link in [link for link in state.chain if link.effect and link.stage != "resolving"]:
        costs = [cost for cost in links.power_of(link).costs if isinstance(cost, Choose)]
        described = [cost.name for cost in costs if getattr(cost.things, "tests", ())]
        if any(card.card == key for name in described for card in Scope(state, link).named(name)):
            links.negate(state, link, "because its cost cannot be paid", "CR-30")


def _blank(state: State, side: int, key: str) -> None:
    blank, player = state.cards.titles.key(title_of(key)), state.players[side]
    _rename(state, side, key, blank, everywhere=True)
    player.fielded = tuple(other for other in player.fielded if other != key)
    player.seen = tuple(Sighting(blank, one.places) if one.card == key else one for one in player.seen)
    state.history = tuple(
        past for past in state.history if key not in (past.subject[1], past.other and past.other[1])
    )
    state.texts = None


def _rename(state: State, side: int, old: str, new: str, everywhere: bool = False) -> None:
    """The copies that only `side` can see, or else all of theirs."""
    player = state.players[side]
    secret = [player.hand, player.deck, player.top, player.bottom]
    for cards in [*secret, player.pile, player.removed] if everywhere else secret:
        cards[:] = [new if key == old else key for key in cards]
    player.hand.sort()
    for piece in (*state.pieces.values(), *state.outside.values()):
        if piece.card == old and piece.owner == side and (everywhere or (piece.down and piece.side == side)):
            piece.card = new
    state.menus = [None, None]
    if state.before:
        _rename(state.before, side, old, new, everywhere)


def definable(state: State, side: int) -> list[str]:
    """A player's secret cards that lack stats, or whose stats they wrote and have not yet shown."""
    player, seen = state.players[side], shown(state)
    secret = player.hand + [p.card for p in state.pieces.values() if p.side == p.owner == side and p.down]
    new = {one.card for one in state.written if (one.side, one.status) == (side, "new")}
    return [
        key
        for key in dict.fromkeys(secret + sorted(player.top + player.deck + player.bottom))
        if not state.cards[key].kind or (key in new and (side, key) not in seen)
    ]


def check_definition(state: State, side: int, key: str) -> None:
    refused = [title_of(one.card) for one in state.written if one.side == side and one.status == "refused"]
    if refused.count(title := title_of(key)) >= MOST_REFUSALS:
        raise Refusal("VS-H11", f"{quote(title)} has been refused twice, so it can only be a resource")


def define(state: State, side: int, blank: str, key: str) -> None:
    """Give stats, or correct them, on every copy of a card that the opponent cannot see."""
    if key not in owned(state, side):
        corrected = side, blank, "new"
        others = [one for one in state.written if (one.side, one.card, one.status) != corrected]
        written = (*others, Written(side, key, state.turn))
        state.written = tuple(sorted(written, key=lambda one: (one.side, one.card)))
    _rename(state, side, blank, key)
    if state.log:
        state.log.tell(SEATS[side], f"You give {title_of(key)} its stats.", "VS-H10")
