"""OAuth routes, at the server's root."""

from django.urls import re_path

from players.api import oauth
from players.pages import consent

urlpatterns = [
    re_path(r"^oauth/authorize/?$", consent.Consent.as_view()),
    re_path(r"^oauth/token/?$", oauth.TokenExchange.as_view()),
    re_path(r"^oauth/device/?$", oauth.DeviceAuthorization.as_view()),
    re_path(r"^oauth/revoke/?$", oauth.Revocation.as_view()),
    re_path(r"^\.well-known/oauth-authorization-server/?$", oauth.Metadata.as_view()),
]
