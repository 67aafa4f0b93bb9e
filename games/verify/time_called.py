"""Holds a called time, and the clock used that breaks its ties, to the log's own times."""

from collections.abc import Sequence

from games.verify.claims import Claim
from games.verify.replay import Played

# Quiet hours stop a clock only in turns at least this long.
QUIET_TURN_SECONDS = 3600
SLACK_MS = 2


def check_time_called(export: Claim, steps: Sequence[Played]) -> None:
    by_type = {event["type"].text(): event for event in export["events"].items()}
    last = steps[-1].logged[0]
    if last["type"].text() != "round_ended" or last["data"]["ended_by"].text() != "time":
        return
    called = by_type.get("time_called", last)
    clock, began = export["clock"], by_type["game_started"]["at"].moment()
    if (called["at"].moment() - began).total_seconds() < clock["game_seconds"].whole():
        raise called["at"].wrong("the game's time was not yet up")
    if called is last:
        # The game was cancelled, so no clock decided anything.
        return

    claimed = called["data"]["clock_used_ms"].items()
    elapsed = [0.0] * len(claimed)
    for step in steps:
        seat, ending = step.before.to_move, step.logged[0]
        assert seat is not None
        elapsed[seat] += (ending["at"].moment() - began).total_seconds() * 1000
        began = ending["at"].moment()
    quiet = clock["quiet_hours"].value and clock["turn_seconds"].whole() >= QUIET_TURN_SECONDS
    # The log does not say for how long a clock stood still, only that it may have.
    may_have_stopped = quiet or by_type.keys() & {"clock_paused", "deadline_extended"}
    for used, most in zip(claimed, elapsed, strict=True):
        if not (0 if may_have_stopped else most - SLACK_MS) <= used.whole() <= most + SLACK_MS:
            raise used.wrong(f"that seat's turns lasted {round(most)} ms")
