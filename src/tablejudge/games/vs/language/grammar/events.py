"""What triggers wait for, and what replacements replace."""

from typing import Any

from msgspec.structs import replace

from tablejudge.games.vs.language.grammar.nouns import OTHER, as_cards
from tablejudge.games.vs.language.grammar.shared import (
    CARD,
    CHARACTER,
    DEFENDER,
    EFFECT,
    PLAYER,
    having,
    merged,
    rule,
    table,
)
from tablejudge.games.vs.language.meaning import (
    YOU,
    AnyOf,
    Compare,
    Event,
    Fits,
    Is,
    Not,
    Related,
    Times,
    all_of,
)
from tablejudge.games.vs.language.syntax import SUBJECT, Part, Parts, Phrase, Some

# A party is a pair: the things, and how many must take part together, or 0 for each alone (VL-03).
rule("party", "<reference>", lambda thing: (thing, 0))
rule("party", "a <description>", lambda phrase: (phrase, 0))
rule("party", "another <description>", lambda phrase: (merged(phrase, having(OTHER)), 0))
rule("party", "target <description>", lambda phrase: (Some(phrase, target=True), 0))
rule("party", "<number> or more <description>", lambda size, phrase: (phrase, size))
rule("party", "<itself> or another <description>", lambda own, phrase: (_own_or(own, phrase), 0))
rule("party", "<description>", lambda phrase: (phrase, 0 if "named" in phrase.nouns else 1))


def _own_or(own: Part, phrase: Phrase) -> Phrase:
    return replace(CHARACTER, tests=(AnyOf((Related("being", own), Related("being", phrase))),))


def _with(happens: Any, other: Part = None, **more: Any) -> Event:
    things, together = other or (None, 0)
    return Event(happens, other=things, others_together=bool(together), **more)


def _subject(test: Part) -> Part:
    return Fits(SUBJECT, test)


def _from(origin: Any, cards: Part) -> Part:
    return (
        (merged(cards[0], having(Is(origin))), cards[1]) if origin and isinstance(cards[0], Phrase) else cards
    )


_ACTIVATED = replace(EFFECT, tests=(Is("activated"),))
table("is", {"is|become": True})
table(
    "happening",
    {
        "(enters|comes into|come into) play": Event("enters play"),  # VL-77
        "leaves play": Event("leaves play"),
        "(enters|is put into) a KO'd pile [from play]": Event("enters the pile"),
        "(enters|is put into) your KO'd pile [from play]": Event(
            "enters the pile", condition=_subject(Related("owned by", YOU))
        ),
        "(is|become) KO'd": Event("is KO'd"),
        "attack": Event("attacks"),
        "team attack": Event("team attacks"),
        "defend|(is|become) attacked": Event("defends"),
        "(is|become) team attacked": Event("is team attacked"),
        "enters combat": Event("enters combat"),
        "(is|become) stunned": Event("is stunned"),
        "recover": Event("recovers"),
        "ready|(is|become) readied": Event("readies"),
        "(is|become) exhausted": Event("is exhausted"),
        "(is|become) powered up": Event("is powered-up"),
        "activate": Event("is used", other=_ACTIVATED),
    },
)
rule(
    "happening",
    "(enters|comes into) play under <whose> control",
    lambda whose: _entering(Related("controlled by", whose)),
)
rule("happening", "enters play <way of being>", lambda test: _entering(test))
rule("happening", "attack <player> [directly]", lambda player: Event("attacks", other=player))
rule("happening", "attack <party>", lambda other: _with("attacks", other))
rule("happening", "team attack <party>", lambda other: _with("team attacks", other))
rule("happening", "enters combat with <party>", lambda other: _with("enters combat", other))
rule("happening", "stun <party>", lambda other: _with("stuns", other))
rule("happening", "reinforce <party>", lambda other: _with("reinforces", other))
rule("happening", "(is|become) stunned by <party>", lambda other: _with("is stunned", other))
rule("happening", "become the target of <party>", lambda other: _with("is targeted", other))
rule(
    "happening",
    "cause <breakthrough> [<victim>]",
    lambda least, other: _with("causes breakthrough", other, least=least),
)
table("breakthrough", {"[an amount of] breakthrough [endurance loss]": 1})
rule("breakthrough", "<number> or more breakthrough [endurance loss]")
rule("victim", "to <player>", lambda player: (player, 0))
rule("victim", "while attacking <player> directly", lambda player: (replace(PLAYER, tests=(_DIRECT,)), 0))
rule("victim", "while attacking <party>")
_DIRECT: Part = Not(Fits(DEFENDER, Is("character")))


def _entering(test: Part) -> Event:
    return Event("enters play", condition=_subject(test))


