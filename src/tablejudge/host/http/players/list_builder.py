"""Routes for the list builder, at a table or away from any.

A large pack takes longer to send to a worker than a list takes to check. So each worker remembers the packs
of recent builders, and a request first names its pack by a key.
"""

from collections.abc import Callable, Hashable
from functools import partial
from operator import itemgetter
from typing import Annotated, Any, TypeVar

from cachetools import LRUCache
from litestar import Response, post
from litestar.params import FromPath
from msgspec import Meta, field

from tablejudge.core.errors import BadInput
from tablejudge.core.events import Seat
from tablejudge.core.list_editing import Change
from tablejudge.core.lists import MAX_LIST
from tablejudge.host.http.bodies import Body, Short
from tablejudge.host.http.context import Call, analyse, caller, host_of, player_of
from tablejudge.match.list_building import CheckedList, ListBuilding
from tablejudge.match.list_choice import rated_problems
from tablejudge.match.setup import CACHED_PACK_BYTES, CACHED_RULES, Setup

T = TypeVar("T")
Setups = tuple[Setup, Setup | None, Setup | None]
"""What a list is checked against, and at a table the host's content with and without the player's library."""

_remembered: LRUCache[Hashable, tuple[ListBuilding, int]] = LRUCache(CACHED_PACK_BYTES, itemgetter(1))


class ListRequest(Body, frozen=True):
    """`seat` is for a table, and `options` for away from one. `items` are from the caller's library."""

    seat: Short = ""
    options: dict[Short, Any] = field(default_factory=dict)
    items: Annotated[list[Short], Meta(max_length=1_000)] = field(default_factory=list)
    text: str = ""
    changes: Annotated[list[Change], Meta(max_length=100)] = field(default_factory=list)
    names: Annotated[list[Annotated[str, Meta(max_length=200)]], Meta(max_length=200)] = field(
        default_factory=list
    )


def _in_worker(
    key: Hashable, setups: Setups | None, seat: Seat | None, work: Callable[[ListBuilding], T]
) -> T | None:
    """None if this worker needs the `setups`."""
    if key not in _remembered:
        if setups is None:
            return None
        setup, own, hosts = setups
        size = max(len(setup.pack) + len(own.pack if own else b""), CACHED_PACK_BYTES // CACHED_RULES)
        mine, plain = (each.rules().contents if each else None for each in (own, hosts))
        building = ListBuilding(setup.rules().contents, mine, seat, plain)
        _remembered[key] = building, min(size, CACHED_PACK_BYTES)
    return work(_remembered[key][0])


async def _answer(
    request: Call, key: Hashable, setups: Setups, seat: Seat | None, work: Callable[[ListBuilding], T]
) -> T:
    answer: T | None = await analyse(request, _in_worker, key, None, seat, work)
    if answer is None:
        answer = await analyse(request, _in_worker, key, setups, seat, work)
    assert answer is not None
    return answer


async def _from_library(
    request: Call, game: str, options: dict[str, Any], ids: list[str]
) -> tuple[bytes, Setup]:
    library, player = host_of(request).library, (await player_of(request)).id if ids else ""
    return await library.keyed_setup(player, game, options, ids)


async def _at_table(request: Call, table_id: str, data: ListRequest, work: Callable[[ListBuilding], T]) -> T:
    table, person = await caller(request, table_id)
    seat, setup = table.seat_of(person, data.seat), table.match.setup
    key, own, hosts = b"", None, None
    if data.items and not table.rated:
        key, own = await _from_library(request, setup.game, {}, data.items)
        _, hosts = await _from_library(request, setup.game, {}, [])
    return await _answer(request, (table.id, seat, key), (setup, own, hosts), seat, work)


async def _away(request: Call, game: str, data: ListRequest, work: Callable[[ListBuilding], T]) -> T:
    key, setup = await _from_library(request, game, data.options, data.items)
    return await _answer(request, key, (setup, None, None), None, work)


def _checking(data: ListRequest) -> Callable[[ListBuilding], CheckedList]:
    if len(data.text) > MAX_LIST:
        raise BadInput(f"the list is longer than {MAX_LIST:,} characters")
    return partial(ListBuilding.check, text=data.text, changes=data.changes)


@post("/games/{game:str}/catalogue", status_code=200)
async def game_catalogue(request: Call, game: FromPath[str], data: ListRequest) -> Response[bytes]:
    """What a deck, squad or force can be built from."""
    return Response(await _away(request, game, data, ListBuilding.offered), media_type="application/json")


@post("/games/{game:str}/list", status_code=200)
async def game_list(request: Call, game: FromPath[str], data: ListRequest) -> CheckedList:
    """A list's text with `changes` made, and its check. Nothing is kept."""
    return await _away(request, game, data, _checking(data))


@post("/games/{game:str}/statuses", status_code=200)
async def game_statuses(request: Call, game: FromPath[str], data: ListRequest) -> list[str]:
    """For each of `names`, such as whether the card is automatic."""
    return await _away(request, game, data, partial(ListBuilding.statuses, names=data.names))


@post("/tables/{table_id:str}/statuses", status_code=200)
async def table_statuses(request: Call, table_id: FromPath[str], data: ListRequest) -> list[str]:
    """For each of `names`, such as whether the card is automatic."""
    return await _at_table(request, table_id, data, partial(ListBuilding.statuses, names=data.names))


@post("/tables/{table_id:str}/catalogue", status_code=200)
async def table_catalogue(request: Call, table_id: FromPath[str], data: ListRequest) -> Response[bytes]:
    """What a seat can build its deck, squad or force from."""
    offered = await _at_table(request, table_id, data, ListBuilding.offered)
    return Response(offered, media_type="application/json")


@post("/tables/{table_id:str}/list", status_code=200)
async def table_list(request: Call, table_id: FromPath[str], data: ListRequest) -> CheckedList:
    """A list's text with `changes` made, and its check for this seat. It is not handed in."""
    checked = await _at_table(request, table_id, data, _checking(data))
    if (await host_of(request).table(table_id)).rated:
        checked.report.problems.extend(rated_problems(checked.report))
    return checked


ROUTES = [game_catalogue, game_list, game_statuses, table_catalogue, table_list, table_statuses]
