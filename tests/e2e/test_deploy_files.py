"""The files that operators copy, each checked by the program that will read it."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from django.core.management import load_command_class
from django.test import Client

from liarsdice_server.config import environment
from tests.support.checkout import ROOT
from tests.support.programs import need

DEPLOY = ROOT / "deploy"
ALERTS = DEPLOY / "prometheus/alerts.yml"
INSTALLED = "/opt/liarsdice/bin/liarsdice"


def run(*command):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert done.returncode == 0, done.stdout
    return done.stdout


@pytest.mark.parametrize("set_up", ["embedded", "full"])
def test_systemd_finds_nothing_wrong_with_the_units(set_up, tmp_path):
    need("systemd-analyze")
    units = sorted(shutil.copytree(DEPLOY / "systemd" / set_up, tmp_path / "units").iterdir())
    for unit in units:
        for name, *options in map(str.split, re.findall(f"={INSTALLED} (.+)", unit.read_text())):
            parser = load_command_class("liarsdice_server", name).create_parser("liarsdice", name)
            parser.parse_args(options)
        # It checks that the program is there.
        unit.write_text(unit.read_text().replace(INSTALLED, sys.executable))
    # A misspelt setting is only a warning.
    assert "liarsdice" not in run("systemd-analyze", "verify", *units)


def test_the_settings_file_names_real_settings_with_good_values(monkeypatch):
    given = dict(re.findall(r"^#?(\w+)='(.*)'$", (DEPLOY / "liarsdice.env").read_text(), re.M))
    for name, value in given.items():
        monkeypatch.setenv(name, value)
    read = environment.Server.read().model_fields_set | environment.Storage.read().model_fields_set
    assert given and {name.removeprefix("LIARSDICE_") for name in given} <= read


def test_each_alert_is_quiet_while_all_is_well_and_fires_when_it_is_not():
    need("promtool")
    run("promtool", "check", "rules", ALERTS)
    run("promtool", "test", "rules", Path(__file__).with_name("alerts_test.yml"))


def test_every_metric_that_an_alert_names_is_served(db, settings, tmp_path, monkeypatch):
    settings.METRICS_TOKEN, settings.BACKUP_DIR = "sesame", tmp_path
    monkeypatch.setattr("dashboard.monitoring.metrics.ledger.totals", dict)
    settings.REDIS_URL = "redis://never-asked"
    served = Client().get("/metrics", HTTP_AUTHORIZATION="Bearer sesame").text
    [group] = yaml.safe_load(ALERTS.read_text())["groups"]
    named = {name for rule in group["rules"] for name in re.findall(r"liarsdice_\w+", rule["expr"])}
    assert named and named <= set(re.findall(r"^\w+", served, re.MULTILINE))
