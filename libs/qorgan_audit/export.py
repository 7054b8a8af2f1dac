"""Writes a match as one sealed file."""

import json
from contextlib import suppress
from hashlib import sha256
from typing import Any

import msgspec
from msgspec.structs import replace

from qorgan_audit import store
from qorgan_audit.audit import UNREADABLE
from qorgan_audit.keys import earlier_keys
from qorgan_contracts.audit import Export, ExportedEvent, WordStanding
from qorgan_contracts.events import Entry, MatchStarted, WordPlayed
from qorgan_runtime import directory
from qorgan_runtime.chain import Signer
from qorgan_runtime.move_log import Row, decode_entry
from qorgan_runtime.service import Service

VERSION = 1


async def export_match(service: Service, match: str) -> Export:
    """A damaged match is exported as it is, so that `verify` finds what `audit` does."""
    signer = Signer(service.settings.required("signing_key"))
    evidence = await store.evidence_of(service.db, match)
    background = await store.background(service.db, store.words_in(evidence.rows))
    entries = [entry for row in evidence.rows if (entry := _readable(row))]
    played = [entry.event for entry in entries if isinstance(entry.event, WordPlayed)]
    players = [
        p for entry in entries[:1] if isinstance(entry.event, MatchStarted) for p in entry.event.players
    ]
    times = [entry.at for entry in entries if entry.at.tzinfo]
    export = Export(
        format="qorgan-match",
        version=VERSION,
        match=match,
        exported_at=service.clock.now(),
        players=await directory.players(service.db, players),
        events=[_exported(row) for row in evidence.rows],
        words=[WordStanding(w.word, w.lexicon, background.words.standing(w.word, w.lexicon)) for w in played],
        outages=background.outages.between(min(times), max(times)) if times else [],
        refused=await store.attempts(service.db, match),
        records=replace(evidence.records, endings=[replace(e, trace=None) for e in evidence.records.endings]),
        earlier_keys=earlier_keys(service.settings),
        key=signer.public_key,
        seal="",
    )
    return replace(export, seal=signer.sign(sealed_digest(parse(msgspec.json.encode(export)))).hex())


def parse(text: bytes | str) -> Any:
    """JSON in any Unicode encoding and layout. `1.0` is `1`, since tools such as jq write it so."""
    return json.loads(text, object_pairs_hook=_object, parse_float=_number)


def canonical(value: object) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()


def sealed_digest(document: dict[str, Any]) -> bytes:
    """It is longer than a link of a chain, so a seal can never pass for the signature on an ending."""
    return b"export:" + sha256(canonical(document | {"seal": ""})).digest()


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError("an object has the same key twice, so two readers could see different values")
    return fields


def _number(text: str) -> float | int:
    number = float(text)
    return int(number) if number.is_integer() else number


def _readable(row: Row) -> Entry | None:
    with suppress(*UNREADABLE):
        return decode_entry(row.payload)
    return None


def _exported(row: Row) -> ExportedEvent:
    shown: dict[str, Any] = {}
    with suppress(*UNREADABLE):
        shown = msgspec.json.decode(row.payload, type=dict)
    signature = None if row.signature is None else row.signature.hex()
    return ExportedEvent(
        row.seq, shown.get("at"), shown.get("event"), row.payload.decode(), row.hash.hex(), signature
    )
