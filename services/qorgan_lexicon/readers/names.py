"""What people call columns, word classes and languages, in Kazakh, Russian and English."""

import re
from collections.abc import Sequence
from functools import lru_cache

from qorgan_rules.alphabet import fold

_CLASSES = {
    "noun": "noun, nouns, n, зат есім, зат, з е, существительное, имя существительное, сущ",
    "adjective": "adjective, adj, сын есім, сын, прилагательное, имя прилагательное, прил",
    "numeral": "numeral, number, num, сан есім, сан, числительное, имя числительное, числ",
    "adverb": "adverb, adv, үстеу, үст, наречие, нар, нареч",
    "ideophone": "ideophone, ideo, onomatopoeia, еліктеуіш, еліктеу, еліктеуіш сөз, еліктеу сөз, елік, "
    "звукоподражание, звукоподражательное слово, подражательное слово, звукоподр",
    "interjection": "interjection, interj, intj, ij, одағай, од, междометие, межд",
    "verb": "verb, v, етістік, ет, глагол, гл, глаг",
    "pronoun": "pronoun, pron, prn, есімдік, местоимение, мест",
    "function": "function, function word, particle, conjunction, conj, postposition, postp, шылау, "
    "служебное слово, частица, союз, послелог",
    "proper": "proper, proper noun, name, np, жалқы есім, имя собственное, собственное",
    "abbreviation": "abbreviation, abbrev, abbr, қысқарған сөз, аббревиатура, сокращение",
    "inflected": "inflected",
}
_LANGUAGES = {
    "kk": "kk, kz, kaz, kazakh, қазақша, қазақ, қазақ тілі, қазақ тілінде, казахский, на казахском",
    "ru": "ru, rus, russian, орысша, орыс, орыс тілі, орыс тілінде, русский, на русском",
    "en": "en, eng, english, ағылшынша, ағылшын, ағылшын тілі, ағылшын тілінде, английский, на английском",
}
_COLUMNS = {
    "word": "word, words, lemma, headword, term, сөз, сөздер, сөзі, атау, слово, слова, лемма, термин",
    "class": "class, word class, pos, part of speech, сөз табы, сөз таптары, табы, часть речи, класс",
    "meaning": "meaning, meanings, definition, description, gloss, мағына, мағынасы, анықтама, анықтамасы, "
    "түсіндірме, түсіндірмесі, түсінік, значение, определение, толкование, описание",
    "translation": "translation, аударма, аудармасы, перевод",
    "language": "language, lang, тіл, тілі, язык",
    "mark": "mark, белгі, помета",
} | _LANGUAGES
_MARKS = {
    "common": "common, жиі, частое",
    "offensive": "offensive, vulgar, barred, былапыт, балағат, дөрекі, бранное, грубое",
}
_KAZAKH_LETTER = re.compile("[әғқңөұүһіӘҒҚҢӨҰҮҺІ]")
_LATIN, _CYRILLIC = re.compile("[a-zA-Z]"), re.compile("[\u0400-\u04ff]")


def _key(name: str) -> str:
    """Lower-cased first, since look-alikes fold by case and `CLASS` must equal `class`."""
    return " ".join(re.findall(r"[^\W_]+", fold(name.lower())))


def _by_name(table: dict[str, str]) -> dict[str, str]:
    return {_key(name): meant for meant, names in table.items() for name in names.split(", ")}


_CLASS, _LANGUAGE, _COLUMN, _MARK = map(_by_name, (_CLASSES, _LANGUAGES, _COLUMNS, _MARKS))


def _named(table: dict[str, str], name: str) -> str | None:
    return table.get(_key(name)) or table.get(_key(fold(name)))


@lru_cache(1024)
def classes_named(cell: str) -> tuple[str, ...] | None:
    """None if any of the names in the cell is not a class."""
    found = [_named(_CLASS, name) for name in re.split("[,;/|]", cell) if _key(name)]
    return tuple(filter(None, found)) if all(found) else None


@lru_cache(1024)
def language_named(cell: str) -> str | None:
    return _named(_LANGUAGE, cell)


@lru_cache(1024)
def marks_named(cell: str) -> tuple[str, ...]:
    return tuple(mark for name in re.split("[,;/|]", cell) if (mark := _named(_MARK, name)))


def column_named(cell: str) -> str | None:
    """A heading such as "Meaning (ru)" or "definition_kk" is the column of that language."""
    if column := _named(_COLUMN, cell):
        return column
    first, _, rest = _key(cell).partition(" ")
    for kind, language in ((first, rest), (rest, first)):
        if _COLUMN.get(kind) in ("meaning", "translation") and language in _LANGUAGE:
            return _LANGUAGE[language]
        if _COLUMN.get(kind) == "word" and _LANGUAGE.get(language) == "kk":
            return "word"
    return _named(_COLUMN, cell.partition("(")[0])


def kazakh_share(texts: Sequence[str]) -> float:
    """Of texts with a letter that Russian lacks."""
    return sum(_KAZAKH_LETTER.search(text) is not None for text in texts) / max(len(texts), 1)


def is_latin(texts: Sequence[str]) -> bool:
    joined = " ".join(texts)
    return len(_LATIN.findall(joined)) > len(_CYRILLIC.findall(joined))


def language_of(texts: Sequence[str]) -> str:
    """Most Kazakh phrases have a letter of their own, while Russian ones only quote a few."""
    return "en" if is_latin(texts) else "kk" if kazakh_share(texts) >= 0.3 else "ru"
