"""What the list builder is told, and how a tap changes a list's text."""

from collections import Counter
from random import Random

import msgspec
import pytest

from tablejudge.core.errors import BadInput
from tablejudge.core.list_editing import Change
from tablejudge.match.list_building import ListBuilding, Offered
from tablejudge.match.setup import make_setup

WREN, SOOT = "Wren, Lookout", "Soot, Chimney Ghost"


def building(game, own=None, **options):
    contents = make_setup(game, options).rules().contents
    return ListBuilding(contents, own and make_setup(game, {}, [own]).rules().contents, None)


def offered(building):
    return msgspec.json.decode(building.offered(), type=Offered)


def more(name, by=1, **rest):
    return Change(name, by=by, **rest)


@pytest.mark.parametrize(
    ("before", "change", "after"),
    [
        ("", more(WREN), f"1 {WREN}"),
        ("\n\n# mine\n3x wren lookout\n", more(WREN), "\n\n# mine\n4x wren lookout\n"),
        ("wren lookout x2\n2 Nobody Known", more(WREN, -1), "wren lookout x1\n2 Nobody Known"),
        ("wren lookout\n2 Trapdoor", more(WREN), "2 wren lookout\n2 Trapdoor"),
        ("2 wren\n// why\n1 wren\n2 Trapdoor", more(WREN, -1), "2 wren\n// why\n2 Trapdoor"),
        ("2 wren\n// why\n1 wren\n2 Trapdoor", more(WREN, -9), "// why\n2 Trapdoor"),
        ("2 Trapdoor", more(WREN, -1), "2 Trapdoor"),
        (
            "My deck\nCharacters\n4 wren\nPlot twists\n2 trapdoor\nSideboard\n1 soot",
            more(SOOT, group="Characters"),
            f"My deck\nCharacters\n4 wren\n1 {SOOT}\nPlot twists\n2 trapdoor\nSideboard\n1 soot",
        ),
        ("Sideboard\n1 soot", more(SOOT), f"1 {SOOT}\nSideboard\n1 soot"),
        (
            "Name;Cost;Qty;Notes\nTrapdoor;2;2;keep",
            more("Trapdoor"),
            "Name;Cost;Qty;Notes\nTrapdoor;2;3;keep",
        ),
        ("Name,Qty\nTrapdoor,2", more(WREN), f'Name,Qty\nTrapdoor,2\n"1 {WREN}"'),
        ("# top\n3 Trapdor\n1 wren", Change("Trapdor", rename="Trapdoor"), "# top\n3 Trapdoor\n1 wren"),
        ("Trapdor x3 | cost 2", Change("Trapdor", rename="Trapdoor"), "Trapdoor x3 | cost 2"),
        ("2 Mine | cost 2", more("Mine"), "3 Mine | cost 2"),
        ("2 Mine\n# end", Change("Mine", details="location | cost 2"), "2 Mine | location | cost 2\n# end"),
    ],
)
def test_a_change_leaves_the_rest_as_it_was_typed(before, change, after):
    assert building("vs").check(before, [change]).text == after


def test_a_file_that_has_no_lines_to_change_is_kept_below_the_list():
    xml = '<deck><section name="Main"><card qty="2">Trapdoor</card></section></deck>'
    text = building("vs").check(xml, [more(WREN), more("Trapdoor")]).text
    assert text.startswith(f"3 Trapdoor\n1 {WREN}\n")
    assert text.endswith(f"// {xml}")


def test_a_part_gets_its_heading_once_and_the_mission_stays_first():
    changes = [more("Ambush", part="cards"), more("Merc", part="9"), more("Merc"), more("Shurta", part="9")]
    text = building("bpre").check("Dead Air", changes).text
    assert text == "Dead Air\n1 Merc\n\nCards\n1 Ambush\n\nQRF\n1 Merc\n1 Shurta"


def test_a_near_miss_with_no_count_is_offered_and_can_be_accepted():
    vs, text = building("vs"), "Wren, Lookout\nTrapdor\n# Trapdor"
    (miss,) = vs.check(text, []).near_misses
    assert (miss.name, miss.suggestions) == ("Trapdor", ("Trapdoor",))
    assert vs.check(text, [Change("Trapdor", rename="Trapdoor")]).text == f"{WREN}\nTrapdoor\n# Trapdor"


