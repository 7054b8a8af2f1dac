"""A word as all its sources and the administrators' ruling make it, and as an edit changes it."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from qorgan_contracts.lexicon import Meaning, Source, Word
from qorgan_contracts.lexicon_admin import WordEdit, Wording
from qorgan_contracts.problems import Problem
from qorgan_lexicon.entries import COMMON, KNOWN, OFFENSIVE, PLAYABLE, Entry, Sense, tidy

MOST_MEANINGS = 100
MODEL_WRITTEN = {
    "kk": "Qorgan: тілдік модель жазған",
    "ru": "Qorgan: написано языковой моделью",
    "en": "Qorgan: model-written",
}
ADMINISTRATOR = {"kk": "Qorgan әкімшісі", "ru": "Администратор Qorgan", "en": "Qorgan administrator"}
_SHIPPED_SOURCES = {
    "apertium": Source("Apertium"),
    "corrections": Source("Apertium", model_labelled=True),
    "hunspell": Source("hunspell-kk", model_labelled=True),
    "additions": Source("Qorgan", model_labelled=True),
}


class Ruling(Struct, frozen=True, omit_defaults=True):
    """All that administrators have decided of a word. Where it says None, the sources decide."""

    spelling: str | None = None
    classes: tuple[str, ...] | None = None
    senses: tuple[Sense, ...] = ()
    hidden: tuple[Sense, ...] = ()
    retired: bool = False
    barred: bool | None = None
    common: bool | None = None

    def masks(self, word: str) -> tuple[int, int]:
        """The bits of a standing that it sets, and those that it clears."""
        if self.retired:
            return 0, KNOWN | PLAYABLE | COMMON | OFFENSIVE
        decided = {OFFENSIVE: self.barred, COMMON: self.common}
        if self.classes:
            decided |= {KNOWN: True, PLAYABLE: Entry(word, self.classes).playable}
        sets = sum(bit for bit, wanted in decided.items() if wanted)
        return sets, sum(bit for bit, wanted in decided.items() if wanted is False)


class Listing(Struct, frozen=True):
    word: str
    standing: int
    ruling: Ruling
    entries: list[tuple[str | None, Entry]]
    """Each with the name of its source, the latest import first. The shipped one has no name and is last."""

    @property
    def classes(self) -> list[str]:
        listed = (word_class for _, entry in self.entries for word_class in entry.classes)
        return list(dict.fromkeys(self.ruling.classes or listed))

    @property
    def playable(self) -> bool:
        return bool(self.standing & PLAYABLE)

    def shown(self, most_meanings: int = MOST_MEANINGS) -> Word:
        if not (classes := self.classes):
            raise Problem(404, "unknown_word", "That word is not in the lexicon.")
        spellings = [self.ruling.spelling or "", *(entry.spelling for _, entry in self.entries)]
        return Word(
            word=next((spelling for spelling in spellings if "ё" in spelling), self.word),
            playable=self.playable,
            classes=classes,
            meanings=list(dict.fromkeys(self._meanings()))[:most_meanings],
            sources=list(dict.fromkeys(self._sources())),
            folded=self.word,
            common=bool(self.standing & COMMON),
            barred=bool(self.standing & OFFENSIVE),
            retired=self.ruling.retired,
        )

    def _meanings(self) -> Iterator[Meaning]:
        for own in self.ruling.senses:
            yield Meaning(own.text, own.language, ADMINISTRATOR[own.language], None, own.language != "kk")
        for source, entry in self.entries:
            for sense in entry.senses:
                if Sense(sense.text, sense.language) not in self.ruling.hidden:
                    name, translation = source or MODEL_WRITTEN[sense.language], sense.language != "kk"
                    yield Meaning(sense.text, sense.language, name, sense.word_class, translation, not source)

    def _sources(self) -> Iterator[Source]:
        if self.ruling.classes:
            yield Source(ADMINISTRATOR["kk"])
        for source, entry in self.entries:
            if source and entry.classes:
                yield Source(source)
            shipped = (_SHIPPED_SOURCES[origin] for origin in entry.origins)
            yield from {origin.name: origin for origin in shipped}.values()

    def edited(self, spelling: str, edit: WordEdit) -> Ruling:
        """The ruling after an edit. Repeating an edit changes nothing."""
        if not edit.classes and not self.classes:
            raise Problem(404, "unknown_word", "That word is not in the lexicon. To add it, give its class.")
        ruling = self.ruling
        removed = _senses(edit.remove_meanings)
        listed = {Sense(sense.text, sense.language) for _, entry in self.entries for sense in entry.senses}
        for sense in removed:
            if sense not in {*listed, *ruling.senses, *ruling.hidden}:
                raise Problem(422, "unknown_meaning", f"The word has no such meaning in {sense.language}.")
        kept = (sense for sense in ruling.senses if sense not in removed)
        senses = tuple(dict.fromkeys((*kept, *_senses(edit.add_meanings))))
        if len(senses) > MOST_MEANINGS:
            raise Problem(422, "too_many_meanings", f"A word has at most {MOST_MEANINGS} meanings.")
        flags = {"retired": edit.retired, "barred": edit.barred, "common": edit.common}
        return replace(
            ruling,
            spelling=spelling if edit.classes and "ё" in spelling else ruling.spelling,
            classes=tuple(dict.fromkeys(edit.classes)) if edit.classes else ruling.classes,
            senses=senses,
            hidden=tuple(dict.fromkeys((*ruling.hidden, *removed))),
            **{flag: wanted for flag, wanted in flags.items() if wanted is not None},
        )


def _senses(wordings: list[Wording]) -> list[Sense]:
    return [Sense(tidy(wording.text), wording.language) for wording in wordings]


def describe(before: Ruling, after: Ruling) -> str:
    """What an edit did, for the word's history."""
    changes = {
        f"listed as {', '.join(after.classes or ())}": before.classes != after.classes,
        f"spelt {after.spelling}": before.spelling != after.spelling,
        "meanings edited": (before.senses, before.hidden) != (after.senses, after.hidden),
        "retired" if after.retired else "restored": before.retired != after.retired,
        "barred" if after.barred else "unbarred": before.barred != after.barred,
        "common" if after.common else "not common": before.common != after.common,
    }
    return "; ".join(change for change, made in changes.items() if made)
