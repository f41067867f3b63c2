import csv
import json
import multiprocessing
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import Client

import tablejudge
from tablejudge import BadInput
from tablejudge.games.battlechess.rules import dogfight
from tablejudge.lab.figures import Rate
from tablejudge.lab.study import assignment, plan
from tests.servers import eventually, free_port, listening


def study(folder, games=8, **keywords):
    return tablejudge.simulate(
        "battlechess", games, ("greedy", "random"), seed=3, out=folder, **{"workers": 1} | keywords
    )


def test_seats_are_swapped_on_shared_seeds_and_workers_change_nothing(tmp_path):
    alone, pooled = study(tmp_path / "a"), study(tmp_path / "b", workers=2)
    assert alone.games == pooled.games
    first, second, third = (game.assignment for game in alone.games[:3])
    assert first.seed == second.seed != third.seed
    assert (first.bots["red"], second.bots["red"]) == ("greedy", "random")


def test_an_interrupted_run_keeps_its_games_and_resumes(tmp_path):
    def interrupt(done, total):
        if done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        study(tmp_path / "a", progress=interrupt)
    with (tmp_path / "a/games.jsonl").open("a") as journal:
        journal.write('{"number": 3, "fix')
    seen = []
    assert (
        study(tmp_path / "a", progress=lambda done, _: seen.append(done)).games == study(tmp_path / "b").games
    )
    assert seen == [3, 4, 5, 6, 7, 8]
    with pytest.raises(BadInput, match="different study"):
        study(tmp_path / "a", games=9)


def test_a_killed_worker_is_replaced_and_changes_nothing(tmp_path):
    killed = []

    def kill_one(done, total):
        if done and not killed:
            killed.append(multiprocessing.active_children()[0])
            killed[0].kill()

    assert study(tmp_path / "a", 16, workers=2, progress=kill_one).games == study(tmp_path / "b", 16).games
    assert killed[0].exitcode


def test_workers_that_keep_dying_end_the_command_with_a_sentence(run, monkeypatch, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import os; os._exit(9)")
    with monkeypatch.context() as patch:
        multiprocessing.get_context("spawn").Lock()  # starts the resource tracker, which must live
        patch.setenv("PYTHONPATH", str(tmp_path))
        ended = run("simulate", "battlechess", "--games", 4, "--workers", 2, "--out", "s")
    assert (ended.code, ended.err.count("\n")) == (2, 1)
    assert "workers keep dying" in ended.err


def test_a_crash_is_saved_and_is_not_a_draw(tmp_path, monkeypatch):
    monkeypatch.setattr(dogfight, "_decide", None)
    found = study(tmp_path, games=2)
    assert (len(found.crashes), found.draws, found.wins_by_bot) == (2, 0, {"greedy": 0, "random": 0})
    assert tablejudge.load(tmp_path / "crash-1.json").view(None)["phase"] == "defend"


def test_the_command_sweeps_reports_and_gives_any_game_back(run):
    sweep = ["--sweep", 'fighters.TF.name="=1+1","<b>"']
    ended = run("simulate", "battlechess", "--games", 2, *sweep, "--out", "s", "--workers", 1, "--json")
    summary = json.loads(ended.out)
    assert summary["games"] == sum(summary["wins_by_seat"].values()) + summary["draws"] == 4
    rows = list(csv.DictReader(Path("s/games.csv").read_text("utf-8-sig").splitlines()))
    assert [row["value"] for row in rows] == ["'=1+1", "'=1+1", "<b>", "<b>"]
    assert "<b>" not in Path("s/report.html").read_text()
    run("replay", "s", 3, "m.json")
    match = tablejudge.load("m.json")
    assert (match.result.winners, len(match.history.entries) - 1) == (
        rows[3]["winners"].split(),
        int(rows[3]["steps"]),
    )
    assert (
        "fighters.TF" in run("simulate", "battlechess", "--sweep", "fighters.TF.move=4,99", "--out", "t").err
    )


def test_wilson_interval():
    assert Rate("", 81, 263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe, 1998


def test_a_cluster_that_loses_a_worker_gives_the_same_games(tmp_path):
    port = free_port()
    address, local = (
        f"tcp://127.0.0.1:{port}",
        ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"],
    )

    def dask(*arguments):
        return subprocess.Popen(
            [sys.executable, "-m", "dask", *arguments, *local], stderr=subprocess.DEVNULL, cwd=tmp_path
        )

    processes = [dask("scheduler", "--port", str(port))]
    processes += [dask("worker", address, "--no-nanny", "--nthreads", "1") for _ in range(2)]
    try:
        eventually(lambda: listening(port))
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=90)
        found = study(
            tmp_path / "a", 24, cluster=address, progress=lambda done, _: done >= 6 and processes[-1].kill()
        )
        assert processes[-1].wait(10)
    finally:
        for process in processes:
            process.kill()
            process.wait()
    assert found.games == study(tmp_path / "b", 24, workers=2).games


def test_only_games_that_swap_seats_share_a_seed():
    study = plan("vs", 48, ["search", "greedy"], 0, 1, {}, None, ["all"], "")
    sharing = {}
    for number in range(study.total):
        given = assignment(study, number, ("red", "blue"))
        sharing.setdefault(given.seed, []).append(frozenset(given.lists.values()))
    assert {(len(games), len(set(games))) for games in sharing.values()} == {(4, 1)}
