"""What card text means: a typed tree that every copy of a card shares, and that a pending effect stores.

Players, effects on the chain and cards outside play are all `Things`, so one set of tests serves for all.
Matches store these nodes, so a change to their fields needs an upgrade.
"""

from __future__ import annotations

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import astuple

MANY = 999

Zone: TypeAlias = Literal["play", "row", "hand", "deck", "pile", "removed", "chain", "players"]
"""A card in "row" is a resource, taken as the card that it is even while face down."""
ANYWHERE: tuple[Zone, ...] = ("play", "row", "hand", "deck", "pile", "removed", "chain")
Noun: TypeAlias = Literal["", "character", "equipment", "resource", "card"]
CardType: TypeAlias = Literal["character", "equipment", "plot twist", "location"]
Stat: TypeAlias = Literal["ATK", "DEF", "cost", "willpower", "endurance"]
Quality: TypeAlias = Literal["name", "identity", "version", "affiliation", "trait", "type", "cost", "counter"]
Until: TypeAlias = Literal["attack", "step", "phase", "turn", "next turn", "game"]
Time: TypeAlias = Literal[
    "draw", "build", "resource", "recruit", "formation", "combat", "attack", "recovery", "phase",
    "an attack", "a team attack",
]  # fmt: skip
"""A phase or step, or the start of any "phase"."""
Status: TypeAlias = Literal[
    "character", "equipment", "resource", "player", "attacker", "defender", "team attacker", "stunned",
    "exhausted", "hidden", "face up", "public", "front row", "support row", "protected", "equipped",
    "shifted", "boosted", "active", "unique", "from hand", "from row", "insane", "initiative holder",
    "with an activated power", "payment", "activated", "triggered", "recruit", "power-up", "newest",
]  # fmt: skip
"""Every object is "public" but a face-down resource. From "payment" on, they are said of effects."""
Relation: TypeAlias = Literal[
    "being", "adjacent to", "protecting", "protected by", "behind", "attacking", "defending against",
    "in combat with", "team attacking with", "equipped to", "equipped with", "in the row of",
    "in the column of", "in the area of", "controlled by", "owned by", "hunted by", "targeting", "from",
]  # fmt: skip
Happens: TypeAlias = Literal[
    "enters play", "leaves play", "enters the pile", "is KO'd", "is recruited", "attacks", "team attacks",
    "defends", "is team attacked", "enters combat", "stuns", "is stunned", "recovers", "readies",
    "is exhausted", "is powered-up", "causes breakthrough", "is targeted", "is used", "reinforces", "plays",
    "recruits", "flips", "substitutes", "rallies", "draws", "discards", "searches", "uses",
    "gains endurance", "loses endurance", "begins an attack", "starts",
]  # fmt: skip
"""From "plays" on, the subject is a player."""
Replaceable: TypeAlias = Literal["is stunned", "recovers", "readies", "is powered-up", "causes breakthrough"]
Verb: TypeAlias = Literal[
    "stun", "KO", "exhaust", "ready", "recover", "replace", "negate", "power-up", "discard", "reveal",
    "look at", "search", "turn face down", "turn face up", "remove from the attack", "make an attacker",
    "make the defender", "hunt", "shuffle", "win", "lose", "give the initiative",
]  # fmt: skip
"""From "shuffle" on, the object is a player."""
Place: TypeAlias = Literal[
    "hand", "pile", "removed", "top", "bottom", "deck", "chain", "resource", "play", "front", "support",
    "position", "hidden", "visible", "worn",
]  # fmt: skip
Deed: TypeAlias = Literal[
    "attack", "attack alone", "team attack", "attack hidden", "attack protected", "attack directly",
    "attack from support", "be attacked", "be attacked hidden",
    "be attacked protected", "exhaust to attack", "be stunned", "be KO'd", "be targeted",
    "ready", "recover", "cause breakthrough", "be powered-up", "reinforce", "be reinforced", "wear",
    "be unique", "stun", "move to visible", "control", "play", "recruit", "flip", "use", "draw",
    "gain endurance", "gain the initiative", "take stun loss", "win", "lose", "show the top card",
    "see the top card",
]  # fmt: skip
"""From "control" on, it is a player who may or may not."""
PowerKind: TypeAlias = Literal["activated", "other payment", "other", "keyword"]
Integer: TypeAlias = Annotated[int, Meta(ge=-999_999, le=999_999)]


class Node(
    Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="is", tag=str.lower
):
    pass


# Things


class Bound(Node, frozen=True):
    """What an earlier instruction or the trigger gave this name to, or one of the constants below."""

    name: str


class Every(Node, frozen=True):
    """All that pass the tests. With no `zones`, wherever they are. `whose` controls them, or has the zone."""

    noun: Noun = ""
    tests: tuple[Test, ...] = ()
    zones: tuple[Zone, ...] = ("play",)
    whose: Things | None = None
    among: Things | None = None


