"""What the table's page asks of the server."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tablejudge.core.events import Seat
from tablejudge.core.parts import Screen
from tablejudge.games.vs.interface.view import Effect, Object, View


def _owned(thing: Object | str | None, seat: Seat) -> Iterator[tuple[Seat, str]]:
    if isinstance(thing, Object):
        yield thing.owner or seat, thing.card
        for gear in (thing.equipment, *thing.more_equipment):
            yield from _owned(gear, seat)
    elif thing:
        yield seat, thing


def _without_trees(effects: list[Effect]) -> list[Effect]:
    return [replace(one, link=replace(one.link, effect=None)) for one in effects]


class VsScreen(Screen):
    undrawn = frozenset({"lasting", "steps", "history", "reserved", "effect", "by_hand"})

    def drawn(self, view: View) -> View:
        bare = replace(view, lasting=[], steps=[], history=[], reserved=[], by_hand=None)
        return replace(bare, chain=_without_trees(view.chain), waiting=_without_trees(view.waiting))

    def shown(self, view: View) -> Iterable[tuple[Seat, str]]:
        cards: list[tuple[Seat, str]] = [(effect.seat, effect.link.card) for effect in view.chain]
        for seat, half in ("red", view.red), ("blue", view.blue):
            in_play = half.front, half.support, half.hidden, half.hidden_support, half.resources, half.shifted
            for zone in (*in_play, half.hand, half.pile, half.removed, half.library, half.top, half.bottom):
                cards += (card for thing in zone for card in _owned(thing, seat))
        return ((seat, view.cards[key].title) for seat, key in cards if key in view.cards)
