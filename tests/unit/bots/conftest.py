import pytest

from qorgan_bot.levels import Levels
from qorgan_lexicon.shipped import shipped_lexicon
from qorgan_rules.boards import Dealer


@pytest.fixture(scope="session")
def lexicon():
    return shipped_lexicon()


@pytest.fixture(scope="session")
def dealer(lexicon):
    return Dealer(lexicon)


@pytest.fixture(scope="session")
def levels(lexicon):
    return Levels(lexicon)
