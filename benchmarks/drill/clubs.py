"""Holds each club's records against what its members did, with none of the clubs' own code."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from benchmarks.drill.evidence import ClubRecord, Evidence, Held
from benchmarks.drill.league import BEST, EVENINGS


def club_failures(evidence: Evidence) -> Iterator[str]:
    held = {each.view["id"]: each for each in evidence.tournaments}
    games = defaultdict(list)
    for export in filter(None, evidence.exports.values()):
        games[export["tournament"]["id"] if export["tournament"] else export["id"]].append(export)
    for club in evidence.clubs:
        name = f"Club {club.id}"
        for members, roles in club.rosters:
            owners = list(roles.values()).count("owner")
            if owners != 1:
                yield f"{name} was left {'with two owners' if owners else 'without an owner'}"
            yield from (f"{name} is wrong about whether {p} is in it" for p in members ^ set(roles))
        for place, members in club.open_to.items():
            there = [seat for game in games[place] for seat in game["seats"]]
            there += held[place].standings if place in held else []
            outsiders = {each["player"]["id"] for each in there} - members
            yield from (f"{name} seated an outsider, {who}, at {place}" for who in outsiders)
        if not (club.season and club.season["status"] == "finished"):
            yield f"{name} never finished its season"
            continue
        if not _each_made_once(club):
            yield f"{name} did not make each evening exactly once"
        yield from (f"{name} has a wrong season row for {who}" for who in _misplaced(club, held))


def _each_made_once(club: ClubRecord) -> bool:
    """Each evening has a tournament of its own, and the club has no other."""
    named = Counter(event["tournament_id"] for event in club.season["events"])
    made = Counter(tournament["id"] for tournament in club.tournaments)
    return named == made and len(named) == named.total() == EVENINGS


def _misplaced(club: ClubRecord, held: dict[str, Held]) -> Iterator[str]:
    """Every entrant plays in a drill, and none withdraws."""
    owed: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for tournament in (event["tournament_id"] for event in club.season["events"]):
        for player, score in _scores(held[tournament].standings if tournament in held else []):
            owed[player][tournament] = score
    best_first = {player: sorted(own.values(), reverse=True) for player, own in owed.items()}
    merit = {player: (round(sum(own[:BEST]), 2), own) for player, own in best_first.items()}
    listed = Counter(row["player"]["id"] for row in club.table)
    yield from (who for who in listed.keys() | owed.keys() if listed[who] != 1 or who not in owed)
    winners = {player["id"] for player in club.season["winners"]}
    for row in club.table:
        if (player := row["player"]["id"]) not in owed:
            continue
        rank = 1 + sum(other > merit[player] for other in merit.values())
        results = sorted((each["tournament_id"], each["points"]) for each in row["results"])
        counted = [each["points"] for each in row["results"] if not each["dropped"]]
        if not (
            results == sorted(owed[player].items())
            and sorted(counted, reverse=True) == best_first[player][:BEST]
            and math.isclose(row["points"], merit[player][0])
            and (row["rank"], player in winners) == (rank, rank == 1)
        ):
            yield player


def _scores(standings: list[Any]) -> Iterator[tuple[str, float]]:
    """Place p of n scores 100 × (n + 1 - p) / (n + 1). Those level on points share their places."""
    points, n = [row["points"] for row in standings], len(standings)
    for row in standings:
        ahead = sum(other > row["points"] for other in points)
        place = ahead + (points.count(row["points"]) + 1) / 2
        yield row["player"]["id"], round(100 * (n + 1 - place) / (n + 1), 2)
