"""Everything that the server holds about one player, less their live hands."""

from typing import Annotated, Any, TypedDict

from django.db.models import Prefetch, QuerySet

from games.models import Event, Game
from games.selectors import history, listings, profiles, social
from games.selectors.profiles import Profile
from games.selectors.shapes import GameExport
from games.selectors.social import MessageCard, TicketCard
from liarsdice_server.hooks import Hook
from liarsdice_server.http.paging import Page
from players import app_cards, ratings
from players.app_cards import AppCard, AuthorizedApp
from players.models import Player
from players.ratings import RatingStep
from players.selectors import Account, PlayerCard, Vacation, account, card, vacation

Rows = list[dict[str, Any]]

tournaments_of_player: Hook[[Player], dict[str, Rows]] = Hook()
clubs_of_player: Hook[[Player], dict[str, Rows]] = Hook()
puzzles_of_player: Hook[[Player], dict[str, Any]] = Hook()


class PersonalData(TypedDict):
    account: Account
    profile: Profile
    vacation: Vacation
    ratings: list[RatingStep]
    blocks: list[PlayerCard]
    tickets: list[TicketCard]
    messages: list[MessageCard]
    tokens: Rows
    apps: list[AppCard]
    authorized_apps: list[AuthorizedApp]
    webhooks: Rows
    push_subscriptions: Rows
    deliveries: Rows
    invitations: Rows
    invitations_sent: Rows
    removals: Rows
    tables_managed: Rows
    table_metadata: Rows
    reports: Rows
    tournaments: dict[str, Rows]
    clubs: dict[str, Rows]
    puzzles: dict[str, Any]
    games: Annotated[list[GameExport], "An ended game passes `liarsdice verify` as it stands."]
    next: Annotated[str | None, "The same record with further games, or null if these are all."]


def games_in_full(player: Player) -> QuerySet[Game]:
    return (
        listings.listed()
        .defer(None)
        .filter(seats__player=player)
        .prefetch_related(
            Prefetch("rounds", history.rounds()), Prefetch("events", Event.objects.order_by("seq"))
        )
        .order_by("-created_at", "id")
    )


def personal_data(player: Player, games: Page[GameExport]) -> PersonalData:
    def rows(source: Any, *columns: str) -> Rows:
        return list(source.order_by("created_at").values(*columns, "created_at"))

    return {
        "account": account(player),
        "profile": profiles.profile(player),
        "vacation": vacation(player),
        "ratings": [ratings.rating_step(change) for change in ratings.history_of(player)],
        "blocks": [card(block.blocked) for block in player.blocks.select_related("blocked")],
        "tickets": [social.ticket_card(t) for t in player.tickets.order_by("created_at")],
        "messages": [social.message_card(m) for m in player.messages.order_by("created_at")],
        "tokens": rows(player.tokens, "id", "name", "scopes", "last_used_at"),
        "apps": [app_cards.app_card(app) for app in app_cards.registered_by(player)],
        "authorized_apps": [app_cards.authorized_app(a) for a in app_cards.authorized_by(player)],
        "webhooks": rows(player.webhooks, "id", "url", "events", "disabled_at"),
        "push_subscriptions": rows(
            player.push_subscriptions, "id", "endpoint", "last_delivered_at"
        ),
        "deliveries": rows(player.deliveries.filter(series=None), "channel", "kind", "status"),
        "invitations": rows(player.invitations, "game_id", "inviter_id", "status"),
        "invitations_sent": rows(player.invitations_sent, "game_id", "player_id", "status"),
        "removals": rows(player.removals, "game_id"),
        "tables_managed": rows(player.managed_games, "id", "status"),
        "table_metadata": rows(player.labelled_games, "id", "metadata"),
        "reports": rows(player.reports, "message_id", "reason"),
        "tournaments": tournaments_of_player(player),
        "clubs": clubs_of_player(player),
        "puzzles": puzzles_of_player(player),
        "games": games["results"],
        "next": games["next"],
    }
