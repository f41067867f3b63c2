"""Continuous modifiers: what things get, have, lose, can and cannot do, and for how long."""

from typing import Any

from msgspec.structs import replace

from tablejudge.games.vs.language.grammar.amounts import times
from tablejudge.games.vs.language.grammar.nouns import as_cards, described
from tablejudge.games.vs.language.grammar.shared import (
    CARD,
    CHARACTER,
    EFFECT,
    PLAYER,
    happened,
    having,
    merged,
    rule,
    series,
    table,
)
from tablejudge.games.vs.language.meaning import (
    AFFECTED,
    ANYWHERE,
    PLAYERS,
    THIS,
    YOU,
    AsThough,
    Bonus,
    Both,
    Calculated,
    Compare,
    CopyPowers,
    During,
    Enters,
    Event,
    Fits,
    GainPowers,
    Has,
    In,
    Is,
    Keyword,
    LosePowers,
    Mode,
    Modes,
    Named,
    Not,
    Price,
    Qualities,
    Related,
    Rule,
    Times,
    Typed,
    Value,
    all_of,
    nodes,
)
from tablejudge.games.vs.language.syntax import (
    SUBJECT,
    About,
    Instead,
    Lasts,
    Mention,
    Part,
    Parts,
    Phrase,
    Provided,
    Quoted,
    ThatWord,
    While,
)

# How long, and while what

table(
    "duration",
    {
        "[for] this attack": "attack",
        "this (step|attack step)": "step",
        "this phase": "phase",
        "this turn|until [the] end of [the] turn": "turn",
        "next turn": "next turn",
        "this game": "game",
    },
)


def _affected(test: Part) -> Part:
    return Fits(AFFECTED, test)


def _remains(thing: Part, test: Part) -> Part:
    """A manual card's lasting modifier stands for its continuous power, so it needs the text to be active."""
    paused = Fits(thing, Is("active")) if getattr(thing, "name", "").startswith("#") else None
    return Lasts(None, "game", Fits(thing, test)), paused


# Each qualifier is a pair: how long it lasts, and a condition.
rule("qualifier", "<duration>", lambda until: (Lasts(None, until), None))
rule("qualifier", "while <reference> remains <being>", _remains)
rule("qualifier", "until <reference> become <state>", lambda thing, test: _remains(thing, Not(test)))
rule("qualifier", "while <being>", lambda test: (None, _affected(test)))
rule("qualifier", "(while|as long as) <condition>", lambda test: (None, test))
rule("qualifier", "during <time>", lambda test: (None, test))
rule("qualifiers", "<qualifier>", lambda one: (one,))
rule("qualifiers", "<qualifier> <qualifiers>", lambda one, rest: (one, *rest))


def _qualified(changes: Parts, *groups: Parts | None) -> Parts | None:
    qualifiers = [one for group in groups for one in group or ()]
    spans = [span for span, _ in qualifiers if span]
    untils = [span.until for span in spans if not span.during] or [span.until for span in spans]
    if len(untils) > 1:
        return None
    during = all_of(*(span.during for span in spans))
    tests = [test for _, test in qualifiers]
    return tuple(
        Lasts(
            replace(change, condition=all_of(change.condition, *tests)), untils[0] if untils else None, during
        )
        for change in changes
    )


# Bonuses


def _signed(sign: str, size: Part) -> Part:
    return size if sign == "+" else -size if isinstance(size, int) else Calculated("times", -1, size)


def _bonuses(sizes: Parts, before: Parts | None, count: Part, after: Parts | None) -> Parts | None:
    changes = tuple(Bonus(stat, times(size, count), things=SUBJECT) for stat, size in sizes)
    return _qualified(changes, before, after)


def _one_of(text: str, first: Parts, second: Parts) -> Parts:
    """ "+2 ATK or +2 DEF" is a choice, unless each has its condition."""
    if all(isinstance(option[0], Provided) for option in (first, second)):
        return first + second
    left, _, right = text.rpartition(" or ")
    return (Modes((Mode(left, first), Mode(right, second))),)


