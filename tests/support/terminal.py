"""`liarsdice play` as a real process, on a pseudo-terminal or a pipe."""

import os
import pty
import re
import select
import subprocess

from liarsdice_client.models import GameView, LogEntry
from liarsdice_client.terminal import wording
from tests.support.checkout import ROOT
from tests.support.clients import Player
from tests.support.processes import LIARSDICE, clean_environment, run_to_end


def launch(url, config):
    env = clean_environment() | {"XDG_CONFIG_HOME": str(config), "LANGUAGE": "en"}
    return [*LIARSDICE, "play", "--server", url], env


def piped(url, config, *lines, status=0):
    command, env = launch(url, config)
    done = run_to_end(command, env=env, cwd=ROOT, input="".join(f"{line}\r\n" for line in lines))
    assert done.returncode == status and "Traceback" not in done.stderr, done
    return done.stdout + done.stderr


def remembered(url, config):
    [path] = (config / "liarsdice" / "tokens").iterdir()
    assert path.stat().st_mode & 0o777 == 0o600
    return Player(url, path.read_text())


def view_of(game, player=None):
    return GameView(**game.view(player))


def told(game, events):
    """The lines in which the terminal tells of these events."""
    view = view_of(game)
    return [line for event in events for line in wording.event(view, LogEntry(**event))]


class Terminal:
    def __init__(self, url, config):
        self.fd, far = pty.openpty()
        command, env = launch(url, config)
        self.process = subprocess.Popen(
            command, env=env, stdin=far, stdout=far, stderr=far, start_new_session=True
        )
        os.close(far)
        self.screen, self._read_to = "", 0

    def expect(self, pattern):
        while not (found := re.compile(pattern).search(self.screen, self._read_to)):
            assert select.select([self.fd], [], [], 30)[0], self.screen
            self.screen += os.read(self.fd, 65536).decode()
        self._read_to = found.end()
        return found

    def answer(self, pattern, line):
        self.expect(pattern)
        os.write(self.fd, f"{line}\n".encode())
