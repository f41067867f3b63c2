"""Who is at a table, who is invited to it, and who wants it deleted."""

import hmac

from msgspec import Struct, field
from msgspec.structs import replace

from tablejudge.core.events import Seat
from tablejudge.host.errors import UNKNOWN_TOKEN, Forbidden, Stale, UnknownToken
from tablejudge.host.players.people import ONLOOKER, Invite, Person, one_line
from tablejudge.host.players.tokens import derive, digest


class Deletion(Struct, frozen=True):
    """Who has asked for a table to be deleted, and who has not."""

    asked: list[str]
    undecided: list[str]
    yours: bool


class Seating(Struct):
    """People and invites are kept by the digest of their token or code."""

    secret: str
    people: dict[str, Person] = field(default_factory=dict)
    invites: dict[str, Invite] = field(default_factory=dict)

    def copy(self) -> "Seating":
        return Seating(self.secret, self.people.copy(), self.invites.copy())

    @property
    def watch_token(self) -> str:
        return derive(self.secret, "watch")

    def own_token(self, key: str) -> str:
        """A second token for one of `people`. Unlike their first, the host can give it again."""
        return derive(self.secret, "own", key)

    def device_token(self, device: str) -> str:
        """For the place of the profile that a device is signed in to, for as long as it is."""
        return derive(self.secret, "device", device)

    def key(self, token: str) -> str:
        """Where the token's holder is in `people`, if they are there at all."""
        if (given := digest(token)) in self.people:
            return given
        return next((key for key in self.people if digest(self.own_token(key)) == given), given)

    def carried_over(self, old: "Seating", token: str) -> str:
        """What stands for a token of `old` at this table, which has the same `people`."""
        return token if digest(token) in old.people else self.own_token(old.key(token))

    def key_of(self, player: str) -> str | None:
        """Where a profile's place is in `people`."""
        return next((key for key, who in self.people.items() if who.player == player), None)

    def knows(self, token: str) -> bool:
        return digest(token) == digest(self.watch_token) or self.key(token) in self.people

    def person(self, token: str) -> Person:
        if hmac.compare_digest(digest(token), digest(self.watch_token)):
            return ONLOOKER
        if person := self.people.get(self.key(token)):
            return person
        raise UnknownToken(UNKNOWN_TOKEN)

    def adopt(self, token: str, player: str) -> bool:
        """Give a profile the token's place, if that is free. True if the token now adds nothing to it."""
        key = self.key(token)
        person, held = self.people.get(key), self.key_of(player)
        if held:
            member = self.people[held].member
            return person is None or key == held or (member is not None and member == person.member)
        if person is None or person.player:
            return False
        self.people[key] = replace(person, player=player)
        return True

    def invite_code(self, seat: Seat) -> str:
        """It opens the seat's invite whichever code that was made with, so the host can give it again."""
        return derive(self.secret, "seat", seat)

    def untaken_invites(self, person: Person) -> dict[Seat, str]:
        """The codes, for the table's maker alone. A competition's are its organiser's to give."""
        invites = self.invites.values()
        if person is ONLOOKER or any(invite.seat in person.seats for invite in invites):
            return {}
        return {i.seat: self.invite_code(i.seat) for i in invites if not i.claimed and i.member is None}

    def _invite_key(self, code: str) -> str:
        given, plain = digest(code), (key for key, invite in self.invites.items() if invite.member is None)
        return next(
            (key for key in plain if digest(self.invite_code(self.invites[key].seat)) == given), given
        )

    def invite(self, code: str) -> Invite:
        if invite := self.invites.get(self._invite_key(code)):
            return invite
        raise UnknownToken(UNKNOWN_TOKEN)

    def invitee(self, invite: Invite) -> Person | None:
        """Whom an invite is for, if it is for someone by name."""
        named = (person for person in self.people.values() if person.member is not None)
        return next((person for person in named if person.member == invite.member), None)

    def claim(self, code: str, name: str, nonce: str, player: str | None = None) -> str:
        """Take an invited seat. If the answer is lost, the same secret `nonce` gives the token again."""
        token, invite = derive(self.secret, code, nonce), self.invite(code)
        if digest(token) not in self.people:
            if invite.claimed:
                raise Stale("someone has already taken this seat; an invite works once")
            person = self.invitee(invite) or Person(one_line(name), (invite.seat,))
            free = player is not None and self.key_of(player) is None
            self.people[digest(token)] = replace(person, player=player if free else None)
            self.invites[self._invite_key(code)] = replace(invite, claimed=True)
        return token

    def request_deletion(self, token: str, wanted: bool) -> None:
        """Anyone's no cancels all the requests."""
        caller = self.person(token)
        if caller is ONLOOKER:
            raise Forbidden("a spectator has no say in deleting a table")
        own = self.key(token)
        for key, who in self.people.items():
            is_caller = key == own or (who.member is not None and who.member == caller.member)
            if is_caller or not wanted:
                self.people[key] = replace(who, deleting=wanted)

    def deletion(self, caller: Person) -> Deletion:
        """A member of a slow table may hold several tokens, and counts once."""
        keyed = [(token if who.member is None else who.member, who) for token, who in self.people.items()]
        names = {key: who.name or " and ".join(who.seats).title() for key, who in keyed}
        agreed = {key for key, who in keyed if who.deleting}
        asked = [name for key, name in names.items() if key in agreed]
        undecided = [name for key, name in names.items() if key not in agreed]
        return Deletion(asked, undecided, caller.deleting or caller.member in agreed)