rule("signed", "{+|-} <number>", _signed)
rule("size", "<signed> <stat>", lambda size, stat: ((stat, size),))
rule("size", "<signed> / <signed>", lambda atk, defense: (("ATK", atk), ("DEF", defense)))
rule("sizes", "<size>")
rule("sizes", "<size> (and|/) <size>", lambda first, second: first + second)
rule("plain bonus", "[a additional] <sizes> [<qualifiers>] [for each <counted> [<qualifiers>]]", _bonuses)
rule("bonus", "<plain bonus>")
rule("bonus", "<plain bonus> if <condition>", lambda changes, test: (Provided(changes, test),))
rule("bonuses", "<bonus>")
rule("bonuses", "<bonus> [,] and <bonuses>", lambda first, rest: first + rest)
rule("bonuses", "<bonus> or <bonus>", _one_of, with_text=True)
rule("bonuses", "<plain bonus> , or <plain bonus> if <condition>", lambda a, b, test: (Instead(a, test, b),))

# What is gained and lost

table(
    "powers",
    {
        "powers": ("activated", "other payment", "other"),
        "payment powers": ("activated", "other payment"),
        "activated powers": ("activated",),
        "non activated powers": ("other payment", "other"),
        "keywords": ("keyword",),
    },
)
rule("possession", "<keyword>", lambda word: ("keyword", word))
rule("possession", "<powers>", lambda kinds: ("powers", kinds))
rule("possession", "(all|all other|their|its|his|her|) <quality>", lambda quality: (quality, None))
rule("possession", "<joined words>")

rule("possession", "all [other] <quality> and <quality>", lambda *qualities: ("qualities", qualities))
rule("possession", "<quote>", lambda text: ("quote", text[1:-1]))
series("possessions", "possession", "and")


def _possessing(how: Any, possessions: Parts) -> Parts | None:
    changes: list[Part] = []
    for kind, what in possessions:
        if kind == "keyword":
            changes.append(Keyword(what, how, things=SUBJECT))
        elif kind == "quote" and how == "gain":
            changes.append(GainPowers((Quoted(what),), things=SUBJECT))
        elif kind == "powers" and how != "gain":
            changes.append(LosePowers(what, things=SUBJECT))
        elif kind == "qualities" and how == "lose":
            changes += (Qualities(quality, None, how, things=SUBJECT) for quality in what)
        elif kind in ("name", "identity", "version", "affiliation", "trait") and (what or how != "gain"):
            changes.append(Qualities(kind, what, how, things=SUBJECT))
        else:
            return None
    return tuple(changes)


def _copying(printed: str | None, copied: Parts, source: Part) -> Parts:
    kinds = tuple(kind for what in copied if isinstance(what, tuple) for kind in what)
    return (CopyPowers(source, kinds, bool(printed), things=SUBJECT),)


def _also_chosen(first: Any, second: Any) -> Parts:
    return tuple(Qualities(quality, ThatWord(quality), things=SUBJECT) for quality in (first, second))


rule("copied", "<powers>")
series("all copied", "copied", "and")
rule("change", "(have|gain) <possessions>", lambda what: _possessing("gain", what))
rule("change", "lose <possessions>", lambda what: _possessing("lose", what))
rule("change", "[lose and] cannot (have|gain) <possessions>", lambda what: _possessing("forbid", what))
rule("change", "gain the {printed|} <all copied> of <things>", _copying)
rule(
    "change",
    "gain <possessor> {printed|} <all copied>",
    lambda of, printed, what: _copying(printed, what, of),
)
rule("change", "gain the chosen <quality> and <quality>", _also_chosen)
rule("change", "is Mutants", lambda: ())
rule("change", "is (not|non) unique", lambda: (_may(False, "be unique"),))
rule("change", "<entering>")
rule("entering", "(enter|come into) play exhausted", lambda: (Enters(things=SUBJECT),))
rule(
    "entering",
    "(enter|come into) play with <count> <counter> [on (it|him|her|them)] [for each <counted>]",
    lambda size, kind, count: (Enters(kind or "counter", times(size, count), things=SUBJECT),),
)
rule(
    "entering",
    "do not (enter|come into) play with a <counter>",
    lambda kind: (Enters(kind, -1, things=SUBJECT),),
)
table("count", {"a|a additional": 1})
rule("count", "<number>")

# Bans and permissions


def _may(allowed: bool, deed: Any, other: Part = None, condition: Part = None) -> Rule:
    return Rule(allowed, deed, other, things=SUBJECT, condition=condition)


def _ban(deed: Any, other: Part = None, condition: Part = None) -> Parts:
    return (_may(False, deed, other, condition),)


def _powers_used(kind: Part, source: Part) -> Phrase:
    source = Mention("it") if source == Mention("its") else source  # not the effect's own
    return replace(EFFECT, tests=(kind, *((Related("from", source),) if source else ())))


