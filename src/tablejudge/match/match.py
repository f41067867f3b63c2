"""A match: the game's rules, plus what every table has (undo, resigning, standing orders, a file)."""

import re
from collections.abc import Container, Mapping, Sequence
from random import Random, SystemRandom
from typing import Any

import msgspec
from msgspec.structs import replace

from tablejudge.core.chance import Question, RecordingChance, Source, Unanswered, asked, live, recorded
from tablejudge.core.errors import BadInput, Refusal, Unreadable, either, quote
from tablejudge.core.events import SPECTATOR, Event, Log, Seat, Viewer
from tablejudge.core.game import AnyGame, Option, Preview, Result
from tablejudge.core.lists import MAX_LIST, fold
from tablejudge.core.parts import Withdraws
from tablejudge.core.text import convert
from tablejudge.core.upgrades import require_known_fields
from tablejudge.match import takeback
from tablejudge.match.disk.files import FilePath, read_bytes, write_atomically
from tablejudge.match.history import History
from tablejudge.match.list_choice import ListChoice, Lists, checked_list, default_lists, rules_of
from tablejudge.match.ruling import carry_out, preview_order, preview_out_of_turn, require_turn
from tablejudge.match.setup import Setup, make_setup, overlays_at
from tablejudge.match.storage import record as stored
from tablejudge.match.storage.changes import plain
from tablejudge.match.storage.record import Asking, HistoryEntry, MatchStatus, Record, Request
from tablejudge.match.storage.restoring import StateReader, upgraded_status
from tablejudge.match.upgrading import upgraded

MAX_ORDER = 4_000
MAX_ENTRIES = 200_000
MAX_AUTOMATIC = 500
"""Answers that standing orders give after one order. The seat is then asked, so no order runs on and on."""

_STANDING = re.compile(r"standing\s+(.+?)(?:\s+(on|off))?", re.I | re.S)
_SURROGATE = re.compile("[\ud800-\udfff]")
_ANSWER = re.compile(r"say\s+(.+)", re.I | re.S)


def seat_named(seats: Sequence[Seat], typed: str) -> Seat:
    seat = typed.strip().lower()
    if seat not in seats:
        raise BadInput(f"there is no seat {quote(typed)}; the seats are {either(seats, 'and')}")
    return seat


