"""What an effect asks its players: targets, payments, words, numbers, modes and whether they want to."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from tablejudge.core.errors import either
from tablejudge.core.events import Seat
from tablejudge.games.vs.language.keywords import BY_HAND
from tablejudge.games.vs.language.meaning import (
    MANY,
    Act,
    AddCounters,
    ByHand,
    Choose,
    ChooseNumber,
    ChooseWords,
    Every,
    Instructions,
    May,
    Modes,
    Move,
    RemoveCounters,
    nodes,
)
from tablejudge.games.vs.model.names import effect_name, named, say
from tablejudge.games.vs.model.orders import DONE, YES, Order
from tablejudge.games.vs.model.pack import title_of
from tablejudge.games.vs.model.state import NAMES, SEATS, Piece, State
from tablejudge.games.vs.rules import written
from tablejudge.games.vs.rules.board.scope import Scope, as_card, select, sides, size
from tablejudge.games.vs.rules.board.values import printed_words
from tablejudge.games.vs.rules.changes import links, zones
from tablejudge.games.vs.rules.effects import possible
from tablejudge.games.vs.rules.effects.running import PERFORM, Do, do
from tablejudge.games.vs.rules.objections import overrule
from tablejudge.games.vs.rules.step import Why, _Question, top

PLACES = {
    "hand": "its owner's hand",
    "pile": "the KO'd pile",
    "removed": "the cards removed from the game",
    "top": "the top of the deck",
    "bottom": "the bottom of the deck",
    "deck": "the deck, which is shuffled",
    "resource": "the resource row",
    "front": "the front row",
    "support": "the support row",
    "hidden": "the hidden area",
    "visible": "the visible area",
}
_MOST_WORDS = 100
_LONG_RUN = 8
"""Passes. Until then it does not matter whether an answer was a real choice, as no loop is suspected."""


class EffectQuestion(_Question, frozen=True):
    """Something that the newest effect is asking."""

    abstract = True
    rules: ClassVar[tuple[str, ...]] = ("VS-13", "CR-30", "CR-31")
    asking = "effect"

    def apply(self, state: State, seat: Seat, order: Order) -> None:
        state.steps.append(self)
        if state.forced >= _LONG_RUN and len(self.options(state, seat)) > 1:
            state.forced = 0
        state.steps.pop()
        if state.chain[-1].stage == "resolving":
            state.chance.peek()
        self.answer(order, Scope(state, state.chain[-1]))

    def answer(self, order: Order, at: Scope) -> None: ...

    def question(self, state: State) -> str:
        return ""

    def prompt(self, state: State, seat: Seat) -> str:
        return f"{self.question(state)} {links.power_of(state.chain[-1]).text}".strip()

    def label(self, state: State, order: Order) -> str:
        return str(order.ref)

    def is_public(self, state: State) -> bool:
        """Whether everyone can see what the answers are. A cost still to come from the hand narrows them."""
        return not any(isinstance(node, Choose) and node.secret for node in nodes(still_to_pay(state)))

    def standing_answer(self, state: State, seat: Seat, standing: frozenset[str]) -> Order | None:
        if (
            "only choice" in standing
            and self.is_public(state)
            and len(found := self.options(state, seat)) == 1
        ):
            return found[0]
        return None


def still_to_pay(state: State) -> Instructions:
    """The choices and costs that follow the present question. Nothing has to be possible on resolution."""
    found: Instructions = ()
    for step in reversed(state.steps) if state.chain[-1].stage != "resolving" else ():
        if isinstance(step, links.EndOfStage):
            break
        found += step.instructions if isinstance(step, Do) else ()
    return found


def _side(instruction: Choose | ChooseWords | ChooseNumber | Modes | May, at: Scope) -> int | None:
    return next(iter(sides(instruction.by, at)), None)


class ChooseThings(EffectQuestion, frozen=True):
    choose: Choose

    def _candidates(self, at: Scope) -> dict[Order, Piece]:
        state, found = at.state, dict[tuple[object, ...], Piece]()
        for piece in possible.candidates(self.choose, at, at.named(self.choose.name)):
            found.setdefault(
                (piece.id,)
                if piece.id in state.pieces or piece.kind in ("effect", "player")
                else (piece.card, piece.owner, piece.zone),
                piece,
            )
        keys = [piece.card for piece in found.values() if piece.id not in state.pieces]
        return {_order_for(state, piece, keys.count(piece.card) > 1): piece for piece in found.values()}

    def pool(self, state: State) -> dict[Order, Piece]:
        """The candidates that lead to no dead end."""
        at, choose, rest = Scope(state, state.chain[-1]), self.choose, still_to_pay(state)
        picked, found = at.named(choose.name), self._candidates(at)
        if at.link.stage == "resolving" or not (rest or choose.limit):
            return found
        return {o: one for o, one in found.items() if possible.can_complete(choose, [*picked, one], rest, at)}

    def options(self, state: State, seat: Seat) -> list[Order]:
        at, orders = Scope(state, state.chain[-1]), list(self.pool(state))
        picked = at.named(self.choose.name)
        enough = possible.is_enough(self.choose, picked, at)
        may_stop = enough and possible.feasible(still_to_pay(state), at.supposing(self.choose.name, picked))
        return [*orders, DONE] if may_stop or not orders else orders

    def is_search_of(self, state: State, side: int) -> bool:
        """Whether the player is looking through this side's deck."""
        things = self.choose.things
        if not (isinstance(things, Every) and "deck" in things.zones):
            return False
        return not things.whose or side in sides(things.whose, Scope(state, state.chain[-1]))

    def _lacking_stats(self, state: State) -> list[str]:
        cards = _lacking_stats(self.choose, self.side, Scope(state, state.chain[-1]))
        return sorted({card.card for card in cards})

    def why_not(self, state: State, order: Order) -> Why:
        if order.ref in self._lacking_stats(state):
            return "VS-H10", "{} has no stats yet, so it cannot enter play"
        if order.verb == "choose" and state.chain[-1].stage == "costs":
            return "CR-30", "{} cannot pay that cost"
        return super().why_not(state, order)

    def answer(self, order: Order, at: Scope) -> None:
        if order.verb == "choose":
            _pick(self.choose, self._candidates(at)[order], self.side, at)
            _go_on_choosing(self.choose, self.side, at)
        else:
            _finish_choosing(self.choose, self.side, at)

    def is_public(self, state: State) -> bool:
        if self.choose.secret or self.choose.least == 0:
            return False
        return super().is_public(state) or len(self._candidates(Scope(state, state.chain[-1]))) == 1

    def label(self, state: State, order: Order) -> str:
        if self.choose == BY_HAND.choices[0]:
            return "Put it on the chain"
        return "No more" if state.chain[-1].bound.get(self.choose.name) else "None"

    def prompt(self, state: State, seat: Seat) -> str:
        if self.choose != BY_HAND.choices[0]:
            blanks = [title_of(key) for key in self._lacking_stats(state)]
            warning = f" Without stats, {either(blanks, 'and')} cannot enter play." if blanks else ""
            return super().prompt(state, seat) + warning
        if written.due(state):
            return (
                "Point at any targets, then put it on the chain. Pay any costs by hand once it is accepted."
            )
        return "Pay any costs by hand and point at any targets, then put it on the chain."

    def question(self, state: State) -> str:
        choose = "As a cost, choose" if state.chain[-1].stage == "costs" else "Choose"
        return f"{choose} {_what(self.choose)}."


