"""The table as plain text."""

from collections.abc import Iterator

from tablejudge.games.vs.interface.view import UNKNOWN, Half, Object, View
from tablejudge.games.vs.model.pack import title_of
from tablejudge.games.vs.model.state import NAMES
from tablejudge.games.vs.rules.written import is_written


def diagram(view: View) -> str:
    whose = f"{(view.primary or view.initiative).title()} is the primary player"
    lines = [f"Turn {view.turn}, {view.step}. {view.initiative.title()} has the initiative; {whose}."]
    for name, half in (("Blue", view.blue), ("Red", view.red)):
        lines += [
            "",
            f"{name}: {half.endurance} endurance, {len(half.hand)} in hand, {half.deck} in the deck",
            *_half(half),
        ]
    if view.chain:
        lines += ["", "The chain, newest first:"]
    for effect in reversed(view.chain):
        arrows = "".join(f" -> #{number}" for number in effect.arrows)
        lines.append(f"  #{effect.link.id} {effect.title} ({effect.seat}){arrows}. {effect.text}".rstrip())
    if attack := view.attack:
        target = (
            f"#{attack.defender}" if attack.defender > 0 else "nobody" if attack.defender else "the player"
        )
        lines += [
            "",
            f"Attack ({attack.stage}): {' '.join(f'#{n}' for n in attack.attackers)} -> {target}",
            *view.forecast,
        ]
    if cards := [key for key in view.cards if is_written(key) and key != view.to_accept]:
        lines += ["", "Cards that a player wrote:", *(line for key in cards for line in _written(view, key))]
    if view.to_accept:
        lines += ["", "To be accepted or refused:", *_written(view, view.to_accept)]
    if view.by_hand:
        lines += ["", f"By hand, and open to {NAMES[view.by_hand.side ^ 1]}'s objection:"]
        lines += (f'  "{action}"' for action in view.by_hand.actions)
    if view.priority and not (view.asking or view.result):
        lines += ["", f"{view.priority.title()} has priority."]
    return "\n".join(lines)


def _written(view: View, key: str) -> Iterator[str]:
    yield f"  {key}"
    if face := view.cards.get(key):
        yield from (f"    {line}" for line in face.written)
        yield from (f"    The referee reads: {line}" for line in face.reading)


def _half(half: Half) -> Iterator[str]:
    for name, row in (
        ("front", half.front),
        ("support", half.support),
        ("hidden", half.hidden),
        ("hidden support", half.hidden_support),
        ("resource", half.resources),
        ("shifted", half.shifted),
    ):
        for thing in row:
            if isinstance(thing, Object):
                place = f"{name} {thing.column or ''}"
                yield f"  {place:<10} {_object(thing, name in ('resource', 'shifted'))}"
    for name, cards in (("hand", half.hand), ("KO'd", half.pile), ("removed", half.removed)):
        if cards and UNKNOWN not in cards:
            yield f"  {name:<10} {'; '.join(map(title_of, cards))}"


def _object(thing: Object, resource: bool) -> str:
    marks = [
        ("" if thing.up else "face down") if resource else f"{thing.atk}/{thing.defense}",
        "stunned" if thing.stunned else "exhausted" if thing.exhausted else "",
        *dict.fromkeys(thing.counters),
        *(
            f"wearing #{gear.id} {title_of(gear.card)}"
            for gear in (thing.equipment, *thing.more_equipment)
            if isinstance(gear, Object)
        ),
        *thing.notes,
    ]
    return f"#{thing.id} {title_of(thing.card)}" + (
        f" ({'; '.join(filter(None, marks))})" if any(marks) else ""
    )
