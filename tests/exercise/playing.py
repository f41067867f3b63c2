"""Plays each power of a Vs. card beside a twin game in which it does nothing, until the two differ."""

from collections import Counter
from random import Random

import msgspec
from msgspec.structs import replace

from tablejudge.core.chance import Chance
from tablejudge.core.events import Log, Viewer
from tablejudge.games.vs.language import meaning as m
from tablejudge.games.vs.language.topics import index
from tablejudge.games.vs.model.cards import Cards
from tablejudge.games.vs.model.state import SEATS, attach, copy
from tablejudge.games.vs.rules.board.scope import as_card
from tablejudge.games.vs.rules.board.values import has, qualities, stat
from tablejudge.games.vs.rules.written import owned
from tests.exercise.positions import Maker

SEEN = "seen"
NEVER_PLAYED = "the card could never be played"
NEVER_USED = "the power was never used or triggered"
NO_DIFFERENCE = "it resolved, and made no difference"
NEVER_APPLIED = "a continuous power made no difference"
_NEARNESS = (NEVER_PLAYED, NEVER_USED, NEVER_APPLIED, NO_DIFFERENCE, SEEN)
DECISIONS, AFTERWARDS, LEAK_CHECKS = 140, 25, 2
_FOR_TOPICS = {
    "recruit": {"enters play", "is recruited", "recruits", "recruit", "be unique", "wear"},
    "flip": {"flips", "flip"},
    "use": {"use", "uses", "is used", "chain", "substitutes"},
    "evade": {"evasion"},
    "reinforce": {"reinforces", "reinforce", "be reinforced"},
}


def powers_of(card):
    return [*([card.text.play] if card.text.play.effect else []), *card.text.abilities]


class _Without(Cards):
    """The same cards, but for one power. If it has costs or triggers, it still does, to no effect."""

    def __init__(self, cards, card, power):
        vars(self).update(vars(cards), others=cards)
        if power is card.text.play:
            self[card.key] = replace(card, ways={n: replace(way, effect=()) for n, way in card.ways.items()})
            return
        idle = [replace(power, effect=())] if isinstance(power, m.Power) else []
        idle += (
            [replace(power, power=replace(power.power, effect=()))] if isinstance(power, m.Trigger) else []
        )
        abilities = tuple(new for old in card.abilities for new in (idle if old is power else [old]))
        self[card.key] = replace(card, abilities=abilities, index=index(abilities))

    def __missing__(self, key):
        self[key] = card = self.others[key]
        return card


