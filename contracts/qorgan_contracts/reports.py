"""Players' reports of matches, and the operators' queue of them."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from qorgan_contracts.channels import Request
from qorgan_contracts.players import Player
from qorgan_contracts.scalars import Reason

ReportReason = Literal["word_refused", "moved_in_time", "cheating", "abuse", "other"]
ReportStatus = Literal["open", "upheld", "dismissed"]


class ReportBody(Struct, frozen=True):
    reason: ReportReason = "other"
    note: Annotated[str, Meta(max_length=1000)] = ""


class ResolveBody(Struct, frozen=True):
    status: Literal["upheld", "dismissed"]
    reason: Reason


class Receipt(Struct, frozen=True):
    id: int
    status: ReportStatus


class Report(Struct, frozen=True):
    id: int
    match: str
    player: Player
    reason: ReportReason
    note: str
    at: datetime
    status: ReportStatus
    resolved_by: str | None
    resolved_at: datetime | None
    resolution: str | None


class Reports(Struct, frozen=True):
    reports: list[Report]
    open: int
    """How many reports wait in the whole queue."""
    next: int | None
    """The `after` of the next page."""


class FileReport(Request[Receipt], tag="match.file_report", frozen=True):
    match: str
    player: str
    aliases: tuple[str, ...]
    body: ReportBody


class ListReports(Request[Reports], tag="match.list_reports", frozen=True):
    """Oldest first."""

    status: ReportStatus | None = None
    match: str | None = None
    after: int = 0
    limit: Annotated[int, Meta(ge=1, le=100)] = 50


class ResolveReport(Request[Report], tag="match.resolve_report", frozen=True):
    id: int
    operator: str
    body: ResolveBody
