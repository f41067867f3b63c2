"""Rated games. Expected figures are worked from Weng and Lin's Plackett-Luce update."""

import math
from concurrent.futures import ThreadPoolExecutor

from tests.players import offer, players
from tests.servers import Server, socket_of, sql

VARIANCE = (25 / 3) ** 2 + (25 / 300) ** 2
FIRST_WIN = round(60 * VARIANCE / math.sqrt(2 * VARIANCE + 2 * (25 / 6) ** 2) / 2)


def rated_game(red, blue):
    table = offer(red, rated=True)
    blue.at(table).post("seat").raise_for_status()
    return table


def rating(browser):
    return browser.get(f"players/{browser.id}").json()["ratings"].get("battlechess")


def test_a_result_moves_both_ratings_and_outlasts_its_table(server):
    ann, bea = players(server, 2)
    table = rated_game(ann, bea)
    assert table.get("ratings").json()["red"] == {"before": 1500, "after": None}
    assert table.get("hint", seat="red").status_code == 403
    table.order("red", "resign")
    assert table.get("ratings").json()["blue"] == {"before": 1500, "after": 1500 + FIRST_WIN}
    for browser in (ann, bea):
        browser.at(table).post("deletion")
    assert rating(ann) == {"points": 1500 - FIRST_WIN, "provisional": True, "won": 0, "lost": 1, "drawn": 0}
    [game] = ann.get(f"players/{bea.id}").json()["games"]
    assert (game["outcome"], game["against"]) == ("won", {ann.id: ann.name})
    ladder = [row["id"] for row in ann.get("ladder/battlechess").json()]
    assert ladder.index(bea.id) < ladder.index(ann.id)


def test_games_that_end_at_once_all_count_and_a_settled_rating_ranks_above_provisional_ones(server):
    ann, *others = players(server, 6)
    tables = [rated_game(ann, other) for other in others]
    with ThreadPoolExecutor(5) as pool:
        list(pool.map(lambda table: table.order("red", "resign"), tables))
    assert (rating(ann)["lost"], rating(ann)["provisional"]) == (5, False)
    ladder = [row["id"] for row in ann.get("ladder/battlechess").json()]
    assert all(ladder.index(ann.id) < ladder.index(other.id) for other in others)


def test_nobody_sees_the_toss_or_a_hand_or_moves_before_a_rated_game_begins(server):
    ann, bea = players(server, 2)
    table = offer(ann, f"player:{bea.name}", rated=True)
    for guest, seat in ((table, "red"), (bea.at(table), "blue")):
        assert [guest.read()[key] for key in ("seat", "view", "log", "waiting")] == [None, None, [], []]
        assert guest.get("replay").status_code == 403
        assert [guest.get(path, seat=seat).status_code for path in ("", "replay")] == [403, 403]
        assert guest.post("orders", seat=seat, decision="", order="resign").status_code == 403
    assert b"replay.json" not in ann.get("me/download").content
    with socket_of(table) as live:
        live.recv(10)
        bea.at(table).post("offer", answer="accept")
        assert '"seat":"red"' in (begun := live.recv(10))
        assert '"since":0' in begun
        assert "wins the toss" in begun


def test_a_rated_deck_has_no_cards_of_its_owners(server):
    [ann] = players(server, 1)
    rated, casual = (ann.open("vs", {"red": "me", "blue": "anyone"}, rated=each) for each in (True, False))
    ready = rated.read()["decision"]["options"][0]["data"]["text"]
    for own in ("1 Giant | character | cost 1 | 99/99", "1 A card to be described later"):
        deck = f"{ready}\n{own}"
        assert rated.order("red", f" Deck {deck}").json()["rule"] == "TJ-14"
        problems = rated.post("list", seat="red", text=deck).json()["report"]["problems"]
        assert [problem["rule"] for problem in problems] == ["TJ-14"]
    assert casual.order("red", f"deck {deck}").is_success
    assert rated.order("red", f"deck {ready}").is_success


def test_deleting_a_profile_loses_its_rated_games_and_ends_its_offers(server):
    ann, bea = players(server, 2)
    playing, waiting = rated_game(ann, bea), offer(ann, rated=True)
    challenge = offer(bea, f"player:{ann.name}", rated=True)
    rated_game(ann, bea).order("red", "resign")
    ann.get("lobby")
    ann.post("me/deletion", json={"name": ann.name}).raise_for_status()
    assert (rating(bea)["won"], bea.at(playing).read()["result"]["winners"]) == (2, ["blue"])
    assert challenge.id not in bea.table_ids()
    assert waiting.id not in bea.get("lobby").text
    assert not any(
        ann.id in bea.get(path).text for path in ("lobby", "ladder/battlechess", f"players/{bea.id}")
    )


def test_unrated_games_and_games_that_never_began_do_not_count(server):
    ann, bea = players(server, 2)
    table = offer(ann)
    bea.at(table).post("seat")
    table.order("red", "resign")
    unanswered = ann.open("vs", {"red": "me", "blue": f"player:{bea.name}"}, rated=True)
    unanswered.order("red", "resign").raise_for_status()
    assert bea.at(unanswered).post("offer", answer="accept").status_code == 409
    assert ann.get(f"players/{bea.id}").json()["ratings"] == {}


def test_a_result_counts_once_through_a_failed_write_a_repeat_and_a_crash(tmp_path):
    with Server(tmp_path) as server:
        ann, bea = players(server, 2)
        table = rated_game(ann, bea)
        resign = {"seat": "red", "decision": table.read()["ticket"], "order": "resign"}
        sql(tmp_path, "CREATE TRIGGER full BEFORE INSERT ON results BEGIN SELECT RAISE(ABORT, 'full'); END")
        assert table.post("orders", **resign).status_code == 503
        assert (table.read()["result"], rating(ann)) == (None, None)
        sql(tmp_path, "DROP TRIGGER full")
        assert table.post("orders", **resign).status_code == 200
        server.restart()
        assert table.post("orders", **resign).status_code == 200
        assert table.order("red", "take back").status_code == 422
        table.post("chat", seat="red", text="Well played").raise_for_status()
        assert (rating(bea)["won"], rating(bea)["points"]) == (1, 1500 + FIRST_WIN)