def _more_than(verb: str, size: Part, cards: Phrase) -> Parts:
    count = Times(Event("plays" if verb == "play" else "recruits", AFFECTED, as_cards(cards)))
    return _ban(verb, as_cards(cards), Compare(count, ">=", size))


def _banned_cards(verb: str, cards: Phrase, origin: Any) -> Parts:
    return _ban(verb, merged(as_cards(cards), having(In(origin)) if origin else None))


table(
    "ban",
    {
        "attack [again]": _ban("attack"),
        "team attack": _ban("team attack"),
        "attack directly": _ban("attack", PLAYER),
        "ready": _ban("ready"),
        "recover|be recovered": _ban("recover"),
        "be recovered or KO'd": _ban("recover") + _ban("be KO'd"),
        "cause breakthrough [endurance loss]": _ban("cause breakthrough"),
        "reinforce [other characters]": _ban("reinforce"),
        "(be|become) powered up": _ban("be powered-up"),
        "be equipped": _ban("wear"),
        "be targeted": _ban("be targeted"),
        "stun other characters": _ban("stun"),
        "move to a visible area": _ban("move to visible"),
        "draw cards": _ban("draw"),
        "gain endurance": _ban("gain endurance"),
        "gain the initiative": _ban("gain the initiative"),
        "take stun endurance loss": _ban("take stun loss"),
        "lose [the game]": _ban("lose"),
        "win the game": _ban("win"),
    },
)
rule("ban", "attack <any>", lambda other: _ban("attack", other))
rule("ban", "be {stunned|KO'd|attacked} [by <any>]", lambda fate, other: _ban(f"be {fate}", other))
rule(
    "ban", "be stunned by or KO'd by <any>", lambda other: _ban("be stunned", other) + _ban("be KO'd", other)
)
rule(
    "ban",
    "be stunned by or targeted by <any>",
    lambda other: _ban("be stunned", other) + _ban("be targeted", other),
)
rule("ban", "be targeted by <any>", lambda other: _ban("be targeted", other))
rule("ban", "be the target of <any>", lambda other: _ban("be targeted", other))
rule("ban", "{play|recruit|flip} [a] <description> [from (his|their|your) <zone>]", _banned_cards)
rule(
    "ban", "play the named card", lambda: _ban("play", replace(CARD, tests=(Has("name", ThatWord("name")),)))
)
rule("ban", "{play|recruit} more than <number> <description>", _more_than)
rule("ban", "use <used powers>", lambda powers: _ban("use", powers))
rule(
    "used powers",
    "[character] <effect kind> [character] power",
    lambda kind: _powers_used(kind, None),
    when=lambda w: "character" not in w,
)
rule("used powers", "(character <effect kind>) power", lambda kind: _powers_used(kind, CHARACTER))
rule("used powers", "<effect kind> character power", lambda kind: _powers_used(kind, CHARACTER))
rule("used powers", "<possessor> <effect kind> power", lambda source, kind: _powers_used(kind, source))
rule("used powers", "the <effect kind> power of <any>", _powers_used)
rule("bans", "<ban>")
rule("bans", "<ban> or <ban>", lambda first, second: first + second)
rule("change", "cannot <bans>")
rule("change", "do not exhaust to attack", lambda: _ban("exhaust to attack"))
rule(
    "change",
    "can attack only <any>",
    lambda other: _ban("attack", Phrase(tests=(Not(Related("being", other)),))),
)


def _attacking(other: Phrase, together: str | None) -> Parts | None:
    team = During("a team attack") if together else None
    kinds = [kind for kind in ("hidden", "protected") if Is(kind) in nodes(other.tests)]
    return tuple(_may(True, f"attack {kind}", other, team) for kind in kinds) or None


def _as_though(deeds: Parts, words: Part) -> Parts:
    return tuple(AsThough(deed, words, things=SUBJECT) for deed in deeds)


def _wearing(size: Part, what: Phrase) -> Parts:
    return (replace(_may(True, "wear", what), most=size),)


