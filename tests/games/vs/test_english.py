"""A card's meaning in plain English. The expected readings are written from the cards' text."""

import pytest
from msgspec.inspect import LiteralType, type_info
from msgspec.structs import replace

import tablejudge
from tablejudge.games.vs.language import meaning as m
from tablejudge.games.vs.language.english import in_english
from tablejudge.games.vs.language.reading import Text, read
from tablejudge.games.vs.language.words import Vocabulary

CHARACTER = m.Every("character")
STUNNED = m.Is("stunned")
DRAW = m.Draw(m.YOU)
BURN = m.Endurance("lose", m.OPPONENT, 3)
WORDS = m.Named(("Skywatch",))
ATTACKS = m.Event("attacks", m.SELF)
SAMPLES = {
    "things": [m.SELF, CHARACTER, m.Both((m.SELF, m.WEARER)), m.Controller(m.SELF)],
    "words": [WORDS, m.Chosen("team"), m.WordsOf("name", m.SELF), m.Joined((WORDS, m.Named(("Rust Rats",))))],
    "amount": [
        *(m.Count(CHARACTER), m.Value("ATK", m.Both((m.SELF, m.WEARER))), m.Counters(m.SELF), m.Number("x")),
        *(m.Calculated("plus", 2, 3), m.WordCount(WORDS), m.MostAlike("name", CHARACTER), m.Times(ATTACKS)),
    ],
    "test": [
        *(STUNNED, m.In("hand"), m.Typed("location"), m.HasKeyword("flight"), m.Has("name", WORDS)),
        *(m.Related("behind", m.SELF), m.Compare(1, "<", 2), m.Exists(CHARACTER), m.Fits(m.SELF, STUNNED)),
        *(m.Includes(WORDS, WORDS), m.During("draw"), m.Done("may 1"), m.Not(STUNNED)),
        *(m.AnyOf((STUNNED, m.In("hand"))), m.AllOf((STUNNED, m.In("hand")))),
    ],
    "instruction": [
        *(m.Act("stun", m.SELF), m.Move(m.SELF, "hand"), m.Exchange(CHARACTER), DRAW, BURN, m.ByHand()),
        *(m.AddCounters(m.SELF, "rust counter"), m.RemoveCounters(m.SELF), m.Points("gain", m.YOU, 1)),
        *(m.Breakthrough(m.SELF, 2), m.Apply(m.Keyword("range")), m.Uncover("cards"), m.FlipCoin()),
        *(m.RevealUntil(STUNNED), m.Rally(STUNNED), m.Remember("n"), m.Require(STUNNED)),
        *(m.Choose("c", CHARACTER), m.ChooseWords("w", "name"), m.ChooseNumber("n"), m.May((DRAW,))),
        *(m.Modes((m.Mode("", (DRAW,)), m.Mode("", (BURN,)))), m.If(STUNNED, (DRAW,))),
        *(m.ForEach(CHARACTER, (DRAW,)), m.Repeat(2, (DRAW,))),
    ],
    "ability": [
        *(m.Power(effect=(DRAW,)), m.Trigger((ATTACKS,), m.Power(effect=(DRAW,))), m.Bonus("ATK", 1)),
        *(m.Replacement(ATTACKS, m.Power(effect=(DRAW,))), m.Keyword("flight"), m.Qualities("name", WORDS)),
        *(m.GainPowers((m.Keyword("range"),)), m.CopyPowers(m.WEARER, ("activated",)), m.Enters()),
        *(m.LosePowers(("keyword",)), m.Rule(False, "attack"), m.AsThough("attack"), m.Price(-1)),
        m.Borrowed(),
    ],
    "event": [ATTACKS],
}


def said(kind, node):
    """The reading of a card whose meaning has this node in it."""
    match kind:
        case "things":
            return said("instruction", m.Act("stun", node))
        case "words":
            return said("ability", m.Qualities("affiliation", node))
        case "amount":
            return said("instruction", m.Draw(m.YOU, node))
        case "test":
            return said("instruction", m.If(m.Fits(m.SELF, node), (DRAW,)))
        case "instruction":
            return said("ability", m.Power(effect=(node,)))
        case "event":
            return said("ability", m.Trigger((node,), m.Power(effect=(DRAW,))))
    return " ".join(in_english(Text(abilities=(node,)), "character"))


def test_there_is_a_sample_of_every_node():
    kinds = {one for one in vars(m).values() if isinstance(one, type) and issubclass(one, m.Node)}
    sampled = {type(node) for some in SAMPLES.values() for node in m.nodes(tuple(some))}
    assert kinds - {m.Node, m.Change} == sampled


@pytest.mark.parametrize("kind", SAMPLES)
def test_every_node_has_a_reading_of_its_own(kind):
    readings = [said(kind, node) for node in SAMPLES[kind]]
    assert len({*readings}) == len(readings)
    for reading in readings:
        assert reading[0].isupper()
        assert not {*"={}_\ue000"} & {*reading}


def test_every_word_that_a_node_can_hold_has_a_reading_of_its_own():
    alike = []
    for kind, node in ((kind, node) for kind, some in SAMPLES.items() for node in some):
        for field in type_info(type(node)).fields:
            if isinstance(field.type, LiteralType):
                readings = {}
                for word in field.type.values:
                    other = readings.setdefault(said(kind, replace(node, **{field.name: word})), word)
                    alike += [{other, word}] if other != word else []
    # A card that is public is face up, and a limit is said only of a power that has one.
    assert alike == [{"face up", "public"}, {"attack", "phase"}, {"attack", "turn"}]


def reading(text, kind="character"):
    found = read(text, kind, ("Night Heron",), Vocabulary([("affiliation", "Skywatch")]), guess=False)
    assert not found.stopped
    return in_english(found, kind)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Whenever a character attacks Night Heron, that attacker gets -2 ATK this attack.",
            "Whenever a character attacks this character: this attack, the attacking character gets -2 ATK.",
        ),
        (
            "Activate >>> Your opponent discards a card.",
            "Payment power. Cost: exhaust this character."
            " Effect: your opponent chooses a card in their hand"
            " and discards it.",
        ),
        (
            "Other Skywatch characters you control get +1 ATK and have range.",
            "Each Skywatch character you control other than this character gets +1 ATK and has range.",
        ),
        (
            "Pay 1 endurance >>> Stun target hidden character and ready target visible character.",
            "Payment power. Target a hidden character in play. Target a visible character in play."
            " Cost: pay 1 endurance."
            " Effect: stun the first target character. Ready the second target character.",
        ),
        (
            "Pay 1 endurance >>> Night Heron cannot be stunned.",
            "Payment power. Cost: pay 1 endurance. Effect: this turn, this character cannot be stunned.",
        ),
    ],
)
def test_a_reading_says_who_chooses_which_thing_and_for_how_long(text, expected):
    assert reading(text) == [expected]


def test_two_wordings_of_one_meaning_read_alike():
    assert reading("When Night Heron comes into play, draw a card.") == reading(
        "Whenever Night Heron enters play, draw one card."
    )


def test_a_view_has_the_reading_and_the_unread_lines():
    card = "Heron | character | cost 1 | 1/1 | text Heron has flight. | text Sing a song."
    match = tablejudge.start("vs", position={"red": {"front": [card]}})
    (face,) = match.view("red")["cards"].values()
    assert (face["reading"], face["unread"]) == (["This character has flight."], ["Sing a song."])
