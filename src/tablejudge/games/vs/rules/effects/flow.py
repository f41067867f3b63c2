"""Instructions that only steer the others."""

from tablejudge.games.vs.language.meaning import ForEach, If, Instructions, Remember, Repeat, Require
from tablejudge.games.vs.model.state import State
from tablejudge.games.vs.rules.board.scope import Scope, holds, select, size
from tablejudge.games.vs.rules.changes import links, zones
from tablejudge.games.vs.rules.effects.running import PERFORM, do
from tablejudge.games.vs.rules.step import Step

MOST_ROUNDS = 300


class NextRound(Step, frozen=True):
    """Gathers what the last round of a loop did, and begins the next. Each round gives one id the `name`."""

    body: Instructions
    rounds: tuple[int, ...]
    gathers: tuple[str, ...]
    name: str = ""

    def run(self, state: State) -> None:
        link = state.chain[-1]
        for name in self.gathers:
            links.bind(link, f"all {name}", link.bound.get(name, ()), more=True)
        link.bound = {name: refs for name, refs in link.bound.items() if name not in self.gathers}
        if self.rounds:
            links.bind(link, self.name, self.rounds[:1])
            state.steps.append(NextRound(self.body, self.rounds[1:], self.gathers, self.name))
            do(state, self.body)


def _for_each(loop: ForEach, at: Scope) -> None:
    ids = tuple(zones.follow(at.state, piece).id for piece in select(loop.things, at))
    at.state.steps.append(NextRound(loop.body, ids, loop.gathers, loop.name))


def _repeat(loop: Repeat, at: Scope) -> None:
    at.state.steps.append(NextRound(loop.body, (0,) * min(size(loop.times, at), MOST_ROUNDS), loop.gathers))


def _remember(remember: Remember, at: Scope) -> None:
    if remember.things:
        values = [zones.follow(at.state, piece).id for piece in select(remember.things, at)]
    else:
        values = [size(remember.amount, at)]
    links.bind(at.link, remember.name, values)


PERFORM.update(
    {
        If: lambda branch, at: do(at.state, branch.then if holds(branch.test, at) else branch.otherwise),
        ForEach: _for_each,
        Repeat: _repeat,
        Remember: _remember,
        Require: lambda *_: None,
    }
)
