"""Joining the sentences of one power, where a later one leans on an earlier."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablejudge.games.vs.language.meaning import (
    PLAYERS,
    Act,
    If,
    Move,
    Number,
    Points,
    nodes,
)
from tablejudge.games.vs.language.syntax import (
    ACTOR,
    About,
    By,
    DidSo,
    EndOfDeck,
    Instead,
    Label,
    Limit,
    Mention,
    Otherwise,
    Part,
    Parts,
    Provided,
    Some,
    SpendOnly,
    When,
    Where,
    While,
)
from tablejudge.games.vs.language.words import Stopped


class Line(Struct):
    """One power's sentences, gathered but not yet bound."""

    text: str
    labels: tuple[Label, ...]
    parts: Parts = ()
    costs: Parts | None = None
    limits: tuple[Limit, ...] = ()
    at_once: bool = False
    """Whether it stands before an "Ongoing:" on the same line."""
    last: int = 0
    """Where the latest sentence begins, in the block that it joined."""


def trigger_in(parts: Parts) -> When | None:
    """The trigger or replacement that a power's text begins with."""
    first = parts[0] if parts else None
    if isinstance(first, Where) or (isinstance(first, While) and not first.until):
        return trigger_in(first.instructions)
    return first if isinstance(first, When) and not (first.until or first.trailing) else None


def replaced(parts: Parts, old: Part, new: Part) -> Parts:
    first = parts[0]
    return (
        new if first is old else replace(first, instructions=replaced(first.instructions, old, new)),
        *parts[1:],
    )


def with_sentence(line: Line, body: Part) -> Parts:
    """A sentence joins the trigger that its line began with, and may lean on the sentence before it."""
    when = trigger_in(line.parts) if line.costs is None else None
    block = when.instructions if when else line.parts
    if when and len(block) == 1 and isinstance(block[0], If) and not line.last and not when.instead:
        guard = block[0]  # the "if" after a trigger governs all that follows
        if not isinstance(body, Otherwise) and not isinstance(guard.test, DidSo):
            inner = _joined(guard.then, len(guard.then) - 1, body)
            return replaced(line.parts, when, replace(when, instructions=(replace(guard, then=inner),)))
    new = _joined(block, line.last, body)
    line.last = len(block) if len(new) > len(block) else line.last
    return replaced(line.parts, when, replace(when, instructions=new)) if when else new


def _joined(block: Parts, start: int, body: Part) -> Parts:
    last = block[-1]
    if isinstance(body, SpendOnly):
        return tuple(_spending(part, body.on) for part in block)
    if isinstance(body, Instead):
        instructions = tuple(_from_the_same_place(one, block[start:]) for one in body.instructions)
        return (*block[:start], replace(body, usual=block[start:], instructions=instructions))
    if isinstance(body, Otherwise):
        if isinstance(last, About) and isinstance(last.instructions[-1], Provided):
            last = Provided(
                (replace(last, instructions=last.instructions[-1].instructions),), last.instructions[-1].test
            )
        if not isinstance(last, If | Provided):
            raise Stopped("Otherwise")
        return (*block[:-1], replace(last, otherwise=body.instructions))
    if isinstance(last, Where) and Number("x") in nodes(body) and not isinstance(body[0], Where):
        return (*block[:-1], replace(last, instructions=(*last.instructions, *body)))
    if isinstance(last, If) and isinstance(last.test, DidSo) and _goes_on_about(last.then, body):
        return (*block[:-1], replace(last, then=(*last.then, *body)))
    if isinstance(body[0], If) and isinstance(body[0].test, DidSo):
        if isinstance(last, If) and isinstance(last.test, DidSo):
            return (*block[:-1], replace(last, then=_joined(last.then, 0, body)))
        waits = isinstance(last, When) and not last.trailing
        if waits or (isinstance(last, By) and last.player == PLAYERS):
            return (*block[:-1], replace(last, instructions=_joined(last.instructions, 0, body)))
    return (*block, *body)


def _from_the_same_place(part: Part, usual: Parts) -> Part:
    """After "reveal the top card of your deck", "instead, reveal two cards" means the top two."""
    end = next((node for node in nodes(usual) if isinstance(node, EndOfDeck)), None)
    if not (end and isinstance(part, Act) and part.verb == "reveal" and isinstance(part.things, Some)):
        return part
    if part.things.phrase.whose != ACTOR or part.things.phrase.tests:
        raise Stopped("reveal")
    return replace(part, things=replace(end, count=part.things.most))


def _goes_on_about(done: Parts, body: Parts) -> bool:
    """ "If you do, ready target attacker. That attacker can't ..." is all one consequence."""
    has_target = any(isinstance(node, Some) and node.target for node in nodes(done))
    return has_target and isinstance(body[0], About) and isinstance(body[0].subject, Mention)


def _spending(part: Part, only: Part) -> Any:
    """The same, with a restriction on the points that it gains."""
    if isinstance(part, tuple):
        return tuple(_spending(one, only) for one in part)
    if isinstance(part, Points):
        return replace(part, only=only) if part.how == "gain" else part
    inner = [name for name in ("then", "instructions") if isinstance(getattr(part, name, None), tuple)]
    return replace(part, **{name: _spending(getattr(part, name), only) for name in inner}) if inner else part


def with_search_finished(parts: Parts) -> Parts:
    """A card that is searched for goes to the hand, if the text says no more."""
    found = list(nodes(parts))
    searches = [node for node in found if isinstance(node, Act) and node.verb == "search"]
    if not searches or any(isinstance(node, Move) for node in found):
        return parts
    card: Any = Mention("latest")
    described = getattr(getattr(searches[0].things, "phrase", None), "tests", ())
    end = len(parts)
    while not any(isinstance(node, Mention) or node in searches for node in nodes(parts[end - 1])):
        end -= 1  # what follows is not about the card
    return *parts[:end], *((Act("reveal", card),) if described else ()), Move(card, "hand"), *parts[end:]
