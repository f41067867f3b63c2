import re

from playwright.sync_api import expect

from tests.browser import shell
from tests.browser.shell import button


def square(page, name):
    page.locator(f'[data-square="{name}"]').click()
    shell.settle(page)


def test_a_question_leads_to_its_rule_and_an_example_that_can_be_taken_over(server, visit):
    page = visit(f"{server.url}#/rules/battlechess", phone=True)
    expect(page.get_by_role("heading", name="How to play")).to_be_visible()
    page.get_by_label("Ask the judge").fill("must I spend evry point of a move card")
    first = page.get_by_role("region", name="Answers").get_by_role("article").first
    expect(first).to_contain_text("TIE-38")
    assert shell.fits_the_screen(page)
    first.get_by_role("link", name="Watch: A leg that would strand").click()
    for step in (1, 2):
        button(page, re.compile("^Next")).click()
        expect(page.get_by_text(f"Step {step} of 3")).to_be_visible()
    expect(page.locator(".cited")).to_contain_text("Spend every point")
    for name in ("a1", "a4"):
        square(page, name)
    expect(shell.log(page)).to_contain_text("Red: TF a1-a4")


def test_a_position_is_built_played_shared_and_run_as_a_file(server, visit, run):
    page = visit(f"{server.url}#/desk/battlechess")
    button(page, "Clear all").click()
    for side, craft, at in (("Red", "MB", "d1"), ("Blue", "TF", "d4")):
        shell.settle(page)
        page.get_by_role("group", name=side).get_by_role("button", name=craft).click()
        square(page, at)
    page.get_by_label("Add a card").first.select_option("attack 3")
    expect(button(page, "attack 3 ✕")).to_be_visible()
    page.get_by_label("Turn and phase").select_option("red fire")
    shell.settle(page)
    button(page, "Play from here").click()
    page.get_by_label("I say what the dice").check()
    button(page, "attack 3").click()
    expect(page.locator(".hit")).to_be_visible()
    square(page, "d4")
    for answer in ("Fire", re.compile("^Fight"), "3", "4", "4", "5", "Leave the rest to chance"):
        button(page, answer).click()
        shell.settle(page)
    button(page, "Share").click()
    friend = visit(page.get_by_label("This position and its steps").input_value())
    expect(shell.log(friend)).to_contain_text(re.compile("= 8,750 against .* = 8,250"))
    with friend.expect_download() as download:
        button(friend, "Download").click()
    assert "1 of 1 examples hold" in run("judge", download.value.path()).out


def test_what_if_from_a_running_match_makes_up_the_secrets_and_a_hint_can_be_played(server, visit):
    position = {"red": {"craft": {"TF": "a1"}, "hand": ["move 1"]}, "blue": {"craft": {"TP": "g7"}}}
    page = visit(server.open("battlechess", {"red": "me"}, options={"position": position}).link)
    button(page, "Hint").click()
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("would play (move 1|Pass)", re.I))
    expect(button(page, "Play the hint")).to_be_visible()
    button(page, "Choose for myself").click()
    shell.settle(page)
    with page.expect_request("**/desk") as sent:
        button(page, "What if").click()
    assert sent.value.post_data_json["example"]["position"]["blue"]["craft"] == {"TP": "cloaked"}
    expect(page.get_by_text("Step 0 of 0")).to_be_visible()


def test_stepping_through_terra_against_roy_harper(server, visit):
    page = visit(f"{server.url}#/rules/vs/VS-15")
    page.locator("#VS-15").get_by_role("link", name=re.compile("^Watch")).first.click()
    expect(page.get_by_text(re.compile(r"^Step 0 of"))).to_be_visible()
    while (forward := button(page, re.compile("^Next"))).is_enabled():
        forward.click()
        shell.settle(page)
    expect(shell.log(page)).to_contain_text(
        re.compile("Terra[^.]* is stunned.*Arsenal[^.]* is stunned", re.S)
    )
    assert page.locator(".cited").count() > 0


def test_back_and_a_reload_keep_the_question_and_links_may_be_in_any_case(server, visit):
    page, question = visit(f"{server.url}#/rules/Battlechess/tie-38", phone=True), "split a move card 50/50?"
    expect(page.locator(".wanted")).to_contain_text("Spend every point")
    box, answers = page.get_by_label("Ask the judge"), page.get_by_role("region", name="Answers")
    box.fill(question)
    for link in ("TIE-37", re.compile("^Watch")):
        answers.get_by_role("link", name=link).first.click()
        expect(answers).to_be_hidden()
        page.go_back()
        expect(box).to_have_value(question)
    page.reload()
    expect(answers).to_contain_text("TIE-37")
    page.get_by_role("link", name="House rulings and values").click()
    expect(page.get_by_role("row", name="TIE Bomber")).to_have_text("TIE Bomber (TB)3*4*4no*")
    assert shell.fits_the_screen(page)


def test_an_opened_example_has_no_wrecks_and_loses_no_steps_unasked(server, visit, tmp_path):
    (file := tmp_path / "example.toml").write_text("""
        game = "battlechess"
        [[example]]
        title = "Two craft"
        rules = []
        position.red = { craft = { TF = "a1" }, hand = ["move 1"] }
        position.blue = { craft = { TB = "h8" } }
        steps = [{ seat = "red", order = "move 1: TF a1-a2" }, { seat = "red", order = "pass" }]
    """)
    page = visit(f"{server.url}#/desk/battlechess")
    button(page, "Play from here").click()
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_text("Step 0 of 2")).to_be_visible()
    expect(page.locator(".wreck")).to_have_count(0)
    button(page, re.compile("^Next")).click()
    expect(page.get_by_text("Step 1 of 2")).to_be_visible()
    button(page, "Share").click()
    friend = visit(page.get_by_label("This position and its steps").input_value())
    expect(friend.get_by_text("Step 1 of 2")).to_be_visible()
    button(friend, "Edit position").click()
    expect(friend.get_by_role("dialog")).to_contain_text("discards all 2 steps")
    button(friend, "Cancel").click()
    expect(friend.get_by_text("Step 1 of 2")).to_be_visible()
