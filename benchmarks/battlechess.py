"""Battlechess beside python-chess and OpenSpiel."""

from collections.abc import Iterator
from random import Random

import chess
import open_spiel.python.games  # noqa: F401 (registers the Python games)
import pyspiel

from benchmarks.measure import RandomGames, Row, open_spiel_games, rates, repeated

RNG = Random(1)


def python_chess() -> int:
    """Draws by rule are not checked, since that would slow the peer; a game stops at 300 plies."""
    board, decisions = chess.Board(), 0
    while board.ply() < 300 and (moves := list(board.legal_moves)):
        decisions += len(moves) > 1
        board.push(RNG.choice(moves))
    return decisions


def rows() -> Iterator[Row]:
    games = RandomGames("battlechess")
    ours, plain, dark = rates(games, python_chess, open_spiel_games("dark_chess"))
    yield Row("Battlechess decisions/s", ours, "python-chess", plain, "4x", games.note(ours))
    yield Row("Battlechess decisions/s", ours, "OpenSpiel dark_chess (C++)", dark, "goal 2x")

    state, dominoes = games.midgame(60), pyspiel.load_game("python_block_dominoes").new_initial_state()
    for _ in range(16):
        dominoes.apply_action(RNG.choice(dominoes.legal_actions()))
    ours, theirs = rates(repeated(lambda: games.game.copy(state)), repeated(dominoes.clone))
    yield Row("Battlechess copies/s", ours, "OpenSpiel python_block_dominoes", theirs, "30x")
