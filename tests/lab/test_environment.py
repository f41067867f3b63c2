import pytest
from pettingzoo.test import api_test, seed_test

import tablejudge


@pytest.mark.filterwarnings("ignore::UserWarning")  # advice on agents' names and on Dict spaces
@pytest.mark.parametrize("game", tablejudge.game_names())
def test_pettingzoos_own_checks(game):
    api_test(tablejudge.env(game), num_cycles=30)
    seed_test(lambda: tablejudge.env(game), num_cycles=30)


def test_an_action_indexes_the_options_and_the_winner_is_rewarded():
    env, rewards = tablejudge.env("battlechess"), {}
    env.reset(seed=1)
    for seat in env.agent_iter():
        seen, rewards[seat], over, _, info = env.last()
        assert seen["action_mask"].sum() == len(info["options"]) == len(env.match.options(seat))
        env.step(None if over else 0)
    winners = env.match.result.winners
    assert rewards == {seat: bool(winners) * (1 if seat in winners else -1) for seat in ("red", "blue")}
