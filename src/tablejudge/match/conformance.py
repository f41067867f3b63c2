"""The one suite that every game must pass, its own or a third party's. It plays seeded random games."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

import msgspec

from tablejudge.core.chance import Chance, RecordingChance, live
from tablejudge.core.errors import Refusal
from tablejudge.core.events import SPECTATOR, Log, Seat, Viewer
from tablejudge.core.game import AnyGame
from tablejudge.match.checks.appearance import answer, appearance, difference
from tablejudge.match.checks.secrecy import MAX_DECISIONS, check_secrets
from tablejudge.match.lookahead import candidates, forced
from tablejudge.match.match import Match, start
from tablejudge.match.reference.rulebooks import entries
from tablejudge.match.storage.changes import plain


def check_game(name: str, keywords: Mapping[str, Any], seed: int, share: float = 1.0) -> Match:
    """Play one random game, checking `share` of its decisions in depth. A fault is an `AssertionError`."""
    check_secrets(name, keywords, seed, share)
    match, rng = start(name, seed=seed, **keywords), Random(seed)
    rules = {entry.id for entry in entries(name)}
    seen = ["", "pass", "\0?!"]  # orders from elsewhere in the game, most of which will be refused here
    for _ in range(MAX_DECISIONS):
        if not (waiting := match.waiting()):
            break
        seat = rng.choice(waiting)
        options = match.options(seat)
        assert options, f"a dead end for {seat}"
        order = rng.choice(options)
        if rng.random() < share:
            probes = [order, rng.choice(options), *rng.choices(seen, k=3)]
            _check_options(match.stage, match.state, seat, rng)
            _check_refusals(match, seat, probes, rules)
            _check_copy(match.stage, match.state, seat, order)
            _check_samples(match.stage, match.state, probes, rng)
            _play_checking_file_and_undo(match, seat, order, rng)
        else:
            match.play(seat, order)
        seen.append(order)
    assert match.result, f"the game did not end in {MAX_DECISIONS} decisions"
    cited = {event.rule for entry in match.history.entries for event in entry.events} | {match.result.rule}
    assert cited - {""} <= rules, f"the log cites rules that do not exist: {cited - rules}"
    return match


def _check_options(game: AnyGame, state: Any, seat: Seat, rng: Random) -> None:
    """No offered order is refused, and each survives text and back."""
    options = game.options(state, seat)
    spelt = [game.spell(state, order) for order in options]
    assert {option.order for option in game.offer(state, seat)} >= set(spelt), "an option is not on screen"
    for order in rng.sample(list(options), min(len(options), 12)):
        text = game.spell(state, order)
        assert list(game.parse(state, seat, text)) == [order], f"{text} does not survive text and back"
        game.check(state, seat, order)
    assert forced(game, state, seat) == (options[0] if len(options) == 1 else None)
    assert game.prompt(state, seat)
    assert game.draw(game.view(state, Viewer((seat,))))
    game.check(state, seat, candidates(game, game.copy(state), seat, rng)[0])
    assert 0 <= game.tactics.evaluate(state, seat) <= 1


def _check_refusals(match: Match, seat: Seat, probes: list[str], rules: set[str]) -> None:
    """A preview changes nothing, and an order that it refuses is refused in play and changes nothing."""
    before = plain(match.state), len(match.history.entries)
    for text in probes:
        try:
            match.preview(seat, text)
        except Refusal as refusal:
            assert refusal.rule in rules, f"{refusal} cites a rule that does not exist"
            assert answer(match.play, seat, text) == str(refusal), f"{text} was refused only in preview"
        assert (plain(match.state), len(match.history.entries)) == before, f"{text} changed the match"


def _check_copy(game: AnyGame, state: Any, seat: Seat, text: str) -> None:
    """A copy shares nothing, and search, which passes no log, plays the same game as a match."""
    before, quiet, logged = plain(state), game.copy(state), game.copy(state)
    assert plain(quiet) == before, "a copy differs"
    assert not set(_changeable(state)) & set(_changeable(quiet)), "a copy shares a changeable part"
    [order] = game.parse(state, seat, text)
    game.apply(quiet, seat, order, Chance(1))
    game.apply(logged, seat, order, Chance(1), Log())
    assert plain(state) == before, "playing on a copy changed the original"
    assert plain(quiet) == plain(logged), f"{text} does something else when it is logged"


def _changeable(value: Any) -> Iterator[int]:
    if isinstance(value, msgspec.Struct) and not value.__struct_config__.frozen:
        parts: Any = msgspec.structs.astuple(value)
    elif isinstance(value, list | tuple | set | dict):
        parts = value.values() if isinstance(value, dict) else value
    else:
        return
    if not isinstance(value, tuple):
        yield id(value)
    for part in parts:
        yield from _changeable(part)


def _world(game: AnyGame, state: Any, seat: Seat, rng: Random) -> Any:
    """A world from the seat's knowledge alone, which has been through JSON as on its way to a bot."""
    known = msgspec.json.encode(game.knowledge(state, seat))
    return game.sample(msgspec.json.decode(known, type=game.view_type), rng)


def _check_samples(game: AnyGame, state: Any, probes: list[str], rng: Random) -> None:
    """A sampled world looks the same to its seat in every way, and can be played."""
    for seat in game.seats:
        world = _world(game, state, seat, rng)
        fault = difference(*(appearance(game, each, Viewer((seat,)), probes) for each in (state, world)))
        assert not fault, f"in a world sampled from what it knows, {seat}'s {fault}"
        assert all(game.options(world, other) for other in game.waiting(world)), "a sampled dead end"
    public = game.view(state, SPECTATOR)
    assert plain(game.view(game.sample(public, rng), SPECTATOR)) == plain(public), "a view does not reopen"


def _play_checking_file_and_undo(match: Match, seat: Seat, text: str, rng: Random) -> None:
    """Saving and loading changes nothing, and what can be undone freely taught the seat nothing."""
    game, before, count = match.stage, match.state, len(match.history.entries)
    twin = Match.loads(match.dumps())
    match.play(seat, text)
    twin.play(seat, text)
    alike = plain(twin.history.entries) == plain(match.history.entries)
    assert alike, f"{text} went otherwise after saving and loading"

    entry, viewer = match.history.entries[count], Viewer((seat,))
    assert entry.final or not entry.outcomes
    for _ in range(3):
        world, chance, log = _world(game, before, seat, rng), RecordingChance(live(rng)), Log()
        [order] = game.parse(world, seat, text)
        game.apply(world, seat, order, chance, log)
        if not entry.final:
            assert not chance.consulted, f"{text} consults a secret in some worlds only: it must peek in all"
            assert plain(game.view(world, viewer)) == match.view(seat), (
                f"{text} shows a secret without a peek"
            )
            heard, true = ([plain(event.heard_by(viewer)) for event in each.events] for each in (log, entry))
            assert heard == true, f"{text} tells a secret"
    assert twin.can_undo(seat) == (not entry.final and not match.result)
    if twin.can_undo(seat):
        twin.play(seat, "undo")
        assert plain(twin.state) == plain(before), f"undoing {text} did not restore the state"
