"""A whole competition, from roster to sixth kill, through real SMTP and IMAP."""

import re
from itertools import count
from random import Random

import msgspec

import tablejudge
from tablejudge.match.match import Match
from tablejudge.match.storage.record import HistoryEntry
from tests.pilots import tfr
from tests.post import PostOffice, reply, text_of
from tests.servers import as_operator, eventually, let_time_pass, sql

NAMES = "Abel Bria Cato Dara Egon Faye Gunn Hale Ivor Juno Kell Lyra Moss Nyle Orla Pike"
ROSTER = "Name;E-mail;Score\r\n" + "".join(
    f"{name};{name.lower()}@club.example;{9000 + 371 * n}\r\n" for n, name in enumerate(NAMES.split())
)
KINDS = ["TF", "TI", "TB", "AG", "TA", "TD", "MB", "TP"]
ORGANISER = "organiser@club.example"


class Club:
    """Sixteen pilots who do what their mail asks. Commanders take their moves from the greedy bot."""

    def __init__(self, post, server):
        self.post, self.server, self.flights = post, server, count(1)
        self.roster = server.http.post("rosters", json={"text": ROSTER}).json()
        self.team = {person["address"]: person["team"] for person in self.roster}
        self.commander = {person["team"]: person["address"] for person in self.roster if person["commander"]}
        form = {"title": "Cup", "organiser": {"name": "Olga", "address": ORGANISER}, "roster": self.roster}
        assert server.http.post("competitions", json=form, headers=as_operator(server)).is_success

    def pilots(self, seat):
        return [person["name"] for person in self.roster if person["team"] == seat]

    def settled(self):
        eventually(lambda: not sql(self.server.folder, "SELECT 1 FROM outbox"))

    def latest(self, address):
        self.settled()
        return self.post.mail(address)[-1]

    def write(self, address, words, **keywords):
        return text_of(self.post.ask(self.latest(address), words, **keywords))

    def asked(self, topic):
        self.settled()
        return [address for address in self.team if topic in self.post.mail(address)[-1]["Subject"]]

    def match(self):
        """The referee's copy, for choosing good moves and for knowing what was a secret."""
        steps = [data for (data,) in sql(self.server.folder, "SELECT data FROM steps ORDER BY number")]
        setup = tablejudge.start("battlechess", dogfights="pilots", draw_after=0).setup
        return Match(setup, [msgspec.json.decode(step, type=HistoryEntry) for step in steps])

    def orders(self, match, seat):
        """The bot's steps, up to the first that rolls or reveals something."""
        lines, rng = [], Random(len(match.history.entries))
        while seat in match.waiting() and match.state.phase != "dogfight":
            lines.append(
                match.game.spell(match.state, match.game.tactics.candidates(match.state, seat, rng)[0])
            )
            match.play(seat, lines[-1])
            if match.history.entries[-1].final:
                break
        return lines

    def fly(self, address):
        """Red's pilots are far the better, so that the game is short."""
        flight = next(self.flights)
        score = (90_000 if self.team[address] == "red" else 20_000) + flight
        answer = self.write(address, "Here it is", file=tfr(score, hit=100))
        assert f"Your file is in: {score:,} - 3 x 100 laser hits = {score - 300:,}" in answer
        return score


