"""What can be chosen and paid. Options, refusals and instructions all ask here (CR-30, CR-31)."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, islice
from typing import Any, TypeAlias

from tablejudge.games.vs.language.meaning import (
    GROUP,
    MANY,
    PLAIN,
    Act,
    AllOf,
    Bound,
    Choose,
    ChooseNumber,
    ChooseWords,
    Endurance,
    If,
    Instruction,
    Instructions,
    May,
    Modes,
    Move,
    Points,
    RemoveCounters,
    Repeat,
    Require,
    Typed,
    Uncover,
    Verb,
)
from tablejudge.games.vs.model.state import PLAYERS, Link, Piece, State
from tablejudge.games.vs.rules.board.active import texts
from tablejudge.games.vs.rules.board.places import attacking, characters, defending, is_attack_on
from tablejudge.games.vs.rules.board.scope import (
    Scope,
    as_card,
    as_effect,
    each,
    fits,
    holds,
    passes,
    select,
    sides,
    size,
    source_of,
    words,
)
from tablejudge.games.vs.rules.board.totals import total_of, within
from tablejudge.games.vs.rules.board.values import forbidden
from tablejudge.games.vs.rules.changes import moving, objects, zones

Spent: TypeAlias = tuple[tuple[str, Piece], ...]
"""What the earlier parts of a cost would use, and how."""
_MOST_TRIED, _EARLY, _MOST_X = 20, 4, 99
_STAYS = ("reveal", "look at", "exhaust", "counter")
_ON_THE_TABLE = ("play", "front", "support", "position", "hidden", "visible")


def causes(at: Scope) -> list[Piece]:
    """What stuns or KOs by an effect: the effect, and the character whose power it is. A cost has none."""
    if at.link.stage != "resolving":
        return []
    source = at.state.pieces.get(at.link.source)
    return [as_effect(at.link), *([source] if source and source.kind == "character" else [])]


def _fights(at: Scope, piece: Piece) -> bool:
    return attacking(at.state, piece) or defending(at.state, piece)


def _can_join(at: Scope, piece: Piece, attackers: bool) -> bool:
    state = at.state
    ready = is_attack_on(state) and piece.kind == "character" and piece.zone == "play" and not piece.stunned
    return ready and (piece.side == state.primary) == attackers and not _fights(at, piece)


_CAN: dict[Verb, Callable[[Scope, Piece], object]] = {
    "stun": lambda at, piece: objects.can_be_stunned(at.state, piece, *causes(at)),
    "KO": lambda at, piece: moving.can_be_knocked_out(at.state, piece, *causes(at)),
    "replace": lambda at, piece: (
        piece.kind == "resource" and moving.can_be_knocked_out(at.state, piece, *causes(at))
    ),
    "exhaust": lambda _, piece: piece.zone == "play" and not piece.exhausted,
    "ready": lambda at, piece: objects.can_ready(at.state, piece),
    "recover": lambda at, piece: objects.can_recover(at.state, piece),
    "negate": lambda at, piece: (
        piece.kind == "effect" and "Epic" not in at.state.cards[piece.card].words["version"]
    ),  # VL-38
    "power-up": lambda at, piece: _fights(at, piece) and not forbidden(at.state, piece, "be powered-up"),
    "discard": lambda _, piece: piece.zone == "hand",
    "turn face down": lambda _, piece: piece.kind == "resource" and piece.zone == "play" and not piece.down,
    "turn face up": lambda _, piece: piece.kind == "resource" and piece.zone == "play" and piece.down,
    "remove from the attack": _fights,
    "make an attacker": lambda at, piece: _can_join(at, piece, attackers=True),
    "make the defender": lambda at, piece: _can_join(at, piece, attackers=False),
    "hunt": lambda _, piece: piece.zone == "play",
    "win": lambda at, player: not forbidden(at.state, player, "win"),
    "lose": lambda at, player: not forbidden(at.state, player, "lose"),
    "give the initiative": lambda at, player: not forbidden(at.state, player, "gain the initiative"),
}


def able(instruction: Instruction, piece: Piece, at: Scope) -> bool:
    """Whether the instruction could be done to the piece."""
    if not zones.is_there(at.state, piece, at.link):
        return False
    if isinstance(instruction, Act):
        can = _CAN.get(instruction.verb)
        return not can or bool(can(at, piece))
    if isinstance(instruction, RemoveCounters):
        count = piece.counters_of(instruction.kind)
        paying = at.link.stage != "resolving" or at.trial is not None
        least = size(instruction.amount or 0, at) if paying else 1
        return within(at.state, total_of(piece, "counters"), count, least)
    return _can_move(instruction, piece, at) if isinstance(instruction, Move) else piece.id in at.state.pieces


def lacking_stats(instruction: Instruction | None, pieces: Sequence[Piece], state: State) -> list[Piece]:
    """The cards that the instruction would put into play, if only they had their stats (VS-H10)."""
    enters = isinstance(instruction, Move) and instruction.to in (*_ON_THE_TABLE, "worn")
    return [piece for piece in pieces if piece.card and not state.cards[piece.card].kind] if enters else []


def wearers(state: State, gear: Piece, side: int) -> list[Piece]:
    return [piece for piece in characters(state, side) if moving.can_wear(state, piece, gear)]


def _can_move(move: Move, piece: Piece, at: Scope) -> bool:
    state, kind = at.state, at.state.cards[piece.card].kind if piece.card else ""
    if piece.kind in ("player", "effect"):
        return False
    if move.to == "worn":
        onto = select(move.onto, at) if move.onto else ()
        chosen_later = not onto and isinstance(move.onto, Bound) and move.onto.name not in at.link.bound
        return kind == "equipment" and (
            chosen_later or any(moving.can_wear(state, one, piece) for one in onto)
        )
    if move.to not in _ON_THE_TABLE:
        return True
    if piece.kind == "resource" and piece.zone == "play" and move.enters == "taken":
        return True
    if piece.kind == "character" and piece.zone == "play":
        return move.to != "visible" or not forbidden(state, piece, "move to visible")
    if (kind == "equipment" and piece.kind != "equipment") or (kind == "equipment" and piece.zone != "play"):
        return move.to == "play" and bool(wearers(state, piece, side_for(move, piece, at)))
    return kind == "character"


def side_for(move: Move, piece: Piece, at: Scope) -> int:
    usual = piece.side if piece.zone == "play" else piece.owner
    return next(iter(sides(move.whose, at)), usual) if move.whose else usual


def candidates(choose: Choose, at: Scope, picked: Sequence[Piece] = ()) -> list[Piece]:
    """What could be picked next. Each copy of a card is there once."""
    state = at.state
    at.targeting = choose.target and "be targeted as though" in (state.texts or texts(state)).active
    pool = list(select(choose.things, at))
    at.targeting = False
    for piece in picked:
        _take_out(pool, piece)
    if choose.target and "be targeted" in (state.texts or texts(state)).active:
        effect = as_effect(at.link)
        pool = [piece for piece in pool if not forbidden(state, piece, "be targeted", effect)]
    if then := choose.then:
        if isinstance(then, Move) and then.onto == Bound(choose.name):
            gear = select(then.things, at)
            pool = [piece for piece in pool if any(moving.can_wear(state, piece, one) for one in gear)]
        else:
            pool = [piece for piece in pool if able(then, piece, at)]
    if choose.limit:
        pool = [piece for piece in pool if holds(choose.limit, at.supposing(GROUP.name, [*picked, piece]))]
    return pool


def is_legal(choose: Choose, target: Piece, at: Scope) -> bool:
    """Whether a target could still be chosen."""
    return zones.is_there(at.state, target, at.link) and any(
        _is_same(target, one) for one in candidates(choose, at)
    )


def _is_same(piece: Piece, other: Piece) -> bool:
    if piece.id and other.id:
        return piece.id == other.id
    return (piece.card, piece.owner, piece.zone) == (other.card, other.owner, other.zone)


def _take_out(pool: list[Piece], piece: Piece) -> None:
    twins = [at for at, other in enumerate(pool) if _is_same(piece, other)]
    if twins:
        del pool[next((at for at in twins if pool[at].id == piece.id), twins[0])]


def is_enough(choose: Choose, picked: Sequence[Piece], at: Scope) -> bool:
    reached = not choose.goal or holds(choose.goal, at.supposing(GROUP.name, picked))
    return reached and len(picked) >= size(choose.least, at)


def can_complete(
    choose: Choose, picked: Sequence[Piece], rest: Instructions, at: Scope, spent: Spent = ()
) -> bool:
    """Whether the choice can be finished from what is picked so far, so that the rest can be done too."""
    if (
        choose.least == 1
        and not (picked or choose.limit or choose.goal)
        and _stands_alone(choose, rest, spent)
    ):
        return (bool(choose.then) or feasible(rest, at, spent)) and _has_a_candidate(choose, at)
    pool, how = candidates(choose, at, picked), _use(choose.then)
    for used, piece in spent if choose.then else ():
        if used not in _STAYS or (used == how and how != "counter"):
            _take_out(pool, piece)
    missing = max(0, size(choose.least, at) - len(picked))
    if len(pool) < missing:
        return False
    if choose.goal:
        pool = [] if is_enough(choose, picked, at) else pool
        return is_enough(choose, [*picked, *pool], at) and feasible(
            rest, at.supposing(choose.name, [*picked, *pool]), spent
        )
    if not (rest or (choose.limit and missing > 1)):
        return True
    is_early = len(spent) + len(at.trial or ()) < _EARLY  # or the tries would multiply without end
    for more in islice(combinations(pool, missing), _MOST_TRIED if is_early or not rest else 1):
        group = [*picked, *more]
        fitting = missing < 2 or not choose.limit or holds(choose.limit, at.supposing(GROUP.name, group))
        if fitting and feasible(rest, at.supposing(choose.name, group), spent):
            return True
    return False


def _stands_alone(choose: Choose, rest: Instructions, spent: Spent) -> bool:
    """Whether it makes no difference to the other choices and costs which thing is chosen."""
    if choose.then:
        return not spent and len(rest) == 1 and rest[0] is choose.then
    return choose.target and not any(
        isinstance(one, Choose | If | Modes) and getattr(one, "target", True) for one in rest
    )


def _has_a_candidate(choose: Choose, at: Scope) -> bool:
    active = (at.state.texts or texts(at.state)).active
    if "be targeted" in active or "be targeted as though" in active or isinstance(choose.then, Move):
        return bool(candidates(choose, at))
    return any(not choose.then or able(choose.then, piece, at) for piece in each(choose.things, at))


def _use(instruction: Instruction | None) -> str:
    return "counter" if isinstance(instruction, RemoveCounters) else getattr(instruction, "verb", "move")


def word_options(choose: ChooseWords, at: Scope) -> list[str]:
    cards = at.state.cards
    if choose.among:
        return sorted(words(choose.among, at))
    if choose.quality == "type":
        return ["character", "equipment", "location", "plot twist"]
    tests = choose.test.tests if isinstance(choose.test, AllOf) else (choose.test,) if choose.test else ()
    if not tests:
        return cards.vocabulary.all(choose.quality)
    names = cards.names_by_title  # only a name is chosen by a test, and a type needs no card's text read
    for test in tests:
        if isinstance(test, Typed):
            names = {key: name for key, name in names.items() if cards.pack.cards[key].type == test.type}
        else:
            names = {
                k: name for k, name in names.items() if passes(as_card(k, at.link.side, "gone"), test, at)
            }
    return sorted({*names.values()})


def number_options(choose: ChooseNumber, rest: Instructions, at: Scope, spent: Spent = ()) -> Iterator[int]:
    """Those that can be paid for. With nothing to bound it, a number stops at the dearest card's cost."""
    least, most, misses = size(choose.least, at), size(choose.most, at), 0
    prices = tuple(one for one in rest if isinstance(one, Points | Endurance | Require))
    for number in range(least, min(most, _MOST_X) + 1):
        if feasible(rest, at.supposing(choose.name, (number,)), spent):
            yield number
        elif (misses := misses + 1) > 12 or not feasible(prices, at.supposing(choose.name, (number,))):
            return
        if most == MANY and number >= 12 and not prices:
            return


