from collections import Counter

import pytest

from qorgan_contracts.lexicon import Standing
from qorgan_rules.alphabet import BOARD_LETTERS
from qorgan_rules.boards import KAZAKH_LETTERS, Dealer
from qorgan_rules.lexicon import Lexicon


@pytest.fixture(scope="module")
def boards(dealer):
    return [dealer.deal(seed) for seed in range(3000)]


def spelt(words, board):
    letters = set(board)
    return [w for w in words if letters.issuperset(w) and all(w.count(x) <= board.count(x) for x in w)]


def test_a_seed_gives_the_same_board_whatever_order_the_lexicon_was_read_in(lexicon, boards):
    other = Dealer(Lexicon(lexicon.version, dict(reversed(lexicon.standings.items()))))
    assert [other.deal(seed) for seed in range(20)] == boards[:20]


def test_scenario_28_every_board_is_rich_and_has_short_common_words_for_every_cell(lexicon, boards):
    playable = lexicon.words(but_not=Standing.OFFENSIVE)
    for board in boards[:40]:
        words = spelt(playable, board)
        common = [word for word in words if lexicon.standings[word] & Standing.COMMON]
        short = [word for word in common if len(word) <= 5]
        assert len(board) == 25
        assert len(words) >= 300
        assert len(common) >= 80
        assert len(short) >= 50
        assert set("".join(short)) == set(board) <= set(BOARD_LETTERS)


def test_kazakh_letters_come_as_often_as_the_language_has_them(lexicon, boards):
    language, dealt = Counter("".join(lexicon.words())), Counter("".join(boards))
    for letter in KAZAKH_LETTERS:
        assert dealt[letter] / dealt.total() == pytest.approx(language[letter] / language.total(), rel=0.15)


def test_boards_differ_in_their_letters_and_favour_no_cell(boards):
    assert len({"".join(sorted(board)) for board in boards}) == len(boards)
    by_cell = [sum(board[cell] in KAZAKH_LETTERS for board in boards) for cell in range(25)]
    assert max(by_cell) < 1.5 * min(by_cell)


def test_a_lexicon_too_small_for_a_fair_board_is_an_error():
    with pytest.raises(ValueError, match="too small"):
        Dealer(Lexicon(1, {"қала": 7, "бала": 7})).deal(1)