def test_sixteen_pilots_play_a_competition_by_mail_alone(tmp_path):
    with PostOffice() as post, post.host(tmp_path) as server:
        club = Club(post, server)
        for seat, commander in club.commander.items():
            crews = [f"assign {kind}: {name}" for kind, name in zip(KINDS, club.pilots(seat), strict=True)]
            assert "Your line-up is fixed" in club.write(commander, "\n".join([*crews, "ready"]))
        mate = next(a for a, seat in club.team.items() if seat == "red" and a != club.commander["red"])
        assert "only a commander" in club.write(mate, "pass")
        assert "Said to your team" in club.write(mate, "chat Operation Nightfall")
        assert "Operation Nightfall" in text_of(club.latest(club.commander["red"]))

        trials, sealed = {"duplicate", "no-show"}, []
        while not (match := club.match()).result:
            if match.state.phase != "dogfight":
                [seat] = match.waiting()
                notice, lines = club.latest(club.commander[seat]), club.orders(match, seat)
                if "duplicate" in trials:
                    trials.remove("duplicate")
                    send_everything_twice(club, notice, lines)
                else:
                    assert text_of(post.ask(notice, "\n".join(lines))).count('Played "') == len(lines)
                continue
            [attacker] = club.asked("name the mission")
            assert "TIE-57" in club.write(attacker, "score 999999")
            club.write(attacker, "mission TIE-Free 7")
            flying = sorted(club.asked("fly TIE-Free 7"), key=club.team.get, reverse=True)
            assert {club.team[address] for address in flying} == {"red", "blue"}
            scores = [club.fly(address) for address in flying if club.team[address] == "red"]
            club.settled()
            sealed.append((len(post.received), scores))
            if "no-show" in trials:
                trials.remove("no-show")
                let_time_pass(server, 73)
                eventually(lambda: any("is a no-show" in line for line in club.match().log(None)))
                assert "Your time ran out" in text_of(club.latest(flying[-1]))
            else:
                for address in flying[len(scores) :]:
                    club.fly(address)
        club.settled()

    assert (match.result.winners, match.view(None)["blue"]["lost"], trials) == (["red"], 6, set())
    for address in (*club.team, ORGANISER):
        assert "Red won: six of Blue's fighters are destroyed" in text_of(post.mail(address)[-1])
    assert re.search(r"Red's \w\w 89,7\d\d x [\d/]+ = ", "".join(map(text_of, post.mail(mate))))
    assert_no_secret_was_told(club, match, sealed)


def send_everything_twice(club, notice, lines):
    """An auto-reply, then the orders, then the very same mail, then the same orders typed again."""
    post, address = club.post, notice["To"]
    before, orders = len(post.mail(address)), reply(notice, "\n".join(lines))
    post.send(reply(notice, "resign", headers={"Auto-Submitted": "auto-replied"}))
    for message in (orders, orders, reply(notice, "\n".join(lines))):
        post.send(message)
    eventually(lambda: "not played again" in text_of(post.mail(address)[-1]))
    club.settled()
    assert [text_of(answer).count('Played "') for answer in post.mail(address)[before:]] == [len(lines), 0]


def assert_no_secret_was_told(club, match, sealed):
    events = [event for step in match.history.entries for event in step.events]
    told = {seat: {event.text for event in events if event.to == (seat,)} for seat in match.seats}
    links = {}
    for place, (to, message) in enumerate(club.post.received):
        text, own = text_of(message), club.team.get(to)
        whole = f"{message['Subject']} {text} {message.get_body(('html',)).get_content()}"
        assert set(re.findall(r"[\w.]+@club\.example", whole)) <= {"board@club.example"}
        assert links.setdefault(re.search(r"Your own link: (\S+)", text)[1], to) == to
        assert [part.get_content()[:4] for part in message.walk() if part.get_filename()] == [b"\x89PNG"]
        for other in {"red", "blue"} - {own}:
            side = other.title()
            assert not any(line in text for line in told[other] - told.get(own, set()))
            assert re.search(rf"^{side} \({other[0]}\): .*holds \d+ cards$", text, re.M)
            assert f"({other[0]}TP)" not in text
            # Its pilots are named in the opening list of the teams, and never again.
            rest = re.sub(rf"\* {side} is commanded by .*", "", text)
            assert not any(name in rest for name in club.pilots(other))
        assert own == "red" or "Nightfall" not in whole
        for until, scores in sealed:
            shown = any(f"{score:,}" in text or f"{score - 300:,}" in text for score in scores)
            assert not shown or place >= until or "Your file is in" in text
