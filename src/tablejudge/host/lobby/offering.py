"""Offering a table to anyone or to a player by name, and answering an offer."""

from collections.abc import Mapping
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import select

from tablejudge.core.errors import BadInput
from tablejudge.core.events import Seat
from tablejudge.host.errors import NO_PROFILE, Forbidden, HostError, OverLimit, Stale, UnknownToken
from tablejudge.host.host import ANYONE, BY_NAME, Host
from tablejudge.host.lobby.ladder import player_called
from tablejudge.host.players.offers import Offer
from tablejudge.host.players.people import Invite, Person, one_line
from tablejudge.host.players.profiles import Player
from tablejudge.host.players.tokens import digest, new_secret
from tablejudge.host.storage import schema
from tablejudge.host.storage.mutes import kept_from
from tablejudge.host.storage.rows import updating
from tablejudge.host.tables.table import Table

MOST_WAITING = 10
"""The open tables and challenges that one player may have at a time."""
NOT_OPEN = "this table is no longer open"

_people, _tables = schema.people.c, schema.tables.c


class Offering(Struct, frozen=True):
    """What a player asks for beyond an ordinary table."""

    host: Host
    player: Player | None
    note: str
    live: bool
    rated: bool
    own_pack: bool

    async def __call__(self, table: Table, seated: Mapping[Seat, str]) -> None:
        """Make the offer at a table that is about to be stored."""
        mine = [seat for seat, who in seated.items() if who == "me"]
        free = tuple(seat for seat, who in seated.items() if who == ANYONE)
        named = {seat: who.removeprefix(BY_NAME) for seat, who in seated.items() if who.startswith(BY_NAME)}
        if not (free or named):
            if self.rated or self.live or self.note:
                raise BadInput(
                    "only a table for the lobby or for a named player is rated, live or has a note"
                )
            return
        if self.player is None:
            raise UnknownToken(NO_PROFILE)
        if len(mine) != 1:
            raise BadInput("take exactly one seat yourself at a table for the lobby or for a named player")
        if table.position is not None:
            raise BadInput("a custom position is for friends whom you invite by link")
        if self.rated and 1 + len(free) + len(named) < len(seated):
            raise BadInput("a rated game has no bots and no seats given by link")
        if self.rated and self.own_pack:
            raise BadInput("a rated game uses this host's own cards and values, and no pack of yours")
        waiting = await self._waiting(self.player)
        for seat, name in named.items():
            guest = await player_called(self.host.store, name)
            if table.seating.key_of(guest.id):
                raise BadInput(f"{guest.name} has a seat at this table already, and nobody plays themselves")
            if any(guest.id in players for players in waiting):
                raise BadInput(f"{guest.name} has yet to answer your last challenge")
            _seat(table, guest, seat)
        terms = one_line(self.note), self.live, self.rated, bool(free)
        table.offer = Offer("challenge" if named else "open", mine[0], *terms, free, tuple(named))

    async def _waiting(self, player: Player) -> list[set[str]]:
        """For each of the player's unanswered offers, those whom it challenges."""
        own = select(_people.table_id).where(_people.player == player.id)
        query = select(_tables.id, _tables.offer, _people.seats, _people.player)
        query = query.join(schema.people, _people.table_id == _tables.id)
        rows = await self.host.store.read(
            query.where(_tables.id.in_(own), _tables.listed.in_(["live", "slow", "challenge"]))
        )
        offers = {row.id: msgspec.convert(row.offer, Offer) for row in rows}
        made = [row.id for row in rows if row.player == player.id and offers[row.id].by in row.seats]
        if len(made) >= MOST_WAITING:
            raise OverLimit(f"you have {MOST_WAITING} tables waiting for players; withdraw one first")
        return [
            {r.player for r in rows if r.id == id and {*r.seats} & {*offers[id].undecided}} for id in made
        ]


def _seat(table: Table, player: Player, seat: Seat) -> None:
    """Their profile holds the place, so its first token is given to nobody."""
    table.seating.people[digest(new_secret())] = Person(player.name, (seat,), player=player.id)
    table.seating.invites[digest(new_secret())] = Invite(seat, claimed=True)  # so that they are not its maker


async def open_table(host: Host, id: str) -> Table:
    """A private table, a deleted one and none at all give the same answer."""
    with suppress(UnknownToken):
        if (table := await host.table(id)).offer and table.offer.public:
            return table
    raise Stale(NOT_OPEN)


def free_seat(table: Table) -> Seat:
    if table.offer is None or table.offer.declined or table.match.result:
        raise Stale(NOT_OPEN)
    if not table.offer.open:
        raise Stale("someone else has taken this seat")
    return table.offer.open[0]


async def sit_down(host: Host, id: str, player: Player) -> Table:
    """Take an open seat. Asking again does nothing more."""
    table = await open_table(host, id)
    avoided = {other for (other,) in await host.store.read(kept_from(player.id))}

    async def sit() -> None:
        assert table.offer
        if key := table.seating.key_of(player.id):
            if table.offer.by in table.seating.people[key].seats:
                raise Forbidden("this is your own table")
            return
        seat, others = free_seat(table), [who for who in table.seating.people.values() if who.player]
        if not others or any(who.player in avoided for who in others):
            raise Stale(NOT_OPEN)
        table.accept(seat)
        _seat(table, player, seat)

    await table.change(sit)
    return table


async def answer(host: Host, table: Table, token: str, accepted: bool) -> None:
    """Accept or decline a challenge or a rematch. The same answer again does nothing more."""

    async def note() -> None:
        offer, seats = table.offer, _played_seats(table, token)
        if offer is None or offer.by in seats:
            raise Forbidden("nobody is offering you this table")
        if offer.declined or table.match.result:
            if accepted:
                raise Stale("this offer no longer stands")
        elif accepted:
            table.accept(*seats)
        elif {*seats} & {*offer.undecided}:
            table.offer = replace(offer, declined=seats[0])
        else:
            raise Stale("you have already accepted")

    await table.change(note)
    if not accepted:
        await _forget_rematch(host, table)


async def withdraw(host: Host, table: Table, token: str) -> None:
    """Delete a table that never filled. Anyone who has sat down at it may."""
    async with table.lock:
        offer, seats = table.offer, _played_seats(table, token)
        if offer is None or {*seats} & {*offer.undecided}:
            raise Forbidden("this is not your offer")
        if not offer.pending:
            raise Stale("too late: everyone has sat down, and the game has begun")
        await host.cache.delete(table.id)
    await _forget_rematch(host, table)


def _played_seats(table: Table, token: str) -> tuple[Seat, ...]:
    if (person := table.person(token)).role != "player" or not person.seats:
        raise Forbidden("this is for the table's players")
    return person.seats


async def _forget_rematch(host: Host, table: Table) -> None:
    """So that the table before it no longer shows the offer, and either player can make another."""
    if table.offer and table.offer.after:
        with suppress(HostError):
            async with (old := await host.table(table.offer.after)).lock:
                if old.rematch == table.id:
                    await host.store.write([updating(old.id, rematch=None)])
                    old.rematch = None
            old.notify()
