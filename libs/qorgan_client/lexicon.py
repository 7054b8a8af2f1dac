"""Words and suggestions. The methods from `lexicon_summary` on need an operator's token."""

from urllib.parse import quote

from qorgan_client.http import Api
from qorgan_contracts.lexicon import SuggestionKind, Word
from qorgan_contracts.lexicon_admin import (
    Import,
    Imports,
    LexiconSummary,
    ReasonBody,
    Version,
    Versions,
    WordEdit,
    WordRecord,
    Words,
)
from qorgan_contracts.suggestions import (
    Approval,
    MeaningReportBody,
    QueueItem,
    Status,
    Suggestion,
    SuggestionBody,
    SuggestionQueue,
    Suggestions,
)


def _path(word: str) -> str:
    return f"/words/{quote(word, safe='')}"


class LexiconApi(Api):
    async def look_up(self, word: str) -> Word:
        return await self.call(Word, "GET", _path(word))

    async def suggest(self, word: str, note: str | None = None) -> Suggestion:
        return await self.call(Suggestion, "POST", "/suggestions", SuggestionBody(word, note))

    async def report_meaning(self, word: str, note: str | None = None) -> Suggestion:
        return await self.call(Suggestion, "POST", f"{_path(word)}/reports", MeaningReportBody(note))

    async def own_suggestions(self) -> list[Suggestion]:
        return (await self.call(Suggestions, "GET", "/suggestions")).suggestions

    async def lexicon_summary(self) -> LexiconSummary:
        return await self.call(LexiconSummary, "GET", "/admin/lexicon")

    async def find_words(self, prefix: str, limit: int | None = None) -> list[Word]:
        return (await self.call(Words, "GET", "/admin/lexicon/words", prefix=prefix, limit=limit)).words

    async def word_record(self, word: str, version: int | None = None) -> WordRecord:
        return await self.call(WordRecord, "GET", f"/admin/lexicon{_path(word)}", version=version)

    async def edit_word(self, word: str, edit: WordEdit) -> WordRecord:
        return await self.call(WordRecord, "PATCH", f"/admin/lexicon{_path(word)}", edit)

    async def lexicon_versions(self, before: int | None = None, limit: int | None = None) -> list[Version]:
        page = await self.call(Versions, "GET", "/admin/lexicon/versions", before=before, limit=limit)
        return page.versions

    async def lexicon_imports(self) -> list[Import]:
        return (await self.call(Imports, "GET", "/admin/lexicon/imports")).imports

    async def revert_import(self, id: int, reason: str) -> Import:
        return await self.call(Import, "POST", f"/admin/lexicon/imports/{id}/revert", ReasonBody(reason))

    async def suggestion_queue(
        self, status: Status = "pending", kind: SuggestionKind | None = None, offset: int = 0, limit: int = 50
    ) -> SuggestionQueue:
        return await self.call(
            SuggestionQueue, "GET", "/admin/suggestions", status=status, kind=kind, offset=offset, limit=limit
        )

    async def approve_suggestion(self, id: str, approval: Approval) -> QueueItem:
        return await self.call(QueueItem, "POST", f"/admin/suggestions/{id}/approve", approval)

    async def reject_suggestion(self, id: str, reason: str) -> QueueItem:
        return await self.call(QueueItem, "POST", f"/admin/suggestions/{id}/reject", ReasonBody(reason))
