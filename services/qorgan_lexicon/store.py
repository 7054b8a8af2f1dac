"""The stored words."""

import csv
from collections import defaultdict
from importlib.resources import files

from qorgan_contracts.lexicon import LEXICON_CHANGES, LexiconChange, Standing, Word
from qorgan_contracts.problems import Problem
from qorgan_rules.alphabet import fold, is_kazakh
from qorgan_rules.decide import SHORTEST_WORD
from qorgan_runtime import feeds
from qorgan_runtime.database import Database, Pool

PLAYABLE_CLASSES = {"noun", "adjective", "numeral", "adverb", "ideophone", "interjection"}


async def load_shipped(pool: Pool) -> None:
    async with pool.acquire() as db, db.transaction():
        await db.execute("LOCK lexicon.words IN EXCLUSIVE MODE")
        if await feeds.head(db, LEXICON_CHANGES):
            return
        classes: defaultdict[str, set[str]] = defaultdict(set)
        standings: defaultdict[str, int] = defaultdict(lambda: int(Standing.KNOWN))
        text = files("qorgan_lexicon").joinpath("data/apertium/apertium-lemmas.tsv").read_text("utf-8")
        for row in csv.DictReader(text.splitlines(), delimiter="\t"):
            if is_kazakh(word := fold(row["word"])):
                classes[word].add(row["class"])
                plays = row["class"] in PLAYABLE_CLASSES and len(word) >= SHORTEST_WORD
                standings[word] |= plays and Standing.PLAYABLE | Standing.COMMON * (row["core"] == "1")
        version = await feeds.append(db, LEXICON_CHANGES, [LexiconChange("qorgan", "The shipped lexicon")])
        words = [
            (word, sorted(classes[word]), bool(bits & Standing.PLAYABLE)) for word, bits in standings.items()
        ]
        await db.copy_records_to_table("words", schema_name="lexicon", records=words)
        rows = [(version, word, bits) for word, bits in standings.items()]
        await db.copy_records_to_table("standings", schema_name="lexicon", records=rows)


async def look_up(db: Database, text: str) -> Word:
    row = await db.fetchrow("SELECT word, playable, classes FROM lexicon.words WHERE word = $1", fold(text))
    if row is None:
        raise Problem(404, "unknown_word", "That word is not in the lexicon.")
    return Word(row["word"], row["playable"], row["classes"], [])
