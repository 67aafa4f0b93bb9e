"""Erasing a person from their account. The row stays, so that opponents' games still open."""

from django.db import transaction

from notices.models import Look
from players.models import Kind, Player, Rating
from players.services import apps, tokens, totp


def erase(player: Player) -> None:
    close(player)
    erase_belongings(player)


@transaction.atomic
def close(player: Player) -> None:
    """Blank the account. Once this commits, the database refuses any new row for it."""
    # The full lock, which waits for every write that names the player and has not yet committed.
    if Player.objects.select_for_update().get(id=player.id).kind == Kind.DELETED:
        return
    tokens.revoke_all(player=player)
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


def erase_belongings(player: Player) -> None:
    """Delete the account's rows. It is safe to repeat, and commits each step to avoid deadlock."""
    # First, since a rated game that is ending holds it while it writes the rating's change.
    Rating.objects.filter(player=player).delete()
    tokens.revoke_all(player=player)
    apps.remove_all(player=player)
    for rows in (
        player.app_sign_ins,
        player.former_names,
        player.rating_changes,
        player.deliveries,
        player.webhooks,
        player.push_subscriptions,
        Look.objects.filter(player_id=player.id),
        player.blocks,
        player.blocked_by,
    ):
        rows.all().delete()
    totp.erase(player)
    player.groups.clear()
    player.user_permissions.clear()
