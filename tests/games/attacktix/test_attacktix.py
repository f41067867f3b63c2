import json
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tablejudge
from tablejudge import Refusal
from tablejudge.core.errors import BadInput
from tablejudge.core.events import Log
from tablejudge.match.conformance import check_game
from tablejudge.match.setup import make_setup

DUEL = {
    "R1": {"name": "Han Solo", "at": [18, 10]},
    "R2": {"name": "Boba Fett", "at": [10, 10]},
    "B1": {"name": "Battle Droid", "at": [18, 20]},
    "B2": {"name": "Battle Droid", "at": [24, 20]},
    "B3": {"name": "Battle Droid", "zone": "backup"},
}


def duel(**keywords):
    return tablejudge.start("attacktix", seed=1, position={"figures": DUEL}, **keywords)


def rules_with(**options):
    return make_setup("attacktix", options).rules()


@pytest.mark.parametrize(
    ("options", "squad", "rule"),
    [
        ({"mode": "quick"}, "2 Boga", "ATX-06"),
        ({"mode": "quick"}, "1 Emperor\n2 Wicket", "ATX-07"),
        ({}, "9 Battle Droid", "ATX-11"),
        ({}, "10 Battle Droid\nBackups\n6 Wicket", "ATX-C19"),
        ({}, "10 Batle Droid", "ATX-01"),
        ({"tournament": True}, "2 Magneto\n4 Wicket", "ATX-79"),
        ({"tournament": True}, "2 Spitting Venom\n4 Wicket", "ATX-80"),
        ({"tournament": True}, "1 Silver Boba Fett\n1 Silver Darth Vader\n3 Wicket", "ATX-81"),
        ({"tournament": True}, "5 Wicket\n5 Toad\nBackups\n1 Wicket", "ATX-82"),
        ({"tournament": True}, "1 Boga\n4 Wicket", "ATX-83"),
        ({"mode": "flag"}, "1 R2-D2\n9 Wicket", "ATX-132"),
        ({"mode": "flag"}, "1 Boga\n1 Darth Vader", "ATX-136"),
    ],
)
def test_a_squad_that_breaks_a_limit_is_told_which(options, squad, rule):
    assert rules_with(**options).contents.check_list(squad).problems[0].rule == rule


@pytest.mark.parametrize(
    "text",
    [
        "2 Battle Droid\n2 Darth Vader\nBackups\n1 Wicket",
        "\ufeffMine\r\n\r\nSquad (100)\r\n2x BATTLE  DROID\r\ndarth vader x2\r\n\r\nBack-ups:\r\nWicket\r\n",
        "Qty;Name\n2;SW1-1\n2;Darth Vader\nbackups\n1;wicket",
    ],
)
def test_a_squad_reads_the_same_however_it_is_typed(text, run, tmp_path):
    (tmp_path / "squad.txt").write_text(text, "utf-8")
    checked = run("check", "attacktix", "squad.txt", "--json")
    entries = [(entry["count"], entry["name"]) for entry in json.loads(checked.out)["entries"]]
    assert (checked.code, entries) == (0, [(2, "Battle Droid"), (2, "Darth Vader"), (1, "Wicket")])


def test_there_are_four_ready_squads_whatever_the_options():
    for mode, points, limits in product(("quick", "equal", "master", "flag"), (100, 200, 500), (False, True)):
        assert len(rules_with(mode=mode, points=points, tournament=limits).contents.ready_lists("red")) == 4


def test_four_armies_of_the_smallest_figures_fit_on_the_small_table():
    lists = dict.fromkeys(("red", "blue", "green", "yellow"), "50 Wicket\nBackups\n25 Wicket")
    match = tablejudge.start("attacktix", players=4, points=500, small_table=True, lists=lists)
    again = tablejudge.start("attacktix", players=4, small_table=True, position=match.view(None))
    assert sum(figure["zone"] == "play" for figure in again.view(None)["figures"].values()) == 200