class Trial:
    """A crash, a dead end, a lost card or a leak is an exception."""

    def __init__(self, game, card, power, seed):
        self.game, self.card, self.power, self.rng = game, card, power, Random(seed)
        maker = Maker(card, power, self.rng)
        self.position, self.topics = maker.position(), maker.topics
        self.teams, self.bides = maker.teams, self.rng.random() < 0.3
        self.state = game.sample(self.position, self.rng)
        self.twin = attach(copy(self.state), _Without(game.cards, card, power))
        self.seed, self.chances = seed, (Chance(seed), Chance(seed))
        changes = [node for node in maker.own if isinstance(node, m.Change)]
        self.readers = {
            (stat, one.stat)
            if isinstance(one, m.Bonus)
            else (has, one.word)
            if isinstance(one, m.Keyword)
            else (qualities, one.quality)
            for one in changes
            if isinstance(one, m.Bonus | m.Keyword | m.Qualities)
        }
        self.kept = getattr(getattr(power, "power", power), "keeps", ())
        self.given, self.leak_checks, self.resolved, self.log = Counter(), LEAK_CHECKS, False, Log()

    def run(self):
        state, twin, game = self.state, self.twin, self.game
        cards = [owned(state, side) for side in (0, 1)]
        outcome, changed = None, True
        for _ in range(DECISIONS):
            for each, chance in zip((state, twin), self.chances, strict=True):
                self._finish_resolving(each, chance)
            if state.result or twin.result or self._asked(state) != self._asked(twin):
                outcome = SEEN if state.result != twin.result or not state.result else None
                break
            if changed and self._table(state) != self._table(twin):
                outcome = SEEN
                break
            seat, order = self._choice(state)
            changed = order.verb != "pass" or state.passed
            self._play(state, seat, order, self.chances[0])
            game.apply(twin, seat, order, self.chances[1])
        self._check_secrets() if outcome else None
        for _ in range(AFTERWARDS if outcome else 0):
            if not state.result:
                self._play(state, *self._choice(state), self.chances[0])
        assert state.result or [owned(state, side) for side in (0, 1)] == cards, "a card was lost or gained"
        return outcome or self._why_not()

    def _why_not(self):
        red = self.position.red
        waiting = self.card.key in red.hand or any(
            one.card == self.card.key and not one.up for one in red.resources
        )
        if self.resolved:
            return NO_DIFFERENCE
        if waiting and self.card.key not in self.state.players[0].fielded:
            return (
                NEVER_USED
                if isinstance(self.power, m.Power) and self.power is not self.card.text.play
                else NEVER_PLAYED
            )
        return NEVER_APPLIED if isinstance(self.power, m.Change) else NEVER_USED

    def _play(self, state, seat, order, chance):
        if state is self.state and state.passed and order.verb == "pass" and state.chain:
            effect, power = state.chain[-1].effect, getattr(self.power, "power", self.power)
            self.resolved |= bool(effect) and effect.effect == getattr(power, "effect", None)
        self.game.apply(state, seat, order, chance, self.log if state is self.state else None)

    def _finish_resolving(self, state, chance):
        """The questions that the card's own effect asks are no effect in themselves."""
        for asked in range(300):
            link = state.chain[-1] if state.chain and not state.result else None
            if not (
                link and link.stage == "resolving" and link.card == self.card.key and link.kind != "recruit"
            ):
                return
            if state is self.state:
                self._check_secrets()
            seat, order = self._choice(state, Random(f"{self.seed} {self.given.total()} {asked}"))
            self._play(state, seat, order, chance)
        raise AssertionError("an effect never ends")

    def _asked(self, state):
        (seat,) = self.game.waiting(state)
        return seat, {*self.game.options(state, seat)}

    def _table(self, state):
        """All that players can see or that bears on play, but for modifiers that have yet to matter."""
        pieces = [replace(piece, used=(), since=0, memory={}) for piece in state.pieces.values()]
        kept = [[piece.memory.get(name) for name in self.kept] for piece in state.pieces.values()]
        things = [piece for piece in state.pieces.values() if piece.kind == "character"]
        values = [read(state, piece, what) for read, what in self.readers for piece in things]
        outside = [as_card(key, 0, "hand") for key in state.players[0].hand]
        values += [
            read(state, card, what) for read, what in self.readers if read is qualities for card in outside
        ]
        shown = [player.seen for player in state.players]
        players = [
            (p.endurance, p.hand, sorted(p.deck), p.top, p.bottom, p.pile, p.removed, p.hunted)
            for p in state.players
        ]
        if self.topics & {"show the top card", "see the top card"}:
            shown = [self.game.view(state, Viewer((seat,))).red.top for seat in SEATS]
        return (
            pieces,
            kept,
            values,
            players,
            shown,
            state.points,
            state.initiative,
            state.attack,
            len(state.chain),
        )

    def _choice(self, state, rng=None):
        (seat,) = self.game.waiting(state)
        options = self.game.options(state, seat)
        assert options, f"a dead end at {state.steps[-1]}"
        if len(options) == 1:
            return seat, options[0]
        (order,) = (rng or self.rng).choices(options, [self._appeal(state, seat, one) for one in options])
        if not rng:
            self.given[seat, order] += 1
        return seat, order

    def _appeal(self, state, seat, order):
        """Players are eager to involve the card, and to do what it waits for."""
        piece = state.pieces.get(order.ref)
        key, verb = piece.card if piece else order.ref, order.verb
        own = key == self.card.key or bool(
            piece
            and any(
                gear.wearer == piece.id and gear.card == self.card.key
                for gear in state.groups[0]["equipment"]
            )
        )
        repeats = 8 ** self.given[seat, order]
        if verb == "choose" and order.ref in self.teams:
            return self.rng.choice((1, 100))
        if verb in ("pass", "done", "yes", "trigger", "choose"):
            return {"pass": 1, "done": 0.3, "yes": 5}.get(verb, 6 if own else 1)
        if own and verb == "play" and self.bides and not (state.attack and state.attack.stage == "begun"):
            return 0.02
        if own and verb in ("play", "flip", "recruit"):
            return (200 if order.number & 1 else 6 if verb == "play" else 50) / repeats
        if own and verb == "use":
            powers = self.card.index.payments
            return (
                6
                if order.number >= len(powers) or powers[order.number] is self.power or key != self.card.key
                else 0.05
            ) / repeats
        if verb == "attack":
            return (10 if own else 1.5) / repeats
        if verb == "play" and key.startswith("Cause"):
            return 2 if state.attack else 0.4 if not state.chain else 0.1
        if verb == "use" and piece and piece.id in (state.texts.powers if state.texts else ()):
            return 1 / repeats
        wanted = self.topics & _FOR_TOPICS.get(verb, set()) or (
            verb == "recruit" and isinstance(self.power, m.Enters)
        )
        return (1.5 if wanted else 0.005) / repeats

    def _check_secrets(self):
        """Whatever one player holds in secret, the other is shown and asked the same."""
        if not self.leak_checks or self.state.result:
            return
        self.leak_checks -= 1
        game, state = self.game, self.state
        for owner, seat in (SEATS, SEATS[::-1]):
            if state.players[SEATS.index(owner)].seen:  # what the other has been shown is no secret
                continue
            other = game.copy(state)
            game.change_secrets(other, owner, Random(1))
            seen = [msgspec.json.encode(game.view(each, Viewer((seat,)))) for each in (state, other)]
            assert seen[0] == seen[1], f"a leak to {seat}"
            if seat in game.waiting(state):
                assert game.prompt(state, seat) == game.prompt(other, seat), f"a leak in {seat}'s prompt"
                assert game.offer(state, seat) == game.offer(other, seat), f"a leak in {seat}'s options"


def exercise(game, card, power, tries):
    """`SEEN`, or else how near the best try came."""
    best = NEVER_PLAYED
    for seed in range(tries):
        try:
            best = max(best, Trial(game, card, power, seed).run(), key=_NEARNESS.index)
        except Exception as fault:
            fault.add_note(f"with {card.title}, power {powers_of(card).index(power)}, seed {seed}")
            raise
        if best == SEEN:
            break
    return best
