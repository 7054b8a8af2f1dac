import asyncio
import json
import os
import subprocess

import msgspec
import pytest
from msgspec.structs import replace

from qorgan_audit import store
from qorgan_audit.audit import OPEN_MATCH, RATING_PENDING
from qorgan_audit.export import export_match
from qorgan_audit.keys import trusted_keys
from qorgan_audit.replay import replay
from qorgan_audit.verify import verify
from qorgan_audit.whole_log import FIRST_ID, LAST_ID, audit_match, audit_page
from qorgan_contracts.commands import Void
from qorgan_contracts.problems import Problem
from qorgan_runtime import move_log
from qorgan_runtime.chain import GENESIS, Signer, link
from tests.support.stack import QORGAN
from tests.support.table import Table, new_id

LOG = "match.log WHERE match_id = '{id}'"
FORGET_ENDING = "DELETE FROM match.endings WHERE payload LIKE '%{id}%'"
REOPEN = "INSERT INTO match.open_matches VALUES ('{id}', 'rated', '{id}', '{id}', NULL, now())"


def change(seq, how):
    return f"UPDATE match.log SET {how} WHERE match_id = '{{id}}' AND seq = {seq}"


TAMPERINGS = {
    "a changed word": (change(3, "payload = replace(payload, 'сөз', 'көз')"), 3, "broken_chain"),
    "a changed hash": (change(2, "hash = sha256(hash)"), 2, "broken_chain"),
    "a row that is not JSON": (change(4, "payload = '{{'"), 4, "unreadable_event"),
    "a removed first row": (f"DELETE FROM {LOG} AND seq = 1", 1, "missing_event"),
    "a removed middle row": (f"DELETE FROM {LOG} AND seq = 3", 3, "missing_event"),
    "a removed last row": (f"DELETE FROM {LOG} AND seq = 6", 6, "missing_event"),
    "a removed resignation": (f"DELETE FROM {LOG} AND seq > 4", 5, "missing_event"),
    "the same with its ending": (f"DELETE FROM {LOG} AND seq > 4; {FORGET_ENDING}", 5, "missing_event"),
    "the same, listed as open": (
        f"DELETE FROM {LOG} AND seq > 4; {FORGET_ENDING}; {REOPEN}",
        None,
        "rating_differs",
    ),
    "a removed match": (f"DELETE FROM {LOG}", 1, "missing_event"),
    "swapped rows": (
        ";".join([change(2, "seq = 99"), change(4, "seq = 2"), change(99, "seq = 4")]),
        2,
        "misplaced_event",
    ),
    "a removed signature": (change(6, "signature = NULL"), 6, "bad_signature"),
    "a stray signature": (change(2, "signature = 'x'"), 2, "bad_signature"),
    "a changed ending": (
        """UPDATE match.endings SET payload = replace(payload, '"winner":0', '"winner":1')
           WHERE payload LIKE '%{id}%'""",
        6,
        "records_differ",
    ),
    "a changed course": (
        """UPDATE match.endings SET payload = replace(payload, '"turns":', '"turns":1')
           WHERE payload LIKE '%{id}%'""",
        6,
        "records_differ",
    ),
    "a changed ledger": (
        "UPDATE rating.ledger SET winner = 1 WHERE match_id = '{id}'",
        None,
        "rating_differs",
    ),
    "a removed rating": ("DELETE FROM rating.ledger WHERE match_id = '{id}'", None, "rating_differs"),
}


async def caught_by_audit_and_verify(desk, match):
    finding = (await desk.audit(match)).finding
    exported = msgspec.json.encode(await export_match(desk.service, match))
    assert verify(exported, desk.keys).finding == finding
    return finding and (finding.seq, finding.code)


async def forge(desk, match, old, new, signer=None):
    """Rewrites a match as a superuser could, with every hash recomputed, in the list of endings too."""
    last, rows = GENESIS, await move_log.tails(desk.db, {match: 0})
    for row in rows:
        payload = row.payload.decode().replace(old, new)
        last = link(last, payload.encode())
        signature = signer.sign(last) if signer and row.signature else row.signature
        signed = f"'\\x{signature.hex()}'" if signature else "NULL"
        how = f"payload = '{payload}', hash = '\\x{last.hex()}', signature = {signed}"
        await desk.tamper(f"UPDATE match.log SET {how} WHERE match_id = '{match}' AND seq = {row.seq}")
    await desk.tamper(
        f"UPDATE match.endings SET payload = replace(payload, '{rows[-1].hash.hex()}', '{last.hex()}')"
    )


async def test_whatever_a_superuser_does_to_a_row_is_caught_at_that_row(desk, start):
    await start("rating")
    untouched, *tables = await asyncio.gather(
        *(desk.finished_match(mode="rated") for _ in range(len(TAMPERINGS) + 1))
    )
    await desk.rated()
    assert await desk.audit_all() == (len(tables) + 1, [])

    for table, (sql, _, _) in zip(tables, TAMPERINGS.values(), strict=True):
        await desk.tamper(sql.format(id=table.id))
    caught = [await caught_by_audit_and_verify(desk, table.id) for table in tables]
    assert dict(zip(TAMPERINGS, caught, strict=True)) == {name: t[1:] for name, t in TAMPERINGS.items()}
    assert await caught_by_audit_and_verify(desk, untouched.id) is None
    _, findings = await desk.audit_all()
    assert [finding.match for finding in findings] == [*sorted(table.id for table in tables), None]


