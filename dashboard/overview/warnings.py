"""The server's health in words: each reading, and what to do when one is bad."""

from collections.abc import Iterator
from typing import NamedTuple

from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.timesince import timesince

from dashboard.times import duration
from games.selectors.health import COUNT_CAP, Health
from liarsdice_server import timekeeping
from liarsdice_server.http import proxies

REDIS_STATES = {
    "ok": "Answering",
    "limited": "Missing a right",
    "down": "Not answering",
    "unused": "Not used",
}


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
    running = "In the server" if state.redis == "unused" else "Running"
    silent = "Not heard from" if state.redis == "down" else "Stopped"
    age = min((age for age in (state.sweep_age, state.relief_age) if age is not None), default=None)
    swept = "Never" if age is None else f"{duration(age)} ago"
    if state.relieved and not state.sweeping:
        swept += ", by the API"
    redis = REDIS_STATES[state.redis]
    return [
        Reading("Worker", running if state.sweeping else silent, state.sweeping),
        Reading("Last sweep", swept, state.sweeping or state.relieved),
        Reading("Clocks", "Paused" if state.paused_since else "Running", not state.paused_since),
        Reading("Overdue turns", _count(state.overdue_turns), not state.overdue_turns),
        Reading("Outbox backlog", _count(state.pending_deliveries), not state.late_deliveries),
        Reading("Being retried", _count(state.retrying_deliveries), not state.retrying_deliveries),
        Reading("Failed in a day", _count(state.failed_today), not state.failed_today),
        Reading("Redis", redis, state.redis in ("ok", "unused")),
    ]


def alarms(state: Health, overdue_tournaments: int) -> Iterator[Alarm]:
    embedded = state.redis == "unused"
    deliveries = reverse("admin:players_delivery_changelist")
    if state.redis == "limited":
        yield Alarm("Redis refuses part of the server's work.", str(state.redis_cause))
    if state.redis == "down":
        remedy = f"{_meanwhile(state)} Start Redis, or correct `REDIS_URL`."
        yield Alarm(str(state.redis_cause), remedy)
    elif not state.sweeping:
        stopped, remedy = _stopped(state)
        yield Alarm(f"{stopped} has stopped.", f"{_meanwhile(state)} {remedy}")
    if (overdue := state.overdue_turns) and (state.sweeping or state.relieved):
        yield Alarm(
            f"{_count(overdue)} turn{pluralize(overdue, ' is,s are')} overdue.",
            "If the number grows, add a worker. If the same games stay, look in the log for"
            " “A game could not be woken”, then resolve the turn or cancel the game.",
            f"{reverse('admin:games_game_changelist')}?clock=overdue",
        )
    if stuck := overdue_tournaments:
        remedy = (
            "Look in the log for “A tournament could not be advanced”. Mend the cause, or cancel"
            " the tournament. If there is no such line, add a worker."
            if state.sweeping
            else "Its next step is taken as soon as a worker runs."
        )
        yield Alarm(
            f"{_count(stuck)} tournament{pluralize(stuck, ' is,s are')} over a minute late.",
            remedy,
            f"{reverse('admin:tournaments_tournament_changelist')}?schedule=overdue",
        )
    if state.paused_since:
        yield Alarm(
            f"All clocks have been paused for {timesince(state.paused_since, timekeeping.now())}.",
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
    if retrying := state.retrying_deliveries:
        yield Alarm(
            f"{_count(retrying)} deliver{pluralize(retrying, 'y is,ies are')} failing.",
            "Each is tried again for a day. The list gives the cause.",
            deliveries,
            grave=False,
        )
    if failed := state.failed_today:
        yield Alarm(
            f"{_count(failed)} deliver{pluralize(failed, 'y,ies')} failed in the last day.",
            "For mail, check `LIARSDICE_SMTP_URL` and retry; for push, `LIARSDICE_CONTACT`."
            " A webhook is its owner's to mend.",
            deliveries,
            grave=False,
        )


def proxy_alarms(request: HttpRequest) -> Iterator[Alarm]:
    """Warn if the operator's own request came through a proxy that is not declared."""
    if advice := request.META.get(proxies.UNDECLARED):
        yield Alarm("A proxy is not declared.", advice)


def _meanwhile(state: Health) -> str:
    waiting = "notices, tournaments, waiting quick-match tickets, the charts and pruning"
    # The API steps in within seconds of a worker's last sweep, or in a minute if there was none.
    if state.relieved or state.sweeping:
        return f"Deadlines and bots go on, run by the API, but {waiting} wait."
    return f"Moves are still taken, but deadlines, bots, {waiting} wait."


def _stopped(state: Health) -> tuple[str, str]:
    if state.redis == "unused":
        return "The worker", "Restart `liarsdice serve`, and read its log for the cause."
    if state.ticks_waiting:
        return "The worker", "Start `liarsdice worker`. Its work is waiting in Redis."
    remedy = "Start `liarsdice beat`, and `liarsdice worker` if it is not running."
    return "Beat or the worker", remedy


def _count(number: int) -> str:
    return f"{number:,}{'+' if number >= COUNT_CAP else ''}"
