"""Checks that a game keeps its secrets, without trusting its `view`, `knowledge` or `sample` to name them.

Beside a random game run twins, which differ from it only in what some viewers must not know. Those viewers
must get the same from both. A twin comes from `Game.change_secrets`, or from playing an order again with
another outcome of chance, another order or another list.
"""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, TypeAlias

import msgspec

from tablejudge.core.chance import Outcome, Question, RecordingChance
from tablejudge.core.errors import Refusal
from tablejudge.core.events import SPECTATOR, Log, Seat, Viewer
from tablejudge.core.game import AnyGame
from tablejudge.core.parts import ChangesSecrets
from tablejudge.match.checks.appearance import appearance, difference
from tablejudge.match.list_choice import ListChoice, checked_list, default_lists
from tablejudge.match.match import start
from tablejudge.match.ruling import carry_out
from tablejudge.match.storage.changes import plain

MAX_DECISIONS = 50_000
TWINS_KEPT = 6
ORDERS_FOLLOWED = 12
OUTCOMES_VARIED = 4
PROBES = 5
GAMES_TO_FIND_A_SECRET = 10

PlayOrder: TypeAlias = Callable[[RecordingChance, Log], Any]
"""Plays one order on a state of its own, and returns that state."""


def check_secrets(name: str, keywords: Mapping[str, Any], seed: int, share: float = 1.0) -> None:
    """Play a random game, and make twins at `share` of its decisions. A leak is an `AssertionError`."""
    match = start(name, seed=seed, **{**keywords, "hand_in": False})
    game, rng = match.game, Random(seed)
    if game.list_name:
        _Check(ListChoice(game), rng).play_from_lists({}, share=1)
    chosen = {seat: checked_list(game, seat, text) for seat, text in keywords.get("lists", {}).items()}
    check = _Check(game, rng)
    for _ in range(GAMES_TO_FIND_A_SECRET):
        if keywords.get("position") is None:
            check.play_from_lists(default_lists(game, chosen) | chosen, share)
        else:
            check.note_given_secrets(match.state)
            check.play_from(match.state, share)
        if not (told_everything := check.peeked.keys() - check.kept_from):
            return
        share = 1
    seat = min(told_everything)
    raise AssertionError(
        f'a leak: "{check.peeked[seat]}" peeks at a secret, but nothing was ever kept from {seat}'
    )


class _VariedChance(RecordingChance):
    """Gives the `outcomes` of an earlier run wherever they are possible, but for the one at `vary`."""

    def __init__(self, rng: Random, outcomes: Sequence[Outcome], vary: int | None) -> None:
        super().__init__(self._settle)
        self.rng, self._earlier, self._vary = rng, outcomes, vary
        self.asked: list[str] = []
        self.peeked = False

    def _settle(self, question: Question[Any]) -> Any:
        index = len(self.asked)
        self.asked.append(question.prompt)
        if index >= len(self._earlier) or self._earlier[index].kind != question.kind:
            return question.live(self.rng)
        earlier = self._earlier[index].value
        named = question.choices if question.shape is str else ()
        if index == self._vary and (others := [choice for choice in named if choice != earlier]):
            return self.rng.choice(others)
        if index == self._vary or (named and earlier not in named):
            return question.live(self.rng)
        return msgspec.convert(earlier, question.shape)

    def peek(self) -> None:
        super().peek()
        self.peeked = True


class _Played:
    """An order, and the state that it left."""

    def __init__(self, game: AnyGame, play: PlayOrder, chance: _VariedChance) -> None:
        self.game, self.chance, self._log = game, chance, Log()
        self.state = play(chance, self._log)
        self._told: dict[Viewer, dict[str, Any]] = {}

    def log(self, viewer: Viewer) -> Any:
        return plain([heard for event in self._log.events if (heard := event.heard_by(viewer))])

    def told(self, viewer: Viewer) -> dict[str, Any]:
        if viewer not in self._told:
            view, waiting = self.game.view(self.state, viewer), list(self.game.waiting(self.state))
            self._told[viewer] = plain({"log": self.log(viewer), "view": view, "wait": waiting})
        return self._told[viewer]


