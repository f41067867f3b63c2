"""A whole card database: reading its SQL file, mending its flaws, and playing from it."""

import csv
import io
import json
import tomllib
from random import Random

import pytest

import tablejudge
from tablejudge.core.errors import BadInput
from tests.servers import Server, sql

GAME = tablejudge.start("vs").game
COLUMNS = ["title", "version", "power", "type", "cost", "attack", "defense", "affiliation", "mutant"]
COLUMNS += ["flight", "range", "visible"]


def hero(title, version, text="", team="Night-Watch", cost=2, trait="", visible="Visible"):
    return [title, version, text, "Character", cost, 2, 3, team, trait, 0, 0, visible]


def other(title, version="", text="Draw a card.", kind="Plot Twist"):
    return [title, version, text, kind, 1, 0, 0, "", "", 0, 0, ""]


def as_sql(rows):
    def value(cell):
        return "'" + str(cell).replace("'", "''") + "'"

    values = ", \n".join(f"({', '.join(map(value, row))})" for row in rows)
    return f"INSERT INTO cards({', '.join(f'`{column}`' for column in COLUMNS)}) VALUES\n{values} \n;"


def imported(rows):
    result = GAME.contents.import_cards(rows if isinstance(rows, str) else as_sql(rows))
    cards = tomllib.loads(result.pack)["cards"]
    return {
        title: {k: v for k, v in card.items() if v and k != "origins"} for title, card in cards.items()
    }, result


def pack_of(rows, folder):
    (path := folder / "pool.toml").write_text(imported(rows)[1].pack, "utf-8")
    return path


ROWS = [
    hero("Ada Vane <> Moth", "Lamplighter * Exile", "[Activate] >>> Draw a card. <p> (It's -- a; note.)"),
    hero("Gull", "Thief", trait="Mental", visible="Concealed\u2014Optional"),
    other("Paper Army"),
    other("Brass Key", "Unique", "", "Equipment"),
]


def test_the_sql_file_gives_each_card_as_it_is():
    assert imported(ROWS)[0] == {
        "Ada Vane \u25ca Moth, Lamplighter * Exile": {
            "type": "character",
            "cost": 2,
            "atk": 2,
            "def": 3,
            "teams": ["Night-Watch"],
            "text": "[Activate] >>> Draw a card.\n(It's -- a; note.)",
        },
        "Gull, Thief": {
            "type": "character",
            "cost": 2,
            "atk": 2,
            "def": 3,
            "teams": ["Night-Watch"],
            "traits": ["Mental"],
            "keywords": ["concealed optional"],
        },
        "Paper Army": {"type": "plot twist", "cost": 1, "text": "Draw a card."},
        "Brass Key, Unique": {"type": "equipment", "cost": 1, "keywords": ["unique"]},
    }


@pytest.mark.parametrize("separator", ",;\t")
def test_the_same_columns_as_a_table_give_the_same_pack(separator):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows([COLUMNS, *ROWS])
    assert imported(text.getvalue())[1].pack == imported(ROWS)[1].pack


def test_a_table_whose_text_sounds_like_sql_is_a_table():
    cards, _ = imported("Name;Type;Cost;Text\nSlip;Plot Twist;1;Insert into your deck.")
    assert cards["Slip"]["text"] == "Insert into your deck."


def test_any_text_comes_through_the_sql_file_unchanged():
    rng = Random(1)
    texts = ["A" + "".join(rng.choices([*"ab'\"`;,()#-/*", " x"], k=20)) for _ in range(100)]
    cards, _ = imported([other(f"Card {number}", text=text) for number, text in enumerate(texts)])
    assert [card["text"] for card in cards.values()] == texts


