from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from qorgan_contracts.commands import Pass, Play, Start, TimeOut
from qorgan_contracts.events import Entry, MatchSetup
from qorgan_rules.cells import FULL, cells_of, protected
from qorgan_rules.decide import decide
from qorgan_rules.lexicon import Lexicon
from qorgan_rules.spelling import WordIndex
from qorgan_rules.state import evolve, rebuild
from tests.support.table import LETTERS


class AnyWord(defaultdict):
    def get(self, word, default):
        return 3


words = st.lists(st.integers(0, 24), min_size=2, max_size=9, unique=True).map(tuple)
actions = st.lists(
    st.one_of(words, words, words, st.sampled_from(["pass", "timeout"])), min_size=15, max_size=60
)


def steps(script):
    """Yields each state with the decision taken in it and the state after."""
    now, lexicon = datetime(2027, 1, 1, tzinfo=UTC), Lexicon(1, AnyWord())
    start = Start("id", "match", MatchSetup("friendly", ("a", "b"), LETTERS, 90, 0, 1))
    started = decide(None, start, None, now, lexicon)
    state = evolve(None, started[0])
    yield None, started, state
    for action in script:
        now += timedelta(seconds=91 if action == "timeout" else 1)
        commands = {"pass": Pass("id", "match", state.turn), "timeout": TimeOut("match", state.turn)}
        command = commands.get(action) or Play("id", "match", state.turn, action)
        before, snapshot = state, msgspec.json.encode(state)
        decision = decide(state, command, state.turn % 2, now, lexicon)
        assert msgspec.json.encode(state) == snapshot, "deciding, and so a refusal, changes nothing"
        for event in [] if isinstance(decision, str) else decision:
            state = evolve(state, event)
        yield before, decision, state


@given(actions)
def test_rebuilding_from_stored_events_equals_the_live_state(script):
    stored = []
    for _, decision, state in steps(script):
        if not isinstance(decision, str):
            stored += [msgspec.json.encode(Entry("match", 1, datetime.now(UTC), event)) for event in decision]
        live = state
    assert rebuild(msgspec.json.decode(payload, type=Entry) for payload in stored) == live


@given(actions)
def test_protected_cells_never_change_hands_and_no_cell_has_two_owners(script):
    for before, _, state in steps(script):
        assert not state.owned[0] & state.owned[1]
        assert state.over or state.owned[0] | state.owned[1] != FULL
        for cell in cells_of(before.protected if before else 0):
            assert state.owners[cell] == before.owners[cell]


@given(st.integers(0, FULL), st.integers(0, FULL))
def test_protection_by_masks_equals_protection_by_neighbours(first, second):
    owned = set(cells_of(first | second))

    def neighbours(cell):
        return {
            other
            for other in range(25)
            if abs(other // 5 - cell // 5) <= 1 and abs(other % 5 - cell % 5) <= 1
        }

    assert cells_of(protected(first | second)) == sorted(cell for cell in owned if neighbours(cell) <= owned)


@given(st.lists(st.text("абвг", min_size=1, max_size=6), max_size=30), st.text("абвгд", max_size=12))
def test_the_index_finds_exactly_the_words_that_the_letters_can_spell(listed, letters):
    index = WordIndex(listed)
    assert index.listed(index.spelt_by(letters)) == [
        word for word in listed if Counter(word) <= Counter(letters)
    ]
