"""A player's profile, from device to device."""

import json
import re

from playwright.sync_api import expect

from tests.browser import shell
from tests.browser.shell import button
from tests.servers import eventually

FRIENDS = {"red": "me", "blue": "invite"}


def new_link(page, server, action):
    page.goto(f"{server.url}#/me")
    button(page, action).click()
    return page.get_by_label("The link", exact=True).input_value()


def own_name(page):
    return page.get_by_role("navigation", name="Site").get_by_role("link").last


def rows(page):
    return page.get_by_role("region", name="Your tables").get_by_role("link")


def test_a_player_goes_on_at_a_second_device_after_the_first_ones_storage_is_cleared(server, visit):
    laptop = visit(server.url)
    laptop.get_by_role("article", name="Imperial Battlechess").get_by_role("button", name="New table").click()
    laptop.get_by_label("Your name").fill("<i>Wanda</i>")
    button(laptop, "Open the table").click()
    expect(button(laptop, "Resign")).to_be_visible()
    table = laptop.url
    assert laptop.evaluate("document.cookie") == ""
    recovery = new_link(laptop, server, "Make a recovery link")

    laptop.evaluate("localStorage.clear(), sessionStorage.clear()")
    laptop.reload()
    phone = visit(new_link(laptop, server, "Add a device"), phone=True)
    expect(phone.get_by_role("heading", level=1)).to_have_text("Sign in as <i>Wanda</i>?")
    button(phone, "Sign in").click()
    expect(own_name(phone)).to_have_text("<i>Wanda</i>")
    expect(laptop.get_by_role("dialog")).to_have_count(0)
    assert shell.fits_the_screen(phone)
    rows(phone).click()
    expect(button(shell.menu(phone), "Resign")).to_be_attached()
    assert phone.url == table

    laptop.context.clear_cookies()
    laptop.goto(server.url)
    expect(own_name(laptop)).to_have_text("Sign in")
    laptop.goto(recovery)
    button(laptop, "Sign in").click()
    expect(rows(laptop)).to_have_count(1)
    own_name(laptop).click()
    button(laptop, "Sign out all others").click()
    button(laptop, "Yes, sign out").click()
    expect(phone.get_by_role("alert")).to_have_text("This device has been signed out.")
    phone.reload()
    expect(phone.get_by_role("alert")).to_contain_text("no seat at that table")


def test_what_a_browser_held_moves_into_its_profile_and_signing_out_leaves_nothing(server, visit):
    held = server.open("battlechess", FRIENDS)
    old = {"tablejudge.tokens": json.dumps({held.id: held.token}), "tablejudge.name": '"Old Hand"'}
    storage = [{"name": name, "value": value} for name, value in old.items()]
    origins = [{"origin": server.url.rstrip("/"), "localStorage": storage}]
    page = visit(server.url, storage_state={"cookies": [], "origins": origins})
    expect(own_name(page)).to_have_text("Old Hand")
    eventually(lambda: held.token not in page.evaluate("JSON.stringify(localStorage)"))
    page.reload()
    expect(rows(page)).to_have_count(1)

    own_name(page).click()
    button(page, "Sign out").click()
    button(page, re.compile("lose my profile")).click()
    expect(own_name(page)).to_have_text("Sign in")
    assert "Old Hand" not in page.evaluate("JSON.stringify(localStorage)")
    page.goto(f"{server.url}#/table/{held.id}")
    expect(page.get_by_role("alert")).to_contain_text("no seat at that table")
