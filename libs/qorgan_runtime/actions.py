"""The record of what operators did."""

from qorgan_runtime.database import Database


async def record_action(db: Database, operator: str, action: str, target: str, reason: str) -> None:
    """Call it in the transaction that makes the change."""
    await db.execute(
        "INSERT INTO runtime.operator_actions (operator, action, target, reason) VALUES ($1, $2, $3, $4)",
        operator,
        action,
        target,
        reason,
    )
