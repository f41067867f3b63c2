"""What a player is told to do, as a cost or as an instruction. `ACTOR` stands for that player."""

from typing import Any

from msgspec.structs import replace

from tablejudge.games.vs.language.grammar.amounts import IT, one_by_one, times
from tablejudge.games.vs.language.grammar.nouns import as_cards
from tablejudge.games.vs.language.grammar.players import THAT_PLAYER
from tablejudge.games.vs.language.grammar.shared import (
    CARD,
    CHARACTER,
    EFFECT,
    PLAYER,
    every_one,
    halved,
    rule,
    table,
)
from tablejudge.games.vs.language.meaning import (
    ACTIVATE,
    MANY,
    OPPONENT,
    SELF,
    Act,
    AddCounters,
    AnyOf,
    Bonus,
    Borrowed,
    Both,
    Calculated,
    ChooseNumber,
    ChooseWords,
    Compare,
    Count,
    Draw,
    Endurance,
    Exchange,
    Fits,
    FlipCoin,
    Has,
    If,
    In,
    Is,
    Mode,
    Modes,
    Move,
    Number,
    Points,
    Rally,
    Related,
    Remember,
    RemoveCounters,
    Repeat,
    Require,
    RevealUntil,
    Value,
    WordsOf,
)
from tablejudge.games.vs.language.syntax import (
    ACTOR,
    OWN_NAME,
    SUBJECT,
    About,
    Either,
    Lasts,
    Mention,
    Part,
    Parts,
    Phrase,
    Some,
    SomeNumber,
    ThatMany,
    ThatWord,
)


def _in_zone(things: Part, zone: Any, whose: Part = ACTOR) -> Part:
    """Cards whose zone the text leaves out are in the one that the verb implies."""
    if isinstance(things, Both):
        return Both(tuple(_in_zone(part, zone, whose) for part in things.parts))
    if isinstance(things, Either):
        return replace(things, options=tuple(_in_zone(part, zone, whose) for part in things.options))
    if isinstance(things, Some):
        return replace(things, phrase=_in_zone(things.phrase, zone, whose))
    if isinstance(things, Phrase) and not (things.zones or things.among or things.done or things.whose):
        return replace(
            as_cards(things) or things, zones=zone if isinstance(zone, tuple) else (zone,), whose=whose
        )
    return things


def _is_cards(things: Part) -> bool:
    return (
        things.phrase if isinstance(things, Some) else things if isinstance(things, Phrase) else CHARACTER
    ).noun == "card"


def _act(verb: Any, things: Part) -> Parts:
    if verb == "discard" or (verb == "reveal" and _is_cards(things)):
        things = _in_zone(things, "hand")
    return (Act(verb, things, ACTOR),)


def _repeated(instructions: Parts, count: Part) -> Parts:
    return instructions if count is None else (Repeat(count, instructions),)


def _both_verbs(first: Any, joint: str, second: Any, things: Part) -> Parts:
    if joint == "and":
        return *_act(first, things), *_act(second, Mention("latest"))
    return Remember("", things), Modes(
        tuple(Mode(verb, _act(verb, IT)) for verb in (first, second)), by=ACTOR
    )


table("how often", {"twice": 2})
rule("how often", "<number> times")
rule("verb", "{stun|KO|exhaust|ready|recover|replace|negate|discard|reveal|look at|hunt}")
table("verb", {"power up": "power-up"})
rule("deed", "activate", lambda: (ACTIVATE,))
rule("deed", "free", lambda: ())  # VL-26
rule("deed", "look at <whose> hand and <description>", lambda whose, more: _look_at_all(whose, more))
rule(
    "deed", "<verb> <itself> from <zones>", lambda verb, card, where: (_from(card, where), *_act(verb, card))
)
rule(
    "deed", "<verb> <things> [<how often>]", lambda verb, things, count: _repeated(_act(verb, things), count)
)
rule(
    "deed", "<verb> <things> for each <counted>", lambda verb, things, count: _that_many(verb, things, count)
)
rule("deed", "<verb> {and|or} <verb> <things>", _both_verbs)
rule(
    "deed",
    "negate <possessor> effect",
    lambda source: _act("negate", replace(EFFECT, tests=(Related("from", source),))),
)

