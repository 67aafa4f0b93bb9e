"""Taking the examples out of a page, and running them."""

import re
import subprocess

from tests.support.checkout import ROOT
from tests.support.processes import clean_environment

ADDRESS = "http://127.0.0.1:8000"


def examples(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def run_script(script, cwd=None, **variables):
    """Gives what it printed. It stops at the first command that fails."""
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        env=clean_environment() | {"no_proxy": "*", "npm_config_offline": "true"} | variables,
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
