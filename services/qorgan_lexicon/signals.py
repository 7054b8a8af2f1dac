"""What the queue learns without being asked: refused words, played words, and wishes that came true."""

from collections import Counter
from datetime import timedelta
from functools import partial

from qorgan_contracts.lexicon import LexiconChange
from qorgan_contracts.matches import Ending, RefusedAttempt
from qorgan_lexicon import suggestions
from qorgan_lexicon.suggestions import MOST_PENDING_OF_A_KIND, SQL
from qorgan_runtime.bus import Bus
from qorgan_runtime.consumer import AfterCommit
from qorgan_runtime.database import Connection, Database
from qorgan_runtime.feeds import Numbered

KEPT_FOR = timedelta(days=180)
MOST_REFUSALS = 500_000
MATCHES_A_BATCH = 20
"""A busier server is sampled, which still finds the words that matter."""


async def note_refusals(db: Database, attempts: list[RefusedAttempt]) -> None:
    refused = [(a.word, a.player) for a in attempts if a.code in ("unknown_word", "wrong_word_class")]
    if refused:
        await db.execute(SQL["note_refusals"], *zip(*refused, strict=True))


async def note_plays(db: Connection, endings: list[Numbered[Ending]]) -> None:
    """Queues the words of finished matches that have no meaning."""
    played = [ending.item.course.words for ending in endings if ending.item.course]
    if plays := Counter(" ".join(played[-MATCHES_A_BATCH:]).split()):
        await db.execute(SQL["note_plays"], list(plays), list(plays.values()), MOST_PENDING_OF_A_KIND)


async def close_fulfilled(bus: Bus, db: Connection, _: list[Numbered[LexiconChange]]) -> AfterCommit:
    """An import or an edit may bring a word or a meaning that players had asked for."""
    fulfilled = [row["id"] for row in await db.fetch(SQL["fulfilled"])]
    notices = await suggestions.close(db, fulfilled, "approved", "qorgan", "Added to the lexicon")
    return partial(bus.notify, notices)


async def expire(db: Database) -> None:
    await db.execute(SQL["expire"], KEPT_FOR, MOST_REFUSALS, timeout=120)
