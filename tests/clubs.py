"""A small competition played through links, brought as far as a test needs."""

import msgspec

from tablejudge.match.match import Match
from tablejudge.match.setup import make_setup
from tests.servers import Guest, sql

ROSTER = "name,team,role,squadron\nRhea,red,commander only,\nRex,red,,Rho\nRoy,red,,Rho\nRuth,red,,\n"
ROSTER += "Bea,blue,commander,\nBoris,blue,,"
POSITION = {
    "phase": "fire",
    "red": {"craft": {"MB": "d1", "TP": "h2"}, "hand": ["attack 3", "move 6"]},
    "blue": {"craft": {"TF": "d4", "TP": "g7"}, "hand": ["defense"]},
}


class Club:
    """Olga organises, unless told otherwise. Each person is an attribute, by their name in lower case."""

    def __init__(self, server, position=POSITION, **charter):
        self.server, self.position = server, position
        roster = server.http.post("rosters", json={"text": ROSTER}).json()
        charter = {"title": "Cup", "organiser": {"name": "Olga"}, "roster": roster} | charter
        self.organiser = Guest(server, **server.http.post("competitions", json=charter).json())
        self.id = self.organiser.id
        self._set_position()
        self.hand_out(self.organiser)

    def _set_position(self):
        """Only a table that is not in memory is read from the store, so this is done to a copy of it."""
        setup = make_setup("battlechess", {"dogfights": "pilots", "draw_after": 0}, ())
        [step] = Match.begin(setup, position=self.position).history.entries
        folder, copy = self.server.folder, self.id[::-1]
        sql(folder, "DELETE FROM steps WHERE table_id = ?", self.id)
        sql(folder, "INSERT INTO steps VALUES (?, 0, ?, NULL)", copy, msgspec.json.encode(step))
        for table, column in (("tables", "id"), ("people", "table_id"), ("invites", "table_id")):
            sql(folder, f"UPDATE {table} SET {column} = ? WHERE {column} = ?", copy, self.id)
        self.id = self.organiser.id = copy

    def places(self, official=None):
        return {
            place["name"]: place for place in (official or self.organiser).get("console").json()["places"]
        }

    def hand_out(self, official):
        for name, place in self.places(official).items():
            if place["invite"]:
                seated = official.holding(place["invite"]).post("invite").json()
                setattr(self, name.lower(), Guest(self.server, **seated))

    def line_up(self):
        assert instruct(self.rhea, "assign MB: Rho squadron", "ready").is_success
        assert instruct(self.bea, "assign TF: boris", "ready").is_success
        return self

    def attack(self, mission="TIE-Free 7"):
        """Red's MB (7/8), flown by Rex and Roy, against Blue's TF (3/4), flown by Boris."""
        self.line_up()
        assert self.rhea.order("red", "attack 3: MB d1xd4").is_success
        assert self.bea.order("blue", "pass").is_success
        assert not mission or instruct(self.rhea, f"mission {mission}").is_success
        return self

    def log(self):
        return "\n".join(self.organiser.read()["log"])


def briefing(guest):
    return guest.read()["slow"]["briefing"]


def instruct(guest, *orders):
    return guest.post("instructions", matter=briefing(guest)["matter"], orders=orders)


def upload(guest, data):
    return guest.request("POST", "pilot-file", params={"matter": briefing(guest)["matter"]}, content=data)