def test_a_dump_is_read_as_data_and_its_other_statements_are_named():
    cards, result = imported(
        "-- Ada's dump\r\n/*!40101 SET NAMES utf8 */;\r\nDROP TABLE cards;\r\n"
        "create table `cards` (`title` char(50), type text, cost int, power text, PRIMARY KEY (title));\r\n"
        "insert into `cards` values ('Ada\\'s Map','Location',2,NULL);\r\n"
        "INSERT INTO db.cards (cost, title, power, type) VALUES (1, \"Dash\", 'One.\\nTwo.', 'Plot Twist')"
    )
    assert cards == {
        "Ada's Map": {"type": "location", "cost": 2},
        "Dash": {"type": "plot twist", "cost": 1, "text": "One.\nTwo."},
    }
    assert result.notes == ['Not used: line 3, "DROP TABLE cards" (it lists no rows).']


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("('A', 1),\n('B", "line 3 of the card list opens a quotation"),
        ("('A', 1),\n('B', 2", "stops in the middle of a row, on line 3"),
        ("('A', 1),\n('B');", "line 3 of the card list has 1 values for 2 columns"),
        ("('A', sleep(9));", "line 2 .* where a plain value should be"),
        ("('A', 1) oops ('B', 2);", 'line 2 .* "oops" where a row should begin'),
        (";", "no cards"),
    ],
)
def test_a_broken_sql_file_is_refused_with_its_line(rows, cause):
    with pytest.raises(BadInput, match=cause):
        imported(f"INSERT INTO cards (title, cost) VALUES\n{rows}")


def test_flaws_are_mended_and_named():
    cards, result = imported(
        [
            other("Bent", "but Unbroken"),
            other("Ready", "Set"),
            other("Odd Friends", "Team-Up"),
            other("Tin Car", "Getaway", kind="Equipment"),
            hero("Unit 9 - B", "Set"),
            hero("Maximum", "Giant", team="Night- Watch"),
            *[hero("Gull", "Thief")] * 2,
            hero("Gull", "Thief", cost=5),
            hero("Sun", "Endless", cost=-1),
        ]
    )
    assert {title: card.get("name") for title, card in cards.items()} == {
        "Bent, but Unbroken": "Bent, but Unbroken",
        "Ready, Set": "Ready, Set",
        **dict.fromkeys(["Odd Friends, Team-Up", "Tin Car, Getaway", "Unit 9 - B, Set", "Maximum, Giant"]),
        **dict.fromkeys(["Gull, Thief", "Gull, Thief * No. 2", "Sun, Endless"]),
    }
    assert (cards["Maximum, Giant"]["teams"], cards["Gull, Thief * No. 2"]["cost"]) == (["Night-Watch"], 5)
    assert result.entries[-1].faults == ("it has no cost, which counts as 0 here",)
    for note, said in zip(result.notes, ["Ready, Set", "Night- Watch", "No. 2", "equipment"], strict=True):
        assert said in note


def test_a_players_card_outranks_a_bundled_one_and_the_ready_decks_stay_whole(tmp_path):
    bundled = GAME.cards.titles.catalogue.parts
    heroes = [title for title in bundled if GAME.cards[title].kind == "character"]
    rows = [
        hero(bundled[title].name.upper(), " * ".join(bundled[title].versions), cost=9) for title in heroes
    ]
    rows += [hero(" <> ".join(filter(None, bundled[title][:2])), "Understudy") for title in heroes]
    game = tablejudge.start("vs", pack=pack_of(rows, tmp_path)).game
    assert {(game.cards[title].cost, game.cards[title].printed.text) for title in heroes} == {(9, "")}
    assert game.known_decks == GAME.known_decks
    assert any("in place of" in note and heroes[0] in note for note in imported(rows)[1].notes)


@pytest.fixture(scope="module")
def contents(tmp_path_factory):
    rows = [*ROWS, hero("Gull", "Pilot"), other("Ready", "Set"), other("Old Mill", kind="Location")]
    rows += [other("Old Mill", "Ruin", kind="Location")]
    return tablejudge.start("vs", pack=pack_of(rows, tmp_path_factory.mktemp("pool"))).game.contents


@pytest.mark.parametrize(
    ("line", "title", "is_said"),
    [
        ("Ada Vane <> Moth, Lamplighter * Exile", "Ada Vane \u25ca Moth, Lamplighter * Exile", False),
        ("Moth", "Ada Vane \u25ca Moth, Lamplighter * Exile", True),
        ("Ada Vane, Exile", "Ada Vane \u25ca Moth, Lamplighter * Exile", True),
        ("Moth <> Ada Vane", "Ada Vane \u25ca Moth, Lamplighter * Exile", True),
        ("Gull <> Tom Reed, Thief", "Gull, Thief", True),
        ("Brass Key", "Brass Key, Unique", False),
        ("Ready, Set, Go", "Ready, Set", False),
        ("Old Mill", "Old Mill", True),
    ],
)
def test_a_line_finds_its_card_and_is_told_what_was_assumed(contents, line, title, is_said):
    report = contents.check_list(f"4 {line}")
    assert [(entry.name, entry.known) for entry in report.entries] == [(title, True)]
    assert [title in note for note in report.notes] == [True] * is_said


