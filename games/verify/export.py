"""`verify(export)`: the whole check of a parsed export."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import cast

from games.engine import play
from games.engine.dice import Dealer, commitment_to, salt_from
from games.engine.events import Outcome
from games.engine.record import FORMAT, FORMAT_VERSION, RoundRecord, round_record, round_view
from games.engine.rules import (
    MAX_SEATS,
    MIN_SEATS,
    OPTIONS,
    RULES_VERSION,
    BadRules,
    Rules,
    resolve,
)
from games.engine.state import Seat
from games.verify.claims import Claim
from games.verify.copies import check_copies
from games.verify.faults import Unreadable, Wrong, quoted
from games.verify.fitting import changes_to_try
from games.verify.log import Log
from games.verify.replay import Played, replay
from games.verify.rules import claimed_rules
from games.verify.seating import Sitter, seat_players
from games.verify.time_called import check_time_called


@dataclass(frozen=True, slots=True)
class Verified:
    """What a sound export says.

    `names` are the file's own word: quote them before printing. So are `rules`, except where
    `values_that_fit` leaves an option only one value.
    """

    commitment: str
    rules: Rules
    names: list[str]
    entropies: list[str]
    rounds: int
    moves: int
    winner: int | None


def verify(
    parsed: object, *, commitment: str | None = None, entropies: Iterable[str] = ()
) -> Verified:
    """Raise a Fault for the first thing wrong. The options are what a player noted, in hex."""
    export = _recognise(parsed)
    seed = _seed(export["fairness"], commitment)
    rules, log = claimed_rules(export), _log_of(export)
    max_seats = export["max_seats"].within(MIN_SEATS, MAX_SEATS)
    sitters = seat_players(log, commitment=commitment_to(seed), max_seats=max_seats, seed=seed)
    mixed = [sitter.entropy for sitter in sitters]
    export["fairness"]["entropy"].must_be(mixed, "the events give")
    for noted in entropies:
        if noted not in mixed:
            raise Wrong(f"No seat has the entropy that you noted, {quoted(noted)}.")
    export["seats"].must_be(_seated(sitters), "the events give")

    if log.peek()["type"].text() == "game_cancelled":
        log.take()
        seats: Sequence[Seat] = [Seat(rules.dice, lives=rules.lives or None)] * len(sitters)
        rounds, moves, winner = [], 0, None
    else:
        steps = _replay(export, log, rules, Dealer(seed, salt_from(mixed)))
        seats, winner = steps[-1].after.seats, steps[-1].after.winner
        rounds, moves = list(_rounds(steps)), len(steps)
    log.must_end()
    export.must_be(
        {
            "rounds": rounds,
            "seats": [
                {"dice_count": seat.dice_count, "missed": seat.missed, "place": seat.place}
                for seat in seats
            ],
            "winner": winner,
            "status": "cancelled" if winner is None else "finished",
        }
    )
    _check_newer_fields(export["seats"], seats)
    check_copies(export)
    names = [seat["player"]["username"].text() for seat in export["seats"].items()]
    return Verified(commitment_to(seed), rules, names, mixed, len(rounds), moves, winner)


def values_that_fit(parsed: object, game: Verified) -> dict[str, set[int | str]]:
    """Return each option's values under which a verified game would have left the same log.

    Tied options are tried together, since one false option could make another look necessary.
    """
    if not game.rounds:
        return {name: set(option.values) for name, option in OPTIONS.items()}
    export, claimed = Claim(parsed), {name: getattr(game.rules, name) for name in OPTIONS}
    dealer = Dealer(bytes.fromhex(export["fairness"]["seed"].digest()), salt_from(game.entropies))
    log = _log_of(export)
    seat_players(log, commitment=game.commitment, max_seats=MAX_SEATS)
    fitting = {name: {value} for name, value in claimed.items()}
    for options in changes_to_try():
        if all(value in fitting[name] for name, value in options.items()):
            continue
        try:
            _replay(export, log.copy(), resolve("classic", **claimed | options), dealer)
        except (BadRules, Wrong):
            continue
        for name, value in options.items():
            fitting[name].add(value)
    return fitting


def _recognise(parsed: object) -> Claim:
    if isinstance(parsed, list) and parsed:
        raise Unreadable(
            "This is a list, not an exported game. Give each export one line: jq -c '.[]'"
        )
    if not isinstance(parsed, dict) or parsed.get("format") != FORMAT:
        raise Unreadable(
            "This is not an exported game. Save GET /api/v1/games/{id}/export once a game is over."
        )
    export = Claim(parsed)
    for name, newest in (("format_version", FORMAT_VERSION), ("rules_version", RULES_VERSION)):
        if export[name].whole() > newest:
            raise Unreadable(
                f"The export has {name} {quoted(export[name].value)}, and this program reads up to"
                f" {newest}. Upgrade liarsdice-server to check it."
            )
        export[name].within(1, newest)
    return export


def _log_of(export: Claim) -> Log:
    events = export["events"].items()
    for seq, event in enumerate(events, start=1):
        event["seq"].must_be(seq, "a log with no gaps has")
    export["version"].must_be(len(events), "the number of events is")
    return Log(events)


def _seed(fairness: Claim, noted: str | None) -> bytes:
    seed = bytes.fromhex(fairness["seed"].digest())
    fairness["commitment"].must_be(commitment_to(seed), "the seed hashes to")
    if noted is not None:
        fairness["commitment"].must_be(noted, "you noted")
    return seed


def _seated(sitters: Sequence[Sitter]) -> list[dict[str, object]]:
    return [{"seat": n, "player": {"id": sitter.player_id}} for n, sitter in enumerate(sitters)]


def _check_newer_fields(claimed: Claim, seats: Sequence[Seat]) -> None:
    """An older export has neither of these. No dice stay shown once the game is over."""
    for claim, seat in zip(claimed.items(), seats, strict=True):
        if claim.has("lives") or seat.lives is not None:
            claim["lives"].must_be(seat.lives)
        if claim.has("shown"):
            claim["shown"].must_be([])


def _limit_ms(clock: Claim) -> int | None:
    if clock.has("game_seconds") and clock["game_seconds"].value is not None:
        return clock["game_seconds"].within(1, 2**53) * 1000
    return None


def _replay(export: Claim, log: Log, rules: Rules, dealer: Dealer) -> list[Played]:
    bots = [seat["player"]["kind"].text() == "bot" for seat in export["seats"].items()]
    if len(bots) < MIN_SEATS:
        raise log.peek()["type"].wrong(f"fewer than {MIN_SEATS} players were seated")
    max_missed = export["clock"]["max_missed"]
    if max_missed.whole() < 1:
        raise max_missed.wrong("it must be at least 1")
    state, events = play.start(
        rules=rules,
        max_missed=max_missed.whole(),
        dealer=dealer,
        bots=bots,
        rules_version=export["rules_version"].whole(),
    )
    log.must_go_on_with(events)
    steps = list(replay(state, log, limit_ms=_limit_ms(export["clock"])))
    check_time_called(export, steps)
    return steps


def _rounds(steps: Iterable[Played]) -> Iterator[RoundRecord]:
    for step in steps:
        ended, wild = step.before.round, step.before.ones_wild
        for event in step.events:
            if event.type == "round_ended":
                rules, dice = step.before.rules, ended.dice_in_play
                view = round_view(ended, rules, dice_in_play=dice, ones_wild=wild)
                yield round_record(view, cast(Outcome, event.data))
