"""Every page passes axe with nothing serious, wide in the light and narrow in the dark."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import tablejudge
from tests.browser import shell
from tests.clubs import ROSTER, Club, upload
from tests.pilots import tfr
from tests.players import offer, players

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
LOOKS = [{}, {"phone": True, "color_scheme": "dark"}]


def assert_accessible(page):
    page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((results) => results.violations)")
    serious = [rule for rule in found if rule["impact"] in ("serious", "critical")]
    assert not serious, "\n".join(
        f"{rule['id']}: {node['html'][:200]}" for rule in serious for node in rule["nodes"][:4]
    )
    assert shell.fits_the_screen(page)


@pytest.mark.parametrize("look", LOOKS)
def test_the_pages_before_a_game(server, visit, look):
    page = visit(server.url, reduced_motion="reduce", **look)
    invite = server.open("battlechess", {"red": "me", "blue": "invite"}).invites["blue"]
    pages = {"#/": "Play a bot", "#/rules/battlechess": "How to play", "#/desk/battlechess": "Clear all"}
    pages["#/rules/battlechess/house"] = "TIE Bomber (TB)"
    [opener] = players(server, 1)
    offer(opener, note=opener.name, rated=True)
    pages |= {"#/lobby": opener.name, f"#/player/{opener.id}": "No rated games"}
    for address, words in {**pages, invite.removeprefix(server.url): "Take this seat"}.items():
        page.goto(server.url + address)
        expect(page.get_by_text(words).first).to_be_visible()
        assert_accessible(page)
    page.goto(f"{server.url}#/")
    page.get_by_role("article", name="Attacktix").get_by_role("button", name="New table").click()
    page.get_by_text("More options").click()
    assert_accessible(page)
    page.request.post(f"{server.url}api/me")
    page.goto(f"{server.url}#/me")
    page.reload()
    expect(shell.button(page, "Add a device")).to_be_visible()
    assert_accessible(page)


@pytest.mark.parametrize("look", LOOKS)
def test_a_competitions_pages(server, visit, look):
    page = visit(f"{server.url}#/competition", reduced_motion="reduce", **look)
    page.get_by_label("One person to a line").fill(ROSTER)
    shell.button(page, "Make two teams").click()
    expect(page.get_by_text("The terms")).to_be_visible()
    assert_accessible(page)

    page.goto(Club(server).rhea.link)
    shell.button(page, "Set your line-up").click()
    assert_accessible(page)

    naming, flying = Club(server).attack(""), Club(server).attack()
    upload(flying.boris, tfr(9_000, status=2))
    for guest, words in ((naming.rhea, "Name it"), (flying.rex, "Upload your"), (flying.organiser, "Accept")):
        page = visit(guest.link, reduced_motion="reduce", **look)
        expect(page.get_by_text(words)).to_be_visible()
        assert_accessible(page)


@pytest.mark.parametrize("look", LOOKS)
def test_the_end_of_a_game_and_its_replay(server, visit, look):
    maker = server.open("battlechess", {})
    page = visit(maker.link, reduced_motion="reduce", **look)
    shell.my_move(page)
    maker.order("red", "resign")
    expect(shell.heading(page)).to_have_text("Game over: you lose to Blue")
    assert_accessible(page)
    shell.button(shell.menu(page), "Replay").click()
    expect(page.get_by_role("slider")).to_be_focused()
    assert_accessible(page)


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("game", tablejudge.game_names())
def test_each_games_table(server, visit, game, look):
    maker = server.open(game, {})
    page = visit(maker.link, reduced_motion="reduce", **look)
    if shell.my_move(page) and (report := maker.read())["mustering"]:
        assert_accessible(page)
        maker.order(report["seat"], report["decision"]["options"][0]["order"])
        expect(page.locator(".list-choice")).to_be_hidden()
    shell.my_move(page)
    page.wait_for_load_state("networkidle")
    assert_accessible(page)
