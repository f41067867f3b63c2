import json
import re
from random import Random

from playwright.sync_api import expect

from tablejudge.host.storage.store import DATABASE
from tests.browser import shell
from tests.browser.shell import button, heading
from tests.servers import Server

TITLE = "Imperial Battlechess"
DUEL = {
    "phase": "fire",
    "red": {"craft": {"MB": "d1", "TF": "a1", "TP": "h1"}, "hand": ["attack 4", "tractor", "move 2"]},
    "blue": {"craft": {"TF": "d4", "TP": "h8"}, "hand": ["defense"], "lost": 5},
}


def square(page, name):
    return page.locator(f'[data-square="{name}"]')


def click_a_step(page, rng):
    """Click whatever is lit, firing whenever there is a shot."""
    for lit in (
        '.prompt button:text-is("Fire")',
        '.prompt button:text-matches("^Ram")',
        ".hit",
        ".go",
        ".pick",
    ):
        if found := page.locator(lit).all():
            return rng.choice(found).click()
    return rng.choice(
        page.locator(".bc-card.lit").all() or page.locator(".prompt [data-order]").all()[:1]
    ).click()


def test_a_whole_game_against_the_bot_by_clicks_alone(server, visit):
    page, rng = visit(server.url), Random(1)
    shell.play_a_bot(page, TITLE)
    while shell.my_move(page):
        click_a_step(page, rng)
    expect(shell.log(page)).to_contain_text(re.compile("wins: six of|is drawn"))

    button(page, "Replay").click()
    page.get_by_role("slider").fill("0")
    expect(square(page, "h8")).to_have_accessible_name("h8, Blue TP")
    button(page, "Return to the table").click()
    with page.expect_download() as download:
        button(page, "Download").click()
    assert json.loads(download.value.path().read_text())["result"]["reason"]
    button(page, "Rematch").click()
    expect(heading(page)).to_have_text("Your move, Blue")


def test_two_browsers_finish_across_a_restart_and_learn_no_secret(tmp_path, visit):
    with Server(tmp_path) as server:
        pages = {"red": visit(server.url), "blue": visit("about:blank", phone=True)}
        received = {seat: [] for seat in pages}
        for seat, page in pages.items():
            page.on(
                "websocket",
                lambda ws, to=received[seat]: ws.on("framereceived", lambda text: to.append(text)),
            )
            page.on(
                "requestfinished",
                lambda r, to=received[seat]: "/api/tables/" in r.url and to.append(r.response().text()),
            )
        shell.new_table(pages["red"], TITLE)
        pages["blue"].goto(shell.invite_link(pages["red"]))
        button(pages["blue"], "Take this seat").click()

        rng, clicks = Random(2), 0
        while not heading(pages["red"]).inner_text().startswith("Game over"):
            for page in pages.values():
                if shell.is_asked(page):
                    click_a_step(page, rng)
                    clicks += 1
                    if clicks == 40:
                        restart(server, pages.values())
        assert clicks > 40
        assert shell.fits_the_screen(pages["blue"])
    for seat, other in (("red", "blue"), ("blue", "red")):
        assert_no_secret_of(other, received[seat])
    assert b"Unseen: TP" in b"".join(path.read_bytes() for path in tmp_path.glob(f"{DATABASE}*"))


def restart(server, pages):
    for page in pages:
        shell.settle(page)
    server.kill()
    for page in pages:
        expect(page.get_by_text("The connection has dropped")).to_be_visible()
    server.start()
    for page in pages:
        expect(page.get_by_text("The connection has dropped")).to_be_hidden()


def assert_no_secret_of(other, messages):
    reports = [message for message in map(json.loads, messages) if "view" in message]
    assert len(reports) > 40
    for report in reports:
        view, side = report["view"], report["view"][other]
        assert isinstance(side["hand"], int)
        assert isinstance(side["dropped"], int)
        assert side["revealed"] or side["craft"].get("TP", "cloaked") == "cloaked"
        assert view["turn"] != other or view["draft"] is None
        assert (
            view["turn"] != other or side["revealed"] or all(leg["craft"] != "TP" for leg in view["unflown"])
        )
    everything, name = "\n".join(messages), other.title()
    assert "haunts" not in everything
    assert not re.search(rf"{name} (is dealt (?!3 cards)|discards (?!a card))", everything)
    assert not any(report["log"] for report in reports)
    turn = None
    for line in (event["text"] for report in reports for event in report["events"]):
        turn = line.split()[2] if line.startswith("Turn ") else turn
        assert not (turn == name and line.startswith("Unseen"))


