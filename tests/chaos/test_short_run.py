import pytest

from tests.chaos.faults import Fault
from tests.chaos.run import run

PLAN = [
    (Fault("meddle with", "nats", "duplicated"), 1),
    (Fault("cut commits to", "postgres", "after"), 1),
    (Fault("kill", "match", "one"), 0),
    (Fault("meddle with", "nats", "reordered"), 1),
    (Fault("kill", "rating", "one"), 0),
    (Fault("freeze", "gateway", "one"), 1),
    (Fault("meddle with", "nats", "lost"), 1),
    (Fault("stop", "postgres", "with kill -9"), 3),
    (Fault("stop", "nats", "with kill -9"), 0.5),
    (Fault("freeze", "match", "one"), 1),
]


@pytest.mark.timeout(400)
async def test_nothing_is_lost_doubled_or_stuck_under_faults(tmp_path):
    findings, figures = await run(tmp_path, PLAN, moves=2000, size=3, seed=1)
    assert not findings
    assert figures["matches"].keys() == {"friendly", "rated", "bot"}
    assert figures["commits cut after the write"]
