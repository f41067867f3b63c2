import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tablejudge
from tablejudge import BadInput
from tablejudge.core.rows import Columns, read_table, split_sheets
from tablejudge.match.disk import files
from tablejudge.match.disk.files import rows_as_text
from tests.workbooks import TwoRows, ods, xls, xlsx, zipped

SQUAD = {
    "Squad": [["Figure", "Qty", "Notes"], ["Clone Trooper", 10, 'Two lines,\n2 "quoted"']],
    "Backups": [[2, "Clone Trooper"]],
    "Wish list": [[1, "Yoda"]],
}
CARDS = {
    "Read me": [["Ask before borrowing"]],
    "First set": [
        ["Name", "Type", "Cost", "ATK", "DEF", "Flight", "Text"],
        ["Gull", "Character", 2, 3, 4, True],
    ],
    "Second set": [["Text", "Cost", "Type", "Name"], ["Draw a card.", 1.0, "Plot Twist", "Idea"]],
}
FORMATS = pytest.mark.parametrize("saved", [xlsx, xls, ods])


@FORMATS
def test_a_squad_is_checked_from_a_workbook(run, tmp_path, saved):
    (tmp_path / "squad").write_bytes(saved(SQUAD))
    checked = run("check", "attacktix", "squad")
    assert checked.out.splitlines()[:2] == [" 10 Clone Trooper", "  2 Clone Trooper  (backup)"]
    assert sorted(checked.err.splitlines()) == [
        'Not used: the column "Notes" of the sheet "Squad".',
        'Not used: the sheet "Wish list".',
    ]


@FORMATS
def test_a_card_list_has_the_cards_of_every_sheet(run, server, tmp_path, saved):
    (tmp_path / "cards").write_bytes(saved(CARDS))
    imported = json.loads(run("import", "vs", "cards", "--json").out)
    assert [entry["details"] for entry in imported["entries"]] == [
        "character | cost 2 | 3/4 | flight | no text",
        "plot twist | cost 1 | text Draw a card.",
    ]
    assert imported["notes"] == ['Not used: the sheet "Read me".']
    assert server.http.post("games/vs/import", content=saved(CARDS)).json() == imported


def test_a_roster_comes_from_a_workbook_and_a_hidden_sheet_is_only_named(run, server, tmp_path):
    rows = [[], [None, "Name", "Score"], [None, "Lee, Ann", 14442.0], [None, "Zoë", 987]]
    data = xlsx({"Old": [["Name", "Score"], ["Cy", 1], ["Di", 2]], "Now": rows}, hidden=["Old"])
    (tmp_path / "roster.xlsx").write_bytes(data)
    told = run("teams", "roster.xlsx", "--json")
    assert [(e["name"], e["score"]) for e in json.loads(told.out)] == [("Lee, Ann", 14442), ("Zoë", 987)]
    assert told.err == 'Not used: the sheet "Old (hidden)".\n'
    text = server.http.post("text", content=data).json()
    assert server.http.post("rosters", json=text).json() == json.loads(told.out)


def test_a_match_and_a_study_start_from_a_workbook_and_say_what_was_not_used(run, tmp_path):
    (tmp_path / "squad.xlsx").write_bytes(xlsx(SQUAD))
    note = 'squad.xlsx: Not used: the sheet "Wish list".'
    assert note in run("new", "attacktix", "game.json", "--list", "red=squad.xlsx").err
    figures = tablejudge.load("game.json").view("red")["figures"].values()
    assert [figure["name"] for figure in figures if figure["side"] == "red"] == ["Clone Trooper"] * 12
    (tmp_path / "deck.xlsx").write_bytes(xlsx({"Deck": [[60, "Drone, Army"]], "Old": [[1, "Drone"]]}))
    study = "simulate vs --games 1 --bots random,random --workers 1 --out study --list deck.xlsx"
    played = run(*study.split())
    assert (played.code, played.err) == (
        0,
        'deck.xlsx: Not used: the sheet "Old".\ndeck.xlsx: "Drone, Army" needs its stats.\n',
    )


def test_a_fault_is_placed_by_its_sheet_and_row():
    rows = [["Name", "Qty", "Notes"], ["Gull", 1, "two\nlines"], [], ["Mole", "#N/A"]]
    with pytest.raises(BadInput, match='row 4 of the sheet "Mine" of the list has "#N/A"'):
        tablejudge.start("vs").game.contents.check_list(rows_as_text(xlsx({"Mine": rows}), "deck"))


@pytest.mark.parametrize(
    ("made", "cause"),
    [
        (lambda: zipped({"xl/sharedStrings.xml": b" " * 101_000_000}), "far more"),
        (lambda: xlsx({"A": [["a"], {"XFD": 1}, *[[]] * 5_000, ["b"]]}), "far more"),
        (lambda: ods({"A": [["x" * 10_000]]}, repeat=1_000), "far more"),
        (lambda: zipped({"word/document.xml": "<a/>"}), "not a spreadsheet"),
        (lambda: xlsx(SQUAD)[:2_000], "damaged"),
        (lambda: xls(SQUAD)[:600], "damaged"),
    ],
    ids=["unpacks hugely", "far-apart cells", "repeated cells", "another zip", "cut xlsx", "cut xls"],
)
def test_a_workbook_that_cannot_be_used_is_refused_in_words(made, cause):
    with pytest.raises(BadInput, match=f"^the file .*{cause}"):
        rows_as_text(made(), "the file")


@given(st.lists(st.lists(st.text('ab ,;|"\n', max_size=6), min_size=2, max_size=2), max_size=5))
def test_any_cells_come_through_the_text_of_a_workbook(cells):
    rows = [["Name", "Left", "Right"], *(["x", *row] for row in cells)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "_sheets", lambda *_: [("A", rows)])
        [sheet] = split_sheets(rows_as_text(b"PK\x03\x04", "file"), "file")
    table = read_table(sheet, Columns({word: word for word in ("name", "left", "right")}), "file")
    assert [[row.values["left"], row.values["right"]] for row in table.rows] == [
        [cell.strip() for cell in row] for row in cells
    ]


def test_the_package_itself_never_imports_the_spreadsheet_library():
    modules = "sys, tablejudge.cli, tablejudge.match.disk.workbook"
    code = f"import {modules}; sys.exit('python_calamine' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_words_merged_over_rows_count_for_each_in_ods_too(run, tmp_path):
    rows = [["Figure", "Qty", "Section"], ["Wicket", 1, TwoRows("Backups")], ["Han Solo", 1], ["Boga", 2]]
    (tmp_path / "squad").write_bytes(ods({"S": rows}))
    lines = run("check", "attacktix", "squad").out.splitlines()
    assert lines[:3] == ["  1 Wicket  (backup)", "  1 Han Solo  (backup)", "  2 Boga"]


def test_words_merged_over_rows_count_for_each_and_no_count_is_doubled(run, tmp_path):
    rows = [
        ["Figure", "Qty", "Section"],
        ["Wicket", 1, "Backups"],
        ["Han Solo", 1],
        ["Boga", 2],
        [None, None, "x"],
    ]
    (tmp_path / "squad").write_bytes(xlsx({"S": rows}, merged=["C2:C3", "A4:A5", "B4:B5", "H9:H12"]))
    lines = run("check", "attacktix", "squad").out.splitlines()
    assert lines[:3] == ["  1 Wicket  (backup)", "  1 Han Solo  (backup)", "  2 Boga"]
