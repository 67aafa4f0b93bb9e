"""The notices about tournaments: who gets each, its data, its words and when it is stale."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, NotRequired, TypedDict
from uuid import UUID

from django.contrib.humanize.templatetags.humanize import ordinal

from games.models import NEVER, Game
from liarsdice_server.network import own_address
from liarsdice_server.news import wakeups
from notices import outbox
from notices.kinds import ExternalId, NoticeKind, Words
from notices.models import Delivery
from players import links
from players.models import Kind, Player
from players.selectors import card
from tournaments import news
from tournaments.models import RANKED, Status, Tournament, Withdrawal
from tournaments.selectors import access

Addressed = tuple[Player, Mapping[str, Any]]

WHY_CANCELLED = {
    "organiser": "Its organiser called it off.",
    "operator": "An operator called it off.",
    "too_few_entrants": "Too few had entered when it was due to start.",
    "expired": "Nobody started it.",
    "organiser_stopped": "Its organiser can no longer run it.",
}
WHY_WITHDRAWN = {
    "no_show": "You made no move at your table.",
    "suspended": "Your account was suspended.",
    "operator": "An operator took you out.",
    "app_withdrawn": "The app that you play through is no longer approved.",
}


class TournamentNews(TypedDict):
    tournament_id: UUID
    status: str
    player_id: Annotated[UUID, "Whom it is for."]
    external_id: NotRequired[ExternalId]


class RoundNews(TournamentNews):
    round: int
    game_id: Annotated[UUID, "Your table, which has started."]


class WithdrawalNews(TournamentNews):
    because: Annotated[str, "As `withdrawn_because`, such as `removed` or `no_show`."]


class KnockoutNews(TournamentNews):
    round: Annotated[int, "The last that you played."]


class FinalNews(TournamentNews):
    rank: Annotated[int | None, "Null if it was cancelled, or you only organised it."]


class TournamentNotice(NoticeKind):
    channels = tuple(Delivery.Channel.values)

    @abstractmethod
    def say(self, row: Delivery, tournament: Tournament) -> tuple[str, str]:
        """Return the notice's title and body."""

    def place(self, row: Delivery) -> str:
        return f"tournaments/{row.data['tournament_id']}"

    def send(self, tournament: Tournament, addressed: Iterable[Addressed]) -> None:
        about = {"tournament_id": str(tournament.id), "status": str(tournament.status)}
        people = [(p, data) for p, data in addressed if p.kind not in (Kind.BOT, Kind.DELETED)]
        outbox.send_each(
            self, [(p, {**about, "player_id": str(p.id), **data}) for p, data in people]
        )
        news.wake_players(player.id for player, _ in people)

    def words(self, row: Delivery) -> Words:
        title, body = self.say(row, _tournament_of(row))
        return Words(
            title=title,
            body=body,
            link=f"{own_address.url()}/#/{self.place(row)}",
            unsubscribe=links.UNSUBSCRIBE.url_for(row.player),
        )

    def topic(self, row: Delivery) -> str:
        return news.topic(row.data["tournament_id"])


def _tournament_of(row: Delivery) -> Tournament:
    return access.find(UUID(row.data["tournament_id"]))


def _rated_game_goes_on(row: Delivery) -> str:
    """Warn a player whose rated game goes on, or they might leave it and lose on time."""
    playing = row.player.seats.filter(
        game_ended_at=NEVER,
        dice_count__gt=0,
        game__rated=True,
        game__pairing__tournament=row.data["tournament_id"],
    )
    return " Your game there is rated, so it goes on." if playing.exists() else ""


class Invited(TournamentNotice):
    name = "tournament_invitation"
    summary = "You are invited to a tournament"
    shape = TournamentNews
    switch = "invitations"

    def say(self, row: Delivery, tournament: Tournament) -> tuple[str, str]:
        return (
            f"{card(tournament.organiser)['username']} invites you to a tournament",
            tournament.name,
        )

    def stale(self, row: Delivery) -> str | None:
        tournament = _tournament_of(row)
        if not (tournament.takes_entries and access.is_invited(tournament, row.player)):
            return "The invitation is no longer open"
        entered = row.player.entries.filter(tournament=tournament, withdrawn_because="")
        return "The player has entered" if entered.exists() else None


