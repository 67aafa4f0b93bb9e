"""The built wheel is the whole product: it needs no checkout."""

import re
import subprocess
import sys
from pathlib import Path

import httpx

from tests.support.services import free_port

ROOT = Path(__file__).parents[2]
PACKAGES = ("games", "liarsdice_server", "players")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_installed_wheel_serves_its_pages_from_any_folder(tmp_path, embedded):
    site = tmp_path / "site"
    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT)
    [wheel] = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", site, wheel)

    embedded.env["PYTHONPATH"] = str(site)
    elsewhere = {"env": embedded.env, "cwd": embedded.cwd}
    for package in PACKAGES:
        source = run(sys.executable, "-c", f"import {package} as p; print(p.__file__)", **elsewhere)
        assert Path(source.strip()).is_relative_to(site)
    run(site / "bin" / "liarsdice", "check", **elsewhere)

    # Not `serve()`, which would start from a database that the checkout had migrated.
    port = free_port()
    server = embedded.spawn("serve", "--port", port, port=port)
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        for path in ("/docs", "/admin/login/"):
            page = client.get(path)
            assert page.status_code == 200, path
            assets = re.findall(r'(?:src|href)="(/static/[^"]+)"', page.text)
            assert assets, path
            for asset in assets:
                assert client.get(asset).status_code == 200, asset
