"""Instructions about a player's deck, endurance and resource points."""

from msgspec.structs import replace

from tablejudge.games.vs.language.meaning import (
    Draw,
    Endurance,
    FlipCoin,
    Points,
    Rally,
    RevealUntil,
    Uncover,
)
from tablejudge.games.vs.model.pack import title_of
from tablejudge.games.vs.model.state import NAMES, PLAYERS, Piece, Reserved, State
from tablejudge.games.vs.rules.board.scope import Scope, as_card, passes, sides, size
from tablejudge.games.vs.rules.board.totals import total_of, within
from tablejudge.games.vs.rules.board.values import forbidden
from tablejudge.games.vs.rules.changes import links, moving, objects, zones
from tablejudge.games.vs.rules.changes.triggers import fire
from tablejudge.games.vs.rules.effects import possible
from tablejudge.games.vs.rules.effects.running import PERFORM
from tablejudge.games.vs.rules.effects.verbs import show


def _counted(at: Scope, name: str, count: int) -> None:
    links.bind(at.link, name, (count,) if count else ())


def _draw(draw: Draw, at: Scope) -> None:
    state, count, drawn = at.state, size(draw.amount, at), 0
    for side in sides(draw.player, at):
        if not forbidden(state, PLAYERS[side], "draw"):
            drawn = zones.draw(state, side, count, "CR-10" if at.link.kind == "draw" else "")
            fire(state, "draws", (PLAYERS[side],) * drawn)
        elif state.log:
            state.log.say(f"{NAMES[side]} cannot draw.", "VL-66")
    _counted(at, draw.name, drawn)
    links.note_shortfall(at.link, draw.name, drawn < count)


def _endurance(change: Endurance, at: Scope) -> None:
    state, count, changed = at.state, size(change.amount, at), 0
    for side in sides(change.player, at):
        now = state.players[side].endurance
        step = count - now if change.how == "set" else max(count, 0) * (1 if change.how == "gain" else -1)
        if change.how != "pay" or within(state, total_of(PLAYERS[side], ""), now, count):
            changed = objects.change_endurance(state, side, step)
    _counted(at, change.name, changed)


def _points(points: Points, at: Scope) -> None:
    """They exist only in their player's recruit step (CR-13)."""
    state, count = at.state, size(points.amount, at)
    if state.period != "recruit" or state.primary not in sides(points.player, at):
        return
    if points.how == "gain":
        state.points += count
        state.reserved += (Reserved(count, points.only),) if points.only else ()
        if state.log:
            state.log.say(
                f"{NAMES[state.primary]} gains {count} resource point{'s' * (count != 1)}.", "CR-13"
            )
    elif count <= possible.spendable(state, at.link):
        _spend(state, count, at)
    _counted(at, points.name, count)


def _spend(state: State, count: int, at: Scope) -> None:
    """The points that could go on nothing else go first."""
    state.points -= count
    left = []
    for part in state.reserved:
        spent = min(count, part.points) if possible.may_spend(state, at.link, part.only) else 0
        count -= spent
        left += [replace(part, points=part.points - spent)] if spent < part.points else []
    state.reserved = tuple(left)


def _from_the_deck(state: State, side: int, key: str, end: str = "top") -> Piece:
    card = as_card(key, side, "deck")
    card.row = "bottom" if end == "bottom" else ""
    return zones.follow(state, card)


def _uncover(uncover: Uncover, at: Scope) -> None:
    state, count = at.state, size(uncover.count, at)
    cards = [
        _from_the_deck(state, side, key, uncover.end)
        for side in sides(uncover.whose, at)
        for key in zones.uncover(state, side, count, uncover.end)
    ]
    links.bind(at.link, uncover.name, [card.id for card in cards])
    links.note_shortfall(at.link, uncover.name, len(cards) < count)


def _reveal_until(reveal: RevealUntil, at: Scope) -> None:
    state, cards, found = at.state, list[Piece](), False
    for side in sides(reveal.whose, at)[:1]:
        while not found and len(cards) < zones.deck_size(state, side):
            cards.append(_from_the_deck(state, side, zones.uncover(state, side, len(cards) + 1)[-1]))
            found = passes(cards[-1], reveal.test, at)
    show(cards, at)
    links.bind(at.link, reveal.name, [card.id for card in cards])
    links.bind(at.link, reveal.found, [cards[-1].id] if found else [])


def _rally(rally: Rally, at: Scope) -> None:
    """VL-28."""
    state, side = at.state, at.link.side
    links.bind(at.link, rally.name, ())
    for key in zones.uncover(state, side, 1):
        card = _from_the_deck(state, side, key)
        card.down, hit = False, passes(card, rally.test, at)
        moving.send(state, [card], "hand" if hit else "bottom")
        if state.log:
            fate = "and takes it" if hit else "which goes to the bottom of the deck"
            state.log.say(f"{NAMES[side]} rallies, and reveals {title_of(key)}, {fate}.", "VL-28")
        if hit:
            links.bind(at.link, rally.name, (card.id,))
            fire(state, "rallies", (PLAYERS[side],), (card,))


def _flip_coin(flip: FlipCoin, at: Scope) -> None:
    won = at.state.chance.choose(("wins", "loses"), "coin", f"{NAMES[at.link.side]}'s coin flip")
    if at.state.log:
        at.state.log.say(f"{NAMES[at.link.side]} {won} the coin flip.")
    _counted(at, flip.name, won == "wins")


PERFORM.update(
    {
        Draw: _draw,
        Endurance: _endurance,
        Points: _points,
        Uncover: _uncover,
        RevealUntil: _reveal_until,
        Rally: _rally,
        FlipCoin: _flip_coin,
    }
)
