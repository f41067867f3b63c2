"""Data saved by a released version opens whole. The files in `frozen/` are never regenerated."""

import gzip
import json
import lzma
from base64 import b64decode
from email import message_from_bytes, policy
from functools import cache
from pathlib import Path
from random import Random

import msgspec
import pytest

import tablejudge
from tablejudge import Match, bots
from tablejudge.core.chance import Outcome, asked, recorded
from tablejudge.core.rulebook import Example
from tablejudge.host.storage.store import DATABASE
from tablejudge.match.catalogue import game_class
from tablejudge.match.reference import what_if
from tablejudge.match.replay import read_replay, replay
from tablejudge.match.storage.changes import plain
from tablejudge.match.storage.record import version_1_stage
from tablejudge.match.upgrading import upgraded
from tests.clubs import briefing, upload
from tests.frozen import shapes
from tests.pilots import tfr
from tests.players import Browser
from tests.post import PostOffice, text_of
from tests.servers import Guest, Server, eventually

FROZEN = Path(__file__).with_name("frozen") / "v1"
GAMES = ["attacktix", "battlechess", "bpre", "vs"]


@cache
def thawed(name):
    return json.loads(lzma.decompress((FROZEN / f"{name}.json.xz").read_bytes()))


def trimmed(now, then):
    """`now`, without the fields that have been added since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: trimmed(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(trimmed, now, then))
    return now


def assert_same_view(game, now, then):
    then = then if version_1_stage(then) == "lists" else upgraded(game, 1, "view", then)
    assert trimmed(now, then) == then


def assert_knows(match, known):
    game = match.setup.game
    for seat, then in known.items():
        assert_same_view(game, match.view(seat or None), then["view"])
        assert match.log(seat or None) == then["log"]
        assert (seat in match.waiting()) == ("options" in then)
        if "options" in then:
            assert {upgraded(game, 1, "order", order) for order in then["options"]} <= {*match.options(seat)}


@pytest.mark.parametrize(("file", "shape"), shapes.stored_shapes().items(), ids=lambda text: text[:20])
def test_a_stored_shape_changes_only_with_its_version(file, shape):
    assert (shapes.FOLDER / file).exists(), "record the new version with: python -m tests.frozen.shapes"
    assert shape == (shapes.FOLDER / file).read_text("utf-8"), "this needs a new version and an upgrade"


@pytest.mark.parametrize(
    ("game", "kind"), [(game, kind) for game in GAMES for kind in thawed(f"{game}-decisions")]
)
def test_every_kind_of_decision_is_still_pending_and_means_what_it_did(game, kind):
    sample = thawed(f"{game}-decisions")[kind]
    match = Match.loads(sample["file"].encode())
    assert_knows(match, sample["known"])

    then, now = read_replay(sample["replay"].encode(), kind), replay(match, match.seats[0])
    assert [frame.lines for frame in now.frames] == [frame.lines for frame in then.frames]
    assert_same_view(game, now.view(len(now.frames)), then.view(len(then.frames)))
    for cue in (cue for frame in now.frames for cue in frame.cues):
        assert any(reads_as(cue, shape) for shape in match.game.drawn_types), cue

    for given in sample["orders"]:
        outcomes = recorded(msgspec.convert(given["outcomes"], list[Outcome]), asked)
        match.play(given["seat"], upgraded(game, 1, "order", given["order"]), outcomes)
    assert_knows(Match.loads(match.dumps()), sample["after"])


def reads_as(data, shape):
    try:
        return trimmed(plain(msgspec.convert(data, shape, str_keys=True)), data) == data
    except msgspec.ValidationError:
        return False


@pytest.mark.parametrize("game", GAMES)
def test_shared_what_ifs_open(game, run):
    saved = thawed("what-ifs")[game]
    for link in saved["links"]:
        steps = [step for step in link["steps"] if step.get("order")]
        sitting = what_if.play(game, msgspec.convert(link | {"steps": steps}, Example), None)
        for step, events in zip(steps, sitting.accounts[1:], strict=True):
            lines = [event.text for event in events]
            assert step.get("viewer") or all(words in "\n".join(lines) for words in step.get("says", ()))
    Path("case.toml").write_text(saved["file"], "utf-8")
    assert run("judge", "case.toml").code == 0


@pytest.mark.parametrize("game", GAMES)
def test_upgrades_leave_alone_what_is_already_up_to_date(game):
    """People's own files give no version, so they go through every upgrade."""
    for sample in thawed(f"{game}-decisions").values():
        match = Match.loads(sample["file"].encode(), trying=())
        if match.stage is match.game:
            assert upgraded(game, 1, "view", match.view(match.referee)) == match.view(match.referee)
    setup = tablejudge.start(game).setup
    assert msgspec.structs.replace(setup, version=1).current() == setup
    assert setup.version == game_class(game).version()


