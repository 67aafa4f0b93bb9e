"""Holds each tournament's rounds and standings against its games, with none of its own code."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import mean
from typing import Any

from benchmarks.drill.evidence import Evidence, Held


def tournament_failures(evidence: Evidence) -> Iterator[str]:
    games = defaultdict(list)
    for export in filter(None, evidence.exports.values()):
        if export["tournament"]:
            games[export["tournament"]["id"]].append(export)
    for held in evidence.tournaments:
        name, own = f"Tournament {held.view['id']}", games[held.view["id"]]
        if held.view["status"] != "finished":
            yield f"{name} never finished"
        yield from (f"{name} did not pair round {n} once" for n in _mispaired(held, own))
        yield from (f"{name} miscounted the results of {who}" for who in _miscounted(held, own))
        yield from (f"{name} does not list the points of {who}" for who in _unexplained(held))


def _places(game: Any) -> dict[str, int]:
    return {seat["player"]["id"]: seat["place"] for seat in game["seats"]}


def _mispaired(held: Held, games: list[Any]) -> Iterator[int]:
    """Everyone still in has one seat in each round, at a table that the round lists."""
    still_in = [row["player"]["id"] for row in held.standings]
    listed = {each["number"]: {t["game_id"] for t in each["tables"]} for each in held.rounds}
    last = max([held.view["rounds"], *(game["tournament"]["round"] for game in games)])
    for number in range(1, last + 1):
        tables = {g["id"]: _places(g) for g in games if g["tournament"]["round"] == number}
        seated = Counter(player for places in tables.values() for player in places)
        if seated != Counter(still_in) or set(tables) != listed.get(number):
            yield number
        if held.view["format"] == "knockout":
            still_in = [min(places, key=places.__getitem__) for places in tables.values()]


def _unexplained(held: Held) -> Iterator[str]:
    """Each entrant's points are the sum of their rows in the rounds."""
    listed: defaultdict[str, float] = defaultdict(float)
    for each in held.rounds:
        for table in each["tables"]:
            for player, result in zip(table["players"], table["results"], strict=True):
                listed[player["id"]] += result["points"] or 0
    for row in held.standings:
        if not math.isclose(row["points"], listed[row["player"]["id"]], abs_tol=1e-4):
            yield row["player"]["id"]


def _miscounted(held: Held, games: list[Any]) -> Iterator[str]:
    """No place is shared in a drill, and nobody withdraws."""
    points: defaultdict[str, float] = defaultdict(float)
    wins: Counter[str] = Counter()
    met = defaultdict(list)
    for places in map(_places, games):
        for player, place in places.items():
            points[player] += (len(places) - place) / (len(places) - 1)
            wins[player] += place == 1
            met[player] += places.keys() - {player}
    for row in held.standings:
        player = row["player"]["id"]
        strength = mean([points[other] for other in met[player]] or [0])
        owed = {"points": points[player], "wins": wins[player], "opponents_points": strength}
        if not all(math.isclose(row[name], owed[name], abs_tol=1e-5) for name in owed):
            yield player
