"""Orders as text. A thing in play is "#7" or its name; "at", "with" and "paying" all mean "; choose"."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import get_args

from tablejudge.core.errors import Ambiguous, BadInput, Refusal, Unreadable, either, quote
from tablejudge.core.lists import fold
from tablejudge.core.notation import resolve_name, split_order
from tablejudge.games.vs.language.reading import by_hand
from tablejudge.games.vs.language.words import Stopped
from tablejudge.games.vs.model.names import named
from tablejudge.games.vs.model.orders import BOOST, OTHER_COST, Order, Ref, Verb
from tablejudge.games.vs.model.pack import DIAMOND, tidy, title_of
from tablejudge.games.vs.model.state import SEATS, State
from tablejudge.games.vs.rules.legality import payments
from tablejudge.games.vs.rules.step import asks, legal_orders, options
from tablejudge.games.vs.rules.written import Accept, definable

MOST_STEPS, MOST_BY_HAND = 40, 400
_BARE = ("pass", "done", "yes", "keep", "mulligan", "first", "second", "accept", "refuse", "object")
ALONE: dict[str, Verb] = {verb: verb for verb in get_args(Verb) if verb in _BARE}
ALONE |= {"legal": "pass", "no": "done", "nobody": "done"}
VERBS: dict[str, Verb] = {fold(verb): verb for verb in get_args(Verb) if verb not in _BARE}
VERBS |= {"activate": "use", "recover": "choose", "at": "choose", "with": "choose", "paying": "choose"}
_JOINT = re.compile(r"\s(?=(?:at|with|paying)\s)", re.I)
_FROM = re.compile(r"(.+?)\s+from\s+((?:red|blue) (?:hand|deck|pile|removed))", re.I)
_TAILS = {
    **dict.fromkeys(
        ("recruit", "play"),
        re.compile(r"(.+?)(\s+(?:for\s+its\s+)?other\s+cost)?(\s+(?:with\s+)?boost(?:ed)?)?", re.I),
    ),
    "use": re.compile(r"(.+?)\s+power\s*([0-9]{1,2})", re.I),
    "move": re.compile(r"(.+?)\s+(?:to\s+)?(front|support)\s*([0-9]{1,3})", re.I),
}


def spell(state: State, order: Order) -> str:
    verb, ref = order.verb, order.ref
    if verb == "do":
        return f"do {order.word}"
    if verb in ("trigger", "define"):
        return f"{verb} {order.word or order.number}"
    text = f"{verb} {f'#{ref}' if isinstance(ref, int) else title_of(ref)}" if ref else verb
    if verb == "move":
        return f"{text} {order.word} {order.number}"
    if verb == "use":
        return f"{text} power {order.number + 1}" if _powers(state, ref) > 1 else text
    ways = " other cost" * bool(order.number & OTHER_COST) + " boost" * bool(order.number & BOOST)
    return f"{text}{ways}{f' from {order.word}' if order.word else ''}"


def _powers(state: State, ref: Ref) -> int:
    """How many it has. A manual card has one more, for what is carried out by hand."""
    piece = state.pieces.get(ref) if isinstance(ref, int) else None
    if isinstance(ref, int) and not piece:
        return 0
    card = state.cards[piece.card if piece else str(ref)]
    return len(payments(state, piece) if piece else card.index.payments) + card.manual


def read(state: State, side: int, text: str, after: Callable[[State, Order], State | None]) -> list[Order]:
    """`after` checks a step and gives the state after it, or None if chance or a secret decides that."""
    if text in ALONE:
        return [Order(ALONE[text])]
    steps: list[Order] = []
    now: State | None = state
    free = re.match(r"\s*(do|define)\s", text, re.I)
    parts = [text.strip()] if free else split_order(" ".join(text.split()), ";")
    parts.reverse()
    while parts:
        if steps:
            now = after(now, steps[-1]) if now and len(steps) < MOST_STEPS else None
        if not now or now.decider != side:
            until = "your card is accepted" if now and asks(now, Accept) else "you have seen what happens"
            raise Unreadable(f"{quote(parts[-1])} must wait until {until}; send it on its own")
        step, rest = _first_step(now, side, parts.pop())
        steps.append(step)
        parts += [rest] if rest else []
    if not steps:
        raise _unreadable(state, text)
    return steps


def _first_step(state: State, side: int, text: str) -> tuple[Order, str]:
    """A card's name may hold "at" or "with", so the longest beginning that is a step is the step."""
    cuts = [joint.start() for joint in _JOINT.finditer(text)][:MOST_STEPS]
    if not cuts or re.match(r"(do|define)\s", text, re.I):
        return _step(state, side, text), ""
    for cut in (len(text), *reversed(cuts[1:])):
        with suppress(Unreadable):
            return _step(state, side, text[:cut]), text[cut + 1 :]
    return _step(state, side, text[: cuts[0]]), text[cuts[0] + 1 :]


