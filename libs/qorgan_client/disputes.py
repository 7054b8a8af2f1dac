"""Reports, and the operator's view of a match and of the platform."""

from qorgan_client.http import Api, Value
from qorgan_contracts.audit import Audit, LogAudit
from qorgan_contracts.disputes import Found, Replay, VoidBody, Voiding, VoidWindowBody
from qorgan_contracts.operations import Actions, Clocks, ClocksBody, Health, Retried, RetryBody, SetAside
from qorgan_contracts.reports import Receipt, Report, ReportBody, ReportReason, Reports, ResolveBody


class DisputesApi(Api):
    async def report(self, match: str, reason: ReportReason = "other", note: str = "") -> Receipt:
        return await self.call(Receipt, "POST", f"/matches/{match}/reports", ReportBody(reason, note))

    async def reports(self, **query: Value) -> Reports:
        return await self.call(Reports, "GET", "/admin/reports", None, **query)

    async def resolve_report(self, report: int, resolution: ResolveBody) -> Report:
        return await self.call(Report, "POST", f"/admin/reports/{report}/resolve", resolution)

    async def find_matches(self, **query: Value) -> Found:
        return await self.call(Found, "GET", "/admin/matches", None, **query)

    async def replay(self, match: str) -> Replay:
        return await self.call(Replay, "GET", f"/admin/matches/{match}/replay")

    async def audit(self, match: str) -> Audit:
        return await self.call(Audit, "GET", f"/admin/matches/{match}/audit")

    async def audit_log(self, start: str | None = None) -> LogAudit:
        return await self.call(LogAudit, "GET", "/admin/audit", start=start)

    async def export_match(self, match: str) -> bytes:
        return (await self.send("GET", f"/admin/matches/{match}/export")).content

    async def void(self, match: str, reason: str | None = None, *, dry_run: bool = False) -> Voiding:
        return await self.call(Voiding, "POST", f"/admin/matches/{match}/void", VoidBody(reason, dry_run))

    async def void_window(self, window: VoidWindowBody) -> Voiding:
        return await self.call(Voiding, "POST", "/admin/matches/void", window)

    async def health(self) -> Health:
        return await self.call(Health, "GET", "/admin/health")

    async def set_aside(self) -> SetAside:
        return await self.call(SetAside, "GET", "/admin/set-aside")

    async def retry(self, consumer: str, position: int | None = None, reason: str = "") -> Retried:
        return await self.call(
            Retried, "POST", "/admin/set-aside/retry", RetryBody(consumer, position, reason)
        )

    async def clocks(self) -> Clocks:
        return await self.call(Clocks, "GET", "/admin/clocks")

    async def pause_clocks(self, reason: str = "") -> Clocks:
        return await self.call(Clocks, "POST", "/admin/clocks/pause", ClocksBody(reason))

    async def resume_clocks(self, reason: str = "") -> Clocks:
        return await self.call(Clocks, "POST", "/admin/clocks/resume", ClocksBody(reason))

    async def actions(self, **query: Value) -> Actions:
        return await self.call(Actions, "GET", "/admin/actions", None, **query)
