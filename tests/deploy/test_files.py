import re

import yaml

from qorgan_contracts.operations import SERVICES
from qorgan_runtime.settings import Settings
from tests.deploy.compose import ROOT, compose_services, new_secrets


def test_compose_helm_and_prometheus_know_every_service():
    commands = [service.get("command") for service in compose_services(new_secrets()).values()]
    assert {command[1] for command in commands if command and command[0] == "serve"} == set(SERVICES)
    assert set(yaml.safe_load((ROOT / "deploy/helm/qorgan/values.yaml").read_bytes())["services"]) == set(
        SERVICES
    )
    [job] = yaml.safe_load((ROOT / "deploy/observability/prometheus.yml").read_bytes())["scrape_configs"]
    assert set(job["dns_sd_configs"][0]["names"]) == set(SERVICES)


def test_only_the_gateway_is_published_and_every_image_is_pinned():
    services = compose_services(new_secrets())
    assert [name for name, s in services.items() if "ports" in s and "profiles" not in s] == ["gateway"]
    assert all(re.search(r":v?\d+\.\d+", service["image"]) for service in services.values())


def test_compose_sets_only_settings_that_exist():
    services = compose_services(new_secrets())
    given = {
        name
        for service in SERVICES
        for name in services[service]["environment"]
        if name.startswith("QORGAN_")
    }
    assert given <= set(Settings.__struct_encode_fields__)


def test_no_secret_has_a_default():
    text = (ROOT / "docker-compose.yml").read_text("utf-8")
    assert re.findall(r"\$\{\w*(?:PASSWORD|TOKEN|SECRET|KEY):-[^}]", text) == []