rule("deed", "turn <things> face {up|down}", lambda things, way: _act(f"turn face {way}", things))
rule("deed", "remove <things> from (this|the) attack", lambda things: _act("remove from the attack", things))
rule("deed", "shuffle [<whose> deck]", lambda whose: _act("shuffle", whose or ACTOR))
rule("deed", "{win|lose} the game", lambda verb: _act(verb, ACTOR))
rule("deed", "gain the initiative", lambda: _act("give the initiative", ACTOR))
rule("deed", "flip a coin", lambda: (FlipCoin(),))
rule("deed", "exchange the positions of <things>", lambda things: (Exchange(things),))
rule("deed", "gain control of <things> [<duration>]", lambda things, until: _take(things, until, None))
rule("deed", "gain control of <things> while <reference> remains in play", lambda t, of: _take(t, "game", of))


def _that_many(verb: Any, things: Part, count: Part) -> Parts | None:
    return _act(verb, replace(things, least=count, most=count)) if isinstance(things, Some) else None


def _from(card: Part, where: Phrase) -> Part:
    return Require(Fits(card, AnyOf(tuple(map(In, where.zones)))))


def _look_at_all(whose: Part, more: Phrase) -> Parts:
    return *_act("look at", replace(CARD, zones=("hand",), whose=whose)), *_act(
        "look at", replace(more, whose=THAT_PLAYER)
    )


def _take(things: Part, until: Any, source: Part) -> Parts:
    if not until:
        return (Move(things, "position", ACTOR, ACTOR, enters="taken"),)
    return (About(things, (Lasts(Borrowed(things=SUBJECT), until, source and Fits(source, In("play"))),)),)


# Drawing, endurance and points


def _draw_up_to(size: Part) -> Parts:
    return (Draw(ACTOR, Calculated("minus", size, Count(_in_zone(CARD, "hand")))),)


def _discard_down_to(size: Part) -> Parts:
    extra = Calculated("minus", Count(_in_zone(CARD, "hand")), size)
    return _act("discard", Some(CARD, extra, extra))


def _pay_stat(size: Part, stat: Any) -> Parts:
    change = Lasts(Bonus(stat, Calculated("times", -1, size), things=SUBJECT), "turn")
    return Require(Compare(Value(stat, SELF), ">=", size)), About(SELF, (change,))


def _switch(player: Part) -> Parts:
    mine = Remember("old endurance", amount=Value("endurance", ACTOR))
    theirs = Endurance("set", ACTOR, Value("endurance", player))
    return mine, theirs, Endurance("set", THAT_PLAYER, Number("old endurance"))


rule("deed", "draw <count> card [for each <counted>]", lambda size, count: (Draw(ACTOR, times(size, count)),))
rule("deed", "draw cards equal to <amount>", lambda size: (Draw(ACTOR, size),))
rule("deed", "draw cards until (you|he) have <number> card in [your|his] hand", _draw_up_to)
rule(
    "deed", "discard cards until (you|he) have <number> [or fewer] card in [your|his] hand", _discard_down_to
)
rule("endurance", "[a additional] <number> endurance [for each <counted>]", times)
rule("endurance", "[additional] endurance equal to <amount>")
rule("endurance", "twice that much endurance", lambda: Calculated("times", 2, ThatMany()))
rule(
    "endurance", "half your endurance , rounded {up|down}", lambda way: halved(Value("endurance", ACTOR), way)
)
rule("deed", "{gain|lose|pay} <endurance>", lambda how, size: (Endurance(how, ACTOR, size),))
rule("deed", "switch endurance totals with <player>", _switch)
rule("points", "<number> resource point [for each <counted>]", times)
rule("points", "up to <number> resource point", lambda size: SomeNumber(0, size))
rule("points", "resource point equal to <amount>")
rule("deed", "{gain|pay} <points>", lambda how, size: (Points(how, ACTOR, size),))
rule("deed", "pay <number> {ATK|DEF} this turn", _pay_stat)


