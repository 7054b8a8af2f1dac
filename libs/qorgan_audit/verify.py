"""Checks an exported match with nothing but the file."""

from collections.abc import Sequence
from typing import Any

import msgspec

from qorgan_audit.audit import audit
from qorgan_audit.evidence import Background, Evidence, Outages, WordHistory
from qorgan_audit.export import VERSION, canonical, parse, sealed_digest
from qorgan_contracts.audit import Audit, Export, ExportedEvent, ExportFormat, Finding, Verification
from qorgan_contracts.problems import Problem
from qorgan_runtime.chain import is_signed_by
from qorgan_runtime.move_log import Row

LARGEST_EXPORT = 16 * 1024 * 1024
"""A match that used up every word of the richest board would take a quarter of this."""
NOT_VOUCHED_FOR = (
    "Nobody vouches for that key: anyone can invent a match and seal it with a key of their own. "
    "Get the installation's public key from its operator, and pass it as --key."
)


def verify(content: bytes, insisted: Sequence[str] = ()) -> Verification:
    """With `insisted`, one of those keys must have sealed the file. Raises `Problem` if it is no export."""
    export, digest, evidence, background = _read(content)
    result = audit(evidence, background, [export.key, *export.earlier_keys])
    finding = _wrong_key(export, insisted) or result.finding or _edit(export, digest)
    if finding:
        result = Audit(export.match, result.events, finding)
    elif not insisted:
        result.unchecked.append(NOT_VOUCHED_FOR)
    vouched_for = export.key in insisted and not finding
    return Verification(*msgspec.structs.astuple(result), sealed_by=export.key, vouched_for=vouched_for)


def _read(content: bytes) -> tuple[Export, bytes, Evidence, Background]:
    if len(content) > LARGEST_EXPORT:
        raise _not_an_export(f"it is larger than {LARGEST_EXPORT // 2**20} MiB")
    try:
        document = parse(content)
        version = msgspec.convert(document, ExportFormat).version
        if version != VERSION:
            raise ValueError(f"it is in format {version}, and this version of Qorgan reads format {VERSION}")
        export = msgspec.convert(document, Export)
        msgspec.json.encode(export)  # Refuses lone surrogates, which could be neither hashed nor printed.
        if any(not (outage.began.tzinfo and outage.ended.tzinfo) for outage in export.outages):
            raise ValueError("the time of an outage has no zone")
        rows = [_row(export.match, event) for event in export.events]
        background = Background(WordHistory(export.words), Outages(export.outages))
        return export, sealed_digest(document), Evidence(export.match, rows, export.records), background
    except RecursionError:
        raise _not_an_export("it nests too deeply") from None
    except (ValueError, msgspec.ValidationError) as error:
        raise _not_an_export(ascii(str(error))[1:-1][:200]) from None


def _row(match: str, event: ExportedEvent) -> Row:
    signature = None if event.signature is None else bytes.fromhex(event.signature)
    return Row(match, event.seq, event.payload.encode(), bytes.fromhex(event.hash), signature)


def _not_an_export(why: str) -> Problem:
    return Problem(400, "not_an_export", f"This is not a match export that can be read: {why}.")


def _wrong_key(export: Export, insisted: Sequence[str]) -> Finding | None:
    if not insisted or export.key in insisted:
        return None
    return Finding(
        export.match, None, "wrong_key", f"The file names the key {export.key}, not the one given."
    )


def _edit(export: Export, digest: bytes) -> Finding | None:
    if is_signed_by(export.key, digest, bytes.fromhex(export.seal)):
        return None
    for event in export.events:
        if not _shows_its_payload(event):
            return Finding(
                export.match, event.seq, "export_edited", "It is shown otherwise than it was logged."
            )
    return Finding(export.match, None, "export_edited", "The file has been changed since it was sealed.")


def _shows_its_payload(event: ExportedEvent) -> bool:
    try:
        logged: dict[str, Any] = parse(event.payload)
        return canonical([logged["at"], logged["event"]]) == canonical([event.at, event.event])
    except ValueError, RecursionError:
        return False
