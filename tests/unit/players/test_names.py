import pytest
from hypothesis import given
from hypothesis import strategies as st

from qorgan_contracts.players import LONGEST_NAME
from qorgan_contracts.problems import Problem
from qorgan_players import names


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Әлия\n\tНұр ", "Әлия Нұр"),
        ("Аи\u0306гүл", "Айгүл"),
        ("a\u202eb\u200b\x1b", "ab"),
        ("x" + "\u0334" * 20, "x\u0334\u0334"),
        ("<b>=1+1</b>", "<b>=1+1</b>"),
    ],
)
def test_a_name_is_one_line_of_visible_text(typed, kept):
    assert names.chosen(typed) == kept


@pytest.mark.parametrize("typed", [" ", "\u3164", "!!!", "я" * 33, "ҚИЫН  бот", "[Демо] мен", names.DELETED])
def test_blank_long_and_reserved_names_are_refused(typed):
    with pytest.raises(Problem):
        names.chosen(typed)


@given(st.text())
def test_any_telegram_name_gives_a_usable_one(text):
    name = names.from_telegram(text)
    assert 0 < len(name) <= LONGEST_NAME
    assert name.isprintable()
