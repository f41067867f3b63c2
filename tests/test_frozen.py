"""Data saved by a released version opens whole. The files in `frozen/` are never regenerated."""

import gzip
import json
from pathlib import Path
from random import Random

import pytest

import tablejudge
from tablejudge import Match, bots
from tablejudge.host.store import DATABASE
from tablejudge.match.replay import replay
from tests.servers import Guest, Server

FROZEN = Path(__file__).with_name("frozen") / "v1"


@pytest.mark.parametrize("stage", ["midgame", "finished"])
@pytest.mark.parametrize("game", ["attacktix", "battlechess", "bpre", "vs"])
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


@pytest.mark.parametrize("game", ["attacktix", "battlechess", "bpre", "vs"])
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
