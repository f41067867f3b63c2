"""The conformance suite must fail games that are made to leak, each in one way."""

from types import ModuleType

import pytest
from msgspec.structs import replace

from tablejudge import Refusal
from tablejudge.core.events import Event, Log, Viewer
from tablejudge.core.game import Option, Preview
from tablejudge.core.parts import ChangesSecrets
from tablejudge.games.battlechess import Battlechess
from tablejudge.games.battlechess.interface import view as battlechess_view
from tablejudge.games.battlechess.model.board import BIT, NAMES, PHANTOM
from tablejudge.games.battlechess.model.orders import Leg
from tablejudge.games.battlechess.model.state import SEATS, cloaked
from tablejudge.games.bpre import Bpre
from tablejudge.games.bpre.interface import view as bpre_view
from tablejudge.games.vs import Vs
from tablejudge.match import catalogue
from tablejudge.match.checks.secrecy import check_secrets
from tablejudge.match.conformance import check_game
from tablejudge.match.list_choice import ListChoice
from tests.matches import GAMES, midgame
from tests.test_docs import blocks


@pytest.fixture
def wrap(monkeypatch):
    """Puts `change(result, *arguments)` in place of what a function returns."""

    def wrap(owner, name, change):
        honest = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: change(honest(*given), *given))

    return wrap


def assert_caught(game, cause, **keywords):
    with pytest.raises(AssertionError, match=f"^a leak: .*{cause}"):
        any(check_secrets(game, keywords, seed) for seed in range(5))


def tell_everyone(monkeypatch, words, *, cue=False):
    """Private lines that have these words are said aloud, or else go to everyone's browser as a cue."""
    honest = Log.tell

    def tell(log, seat, text, *rest, **keywords):
        honest(log, seat, text, *rest, **keywords)
        if words in text:
            log.events.append(Event("Something happens.", cue=text) if cue else Event(text))

    monkeypatch.setattr(Log, "tell", tell)


@pytest.mark.parametrize("name", GAMES)
def test_a_game_of_ours_that_hides_anything_says_what(name):
    match = midgame(name, 12)
    hides = match.view(None) != match.view(match.referee)
    assert hides == isinstance(match.game, ChangesSecrets)


@pytest.mark.parametrize(("fooled", "cause"), [((), "a spectator's view"), (("red",), "red's view")])
def test_vs_showing_both_hands(wrap, fooled, cause):
    def with_hands(view, state, shown):
        for half, player in zip((view.red, view.blue), state.players, strict=True):
            half.hand = player.hand[:] if shown else half.hand
        return view

    wrap(Vs, "view", lambda view, _, state, viewer: with_hands(view, state, viewer.seats == fooled))
    wrap(Vs, "knowledge", lambda view, _, state, seat: with_hands(view, state, (seat,) == fooled))
    with pytest.raises(AssertionError, match=f"^a leak: .*{cause}"):
        check_game("vs", {}, seed=0, share=0.2)


def test_vs_telling_a_bot_the_other_deck(wrap):
    def with_deck(view, game, state, seat):
        view.red.library = sorted(state.players[0].deck)
        return view

    wrap(Vs, "knowledge", with_deck)
    assert_caught("vs", "blue's knowledge")


def test_vs_pausing_by_the_hand(wrap):
    def by_hand(answer, game, state, seat, standing):
        return answer if len(game.options(state, seat)) == 1 else (None, standing)

    wrap(Vs, "standing_answer", by_hand)
    assert_caught("vs", "pauses")


@pytest.mark.parametrize(
    ("game", "words", "cue", "keywords"),
    [
        ("vs", "draws", False, {}),
        ("vs", "resource", True, {}),
        ("battlechess", "is dealt", True, {}),
        ("battlechess", "discards", False, {}),
        ("battlechess", "Unseen", False, {}),
        ("battlechess", "reports a score", False, {"dogfights": "pilots"}),
        ("bpre", "face down", False, {"mission": "Two Lines"}),
    ],
)
def test_a_private_line_of_the_log_reaching_everyone(monkeypatch, game, words, cue, keywords):
    tell_everyone(monkeypatch, words, cue=cue)
    assert_caught(game, "log differs", **keywords)


@pytest.mark.parametrize("secret", ["craft", "hand", "dropped"])
def test_battlechess_showing_the_phantom_or_cards(wrap, secret):
    honest = battlechess_view._side

    def shown(seen, state, side, viewer):
        return replace(seen, **{secret: getattr(honest(state, side, Viewer(SEATS)), secret)})

    wrap(battlechess_view, "_side", shown)
    assert_caught("battlechess", "view differs")


def test_battlechess_telling_a_bot_where_the_phantom_is(wrap):
    def pinpointed(seen, game, state, seat):
        return replace(
            seen, red=replace(seen.red, phantom_squares=[NAMES[state.at[PHANTOM]]] * bool(cloaked(state, 0)))
        )

    wrap(Battlechess, "knowledge", pinpointed)
    assert_caught("battlechess", "blue's knowledge")


def near_phantom(state, order):
    return isinstance(order, Leg) and cloaked(state, state.turn ^ 1) > BIT[order.end] << 16


def warn(preview, game, state, seat, order):
    return Preview([*preview.lines, *["Look out."] * near_phantom(state, order)], preview.data)