def _playing(verb: str, cards: Part, origin: Any, targets: Part) -> Event | None:
    if (
        isinstance(cards[0], Phrase) and cards[0].zones
    ):  # by the time that it is played, it has left that zone
        if cards[0].zones not in (("hand",), ("row",)):
            return None
        origin, cards = f"from {cards[0].zones[0]}", (replace(cards[0], zones=(), whose=None), cards[1])
    event = _with({"play": "plays", "recruit": "recruits"}[verb], _from(origin, _as_cards(cards)))
    aimed = targets and Fits(
        replace(EFFECT, tests=(Related("from", event.other or CARD),)), Related("targeting", targets)
    )
    whence = Fits(cards[0], Is(origin)) if origin and not isinstance(cards[0], Phrase) else None
    return replace(event, condition=all_of(aimed, whence))


def _as_cards(party: Part) -> Part:
    return (as_cards(party[0]), party[1]) if isinstance(party[0], Phrase) else party


table("origin", {"from (your|his|their) hand": "from hand", "from (your|his|their) resource row": "from row"})
rule(
    "player happening",
    "{play|recruit} <reference> <origin>",
    lambda verb, card, origin: _playing(verb, (card, 0), origin, None),
)
rule("player happening", "{play|recruit} <party> [<origin>] [targeting <reference>]", _playing)
rule("player happening", "flip <party>", lambda other: _with("flips", other))
rule("player happening", "discard <party>", lambda other: _with("discards", other))
rule("player happening", "substitute <party> into play", lambda other: _with("substitutes", other))
rule("player happening", "rally <party> into your hand", lambda other: _with("rallies", other))
rule("player happening", "use a character's <effect kind> power", lambda kind: _using(kind))
table(
    "player happening",
    {
        "draw a card": Event("draws"),
        "draw one or more cards": Event("draws", together=1),
        "search a deck": Event("searches"),
        "gain endurance": Event("gains endurance"),
        "lose endurance": Event("loses endurance"),
    },
)


def _using(kind: Part) -> Event:
    return Event("uses", other=CHARACTER, condition=Fits(replace(EFFECT, tests=(Is("newest"),)), kind))


def _of(party: Part, events: Parts, conditions: Any) -> Parts:
    things, together = party
    return tuple(
        replace(
            event,
            subject=things,
            together=together or event.together,
            condition=all_of(event.condition, *(condition(event) for condition in conditions or ())),
        )
        for event in events
    )


def _first_time(event: Event) -> Part:
    return Compare(Times(Event(event.happens, SUBJECT)), "=", 1)


rule("happenings", "<happening>", lambda event: (event,))
rule("happenings", "<happening> or <happening>", lambda *events: events)
rule("player happenings", "<player happening>", lambda event: (event,))
rule("player happenings", "<player happening> or <player happening>", lambda *events: events)
rule("circumstance", "during <time>", lambda time: lambda event: time)
rule("circumstance", "outside <time>", lambda time: lambda event: Not(time))
rule("circumstance", "while <being>", lambda test: lambda event: _subject(test))
rule("circumstance", "(while|and) <condition>", lambda test: lambda event: test)
rule("circumstance", "and <facts>", lambda test: lambda event: _subject(test))
rule("circumstance", "for the first time each turn", lambda: _first_time)
rule("circumstances", "<circumstance>", lambda one: (one,))
rule("circumstances", "<circumstance> <circumstances>", lambda one, rest: (one, *rest))
rule("event", "<party> <happenings> [<circumstances>]", _of)
rule(
    "event",
    "<player> <player happenings> [<circumstances>]",
    lambda who, events, ifs: _of((who, 0), events, ifs),
)
rule(
    "event",
    "<party> is <done to a card>",
    lambda card, happens: (Event(happens, PLAYER, _as_cards(card)[0]),),
)
rule(
    "event",
    "an <effect kind> power of <party> is used",
    lambda kind, party: (Event("is used", party[0], merged(EFFECT, having(kind))),),
)
rule(
    "event",
    "a character's <effect kind> power is used",
    lambda kind: (Event("is used", CHARACTER, merged(EFFECT, having(kind))),),
)
table(
    "done to a card",
    {"played": "plays", "recruited": "recruits", "flipped": "flips", "discarded": "discards"},
)
rule("events", "<event>")
rule("events", "<event> , [or] <events>", lambda first, rest: first + rest)

# A pair: the events, and whether it is only the next time
rule("occasion", "when <events>", lambda events: (events, False))
rule("occasion", "when <party> next <happenings>", lambda party, events: (_of(party, events, None), True))
rule("start", "at the (start|beginning) of <moment>")
rule(
    "moment",
    "(the|each) {next|} <period>",
    lambda soon, period: ((Event("starts", time=period),), bool(soon)),
)
rule(
    "moment",
    "<whose> {next|} <period>",
    lambda whose, soon, time: ((Event("starts", whose, time=time),), bool(soon)),
)
rule("moment", "the next phase", lambda: ((Event("starts", time="phase"),), True))
rule("occasion", "<start>")
rule(
    "would",
    "if <party> would <happening> [<circumstances>]",
    lambda who, event, ifs: (_of(who, (event,), ifs), False),
)
rule(
    "would",
    "if <party> <fact> and would <happening>",
    lambda who, test, event: (_of(who, (event,), (lambda _: _subject(test),)), False),
)
rule("would", "the next time <party> would <happening>", lambda who, event: (_of(who, (event,), None), True))
