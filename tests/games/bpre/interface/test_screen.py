"""What the table and the map editor ask of the server."""

import pytest

SHED = {
    "buildings": [{"area": [4, 6, 10, 11]}, {"area": [10, 6, 14, 11]}],
    "walls": [[15, 4, 18, 8]],
    "doors": [{"at": [7, 6]}, {"at": [10, 8]}],
    "windows": [{"at": [16.5, 6]}],
}


def ask(server, game="bpre", **request):
    return server.http.post(f"games/{game}/tool", json=request)


def test_a_packs_mission_is_completed_with_the_defaults(server):
    defaults = ask(server, ask="defaults").json()
    least = {key: defaults["mission"][key] for key in ("size", "assaulter", "defender", "objectives")}
    mission = ask(server, ask="complete", mission=least | SHED).json()
    assert (mission["turns"], mission["doors"][0]["width"], defaults["doors"]["width"]) == (7, 1.5, 1.5)


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"game": "vs", "ask": "defaults"},
        {"game": "chess", "ask": "defaults"},
        {"ask": "complete", "mission": {}},
        {"ask": "open", "text": "missions = 3"},
        {"ask": "open", "text": "[missions.x]\nsize = [26]"},
        {"ask": "open", "text": "x" * 50_000},
    ],
)
def test_a_bad_request_is_refused(server, body):
    assert ask(server, **body).status_code == 400


def test_a_draft_is_previewed_as_the_order_that_it_spells(server):
    def preview(order):
        return server.http.post(
            "games/bpre/desk/preview", json={"example": example, "seat": "assaulter", "order": order}
        )

    units = {"A1": {"kind": "Recce", "at": [3, 6.5]}, "D1": {"kind": "Merc", "at": [5, 12]}}
    example = {"title": "A move", "rules": [], "steps": [], "position": {"phase": "maneuver", "units": units}}
    drafted = preview({"verb": "move", "unit": "A1", "points": [[7, 9.2]], "face": 90}).json()
    assert drafted == preview("go A1 7,9.2 face 90").json()
    assert drafted["data"]["order"].endswith(" 7,9.2 face 90")
    assert preview({"verb": "dance"}).status_code == 400