def _step(state: State, side: int, text: str) -> Order:
    word, _, rest = re.sub(r"^power up\b", "power-up", " ".join(text.split()), flags=re.I).partition(" ")
    word = fold(word)
    if not rest and word in ALONE:
        return Order(ALONE[word])
    if rest and word in ("do", "define"):
        return _by_hand(state, rest) if word == "do" else _definition(state, side, rest)
    verb = VERBS.get(word)
    if not verb or not rest:
        raise _unreadable(state, text)
    if verb == "trigger" and re.fullmatch(r"[0-9]{1,4}", rest):
        return Order(verb, number=int(rest))
    where = ""
    if len(rest) < 300 and (origin := _FROM.fullmatch(rest)):
        rest, where = origin[1], origin[2].lower()
    tail = _TAILS[verb].fullmatch(rest) if verb in _TAILS and len(rest) < 300 else None
    ref = _find(state, side, verb, tail[1] if tail else rest)
    if verb == "move":
        if not tail:
            raise Unreadable('a move names the place too: "move #3 support 1"')
        return Order(verb, ref, int(tail[3]), tail[2].lower())
    if verb == "use":
        piece = state.pieces.get(ref) if isinstance(ref, int) else None
        if not tail and (not piece or piece.side == side) and (count := _powers(state, ref)) > 1:
            name = f"#{ref}" if piece else title_of(str(ref))
            raise Ambiguous(f'{named(state, ref)} has {count} powers; say which, as in "use {name} power 1"')
        return Order(verb, ref, max(0, int(tail[2]) - 1) if tail else 0)
    if not where:
        places = {order.word for order in options(state) if (order.verb, order.ref) == (verb, ref)}
        if len(places - {""}) > 1:
            raise Ambiguous(f'say where {named(state, ref)} is, as in "from {max(places)}"')
        where = min(places, default="")
    return Order(verb, ref, (bool(tail[2]) * OTHER_COST + bool(tail[3]) * BOOST) if tail else 0, where)


def _find(state: State, side: int, verb: Verb, name: str) -> Ref:
    """Among the legal things first, then among all the player can see, so that a refusal can say why."""
    found = re.fullmatch(r"[^#]*#\s?([0-9]{1,6})", name)
    if found and not _JOINT.search(name) and name not in state.cards.pack.cards:  # a title may end in "#1"
        return int(found[1])
    wanted = fold(name)
    if verb == "choose" and wanted in ("player", "opponent", "me", *SEATS):
        return wanted if wanted in SEATS else SEATS[side ^ (wanted != "me")]
    offered = [
        order.ref
        for order in (legal_orders(state) if verb in ("use", "choose") else options(state))
        if order.verb == verb
    ]
    seen = [p for p in state.pieces.values() if p.side == side or not p.down]
    own: list[Ref] = [p.id for p in seen if p.side == side and (p.down or verb not in ("play", "flip"))]
    hand: list[Ref] = [*state.players[side].hand]
    near = hand + own if verb in ("resource", "recruit", "play", "power-up") else own + hand
    for refs in (offered, near, [p.id for p in seen]):
        if matches := _called(state, side, refs, wanted):
            in_hand = [ref for ref in matches if isinstance(ref, str)]
            if len(in_hand) == 1 and (verb not in ("choose", "use") or fold(title_of(in_hand[0])) == wanted):
                return in_hand[0]
            offered_one = resolve_name(name, matches, partial(named, state)) if refs is offered else None
            return offered_one or matches[0]
    raise Unreadable(f"you can see nothing called {quote(name)} to {verb}")


def _called(state: State, side: int, refs: Iterable[Ref], wanted: str) -> Sequence[Ref]:
    titles = {ref: _title(state, side, ref) for ref in refs}
    exact = [ref for ref, title in titles.items() if title and fold(title) == wanted]
    return exact or [ref for ref, title in titles.items() if title and wanted in _short_names(title)]


def _title(state: State, side: int, ref: Ref) -> str:
    if isinstance(ref, str):
        return title_of(ref)
    if piece := state.pieces.get(ref):
        return title_of(piece.card) if piece.side == side or not piece.down else ""
    return next((title_of(link.card) for link in state.chain if link.id == ref), "")


def _short_names(title: str) -> set[str]:
    name, _, version = tidy(title).partition(",")
    return {fold(part + end) for part in (name, *name.split(DIAMOND)) for end in ("", version)}


def _by_hand(state: State, text: str) -> Order:
    if len(text) > MOST_BY_HAND or not text.isprintable():
        raise Unreadable(f"an action by hand is one line of at most {MOST_BY_HAND} characters")
    try:
        by_hand(text, state.cards.vocabulary)
    except Stopped as stop:
        raise Unreadable(
            f'the referee cannot read past {quote(stop.word)}; try "do stun #4" or "do draw a card"'
        ) from None
    return Order("do", word=text)


def _definition(state: State, side: int, text: str) -> Order:
    name, *details = text.split("|")
    blanks = [key for key in definable(state, side) if fold(title_of(key)) == fold(name)]
    if not blanks:
        which = "that lacks its stats, or has stats of yours that are not yet accepted"
        raise Refusal("VS-H10", f"you hold no card called {quote(name.strip())} {which}")
    given = [] if state.cards[blanks[0]].kind else blanks[0].split("|")[1:]
    try:
        key = state.cards.titles.key(title_of(blanks[0]), given + details)
    except BadInput as error:
        raise Unreadable(str(error)) from None
    if missing := state.cards[key].printed.missing():
        raise Unreadable(f'it still needs its {either(missing, "and")}, as in "| character | cost 3 | 4/3"')
    return Order("define", blanks[0], word=key)


def _unreadable(state: State, text: str) -> Unreadable:
    some = [quote(spell(state, order)) for order in options(state)[:6]]
    return Unreadable(f"{quote(text)} is not an order; try {either(some)}")
