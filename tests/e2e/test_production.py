"""The production settings, as docs/operations.md gives them."""

import re

import httpx

from tests.support.checkout import ROOT

PAGE = (ROOT / "docs/operators/operations.md").read_text()
SETTINGS = dict(re.findall(r"^(LIARSDICE_\w+)=(\S+)$", PAGE, re.MULTILINE))


def test_they_pass_the_deploy_check_with_nothing_silenced(embedded):
    embedded.env |= SETTINGS
    assert "no issues (0 silenced)" in embedded.run("check", "--deploy").stdout


def test_pages_need_tls_and_probes_do_not(embedded):
    embedded.env |= SETTINGS | {"LIARSDICE_METRICS_TOKEN": "sesame"}
    with httpx.Client(base_url=embedded.serve().url, trust_env=False, timeout=30) as client:
        machine = {"Host": "any-node", "Authorization": "Bearer sesame"}
        for path in ("/healthz", "/readyz", "/metrics"):
            assert client.get(path, headers=machine).status_code == 200
        assert client.get("/docs").headers["Location"] == "https://dice.example/docs"
        proxied = client.get("/docs", headers={"X-Forwarded-Proto": "https"})
        assert proxied.status_code == 200
        assert proxied.headers["Strict-Transport-Security"].startswith("max-age=31536000")
