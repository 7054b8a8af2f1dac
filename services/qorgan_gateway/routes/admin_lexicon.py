"""Administering the lexicon and its queue of suggestions."""

from typing import Annotated
from uuid import UUID

from litestar import Router
from litestar.params import FromPath, FromQuery, JSONBody, PathParameter, QueryParameter

from qorgan_contracts import lexicon_admin as words
from qorgan_contracts import suggestions
from qorgan_contracts.lexicon import SuggestionKind
from qorgan_gateway.call import Call
from qorgan_gateway.operators import operator_name, operator_only
from qorgan_gateway.routing import get, patch, post

Limit = Annotated[int, QueryParameter(ge=1, le=100)]
VersionNumber = Annotated[int | None, QueryParameter(ge=1, le=2**62)]
REVERT_SECONDS = 120


@get("/lexicon", operation_id="lexicon_summary")
async def summary(request: Call) -> words.LexiconSummary:
    """The active version, with counts of its words."""
    return await request.ask(words.Summarise())


@get("/lexicon/words", operation_id="find_words")
async def find_words(
    request: Call, prefix: Annotated[str, QueryParameter(max_length=100)] = "", limit: Limit = 20
) -> words.Words:
    """Listed words that begin with some letters, each with its first few meanings."""
    return await request.ask(words.FindWords(prefix, limit))


@get("/lexicon/words/{word:str}", operation_id="word_record")
async def word_record(request: Call, word: FromPath[str], version: VersionNumber = None) -> words.WordRecord:
    """Whether a word played at a version, and who changed that."""
    return await request.ask(words.ShowWord(word, version))


@patch("/lexicon/words/{word:str}", operation_id="edit_word")
async def edit_word(request: Call, word: FromPath[str], data: JSONBody[words.WordEdit]) -> words.WordRecord:
    """Adds, edits, retires or bars a word. An edit that changes nothing makes no version."""
    return await request.ask(words.EditWord(operator_name(request), word, data))


@get("/lexicon/versions", operation_id="lexicon_versions")
async def versions(request: Call, before: VersionNumber = None, limit: Limit = 50) -> words.Versions:
    """Every change, with its author and reason."""
    return await request.ask(words.ListVersions(before, limit))


@get("/lexicon/imports", operation_id="lexicon_imports")
async def imports(request: Call) -> words.Imports:
    """The latest imports of dictionaries."""
    return await request.ask(words.ListImports())


@post("/lexicon/imports/{id:int}/revert", operation_id="revert_import", status_code=200)
async def revert_import(
    request: Call, id: Annotated[int, PathParameter(ge=1, le=2**31 - 1)], data: JSONBody[words.ReasonBody]
) -> words.Import:
    """Takes away what an import brought, in a new version."""
    revert = words.RevertImport(operator_name(request), id, data.reason)
    return await request.service.bus.ask(revert, REVERT_SECONDS)


@get("/suggestions", operation_id="suggestion_queue")
async def suggestion_queue(
    request: Call,
    status: FromQuery[suggestions.Status] = "pending",
    kind: FromQuery[SuggestionKind | None] = None,
    offset: Annotated[int, QueryParameter(ge=0, le=1_000_000)] = 0,
    limit: Limit = 50,
) -> suggestions.SuggestionQueue:
    """Pending items by how many players want them, or decided ones by how lately."""
    return await request.ask(suggestions.ListSuggestions(status, kind, offset, limit))


@post("/suggestions/{id:uuid}/approve", operation_id="approve_suggestion", status_code=200)
async def approve(
    request: Call, id: FromPath[UUID], data: JSONBody[suggestions.Approval]
) -> suggestions.QueueItem:
    """Changes the word, and tells those who asked."""
    return await request.ask(suggestions.Approve(operator_name(request), str(id), data))


@post("/suggestions/{id:uuid}/reject", operation_id="reject_suggestion", status_code=200)
async def reject(
    request: Call, id: FromPath[UUID], data: JSONBody[words.ReasonBody]
) -> suggestions.QueueItem:
    """Closes the item, and tells those who asked why."""
    return await request.ask(suggestions.Reject(operator_name(request), str(id), data.reason))


_WORDS = [summary, find_words, word_record, edit_word, versions, imports, revert_import]
API = [Router("/admin", route_handlers=[*_WORDS, suggestion_queue, approve, reject], guards=[operator_only])]
