"""Resolving a Vs. chain."""


def resolve(match, *answers):
    """Pass until the chain is empty, giving these answers in turn."""
    answers = list(answers)
    while match.view(None)["chain"]:
        match.play(match.waiting()[0], answers.pop(0) if match.view(None)["asking"] else "pass")
    assert not answers
    return match.view(match.referee)
