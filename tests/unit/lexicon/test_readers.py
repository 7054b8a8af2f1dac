import csv
import gzip
import unicodedata
from pathlib import Path

import openpyxl
import pytest

from qorgan_contracts.problems import Problem
from qorgan_lexicon import readers
from qorgan_lexicon.entries import Sense
from qorgan_lexicon.readers.reading import Options, Reading

FIXTURES = Path(__file__).parents[2] / "fixtures/lexicon"
CLEAN = "word,class,meaning\nайфон,noun,Қалта телефоны\nәпкіш,adjective,Сынақ үшін ойдан алынған\n"
MEANT = {
    "айфон": (("noun",), (Sense("Қалта телефоны", "kk", "noun"),)),
    "әпкіш": (("adjective",), (Sense("Сынақ үшін ойдан алынған", "kk", "adjective"),)),
}


def read_file(path, **options):
    reading = Reading({"қала", "бару"})
    readers.read(path, Options(**options), reading)
    return reading


@pytest.fixture
def read(tmp_path):
    def read_saved(content, name="words.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_file(tmp_path / name, **options)

    return read_saved


def said(reading):
    return {word: (entry.classes, entry.senses) for word, entry in reading.entries.items()}


SAVED_AS = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "title": "Сөздік\nЖаңа сөздер, 2 бөлім,\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,\n\n"),
    "stray spaces": CLEAN.replace(",", " , ").replace("\n", "\u00a0\n"),
    "no header": CLEAN.partition("\n")[2],
    "repeated rows": CLEAN + CLEAN,
    "kazakh names": CLEAN.replace("word,class,meaning", "Сөз,Сөз табы,Мағынасы")
    .replace("noun", "Зат есім")
    .replace("adjective", "сын eciм"),
    "russian names": CLEAN.replace("word,class,meaning", "СЛОВО,Часть речи,Значение")
    .replace("noun", "сущ.")
    .replace("adjective", "прилагательное"),
}


@pytest.mark.parametrize("text", SAVED_AS.values(), ids=SAVED_AS)
def test_a_table_reads_the_same_however_it_was_saved(read, text):
    reading = read(text)
    assert (said(reading), reading.skipped) == (MEANT, [])


def test_scenario_27_an_import_makes_no_look_alike_entry(read):
    assert said(read(unicodedata.normalize("NFD", CLEAN))) == MEANT
    assert said(read(CLEAN.replace("айфон", "АЙФОН").replace("әпкіш", "əпкiш"))) == MEANT


def test_a_workbook_is_read_from_its_sheet_with_a_header(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["About this file"])
    sheet = book.create_sheet("Сөздер")
    for number, row in enumerate(csv.reader(CLEAN.splitlines())):
        sheet.append([number or "№", *row])
    book.save(tmp_path / "words.xlsx")
    assert said(read_file(tmp_path / "words.xlsx")) == MEANT


def test_another_encoding_must_be_named(read):
    with pytest.raises(Problem, match="--encoding"):
        read(CLEAN.encode("kz1048"))
    assert said(read(CLEAN.encode("kz1048"), encoding="kz1048")) == MEANT


def test_a_word_list_needs_a_class_and_keeps_words_that_could_be_headings(read):
    with pytest.raises(Problem, match="--class"):
        read("айфон\nсөз\n")
    assert list(read("айфон\nсөз\n", word_class="noun").entries) == ["айфон", "сөз"]


def test_skipped_rows_have_their_line_and_reason(read):
    reading = read(
        'word,class,ru\nайфон,noun,"две\nстроки"\nwifi,noun,\nсторис,nuon,\nхайп,,шум\nлайк,noun,а,б\n'
    )
    assert list(reading.entries) == ["айфон"]
    assert [(row.line, row.reason.split()[:2]) for row in reading.skipped] == [
        (4, ["not", "one"]),
        (5, ["unknown", "word"]),
        (6, ["not", "in"]),
        (7, ["more", "cells"]),
    ]


def test_a_stray_quotation_mark_swallows_no_rows(read):
    with pytest.raises(Problem, match="Line 2"):
        read('word,class,kk\nайфон,noun,"Қалта\nсторис,noun,Жазба\n')
    reading = read('word\tclass\tkk\nайфон\tnoun\t"Қалта\nсторис\tnoun\t"Жаңа" жазба\n')
    assert [entry.senses[0].text for entry in reading.entries.values()] == ['"Қалта', '"Жаңа" жазба']


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("words.csv", b"", "no rows"),
        ("words.csv", "a,b\nайфон,телефон\n", "No header"),
        ("words.xlsx", b"text", "not an .xlsx"),
        ("words.xls", b"text", "Save it as"),
        ("words.dix", b"<dictionary>", "XML"),
        ("words.jsonl.gz", gzip.compress(b"{}\n" * 99)[:-9], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isascii() else "",
)
def test_an_unreadable_file_gets_its_cause(read, name, content, cause):
    with pytest.raises(Problem, match=cause):
        read(content, name)


def test_kaikki_gives_base_forms_of_kazakh_words(read):
    reading = read(gzip.compress((FIXTURES / "kaikki.jsonl").read_bytes()), "kaikki.jsonl.gz")
    assert {word: entry.standing for word, entry in reading.entries.items()} == {
        "тікұшақшы": 3,
        "қала": 3,
        "гуглдау": 1,
        "жынбас": 11,
    }
    assert reading.entries["қала"].senses == (Sense("large town", "en", "noun"),)
    assert [row.line for row in reading.skipped] == [2, 5]


def test_a_dix_gives_meanings_only_whichever_side_is_kazakh(read):
    text = (FIXTURES / "eng-kaz.dix").read_text()
    mirrored = text.replace("l>", "x>").replace("r>", "l>").replace("x>", "r>")
    for reading in (read(text, "a.dix"), read(mirrored, "b.dix")):
        assert said(reading) == {
            "қала": ((), (Sense("big town", "en", "noun"),)),
            "бару": ((), (Sense("going", "en", "noun"),)),
        }
        assert [row.line for row in reading.skipped] == [9, 10]