# Counters


def _add(size: Part, kind: str, things: Part, count: Part = None) -> Parts:
    return (AddCounters(_with_counters(things), kind or "counter", times(size, count)),)


def _with_counters(things: Part) -> Part:
    """The only cards outside play that hold counters are the shifted ones."""
    return _in_zone(things, "removed", None) if _is_cards(things) and not _is_controlled(things) else things


def _is_controlled(things: Part) -> bool:
    return bool((things.phrase if isinstance(things, Some) else things).whose)


def _spread(size: Part, kind: str, things: Part) -> Parts | None:
    one = one_by_one(things) if size != "all" else None
    return one and (Repeat(size, _add(1, kind, one)),)


def _remove(size: Part, kind: str, things: Part) -> Parts:
    things = _with_counters(things or OWN_NAME)
    if isinstance(things, Phrase) and size not in (1, "all"):  # "three counters from characters you control"
        return (Repeat(size, (RemoveCounters(Some(things), kind, 1, ACTOR),)),)
    return (RemoveCounters(things, kind, None if size == "all" else size, ACTOR),)


table("removed count", {"all": "all", "any number of": SomeNumber(0, MANY)})
rule("removed count", "<count>")
rule("removed count", "up to <number>", lambda size: SomeNumber(0, size))
rule("deed", "put <count> <counter> on <things> [for each <counted>]", _add)
rule("deed", "distribute <count> <counter> as you choose among <things>", _spread)
rule("deed", "put <removed count> <counter> on <things> , divided as you choose", _spread)
rule("deed", "remove <removed count> <counter> [from <things>]", _remove)
rule("deed", "remove that counter", lambda: _remove(1, "that counter", Mention("latest")))
rule(
    "deed",
    "steal <count> <counter> from <things> and put it on <things>",
    lambda n, k, a, b: _steal(n, k, a, b),
)


def _steal(size: Part, kind: str, source: Part, taker: Part) -> Parts:
    return *_remove(size, kind, source), *_add(ThatMany("counter"), kind, taker)


# Moving things. A destination is a `Move` of nothing.


def _to(place: Any, whose: Part = None, **more: Any) -> Move:
    return Move(SUBJECT, place, whose, ACTOR, **more)


table("owner", {"(its|his|her) owner's|their owners '|the": True})
rule("someone", "<owner>", lambda _: ())
rule("someone", "<whose>", lambda whose: (whose,))
rule("someone", "that", lambda: (), when=lambda words: words == ["that"])
rule("destination", "<someone> {hand|deck}", lambda _, place: _to(place))
rule("destination", "<someone> KO'd pile", lambda _: _to("pile"))
rule("destination", "[the] {top|bottom} of <someone> deck [in any order]", lambda end, _: _to(end))
rule("destination", "the bottom", lambda: _to("bottom"))
rule("destination", "<someone> resource row", lambda whose: _to("resource", *whose))
rule("destination", "<someone> {front|support} row", lambda whose, row: _to(row, *whose))
rule("destination", "<someone> front or support row", lambda whose: _to("position", *whose))
rule("destination", "<someone> {hidden|visible} area", lambda whose, area: _to(area, *whose))
rule("destination", "a different position", lambda: _to("position", must_move=True))
rule("destination", "a position of your choice", lambda: _to("position"))
rule("destination", "play [under <whose> control]", lambda whose: _to("play", whose))
rule("destination", "play (equipping|equipped to) <things>", lambda onto: _to("worn", onto=onto))
rule("destinations", "<destination>", lambda move: (move,))
rule(
    "destinations",
    "<someone> hidden or visible area",
    lambda whose: (_to("hidden", *whose), _to("visible", *whose)),
)
rule("destinations", "the top or bottom of <someone> deck", lambda _: (_to("top"), _to("bottom")))
rule(
    "going",
    "[face down|face up] (to|into|on|onto|in) <destinations> [face down] [[,] {exhausted|stunned}]",
    lambda m, e: _entering(m, e),
)
rule("going", "(onto|to) <things>", lambda onto: (_to("worn", onto=onto),) if _is_wearer(onto) else None)
rule("going", "back in any order", lambda: (_to("top"),))


