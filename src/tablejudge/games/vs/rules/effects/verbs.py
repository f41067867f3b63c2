"""What each verb of card text does to objects, effects and cards."""

from collections.abc import Callable, Sequence

from tablejudge.core.errors import either
from tablejudge.core.events import Seat
from tablejudge.core.game import Result
from tablejudge.games.vs.language.meaning import (
    Act,
    AddCounters,
    Breakthrough,
    Move,
    RemoveCounters,
    Replaceable,
    Verb,
)
from tablejudge.games.vs.model import sightings
from tablejudge.games.vs.model.names import named, say
from tablejudge.games.vs.model.orders import Order
from tablejudge.games.vs.model.pack import title_of
from tablejudge.games.vs.model.state import NAMES, PHASES, PLAYERS, SEATS, Count, Piece, State
from tablejudge.games.vs.rules.board.scope import Scope, select, sides, size
from tablejudge.games.vs.rules.changes import links, moving, objects, zones
from tablejudge.games.vs.rules.changes.triggers import fire
from tablejudge.games.vs.rules.effects import possible
from tablejudge.games.vs.rules.effects.questions import EffectQuestion
from tablejudge.games.vs.rules.effects.replacing import proposal
from tablejudge.games.vs.rules.effects.running import PERFORM

_PROPOSED: dict[Verb, Replaceable] = {
    "stun": "is stunned",
    "recover": "recovers",
    "ready": "readies",
    "power-up": "is powered-up",
}


def affected(instruction: Act | Move | AddCounters | RemoveCounters, at: Scope) -> list[Piece]:
    """An instruction does as much as it can, and everything that its noun phrase means at once (VS-70)."""
    found = []
    for piece in select(instruction.things, at):
        if possible.able(instruction, piece, at):
            found.append(piece)
        elif at.state.log and piece.id > 0 and not hasattr(instruction.things, "tests"):
            say(at.state, f"That does nothing to {named(at.state, piece.id)}.", "", piece.id)
    return [zones.follow(at.state, piece) for piece in found]


def _act(act: Act, at: Scope) -> None:
    state, pieces = at.state, affected(act, at)
    if happens := _PROPOSED.get(act.verb):
        by = possible.causes(at) if act.verb == "stun" else ()
        state.steps.append(
            proposal(state, happens, [(piece, by) for piece in pieces], name=act.name or "done")
        )
        return
    links.bind(at.link, act.name, [piece.id for piece in pieces])
    _VERBS[act.verb](pieces, next(iter(sides(act.by, at)), at.link.side), at)


def _tell(at: Scope, piece: Piece, news: str, rule: str = "") -> None:
    if at.state.log:
        name = named(at.state, piece.id)
        say(at.state, f"{name[0].upper()}{name[1:]} {news}.", rule, piece.id)


def _exhaust(pieces: Sequence[Piece], by: int, at: Scope) -> None:
    for piece in pieces:
        objects.exhaust(at.state, piece)
        _tell(at, piece, "is exhausted")


def _knock_out(pieces: Sequence[Piece], by: int, at: Scope) -> None:
    links.bind(at.link, "followed", [piece.id for piece in pieces], more=True)
    moving.knock_out(at.state, pieces)


def _replace(pieces: Sequence[Piece], by: int, at: Scope) -> None:
    """CR-28."""
    state = at.state
    _knock_out(pieces, by, at)
    for piece in pieces:
        if key := zones.top_card(state, piece.side, state.next_id):
            new = moving.add(state, moving.new_resource(state, key, piece.side, piece.side))
            if state.log:
                say(
                    state, f"The top card of the deck replaces it as {named(state, new.id)}.", "CR-28", new.id
                )


def _negate(effects: Sequence[Piece], by: int, at: Scope) -> None:
    for link in [link for link in at.state.chain if any(link.id == one.id for one in effects)]:
        if link is not at.link:
            links.negate(at.state, link, "by an effect", "CR-31")


def _discard(cards: Sequence[Piece], by: int, at: Scope) -> None:
    """VL-72."""
    state = at.state
    moving.send(state, cards, "pile")
    for card in cards:
        if state.log and at.link.kind != "power-up":
            state.log.say(f"{NAMES[card.owner]} discards {title_of(card.card)}.")
        fire(state, "discards", (PLAYERS[card.owner],), (card,))


