"""The server's health in words: each reading, and what to do when one is bad."""

from collections.abc import Iterator
from typing import NamedTuple

from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.timesince import timesince

from games.selectors.health import COUNT_CAP, Health
from games.templatetags.console import duration


class Reading(NamedTuple):
    name: str
    value: str
    well: bool


class Alarm(NamedTuple):
    trouble: str
    remedy: str
    link: str = ""
    grave: bool = True


def readings(state: Health) -> list[Reading]:
    age, embedded = state.sweep_age, state.redis == "unused"
    running = "In the server" if embedded else "Running"
    redis = {"ok": "Answering", "down": "Not answering", "unused": "Not used"}[state.redis]
    return [
        Reading("Worker", running if state.sweeping else "Stopped", state.sweeping),
        Reading("Last sweep", "Never" if age is None else f"{duration(age)} ago", state.sweeping),
        Reading("Clocks", "Paused" if state.paused_since else "Running", not state.paused_since),
        Reading("Overdue turns", _count(state.overdue_turns), not state.overdue_turns),
        Reading("Outbox backlog", _count(state.pending_deliveries), not state.late_deliveries),
        Reading("Failed in a day", _count(state.failed_today), not state.failed_today),
        Reading("Redis", redis, state.redis != "down"),
    ]


def warnings(state: Health) -> Iterator[Alarm]:
    embedded = state.redis == "unused"
    deliveries = reverse("admin:players_delivery_changelist")
    if state.redis == "down":
        yield Alarm(
            "Redis is not answering.",
            "Moves are still taken, but timeouts, bots and notifications wait. Start Redis, or"
            " correct `REDIS_URL`.",
        )
    if not state.sweeping:
        stopped, remedy = _stopped(state)
        yield Alarm(
            f"{stopped} has stopped.", f"Turns do not time out and bots do not move. {remedy}"
        )
    elif overdue := state.overdue_turns:
        yield Alarm(
            f"{_count(overdue)} turn{pluralize(overdue, ' is,s are')} overdue.",
            "If the number grows, add a worker. If the same games stay, look in the log for"
            " “A game could not be woken”, then resolve the turn or cancel the game.",
            f"{reverse('admin:games_game_changelist')}?clock=overdue",
        )
    if state.paused_since:
        yield Alarm(
            f"All clocks have been paused for {timesince(state.paused_since)}.",
            "No turn can time out. Resume the clocks when the maintenance is over.",
            grave=False,
        )
    if late := state.late_deliveries:
        remedy = (
            "Read the server's log, and restart it if the number does not fall."
            if embedded
            else "Check that a worker takes the `deliveries` queue, or add another."
        )
        yield Alarm(
            f"{_count(late)} deliver{pluralize(late, 'y is,ies are')} over a minute late.",
            remedy,
            f"{deliveries}?state=pending",
        )
    if failed := state.failed_today:
        yield Alarm(
            f"{_count(failed)} deliver{pluralize(failed, 'y,ies')} failed in the last day.",
            "For mail, check `LIARSDICE_SMTP_URL` and retry. A webhook is its owner's to mend.",
            deliveries,
            grave=False,
        )


def _stopped(state: Health) -> tuple[str, str]:
    if state.redis == "unused":
        return "The worker", "Restart `liarsdice serve`, and read its log for the cause."
    if state.ticks_waiting:
        return "The worker", "Start `liarsdice worker`. Its work is waiting in Redis."
    remedy = "Start `liarsdice beat`, and `liarsdice worker` if it is not running."
    return "Beat or the worker", remedy


def _count(number: int) -> str:
    return f"{number:,}{'+' if number >= COUNT_CAP else ''}"
