"""What is affecting an object, and where each thing comes from."""

from msgspec import Struct
from msgspec.structs import replace

from tablejudge.games.vs.language.english import LASTS, predicate
from tablejudge.games.vs.language.keywords import RETURN_FROM_EVASION
from tablejudge.games.vs.language.meaning import PLUS, Bonus, Borrowed, Change, Qualities, Stat
from tablejudge.games.vs.model.state import NAMES, Active, Piece, State
from tablejudge.games.vs.rules.board.active import covers, texts
from tablejudge.games.vs.rules.board.scope import Scope, size
from tablejudge.games.vs.rules.board.values import has, printed, teams_of

_GRANTED = ("flight", "range", "reinforcement", "evasion", "invulnerability")


class Term(Struct, frozen=True, forbid_unknown_fields=True):
    """One of the parts of an ATK or a DEF. A `value` that is a number is added to those before it."""

    label: str
    value: int | str
    rule: str


def terms(state: State, piece: Piece, name: Stat) -> list[Term]:
    """Oldest first, as they are applied (VL-64). A value that nothing modifies has none."""
    plus = piece.counters.count(PLUS)
    found = [Term("+1/+1 counters", plus, "VL-64")] if plus else []
    for one in texts(state).active.get(name, ()):
        if at := covers(state, one, piece):
            amount = size(one.ability.amount, at)
            words = "ATK and DEF switch" if one.ability.how == "switch" else f"becomes {amount}"
            value = amount if one.ability.how == "add" else words
            label = _source(state, one).removeprefix("from ")
            found.append(Term(label[0].upper() + label[1:], value, "VL-61" if one.lasting else "VL-63"))
    return found and [Term("Printed", str(printed(state, piece, name)), "VL-64"), *found]


def keywords(state: State, piece: Piece) -> list[str]:
    """Those that it has now."""
    return sorted(word for word in {*state.cards[piece.card].keywords, *_GRANTED} if has(state, piece, word))


def notes(state: State, piece: Piece) -> list[str]:
    found = [f"chosen: {word}" for word in chosen_words(piece)]
    if piece.kind != "character":
        return found
    for left in state.lasting:
        evades = left.link.source == piece.id and getattr(left.ability, "power", None) == RETURN_FROM_EVASION
        if evades or (left.piece == piece.id and isinstance(left.ability, Borrowed)):
            source = _source(state, Active(left.ability, left.link, left.since, lasting=left))
            found.append(f"{'evading' if evades else 'borrowed'} {source}")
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
    shown = (state.cards[p.card].words["affiliation"] for p in state.pieces.values() if not p.down)
    joined = frozenset().union(*shown).intersection(joined) if joined else ()
    found += [f"also {team}, from a team-up" for team in sorted(joined)]
    return found + [f"hunted by {NAMES[side]}" for side in (0, 1) if state.players[side].hunted == piece.id]


def chosen_words(piece: Piece) -> list[str]:
    chosen = (words for name, words in piece.memory.items() if name != "origin")
    return [word for words in chosen for word in words if isinstance(word, str)]


def _note(state: State, one: Active, at: Scope) -> str:
    change = one.ability
    if isinstance(change, Bonus):
        change = replace(change, amount=size(change.amount, at))
    what = predicate(replace(change, condition=None)).removeprefix("gets ").removeprefix("has ")
    return f"{what} {_source(state, one)}"


def _source(state: State, one: Active) -> str:
    lasting = one.lasting
    source = f"from {state.cards[one.link.card].short}" if one.link.card else "by hand"
    lasts = LASTS[lasting.until] if lasting and not lasting.during else "while its source lasts"
    return f"{source}, {lasts}"