@dataclass(eq=False)
class _Twin:
    state: Any
    blind: list[Viewer]
    """Those who must not be able to tell it from the true game."""
    made: str
    age: int = 0


class _Check:
    def __init__(self, game: AnyGame, rng: Random) -> None:
        self.game, self.rng = game, rng
        self.viewers = [*(Viewer((seat,)) for seat in game.seats), SPECTATOR]
        self.twins: deque[_Twin] = deque(maxlen=TWINS_KEPT)
        self.orders = ["pass"]
        self.peeked: dict[Seat, str] = {}
        """The seats that have looked at a secret, each with an order that did."""
        self.kept_from: set[Seat] = set()

    def play_from_lists(self, lists: Mapping[Seat, str], share: float) -> None:
        begin = partial(self.game.start, lists)
        true = self._run(begin)
        self.twins.clear()
        self._vary_chance(true, begin, "the start")
        for seat in lists:
            self.note_given_secrets(true.state)
            if others := [
                text for text in self.game.contents.ready_lists(seat).values() if text != lists[seat]
            ]:
                other = partial(self.game.start, {**lists, seat: self.rng.choice(others)})
                self._add_twin(true, self._run(other, true), f"another list for {seat}", chooser=seat)
        self.play_from(true.state, share)

    def note_given_secrets(self, state: Any) -> None:
        """What came in a list or a position may be a secret that no twin can change."""
        game = self.game
        whole = plain(game.view(state, Viewer(game.seats)))
        self.kept_from |= {seat for seat in game.seats if plain(game.view(state, Viewer((seat,)))) != whole}

    def play_from(self, state: Any, share: float) -> None:
        game, rng = self.game, self.rng
        for _ in range(MAX_DECISIONS):
            waiting = game.waiting(state)
            if not waiting or not (options := game.options(state, seat := rng.choice(waiting))):
                return
            order = game.spell(state, options[index := rng.randrange(len(options))])
            if closely := rng.random() < share:
                self._change_secrets(state)
            play = partial(self._play, state, seat, order)
            true = self._run(play)
            if true.chance.peeked:
                self.peeked.setdefault(seat, order)
            for twin in list(self.twins):
                if twin.age > share * ORDERS_FOLLOWED or not self._follow(twin, true, seat, order):
                    self.twins.remove(twin)
            if closely:
                self._vary_chance(true, play, f'"{order}"')
                # A neighbour in the list is the likeliest to differ in a secret alone.
                others = options[index - 1], options[(index + 1) % len(options)], rng.choice(options)
                for other in sorted({game.spell(state, other) for other in others} - {order}):
                    instead = self._run(partial(self._play, state, seat, other), true)
                    self._add_twin(true, instead, f'"{other}" in place of {seat}\'s "{order}"', chooser=seat)
            state = true.state
            self.orders.append(order)

    def _play(self, state: Any, seat: Seat, text: str, chance: RecordingChance, log: Log) -> Any:
        state = self.game.copy(state)
        carry_out(self.game, state, seat, self.game.parse(state, seat, text), chance, log)
        return state

    def _run(self, play: PlayOrder, like: _Played | None = None, vary: int | None = None) -> _Played:
        return _Played(self.game, play, _VariedChance(self.rng, like.chance.outcomes if like else (), vary))

    def _change_secrets(self, state: Any) -> None:
        for owner in self.game.seats:
            changed = self._changed(state, owner, self.rng.getrandbits(32))
            if plain(changed) != plain(state):
                self._keep(state, _Twin(changed, self._all_but(owner), f"{owner}'s secrets changed"))

    def _vary_chance(self, true: _Played, play: PlayOrder, moment: str) -> None:
        asked = true.chance.asked
        for index in self.rng.sample(range(len(asked)), min(len(asked), OUTCOMES_VARIED)):
            other = self._run(play, true, index)
            self._add_twin(true, other, f"another outcome for {asked[index]} at {moment}")

    def _add_twin(self, true: _Played, other: _Played, made: str, chooser: Seat | None = None) -> None:
        """`chooser` made the other choice, and so knows of it. With none, chance did."""
        if plain(true.state) == plain(other.state):
            return
        viewers = self.viewers if chooser is None else self._all_but(chooser)
        blind = [viewer for viewer in viewers if true.log(viewer) == other.log(viewer)]
        if chooser or blind == viewers:
            # No outcome was told to some seats only. But whoever is shown the same must get the same in all.
            blind = [viewer for viewer in blind if true.told(viewer) == other.told(viewer)]
        blind += self._blind_by_declaration(true.state, other.state)
        if blind:
            blind = [viewer for viewer in viewers if viewer in (*blind, SPECTATOR)]  # anyone may watch
            for viewer in blind:
                _require_same(true.told(viewer), other.told(viewer), viewer, made)
            self._keep(true.state, _Twin(other.state, blind, made))

    def _blind_by_declaration(self, state: Any, other: Any) -> list[Viewer]:
        """Two states differ only in a seat's secrets if changing those in the same way makes them equal."""
        for owner in self.game.seats:
            alike = plain(self._changed(state, owner, 0)) == plain(self._changed(other, owner, 0))
            if alike and plain(self.game.knowledge(state, owner)) != plain(self.game.knowledge(other, owner)):
                return self._all_but(owner)
        return []

    def _keep(self, state: Any, twin: _Twin) -> None:
        """Compare all that the two states show, and then follow the twin."""
        game, rng = self.game, self.rng
        for viewer in twin.blind:
            deciding = [seat for seat in viewer.seats if seat in game.waiting(state)]
            options = [order for seat in deciding for order in game.options(state, seat)]
            probes = [game.spell(state, order) for order in rng.sample(options, min(len(options), PROBES))]
            probes += rng.choices(self.orders, k=PROBES)
            true, other = (appearance(game, each, viewer, probes) for each in (state, twin.state))
            _require_same(true, other, viewer, twin.made)
            self.kept_from.update(viewer.seats)
        self.twins.append(twin)

    def _follow(self, twin: _Twin, true: _Played, seat: Seat, order: str) -> bool:
        """Play the true order in a twin, and say whether to keep it: an order may rightly show a secret."""
        actor, made = Viewer((seat,)), f'{twin.made}, after "{order}"'
        try:
            other = self._run(partial(self._play, twin.state, seat, order), true)
        except Refusal as refusal:
            assert actor not in twin.blind, f'a leak: with {twin.made}, {seat}\'s "{order}" gets {refusal}'
            return False
        twin.state, twin.age = other.state, twin.age + 1
        if not (differing := [viewer for viewer in twin.blind if true.told(viewer) != other.told(viewer)]):
            return bool(plain(true.state) != plain(other.state))
        if true.chance.peeked or other.chance.peeked or true.chance.asked != other.chance.asked:
            return False
        blind = self._blind_by_declaration(true.state, other.state)
        if actor in twin.blind and not true.chance.consulted:
            blind += [actor, SPECTATOR]
        for viewer in differing:
            if viewer in blind:
                _require_same(true.told(viewer), other.told(viewer), viewer, made)
        return False

    def _changed(self, state: Any, owner: Seat, seed: int) -> Any:
        changed = self.game.copy(state)
        if isinstance(self.game, ChangesSecrets):
            self.game.change_secrets(changed, owner, Random(seed))
        return changed

    def _all_but(self, seat: Seat) -> list[Viewer]:
        return [viewer for viewer in self.viewers if not viewer.sees(seat)]


def _require_same(true: dict[str, Any], other: dict[str, Any], viewer: Viewer, made: str) -> None:
    fault, who = difference(true, other), "".join(viewer.seats) or "a spectator"
    assert not fault, f"a leak: with {made}, {who}'s {fault}"
