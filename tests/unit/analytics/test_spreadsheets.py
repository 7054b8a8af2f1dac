import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qorgan_analytics.spreadsheets import csv_line


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(1)", " =1", "＝1"])
def test_text_that_a_spreadsheet_would_run_gets_an_apostrophe(text):
    assert csv_line([text]) == f"'{text}\r\n"


def test_numbers_and_plain_text_are_left_alone():
    assert csv_line([-1.5, None, True, "Әл-Фараби", 'a "b", c']) == '-1.5,,true,Әл-Фараби,"a ""b"", c"\r\n'


@given(st.text('=+-@ ,;"\t\r\nа'), st.sampled_from(",;\t"))
def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_takes(text, separator):
    rows = csv.reader(io.StringIO(csv_line(["id", text, "last"]), newline=""), delimiter=separator)
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in rows for cell in row)
