"""The admin's menu, with the length of each queue."""

from typing import Any

from django.db.models import F, Func, IntegerField, QuerySet, Value
from django.http import HttpRequest
from django.urls import reverse

from clubs.services import moderation as club_moderation
from games.selectors import health
from tournaments.selectors.overdue import open_tournament_reports

MENU = {
    "Play": [
        ("Games", "casino", "games.game"),
        ("Tournaments", "trophy", "tournaments.tournament"),
        ("Seasons", "calendar_month", "clubs.season"),
        ("Clubs", "diversity_3", "clubs.club"),
        ("Players", "group", "players.player"),
        ("Service apps", "smart_toy", "players.serviceapp"),
        ("Rounds", "cycle", "games.round"),
        ("Bids", "gavel", "games.bid"),
    ],
    "Queues": [
        ("Reports", "flag", "games.report"),
        ("Event reports", "flag", "tournaments.tournamentreport"),
        ("Club reports", "flag", "clubs.clubreport"),
        ("Deliveries", "outbox", "players.delivery"),
    ],
    "Operators": [
        ("Invitation links", "link", "players.signuplink"),
        ("Audit log", "history", "players.auditentry"),
    ],
}
QUEUES = {
    "clubs.clubreport": club_moderation.open_reports,
    "tournaments.tournamentreport": open_tournament_reports,
    "games.report": health.open_reports,
    "players.delivery": health.failing_deliveries,
}


def navigation(request: HttpRequest) -> list[dict[str, Any]]:
    home = reverse("admin:index")
    overview = {"title": "Overview", "icon": "monitoring", "link": home}
    top = [overview]
    if request.user.has_perm("players.view_signuplink"):
        top.append({"title": "Site", "icon": "home", "link": reverse("admin:site")})
    groups: list[dict[str, Any]] = [
        {"items": [page | {"active": request.path == page["link"]} for page in top]}
    ]
    lengths = _queue_lengths()
    for heading, pages in MENU.items():
        items = [
            _item(request, title, icon, model, lengths.get(model))
            for title, icon, model in pages
            if request.user.has_perm(model.replace(".", ".view_"))
        ]
        if items:
            groups.append({"title": heading, "separator": True, "items": items})
    return groups


def _queue_lengths() -> dict[str, int]:
    """Count every queue, each up to the cap, in one query."""
    counts = []
    for model, queue in QUEUES.items():
        rows: QuerySet[Any] = queue()
        capped = rows.model.objects.filter(pk__in=rows.values("pk")[: health.COUNT_CAP])
        length = Func(F("pk"), function="COUNT", output_field=IntegerField())
        counts.append(capped.order_by().values_list(Value(model), length))
    return dict(counts[0].union(*counts[1:], all=True))


def _item(
    request: HttpRequest, title: str, icon: str, model: str, length: int | None
) -> dict[str, Any]:
    link = reverse(f"admin:{model.replace('.', '_')}_changelist")
    item = {"title": title, "icon": icon, "link": link, "active": request.path.startswith(link)}
    if length is not None:
        item |= {"badge": length, "badge_variant": "warning"}
    return item
