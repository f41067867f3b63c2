import pytest

from tablejudge.match.catalogue import game_names
from tablejudge.match.reference.house_values import house_values


def row(game, title, name):
    [table] = (table for table in house_values(game) if table.title == title)
    [cells] = (row.cells for row in table.rows if row.name == name)
    return {
        column: (cell.text, cell.house) for column, cell in zip(table.columns, cells, strict=True) if cell
    }


def test_the_fighter_table_is_whole_and_tells_house_values_from_printed_ones():
    assert row("battlechess", "Fighters", "TIE Bomber (TB)") == {
        "Move": ("3", True),
        "Range": ("4", True),
        "Optimal range": ("4", False),
        "Knight Move": ("no", True),
    }


def test_lists_of_numbers_are_written_as_a_player_would_read_them():
    assert row("bpre", "Units", "Advisor")["To hit"] == ("7+/10+, 9+/12+, 11+/14+", True)
    assert row("bpre", "Missions", "Two Lines")["Table"] == ("52 by 26", True)


@pytest.mark.parametrize("game", game_names())
def test_the_terminal_shows_house_values_with_nothing_raw(run, game):
    shown = run("rules", game, "--house").out.partition("== House values ==")[2]
    assert "*" in shown
    assert not [raw for raw in ("[", "_", "True", "False") if raw in shown]
