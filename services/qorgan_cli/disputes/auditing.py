"""Audits and exports."""

import asyncio
import sys
from collections.abc import Awaitable, Callable

import click

from qorgan_audit import whole_log
from qorgan_audit.export import export_match
from qorgan_audit.keys import trusted_keys
from qorgan_audit.workers import audit_pages
from qorgan_cli.desk import connected, database_of, json_option, print_json, progress, say
from qorgan_cli.disputes import terms
from qorgan_contracts.audit import Finding
from qorgan_runtime import settings
from qorgan_runtime.database import Pool
from qorgan_runtime.service import Service
from qorgan_runtime.settings import Settings

_EVENTS_A_PAGE = 5000
"""Postgres sorts a page of this size in memory."""
MOST_FINDINGS_IN_JSON = 10_000


@click.command()
@click.argument("match", type=terms.match_id, required=False)
@click.option("--all", "everything", is_flag=True, help="Audit every match in the log.")
@json_option
def audit(match: str | None, everything: bool, as_json: bool) -> None:
    """Audit MATCH, an id or a link, or the whole log. Exits 1 on a finding.

    It checks the hash chain and its signatures, decides every event again by the rules, the clock and the
    lexicon of its moment, and compares the result with the list of endings and the rating ledger. It trusts
    only QORGAN_SIGNING_KEY and QORGAN_TRUSTED_KEYS.
    """
    if everything == bool(match):
        raise click.UsageError("Give either a match or --all.")
    loaded = settings.load()
    if not (_audit_one(loaded, match, as_json) if match else _audit_all(loaded, as_json)):
        sys.exit(1)


def _read[T](loaded: Settings, read: Callable[[Pool], Awaitable[T]]) -> T:
    """With no bus, so that a restored backup can be audited too."""

    async def run() -> T:
        async with database_of(loaded) as db:
            return await read(db)

    return asyncio.run(run())


def _audit_one(loaded: Settings, match: str, as_json: bool) -> bool:
    result = _read(loaded, lambda db: whole_log.audit_match(db, trusted_keys(loaded), match))
    (print_json if as_json else terms.print_audit)(result)
    return result.finding is None


def _audit_all(loaded: Settings, as_json: bool) -> bool:
    total, bounds = _read(
        loaded,
        lambda db: asyncio.gather(whole_log.count_events(db), whole_log.page_bounds(db, _EVENTS_A_PAGE)),
    )
    pages = audit_pages(loaded.required("database_url"), trusted_keys(loaded), bounds)
    matches = still_open = events = failed = 0
    findings: list[Finding] = []
    with progress("Events", total) as show:
        for page in pages:
            matches, still_open, events = matches + page.matches, still_open + page.open, events + page.events
            failed += len(page.findings)
            show(events)
            if as_json:
                findings += page.findings[: MOST_FINDINGS_IN_JSON - len(findings)]
            else:
                for finding in page.findings:
                    say(terms.describe(finding))
    if as_json:
        counts = {"matches": matches, "open": still_open, "events": events, "failed": failed}
        print_json(counts | {"findings": findings})
    else:
        verdict = "FAILED" if failed else "OK"
        click.echo(f"{verdict}: {matches:,} matches, {events:,} events, findings: {failed:,}.")
        if still_open:
            click.echo(
                f"Note: open matches ({still_open:,}) are unsigned, so their last events are unproven."
            )
    return not failed


@click.command()
@click.argument("match", type=terms.match_id)
@connected
async def export(service: Service, match: str) -> None:
    """Write MATCH to standard output as one sealed JSON file, which `qorgan verify` checks with no server."""
    print_json(await export_match(service, match))


@click.command()
def key() -> None:
    """Print the public key that signs this installation's matches, for `qorgan verify --key`."""
    click.echo(trusted_keys(settings.load())[0])
