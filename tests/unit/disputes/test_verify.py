import json
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from qorgan_audit.export import parse, sealed_digest
from qorgan_audit.verify import LARGEST_EXPORT, NOT_VOUCHED_FOR, verify
from qorgan_cli.main import main
from qorgan_contracts.problems import Problem
from qorgan_runtime.chain import GENESIS, Signer, link

FIXTURE = Path(__file__).parents[2] / "fixtures" / "match-export-v1.json"
"""Never regenerate it: every later version must verify this very file."""
CONTENT = FIXTURE.read_bytes()
KEY = "5c9bc1f875a97c02a688513d8ab970e7fc01a1b9a674d458687606040fa850b2"
STRANGER = Signer("07" * 32)

values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.sampled_from(
        [2**63, -(10**400), 10**11, "\0", "\ud800", "9999-12-31T23:59:59Z", "2026-01-01T00:00:00"]
    )
    | st.floats()
    | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=4,
)


def places(value, path=()):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, child in children:
        yield (*path, key)
        yield from places(child, (*path, key))


def holder(document, path):
    for key in path[:-1]:
        document = document[key]
    return document


def passes(document):
    with suppress(Problem):
        result = verify(json.dumps(document).encode())
        msgspec.json.encode(result)
        return result.finding is None
    return False


def forged(edit):
    """By someone with a key of their own, who recomputes every hash, signature and seal."""
    document, last = json.loads(CONTENT), GENESIS
    entries = [json.loads(event["payload"]) for event in document["events"]]
    edit(entries, document)
    endings = iter(document["records"]["endings"])
    for event, entry in zip(document["events"], entries, strict=True):
        event.update(payload=json.dumps(entry), at=entry["at"], event=entry["event"])
        last = link(last, event["payload"].encode())
        event["hash"] = last.hex()
        if event["signature"]:
            event["signature"], next(endings)["hash"] = STRANGER.sign(last).hex(), last.hex()
    document["key"] = STRANGER.public_key
    document["seal"] = STRANGER.sign(sealed_digest(parse(json.dumps(document)))).hex()
    return document


def test_an_export_of_the_first_format_verifies_for_ever():
    result = verify(CONTENT, [KEY])
    assert (result.finding, result.state, result.events) == (None, "voided", 10)
    assert (result.key, result.vouched_for, result.unchecked) == (KEY, True, [])


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf" + CONTENT,
        CONTENT.replace(b"\n", b"\r\n"),
        CONTENT.decode().encode("utf-16"),
        json.dumps(json.loads(CONTENT), sort_keys=True, indent="\t").encode(),
        CONTENT.replace(b" 3.0,", b" 3,"),
    ],
    ids=["BOM", "CRLF", "UTF-16", "sorted and escaped", "as jq writes numbers"],
)
def test_the_layout_of_the_file_does_not_matter(content):
    assert content != CONTENT
    assert verify(content, [KEY]).finding is None


def test_no_field_can_be_changed_removed_or_added_unseen():
    for path in places(json.loads(CONTENT)):
        changed, removed = json.loads(CONTENT), json.loads(CONTENT)
        match value := holder(changed, path)[path[-1]]:
            case bool() | None:
                holder(changed, path)[path[-1]] = not value
            case str():
                holder(changed, path)[path[-1]] = value[:-1] + ("1" if value.endswith("0") else "0")
            case dict():
                value["note"] = "added"
            case list():
                value.append(value[0] if value else KEY)
            case _:
                holder(changed, path)[path[-1]] += 1
        del holder(removed, path)[path[-1]]
        assert not passes(changed), path
        assert not passes(removed), path


@pytest.mark.parametrize(
    ("edit", "seq", "code"),
    [
        (lambda events: events[1]["event"].update(word="дала"), 2, "export_edited"),
        (
            lambda events: events[1].update(payload=events[1]["payload"].replace("қала", "дала")),
            2,
            "broken_chain",
        ),
        (lambda events: events.pop(3), 4, "missing_event"),
        (lambda events: events.pop(), 10, "missing_event"),
        (lambda events: events.insert(1, events.pop(3)), 2, "missing_event"),
    ],
)
def test_a_finding_names_the_first_bad_event(edit, seq, code):
    document = json.loads(CONTENT)
    edit(document["events"])
    finding = verify(json.dumps(document).encode()).finding
    assert (finding.seq, finding.code) == (seq, code)


