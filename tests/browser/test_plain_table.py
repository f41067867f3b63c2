from playwright.sync_api import expect

from tests.browser import shell
from tests.servers import Server
from tests.test_docs import install_fifth_game


def test_a_game_with_no_client_of_its_own_gets_a_plain_table(tmp_path, visit):
    with Server(tmp_path / "data", env=install_fifth_game(tmp_path)) as server:
        page = visit(server.url)
        shell.play_a_bot(page, "Bluff")
        expect(page.get_by_role("row", name="turn north")).to_be_visible()
        shell.button(page, "claim 12").click()
        expect(page.get_by_role("log")).to_contain_text("South: call.")
        expect(shell.heading(page)).to_contain_text("Game over")
