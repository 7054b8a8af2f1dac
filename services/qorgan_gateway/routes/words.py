"""Looking words up."""

from litestar.params import FromPath

from qorgan_contracts.lexicon import LookUp, Word
from qorgan_gateway.call import Call, limited
from qorgan_gateway.limits import Rate
from qorgan_gateway.routing import get

LOOK_UPS = Rate("look_ups", 2000, 12_000)


@get("/words/{word:str}", operation_id="look_up", guards=[limited(LOOK_UPS)])
async def look_up(request: Call, word: FromPath[str]) -> Word:
    """Whether a word plays, and what it means."""
    return await request.ask(LookUp(word))


API = [look_up]
