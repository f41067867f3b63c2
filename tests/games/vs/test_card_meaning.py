"""Sentences that are easy to read wrongly. Each is carried out as a player would read it, or stopped."""

import pytest

import tablejudge
from tests.chains import resolve, stopped


def card(text, name="Night Heron", kind="character | cost 2 | 4/4"):
    return f"{name} | {kind} | text {text}"


def start(red, blue=(), step="attack"):
    """Blue's characters come after all that Red has in play."""
    blue = {"front": ["Skid"], "hand": ["Fuse", "Slag", "Slag"], **dict(blue)}
    return tablejudge.start("vs", seed=1, position={"step": step, "red": red, "blue": blue})


def twist(text, **red):
    hand = [card(text, kind="plot twist | cost 0"), "Wren"]
    match = start({"hand": hand, "front": ["Kestrel", "Nimbus"], **red})
    match.play("red", "play Night Heron")
    return match


def both_pass(match):
    for _ in range(2):
        match.play(match.waiting()[0], "pass")


@pytest.mark.parametrize(
    ("text", "answers", "endurance", "hands"),
    [
        ("Your opponent discards a card at random and loses 2 endurance.", [], (50, 48), (1, 2)),
        ("Your opponent loses 2 endurance, then draw a card.", [], (50, 48), (2, 3)),
        ("Your opponent loses 2 endurance and you gain 2 endurance.", [], (52, 48), (1, 3)),
        ("Each player draws a card and loses 1 endurance.", [], (49, 49), (2, 4)),
        ("Target player draws two cards, then loses 3 endurance.", ["choose blue"], (50, 47), (1, 5)),
        ("Your opponent may draw a card and lose 1 endurance.", ["yes"], (50, 49), (1, 4)),
        ("Each player gains 1 endurance for each character they control.", [], (52, 51), (1, 3)),
        ("Your opponent loses 1 endurance for each card in their hand.", [], (50, 47), (1, 3)),
        ("Your opponent loses 1 endurance for each card in your hand.", [], (50, 49), (1, 3)),
        ("Discard two cards. If you do, gain 5 endurance.", ["choose Wren"], (50, 50), (0, 3)),
        ("Discard two cards at random. If you do, gain 5 endurance.", [], (50, 50), (0, 3)),
        ("Target player draws a card. That player loses 2 endurance.", ["choose blue"], (50, 48), (1, 4)),
        ("If you control a location, discard a card. If you do, gain 5 endurance.", [], (50, 50), (1, 3)),
        (
            "You may reveal two cards from your hand. If you do, gain 5 endurance.",
            ["no"],
            (50, 50),
            (1, 3),
        ),
    ],
)
def test_the_right_player_does_the_right_amount(text, answers, endurance, hands):
    seen = resolve(twist(text), *answers)
    assert (seen["red"]["endurance"], seen["blue"]["endurance"]) == endurance
    assert (len(seen["red"]["hand"]), len(seen["blue"]["hand"])) == hands


def test_an_exhausted_wearer_cannot_be_exhausted_as_a_cost():
    gear = card("Exhaust equipped character >>> Gain 1 endurance.", kind="equipment | cost 0")
    match = start({"front": [{"card": "Kestrel", "equipment": gear}, "Nimbus"]})
    match.play("red", "use #2")
    assert resolve(match)["red"]["endurance"] == 51
    assert "use #2" not in match.options("red")


@pytest.mark.parametrize(
    ("trigger", "totals"),
    [("At the start of your recruit step", [51, 51]), ("Whenever you recruit a character", [50, 51])],
)
def test_the_recruit_step_is_not_a_recruit(trigger, totals):
    red = {"front": [card(f"{trigger}, gain 1 endurance.")], "hand": ["Scrap Rat"], "resources": ["Wren"]}
    match = start(red, step="resource")
    both_pass(match)
    before = resolve(match)["red"]["endurance"]
    match.play("red", "recruit Scrap Rat")
    assert [before, resolve(match)["red"]["endurance"]] == totals


