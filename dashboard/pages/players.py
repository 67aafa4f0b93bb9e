"""Players. Of an email address these pages say only whether it is confirmed."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Prefetch, Q, QuerySet, Window
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from coach.selectors.figures import puzzle_figures
from dashboard.actions.facts import role_of
from dashboard.pages import filters, search
from dashboard.pages.audit import entries_about
from dashboard.pages.read_only import ReadOnlyAdmin
from dashboard.templatetags import display
from games.selectors.health import FAILING
from games.selectors.profiles import profile
from notices.models import Delivery, PushSubscription, Webhook
from players import app_cards
from players.models import Kind, Player
from players.selectors import away_until

ROWS_SHOWN = 20
GAME_COLUMNS = ("status", "rules", "max_seats", "created_at")


def webhook_states(hooks: QuerySet[Webhook]) -> list[tuple[Webhook, str, Delivery | None]]:
    """Return each webhook with its state, and its last failure if nothing has arrived since."""
    failures = Delivery.objects.filter(FAILING, attempted_at__isnull=False).defer("data")
    last = Prefetch("deliveries", failures.order_by("-attempted_at")[:1], to_attr="failures")
    rows: list[tuple[Webhook, str, Delivery | None]] = []
    for hook in hooks.defer("secret").prefetch_related(last).order_by("-created_at", "id"):
        worked = hook.last_delivered_at
        unmended = (f for f in vars(hook)["failures"] if not worked or f.attempted_at > worked)
        failure = next(unmended, None)
        state = "failing" if failure else "working" if worked else "untried"
        rows.append((hook, "disabled" if hook.disabled_at else state, failure))
    return rows


@admin.register(Player)
class PlayerAdmin(ReadOnlyAdmin):
    list_display = ("username", "account", "state", "points", "rated_games", "joined")
    list_filter = ("kind", filters.AccountState, filters.Created)
    sortable_by = ("username", "joined")
    ordering = ("-created_at",)
    search_help_text = "Part of a name, a whole former name, or an id"
    change_form_template = "dashboard/player.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        rows: QuerySet[Player] = super().get_queryset(request)
        return rows.select_related("rating").prefetch_related("groups").defer("password", "email")

    def matching(self, request: HttpRequest, term: str, rows: QuerySet[Player]) -> Q:
        found = Q(username__icontains=term) | Q(id__in=search.ever_named(term))
        if span := search.id_range(term):
            found |= Q(id__range=span) | Q(app__id__range=span)
        return found

    def page_context(self, request: HttpRequest, player: Player) -> dict[str, Any]:
        seats = player.seats.select_related("game").order_by("-id")
        columns = ("player", "place", *(f"game__{name}" for name in GAME_COLUMNS))
        record = profile(player)
        changes = {step["game_id"]: step["change"] for step in record["rating_history"]}
        tokens = list(
            player.tokens.order_by("-created_at", "id").values(
                "name", "scopes", "created_at", "last_used_at", of=Window(Count("id"))
            )[:ROWS_SHOWN]
        )
        browsers = (
            PushSubscription.objects.filter(player=player).signed_in().order_by("-created_at")
        )
        return {
            "player": player,
            "state": self.state(player),
            "profile": record,
            "puzzles": puzzle_figures(player),
            "seats": [(s, changes.get(s.game_id)) for s in seats.only(*columns)[:ROWS_SHOWN]],
            "tokens": tokens,
            "token_count": tokens[0]["of"] if tokens else 0,
            "authorized": list(map(app_cards.authorized_app, app_cards.authorized_by(player))),
            "registered": list(map(app_cards.app_card, app_cards.registered_by(player))),
            "webhooks": webhook_states(player.webhooks.filter(service_app=None)),
            "browsers": browsers.values("endpoint", "created_at", "last_delivered_at"),
            "entries": entries_about(request, player_id=player.id),
        }

    @admin.display(description="kind")
    def account(self, player: Player) -> str:
        if player.app_id:
            return format_html("Member of {}", display.app_link(player.app_id, player.app_name))
        return player.get_kind_display()

    def state(self, player: Player) -> str:
        marks = {
            "suspended": not player.is_active and player.kind != Kind.DELETED,
            "away": away_until(player),
            "program": player.automated,
            role_of(player): player.is_staff,
        }
        return format_html_join(" ", "{}", ([display.badge(m)] for m, on in marks.items() if on))

    @admin.display(description="rating")
    def points(self, player: Player) -> str | None:
        if not hasattr(player, "rating"):
            return None
        mark = display.badge("established") if player.rating.established else ""
        return format_html("{} {}", player.rating.points, mark)

    def rated_games(self, player: Player) -> int:
        return player.rating.games if hasattr(player, "rating") else 0

    @admin.display(ordering="created_at")
    def joined(self, player: Player) -> str:
        return display.when(player.created_at)
