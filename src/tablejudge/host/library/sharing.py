"""A shared list brings along the card lists, figures and map that it is built from."""

from contextlib import suppress

from tablejudge.core.errors import BadInput
from tablejudge.core.lists import fold
from tablejudge.host.library.items import Item, Library
from tablejudge.host.players.tokens import derive


async def needed_by(library: Library, owner: str, shared: Item) -> list[Item]:
    """Where two of the owner's items have the same card, only the one that counts."""
    if shared.kind != "list":
        return []
    own = [
        item
        for item in await library.items(owner)
        if item.game == shared.game and item.kind in ("cards", "made") and not item.reading.problems
        if item.reading.options.items() <= shared.settings.items()
    ]
    names: set[str] = set()
    with suppress(BadInput):  # a list that cannot be read names nothing
        names = await library.names_in(owner, shared, [item.id for item in own]) if own else names
    needed = []
    for listed in own:
        item = await library.item(owner, listed.id) if listed.kind == "cards" and names else listed
        given = [card["name"] for card in item.reading.preview or ()] if item.kind == "cards" else [item.name]
        if (used := names & {*map(fold, given)}) or item.reading.options:
            needed.append(await library.item(owner, item.id) if item is listed else item)
            names -= used
    return needed


async def copy_shared(library: Library, player: str, code: str, id: str) -> Item:
    """What the player has already stays in force: it is not copied again, and counts before what is."""
    owner, shared = await library.shared(code)
    for item in await needed_by(library, owner, shared) if owner != player else ():
        await library.add_beneath(player, owner, item, derive(id, item.id))
    return await library.copy(player, shared, id)
