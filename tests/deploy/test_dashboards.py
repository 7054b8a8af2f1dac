import json
import re

import asyncpg
import httpx
import yaml

from tests.deploy.compose import ROOT
from tests.support.play import play_to_the_end, start_friendly
from tests.support.waiting import eventually

FOLDER = ROOT / "deploy/observability"
TARGETS = [
    target
    for dashboard in sorted(FOLDER.glob("dashboards/*.json"))
    for panel in json.loads(dashboard.read_bytes())["panels"]
    for target in panel["targets"]
]
RULES = yaml.safe_load((FOLDER / "alerts.yml").read_bytes())["groups"][0]["rules"]


async def test_every_panels_sql_runs_as_the_read_only_role(stack, guest, words):
    await play_to_the_end(*await start_friendly(await guest(stack.url), await guest(stack.url)), words)
    queries = [
        re.sub(r"\$__timeFilter\((\w+)\)", r"\1 > now() - interval '7 days'", t["rawSql"])
        for t in TARGETS
        if "rawSql" in t
    ]
    db = await asyncpg.connect(stack.database_url, server_settings={"role": "qorgan_reader"})
    try:
        await eventually(lambda: db.fetch(queries[0]))
        for query in queries:
            await db.fetch(query)
    finally:
        await db.close()


def test_every_metric_in_a_panel_or_an_alert_is_one_that_the_product_has(stack):
    token = json.loads(stack.cli("operator", "add", "dashboards", "--json").stdout)["token"]
    text = (
        httpx.get(f"{stack.url}/metrics", headers={"Authorization": f"Bearer {token}"})
        .raise_for_status()
        .text
    )
    offered = set()
    for name, kind in re.findall(r"^# TYPE (\w+) (\w+)", text, re.MULTILINE):
        offered |= {f"{name}_bucket", f"{name}_count"} if kind == "histogram" else {name}
    expressions = " ".join(source.get("expr", "") for source in TARGETS + RULES)
    used = set(re.findall(r"\b(?:qorgan|process)_\w+", expressions))
    assert len(used) > 10
    assert used <= offered


def test_every_alert_says_what_to_do():
    assert all(rule["annotations"]["action"] for rule in RULES)