table("as if", {"flight": ("attack protected",), "range": ("attack from support",)})
table("as if", {"flight and range": ("attack protected", "attack from support")})
table("as if seen", {"visible": ("attack hidden",), "unprotected": ("attack protected",)})
table("as if seen", {"visible and unprotected": ("attack hidden", "attack protected")})
table("team deed", {deed: deed for deed in ("team attack", "reinforce", "be reinforced", "be targeted")})
series("team deeds", "team deed", "and")
rule("permission", "[{team}] attack <description>", lambda together, other: _attacking(other, together))
rule("permission", "attack [<player>] directly", lambda _: (_may(True, "attack directly"),))
rule(
    "permission",
    "attack as though (it|he|she|they) had <as if>",
    lambda deeds: tuple(_may(True, d) for d in deeds),
)
rule(
    "permission",
    "attack <things> as though (it|they) was <as if seen>",
    lambda other, deeds: tuple(_may(True, deed, other) for deed in deeds),
)
rule(
    "permission",
    "be attacked as though (it|he|she|they) was <as if seen>",
    lambda deeds: tuple(_may(True, deed.replace("attack", "be attacked")) for deed in deeds),
)
rule("permission", "be attacked by <any>", lambda other: (_may(True, "be attacked hidden", other),))
rule(
    "permission",
    "<team deeds> as though (it|he|she|they) had all affiliations",
    lambda d: _as_though(d, None),
)
rule(
    "permission",
    "<team deeds> as though (it|he|she|they) had <words>",
    lambda d, words: _as_though(d, words[1]),
)
rule("permission", "be equipped with <quantity> <description>", lambda count, what: _wearing(count[1], what))
rule("permission", "{play|recruit} <itself> from <zones>", lambda *parts: _from_elsewhere(*parts))
rule("permission", "{play|recruit} <things> [from <zones>]", lambda *parts: _from_elsewhere(*parts))
rule("permission", "look at the top card of your deck at any time", lambda: (_may(True, "see the top card"),))
rule("change", "can <permission>")
rule(
    "change",
    "play with the top card of (your|his|their) deck revealed",
    lambda: (_may(True, "show the top card"),),
)
rule("change", "(is considered to control|count as controlling) <name>", lambda name: _counts_as(name))
rule(
    "change",
    "do not take stun endurance loss from <reference> becoming stunned",
    lambda of: _ban("take stun loss", of),
)


def _from_elsewhere(verb: str, cards: Part, zones: Phrase | None) -> Parts | None:
    if isinstance(cards, Phrase) and not (cards.done or cards.zones or zones):
        return None
    other = zones and replace(CARD, zones=zones.zones, whose=zones.whose, tests=(Related("being", cards),))
    return (_may(True, verb, other or cards),)


def _counts_as(name: Any) -> Parts | None:
    return (
        (AsThough("control", Named((name.spelling,)), things=SUBJECT),) if "name" in name.qualities else None
    )


# Prices


def _pricing(
    payer: Part, size: Part, way: str, onto: Part, before: Any, count: Part, after: Any, floor: Any
) -> Any:
    amount = times(_signed("+" if way == "more" else "-", size), count)
    return _qualified((Price(amount, payer, onto, floor=floor or 0, things=SUBJECT),), before, after)


rule(
    "price",
    "cost [<player>] <number> {less|more} [to (play|recruit|flip)] [onto <any>] [<qualifiers>] "
    "[for each <counted> [<qualifiers>]] [, but no less than <number>]",
    _pricing,
)
rule(
    "price",
    "cost <number> to recruit [<qualifiers>]",
    lambda n, q: _qualified((Price(n, how="set", things=SUBJECT),), q),
)

# Predicates, and their subjects


def _unless_teamed(changes: Parts, qualifiers: Any) -> Parts | None:
    alone = tuple(replace(change, deed="attack alone") for change in changes if change.deed == "attack")
    return _qualified(alone, qualifiers) if len(alone) == len(changes) else None


def _zoned(changes: Parts, zones: Parts) -> Parts:
    return tuple(Lasts(replace(change, zones=zones)) for change in changes)


def _if(test: Part, changes: Parts) -> Parts:
    return tuple(
        replace(one, change=replace(one.change, condition=all_of(test, one.change.condition)))
        for one in changes
    )


