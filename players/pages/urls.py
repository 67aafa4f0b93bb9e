"""Account pages, under /account/."""

from django.urls import re_path

from players.pages import email

urlpatterns = [
    re_path(r"^confirm/?$", email.Confirm.as_view()),
    re_path(r"^unsubscribe/?$", email.Unsubscribe.as_view()),
    re_path(r"^reset/?$", email.AskForReset.as_view()),
    re_path(r"^password/?$", email.ChoosePassword.as_view()),
]
