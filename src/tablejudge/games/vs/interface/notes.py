"""What is affecting an object, and where each thing comes from."""

from msgspec.structs import replace

from tablejudge.games.vs.language.english import LASTS, predicate
from tablejudge.games.vs.language.meaning import PLUS, Bonus, Change, Qualities
from tablejudge.games.vs.model.state import NAMES, Active, Piece, State
from tablejudge.games.vs.rules.board.active import covers, texts
from tablejudge.games.vs.rules.board.scope import Scope, size
from tablejudge.games.vs.rules.board.values import teams_of


def notes(state: State, piece: Piece) -> list[str]:
    found = [
        f"chosen: {word}" for name, words in piece.memory.items() for word in words if _is_word(name, word)
    ]
    if piece.kind != "character":
        return found
    crossed = False
    for _, actives in sorted(texts(state).active.items()):
        for one in actives:
            if isinstance(one.ability, Change) and (at := covers(state, one, piece)):
                crosses = isinstance(one.ability, Qualities) and one.ability.how == "cross"
                crossed |= crosses
                found += [] if crosses else [_note(state, one, at)]
    if plus := piece.counters.count(PLUS):
        found.append(f"+{plus} ATK and +{plus} DEF from counters")
    joined = teams_of(state, piece) - state.cards[piece.card].words["affiliation"] if crossed else ()
    found += [f"also {team}, from a team-up" for team in sorted(joined)]
    return found + [f"hunted by {NAMES[side]}" for side in (0, 1) if state.players[side].hunted == piece.id]


def _is_word(name: str, value: int | str) -> bool:
    return isinstance(value, str) and name != "origin"


def _note(state: State, one: Active, at: Scope) -> str:
    change, lasting = one.ability, one.lasting
    if isinstance(change, Bonus):
        change = replace(change, amount=size(change.amount, at))
    what = predicate(replace(change, condition=None)).removeprefix("gets ").removeprefix("has ")
    source = f"from {state.cards[one.link.card].short}" if one.link.card else "by hand"
    lasts = LASTS[lasting.until] if lasting and not lasting.during else "while its source lasts"
    return f"{what} {source}, {lasts}"
