import re

from playwright.sync_api import expect

from tests.browser import shell
from tests.browser.shell import button, heading
from tests.servers import eventually

TITLE = "Attacktix"
AGAINST_GREEDY = {"red": "me", "blue": "bot:greedy"}


def tag(page, id):
    return page.locator(f'[data-figure="{id}"]')


def still(page):
    shell.settle(page)
    page.wait_for_selector('.atx[data-still="true"]')
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()
    still(page)


def press(page, selector):
    """Click the first of these if there is one, where it is drawn."""
    if found := page.locator(selector).count():
        page.mouse.click(*middle(page.locator(selector).first))
        still(page)
    return found


def take_a_turn(page):
    """Drag a figure at the enemy and attack with it, or else give the last answer on offer."""
    still(page)
    if press(page, '.prompt button:text-matches("^(Call red|Ready|Leave it|Bring in|Take the flag)")'):
        return
    if press(page, ".atx-tag.lit:not(.red):visible") or "Force Push" in page.locator(".prompt").inner_text():
        if press(page, '.prompt .primary:text-matches("^Choose")'):
            return
        drag(page, middle(page.locator(".atx-tag.lit").first), middle(page.locator("canvas")))
        return
    if page.locator(".atx-tag.red.lit").count() and page.locator(".atx-tag.blue:visible").count():
        drag(page, middle(page.locator(".atx-tag.red.lit").first), middle(page.locator("canvas")))
        if press(page, ".atx-tag.blue:has(b)") and press(page, ".prompt .primary"):
            return
    press(page, '.prompt button:text-matches("^(End turn|Pass)")') or press(page, ".prompt .answer")


def play_out(page, mode, **choices):
    shell.new_table(page, TITLE, blue="bot:greedy", mode=mode, **choices)
    button(page, "Hand in this squad").click()
    while shell.my_move(page):
        take_a_turn(page)
    expect(shell.log(page)).to_contain_text(re.compile(r"\(R\d\) moves.*\(R\d\) (fires|strikes)", re.S))


def test_a_quick_battle_against_the_bot_by_mouse_alone(server, visit):
    page = visit(server.url, reduced_motion="reduce")
    play_out(page, "quick")
    expect(shell.log(page)).to_contain_text("has a figure left")


def test_capture_the_flag_against_the_bot_by_mouse_alone(server, visit):
    page = visit(server.url, reduced_motion="reduce")
    play_out(page, "flag")
    expect(shell.log(page)).to_contain_text("takes the flag")
    expect(heading(page)).to_contain_text("Game over")


def begun(server, *orders, **options):
    table = server.open("attacktix", AGAINST_GREEDY, options=options)
    assert table.order("red", "squad 1 Han Solo\n1 Clone Trooper\n1 Luke Skywalker").is_success
    for order in orders:
        eventually(lambda: table.read(seat="red")["decision"])
        assert table.order("red", order).is_success
    return table


def swipe(page, start, end):
    finger = page.context.new_cdp_session(page)
    for kind, points in ("touchStart", [start]), ("touchMove", [end]), ("touchEnd", []):
        touches = [{"x": x, "y": y} for x, y in points]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        page.wait_for_timeout(200)  # a flick would start a fling, which swallows the next tap


def test_moving_and_aiming_by_touch_and_watching_the_shot_again(server, visit):
    table = begun(server, "ready", mode="quick")
    page = visit(table.link, phone=True)
    expect(page.locator(".prompt")).to_contain_text("Drag any of your figures")
    still(page)
    swipe(page, middle(tag(page, "R1")), middle(page.locator("canvas")))
    expect(shell.log(page)).to_contain_text("Han Solo (R1) moves 8 tix")
    still(page)
    tag(page, "B2").tap()
    expect(page.locator(".atx-aim")).to_be_visible()
    x, y = middle(page.locator("canvas"))
    swipe(page, (x, y), (x + 150, y))
    expect(page.locator(".note")).to_contain_text("Nothing is in the way")
    button(page, "Fire").tap()
    expect(shell.log(page)).to_contain_text("Han Solo (R1) fires.")
    assert 20 < table.read(seat="red")["view"]["figures"]["R1"]["facing"] < 90
    assert shell.fits_the_screen(page)

    still(page)
    button(page, "Slow motion").tap()
    expect(page.locator(".atx")).to_have_attribute("data-still", "false")


def test_a_figure_dropped_near_the_flag_stops_against_it(server, visit):
    figures = {"R1": {"name": "Wicket", "at": [12, 16]}, "B1": {"name": "Wicket"}}
    table = server.open(
        "attacktix", AGAINST_GREEDY, options={"mode": "flag", "position": {"figures": figures}}
    )
    page = visit(table.link, phone=True, reduced_motion="reduce")
    still(page)
    drag(page, middle(tag(page, "R1")), middle(page.locator("canvas")))
    button(page, "Take the flag with R1").click()
    expect(shell.log(page)).to_contain_text("takes the flag")


def test_a_real_toys_turn_on_a_phone(server, visit):
    table = server.open("attacktix", {"red": "me", "blue": "me"}, options={"toys": True})
    table.order("red", "squad 10 Clone Trooper")
    table.order("blue", "squad 10 Battle Droid\nBackups\n1 Battle Droid")
    table.order("red", "call red")
    if table.read()["waiting"] == ["blue"]:
        table.order("blue", "end")
    page = visit(table.link, phone=True)
    button(page, "I am Red").tap()
    page.get_by_role("group", name="Who attacks?").get_by_role("button", name="R1 Clone Trooper").tap()
    button(page, "B2 Battle Droid").tap()
    button(page, "Window is white").tap()
    button(page, "Report 1 down").tap()
    expect(shell.log(page)).to_contain_text("Battle Droid (B11) enters play")
    expect(page.locator(".prompt")).to_contain_text("1 attack left")
    assert shell.fits_the_screen(page)


def test_the_builder_cites_a_broken_limit(server, visit):
    page = visit(server.open("attacktix", AGAINST_GREEDY, options={"tournament": True}).link)
    shell.type_list(page, "1 Magneto\nBackups\n1 Magneto")
    expect(page.get_by_role("status", name="Legality")).to_contain_text("ATX-79")
    expect(button(page, "Hand in this squad")).to_be_disabled()
