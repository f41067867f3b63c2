"""What "it", "its", "another" and a card's own name mean, and whose things a player may choose."""

import subprocess
import sys

import pytest

import tablejudge
from tests.chains import resolve, stopped

TWIST = "plot twist | cost 0"


def card(text, name="Night Heron", kind="character | cost 2 | 4/4"):
    return f"{name} | {kind} | " + (f"text {text}" if text else "no text")


def start(red, blue=(), step="attack"):
    return tablejudge.start("vs", seed=1, position={"step": step, "red": red, "blue": dict(blue)})


def played(text, red=(), blue=()):
    match = start({"hand": [card(text, kind=TWIST)], **dict(red)}, blue)
    match.play("red", "play Night Heron")
    return match


def uses(match, seat):
    return [order for order in match.options(seat) if order.startswith("use")]


def test_its_powers_are_the_targets():
    idler = card("Pay 1 endurance >>> Draw a card.", "Idler")
    match = played(
        "Exhaust target character. Its payment powers can't be used this turn.", {"front": [idler]}
    )
    resolve(match, "choose Idler")
    assert not uses(match, "red")


def test_it_is_the_card_found_and_not_the_one_whose_deck_was_searched():
    text = (
        "Exhaust target character. "
        "Search that character's controller's deck for a card and remove it from the game."
    )
    match = played(text, blue={"front": [card("", "Sentry")], "library": ["Fuse"], "deck": 1})
    seen = resolve(match, "choose Sentry", "choose Fuse")
    assert (len(seen["blue"]["front"]), len(seen["blue"]["removed"])) == (1, 1)


def test_a_cards_own_name_in_the_pile_is_one_card():
    heron = card(
        "Pay 1 endurance >>> Return Night Heron from your KO'd pile to your hand. "
        "Use only if Night Heron is in your KO'd pile."
    )
    match = start({"pile": [heron, heron]})
    match.play("red", "use Night Heron")
    seen = resolve(match)
    assert (len(seen["red"]["hand"]), len(seen["red"]["pile"])) == (1, 1)


@pytest.mark.parametrize(("costs", "endurance"), [((2, 2), 53), ((1, 2), 50), ((0, 1), 50)])
def test_several_with_the_same_cost_are_compared_with_each_other(costs, endurance):
    front = [
        card("", f"Guard {name}", f"character | cost {cost} | 1/1")
        for name, cost in zip("AB", costs, strict=True)
    ]
    match = played(
        "If you control two or more characters with the same cost, gain 3 endurance.", {"front": front}
    )
    assert resolve(match)["red"]["endurance"] == endurance


@pytest.mark.parametrize(("text", "endurance"), [("is in play", 50), ("is not in play", 53)])
def test_a_named_card_that_is_nowhere_is_not_in_play(text, endurance):
    assert resolve(played(f"If The Eyrie {text}, gain 3 endurance."))["red"]["endurance"] == endurance


def test_a_cost_is_paid_with_ones_own_things():
    match = start({"front": [card("KO a resource >>> Gain 1 endurance.")]}, {"resources": ["Fuse"]})
    assert not uses(match, "red")


def test_nobody_reveals_the_opponents_resource():
    match = played("You may reveal a resource. If you do, gain 3 endurance.", blue={"resources": ["Fuse"]})
    assert resolve(match)["red"]["endurance"] == 50


def test_a_ban_on_plot_twists_from_the_row_covers_face_down_ones():
    gain = card("Gain 1 endurance.", "Windfall", TWIST)
    ban = card("Your opponents can't play plot twists from their resource rows.")
    match = start({"resources": [gain], "hand": [gain]}, {"front": [ban]})
    assert [order for order in match.options("red") if order.startswith("play")] == ["play Windfall"]


def test_a_face_down_resource_lends_nobody_its_name():
    gain = card("Gain 1 endurance.", "Windfall", TWIST)
    ban = card("Each opponent can't play plot twists with the same name as a card in his resource row.")
    assert "play Windfall" in start({"resources": [gain], "hand": [gain]}, {"front": [ban]}).options("red")


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("gets +2 ATK and gets +1 DEF while attacking", (4, 4)),
        ("gets +2 ATK and an additional +1 ATK while attacking", (6, 4)),
        ("gets +2 ATK and, while attacking, gets +1 DEF", (6, 4)),
    ],
)
def test_how_far_a_while_reaches(text, values):
    heron = start({"front": [card(f"Night Heron {text}.")]}).view("red")["red"]["front"][0]
    assert (heron["atk"], heron["def"]) == values


