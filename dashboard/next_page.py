"""Where to send an operator once a page is done with."""

from django.http import HttpRequest
from django.urls import reverse

from players.pages.session import MAX_NEXT_LENGTH


def next_page(request: HttpRequest) -> str:
    """Return the path in `?next=` if it is a page of the admin, or else the admin's home."""
    home, path = reverse("admin:index"), request.GET.get("next", "")
    plain = path.startswith(home) and path.isprintable() and len(path) <= MAX_NEXT_LENGTH
    return path if plain else home
