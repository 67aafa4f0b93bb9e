"""Keeping the language in which a player is written to."""

from players.models import Player


def choose(*, player: Player, language: str | None) -> None:
    """Keep a player's choice. With None, their browser decides again."""
    if language != player.language:
        player.language = language
        player.save(update_fields=["language"])


def note_sign_in(*, player: Player, asked_for: str | None) -> None:
    """Keep the language that a sign-in asked for. A script that names none changes nothing."""
    if asked_for and asked_for != player.browser_language:
        player.browser_language = asked_for
        player.save(update_fields=["browser_language"])
