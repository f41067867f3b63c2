import json

import pytest

import tablejudge

GAME = tablejudge.start("vs").game
ROY = "Roy Harper \u25ca Arsenal, Sharpshooter"
CSV = """My collection

Card Name,Version,Type,Cost,Attack,Defense,Affiliation,Flight,Rules Text,Rarity
Gull,Harbour Thief,Character,2,2,3,Skywatch / Rust Rats,yes,"Activate >>> Draw a card, then discard a card.",C
Mole,,Character,1,1,1,,no,Activate >>> Burrow twice.,R
,,,,,,,,,
Caf\u00e9 Noir,,Location,2,,,,,,U
Vague,,Character,X,,,,,,U
"""


@pytest.mark.parametrize(
    "text",
    [
        f"4 {ROY}",
        "Characters \u2013 26\n4x roy harper <> arsenal sharpshooter",
        "4 Roy Harper \u2666 Arsenal - Sharpshooter",
        "4\tArsenal",
        "// Deck\n4 [DOR] Roy Harper, Sharpshooter\nSB: 2 [DOR] Terra",
        f'<deck game="1"><section name="Main"><card qty="4" id="2">{ROY}</card></section></deck>',
        '<deck version="0.8"><meta><game>vs</game></meta><superzone name="Deck">'
        + '<card><name id="a">Roy Harper &lt;&gt; Arsenal</name><set>DOR</set></card>' * 4
        + "</superzone></deck>",
    ],
)
def test_a_card_is_found_however_it_is_written(text):
    assert [(e.count, e.name, e.known) for e in GAME.contents.check_list(text).entries] == [(4, ROY, True)]


def test_a_near_miss_or_a_shared_name_gets_a_suggestion_and_no_guess():
    typo, shared = GAME.contents.check_list("4 Dr. Doom, Diabloic Genius\n2 Dr. Doom").entries
    assert (typo.known, shared.known) == (False, False)
    assert '"Dr. Doom, Diabolic Genius"' in typo.note
    assert "Victor Von Doom" in shared.note
    assert (typo.suggestions, typo.lacks) == (("Dr. Doom, Diabolic Genius",), "needs its stats")


def test_check_counts_unknown_cards_and_cites_the_rules(run, tmp_path):
    (tmp_path / "deck.txt").write_text(
        "3 Nobody, Known\nMore:\n2 nobody known\n30 Drone, Army\n20 Bot Army\n"
    )
    result = run("check", "vs", "deck.txt", "--json")
    report = json.loads(result.out)
    assert (result.code, report["count"], [p["rule"] for p in report["problems"]]) == (
        1,
        55,
        ["CR-01", "CR-02"],
    )


def test_the_ready_decks_are_automatic_and_use_every_keyword():
    cards = [GAME.cards[key] for deck in GAME.known_decks for key in deck]
    assert [deck.total() for deck in GAME.known_decks] == [60] * 4
    assert not any(GAME.cards[title].manual for title in GAME.cards.pack.cards)
    used = {word for card in cards for word in card.keywords}
    assert used >= {"flight", "range", "loyalty", "cosmic", "evasion", "concealed", "ongoing", "unique"}
    assert any(card.text.boost for card in cards)


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")])
def test_a_card_list_becomes_a_pack_that_plays(run, tmp_path, separator, encoding):
    text = CSV.replace(", then", "~").replace(",", separator).replace("~", ", then")
    (tmp_path / "cards.csv").write_text(text, encoding)
    result = run("import", "vs", "cards.csv", "--out", "mine.toml")
    assert result.out.splitlines()[:3] == [
        'Mole: the grammar stops at "Burrow"',
        "Vague: needs its cost, ATK and DEF",
        "2 of 4 cards are fully automatic.",
    ]
    position = {"red": {"front": ["Gull", "Mole"], "resources": ["Caf\u00e9 Noir"]}}
    match = tablejudge.start("vs", pack="mine.toml", position=position)
    faces = match.view("red")["cards"]
    assert faces["Gull, Harbour Thief"]["teams"] == ["Skywatch", "Rust Rats"]
    assert (faces["Gull, Harbour Thief"]["keywords"], faces["Mole"]["manual"]) == (["flight"], True)
    assert "use #1" in match.options("red")
    assert "exists already" in run("import", "vs", "cards.csv", "--out", "mine.toml").err


def test_imported_details_say_the_same_in_a_deck_line():
    for entry in GAME.contents.import_cards(CSV).entries:
        assert (
            GAME.contents.check_list(f"1 {entry.name} | {entry.details}").entries[0].details == entry.details
        )


def test_a_card_list_without_a_header_is_refused_in_words(run, tmp_path):
    (tmp_path / "cards.csv").write_text("Gull,2,3\n")
    assert "needs a header row" in run("import", "vs", "cards.csv").err


def imported(text):
    return {entry.name: (entry.details, entry.note) for entry in GAME.contents.import_cards(text).entries}