class Both(Node, frozen=True):
    parts: tuple[Things, ...]


class Controller(Node, frozen=True):
    of: Things
    owner: bool = False


Things: TypeAlias = Bound | Every | Both | Controller

SELF, WEARER, GRANTER = Bound("self"), Bound("wearer"), Bound("granter")
YOU, OPPONENT, PLAYERS = Bound("you"), Bound("opponent"), Bound("players")
ATTACKING_PLAYER, DEFENDING_PLAYER = Bound("attacking player"), Bound("defending player")
THIS = Bound("this")
"""The thing that a test is being tried on."""
OUTER = Bound("outer")
"""What `THIS` is compared with by "with greater cost": the thing that it is related to."""
AFFECTED = Bound("affected")
"""The thing that a continuous modifier is being tried on."""
GROUP = Bound("group")
"""What has been chosen so far, in the `limit` and `goal` of a choice."""


# Words: names, affiliations and the like


class Named(Node, frozen=True):
    words: tuple[str, ...]


class Chosen(Node, frozen=True):
    name: str


class WordsOf(Node, frozen=True):
    """Those that any of the things has, or with `shared`, that all of them have."""

    quality: Quality
    things: Things
    printed: bool = False
    shared: bool = False


class Joined(Node, frozen=True):
    parts: tuple[Words, ...]
    without: Words | None = None


Words: TypeAlias = Named | Chosen | WordsOf | Joined


# Amounts


class Count(Node, frozen=True):
    things: Things


class Value(Node, frozen=True):
    """Of several things: their sum, least or most. In a comparison, "any" or "each" of them."""

    stat: Stat
    things: Things = THIS
    combine: Literal["sum", "least", "most", "any", "each"] = "sum"
    printed: bool = False


class Counters(Node, frozen=True):
    """With no `kind`, of any kind."""

    things: Things
    kind: str = ""


class Number(Node, frozen=True):
    name: str


class Calculated(Node, frozen=True):
    operation: Literal["plus", "minus", "times", "difference", "divided up", "divided down"]
    left: Amount
    right: Amount


class WordCount(Node, frozen=True):
    words: Words


class MostAlike(Node, frozen=True):
    """The size of the largest group of the things that share a word."""

    quality: Quality
    things: Things


class Times(Node, frozen=True):
    """How often it has happened. Of a whole game, only what was played and recruited is remembered."""

    event: Event
    within: Literal["attack", "turn", "game"] = "turn"


Amount: TypeAlias = Integer | Count | Value | Counters | Number | Calculated | WordCount | MostAlike | Times


# Tests. Those up to `Related` are tried on `THIS`.


class Is(Node, frozen=True):
    status: Status


class In(Node, frozen=True):
    zone: Zone


class Typed(Node, frozen=True):
    type: CardType


class HasKeyword(Node, frozen=True):
    word: str


class Has(Node, frozen=True):
    """Any of the words, or with none given, any at all."""

    quality: Quality
    words: Words | None = None
    printed: bool = False


class Related(Node, frozen=True):
    relation: Relation
    things: Things


class Compare(Node, frozen=True):
    left: Amount
    operator: Literal["<", "<=", "=", ">=", ">"]
    right: Amount


class Exists(Node, frozen=True):
    things: Things


class Fits(Node, frozen=True):
    """Some of the things pass the test, or `each` of them."""

    things: Things
    test: Test
    each: bool = False


class Includes(Node, frozen=True):
    whole: Words
    part: Words


class During(Node, frozen=True):
    time: Time
    whose: Things | None = None


class Done(Node, frozen=True):
    """The instruction of this name did something."""

    name: str


class Not(Node, frozen=True):
    test: Test


class AnyOf(Node, frozen=True):
    tests: tuple[Test, ...]


class AllOf(Node, frozen=True):
    tests: tuple[Test, ...]


Test: TypeAlias = (
    Is | In | Typed | HasKeyword | Has | Related | Compare | Exists | Fits | Includes | During | Done
    | Not | AnyOf | AllOf
)  # fmt: skip


class Event(Node, frozen=True):
    """Once for each subject and other that fit, or once for all if `together` are needed (VL-03)."""

    happens: Happens
    subject: Things | None = None
    other: Things | None = None
    condition: Test | None = None
    together: int = 0
    others_together: bool = False
    least: int = 0
    """The least breakthrough, for one."""
    time: Time | None = None
    """What "starts"."""


# Instructions. One with a `name` gives it to what it affected, chose or counted.


class Act(Node, frozen=True):
    verb: Verb
    things: Things
    by: Things = YOU
    name: str = ""


