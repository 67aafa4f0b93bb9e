"""What the OAuth library does not keep about an app's sign-in."""

from django.db import models

from players.models.accounts import Player


class AppSignIn(models.Model):
    # Shared by all the refresh tokens that follow from one code.
    token_family = models.UUIDField(primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="app_sign_ins")
    code_digest = models.CharField(max_length=64, db_index=True, help_text="Blank if not known.")
    scopes = models.CharField(max_length=100, help_text="All that the player granted.")
