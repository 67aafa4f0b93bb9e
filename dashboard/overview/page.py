"""The home page: headline figures, charts and health."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Count, Q
from django.http import HttpRequest
from django.template.defaultfilters import filesizeformat, pluralize
from django.utils.dateformat import format as format_date

from dashboard.actions.operator import Operator
from dashboard.overview import backups, warnings
from dashboard.overview.trends import DAYS, HOURS, Period, Trends, trends
from games.models import Game, Status
from games.selectors.health import capped_count, health
from liarsdice_server import database_size
from liarsdice_server.backups.models import DailyBackup
from tournaments.selectors.overdue import overdue_tournaments

NEWEST = 6
GREEN, BLUE, AMBER = "#10b981", "#3b82f6", "#f59e0b"
TICKS = {"color": "#8b95a5", "maxRotation": 0, "precision": 0}
CHART_OPTIONS = {
    "animation": False,
    "maintainAspectRatio": False,
    "interaction": {"mode": "index", "intersect": False},
    "plugins": {"legend": {"display": False}},
    "elements": {
        "point": {"radius": 0},
        "line": {"borderWidth": 2, "cubicInterpolationMode": "monotone"},
        "bar": {"borderRadius": 2},
    },
    "scales": {
        "x": {"grid": {"display": False}, "ticks": TICKS | {"maxTicksLimit": 4}},
        "y": {
            "beginAtZero": True,
            "border": {"display": False, "dash": [3, 4]},
            "grid": {"drawTicks": False},
            "ticks": TICKS | {"maxTicksLimit": 5, "padding": 8},
        },
    },
}


class Series(NamedTuple):
    label: str
    colour: str
    values: Sequence[float | None]


def context(request: HttpRequest, page: dict[str, Any]) -> dict[str, Any]:
    page["title"] = "Overview"
    if not request.user.has_perm("games.view_game"):
        return page
    recent, state, backup = trends(), health(), DailyBackup.read()
    # So that the buttons agree with the readings, and need not ask again.
    Operator.of(request).clocks_paused = state.paused_since is not None
    return page | {
        "figures": _figures(recent),
        "storage": _storage(database_size.growth()),
        "charts": _charts(recent),
        "newest": Game.objects.only("status", "created_at").order_by("-created_at", "id")[:NEWEST],
        "chart_options": json.dumps(CHART_OPTIONS),
        "readings": [*warnings.readings(state), *backups.readings(backup)],
        "warnings": [
            *warnings.alarms(state, capped_count(overdue_tournaments())),
            *backups.alarms(backup),
            *warnings.proxy_alarms(request),
        ],
    }


def _figures(recent: Trends) -> list[tuple[str, str, str]]:
    today = recent.days[-1]
    missed = today.ratio("missed", "turns", 100)
    rounds = today.ratio("finished_rounds", "finished_games")
    # Live games are few, so an exact count is cheap.
    live = Game.objects.filter(Q(status=Status.ACTIVE) | Q(status=Status.WAITING))
    counts = dict(live.order_by().values_list("status").annotate(Count("id")))
    active, waiting = counts.get(Status.ACTIVE, 0), counts.get(Status.WAITING, 0)
    return [
        ("Active games", f"{active:,}", f"{waiting:,} more waiting for players"),
        (
            "Moves today",
            f"{today.total('moves'):,}",
            f"{recent.days[-2].total('moves'):,} yesterday",
        ),
        (
            "Players today",
            f"{today.total('active_players'):,}",
            f"{today.total('new_players'):,} signed up",
        ),
        (
            "Turns missed today",
            f"{missed or 0}%",
            f"{today.total('missed'):,} of {today.total('turns'):,} turns",
        ),
        (
            "Games finished today",
            f"{today.total('finished_games'):,}",
            f"{rounds} rounds on average" if rounds else "None yet",
        ),
    ]


def _storage(growth: database_size.Growth) -> dict[str, str]:
    pace = "Known after a day"
    if growth.bytes_a_day is not None:
        days = f"{growth.days} day{pluralize(growth.days)}"
        pace = f"{filesizeformat(growth.bytes_a_day)} a day, over {days}"
    return {"Size": filesizeformat(growth.size), "Growth": pace}


def _charts(recent: Trends) -> list[dict[str, Any]]:
    hours, days = recent.hours, recent.days
    length = [day.ratio("finished_rounds", "finished_games") for day in days]
    lasted = [day.ratio("finished_seconds", "finished_games", 1 / 3600) for day in days]
    return [
        _chart(
            "Active games", "line", hours, Series("Games", GREEN, [h.active_games for h in hours])
        ),
        _chart(
            "Moves an hour", "bar", hours, Series("Moves", GREEN, [h.total("moves") for h in hours])
        ),
        _chart(
            "Players a day",
            "bar",
            days,
            Series("Active", GREEN, [day.total("active_players") for day in days]),
            Series("New", BLUE, [day.total("new_players") for day in days]),
        ),
        _chart(
            "Turns missed, %",
            "line",
            days,
            Series("Missed", AMBER, [day.ratio("missed", "turns", 100) for day in days]),
        ),
        _chart("Game length in rounds", "bar", days, Series("Average", BLUE, length)),
        _chart("Game length in hours", "bar", days, Series("Average", BLUE, lasted)),
    ]


def _chart(title: str, kind: str, periods: list[Period], *series: Series) -> dict[str, Any]:
    hourly = len(periods) == HOURS
    datasets = [
        {
            "label": each.label,
            "data": each.values,
            "borderColor": each.colour,
            "backgroundColor": each.colour + ("22" if kind == "line" else ""),
            "fill": True,
            "spanGaps": True,
        }
        for each in series
    ]
    labels = [format_date(period.start, "D H:i" if hourly else "j M") for period in periods]
    return {
        "title": title,
        "span": f"{HOURS} hours" if hourly else f"{DAYS} days",
        "template": f"unfold/components/chart/{kind}.html",
        "legend": series if len(series) > 1 else (),
        "data": json.dumps({"labels": labels, "datasets": datasets}),
    }