def _what(choose: Choose) -> str:
    match choose.then:
        case Move(to="worn") if getattr(choose.then.onto, "name", "") == choose.name:
            return "the character to equip"
        case Move(to="top") if choose.name == "next on top":
            return "the next card to put on top of the deck; the last will be uppermost"
        case Move(to=place):
            return f"what to send to {PLACES[place]}" if place in PLACES else "what to move"
        case Act(verb="search"):
            return "a card from the deck"
        case Act(verb=verb):
            return f"what to {verb}"
        case AddCounters():
            return "what gets the counter"
        case RemoveCounters():
            return "what loses the counter"
    return "a target" if choose.target else "one"


def _order_for(state: State, piece: Piece, say_where: bool) -> Order:
    if piece.kind == "player":
        return Order("choose", SEATS[piece.side])
    if piece.id in state.pieces or piece.kind == "effect":
        return Order("choose", piece.id)
    return Order("choose", piece.card, word=f"{SEATS[piece.owner]} {piece.zone}" if say_where else "")


def _pick(choose: Choose, piece: Piece, side: int, at: Scope) -> None:
    links.bind(at.link, choose.name, (zones.follow(at.state, piece, side).id,), more=True)


def _choose(choose: Choose, at: Scope) -> None:
    links.bind(at.link, choose.name, ())
    if (side := _side(choose, at)) is None:
        return
    state, pool = at.state, possible.candidates(choose, at)
    if choose.random:
        for _ in range(min(size(choose.most, at), len(pool))):
            why = f"{NAMES[side]}'s random {getattr(choose.then, 'verb', 'choice')}"
            _pick(choose, state.chance.draw(pool, why, lambda piece: title_of(piece.card)), side, at)
        short = not possible.is_enough(choose, at.named(choose.name), at)
        links.note_shortfall(at.link, getattr(choose.then, "name", choose.name), short)
    elif getattr(choose.things, "zones", ()) == ("players",) and getattr(choose.things, "whose", None):
        links.bind(at.link, choose.name, [player.id for player in pool])  # there is only one opponent
        _finish_choosing(choose, side, at)
    else:
        _go_on_choosing(choose, side, at)


