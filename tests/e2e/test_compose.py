"""The compose file, checked without a Docker engine: it is valid, and its commands work."""

import re
import subprocess
import sys
from configparser import ConfigParser

import dj_database_url
import pytest
import yaml

from tests.support.checkout import ROOT
from tests.support.clients import http_client
from tests.support.processes import clean_environment, wait_until
from tests.support.programs import not_tested, works
from tests.support.services import free_port

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
OPTIONAL = [name for name, value in SERVICES["api"]["environment"].items() if value is None]


def resolved_services(*options, **variables):
    """The services as Compose itself reads them."""
    both = (["docker", "compose"], ["docker-compose"])
    compose = next((command for command in both if works(*command, "version")), None)
    if compose is None:
        not_tested("Docker Compose is missing or does not run")
    done = subprocess.run(
        [*compose, "--file", ROOT / "docker-compose.yml", *options, "config"],
        env=clean_environment() | {"BIND_ADDRESS": "", "PORT": "", "PROXY_PORT": ""} | variables,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]


def test_with_nothing_set_only_the_api_is_published_and_only_on_loopback():
    # Compose 1 lists the services of every profile.
    services = {name: each for name, each in resolved_services().items() if "profiles" not in each}
    assert services.keys() == {"postgres", "redis", "migrate", "api", "worker", "beat"}
    assert [name for name, service in services.items() if "ports" in service] == ["api"]
    [published] = services["api"]["ports"]
    assert "127.0.0.1" in str(published)


def test_the_hosts_profile_pools_two_servers_and_two_workers_behind_one_published_proxy():
    services = resolved_services("--profile", "hosts")
    started = ["proxy"]
    for name in started:
        started += services[name].get("depends_on", {}).keys() - started
    pooled = {"api-1", "api-2", "worker-1", "worker-2", "beat"}
    assert set(started) == pooled | {"proxy", "pgbouncer", "postgres", "redis", "migrate"}
    assert [name for name in started if "ports" in services[name]] == ["proxy"]
    assert "127.0.0.1" in str(services["proxy"]["ports"])

    pooler = ConfigParser()
    pooler.read(ROOT / "deploy/pgbouncer.ini")
    for name in pooled - {"beat"}:
        database = dj_database_url.parse(services[name]["environment"]["DATABASE_URL"])
        assert database["HOST"] == pooler["pgbouncer"]["unix_socket_dir"]
        assert database["PORT"] == pooler.getint("pgbouncer", "listen_port")
        assert database["NAME"] in pooler["databases"]
        assert services[name]["environment"]["LIARSDICE_PROXIES"] == "1"


def test_optional_settings_reach_every_process():
    services = resolved_services(LIARSDICE_PUBLIC_URL="https://dice.example")
    for name in ("api", "worker", "beat"):
        assert services[name]["environment"]["LIARSDICE_PUBLIC_URL"] == "https://dice.example"


def test_every_documented_setting_is_passed_through():
    page = (ROOT / "docs/operators/configuration.md").read_text()
    documented = set(re.findall(r"^\| `(LIARSDICE_\w+)` \|", page, re.MULTILINE))
    fixed = {"LIARSDICE_DATA_DIR", "LIARSDICE_ADMIN_HINT", "LIARSDICE_FIND_ADDRESS"}
    assert documented - set(OPTIONAL) == fixed | {"LIARSDICE_BACKUP_DIR"}


def test_backups_go_to_a_volume_or_the_folder_named_and_never_through_the_pooler():
    for named, source in (("", "backups"), ("/srv/dice", "/srv/dice")):
        services = resolved_services("--profile", "hosts", LIARSDICE_BACKUP_DIR=named)
        for name in ("api", "api-1", "api-2"):
            folder = services[name]["environment"]["LIARSDICE_BACKUP_DIR"]
            # Compose 1 gives a mount as text, and Compose 2 as a mapping.
            [mount] = [str(each) for each in services[name]["volumes"] if folder in str(each)]
            assert mount.startswith(f"{source}:") or f"'source': '{source}'" in mount
    direct = services["api"]["environment"]["DATABASE_URL"]
    assert services["api-1"]["environment"]["LIARSDICE_BACKUP_DATABASE_URL"] == direct


def test_postgres_has_no_password_and_is_reached_only_through_its_socket():
    database = dj_database_url.parse(SERVICES["api"]["environment"]["DATABASE_URL"])
    assert not database["PASSWORD"]
    assert SERVICES["postgres"]["network_mode"] == "none"
    for name in ("postgres", "migrate", "api", "worker", "beat"):
        assert f"postgres-socket:{database['HOST']}" in SERVICES[name]["volumes"]


@pytest.mark.postgres
def test_the_commands_bring_up_a_server_that_sweeps_and_passes_its_health_checks(full):
    port = free_port()
    full.env |= dict.fromkeys(OPTIONAL, "")
    del full.env["LIARSDICE_RATE_LIMITS"]

    def arguments(service):
        program, *rest = SERVICES[service]["command"]
        assert program == "liarsdice"
        return [{"0.0.0.0": "127.0.0.1", "8000": port}.get(word, word) for word in rest]

    def healthy(service):
        _, _, flag, script = SERVICES[service]["healthcheck"]["test"]
        script, swapped = re.subn(r"//\w+:8000/", f"//127.0.0.1:{port}/", script)
        assert swapped == 1
        check = subprocess.run([sys.executable, flag, script], env={}, capture_output=True)
        return check.returncode == 0

    def has_swept():
        with http_client(timeout=30) as client:
            ready = client.get(f"{api.url}/readyz")
        return ready.status_code == 200 and ready.json()["last_sweep_seconds"] is not None

    full.run(*arguments("migrate"))
    api = full.spawn(*arguments("api"), port=port)
    assert healthy("api")
    assert not healthy("worker")

    full.spawn(*arguments("worker"))
    full.spawn(*arguments("beat"))
    wait_until(has_swept, timeout=60)
    assert healthy("worker")
    assert healthy("beat")
