"""Games, rounds and bids. Each page lists what it may show, and no secret is even read."""

from typing import Any

from django.contrib import admin
from django.db.models import Exists, Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator

from dashboard import wording
from dashboard.clocks import clock_state, mover_of, pauses_of
from dashboard.pages import filters, search, timeline
from dashboard.pages.audit import entries_about
from dashboard.pages.read_only import ReadOnlyAdmin
from dashboard.templatetags import display
from games.engine.rules import Rules
from games.models import Bid, Game, Round, Seat
from games.models.game import Unrated
from games.store import values
from games.store.loading import open_maintenance
from games.words.rules import differences

SECRETS = ("seed", "invite_code", "revision")
MESSAGES_SHOWN = 50


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin):
    list_display = ("game", "state", "players", "preset", "visibility", "round", "due", "created")
    list_filter = ("status", filters.Clock, "visibility", filters.Preset, "rated", filters.Created)
    sortable_by = ("created",)
    ordering = ("-created_at",)
    search_help_text = "Game id, or part of a player's name"
    change_form_template = "dashboard/game.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        rows: QuerySet[Game] = super().get_queryset(request)
        seats = Seat.objects.select_related("player").defer("standing_order").order_by("number")
        rows = rows.annotate(in_maintenance=Exists(open_maintenance()))
        return rows.defer(*SECRETS).prefetch_related(Prefetch("seats", seats))

    def matching(self, request: HttpRequest, term: str, rows: QuerySet[Game]) -> Q:
        players = search.players_matching(request, term)
        # A union lets each half use its index, where an OR would read every game.
        found: QuerySet[Any, Any] = Seat.objects.filter(player__in=players).values("game")
        if span := search.id_range(term):
            found = found.union(Game.objects.filter(id__range=span).values("id"))
        return Q(id__in=found)

    def page_context(self, request: HttpRequest, game: Game) -> dict[str, Any]:
        seats = list(game.seats.all())
        said = game.messages.select_related("player").order_by("-number")[:MESSAGES_SHOWN]
        rules = Rules(**game.rules)
        ways_out, why_ended = timeline.endings_of(game.id, rules)
        return {
            "game": game,
            "seats": [
                (
                    seat,
                    ways_out.get(seat.number),
                    game.bank_seconds - seat.bank_used,
                    values.lives_in(seat.extra, rules),
                )
                for seat in seats
            ],
            "mover": mover_of(game),
            "pauses": pauses_of(game, maintenance=vars(game)["in_maintenance"]),
            "why_ended": why_ended,
            "unrated": None if game.rated else wording.UNRATED[Unrated(game.unrated_because)],
            "clock": clock_state(game),
            "house_rules": differences(rules),
            "rounds": timeline.rounds_of(game, seats, ways_out),
            "talk": list(said)[::-1] if request.user.has_perm("games.view_report") else [],
            "entries": entries_about(request, game_id=game.id),
        }

    def game(self, game: Game) -> str:
        return format_html('<span class="ld-link ld-id">{}</span>', str(game.id)[:8])

    def players(self, game: Game) -> str:
        return Truncator(", ".join(seat.player.username for seat in game.seats.all())).chars(48)

    @admin.display(description="rules")
    def preset(self, game: Game) -> str:
        return str(game.rules["preset"]).replace("_", " ").capitalize()

    def round(self, game: Game) -> int | None:
        return game.round_number or None

    @admin.display(description="deadline")
    def due(self, game: Game) -> str | None:
        state, mover = clock_state(game), mover_of(game)
        if mover is None:
            return None
        parts: list[str] = []
        if state != "paused":
            parts.append(display.when(game.due_at) if state == "running" else display.badge(state))
        for pause in pauses_of(game, maintenance=vars(game)["in_maintenance"]):
            parts.append(display.badge(pause.cause))
            if pause.until:
                parts.append(format_html("ends {}", display.when(pause.until)))
        if not mover.player.is_active:
            parts.append(format_html("mover {}", display.badge("suspended")))
        return format_html_join(" ", "{}", ([part] for part in parts))


@admin.register(Round)
class RoundAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "in_game", "dice_in_play", "ending", "started")
    ordering = ("-id",)
    change_form_template = "dashboard/round.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Round]:
        rows: QuerySet[Round] = super().get_queryset(request)
        return rows.defer("hands")

    def page_context(self, request: HttpRequest, row: Round) -> dict[str, Any]:
        seats = Seat.objects.filter(game=row.game_id).select_related("player")
        bids = row.bids.order_by("number")
        rules = Rules(**Game.objects.values_list("rules", flat=True).get(id=row.game_id))
        ways_out, _ = timeline.endings_of(row.game_id, rules)
        seated = list(seats.defer("standing_order"))
        return {"round": timeline.round_story(row, bids, rules, seated, ways_out)}

    @admin.display(description="game")
    def in_game(self, row: Round) -> str:
        return display.game_link(row.game_id)

    @admin.display(description="ended by")
    def ending(self, row: Round) -> str:
        if not row.outcome:
            return display.badge("active")
        how = str(row.outcome["ended_by"])
        return {"forfeit": "Forfeit or removal", "time": "Called time"}.get(how, how.capitalize())

    def started(self, row: Round) -> str:
        return display.when(row.started_at)


@admin.register(Bid)
class BidAdmin(ReadOnlyAdmin):
    list_display = fields = ("bid", "in_game", "in_round", "seat", "made_by", "placed")
    ordering = ("-id",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Bid]:
        rows: QuerySet[Bid] = super().get_queryset(request)
        # A join would be made for every row that a late page skips.
        rounds = Prefetch("round", Round.objects.only("game", "number"))
        return rows.prefetch_related(rounds)

    def bid(self, bid: Bid) -> str:
        pure = display.badge("pure") if values.bid_of(bid).pure else ""
        return format_html(
            '<span class="ld-dice">{} × {}{}</span>', bid.quantity, display.die(bid.face), pure
        )

    @admin.display(description="game")
    def in_game(self, bid: Bid) -> str:
        return display.game_link(bid.round.game_id)

    @admin.display(description="round")
    def in_round(self, bid: Bid) -> int:
        return bid.round.number

    def made_by(self, bid: Bid) -> str:
        return "Stand-in" if bid.auto else "Player"

    def placed(self, bid: Bid) -> str:
        return display.when(bid.at)
