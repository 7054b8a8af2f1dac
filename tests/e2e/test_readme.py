import re
import subprocess
import sys
from pathlib import Path


def test_the_client_example_plays_a_match_to_its_end(stack, tmp_path):
    readme = (Path(__file__).parents[2] / "README.md").read_text("utf-8")
    [example] = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)
    (tmp_path / "words.tsv").write_text(stack.cli("lexicon", "export").stdout, "utf-8")
    program = example.replace("http://127.0.0.1:8000", stack.url)
    printed = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert "Result(winner=" in printed.stdout, printed.stderr
