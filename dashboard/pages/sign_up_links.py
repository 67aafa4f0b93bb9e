"""Invitation links, and how far each has been used. Their codes are not stored."""

from django.contrib import admin

from dashboard.pages.queues import QueueAdmin
from players.models import SignUpLink


@admin.register(SignUpLink)
class SignUpLinkAdmin(QueueAdmin):
    ordering = ("-created_at",)
    rows_template = "dashboard/sign_up_links.html"