def test_odds_come_before_the_shot_and_a_refusal_links_its_rule(server, visit):
    page = visit(server.open("battlechess", {"red": "me", "blue": "invite"}, options={"position": DUEL}).link)
    button(page, "move 2").click()
    page.get_by_role("alert").get_by_role("button", name="TIE-25").click()
    expect(page.get_by_role("dialog")).to_contain_text("Three phases")
    page.keyboard.press("Escape")

    button(page, "attack 4").press("Enter")
    expect(page.locator(".picked, .pick")).to_have_count(2)
    square(page, "d1").press("Enter")
    button(page, "tractor").press("Enter")
    square(page, "d4").press("Enter")
    expect(page.locator(".note")).to_contain_text("Handicap 7/6, Tractor Beam")
    expect(page.locator(".note")).to_contain_text("Handicap 3/4")
    shell.settle(page)
    button(page, "Undo").click()
    expect(button(page, "Fire")).to_be_hidden()


def test_two_people_share_a_screen_behind_a_curtain(server, visit):
    options = {"position": DUEL, "dogfights": "pilots"}
    page = visit(server.open("battlechess", {"red": "me", "blue": "me"}, options=options).link, phone=True)
    button(page, "I am Red").tap()
    button(page, "attack 4").tap()
    for name in ("d1", "d4"):
        expect(square(page, name)).to_have_attribute("tabindex", "0")
        square(page, name).tap()
    button(page, "Fire").tap()
    expect(heading(page)).to_have_text("Hand the screen to Blue")
    expect(page.locator(".bc-card, .ghost")).to_have_count(0)
    button(page, "I am Blue").tap()
    button(page, re.compile("^Fight")).tap()
    for score, then in (("7000", "I am Red"), ("10000", "Rematch")):
        page.get_by_label("Your pilot's score").fill(score)
        button(page, "Report").tap()
        expect(button(page, then)).to_be_visible()
        if then != "Rematch":
            button(page, then).tap()
    expect(heading(page)).to_have_text("Game over: Red won")


def test_chat_take_back_and_resigning_between_friends(server, visit):
    maker = server.open("battlechess", {"red": "me", "blue": "invite"}, options={"position": DUEL})
    red, blue = visit(maker.link), visit(maker.friend("blue", "<i>Bo</i>").link)
    button(blue, "Chat").click()
    blue.get_by_label("Message").fill("<img src=x> [TIE-07]")
    button(blue, "Send").click()
    button(red, re.compile("Chat 1")).click()
    expect(shell.log(red)).to_have_text("<i>Bo</i> (Blue): <img src=x> [TIE-07]")

    button(red, "End turn").click()
    expect(heading(red)).to_have_text("Waiting for Blue")
    button(red, "Take back").click()
    button(red, "Ask to take it back").click()
    button(blue, "Allow").click()
    expect(heading(red)).to_have_text("Your move, Red")
    red.get_by_role("link", name="Tablejudge").click()
    red.get_by_role("link", name=re.compile("Your move")).click()
    button(red, "Resign").click()
    button(red, "Yes, resign").click()
    expect(heading(blue)).to_have_text("Game over: you win")


def test_a_phone_shows_the_invite_what_just_happened_and_new_chat_without_scrolling(server, visit):
    page = visit(server.url, phone=True)
    shell.new_table(page, TITLE)
    expect(page.get_by_label("Send this to")).to_be_in_viewport(ratio=1)

    position = {**DUEL, "phase": "move", "blue": {**DUEL["blue"], "lost": 0}}
    options = {"position": position, "dogfights": "pilots"}
    red = server.open("battlechess", {"red": "me", "blue": "invite"}, options=options)
    blue = red.friend("blue")
    page.goto(blue.link)
    expect(heading(page)).to_have_text("Waiting for Red")
    red.order("red", "move 2: TF a1-a3")
    red.order("red", "attack 4: MB d1xd4")
    button(page, re.compile("^Fight")).tap()
    page.get_by_label("Your pilot's score").fill("1")
    button(page, "Report").tap()
    red.order("red", "score 10000")
    expect(page.locator(".wreck")).to_have_text("TF")
    assert [each.get_attribute("data-square") for each in page.locator(".moved").all()] == ["a1", "a3"]
    expect(shell.menu(page).get_by_text("Blue's TF is destroyed")).to_be_in_viewport()
    shell.log(page).get_by_text("Red plays Move 2").tap()
    expect(page.locator(".piece.pointed")).to_have_text("TF")
    expect(page.locator(".panels")).to_be_hidden()

    red.post("chat", seat="red", text="Bad luck")
    button(page, "New message").tap()
    expect(shell.log(page).get_by_text("Bad luck")).to_be_in_viewport()
