"""A player's library, through the HTTP API."""

import tomllib

import pytest

from tests.libraries import Owner
from tests.servers import sql

CARDS = "Name,Type,Cost,ATK,DEF,Team,Text\nNight Porter,Character,3,4,5,Hotel,\n"
KIT = {"points": "20", "speed": "12", "class": "Warrior", "weapon": "club"}
YARD = {
    "size": [26, 26],
    "assaulter": [0, 0, 26, 3],
    "defender": [0, 14, 26, 26],
    "objectives": [{"area": [10, 18, 16, 24]}],
}


@pytest.fixture
def ann(server):
    with Owner(server) as owner:
        yield owner


@pytest.fixture
def bob(server):
    with Owner(server) as owner:
        yield owner


def test_each_game_names_its_own_kinds(server):
    assert server.http.get("library").json()["kinds"] == {
        "attacktix": {"list": "squad", "made": "figure", "pack": "pack"},
        "battlechess": {"pack": "pack"},
        "bpre": {"list": "force", "made": "map", "pack": "pack"},
        "vs": {"list": "deck", "cards": "card list", "pack": "pack"},
    }


def test_unfinished_lists_are_all_kept_each_under_a_name_of_its_own(ann):
    for n in range(10):
        ann.save(f"deck{n}", f"{n} of something\n\n  unfinis").raise_for_status()
    assert ann.names() == [*(f"My deck {n}" for n in range(10, 1, -1)), "My deck"]
    assert ann.item("deck0")["text"] == "0 of something\n\n  unfinis"


def test_an_item_is_renamed_copied_downloaded_and_deleted(ann):
    first = ann.save("a", "4 Night Porter").json()
    ann.save("a", None, name=" Hotel\n<b> ", after=[first["revision"]]).raise_for_status()
    for _ in range(2):  # a double tap makes one copy
        ann.post("library/items/a/copy", id="b").raise_for_status()
    assert ann.names() == ["Hotel <b> 2", "Hotel <b>"]
    assert ann.http.get("library/items/a/file").json() == {"name": "Hotel <b>.txt", "text": "4 Night Porter"}
    ann.post("library/items/a/deletion").raise_for_status()
    assert ann.http.get("library/items/a").status_code == 404
    assert ann.item("b")["text"] == "4 Night Porter"


def test_one_writers_edits_may_be_lost_late_or_repeated(ann):
    for number in (1, 3, 3, 2):
        ann.save("a", f"edit {number}", writer="tab", number=number).raise_for_status()
    assert ann.item("a")["text"] == "edit 3"


def test_one_device_cannot_overwrite_what_it_has_not_seen(ann):
    seen = [ann.save("a", "start").json()["revision"]]
    ann.save("a", "on the phone", writer="phone", number=1, after=seen).raise_for_status()
    assert ann.save("a", "on the laptop", writer="laptop", number=5, after=seen).status_code == 409
    assert ann.item("a")["text"] == "on the phone"


def test_a_link_shows_an_item_until_its_owner_stops_sharing(server, ann, bob):
    ann.save("a", "4 Night Porter", name="Hotel")
    code = ann.post("library/items/a/sharing").json()["share"]
    assert server.http.get(f"library/shared/{code}").json()["text"] == "4 Night Porter"
    assert bob.post(f"library/shared/{code}/copy", id="mine").json()["share"] is None
    ann.post("library/items/a/sharing", wanted=False)
    assert server.http.get(f"library/shared/{code}").status_code == 404
    assert ann.post("library/items/a/sharing").json()["share"] != code
    assert bob.item("mine")["text"] == "4 Night Porter"


def test_a_shared_list_brings_only_what_it_is_built_from(server, ann, bob):
    def take(id, copy):
        code = ann.post(f"library/items/{id}/sharing").json()["share"]
        bob.post(f"library/shared/{code}/copy", id=copy).raise_for_status()
        return server.http.get(f"library/shared/{code}/needs").json()

    ann.save("cards", CARDS, kind="cards", name="Staff")
    ann.save("other", CARDS.replace("Night Porter", "Day Cook"), kind="cards", name="Kitchen")
    ann.save("deck", "4 night porter", name="Hotel")
    for name in ("Kit", "Plo"):
        ann.save(name, KIT, "attacktix", "made", name=name)
    ann.save("squad", "1 Kit", "attacktix", name="Alone")
    bob.save("bobs", CARDS.replace(",4,", ",6,"), kind="cards", name="Mine")
    assert [take("deck", "a"), take("deck", "b"), take("squad", "c")] == [["Staff"], ["Staff"], ["Kit"]]
    held = {item["name"]: item["id"] for item in bob.http.get("library").json()["items"]}
    assert held.keys() == {"Hotel", "Hotel 2", "Staff", "Mine", "Alone", "Kit"}
    for lists, attack in (["Staff"], 4), (["Staff", "Mine"], 6):
        pack = bob.post("pack", game="vs", library=[held[name] for name in lists]).json()
        assert pack["cards"]["Night Porter"]["atk"] == attack


