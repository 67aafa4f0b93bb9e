# Made from _async/clubs.py by `make format`. Edit that file, not this one.
"""Making clubs, joining them and running them."""

from typing import Unpack

from liarsdice_client import wire
from liarsdice_client._sync.connection import Routes
from liarsdice_client._sync.runtime import Items
from liarsdice_client.addresses import path
from liarsdice_client.choices import ClubChange, ClubSettings, Names
from liarsdice_client.models import (
    ClubAdmission,
    ClubMember,
    ClubSummary,
    ClubView,
    ClubWin,
    GameSummary,
    InvitationsSent,
    TournamentSummary,
)


class ClubRoutes(Routes):
    def create_club(self, name: str, **settings: Unpack[ClubSettings]) -> ClubView:
        return self._api.act(ClubView, path("clubs"), name=name, **settings)

    def clubs(self, *, search: str | None = None) -> Items[ClubSummary]:
        """List the public clubs, newest first."""
        return self._api.each(ClubSummary, path("clubs"), search=search)

    def my_clubs(self) -> Items[ClubSummary]:
        """List the clubs that you are in, are invited to or have asked to join."""
        return self._api.each(ClubSummary, path("me", "clubs"))

    def club(self, club_id: str, *, invite_code: str | None = None) -> ClubView:
        return self._api.get(ClubView, path("clubs", club_id), invite_code=invite_code)

    def join_club(self, club_id: str, invite_code: str | None = None) -> ClubView:
        """Join, or ask to if the club wants approval. `you` says which it was."""
        route = path("clubs", club_id, "join")
        return self._api.act(ClubView, route, invite_code=invite_code)

    def leave_club(self, club_id: str, invite_code: str | None = None) -> ClubView:
        """Leave, decline an invitation, or take back your request."""
        route = path("clubs", club_id, "leave")
        return self._api.act(ClubView, route, invite_code=invite_code)

    def report_club(
        self, club_id: str, reason: str | None = None, *, invite_code: str | None = None
    ) -> None:
        body = wire.given(reason=reason, invite_code=invite_code)
        self._api.send("POST", path("clubs", club_id, "report"), body=body, keyed=True)

    def club_members(
        self, club_id: str, *, role: str | None = None, search: str | None = None
    ) -> Items[ClubMember]:
        return self._api.each(
            ClubMember, path("clubs", club_id, "members"), role=role, search=search
        )

    def club_games(self, club_id: str, *, status: str | None = None) -> Items[GameSummary]:
        """List its games. Those that are `waiting` are its open tables."""
        return self._api.each(GameSummary, path("clubs", club_id, "games"), status=status)

    def club_tournaments(
        self, club_id: str, *, status: str | None = None, over: bool | None = None
    ) -> Items[TournamentSummary]:
        route = path("clubs", club_id, "tournaments")
        return self._api.each(TournamentSummary, route, status=status, over=over)

    def club_winners(self, club_id: str) -> Items[ClubWin]:
        return self._api.each(ClubWin, path("clubs", club_id, "winners"))

    def update_club(self, club_id: str, **changes: Unpack[ClubChange]) -> ClubView:
        route = path("clubs", club_id)
        return self._api.ask(ClubView, "PATCH", route, body=changes, repeatable=True)

    def replace_club_code(self, club_id: str) -> ClubView:
        return self._api.act(ClubView, path("clubs", club_id, "invite-code"))

    def close_club(self, club_id: str) -> None:
        self._api.send("DELETE", path("clubs", club_id), repeatable=False)

    def set_club_role(self, club_id: str, player_id: str, role: str = "member") -> ClubView:
        """Change a member's role, or let in somebody who has asked to join."""
        route = path("clubs", club_id, "members", player_id)
        return self._api.ask(ClubView, "PUT", route, body={"role": role})

    def remove_club_member(self, club_id: str, player_id: str) -> ClubView:
        return self._delete_from_club(club_id, "members", player_id)

    def invite_to_club(self, club_id: str, usernames: Names) -> InvitationsSent:
        route, body = path("clubs", club_id, "invitations"), {"usernames": usernames}
        return self._api.ask(InvitationsSent, "POST", route, body=body, repeatable=True)

    def club_invitations(self, club_id: str) -> Items[ClubAdmission]:
        return self._api.each(ClubAdmission, path("clubs", club_id, "invitations"))

    def withdraw_club_invitation(self, club_id: str, player_id: str) -> ClubView:
        return self._delete_from_club(club_id, "invitations", player_id)

    def club_requests(self, club_id: str) -> Items[ClubAdmission]:
        return self._api.each(ClubAdmission, path("clubs", club_id, "requests"))

    def refuse_club_request(self, club_id: str, player_id: str) -> ClubView:
        return self._delete_from_club(club_id, "requests", player_id)

    def club_bars(self, club_id: str) -> Items[ClubAdmission]:
        return self._api.each(ClubAdmission, path("clubs", club_id, "bars"))

    def bar_from_club(self, club_id: str, player_id: str) -> ClubView:
        return self._api.ask(ClubView, "PUT", path("clubs", club_id, "bars", player_id))

    def unbar_from_club(self, club_id: str, player_id: str) -> ClubView:
        return self._delete_from_club(club_id, "bars", player_id)

    def _delete_from_club(self, club_id: str, rows: str, player_id: str) -> ClubView:
        route = path("clubs", club_id, rows, player_id)
        return self._api.ask(ClubView, "DELETE", route, repeatable=False)
