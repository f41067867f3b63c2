import re
from random import Random

import pytest
from playwright.sync_api import expect

from tablejudge.match.reference.manual import examples
from tests.browser import shell
from tests.browser.shell import button, heading

TITLE = "Black Powder Red Earth 28mm"
_PIXELS = """([x, y]) => {
  const at = new DOMPoint(x, -y).matrixTransform(document.querySelector('.bp-board svg').getScreenCTM());
  return [at.x, at.y];
}"""
_PLACE = r"e => e.style.transform.match(/-?[\d.]+/g).map((n, axis) => axis ? -n : +n)"


def tap(page, x, y):
    page.mouse.click(*page.evaluate(_PIXELS, [x, y]))


def drag(page, start, end):
    page.mouse.move(*page.evaluate(_PIXELS, start))
    page.mouse.down()
    page.mouse.move(*page.evaluate(_PIXELS, end), steps=3)
    page.mouse.up()


def unit(page, name):
    return page.locator(f'[data-part="unit"][data-name="{name}"]')


def pick(token):
    token.locator(".base").click()


def orders(page):
    page.wait_for_selector('.bp-dock[aria-busy="false"]')
    return page.get_by_role("region", name=re.compile("^(Orders|Prompt)$"))


def note(page):
    return page.locator(".prompt .note")


def confirm(page, name=None):
    """Press the draft's button, unless the referee has refused the draft."""
    wanted = button(orders(page), name) if name else orders(page).locator(".primary:not([data-order])")
    return wanted.count() and wanted.is_enabled() and (wanted.click() or True)


def attack(page):
    if not (targets := page.locator(".bp-unit.target").all()):
        return False
    pick(targets[0])
    if (card := orders(page).get_by_role("button", name=re.compile("^Add (Full|Kill)")).first).count():
        card.click()
    return confirm(page)


def take_a_step(page, rng, hold):
    """Units go forward and fire if they can. With `hold`, all but one wait for a chance to react."""
    prompt, lit = page.locator(".prompt").inner_text(), page.locator(".bp-unit.lit").all()
    if "Immediate Action" in prompt and lit:
        if (slider := page.get_by_role("slider")).count():
            slider.click()
        if confirm(page):
            return
    elif "Maneuver: choose" in prompt and len(lit) > (4 if hold else 2):
        x, y = lit[-1].evaluate(_PLACE)
        pick(lit[-1])
        tap(page, x + rng.uniform(-1, 1), y + rng.uniform(1.5, 3))
        if confirm(page, "Move and end"):
            return
    elif "Direct Fire: choose" in prompt and not hold:
        for token in lit[:1]:
            pick(token)
            if attack(page):
                return
    page.keyboard.press("Escape")
    page.locator(".prompt [data-order]").last.click()


def test_compound_raid_against_the_bot_by_mouse_alone(server, visit):
    page, rng, reacted, carded = visit(server.url), Random(1), False, False
    # The host's dice take no seed, so it plays on until games have given the chance to do both.
    for _ in range(12):
        shell.play_a_bot(page, TITLE)
        button(page, "Scorch raid team").click()
        button(page, "Hand in this force").click()
        shell.my_move(page)
        drag(page, unit(page, "A1").evaluate(_PLACE), [9, 2.4])
        playing = True
        while playing:
            playing, log = shell.my_move(page), page.get_by_role("log").inner_text()
            reacted |= bool(re.search(r"A\d \([^)]*\) reacts and fires", log))
            carded |= "Assaulter plays" in log
            if playing:
                take_a_step(page, rng, hold=not reacted)
        assert re.search("(Assaulter|Defender) wins|is drawn", log)
        if reacted and carded:
            return
        page.get_by_role("link", name="Tablejudge").click()
    pytest.fail("twelve games gave no chance to react and to play a card")


