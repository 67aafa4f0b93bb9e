"""Two weeks of sample play, run through the real services against a clock that is wound back."""

import heapq
import itertools
import math
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from random import Random
from unittest.mock import patch
from uuid import UUID

from django.utils import timezone

from dashboard.sample_data import tournaments
from games.bots.levels import LEVELS, speak
from games.engine.rules import PRESETS
from games.engine.views import seat_view, turn_view
from games.models import Status, Visibility
from games.selectors import access
from games.services import bots, deadlines, moves, tables, talk
from games.services.changes import change, commit
from games.store import Table
from liarsdice_server import timekeeping
from players.models import Player
from players.services import tokens
from tournaments.models import Tournament
from tournaments.services import sweep

SPAN = timedelta(days=14)
FOUNDERS = 8
BOT_LEVELS = ("easy", "normal")
ANIMALS = ("otter", "heron", "lynx", "gecko", "bison", "raven", "koala", "moose", "tapir", "wren")
REMARKS = ("Good luck!", "No way there are that many.", "Bold.", "I never bluff.", "Nice call.")
# A clock, and the seconds that its players usually take.
QUICK, SLOW = (120, 20), (86400, 3 * 3600)
SLOW_SHARE, BOT_SHARE, MISS_SHARE, TALK_SHARE, RATED_SHARE = 0.3, 0.2, 0.03, 0.02, 0.5


class Fortnight:
    def __init__(self, games: int, progress: Callable[[int], None]) -> None:
        self._games, self._progress = games, progress
        self._random = Random(0)
        self._end = timekeeping.now()
        self._now = self._end - SPAN
        self._agenda: list[tuple[datetime, int, Callable[[], object]]] = []
        self._order, self._dealt = itertools.count(), itertools.count(1)
        self.players: list[Player] = []

    def play(self) -> None:
        """Play the two weeks. Games that are unfinished at the present stay live."""
        for level in BOT_LEVELS:
            roster = [bot.id for bot in bots.roster(level)]
            Player.objects.filter(id__in=roster).update(created_at=self._now)
        for _ in range(FOUNDERS):
            self._register()
        for _ in range(self._games // 3):
            self._at(self._busy_moment(), self._register)
        for _ in range(self._games - 2):
            self._at(self._busy_moment(), self._deal)
        self._at(self._end - timedelta(minutes=10), partial(self._deal, slow=True))
        self._at(self._end - timedelta(minutes=5), partial(self._deal, slow=True, empty_seats=1))
        for sample in tournaments.samples(quick=QUICK[0], slow=SLOW[0]):
            self._at(self._end - sample.made_ago, partial(self._hold, sample))
        # The services take the time from here and nowhere else.
        with patch.object(timezone, "now", lambda: self._now):
            while self._agenda:
                self._now, _, step = heapq.heappop(self._agenda)
                step()

    def _at(self, moment: datetime, step: Callable[[], object]) -> None:
        if moment <= self._end:
            heapq.heappush(self._agenda, (moment, next(self._order), step))

    def _busy_moment(self) -> datetime:
        """Pick a moment, favouring evenings and recent days."""
        while True:
            moment = self._end - SPAN * math.pow(self._random.random(), 1.5)
            if self._random.random() < 0.6 + 0.4 * math.cos((moment.hour - 19) * math.pi / 12):
                return moment

    def _register(self) -> None:
        lap, place = divmod(len(self.players), len(ANIMALS))
        name = f"sample_{ANIMALS[place]}{lap + 1 if lap else ''}"
        player = Player.objects.create_user(name, created_at=self._now)
        token, _ = tokens.issue(player=player, name="Sample client")
        player.tokens.filter(id=token.id).update(created_at=self._now)
        self.players.append(player)

    def _deal(self, *, slow: bool = False, empty_seats: int = 0) -> None:
        chance = self._random
        seated = chance.sample(self.players, chance.choice((2, 2, 2, 2, 3, 3, 4)))
        with_bot = chance.random() < BOT_SHARE
        if with_bot:
            seated[-1] = bots.roster(chance.choice(BOT_LEVELS))[0]
        clock, _ = SLOW if slow or chance.random() < SLOW_SHARE else QUICK
        setup = tables.Setup(
            max_seats=len(seated) + empty_seats,
            visibility=chance.choice(Visibility.values),
            rules=chance.choice(list(PRESETS.values())).rules,
            turn_seconds=clock,
            rated=chance.random() < RATED_SHARE,
        )
        table = tables.new_table(seated[0], setup)
        commit(table)
        for player in seated[1:]:
            table = change(table.game.id, partial(tables.sit, player=player))
        self._plan_turn(table)
        self._progress(next(self._dealt))

    def _hold(self, sample: tournaments.Sample) -> None:
        entrants = self._random.sample(self.players, FOUNDERS)
        self._carry_on(tournaments.hold(sample, entrants[0], entrants), played=0)

    def _carry_on(self, tournament_id: UUID, *, played: int) -> None:
        """Advance a tournament as the sweep would, and plan the games of rounds after `played`."""
        sweep.advance_now(tournament_id)
        tournament = Tournament.objects.get(id=tournament_id)
        for game_id in tournament.pairings.filter(round__gt=played).values_list("game", flat=True):
            self._plan_turn(access.find(game_id))
        if tournament.round and not tournament.over:
            again = partial(self._carry_on, tournament_id, played=tournament.round)
            self._at(self._now + timedelta(seconds=tournament.clock["turn_seconds"]), again)

    def _plan_turn(self, table: Table) -> None:
        game, chance = table.game, self._random
        if game.status != Status.ACTIVE:
            return
        assert game.deadline is not None
        if table.bot_to_move:
            self._at(self._now + timedelta(seconds=1), partial(self._step, game.id, bots.take_turn))
        elif chance.random() < MISS_SHARE:
            self._at(game.deadline, partial(self._step, game.id, deadlines.miss_turn))
        else:
            usual = dict((QUICK, SLOW))[game.turn_seconds]
            thought = min(1 + chance.expovariate(1 / usual), game.turn_seconds - 1)
            self._at(self._now + timedelta(seconds=thought), partial(self._move, game.id))

    def _step(self, game_id: UUID, act: Callable[[Table], None]) -> None:
        self._plan_turn(change(game_id, act))

    def _move(self, game_id: UUID) -> None:
        table, chance = access.find(game_id), self._random
        player = table.seat_to_move.player
        if chance.random() < TALK_SHARE:
            talk.say(game_id=game_id, player=player, text=chance.choice(REMARKS))
        level, state = chance.choice(BOT_LEVELS), table.state
        move = LEVELS[level](turn_view(state), chance)
        for seat in table.seats:
            if seat.player != player and (
                said := speak(level, seat_view(state, seat.number), chance)
            ):
                player, move = seat.player, said
                break
        play = partial(moves.play, player=player, move=move, turn=state.turn)
        self._plan_turn(change(game_id, play))
