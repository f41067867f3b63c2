"""Modifiers given as a word, and effects given by card and power.

Positions are typed so, and version 1 stored them so. Each is turned into what the rules hold.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from tablejudge.core.errors import quote
from tablejudge.core.positions import require
from tablejudge.games.vs.interface.resuming import Progress, remaining_steps
from tablejudge.games.vs.language import meaning
from tablejudge.games.vs.language.keywords import BUILT_IN, BY_HAND, RETURN_FROM_EVASION, TARGET
from tablejudge.games.vs.language.meaning import (
    OPPONENT,
    SELF,
    Bonus,
    Borrowed,
    Bound,
    Choose,
    ChooseWords,
    Deed,
    Done,
    During,
    Fits,
    In,
    Is,
    Keyword,
    Power,
    Rule,
    Trigger,
    all_of,
    nodes,
)
from tablejudge.games.vs.language.reading import by_hand
from tablejudge.games.vs.language.words import Stopped
from tablejudge.games.vs.model.cards import Card
from tablejudge.games.vs.model.orders import BOOST
from tablejudge.games.vs.model.state import (
    PLAYERS,
    SEATS,
    Count,
    Last,
    Lasting,
    Link,
    LinkKind,
    Number,
    Piece,
    Side,
    State,
)
from tablejudge.games.vs.rules.board.scope import as_card
from tablejudge.games.vs.rules.changes import links, zones
from tablejudge.games.vs.rules.effects.chain import SETTLE
from tablejudge.games.vs.rules.objections import with_consent
from tablejudge.games.vs.rules.stack import usual_stack
from tablejudge.games.vs.rules.step import Step

Refs: TypeAlias = Annotated[
    tuple[Count | Annotated[str, Meta(max_length=1_500)], ...], Meta(max_length=1_000)
]
"""Ids, seats, or the keys of cards outside play."""
_KEYWORDS = ("flight", "range", "reinforcement", "evasion", "loyalty", "concealed", "cosmic", "unique")
_OF_PLAYERS = ("plays", "recruits", "flips", "gains endurance", "loses endurance", "starts")
_BANS: dict[str, Deed] = {
    "cannot attack": "attack",
    "cannot be attacked": "be attacked",
    "cannot be stunned": "be stunned",
    "cannot be KO'd": "be KO'd",
    "cannot be KO'd during the recovery phase": "be KO'd",
    "cannot be targeted": "be targeted",
    "cannot recover": "recover",
    "cannot ready": "ready",
    "cannot cause breakthrough": "cause breakthrough",
    "non unique": "be unique",
}


class Modifier(Struct, frozen=True, forbid_unknown_fields=True):
    """`word` is "ATK", "DEF", a keyword, a ban, "evading", or "borrowed" from the side in `amount`."""

    piece: Count
    word: Annotated[str, Meta(max_length=60)]
    amount: Number = 0
    until: Literal["", "attack", "turn", "source"] = "turn"
    source: Count = 0
    card: Annotated[str, Meta(max_length=1_500)] = ""


class NamedEffect(Progress, kw_only=True):
    """`power` counts a card's payment powers and triggers from 0. For "do", 1 means that it needs consent."""

    side: Side
    kind: LinkKind | Literal["return"]
    card: Annotated[str, Meta(max_length=1_500)] = ""
    source: Count = 0
    power: Count = 0
    id: Count = 0
    targets: Annotated[tuple[Refs, ...], Meta(max_length=100)] = ()
    it: Refs = ()
    it_zone: Literal["play", "hand", "pile", "deck", "removed"] = "play"
    it_side: Side = 0
    it_last: tuple[Count, Count, Count] | None = None
    """If "it" has left play, its last ATK, DEF and cost."""
    host: Count = 0
    did: bool = True
    held: bool = False
    """Whether the card itself is on the chain."""
    boosted: bool = False
    last: tuple[Count, Count] = (0, 0)
    """The source's ATK and DEF as it left play."""
    text: Annotated[str, Meta(max_length=400)] = ""


