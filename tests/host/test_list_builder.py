"""The list builder's routes, with a player's library."""

from tests.libraries import Owner

CARDS = "Name,Type,Cost,Text\nOld Mill,Location,{cost},\n"


def test_a_list_is_built_from_the_callers_own_library_as_it_is_now(server):
    with Owner(server) as ann, Owner(server) as bob:
        revision = ann.save("mine", CARDS.format(cost=2), kind="cards").json()["revision"]
        body = {"items": ["mine"], "text": "# mills", "changes": [{"name": "Old Mill", "by": 2}]}
        checked = ann.post("games/vs/list", **body).json()
        assert (checked["text"], checked["report"]["entries"][0]["cost"]) == ("# mills\n2 Old Mill", 2)
        ann.save("mine", CARDS.format(cost=3), kind="cards", after=[revision]).raise_for_status()
        assert ann.post("games/vs/list", **body).json()["report"]["entries"][0]["cost"] == 3
        assert bob.post("games/vs/list", **body).status_code == 400
        assert server.http.post("games/vs/list", json=body).status_code == 401
        assert "Old Mill" not in bob.post("games/vs/catalogue").text


def test_own_cards_are_offered_at_a_table_to_their_owner_alone(server):
    with Owner(server) as ann:
        ann.save("mine", CARDS.format(cost=2), kind="cards")
        red = ann.open("vs", {"red": "me", "blue": "invite"})
        body, headers = {"seat": "red", "items": ["mine"]}, {"Authorization": f"Bearer {red.token}"}
        offered = ann.http.post(f"tables/{red.id}/catalogue", json=body, headers=headers).json()
        assert offered["catalogue"]["items"][-1]["name"] == "Old Mill"
        assert "Old Mill" not in red.friend("blue").post("catalogue", seat="blue").raise_for_status().text


def test_options_set_the_limits_and_a_game_with_no_lists_has_no_catalogue(server):
    body = {"options": {"points": "200", "tournament": "true"}, "text": "2 Magneto"}
    report = server.http.post("games/attacktix/list", json=body).json()["report"]
    assert [meter["target"] for meter in report["meters"]] == [200, 100]
    assert report["problems"][0]["rule"] == "ATX-79"
    assert server.http.post("games/battlechess/catalogue", json={}).json()["catalogue"] is None