rule("predicate", "[also|then|each] get <bonuses>")
rule("predicate", "[also|each] <change> [<qualifiers>]", _qualified)
rule(
    "predicate",
    "<keyword> [<qualifiers>]",
    lambda word, q: _qualified((Keyword(word, things=SUBJECT),), q),
    when=lambda w: w[0].islower(),
)
rule("predicate", "<price>")
rule("predicate", "cannot <bans> [<qualifiers>] unless (it|he|she|they) team attack", _unless_teamed)
rule(
    "predicate",
    "cannot <ban> <qualifiers> or <ban> <duration>",
    lambda a, q, b, until: _two_bans(a, q, b, until),
)
rule(
    "predicate",
    "cannot {play|recruit} <cores> <duration> <afters>",
    lambda v, c, until, a: _split_ban(v, c, until, a),
)
rule("predicate", "<change> in all zones", lambda changes: _zoned(changes, ANYWHERE))
rule(
    "predicate",
    "<change> [while] in {play or in|} your <zone choice>",
    lambda c, play, z: _zoned(c, (*z, "play") if play else z),
)
rule(
    "predicate",
    "[also] <change> [<qualifiers>] if <condition>",
    lambda c, q, test: _provided(_qualified(c, q), test),
)
rule(
    "predicate",
    "<change> [<qualifiers>] unless <condition>",
    lambda c, q, test: _provided(_qualified(c, q), Not(test)),
)
rule("predicate", "(have|gain) <keyword choice> [<qualifiers>]", lambda words, q: _one_keyword(words, q))
series("keyword choice", "keyword", "or")
rule(
    "predicate",
    ", (while|if) <being> , <predicate>",
    lambda test, parts: (While(_affected(test), None, parts),),
)


def _one_keyword(words: Parts, qualifiers: Any) -> Parts | None:
    options = [_qualified((Keyword(word, things=SUBJECT),), qualifiers) or () for word in words]
    return (Modes(tuple(map(Mode, words, options))),) if len(words) > 1 and all(options) else None


def _provided(changes: Parts | None, test: Part) -> Parts | None:
    return changes and (Provided(changes, test),)


def _two_bans(first: Parts, qualifiers: Parts, second: Parts, until: Any) -> Parts | None:
    parts = _qualified(first, qualifiers), _qualified(second, ((Lasts(None, until), None),))
    return parts[0] and parts[1] and parts[0] + parts[1]


def _split_ban(verb: str, core: Phrase, until: Any, after: Phrase) -> Parts | None:
    cards = described(core, after)
    return cards and _qualified(_banned_cards(verb, cards, None), ((Lasts(None, until), None),))


rule("predicates", "<predicate>")
rule("predicates", "<predicate> or <predicate>", _one_of, with_text=True)
rule("predicates", "<predicate> (and|, and|,) <predicates>", lambda first, rest: first + rest)


def _lasting(parts: Parts) -> list[Lasts]:
    found = []
    for part in parts:
        if isinstance(part, Lasts):
            found.append(part)
        elif isinstance(part, Modes):
            found += _lasting(tuple(one for mode in part.modes for one in mode.instructions))
        else:
            found += _lasting((*getattr(part, "usual", ()), *part.instructions))
    return found


def _filled(parts: Parts, spans: dict[int, Lasts]) -> Parts:
    def filled(part: Part) -> Part:
        if isinstance(part, Lasts):
            return spans[id(part)]
        if isinstance(part, Modes):
            return replace(part, modes=tuple(map(filled, part.modes)))
        usual = {"usual": _filled(part.usual, spans)} if isinstance(part, Instead) else {}
        return replace(part, instructions=_filled(part.instructions, spans), **usual)

    return tuple(map(filled, parts))


def about(subject: Part, predicates: Parts) -> Parts:
    """A predicate with no duration shares the next one's, or else the one's before it."""
    lasts = _lasting(predicates)
    if isinstance(subject, Phrase) and any(isinstance(one.change, Price) for one in lasts):
        subject = as_cards(subject)  # what has a price is not yet in play
    spans = {}
    for at, one in enumerate(lasts):
        like = next((other for other in (*lasts[at:], *lasts[:at][::-1]) if other.until), one)
        spans[id(one)] = replace(one, until=like.until, during=like.during)
    return (About(subject, sharing_a_while(_filled(predicates, spans))),)


def sharing_a_while(parts: Parts) -> Parts:
    """In a continuous power, a "while" at the end is said of all that has none of its own."""
    changes = [one for part in parts for one in (part.instructions if isinstance(part, About) else (part,))]
    if len(changes) < 2 or not all(isinstance(one, Lasts) and not one.until for one in changes):
        return parts
    *others, test = (one.change.condition for one in changes)
    stats = [one.change.stat for one in changes if isinstance(one.change, Bonus)]
    if len(set(stats)) < len(stats):  # "+1 DEF and an additional +2 DEF while attacking"
        return parts
    if not test or any(others) or (isinstance(parts[0], About) and AFFECTED in nodes(test)):
        return parts
    *first, last = parts
    if isinstance(last, About):
        return *(replace(one, instructions=_if(test, one.instructions)) for one in first), last
    return *_if(test, tuple(first)), last


def _crossing(things: Part, words: Part, qualifiers: Any = None) -> Parts | None:
    changes = _qualified((Qualities(words[0], words[1], "cross", things=SUBJECT),), qualifiers)
    return changes and about(things, changes)


