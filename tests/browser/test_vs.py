import re
from random import Random

from playwright.sync_api import expect

from tests.browser import shell
from tests.browser.shell import button, heading

TITLE = "Vs. System"
TWISTS = ["Shared Lantern", "Gone But Not Forgotten", "Over the Rooftops"]
RATS = "48 Scrap Rat, Army\n" + "".join(f"4 {name}\n" for name in TWISTS)

SCREEN = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const names = (selector) => all(selector).map((e) => e.dataset.name ?? e.ariaLabel ?? e.textContent);
  return {
    prompt: document.querySelector(".prompt h2 + p").textContent,
    buttons: names(".prompt [data-order]"),
    hand: names(".vs-hand .lit"),
    mine: names(".vs-side:not(.far) .vs-character.lit:not(.exhausted, .stunned)"),
    theirs: names(".vs-side.far .vs-character.lit"),
    lit: names(".vs-table .lit:not(.vs-piles)"),
  };
}"""


def card(page, name):
    """The card with just this name, as in a hand, or else the first whose name begins so."""

    def named(test):
        return page.locator(f'.vs-table button:is([data-name{test}"{name}"], [aria-label{test}"{name}"])')

    return (named("=") if named("=").count() else named("^=")).first


def press(page, name):
    button(page.locator(".prompt"), name).click()
    shell.settle(page)


def use(page, name, action=""):
    """Click a card, and then the action if the card asks which."""
    card(page, name).click()
    shell.settle(page)
    if (actions := page.locator(".prompt .primary:not([data-order]), .vs-act", has_text=action)).count():
        actions.first.click()
        shell.settle(page)


def hand_in(page, text):
    shell.type_list(page, text)
    button(page, "Hand in this deck").click()


def click_a_step(page, rng, twists=TWISTS):
    """Play as a keen beginner would: recruit, attack in teams, and answer whatever can be answered."""
    screen = page.evaluate(SCREEN)
    prompt, mine, theirs = screen["prompt"], screen["mine"], screen["theirs"]
    bodies = [name for name in screen["hand"] if name not in twists]
    answers = [name for name in screen["hand"] if name in twists]
    if "face down as a resource" in prompt and screen["hand"]:
        return use(page, (bodies or answers)[0], "resource")
    if prompt.startswith("Recruit") and bodies:
        return use(page, bodies[0], "Recruit")
    if prompt.startswith("Choose a ready") and mine:
        return use(page, mine[0], "Attack")
    if prompt.startswith("Choose the defender") and (mine or theirs):
        return use(page, (mine or theirs)[0])
    if re.match(r"(Red|Blue)'s .* on the chain", prompt) and answers:
        return use(page, answers[0], "Play")
    if re.match("Choose(?! a ready)|As a cost", prompt) and screen["lit"]:
        return use(page, rng.choice(screen["lit"]))
    page.keyboard.press("Escape")
    return press(page, page.evaluate(SCREEN)["buttons"][0])


def test_a_whole_game_against_greedy_by_clicks_with_a_response_and_a_team_attack(server, visit):
    rng, wanted = Random(1), [r"Blue recruits.*\n.*Red plays", "Red proposes a team attack"]
    for _ in range(3):  # a hosted deal takes no seed, and once in a long while it allows neither
        page = visit(server.open("vs", {"red": "me", "blue": "bot:greedy"}).link)
        hand_in(page, RATS)
        page.get_by_text("Standing orders").click()
        page.get_by_label("Do not stop for the opponent's recruits").click()
        page.locator(".vs-table").wait_for()
        while shell.my_move(page):
            click_a_step(page, rng)
        log = re.sub(r"\n+(?![A-Z][a-z])", " ", page.get_by_role("log").inner_text())
        assert re.search("wins: -?[0-9]+ endurance|is drawn", log)
        if not (wanted := [line for line in wanted if not re.search(line, log)]):
            break
    assert not wanted


def test_the_chain_the_modifiers_and_the_forecast_are_drawn(server, visit):
    position = {
        "red": {"front": ["Skid", "Crowbar"], "hand": ["Rabbit Punch"], "resources": ["Wren"]},
        "blue": {"front": ["Bulwark"]},
    }
    table = server.open("vs", {"red": "me", "blue": "invite"}, options={"position": position})
    red, blue = visit(table.link), visit(table.friend("blue").link, phone=True)
    use(red, "Skid", "Attack")
    card(red, "Bulwark").hover()
    expect(red.get_by_role("status")).to_contain_text("6 ATK against 8 DEF: Bulwark #4 would hold.")
    use(red, "Bulwark")
    expect(blue.locator(".vs-side.blue .vs-priority")).to_have_text("has priority")
    press(blue, "Pass")
    shell.my_move(red)
    use(red, "Rabbit Punch", "Play")
    expect(blue.get_by_role("region", name="Chain")).to_contain_text("Rabbit Punch")
    expect(blue.locator(".vs-arrows .target")).to_have_attribute("d", re.compile("^M"))
    press(blue, "Pass")
    expect(card(red, "Skid")).to_have_attribute("data-name", re.compile("9/3, attacker"))
    card(red, "Skid").hover()
    expect(red.get_by_role("region", name="Card")).to_contain_text("+3 ATK from Rabbit Punch, this attack")
    expect(red.get_by_role("region", name="Card")).to_contain_text("+1 ATK from Crowbar")
    assert shell.fits_the_screen(blue)


def test_on_a_phone_a_tap_forecasts_the_hand_stays_in_sight_and_the_chain_moves_nothing(server, visit):
    half = {"front": ["Skid"], "hidden": ["Soot"], "hand": ["Rabbit Punch"], "resources": ["Wren"]}
    table = server.open(
        "vs", {"red": "me", "blue": "invite"}, options={"position": {"red": half, "blue": half}}
    )
    red, blue = visit(table.link, phone=True), visit(table.friend("blue").link)
    red.set_viewport_size({"width": 390, "height": 660})
    use(red, "Skid, Getaway Driver #1", "Attack")
    card(red, "Skid, Getaway Driver #4").tap()
    expect(red.get_by_role("status")).to_contain_text("5 ATK against 3 DEF")
    button(red, "Attack it").tap()
    shell.my_move(blue)
    press(blue, "Pass")
    shell.my_move(red)
    hand, prompt, side = (
        red.locator(part).bounding_box() for part in (".vs-hand", ".prompt", ".vs-side.red")
    )
    assert hand["y"] + hand["height"] <= prompt["y"] + 1
    expect(card(red, "Soot")).to_be_in_viewport(ratio=0.99)
    use(red, "Rabbit Punch", "Play")
    expect(red.get_by_role("region", name="Chain")).to_contain_text("Rabbit Punch")
    assert red.locator(".vs-side.red").bounding_box()["y"] == side["y"]


def test_two_people_finish_a_game_with_decks_of_manual_cards(server, visit, tmp_path):
    table = server.open("vs", {"red": "me", "blue": "invite"})
    red, blue = visit(table.link), visit(table.friend("blue").link)

    # Red types the missing stats into the quick table; Blue imports a card list.
    shell.type_list(red, "4x Flame Jet\n56x Tin Soldier, Army")
    for name, kind, values in (
        ("Tin Soldier, Army", "character", {"Cost": "1", "ATK": "14", "DEF": "1"}),
        ("Flame Jet", "plot twist", {"Cost": "1"}),
    ):
        button(red, f"Edit the values of {name}").click()
        red.get_by_label(f"Type of {name}").select_option(kind)
        for field, value in values.items():
            red.get_by_label(f"{field} of {name}").fill(value)
        button(red, "Done").click()
    expect(red.get_by_text("60 cards, 60 played by hand.")).to_be_visible()
    button(red, "Hand in this deck").click()

    cards = tmp_path / "cards.csv"
    cards.write_text(
        "Name;Version;Type;Cost;ATK;DEF;Text\nMole;Army;Character;1;1;2;Burrow twice.\n", "utf-16"
    )
    shell.type_list(blue, "60 Mole, Army")
    blue.get_by_label("Import my card list").set_input_files(cards)
    expect(blue.get_by_text("0 of 1 cards are fully automatic.")).to_be_visible()
    expect(blue.get_by_text("60 cards, 60 played by hand.")).to_be_visible()
    button(blue, "Hand in this deck").click()

    red.locator(".vs-table").wait_for()
    assert "Mole" not in red.content()
    rng, by_hand = Random(2), False
    while not heading(red).inner_text().startswith("Game over"):
        for page in (red, blue):
            while page.locator(".vs-table").count() and shell.is_asked(page):
                screen = page.evaluate(SCREEN)
                if (
                    page is red
                    and not by_hand
                    and screen["prompt"].startswith("Choose a ready")
                    and screen["mine"]
                ):
                    by_hand = carry_out_a_power_by_hand(red, blue, screen["mine"][0])
                elif screen["prompt"].startswith("Choose the defender") and screen["theirs"]:
                    use(page, screen["theirs"][0])
                else:
                    click_a_step(page, rng, ["Flame Jet"] if "chain" not in screen["prompt"] else [])
    assert by_hand
    expect(shell.log(blue)).to_contain_text("Red recruits Tin Soldier, Army. It is a manual card.")
    expect(heading(blue)).to_contain_text("Game over")


def carry_out_a_power_by_hand(red, blue, name):
    """Red overreaches, Blue objects, and Red then does it properly."""
    use(red, name, "on the chain")
    press(red, "Put it on the chain")
    shell.my_move(blue)
    press(blue, "Pass")
    shell.my_move(red)
    endurance = int(red.get_by_label("Blue's endurance").inner_text())
    for amount in (40, 30):
        press(red, "By hand…")
        button(red, "They lose endurance").click()
        red.get_by_label("Amount", exact=True).fill(str(amount))
        button(red, "Do it").click()
        expect(blue.get_by_label("Blue's endurance")).to_have_text(str(endurance - amount))
        shell.settle(red)
        press(red, "Finish")
        if amount == 40:
            shell.my_move(red)
            press(red, "End attacks")
            expect(blue.locator(".prompt")).to_contain_text('Red did "your opponent loses 40 endurance"')
            press(blue, "Object")
            expect(red.get_by_label("Blue's endurance")).to_have_text(str(endurance))
            shell.my_move(red)
    return True


def test_a_written_card_opens_on_the_opponents_phone_to_be_refused_or_accepted(server, visit):
    half = {"front": ["Skid"], "hand": ["Peek |", "Wren"], "resources": ["Wren"]}
    position = {"turn": 2, "red": half, "blue": half | {"hand": ["Slag"]}}
    table = server.open("vs", {"red": "me", "blue": "invite"}, options={"position": position})
    blue = visit(table.friend("blue").link, phone=True)
    blue.set_viewport_size({"width": 390, "height": 720})
    shown = blue.get_by_role("region", name="Card")
    for text, answer in [
        ("Your opponent reveals all cards from their hand.", "Refuse"),
        ("Gain 2 endurance.", "Accept"),
    ]:
        for order in (f"define Peek | plot twist | cost 0 | text {text}", "play Peek"):
            table.order("red", order).raise_for_status()
        expect(shown.get_by_text(text, exact=True)).to_be_in_viewport(ratio=1)
        expect(shown).to_contain_text("Red wrote Peek on turn 2. Blue has yet to accept it.")
        assert shell.fits_the_screen(blue)
        press(blue, answer)
    press(blue, "Pass")
    expect(blue.get_by_label("Red's endurance")).to_have_text("52")
    assert "Slag" not in str(table.read())


def test_a_what_if_is_set_up_by_clicks_and_a_formation_is_changed(server, visit):
    page = visit(f"{server.url}#/desk/vs")
    for title in ("Bulwark, Iron Weathervane", "Nimbus, Cloud Shepherd"):
        page.locator('.vs-editor label:text-matches("^Card") select').select_option(title)
        button(page, "Add for red").click()
        expect(card(page, title)).to_be_visible()
    page.locator('.vs-editor label:text-matches("^Step") select').select_option("formation")
    expect(page.get_by_text("Red's formation")).to_be_visible()
    button(page, "Play from here").click()
    page.locator(".vs-character.lit", has_text="Nimbus").click()
    button(page, "support 1").click()
    expect(card(page, "Nimbus")).to_have_attribute("data-name", re.compile("protected"))
