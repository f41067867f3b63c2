"""Effects coming onto the chain and leaving it, and the names that they give to things."""

from collections.abc import Iterable

from tablejudge.games.vs.language.keywords import BUILT_IN
from tablejudge.games.vs.language.meaning import Power
from tablejudge.games.vs.model.cues import Negated
from tablejudge.games.vs.model.names import effect_name, say
from tablejudge.games.vs.model.state import NAMES, Count, Link, Piece, State
from tablejudge.games.vs.rules.changes import moving
from tablejudge.games.vs.rules.step import Step


class EndOfStage(Step, frozen=True):
    """Lies under the steps of the effect with this id, while that is being played or is resolving."""

    abstract = True
    link: Count


def power_of(link: Link) -> Power:
    return link.effect or BUILT_IN[link.kind]


def push(state: State, link: Link) -> None:
    link.id = state.next_id
    state.next_id += 1
    state.chain.append(link)


_NUMBERS = ("number", "x", "endurance", "point", "card ", "removecounters")
"""How the binder's names for amounts begin. Any other name holds ids or words."""


def bind(link: Link, name: str, values: Iterable[int | str], more: bool = False) -> None:
    if name:
        link.bound = {**link.bound, name: (*(link.bound.get(name, ()) if more else ()), *values)}


def note_shortfall(link: Link, name: str, short: bool) -> None:
    """ "If you do" asks for all of an instruction (VS-H15)."""
    if short or f"part of {name}" in link.bound:
        bind(link, f"part of {name}", ("done",) * short)


def rebind(link: Link, old: int, new: int) -> None:
    """An effect that brings a card into play goes on speaking of the object that it has become."""
    link.bound = {
        name: refs
        if name.startswith(_NUMBERS) or name.endswith("amount")
        else tuple(new if ref == old else ref for ref in refs)
        for name, refs in link.bound.items()
    }
    link.source = new if link.source == old else link.source


def held_card(state: State, link: Link) -> Piece | None:
    """The card itself, if it has come onto the chain with its effect."""
    card = state.outside.get(link.source)
    return card if card and card.zone == "chain" and link.kind in ("play", "recruit", "power") else None


def keep(state: State, link: Link) -> None:
    """Its source remembers what its other powers will ask about."""
    keeps = link.effect.keeps if link.effect else ()
    if keeps and (source := state.pieces.get(link.source) or state.outside.get(link.source)):
        memory = dict(source.memory)
        for name in (*keeps, "followed"):
            earlier = memory.get(name, ()) if name.startswith(("all ", "move", "followed")) else ()
            if latest := [link.bound[one] for one in (name, name.removeprefix("all ")) if one in link.bound]:
                memory[name] = tuple(dict.fromkeys(sum(latest, earlier)))
        source.memory, state.texts = memory, None


def drop_steps(state: State, link: Link) -> None:
    ends = [at for at, step in enumerate(state.steps) if isinstance(step, EndOfStage)]
    for at, after in zip(ends, [*ends[1:], None], strict=False):
        if state.steps[at].link == link.id:
            del state.steps[at:after]
            return


def remove(state: State, link: Link) -> None:
    """A card that came to the chain ends in the KO'd pile (CR-23), but a substitute goes back (VL-24)."""
    if state.chain[-1] is link:
        state.chain.pop()
    else:
        state.chain = [other for other in state.chain if other is not link]
    if state.outside and (card := held_card(state, link)):
        moving.send(state, [card], "hand" if link.kind == "power" else "pile")


def negate(state: State, link: Link, why: str, rule: str) -> None:
    if state.log:
        line = f"{NAMES[link.side]}'s {effect_name(state, link)} is negated {why}."
        say(state, line, rule, link.id, link.source, cue=Negated(effect_name(state, link)))
    drop_steps(state, link)
    remove(state, link)
