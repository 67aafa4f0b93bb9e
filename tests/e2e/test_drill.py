"""A short drill on two hosts and on one process, and proof that its checks can fail."""

import asyncio
from copy import deepcopy
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

from benchmarks.drill.checks import failures, unpushed_turns
from benchmarks.drill.clubs import club_failures
from benchmarks.drill.cluster import several_hosts
from benchmarks.drill.evidence import Evidence
from benchmarks.drill.run import drill
from tests.support.programs import need, not_tested, works
from tests.support.services import Postgres, system_program


def lose_a_move(evidence, export):
    export["events"].remove(next(e for e in export["events"] if e["type"] == "bid_placed"))


def log_a_move_twice(evidence, export):
    bid = next(event for event in export["events"] if event["type"] == "bid_placed")
    export["events"].insert(bid["seq"], bid)


def change_a_die(evidence, export):
    dice = export["rounds"][0]["hands"][0]["dice"]
    dice[0] = dice[0] % 6 + 1


def show_a_rivals_hand(evidence, export):
    own, rival = evidence.sights[:2]
    evidence.sights[0] = own._replace(dice=own.dice + rival.dice)


def pair_a_round_twice(evidence, export):
    table = next(each for each in evidence.exports.values() if each["tournament"])
    evidence.exports["again"] = table | {"id": "again"}


def add_to_the_leader(points):
    def damage(evidence, export):
        evidence.tournaments[0].standings[0]["points"] += points

    return damage


def change_a_stream(change):
    def damage(evidence, export):
        change(next(iter(evidence.streams.values())).events)

    return damage


DAMAGE = [
    (change_a_stream(list.pop), "skipped"),
    (change_a_stream(lambda events: events.append(events[0])), "repeated"),
    (change_a_stream(list.reverse), "differs from its log"),
    (pair_a_round_twice, "did not pair round"),
    (add_to_the_leader(1), "miscounted"),
    (add_to_the_leader(-1), "miscounted"),
    (lambda evidence, _: evidence.tournaments[0].view.update(status="running"), "never finished"),
    (lambda evidence, export: export["events"][0].update(at="2001-01-01T00:00Z"), "wrong clock"),
    (lose_a_move, "Acknowledged but not in the log"),
    (lose_a_move, "has a gap"),
    (log_a_move_twice, "never acknowledged"),
    (show_a_rivals_hand, "the wrong dice"),
    (change_a_die, "does not verify"),
    (lambda evidence, export: evidence.exports.update({export["id"]: None}), "never ended"),
    (lambda evidence, export: evidence.exports.pop(export["id"]), "was lost"),
    (lambda evidence, export: evidence.ratings.update(evidence.ratings), "not rated once"),
    (lambda evidence, export: evidence.notices.clear(), "never arrived"),
    (lambda evidence, export: [each.clear() for each in evidence.pushes.values()], "never pushed"),
    (lambda evidence, export: evidence.limited.add(export["id"]), "Time was not called"),
    (lambda evidence, _: evidence.clubs[0].tournaments.clear(), "each evening exactly once"),
]


def make_an_evening_twice(club):
    club.tournaments.append(club.tournaments[0] | {"id": "again"})


def demote_everyone(club):
    _, roles = club.rosters[1]
    roles.update(dict.fromkeys(roles, "member"))


def shut_out_those_at(place):
    return lambda club: list(club.open_to.values())[place].clear()


def count_an_evening_twice(club):
    club.table[0]["results"].append(club.table[0]["results"][0])


CLUB_DAMAGE = [
    (make_an_evening_twice, "each evening exactly once"),
    (lambda club: club.season["events"][-1].update(tournament_id=None), "exactly once"),
    (demote_everyone, "without an owner"),
    (lambda club: club.rosters[-1][1].update(stranger="member"), "whether stranger is in it"),
    # The first evening, and then the members' table.
    (shut_out_those_at(0), "seated an outsider"),
    (shut_out_those_at(1), "seated an outsider"),
    (lambda club: club.season.update(status="running"), "never finished its season"),
    (count_an_evening_twice, "wrong season row"),
    (lambda club: club.table[0].update(points=club.table[0]["points"] + 0.01), "wrong season row"),
    (lambda club: club.table[0].update(rank=2), "wrong season row"),
    (lambda club: club.table.pop(), "wrong season row"),
    (lambda club: club.season["winners"].clear(), "wrong season row"),
]


def test_it_would_show_if_turns_that_wait_were_not_pushed():
    seats = [{"player": {"id": "waiter"}}, {"player": {"id": "opener"}}]
    exports = {game: {"id": game, "seats": seats, "rounds": [{"opener": 1}]} for game in "abcd"}
    pushes = [SimpleNamespace(data={"url": f"/{game}", "title": "Your turn"}) for game in "ab"]
    evidence = Evidence(exports=exports, limited=set(exports), pushes={"waiter": pushes})
    assert not list(unpushed_turns(evidence))
    pushes.pop()
    assert "Only 1 of 4 turns" in next(unpushed_turns(evidence))


def short_drill(deployment, faults, moves, think, limited_every=None):
    # A message whose sender is killed waits this long to be sent again.
    deployment.override("notices.claims.LEASE", timedelta(seconds=5))
    evidence = Evidence()
    asyncio.run(
        drill(
            deployment,
            evidence,
            faults=faults,
            moves=moves,
            pairs=3,
            notified=3,
            streaming=1,
            seed=1,
            think=think,
            limited_every=limited_every,
        )
    )
    assert failures(evidence) == [], deployment.logs
    assert len(evidence.faults) == faults and evidence.clubs
    assert any(not held.view["club"] for held in evidence.tournaments)
    for new in ("pure", "direction", "show"):
        assert any(getattr(move, new) for move in evidence.acknowledged), new
    assert any(move.type == "pass" for move in evidence.acknowledged)
    events = [event for export in evidence.exports.values() for event in export["events"]]
    assert any(event["data"].get("out_of_turn") for event in events)
    return evidence


def test_nothing_is_lost_to_any_kind_of_fault(postgres_server, tmp_path):
    need(system_program("pgbouncer"), "redis-server")
    if not works(system_program("nginx"), "-v"):
        not_tested("nginx is missing or does not run")
    with several_hosts(tmp_path, Postgres(saved=postgres_server.saved)) as cluster:
        # Only the first game, since each takes a minute to reach its limit.
        evidence = short_drill(cluster, faults=14, moves=100, think=0.3, limited_every=3600)
    assert evidence.statuses[503] and evidence.limited and evidence.resumed_after
    before, after = evidence.sizes
    assert after.rows.total() > before.rows.total() and after.wal > before.wal


def test_one_process_loses_nothing_and_damaged_records_would_show(embedded):
    evidence = short_drill(embedded, faults=3, moves=60, think=0.1)
    for damage, complaint in DAMAGE:
        damaged = deepcopy(evidence)
        damage(damaged, next(export for export in damaged.exports.values() if export["rated"]))
        assert any(complaint in failure for failure in failures(damaged)), complaint
    for damage, complaint in CLUB_DAMAGE:
        damaged = replace(evidence, clubs=deepcopy(evidence.clubs[:1]))
        damage(damaged.clubs[0])
        assert any(complaint in failure for failure in club_failures(damaged)), complaint
