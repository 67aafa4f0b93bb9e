"""The system's Firefox, driven by WebDriver BiDi, since Playwright needs a build of its own."""

import itertools
import json
import shutil
import subprocess
import time
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.support.programs import not_tested

PATIENCE_SECONDS = 90
ENTER = "\ue007"
PREFERENCES = {
    # No outside name resolves.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    # These start processes that no test needs.
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "ui.prefersReducedMotion": 1,
}
# The first button with one of the labels that a finger could press, scrolled into view.
FIND_BUTTON = """(pattern) => [...document.querySelectorAll("button")].find((button) => {
    if (!new RegExp(pattern).test(button.innerText) || button.ariaDisabled === "true") return false;
    button.scrollIntoView({ block: "center" });
    const { x, y, width, height } = button.getBoundingClientRect();
    return button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
})"""


def wait_for(find, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := find()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.1)
    return found


class Firefox:
    """One window. `errors` holds what its scripts threw or logged as an error."""

    def __init__(self, socket):
        self.errors, self._socket, self._ids = [], socket, itertools.count()
        self._send("session.new", capabilities={})
        self._window = self._send("browsingContext.create", type="tab")["context"]
        self._send("session.subscribe", events=["log.entryAdded"], contexts=[self._window])

    def _send(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE_SECONDS))).get("id") != number:
            if message["params"].get("level") == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def _evaluate(self, expression):
        target = {"context": self._window}
        answer = self._send(
            "script.evaluate", expression=expression, target=target, awaitPromise=False
        )
        assert answer["type"] == "success", answer
        return answer["result"]

    def visit(self, url):
        self._send("browsingContext.navigate", context=self._window, url=url, wait="complete")

    def text(self):
        return self._evaluate("document.body.innerText")["value"]

    def press(self, pattern):
        """Press Enter on a button whose text matches, if there is one.

        A click is aimed beforehand, and so may land on another button if the page moves.
        """
        found = f"({FIND_BUTTON})({json.dumps(pattern)})"
        if self._evaluate(f"{{ const button = {found}; button?.focus(); !!button }}")["value"]:
            steps = [{"type": kind, "value": ENTER} for kind in ("keyDown", "keyUp")]
            keyboard = {"type": "key", "id": "keyboard", "actions": steps}
            self._send("input.performActions", context=self._window, actions=[keyboard])


@contextmanager
def firefox(profile):
    program = shutil.which("firefox-esr")
    if program is None:
        not_tested("firefox-esr is not on PATH")
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port=0"]
    announced = profile / "WebDriverBiDiServer.json"
    with subprocess.Popen(command) as process:
        try:
            port = json.loads(
                wait_for(lambda: announced.exists() and announced.read_text(), "Firefox to start")
            )["ws_port"]
            address = f"ws://127.0.0.1:{port}/session"
            with connect(address, proxy=None, open_timeout=PATIENCE_SECONDS) as socket:
                window = Firefox(socket)
                try:
                    yield window
                except AssertionError as failure:
                    failure.add_note(f"Errors: {window.errors}\nThe page says: {window.text()}")
                    raise
        finally:
            process.kill()
