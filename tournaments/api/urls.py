"""Tournament routes, under /api/v1."""

from django.urls import path

from tournaments.api import entrants, events, exports, organisers, results

ONE = "tournaments/<id:tournament_id>"

urlpatterns = [
    path("tournaments", events.Tournaments.as_view()),
    path(ONE, events.OneTournament.as_view()),
    path(f"{ONE}/stream", events.TournamentStream.as_view()),
    path(f"{ONE}/start", events.StartTournament.as_view()),
    path(f"{ONE}/cancel", events.CancelTournament.as_view()),
    path(f"{ONE}/report", entrants.ReportTournament.as_view()),
    path(f"{ONE}/join", entrants.JoinTournament.as_view()),
    path(f"{ONE}/withdraw", entrants.Withdraw.as_view()),
    path(f"{ONE}/bots", entrants.TournamentBots.as_view()),
    path(f"{ONE}/invitations", entrants.TournamentInvitations.as_view()),
    path(f"{ONE}/invitations/<id:player_id>", entrants.OneInvitation.as_view()),
    path(f"{ONE}/organisers", organisers.Organisers.as_view()),
    path(f"{ONE}/organisers/<id:player_id>", organisers.OneOrganiser.as_view()),
    path(f"{ONE}/entrants/<id:player_id>", entrants.OneEntrant.as_view()),
    path(f"{ONE}/standings", results.Standings.as_view()),
    path(f"{ONE}/standings.csv", results.StandingsFile.as_view()),
    path(f"{ONE}/rounds", results.Rounds.as_view()),
    path(f"{ONE}/exports", exports.TournamentExports.as_view()),
    path("me/tournaments", events.MyTournaments.as_view()),
    path("players/<id:player_id>/tournaments", results.PlayerTournaments.as_view()),
]