def test_a_whole_forgery_is_told_apart_only_by_its_key():
    content = json.dumps(forged(lambda entries, _: entries[-1]["event"].update(reason="cheating"))).encode()
    unvouched = verify(content)
    assert (unvouched.key, unvouched.vouched_for) == (STRANGER.public_key, False)
    assert unvouched.unchecked == [NOT_VOUCHED_FOR]
    assert verify(content, [KEY]).finding.code == "wrong_key"
    assert (
        verify(content.replace(STRANGER.public_key.encode(), KEY.encode()), [KEY]).finding.code
        == "bad_signature"
    )


LATER = "2999-01-01T00:00:00Z"


@pytest.mark.parametrize(
    ("edit", "seq", "reason"),
    [
        (lambda e, _: e[0]["event"].update(deadline=LATER), 1, "another event"),
        (lambda e, _: e[1].update(at=LATER), 2, "too_late"),
        (lambda e, _: e[1].update(by=e[0]["event"]["players"][1]), 2, "the opponent"),
        (lambda e, _: e[1]["event"].update(seat=1) or e[1].pop("by"), 2, "not_your_turn"),
        (lambda _, d: d["words"][0].update(standing=1), 2, "wrong_word_class"),
        (lambda e, _: e[2]["event"].update(deadline=LATER), 3, "another event"),
        (lambda _, d: d["outages"].clear(), 3, "No outage"),
        (lambda e, _: e[6].update(at=e[5]["event"]["deadline"]), 7, "had not run out"),
        (
            lambda e, d: d["outages"].append({"number": 9, "began": e[5]["at"], "ended": e[6]["at"]}),
            7,
            "outage 9",
        ),
        (lambda e, _: e[8]["event"].update(score=[25, 0]), 9, "another event"),
    ],
)
def test_a_signed_event_is_still_decided_again(edit, seq, reason):
    finding = verify(json.dumps(forged(edit)).encode()).finding
    assert (finding.seq, finding.code) == (seq, "against_the_rules")
    assert reason in finding.reason


@settings(max_examples=150)
@given(st.sampled_from(list(places(json.loads(CONTENT)))), values)
def test_any_value_anywhere_gets_a_verdict(path, value):
    document = json.loads(CONTENT)
    before, holder(document, path)[path[-1]] = holder(document, path)[path[-1]], value
    assert not passes(document) or value == before


@settings(max_examples=150)
@given(
    st.sampled_from(list(places([json.loads(e["payload"]) for e in json.loads(CONTENT)["events"]]))), values
)
def test_any_value_in_a_rechained_event_gets_a_verdict(path, value):
    def edit(entries, _):
        if len(path) > 1:
            holder(entries, path)[path[-1]] = value

    content = json.dumps(forged(edit)).encode()
    with suppress(Problem):
        assert b'"finding"' in msgspec.json.encode(verify(content))


@given(st.binary() | st.integers(0, len(CONTENT) - 3).map(lambda length: CONTENT[:length]))
def test_junk_and_cut_files_are_refused_clearly(content):
    with pytest.raises(Problem, match="not a match export"):
        verify(content)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"[" * 100_000, "nests too deeply"),
        (b" " * LARGEST_EXPORT + CONTENT, "larger than 16 MiB"),
        (b"9" * 100_000, "not a match export"),
        (CONTENT.replace(b'"version": 1', b'"version": 2'), "in format 2"),
        (CONTENT.replace(b'"seat": 0,', b'"seat": 1, "seat": 0,'), "the same key twice"),
    ],
    ids=["deep", "huge", "a huge number", "a later format", "a repeated key"],
)
def test_the_command_explains_a_file_that_it_cannot_read(content, message):
    done = CliRunner().invoke(main, ["verify", "-"], input=content)
    assert (done.exit_code, type(done.exception)) == (1, SystemExit)
    assert message in done.output


def test_the_command_names_the_key_and_insists_on_one_that_is_given():
    def run(*options):
        return CliRunner().invoke(main, ["verify", str(FIXTURE), *options])

    bare, right, wrong = run(), run("--key", KEY.upper()), run("--key", STRANGER.public_key)
    assert [done.exit_code for done in (bare, right, wrong, run("--key", "abc"))] == [0, 0, 1, 1]
    assert all(KEY in done.output for done in (bare, right, wrong))
    assert ["Nobody vouches" in done.output for done in (bare, right)] == [True, False]