def lasting(modifier: Modifier, side: int, shown: Sequence[Iterable[str]], manual: bool) -> Lasting:
    """`side` controls the piece. Whose modifier it is, is told from the cards that each side has `shown`.

    One from a `manual` source stands for its continuous power, so it needs that text to be active.
    """
    word, source = modifier.word, Bound(f"#{modifier.source}")
    having = [one for one in (0, 1) if modifier.card in shown[one]]
    link = Link(having[0] if len(having) == 1 else side ^ (modifier.amount < 0), "power", modifier.card)
    if word == "evading":
        evasion: Any = BUILT_IN["evade"].effect[0]
        return Lasting(evasion.ability, Link(side, "power", modifier.card, modifier.piece))
    change: meaning.Change
    if word in ("ATK", "DEF"):
        change = Bonus("ATK" if word == "ATK" else "DEF", modifier.amount)
    elif word in _BANS:
        change = Rule(False, _BANS[word], condition=During("recovery") if "phase" in word else None)
    elif word == "borrowed":
        require(modifier.amount in (0, 1), "a character is borrowed from side 0 or side 1")
        change = Borrowed(modifier.amount)
    else:
        require(word in _KEYWORDS, f"there is no modifier called {quote(word)}")
        change = Keyword(word)
    if modifier.until != "source":
        return Lasting(change, link, modifier.until or "game", modifier.piece)
    if word != "borrowed":
        works = Fits(source, Is("active" if manual else "public"))
        change = replace(change, condition=all_of(change.condition, works))
    return Lasting(change, link, "game", modifier.piece, during=Fits(source, In("play")))


def add_modifiers(state: State, modifiers: Iterable[Modifier]) -> None:
    pieces, added = state.pieces, []
    shown = [
        {*player.fielded, *player.pile, *(p.card for p in pieces.values() if p.side == side and not p.down)}
        for side, player in enumerate(state.players)
    ]
    for one in modifiers:
        require(one.piece in pieces and (one.source in pieces or not one.source), "a modifier is on nothing")
        manual = bool(one.source) and state.cards[pieces[one.source].card].manual
        state.clock += 1
        added.append(replace(lasting(one, pieces[one.piece].side, shown, manual), since=state.clock))
    state.lasting += tuple(added)


def numbered_powers(card: Card) -> list[Power | Trigger]:
    """Where a line is unread, the numbers cannot be trusted."""
    return [] if card.manual else [one for one in card.text.abilities if isinstance(one, Power | Trigger)]


def note_history(piece: Piece, card: Card, used: Sequence[int | str], chosen: Sequence[str]) -> None:
    """A number that names no limited power is taken to mean all of them."""
    numbers = {one for one in used if isinstance(one, int)}
    powers = enumerate(numbered_powers(card) if numbers else ())
    limited = {at: power.text for at, power in powers if isinstance(power, Power) and power.uses}
    spent = [text for at, text in limited.items() if at in numbers or numbers - limited.keys()]
    piece.used = (*(one for one in used if isinstance(one, str)), *spent)
    if chosen and not piece.memory:
        names = (n.name for n in nodes((card.text.play, card.abilities)) if isinstance(n, ChooseWords))
        piece.memory = {next(names, "affiliation"): tuple(chosen)}


def add_effect(state: State, named: NamedEffect, decider: int, waiting: bool = False) -> None:
    """With the steps that it has left. If its text does not fit what it has done, it is finished by hand."""
    kind = "trigger" if named.kind == "return" else named.kind
    link = Link(named.side, kind, named.card, named.source, id=named.id, stage=named.stage, text=named.text)
    ability = _ability(state, named)
    if isinstance(ability, Trigger):
        link.kind = "trigger"
    power = ability.power if isinstance(ability, Trigger) else ability
    _find_source(state, link, named)
    steps = None
    if (
        power
        and power != BY_HAND
        and (link.kind == "trigger" if waiting else _aim(state, link, power, named))
    ):
        link.effect = None if kind in BUILT_IN else power
        rest = [] if waiting else remaining_steps(link, power, named, decider)
        if rest is not None:
            steps = rest
            _recall(state, link, ability, named, steps)
    if steps is None:
        steps = _leave_to_hand(link, named, power)
    (state.waiting if waiting else state.chain).append(link)
    if steps and not waiting:
        require(state.period not in ("set-up", "wrap-up"), f"no effect is played in the {state.period}")
        state.steps = (state.steps or [*usual_stack(state, "", state.priority), SETTLE]) + steps


