"""What the grammar gives for the parts of a sentence that mean something only among their neighbours.

They stand in a tree of `meaning` nodes, until `binding` and `reading` have replaced them all.
"""

from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from tablejudge.games.vs.language.meaning import Bound, Event, Node, Noun, Quality, Until, Zone

Part: TypeAlias = Any
"""A node of either kind."""
Parts: TypeAlias = tuple[Part, ...]

ACTOR = Bound("actor")
"""Whoever the clause tells to act."""
SUBJECT = Bound("subject")
"""What the clause is about."""
OWN_NAME = Bound("own name")
"""The one card that the text is printed on (VS-67, VS-69), which for a granted power does not have it."""


if TYPE_CHECKING:
    _FitsAnywhere: Any
else:
    _FitsAnywhere = type("_FitsAnywhere", (), {"__slots__": ()})


class Syntax(Node, _FitsAnywhere, frozen=True):  # type: ignore[misc]
    """The type checker lets one stand wherever a node of the meaning is wanted."""


class Phrase(Syntax, frozen=True):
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
    by: Part = None
    """Who chooses them, or did what was `done`."""


class Some(Syntax, frozen=True):
    """Things that are chosen or targeted, or in a test, any that there are."""

    phrase: Phrase
    least: Part = 1
    most: Part = 1
    target: bool = False
    chosen: bool = False
    """Whether one is chosen even inside another noun phrase."""


class Either(Syntax, frozen=True):
    """Objects of one verb, each with its text, of which the player picks one."""

    texts: tuple[str, ...]
    options: Parts


class Mention(Syntax, frozen=True):
    """ "its" inside a noun phrase is that noun's, and "he" is a card with a name."""

    word: Literal["it", "its", "he", "they", "that", "those", "player", "the rest", "other", "latest"]
    like: Phrase = Phrase()


class EndOfDeck(Syntax, frozen=True):
    count: Part
    whose: Part
    end: Literal["top", "bottom"] = "top"


class ThatWord(Syntax, frozen=True):
    quality: Quality
    each_time: bool = False
    """Whether it is all that another power has ever chosen, and not only the latest."""


class SomeWord(Syntax, frozen=True):
    quality: Quality
    chooser: Part


class ThatMany(Syntax, frozen=True):
    """With `of`, the amount of that kind: "endurance", "counter", "point" or "number"."""

    of: str = ""


class SomeNumber(Syntax, frozen=True):
    least: Part
    most: Part


class DidSo(Syntax, frozen=True):
    """ "If you do"."""


class Quoted(Syntax, frozen=True):
    text: str


class About(Syntax, frozen=True):
    subject: Part
    instructions: Parts


class By(Syntax, frozen=True):
    player: Part
    instructions: Parts


class Provided(Syntax, frozen=True):
    """An "if" that follows its instructions, and may speak of what they choose."""

    instructions: Parts
    test: Part
    otherwise: Parts = ()


class Unless(Syntax, frozen=True):
    instructions: Parts
    player: Part
    payment: Parts


class Instead(Syntax, frozen=True):
    """With no `usual` instructions, it takes the place of the sentence before."""

    usual: Parts
    test: Part
    instructions: Parts


class Where(Syntax, frozen=True):
    instructions: Parts
    x: Part


class While(Syntax, frozen=True):
    test: Part
    until: Until | None
    instructions: Parts


class Lasts(Syntax, frozen=True):
    """A modifier, which is a continuous power if it stands alone with no duration."""

    change: Part
    until: Until | None = None
    during: Part = None


class When(Syntax, frozen=True):
    """A trigger or, with `instead`, a replacement. Targets of a `trailing` one are chosen at once."""

    events: tuple[Event, ...]
    instructions: Parts
    until: Until | None = None
    once: bool = False
    instead: bool = False
    trailing: bool = False


class ModesOnPlay(Syntax, frozen=True):
    texts: tuple[str, ...]
    options: tuple[Parts, ...]
    most: int = 1
    by: Part = ACTOR


# Whole sentences that are no instruction


class Otherwise(Syntax, frozen=True):
    instructions: Parts


class Payment(Syntax, frozen=True):
    costs: Parts
    instructions: Parts


class Limit(Syntax, frozen=True):
    """On `using` the power before it, or on playing the card."""

    using: bool = True
    tests: Parts = ()
    times: Parts = ()
    uses: int = 0
    per: Literal["turn", "phase", "attack"] = "turn"


class ExtraCost(Syntax, frozen=True):
    costs: Parts


class OtherCost(Syntax, frozen=True):
    costs: Parts
    test: Part = None


class SpendOnly(Syntax, frozen=True):
    on: Part


class EquipOnly(Syntax, frozen=True):
    wearer: Part


class Keywords(Syntax, frozen=True):
    words: tuple[str, ...]


class Copies(Syntax, frozen=True):
    most: int


class Label(Syntax, frozen=True):
    """What stands before a colon. A boost has its `costs`."""

    word: str
    costs: Parts = ()


class Sentence(Syntax, frozen=True):
    labels: tuple[Label, ...]
    body: Part