def test_a_club_goes_on_with_its_clocks_mail_competition_and_bots(tmp_path):
    club = thawed("club")
    (tmp_path / DATABASE).write_bytes(b64decode(club["database"]))
    with PostOffice() as post, post.host(tmp_path) as server:
        assert "against Blue's TF" in text_of(eventually(lambda: post.mail(club["unsent"]))[0])
        eventually(lambda: Guest(server, **club["bot"]).read()["waiting"] == ["red"])

        for game, table in club["tables"].items():
            for seat, held in table["seats"].items():
                now, then = Guest(server, held["id"], held["token"]).read(), held["report"]
                assert_same_view(game, now["view"], then["view"])
                assert [line for line in now["log"] if "gives that time back" not in line] == then["log"]
                for part in ("chat", "players", "waiting", "ticket", "standing"):
                    assert trimmed(now[part], then[part]) == then[part], (game, seat, part)
                assert now["slow"]["wanted"][0]["due"] >= then["slow"]["wanted"][0]["due"]
            notice = message_from_bytes(b64decode(table["notice"]), policy=policy.default)
            assert "The game is over" in text_of(post.ask(notice, "resign"))

        roy = Guest(server, **club["competition"]["roy"])
        assert briefing(roy)["to_fly"] == club["to_fly"]
        assert upload(roy, tfr(5_000)).is_success
        assert "Red's MB 10,000 x 7/8 = 8,750 against Blue's TF 11,000 x 3/4 = 8,250" in str(
            roy.read()["log"]
        )


@pytest.mark.parametrize("stage", ["midgame", "finished"])
@pytest.mark.parametrize("game", GAMES)
def test_a_match_file_opens_replays_and_plays_on(game, stage):
    data = gzip.decompress((FROZEN / f"{game}-{stage}.json.gz").read_bytes())
    match, rng = Match.loads(data), Random(1)
    assert len(match.log(match.referee)) == sum(
        len(step.get("events", ())) for step in json.loads(data)["steps"]
    )
    assert (match.result is not None) == (stage == "finished")
    assert len(replay(match, match.seats[0]).frames) > 5
    for _ in range(20):
        for seat in match.waiting()[:1]:
            match.play(seat, bots.choose(match, seat, "greedy", rng))


@pytest.mark.parametrize("game", GAMES)
def test_a_pack_loads(game):
    assert tablejudge.start(game, pack=FROZEN / "pack").setup.custom


def test_a_database_serves_its_tables(tmp_path):
    (tmp_path / DATABASE).write_bytes(gzip.decompress((FROZEN / "database.sqlite.gz").read_bytes()))
    held = json.loads((FROZEN / "tokens.json").read_text())
    with Server(tmp_path) as server:
        for guest in (Guest(server, **table) for table in held["tables"]):
            seat = guest.read()["waiting"][0]
            report = guest.read(seat=seat)
            assert report["chat"][0]["text"] == "Good luck"
            assert guest.order(seat, report["decision"]["options"][0]["order"]).is_success
        assert Guest(server, **held["competition"]).read()["slow"]["title"] == "Winter Cup"
        tokens = {table["id"]: table["token"] for table in (*held["tables"], held["competition"])}
        browser = Browser(server).sign_up()
        assert (
            {*browser.post("me/seats", json={"tokens": tokens}).json()} == {*browser.table_ids()} == {*tokens}
        )
