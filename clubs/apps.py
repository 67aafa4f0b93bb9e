"""Adds the clubs' jobs, notices and hooks to the server when it starts."""

from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"
