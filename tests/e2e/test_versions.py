"""Each commit has a higher version than the last, however its source arrives."""

import os
import runpy
import shutil
import subprocess
import sys
import sysconfig
from contextlib import chdir

import pytest
from packaging.version import Version

from tests.support.checkout import ROOT
from tests.support.processes import clean_environment
from tests.support.programs import need

NOON = 1_800_014_400
# pip reads the 0 as the value of its `build_isolation`.
ENV = clean_environment() | {
    "PIP_NO_BUILD_ISOLATION": "0",
    "PIP_NO_INDEX": "1",
    "PIP_NO_DEPS": "1",
    "PYTHONPATH": sysconfig.get_path("purelib"),
    "GIT_CONFIG_GLOBAL": os.devnull,
    "MAKEFLAGS": "",
}
# All that building needs, so that it is quick.
FILES = (
    *("pyproject.toml", "constraints.txt", "Makefile", "README.md", "LICENSE"),
    *("THIRD_PARTY_NOTICES.md", "liarsdice_server/__init__.py"),
)


def run(*command, cwd=None, **env):
    done = subprocess.run(command, cwd=cwd, env=ENV | env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


def commit(folder, at):
    git = "git", "-c", "user.name=t", "-c", "user.email=t"
    run(*git, "add", "--all", cwd=folder)
    run(*git, "commit", "--allow-empty", "-m", "Next", cwd=folder, GIT_COMMITTER_DATE=f"{at} +0900")


def version_of(folder):
    with chdir(folder):
        return Version(runpy.run_path(ROOT / "client/build_version.py")["version"]())


@pytest.fixture
def origin(tmp_path):
    need("git")
    folder = tmp_path / "origin"
    shutil.copytree(ROOT / "client", folder / "client", ignore=lambda *_: ["__pycache__"])
    (folder / "liarsdice_server").mkdir()
    for name in FILES:
        shutil.copy(ROOT / name, folder / name)
    run("git", "init", folder)
    run("git", "config", "uploadpack.allowFilter", "true", cwd=folder)
    commit(folder, NOON)
    return folder


def test_it_rises_with_each_commit_whatever_the_clock_says(origin):
    last = version_of(origin)
    assert last == Version("0.2.20270115120000.1") > Version("0.1.0")
    for at in (NOON, NOON - 3600, NOON + 1):
        commit(origin, at)
        assert last < (last := version_of(origin)) == version_of(origin / "client")


def test_a_shallow_clone_and_an_archive_are_above_earlier_commits(origin, tmp_path):
    commit(origin, NOON)
    earlier = version_of(origin)
    commit(origin, NOON + 1)
    run("git", "clone", "--depth=1", origin.as_uri(), tmp_path / "shallow")
    run("git", "archive", "--output", tmp_path / "source.tar", "HEAD", cwd=origin)
    # Inside a repository that it is no part of.
    (unpacked := origin / "unpacked").mkdir()
    run("tar", "-xf", tmp_path / "source.tar", cwd=unpacked)
    assert earlier < version_of(unpacked) < version_of(tmp_path / "shallow") < version_of(origin)


@pytest.mark.slow
@pytest.mark.parametrize("project", [".", "client"])
def test_a_wheel_built_from_an_sdist_has_the_version_of_its_commit(project, origin, tmp_path):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, origin / project)
    [wheel] = tmp_path.glob("*.whl")
    assert wheel.name.split("-")[1] == str(version_of(origin))


@pytest.mark.slow
def test_pip_upgrades_from_the_git_url(origin, tmp_path):
    """The server gets its version in the same way as the client."""
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    python = tmp_path / "venv/bin/python"
    # The tests' own libraries, pip among them, come after whatever is installed here.
    [site] = tmp_path.glob("venv/lib/*/site-packages")
    (site / "libraries.pth").write_text(ENV["PYTHONPATH"])
    source = origin / "client/liarsdice_client/__init__.py"
    for edition in (1, 2):
        source.write_text(f"{source.read_text()}edition = {edition}\n")
        commit(origin, NOON)
        url = f"git+{origin.as_uri()}#subdirectory=client"
        run(python, "-m", "pip", "install", "--no-compile", "-U", url, PYTHONPATH="")
        show = "import liarsdice_client as client; print(client.edition, client.__version__)"
        said = run(python, "-c", show, cwd=tmp_path, PYTHONPATH="")
        assert said == f"{edition} {version_of(origin)}"


def test_make_run_installs_again_after_a_pull(origin, tmp_path):
    need("make")
    clone = tmp_path / "clone"
    run("git", "clone", origin, clone)
    (clone / ".venv/bin").mkdir(parents=True)
    for file in (clone / ".venv/bin/pip", clone / ".venv/.runtime"):
        file.touch()
    for file in clone.rglob("*"):
        os.utime(file, (1e9, 1e9))
    assert "pip install" not in run("make", "--dry-run", "run", cwd=clone)
    commit(origin, NOON + 1)
    run("git", "pull", cwd=clone)
    assert "pip install" in run("make", "--dry-run", "run", cwd=clone)
