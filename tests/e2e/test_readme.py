"""The README's curl game, run as written against a real server."""

import re
import subprocess

from tests.support.checkout import ROOT
from tests.support.clients import Player
from tests.support.processes import clean_environment
from tests.support.programs import need

README = (ROOT / "README.md").read_text()


def test_the_curl_game_is_played_to_its_winner_and_can_be_played_again(embedded):
    need("bash", "curl", "python3")
    [script] = [b for b in re.findall(r"```bash\n(.*?)```", README, re.DOTALL) if "curl" in b]
    del embedded.env["LIARSDICE_RATE_LIMITS"]
    url = embedded.serve().url
    script, swapped = re.subn("http://127.0.0.1:8000", url, script)
    assert swapped == 1

    for _ in range(2):
        done = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", script + 'echo "$ANN"'],
            env=clean_environment() | {"no_proxy": "*"},
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert (done.returncode, done.stderr) == (0, "")
        *_, announcement, token = done.stdout.splitlines()
        ann = Player(url, token)
        [game] = ann.everything("/me/games")
        view = ann.get(f"/games/{game['id']}").json()
        assert view["status"] == "finished"
        assert announcement == f"{view['seats'][view['winner']]['player']['username']} wins"
