# Made from _async/tournaments.py by `make format`. Edit that file, not this one.
"""Organising tournaments, entering them and following them."""

from typing import Unpack

from liarsdice_client._sync.play import PlayRoutes
from liarsdice_client._sync.runtime import Items
from liarsdice_client.addresses import path
from liarsdice_client.choices import Names, NewTournament, TournamentChange
from liarsdice_client.models import (
    CoOrganiserCard,
    InvitationsSent,
    StandingsRow,
    TournamentInvitation,
    TournamentRound,
    TournamentSummary,
    TournamentView,
    Update,
)


class TournamentRoutes(PlayRoutes):
    def create_tournament(self, name: str, **plan: Unpack[NewTournament]) -> TournamentView:
        """Make a tournament. You are its organiser, and are not entered."""
        return self._api.act(TournamentView, path("tournaments"), name=name, **plan)

    def tournaments(
        self, *, status: str | None = None, over: bool | None = None
    ) -> Items[TournamentSummary]:
        return self._api.each(TournamentSummary, path("tournaments"), status=status, over=over)

    def my_tournaments(
        self, *, status: str | None = None, over: bool | None = None
    ) -> Items[TournamentSummary]:
        """List the tournaments that you organise, play in or are invited to."""
        return self._api.each(
            TournamentSummary, path("me", "tournaments"), status=status, over=over
        )

    def tournament(self, tournament_id: str, *, invite_code: str | None = None) -> TournamentView:
        route = path("tournaments", tournament_id)
        return self._api.get(TournamentView, route, invite_code=invite_code)

    def join_tournament(self, tournament_id: str, invite_code: str | None = None) -> TournamentView:
        route = path("tournaments", tournament_id, "join")
        return self._api.act(TournamentView, route, invite_code=invite_code)

    def withdraw_from_tournament(self, tournament_id: str) -> TournamentView:
        """Leave, resigning any game in it, or decline an invitation."""
        return self._api.act(TournamentView, path("tournaments", tournament_id, "withdraw"))

    def edit_tournament(
        self, tournament_id: str, **changes: Unpack[TournamentChange]
    ) -> TournamentView:
        """Change what is given. Once it has started, only its name and description can change."""
        route = path("tournaments", tournament_id)
        return self._api.ask(TournamentView, "PATCH", route, body=changes)

    def add_co_organiser(self, tournament_id: str, username: str) -> TournamentView:
        route = path("tournaments", tournament_id, "organisers")
        return self._api.act(TournamentView, route, username=username)

    def co_organisers(
        self, tournament_id: str, *, invite_code: str | None = None
    ) -> Items[CoOrganiserCard]:
        route = path("tournaments", tournament_id, "organisers")
        return self._api.each(CoOrganiserCard, route, invite_code=invite_code)

    def remove_co_organiser(self, tournament_id: str, player_id: str) -> TournamentView:
        route = path("tournaments", tournament_id, "organisers", player_id)
        return self._api.ask(TournamentView, "DELETE", route, repeatable=False)

    def report_tournament(
        self, tournament_id: str, reason: str = "", *, invite_code: str = ""
    ) -> None:
        """Bring its name or description to the operator's notice."""
        route = path("tournaments", tournament_id, "report")
        body = {"reason": reason, "invite_code": invite_code}
        self._api.send("POST", route, body=body, repeatable=True)

    def start_tournament(self, tournament_id: str) -> TournamentView:
        return self._api.act(TournamentView, path("tournaments", tournament_id, "start"))

    def cancel_tournament(self, tournament_id: str) -> TournamentView:
        return self._api.act(TournamentView, path("tournaments", tournament_id, "cancel"))

    def add_tournament_bot(self, tournament_id: str, level: str = "normal") -> TournamentView:
        route = path("tournaments", tournament_id, "bots")
        return self._api.act(TournamentView, route, level=level)

    def remove_entrant(self, tournament_id: str, player_id: str) -> TournamentView:
        route = path("tournaments", tournament_id, "entrants", player_id)
        return self._api.ask(TournamentView, "DELETE", route, repeatable=False)

    def invite_to_tournament(self, tournament_id: str, usernames: Names) -> InvitationsSent:
        route, body = path("tournaments", tournament_id, "invitations"), {"usernames": usernames}
        return self._api.ask(InvitationsSent, "POST", route, body=body, repeatable=True)

    def withdraw_tournament_invitation(self, tournament_id: str, player_id: str) -> TournamentView:
        route = path("tournaments", tournament_id, "invitations", player_id)
        return self._api.ask(TournamentView, "DELETE", route, repeatable=False)

    def tournament_invitations(self, tournament_id: str) -> Items[TournamentInvitation]:
        route = path("tournaments", tournament_id, "invitations")
        return self._api.each(TournamentInvitation, route)

    def tournament_rounds(
        self,
        tournament_id: str,
        *,
        number: int | None = None,
        from_table: int | None = None,
        to_table: int | None = None,
        invite_code: str | None = None,
    ) -> Items[TournamentRound]:
        route = path("tournaments", tournament_id, "rounds")
        query = {"number": number, "from_table": from_table, "to_table": to_table}
        return self._api.each(TournamentRound, route, invite_code=invite_code, **query)

    def standings(
        self,
        tournament_id: str,
        *,
        from_rank: int | None = None,
        search: str | None = None,
        with_player: str | None = None,
        invite_code: str | None = None,
    ) -> Items[StandingsRow]:
        """List the standings, best first."""
        route = path("tournaments", tournament_id, "standings")
        query = {"from_rank": from_rank, "search": search, "with_player": with_player}
        return self._api.each(StandingsRow, route, invite_code=invite_code, **query)

    def standings_csv(self, tournament_id: str, *, invite_code: str | None = None) -> bytes:
        """Return the standings as a file for a spreadsheet."""
        route = path("tournaments", tournament_id, "standings.csv")
        return (self._api.send("GET", route, query={"invite_code": invite_code})).content

    def watch_tournament(
        self, tournament_id: str, *, invite_code: str | None = None
    ) -> Items[Update]:
        """Yield each new view of a tournament, and news of entrants and tables, until it ends."""
        return self._updates(path("tournaments", tournament_id, "stream"), invite_code=invite_code)