def test_too_many_copies_are_refused():
    with pytest.raises(BadInput, match="no more than 999 copies"):
        building("vs").check("999 Trapdoor", [more("Trapdoor")])


@pytest.mark.parametrize("game", ["vs", "attacktix", "bpre"])
def test_every_tap_counts_and_each_row_costs_what_the_catalogue_said(game):
    builder, rng, wanted, costs = building(game), Random(1), Counter(), {}
    for item in offered(builder).catalogue.items:
        for each in (item, *item.variants):
            costs |= {(part, each.name): cost for part, cost in each.costs.items()}
    text, keys = "# a comment\n", rng.sample(sorted(costs), 25)
    for part, name in keys + rng.choices(keys, k=60):
        by = rng.choice([1, 2, -1, -2]) if (part, name) in wanted else 1
        wanted[part, name] = max(0, wanted[part, name] + by)
        checked = builder.check(text, [more(name, by, part=part)])
        text, entries = checked.text, checked.report.entries
        assert {(e.part, e.name): e.count for e in entries} == +wanted
        assert all(e.cost == costs[e.part, e.name] for e in entries)
    assert "# a comment" in text.splitlines()


def test_an_upgrade_costs_5_more_and_the_qrf_5_less():
    bpre = building("bpre", mission="Dead Air")
    plain = make_setup("bpre", {}).rules().contents.rules.units["Merc"].cost
    report = bpre.check("2 Merc + Respirator\nQRF\n1 Merc", []).report
    assert [entry.cost for entry in report.entries] == [plain + 5, plain - 5]
    assert report.meters[0].value == 3 * plain + 5


def test_a_cards_status_says_whether_the_referee_carries_it_out():
    odd = {"type": "location", "cost": 1, "text": "Sing a song."}
    vs = building("vs", {"cards": {"Stage": odd, "Sketch": {"type": "character"}}})
    assert vs.statuses([WREN, "Stage", "Sketch", "Nobody"]) == ["Automatic", "By hand", "Needs stats", ""]


def test_a_players_own_card_travels_in_its_line_to_a_table_that_lacks_it():
    card = {"type": "location", "cost": 2}
    vs = building("vs", {"cards": {"Caf\u00e9 Noir": card}})
    assert offered(vs).catalogue.items[-1].name == "Caf\u00e9 Noir"
    checked = vs.check("# mine\n4 cafe noir\n2 wren lookout", [more("Caf\u00e9 Noir", -1)])
    assert checked.text == "# mine\n3 cafe noir\n2 wren lookout"
    assert checked.written == f"3 Caf\u00e9 Noir | location | cost 2 | no text\n2 {WREN}"
    assert (checked.report.entries[0].cost, checked.report.notes) == (2, [])


def test_a_players_own_card_is_played_where_the_table_has_another_of_its_title():
    vs = building("vs", {"cards": {WREN: {"cost": 7}, "Doomstadt": {"cost": 6}}})
    checked = vs.check("2 wren lookout\n1 Doomstadt", [more(WREN, 1)])
    assert [(e.name, e.count, e.cost) for e in checked.report.entries] == [(WREN, 3, 7), ("Doomstadt", 1, 6)]
    handed_in = vs.contents.check_list(checked.written).entries
    assert [entry.cost for entry in handed_in] == [7, 6]
    assert vs.contents.cards[f"{handed_in[1].name} | {handed_in[1].details}"].name == "Doomstadt"
    assert "own version" in checked.report.notes[-1]
    assert [[*item.costs.values()] for item in offered(vs).catalogue.items if item.name == WREN] == [[7]]
    assert all(vs.check(ready, []).written == ready for ready in vs.contents.ready_lists("red").values())


def test_a_tables_house_values_hold_for_a_card_that_is_not_in_the_players_list():
    table, own, hosts = (
        make_setup("vs", {}, [{"cards": cards}]).rules().contents
        for cards in ({WREN: {"cost": 7}}, {"Stage": {"type": "location", "cost": 1}}, {})
    )
    assert ListBuilding(table, own, "red", hosts).check("2 wren lookout", []).written == "2 wren lookout"