def test_a_corrected_card_list_changes_the_next_table_and_a_wrong_file_changes_nothing(ann):
    def porter():
        return ann.post("pack", game="vs", library=["cards"]).json()["cards"]["Night Porter"]["atk"]

    stored = ann.save("cards", CARDS, kind="cards").json()
    assert [entry["name"] for entry in stored["reading"]["preview"]] == ["Night Porter"]
    assert porter() == 4
    assert ann.save("cards", "a shopping list", kind="cards", after=[stored["revision"]]).status_code == 400
    ann.save("cards", CARDS.replace(",4,", ",6,"), kind="cards", after=[stored["revision"]])
    assert porter() == 6


def test_figures_add_up_and_a_table_keeps_them_after_they_are_deleted(ann):
    for name in ("Kit", "Plo"):
        ann.save(name, KIT, "attacktix", "made", name=name).raise_for_status()
    table = ann.open("attacktix", {"red": "me", "blue": "invite"}, library=["Kit", "Plo"])
    ann.post("library/items/Kit/deletion")
    assert table.order("red", "squad 3 Kit\n2 Plo").is_success
    assert ann.post("terms", game="attacktix", library=["Kit"]).status_code == 400


def test_a_map_is_a_mission_once_it_has_no_fault_and_can_be_downloaded_before(ann):
    faulty = ann.save("yard", YARD | {"turns": 0}, "bpre", "made", name="Yard").json()
    assert "cannot be played yet" in ann.post("terms", game="bpre", library=["yard"]).json()["message"]
    text = ann.http.get("library/items/yard/file").json()["text"]
    assert tomllib.loads(text)["missions"]["Yard"]["turns"] == 0
    mended = ann.save("yard", YARD, "bpre", "made", name="Yard", after=[faulty["revision"]]).json()
    terms = ann.post("terms", game="bpre", options=mended["reading"]["options"], library=["yard"]).json()
    assert (terms["options"]["mission"], terms["choices"]["mission"][-1]) == ("Yard", "Yard")


def test_lists_are_checked_against_the_library_as_it_is_now(ann):
    def problems():
        return {
            id: len(found["problems"])
            for id, found in ann.http.get("library/checks/attacktix").json().items()
        }

    ann.save("small", "5 Kit", "attacktix")
    ann.save("large", "5 Kit", "attacktix", settings={"points": "200"})
    ann.save("odd", "5 Kit", "attacktix", settings={"points": "7"})
    assert problems() == {"small": 1, "large": 1, "odd": 1}
    ann.save("kit", KIT, "attacktix", "made", name="Kit")
    assert problems() == {"small": 0, "large": 1, "odd": 1}


def test_a_damaged_item_hurts_no_other(server, ann):
    for id in ("whole", "damaged"):
        ann.save(id, "4 Trapdoor", name=id)
    sql(server.folder, "UPDATE library_items SET reading = '{' WHERE id = 'damaged'")
    assert (ann.names(), ann.item("damaged")["text"]) == (["damaged", "whole"], "4 Trapdoor")


def test_a_pack_is_kept_with_its_fault(ann):
    def reading(id, text):
        return ann.save(id, f'game = "battlechess"\n{text}', "battlechess", "pack").json()["reading"]

    assert reading("good", "[deck]\ndefense = 8")["summary"] == "1 change"
    assert "line 3" in reading("bad", "[deck]\ndefense = x")["problems"][0]["message"]
    assert ann.post("terms", game="battlechess", library=["good"]).json()["custom"]
    assert ann.post("terms", game="vs", library=["good"]).status_code == 400


@pytest.mark.parametrize(
    ("text", "game", "kind"),
    [
        ("x" * 60_001, "vs", "list"),
        ("", "battlechess", "list"),
        ("", "chess", "list"),
        ("{", "bpre", "made"),
        ("[]", "attacktix", "made"),
        ('{"size": "large"}', "bpre", "made"),
    ],
    ids=["too long", "no lists", "no game", "not JSON", "not a figure", "not a map"],
)
def test_what_cannot_be_kept_is_refused(ann, text, game, kind):
    assert ann.save("a", text, game, kind).status_code == 400
    assert ann.names() == []
