# Made from _async/talk.py by `make format`. Edit that file, not this one.
"""Table talk."""

from liarsdice_client._sync.connection import Routes
from liarsdice_client._sync.runtime import Items
from liarsdice_client.addresses import path
from liarsdice_client.models import MessageCard, ReportCard
from liarsdice_client.wire import given


class TalkRoutes(Routes):
    def say(self, game_id: str, text: str) -> MessageCard:
        return self._api.act(MessageCard, path("games", game_id, "messages"), text=text)

    def messages(
        self, game_id: str, *, after: int | None = None, wait: int | None = None
    ) -> Items[MessageCard]:
        """List the messages after the `number` given. If there are none, `wait` for one."""
        route = path("games", game_id, "messages")
        return self._api.each(MessageCard, route, after=after, wait=wait)

    def report(self, game_id: str, message_id: str, reason: str | None = None) -> None:
        """Put a message before the server's operator."""
        route = path("games", game_id, "messages", message_id, "report")
        self._api.send("POST", route, body=given(reason=reason), keyed=True)

    def reports(self, game_id: str) -> Items[ReportCard]:
        return self._api.each(ReportCard, path("games", game_id, "reports"))