def _go_on_choosing(choose: Choose, side: int, at: Scope) -> None:
    """A choice among secret cards is asked whether or not any fits, since a pause is information."""
    picked = at.named(choose.name)
    if len(picked) < size(choose.most, at):
        unseen = choose.secret and len(_all_there_is(choose, at)) > len(picked)
        if unseen or choose == BY_HAND.choices[0] or possible.candidates(choose, at, picked):
            return at.state.steps.append(ChooseThings(side, choose))
    _finish_choosing(choose, side, at)


def _all_there_is(choose: Choose, at: Scope) -> Sequence[Piece]:
    return select(replace(choose.things, tests=()), at)


def _lacking_stats(choose: Choose, side: int, at: Scope) -> list[Piece]:
    among = _all_there_is(choose, at) if choose.then and isinstance(choose.things, Every) else ()
    return [card for card in possible.lacking_stats(choose.then, among, at.state) if card.owner == side]


def tell_of_no_stats(state: State, cards: Sequence[Piece]) -> None:
    assert state.log
    for owner, title in sorted({(card.owner, title_of(card.card)) for card in cards}):
        state.log.tell(SEATS[owner], f"{title} has no stats yet, so it cannot enter play.", "VS-H10")


def _finish_choosing(choose: Choose, side: int, at: Scope) -> None:
    state, link, picked = at.state, at.link, at.named(choose.name)
    enough = possible.is_enough(choose, picked, at)
    if link.stage == "resolving" and isinstance(choose.then, Act | Move):
        links.note_shortfall(link, choose.then.name, not enough)
    if link.stage != "resolving" and not enough:
        why = (
            ("because it has no legal target", "CR-31")
            if choose.target
            else ("because its cost cannot be paid", "CR-30")
        )
        links.negate(state, link, *why)
    elif state.log and not picked:
        tell_of_no_stats(state, _lacking_stats(choose, side, at))
    elif state.log and not (choose.then or choose.target):
        chosen = either((named(state, piece.id) for piece in picked), "and")
        say(state, f"{NAMES[side]} chooses {chosen}.", "", *(piece.id for piece in picked))


