import pytest

from tests.browser.chromium import chromium
from tests.browser.game import Game


@pytest.fixture
async def visitors():
    """A test fails if a page throws, breaks its content security policy or asks another host for anything."""
    async with chromium() as opened:
        yield opened
    assert opened.faults == []


@pytest.fixture
def visit(visitors):
    """`await visit(url, viewport=DESKTOP, color_scheme="dark")` is a page in a browser profile of its own."""
    return visitors.visit


@pytest.fixture
async def game(stack, visitors, words):
    async with Game.open(stack, visitors, words) as opened:
        yield opened
