"""Adds the coach's jobs and hooks to the server when it starts."""

from django.apps import AppConfig


class CoachConfig(AppConfig):
    name = "coach"