def test_every_power_names_something_in_the_pack():
    kinds = rules_with().rules.kinds.values()
    named = {label for kind in kinds for label in (*kind.model.on, kind.model.needs)}
    assert len(kinds) >= 36
    assert all(any(kind.answers_to((label,)) for kind in kinds) for label in named)


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        ("move R1 nan,3", "ATX-H01"),
        ("move R1 toward 1e999,3", "ATX-H01"),
        ("move R1 " + "18,10 " * 25, "ATX-H01"),
        ("move R1 18,-1", "ATX-27"),
        ("fire R1 inf", "ATX-H01"),
        ("fire R1 at -1,5", "ATX-H01"),
        ("fire R1 at B3", "ATX-47"),
        ("fire R1 at battle droid", "TJ-03"),
        ("fire R7 at B1", "TJ-02"),
        ("move R1 18,12; move R1 18,19; end", "ATX-31"),
    ],
)
def test_a_bad_order_is_refused_with_its_rule_and_changes_nothing(order, rule):
    match = duel()
    before = match.view(None)
    with pytest.raises(Refusal) as refusal:
        match.play("red", order)
    assert (refusal.value.rule, match.view(None)) == (rule, before)


WORDS = (
    "move fly push fire strike turret attack place turn possess fell use take substitute call at toward up"
)
WORDS += " wind paid R1 R2 B1 B3 flag 0 -5 18,10 18,20 1e9 nan , : ; ( ) white none by end pass"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=6), st.booleans())
def test_any_jumble_of_words_is_an_order_or_a_refusal(words, toys):
    match = duel(toys=toys)
    try:
        match.play("red", " ".join(words))
    except Refusal:
        assert len(match.history.entries) == 1
    else:
        assert len(match.history.entries) > 1


def test_a_whole_turn_is_one_order_typed_loosely():
    match = duel()
    match.play("red", "MOVE han solo -> (18, 12);  move r1 toward B1 ; shoot Han Solo at b2; End turn")
    assert match.view(None)["figures"]["R1"]["at"] == [18, 18]
    assert "Han Solo (R1) fires at Battle Droid (B2)." in match.log(None)


def test_toward_finds_a_way_round_a_figure_and_up_the_steps():
    figures = DUEL | {
        "R1": {"name": "Han Solo", "at": [12, 15]},
        "B1": {"name": "Wicket", "at": [12.5, 16.6]},
    }
    match = tablejudge.start("attacktix", mode="flag", case=True, position={"figures": figures})
    for order in "move R1 toward flag; end", "end", "move R1 toward flag; take R1":
        match.play(match.waiting()[0], order)
    assert match.view(None)["bearer"] == "R1"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"figures": {"R1": {"name": "Han Slo"}}}, 'did you mean "Han Solo"'),
        ({"figures": {"G1": {"name": "Han Solo"}}}, "not an id"),
        ({"figures": DUEL | {"B2": {"name": "Wicket", "at": [18, 21]}}}, "in the way"),
        ({"figures": DUEL | {"B2": {"name": "Wicket", "at": [36, 21]}}}, "off the table"),
        ({"figures": DUEL | {"B2": {"name": "Wicket", "at": [float("nan"), 21]}}}, "at"),
        ({"turn": "green"}, "no seat"),
        ({"bearer": "R1"}, "flag bearer"),
        ({"pending": [{"kind": "choose", "seat": "red", "figure": "R9"}]}, "not there"),
        ({"pending": [{"kind": "bury", "seat": "red", "figure": "R1"}]}, "anything to decide"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(change, cause):
    with pytest.raises(BadInput, match=cause):
        tablejudge.start("attacktix", position={"figures": DUEL} | change)


def test_a_person_can_say_what_fell_and_what_its_window_shows():
    match = duel(asks=True)
    match.play("red", "fire R1 at B1")
    assert match.options("red") == ["say none", "say R2", "say B1", "say B2"]
    with pytest.raises(Refusal, match="not a figure in play"):
        match.play("red", "say B3")
    for words in "b1 and Boba Fett", "white", "black":
        match.play("red", f"say {words}")
    zones = {id: figure["zone"] for id, figure in match.view(None)["figures"].items()}
    assert (zones["R2"], zones["B3"]) == ("defeated", "play")


def test_three_players_go_on_after_one_resigns():
    match = tablejudge.start("attacktix", players=3, seed=1)
    first = match.waiting()[0]
    match.play(first, "resign")
    second = match.waiting()[0]
    assert second != first
    match.play(second, "resign")
    assert {*match.result.winners} == {*match.seats} - {first, second}


def test_the_odds_shown_are_the_odds_got():
    match, rng, chance = duel(mode="equal"), Random(1), tablejudge.Chance(1)
    game, promised, fell = match.game, 0, 0
    for _ in range(300):
        aim = f"fire R1 {rng.uniform(-2.5, 2.5):.1f} up {rng.uniform(0, 8):.1f}"
        [order], state = game.parse(match.state, "red", aim), game.copy(match.state)
        promised += sum(odds.topple for odds in game.preview(state, "red", order).data.odds)
        game.apply(state, "red", order, chance)
        fell += state.figures["B1"].zone == "defeated"
    assert fell == pytest.approx(promised, abs=30)


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(n, marks=pytest.mark.soak) for n in range(2, 60))])
def test_a_brawl_of_any_figures_with_white_windows_conforms(seed, tmp_path):
    """Random play from the start lines seldom sets off a power, so these figures begin in a heap."""
    rng, names = Random(seed), list(rules_with().rules.kinds)
    options = [{}, {"players": 3}, {"mode": "flag", "turret": True}, {"toys": True}][seed % 4]
    spots = rng.sample([[10.5 + 3 * x, 13.5 + 3 * y] for x in range(6) for y in range(4)], 24)
    figures = {
        f"{letter}{n}": {"name": rng.choice(names), "at": spots.pop(), "zone": zone}
        for letter in "RBG"[: options.get("players", 2)]
        for n, zone in enumerate(["play"] * 4 + ["backup", "defeated"] + ["play"] * 2 * (seed % 4 != 2), 1)
    }
    pack = tmp_path / "white.toml"
    pack.write_text('game = "attacktix"\n' + "".join(f'figures."{name}".whites = 20\n' for name in names))
    keywords = options | {"position": {"figures": figures}, "pack": pack, "rounds": 8}
    assert check_game("attacktix", keywords, seed, share=0.3).result


