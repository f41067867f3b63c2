"""What an effect leaves behind: continuous modifiers and delayed triggers (VL-60 to VL-62, VL-68)."""

from typing import Any, cast

from msgspec.structs import replace

from tablejudge.games.vs.language.english import LASTS, predicate
from tablejudge.games.vs.language.meaning import (
    SELF,
    Apply,
    AsThough,
    Bonus,
    Borrowed,
    Both,
    Bound,
    Change,
    CopyPowers,
    Enters,
    Every,
    GainPowers,
    Named,
    Price,
    Qualities,
    Rule,
    Things,
)
from tablejudge.games.vs.model.names import named, say
from tablejudge.games.vs.model.state import LIMIT, Lasting, Link, Piece, State
from tablejudge.games.vs.rules.board.active import copied
from tablejudge.games.vs.rules.board.places import is_attack_on
from tablejudge.games.vs.rules.board.scope import Scope, holds, select, size, words
from tablejudge.games.vs.rules.changes import objects
from tablejudge.games.vs.rules.effects.running import PERFORM


def _apply(apply: Apply, at: Scope) -> None:
    state, link, ability = at.state, at.link, apply.ability
    if (apply.until == "attack" and not is_attack_on(state)) or (
        apply.during and not holds(apply.during, at)
    ):
        return
    state.clock, state.texts = state.clock + 1, None
    view = Link(link.side, "power", link.card, link.source, None, link.bound)
    if not (isinstance(ability, Change) and _fixes_its_objects(ability)):
        if isinstance(ability, Price | Enters):
            ability = replace(ability, amount=size(ability.amount, at))
        state.lasting += (Lasting(ability, view, apply.until, 0, state.clock, apply.during),)
        if state.log and link.kind == "evade":
            say(state, f"{named(state, link.source)} has evading this turn.", "", link.source)
        return
    pieces = [
        piece for piece in select(ability.things, at) if piece.id in state.pieces or piece.kind == "player"
    ]
    settled = [(piece, _settled(ability, piece, Scope(state, link, piece))) for piece in pieces]
    for piece, change in settled:
        if isinstance(change, Borrowed) and piece.side == link.side:
            continue
        needs_names = change.condition or apply.during or getattr(change, "other", None)
        _add(
            state,
            Lasting(
                change,
                view if needs_names else replace(view, bound={}),
                apply.until,
                piece.id,
                state.clock,
                apply.during,
            ),
        )
        if isinstance(change, Borrowed):
            objects.change_control(state, piece, link.side)
        elif state.log:
            name, lasts = (
                named(state, piece.id),
                "while its source lasts" if apply.during else LASTS[apply.until],
            )
            say(state, f"{name[0].upper()}{name[1:]} {predicate(change)} {lasts}.", "", piece.id)
    state.texts = None


def _fixes_its_objects(change: Change) -> bool:
    """One that changes a quality stays on what it found (VL-61). Others cover later ones (VL-02, VL-62)."""
    if isinstance(change, Price | Enters) or getattr(change, "how", "") == "cross":
        return False
    if isinstance(change.things, Bound):
        return True
    of_a_quality = not isinstance(change, Rule | AsThough) and getattr(change, "word", "") != "reinforcement"
    return of_a_quality and _is_in_play(change.things)


def _is_in_play(things: Things) -> bool:
    if isinstance(things, Both):
        return all(map(_is_in_play, things.parts))
    return not isinstance(things, Every) or things.zones == ("play",) or bool(things.among)


def _settled(change: Change, piece: Piece, at: Scope) -> Any:
    """Its amount, words and powers are those of the moment at which it resolves."""
    change = replace(change, things=SELF)
    if isinstance(change, Bonus):
        return replace(change, amount=size(change.amount, at))
    if isinstance(change, Qualities) and change.words:
        return replace(change, words=Named(tuple(sorted(words(change.words, at)))))
    if isinstance(change, CopyPowers):
        return GainPowers(tuple(copied(change, at)), condition=change.condition)
    return replace(change, side=piece.side) if isinstance(change, Borrowed) else change


def _add(state: State, new: Lasting) -> None:
    """Repeats add up, so that a long combination does not slow every look at the table."""
    change: Any = new.ability
    if isinstance(change, Bonus) and change.how == "add":
        for at in reversed(range(len(state.lasting))):
            old = state.lasting[at]
            if old.piece != new.piece or not isinstance(old.ability, Bonus):
                continue
            if old.ability.how != "add":
                break
            if replace(old, ability=replace(old.ability, amount=change.amount), since=new.since) == new:
                total = max(-LIMIT, min(LIMIT, cast(int, old.ability.amount) + cast(int, change.amount)))
                state.lasting = (*state.lasting[:at], *state.lasting[at + 1 :])
                new = replace(new, ability=replace(change, amount=total))
                break
    elif not isinstance(change, GainPowers | Borrowed | Bonus):
        state.lasting = tuple(old for old in state.lasting if replace(old, since=new.since) != new)
    state.lasting += (new,)


def end_what_has_lapsed(state: State) -> None:
    if ended := [
        one for one in state.lasting if one.during and not holds(one.during, Scope(state, one.link))
    ]:
        objects.end(state, ended)


PERFORM[Apply] = _apply
