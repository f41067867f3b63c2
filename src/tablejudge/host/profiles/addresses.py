"""Getting a profile back by mail. A letter to an unconfirmed address holds no words of a user's."""

from cachetools import TTLCache
from sqlalchemy import func, select

from tablejudge.core.errors import BadInput
from tablejudge.host.correspondence.notices import new_code
from tablejudge.host.correspondence.outbox import MAIL, Letter, queued
from tablejudge.host.correspondence.state import HOUR
from tablejudge.host.errors import OverLimit
from tablejudge.host.players.clients import CLIENTS_COUNTED, Quota
from tablejudge.host.players.people import mail_address
from tablejudge.host.players.profiles import Player
from tablejudge.host.profiles.directory import updating_player
from tablejudge.host.profiles.links import cancelling, new_link
from tablejudge.host.services import Services
from tablejudge.host.storage import schema
from tablejudge.host.storage.store import Write

A_DAY_FROM_A_CLIENT = 20
A_DAY_TO_AN_ADDRESS = 5
A_DAY_TO_THE_UNCONFIRMED = 200
PROFILES_IN_A_LETTER = 10

_players = schema.players.c
_IGNORE = "If you did not ask for this, ignore it: nothing happens unless you use the link."


class Addresses:
    def __init__(self, services: Services) -> None:
        self.services, self.store = services, services.store
        refusal = f"you may ask for at most {A_DAY_FROM_A_CLIENT} mails a day"
        self._asked = Quota(A_DAY_FROM_A_CLIENT, 24 * HOUR, refusal)
        self._sent: TTLCache[str, list[int]] = TTLCache(CLIENTS_COUNTED, 24 * HOUR)

    async def set(self, player: Player, typed: str) -> None:
        """A new address takes the old one's place once its owner confirms it. No address removes it."""
        if not typed.strip():
            removing = [updating_player(player.id, address=None), cancelling(player.id, "address", "mailed")]
            return await self.store.write(removing)
        address = self._allow(typed, "confirm")
        self._count("unconfirmed", A_DAY_TO_THE_UNCONFIRMED, "this host has sent all that it may today")
        code, writes = new_link("address", player.id, address)
        text = (
            f"Someone asked to use this address for signing in to their profile at {self.services.url}\n\n"
            f"If that was you, confirm it within a day:\n{self._link(code)}"
        )
        await self._send(player.id, address, "Confirm your address", text, writes)

    async def send_links(self, typed: str) -> None:
        """It answers alike whether or not any profile has the address."""
        address = self._allow(typed, "sign in")
        query = select(schema.players).where(_players.address == func.lower(address))
        rows = await self.store.read(query.order_by(_players.seen.desc()).limit(PROFILES_IN_A_LETTER))
        links = [(row, *new_link("mailed", row.id)) for row in rows]
        lines = [f"To sign in as {row.name}:\n{self._link(code)}" for row, code, _ in links]
        if rows:
            text = "\n\n".join([*lines, "A link works once, within an hour."])
            writes = [write for *_, making in links for write in making]
            await self._send(rows[0].id, address, "Your link to sign in", text, writes)

    def _allow(self, typed: str, purpose: str) -> str:
        if not self.services.settings.mail:
            raise BadInput("this host sends no mail; use a recovery link")
        if not (address := mail_address(typed)):
            raise BadInput("give a mail address")
        self._asked.spend()
        self._count(f"{purpose} {address.lower()}", A_DAY_TO_AN_ADDRESS, "that address has had enough today")
        return address

    def _count(self, key: str, most: int, refusal: str) -> None:
        sent = self._sent.setdefault(key, [0])
        if sent[0] >= most:
            raise OverLimit(f"no more such mails can be sent: {refusal}")
        sent[0] += 1

    def _link(self, code: str) -> str:
        return f"{self.services.url}#/sign-in/{code}"

    async def _send(self, player: str, address: str, subject: str, text: str, writes: list[Write]) -> None:
        letter = Letter(subject, text, below=_IGNORE, to=address, code=new_code())
        await self.store.write([*writes, queued(player, None, MAIL, letter)])
        for event in self.services.new_letters:
            event.set()
