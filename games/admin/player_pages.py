"""Players. Of an email address these pages say only whether it is confirmed."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join

from games.admin import filters
from games.admin.audit_pages import entries_about
from games.selectors.profiles import profile
from games.templatetags import console
from liarsdice_server.read_only_admin import ReadOnlyAdmin, id_in
from players import app_cards, names
from players.models import Kind, Player
from players.selectors import away_until

ROWS_SHOWN = 20
GAME_COLUMNS = ("status", "rules", "max_seats", "created_at")


@admin.register(Player)
class PlayerAdmin(ReadOnlyAdmin):
    list_display = ("username", "kind", "standing", "points", "rated_games", "joined")
    list_filter = ("kind", filters.Standing, filters.Created)
    sortable_by = ("username", "joined")
    ordering = ("-created_at",)
    search_fields = ("username",)
    search_help_text = "Part of a name, or an id"
    fields = ("id",)
    change_form_template = "games/admin/player.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        rows: QuerySet[Player] = super().get_queryset(request)
        return rows.select_related("rating").defer("password", "email")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        term = names.tidy(search_term)
        found = Q(username__icontains=term) | Q(name_key=names.key_of(term)) | Q(id=id_in(term))
        return queryset.filter(found) if term else queryset, False

    def page_context(self, request: HttpRequest, player: Player) -> dict[str, Any]:
        seats = player.seats.select_related("game").order_by("-id")
        columns = ("player", "place", *(f"game__{name}" for name in GAME_COLUMNS))
        record = profile(player)
        changes = {step["game_id"]: step["change"] for step in record["rating_history"]}
        tokens = player.tokens.order_by("-created_at", "id")
        return {
            "player": player,
            "standing": self.standing(player),
            "profile": record,
            "seats": [(s, changes.get(s.game_id)) for s in seats.only(*columns)[:ROWS_SHOWN]],
            "tokens": tokens.values("name", "scopes", "created_at", "last_used_at")[:ROWS_SHOWN],
            "token_count": tokens.count(),
            "authorized": list(map(app_cards.authorized_app, app_cards.authorized_by(player))),
            "registered": list(map(app_cards.app_card, app_cards.registered_by(player))),
            "webhooks": player.webhooks.defer("secret").order_by("-created_at", "id"),
            "entries": entries_about(request, player_id=player.id),
        }

    def standing(self, player: Player) -> str:
        marks = {
            "suspended": not player.is_active and player.kind != Kind.DELETED,
            "away": away_until(player),
            "operator": player.is_staff,
        }
        return format_html_join(" ", "{}", ([console.badge(m)] for m, on in marks.items() if on))

    @admin.display(description="rating")
    def points(self, player: Player) -> int | None:
        return player.rating.points if hasattr(player, "rating") else None

    def rated_games(self, player: Player) -> int:
        return player.rating.games if hasattr(player, "rating") else 0

    @admin.display(ordering="created_at")
    def joined(self, player: Player) -> str:
        return console.when(player.created_at)
