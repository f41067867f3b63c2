from pathlib import Path

import pytest

from benchmarks.questions import main, read_questions
from tablejudge.match.catalogue import game_names
from tablejudge.match.reference import lookup
from tablejudge.match.reference.lookup import look_up
from tablejudge.match.reference.rulebooks import entries, wordings

QUESTIONS = sorted(Path(__file__).with_name("questions").glob("*.toml"))


@pytest.mark.parametrize("file", QUESTIONS, ids=lambda file: file.stem)
def test_the_right_rule_is_among_the_first_three_for_most_questions_that_a_rule_answers(file):
    questions = [question for question in read_questions(file) if question.rules]
    missed = [question.text for question in questions if not question.is_hit()]
    assert len(missed) <= len(questions) * 0.15, missed


def test_a_file_of_questions_is_scored_and_may_name_only_real_rules(tmp_path, capsys):
    file, question = tmp_path / "asked.toml", '[[question]]\ngame = "vs"\ntext = "CR-04"\nrules = ["{}"]\n'
    file.write_text(question.format("CR-04") + question.format("CR-05"))
    main(file)
    assert "all: 1 of 2 (50.0%)" in capsys.readouterr().out
    file.write_text(question.format("TIE-07"))
    with pytest.raises(SystemExit, match="vs has no rule TIE-07"):
        main(file)


@pytest.mark.parametrize("game", game_names())
def test_every_wording_is_for_a_rule_that_exists(game):
    assert wordings(game).keys() - {entry.id for entry in entries(game)} == set()


def test_a_rule_with_no_wordings_is_found_by_its_title_and_its_text(monkeypatch):
    others = {rule: asked for rule, asked in wordings("vs").items() if rule != "CR-52"}
    monkeypatch.setattr(lookup, "wordings", lambda game: others)
    search = lookup._Search("vs")
    for words in ("how does evasion work", "stun the character as a cost even if exhausted"):
        assert "CR-52" in [entry.id for entry in search.answers(words)[:3]]


@pytest.mark.parametrize("words", ["?", "the", '"(*:^ -', "zzzzqqqq", "\u9a6c", "\udcff"])
def test_words_that_mean_nothing_find_nothing(words):
    assert look_up("vs", words) == []


@pytest.mark.parametrize(
    ("game", "words", "wanted"),
    [
        ("attacktix", "does the flag go back if he recovers", "ATX-155"),
        ("battlechess", "shooting thru my own fantom", "TIE-48"),
        ("battlechess", "Can my ship jump over another ship?", "TIE-35"),
        ("attacktix", "when does the special power go off", "ATX-44"),
        ("vs", "Can I attack a guy in the back row?", "CR-37"),
        ("vs", "what happens when I run out of cards in my deck", "CR-08"),
        ("bpre", "can I shoot back when someone runs past me", "BPR-C12"),
        ("bpre", "what can an injured soldier do", "BPR-C06"),
        ("battlechess", "what about tie-38?", "TIE-38"),
    ],
)
def test_a_players_own_words_find_the_rule(game, words, wanted):
    assert wanted in [entry.id for entry in look_up(game, words)[:3]]


def test_content_is_found_by_name_with_its_origins():
    [found, *_] = look_up("battlechess", "assault gunbaot")
    assert (found.title, found.text.count("house")) == ("Assault Gunboat (AG)", 4)
