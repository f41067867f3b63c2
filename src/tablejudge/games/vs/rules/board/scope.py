"""Reading a card's meaning against the table: which things a noun phrase means, from one point of view."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import Struct

from tablejudge.games.vs.language.meaning import (
    YOU,
    Amount,
    Both,
    Bound,
    Controller,
    Every,
    Test,
    Things,
    Words,
)
from tablejudge.games.vs.model.state import OWN_CARD, PLAYERS, Link, Piece, State

HOLDS: dict[type, Callable[[Any, "Scope"], bool]] = {}
SIZE: dict[type, Callable[[Any, "Scope"], int]] = {int: lambda size, _: size}
WORDS: dict[type, Callable[[Any, "Scope"], frozenset[str]]] = {}
"""How to work out each kind of node. `conditions` and `amounts` fill these in."""
_KINDS = ("character", "equipment", "resource")
_IN_PLAY = ("play",)
_NOTHING: Sequence[Piece] = ()


class Effect(Piece):
    """An effect, as the tests see it."""

    link: Link | None = None


class Scope(Struct, gc=False):
    """`trial` holds what would be chosen, while the rules only look ahead."""

    state: State
    link: Link
    affected: Piece | None = None
    this: Any = None
    outer: Any = None
    trial: dict[str, Sequence[Any]] | None = None
    targeting: bool = False

    def supposing(self, name: str, values: Sequence[Any]) -> "Scope":
        return Scope(self.state, self.link, self.affected, trial={**(self.trial or {}), name: values})

    def values(self, name: str) -> Sequence[Any]:
        """The words or the number that have this name."""
        return self.trial[name] if self.trial and name in self.trial else self.link.bound.get(name, ())

    def named(self, name: str) -> Sequence[Piece]:
        if constant := _CONSTANTS.get(name):
            return constant(self)
        if self.trial and name in self.trial:
            return self.trial[name]
        ids = (int(name[1:]),) if name[0] == "#" else self.link.bound.get(name, ())
        return [piece for number in ids if (piece := find(self.state, number))]


def holds(test: Test, at: Scope) -> bool:
    return HOLDS[type(test)](test, at)


def size(amount: Amount, at: Scope) -> int:
    return SIZE[type(amount)](amount, at)


def words(some: Words, at: Scope) -> frozenset[str]:
    return WORDS[type(some)](some, at)


def as_effect(link: Link) -> Effect:
    return Effect(link.id, link.card, link.side, link.side, "effect", "chain", link=link)


def as_card(key: str, side: int, zone: Any, number: int = 0) -> Piece:
    return Piece(number, key, side, side, "card", zone)


def find(state: State, number: Any) -> Piece | None:
    """What has this id, or had it last."""
    if piece := state.pieces.get(number) or state.outside.get(number):
        return piece
    if number in (-2, -3):
        return PLAYERS[int(number == -3)]
    return next((as_effect(link) for link in state.chain if link.id == number), None)


def source_of(state: State, link: Link) -> Piece | None:
    if link.source:
        return state.pieces.get(link.source) or state.outside.get(link.source)
    return as_card(link.card, link.side, link.zone, OWN_CARD) if link.card else None


def _self(at: Scope) -> Sequence[Piece]:
    source = source_of(at.state, at.link)
    return (source,) if source else _NOTHING


def _wearer(at: Scope) -> Sequence[Piece]:
    """In a power that equipment has given, the equipped character is the one that has the power."""
    source = source_of(at.state, at.link)
    if source and "granter" in at.link.bound:
        return (source,)
    wearer = source and find(at.state, source.wearer)
    return (wearer,) if wearer else _NOTHING


_CONSTANTS: dict[str, Callable[[Scope], Sequence[Piece]]] = {
    "self": _self,
    "wearer": _wearer,
    "this": lambda at: (at.this,) if at.this else _NOTHING,
    "outer": lambda at: (at.outer,) if at.outer else _NOTHING,
    "affected": lambda at: (at.affected,) if at.affected else _NOTHING,
    "you": lambda at: (PLAYERS[at.link.side],),
    "opponent": lambda at: (PLAYERS[at.link.side ^ 1],),
    "players": lambda at: (PLAYERS[at.state.primary], PLAYERS[at.state.primary ^ 1]),
    "attacking player": lambda at: (PLAYERS[at.state.primary],),
    "defending player": lambda at: (PLAYERS[at.state.primary ^ 1],),
}


def sides(players: Things, at: Scope) -> Sequence[int]:
    if type(players) is Bound and players.name == "you":
        return (at.link.side,)
    return [player.side for player in select(players, at)]


def select(things: Things, at: Scope) -> Sequence[Piece]:
    """All that the noun phrase means now."""
    if type(things) is Bound:
        return at.named(things.name)
    if type(things) is Every:
        return _every(things, at)
    if isinstance(things, Both):
        found: list[Piece] = []
        for part in things.parts:
            ids = {piece.id for piece in found} - {0}
            found += [piece for piece in select(part, at) if piece.id not in ids]
        return found
    assert isinstance(things, Controller)
    owner = things.owner
    return [PLAYERS[side] for side in sorted({p.owner if owner else p.side for p in select(things.of, at)})]


def each(things: Things, at: Scope) -> Iterable[Piece]:
    """As `select`, for a caller that may stop at the first."""
    if type(things) is not Every or things.among or not things.tests:
        return select(things, at)
    return (piece for piece in _in_the_zones(things, at) if _passes_all(piece, things.tests, at))


def _every(things: Every, at: Scope) -> Sequence[Piece]:
    if things.among:
        return [piece for piece in select(things.among, at) if _is_described(piece, things, at)]
    found, tests = _in_the_zones(things, at), things.tests
    return [piece for piece in found if _passes_all(piece, tests, at)] if tests else found[:]


def _in_the_zones(things: Every, at: Scope) -> Sequence[Piece]:
    groups, noun, whose = at.state.groups, things.noun, things.whose
    if things.zones == _IN_PLAY and noun in _KINDS:
        if not whose:
            return groups[0][noun] + groups[1][noun]
        if whose is YOU:
            return groups[at.link.side][noun]
    found: list[Piece] = []
    for side in sides(whose, at) if whose else (0, 1):
        for zone in things.zones or ("pile", "removed"):
            if zone != "play":
                found += _outside_play(at, side, zone)
            elif noun:
                found += groups[side].get(noun, ())
            else:
                found += (piece for kind in _KINDS for piece in groups[side][kind])
    return found


def _passes_all(piece: Piece, tests: Sequence[Test], at: Scope) -> bool:
    this, at.this = at.this, piece
    for test in tests:
        if not HOLDS[type(test)](test, at):
            at.this = this
            return False
    at.this = this
    return True


def _outside_play(at: Scope, side: int, zone: Any) -> Sequence[Piece]:
    state, player = at.state, at.state.players[side]
    if zone == "row":
        return state.groups[side]["resource"]
    if zone == "players":
        return (PLAYERS[side],)
    if zone == "chain":
        if state.reads is not None:
            state.reads.update((("chain", "up"), ("chain", "down")))
        return [
            as_effect(link)
            for link in state.chain
            if link.side == side and link.stage == "ready" and link.card
        ]
    keys = sorted(player.top + player.deck + player.bottom) if zone == "deck" else getattr(player, zone)
    cards = [Piece(0, key, side, side, "card", zone) for key in keys]
    if at.link.card in keys and (own := source_of(state, at.link)) and (own.zone, own.owner) == (zone, side):
        cards[keys.index(own.card)] = own  # so that "another" can tell it from its copies
    return cards + state.groups[side]["shifted"] if zone == "removed" else cards


def fits(piece: Piece, things: Things, at: Scope) -> bool:
    if type(things) is Every:
        if things.among and not fits(piece, things.among, at):
            return False
        return _is_described(piece, things, at)
    if isinstance(things, Both):
        return any(fits(piece, part, at) for part in things.parts)
    return piece.id != 0 and any(other.id == piece.id for other in select(things, at))


def passes(piece: Piece, test: Test, at: Scope) -> bool:
    this, at.this = at.this, piece
    passed = HOLDS[type(test)](test, at)
    at.this = this
    return passed


def is_in(piece: Piece, zone: str) -> bool:
    return piece.zone == zone or (zone == "row" and piece.kind == "resource" and piece.zone == "play")


def is_a(state: State, piece: Piece, noun: str) -> bool:
    """A card that is on its way into or out of play counts as what it is there."""
    if noun == "card":
        return piece.kind == "resource" or piece.zone not in ("play", "players")
    if piece.kind not in ("card", "shifted"):
        return piece.kind == noun
    kind = state.cards[piece.card].kind
    return kind == noun or (noun == "resource" and kind in ("location", "plot twist"))


def _is_described(piece: Piece, things: Every, at: Scope) -> bool:
    zones, noun = things.zones, things.noun
    if zones and piece.zone not in zones and not ("row" in zones and is_in(piece, "row")):
        return False
    if noun and piece.kind != noun and not is_a(at.state, piece, noun):
        return False
    if things.whose:
        held = zones and piece.zone in ("hand", "deck", "pile", "removed")
        if (piece.owner if held else piece.side) not in sides(things.whose, at):
            return False
    return _passes_all(piece, things.tests, at)
