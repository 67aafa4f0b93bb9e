"""Signs of life from the server's own processes."""

from django.db import models


class Heartbeat(models.Model):
    SWEEP = "sweep"

    name = models.CharField(primary_key=True, max_length=16)
    at = models.DateTimeField()
