"""Each way of installing gives the whole product: `make run` in a clone, and pip with a git URL.

The libraries come from the tests' own environment, so nothing is downloaded.
"""

import os
import re
import subprocess
import sys
import sysconfig
import tomllib
from importlib.metadata import distribution, distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.support.checkout import ROOT
from tests.support.clients import PASSWORD, Game, Player, http_client
from tests.support.manual import ADDRESS, examples
from tests.support.processes import Process, clean_environment
from tests.support.programs import need
from tests.support.services import free_port

STATIC = ROOT / "web" / "static"
ASSET = r'(?:src|href)="(/static/[^"]+)"'
PACKAGES = (
    "clubs",
    "dashboard",
    "games",
    "liarsdice_server",
    "notices",
    "players",
    "tournaments",
    "web",
)
# pip reads the 0 as the value of its `build_isolation`.
OFFLINE = {"PIP_NO_BUILD_ISOLATION": "0", "PIP_NO_INDEX": "1"}


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(what, folder):
    options = "install", "--no-deps", "--no-compile", "--target", folder
    run(sys.executable, "-m", "pip", *options, what, env=clean_environment() | OFFLINE)
    return folder


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The URL of one that holds the checkout as it is now, with what is not yet committed."""
    need("git")
    folder = tmp_path_factory.mktemp("repository")
    env = {"PATH": clean_environment()["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    run("git", "init", "--bare", folder, env=env)
    git = "git", f"--git-dir={folder}", "--work-tree=.", "-c", "user.name=t", "-c", "user.email=t"
    run(*git, "add", "--all", cwd=ROOT, env=env)
    run(*git, "commit", "--message=All", cwd=ROOT, env=env)
    return folder.as_uri()


@pytest.fixture(scope="module")
def site(repository, tmp_path_factory):
    """The folder into which pip has built the server's wheel and installed it."""
    return install(f"git+{repository}", tmp_path_factory.mktemp("git"))


def serves_the_pages_and_the_browser_app(client):
    for path in ("/", "/docs", "/admin/login/"):
        page = client.get(path, headers={"Accept": "text/html"})
        assert page.status_code == 200, path
        assets = re.findall(ASSET, page.text)
        assert assets, path
        for asset in assets:
            assert client.get(asset).status_code == 200, asset

    # The page names only what they are joined into.
    files = [path for path in STATIC.rglob("[!.]*") if path.is_file()]
    assert STATIC / "games/web/main.js" in files
    for file in files:
        assert client.get(f"/static/{file.relative_to(STATIC)}").content == file.read_bytes()


def serves_the_installable_app(client):
    paths = "/manifest.webmanifest", "/service-worker.js", "/offline"
    manifest, worker, offline = (client.get(path).raise_for_status() for path in paths)
    assert worker.text.endswith((STATIC / "games/web/installed/service-worker.js").read_text())
    icons = [icon["src"] for icon in manifest.json()["icons"]]
    assets = re.findall(ASSET, offline.text)
    assert icons
    assert assets
    for asset in icons + assets:
        assert client.get(asset).status_code == 200, asset


def serves_everything(url, liarsdice, **options):
    ann, bo = Player.registered("ann", url), Player.registered("bo", url)
    game = Game(ann, bo)
    assert game.finish()["status"] == "finished"
    run(liarsdice, "role", "ann", "viewer", **options)
    with http_client(base_url=url, follow_redirects=True, timeout=60) as client:
        serves_the_installable_app(client)
        serves_the_pages_and_the_browser_app(client)
        form = {"username": "ann", "password": PASSWORD}
        form["csrfmiddlewaretoken"] = client.cookies["csrftoken"]
        assert client.post("/admin/login/", data=form).url.path == "/admin/"
        assert ">bo<" in client.get(f"/admin/games/game/{game.id}/change/").text