def show(cards: Sequence[Piece], at: Scope, to: int | None = None) -> None:
    """To one player, or with no `to`, to both (VS-H17). What is then left in place will be "the rest"."""
    state, copies = at.state, list[str]()
    links.bind(at.link, "rest", [card.id for card in cards])
    state.chance.peek()
    for depth, card in enumerate(cards):
        holder = card.side if card.zone == "play" else card.owner
        if to != holder and (card.down or card.zone == "hand") and card.zone != "deck":
            copies.append(card.card)
            place = "hand" if card.zone == "hand" else card.id
            sightings.reveal(
                state.players[holder], card.card, place, copies.count(card.card) if place == "hand" else 1
            )
        if card.zone == "deck" and to is None and card.row != "bottom":
            player = state.players[holder]
            if player.top[: depth + 1] == [one.card for one in cards[: depth + 1]]:
                sightings.reveal(player, card.card, f"top {len(player.top) - depth}")
        if card.zone == "deck" and to is not None and to != holder:
            state.players[holder].blind = True
        if card.id not in state.pieces:
            card.down, card.seen_by = card.down and to is not None, card.seen_by if to is None else to
    if state.log and cards and not _is_about_to_take(cards, at):
        titles = either(
            (f"#{c.id}: {title_of(c.card)}" if c.id in state.pieces else title_of(c.card) for c in cards),
            "and",
        )
        ids = [f"#{card.id}" for card in cards if card.id in state.pieces]
        if to is None:
            state.log.say(f"{NAMES[cards[0].side]} reveals {titles}.", about=ids)
        else:
            where = {"play": "resource row", "hand": "hand"}.get(cards[0].zone, "deck")
            some = f"{len(cards)} card{'s' * (len(cards) > 1)} of {NAMES[cards[0].side]}'s {where}"
            state.log.tell(
                SEATS[to],
                f"{NAMES[to]} looks at {some}: {titles}.",
                otherwise=f"{NAMES[to]} looks at {some}.",
            )


def _is_about_to_take(cards: Sequence[Piece], at: Scope) -> bool:
    """What a search has found is told once, as it goes to the hand."""
    following = getattr(at.state.steps[-1], "instructions", (None,))[0]
    return getattr(following, "to", "") == "hand" and cards[0].id in at.link.bound.get("searched", ())


def _search(cards: Sequence[Piece], by: int, at: Scope) -> None:
    links.bind(at.link, "rest", [card.id for card in cards])
    links.bind(at.link, "searched", [card.id for card in cards])
    fire(at.state, "searches", (PLAYERS[by],))


def _turn(pieces: Sequence[Piece], by: int, at: Scope) -> None:
    for piece in pieces:
        at.state.chance.peek()
        objects.turn_over(at.state, piece, not piece.down)
        if at.state.log:
            line = f"{title_of(piece.card)} #{piece.id} is turned face {'down' if piece.down else 'up'}."
            say(at.state, line, "", piece.id)


def _withdraw(pieces: Sequence[Piece], by: int, at: Scope) -> None:
    for piece in pieces:
        objects.withdraw(at.state, piece)
        _tell(at, piece, "is removed from the attack")


def _join(pieces: Sequence[Piece], by: int, at: Scope) -> None:
    """There is no new legality check (CR-48)."""
    state, attack = at.state, at.state.attack
    for piece in pieces if attack else ():
        assert attack
        if piece.side == state.primary:
            attack.attackers += (piece.id,)
            attack.team = attack.team or len(attack.attackers) > 1
            foes = [state.pieces[attack.defender]] if attack.defender > 0 else []
            fire(state, "attacks", (piece,), foes or (PLAYERS[piece.side ^ 1],))
        else:
            attack.defender, foes = piece.id, [state.pieces[number] for number in attack.attackers]
            fire(state, "defends", (piece,), foes)
        fire(state, "enters combat", (piece,), foes)
        _tell(at, piece, "becomes an attacker" if piece.side == state.primary else "becomes the defender")


def _hunt(pieces: Sequence[Piece], by: int, at: Scope) -> None:
    for piece in pieces:
        at.state.players[by].hunted = piece.id
        _tell(at, piece, f"is hunted by {NAMES[by]}", "VL-33")


def _shuffle(players: Sequence[Piece], by: int, at: Scope) -> None:
    for player in players:
        zones.shuffle(at.state, player.side)
        if at.state.log and at.link.kind == "do":
            at.state.log.say(f"{NAMES[player.side]} shuffles their deck.")