def _is_wearer(things: Part) -> bool:
    phrase = things.phrase if isinstance(things, Some) else things
    return not isinstance(phrase, Phrase) or (isinstance(things, Some) and phrase.noun in ("", "character"))


def _entering(moves: Parts, enters: Any) -> Parts:
    return tuple(replace(move, enters=enters) for move in moves) if enters else moves


def _moving(verb: str, things: Part, moves: Parts) -> Parts:
    if isinstance(things, Some) and things.phrase.among and not things.phrase.tests and things.phrase.noun:
        things = replace(things, phrase=replace(things.phrase, noun=""))
    mine = [replace(m, whose=m.whose or ACTOR) if m.to == "play" and verb == "put" else m for m in moves]
    if len(mine) == 1:
        return (replace(mine[0], things=things),)
    return Remember("", things), Modes(
        tuple(Mode(f"to the {m.to}", (replace(m, things=IT),)) for m in mine), by=ACTOR
    )


def _moving_two(verb: str, things: Part, moves: Parts, rest: Part, others: Parts) -> Parts:
    return *_moving(verb, things, moves), *_moving(verb, rest, others)


def _out_of(thing: Part, where: Phrase) -> Part:
    """ "That card from your KO'd pile" is the card, if it is there."""
    return replace(CARD, among=thing, tests=(_from(thing, where).test.test,))


def _shifted(things: Part, size: Part) -> Parts:
    return (Move(things, "removed", by=ACTOR, shifted=size or 0),)


def _to_the_other_area(things: Part) -> Parts:
    hidden, visible = (_moving("move", IT, (_to(area),)) for area in ("hidden", "visible"))
    return Remember("", things), If(Fits(IT, Is("hidden")), visible, hidden)


def _leaving_area(thing: Part, area: Part, moves: Parts) -> Parts:
    return Require(Fits(thing, area)), *_moving("move", thing, moves)


rule("moved", "<itself> from <zones>", lambda card, where: card)
rule("moved", "<things>")
rule("moved", "<reference> from <zones>", _out_of)
rule(
    "moved",
    "<quantity>",
    lambda count: Some(Phrase(among=Mention("they")), *count),
    when=lambda w: w[0] != "a",
)
rule("moving verb", "{put|return|move|shuffle|transfer|equip}")
rule("deed", "<moving verb> <moved> <going>", _moving)
rule("deed", "<moving verb> <moved> <going> and <moved> <going>", _moving_two)
rule("deed", "return to play <things>", lambda things: _moving("return", things, (_to("play"),)))
rule("deed", "move <itself> from your <row> <going>", _leaving_area)
rule("deed", "move <things> to (the|his|your) other area", _to_the_other_area)
rule("deed", "move <things>", lambda things: _moving("move", things, (_to("position"),)))
rule("deed", "remove <moved> from the game", lambda things: (Move(things, "removed", by=ACTOR),))
rule("deed", "remove from the game <things>", lambda things: (Move(things, "removed", by=ACTOR),))
rule("deed", "remove <things> from the game shifted [<shift counters>]", _shifted)
rule("shift counters", "with <count> shift counter")
rule("shift counters", "with shift counter equal to <amount>")
rule("deed", "{shift|substitute} <things> into play", lambda verb, things: _special_entry(verb, things))
rule("deed", "shift into play <things>", lambda things: _special_entry("shift", things))


def _special_entry(verb: str, things: Part) -> Parts:
    enters: Any = "substituted" if verb == "substitute" else "shifted in"
    return (Move(_with_counters(things), "play", ACTOR, ACTOR, enters=enters),)


# Searching and choosing