class ChooseWord(EffectQuestion, frozen=True):
    choose: ChooseWords

    def legal(self, state: State) -> list[str]:
        at = Scope(state, state.chain[-1])
        return [
            word for word in possible.word_options(self.choose, at) if word not in at.values(self.choose.name)
        ]

    def options(self, state: State, seat: Seat) -> list[Order]:
        """Of thousands of names, those that the player has seen in this game. `extras` has the rest."""
        legal, taken = self.legal(state), state.chain[-1].bound[self.choose.name]
        if len(legal) > _MOST_WORDS:
            seen = {key for _, key in written.shown(state)} | {*state.players[self.side].hand}
            near = {
                w for key in seen for w in printed_words(state, as_card(key, 0, "gone"), self.choose.quality)
            }
            legal = [word for word in legal if word in near] or legal[:1]
        orders = [Order("choose", word) for word in legal]
        return [*orders, DONE] if len(taken) >= self.choose.least or not orders else orders

    def extras(self, state: State) -> list[Order]:
        return [Order("choose", word) for word in self.legal(state)]

    def answer(self, order: Order, at: Scope) -> None:
        if order.verb == "choose":
            links.bind(at.link, self.choose.name, (order.ref,), more=True)
            if at.state.log:
                at.state.log.say(f"{NAMES[self.side]} chooses {order.ref}.", "VS-22")
            if len(at.values(self.choose.name)) < self.choose.most and self.legal(at.state):
                at.state.steps.append(self)

    def is_public(self, state: State) -> bool:
        return bool(self.choose.among)

    def label(self, state: State, order: Order) -> str:
        return str(order.ref or "No more")

    def question(self, state: State) -> str:
        quality = {"type": "card type", "affiliation": "team"}.get(self.choose.quality, self.choose.quality)
        return f"Choose {'an' if quality == 'identity' else 'a'} {quality}."


def _choose_words(choose: ChooseWords, at: Scope) -> None:
    found, side = possible.word_options(choose, at), _side(choose, at)
    links.bind(at.link, choose.name, found if choose.least == MANY else ())
    if side is not None and choose.least <= len(found) > 0:
        at.state.steps.append(ChooseWord(side, choose))


class ChooseAmount(EffectQuestion, frozen=True):
    choose: ChooseNumber

    def options(self, state: State, seat: Seat) -> list[Order]:
        at, below = Scope(state, state.chain[-1]), state.steps[-2]
        rest = still_to_pay(state) or (
            below.instructions[:2] if isinstance(below, Do) and self.choose.most == MANY else ()
        )
        numbers = list(possible.number_options(self.choose, rest, at)) or [size(self.choose.least, at)]
        return [Order("choose", str(number)) for number in numbers]

    def answer(self, order: Order, at: Scope) -> None:
        links.bind(at.link, self.choose.name, (int(order.ref),))
        if at.state.log:
            at.state.log.say(f"{NAMES[self.side]} chooses {'X = ' * (self.choose.name == 'x')}{order.ref}.")

    def is_public(self, state: State) -> bool:
        return False

    def question(self, state: State) -> str:
        return "Choose X." if self.choose.name == "x" else "Choose a number."


def _choose_number(choose: ChooseNumber, at: Scope) -> None:
    if (side := _side(choose, at)) is not None:
        at.state.steps.append(ChooseAmount(side, choose))


class ChooseMode(EffectQuestion, frozen=True):
    modes: Modes
    taken: tuple[int, ...] = ()

    def options(self, state: State, seat: Seat) -> list[Order]:
        at, rest = Scope(state, state.chain[-1]), still_to_pay(state)
        left = [number for number in range(len(self.modes.modes)) if number not in self.taken]
        if at.link.stage == "resolving":
            needs = [possible.needed_for(May(self.modes.modes[number].instructions)) for number in left]
            open_ = [
                number for number, needed in zip(left, needs, strict=True) if possible.feasible(needed, at)
            ] or left
        else:
            open_ = [number for number in left if possible.mode_is_open(self.modes, number, rest, at)]
        return [
            *(Order("choose", str(number + 1)) for number in open_),
            *([DONE] if self.taken or not open_ else []),
        ]

    def answer(self, order: Order, at: Scope) -> None:
        taken = self.taken
        if order.verb == "choose":
            taken += (int(order.ref) - 1,)
            links.bind(at.link, self.modes.name and f"{self.modes.name} {order.ref}", (1,))
            if at.state.log:
                at.state.log.say(f"{NAMES[self.side]} chooses: {self.modes.modes[taken[-1]].text}.")
            if len(taken) < self.modes.most:
                return at.state.steps.append(ChooseMode(self.side, self.modes, taken))
        do(at.state, tuple(one for number in sorted(taken) for one in self.modes.modes[number].instructions))

    def is_public(self, state: State) -> bool:
        return False

    def label(self, state: State, order: Order) -> str:
        text = self.modes.modes[int(order.ref) - 1].text if order.ref else "no more"
        return text[:1].upper() + text[1:]

    def question(self, state: State) -> str:
        return "Choose one."