@pytest.mark.parametrize(
    ("ours", "theirs", "atk"),
    [
        ("Whenever Night Heron attacks a character, she gets +2 ATK this attack.", "Flight.", (6, 4)),
        ("Flight.", "Whenever a character attacks Owl, that character gets -2 ATK this attack.", (2, 4)),
    ],
)
def test_a_pronoun_means_the_right_fighter(ours, theirs, atk):
    match = start({"front": [card(ours)]}, {"front": [card(theirs, "Owl")]})
    match.play("red", "attack #1 at #2")
    both_pass(match)
    seen = resolve(match)
    assert (seen["red"]["front"][0]["atk"], seen["blue"]["front"][0]["atk"]) == atk


@pytest.mark.parametrize(("verb", "done"), [("Stun", "stunned"), ("KO", "KO'd")])
def test_one_instruction_reaches_all_its_objects_at_once(verb, done):
    guard = card(f"Other characters you control cannot be {done}.", "Guard")
    seen = resolve(twist(f"{verb} all characters you control.", front=[guard, "Kestrel"]))
    assert [thing["id"] for thing in seen["red"]["front"] if not thing["stunned"]] == [2]
    medic = card(f"Whenever another character you control is {done}, draw a card.", "Medic")
    seen = resolve(twist(f"{verb} all characters you control.", front=[medic, "Kestrel"]))
    assert len(seen["red"]["hand"]) == 2


def test_equipment_for_an_opposing_character_goes_on_no_other():
    text = "Equip only to an opposing character. Equipped character gets -2 ATK."
    gear = card(text, kind="equipment | cost 0")
    match = start({"front": ["Kestrel"], "hand": [gear]}, {"front": [card("Flight.", "Owl")]}, "recruit")
    match.play("red", "recruit Night Heron")
    assert match.options("red") == ["choose #2"]
    assert resolve(match, "choose #2")["blue"]["front"][0]["atk"] == 2


def test_a_stunned_source_remains_in_play():
    heron = card("Evasion. Activate >>> Target character gets -2 ATK while Night Heron remains in play.")
    match = start({"front": [heron]})
    match.play("red", "use #1 at Skid")
    resolve(match)
    match.play("red", "evade #1")
    assert resolve(match)["blue"]["front"][0]["atk"] == 3


def test_a_character_card_has_no_powers_in_the_resource_row():
    coach = card("Characters you control get +2 ATK. | text Activate >>> Draw a card.", "Coach")
    match = twist(
        "Turn all resources you control face up.", front=[card("Flight.", "Owl")], resources=[coach]
    )
    assert resolve(match)["red"]["front"][0]["atk"] == 4
    assert "use #2" not in match.options("red")


def test_a_resource_that_is_yet_to_come_is_not_uncovered_without_consent():
    blue = {"resources": [{"card": "The Eyrie", "up": True}], "top": ["Nimbus"]}
    match = start({"front": [card("Burrow twice.")]}, blue)
    match.play("red", "do Replace #3. Reveal all resources your opponent controls.")
    assert match.options("blue") == ["yes", "done"]


@pytest.mark.parametrize(
    "text",
    [
        "KO two or more resources you control.",
        "If each character you control is stunned, draw a card.",
        "If you control up to two characters, draw a card.",
        "Draw a card and reveal it.",
        "Search your deck for Night Heron.",
        "Search your deck for a card your opponent controls.",
        "Discard a card from your KO'd pile.",
        "Reveal an opposing character card.",
        "Discard up to two cards at random.",
        "Gain control of target equipment.",
        "Ongoing: KO a character you control >>> Stun target character with cost less than its cost.",
        "Ongoing: Activate >>> Draw a card.\nIf you control a location, gain 1 endurance.",
        "Ongoing: Whenever your opponent plays a plot twist, negate it.",
        "Ongoing: Whenever you recruit a character, it gets +1 ATK this turn.",
        "Ongoing: Whenever target character attacks, draw a card.",
        "Gain 1 endurance for each character card.",
        "Ongoing: Use only during the combat phase.",
        "Boost 1: To recruit, discard a card.",
        "Ongoing: Whenever a location enters play, draw a card.",
        "Ongoing: Whenever you play a character, draw a card.",
        "Ongoing: Whenever you recruit a front row character, draw a card.",
        "Ongoing: If a card would enter a KO'd pile, instead, gain 1 endurance.",
        "Ongoing: Target player cannot play plot twists.",
    ],
)
def test_what_cannot_be_carried_out_exactly_is_stopped(text):
    assert stopped(text)


