"""The rated queue."""

from qorgan_contracts.matchmaking import JoinQueue, LeaveQueue, QueueState
from qorgan_contracts.problems import Problem
from qorgan_gateway.call import Call, signed_in
from qorgan_gateway.routing import delete, put


@put("/queue", operation_id="join_queue", guards=[signed_in])
async def join_queue(request: Call) -> QueueState:
    """Joins the rated queue. Repeating it keeps the ticket, confirms a pairing and tells of the match."""
    if not request.user.registered:
        raise Problem(403, "sign_in_required", "Sign in with Telegram to play rated matches.")
    return await request.ask(JoinQueue(request.user.id))


@delete("/queue", operation_id="leave_queue", guards=[signed_in], status_code=200)
async def leave_queue(request: Call) -> QueueState:
    """Leaves the queue, or answers with the match if that has started first."""
    return await request.ask(LeaveQueue(request.user.id))


API = [join_queue, leave_queue]
