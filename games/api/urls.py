"""Game routes, under /api/v1. Moves come first, since routes are tried in order."""

from django.urls import path

from games.api import away, games, history, moves, rules, seats, streams

urlpatterns = [
    path("games/<id:game_id>/moves", moves.Moves.as_view()),
    path("games/<id:game_id>", games.OneGame.as_view()),
    path("games", games.Games.as_view()),
    path("games/<id:game_id>/join", seats.Join.as_view()),
    path("games/<id:game_id>/entropy", seats.SeatEntropy.as_view()),
    path("games/<id:game_id>/bots", seats.Bots.as_view()),
    path("games/<id:game_id>/start", seats.Start.as_view()),
    path("games/<id:game_id>/leave", seats.Leave.as_view()),
    path("games/<id:game_id>/seats/<int:seat>", seats.OneSeat.as_view()),
    path("games/<id:game_id>/events", history.Events.as_view()),
    path("games/<id:game_id>/rounds", history.Rounds.as_view()),
    path("games/<id:game_id>/export", history.Export.as_view()),
    path("games/<id:game_id>/standing-order", away.StandingOrder.as_view()),
    path("games/<id:game_id>/stream", streams.GameStream.as_view()),
    path("me/stream", streams.MyStream.as_view()),
    path("me/vacation", away.MyVacation.as_view()),
    path("me/games", games.MyGames.as_view()),
    path("rules", rules.Rules.as_view()),
]
