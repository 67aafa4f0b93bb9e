"""Hints, and what a review is made from."""

from collections.abc import Iterator
from itertools import islice

from games.engine import play
from games.engine.events import SHAPES
from games.engine.rules import Rules
from games.engine.views import turn_view
from games.models import Game, Status
from games.review import hints
from games.review.shapes import Hint
from games.review.turns import EndedRound, rounds_of
from games.selectors import access
from games.store import Table, translation
from games.verify.claims import Claim
from games.verify.log import Log
from games.verify.replay import replay
from languages.messages import Message, because
from liarsdice_server.problems import Problem
from players.models import Kind, Player

NO_HINTS_IN_TOURNAMENT = because(
    "no_hints_in_tournament", "There are no hints in a tournament, even at a table of bots."
)
HINTS_ONLY_AGAINST_BOTS = because(
    "hints_only_against_bots", "Hints are only for a game in which every other seat is a bot."
)


def refusal_to_hint(table: Table) -> Message | None:
    """Say why this table gets no hints, or return None. People who are out still count."""
    if table.game.tournament:
        return NO_HINTS_IN_TOURNAMENT
    if sum(seat.player.kind != Kind.BOT for seat in table.seats) > 1:
        return HINTS_ONLY_AGAINST_BOTS
    return None


def hint(table: Table, player: Player) -> Hint:
    game, seat = table.game, access.require_seat(table, player)
    if refusal := refusal_to_hint(table):
        raise Problem("forbidden", refusal)
    if game.status != Status.ACTIVE:
        raise Problem(
            "game_not_active",
            because(
                "hint_outside_play", "A hint is for a game in play. An ended one has a review."
            ),
        )
    if game.turn_seat != seat.number:
        raise Problem(
            "not_your_turn",
            because(
                "hint_out_of_turn",
                "Seat {seat} is to move. Ask on your own turn.",
                seat=game.turn_seat,
            ),
        )
    return hints.hint(turn_view(table.state), game.turn_number)


def ended_rounds(game: Game, *, after: int = 0) -> Iterator[EndedRound]:
    """Replay a game that is over from its seed and its log, and yield its later rounds."""
    if not game.round_number:
        return
    seats = list(game.seats.select_related("player").order_by("number"))
    state, opening = play.start(
        rules=Rules(**game.rules),
        max_missed=game.max_missed,
        dealer=translation.dealer_of(game, seats),
        bots=[seat.player.kind == Kind.BOT for seat in seats],
        rules_version=game.rules_version,
    )
    events = game.events.filter(type__in=SHAPES).order_by("seq").values("type", "data")
    log = Log(Claim(list(events), "events").items())
    log.must_go_on_with(opening)
    limit_ms = game.game_seconds and game.game_seconds * 1000
    yield from islice(rounds_of(replay(state, log, limit_ms=limit_ms)), after, None)
