"""Players, and their zones."""

from msgspec.structs import replace

from tablejudge.games.vs.language.grammar.shared import (
    PLAYER,
    rule,
    series,
    table,
)
from tablejudge.games.vs.language.meaning import (
    ATTACKING_PLAYER,
    DEFENDING_PLAYER,
    GROUP,
    OPPONENT,
    PLAYERS,
    THIS,
    YOU,
    Compare,
    Controller,
    Count,
    Value,
)
from tablejudge.games.vs.language.syntax import (
    Mention,
    Part,
    Phrase,
    Some,
)

THAT_PLAYER = Mention("player")
table(
    "player",
    {
        "you": YOU,
        "(a|your|each|any) opponent|opponents|each other player": OPPONENT,
        "each player [in turn]|[all] players|each": PLAYERS,
        "he|him|they|that (player|opponent)|the chosen (player|opponent)": THAT_PLAYER,
        "the attacking player|a player controlling an attacker": ATTACKING_PLAYER,
        "the defending player|a player controlling a defender": DEFENDING_PLAYER,
        "(a|any) player": PLAYER,
    },
)
rule(
    "player",
    "target {player|opponent} [<player test>]",
    lambda who, test: Some(_player(who, test), target=True),
)
rule("player", "[each|a] {player|opponent} <player test>", lambda who, test: _player(who, test))
rule("player", "<possessor> {controller|owner}", lambda thing, role: Controller(thing, role == "owner"))
rule("player", "the {controller|owner} of <things>", lambda role, thing: Controller(thing, role == "owner"))
rule("player test", "who <player state>", lambda state: state(THIS))
rule("player test", "with <holding>", lambda state: state(THIS))
rule("player test", "with endurance <comparison>", lambda compare: compare(Value("endurance")))
table("whose", {"your": YOU, "his|their|his or her": THAT_PLAYER, "(your|an) opponents '": OPPONENT})
rule("whose", "<player> 's")


def _player(who: str, test: Part) -> Phrase:
    return replace(PLAYER, tests=(test,) if test else (), whose=OPPONENT if who == "opponent" else None)


table(
    "zone",
    {
        "hand": "hand",
        "deck": "deck",
        "KO'd pile": "pile",
        "resource row": "row",
        "removed from game zone": "removed",
    },
)
series("zone choice", "zone", "(and|or)")
rule("zones", "<whose> <zone choice>", lambda whose, zones: Phrase(zones=zones, whose=whose))
_OWNERS = Count(Controller(GROUP, owner=True))
table(
    "which zones",
    {
        "a|any|the": Phrase(),
        "different": Phrase(limit=Compare(_OWNERS, "=", Count(GROUP))),
        "a single player's": Phrase(limit=Compare(_OWNERS, "<=", 1)),
    },
)
rule("zones", "<which zones> <zone>", lambda which, zone: replace(which, zones=(zone,)))
