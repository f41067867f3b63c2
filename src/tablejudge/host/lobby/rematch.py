"""The same game again, with everyone one seat along. It is an offer until the others accept."""

from contextlib import suppress

from msgspec.structs import replace

from tablejudge.core.events import Seat
from tablejudge.host.correspondence.slow_play import SlowPlay
from tablejudge.host.correspondence.state import SlowState
from tablejudge.host.errors import DELETED, Forbidden, UnknownToken
from tablejudge.host.host import Host
from tablejudge.host.players.offers import Offer
from tablejudge.host.players.people import Person
from tablejudge.host.players.tokens import new_secret
from tablejudge.host.storage.rows import updating
from tablejudge.host.tables.table import Table


async def offer_rematch(host: Host, old: Table, token: str) -> Table:
    """Offer it, or accept it if it is on offer. Everyone's token is as good there as here."""
    seats, person = old.match.seats, old.person(token)
    along = dict(zip(seats, (*seats[1:], seats[0]), strict=True))
    own = [along[seat] for seat in person.seats]

    async def create(id: str) -> Table:
        bots = {along[seat]: bot for seat, bot in old.bots.items()}
        table = await host.new_table(id, old.match.setup, bots, old.position)
        for key, who in old.seating.people.items():
            moved = tuple(along[seat] for seat in who.seats)
            table.seating.people[key] = replace(who, seats=moved, deleting=False)
        invites = old.seating.invites.items()
        table.seating.invites = {code: replace(invite, seat=along[invite.seat]) for code, invite in invites}
        table.offer = _offer(old, table, own, along)
        if old.slow:
            state = old.slow.state
            members = [
                replace(m, seat=along[m.seat], log_sent=0, chat_sent=0, holds=0) for m in state.members
            ]
            table.slow = SlowPlay(table, SlowState(clock=state.clock, members=members))
            for number, member in enumerate(members):
                table.slow.add_link(number)
                if member.seat not in own:
                    table.slow.tell([number], "You are offered a rematch. No clock runs until you accept it.")
        return await host.add(table, updating(old.id, rematch=table.id))

    async def accept() -> None:
        seating = table.seating
        if (key := old.seating.key(token)) not in seating.people:  # they took the old table's invite late
            code = next(
                (code for code, i in seating.invites.items() if [i.seat] == own and not i.claimed), None
            )
            if code is None:
                raise Forbidden("someone else has taken your seat in the rematch")
            seating.invites[code] = replace(seating.invites[code], claimed=True)
            seating.people[key] = Person(person.name, tuple(own), player=person.player)
        table.accept(*own)

    async with old.lock:
        if old.deleted:
            raise UnknownToken(DELETED)
        if person.role != "player" or not own or old.match.result is None:
            raise Forbidden("a player can ask for a rematch once the game is over")
        if old.slow and old.slow.kind != SlowPlay.kind:
            raise Forbidden("a competition has no rematch; its organiser can open another")
        with suppress(UnknownToken):  # that one has been deleted
            if old.rematch and not (table := await host.table(old.rematch)).declined:
                await table.change(accept)
                return table
        table = await host.once(new_secret(), create)
        old.rematch = table.id
    old.changed()
    return table


def _offer(old: Table, table: Table, own: list[Seat], along: dict[Seat, Seat]) -> Offer | None:
    held = {seat for who in table.seating.people.values() if who.role == "player" for seat in who.seats}
    others = tuple(seat for seat in table.match.seats if seat in held and seat not in own)
    if not (others or old.offer):
        return None
    terms = old.offer or Offer("rematch", own[0])
    free = tuple(along[seat] for seat in terms.open)
    return Offer("rematch", own[0], "", terms.live, terms.rated, terms.public, free, others, after=old.id)