def test_the_card_you_discarded_is_not_the_opponents():
    text = (
        "Discard a card >>> Your opponent discards a card. "
        "Gain endurance equal to the cost of the card you discarded."
    )
    cheap, dear = (
        card("", name, f"character | cost {cost} | 1/1") for name, cost in (("Page", 1), ("Duke", 5))
    )
    match = start({"front": [card(text)], "hand": [dear]}, {"hand": [cheap]})
    match.play("red", "use #1")
    assert resolve(match, "choose Duke", "choose Page")["red"]["endurance"] == 55


def test_a_recruit_from_the_row_is_known_to_come_from_it():
    watcher = card("Whenever you recruit a character from your resource row, gain 3 endurance.")
    spare = card("Reservist", "Spare", "character | cost 1 | 1/1")
    match = start({"front": [watcher], "resources": [spare, "Fuse"]}, step="recruit")
    match.play("red", "recruit #2")
    assert resolve(match, "done")["red"]["endurance"] == 53


def test_shift_counters_are_spent_while_the_card_is_shifted():
    heron = card("Shift | text Remove a shift counter from Night Heron >>> Gain 3 endurance.")
    match = start({"shifted": [{"card": heron, "counters": ["shift counter"]}]})
    match.play("red", "use #1 power 1")
    assert resolve(match)["red"]["endurance"] == 53


@pytest.mark.parametrize(
    "text",
    [
        "Negate target effect from a character. KO that character.",
        "Discard a card. Choose a location and plot twist you control, then KO one of those cards.",
        "You can't play more than two plot twists during the build phase this turn.",
    ],
)
def test_what_could_be_read_wrongly_is_left_to_the_players(text):
    assert stopped(text)


@pytest.mark.parametrize(("copies", "legal"), [(6, True), (7, False)])
def test_a_cards_text_may_set_its_own_limit(copies, legal):
    heron = card("A deck can have up to six cards named Night Heron.")
    report = tablejudge.start("vs").game.contents.check_list(f"{copies} {heron}")
    assert any(problem.rule == "CR-02" for problem in report.problems) != legal


def test_the_present_attack_is_not_one_that_has_already_happened():
    hunter = card(
        "Night Heron gets +3 ATK while attacking a character that has already been attacked this turn."
    )
    wall = card("", "Wall", "character | cost 1 | 0/30")
    match = start({"front": [hunter, hunter.replace("Night Heron", "Day Heron")]}, {"front": [wall]})
    for attacker, atk in ((0, 4), (1, 7)):
        match.play("red", f"attack #{attacker + 1} at Wall")
        while match.view(None)["attack"]["stage"] != "begun":
            match.play(match.waiting()[0], "pass")
        assert match.view(None)["red"]["front"][attacker]["atk"] == atk
        while match.view(None)["attack"]:
            match.play(match.waiting()[0], "pass")


def test_a_look_at_one_players_hand_and_resources_shows_nothing_of_the_others():
    match = played("Look at target player's hand and face-down resources.", blue={"resources": ["Fuse"]})
    resolve(match, "choose red")
    assert "Fuse" not in f"{match.log('red')} {match.view('red')}"


def test_an_earlier_plot_twist_is_not_mistaken_for_this_one():
    heron = card("If you have played no other plot twists this turn, gain 3 endurance.", kind=TWIST)
    match = start({"hand": [heron, heron]})
    for _ in range(2):
        match.play("red", "play Night Heron")
        assert resolve(match)["red"]["endurance"] == 53


def test_a_move_to_a_different_position_cannot_be_declined():
    match = played("Move target character to a different position.", {"front": [card("", "Sentry")]})
    match.play("red", "choose Sentry")
    while not match.view(None)["asking"]:
        match.play(match.waiting()[0], "pass")
    assert {order.split()[0] for order in match.options("red")} == {"move"}


