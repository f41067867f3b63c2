import pytest

from tablejudge import Ambiguous, Unreadable
from tablejudge.core.notation import require_part_count, resolve_name, split_order


def test_an_order_is_split_into_steps_without_the_empty_ones():
    assert split_order(" move R1 ;; shoot\r\nend; ") == ["move R1", "shoot", "end"]
    assert split_order("a, b and c", r",|\band\b") == ["a", "b", "c"]


@pytest.mark.parametrize("text", [" ; ", "a; b; c"])
def test_an_order_with_no_steps_or_too_many_is_unreadable(text):
    with pytest.raises(Unreadable, match="from 1 to 2 steps"):
        require_part_count(split_order(text), 2, '"a; b"')


def test_a_name_means_the_preferred_match_and_is_never_guessed():
    def own(figure):
        return figure.startswith("R")

    assert resolve_name("Jawa", ["B1", "R2"], str, own) == "R2"
    assert resolve_name("Jawa", ["B1"], str, own) == "B1"
    assert resolve_name("Jawa", [], str, own) is None
    with pytest.raises(Ambiguous, match='"Jawa" could be R1 or R2'):
        resolve_name("Jawa", ["B1", "R1", "R2"], str, own)
