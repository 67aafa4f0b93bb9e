"""Erasing a person from their account. The row stays, so that opponents' games still open."""

from django.db import transaction

from players.models import Kind, Player, Rating
from players.services import apps, tokens, totp


@transaction.atomic
def erase(player: Player) -> None:
    # Before the player's row, which is the order in which a rated game's end locks them.
    Rating.objects.filter(player=player).delete()
    tokens.revoke_all(player=player)
    apps.remove_all(player=player)
    for rows in (
        player.rating_changes,
        player.deliveries,
        player.webhooks,
        player.blocks,
        player.blocked_by,
    ):
        rows.all().delete()
    totp.erase(player)
    player.groups.clear()
    player.user_permissions.clear()
    # A fresh instance puts every other column, those added later too, back to its default.
    blank = Player(
        id=player.id,
        username=f"deleted {player.id.hex}",
        kind=Kind.DELETED,
        is_active=False,
        created_at=player.created_at,
    )
    blank.set_unusable_password()
    blank.save(force_update=True)
