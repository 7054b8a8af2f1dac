import pytest

from qorgan_contracts.lexicon import Standing
from qorgan_lexicon import shipped
from qorgan_rules.alphabet import alphabetical, is_kazakh, spelling

PLAYABLE = {"noun", "adjective", "numeral", "adverb", "ideophone", "interjection"}
REFUSED = {"verb", "pronoun", "function", "proper", "abbreviation", "inflected", "misspelt"}


@pytest.fixture(scope="module")
def entries():
    return shipped.shipped_entries()


@pytest.fixture(scope="module")
def lexicon():
    return shipped.shipped_lexicon()


def test_there_are_enough_words_and_most_are_defined(entries, lexicon):
    words = lexicon.words()
    assert len(words) >= 25_000
    assert sum(entries[word].defined for word in words) >= 0.7 * len(words)


def test_every_common_word_has_a_kazakh_definition(entries, lexicon):
    common = lexicon.words(being=Standing.COMMON)
    assert len(common) > 2000
    assert [word for word in common if not entries[word].defined] == []


@pytest.mark.parametrize("word", ["бару", "келу", "қайда", "ғана", "ішіне", "млн"])
def test_verbs_function_words_and_inflected_forms_are_known_but_refused(lexicon, word):
    assert lexicon.standings[word] == Standing.KNOWN


@pytest.mark.parametrize("word", ["сайлау", "тарс", "бесінші", "інжу", "меруерт", "біз"])
def test_one_playable_sense_is_enough(lexicon, word):
    assert lexicon.standings[word] & Standing.PLAYABLE


def test_a_misspelling_is_unknown(lexicon):
    assert "инстиут" not in lexicon.standings


def test_offensive_words_play_and_are_never_common(lexicon):
    assert lexicon.words(being=Standing.OFFENSIVE | Standing.PLAYABLE)
    assert not lexicon.words(being=Standing.OFFENSIVE | Standing.COMMON)


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("corrections", PLAYABLE | REFUSED),
        ("hunspell", PLAYABLE),
        ("additions", PLAYABLE),
        ("marks", {"common", "offensive"}),
        ("meanings", PLAYABLE),
    ],
)
def test_the_files_are_sorted_and_well_spelt(name, labels):
    rows = [line.split("\t") for line in shipped.lines(name)]
    words = [row[0] for row in rows]
    assert words == sorted(words, key=alphabetical)
    assert [word for word in words if spelling(word) != word or not is_kazakh(word)] == []
    assert {row[1] for row in rows} <= labels
