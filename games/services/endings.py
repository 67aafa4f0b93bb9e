"""Saves a game's ending together with everything that follows from it."""

from django.db import transaction

from games import store
from games.models import Game
from games.services import rating
from games.store import Table
from liarsdice_server.hooks import Hook

record_tournament_result: Hook[[Table], None] = Hook()


def save_ending(table: Table) -> bool:
    """Rate the game, tell its tournament and save it. Return False if the save is refused."""
    if table.game.rated or table.game.tournament:
        return _save_with_results(table)
    return store.save(table)


@transaction.atomic
def _save_with_results(table: Table) -> bool:
    game = table.game
    as_read = Game.objects.filter(id=game.id, revision=game.revision)
    # Locked first, so that the steps run only for the writer whose ending will be saved.
    if not (table.is_new or as_read.select_for_update(no_key=True).exists()):
        return False
    rating.rate_game(table)
    record_tournament_result.call_all(table)
    saved = store.save(table)
    if not saved:
        transaction.set_rollback(True)
    return saved
