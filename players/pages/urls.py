"""Account pages, under /account/."""

from django.urls import re_path

from players.pages import apps, device, email, language, reconciling, session

urlpatterns = [
    re_path(r"^sign-in/?$", session.SignIn.as_view()),
    re_path(r"^sign-out/?$", session.SignOut.as_view()),
    re_path(r"^session/?$", reconciling.Reconcile.as_view()),
    re_path(r"^register/?$", session.Register.as_view()),
    re_path(r"^keep/?$", session.KeepGuest.as_view()),
    re_path(r"^apps/?$", apps.Apps.as_view()),
    re_path(r"^device/?$", device.Device.as_view()),
    re_path(r"^language/?$", language.Switch.as_view()),
    re_path(r"^confirm/?$", email.Confirm.as_view()),
    re_path(r"^unsubscribe/?$", email.Unsubscribe.as_view()),
    re_path(r"^reset/?$", email.AskForReset.as_view()),
    re_path(r"^password/?$", email.ChoosePassword.as_view()),
]
