"""Adds the games' jobs, notices and hooks to the server when it starts."""

from django.apps import AppConfig
from django.db.models.signals import post_save


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games import notices, tasks
        from games.notices import turns
        from games.services import outages
        from games.services.programs import prepare_for_program
        from games.store import copies
        from liarsdice_server.news import wakeups
        from liarsdice_server.process import background
        from notices import kinds
        from notices.channels import push
        from players.services import programs

        background.JOBS.extend(tasks.JOBS)
        kinds.register(notices.KINDS)
        wakeups.record_loss.add(outages.record_lost_wakeup)
        wakeups.last_loss.add(outages.last_lost_wakeup)
        push.count_waiting_turns.add(turns.count_waiting)
        programs.before_becoming_program.add(prepare_for_program)
        for model in copies.READ_WITH_A_GAME:
            post_save.connect(copies.outdate_games_of, model)
