"""Players' pictures: what is kept of an upload, and who is given which."""

import io

import pytest
from PIL import Image

from tests.libraries import Owner, picture, zipped

CARDS = "Name,Version,Type,Cost,ATK,DEF,Text\nMole,Army,Character,1,1,2,\nVole,Army,Character,1,1,2,\n"
MOLE, VOLE = "Mole, Army", "Vole, Army"


@pytest.fixture
def ann(server):
    with Owner(server) as owner:
        owner.save("cards", CARDS, kind="cards").raise_for_status()
        yield owner


def test_a_zip_is_matched_by_name_and_every_other_file_is_reported(ann):
    files = {
        "scans/012 - mole_army.PNG": picture(),
        "scans/vole.jpg": picture(format="JPEG"),
        "scans/Vole, Army.png": picture(),
        "scans/Moll Army.png": picture(),
        "scans/Trapdoor.png": b"<svg onload='alert(1)'/>",
        "__MACOSX/scans/._vole.jpg": b"",
        "scans/.DS_Store": b"",
    }
    report = ann.add_pictures("vs", {"scans.ZIP": zipped(files)}).json()
    assert report["names"] == list(ann.pictures("vs")) == [MOLE, VOLE]
    assert {each["file"].removeprefix("scans/"): each["cause"] for each in report["unused"]} == {
        "Vole, Army.png": f"an earlier file was already used for {VOLE}",
        "Moll Army.png": f'nothing has that name; did you mean "{MOLE}"?',
        "Trapdoor.png": "it cannot be read as a JPEG, PNG, WebP, GIF or BMP picture",
    }


def test_a_photo_is_turned_upright_and_shrunk_and_keeps_no_metadata(server, ann):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Secret Camera"})  # on its side, and its maker
    ann.add_pictures("vs", {"mole.jpg": picture((2800, 2000), "JPEG", exif=exif)})
    served = server.http.get(f"pictures/{ann.pictures('vs')[MOLE]}")
    assert Image.open(io.BytesIO(served.content)).size == (400, 560)
    assert (served.headers["content-type"], b"Secret" in served.content) == ("image/webp", False)


def test_a_replaced_or_removed_picture_is_no_longer_served(server, ann):
    codes = []
    for _ in range(2):
        ann.add_pictures("vs", {"mole.png": picture(), "vole.png": picture()})
        codes.append(ann.pictures("vs")[MOLE])
    ann.post("library/pictures/vs/deletion", name=MOLE).raise_for_status()
    assert list(ann.pictures("vs")) == [VOLE]
    assert [server.http.get(f"pictures/{code}").status_code for code in codes] == [404, 404]


def test_uploads_past_a_limit_are_refused(ann):
    Image.new("1", (6000, 6000)).save(huge := io.BytesIO(), "PNG")
    assert (
        "million pixels" in ann.add_pictures("vs", {"mole.png": huge.getvalue()}).json()["unused"][0]["cause"]
    )
    for files in {"a.zip": zipped({f"{n}.png": b"" for n in range(2001)})}, {"a.zip": b"not a zip"}:
        assert ann.add_pictures("vs", files).status_code == 400
    assert ann.add_pictures("battlechess", {"a.png": picture()}).status_code == 400
    assert ann.pictures("vs") == {}


def test_the_opponent_gets_a_picture_only_with_its_card_and_holding_the_same_card_shows_nothing(server, ann):
    ann.add_pictures("vs", {"mole.png": picture(), "vole.png": picture()})
    own = {MOLE: ann.pictures("vs")[MOLE]}
    red = ann.open("vs", {"red": "me", "blue": "invite"}, library=["cards"])
    with Owner(server) as bob:
        blue = bob.join(red, "blue")
    watcher = red.holding(red.get("particulars").json()["watch"])
    red.order("red", f"deck 60 {MOLE}").raise_for_status()
    assert blue.get("pictures").json() == {}
    blue.order("blue", f"deck 30 {MOLE}\n30 {VOLE}").raise_for_status()
    guests = {"red": red, "blue": blue}
    for _ in range(60):
        half = watcher.read()["view"]["red"]
        if half["front"] or half["support"]:
            break
        assert blue.get("pictures").json() == watcher.get("pictures").json() == {}
        seat = watcher.read()["waiting"][0]
        orders = [option["order"] for option in guests[seat].read()["decision"]["options"]]
        wanted = ("recruit", "resource") if seat == "red" else ()
        keen = [o for start in (*wanted, "keep", "pass") for o in orders if o.startswith(start)]
        guests[seat].order(seat, (keen or orders)[0]).raise_for_status()
        if any(effect["seat"] == "red" for effect in watcher.read()["view"]["chain"]):
            break
    assert red.get("pictures").json() == blue.get("pictures").json() == watcher.get("pictures").json() == own


def test_a_custom_position_cannot_be_used_to_ask_what_the_opponent_has(server, ann):
    ann.add_pictures("vs", {"wren lookout.png": picture()})
    with Owner(server) as bob:
        position = {"blue": {"front": ["Wren, Lookout"]}}
        red = bob.open("vs", {"red": "me", "blue": "invite"}, options={"position": position})
    blue = ann.join(red, "blue")
    assert (red.get("pictures").json(), blue.get("pictures").json()) == ({}, ann.pictures("vs"))


def test_figures_on_the_table_show_their_owners_pictures(server, ann):
    ann.add_pictures("attacktix", {"SW1-1.png": picture(), "magneto.png": picture()})
    red = ann.open("attacktix", {"red": "me", "blue": "invite"})
    blue = red.friend("blue")
    red.order("red", "squad 10 Battle Droid").raise_for_status()
    blue.order("blue", "squad 1 Magneto\n7 Battle Droid").raise_for_status()
    assert list(blue.get("pictures").json()) == ["Battle Droid"]
