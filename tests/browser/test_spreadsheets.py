from playwright.sync_api import expect

from tests.workbooks import ods, xlsx


def choose_file(page, label, name, data):
    page.get_by_label(label).set_input_files({"name": name, "mimeType": "application/zip", "buffer": data})


def test_a_deck_and_its_cards_come_from_workbooks_and_what_was_not_used_is_shown(server, visit):
    page = visit(server.open("vs", {"red": "me", "blue": "invite"}).link)
    deck = {"Deck": [["Card", "Qty", "Cost"], ["Magnet, Army", 60, 1]], "Sideboard": [[2, "Gull"]]}
    choose_file(page, "Open a file", "deck.xlsx", xlsx(deck))
    expect(page.get_by_text('Not used: the sideboard, "2 Gull".')).to_be_visible()
    expect(page.get_by_text('Not used: the column "Cost" of the sheet "Deck".')).to_be_visible()
    header = ["Name", "Version", "Identity", "Type", "Cost", "ATK", "DEF", "Rarity", "Text"]
    cards = {"Mine": [header, ["Magnet", "Army", "Erik Lane", "Character", 1, 2, 3, "Rare"]]}
    choose_file(page, "Import my card list", "cards.ods", ods(cards))
    expect(page.get_by_text('Not used: the column "Rarity" of the sheet "Mine".')).to_be_visible()
    expect(page.get_by_role("status", name="Legality")).to_contain_text("60 cards.")


def test_a_roster_comes_from_a_workbook_and_its_total_is_no_pilot(server, visit):
    page = visit(f"{server.url}/#/competition")
    rows = [["Pilots", "Score"], ["Ann", 3], ["Bob", 4], ["Total", 7]]
    choose_file(page, "Upload a CSV", "roster.xlsx", xlsx({"Cup": rows}))
    expect(page.get_by_text('Not used: row 4 of the sheet "Cup", "Total, 7" (a total).')).to_be_visible()
    expect(page.get_by_role("radio")).to_have_count(2)


def test_a_card_database_dropped_twice_on_the_home_page_is_kept_once_and_reported(server, visit):
    page = visit(server.url)
    expect(page.get_by_text("Vs. System").first).to_be_visible()
    drop = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "pool.sql"));
        for (const _ of [1, 2]) dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
    }"""
    rows = "('Lamp', 'Location', 1, ''), ('Sun', 'Location', -1, '')"
    page.evaluate(drop, f"INSERT INTO cards (title, type, cost, power) VALUES {rows};")
    expect(page.get_by_role("heading", name="1 of 2 cards are fully automatic.")).to_be_visible()
    page.get_by_label("Which cards").select_option("With a fault in the file")
    expect(page.get_by_label("Stored cards").get_by_role("listitem")).to_contain_text(["It has no cost"])
    page.get_by_role("link", name="Your library").click()
    expect(page.get_by_role("link", name="pool")).to_have_count(1)