class Move(Node, frozen=True):
    """`whose` row or area it goes to: by default its controller's or, from outside play, its owner's."""

    things: Things
    to: Place
    whose: Things | None = None
    by: Things = YOU
    name: str = ""
    onto: Things | None = None
    enters: Literal["", "exhausted", "stunned", "substituted", "shifted in", "recruited", "taken"] = ""
    must_move: bool = False
    """Whether it is to "a different position"."""
    shifted: Amount | None = None
    """How many shift counters it is removed from the game with."""


class Exchange(Node, frozen=True):
    things: Things
    name: str = ""


class AddCounters(Node, frozen=True):
    things: Things
    kind: str
    amount: Amount = 1
    name: str = ""


class RemoveCounters(Node, frozen=True):
    """With no `amount`, all of them. With no `kind`, `by` chooses among those that are there."""

    things: Things
    kind: str = ""
    amount: Amount | None = 1
    by: Things = YOU
    name: str = ""


class Draw(Node, frozen=True):
    player: Things
    amount: Amount = 1
    name: str = ""


class Endurance(Node, frozen=True):
    how: Literal["gain", "lose", "pay", "set"]
    player: Things
    amount: Amount
    name: str = ""


class Points(Node, frozen=True):
    """Resource points. Some may `only` be spent on certain cards or effects."""

    how: Literal["gain", "pay"]
    player: Things
    amount: Amount
    only: Things | None = None
    name: str = ""


class Breakthrough(Node, frozen=True):
    attacker: Things
    amount: Amount


class Apply(Node, frozen=True):
    """A continuous modifier or delayed trigger. It ends early once `during` no longer holds."""

    ability: Ability
    until: Until = "game"
    during: Test | None = None


class Uncover(Node, frozen=True):
    """Settle which cards are at one end of a deck. Nobody sees them yet."""

    name: str
    whose: Things = YOU
    count: Amount = 1
    end: Literal["top", "bottom"] = "top"


class RevealUntil(Node, frozen=True):
    """The cards revealed get the `name`, and the last of them `found`, if it passes the test."""

    test: Test
    whose: Things = YOU
    name: str = ""
    found: str = ""


class Rally(Node, frozen=True):
    test: Test
    name: str = ""


class FlipCoin(Node, frozen=True):
    name: str = ""


class Remember(Node, frozen=True):
    """Gives a name to the things as they are now, or to the amount."""

    name: str
    things: Things | None = None
    amount: Amount = 0


class Require(Node, frozen=True):
    """Part of a cost, which cannot be paid unless the test holds."""

    test: Test


class Choose(Node, frozen=True):
    """Only things that `then` can be done to are offered. `limit` holds throughout, and `goal` at the end."""

    name: str
    things: Things
    least: Amount = 1
    most: Amount = 1
    by: Things = YOU
    target: bool = False
    random: bool = False
    secret: bool = False
    """Whether only `by` knows what there is to choose, so that they are asked even if there is nothing."""
    then: Instruction | None = None
    limit: Test | None = None
    goal: Test | None = None


class ChooseWords(Node, frozen=True):
    """With no `among`, any that a card which passes `test` has."""

    name: str
    quality: Quality
    least: int = 1
    most: int = 1
    among: Words | None = None
    test: Test | None = None
    by: Things = YOU


class ChooseNumber(Node, frozen=True):
    name: str
    least: Amount = 0
    most: Amount = MANY
    by: Things = YOU


class Mode(Node, frozen=True):
    text: str
    instructions: Instructions = ()


class Modes(Node, frozen=True):
    """Each mode that is chosen is `Done` under the name followed by its number, from 1."""

    modes: tuple[Mode, ...]
    most: int = 1
    by: Things = YOU
    name: str = ""


class May(Node, frozen=True):
    """It can be done only if all of its first instruction can."""

    then: Instructions
    otherwise: Instructions = ()
    by: Things = YOU
    name: str = ""
    secret: bool = False


class If(Node, frozen=True):
    test: Test
    then: Instructions
    otherwise: Instructions = ()


class ForEach(Node, frozen=True):
    """Afterwards each name in `gathers`, with "all " before it, holds what it held in every round."""

    things: Things
    body: Instructions
    name: str = ""
    gathers: tuple[str, ...] = ()


class Repeat(Node, frozen=True):
    times: Amount
    body: Instructions
    gathers: tuple[str, ...] = ()


class ByHand(Node, frozen=True):
    """The player carries out text that the referee cannot read (VS-H10)."""


Instruction: TypeAlias = (
    Act | Move | Exchange | AddCounters | RemoveCounters | Draw | Endurance | Points | Breakthrough | Apply
    | Uncover | RevealUntil | Rally | FlipCoin | Remember | Require
    | Choose | ChooseWords | ChooseNumber | Modes | May | If | ForEach | Repeat | ByHand
)  # fmt: skip
Instructions: TypeAlias = tuple[Instruction, ...]


