"""The dashboard's lists and their rows' pages. Importing a module registers its pages."""

from dashboard.pages import (
    audit,
    clubs,
    games,
    players,
    queues,
    seasons,
    service_apps,
    sign_up_links,
    tournaments,
)

__all__ = [
    "audit",
    "clubs",
    "games",
    "players",
    "queues",
    "seasons",
    "service_apps",
    "sign_up_links",
    "tournaments",
]
