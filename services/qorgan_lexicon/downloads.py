"""The open dictionaries that `qorgan lexicon pull` fetches."""

from collections.abc import Callable
from pathlib import Path

import httpx
from msgspec import Struct

from qorgan_contracts.problems import Problem

LARGEST_DOWNLOAD = 500 * 2**20


class OpenDictionary(Struct, frozen=True):
    source: str
    """Shown with each of its meanings, as its licence asks."""
    url: str

    @property
    def file(self) -> str:
        return self.url.rpartition("/")[2]


_APERTIUM = "https://raw.githubusercontent.com/apertium"
OPEN_DICTIONARIES = {
    "kaz-rus": OpenDictionary(
        "Apertium kaz-rus (GPL-3)", f"{_APERTIUM}/apertium-kaz-rus/7bd16eb/apertium-kaz-rus.kaz-rus.dix"
    ),
    "eng-kaz": OpenDictionary(
        "Apertium eng-kaz (GPL-3)", f"{_APERTIUM}/apertium-eng-kaz/6bc5316/apertium-eng-kaz.eng-kaz.dix"
    ),
    "wiktionary": OpenDictionary(
        "Wiktionary (CC BY-SA)", "https://kaikki.org/dictionary/Kazakh/kaikki.org-dictionary-Kazakh.jsonl"
    ),
}


async def download(url: str, target: Path, on_progress: Callable[[int], None]) -> None:
    """Reports progress in KiB."""
    try:
        async with (
            httpx.AsyncClient(follow_redirects=True, timeout=30) as client,
            client.stream("GET", url) as response,
        ):
            if not response.is_success:
                raise _failed(url, f"the server answered {response.status_code}")
            with target.open("wb") as file:
                async for chunk in response.aiter_bytes():
                    file.write(chunk)
                    if file.tell() > LARGEST_DOWNLOAD:
                        raise _failed(url, f"it is larger than {LARGEST_DOWNLOAD // 2**20} MiB")
                    on_progress(file.tell() // 1024)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise _failed(url, str(error) or type(error).__name__) from None


def _failed(url: str, cause: str) -> Problem:
    return Problem(502, "download_failed", f"Cannot download {url}: {cause}.")
