from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from qorgan_bot.position import Vocabulary
from qorgan_contracts.commands import Play
from qorgan_rules.cells import mask_of
from qorgan_rules.decide import decide
from qorgan_rules.lexicon import Lexicon
from qorgan_rules.moves import Ways
from tests.tournament.referee import NOW, after, opening

LETTERS = "абеқлмнрсты"


@st.composite
def positions(draw):
    """Few letters make many choices of cells, and whole rows of one owner make protected ones."""
    board = "".join(draw(st.permutations(LETTERS * 2 + draw(st.text(LETTERS, min_size=3, max_size=3)))))
    words = draw(st.lists(st.text(LETTERS, min_size=3, max_size=5), max_size=12, unique=True))
    rows = st.sampled_from(["00000", "11111"]) | st.text(".01", min_size=5, max_size=5)
    owners = "." + "".join(draw(st.lists(rows, min_size=5, max_size=5)))[1:]
    owned = tuple(mask_of(cell for cell in range(25) if owners[cell] == seat) for seat in "01")
    played = "".join(f"{word} " for word in words[: draw(st.integers(0, 2))])
    state = replace(opening(board), owned=owned, turn=draw(st.integers(0, 1)), played=f" {played}")
    return state, Lexicon(1, dict.fromkeys(words, 3))


def accepted(state, lexicon):
    """Each word with each choice of cells that `decide` accepts."""
    board = state.setup.letters
    for word in lexicon.standings:
        for cells in product(*([n for n in range(25) if board[n] == letter] for letter in word)):
            if not isinstance(
                decide(state, Play("", "", state.turn, cells), state.to_move, NOW, lexicon), str
            ):
                yield word, cells


@settings(max_examples=60)
@given(positions())
def test_the_generator_lists_exactly_the_moves_that_the_rules_accept(case):
    state, lexicon = case
    position = Vocabulary(lexicon).position(state)
    ways = Ways(position.letters, position.words)
    legal, expected = ways.legal(position.theirs), set(accepted(state, lexicon))

    listed = [(ways.word(way), int(ways.masks[way])) for way in legal]
    assert sorted(listed) == sorted({(word, mask_of(cells)) for word, cells in expected})
    assert {(ways.word(way), ways.cells(way)) for way in legal} <= expected

    merged = [after(state, ways.cells(way), lexicon).owned for way in ways.merged(legal, position.mine)]
    assert sorted(merged) == sorted({after(state, cells, lexicon).owned for _, cells in expected})