def _ability(state: State, named: NamedEffect) -> Power | Trigger | None:
    card = state.cards[named.card]
    if named.kind == "do":
        power = replace(BY_HAND, choices=())
        with suppress(Stopped):
            power = by_hand(named.text, state.cards.vocabulary)
        return with_consent(power) if named.power else power
    if named.kind in ("power", "trigger"):
        return next(iter(numbered_powers(card)[named.power :]), None)
    if named.kind == "recruit":
        require(card.kind in ("character", "equipment"), f"{card.title} cannot be recruited")
        return card.ways.get(BOOST * named.boosted, card.ways[0])
    if named.kind == "play":
        return None if card.manual or card.kind in ("character", "equipment") else card.ways[0]
    return RETURN_FROM_EVASION if named.kind == "return" else BUILT_IN.get(named.kind)


def _find_source(state: State, link: Link, named: NamedEffect) -> None:
    side, card = link.side, state.cards[link.card]
    if named.held:
        held = zones.follow(state, as_card(link.card, side, "chain"))
        held.boosted, held.memory, link.source = named.boosted, {"origin": ("hand",)}, held.id
        link.bound = {"followed": (held.id,)} | ({"boost": (1,)} if named.boosted else {})
    elif source := state.pieces.get(link.source):
        link.bound = source.memory
    elif link.source:
        gone = state.outside[link.source] = as_card(link.card, side, "gone", link.source)
        if card.kind == "character":
            gone.kind, gone.last = "character", Last(*named.last, 0, tuple(sorted(card.words["affiliation"])))
        if named.it == (link.card,) and named.it_zone != "play":
            gone.zone, gone.owner, link.bound = named.it_zone, named.it_side, {"followed": (gone.id,)}
    elif link.card:
        link.zone = "pile"


def _aim(state: State, link: Link, power: Power, named: NamedEffect) -> bool:
    """Give the link its targets, and say whether they are such as the power asks for."""
    if link.kind == "reinforce":
        links.bind(link, TARGET.name, [ref for refs in named.targets for ref in refs if isinstance(ref, int)])
        return True
    choices = [one for one in power.choices if isinstance(one, Choose)]
    choosing = link.stage == "targets"
    if len(choices) != len(power.choices) or len(named.targets) > len(choices):
        return False
    if len(named.targets) != (named.at + 1 if choosing else len(choices)):
        return False
    on_chain = {other.id for other in state.chain}
    for at, (refs, choose) in enumerate(zip(named.targets, choices, strict=False)):
        zone, unfinished = (*getattr(choose.things, "zones", ()), "play")[0], choosing and at == named.at
        if not (isinstance(choose.least, int) and isinstance(choose.most, int)):
            return False
        least = 0 if unfinished or link.stage == "resolving" else choose.least
        if not least <= len(refs) <= choose.most - unfinished:
            return False
        ids = []
        for ref in refs:
            if isinstance(ref, int) != (zone in ("play", "chain")):
                return False
            if ref in (state.pieces if zone == "chain" else on_chain) or (zone == "players") != (
                ref in SEATS
            ):
                return False
            if ref in SEATS:
                ids.append(PLAYERS[SEATS.index(ref)].id)
            else:
                side = link.side ^ (getattr(choose.things, "whose", None) == OPPONENT)
                ids.append(ref if isinstance(ref, int) else zones.follow(state, as_card(ref, side, zone)).id)
        links.bind(link, choose.name, ids)
    return True


