"""A game's ready lists as a newcomer chooses among them: by pictures, and a line on how each plays."""

from msgspec import Struct

from tablejudge.core.caching import cached_on_rules
from tablejudge.core.events import Seat
from tablejudge.core.game import AnyGame
from tablejudge.core.list_catalogue import CatalogueItem

PICTURED = 3


class ReadyList(Struct, frozen=True):
    name: str
    how_it_plays: str
    pictured: list[CatalogueItem]
    """Its costliest cards, figures or units."""


class ReadyLists(Struct, frozen=True):
    """`lists` are for the first of the `seats`."""

    seats: tuple[Seat, ...]
    lists: list[ReadyList]


@cached_on_rules()
def ready_lists(game: AnyGame) -> ReadyLists:
    contents, seat = game.contents, game.seats[0]
    catalogue = contents.catalogue(seat)
    items = {item.name: item for item in catalogue.items} if catalogue else {}

    def pictured(text: str) -> list[CatalogueItem]:
        entries = sorted(contents.check_list(text, seat).entries, key=lambda entry: -(entry.cost or 0))
        names = dict.fromkeys(entry.name for entry in entries if entry.name in items and not entry.part)
        return [items[name] for name in names][:PICTURED]

    lists = [
        ReadyList(name, contents.how_lists_play.get(name, ""), pictured(text))
        for name, text in contents.ready_lists(seat).items()
    ]
    return ReadyLists(tuple(game.seats), lists)