def test_a_path_is_found_and_the_reactor_picks_its_moment(server, visit):
    units = {
        "A1": {"kind": "Recce", "at": [3, 6.5]},
        "D1": {"kind": "Merc", "at": [5, 12], "facing": 180},
    }
    options = {"position": {"phase": "maneuver", "units": units}}
    maker = server.open("bpre", {"assaulter": "me", "defender": "invite"}, options=options)
    mover, reactor = visit(maker.link), visit(maker.friend("defender").link, phone=True)
    pick(unit(mover, "A1"))
    expect(mover.locator(".bp-sight .clear")).to_be_visible()
    tap(mover, 7, 9.2)
    expect(note(mover)).to_contain_text('0" for door3')
    expect(note(mover)).to_contain_text("D1 could react")
    expect(mover.locator(".bp-trail.watched")).to_have_count(1)
    expect(unit(mover, "D1")).to_contain_text("6+ · 90%")
    assert confirm(mover, "Move and end")

    expect(heading(reactor)).to_have_text("Your move, Defender")
    assert shell.fits_the_screen(reactor)
    if not reactor.get_by_role(
        "slider"
    ).count():  # the door has just opened, and the mover has yet to step in
        button(reactor, "Hold fire").click()
    pick(unit(mover, "D1"))  # sight is shaded while the other player decides
    expect(mover.locator(".bp-sight .clear")).to_be_visible()
    drag(reactor, [7, 9.2], [7, 9.2])
    expect(note(reactor)).to_contain_text("Needs 14+ on 2D10, 2 rolls")
    assert confirm(reactor)
    expect(mover.get_by_role("log")).to_contain_text(re.compile(r"to 7,9\.2\..*D1 \(Merc\) reacts", re.S))


def test_a_map_is_drawn_saved_and_played_with_a_force_from_the_builder(server, visit):
    page = visit(server.url)
    page.get_by_role("link", name="Map editor").click()
    page.get_by_label("Map name").fill('Bob\'s "shed"')
    drag(page, [4, 6], [10, 11])
    button(page, "Door").click()
    tap(page, 4.2, 6)
    expect(page.get_by_role("alert")).to_contain_text(re.compile(r"Door 1: the door at .* is wider"))
    button(page, "Undo").click()
    tap(page, 7, 6.2)
    button(page, "Low cover").click()
    drag(page, [14, 8], [19, 10])
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.locator(".saved")).to_have_text("Saved")

    page.goto(server.url)
    page.get_by_role("article", name=TITLE).get_by_role("button", name="New table").click()
    page.get_by_label("Mission").select_option('Bob\'s "shed"')
    page.get_by_label(re.compile("^Defender")).select_option("bot:greedy")
    button(page, "Open the table").click()
    button(page, "Scorch raid team").click()
    page.get_by_role("searchbox").fill("recce")
    button(page, "One more Recce in the force").click()
    expect(note(page)).to_contain_text("costs 180 CP")
    button(page, "Remove a copy of Automatic Rifleman (Force)").click()
    button(page, "Hand in this force").click()
    expect(page.locator(".bp-door")).to_have_count(1)
    expect(page.get_by_role("button", name="Recce, standing")).to_be_visible()


def test_a_building_takes_its_door_along_and_a_door_turns_to_its_new_wall(server, visit):
    page = visit(f"{server.url}#/tool/bpre")
    expect(page.locator(".bp-board svg")).to_be_visible()
    door = page.locator(".bp-door .halo")
    drag(page, [4, 6], [10, 11])
    button(page, "Door").click()
    tap(page, 7, 6.2)
    expect(door).to_have_attribute("d", "M6.25,-6L7.75,-6")
    button(page, "Select").click()
    drag(page, [7, 11], [9, 12])
    expect(door).to_have_attribute("d", "M8.25,-7L9.75,-7")
    drag(page, [9, 7], [12.5, 9])
    expect(door).to_have_attribute("d", "M12,-8.25L12,-9.75")
    page.reload()
    expect(door).to_have_attribute("d", "M12,-8.25L12,-9.75")


def test_a_modifier_is_shared_by_hand_at_the_desk(server, visit):
    number = [example.title for example in examples("bpre")].index("Sharing a bonus after the roll")
    page = visit(f"{server.url}#/desk/bpre/example/{number}")
    page.get_by_role("button", name="Next").click()
    expect(note(page)).to_contain_text("5 of 5 dice hit")
    assert confirm(page, "Use this split")
    expect(page.get_by_role("log")).to_contain_text("Assaulter: share 0 0 0 1 3")
