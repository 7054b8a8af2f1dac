import asyncio
import json

import pytest

from qorgan_client import Problem
from tests.support.play import start_friendly, take_turn


async def test_a_dispute_is_settled_from_the_command_line(stack, guest, words, tmp_path):
    async def cli(*arguments, status=0):
        return (await asyncio.to_thread(stack.cli, *arguments, status=status)).stdout

    match, seats = await start_friendly(await guest(stack.url), await guest(stack.url), 90)
    with pytest.raises(Problem, match="not in the lexicon"):
        await seats[0].play(match, range(12))
    match = await seats[1].resign(await take_turn(match, seats[0], words))
    report = await seats[0].report(match.id, "word_refused", "it is a word\x1b[2J")

    queue, replay, audit, exported, key, preview = await asyncio.gather(
        cli("match", "reports", match.id),
        cli("match", "replay", f"{stack.url}/match/{match.id}", "--boards"),
        cli("match", "audit", match.id),
        cli("match", "export", match.id),
        cli("match", "key"),
        cli("match", "void", match.id, "--dry-run"),
    )
    assert "it is a word [2J" in queue
    assert f"Refused «{match.letters[:12]}» (unknown_word)" in replay
    assert f"11[{match.letters[11].upper()}" in replay
    assert match.hash in audit
    assert "nothing was voided" in preview
    (tmp_path / "match.json").write_text(exported, encoding="utf-8")

    verified, *_ = await asyncio.gather(
        cli("verify", tmp_path / "match.json", "--key", key.strip()),
        cli("match", "void", match.id, "--reason", "a listed word was refused", "--operator", "night-shift"),
        cli("match", "resolve", report.id, "upheld", "--reason", "voided", "--operator", "night-shift"),
    )
    assert match.hash in verified
    assert (await seats[0].match(match.id)).voided
    actions, everything = await asyncio.gather(
        cli("actions", "--target", match.id, "--json"), cli("match", "audit", "--all", "--json")
    )
    assert {(a["operator"], a["action"]) for a in json.loads(actions)["actions"]} == {
        ("night-shift", "void_match"),
        ("night-shift", "uphold_report"),
    }
    assert json.loads(everything)["matches"] >= 1
