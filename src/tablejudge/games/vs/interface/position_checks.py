"""Whether what is pending in a position makes sense. Anyone can type one, so nothing in it is trusted."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile

from msgspec import Struct

from tablejudge.core.positions import require
from tablejudge.games.vs.language.keywords import BUILT_IN
from tablejudge.games.vs.language.meaning import (
    THIS,
    Borrowed,
    Bound,
    Choose,
    ChooseNumber,
    ChooseWords,
    Every,
    Fits,
    ForEach,
    Has,
    HasKeyword,
    If,
    In,
    Instruction,
    Is,
    Modes,
    Rally,
    Related,
    Repeat,
    Replacement,
    RevealUntil,
    Times,
    Trigger,
    Typed,
)
from tablejudge.games.vs.model.state import FIRST_OUTSIDE, LIMIT, PLAYERS, Bindings, State
from tablejudge.games.vs.rules import written
from tablejudge.games.vs.rules.changes.links import EndOfStage
from tablejudge.games.vs.rules.combat import EndAttack
from tablejudge.games.vs.rules.effects.chain import SETTLE, Announce, OrderTriggers, Played, Settle
from tablejudge.games.vs.rules.effects.flow import MOST_ROUNDS, NextRound
from tablejudge.games.vs.rules.effects.moves import Arrive, Position
from tablejudge.games.vs.rules.effects.questions import ChooseMode, ChooseWord, EffectQuestion
from tablejudge.games.vs.rules.effects.replacing import ChooseReplacement, Proposed, Replaced
from tablejudge.games.vs.rules.effects.running import Do
from tablejudge.games.vs.rules.effects.verbs import ChooseCounter
from tablejudge.games.vs.rules.objections import Allow
from tablejudge.games.vs.rules.recovery import EndTurn
from tablejudge.games.vs.rules.stack import usual_stack
from tablejudge.games.vs.rules.step import Asking, Step, options
from tablejudge.games.vs.rules.turn import PRIORITY_IN, BeginTurn
from tablejudge.games.vs.rules.written import Accept

_DEEPEST, _LONGEST, _MOST_WORK, _USUAL_GROUP = 40, 3_000, 500_000, 8
_NAME = re.compile(r"[^#].*|#[0-9]{1,6}")
_HALF, _NOBODY = "an effect is half played", "nobody is being asked anything"
_NO_CARD = "there is no card to accept"
_DISORDER = "its steps are not in an order that the rules could give"
_TRIED_ON_A_THING = (Is, In, Typed, HasKeyword, Has, Related)
_BETWEEN_EFFECTS = (Settle, Proposed, ChooseReplacement, Accept, OrderTriggers)
_IN_AN_EFFECT = (
    EndOfStage,
    Do,
    NextRound,
    Announce,
    EffectQuestion,
    Proposed,
    ChooseReplacement,
    Accept,
    Allow,
)
_ASKED_AT_ONCE = (ChooseReplacement, Accept, Allow, OrderTriggers, Position, ChooseWord)


def check_pending(state: State, asking: Asking) -> None:
    _check_effects(state)
    _check_attack(state)
    pieces = state.pieces
    require(all(n in pieces and pieces[n].stunned for n in state.recovering), "only the stunned recover")
    require(all(written.is_written(one.card) for one in state.written), "nobody wrote a card of the pack")
    if state.result:
        return
    attack, unready = state.attack, [link for link in state.chain if link.stage != "ready"]
    require(all(link.stage != "ready" for link in state.chain[len(state.chain) - len(unready) :]), _HALF)
    require(state.steps, _HALF if asking == "effect" else _NOBODY)
    _check_steps(state, asking)
    require(state.steps[-1].asked(state), _NOBODY)
    require(state.steps[-1].asking == asking, "the last step is not what is being asked")
    require(asking != "accept" or ((due := written.due(state)) and due.side != state.decider), _NO_CARD)
    require((asking == "attack") == bool(attack and attack.stage == "choosing"), "an attack is half proposed")
    require(asking != "strike" or (attack and attack.stage == "begun"), "there is no team attack to answer")
    require(asking != "order" or state.waiting, "there are no triggers to order")
    require((asking in ("initiative", "mulligan")) == (state.period == "set-up"), "the set-up is a question")
    require(asking != "recover" or state.period == "wrap-up", "only the wrap-up asks who recovers")
    require(options(state), "nobody can go on")


def _check_attack(state: State) -> None:
    if attack := state.attack:
        require(state.period == "attack", "an attack needs an attack step")
        fighters = (*attack.attackers, attack.defender) if attack.defender > 0 else attack.attackers
        require(len({*fighters}) == len(fighters), "a character is in an attack twice")
        for piece in map(state.pieces.get, fighters):
            require(
                piece.kind == "character" if piece else attack.stage == "proposed", "only characters fight"
            )
        require(attack.attackers or attack.stage in ("begun", "failed"), "a proposal needs an attacker")


def _check_effects(state: State) -> None:
    links, work = state.chain + state.waiting, 0
    for link in links:
        require(link.card or link.kind in ("draw", "do"), "an effect needs its card")
        require(link.effect or link.kind in BUILT_IN, "an effect does not say what it does")
    for link in state.waiting:
        require(link.stage == "targets" and not (link.effect and link.effect.costs), "a trigger has no costs")
    for one in state.lasting:
        require(
            one.piece in state.pieces or one.piece in (0, *(p.id for p in PLAYERS)),
            "a modifier is on nothing",
        )
        work += _work((one.ability, one.during, one.since))
        links.append(one.link)
    for link in links:
        work += _work((link.effect, link.source))
        _check_names(link.bound)
    for card in state.outside.values():
        is_card = card.kind not in ("effect", "player") and card.zone not in ("play", "players") and card.card
        has_id = card.id <= FIRST_OUTSIDE or (card.id > 0 and card.id not in state.pieces)
        require(
            is_card and has_id and card.seen_by in (-1, 0, 1), "`outside` has what is no card outside play"
        )
        _work((card.id, card.since, card.column, card.wearer, card.counters))
    for piece in (*state.pieces.values(), *state.outside.values()):
        if piece.memory:
            _check_names(piece.memory)
    keys = {link.card for link in links} | {past.subject[1] for past in state.history}
    for key in keys.union(past.other[1] for past in state.history if past.other):
        require(len(key) < _LONGEST and state.cards[key], "a card's name is too long")
    work += sum(_work(part) for part in (*state.steps, *state.reserved))
    require(work <= 4 * _MOST_WORK, "its effects are too much to work out")


def _check_names(names: Bindings) -> None:
    for name, values in names.items():
        sound = all(abs(one) <= LIMIT**2 if isinstance(one, int) else len(one) < _LONGEST for one in values)
        require(sound and len(values) < _LONGEST, "an effect remembers too much")
        require(not name.startswith("target") or all(type(one) is int for one in values), "a target is an id")


@lru_cache(maxsize=4_000)
def _work(tree: object) -> int:
    """Check each part, and reckon how many parts the rules would look at. Bots reopen the same trees."""
    work = _work_within(tree, _DEEPEST)
    require(work <= _MOST_WORK, "an effect is too much to work out")
    return work


def _work_within(part: object, depth: int, trying: bool = False) -> int:
    """`trying` is whether there is a thing that tests are being tried on."""
    require(depth, "an effect is nested too deeply")
    if not isinstance(part, Struct | tuple):
        small = abs(part) <= LIMIT if isinstance(part, int) else len(str(part)) < _LONGEST
        require(small, "an effect has too large a number or too long a word")
        return 0
    if isinstance(part, tuple):
        return sum(_work_within(one, depth, trying) for one in part)
    sound = _is_sound(part) and (trying or not (isinstance(part, _TRIED_ON_A_THING) or part == THIS))
    require(sound, f"an effect has a senseless {type(part).__name__.lower()}")
    tries = isinstance(part, Every | Fits | ChooseWords | Rally | RevealUntil)
    return 1 + _repeats(part) * sum(
        _work_within(getattr(part, name), depth - 1, trying or (tries and name in ("test", "tests")))
        for name in part.__struct_fields__
    )


def _repeats(part: Struct) -> int:
    if isinstance(part, Repeat):
        return max(1, min(part.times, MOST_ROUNDS)) if isinstance(part.times, int) else 10 * _USUAL_GROUP
    if isinstance(part, NextRound):
        return 1 + len(part.rounds)
    return _USUAL_GROUP if isinstance(part, Every | ForEach | Times | Fits) else 1


def _is_sound(part: Struct) -> bool:
    match part:
        case Bound(name=name):
            return bool(_NAME.fullmatch(name))
        case Choose(secret=True, things=things) if not isinstance(things, Every):
            return False
        case ChooseWords(name=name) | Choose(name=name) | ChooseNumber(name=name):
            return bool(_NAME.fullmatch(name)) and not (isinstance(part, ChooseWords) and "target" in name)
        case Trigger(power=power) | Replacement(power=power):
            return not power.costs and _only_chooses(power.choices)
        case Borrowed(side=side):
            return side in (0, 1)
        case Do(instructions=instructions):
            return bool(instructions)
        case ChooseMode(modes=modes, taken=taken):
            return all(0 <= number < len(modes.modes) for number in taken)
    return True


def _only_chooses(instructions: Iterable[Instruction]) -> bool:
    for one in instructions:
        if isinstance(one, If):
            parts = [one.then, one.otherwise]
        elif isinstance(one, Modes):
            parts = [mode.instructions for mode in one.modes]
        elif isinstance(one, Choose | ChooseNumber | ChooseWords):
            continue
        else:
            return False
        if not all(map(_only_chooses, parts)):
            return False
    return True


def _check_steps(state: State, asking: Asking) -> None:
    """First come the steps of the turn, and then those of each effect that is under way, oldest first."""
    steps, unready = state.steps, [link for link in state.chain if link.stage != "ready"]
    last = steps[-1]
    timely = state.period in PRIORITY_IN or asking in ("initiative", "mulligan", "recover")
    if timely and not unready and steps == usual_stack(state, asking, getattr(last, "side", state.priority)):
        return
    ends = [step for step in steps if isinstance(step, EndOfStage)]
    stages = [(link.id, link.stage != "resolving") for link in unready]
    require([(end.link, isinstance(end, Played)) for end in ends] == stages, _HALF)
    turn = list(takewhile(lambda step: not isinstance(step, EndOfStage), steps))
    begun = next((len(start) for start in _starts(state) if turn[: len(start)] == start), 0)
    in_order = begun and all(isinstance(step, _BETWEEN_EFFECTS) for step in turn[begun:])
    in_order = in_order and all(isinstance(step, _IN_AN_EFFECT) for step in steps[len(turn) :])
    require(in_order and not any(isinstance(step, _ASKED_AT_ONCE) for step in steps[:-1]), _DISORDER)
    playing = None
    for at, step in enumerate(steps):
        playing = step if isinstance(step, Played) else None if isinstance(step, EndOfStage) else playing
        require(playing or not isinstance(step, Announce), _DISORDER)
        event = step.proposed if isinstance(step, Replaced | ChooseReplacement) else step
        if isinstance(event, Proposed):
            require(not event.name or at > len(turn), _DISORDER)
        elif isinstance(step, Position | ChooseCounter):
            above = all(isinstance(other, ChooseCounter) for other in steps[at + 1 :])
            require(above and step.piece in state.pieces, "a step is about nothing in play")
        elif isinstance(step, Arrive):
            require(step.piece in state.pieces or step.piece in state.outside, "a step is about no card")
    require(not isinstance(last, ChooseWord) or last.choose.name in state.chain[-1].bound, _HALF)
    require(not isinstance(last, Allow) or state.by_hand, "nothing has been done by hand")


def _starts(state: State) -> list[list[Step]]:
    """The steps of the turn that an effect, or a replaced event, can interrupt."""
    if state.period in ("set-up", "wrap-up"):
        return [[BeginTurn(), EndTurn(part)] for part in ("KO", "end") if state.period == "wrap-up"]
    usual = usual_stack(state, "", state.priority)
    return [[*usual, SETTLE], *([[*usual[:2], SETTLE, EndAttack()]] if state.attack else [])]
