"""The chain: playing an effect, paying for it, putting triggers on it, and resolving (VS-08 to VS-14)."""

from collections.abc import Iterator

from tablejudge.core.errors import either
from tablejudge.core.events import Seat
from tablejudge.games.vs.language.keywords import TARGET
from tablejudge.games.vs.language.meaning import ACTIVATE, Choose, If, Instructions, Modes
from tablejudge.games.vs.model.cues import Announced
from tablejudge.games.vs.model.names import effect_name, named, say
from tablejudge.games.vs.model.orders import Order
from tablejudge.games.vs.model.state import NAMES, NOBODY, PLAYERS, SEATS, Link, Piece, State
from tablejudge.games.vs.rules import written
from tablejudge.games.vs.rules.board.active import texts
from tablejudge.games.vs.rules.board.scope import Scope, as_effect, find, source_of
from tablejudge.games.vs.rules.board.values import permitted, prices
from tablejudge.games.vs.rules.changes import links, moving, zones
from tablejudge.games.vs.rules.changes.links import power_of
from tablejudge.games.vs.rules.changes.triggers import fire, remember, use_up
from tablejudge.games.vs.rules.effects import flow, loops, modifiers, moves, players, possible, verbs
from tablejudge.games.vs.rules.effects.running import do
from tablejudge.games.vs.rules.objections import Allow
from tablejudge.games.vs.rules.step import Step, _Question

INSTRUCTIONS = (flow, modifiers, moves, players, verbs)
"""Importing these tells `running.Do` what each instruction does."""
_PLAYED = {
    "power-up": "CR-47",
    "reinforce": "CR-46",
    "evade": "CR-52",
    "recruit": "VS-09",
    "manual": "VS-H10",
}


def play(state: State, link: Link, more_costs: Instructions = ()) -> None:
    """Its choices come first, and then its costs (VS-13, VS-H16)."""
    power = power_of(link)
    links.push(state, link)
    state.steps.append(Played(link.id))
    do(state, power.costs + more_costs)
    state.steps.append(Announce())
    do(state, power.choices)


class Settle(Step, frozen=True):
    """Lies under each change. Waiting triggers are chained before anyone gets priority (VS-19)."""

    def run(self, state: State) -> None:
        state.menus = [None, None]
        if state.lasting:
            modifiers.end_what_has_lapsed(state)
        if state.written and (accept := written.question(state)):
            state.steps += self, accept
        elif state.waiting:
            if len(state.chain) >= loops.MOST_PENDING and loops.is_endless(state):
                return  # triggers can set each other off as they go on the chain
            state.steps.append(self)
            if len(own := _next_triggers(state)) > 1:
                state.steps.append(OrderTriggers(state.waiting[own[0]].side))
            else:
                play(state, state.waiting.pop(own[0]))
        else:
            _tidy(state)


SETTLE = Settle()


def _tidy(state: State) -> None:
    if state.outside and not state.chain:
        zones.forget_unused(state)
    active = (state.texts or texts(state)).active
    if "show the top card" in active or "see the top card" in active:
        for player in PLAYERS:
            if permitted(state, player, "show the top card") or permitted(state, player, "see the top card"):
                zones.uncover(state, player.side, 1)
    if "powers" in active:
        state.texts = None


class OrderTriggers(_Question, frozen=True):
    rules = ("CR-33",)
    asking = "order"

    def prompt(self, state: State, seat: Seat) -> str:
        return "Several of your powers triggered. Choose the one to chain first: it will resolve last."

    def options(self, state: State, seat: Seat) -> list[Order]:
        return [Order("trigger", number=at + 1) for at in _next_triggers(state)]

    def label(self, state: State, order: Order) -> str:
        link = state.waiting[order.number - 1]
        return f"{state.cards[link.card].short}: {power_of(link).text}"

    def apply(self, state: State, seat: Seat, order: Order) -> None:
        play(state, state.waiting.pop(order.number - 1))


def _next_triggers(state: State) -> list[int]:
    """The primary player's go on first, in the order that they choose (CR-33). Twins need no choice."""
    side = state.primary if any(link.side == state.primary for link in state.waiting) else state.primary ^ 1
    unlike: dict[object, int] = {}
    for at, link in enumerate(state.waiting):
        if link.side == side:
            unlike.setdefault((link.card, power_of(link).text), at)
    return list(unlike.values())


class Announce(Step, frozen=True):
    """Between an effect's choices and its costs."""

    told: bool = False

    def run(self, state: State) -> None:
        link = state.chain[-1]
        if state.log and not self.told and link.kind != "flip":
            _announce(state, link)
        link.stage = "costs"
        if state.written and (accept := written.question(state)):
            state.steps += Announce(told=True), accept
        elif state.by_hand and power_of(link).costs:
            state.steps.append(Allow(state.by_hand.side ^ 1))