# Abilities: what a card's text gives it, and what an effect leaves behind.


class Power(Node, frozen=True):
    """What goes on the chain: a payment power, a trigger's effect, or the playing of the card itself."""

    text: str = ""
    choices: Instructions = ()
    """X, modes and targets, which are chosen before the costs are paid."""
    costs: Instructions = ()
    effect: Instructions = ()
    condition: Test | None = None
    timing: Test | None = None
    in_attack: bool = False
    uses: int = 0
    """How often it may be used, or may trigger, `per` turn, phase or attack."""
    per: Literal["turn", "phase", "attack"] = "turn"
    zones: tuple[Zone, ...] = ("play",)
    keeps: tuple[str, ...] = ()
    """The names that its source remembers, for its other powers."""


class Trigger(Node, frozen=True):
    """Its `name` followed by "subject", "other" or "amount" names those parts of the event."""

    events: tuple[Event, ...]
    power: Power
    name: str = ""
    condition: Test | None = None
    once: bool = False


class Replacement(Node, frozen=True):
    """Named as a trigger is. If its effect begins with a `May` that is declined, the event happens."""

    event: Event
    power: Power
    name: str = ""
    condition: Test | None = None
    once: bool = False


class Change(Node, frozen=True, kw_only=True):
    """A continuous modifier of `things`. Its `condition` may speak of `AFFECTED`."""

    things: Things = SELF
    condition: Test | None = None
    zones: tuple[Zone, ...] = ("play",)
    """Where its source must be."""


class Bonus(Change, frozen=True):
    stat: Stat
    amount: Amount = 0
    how: Literal["add", "set", "switch"] = "add"


class Keyword(Change, frozen=True):
    word: str
    how: Literal["gain", "lose", "forbid"] = "gain"


class Qualities(Change, frozen=True):
    """With no `words`, all of them. To "cross" gives all of them to whatever has any (VL-35)."""

    quality: Quality
    words: Words | None = None
    how: Literal["gain", "lose", "forbid", "cross"] = "gain"


class GainPowers(Change, frozen=True):
    abilities: tuple[Ability, ...]


class CopyPowers(Change, frozen=True):
    of: Things
    kinds: tuple[PowerKind, ...]
    printed: bool = False


class LosePowers(Change, frozen=True):
    kinds: tuple[PowerKind, ...]


class Rule(Change, frozen=True):
    """A ban or a permission. `other` narrows it to certain defenders, stunners, effects or cards."""

    allowed: bool
    deed: Deed
    other: Things | None = None
    most: int = MANY
    """How many pieces of equipment may be worn."""


class AsThough(Change, frozen=True):
    """For one deed it counts as having these affiliations, or all. A player counts as controlling a name."""

    deed: Deed
    words: Words | None = None


class Price(Change, frozen=True):
    """What the cards cost to play, flip or recruit. `once` is for the next card alone."""

    amount: Amount
    payer: Things | None = None
    onto: Things | None = None
    how: Literal["add", "set"] = "add"
    floor: int = 0
    once: bool = False


class Enters(Change, frozen=True):
    """With counters of a kind, or else exhausted."""

    kind: str = ""
    amount: Amount = 1


class Borrowed(Change, frozen=True):
    """When it ends, control goes back to the side that it was taken from."""

    side: int = 0


Ability: TypeAlias = (
    Power | Trigger | Replacement | Bonus | Keyword | Qualities | GainPowers | CopyPowers | LosePowers | Rule
    | AsThough | Price | Enters | Borrowed
)  # fmt: skip

ACTIVATE = Act("exhaust", SELF)
COSMIC, PLUS, PLAIN, SHIFT = "cosmic counter", "+1 / +1 counter", "counter", "shift counter"


def nodes(tree: object) -> list[Node]:
    """Every node of a tree or a tuple of trees, each before its parts."""
    found: list[Node] = []
    _add_nodes((tree,), found)
    return found


def _add_nodes(parts: tuple[object, ...], found: list[Node]) -> None:
    for part in parts:
        if not part or type(part) is str:
            continue
        if type(part) is tuple:
            _add_nodes(part, found)
        elif isinstance(part, Node):
            found.append(part)
            _add_nodes(astuple(part), found)


def all_of(*tests: Test | None) -> Test | None:
    found = [part for test in tests if test for part in (test.tests if isinstance(test, AllOf) else (test,))]
    return AllOf(tuple(found)) if len(found) > 1 else found[0] if found else None


def fixed_points(costs: Instructions) -> int:
    """The resource points that they ask for outright, as a boost does."""
    return sum(cost.amount for cost in costs if isinstance(cost, Points) and isinstance(cost.amount, int))