class Match:
    """One game being played. Make one with `start` or `load`."""

    game: AnyGame
    stage: AnyGame
    """The rules that `state` is under: `game`, except while lists are being handed in."""
    state: object
    """Of `stage.state_type`. Shared code only hands it to `stage`."""
    _data: Any  # the state as it is stored

    def __init__(
        self, setup: Setup, entries: Sequence[HistoryEntry], seed: int | None = None, asks: bool = False
    ) -> None:
        self.setup, self.seed, self.asks = setup, seed, asks
        self.game = setup.rules()
        self.seats = self.game.seats
        self.history = History(entries)
        if entries:
            self._restore()

    @classmethod
    def begin(
        cls,
        setup: Setup,
        *,
        seed: int | None = None,
        position: object = None,
        lists: Mapping[Seat, str] | None = None,
        hand_in: bool = False,
        asks: bool = False,
        source: Source | None = None,
    ) -> "Match":
        match = cls(setup, (), seed, asks)
        game, log, chance = match.game, Log(), RecordingChance(source or live(match._rng()))
        try:
            chosen = {match.seat(s): checked_list(game, match.seat(s), t) for s, t in (lists or {}).items()}
        except Refusal as refusal:
            raise BadInput(str(refusal)) from None
        if setup.custom:
            log.say("This game uses a custom pack.", "TJ-09")
        if position is not None:
            log.say("This game starts from a custom position.", "TJ-09")
            position = upgraded(setup.game, 1, "position", position)
            require_known_fields(position, known := convert(position, game.view_type, "position"), "position")
            state = game.sample(known, match._rng())
        elif game.list_name and hand_in and len(chosen) < len(game.seats):
            state = ListChoice(game).start(chosen, chance, log)
        else:
            state = game.start(default_lists(game, chosen) | chosen, chance, log)
        match.stage, match.state, match._data = game, None, None
        match._add(
            HistoryEntry(outcomes=chance.outcomes, events=log.events, played=True, final=True), state=state
        )
        return match

    # Reading.

    @property
    def result(self) -> Result | None:
        return self.history.status.result

    def seat(self, typed: str) -> Seat:
        return seat_named(self.seats, typed)

    def viewer(self, seat: Seat | Viewer | None) -> Viewer:
        return seat if isinstance(seat, Viewer) else SPECTATOR if seat is None else Viewer((self.seat(seat),))

    @property
    def referee(self) -> Viewer:
        """The viewer from whom nothing is hidden."""
        return Viewer(self.seats, hindsight=True)

    def waiting(self) -> list[Seat]:
        """The seats that must decide now; empty once the game is over."""
        status = self.history.status
        if status.result:
            return []
        return [status.asking.seat] if status.asking else list(self.stage.waiting(self.state))

    def options(self, seat: Seat) -> list[str]:
        """The seat's options as text: all of them, or a useful spread where aim or path is free."""
        seat = self.seat(seat)
        if seat not in self.waiting() or self.history.status.asking:
            return [option.order for option in self.offer(seat)]
        return [self.stage.spell(self.state, order) for order in self.stage.options(self.state, seat)]

    def offer(self, seat: Seat) -> list[Option]:
        """`options`, described for a screen."""
        if (seat := self.seat(seat)) not in self.waiting():
            return []
        if asking := self.history.status.asking:
            return [Option(f"say {choice}", choice) for choice in asking.choices]
        return self.stage.offer(self.state, seat)

    def prompt(self, seat: Seat) -> str:
        """What the seat is asked now, if anything."""
        if (seat := self.seat(seat)) not in self.waiting():
            return ""
        asking = self.history.status.asking
        return f"Say what happened: {asking.prompt}." if asking else self.stage.prompt(self.state, seat)

    def preview(self, seat: Seat, text: str) -> Preview:
        """What an order would cost and risk, or its `Refusal`. Nothing is played, rolled or revealed."""
        seat = self.seat(seat)
        self._require_open(text)
        if seat not in self.waiting() and (look := preview_out_of_turn(self.stage, self.state, seat, text)):
            return look
        return preview_order(self.stage, self.state, seat, self._parse(seat, text))

    def view(self, seat: Seat | Viewer | None) -> Any:
        """The table as JSON-ready data, as the seat may know it. `None` is a spectator."""
        return plain(self.stage.view(self.state, self.viewer(seat)))

    def log(self, seat: Seat | Viewer | None) -> list[str]:
        return [str(event) for event in self.history.heard_by(self.viewer(seat))]

    def can_undo(self, seat: Seat) -> bool:
        status = self.history.status
        return (
            not (status.result or status.asking)
            and takeback.undo_point(self.history, self.seat(seat)) is not None
        )

    def standing(self, seat: Seat) -> tuple[str, ...]:
        return self.history.status.standing.get(self.seat(seat), ())

    # Playing.

    def play(self, seat: Seat, text: str, source: Source | None = None) -> None:
        """Carry out an order, or raise `Refusal` and change nothing.

        Besides the game's own orders there are "resign", "undo", "take back [off]", "allow", "deny",
        "standing NAME [off]" and, when the referee asks what happened, "say ...".
        """
        seat, text = self.seat(seat), text.strip()
        self._require_open(text)
        count = len(self.history.entries)
        try:
            self._dispatch(seat, text, source)
            self._follow_standing_orders(source)
        except BaseException:
            self.rewind(count)
            raise

    def announce(self, text: str, rule: str = "") -> None:
        """Put a line in everyone's log that comes from the host and not from the rules."""
        self._add(HistoryEntry(events=[Event(text, rule)]))

    def go_back(self, index: int) -> None:
        """Restore the state after an earlier entry, on the host's authority. The log keeps all since."""
        self._add_takeback(HistoryEntry(back_to=index, wakes=self.seats), None)

    def rewind(self, count: int) -> None:
        """Forget all but the first `count` entries, as when the later ones could not be stored."""
        if len(self.history.entries) > count:
            self.history = History(self.history.entries[:count])
            self._restore()

    def _dispatch(self, seat: Seat, text: str, source: Source | None) -> None:
        word = fold(text[:40])
        if word == "resign":
            self._resign(seat)
        elif asking := self.history.status.asking:
            self._answer(seat, text, asking)
        elif word == "undo":
            self._add_takeback(*takeback.undo(self.history, seat))
        elif word == "takeback":
            self._add_takeback(*takeback.ask(self.history, seat, self.seats))
        elif word == "takebackoff":
            self._add_takeback(*takeback.withdraw(self.history, seat))
        elif word in ("allow", "deny"):
            self._add_takeback(*takeback.answer(self.history, seat, self.seats, allowed=word == "allow"))
        elif found := _STANDING.fullmatch(text[:200]):
            self._set_standing(seat, found[1], on=(found[2] or "on").lower() == "on")
        else:
            self._order(seat, text, source or self._source(), ask=source is None)

    def _require_open(self, text: str) -> None:
        if self.result:
            raise Refusal("TJ-01", "the game is over")
        limit = MAX_LIST if isinstance(self.stage, ListChoice) else MAX_ORDER
        if len(text) > limit:
            raise Unreadable(f"an order may be at most {limit:,} characters long")
        if _SURROGATE.search(text):
            raise Unreadable("the order is not valid Unicode text")
        if len(self.history.entries) >= MAX_ENTRIES and fold(text) != "resign":
            raise Refusal("TJ-01", f"this match has reached its limit of {MAX_ENTRIES:,} steps")

    def _parse(self, seat: Seat, text: str) -> Sequence[Any]:
        require_turn(self.stage, self.state, seat)
        return self.stage.parse(self.state, seat, text)

    def _order(self, seat: Seat, text: str, source: Source, ask: bool) -> None:
        try:
            self._apply(seat, self._parse(seat, text), source, self.history.status)
        except Unanswered as pause:
            if not ask:
                raise
            asking = Asking(seat, text, pause.so_far, pause.question.prompt, tuple(pause.question.choices))
            self._add(HistoryEntry(seat, text), replace(self.history.status, asking=asking))

    def _answer(self, seat: Seat, text: str, asking: Asking) -> None:
        """Apply the waiting order again from its start, with one more outcome known."""
        found = _ANSWER.fullmatch(text)
        if seat != asking.seat or not found:
            raise Refusal("TJ-10", f'first {asking.seat.title()} must "say" what happened: {asking.prompt}')
        words = [found[1]]

        def source(question: Question[Any]) -> Any:
            try:
                return question.read(words.pop()) if words else asked(question)
            except BadInput as error:
                raise Refusal("TJ-10", str(error)) from None

        then = live(self._rng()) if fold(found[1]) == "anything" else source
        try:
            self._order(seat, asking.order, recorded(asking.outcomes, then), ask=True)
        except Refusal as refusal:
            if refusal.rule == "TJ-10":
                raise
            # The rules have changed since the order was given.
            lapse = Event(f"{seat.title()}'s order lapses: {refusal.message}.", "TJ-04", to=(seat,))
            self._add(HistoryEntry(seat, text, events=[lapse]), replace(self.history.status, asking=None))

    def _apply(
        self, seat: Seat, orders: Sequence[Any], source: Source, status: MatchStatus, auto: bool = False
    ) -> None:
        state, chance, log = self.stage.copy(self.state), RecordingChance(source), Log()
        try:
            spelt = carry_out(self.stage, state, seat, orders, chance, log)
            if isinstance(self.stage, ListChoice) and not self.stage.waiting(state):
                if self.asks:  # the set-up is never asked about
                    chance.source = live(self._rng())
                state = self.game.start(state.handed_in, chance, log)
                chance.peek()
        except Unanswered as pause:
            pause.so_far = chance.outcomes
            raise
        # A take-back request survives another seat's secret orders, since cancelling it would reveal them.
        moved_on = status.request and (
            seat == status.request.seat or any(event.public for event in log.events)
        )
        status = replace(status, asking=None, request=None if moved_on else status.request)
        entry = HistoryEntry(
            seat, spelt, chance.outcomes, log.events, played=True, automatic=auto, final=chance.consulted
        )
        self._add(entry, status, state)

    def _follow_standing_orders(self, source: Source | None) -> None:
        for _ in range(MAX_AUTOMATIC):
            if self.stage is not self.game or self.history.status.asking:
                return
            for seat in self.waiting():
                if not (standing := frozenset(self.standing(seat))):
                    continue
                order, left = self.game.standing_answer(self.state, seat, standing)
                status = self._with_standing(seat, left)
                if order is not None:
                    try:
                        self._apply(seat, [order], source or self._source(), status, auto=True)
                    except Unanswered:
                        continue  # the person gives this order, and then says what happened
                    break
                if left != standing:
                    self._add(HistoryEntry(seat, automatic=True), status)
            else:
                return

    def _with_standing(self, seat: Seat, names: frozenset[str]) -> MatchStatus:
        status = self.history.status
        return replace(status, standing=status.standing | {seat: tuple(sorted(names))})

    def _set_standing(self, seat: Seat, typed: str, on: bool) -> None:
        names = {fold(order.name): order.name for order in self.game.standing_orders}
        if (name := names.get(fold(typed))) is None:
            known = either(map(quote, names.values()), "and")
            raise Refusal("TJ-07", f"there is no standing order {quote(typed)}; this game has {known}")
        standing = frozenset(self.standing(seat))
        status = self._with_standing(seat, standing | {name} if on else standing - {name})
        self._add(HistoryEntry(seat, f"standing {name} {'on' if on else 'off'}"), status)

    def _resign(self, seat: Seat) -> None:
        state, chance, log = self.stage.copy(self.state), RecordingChance(live(self._rng())), Log()
        log.say(f"{seat.title()} resigns.", "TJ-06")
        status = replace(self.history.status, request=None, asking=None)
        if not (isinstance(self.stage, Withdraws) and self.stage.withdraw(state, seat, chance, log)):
            others = [other for other in self.seats if other != seat]
            status = replace(status, result=Result(others, f"{seat.title()} resigned", "TJ-06"))
        self._add(
            HistoryEntry(seat, "resign", chance.outcomes, log.events, played=True, final=True), status, state
        )

    def _add_takeback(self, entry: HistoryEntry, request: Request | None) -> None:
        state = None
        if entry.back_to is not None:
            with stored.reporting_damage("the match"):
                _, state = self._read(self.history.state_after(entry.back_to), entry.back_to)
        self._add(entry, replace(self.history.status, request=request), state)

    def _add(self, entry: HistoryEntry, status: MatchStatus | None = None, state: object = None) -> None:
        """Make an entry part of the match, with the status and the state after it where they are new."""
        status = status or self.history.status
        stage, data, wakes = self.stage, self._data, {*entry.wakes, entry.seat}
        earlier = name = self.history.stages[-1] if self.history.entries else None
        if state is not None:
            name = "lists" if isinstance(state, Lists) else "game"
            stage, data = rules_of(name, self.game), plain(state)
            status = replace(status, result=status.result or stage.result(state))
            before = self.stage.waiting(self.state) if self.state is not None else ()
            after = stage.waiting(state)
            wakes |= {*before} ^ {*after}
            for seat in {*before} & {*after} - wakes:
                if stage.options(state, seat) != self.stage.options(self.state, seat):
                    wakes.add(seat)
        version = self.game.version()
        upgrading = version != self.history.version
        self.history.add(
            replace(
                entry,
                change=self.history.change(self._data, data, version),
                version=version if upgrading else None,
                stage=None if earlier == name == "game" else name,
                status=status if upgrading or status != self.history.status else None,
                wakes=tuple(seat for seat in self.seats if seat in wakes),
            )
        )
        self.stage, self._data = stage, data
        self.state = self.state if state is None else state

    def _source(self) -> Source:
        return asked if self.asks else live(self._rng())

    def _rng(self) -> Random:
        """A stream for each entry, so that a seeded match goes on alike after saving and loading."""
        return SystemRandom() if self.seed is None else Random(f"{self.seed}:{len(self.history.entries)}")

    # The file.

    def _read(self, data: Any, index: int) -> tuple[AnyGame, object]:
        version, stage = self.history.versions[index], self.history.stages[index]
        return StateReader(self.setup, self.game).read(data, version, stage)

    def _restore(self) -> None:
        history = self.history
        self._data = history.state_after(len(history.entries) - 1)
        self.stage, self.state = self._read(self._data, -1)
        if history.version != self.game.version():
            self._data = plain(self.state)
            history.status = upgraded_status(self.setup.game, history.version, history.status)

    def dumps(self, setup: Setup | None = None) -> bytes:
        entries, setup = self.history.entries, setup or self.setup
        return msgspec.json.encode(
            Record(stored.MATCH_FORMAT, stored.VERSION, setup, entries, self.seed, self.asks)
        )

    def save(self, path: FilePath) -> None:
        """Write the referee's copy, secrets and all, with as much of its pack as it needs."""
        has_lists = (
            self.stage is self.game and self.history.stages[0] == "game"
        )  # or they could be taken back
        write_atomically(path, self.dumps(self.setup.trimmed(self._data) if has_lists else None))

    @classmethod
    def loads(
        cls, data: bytes, where: str = "the match", *, trying: Container[Seat] | None = None
    ) -> "Match":
        """`trying` names the only seats whose options will be wanted, since a first listing can be slow."""
        kind, data = stored.read_header(data, where)
        if kind != stored.MATCH_FORMAT:
            raise BadInput(
                f'{where} is a replay, which can be watched with "tablejudge show" but not played on'
            )
        record = stored.read_json(data, Record, where)
        with stored.reporting_damage(where):
            match = cls(record.setup, record.entries, record.seed, record.asks)
            match.view(match.referee)
            for seat in match.waiting():
                if trying is None or seat in trying:
                    match.options(seat)
        return match


def start(
    game: str,
    *,
    seed: int | None = None,
    position: object = None,
    pack: FilePath | None = None,
    lists: Mapping[Seat, str] | None = None,
    hand_in: bool = False,
    asks: bool = False,
    **options: Any,
) -> Match:
    """Begin a match. A game's own options are further keywords.

    `lists` gives seats their decks, squads or forces, as text or by a ready one's name. The other seats get
    a ready one or, with `hand_in`, choose as their first order. With `asks`, people say what chance did.
    """
    setup = make_setup(game, options, overlays_at(game, pack))
    return Match.begin(setup, seed=seed, position=position, lists=lists, hand_in=hand_in, asks=asks)


def load(path: FilePath) -> Match:
    return Match.loads(read_bytes(path), str(path))
