"""A player's seats."""

from tablejudge.host.errors import HostError
from tablejudge.host.players.profiles import Player
from tablejudge.host.tables.cache import TableCache


async def adopt(cache: TableCache, player: Player, id: str, token: str) -> bool:
    """Move a token's seat into a profile, and say whether the profile now gives all that the token does."""

    async def take() -> bool:
        return table.seating.adopt(token, player.id)

    try:
        table = await cache.table(id)
        return await table.change(take)
    except HostError:
        return False
