"""`liarsdice demo`: fill an empty database with sample games."""

import math
from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import transaction

from dashboard.sample_data import clubs, troubles
from dashboard.sample_data.fortnight import Fortnight
from games.models import ActivePlayer, Activity, Game, Heartbeat
from games.services.activity import update_totals
from liarsdice_server import timekeeping
from liarsdice_server.db.connections import DATABASE_AWAY, in_bulk
from liarsdice_server.problems import Problem

FEWEST_GAMES = 3
STILL_RUNNING = timedelta(seconds=5)


class Command(BaseCommand):
    help = "Fill a database that has no games with two weeks of sample play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", type=int, default=200, help="default: %(default)s")

    def handle(self, *args: Any, games: int, **options: Any) -> None:
        if games < FEWEST_GAMES:
            raise CommandError(f"--games must be at least {FEWEST_GAMES}.")
        try:
            call_command("migrate", interactive=False, verbosity=0)
        except DATABASE_AWAY as error:
            raise CommandError(f"The database cannot be used: {error}") from error
        if Game.objects.exists():
            raise CommandError(
                "This database already has games. Point LIARSDICE_DATA_DIR or DATABASE_URL"
                " at an empty one."
            )
        alive = Heartbeat.objects.filter(at__gt=timekeeping.now() - STILL_RUNNING)
        if alive.exclude(name__startswith=Heartbeat.LOSS).exists():
            raise CommandError("A server is using this database. Stop it, then try again.")
        # Two weeks of table talk in a few seconds would meet the limits.
        settings.RATE_LIMITS = False
        try:
            with in_bulk():
                self._fill(games)
        except Problem as problem:
            raise CommandError(f"The sample players could not be made: {problem}") from None
        self.stdout.write(
            "Nobody can sign in as a sample player. To look around, run"
            " `liarsdice createsuperuser` and `liarsdice serve`, and open /admin/."
        )

    @transaction.atomic
    def _fill(self, games: int) -> None:
        def progress(dealt: int) -> None:
            if dealt % math.ceil(games / 10) == 0 or dealt == games:
                self.stdout.write(f"Dealt {dealt} of {games} games")
                self.stdout.flush()

        fortnight = Fortnight(games, progress)
        fortnight.play()
        clubs.found(fortnight.players)
        troubles.report_messages()
        troubles.fail_a_delivery(fortnight.players[0])
        # An earlier server may have counted these two weeks as empty.
        Activity.objects.all().delete()
        ActivePlayer.objects.all().delete()
        update_totals(seconds=math.inf)