def mark(options, game, state, seat):
    return [Option(each.order, each.label, state.at[(state.turn ^ 1) * 8 + PHANTOM]) for each in options]


def hint(prompt, game, state, seat):
    return prompt + " They can defend." * ("defense" in state.hands[SEATS.index(seat) ^ 1])


@pytest.mark.parametrize(
    ("method", "change", "cause"),
    [("preview", warn, "answer to"), ("offer", mark, "options"), ("prompt", hint, "prompt")],
)
def test_battlechess_hinting_at_a_secret(wrap, method, change, cause):
    wrap(Battlechess, method, change)
    assert_caught("battlechess", cause)


def test_battlechess_refusing_in_words_that_tell_a_secret(monkeypatch):
    def out_of_place(step, play, order):
        cards = play.state.hands[SEATS.index(step.asked(play)[0]) ^ 1]
        return Refusal("TIE-24", f"no, and their best card is {max(cards, default='')}")

    monkeypatch.setattr("tablejudge.games.battlechess.rules.step.Step.out_of_place", out_of_place)
    assert_caught("battlechess", "answer to")


@pytest.mark.parametrize("secret", ["hand", "lines"])
def test_bpre_showing_cards(wrap, secret):
    wrap(bpre_view, "_side", lambda seen, side, known: replace(seen, **{secret: getattr(side, secret)}))
    assert_caught("bpre", "view differs", mission="Two Lines")


def test_bpre_naming_a_card_as_a_side_gets_ready(wrap):
    def blurt(_, game, state, seat, order, chance, log=None):
        if log and order.verb == "ready":
            log.say(f"It holds {state.sides[Bpre.seats.index(seat)].hand[0]}.")

    wrap(Bpre, "apply", blurt)
    assert_caught("bpre", "log differs")


@pytest.mark.parametrize("game", ["attacktix", "bpre", "vs"])
def test_a_list_that_was_handed_in_being_shown(wrap, game):
    wrap(ListChoice, "view", lambda view, muster, state, viewer: state)
    assert_caught(game, "view differs")


def test_a_list_being_named_in_the_log(wrap):
    wrap(ListChoice, "apply", lambda _, muster, state, seat, order, chance, log: log.say(order))
    assert_caught("vs", "log differs")


# A third party's game, which has no `change_secrets`.

SEES = "state.called or viewer.sees(seat)"
ROLLS = """return Table({seat: chance.roll(6, f"{seat}'s die") for seat in self.seats})"""
ROLLS_AND = f"""{ROLLS.replace("return", "state =")}
        for seat, die in state.dice.items():
            if log:
                %s
        return state"""
TELLS = ROLLS_AND % 'log.tell(seat, f"You roll {die}.")'
NO_PEEK = "chance.peek()", "chance.roll(2, 'luck')"
PROMPT = "    def prompt(self, state, seat):\n        return str(state.dice)\n\n    def sample"


@pytest.fixture
def bluff(monkeypatch, request):
    """Registers the game in docs/new-game.md, with some of its text replaced."""

    def bluff(*changes, more=""):
        code, module = blocks("docs/new-game.md", "python")[0], ModuleType("bluff")
        for old, new in changes:
            assert old in code
            code = code.replace(old, new)
        exec(code + more, vars(module))
        name = f"bluff{abs(hash(request.node.name))}"  # rules are cached by name
        entry = type("Entry", (), {"load": lambda: module.Bluff, "module": "tests"})
        monkeypatch.setitem(catalogue._registered(), name, entry)
        return name

    return bluff


@pytest.mark.parametrize("changes", [[], [(ROLLS, TELLS)], [(SEES, "True"), NO_PEEK]])
def test_the_docs_game_passes_as_it_is_and_as_a_game_with_no_secret(bluff, changes):
    name = bluff(*changes)
    assert all(check_game(name, {}, seed).result for seed in range(20))


def test_the_docs_game_passes_when_it_names_its_secrets(bluff):
    name = bluff(more=f"\n{blocks('docs/new-game.md', 'python')[2]}\nBluff.change_secrets = change_secrets")
    assert all(check_game(name, {}, seed).result for seed in range(20))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    "changes",
    [
        pytest.param([(SEES, "True")], id="both dice to everyone"),
        pytest.param([(SEES, "state.called or viewer.seats")], id="both dice to the players"),
        pytest.param([(SEES, f"{SEES} or not viewer.seats")], id="both dice to spectators"),
        pytest.param([(ROLLS, ROLLS_AND % "log.say(str(die))")], id="both dice in the log"),
        pytest.param([("    def sample", PROMPT)], id="both dice in the prompt"),
        pytest.param([(SEES, "True"), (ROLLS, TELLS), NO_PEEK], id="told to one and shown to all"),
    ],
)
def test_the_docs_game_fails_on_any_seed_when_it_leaks(bluff, changes, seed):
    with pytest.raises(AssertionError, match=r"^a leak"):
        check_game(bluff(*changes), {}, seed)


@pytest.mark.parametrize("leak", ["viewer.sees('south')", "state.claim > 6"])
def test_the_docs_loop_finds_a_leak_to_one_seat_or_late_in_the_game(bluff, leak):
    name = bluff((SEES, f"{SEES} or {leak}"))
    with pytest.raises(AssertionError, match=r"^a leak"):
        all(check_game(name, {}, seed) for seed in range(20))
