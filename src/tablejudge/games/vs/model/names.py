"""What the log and the screen call things."""

from tablejudge.games.vs.language.keywords import RETURN_FROM_EVASION
from tablejudge.games.vs.model.cues import Cue
from tablejudge.games.vs.model.orders import Ref
from tablejudge.games.vs.model.state import NAMES, PLAYERS, SEATS, Link, State


def named(state: State, ref: Ref) -> str:
    """As the log says it."""
    if isinstance(ref, str):
        return ref.title() if ref in SEATS else ref.partition(" |")[0]
    if piece := state.pieces.get(ref):
        return f"{'face-down resource' if piece.down else state.cards[piece.card].short} #{ref}"
    if piece := state.outside.get(ref):
        return "a card" if piece.down else state.cards[piece.card].title
    if ref in (PLAYERS[0].id, PLAYERS[1].id):
        return NAMES[ref == PLAYERS[1].id]
    link = next((link for link in state.chain if link.id == ref), None)
    return f"{NAMES[link.side]}'s {effect_name(state, link)}" if link else f"#{ref}"


def effect_name(state: State, link: Link) -> str:
    short = state.cards[link.card].short if link.card else ""
    if link.effect == RETURN_FROM_EVASION:
        return f"return of {short} from evasion"
    return {
        "draw": "draw for the turn",
        "do": "action by hand",
        "play": short,
        "recruit": f"recruit of {short}",
        "power-up": f"power-up of {short}",
        "reinforce": f"reinforcement by {short}",
        "evade": f"evasion of {short}",
        "flip": f"flip of {short}",
    }.get(link.kind, f"effect of {short}")


def say(state: State, text: str, rule: str, *about: Ref, cue: Cue | None = None) -> None:
    """Tell everyone. Of the things that the line is `about`, those in play or on the chain have ids."""
    assert state.log
    state.log.say(text, rule, cue, about=[f"#{ref}" for ref in about if isinstance(ref, int) and ref > 0])
