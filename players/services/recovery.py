"""Giving an account back to its owner, who has lost it or had it stolen."""

from django.db import transaction

from languages.messages import in_english
from liarsdice_server.problems import Problem
from players import links
from players.models import Kind, Player
from players.services import access, apps, email, totp


@transaction.atomic
def recover(*, player: Player) -> str:
    """Remove every way into a locked player's account, and return the owner's one-time link."""
    if player.kind not in (Kind.PERSON, Kind.GUEST):
        raise Problem(
            "forbidden", in_english("This player belongs to a service app, and never signs in.")
        )
    access.end_all(player=player)
    email.change_address(player=player, email="")
    totp.erase(player)
    apps.remove_unused(player=player)
    player.set_unusable_password()
    player.renamed_at = None
    player.save(update_fields=["password", "renamed_at"])
    return links.RECOVERY.url_for(player)
