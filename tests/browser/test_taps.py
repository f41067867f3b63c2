"""One tap does one thing: by mouse, by finger, and with a key held down."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import shell
from tests.browser.shell import button, double_tap, heading

DUEL = {"red": {"craft": {"TF": "a1"}, "hand": ["move 1", "attack 1"]}, "blue": {"craft": {"TF": "a2"}}}
RATS = ["Scrap Rat"] * 3
ON_BOTH = pytest.mark.parametrize("phone", [False, True])


def posts(page, ending):
    """Every request that the page posts to such an address from now on."""
    sent = []
    page.on("request", lambda ask: ask.method == "POST" and ask.url.endswith(ending) and sent.append(ask))
    return sent


def duel(server):
    return server.open("battlechess", {"red": "me", "blue": "invite"}, options={"position": DUEL})


def assert_second_tap_ignored(page):
    expect(page.get_by_text("Second tap ignored").filter(visible=True)).to_be_visible()


@ON_BOTH
def test_a_double_tap_on_pass_does_not_also_end_the_turn_but_the_next_tap_does(server, visit, phone):
    page = visit(duel(server).link, phone=phone, clock=True)
    sent = posts(page, "/orders")
    double_tap(button(page, "Pass"))
    assert_second_tap_ignored(page)
    expect(button(page, "End turn")).to_be_visible()
    assert len(sent) == 1
    button(page, "End turn").click()
    expect(heading(page)).to_have_text("Waiting for Blue")


def test_a_held_key_acts_once_and_each_new_press_acts_again(server, visit):
    page = visit(duel(server).link)
    sent = posts(page, "/orders")
    button(page, "Pass").focus()
    page.keyboard.down("Enter")
    expect(button(page, "End turn")).to_be_visible()
    shell.settle(page)
    button(page, "End turn").focus()
    for _ in range(5):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    shell.settle(page)
    assert len(sent) == 1
    page.keyboard.press("Enter")
    expect(heading(page)).to_have_text("Waiting for Blue")


def test_a_slow_host_keeps_the_spot_guarded_and_a_tap_elsewhere_is_told_to_wait(server, visit):
    page, held = visit(duel(server).link), []
    page.route("**/orders", lambda route: held.append(route))
    button(page, "Pass").click()
    page.wait_for_timeout(700)
    page.mouse.down()
    page.mouse.up()
    assert_second_tap_ignored(page)
    button(page, "move 1").click()
    expect(page.get_by_text("your last order is still on its way")).to_be_visible()
    assert len(held) == 1
    held[0].continue_()
    expect(button(page, "End turn")).to_be_visible()


def test_a_double_click_discards_one_card_and_ends_recruiting_but_not_formation(server, visit):
    def table(step, **red):
        position = {"step": step, "red": red, "blue": {"front": ["Bulwark"]}}
        return server.open("vs", {"red": "me", "blue": "invite"}, options={"position": position})

    page = visit(table("recruit", front=["Skid"], hand=RATS, resources=["Wren"]).link, clock=True)
    sent = posts(page, "/orders")
    double_tap(button(page, "Done recruiting"))
    assert_second_tap_ignored(page)
    shell.settle(page)
    assert len(sent) == 1

    runner = "Runner | character | cost 1 | 1/1 | text Discard two cards >>> Ready Runner."
    maker = table("attack", front=[runner], hand=RATS)
    maker.order("red", "use #1").raise_for_status()
    page.goto(maker.link)
    expect(page.locator(".prompt")).to_contain_text(re.compile("discard", re.I))
    double_tap(page.locator(".vs-hand .lit").first)
    assert_second_tap_ignored(page)
    shell.settle(page)
    expect(page.locator(".prompt")).to_contain_text(re.compile("discard", re.I))
    assert len(sent) == 2


@ON_BOTH
def test_a_double_tap_opens_one_table_sends_one_message_and_leaves_a_dialog_open(server, visit, phone):
    page = visit(server.url, phone=phone, clock=True)
    opened, said = posts(page, "/tables"), posts(page, "/chat")
    double_tap(page.get_by_role("article", name="Battlechess").get_by_role("button", name="Play a bot"))
    double_tap(button(page, "Play"))
    button(shell.menu(page), "Chat").click()
    page.get_by_label("Message").fill("Good luck")
    double_tap(button(page, "Send"))
    expect(shell.log(page)).to_have_text(re.compile(r"^Guest \d+ \(Red\): Good luck$"))
    double_tap(button(page, "Resign"))
    assert_second_tap_ignored(page)
    expect(button(page, "Yes, resign")).to_be_visible()
    assert (len(opened), len(said)) == (1, 1)


def test_a_double_click_opens_one_competition_and_extends_once(server, visit):
    page = visit(f"{server.url}#/competition", clock=True)
    opened, extended = posts(page, "/competitions"), posts(page, "/instructions")
    page.get_by_label("One person to a line").fill("Name,Score\nAnn,14000\nBob,9000\nCy,12000\nDi,7000")
    button(page, "Make two teams").click()
    page.get_by_label("Title").fill("Winter Cup")
    page.get_by_label("Your name").fill("Olga")
    double_tap(button(page, "Open the competition"))
    double_tap(button(page, "Extend the deadline"))
    assert_second_tap_ignored(page)
    assert (len(opened), len(extended)) == (1, 1)
    assert 16 <= len(opened[0].headers["idempotency-key"]) <= 100


@ON_BOTH
def test_tapping_a_target_again_only_aims_and_a_double_tap_on_fire_gives_one_order(server, visit, phone):
    units = {
        "A1": {"kind": "Recce", "at": [12, 2], "facing": 0},
        "D1": {"kind": "Merc", "at": [12, 8], "facing": 0},
    }
    options = {"position": {"phase": "direct", "units": units}}
    maker = server.open("bpre", {"assaulter": "me", "defender": "invite"}, options=options)
    page = visit(maker.link, phone=phone, clock=True)
    sent = posts(page, "/orders")
    shooter, target = (page.locator(f'[data-part="unit"][data-name="{name}"] .base') for name in units)
    shooter.click()
    target.click()
    page.mouse.move(0, 0)
    target.click()
    assert not sent
    double_tap(button(page, "Fire"))
    assert_second_tap_ignored(page)
    assert len(sent) == 1


def test_a_counter_takes_every_quick_tap(server, visit):
    page = visit(server.open("vs", {"red": "me", "blue": "invite"}).link, phone=True, clock=True)
    shell.type_list(page, "1 Wren, Lookout")
    page.get_by_role("tab", name="Cards").click()
    page.get_by_role("searchbox").fill("wren")
    double_tap(button(page, "One more Wren, Lookout"))
    expect(page.locator(".list-choice textarea")).to_have_value("3 Wren, Lookout")


def test_a_request_that_had_no_answer_opens_no_second_table_when_it_is_repeated(server, visit):
    page = visit(server.url)
    made = []
    page.route("**/tables", lambda route: (made.append(route.fetch().json()["id"]), route.abort()), times=1)
    shell.play_a_bot(page, "Battlechess")
    expect(page.get_by_role("alert")).to_contain_text("not be reached")
    page.keyboard.press("Escape")
    for _ in range(2):
        shell.play_a_bot(page, "Battlechess")
        page.locator(".bc").wait_for()
        made.append(page.url.rpartition("/")[2])
        page.go_back()
    lost, repeated, new = made
    assert lost == repeated != new