@pytest.mark.parametrize(
    "text",
    [
        "Search your deck for a card and put it into your hand.",
        "You may search your deck for a character card and put it into your hand. If you do, shuffle.",
        "Your opponent draws a card. That player loses 2 endurance.",
        "Ongoing: Whenever your opponent gains endurance, Night Heron gets +1 ATK and gains flight.",
        "Ongoing: Whenever you recruit a character, gain endurance equal to its cost.",
        "Ongoing: Whenever a character leaves play, its controller loses 1 endurance.",
        "Ongoing: Whenever you play a plot twist from your hand, draw a card.",
        "Ongoing: Exhaust Dr. Doom >>> Draw a card.",
        "Target character gets +2 ATK and another target character gets -2 ATK.",
        "Target player draws a card. That player loses 2 endurance.",
        "Search your deck for a card and put it into your resource row.",
        "You may discard a card and pay 3 endurance. If you do, draw two cards.",
        "Ongoing: Exhaust all characters you control >>> Draw a card.",
        "Ongoing: Whenever you recruit Night Heron, draw a card.",
        "Ongoing: Whenever two or more characters team attack, draw a card.",
        "Ongoing: Whenever a character leaves play, gain endurance equal to its cost.",
        "Recruit only during the combat phase.",
        "Put target opposing character into your front row.",
        "Return target character card from your opponent's KO'd pile to your hand.",
        "Put the top card of your deck on the bottom of your deck.",
        "Play only during your attack step. Play only during the recovery phase. Draw a card.",
        "Ongoing: Exhaust a character you control >>> He gets +2 ATK this turn.",
        "Ongoing: Characters with DEF less than its ATK cannot attack.",
        "Move target opposing character to the support row.",
        "Put target character card from your opponent's KO'd pile into your front row.",
    ],
)
def test_their_exact_neighbours_are_read(text):
    assert not stopped(text)


def with_counters(count, text="Flight."):
    """A printed 4/4, with +1 ATK and +1 DEF for each counter."""
    return {"card": card(text, "Owl"), "counters": ["+1 / +1 counter"] * count}


@pytest.mark.parametrize("whom", ["target character", "a character"])
@pytest.mark.parametrize(("had", "left", "endurance"), [(1, 0, 50), (2, 0, 55), (3, 1, 55)])
def test_an_effect_removes_as_many_counters_as_it_can(whom, had, left, endurance):
    text = f"Remove two +1/+1 counters from {whom} you control. If you do, gain 5 endurance."
    red = resolve(twist(text, front=[with_counters(had)]), "choose #1")["red"]
    assert (len(red["front"][0]["counters"]), red["endurance"]) == (left, endurance)


@pytest.mark.parametrize("whom", ["Owl", "a character you control"])
@pytest.mark.parametrize("had", [1, 2])
def test_a_cost_needs_all_its_counters(whom, had):
    match = start({"front": [with_counters(had, f"Remove two +1/+1 counters from {whom} >>> Draw a card.")]})
    assert ("use #1" in match.options("red")) == (had == 2)


@pytest.mark.parametrize(
    ("text", "answers", "gain"),
    [
        ("KO target character you control.", [], 6),
        ("KO a character you control.", [], 6),
        ("To play, KO a character you control.", [], 6),
        ("Return target character you control to its owner's hand.", [], 6),
        ("KO target character you control. Remove it from the game.", [], 6),
        ("KO target character you control. Return it to your front row.", [], 4),
        ("Return a character you control to your hand. Discard an Owl card.", ["choose Owl"], 4),
    ],
)
@pytest.mark.parametrize("stat", ["ATK", "DEF"])
def test_its_stat_is_the_last_that_it_had_in_play(text, answers, gain, stat):
    match = twist(f"{text} Gain endurance equal to its {stat}.", front=[with_counters(2)])
    assert resolve(match, "choose #1", *answers)["red"]["endurance"] == 50 + gain


