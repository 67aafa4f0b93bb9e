"""A player with a game's stream or long poll open on this process is looking at that table."""

from contextlib import AbstractContextManager, nullcontext

from liarsdice_server.http.waiting import Wait
from liarsdice_server.news import wakeups
from notices.looks import Watchers

REPORT_SECONDS = 0.5
ANY_GAME = wakeups.game_topic("")

_watchers = Watchers()
report = _watchers.report


def while_waiting(wait: Wait) -> AbstractContextManager[None]:
    topic = wait.topics[0]
    if wait.player_id and topic.startswith(ANY_GAME):
        return _watchers.watching(wait.player_id, topic)
    return nullcontext()
