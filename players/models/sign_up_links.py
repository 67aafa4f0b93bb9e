"""Invitations to the server itself."""

from uuid import uuid4

from django.db import models
from django.db.models import F, Q

from liarsdice_server import timekeeping


class SignUpLink(models.Model):
    """An invitation link. Its code is stored hashed, and who used it is not recorded."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    label = models.CharField(max_length=100)
    uses = models.PositiveIntegerField(default=0)
    max_uses = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timekeeping.now)
    expires_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = "invitation link"
        default_permissions = ("view",)
        constraints = [
            models.CheckConstraint(name="link_not_overused", condition=Q(uses__lte=F("max_uses")))
        ]

    @property
    def status(self) -> str:
        if self.revoked_at:
            return "revoked"
        if self.uses >= self.max_uses:
            return "used up"
        return "expired" if self.expires_at <= timekeeping.now() else "open"
