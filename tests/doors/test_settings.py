import re
from pathlib import Path

from msgspec.structs import fields

from qorgan_runtime.settings import Settings


def test_the_operating_page_gives_every_setting_with_its_default():
    page = (Path(__file__).parents[2] / "docs/operating.md").read_text("utf-8")
    stated = dict(re.findall(r"^\| `(QORGAN_\w+)` \|(?: `(.+?)`)? \|", page, re.MULTILINE))
    assert stated == {field.encode_name: str(field.default or "") for field in fields(Settings)}