def spendable(state: State, link: Link) -> int:
    """The points of the player's own recruit step that could go on this effect."""
    if state.period != "recruit" or state.primary != link.side:
        return 0
    return state.points - sum(part.points for part in state.reserved if not may_spend(state, link, part.only))


def may_spend(state: State, link: Link, only: Any) -> bool:
    thing = source_of(state, link) if link.kind == "recruit" else as_effect(link)
    return thing is not None and fits(thing, only, Scope(state, link))


def feasible(instructions: Instructions, at: Scope, spent: Spent = ()) -> bool:
    """Whether all of it could be chosen and paid."""
    state = at.state
    for number, first in enumerate(instructions, 1):
        match first:
            case Choose():
                return can_complete(first, (), instructions[number:], at, spent)
            case Act() | Move() | RemoveCounters():
                if (used := _would_use(first, at, spent)) is None:
                    return False
                spent += used
                if first.name and number < len(instructions) and not isinstance(first, RemoveCounters):
                    at = at.supposing(first.name, [piece for _, piece in used])
            case Points(how="pay"):
                paid = size(first.amount, at) + sum(at.values("paid"))
                if paid > spendable(state, at.link) * (at.link.side in sides(first.player, at)):
                    return False
                at = at.supposing("paid", (paid,)) if number < len(instructions) else at
            case Endurance(how="pay"):
                for side in sides(first.player, at) if (due := size(first.amount, at)) > 0 else ():
                    if not within(state, total_of(PLAYERS[side], ""), state.players[side].endurance, due):
                        return False
            case Require():
                if not holds(first.test, at):
                    return False
            case Uncover():
                if any(
                    zones.deck_size(state, side) < size(first.count, at) for side in sides(first.whose, at)
                ):
                    return False
                at = at.supposing(first.name, ())
            case ChooseNumber():
                return next(number_options(first, instructions[number:], at, spent), None) is not None
            case ChooseWords():
                if first.among and first.least < MANY and len(word_options(first, at)) < first.least:
                    return False
            case Modes():
                return any(
                    mode_is_open(first, n, instructions[number:], at, spent) for n in range(len(first.modes))
                )
            case If():
                branch = first.then if holds(first.test, at) else first.otherwise
                return feasible(branch + instructions[number:], at, spent)
            case Repeat():
                return feasible(
                    first.body * min(size(first.times, at), _MOST_TRIED) + instructions[number:], at, spent
                )
    return True