def _recall(state: State, link: Link, ability: Any, named: NamedEffect, steps: list[Step]) -> None:
    """Whatever is still to be done speaks of only one earlier thing, "it", besides the source and targets."""
    power = links.power_of(link)
    ahead: tuple[Any, ...] = () if link.stage == "resolving" else power.effect
    ahead += tuple(getattr(step, name) for step in steps for name in step.__struct_fields__)
    parts = list(nodes(ahead))
    known = {getattr(node, "name", "") for node in parts if not isinstance(node, Bound | Done)}
    earlier = {getattr(node, "name", "") for node in nodes(power) if not isinstance(node, Bound | Done)}
    it = _it(state, named)
    for node in parts:
        if isinstance(node, Done) and node.name not in {*known, *link.bound}:
            links.bind(link, node.name, (1,) * (named.did or node.name.startswith("may")))
    for name in dict.fromkeys(node.name for node in parts if isinstance(node, Bound)):
        if isinstance(ability, Trigger) and name.startswith(f"{ability.name} "):
            own = getattr(ability.events[0], name.split()[-1], None) == SELF
            player = name.endswith("subject") and ability.events[0].happens in _OF_PLAYERS
            links.bind(link, name, (link.source,) if own else (PLAYERS[named.it_side].id,) if player else it)
        elif name.startswith("target"):
            gone = not any(ref in state.pieces or int(ref) < 0 for ref in link.bound.get(name, ()))
            if gone and link.stage == "resolving" and named.it_last:
                links.bind(link, name, it)
        elif name.removeprefix("all ") in earlier - known and not name.startswith("each"):
            worn = any(getattr(node, "onto", None) == Bound(name) for node in parts)
            links.bind(link, name, (named.host,) if worn else it)
    question: Any = getattr(steps[-1], "choose", None) if steps else None
    if named.picks and isinstance(question, ChooseWords):
        memory = state.pieces[link.source].memory if link.source in state.pieces else {}
        links.bind(link, question.name, memory.get(question.name, ())[-named.picks :])
    elif named.picks and question and getattr(question.then, "verb", question.then) in ("reveal", None):
        links.bind(link, question.name, it)


def _it(state: State, named: NamedEffect) -> list[int]:
    """The last values are those of all that have gone, added up, so the first of them has them."""
    ids, last = [], named.it_last
    for ref in named.it:
        if ref in state.pieces or ref in state.outside or ref in SEATS or (isinstance(ref, int) and not last):
            ids.append(ref if isinstance(ref, int) else PLAYERS[SEATS.index(ref)].id)
            continue
        if isinstance(ref, str):
            zone = "gone" if named.it_zone == "play" else named.it_zone
            card = zones.follow(state, as_card(ref, named.it_side, zone))
            card.down = False
        elif last:  # which card it was is not known
            key = f"A character | character | cost {last[2]} | {last[0]}/{last[1]}"
            card = state.outside[ref] = as_card(key, named.it_side, "gone", ref)
        if last and state.cards[card.card].kind == "character":
            teams = tuple(sorted(state.cards[card.card].words["affiliation"]))
            card.kind, card.last, last = "character", Last(last[0], last[1], 0, teams), (0, 0, 0)
        ids.append(card.id)
    return ids


def _leave_to_hand(link: Link, named: NamedEffect, power: Power | None) -> list[Step]:
    """It keeps its place, its card and its targets in play, and its controller does what is left of it."""
    aimed = tuple(ref for refs in named.targets for ref in refs if isinstance(ref, int))
    link.bound = {name: refs for name, refs in link.bound.items() if not name.startswith("target")}
    links.bind(link, TARGET.name, aimed)
    if link.kind == "recruit" and power:
        require(link.stage == "costs" and len(aimed) == len(power.choices), "a recruit lacks its targets")
        link.effect = power
        return remaining_steps(link, replace(power, costs=BY_HAND.effect), Progress("costs"), link.side) or []
    link.kind = link.kind if link.kind in ("play", "do") else "manual"
    link.effect = None if link.kind == "manual" else BY_HAND
    link.stage = "targets" if link.stage == "costs" else link.stage
    return remaining_steps(link, BY_HAND, Progress(link.stage), link.side) or []
