"""A player's profile: its cookie, seats and name."""

from tests.players import Browser


def test_looking_makes_no_profile_and_the_first_use_makes_one(server):
    browser = Browser(server)
    assert (browser.get("me").json(), dict(browser.cookies)) == (None, {})
    assert browser.post("me/seats", json={"tokens": {}}).status_code == 401
    made = browser.post("me").json()
    assert browser.post("me").json() == made == browser.get("me").json()


def test_a_profile_reaches_the_seats_that_it_opened_and_took_with_no_token(server):
    ann, ben, eve = (Browser(server).sign_up() for _ in range(3))
    table = ann.open("battlechess", {"red": "me", "blue": "invite"})
    ben.take(table, "blue")
    assert [each.at(table).read()["seats"] for each in (ann, ben)] == [["red"], ["blue"]]
    assert [each.table_ids() for each in (ann, ben, eve)] == [[table.id], [table.id], []]
    assert eve.at(table).get().status_code == 401
    assert table.holding(ann.at(table).get("particulars").json()["own"]).read()["seats"] == ["red"]
