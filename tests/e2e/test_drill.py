"""A short drill in each set-up, and proof that its checks can fail."""

import asyncio
from copy import deepcopy

from benchmarks.drill.checks import failures
from benchmarks.drill.run import drill


def lose_a_move(evidence, export):
    export["events"].remove(next(e for e in export["events"] if e["type"] == "bid_placed"))


def log_a_move_twice(evidence, export):
    bid = next(event for event in export["events"] if event["type"] == "bid_placed")
    export["events"].insert(bid["seq"], bid)


def change_a_die(evidence, export):
    dice = export["rounds"][0]["hands"][0]["dice"]
    dice[0] = dice[0] % 6 + 1


DAMAGE = [
    (lose_a_move, "Acknowledged but not in the log"),
    (lose_a_move, "has a gap"),
    (log_a_move_twice, "never acknowledged"),
    (change_a_die, "does not verify"),
    (lambda evidence, export: evidence.exports.update({export["id"]: None}), "never ended"),
    (lambda evidence, export: evidence.exports.pop(export["id"]), "was lost"),
    (lambda evidence, export: evidence.ratings.update(evidence.ratings), "not rated once"),
    (lambda evidence, export: evidence.notices.clear(), "never arrived"),
]


def test_nothing_is_lost_to_any_kind_of_fault(deployment):
    faults = 6 if deployment.redis_url else 2
    evidence = asyncio.run(drill(deployment, faults=faults, moves=200, pairs=3, seed=1))
    assert failures(evidence) == []
    if deployment.redis_url:
        assert len(evidence.faults) == 6 and evidence.statuses[503]

    for damage, complaint in DAMAGE:
        damaged = deepcopy(evidence)
        damage(damaged, next(export for export in damaged.exports.values() if export["rated"]))
        assert any(complaint in failure for failure in failures(damaged)), complaint
