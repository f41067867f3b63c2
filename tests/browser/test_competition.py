import re

from playwright.sync_api import expect

from tests.browser.shell import button, fits_the_screen, heading, invite_link, new_table
from tests.clubs import Club, upload
from tests.pilots import tfr
from tests.post import PostOffice
from tests.servers import eventually

ROSTER = "Name,Score\nAnn,14000\nBob,9000\nCy,12000\nDi,7000\nEd,11000\nFlo,11000\n"


def choose_file(page, label, name, data):
    page.get_by_label(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def test_an_organiser_goes_from_a_roster_to_a_commanders_line_up(server, visit):
    page = visit(server.url)
    page.get_by_role("link", name="Run a Battlechess competition").click()
    choose_file(page, "Upload a CSV", "roster.csv", ROSTER.encode("utf-16"))
    for team in ("Red", "Blue"):
        expect(page.get_by_role("region", name=team, exact=True)).to_contain_text(
            "3 pilots, averaging 10,667"
        )
    page.get_by_label("Title").fill("Winter Cup")
    page.get_by_label("Your name").fill("Olga")
    button(page, "Open the competition").click()
    expect(page.get_by_label("ready to paste")).to_have_value(re.compile("Waiting for Red's line-up until"))

    ann = visit(page.get_by_role("group", name="Ann").get_by_label("Invite").input_value(), phone=True)
    button(ann, "I am Ann").click()
    button(ann, "Set your line-up").click()
    ann.get_by_label("Add to the TP").select_option("Ann")
    ann.get_by_label("Keep it secret").uncheck()
    button(ann, "Hand in this line-up").click()
    expect(page.get_by_role("row", name="TP Ann")).to_be_visible()
    assert fits_the_screen(ann)


def test_a_dogfight_goes_from_mission_to_ruling(server, visit):
    club = Club(server).attack("")
    rhea, boris = visit(club.rhea.link), visit(club.boris.link, phone=True, timezone_id="Asia/Tokyo")
    rhea.get_by_label("Number").fill("7")
    button(rhea, "Name it").click()
    expect(heading(boris)).to_have_text("Your move")
    expect(boris.get_by_label("Deadlines")).to_contain_text("GMT+9")
    choose_file(boris, "Upload your pilot file", "boris.tfr", tfr(9_000)[:900])
    expect(boris.get_by_role("alert")).to_contain_text("cut short")
    choose_file(boris, "Upload your pilot file", "boris.tfr", tfr(9_000, status=2))
    expect(boris.get_by_role("status")).to_contain_text("Held for a judge")
    upload(club.rex, tfr(12_000))

    olga = visit(club.organiser.link)
    olga.get_by_role("link", name="Board").click()
    olga.get_by_role("link", name="Open the console").click()
    olga.get_by_role("group", name="Roy").get_by_label("Score").fill("500")
    button(olga, "Enter").click()
    expect(olga.get_by_role("region", name="Record")).to_contain_text("enters a score for Red's MB")
    button(olga, "Accept").click()
    expect(rhea.get_by_role("log")).to_contain_text("Blue's TF is destroyed")
    blue = olga.get_by_role("region", name="Blue", exact=True)
    expect(blue).to_contain_text(re.compile(r"has lost 1 of 6.*TFBoris \(destroyed\)"))

    button(rhea, "Team").click()
    rhea.get_by_label("Message").fill("Well flown")
    button(rhea, "Send").click()
    expect(rhea.get_by_role("log")).to_contain_text("Well flown")
    assert [len(guest.read()["chat"]) for guest in (club.rex, club.boris)] == [1, 0]


def test_a_friend_sees_the_clock_before_sitting_down(server, visit):
    page = visit(server.url)
    new_table(page, "Imperial Battlechess", Clock="24")
    friend = visit(invite_link(page))
    expect(friend.get_by_role("main")).to_contain_text("24 hours a move")
    button(friend, "Take this seat").click()
    expect(page.get_by_label("Deadlines")).to_contain_text("After that, the referee passes")


def test_a_players_address_waits_for_the_operator(visit, run, tmp_path):
    with PostOffice() as post, post.host(tmp_path) as host:
        player = visit(host.open("battlechess", {}).link)
        button(player, "Mail").click()
        player.get_by_label("Your address").fill("ann@club.example")
        button(player, "Send me notices").click()
        expect(player.get_by_role("status")).to_contain_text("once the host's operator has approved")
        operator = visit(run("operator", "--data", tmp_path, "--url", host.url).out.strip())
        expect(operator.get_by_role("main")).to_contain_text("ann@club.example")
        assert (operator.url, post.received) == (f"{host.url}#/operator", [])
        button(operator, "Approve").click()
        expect(player.get_by_role("status")).to_contain_text("Notices go to ann@club.example")
        assert eventually(lambda: post.mail("ann@club.example"))