def test_an_install_serves_a_game_the_browser_app_and_the_admin(site, embedded):
    embedded.env["PYTHONPATH"] = str(site)
    elsewhere, liarsdice = {"env": embedded.env, "cwd": embedded.cwd}, site / "bin" / "liarsdice"
    where = f"for name in {PACKAGES}: print(__import__(name).__file__)"
    sources = run(sys.executable, "-c", where, **elsewhere).splitlines()
    assert [Path(source).parents[1] for source in sources] == [site] * len(PACKAGES)
    [installed] = distributions(path=[str(site)])
    assert run(liarsdice, "version", **elsewhere).strip() == installed.version
    # With -S, no .pth file puts the checkout's own client within reach.
    libraries = os.pathsep.join([str(site), sysconfig.get_path("purelib")])
    alone = elsewhere | {"env": embedded.env | {"PYTHONPATH": libraries}}
    usage = run(sys.executable, "-S", liarsdice, "play", "--help", **alone)
    assert "usage: liarsdice play" in usage
    where = f"import site; site.addsitedir({str(site)!r}); import liarsdice_client as c; print(c)"
    assert str(site) in run(sys.executable, "-S", "-c", where, **alone)
    # The server starts from a database that the checkout migrated, which would hide a lost one.
    for migration in ROOT.glob("[!.]*/migrations/*.py"):
        assert (site / migration.relative_to(ROOT)).read_bytes() == migration.read_bytes()
    # No game below has a master in it to read these.
    learned = [*ROOT.glob("games/bots/master/*.npz"), *ROOT.glob("games/bots/master/*.zip")]
    assert {file.suffix for file in learned} == {".npz", ".zip"}
    for file in learned:
        assert (site / file.relative_to(ROOT)).read_bytes() == file.read_bytes()
    serves_everything(embedded.serve().url, liarsdice, **elsewhere)


def test_make_run_in_a_fresh_clone_serves_them_too(repository, embedded, tmp_path):
    need("make")
    clone, port = tmp_path / "clone", free_port()
    run("git", "clone", repository, clone)
    env = embedded.env | OFFLINE | {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    env |= {"PYTHONPATH": sysconfig.get_path("purelib"), "MAKEFLAGS": ""}
    del env["LIARSDICE_DATA_DIR"]
    command = ["make", "run", f"PORT={port}", f"PYTHON={sys.executable}"]
    log_path = tmp_path / "make.log"
    server = Process(command, env=env, cwd=clone, log_path=log_path, port=port, cold=True)
    embedded.processes.append(server)
    server.start(timeout=600)
    assert f"{clone}/.data/" in server.log
    serves_everything(server.url, clone / ".venv/bin/liarsdice", env=env, cwd=clone)


def needed_by(installed):
    """Each library that a distribution needs, directly or not."""
    for wanted in map(Requirement, installed.requires or ()):
        if not wanted.marker or wanted.marker.evaluate({"extra": ""}):
            yield (library := distribution(wanted.name))
            yield from needed_by(library)


def test_the_client_alone_runs_the_first_bot_of_its_page(repository, embedded, tmp_path):
    site = install(f"git+{repository}#subdirectory=client", tmp_path / "site")
    [client] = distributions(path=[str(site)])
    assert (site / "liarsdice_client/py.typed").exists()
    for library in needed_by(client):
        for name in {file.parts[0] for file in library.files} - {"..", "__pycache__"}:
            if not (site / name).exists():
                (site / name).symlink_to(library.locate_file(name))
    assert not (site / "django").exists()

    bot = examples("docs/clients/python.md", "python")[0]
    assert len(bot.splitlines()) < 15
    python = sys.executable, "-S"
    alone = {"env": clean_environment() | {"PYTHONPATH": str(site)}, "cwd": tmp_path}
    assert run(*python, "-c", bot.replace(ADDRESS, embedded.serve().url), **alone) in ("0\n", "1\n")
    assert "usage: liarsdice-play" in run(*python, site / "bin/liarsdice-play", "-h", **alone)


def test_the_server_needs_all_that_its_copy_of_the_client_does():
    server, client = (
        tomllib.loads((folder / "pyproject.toml").read_text())["project"]["dependencies"]
        for folder in (ROOT, ROOT / "client")
    )
    assert set(client) <= set(server)


@pytest.mark.slow
def test_the_wheel_holds_its_licence_and_those_of_what_it_vendors(site):
    [installed] = distributions(path=[str(site)])
    assert installed.metadata["License-Expression"] == "MIT"
    assert installed.read_text("licenses/LICENSE") == (ROOT / "LICENSE").read_text()
    notices = list(ROOT.glob("web/**/vendor/*.LICENSE.txt"))
    assert notices
    for notice in notices:
        assert installed.read_text(f"licenses/{notice.relative_to(ROOT)}") == notice.read_text()
