"""Club and season routes, under /api/v1."""

from django.urls import path

from clubs.api import clubs, members, play, season_results, seasons

CLUB = "clubs/<id:club_id>"
SEASON = "seasons/<id:season_id>"

urlpatterns = [
    path("clubs", clubs.Clubs.as_view()),
    path("me/clubs", clubs.MyClubs.as_view()),
    path(CLUB, clubs.OneClub.as_view()),
    path(f"{CLUB}/invite-code", clubs.ClubCode.as_view()),
    path(f"{CLUB}/report", clubs.ReportClub.as_view()),
    path(f"{CLUB}/join", members.JoinClub.as_view()),
    path(f"{CLUB}/leave", members.LeaveClub.as_view()),
    path(f"{CLUB}/members", members.ClubMembers.as_view()),
    path(f"{CLUB}/members/<id:player_id>", members.OneClubMember.as_view()),
    path(f"{CLUB}/invitations", members.ClubInvitations.as_view()),
    path(f"{CLUB}/invitations/<id:player_id>", members.OneClubInvitation.as_view()),
    path(f"{CLUB}/requests", members.ClubRequests.as_view()),
    path(f"{CLUB}/requests/<id:player_id>", members.OneClubRequest.as_view()),
    path(f"{CLUB}/bars", members.ClubBars.as_view()),
    path(f"{CLUB}/bars/<id:player_id>", members.OneClubBar.as_view()),
    path(f"{CLUB}/games", play.ClubGames.as_view()),
    path(f"{CLUB}/tournaments", play.ClubTournaments.as_view()),
    path(f"{CLUB}/winners", play.ClubWinners.as_view()),
    path(f"{CLUB}/seasons", seasons.ClubSeasons.as_view()),
    path(f"{CLUB}/calendar.ics", season_results.ClubCalendar.as_view()),
    path(SEASON, seasons.OneSeason.as_view()),
    path(f"{SEASON}/stream", seasons.SeasonStream.as_view()),
    path(f"{SEASON}/end", seasons.EndSeason.as_view()),
    path(f"{SEASON}/resume", seasons.ResumeSeason.as_view()),
    path(f"{SEASON}/events", seasons.Evenings.as_view()),
    path(f"{SEASON}/events/<int:number>", seasons.OneEvening.as_view()),
    path(f"{SEASON}/standings", season_results.SeasonStandings.as_view()),
    path(f"{SEASON}/standings.csv", season_results.SeasonStandingsFile.as_view()),
    path(f"{SEASON}/calendar.ics", season_results.SeasonCalendar.as_view()),
]
