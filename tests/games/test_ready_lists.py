"""Wherever a legal squad or force can be made, one is offered to people, bots, clocks and studies."""

from functools import partial
from itertools import combinations_with_replacement
from random import Random

import pytest
import tomli_w
from msgspec.structs import replace

import tablejudge
from tablejudge import BadInput, bots
from tablejudge.games.attacktix import Attacktix
from tablejudge.games.bpre.interface import forces
from tablejudge.match.setup import make_setup
from tests.servers import Server, eventually, let_time_pass


def bpre(mission="Compound Raid", costs=None, **values):
    pack = {"missions": {mission: values}}
    if costs:
        units = make_setup("bpre", {}).rules().rules.units
        pack["units"] = {name: {"cost": costs.get(name, 500)} for name in units}
    return make_setup("bpre", {"mission": mission}, [pack]).rules()


@pytest.mark.parametrize("points", [15, 20, 45, 100, 133, 260, 500])
@pytest.mark.parametrize("mission", ["Compound Raid", "Dead Air", "Two Lines"])
def test_a_force_is_offered_that_spends_most_of_any_points(mission, points):
    waves = 2 * (mission == "Two Lines")
    game = bpre(mission, points=points, wave_points=points * bool(waves))
    for seat in game.seats:
        offered = list(game.contents.ready_lists(seat).values())
        assert all(not game.contents.check_list(text, seat).problems for text in offered)
        squads, _ = forces.read(game.rules, offered[0])
        assert sum(forces.cost(game.rules, squad) for squad in squads) >= 0.6 * points * (1 + waves)


def test_a_force_is_built_of_units_that_no_ready_one_has():
    game = bpre(costs={"Assault Tech": 30, "Shurta": 5}, points=100)
    assert list(game.contents.ready_lists("defender").values()) == [
        "1 Assault Tech"
    ]  # limited, and none leads Shurta


@pytest.mark.parametrize("seed", range(150))
def test_a_squad_is_offered_exactly_when_trying_every_one_finds_one(seed):
    rng, bundled = Random(seed), make_setup("attacktix", {}).rules().rules
    figures = {
        name: replace(
            bundled.pack.figures["Battle Droid"],
            points=rng.choice([20, 30, 30, 40, 60, 70]),
            number=rng.choice(["", "7", "7"]),
            edition=rng.choice(["black", "black", "gold", "silver"]),
            rank=rng.choice(["Trooper"] * 5 + ["Mega"]),
        )
        for name in ("Ant", "Bee", "Cat")
    }
    mode, points = rng.choice(["master", "quick", "flag"]), rng.choice([100, 200])
    settings = replace(bundled.settings, mode=mode, points=points, tournament=rng.random() < 0.7)
    game = Attacktix(settings, replace(bundled.pack, figures=figures))
    every = (squad for size in range(1, 11) for squad in combinations_with_replacement(figures, size))
    possible = any(
        not game.contents.check_list("\n".join(f"1 {name}" for name in squad)).problems
        for squad in every
        if (len(squad) == 3 if mode == "quick" else sum(figures[name].points for name in squad) == points)
    )
    offered = game.contents.ready_lists("red").values()
    assert bool(offered) == possible
    assert not any(game.contents.check_list(text).problems for text in offered)


def pack_file(folder, game, price):
    """Every unit or figure has one price. A mission allows 100 points, as a squad does."""
    pack = make_setup(game, {}).rules().rules.pack
    if game == "bpre":
        values = {"units": {name: {"cost": price} for name in pack.units}}
        values["missions"] = {"Compound Raid": {"points": 100}}
    else:
        values = {"figures": {name: {"points": price} for name in pack.figures}}
    (path := folder / "pack.toml").write_text(tomli_w.dumps({"game": game} | values), "utf-8")
    return path


@pytest.mark.parametrize("game", ["attacktix", "bpre"])
def test_the_library_the_bots_and_the_lab_play_when_no_printed_list_fits(game, tmp_path):
    pack = pack_file(tmp_path, game, 50)
    assert tablejudge.start(game, pack=pack).waiting()
    for bot in bots.BOTS:
        match = tablejudge.start(game, pack=pack, hand_in=True)
        for seat in match.seats:
            match.play(seat, bots.choose(match, seat, bot))
        assert match.stage is match.game
    found = tablejudge.simulate(game, 1, ["random"], pack=pack, out=tmp_path / "study")
    assert (len(found.games), found.crashes) == (1, [])


@pytest.mark.parametrize("game", ["attacktix", "bpre"])
def test_each_says_so_when_there_is_no_legal_list(game, tmp_path):
    pack = pack_file(tmp_path, game, 110)
    match = tablejudge.start(game, pack=pack, hand_in=True)
    attempts = [partial(bots.choose, match, match.seats[0], bot) for bot in bots.BOTS]
    attempts += [partial(tablejudge.start, game, pack=pack), partial(tablejudge.simulate, game, pack=pack)]
    for attempt in attempts:
        with pytest.raises(BadInput, match=r"no legal (squad|force) to take"):
            attempt()


def test_a_clock_hands_in_a_fitted_list_or_resigns_if_there_is_none(tmp_path):
    with Server(tmp_path / "data") as server:
        fitted, stuck = (
            server.open(
                "attacktix",
                {"red": "me", "blue": "bot:greedy" if price == 50 else "me"},
                pack={"pack.toml": pack_file(tmp_path, "attacktix", price).read_text("utf-8")},
                clock={"hours": 24},
            )
            for price in (50, 110)
        )
        assert stuck.read(seat="red")["decision"]["options"] == []
        let_time_pass(server, 25)
        eventually(lambda: not fitted.read()["mustering"])
        assert "resigned" in eventually(lambda: stuck.read()["result"])["reason"]


@pytest.mark.parametrize("game", ["attacktix", "bpre", "vs"])
def test_every_bundled_list_is_offered_with_pictures_and_a_line_on_how_it_plays(server, game):
    ready = server.http.get(f"games/{game}/ready").json()
    contents = make_setup(game, {}).rules().contents
    texts = contents.ready_lists(ready["seats"][0])
    assert [offered["name"] for offered in ready["lists"]] == list(texts)
    assert set(texts) == set(contents.how_lists_play)
    for offered in ready["lists"]:
        assert offered["how_it_plays"].endswith(".")
        assert [item["name"] in texts[offered["name"]] for item in offered["pictured"]] == [True] * 3