def mode_is_open(modes: Modes, number: int, rest: Instructions, at: Scope, spent: Spent = ()) -> bool:
    return feasible(
        modes.modes[number].instructions + rest, at.supposing(f"{modes.name} {number + 1}", (1,)), spent
    )


def _would_use(act: Act | Move | RemoveCounters, at: Scope, spent: Spent) -> Spent | None:
    pieces, how = select(act.things, at), _use(act)
    if not isinstance(act.things, Bound):
        return tuple((how, piece) for piece in pieces)
    if not pieces and not (at.trial and act.things.name in at.trial):
        return () if act.things.name.startswith("choice") else None
    for piece in pieces:
        if not able(act, piece, at):
            return None
        earlier = [used for used, other in spent if other.id == piece.id != 0]
        if isinstance(act, RemoveCounters):
            if earlier.count(how) >= piece.counters_of(act.kind) > 0:
                return None
        elif any(used not in _STAYS or used == how != "reveal" for used in earlier):
            return None
    return tuple((how, piece) for piece in pieces)


def needed_for(may: May) -> Instructions:
    """To take up a "may", its first action must be possible in full, and each later choice have an answer."""
    first, *rest = may.then or (May(()),)
    if isinstance(first, If) and not first.otherwise:
        return Require(first.test), *needed_for(May(first.then))
    if isinstance(first, Choose | ChooseNumber | Uncover):
        return first, *needed_for(May(tuple(rest)))
    if isinstance(first, Modes):
        return (first,)
    return first, *filter(_is_needed, rest)


def _is_needed(later: Instruction) -> bool:
    if isinstance(later, Act):
        return later.verb == "exhaust" and isinstance(later.things, Bound) and "choice" in later.things.name
    return isinstance(later, Choose) and not getattr(later.things, "among", None)


def counter_kinds(piece: Piece) -> list[str]:
    return list(dict.fromkeys(piece.counters)) or [PLAIN]
