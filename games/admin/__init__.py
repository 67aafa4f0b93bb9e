"""Games, rounds and bids in the admin. Each page lists the fields that it may show."""

from django.contrib import admin

from games.models import Bid, Game, Round
from liarsdice_server.read_only_admin import ReadOnlyAdmin


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin):
    list_display = ("id", "status", "visibility", "max_seats", "round_number", "created_at")
    fields = (*list_display, "players", "rules", "turn_seconds", "deadline", "winner", "commitment")
    list_filter = ("status", "visibility")
    ordering = ("-created_at",)

    def players(self, game: Game) -> str:
        seats = game.seats.select_related("player").order_by("number")
        return ", ".join(seat.player.username for seat in seats)


@admin.register(Round)
class RoundAdmin(ReadOnlyAdmin):
    list_display = ("number", "game", "dice_in_play", "started_at", "ended_at")
    fields = (*list_display, "opener", "locked_face", "outcome")
    ordering = ("-id",)


@admin.register(Bid)
class BidAdmin(ReadOnlyAdmin):
    list_display = fields = ("number", "round", "seat", "quantity", "face", "auto", "at")
    ordering = ("-id",)