def test_that_character_card_is_the_one_rallied():
    text = (
        "Rally for a character card. "
        "Target character gets +X ATK this turn, where X is the cost of that character card."
    )
    duke = card("", "Duke", "character | cost 5 | 1/1")
    match = played(text, {"front": [card("", "Sentry")], "top": [duke]})
    assert resolve(match, "choose Sentry")["red"]["front"][0]["atk"] == 4 + 5


def test_text_that_would_take_too_long_is_not_read():
    assert stopped("For each character, " + "for each character, " * 8 + "gain 1 endurance.")


def test_a_long_cost_that_cannot_be_paid_is_not_tried_in_every_order():
    heron = card("Discard a card" + ", discard a card" * 7 + ", pay 99 endurance >>> Draw a card.")
    assert not uses(start({"front": [heron], "hand": ["Wren", "Fuse", "Skid"] * 4}), "red")


def test_a_character_name_is_not_a_plot_twists():
    match = played("Choose a character name. Characters with that name get +1 ATK this turn.")
    while not match.view(None)["asking"]:
        match.play(match.waiting()[0], "pass")
    assert "choose Kestrel" in match.options("red")
    assert "choose Rabbit Punch" not in match.options("red")


def test_more_cards_revealed_instead_come_from_the_same_place():
    text = (
        "Reveal the top card of your deck. If you have the initiative, instead, reveal three cards. "
        "Put all revealed cards into your KO'd pile."
    )
    match = played(text, {"top": ["Wren", "Fuse", "Skid", "Slag"]})
    assert len(resolve(match)["red"]["pile"]) == 3 + 1  # and the plot twist


@pytest.mark.parametrize(("second", "kept"), [("Fuse", 3), ("Kestrel", 0)])
def test_several_cards_can_be_named(second, kept):
    text = (
        "Name two different character cards. Reveal the top five cards of your deck. If you revealed each of "
        "the named cards, put all copies of the named cards into your hand and the rest into your KO'd pile."
    )
    match = played(text, {"top": ["Wren", "Fuse", "Skid", "Wren", "Slag"]})
    assert len(resolve(match, "choose Wren", f"choose {second}")["red"]["hand"]) == kept


def test_that_card_is_the_character_that_has_just_left_play():
    text = "Discard a card. Remove target character from the game. Put that card into your KO'd pile."
    match = start({"hand": [card(text, kind=TWIST), "Wren"], "front": [card("", "Sentry")]})
    match.play("red", "play Night Heron")
    seen = resolve(match, "choose Sentry", "choose Wren")
    assert (len(seen["red"]["pile"]), seen["red"]["removed"]) == (3, [])


def test_all_that_was_chosen_this_way_adds_up():
    heron = card(
        "Whenever you gain endurance, choose an affiliation."
        " | text Night Heron has all affiliations chosen this way."
        " | text Pay 1 endurance >>> Gain 1 endurance."
    )
    match = start({"front": [heron]})
    for team in ("Skywatch", "Rust Rats"):
        match.play("red", "use #1")
        seen = resolve(match, f"choose {team}")
    notes = " ".join(seen["red"]["front"][0]["notes"])
    assert ("Rust Rats" in notes, "Skywatch" in notes) == (True, True)


def test_attackers_that_cannot_ready_stay_so_after_the_attack():
    wall = card(
        "Whenever Wall defends, attackers can't ready this turn.", "Wall", "character | cost 1 | 0/30"
    )
    wake = card("Ready each character you control.", "Wake", TWIST)
    match = start({"front": [card("")], "hand": [wake]}, {"front": [wall]})
    match.play("red", "attack #1 at Wall")
    while match.view(None)["attack"]:
        match.play(match.waiting()[0], "pass")
    match.play("red", "play Wake")
    assert resolve(match)["red"]["front"][0]["exhausted"]


def test_threads_that_first_use_the_grammar_together_read_alike():
    script = """if True:
        import sys
        from concurrent.futures import ThreadPoolExecutor
        from tablejudge.games.vs.language.reading import read
        from tablejudge.games.vs.language.words import Vocabulary
        sys.setswitchinterval(1e-6)
        text, words = "Stun target character with cost {} or less.", Vocabulary([], [])
        def stop(cost):
            return read(text.format(cost), "plot twist", (), words, False).stopped
        assert not any(ThreadPoolExecutor(8).map(stop, range(8)))
    """
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
