"""The notices about tournaments: who gets each, its data, its words and when it is stale."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, NotRequired, TypedDict
from uuid import UUID

from django.contrib.humanize.templatetags.humanize import ordinal

from games.models import Game
from liarsdice_server import own_address, wakeups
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
    because: Annotated[str, "`removed` or `no_show`. More may come."]


class FinalNews(TournamentNews):
    rank: Annotated[int | None, "Null if it was cancelled, or you only organised it."]


class TournamentNotice(NoticeKind):
    channels = tuple(Delivery.Channel.values)

    @abstractmethod
    def say(self, row: Delivery, tournament: Tournament) -> tuple[str, str]:
        """The title and the body."""

    def place(self, row: Delivery) -> str:
        return f"tournaments/{row.data['tournament_id']}"

    def send(self, tournament: Tournament, addressed: Iterable[Addressed]) -> None:
        about = {"tournament_id": str(tournament.id), "status": str(tournament.status)}
        people = [(p, data) for p, data in addressed if p.kind not in (Kind.BOT, Kind.DELETED)]
        outbox.send_each(
            self, [(p, {**about, "player_id": str(p.id), **data}) for p, data in people]
        )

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
        """The game's, so that it is one with the notices of that table."""
        return wakeups.game_topic(row.data["game_id"])

    def stale(self, row: Delivery) -> str | None:
        return "The game is over" if Game.objects.get(id=row.data["game_id"]).over else None


class Withdrawn(TournamentNotice):
    name = "tournament_withdrawn"
    summary = "You were taken out of a tournament"
    shape = WithdrawalNews
    switch = "results"

    def say(self, row: Delivery, tournament: Tournament) -> tuple[str, str]:
        if row.data["because"] == Withdrawal.REMOVED:
            return f"You were removed from {tournament.name}", ""
        again = " You can enter again for the next round." if tournament.takes_entries else ""
        return (
            f"You were withdrawn from {tournament.name}",
            f"You made no move at your table.{again}",
        )

    def stale(self, row: Delivery) -> str | None:
        back = row.player.entries.filter(tournament=row.data["tournament_id"], withdrawn_because="")
        return "The player has entered again" if back.exists() else None


class Over(TournamentNotice):
    name = "tournament_over"
    summary = "A tournament of yours has finished or been cancelled"
    shape = FinalNews
    switch = "results"
    urgency = 1

    def say(self, row: Delivery, tournament: Tournament) -> tuple[str, str]:
        if tournament.status == Status.CANCELLED:
            return f"{tournament.name} is cancelled", WHY_CANCELLED[tournament.cancelled_because]
        rank, entrants = row.data["rank"], tournament.entrants.filter(RANKED).count()
        own = f"You came {ordinal(rank)} of {entrants}." if rank else "See the final standings."
        return f"You won {tournament.name}" if rank == 1 else f"{tournament.name} is over", own


KINDS = INVITED, ROUND, WITHDRAWN, OVER = Invited(), RoundStarted(), Withdrawn(), Over()
