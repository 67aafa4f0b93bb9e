"""Season routes, under /api/v1."""

from django.urls import path

from clubs.api import season_results, seasons

ONE = "seasons/<id:season_id>"

urlpatterns = [
    path("clubs/<id:club_id>/seasons", seasons.ClubSeasons.as_view()),
    path("clubs/<id:club_id>/calendar.ics", season_results.ClubCalendar.as_view()),
    path(ONE, seasons.OneSeason.as_view()),
    path(f"{ONE}/stream", seasons.SeasonStream.as_view()),
    path(f"{ONE}/end", seasons.EndSeason.as_view()),
    path(f"{ONE}/resume", seasons.ResumeSeason.as_view()),
    path(f"{ONE}/events", seasons.Evenings.as_view()),
    path(f"{ONE}/events/<int:number>", seasons.OneEvening.as_view()),
    path(f"{ONE}/standings", season_results.SeasonStandings.as_view()),
    path(f"{ONE}/standings.csv", season_results.SeasonStandingsFile.as_view()),
    path(f"{ONE}/calendar.ics", season_results.SeasonCalendar.as_view()),
]