def _set(things: Part, stat: Any, size: Part, qualifiers: Any) -> Parts | None:
    changes = _qualified((Bonus(stat, size, "set", things=SUBJECT),), qualifiers)
    return changes and about(things, changes)


def _set_both(things: Part, source: Part, printed: str | None, qualifiers: Any) -> Parts | None:
    bonuses = (
        Bonus(s, Value(s, source, printed=bool(printed)), "set", things=SUBJECT) for s in ("ATK", "DEF")
    )
    changes = _qualified(tuple(bonuses), qualifiers)
    return changes and about(things, changes)


def _player_rule(player: Part, changes: Parts, qualifiers: Any) -> Parts | None:
    lasting = _qualified(changes, qualifiers)
    return lasting and about(player, lasting)


def _next_card(whose: Part, cards: Phrase, prices: Parts) -> Parts:
    once = tuple(replace(one, change=replace(one.change, once=True, payer=whose)) for one in prices)
    return about(as_cards(cards), once)


def _recruited_later(core: Phrase, until: Any, after: Phrase | None, changes: Parts) -> Parts | None:
    things = merged(core, after, Phrase(whose=YOU), having(happened("is recruited", THIS)))
    return things and about(things, tuple(Lasts(change, until) for change in changes))


def _subjects(phrase: Phrase, cards: Phrase, after: Phrase | None) -> Part:
    parts: Parts = merged(phrase, after), merged(cards, after)
    return Both(parts) if all(parts) else None


_YOUR_CARDS = replace(CARD, zones=("hand", "deck", "pile"), whose=YOU, tests=(Typed("character"),))
_CROSSED = Both((replace(CHARACTER, whose=YOU), _YOUR_CARDS))
rule("subject", "<things>")
rule("subject", "<description> , as well as <description> , <afters>", _subjects)
rule("subject", "<player>")
rule("subject", "<player> and <things>", lambda *parts: Both(parts))
rule(
    "subject",
    "<description> , as well as <description> [,]",
    lambda things, cards: _subjects(things, cards, None),
)
rule("crossing", "(with|that have) (either|any) [of] <joined words>")
rule("crossed", "[is Mutants and] have (both|all) (of them|<quality>)", lambda _: True)
rule("modifier", "<subject> <predicates>", about)
rule("modifier", "(crossover|team up) <joined words> [<qualifiers>]", lambda w, q: _crossing(_CROSSED, w, q))
rule(
    "modifier",
    "<subject> <crossing> <crossed> [<qualifiers>]",
    lambda things, w, _, q: _crossing(things, w, q),
)
rule("modifier", "<possessor> <stat> become [equal to] <amount> [<qualifiers>]", _set)
rule(
    "modifier",
    "<possessor> ATK and DEF become equal to <possessor> {printed|} ATK and DEF [<qualifiers>]",
    _set_both,
)
rule(
    "modifier",
    "switch the ATK and DEF of <things> <qualifiers>",
    lambda things, q: _player_rule(things, (Bonus("ATK", how="switch", things=SUBJECT),), q),
)
rule(
    "modifier",
    "switch <possessor> ATK and DEF <qualifiers>",
    lambda things, q: _player_rule(things, (Bonus("ATK", how="switch", things=SUBJECT),), q),
)
rule(
    "modifier",
    "<used powers> cannot be used [<qualifiers>]",
    lambda of, q: _player_rule(PLAYERS, _ban("use", of), q),
)
rule(
    "modifier",
    "<description> cannot be played [<qualifiers>]",
    lambda cards, q: _player_rule(PLAYERS, _ban("play", as_cards(cards)), q),
)
rule(
    "modifier",
    "play with the top card of your deck revealed",
    lambda: _player_rule(YOU, (_may(True, "show the top card"),), None),
)
rule("modifier", "you may <permission> [<qualifiers>]", lambda changes, q: _player_rule(YOU, changes, q))
rule("modifier", "<whose> next <cores> <price>", _next_card)
rule("modifier", "[each] <cores> you recruit <duration> [<afters>] <entering>", _recruited_later)
rule(
    "modifier",
    "<player> pay <number> more to play <description> [<qualifiers>]",
    lambda payer, size, cards, q: _player_rule(as_cards(cards), (Price(size, payer, things=SUBJECT),), q),
)
rule(
    "modifier",
    "revealed <description> <predicates>",
    lambda cards, ps: about(cards, ps) if cards.zones == ("row",) else None,
)
