import random
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qorgan_rating import glicko
from qorgan_rating.standing import UNRATED, Standing, rate
from tests.support.league import rank_correlation

NOW = datetime(2026, 1, 1, tzinfo=UTC)


def standing(value, deviation, volatility, played_at=NOW):
    return Standing(value, deviation, volatility, 10, played_at)


def test_glickmans_example():
    games = [(1400, 30, 1), (1550, 100, 0), (1700, 300, 0)]
    value, deviation, volatility = glicko.update(1500, 200, 0.06, games, tau=0.5, periods=1)
    assert (value, deviation) == pytest.approx((1464.0507, 151.5165), abs=5e-5)
    assert volatility == pytest.approx(0.05999598, abs=5e-9)


@pytest.mark.parametrize(
    ("winner", "loser", "winner_after", "loser_after"),
    [
        (
            (1500, 350, 0.06),
            (1500, 350, 0.06),
            (1662.21, 290.2305, 0.0599993),
            (1337.79, 290.2305, 0.0599993),
        ),
        ((1400, 79, 0.06), (1550, 110, 0.065), (1422.63, 77.4956, 0.060006), (1506.32, 105.8706, 0.065008)),
        ((1200, 60, 0.053), (1850, 200, 0.062), (1216.73, 59.9006, 0.053013), (1635.99, 196.9873, 0.062028)),
        (
            (1500, 500, 0.09),
            (1500, 500, 0.09),
            (1741.48, 396.6898, 0.0899983),
            (1258.52, 396.6898, 0.0899983),
        ),
    ],
)
def test_single_games_from_either_seat(winner, loser, winner_after, loser_after):
    after = rate(standing(*winner), standing(*loser), 0, NOW)
    assert rate(standing(*loser), standing(*winner), 1, NOW) == after[::-1]
    for got, (value, deviation, volatility) in zip(after, (winner_after, loser_after), strict=True):
        assert got.value == pytest.approx(value, abs=5e-3)
        assert got.deviation == pytest.approx(deviation, abs=5e-5)
        assert got.volatility == pytest.approx(volatility, abs=5e-7)


@pytest.mark.parametrize("level", [800, 1500, 2200])
def test_volatility_does_not_depend_on_the_level_of_play(level):
    _, _, volatility = glicko.update(level, 50, 0.06, [(level, 50, 1)] * 10, tau=0.5, periods=1)
    assert volatility == pytest.approx(0.060199, abs=5e-7)


@pytest.mark.parametrize(("volatility", "expected"), [(0.06, 110), (0.09, 150.7)])
def test_an_idle_year_widens_the_deviation(volatility, expected):
    assert standing(1500, 60, volatility).deviation_at(NOW + timedelta(days=365)) == pytest.approx(
        expected, abs=0.05
    )


def test_a_player_back_from_a_long_break_moves_further():
    regular, returning = standing(1500, 60, 0.06), standing(1500, 60, 0.06, NOW - timedelta(days=365))
    assert rate(returning, regular, 0, NOW)[0].value > rate(regular, regular, 0, NOW)[0].value + 15


def test_a_draw_between_newcomers_only_narrows_their_deviations():
    first, second = rate(UNRATED, UNRATED, None, NOW)
    assert first == second
    assert (first.value, first.deviation, first.games) == (1500, pytest.approx(396.69, abs=0.01), 1)


standings = st.builds(
    standing,
    st.floats(400, 10_000),
    st.floats(45, 500),
    st.floats(0.01, 0.1),
    st.integers(-10, 40_000).map(lambda days: NOW - timedelta(days=days)),
)


@given(standings, standings, st.sampled_from([0, 1, None]))
def test_any_match_keeps_both_players_within_the_bounds(first, second, winner):
    for seat, (old, new) in enumerate(zip((first, second), rate(first, second, winner, NOW), strict=True)):
        assert new.value >= 400
        assert abs(new.value - old.value) <= 700 + 1e-9
        assert 45 <= new.deviation <= 500
        assert 0 < new.volatility <= 0.1
        if winner is not None:
            assert new.value >= old.value if seat == winner else new.value <= old.value


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("pool", [2, 20], ids=["random opponents", "close opponents"])
def test_thirty_matches_each_rank_players_by_their_true_strength(seed, pool):
    assert rank_correlation(random.Random(seed), players=500, matches=30, pool=pool) >= 0.9
