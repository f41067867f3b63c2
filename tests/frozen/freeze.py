"""Saves the samples of a release: `python -m tests.frozen.freeze FOLDER`, once, with that release's code.

`GAME-decisions.json.xz` has a match for each kind of pending decision, what each seat knew in it, and what
its next orders did. `club.json.xz` has a host's database with clocks, mail and a competition in flight.
"""

import json
import lzma
import sqlite3
import sys
import tempfile
from base64 import b64encode
from contextlib import closing
from pathlib import Path
from random import Random

import msgspec
from tablejudge.games.vs.rules.effects.choosing import AnswerEffect, asked

import tablejudge
from tablejudge import Match, bots
from tablejudge.match.catalogue import game_class, game_names
from tablejudge.match.reference.examples import open_example, play_step
from tablejudge.match.reference.manual import examples
from tablejudge.match.reference.what_if import example_file
from tablejudge.match.replay import replay
from tablejudge.match.storage.changes import plain
from tests.clubs import Club, briefing, upload
from tests.pilots import tfr
from tests.post import PostOffice
from tests.servers import eventually, sql, subscribe

GAMES_A_TRIAL = 3
ORDERS_PLAYED_ON = 4
OWL = "Owl | character | cost 2 | 4/4 | text "
RARE_IN_VS = [
    ({"card": OWL + "Hoot at the moon."}, "do draw a card"),
    ({"card": OWL + "Hoot at the moon."}, "use #1"),
    (
        {
            "card": OWL + "Remove a counter from Owl >>> Gain 5 endurance.",
            "counters": ["counter", "cosmic counter"],
        },
        "use #1",
    ),
]


def kind_of(match):
    """The pending step, with what makes one of its kind differ from another."""
    status, state = match.history.status, match.state
    if match.result or status.request or status.asking or match.stage is not match.game:
        return (
            "over"
            if match.result
            else "take-back"
            if status.request
            else "say"
            if status.asking
            else "hand in"
        )
    step = plain(state.steps[-1])
    parts = [
        step["step"],
        step.get("moment"),
        *(field for field, value in step.items() if value and isinstance(value, list)),
    ]
    if match.setup.game == "vs" and state.chain:
        link = state.chain[-1]
        parts += [link.kind, link.stage, isinstance(state.steps[-1], AnswerEffect) and asked(state).verb]
    return " ".join(filter(None, parts))


def moments(game):
    """A match at each decision of the examples, of a few games, and of what every table has."""
    for example in examples(game):
        yield (match := open_example(game, example))
        for step in example.steps:
            if step.order:
                play_step(match, step, len(match.history.entries), example.seed)
                yield match
    for piece, order in RARE_IN_VS if game == "vs" else ():
        match = tablejudge.start(game, seed=1, position={"step": "attack", "red": {"front": [piece]}})
        for text in (order, "pass", "pass"):
            if text is order or text in match.options(match.waiting()[0]):
                match.play(match.waiting()[0], text)
                yield match
    for number, keywords in enumerate([*game_class(game).trials] * GAMES_A_TRIAL):
        match, rng = tablejudge.start(game, seed=number, **keywords), Random(number)
        while seats := match.waiting():
            yield match
            match.play(seats[0], bots.choose(match, seats[0], rng.choice(["greedy", "random"]), rng))
        yield match
    match, rng = tablejudge.start(game, seed=1, hand_in=True, asks=True), Random(1)
    while match.waiting() and not match.history.status.asking:
        yield match
        seat = match.waiting()[0]
        match.play(seat, bots.choose(match, seat, "greedy", rng))
    yield match
    match = tablejudge.start(game, seed=1)
    while not (match.history.entries[-1].seat and match.history.entries[-1].events):
        match.play(match.waiting()[0], bots.choose(match, match.waiting()[0], "greedy", rng))
    match.play(match.history.entries[-1].seat, "take back")
    yield match


def known(match):
    seen = {seat or "": {"view": match.view(seat), "log": match.log(seat)} for seat in (*match.seats, None)}
    for seat in match.waiting():
        seen[seat]["options"] = match.options(seat)
    return seen


