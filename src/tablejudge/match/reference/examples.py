"""Running a rulebook's worked examples."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablejudge.core.chance import live, scripted
from tablejudge.core.errors import BadInput, Refusal
from tablejudge.core.events import SPECTATOR, Event
from tablejudge.core.rulebook import Example, ExampleStep
from tablejudge.core.text import from_json
from tablejudge.match.match import Match
from tablejudge.match.setup import make_setup
from tablejudge.match.upgrading import upgraded, upgrades_since

MAX_STEPS = 1_000

_ABSENT = object()


class StepReport(Struct):
    """What the referee did at one step of an example, and how that differs from what must follow."""

    step: ExampleStep
    events: list[Event]
    faults: list[str]
    refusal: Refusal | None = None

    @property
    def lines(self) -> list[str]:
        return list(map(str, self.events))


def upgraded_example(game: str, example: Example) -> Example:
    """With its steps in today's notation. Its options, pack and position are upgraded as anyone's are."""
    version = example.version + len(upgrades_since(game, example.version))
    steps = (
        replace(s, order=s.order and upgraded(game, example.version, "order", s.order)) for s in example.steps
    )
    return replace(example, steps=tuple(steps), version=version)


def open_example(game: str, example: Example) -> Match:
    if len(example.steps) > MAX_STEPS:
        raise BadInput(f"an example may have at most {MAX_STEPS:,} steps")
    setup = make_setup(game, example.options, [example.pack] if example.pack else ())
    position = (
        from_json(example.position, "position") if isinstance(example.position, str) else example.position
    )
    source = scripted(_copied(example.chance), live(Random(example.seed)))
    return Match.begin(
        setup,
        seed=example.seed,
        position=position,
        lists=example.lists,
        hand_in=example.hand_in,
        source=source,
    )


def run_example(game: str, example: Example) -> Iterator[StepReport]:
    """Play it up to its end or its first fault. Chance that it does not script is seeded."""
    match = open_example(game, example := upgraded_example(game, example))
    since = 0
    for number, step in enumerate(example.steps, 1):
        since = len(match.history.entries) if step.order else since
        try:
            report = play_step(match, step, since, example.seed)
        except BadInput as error:
            raise BadInput(f"step {number}: {error}") from None
        yield report if step.order or number == 1 or report.faults else StepReport(step, [], [])
        if report.faults:
            return


def play_step(match: Match, step: ExampleStep, since: int, seed: int) -> StepReport:
    """Give a step's order, if it has one, and make its checks on the log from history entry `since` on."""
    viewer = {"": match.referee, "spectator": SPECTATOR}.get(step.viewer) or match.viewer(step.viewer)
    script, refusal = _copied(step.chance), None
    if step.order:
        match.asks = step.asks
        source = None if step.asks else scripted(script, live(Random(seed + since)))
        try:
            match.play(step.seat, step.order, source)
        except Refusal as error:
            refusal = error
    logged = (event for entry in match.history.entries[since:] for event in entry.events)
    events = [heard for event in logged if (heard := event.heard_by(viewer))]
    if refusal:
        events = [Event(f"Refused: {refusal.message}.", refusal.rule)]

    faults = [f"the scripted {kind} {left} were not used" for kind, left in script.items() if left]
    if (refusal.rule if refusal else "") != step.refused:
        wanted = f"a refusal under {step.refused}" if step.refused else "the order to stand"
        faults.insert(0, f"expected {wanted}, but it {f'was refused ({refusal})' if refusal else 'stood'}")
    view, text = match.view(viewer), "\n".join(map(str, events))
    faults += _mismatches(step.expect, view, "")
    faults += (f"{path} should be absent" for path in step.absent if _at(view, path) is not _ABSENT)
    faults += (f'the log should say "{words}"' for words in step.says if words not in text)
    faults += (f'the log should not say "{words}"' for words in step.never_says if words in text)
    faults += (f"the log should cite {rule}" for rule in step.cites if all(e.rule != rule for e in events))
    if step.offers or step.withholds:
        offered = {option for seat in match.waiting() for option in match.options(seat)}
        faults += (f'"{order}" should be offered' for order in step.offers if order not in offered)
        faults += (f'"{order}" should not be offered' for order in step.withholds if order in offered)
    if step.waiting is not None and sorted(step.waiting) != sorted(match.waiting()):
        faults.append(f"the referee should wait for {step.waiting}, not {match.waiting()}")
    if step.winners is not None and (
        not match.result or sorted(step.winners) != sorted(match.result.winners)
    ):
        faults.append(f"the winners should be {step.winners}, but the result is {match.result}")
    return StepReport(step, events, faults, refusal)


def _copied(script: Mapping[str, list[Any]]) -> dict[str, list[Any]]:
    return {kind: list(values) for kind, values in script.items()}


def _mismatches(wanted: Any, found: Any, path: str) -> Iterator[str]:
    """Tables must hold at least the keys named; a number as a key picks from a list; lists match whole.

    Measurements are compared to two decimal places.
    """
    if isinstance(wanted, dict) and (wanted or not path) and isinstance(found, dict | list):
        for key, value in wanted.items():
            yield from _mismatches(value, _child(found, key), f"{path}.{key}")
    elif isinstance(wanted, list) and isinstance(found, list) and len(wanted) == len(found):
        for index, (value, item) in enumerate(zip(wanted, found, strict=True)):
            yield from _mismatches(value, item, f"{path}.{index}")
    elif wanted != (round(found, 2) if isinstance(found, float) else found):
        yield f"{path[1:]} should be {wanted!r}, but is {'absent' if found is _ABSENT else repr(found)[:400]}"


def _child(data: Any, key: str) -> Any:
    if isinstance(data, list):
        return data[int(key)] if key.isdecimal() and int(key) < len(data) else _ABSENT
    found = data.get(key) if isinstance(data, dict) else None
    return _ABSENT if found is None else found


def _at(data: Any, path: str) -> Any:
    for key in path.split("."):
        data = _child(data, key)
    return data
