"""What follows a game's end. `settings.AFTER_GAME_ENDS` lists it, in order."""

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string

from games import store
from games.models import Game
from games.store import Table


@transaction.atomic
def save_ending(table: Table) -> bool:
    """Each step may write rows and change the table. False if another writer won."""
    game = table.game
    as_read = Game.objects.filter(id=game.id, revision=game.revision)
    # Locked first, so that the steps run only for the writer whose ending will be saved.
    if not (table.is_new or as_read.select_for_update(no_key=True).exists()):
        return False
    for path in settings.AFTER_GAME_ENDS:
        import_string(path)(table)
    return store.save(table)
