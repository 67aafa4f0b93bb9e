"""A short drill on two hosts and on one process, and proof that its checks can fail."""

import asyncio
from copy import deepcopy
from datetime import timedelta

from benchmarks.drill.checks import failures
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
]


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
    assert len(evidence.faults) == faults and evidence.tournaments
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
