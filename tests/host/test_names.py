"""A name cannot pass for someone else's."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablejudge import BadInput
from tablejudge.host.players.names import chosen_name, name_key, tidy_name
from tests.players import Browser
from tests.servers import as_operator, eventually

FRIENDS = {"red": "me", "blue": "invite"}


@pytest.mark.parametrize(
    "other",
    [
        "BILL MOOR",
        " bill   moor ",
        "BillMoor",
        "Bill_Moor.",
        "BiII Moor",
        "B1ll M00r",
        "Bill rnoor",
        "Bill Mo\u00f6r",
        "\u0412ill \u041c\u043e\u043er",
        "Bill\u200b Moor\u202e",
        "Bill\u3164Moor",
        "\uff22ill \U0001d40coor",
        "Bill Moor \U0001f642",
    ],
)
def test_names_that_look_alike_are_one_name(other):
    assert name_key(tidy_name(other)) == name_key("Bill Moor")


def test_ordinary_names_in_any_script_are_allowed_and_differ():
    names = [
        "Ann",
        "Anna",
        "Ann 2",
        "Abbot",
        "Talbot",
        "Zo\u00eb",
        "\u0418\u0432\u0430\u043d",
        "\u7530\u4e2d",
    ]
    names += ["\u0905\u092e\u093f\u0924", "\u0645\u0631\u064a\u0645", "O'Neil", "<b>Bo</b>", "Judge Judy"]
    assert [chosen_name(name) for name in names] == names
    assert len({name_key(name) for name in names}) == len(names)


@pytest.mark.parametrize(
    "name",
    [
        "the greedy bot",
        "Easy bot",
        "Greedy",
        "SearchBot",
        "0perator",
        "The Ref\u0435ree",
        "ADMIN",
        "Ann (guest)",
        "Guest123456",
        "a friend",
        "Deleted player",
        "O p e r a t o r",
        "\u200b",
        "\u2800",
        "...",
        "x" * 41,
    ],
)
def test_reserved_and_unreadable_names_are_refused(name):
    with pytest.raises(BadInput):
        chosen_name(name)


@given(st.text(st.characters(exclude_categories=["Cs"]), max_size=40))
def test_any_name_is_one_printable_line_whose_key_ignores_padding(typed):
    name = tidy_name(typed)
    assert name.isprintable()
    assert name_key(tidy_name(f" \u200b{name} ")) == name_key(name)


def test_a_taken_name_is_refused_and_its_owner_may_respell_it(server):
    owner, other = Browser(server).sign_up("Winifred"), Browser(server)
    refusal = other.post("me", json={"name": "W\u0456nifred"})
    assert (refusal.status_code, other.who()) == (400, None)
    assert "already called" in refusal.text
    assert owner.sign_up("WINIFRED").who() == "WINIFRED"


def test_someone_with_no_profile_cannot_sit_as_a_player_or_a_bot(server):
    Browser(server).sign_up("Ottoline")
    red = server.open("battlechess", FRIENDS, name="ottoline")
    red.friend("blue", "the search bot")
    shown = [player["name"] for player in red.read()["players"].values()]
    assert shown == ["ottoline (guest)", "the search bot (guest)"]


def test_a_new_name_shows_at_the_players_tables_and_a_barred_one_goes(server):
    player, operator = Browser(server).sign_up(), as_operator(server)
    table = player.open("battlechess", FRIENDS)
    table.post("chat", seat="red", text="Hello")

    def shown():
        report = table.read()
        return {report["players"]["red"]["name"], report["chat"][0]["name"]}

    player.sign_up("Rude Word")
    eventually(lambda: shown() == {"Rude Word"})
    server.http.post("operator/names", json={"name": "rude word"}, headers=operator).raise_for_status()
    assert shown() == {player.who()}
    assert player.who().startswith("Guest")
    assert player.post("me", json={"name": "RUDE-W0RD"}).status_code == 400
    assert "Rude" not in server.open("battlechess", FRIENDS, name="Rude Word").get().text
    server.http.post("operator/names", json={"name": "Rude Word", "allowed": True}, headers=operator)
    assert player.sign_up("Rude Word").who() == "Rude Word"