def _announce(state: State, link: Link) -> None:
    power, targets = power_of(link), link.targets
    at = f", targeting {either([named(state, ref) for ref in targets], 'and')}" if targets else ""
    who, card = NAMES[link.side], state.cards[link.card]
    if link.kind in ("play", "recruit"):
        boost, manual = (
            " with boost" * bool(getattr(source_of(state, link), "boosted", False)),
            " It is a manual card." * card.manual,
        )
        line = f"{who} {link.kind}s {card.title}{boost}{at}.{manual}"
    elif link.kind == "trigger":
        line = f"{who}'s {card.short} triggers{at}: {power.text}"
    elif link.kind == "power":
        line = f"{who} uses {named(state, link.source) if link.source > 0 else card.title}{at}: {power.text}"
    else:
        line = f"{who} plays the {effect_name(state, link)}{at}."
    rule = "VS-19" if link.kind == "trigger" else _PLAYED.get(link.kind, "VS-08")
    cue = Announced(SEATS[link.side], card.title, link.kind, max(0, link.source))
    say(state, line, rule, link.id, link.source, *targets, cue=cue)


class Played(links.EndOfStage, frozen=True):
    """Everything is chosen and paid."""

    def run(self, state: State) -> None:
        link = state.chain[-1]
        link.stage, player, source = "ready", (PLAYERS[link.side],), source_of(state, link)
        links.keep(state, link)
        if link.kind == "flip" and source:
            state.chain.pop()  # a flip does not use the chain (VS-16)
            return flipped(state, source)
        if link.kind in ("play", "recruit") and source:
            _use_up_prices(state, link, source)
            fire(state, "plays" if link.kind == "play" else "recruits", player, (source,))
        elif link.kind in ("power", "evade") and source:
            if ACTIVATE in power_of(link).costs:
                remember(state, "is used", (source,))
            fire(state, "is used", (source,), (as_effect(link),))
            remember(state, "uses", player, () if source.down else (source,))
            fire(state, "uses", player, (source,))
        if link.bound and "when is targeted" in (state.texts or texts(state)).active:
            fire(
                state,
                "is targeted",
                [p for ref in link.targets if (p := find(state, ref))],
                (as_effect(link),),
            )
        if link.kind == "reinforce" and source:
            fire(state, "reinforces", (source,), Scope(state, link).named(TARGET.name))


def flipped(state: State, location: Piece) -> None:
    if location.zone == "play":
        if not (state.written and written.due(state)):
            moving.apply_uniqueness(state, location, location.side)
        fire(state, "flips", (PLAYERS[location.side],), (location,))


def _use_up_prices(state: State, link: Link, card: Piece) -> None:
    for one in (state.texts or texts(state)).active.get("price", ()):
        if prices(state, one, card, link.side):
            use_up(state, one)


def resolve_newest(state: State) -> None:
    """After both players have passed (VS-10). So a response resolves first (VS-12)."""
    state.forced += 2
    if state.forced < loops.WATCHED_FROM or not loops.is_endless(state):
        state.steps += SETTLE, Resolve()


class Resolve(Step, frozen=True):
    """It resolves even if its source has been stunned or has left play (VS-14, VS-15)."""

    def run(self, state: State) -> None:
        link = state.chain[-1]
        state.priority, state.acted = state.primary, NOBODY  # VS-11
        if link.bound and link.targets and not _check_targets(state, link):
            return links.negate(state, link, "because no target is still legal", "CR-31")
        link.stage = "resolving"
        if state.log and link.kind not in ("draw", "recruit"):
            say(
                state,
                f"{NAMES[link.side]}'s {effect_name(state, link)} resolves.",
                "VS-10",
                link.id,
                link.source,
            )
        state.steps.append(Resolved(link.id))
        do(state, power_of(link).effect)


def _check_targets(state: State, link: Link) -> bool:
    """Drop those that are no longer legal, and say whether any is left (CR-31)."""
    power, at = power_of(link), Scope(state, link)
    for choose in target_choices(power.choices + power.costs):
        if choose.name in link.bound:
            legal = [piece.id for piece in at.named(choose.name) if possible.is_legal(choose, piece, at)]
            links.bind(link, choose.name, legal)
    return bool(link.targets)


def target_choices(instructions: Instructions) -> Iterator[Choose]:
    for one in instructions:
        if isinstance(one, Choose) and one.target:
            yield one
        elif isinstance(one, If):
            yield from target_choices(one.then)
        elif isinstance(one, Modes):
            yield from (choose for mode in one.modes for choose in target_choices(mode.instructions))


class Resolved(links.EndOfStage, frozen=True):
    def run(self, state: State) -> None:
        link = state.chain[-1]
        links.keep(state, link)
        links.remove(state, link)
