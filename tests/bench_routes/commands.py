"""One run of each command. `command` times it under its line."""

import json
import shutil
from pathlib import Path

from qorgan_lexicon.downloads import OPEN_DICTIONARIES
from tests.bench_routes.requests import WHY, ago

_DICTIONARY = Path(__file__).parents[1] / "fixtures/lexicon/eng-kaz.dix"
_LINES = """
    --help; status; migrate; actions; aside list; contracts {folder}
    clocks status; clocks pause; clocks resume; drain status; drain on; drain off
    operator add guest; operator list; operator remove guest
    analytics overview; analytics feed; analytics export matches; analytics export rating_changes
    analytics reader add charts; analytics reader list; analytics reader remove charts
    lexicon export; lexicon show қала; lexicon imports; lexicon suggestions; lexicon versions
    lexicon add {word} --class noun --reason test; lexicon edit {word} --meaning Сынақ --reason test
    lexicon bar {word} --reason test; lexicon unbar {word} --reason test
    lexicon retire {word} --reason test; lexicon restore {word} --reason test
    lexicon pull eng-kaz --mirror {mirror}
    lexicon approve {approved} --class noun; lexicon reject {rejected} --reason test
    match find --word қала; match replay {id}; match audit {id}; match signals; match key
    match reports; match resolve {report} dismissed --reason test; match agreement {player} --limit 1
    verify {folder}/match.json
    player find 7771; player show {player}; player create-test Сынақ
    player ban {player} --reason test; player unban {player} --reason test
    match void-window --since {since} --until {until} --dry-run; match void {id} --reason test
    rebuild ratings; rebuild analytics; match audit --all
    backup {folder}/backup.zip; restore {folder}/backup.zip --data-dir {folder}/restored
"""


def everyday_commands(watch, folder, mirror, token, word, **names):
    """`token` is a player's, and `word` is not in the lexicon."""
    (folder / "match.json").write_text(watch.command("match export {id}", **names), "utf-8")
    shutil.copy(_DICTIONARY, folder / OPEN_DICTIONARIES["eng-kaz"].file)
    for name, ending in (("approved", "ы"), ("rejected", "і")):
        names[name] = watch.call("POST /suggestions", token, {"word": word + ending})["id"]
    names |= {"folder": folder, "mirror": mirror, "word": word, "since": ago(hours=1), "until": ago(hours=0)}
    for line in _LINES.replace("\n", ";").split(";"):
        if line.strip():
            watch.command(line.strip(), **names)
    shutil.rmtree(folder / "restored")
    (folder / "backup.zip").unlink()


def imports_and_reverts(watch, folder, operator, word):
    def imported(ending):
        (folder / "words.csv").write_text(f"word,class\n{word}{ending},noun\n", "utf-8")
        line = "lexicon import {folder}/words.csv --source {source} --json"
        return json.loads(watch.command(line, folder=folder, source=word + ending))["id"]

    watch.command("lexicon revert {id}", id=imported("ш"))
    watch.call("POST /admin/lexicon/imports/{id}/revert", operator, WHY, id=imported("ж"))