def test_a_trigger_sees_the_last_atk_of_one_that_fell_with_its_leader():
    leader = card("Other characters you control get +3 ATK.", "Leader")
    owl = with_counters(2, "When Owl is KO'd, gain endurance equal to its ATK.")
    assert resolve(twist("KO all characters you control.", front=[leader, owl]))["red"]["endurance"] == 59


def test_its_atk_outlasts_a_character_that_leaves_in_response():
    watcher = card("Whenever another character becomes exhausted, gain endurance equal to its ATK.")
    owl = with_counters(2, "Activate >>> Draw a card. | text KO Owl >>> Draw a card.")
    match = start({"front": [owl, watcher]})
    for _ in range(2):
        match.play("red", next(order for order in match.options("red") if order.startswith("use #1")))
    assert resolve(match)["red"]["endurance"] == 56


def test_the_last_atk_of_several_that_leave_in_turn_is_added_up():
    text = "Return all characters you control to your hand. Gain endurance equal to their ATK."
    assert resolve(twist(text, front=[with_counters(2), card("Flight.")]))["red"]["endurance"] == 50 + 6 + 4


@pytest.mark.parametrize(
    ("kind", "event", "manual"),
    [
        ("location", "enters play", True),
        ("ongoing plot twist", "enters play", True),
        ("equipment", "is flipped", True),
        ("location", "is flipped", False),
        ("equipment", "enters play", False),
    ],
)
def test_a_trigger_that_could_never_fire_makes_the_card_manual(kind, event, manual):
    match = start({"hand": [card(f"When Night Heron {event}, draw a card.", kind=f"{kind} | cost 0")]})
    faces = match.view("red")["cards"].values()
    assert [face["manual"] for face in faces if face["title"] == "Night Heron"] == [manual]


PLUS, COSMIC = "+1 / +1 counter", "cosmic counter"


@pytest.mark.parametrize(
    ("count", "had", "answers", "left"),
    [
        ("a", [PLUS, PLUS], [], [PLUS]),
        ("a", [COSMIC], [], []),
        ("a", [PLUS, COSMIC], ["choose cosmic counter"], [PLUS]),
        ("a", [PLUS, COSMIC], ["choose +1/+1 counter"], [COSMIC]),
        ("two", [PLUS, COSMIC], [], []),
        ("two", [PLUS, COSMIC, "counter"], ["choose counter", "choose cosmic counter"], [PLUS]),
    ],
)
@pytest.mark.parametrize("then", [" >>> Gain", ". If you do, gain"])
def test_a_counter_of_no_named_kind_is_any_that_the_player_chooses(count, had, answers, left, then):
    text = f"{'Activate >>> ' * ('If' in then)}Remove {count} counters from Owl{then} 5 endurance."
    match = start({"front": [{"card": card(text, "Owl"), "counters": had}]})
    match.play("red", "use Owl")
    red = resolve(match, *answers)["red"]
    assert (red["front"][0]["counters"], red["endurance"]) == (left, 55)


def test_a_character_with_a_counter_may_have_any_kind():
    red = resolve(twist("Stun each character with a counter.", front=[with_counters(1), "Wren"]))["red"]
    assert [thing["stunned"] for thing in red["front"]] == [True, False]


@pytest.mark.parametrize(
    ("place", "zone"), [("into your hand", "hand"), ("on the bottom of your deck", "bottom")]
)
def test_a_revealed_top_card_can_be_moved(place, zone):
    red = resolve(twist(f"Reveal the top card of your deck. Put it {place}.", top=["Slag"]))["red"]
    assert (red["top"], red[zone][0]) == ([], "Slag, Furnace Heart")
