"""Players' suggestions of words, and their reports of meanings."""

from litestar.params import FromPath, JSONBody

from qorgan_contracts.suggestions import (
    ListOwnSuggestions,
    MeaningReportBody,
    ReportMeaning,
    Suggest,
    Suggestion,
    SuggestionBody,
    Suggestions,
)
from qorgan_gateway.call import Call, limited, signed_in
from qorgan_gateway.limits import Rate
from qorgan_gateway.routing import get, post

SUGGESTIONS = Rate("suggestions", 30, 2)
_ASKING = [signed_in, limited(SUGGESTIONS)]


@post("/suggestions", operation_id="suggest_word", guards=_ASKING, status_code=200)
async def suggest_word(request: Call, data: JSONBody[SuggestionBody]) -> Suggestion:
    """Asks for a word to be made playable."""
    return await request.ask(Suggest(request.user.id, data.word, data.note or ""))


@post("/words/{word:str}/reports", operation_id="report_meaning", guards=_ASKING, status_code=200)
async def report_meaning(request: Call, word: FromPath[str], data: JSONBody[MeaningReportBody]) -> Suggestion:
    """Says that a word's meaning is wrong or missing."""
    return await request.ask(ReportMeaning(request.user.id, word, data.note or ""))


@get("/suggestions", operation_id="own_suggestions", guards=[signed_in])
async def own_suggestions(request: Call) -> Suggestions:
    """The caller's latest suggestions and reports, and what came of them."""
    return await request.ask(ListOwnSuggestions([request.user.id, *request.user.aliases]))


API = [suggest_word, report_meaning, own_suggestions]
