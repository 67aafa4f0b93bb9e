"""What no replay can confirm must still agree with itself, where a file says it twice."""

from games.verify.claims import Claim
from games.verify.faults import quoted

TIMES = {
    "game_created": "created_at",
    "game_started": "started_at",
    "game_finished": "ended_at",
    "game_cancelled": "ended_at",
}


def check_copies(export: Claim) -> None:
    for event in export["events"].items():
        if name := TIMES.get(event["type"].text()):
            stated, logged = export[name], event["at"]
            if stated.moment() != logged.moment():
                raise stated.wrong(f"{logged.path} is {quoted(logged.value)}")
    for seat in export["seats"].items():
        kind, level = seat["player"]["kind"], seat["bot_level"]
        if (kind.text() == "bot") != (level.value is not None):
            raise kind.wrong(f"{level.path} is {quoted(level.value)}")
