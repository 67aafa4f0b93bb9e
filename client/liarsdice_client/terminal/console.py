"""The keyboard and the screen. All output passes through here, to be made harmless."""

import getpass
import locale
import os
import unicodedata
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from threading import Thread
from typing import Any, TypeVar

from liarsdice_client.terminal.language import t
from liarsdice_client.terminal.vocabulary import whole_command

T = TypeVar("T")

QUIT_WORDS = ("quit", "q", "exit")
STDIN = 0
POLL_SECONDS = 30
JOINERS = "\u200c\u200d"


class Quit(Exception):
    """The player asked to stop, or their input ended."""


def printable(text: str) -> str:
    """Replace characters that could move the cursor, start a line or reverse the writing."""
    unsafe = ("Cc", "Cf", "Cs", "Zl", "Zp")
    return "".join(
        "\ufffd" if unicodedata.category(c) in unsafe and c not in JOINERS else c for c in text
    )


def in_background(work: Callable[[], T]) -> Future[T]:
    """Run `work` in a daemon thread. An executor would delay the exit until a long poll ended."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future


def _read_line() -> str | None:
    # Unbuffered: a thread left waiting inside sys.stdin holds a lock that Python needs to exit.
    line = bytearray()
    try:
        while not line.endswith(b"\n") and (byte := os.read(STDIN, 1)):
            line += byte
    except OSError:
        return None
    return _decoded(line).rstrip("\r\n") if line else None


def _decoded(line: bytearray) -> str:
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        return line.decode(os.device_encoding(STDIN) or locale.getencoding(), "replace")


class Console:
    def __init__(self) -> None:
        self.is_terminal = os.isatty(STDIN)
        self._line: Future[str | None] | None = None
        self._prompt_shown = False

    def say(self, *lines: str) -> None:
        if self._prompt_shown:
            self._prompt_shown = False
            print()
        print("\n".join(map(printable, lines)), flush=True)

    def ask(self, prompt: str) -> str:
        self._show(prompt)
        return self._take()

    def choose(self, prompt: str) -> str:
        """Ask for a line, and raise Quit if it is `quit`. For a name, use `ask`."""
        return self._unless_quit(self.ask(prompt))

    def confirm(self, question: str, *, default: bool) -> bool:
        choices = t("[Y/n]") if default else t("[y/N]")
        answer = whole_command(self.choose(f"{question} {choices} "))
        return answer in ("y", "yes") if answer else default

    def secret(self, prompt: str) -> str:
        if not self.is_terminal:
            self._show(prompt)
            return self._take(echo=False)
        try:
            return getpass.getpass(prompt)
        except (EOFError, UnicodeError):
            raise Quit from None

    def listen(
        self, prompt: str, news: Sequence[Future[Any]], early: Callable[[str], bool]
    ) -> str | None:
        """Return the next line, or None if any `news` comes first.

        Piped input cannot watch the screen, so a piped line that is `early` is kept for later.
        """
        self._show(prompt)
        line = self._next_line()
        wait([line, *news], return_when=FIRST_COMPLETED)
        if not line.done():
            return None
        if not self.is_terminal and (text := line.result()) and early(text):
            wait(news, return_when=FIRST_COMPLETED)
            return None
        return self._unless_quit(self._take())

    def _show(self, prompt: str) -> None:
        if not self._prompt_shown:
            self._prompt_shown = True
            print(printable(prompt), end="", flush=True)

    def _next_line(self) -> Future[str | None]:
        self._line = self._line or in_background(_read_line)
        return self._line

    def _take(self, echo: bool = True) -> str:
        text = self._next_line().result()
        if text is None:
            raise Quit
        self._line, self._prompt_shown = None, False
        if not self.is_terminal:
            self.say(text if echo else "")
        return text

    @staticmethod
    def _unless_quit(text: str) -> str:
        if whole_command(text) in QUIT_WORDS:
            raise Quit
        return text
