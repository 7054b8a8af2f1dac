"""The queue of players' reports."""

from typing import Literal, get_args

import click

from qorgan_cli import arguments
from qorgan_cli.desk import connected, json_option, operator_option, print_json, print_table, say, stamp
from qorgan_cli.disputes import terms
from qorgan_contracts.operations import LARGEST_NUMBER
from qorgan_contracts.reports import ListReports, ReportStatus, ResolveBody, ResolveReport
from qorgan_match import reports as queue
from qorgan_runtime.service import Service


@click.command()
@click.argument("match", type=terms.match_id, required=False)
@click.option("--status", type=click.Choice(get_args(ReportStatus)), help="Default: open, or any for MATCH.")
@click.option("--after", type=click.IntRange(0, LARGEST_NUMBER), default=0, help="Only later report numbers.")
@json_option
@connected
async def reports(
    service: Service, match: str | None, status: ReportStatus | None, after: int, as_json: bool
) -> None:
    """List the players' reports that wait, oldest first, or those of one MATCH."""
    page = await queue.page(service.db, ListReports(status or (None if match else "open"), match, after))
    if as_json:
        print_json(page)
        return
    print_table(
        ("report", "at (UTC)", "match", "from", "status", "reason", "note"),
        [(r.id, stamp(r.at), r.match, r.player.name, r.status, r.reason, r.note) for r in page.reports],
    )
    say(f"{page.open} open." + (f" For more, add: --after {page.next}" if page.next else ""))


@click.command()
@click.argument("report", type=click.IntRange(1, LARGEST_NUMBER))
@click.argument("status", type=click.Choice(("upheld", "dismissed")))
@click.option("--reason", type=arguments.reason, metavar="TEXT", required=True, help="Why, for the record.")
@operator_option
@json_option
@connected
async def resolve(
    service: Service,
    report: int,
    status: Literal["upheld", "dismissed"],
    reason: str,
    operator: str,
    as_json: bool,
) -> None:
    """Take a report off the queue. Upholding it does not void its match."""
    resolved = await queue.resolve(service.db, ResolveReport(report, operator, ResolveBody(status, reason)))
    if as_json:
        print_json(resolved)
    else:
        say(f"Report {report} is {status}.")
