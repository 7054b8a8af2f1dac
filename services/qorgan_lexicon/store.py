"""The stored words."""

from qorgan_contracts.lexicon import LEXICON_CHANGES, LexiconChange, Word
from qorgan_contracts.problems import Problem
from qorgan_lexicon.shipped import shipped_entries
from qorgan_rules.alphabet import fold
from qorgan_runtime import feeds
from qorgan_runtime.database import Database, Pool


async def load_shipped(pool: Pool) -> None:
    async with pool.acquire() as db, db.transaction():
        await db.execute("SET LOCAL idle_in_transaction_session_timeout = '60s'")
        await db.execute("LOCK lexicon.words IN EXCLUSIVE MODE", timeout=60)
        if await feeds.head(db, LEXICON_CHANGES):
            return
        entries = shipped_entries()
        version = await feeds.append(db, LEXICON_CHANGES, [LexiconChange("qorgan", "The shipped lexicon")])
        words = [(word, entry.classes, entry.playable) for word, entry in entries.items()]
        await db.copy_records_to_table("words", schema_name="lexicon", records=words, timeout=60)
        rows = [(version, word, entry.standing) for word, entry in entries.items()]
        await db.copy_records_to_table("standings", schema_name="lexicon", records=rows, timeout=60)


async def look_up(db: Database, text: str) -> Word:
    row = await db.fetchrow("SELECT word, playable, classes FROM lexicon.words WHERE word = $1", fold(text))
    if row is None:
        raise Problem(404, "unknown_word", "That word is not in the lexicon.")
    return Word(row["word"], row["playable"], row["classes"], [])
