from itertools import pairwise

import numpy as np
import pytest
from msgspec.structs import replace

from qorgan_bot.engine import Engine
from qorgan_bot.evaluation import WEIGHTS, WIN, table_for, worth
from qorgan_bot.jobs import Judge
from qorgan_bot.levels import Levels
from qorgan_bot.position import PASS
from qorgan_bot.worker import judge
from qorgan_contracts.lexicon import Standing
from qorgan_rules.cells import CELLS, FULL, mask_of
from qorgan_rules.decide import spell
from qorgan_rules.lexicon import Lexicon
from qorgan_rules.moves import Ways
from tests.support.table import LETTERS
from tests.tournament.players import greedy
from tests.tournament.referee import after, opening, states
from tests.tournament.tune import features

NODES = 500_000
LEVELS = ("easy", "medium", "hard", "unsearched hard")


def player(levels, name):
    if name == "hard":
        return lambda state: Engine(levels.everything.position(state)).best(NODES)
    return getattr(levels, name.split()[-1])


def winning_ways(position):
    ways = Ways(position.letters, position.words)
    masks = ways.masks[ways.legal(position.theirs)]
    fills = masks[masks & position.free == position.free]
    return np.count_nonzero(2 * np.bitwise_count(fills | position.mine) > CELLS)


@pytest.fixture(scope="module")
def middle_games(lexicon, dealer, levels):
    seats = (levels.easy, levels.easy)
    return [
        s for seed in range(8) for s in states(opening(dealer.deal(seed), seed), seats, lexicon) if not s.over
    ]


@pytest.mark.parametrize("name", ["hard", "unsearched hard"])
def test_hard_misses_no_win_in_one(lexicon, levels, middle_games, name):
    chances = [state for state in middle_games if winning_ways(levels.everything.position(state))]
    assert len(chances) >= 8
    for state in chances:
        assert after(state, player(levels, name)(state), lexicon).result.winner == state.to_move


def test_the_search_sees_exactly_the_moves_that_leave_a_win_in_one(lexicon, levels, middle_games):
    seen = set()
    for state, following in pairwise(middle_games):
        if following.turn == state.turn + 1:
            engine = Engine(levels.everything.position(state))
            hangs = winning_ways(levels.everything.position(following)) > 0
            assert (engine.value(levels.easy(state), 1) < -WIN) == hangs
            seen.add(hangs)
    assert seen == {True, False}


def test_the_same_position_and_nodes_give_the_same_move(levels, middle_games):
    hard = player(levels, "hard")
    assert [hard(state) for state in middle_games[:6]] == [hard(state) for state in middle_games[:6]]


def test_with_no_nodes_at_all_the_search_still_gives_a_legal_word(lexicon, levels, middle_games):
    state = middle_games[3]
    assert len(after(state, Engine(levels.everything.position(state)).best(0), lexicon).words) == 5


@pytest.mark.parametrize("name", LEVELS)
def test_only_hard_passes_to_win(levels, name):
    ahead = replace(opening(LETTERS), owned=(0b111, 0b1000), last_turn_passed=True, turn=4)
    choose = player(levels, name)
    assert (choose(ahead) == PASS) == ("hard" in name)
    assert choose(replace(ahead, turn=5)) != PASS


@pytest.mark.parametrize("name", LEVELS)
def test_scenario_29_a_bot_passes_sooner_than_play_an_offensive_word(name):
    start = opening(LETTERS)
    assert spell(LETTERS, player(Levels(Lexicon(1, {"қала": 7})), name)(start)) == "қала"
    assert player(Levels(Lexicon(2, {"қала": 7 | Standing.OFFENSIVE})), name)(start) == PASS


@pytest.mark.parametrize("name", ["easy", "medium"])
def test_a_level_reaches_for_a_rare_word_only_to_get_on(name):
    choose = player(Levels(Lexicon(1, {"қала": 7, "сөз": 3})), name)
    start = opening(LETTERS)
    ahead = replace(start, owned=(mask_of(n for n in range(25) if LETTERS[n] in "қал"), 0))
    assert spell(LETTERS, choose(start)) == "қала"
    assert spell(LETTERS, choose(ahead)) == "сөз"


def test_easy_opens_with_short_common_words_and_medium_with_common_ones(lexicon, dealer, levels):
    for start in (opening(dealer.deal(seed), seed) for seed in range(20)):
        easy, medium = (spell(start.setup.letters, choose(start)) for choose in (levels.easy, levels.medium))
        assert len(easy) <= 5
        assert lexicon.standings[easy] & lexicon.standings[medium] & Standing.COMMON


@pytest.mark.parametrize("name", LEVELS)
def test_no_level_drags_out_a_match_against_a_player_who_only_passes(lexicon, dealer, levels, name):
    for seed in range(10):
        *_, end = states(opening(dealer.deal(seed), seed), (player(levels, name), lambda _: PASS), lexicon)
        assert end.result.winner == 0
        assert len(end.words) <= 16


@pytest.mark.parametrize(("stronger", "weaker"), [("hard", "medium"), ("medium", "easy"), ("greedy", "easy")])
def test_the_stronger_player_wins_even_moving_second(lexicon, dealer, levels, stronger, weaker):
    def by_name(name):
        return (lambda s: greedy(levels.everything.position(s))) if name == "greedy" else player(levels, name)

    seats = (by_name(weaker), by_name(stronger))
    ends = [list(states(opening(dealer.deal(seed), seed), seats, lexicon))[-1] for seed in range(6)]
    assert sum(end.result.winner == 1 for end in ends) >= 5


def test_the_tuner_fits_the_evaluation_that_the_search_uses(levels, middle_games):
    for state in middle_games[:10]:
        position = levels.everything.position(state)
        ways = Ways(position.letters, position.words)
        fitted = features(ways, *state.owned) @ WEIGHTS.ravel()
        assert worth(table_for(ways), *state.owned) == pytest.approx(fitted, abs=400)


def test_a_pass_is_judged_by_the_ending_that_it_allows(levels):
    ahead = levels.everything.position(
        replace(opening(LETTERS), owned=(0b111, 0b1000), last_turn_passed=True)
    )
    behind = replace(ahead, mine=ahead.theirs, theirs=ahead.mine, last_turn_passed=False)
    shut_out = replace(behind, mine=0, theirs=FULL >> 1, words=[])

    assert judge(Judge(ahead, PASS)).played_value > WIN
    assert judge(Judge(behind, PASS)).played_value < -WIN < judge(Judge(behind, PASS)).best_value
    assert judge(Judge(shut_out, PASS)).best == PASS