async def test_a_match_forged_with_all_its_hashes_recomputed_is_caught(desk):
    kept, signed_anew, illegal = await asyncio.gather(*(desk.finished_match() for _ in range(3)))
    await forge(desk, kept.id, kept.players[0], new_id())
    await forge(desk, signed_anew.id, signed_anew.players[0], new_id(), Signer("07" * 32))
    await forge(desk, illegal.id, '"winner":0', '"winner":1', Signer(desk.service.settings.signing_key))
    assert [await caught_by_audit_and_verify(desk, table.id) for table in (kept, signed_anew, illegal)] == [
        (6, "bad_signature"),
        (6, "bad_signature"),
        (6, "against_the_rules"),
    ]


async def test_a_match_removed_with_its_ending_leaves_a_gap_in_the_numbering(desk):
    table = await desk.finished_match()
    await desk.tamper(f"DELETE FROM {LOG}; {FORGET_ENDING}".format(id=table.id))
    _, [finding] = await desk.audit_all()
    assert (finding.match, finding.code) == (None, "records_differ")


async def test_a_removed_void_is_caught(desk):
    table = await desk.finished_match()
    await table.courier.send(Void(new_id(), table.id, "operator", "a test"))
    assert (await desk.audit(table.id)).state == "voided"
    await desk.tamper(f"DELETE FROM {LOG} AND seq = 7".format(id=table.id))
    assert await caught_by_audit_and_verify(desk, table.id) == (7, "missing_event")


async def test_an_audit_says_what_it_could_not_check(desk):
    still_open, unrated_yet = await Table.start(desk.service), await desk.finished_match(mode="rated")
    audits = [await desk.audit(table.id) for table in (still_open, unrated_yet)]
    assert [(audit.finding, audit.key, audit.unchecked) for audit in audits] == [
        (None, None, [OPEN_MATCH]),
        (None, desk.keys[0], [RATING_PENDING]),
    ]
    with pytest.raises(Problem, match="no such match"):
        await desk.audit(new_id())


async def test_after_a_change_of_key_the_earlier_one_must_be_configured(desk, settings):
    table = await desk.finished_match()
    rotated = replace(settings, signing_key="07" * 32)
    assert (await audit_match(desk.db, trusted_keys(rotated), table.id)).finding.code == "bad_signature"

    desk.service.settings = replace(rotated, trusted_keys=f" {desk.keys[0].upper()},")
    assert (await audit_match(desk.db, trusted_keys(desk.service.settings), table.id)).key == desk.keys[0]
    exported = msgspec.json.encode(await export_match(desk.service, table.id))
    assert verify(exported, trusted_keys(rotated)).key == desk.keys[0]


async def test_scenario_26_a_match_replays_and_audits_unchanged_after_its_word_is_removed(desk):
    table = await desk.finished_match()
    before = await replay(desk.service, table.id)
    await desk.set_standing("қала", 0)
    assert await replay(desk.service, table.id) == before
    assert await caught_by_audit_and_verify(desk, table.id) is None

    await desk.tamper("DELETE FROM lexicon.standings WHERE word = 'сөз'")
    assert await caught_by_audit_and_verify(desk, table.id) == (3, "against_the_rules")


async def test_a_word_added_while_the_whole_log_is_audited_is_no_finding(desk):
    await desk.tamper("DELETE FROM lexicon.standings WHERE word = 'сөз'")
    stale = await store.background(desk.db, None)
    await desk.db.execute("INSERT INTO lexicon.standings VALUES (1, 'сөз', 3)")
    await desk.finished_match()
    page = await audit_page(desk.db, desk.keys, FIRST_ID, LAST_ID, stale)
    assert (page.matches, page.findings) == (1, [])


async def test_the_replay_of_a_damaged_match_stops_before_the_damage(desk):
    table = await desk.finished_match()
    await desk.tamper(
        change(4, "payload = replace(payload, '\"cells\":[', '\"cells\":[-1,')").format(id=table.id)
    )
    shown = await replay(desk.service, table.id)
    assert ([step.seq for step in shown.steps], shown.audit.finding.seq, shown.rating) == ([1, 2, 3], 4, None)
    assert "stops after event 3" in shown.warnings[0]


async def test_an_auditor_needs_only_the_database_and_the_public_key(desk, settings):
    _, damaged = await asyncio.gather(desk.finished_match(), desk.finished_match())
    await desk.tamper(f"DELETE FROM {LOG} AND seq = 6".format(id=damaged.id))
    environment = os.environ | {
        "QORGAN_DATABASE_URL": settings.database_url,
        "QORGAN_TRUSTED_KEYS": desk.keys[0],
    }

    def audit(*arguments):
        command = [QORGAN, "match", "audit", *arguments]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    one, everything = await asyncio.gather(
        asyncio.to_thread(audit, damaged.id), asyncio.to_thread(audit, "--all", "--json")
    )
    assert (one.returncode, everything.returncode) == (1, 1)
    assert f"match {damaged.id}, event 6 (missing_event)" in one.stdout
    result = json.loads(everything.stdout)
    assert (result["matches"], [finding["match"] for finding in result["findings"]]) == (2, [damaged.id])
