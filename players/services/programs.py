"""Declaring that a program plays an account, which cannot be taken back."""

from languages.messages import because
from liarsdice_server.hooks import Hook
from liarsdice_server.problems import Problem
from players.models import Player, Rating

# Each function may refuse by raising a Problem.
before_becoming_program: Hook[[Player], None] = Hook()


def set_automated(player: Player, automated: bool) -> None:
    """Mark a locked player as a program. A table that bars programs takes the same lock."""
    if automated == player.automated:
        return
    if not automated:
        raise Problem(
            "forbidden",
            because(
                "program_for_good", "A program's account stays one. Register another to play on."
            ),
        )
    before_becoming_program.call_all(player)
    player.automated = True
    player.save(update_fields=["automated"])
    # A place among the established programs is earned against programs.
    Rating.objects.filter(player=player).update(established=False)
