from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablejudge import BadInput
from tablejudge.core.lists import Catalogue, read_list
from tablejudge.core.text import decode

OWL, MOTH, DUSK = "Night Owl, Café Regular", "Moth ◊ Lamp's Friend", "Night Owl, Dusk"
CATALOGUE = Catalogue(
    [(OWL, 1), (MOTH, 2), (DUSK, 3)], aliases=[("Night Owl", OWL), ("Night Owl", DUSK), ("Moth", MOTH)]
)


def counts(text):
    return [(line.count, line.name) for line in CATALOGUE.counted(text)]


@pytest.mark.parametrize(
    "text",
    [
        f"4 {OWL}\n2 {MOTH}",
        "My deck\r\n\r\nCharacters \u2013 7\r\n4x night owl cafe regular\r\n"
        "2 x Moth <> Lamp\u2019s Friend\r\n6 cards",
        f"Characters (4):\n- {OWL} x4\nOther: 2\n* Moth (x2)",
        f"2 {OWL}\n2 Moth\n2 Night Owl - Café Regular",
        f'Count,Name\n4,"{OWL}"\n,\n2,Moth',
        "Export;;\nName;Version;Qty\nNight Owl;Café Regular;4\nMoth;;2",
        f"4\t{OWL}\n2\tMoth\nSideboard:\n1\t{DUSK}",
        f'"4 {OWL}"\n"2 Moth"',
        f"// for Workstation\n    4 [MOR] {OWL}\n    2 [] Moth\nSB: 1 [MOR] {DUSK}",
        f'<?xml version="1.0" encoding="utf-16"?><deck><section name="Main"><card qty="4">{OWL}</card>'
        '<card qty="2">Moth</card></section><section name="SB"><card qty="1">X</card></section></deck>',
        '<deck version="0.8"><meta><title>A</title></meta><superzone name="Deck">'
        + f"<card><name id='a'>{OWL}</name><set>x</set></card>" * 4
        + "<card><name>Moth</name></card>" * 2
        + "</superzone></deck>",
    ],
)
def test_a_list_reads_the_same_however_it_is_written(text):
    assert counts(text) == [(4, OWL), (2, MOTH)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_encoding_gives_the_same_text(encoding):
    assert counts(decode(f"4 {OWL}\r\n".encode(encoding), "deck")) == [(4, OWL)]


def test_a_spreadsheets_error_is_not_taken_for_a_comment():
    with pytest.raises(BadInput, match="#N/A"):
        counts("Count,Name\n# mine\n#N/A,Moth")


def test_a_bare_known_name_is_one_copy():
    assert counts(f"2 {OWL}\nMoth") == counts(f"{OWL}\n{OWL}\nMoth") == [(2, OWL), (1, MOTH)]


def test_a_near_miss_or_shared_name_gets_a_suggestion_and_no_guess():
    typo, shared = map(CATALOGUE.entry, CATALOGUE.counted("1 Night Owl, Cafe Reglar\n1 Night Owl"))
    assert (typo.name, typo.known, typo.note) == ("Night Owl, Cafe Reglar", False, f'did you mean "{OWL}"?')
    assert not shared.known
    assert DUSK in shared.note


def test_headings_and_details_stay_with_their_lines():
    lines = CATALOGUE.counted("2 Moth\nBackups:\n1 Moth\n3 Stranger | cost 2")
    assert [(line.count, line.heading, line.details) for line in lines] == [
        (2, "", ()),
        (1, "Backups", ()),
        (3, "Backups", ("cost 2",)),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1000 Moth", "more than the 999"), ("x\n" * 40_000, "longer than"), ("<!DOCTYPE a []><a/>", "XML")],
    ids=["count", "size", "doctype"],
)
def test_past_a_limit_the_cause_is_named(text, cause):
    with pytest.raises(BadInput, match=cause):
        counts(text)


@given(st.text('0123x ,;"|\t\n\r<>/[]:Moth\0\u0663'))
def test_no_text_crashes_the_reader(text):
    with suppress(BadInput):
        assert all(count > 0 for count, _ in counts(text))


def test_a_spreadsheet_is_read_by_its_headers_in_any_order():
    [line] = read_list("Version,Qty,Name\nTara Markov,4.0,Terra")
    assert (line.count, line.name) == (4, "Terra, Tara Markov")


def test_a_spreadsheet_row_whose_count_is_no_number_is_refused_and_not_dropped():
    with pytest.raises(BadInput, match='line 2 of the list has "#N/A"'):
        read_list("Name,Count\nTerra,#N/A")
