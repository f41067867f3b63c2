"""What a list can be built from, as data for the one list builder, which knows no game."""

from msgspec import Struct


class Part(Struct, frozen=True):
    """A part of a list, such as its backups. Its `title` is also its heading in the text.

    `key` is what an entry has as its `part`. The main part's key is empty, and it needs no heading.
    """

    key: str
    title: str


class Variant(Struct, frozen=True):
    """An item with some `upgrades`, which a list calls by another name."""

    name: str
    upgrades: tuple[str, ...]
    costs: dict[str, int | None]


class CatalogueItem(Struct, frozen=True, omit_defaults=True):
    """A card, figure or unit."""

    name: str
    group: str
    """The heading under which the builder shows it in a list."""
    costs: dict[str, int | None]
    """The parts that it may go in, by key, each with what one copy costs there."""
    facts: str = ""
    """Its values, in one short line."""
    text: str = ""
    facets: dict[str, tuple[str, ...]] = {}
    """Its values under each filter."""
    variants: tuple[Variant, ...] = ()
    most: int = 0
    """How many copies a list may have, if there is a plain limit."""
    house: tuple[str, ...] = ()
    """Which of its values are house values."""
    art: dict[str, str | float] = {}
    """For the picture that the game's folder in the client draws."""


class ListCatalogue(Struct, frozen=True):
    items: list[CatalogueItem]
    things: str
    """What the items are called, such as "Cards"."""
    groups: tuple[str, ...] = ()
    """In the order in which a list shows them."""
    facets: tuple[str, ...] = ()
    unit: str = ""
    """What costs are counted in. With none they are not added up, and the builder draws their curve."""
    options: tuple[str, ...] = ()
    """The game's options that bear on a list. Away from a table, the builder lets a player set them."""
    statuses: tuple[str, ...] = ()
    """What `Contents.status` can say of an item. All but the first are marked on the item."""
