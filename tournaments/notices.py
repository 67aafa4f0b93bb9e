"""The notices about tournaments: who gets each, its data, its words and when it is stale."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, NotRequired, TypedDict
from uuid import UUID

from django.contrib.humanize.templatetags.humanize import ordinal

from games.models import NEVER, Game
from games.notices.wording import named
from languages.catalogue import ENGLISH
from languages.current import language
from languages.messages import Message, Worded, because
from liarsdice_server.network import own_address
from liarsdice_server.news import wakeups
from notices import outbox
from notices.kinds import ExternalId, NoticeKind, Words
from notices.models import Delivery
from players import links
from players.models import Kind, Player
from tournaments import news
from tournaments.models import RANKED, STILL_IN, Entrant, Status, Tournament, Withdrawal
from tournaments.selectors import access, edits

Addressed = tuple[Player, Mapping[str, Any]]

WHY_CANCELLED = {
    "organiser": because("notice_tournament_cancelled_organiser", "Its organiser called it off."),
    "operator": because("notice_tournament_cancelled_operator", "An operator called it off."),
    "too_few_entrants": because(
        "notice_tournament_cancelled_too_few_entrants",
        "Too few had entered when it was due to start.",
    ),
    "expired": because("notice_tournament_cancelled_expired", "Nobody started it."),
    "missed": because(
        "notice_tournament_cancelled_missed", "The server was down when it was due to start."
    ),
    "organiser_stopped": because(
        "notice_tournament_cancelled_organiser_stopped", "Its organiser can no longer run it."
    ),
}
WHY_WITHDRAWN = {
    "removed": because("notice_withdrawn_removed", "Its organiser took you out."),
    "no_show": because("notice_withdrawn_no_show", "You made no move at your table."),
    "suspended": because("notice_withdrawn_suspended", "Your account was suspended."),
    "operator": because("notice_withdrawn_operator", "An operator took you out."),
    "app_withdrawn": because(
        "notice_withdrawn_app_withdrawn", "The app that you play through is no longer approved."
    ),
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


class EditNews(TournamentNews):
    changed: Annotated[list[str], "Fields of the tournament, such as `starts_at` or `rules`."]


class FinalNews(TournamentNews):
    rank: Annotated[int | None, "Null if it was cancelled, or you only organised it."]


class TournamentNotice(NoticeKind):
    channels = tuple(Delivery.Channel.values)

    @abstractmethod
    def title(self, row: Delivery, tournament: Tournament) -> Message: ...

    @abstractmethod
    def body(self, row: Delivery, tournament: Tournament) -> Sequence[Message | None]: ...

    def titles(self, rows: Sequence[Delivery]) -> Sequence[Message | None]:
        ids = [UUID(row.data["tournament_id"]) for row in rows]
        found = Tournament.objects.select_related("organiser").in_bulk(set(ids))
        return [
            self.title(row, found[id]) if id in found else None
            for row, id in zip(rows, ids, strict=True)
        ]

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
        tournament = _tournament_of(row)
        return Words(
            title=self.title(row, tournament),
            body=[*filter(None, self.body(row, tournament))],
            link=f"{own_address.url()}/#/{self.place(row)}",
            unsubscribe=links.UNSUBSCRIBE.url_for(row.player),
        )

    def topic(self, row: Delivery) -> str:
        return news.topic(row.data["tournament_id"])


def _name(tournament: Tournament) -> str | Worded:
    return tournament.name or Worded("", lambda: tournament.title)


def _tournament_of(row: Delivery) -> Tournament:
    return access.find(UUID(row.data["tournament_id"]))


def _rated_game_goes_on(row: Delivery) -> Message | None:
    """Warn a player whose rated game goes on, or they might leave it and lose on time."""
    playing = row.player.seats.filter(
        game_ended_at=NEVER,
        dice_count__gt=0,
        game__rated=True,
        game__pairing__tournament=row.data["tournament_id"],
    )
    goes_on = because("notice_rated_game_goes_on", "Your game there is rated, so it goes on.")
    return goes_on if playing.exists() else None


class Invited(TournamentNotice):
    name = "tournament_invitation"
    summary = "You are invited to a tournament"
    shape = TournamentNews
    switch = "invitations"

    def title(self, row: Delivery, tournament: Tournament) -> Message:
        return because(
            "notice_tournament_invitation",
            "{name} invites you to a tournament",
            name=named(tournament.organiser),
            tournament=_name(tournament),
        )

    def body(self, row: Delivery, tournament: Tournament) -> Sequence[Message | None]:
        return [because("notice_tournament_name", "{tournament}", tournament=_name(tournament))]

    def stale(self, row: Delivery) -> str | None:
        tournament = _tournament_of(row)
        if not (tournament.takes_entries and access.is_invited(tournament, row.player)):
            return "The invitation is no longer open"
        entered = row.player.entries.filter(tournament=tournament, withdrawn_because="")
        return "The player has entered" if entered.exists() else None


class Edited(TournamentNotice):
    name = "tournament_edited"
    summary = "The time or the terms of a tournament that you entered have changed"
    shape = EditNews
    switch = "starts"

    def title(self, row: Delivery, tournament: Tournament) -> Message:
        return because(
            "notice_tournament_edited", "{tournament} has changed", tournament=_name(tournament)
        )

    def body(self, row: Delivery, tournament: Tournament) -> Sequence[Message | None]:
        return [*edits.describe(tournament, row.data["changed"], row.player)]

    def stale(self, row: Delivery) -> str | None:
        waiting = row.player.entries.filter(
            STILL_IN, tournament=row.data["tournament_id"], tournament__ended_at=None
        )
        return None if waiting.exists() else "The player is no longer in the tournament"


class RoundStarted(TournamentNotice):
    name = "tournament_round"
    summary = "Your table in a tournament's round has started"
    shape = RoundNews
    switch = "starts"
    # It is the first that its player hears of that game, and so of its first turn.
    urgency = 2

    def title(self, row: Delivery, tournament: Tournament) -> Message:
        return because(
            "notice_tournament_round",
            "Round {round} of {tournament} has started",
            round=row.data["round"],
            tournament=_name(tournament),
        )

    def body(self, row: Delivery, tournament: Tournament) -> Sequence[Message | None]:
        return [because("notice_table_ready", "Your table is ready.")]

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

    def title(self, row: Delivery, tournament: Tournament) -> Message:
        title = because("notice_tournament_withdrawn", "You were withdrawn from {tournament}")
        if row.data["because"] == Withdrawal.REMOVED:
            title = because("notice_tournament_removed", "You were removed from {tournament}")
        return title(tournament=_name(tournament))

    def body(self, row: Delivery, tournament: Tournament) -> Sequence[Message | None]:
        may_return = row.data["because"] == Withdrawal.NO_SHOW and tournament.takes_entries
        again = because("notice_enter_again", "You can enter again for the next round.")
        why = WHY_WITHDRAWN.get(row.data["because"])
        return [why, again if may_return else None, _rated_game_goes_on(row)]

    def stale(self, row: Delivery) -> str | None:
        back = row.player.entries.filter(tournament=row.data["tournament_id"], withdrawn_because="")
        return "The player has entered again" if back.exists() else None


class KnockedOut(TournamentNotice):
    name = "knocked_out"
    summary = "You are out of a knockout that goes on"
    shape = KnockoutNews
    switch = "results"

    def title(self, row: Delivery, tournament: Tournament) -> Message:
        return because(
            "notice_knocked_out",
            "You were knocked out of {tournament}",
            tournament=_name(tournament),
        )

    def body(self, row: Delivery, tournament: Tournament) -> Sequence[Message | None]:
        return [
            because("notice_last_round", "Round {round} was your last.", round=row.data["round"])
        ]

    def stale(self, row: Delivery) -> str | None:
        return "The tournament is over" if _tournament_of(row).over else None


class Over(TournamentNotice):
    name = "tournament_over"
    summary = "A tournament of yours has finished or been cancelled"
    shape = FinalNews
    switch = "results"
    urgency = 1

    def title(self, row: Delivery, tournament: Tournament) -> Message:
        if tournament.status == Status.CANCELLED:
            title = because("notice_tournament_cancelled", "{tournament} is cancelled")
        elif row.data["rank"] == 1 and _saw_it_out(row):
            title = because("notice_tournament_won", "You won {tournament}")
        else:
            title = because("notice_tournament_over", "{tournament} is over")
        return title(tournament=_name(tournament))

    def body(self, row: Delivery, tournament: Tournament) -> Sequence[Message | None]:
        if tournament.status == Status.CANCELLED:
            return [WHY_CANCELLED.get(tournament.cancelled_because), _rated_game_goes_on(row)]
        if not (row.data["rank"] and _saw_it_out(row)):
            return [because("notice_see_standings", "See the final standings.")]
        # Translators: outside English, {rank} is a plain number.
        came = because("notice_final_rank", "You came {rank} of {count}.")
        return [
            came(rank=_rank(row.data["rank"]), count=tournament.entrants.filter(RANKED).count())
        ]


def _saw_it_out(row: Delivery) -> bool:
    entries = Entrant.objects.filter(tournament=row.data["tournament_id"], player=row.player_id)
    return not entries.exclude(withdrawn_because="").exists()


def _rank(rank: int) -> Worded:
    return Worded(rank, lambda: str(ordinal(rank) if language() == ENGLISH else rank))


INVITED, ROUND, WITHDRAWN = Invited(), RoundStarted(), Withdrawn()
KNOCKED_OUT, OVER, EDITED = KnockedOut(), Over(), Edited()
KINDS = (INVITED, ROUND, WITHDRAWN, KNOCKED_OUT, OVER, EDITED)
