"""The step before a game in which each seat privately hands in its deck, squad or force.

It is a little game of its own, so a match runs it like any other and no real game has to know of it.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Literal, TypeAlias

from msgspec import Struct

from tablejudge.core.chance import Chance
from tablejudge.core.errors import BadInput, Refusal, Unreadable, either, quote
from tablejudge.core.events import Log, Seat, Viewer
from tablejudge.core.game import AnyGame, Game, Option
from tablejudge.core.lists import Problem, Report, fold
from tablejudge.core.parts import Tactics
from tablejudge.core.rows import shortened

Stage: TypeAlias = Literal["lists", "game"]
"""Whether a state or view is from the game, or from before it, while seats choose their lists."""
NO_LIST = ""


class Lists(Struct):
    handed_in: dict[Seat, str | None]
    """None until the seat has handed one in. A view has "" for a list that the viewer may not read."""


def checked_list(game: AnyGame, seat: Seat, text: str) -> str:
    """The list that `text` is or names, if the seat may play it."""
    ready = game.contents.ready_lists(seat)
    text = next((listed for name, listed in ready.items() if fold(name) == fold(text)), text)
    try:
        report = game.contents.check_list(text, seat)
    except BadInput as error:
        raise Refusal("TJ-08", str(error)) from None
    if not report.entries:
        raise Refusal(
            "TJ-08", f"{quote(text)} is not a counted list; the ready ones are {either(ready, 'and')}"
        )
    if report.problems:
        raise Refusal(report.problems[0].rule, report.problems[0].message)
    return text


def rated_problems(report: Report) -> list[Problem]:
    """What bars a list from a rated game, beyond the game's own rules."""
    own = [quote(entry.name) for entry in report.entries if not entry.known]
    message = f"a rated game uses only what this host has, and it has no {either(shortened(own))}"
    return [Problem("TJ-14", message)] if own else []


def list_notes(game: AnyGame, text: str, seat: Seat | None = None) -> list[str]:
    """What whoever plays a list should hear: what was left out or assumed, and which lines found nothing."""
    report = game.contents.check_list(text, seat)
    lacking = [f"{quote(entry.name)} {entry.note}" for entry in report.entries if entry.lacks]
    return report.notes + shortened([note if note.endswith("?") else f"{note}." for note in lacking])


def lists_to_take(game: AnyGame, seat: Seat) -> Mapping[str, str]:
    """The ready lists, for a seat that cannot bring its own."""
    if ready := game.contents.ready_lists(seat):
        return ready
    raise BadInput(f"this pack and these options leave {seat.title()} no legal {game.list_name} to take")


def default_lists(game: AnyGame, chosen: Mapping[Seat, str]) -> dict[Seat, str]:
    """What the seats that have chosen no list play."""
    seats = [seat for seat in game.seats if game.list_name and seat not in chosen]
    return {seat: next(iter(lists_to_take(game, seat).values())) for seat in seats}


class _AnyReadyList(Tactics[Lists, str]):
    def __init__(self, game: AnyGame) -> None:
        self.game = game

    def candidates(self, state: Lists, seat: Seat, rng: Random) -> Sequence[str]:
        return [rng.choice(list(lists_to_take(self.game, seat)))]


class ListChoice(Game[Lists, str, Lists]):
    """An order here is the text of a list, or the name of a ready one."""

    state_type = view_type = Lists

    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.seats, self.tactics = game.seats, _AnyReadyList(game)

    def start(self, lists: Mapping[Seat, str], chance: Chance, log: Log | None) -> Lists:
        return Lists({seat: lists.get(seat) for seat in self.seats})

    def waiting(self, state: Lists) -> Sequence[Seat]:
        return [seat for seat, text in state.handed_in.items() if text is None]

    def options(self, state: Lists, seat: Seat) -> Sequence[str]:
        return list(self.game.contents.ready_lists(seat))

    def apply(self, state: Lists, seat: Seat, order: str, chance: Chance, log: Log | None = None) -> None:
        state.handed_in[seat] = text = checked_list(self.game, seat, order)
        if log:
            log.say(f"{seat.title()} hands in a {self.game.list_name}.", "TJ-08")
            for note in list_notes(self.game, text, seat):
                log.tell(seat, note, "TJ-08")

    def result(self, state: Lists) -> None:
        return None

    def spell(self, state: Lists, order: str) -> str:
        return "resign" if order == NO_LIST else f"{self.game.list_name} {order}"

    def parse(self, state: Lists, seat: Seat, text: str) -> Sequence[str]:
        word, *rest = text.split(maxsplit=1) or [""]
        if fold(word) != self.game.list_name or not rest:
            name = self.game.list_name
            raise Unreadable(
                f'first hand in your {name}: "{name}" and then its lines, or a ready one\'s name'
            )
        return rest

    def check(self, state: Lists, seat: Seat, order: str) -> None:
        checked_list(self.game, seat, order)

    def prompt(self, state: Lists, seat: Seat) -> str:
        return f"Choose your {self.game.list_name}. Nobody else sees the list."

    def offer(self, state: Lists, seat: Seat) -> list[Option]:
        ready = self.game.contents.ready_lists(seat)
        return [Option(self.spell(state, name), data={"name": name, "text": ready[name]}) for name in ready]

    def idle(self, state: Lists, seat: Seat) -> str:
        """The seat's default. One that has none, and has brought none in time, cannot play."""
        return next(iter(self.game.contents.ready_lists(seat)), NO_LIST)

    def sample_orders(self, state: Lists, seat: Seat) -> list[str]:
        return super().sample_orders(state, seat) if self.options(state, seat) else []

    def view(self, state: Lists, viewer: Viewer) -> Lists:
        return Lists(
            {s: text if text is None or viewer.sees(s) else "" for s, text in state.handed_in.items()}
        )

    def sample(self, known: Lists, rng: Random) -> Lists:
        def any_list(seat: Seat) -> str:
            return rng.choice([*self.game.contents.ready_lists(seat).values()] or [NO_LIST])

        return Lists({seat: any_list(seat) if text == "" else text for seat, text in known.handed_in.items()})

    def change_secrets(self, state: Lists, seat: Seat, rng: Random) -> None:
        if state.handed_in[seat] is not None:
            state.handed_in[seat] = f"{rng.randint(1, 99)} of something else"

    def draw(self, view: Lists) -> str:
        name = self.game.list_name
        return "\n".join(
            f"{seat.title()} {'is choosing' if text is None else 'has handed in'} a {name}."
            for seat, text in view.handed_in.items()
        )


def rules_of(stage: Stage, game: AnyGame) -> AnyGame:
    return ListChoice(game) if stage == "lists" else game
