"""What the grammar gives for the parts of a sentence that mean something only among their neighbours.

They stand in a tree of `meaning` nodes, until `binding` and `reading` have replaced them all.
"""

from typing import Any, Literal, TypeAlias

from tablejudge.games.vs.language.meaning import Bound, Event, Node, Noun, Quality, Until, Zone

Part: TypeAlias = Any
"""A node of either kind."""
Parts: TypeAlias = tuple[Part, ...]

ACTOR = Bound("actor")
"""Whoever the clause tells to act."""
SUBJECT = Bound("subject")
"""What the clause is about."""
OWN_NAME = Bound("own name")
"""The card that the text is printed on, which for a granted power is not the one that has it."""


class Phrase(Node, frozen=True):
    """A noun with its modifiers, or a modifier. `nouns` are the words by which "that ..." can find it."""

    noun: Noun = ""
    nouns: frozenset[str] = frozenset()
    tests: Parts = ()
    zones: tuple[Zone, ...] = ()
    whose: Part = None
    among: Part = None
    done: str = ""
    """What an earlier instruction did to them, as in "the cards you discarded"."""
    limit: Part = None
    goal: Part = None
    random: bool = False
    chooser: Part = None


class Some(Node, frozen=True):
    """Things that are chosen or targeted, or in a test, any that there are."""

    phrase: Phrase
    least: Part = 1
    most: Part = 1
    target: bool = False


class Either(Node, frozen=True):
    """Objects of one verb, each with its text, of which the player picks one."""

    texts: tuple[str, ...]
    options: Parts


class Mention(Node, frozen=True):
    """ "its" inside a noun phrase is that noun's, and "he" is a card with a name."""

    word: Literal["it", "its", "he", "they", "that", "those", "player", "the rest", "other", "latest"]
    like: Phrase = Phrase()


class EndOfDeck(Node, frozen=True):
    count: Part
    whose: Part
    end: Literal["top", "bottom"] = "top"


class ThatWord(Node, frozen=True):
    quality: Quality


class ThatMany(Node, frozen=True):
    """With `of`, the amount of that kind: "endurance", "counter", "point" or "number"."""

    of: str = ""


class SomeNumber(Node, frozen=True):
    least: Part
    most: Part


class DidSo(Node, frozen=True):
    """ "If you do"."""


class Quoted(Node, frozen=True):
    text: str


class About(Node, frozen=True):
    subject: Part
    instructions: Parts


class By(Node, frozen=True):
    player: Part
    instructions: Parts


class Provided(Node, frozen=True):
    """An "if" that follows its instructions, and may speak of what they choose."""

    instructions: Parts
    test: Part
    otherwise: Parts = ()


class Unless(Node, frozen=True):
    instructions: Parts
    player: Part
    payment: Parts


class Instead(Node, frozen=True):
    """With no `usual` instructions, it takes the place of the sentence before."""

    usual: Parts
    test: Part
    instructions: Parts


class Where(Node, frozen=True):
    instructions: Parts
    x: Part


class While(Node, frozen=True):
    test: Part
    until: Until | None
    instructions: Parts


class Lasts(Node, frozen=True):
    """A modifier, which is a continuous power if it stands alone with no duration."""

    change: Part
    until: Until | None = None
    during: Part = None


class When(Node, frozen=True):
    """A trigger or, with `instead`, a replacement. Targets of a `trailing` one are chosen at once."""

    events: tuple[Event, ...]
    instructions: Parts
    until: Until | None = None
    once: bool = False
    instead: bool = False
    trailing: bool = False


class ModesOnPlay(Node, frozen=True):
    texts: tuple[str, ...]
    options: tuple[Parts, ...]
    most: int = 1
    by: Part = ACTOR


# Whole sentences that are no instruction


class Otherwise(Node, frozen=True):
    instructions: Parts


class Payment(Node, frozen=True):
    costs: Parts
    instructions: Parts


class Limit(Node, frozen=True):
    """On `using` the power before it, or on playing the card."""

    using: bool = True
    tests: Parts = ()
    times: Parts = ()
    uses: int = 0
    per: Literal["turn", "phase", "attack"] = "turn"


class ExtraCost(Node, frozen=True):
    costs: Parts


class OtherCost(Node, frozen=True):
    costs: Parts
    test: Part = None


class SpendOnly(Node, frozen=True):
    on: Part


class EquipOnly(Node, frozen=True):
    wearer: Part


class Keywords(Node, frozen=True):
    words: tuple[str, ...]


class Copies(Node, frozen=True):
    most: int


class Label(Node, frozen=True):
    """What stands before a colon. A boost has its `costs`."""

    word: str
    costs: Parts = ()


class Sentence(Node, frozen=True):
    labels: tuple[Label, ...]
    body: Part