def frozen(data):
    match, rng = Match.loads(data), Random(0)
    sample = {"file": data.decode(), "known": known(match), "orders": []}
    sample["replay"] = msgspec.json.encode(replay(match, match.seats[0])).decode()
    while match.waiting() and not match.asks and len(sample["orders"]) < ORDERS_PLAYED_ON:
        seat, steps = match.waiting()[0], len(match.history.entries)
        match.play(seat, order := rng.choice(match.options(seat)))
        outcomes = [outcome for step in match.history.entries[steps:] for outcome in step.outcomes]
        sample["orders"].append({"seat": seat, "order": order, "outcomes": plain(outcomes)})
    return sample | {"after": known(match)}


def decisions(game):
    shortest = {}
    for match in moments(game):
        kind, steps = kind_of(match), len(match.history.entries)
        if kind not in shortest or steps < shortest[kind][0]:
            shortest[kind] = steps, match.dumps()
    return {kind: frozen(data) for kind, (_, data) in sorted(shortest.items())}


def what_ifs(game):
    """The examples as a shared link holds them, and one as a downloaded file."""
    chosen = examples(game)[::8]
    return {"links": plain(chosen), "file": example_file(game, chosen[0])}


def club(folder):
    def held(guest):
        return {"id": guest.id, "token": guest.token}

    with PostOffice() as post, post.host(folder) as server:
        saved = {"tables": {}}
        for game in game_names():
            seats = tablejudge.start(game).seats
            first = server.open(game, {seats[0]: "me", seats[1]: "invite"}, name="Ann", clock={"hours": 72})
            guests, rng = dict(zip(seats, (first, first.friend(seats[1], "Ben")), strict=True)), Random(1)
            for _ in range(40):
                seat = first.read()["waiting"][0]
                option = rng.choice(guests[seat].read()["decision"]["options"])
                guests[seat].order(seat, option["order"]).raise_for_status()
            first.post("chat", seat=seats[0], text="Good luck").raise_for_status()
            seat = first.read()["waiting"][0]
            address = subscribe(guests[seat])
            notice = eventually(lambda: post.mail(address))[-1]  # noqa: B023
            saved["tables"][game] = {
                "seats": {seat: held(guest) | {"report": guest.read()} for seat, guest in guests.items()},
                "notice": b64encode(bytes(notice)).decode(),
            }
        cup = Club(server).attack()
        upload(cup.rex, tfr(10_300, hit=100)).raise_for_status()
        upload(cup.boris, tfr(11_300, hit=100)).raise_for_status()
        names = ("organiser", "rhea", "rex", "roy", "bea", "boris")
        saved["competition"] = {name: held(getattr(cup, name)) for name in names}
        saved["to_fly"] = briefing(cup.roy)["to_fly"]

        post.close()
        saved["unsent"] = subscribe(cup.roy)
        assert sql(folder, "SELECT 1 FROM outbox")
        bot = server.open("battlechess", {"red": "me", "blue": "bot:search"})
        while bot.read()["waiting"] == ["red"]:
            bot.order("red", bot.read()["decision"]["options"][0]["order"])
        server.kill()
        assert sql(folder, "SELECT 1 FROM tables WHERE wants_bot")
        saved["bot"] = held(bot)
        with closing(sqlite3.connect(folder / "tablejudge.sqlite")) as database:
            database.execute("PRAGMA journal_mode = DELETE")
        saved["database"] = b64encode((folder / "tablejudge.sqlite").read_bytes()).decode()
        post.open()
        server.start()
    return saved


def save(path, data):
    with lzma.open(path, "xt", encoding="utf-8") as file:
        json.dump(data, file)


if __name__ == "__main__":
    target = Path(sys.argv[1])
    for name in game_names():
        save(target / f"{name}-decisions.json.xz", decisions(name))
    save(target / "what-ifs.json.xz", {name: what_ifs(name) for name in game_names()})
    with tempfile.TemporaryDirectory() as scratch:
        save(target / "club.json.xz", club(Path(scratch)))
