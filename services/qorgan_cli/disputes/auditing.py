"""Audits and exports."""

import sys
from collections.abc import AsyncIterator, Sequence

import click

from qorgan_audit import store, whole_log
from qorgan_audit.export import export_match
from qorgan_audit.keys import trusted_keys
from qorgan_cli.desk import connected, json_option, print_json, progress
from qorgan_cli.disputes import terms
from qorgan_contracts.audit import Finding, LogAudit
from qorgan_runtime import settings
from qorgan_runtime.database import Pool
from qorgan_runtime.service import Service

_EVENTS_A_PAGE = 10_000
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
    if match:
        _audit_one(match, as_json)
    else:
        _audit_all(as_json)


@connected
async def _audit_one(service: Service, match: str, as_json: bool) -> None:
    result = await whole_log.audit_match(service.db, trusted_keys(service.settings), match)
    (print_json if as_json else terms.print_audit)(result)
    if result.finding:
        sys.exit(1)


@connected
async def _audit_all(service: Service, as_json: bool) -> None:
    keys = trusted_keys(service.settings)
    matches = still_open = events = failed = 0
    findings: list[Finding] = []
    with progress("Events", await whole_log.count_events(service.db)) as show:
        async for page in _pages(service.db, keys):
            matches, still_open, events = matches + page.matches, still_open + page.open, events + page.events
            failed += len(page.findings)
            show(events)
            if as_json:
                findings += page.findings[: MOST_FINDINGS_IN_JSON - len(findings)]
            else:
                for finding in page.findings:
                    terms.say(terms.describe(finding))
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
    if failed:
        sys.exit(1)


async def _pages(db: Pool, keys: Sequence[str]) -> AsyncIterator[LogAudit]:
    background = await store.background(db, None)
    first: str | None = whole_log.FIRST_ID
    while first:
        page = await whole_log.audit_page(
            db, keys, first, await whole_log.page_end(db, first, _EVENTS_A_PAGE), background
        )
        yield page
        first = page.next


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