class RoundStarted(TournamentNotice):
    name = "tournament_round"
    summary = "Your table in a tournament's round has started"
    shape = RoundNews
    switch = "starts"
    # It is the first that its player hears of that game, and so of its first turn.
    urgency = 2

    def say(self, row: Delivery, tournament: Tournament) -> tuple[str, str]:
        return f"Round {row.data['round']} of {tournament.name} has started", "Your table is ready."

    def place(self, row: Delivery) -> str:
        return f"games/{row.data['game_id']}"

    def topic(self, row: Delivery) -> str:
        """Use the game's topic, so that this notice and the table's own replace each other."""
        return wakeups.game_topic(row.data["game_id"])

    def stale(self, row: Delivery) -> str | None:
        game = Game.objects.get(id=row.data["game_id"])
        if game.over:
            return "The game is over"
        out = game.seats.filter(player=row.player_id, dice_count=0)
        return "The player is out of the game" if out.exists() else None


class Withdrawn(TournamentNotice):
    name = "tournament_withdrawn"
    summary = "You were taken out of a tournament"
    shape = WithdrawalNews
    switch = "results"

    def say(self, row: Delivery, tournament: Tournament) -> tuple[str, str]:
        if row.data["because"] == Withdrawal.REMOVED:
            body = f"Its organiser took you out.{_rated_game_goes_on(row)}"
            return f"You were removed from {tournament.name}", body
        may_return = row.data["because"] == Withdrawal.NO_SHOW and tournament.takes_entries
        again = " You can enter again for the next round." if may_return else ""
        why = WHY_WITHDRAWN.get(row.data["because"], "")
        return (
            f"You were withdrawn from {tournament.name}",
            f"{why}{again}{_rated_game_goes_on(row)}".strip(),
        )

    def stale(self, row: Delivery) -> str | None:
        back = row.player.entries.filter(tournament=row.data["tournament_id"], withdrawn_because="")
        return "The player has entered again" if back.exists() else None


class KnockedOut(TournamentNotice):
    name = "knocked_out"
    summary = "You are out of a knockout that goes on"
    shape = KnockoutNews
    switch = "results"

    def say(self, row: Delivery, tournament: Tournament) -> tuple[str, str]:
        return (
            f"You were knocked out of {tournament.name}",
            f"Round {row.data['round']} was your last.",
        )

    def stale(self, row: Delivery) -> str | None:
        return "The tournament is over" if _tournament_of(row).over else None


class Over(TournamentNotice):
    name = "tournament_over"
    summary = "A tournament of yours has finished or been cancelled"
    shape = FinalNews
    switch = "results"
    urgency = 1

    def say(self, row: Delivery, tournament: Tournament) -> tuple[str, str]:
        if tournament.status == Status.CANCELLED:
            why = WHY_CANCELLED.get(tournament.cancelled_because, "")
            return f"{tournament.name} is cancelled", f"{why}{_rated_game_goes_on(row)}".strip()
        rank, entrants = row.data["rank"], tournament.entrants.filter(RANKED).count()
        if row.player.entries.filter(tournament=tournament).exclude(withdrawn_because="").exists():
            rank = None
        own = f"You came {ordinal(rank)} of {entrants}." if rank else "See the final standings."
        return f"You won {tournament.name}" if rank == 1 else f"{tournament.name} is over", own


INVITED, ROUND, WITHDRAWN = Invited(), RoundStarted(), Withdrawn()
KNOCKED_OUT, OVER = KnockedOut(), Over()
KINDS = (INVITED, ROUND, WITHDRAWN, KNOCKED_OUT, OVER)