def test_a_line_that_fits_two_cards_or_none_takes_neither(contents):
    both, typo, stranger = contents.check_list("1 Gull\n1 Gull, Theif\n1 Ada Vane <> Owl, Exile").entries
    assert (both.known, typo.known, stranger.known) == (False, False, False)
    assert (both.suggestions, typo.suggestions) == (("Gull, Thief", "Gull, Pilot"), ("Gull, Thief",))
    assert "2 cards have this name" in both.note


def pool(cost=2):
    return [
        hero(f"Drone {n}", "Army", f"Activate >>> Whistle tune{n}." * (n > 1), cost=cost) for n in range(700)
    ]


def test_a_long_report_is_grouped_by_cause(run, tmp_path):
    (tmp_path / "pool.sql").write_text(as_sql([*pool(), hero("Sun", "Endless", cost=-1)]))
    lines = run("import", "vs", "pool.sql").out.splitlines()
    assert len(lines) < 25
    assert "Sun, Endless" in lines[0]
    assert "2 of 701 cards are fully automatic." in lines
    assert len(run("import", "vs", "pool.sql", "--all").out.splitlines()) > 699
    assert "import it first" in run("new", "vs", "game.json", "--pack", "pool.sql").err


def test_a_match_file_keeps_only_the_cards_that_it_needs(run, tmp_path):
    rows = [*pool(), other("Call Out", text="Search your deck for a card named Drone 650.")]
    (tmp_path / "deck.txt").write_text("55 Drone 1, Army\n4 Call Out\n1 Cal Outt")
    result = run("new", "vs", "game.json", "--pack", str(pack_of(rows, tmp_path)), "--list", "red=deck.txt")
    assert '"Cal Outt" needs its stats; did you mean "Call Out"?' in result.err
    kept = json.loads((tmp_path / "game.json").read_bytes())["setup"]["pack"]["cards"]
    assert {"Drone 1, Army", "Call Out", "Drone 650, Army"} <= kept.keys()
    assert len(kept) < len(GAME.cards.pack.cards) + 10
    assert tablejudge.load(tmp_path / "game.json").game.known_decks == GAME.known_decks


def test_a_match_in_which_a_card_may_be_named_keeps_every_name(tmp_path):
    rows = [*pool(), other("Guess", text="Name a card.")]
    match = tablejudge.start("vs", pack=pack_of(rows, tmp_path), lists={"red": "59 Drone 1, Army\n1 Guess"})
    match.save(tmp_path / "game.json")
    assert tablejudge.load(tmp_path / "game.json").game.cards.pack == match.game.cards.pack


def test_a_host_stores_its_pool_once_and_a_corrected_one_leaves_running_tables_whole(tmp_path):
    def cost_at(guest):
        return guest.get("pack").json()["cards"]["Drone 1, Army"]["cost"]

    both = {"red": "me", "blue": "me"}
    with Server(tmp_path / "host", "--pack", str(pack_of(pool(), tmp_path))) as server:
        old, _ = server.open("vs", both), server.open("vs", both)
        for seat in both:
            old.order(seat, "deck 60 Drone 1, Army").raise_for_status()
        assert sql(server.folder, "SELECT count(*) FROM packs") == [(1,)]
        [line] = old.get("particulars").json()["terms"]["custom"]
        assert line.startswith("cards: 700 new")
        for_what_if = old.post("pack", red={"hand": ["Drone 9, Army"]}).json()["cards"]
        assert ("Drone 9, Army" in for_what_if, "Drone 1, Army" in for_what_if) == (True, False)

        mine = {"mine.toml": 'game = "vs"\n[cards."Drone 1, Army"]\natk = 9'}
        terms = server.http.post("terms", json={"game": "vs", "pack": mine}).json()
        assert terms["custom"] == [line, "cards Drone 1, Army atk: 9 (was 2)"]

        before = old.read(seat="red")["view"]
        pack_of(pool(cost=3), tmp_path)
        server.restart()
        assert (cost_at(old), cost_at(server.open("vs", both))) == (2, 3)
        assert old.read(seat="red")["view"] == before