def _choose_mode(modes: Modes, at: Scope) -> None:
    if (side := _side(modes, at)) is not None:
        at.state.steps.append(ChooseMode(side, modes))


class Decide(EffectQuestion, frozen=True):
    may: May

    def options(self, state: State, seat: Seat) -> list[Order]:
        return [YES, DONE] if _is_possible(self.may, Scope(state, state.chain[-1])) else [DONE]

    def answer(self, order: Order, at: Scope) -> None:
        if order != YES and self.is_consent(at.state):
            overrule(at.state, self.side ^ 1)
        if at.state.log and order != YES:
            at.state.log.say(f"{NAMES[self.side]} declines.")
        links.bind(at.link, self.may.name, (1,) if order == YES else ())
        do(at.state, self.may.then if order == YES else self.may.otherwise)

    def is_consent(self, state: State) -> bool:
        """Whether it is an action by hand that needs the opponent's consent (VS-H12)."""
        return self.may.name == "consent"

    def is_public(self, state: State) -> bool:
        return False

    def label(self, state: State, order: Order) -> str:
        return "Yes" if order == YES else "No"

    def prompt(self, state: State, seat: Seat) -> str:
        link = state.chain[-1]
        if self.is_consent(state):
            request = f'For a manual card, {NAMES[link.side]} asks: "{link.text}".'
            return f"{request} That cannot be taken back. Do you allow it?"
        if link.kind == "recruit":
            return "Do you want to put a card from your hand face down in its place?"
        return super().prompt(state, seat)

    def question(self, state: State) -> str:
        return "Do you want to pay, and so stop it?" if self.may.otherwise else "Do you want to?"


def _is_possible(may: May, at: Scope) -> bool:
    return may.name == "consent" or possible.feasible(possible.needed_for(may), at.supposing(may.name, (1,)))


def _may(may: May, at: Scope) -> None:
    links.bind(at.link, may.name, ())
    side = _side(may, at)
    secret = may.secret or any(isinstance(node, Choose) and node.secret for node in nodes(may.then))
    if side is not None and (secret or _is_possible(may, at)):
        at.state.steps.append(Decide(side, may))
    else:
        do(at.state, may.otherwise)


class CarryOut(EffectQuestion, frozen=True):
    """The player does by hand what the referee could not read (VS-H10)."""

    def options(self, state: State, seat: Seat) -> list[Order]:
        return [DONE]

    def answer(self, order: Order, at: Scope) -> None:
        at.state.acted = self.side  # the opponent gets a moment in which to dispute it

    def is_public(self, state: State) -> bool:
        return False

    def label(self, state: State, order: Order) -> str:
        return "Finish"

    def prompt(self, state: State, seat: Seat) -> str:
        link = state.chain[-1]
        if link.kind == "do":
            return f'Carry out what is left of "{link.text}" by hand, and then finish.'
        name, unread = effect_name(state, link), state.cards[link.card].text.unread
        if link.kind == "play" and len(links.power_of(link).effect) > 1:
            return f"Carry out the rest of {name} by hand, and then finish: {' '.join(unread)}"
        return f"Carry out the {f'text of {name}' if link.kind == 'play' else name} by hand, and then finish."


def asks_consent(state: State) -> bool:
    return isinstance(step := top(state), Decide) and step.is_consent(state)


PERFORM.update(
    {
        Choose: _choose,
        ChooseWords: _choose_words,
        ChooseNumber: _choose_number,
        Modes: _choose_mode,
        May: _may,
        ByHand: lambda _, at: at.state.steps.append(CarryOut(at.link.side)),
    }
)
