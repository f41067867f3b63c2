"""Players' pictures of their cards and figures. Whoever is given one's secret code may see it."""

from collections.abc import Iterable, Mapping, Sequence

from sqlalchemy import func, select

from tablejudge.core.errors import BadInput
from tablejudge.core.lists import fold
from tablejudge.host.correspondence.state import HOUR
from tablejudge.host.errors import NotFound
from tablejudge.host.players.clients import Quota
from tablejudge.host.players.tokens import new_secret
from tablejudge.host.storage.schema import pictures
from tablejudge.host.storage.store import Store
from tablejudge.match.list_building import OWN_VERSION

MOST_PICTURES = 6_000
MOST_MB = 250
NEW_MB_A_DAY = 500

_columns = pictures.c
_ADDING = pictures.insert().prefix_with("OR REPLACE")


class Pictures:
    def __init__(self, store: Store) -> None:
        self._store = store
        refusal = f"you may add at most {NEW_MB_A_DAY} MB of pictures a day"
        self._growth = Quota(NEW_MB_A_DAY * 10**6, 24 * HOUR, refusal)

    async def counts(self, player: str) -> dict[str, int]:
        """By game."""
        query = select(_columns.game, func.count()).where(_columns.player == player).group_by(_columns.game)
        return {game: count for game, count in await self._store.read(query)}  # noqa: C416

    async def codes(self, player: str, game: str) -> dict[str, str]:
        """By name."""
        query = select(_columns.name, _columns.code).where(_columns.player == player, _columns.game == game)
        return {row.name: row.code for row in await self._store.read(query.order_by(_columns.name_key))}

    async def codes_for(self, game: str, wanted: Iterable[tuple[str, str]]) -> dict[str, str]:
        """By name, for pairs of a player and a name. The first pair that has a picture counts."""
        keyed = [(player, fold(name.removesuffix(OWN_VERSION)), name) for player, name in wanted]
        query = select(_columns.player, _columns.name_key, _columns.code).where(
            _columns.player.in_({player for player, _, _ in keyed}),
            _columns.game == game,
            _columns.name_key.in_({key for _, key, _ in keyed}),
        )
        found = {(row.player, row.name_key): row.code for row in await self._store.read(query)}
        return {name: found[player, key] for player, key, name in reversed(keyed) if (player, key) in found}

    async def data(self, code: str) -> bytes:
        for row in await self._store.read(select(_columns.data).where(_columns.code == code)):
            return bytes(row.data)
        raise NotFound("there is no such picture")

    async def add(self, player: str, game: str, added: Mapping[str, bytes]) -> None:
        """Each takes the place of any picture for the same name."""
        held = select(_columns.game, _columns.name_key, _columns.size).where(_columns.player == player)
        sizes = {(row.game, row.name_key): row.size for row in await self._store.read(held)}
        sizes |= {(game, fold(name)): len(data) for name, data in added.items()}
        if len(sizes) > MOST_PICTURES or sum(sizes.values()) > MOST_MB * 10**6:
            raise BadInput(f"you may keep {MOST_PICTURES:,} pictures and {MOST_MB} MB of them; remove some")
        self._growth.spend(sum(map(len, added.values())))
        for name_and_data in _batches(list(added.items())):
            rows = (
                {"name": name, "name_key": fold(name), "code": new_secret(), "size": len(data), "data": data}
                for name, data in name_and_data
            )
            await self._store.write([(_ADDING, {"player": player, "game": game, **row}) for row in rows])

    async def remove(self, player: str, game: str, name: str | None) -> None:
        """With no name, all of that game's."""
        removal = pictures.delete().where(_columns.player == player, _columns.game == game)
        await self._store.write(
            [(removal if name is None else removal.where(_columns.name_key == fold(name)), {})]
        )
        await self._store.erase_deleted()


def _batches(added: Sequence[tuple[str, bytes]]) -> Iterable[Sequence[tuple[str, bytes]]]:
    """Small ones, so that no player's order waits behind a long write."""
    return (added[start : start + 20] for start in range(0, len(added), 20))
