import csv
import json
from datetime import UTC, datetime

from tests.support.waiting import eventually


async def test_the_demo_fills_the_overview_the_export_and_the_feed(stack):
    began = datetime.now(UTC).isoformat()
    played = json.loads(stack.cli("demo", "--seconds", 5, "--seed", 1, "--json").stdout)
    assert played["matches"].keys() == {"rated", "friendly", "bot"}

    def all_exported():
        rows = csv.DictReader(
            stack.cli("analytics", "export", "matches", "--since", began).stdout.splitlines()
        )
        simulated = [row for row in rows if row["simulated"] == "true"]
        return len(simulated) >= sum(played["matches"].values()) and simulated

    rows = await eventually(all_exported)
    assert all("[демо]" in row["name_0"] + row["name_1"] for row in rows)

    def all_counted():
        """An overview does not wait for a count that is under way."""
        overview = json.loads(stack.cli("analytics", "overview", "--json").stdout)
        return overview["matches"]["all"] >= len(rows) and overview

    overview = await eventually(all_counted)
    assert overview["most_played"]
    events = [json.loads(line)["event"] for line in stack.cli("analytics", "feed").stdout.splitlines()]
    assert {row["match_id"] for row in rows} <= {e["match"] for e in events if e["type"] == "ending"}


def test_a_bad_time_or_cursor_is_explained(stack):
    assert "--since" in stack.cli("analytics", "export", "matches", "--since", "soon", status=2).stderr
    assert "cursor" in stack.cli("analytics", "feed", "--cursor", "x", status=1).stderr
