"""Reading a Vs. card and resolving a chain."""

import tablejudge


def stopped(text, kind="plot twist"):
    """The word at which the referee stops reading a written card called Night Heron."""
    lines = "".join(f" | text {line}" for line in text.splitlines())
    return tablejudge.start("vs").game.cards[f"Night Heron | {kind} | cost 0 | 1/1{lines}"].stopped


def resolve(match, *answers):
    """Pass until the chain is empty, giving these answers in turn."""
    answers = list(answers)
    while match.view(None)["chain"]:
        match.play(match.waiting()[0], answers.pop(0) if match.view(None)["asking"] else "pass")
    assert not answers
    return match.view(match.referee)