def _search(where: Phrase, things: Part) -> Parts:
    def sought(part: Part) -> Part:
        if isinstance(part, Phrase):
            return Some(part, 0, MANY)
        if isinstance(part, Some) and not {"deck", "hand"}.isdisjoint(where.zones):  # VL-73
            return replace(part, least=0) if part.phrase.tests else part
        return part

    found = _in_zone(things, where.zones, where.whose)
    both = Both(tuple(map(sought, found.parts))) if isinstance(found, Both) else None
    return (Act("search", both or sought(found), ACTOR), Act("shuffle", where.whose or ACTOR))


def _choose_words(count: Any, quality: Any, among: Part, test: Part = None) -> Parts:
    words = among and WordsOf(quality, among)
    return (ChooseWords("", quality, count[0], count[1], words, test, ACTOR),)


def _both_words(first: Parts, second: Parts) -> Parts:
    """An "among" at the end is said of both."""
    one, among = first[0], second[0].among
    return (
        replace(one, among=replace(among, quality=one.quality)) if among and not one.among else one
    ), *second


def _naming(cards: Phrase, count: int = 1) -> Parts:
    return _choose_words((count, count), "name", None, every_one((as_cards(cards) or cards).tests))


def _rally(cards: Phrase, count: Part) -> Parts:
    return _repeated((Rally(every_one((as_cards(cards) or cards).tests)),), count)


rule("deed", "search <zones> for <things>", _search)
rule("deed", "rally for a <description> [<how often>]", _rally)
rule(
    "deed",
    "rally for a card type of your choice",
    lambda: (*_choose_words((1, 1), "type", None), Rally(Has("type", ThatWord("type")))),
)
rule(
    "deed",
    "reveal cards from the top of <whose> deck until you reveal a <description>",
    lambda whose, cards: (RevealUntil(every_one((as_cards(cards) or cards).tests), whose),),
)
rule("word count", "<quantity>")
rule("word count", "<number> or more", lambda size: (size, MANY))
rule("word choice", "<word count> [different] <quality> [among <any>]", _choose_words)
rule(
    "word choice",
    "<word count> of <possessor> <quality>",
    lambda n, of, quality: _choose_words(n, quality, of),
)
rule(
    "word choice",
    "all of <possessor> <quality>",
    lambda of, quality: _choose_words((MANY, MANY), quality, of),
)
rule("word choice", "the name of <any>", lambda cards: _choose_words((1, 1), "name", cards))
rule(
    "deed",
    "choose a <cores> name",
    lambda cards: _naming(cards) if cards.tests or cards.noun != "card" else None,
)
rule("deed", "choose <word choice>")
rule("deed", "choose <word choice> and <word choice>", _both_words)
rule(
    "deed",
    "choose (those|that) <quality>",
    lambda q: (ChooseWords("", q, MANY, MANY, ThatWord(q), by=ACTOR),),
)
rule(
    "deed",
    "choose <affiliation names>",
    lambda words: (ChooseWords("", "affiliation", MANY, MANY, words, by=ACTOR),),
)
rule("deed", "name a <description>", _naming)
rule(
    "deed",
    "name <number> different <cores>",
    lambda n, cards: _naming(cards, n) if isinstance(n, int) else None,
)
rule("deed", "choose a number", lambda: (ChooseNumber("", 0, 12, ACTOR),))
rule("deed", "choose <word choice> and an opponent", lambda words: (*words, Remember("", OPPONENT)))
rule("deed", "choose <thing> and <word choice>", lambda things, words: (Remember("chosen", things), *words))

rule("deed", "randomly select <things>", lambda things: _at_random(things))
rule("deed", "choose an opponent", lambda: (Remember("", OPPONENT),))
rule("deed", "choose <things>", lambda things: (Remember("chosen", things),))
rule("deed", "target <things>", lambda things: _target(things))
rule(
    "deed",
    "target a player [<player test>]",
    lambda test: _target(Some(replace(PLAYER, tests=(test,) if test else ()))),
)


def _at_random(things: Part) -> Parts | None:
    if not isinstance(things, Some):
        return None
    return (Remember("chosen", replace(things, phrase=replace(things.phrase, random=True))),)


def _target(things: Part) -> Parts | None:
    return (Remember("chosen", replace(things, target=True)),) if isinstance(things, Some) else None
