"""Driving the table shell as a person would."""

from playwright.sync_api import expect

from tests.servers import eventually

_READY = """() => document.querySelector('.shell[aria-busy="false"]') &&
  !document.querySelector('[aria-busy="true"]') &&
  /^(Your move|Game over|Hand the)/.test(document.querySelector('.prompt h2').textContent)"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def heading(page):
    return page.locator(".prompt h2")


def log(page):
    """The log or the chat, even while it is out of sight on a phone."""
    return page.locator('[role="log"]')


def menu(page):
    """The table's panels, opened if they are a sheet."""
    page.wait_for_selector(".prompt")
    if (closed := page.locator('.open-panels[aria-expanded="false"]')).is_visible():
        closed.click()
    return page.locator(".panels")


def settle(page):
    """Wait until the page shows the effect of its last order, and end the guard against a double click."""
    page.mouse.move(0, 0)
    page.wait_for_selector('.shell[aria-busy="false"]')


def my_move(page):
    """Wait until this page is asked something, and return False if the game is over instead."""
    eventually(lambda: page.evaluate(_READY))
    return not heading(page).inner_text().startswith("Game over")


def is_asked(page):
    settle(page)
    return heading(page).inner_text().startswith("Your move")


def play_a_bot(page, title, list_name="My own"):
    """The Normal bot. Unless a ready list is named, a game that has lists begins at the list builder."""
    page.get_by_role("article", name=title).get_by_role("button", name="Play a bot").click()
    page.get_by_role("radio", name="Normal").check()
    if page.locator(".ready-lists").count():
        page.get_by_role("radio", name=list_name).check()
    button(page, "Play").click()


def new_table(page, title, **choices):
    """Fill in the form, whose fields are named by the start of their labels, and open the table."""
    page.get_by_role("article", name=title).get_by_role("button", name="New table").click()
    expect(button(page, "Open the table")).to_be_enabled()
    for more in page.get_by_text("More options").all():
        more.click()
    for label, value in choices.items():
        page.locator(f'dialog label:text-matches("^{label.replace("_", " ")}", "i") select').select_option(
            value
        )
    button(page, "Open the table").click()


def type_list(page, text):
    """Into the list builder's second tab. It gives the box."""
    page.get_by_role("tab", name="Text").click()
    box = page.get_by_label("As text")
    box.fill(text)
    return box


def invite_link(page):
    return page.get_by_label("Send this to").first.input_value()


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def double_tap(target, gap=250):
    """Two presses of one spot, `gap` milliseconds apart: by finger on a phone, and otherwise by mouse."""
    page = target.page
    target.click(trial=True)
    box = target.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    press = page.touchscreen.tap if page.evaluate("navigator.maxTouchPoints") else page.mouse.click
    # A busy machine must not stretch the gap, so the page's clock is moved by hand: see `visit`.
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    press(x, y)
    page.wait_for_timeout(gap)
    page.clock.run_for(gap)
    press(x + 3, y + 2)
    page.clock.resume()
    return x, y
