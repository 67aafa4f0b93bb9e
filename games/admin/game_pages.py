"""Games, rounds and bids. Each page lists what it may show, and no secret is even read."""

import re
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html
from django.utils.text import Truncator

from games.admin import filters, timeline
from games.admin.audit_pages import entries_about
from games.engine.rules import Rules, differences
from games.models import Bid, Game, Round, Seat, Status
from games.selectors.health import LATE
from games.templatetags import console
from liarsdice_server.read_only_admin import ReadOnlyAdmin, id_in
from players import names
from players.models import Player

SECRETS = ("seed", "invite_code", "revision")
ID_START = re.compile(r"[0-9a-f]{4,31}")
MESSAGES_SHOWN = 50


def clock_state(game: Game) -> str:
    if game.status != Status.ACTIVE:
        return ""
    if game.deadline is None:
        return "paused"
    return "overdue" if game.deadline < timezone.now() - LATE else "running"


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin):
    list_display = ("game", "state", "players", "preset", "visibility", "round", "due", "created")
    list_filter = ("status", filters.Clock, "visibility", filters.Preset, "rated", filters.Created)
    sortable_by = ("created",)
    ordering = ("-created_at",)
    search_fields = ("id",)
    search_help_text = "Game id, or a player's name"
    fields = ("id",)
    change_form_template = "games/admin/game.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        seats = Seat.objects.select_related("player").defer("standing_order").order_by("number")
        rows: QuerySet[Game] = super().get_queryset(request)
        return rows.defer(*SECRETS).prefetch_related(Prefetch("seats", seats))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        term = names.tidy(search_term)
        if not term:
            return queryset, False
        whole = id_in(term)
        named = Q(name_key=names.key_of(term)) | Q(username=term.capitalize()) | Q(id=whole)
        players = list(Player.objects.filter(named).values_list("id", flat=True))
        # A union lets each half use its index, where an OR would read every game.
        found: QuerySet[Any, Any] = Seat.objects.filter(player__in=players).values("game")
        digits = term.lower().removeprefix("game ").replace("-", "")
        if whole or ID_START.fullmatch(digits):
            ends = [whole or UUID(digits.ljust(32, filler)) for filler in "0f"]
            found = found.union(Game.objects.filter(id__range=ends).values("id"))
        return queryset.filter(id__in=found), False

    def page_context(self, request: HttpRequest, game: Game) -> dict[str, Any]:
        seats = list(game.seats.all())
        said = game.messages.select_related("player").order_by("-number")[:MESSAGES_SHOWN]
        return {
            "game": game,
            "seats": seats,
            "mover": next((seat for seat in seats if seat.number == game.turn_seat), None),
            "clock": clock_state(game),
            "house_rules": differences(Rules(**game.rules)),
            "rounds": timeline.rounds_of(game, seats),
            "talk": list(said)[::-1] if request.user.has_perm("games.view_report") else [],
            "entries": entries_about(request, game_id=game.id),
        }

    def game(self, game: Game) -> str:
        return format_html('<span class="ld-link ld-id">{}</span>', str(game.id)[:8])

    @admin.display(description="status")
    def state(self, game: Game) -> str:
        return console.badge(game.status)

    def players(self, game: Game) -> str:
        return Truncator(", ".join(seat.player.username for seat in game.seats.all())).chars(48)

    @admin.display(description="rules")
    def preset(self, game: Game) -> str:
        return str(game.rules["preset"]).replace("_", " ").capitalize()

    def round(self, game: Game) -> int | None:
        return game.round_number or None

    @admin.display(description="deadline")
    def due(self, game: Game) -> str | None:
        state = clock_state(game)
        if state == "running":
            return console.when(game.deadline)
        return console.badge(state) if state else None

    @admin.display(ordering="created_at")
    def created(self, game: Game) -> str:
        return console.when(game.created_at)


@admin.register(Round)
class RoundAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "in_game", "dice_in_play", "ending", "started")
    ordering = ("-id",)
    fields = ("id",)
    change_form_template = "games/admin/round.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Round]:
        rows: QuerySet[Round] = super().get_queryset(request)
        return rows.defer("hands")

    def page_context(self, request: HttpRequest, row: Round) -> dict[str, Any]:
        seats = Seat.objects.filter(game=row.game_id).select_related("player")
        bids = row.bids.order_by("number")
        return {"round": timeline.told(row, bids, list(seats.defer("standing_order")))}

    @admin.display(description="game")
    def in_game(self, row: Round) -> str:
        return console.game_link(row.game_id)

    @admin.display(description="ended by")
    def ending(self, row: Round) -> str:
        return str(row.outcome["ended_by"]).capitalize() if row.outcome else console.badge("active")

    def started(self, row: Round) -> str:
        return console.when(row.started_at)


@admin.register(Bid)
class BidAdmin(ReadOnlyAdmin):
    list_display = fields = ("bid", "in_game", "in_round", "seat", "made_by", "placed")
    ordering = ("-id",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Bid]:
        # A join would be made for every row that a late page skips.
        rounds = Prefetch("round", Round.objects.only("game", "number"))
        rows: QuerySet[Bid] = super().get_queryset(request)
        return rows.prefetch_related(rounds)

    def bid(self, bid: Bid) -> str:
        return format_html(
            '<span class="ld-dice">{} × {}</span>', bid.quantity, console.die(bid.face)
        )

    @admin.display(description="game")
    def in_game(self, bid: Bid) -> str:
        return console.game_link(bid.round.game_id)

    @admin.display(description="round")
    def in_round(self, bid: Bid) -> int:
        return bid.round.number

    def made_by(self, bid: Bid) -> str:
        return "Stand-in" if bid.auto else "Player"

    def placed(self, bid: Bid) -> str:
        return console.when(bid.at)
