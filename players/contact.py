"""Whom a player is sent to when the server cannot help them by itself."""

from languages.messages import Worded, t
from liarsdice_server.models import Site


def whom_to_ask(site: Site | None = None) -> Worded:
    """Name the operator, as the value of a sentence. Programs get the contact, or null."""
    if contact := (site or Site.current()).shown_contact:
        return Worded(contact, lambda: t("whoever runs this server ({contact})", contact=contact))
    return Worded(None, lambda: t("whoever runs this server"))
