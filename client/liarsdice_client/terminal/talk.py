"""Table talk: hearing it while the game goes on, and joining in."""

from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future

from liarsdice_client import Client, ClientError
from liarsdice_client.models import MessageCard
from liarsdice_client.terminal import wording
from liarsdice_client.terminal.console import POLL_SECONDS, Console, in_background
from liarsdice_client.terminal.language import t
from liarsdice_client.terminal.typed import Unclear

# More than this at once would push the game itself off the screen.
SHOWN_UNASKED, SHOWN_WHEN_ASKED = 5, 30


class Talk:
    def __init__(self, api: Client, console: Console, game_id: str) -> None:
        self.api, self.console, self.game_id = api, console, game_id
        self._heard = 0
        self._coming: Future[list[MessageCard]] | None = None
        self._lost = False

    def listen(self) -> list[Future[list[MessageCard]]]:
        """Return the futures to wait on for the next messages."""
        if self._lost:
            return []
        self._coming = self._coming or in_background(
            lambda: list(self.api.messages(self.game_id, after=self._heard, wait=POLL_SECONDS))
        )
        return [self._coming]

    def show_news(self) -> None:
        if self._coming and self._coming.done():
            came, self._coming = self._coming, None
            try:
                self._show(came.result())
            except ClientError:
                # The seat or the server has gone, which the table will learn and explain.
                self._lost = True

    def say(self, text: str) -> None:
        if not text:
            raise Unclear(t("Type say and then your words, as in: say good luck"))
        self.api.say(self.game_id, text)
        self._show(self.api.messages(self.game_id, after=self._heard))

    def recall(self) -> None:
        last = deque(self.api.messages(self.game_id), SHOWN_WHEN_ASKED)
        lines = [line for message in last for line in wording.said(message)]
        self.console.say(*lines or [t("Nothing has been said at this table.")])
        self._heard = max([self._heard, *(message.number for message in last)])

    def _show(self, messages: Iterable[MessageCard]) -> None:
        if fresh := [message for message in messages if message.number > self._heard]:
            self._heard = fresh[-1].number
            lines = [line for message in fresh[-SHOWN_UNASKED:] for line in wording.said(message)]
            more = [t("There is earlier talk. Type talk to read it.")] * (
                len(fresh) > SHOWN_UNASKED
            )
            self.console.say(*more, *lines)
