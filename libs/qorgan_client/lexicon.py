"""Words."""

from urllib.parse import quote

from qorgan_client.http import Api
from qorgan_contracts.lexicon import Word


class LexiconApi(Api):
    async def look_up(self, word: str) -> Word:
        return await self.call(Word, "GET", f"/words/{quote(word, safe='')}")