def test_headings_that_begin_with_a_number_are_no_cards():
    report = GAME.contents.check_list(
        "26 Characters\n2 Drops:\n3 Stranger\n7+ drops\n4 Plot Twists\n1 Locations"
    )
    assert ([(entry.count, entry.name) for entry in report.entries], report.notes) == ([(3, "Stranger")], [])


@pytest.mark.parametrize(
    ("cell", "flies"),
    [
        *((cell, False) for cell in ("N/A", "FALSCH", "FAUX", "-", "0.0", "\u2717")),
        *((cell, True) for cell in ("WAHR", "x", "Flight", "\u2705", "\u2714\ufe0f", "1.0")),
    ],
)
def test_flight_is_ticked_in_any_language_and_n_a_is_nothing(cell, flies):
    text = "Name,Version,Type,Cost,ATK,DEF,Team,Flight,Keywords,Text\n"
    text += f"Gull,n/a,Character,1,1,1,N/A,{cell},N/A,N/A"
    assert imported(text) == {"Gull": (f"character | cost 1 | 1/1{' | flight' * flies} | no text", "")}


def test_concealed_and_willpower_are_kept_and_teams_are_split():
    cards = imported(
        "name,type,cost,ATK/DEF,team,concealed,willpower,rulestext\n"
        "Lurker,Character,2,4/2,Night Watch,1,3,\nDuo,Character,2,2/2,X-Ray & Yankee,,0,\n"
        "Shy,Character,1,1/1,,Concealed\u2014Optional,,"
    )
    assert cards["Lurker"] == (
        "character | cost 2 | 4/2 | team Night Watch | concealed, willpower 3 | no text",
        "",
    )
    assert cards["Duo"] == ("character | cost 2 | 2/2 | team X-Ray / Yankee | no text", "")
    assert ("concealed optional" in cards["Shy"][0], cards["Shy"][1]) == (True, "")


@pytest.mark.parametrize("line", ["Magnet, Master", "Magnet", "Magnet <> Erik Lane, Master"])
def test_a_card_with_an_identity_column_is_found_with_or_without_it(run, tmp_path, line):
    (tmp_path / "cards.csv").write_text(
        "Name,Version,Identity,Type,Cost,ATK,DEF,Text\nMagnet,Master,Erik Lane,Character,7,15,14,"
    )
    (tmp_path / "deck.txt").write_text(f"4 {line}")
    run("import", "vs", "cards.csv", "--out", "mine.toml")
    [entry] = json.loads(run("check", "vs", "deck.txt", "--pack", "mine.toml", "--json").out)["entries"]
    assert (entry["name"], entry["known"]) == ("Magnet \u25ca Erik Lane, Master", True)


@pytest.mark.parametrize("last", ["Draw a card.", 'Say "hi"', '"Draw a card."', 'Up to 12"'])
def test_an_unclosed_quote_in_a_tsv_swallows_no_row(last):
    rows = ["Name\tType\tCost\tText", 'A\tPT\t1\t"Look out! Draw a card.', "B\tPT\t1\tDraw a card."]
    assert list(imported("\n".join([*rows, f"C\tPT\t1\t{last}"]))) == ["A", "B", "C"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Gull,Character,1,1/1,Rats,maybe,", 'its flight is "maybe"'),
        ("Gull,Character,1,1/1,#REF!,,", 'its team is "#REF!"'),
        ("Gull,Character,1,2027-04-02,Rats,,", "made a date of its ATK/DEF"),
        ("Gull,Plot Twist,1,,,,Draw a card, then discard a card.", "line 2 has more cells"),
    ],
)
def test_a_card_is_not_automatic_if_some_of_it_could_not_be_read(row, cause):
    result = GAME.contents.import_cards(f"Name,Type,Cost,ATK/DEF,Team,Flight,Text\n{row}")
    assert (result.automatic, cause in result.entries[0].note) == (0, True)
    assert "manual = true" in result.pack


def test_import_says_what_it_did_not_use(run, tmp_path):
    (tmp_path / "cards.csv").write_text(CSV)
    assert run("import", "vs", "cards.csv").err.splitlines() == [
        'Not used: the column "Rarity".',
        'Not used: line 1, "My collection" (above the header).',
    ]


def test_whoever_hands_in_a_deck_by_order_is_told_what_was_not_used_and_nobody_else_is():
    match = tablejudge.start("vs", hand_in=True)
    match.play("red", "deck 60 Drone, Army\nSideboard\n1 Surprise")
    assert ["Surprise" in " ".join(match.log(seat)) for seat in ("red", "blue", None)] == [True, False, False]


@pytest.mark.parametrize("team", ["Unaffiliated", "No affiliation", "(none)"])
def test_a_word_for_no_team_is_no_team(team):
    text = f"Name,Type,Cost,ATK,DEF,Team,Text\nGull,Character,1,1,1,{team},"
    assert imported(text) == {"Gull": ("character | cost 1 | 1/1 | no text", "")}
