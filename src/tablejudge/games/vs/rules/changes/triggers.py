"""Events: the turn's history, and the powers that they set off (VS-49, VS-52, VL-03, VL-68)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tablejudge.games.vs.language.meaning import Event, Happens, Power, Things, Time
from tablejudge.games.vs.model.state import Active, Bindings, Link, Past, Piece, State
from tablejudge.games.vs.rules.board.active import texts
from tablejudge.games.vs.rules.board.places import is_attack_on
from tablejudge.games.vs.rules.board.scope import Scope, fits, holds, source_of
from tablejudge.games.vs.rules.changes import zones

_REMEMBERED = frozenset(
    (
        *("enters play", "is recruited", "attacks", "team attacks", "defends", "enters combat", "is stunned"),
        *(
            "is KO'd",
            "is powered-up",
            "is exhausted",
            "causes breakthrough",
            "leaves play",
            "flips",
            "discards",
            "plays",
            "recruits",
            "substitutes",
            "begins an attack",
        ),
    )
)
_LONGEST_HISTORY = 300
_MOVES = frozenset(("leaves play", "enters the pile", "is KO'd", "discards", "rallies", "plays", "recruits"))
"""What these trigger can follow the card to where it has gone."""


def remember(state: State, happens: Happens, subjects: Sequence[Piece], others: Sequence[Piece] = ()) -> None:
    attack = state.attacks if is_attack_on(state) else 0
    for piece in subjects:
        if not piece.down:
            mark = piece.id, piece.card, piece.side
            seen = [(other.id, other.card, other.side) for other in others if other.kind != "effect"]
            new = [Past(happens, attack, mark, other) for other in seen] or [Past(happens, attack, mark)]
            state.history = (*state.history[-_LONGEST_HISTORY:], *new)


def fire(
    state: State,
    happens: Happens,
    subjects: Sequence[Piece],
    others: Sequence[Piece] = (),
    amount: int = 0,
    time: Time | None = None,
) -> None:
    """What triggers waits until a player is about to get priority."""
    if happens in _REMEMBERED:
        remember(state, happens, subjects, others)
    topic = f"when {time} starts" if time else f"when {happens}"
    found: Sequence[Active] = (state.texts or texts(state)).active.get(topic, ())
    if happens in _MOVES:
        found = [*found, *_own_triggers(state, topic, (*subjects, *others))]
    for active in found:
        trigger = active.ability
        for event in trigger.events:
            if event.happens == happens and event.time == time:
                for bound in matches(state, active, event, subjects, others, amount):
                    _set_off(state, active, bound)
                    if trigger.once:
                        break


def _own_triggers(state: State, topic: str, pieces: Sequence[Piece]) -> Iterator[Active]:
    """Those of a card about its own coming or going, which work even if its text is not active."""
    for piece in pieces:
        if piece.card and not (piece.down and piece.kind == "resource"):
            for its_topic, trigger, _ in state.cards[piece.card].index.own:
                if its_topic == topic:
                    yield Active(
                        trigger, Link(piece.side, "trigger", piece.card, piece.id, None, piece.memory), 0
                    )


def _groups(
    pieces: Sequence[Piece], things: Things | None, together: int, at: Scope
) -> list[Sequence[Piece]]:
    if not things:
        return [pieces]
    fitting = [piece for piece in pieces if fits(piece, things, at)]
    return [fitting] * (len(fitting) >= together) if together else [(piece,) for piece in fitting]


def matches(
    state: State,
    active: Active,
    event: Event,
    subjects: Sequence[Piece],
    others: Sequence[Piece],
    amount: int,
) -> Iterator[Bindings]:
    """What the ability would know of the event, once for each time that it applies."""
    ability, at = active.ability, Scope(state, active.link)
    if amount < event.least:
        return
    for subject in _groups(subjects, event.subject, event.together, at):
        ids: tuple[int | str, ...] = tuple(piece.id for piece in subject)
        known = {**active.link.bound, f"{ability.name} subject": ids}
        for other in _groups(
            others, event.other, event.others_together, Scope(state, replace(active.link, bound=known))
        ):
            seen = tuple(piece.id for piece in other) if event.other else ()
            bound = {**known, f"{ability.name} other": seen, f"{ability.name} amount": (amount,)}
            if event.happens in _MOVES:
                bound["followed"] = (*bound.get("followed", ()), *ids, *(piece.id for piece in other))
            then = Scope(state, replace(active.link, bound=bound))
            if all(holds(test, then) for test in (event.condition, ability.condition) if test):
                yield bound


def mark_of(state: State, power: Power) -> str:
    """What a piece's `used` has for each use of a power that is limited."""
    when = {"phase": f" ({state.period})", "attack": f" (attack {state.attacks})"}
    return power.text + when.get(power.per, "")


def use_up(state: State, active: Active) -> None:
    if active.lasting and active.ability.once:
        state.lasting, state.texts = tuple(one for one in state.lasting if one is not active.lasting), None


def _set_off(state: State, active: Active, bound: Bindings) -> None:
    power, source = active.ability.power, source_of(state, active.link)
    if power.uses and source:
        if source.used.count(mark := mark_of(state, power)) >= power.uses:
            return
        source.used += (mark,)
    number = zones.follow(state, source).id if source else active.link.source
    state.waiting.append(Link(active.link.side, "trigger", active.link.card, number, power, bound))
    use_up(state, active)