@pytest.mark.parametrize("heading", ["Backups (20 points)", "Backups\nWickket", "// Back-ups: 20 pts"])
def test_backups_stay_backups_under_a_total_or_a_misspelt_name(heading):
    report = rules_with().contents.check_list(f"10 Battle Droid\n{heading}\n2 Wicket")
    assert ([entry.note for entry in report.entries], report.problems) == (["", "backup"], [])
    assert ['did you mean "Wicket"' in note for note in report.notes] == [True] * ("Wickket" in heading)


@pytest.mark.parametrize("typed", ["JEDI", "Jedi ", "jedi"])
@pytest.mark.parametrize("field", ["label", "affiliation"])
def test_a_label_is_the_same_however_it_is_typed(tmp_path, typed, field):
    (path := tmp_path / "mine.toml").write_text(f'game = "attacktix"\nfigures.Wicket.{field} = "{typed}"')
    kinds = tablejudge.start("attacktix", pack=path).game.rules.kinds
    assert kinds["Wicket"].answers_to(("Jedi",))
    assert kinds["Han Solo"].answers_to((" han SOLO",))
    assert not kinds["Wicket"].answers_to(("Jedi Knight",))


@pytest.mark.parametrize(
    "text",
    [
        "Figure,Qty,Backup\nGeneral Grievous,1,\nBattle Droid,7,\nBattle Droid,2,x",
        "Figure,Qty,Role\nGeneral Grievous,1,Squad\nBattle Droid,7,Squad\nBattle Droid,2,Backup",
        "General Grievous (30)\nBattle Droid (7)\n2 Battle Droid (backup)",
    ],
)
def test_backups_and_prices_are_told_from_the_squad_and_its_counts(text):
    assert (
        rules_with().contents.check_list(text).summary == "8 figures, 100 points; 20 of 50 points in backups"
    )


def test_a_choice_in_a_pack_is_the_same_however_it_is_typed():
    typed = {"figures": {"Wicket": {"class": "warrior ", "power": "BATTLE CRY"}}}
    model = make_setup("attacktix", {}, [typed]).rules().rules.kinds["Wicket"].model
    assert (model.rank, model.power) == ("Warrior", "Battle Cry")


def test_log_lines_name_the_figures_that_they_are_about():
    match, log = duel(toys=True), Log()
    game, state = match.game, match.state
    [order] = game.parse(state, "red", "fire R1: B1, R2")
    game.apply(state, "red", order, tablejudge.Chance(1), log)
    assert [event.about for event in log.events[:3]] == [("R1",), ("B1",), ("R2",)]


def test_a_position_may_stop_at_a_choice_with_one_answer():
    figures = DUEL | {
        "R3": {"name": "Medic Droid", "at": [4, 4]},
        "R4": {"name": "Wicket", "zone": "defeated"},
    }
    pending = [{"kind": "choose", "seat": "red", "figure": "R3"}]
    match = tablejudge.start("attacktix", position={"figures": figures, "pending": pending})
    assert match.options("red") == ["choose R4"]
    match.play("red", "choose R4")
    assert [step["kind"] for step in match.view(None)["pending"]] == ["choose", "place"]
