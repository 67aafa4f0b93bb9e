"""Account routes, under /api/v1."""

from django.urls import path

from players.api import accounts, tokens

urlpatterns = [
    path("players", accounts.Players.as_view()),
    path("tokens", tokens.Tokens.as_view()),
    path("tokens/<id:token_id>", tokens.OneToken.as_view()),
    path("me", accounts.Me.as_view()),
    path("me/stream-tickets", tokens.StreamTickets.as_view()),
    path("me/password", accounts.MyPassword.as_view()),
]
