"""The arena's usual report: how often each seat wins whole games."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from tqdm import tqdm

from games.arena.exports import export_line
from games.arena.faults import Fault
from games.arena.guests import strategy_named
from games.arena.jobs import results_of
from games.arena.matches import Score, play_match
from games.engine.rounds import Step
from games.engine.rules import Rules

BATCHES = 500


def measure(
    names: Sequence[str],
    *,
    rules: Rules,
    seed: int,
    games: int,
    jobs: int,
    export: Callable[[str], None] | None = None,
) -> list[dict[str, Any]]:
    """`export` is given the games' lines, in order."""
    size = max(games // BATCHES, 1)
    batches = [range(games)[first : first + size] for first in range(0, games, size)]
    totals = [Score() for _ in names]
    with (
        tqdm(total=games, unit="game", leave=False) as progress,
        results_of(partial(_play, names, rules, seed, bool(export)), batches, jobs=jobs) as results,
    ):
        for scores, exported in results:
            if export:
                export(exported)
            for total, score in zip(totals, scores, strict=True):
                total.add(score)
            progress.update(scores[0].games)
    return [_figures(seat, names[seat], score) for seat, score in enumerate(totals)]


def lines(seats: Sequence[dict[str, Any]]) -> Iterator[str]:
    width = max(9, *(len(seat["bot"]) + 1 for seat in seats))
    # Not a column, because scripts read the columns of the released table by position.
    yield "CPU ms at p99, by seat: " + ", ".join(f"{seat['cpu_ms']['p99']:.2f}" for seat in seats)
    yield f"{'Seat':<6}{'Bot':<{width}}{'Wins':>7}{'Rate':>8}{'95% interval':>18}" + (
        "  CPU ms: mean     max"
    )
    for seat in seats:
        interval = "{:.1%} to {:.1%}".format(*seat["interval"])
        yield (
            f"{seat['seat']:<6}{seat['bot']:<{width}}{seat['wins']:>7,}{seat['rate']:>8.1%}"
            f"{interval:>18}{seat['cpu_ms']['mean']:>14.2f}{seat['cpu_ms']['max']:>8.1f}"
        )
    for seat in seats:
        if seat["stood_in"]:
            yield (
                f"The stand-in played {seat['stood_in']:,} blind turns for seat {seat['seat']},"
                " whose function failed with an empty hand."
            )


def _play(
    names: Sequence[str], rules: Rules, seed: int, exporting: bool, games: range
) -> tuple[list[Score], str]:
    lineup, exported = [*map(strategy_named, names)], []

    def record(number: int, steps: Sequence[Step]) -> None:
        if exporting:
            exported.append(export_line(names, seed, number, steps))

    try:
        scores = play_match(lineup, rules=rules, seed=seed, games=games, record=record)
    except Fault as fault:
        raise fault.by(names[fault.view.seat]) from None
    return scores, "".join(exported)


def _figures(seat: int, name: str, score: Score) -> dict[str, Any]:
    times = {"mean": score.thinking / max(score.decisions, 1), "p99": score.p99}
    times["max"] = score.slowest
    return {
        "seat": seat,
        "bot": name,
        "wins": score.wins,
        "rate": score.rate,
        "interval": score.interval,
        "decisions": score.decisions,
        "stood_in": score.stood_in,
        "cpu_ms": {label: round(seconds * 1000, 3) for label, seconds in times.items()},
    }
