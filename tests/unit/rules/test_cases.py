import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec
import pytest

from qorgan_contracts.commands import Pass, Play, Resign, TimeOut, Void
from qorgan_contracts.events import MatchStarted, Outage, WordPlayed
from qorgan_contracts.lexicon import Standing
from qorgan_rules.alphabet import alphabetical, fold, spelling
from qorgan_rules.cells import cells_of, mask_of
from qorgan_rules.clock import extend
from qorgan_rules.decide import decide, spell
from qorgan_rules.lexicon import Lexicon
from qorgan_rules.state import State, evolve

CASES = json.loads((Path(__file__).parents[2] / "fixtures/rule-cases.json").read_text(encoding="utf-8"))
LEXICON = Lexicon(
    7, dict.fromkeys(CASES["lexicon"], Standing.KNOWN | Standing.PLAYABLE) | {"бар": Standing.KNOWN}
)
NOON = datetime(2027, 1, 1, 12, tzinfo=UTC)
WORD = Play("id", "match", 0, (5, 6, 7))


def at(seconds):
    return NOON + timedelta(seconds=seconds)


def position(owners="." * 25, played=(), turn=0):
    setup = MatchStarted("friendly", ("a", "b"), CASES["letters"], 90, 0, 7, deadline=at(90))
    owned = tuple(mask_of(cell for cell, owner in enumerate(owners) if owner == seat) for seat in "01")
    return State(setup, at(90), owned, turn, f" {' '.join(played)} ")


def after(state, events):
    for event in events:
        state = evolve(state, event)
    return state


@pytest.mark.parametrize("case", CASES["cases"], ids=lambda case: case["name"])
def test_worked_position(case):
    state, refused = position(case["owners"], case["played"], case["to_move"]), None
    for action in case["actions"]:
        assert refused is None
        if action == "timeout":
            command, now = TimeOut("match", state.turn), state.deadline + timedelta(seconds=1)
        elif action == "pass":
            command, now = Pass("id", "match", state.turn), state.deadline
        else:
            command, now = Play("id", "match", state.turn, tuple(action)), state.deadline
        decision = decide(state, command, state.to_move, now, LEXICON)
        if isinstance(decision, str):
            refused = decision
        else:
            state = after(state, decision)

    seen = {
        "refused": refused,
        "owners": state.owners,
        "protected": cells_of(state.protected),
        "result": msgspec.to_builtins(state.result),
        "score": list(state.score),
    }
    expected = {"refused": None} | case["expect"]
    assert {name: seen[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("command", "seat", "second", "code"),
    [
        (WORD, None, 0, "not_a_player"),
        (WORD, 1, 0, "not_your_turn"),
        (Play("id", "match", 1, (5, 6, 7)), 0, 0, "stale_turn"),
        (WORD, 0, 90.501, "too_late"),
        (Play("id", "match", 0, (5, 6, 25)), 0, 0, "bad_cell"),
        (Play("id", "match", 0, (5, 6, -1)), 0, 0, "bad_cell"),
        (Play("id", "match", 0, (5, 6, 10**30)), 0, 0, "bad_cell"),
        (Play("id", "match", 0, ()), 0, 0, "too_short"),
        (Play("id", "match", 0, (13, 1, 4)), 0, 0, "wrong_word_class"),
    ],
)
def test_refusal(command, seat, second, code):
    assert decide(position(), command, seat, at(second), LEXICON) == code


def test_a_move_has_half_a_second_of_grace_and_records_the_lexicon_version():
    [played] = decide(position(), WORD, 0, at(90.5), LEXICON)
    assert (played.word, played.lexicon, played.deadline) == ("сөз", 7, at(180.5))


@pytest.mark.parametrize(("turn", "second"), [(0, 90.5), (1, 100)])
def test_a_timeout_that_is_early_or_for_another_turn_does_nothing(turn, second):
    assert decide(position(), TimeOut("match", turn), None, at(second), LEXICON) == []


def test_the_leader_may_resign_on_the_opponents_turn_and_loses():
    state = position("1" * 10 + "." * 15)
    state = after(state, decide(state, Resign("id", "match"), 1, NOON, LEXICON))
    assert (state.result.winner, state.result.reason, state.deadline) == (0, "resigned", None)
    assert decide(state, WORD, 0, NOON, LEXICON) == "match_over"


def test_a_void_ends_a_match_once():
    void = Void("id", "match", "operator", "reason")
    state = after(position(), decide(position(), void, None, NOON, LEXICON))
    assert (state.voided, state.to_move) == (True, None)
    assert decide(state, void, None, NOON, LEXICON) == "already_voided"


@pytest.mark.parametrize(
    ("began", "ended", "deadline"),
    [(20, 200, 270), (85, 200, 230), (-50, 10, 100), (90.4, 100, 130), (-50, -1, None), (91, 100, None)],
)
def test_an_outage_gives_back_the_time_it_took_and_at_least_30_seconds(began, ended, deadline):
    extension = extend(position(), Outage(1, at(began), at(ended)), at(max(ended, 0)))
    assert (extension and extension.deadline) == (deadline and at(deadline))


def test_one_outage_extends_a_turn_once():
    outage = Outage(1, at(20), at(25))
    assert extend(evolve(position(), extend(position(), outage, at(25))), outage, at(26)) is None


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("АИ\u0306НА", "айна"),
        (" кiтап ", "кітап"),
        ("cəт", "сәт"),
        ("жиhаз", "жиһаз"),
        ("HAH", "нан"),
        ("Ёлка", "елка"),
    ],
)
def test_a_word_is_the_same_however_it_is_typed(typed, word):
    assert fold(typed) == word


def test_dictionary_spelling_and_order():
    assert spelling("Ёлка") == "ёлка"
    assert sorted(["яғни", "іле", "үй", "ұл", "әке", "бал"], key=alphabetical) == [
        "әке",
        "бал",
        "ұл",
        "үй",
        "іле",
        "яғни",
    ]


def test_a_word_stays_used_however_long_the_match_goes_on():
    state, first = position(), spell(CASES["letters"], WORD.cells)
    words = [first, *(f"сөз{number}" for number in range(999))]
    for turn, word in enumerate(words):
        state = evolve(state, WordPlayed(turn & 1, turn, word, (0,), 7, at(90)))
    assert state.words == words
    assert decide(state, Play("id", "match", 1000, WORD.cells), 0, NOON, LEXICON) == "word_used"
    assert not state.has_played("өз998")
