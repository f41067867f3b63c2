"""Strangers find each other, and their tables tell them what is wanted."""

import re
import time

from playwright.sync_api import expect

from tests.browser.shell import button, fits_the_screen, heading, invite_link, settle
from tests.players import offer, players
from tests.servers import Server, eventually


def press(page, *names):
    for name in names:
        page.mouse.move(0, 0)
        button(page, name).click()


def signed_in(visit, player, path="", **options):
    cookies = [
        {"name": name, "value": value, "domain": "127.0.0.1", "path": "/"}
        for name, value in player.cookies.items()
    ]
    return visit(player.server.url + path, storage_state={"cookies": cookies}, **options)


def test_two_strangers_go_from_the_lobby_to_a_rated_result(tmp_path, visit):
    with Server(tmp_path) as server:
        ann, bea = visit(server.url), visit(f"{server.url}#/lobby", phone=True)
        ann.get_by_role("link", name="Lobby", exact=True).click()
        press(ann, "Imperial Battlechess")
        ann.get_by_label("Your name").fill("Ann")
        ann.get_by_label("Rated").check()
        ann.get_by_label("Note").fill("<b>Anyone?</b>")
        press(ann, "Open the table")
        expect(heading(ann)).to_have_text("Waiting for someone to sit down")

        bea.get_by_role("link", name="<b>Anyone?</b>").click()
        bea.get_by_label("Your name").fill("Bea")
        assert fits_the_screen(bea)
        press(bea, "Take this seat")
        for page in (ann, bea):
            expect(heading(page)).to_have_text(re.compile("Your move|Waiting for (Red|Blue)"))
        [mover] = eventually(lambda: [page for page in (ann, bea) if page.title().startswith("Your move")])
        other = bea if mover is ann else ann
        while heading(mover).inner_text().startswith("Your move"):
            press(mover, re.compile("^(Pass|Skip|End|No )"))
            settle(mover)
        expect(other).to_have_title("Your move · Imperial Battlechess")

        press(ann, "Resign", "Yes, resign")
        expect(heading(bea)).to_have_text("Game over: you win")
        expect(bea.get_by_label("Ratings")).to_contain_text("Bea 1658 +158")  # as in test_ratings
        press(ann, "Rematch")
        expect(heading(ann)).to_have_text("Waiting for Bea to accept")
        bea.get_by_role("link", name="Back to the lobby").click()
        expect(bea).to_have_title("(1) Rematch offered · Tablejudge")
        bea.get_by_role("link", name="Rematch offered").click()
        press(bea, "Decline")
        expect(heading(ann)).to_have_text("Bea declined")
        bea.goto(f"{server.url}#/ladder/battlechess")
        expect(bea.get_by_role("listitem")).to_have_text(
            [re.compile("1Bea1 won.*1658"), re.compile("2Ann.*1342")]
        )


def test_a_second_device_has_the_invite_and_neither_link_loses_a_seat(server, visit):
    [ann] = players(server, 1)
    table = offer(ann, "invite")
    second = signed_in(visit, ann, f"#/table/{table.id}")
    assert invite_link(second) == table.invites["blue"]

    friend = visit(table.get("particulars").json()["watch"])
    expect(heading(friend)).to_be_visible()
    friend.goto(table.invites["blue"])
    press(friend, "Take this seat")
    expect(button(friend, "Resign")).to_be_visible()
    friend.goto(table.link)
    expect(friend.get_by_role("heading", name="This is someone else's link")).to_be_visible()
    press(friend, "Stay as Blue")

    press(friend, re.compile("^Chat"))
    friend.get_by_label("Message").fill("Hello")
    friend.get_by_label("Message").press("Enter")
    expect(second.locator(".tabs .badge")).to_have_text("1")
    press(second, re.compile("^Chat"))
    eventually(lambda: table.get("chat/read").json()["chat"])
    table.post("chat", seat="red", text="My own words")
    expect(friend.get_by_role("log")).to_contain_text("My own words")
    for page in (second, friend):
        with page.expect_response("**/chat/read"):
            page.reload()
        settle(page)
        expect(page.locator(".tabs .badge")).to_have_count(0)
    press(friend, re.compile("^Chat"), f"Mute {ann.name}")
    expect(friend.get_by_role("log")).not_to_contain_text("My own words")


def test_a_challenge_is_notified_and_a_game_that_was_left_offers_a_claim(server, visit):
    ann, bea = players(server, 2)
    offer(bea, "invite")
    page = signed_in(visit, bea, clock=True, permissions=["notifications"])
    press(page, "Notifications")
    page.get_by_label("A notification from this browser").click()
    press(page, "Close", "Put away: Imperial Battlechess")
    expect(page.get_by_role("region", name="Your tables")).to_have_count(0)

    page.evaluate("document.hasFocus = () => false")
    table = ann.open("vs", {"red": "me", "blue": f"player:{bea.name}"})
    page.clock.fast_forward(10_000)
    shown = """async () => (await (await navigator.serviceWorker.getRegistration())?.getNotifications())
      ?.map(({ title, body }) => `${title}: ${body}`)"""
    assert eventually(lambda: page.evaluate(shown), 20) == [
        f"You are challenged: Vs. System, against {ann.name}"
    ]

    page.get_by_role("link", name="You are challenged").click()
    press(page, "Accept")
    blue = bea.at(table)
    eventually(lambda: not blue.read()["offer"]["undecided"])
    blue.order("blue", blue.read()["decision"]["options"][0]["order"])
    page.clock.set_system_time(time.time() + 3600)
    expect(page.get_by_text("you can claim the game on")).to_be_visible()
    page.clock.set_system_time(time.time() + 8 * 86400)
    press(page, "Claim the game")
    expect(page.get_by_role("alert")).to_contain_text("You can claim this game in 168 hours")