def _end_the_game(winners: list[int], at: Scope) -> None:
    state = at.state
    if winners:
        seats = [SEATS[winners[0]]] if len(winners) == 1 else []
        state.result = Result(
            seats, f"the text of {state.cards[at.link.card].short}" if at.link.card else "by hand", "VL-60"
        )
        state.steps.clear()
        if state.log:
            state.log.say(
                f"{f'{NAMES[winners[0]]} wins' if seats else 'The game is drawn'}: {state.result.reason}."
            )


def _give_initiative(players: Sequence[Piece], by: int, at: Scope) -> None:
    state = at.state
    for player in players:
        state.initiative = player.side
        if state.period not in PHASES:  # VS-06
            state.primary = state.priority = player.side
        if state.log:
            state.log.say(f"{NAMES[player.side]} has the initiative.", "VS-06")


_VERBS: dict[Verb, Callable[[Sequence[Piece], int, Scope], None]] = {
    "KO": _knock_out,
    "exhaust": _exhaust,
    "replace": _replace,
    "negate": _negate,
    "discard": _discard,
    "reveal": lambda cards, _, at: show(cards, at),
    "look at": lambda cards, by, at: show(cards, at, by),
    "search": _search,
    "turn face down": _turn,
    "turn face up": _turn,
    "remove from the attack": _withdraw,
    "make an attacker": _join,
    "make the defender": _join,
    "hunt": _hunt,
    "shuffle": _shuffle,
    "win": lambda players, _, at: _end_the_game([player.side for player in players], at),
    "lose": lambda players, _, at: _end_the_game([player.side ^ 1 for player in players], at),
    "give the initiative": _give_initiative,
}


def _add_counters(add: AddCounters, at: Scope) -> None:
    count = size(add.amount, at)
    changed = [p.id for p in affected(add, at) if objects.change_counters(at.state, p, add.kind, count)]
    links.bind(at.link, add.name, changed)


class ChooseCounter(EffectQuestion, frozen=True):
    """Which kind to remove next, when the text names none and there are several."""

    piece: Count
    left: Count
    name: str = ""

    def options(self, state: State, seat: Seat) -> list[Order]:
        return [Order("choose", kind) for kind in possible.counter_kinds(state.pieces[self.piece])]

    def answer(self, order: Order, at: Scope) -> None:
        piece = at.state.pieces[self.piece]
        _take_off(piece, str(order.ref), 1, self.name, at)
        _remove_any(piece, self.left - 1, self.name, self.side, at)

    def question(self, state: State) -> str:
        return "Choose the kind of counter to remove."


def _take_off(piece: Piece, kind: str, count: int, name: str, at: Scope) -> None:
    if removed := objects.change_counters(at.state, piece, kind, -count):
        links.bind(at.link, name, (removed,), more=True)


def _remove_any(piece: Piece, count: int, name: str, by: int, at: Scope) -> None:
    kinds = possible.counter_kinds(piece)
    if len(kinds) > 1 and 0 < count < len(piece.counters):
        return at.state.steps.append(ChooseCounter(by, piece.id, count, name))
    for kind in kinds:
        _take_off(piece, kind, count, name, at)


def _remove_counters(remove: RemoveCounters, at: Scope) -> None:
    links.bind(at.link, remove.name, ())
    count = objects.MOST_COUNTERS**2 if remove.amount is None else size(remove.amount, at)
    pieces = affected(remove, at)
    there = [piece.counters_of(remove.kind) for piece in pieces]
    links.note_shortfall(at.link, remove.name, remove.amount is not None and min(there, default=0) < count)
    for piece in pieces:
        if remove.kind:
            _take_off(piece, remove.kind, count, remove.name, at)
        else:
            _remove_any(piece, count, remove.name, next(iter(sides(remove.by, at)), at.link.side), at)


def _breakthrough(cause: Breakthrough, at: Scope) -> None:
    state = at.state
    defender = state.pieces.get(state.attack.defender) if state.attack else None
    for piece in select(cause.attacker, at):
        others = [*([defender] if defender else []), PLAYERS[piece.side ^ 1]]
        state.steps.append(proposal(state, "causes breakthrough", [(piece, others)], size(cause.amount, at)))


PERFORM.update(
    {Act: _act, AddCounters: _add_counters, RemoveCounters: _remove_counters, Breakthrough: _breakthrough}
)
