"""The things that go wrong. Each brings back only what it stopped; the rest must recover alone."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from random import Random
from typing import NamedTuple

import redis

from benchmarks.drill.cluster import Cluster
from benchmarks.drill.entrants import Entrants
from benchmarks.drill.evidence import Evidence
from benchmarks.drill.hosted import Hosted
from tests.support.processes import Deployment, Process, wait_until
from tests.support.services import Service
from tests.support.wrong_clock import a_day_out

# Either side of the 4 seconds after which Postgres ends an idle transaction.
FREEZE_SECONDS = 2, 7
# Either side of the 10 seconds after which a process gives up its connections to Postgres.
CUT_SECONDS = 8, 16
RESUME_SECONDS = 30
# Faults that need the same part take turns. Others overlap.
SERVING, BACKGROUND, REDIS = "API processes and the database", "workers and beat", "Redis"


class Fault(NamedTuple):
    name: str
    # How often it is chosen. Those that stop all play are the rarest, or little would be played.
    weight: int
    needs: Sequence[str]
    cause: Callable[[], object]


def plan(kinds: list[Fault], count: int, chance: Random) -> list[Fault]:
    """Every kind once if there is room, and the rest in proportion to their weights."""
    ranked = sorted(
        (nth / kind.weight, chance.random(), kind) for kind in kinds for nth in range(count)
    )
    chosen = [kind for *_, kind in ranked[:count]]
    chance.shuffle(chosen)
    return chosen


def faults_for(
    deployment: Deployment, entrants: Entrants, evidence: Evidence, chance: Random
) -> list[Fault]:
    def kill(processes: Sequence[Process]) -> Callable[[], None]:
        def fault() -> None:
            process = chance.choice(processes)
            process.kill()
            time.sleep(chance.uniform(0, 1))
            process.restart()

        return fault

    def crash(name: str) -> Callable[[], None]:
        def fault() -> None:
            # Looked up each time, since a failover changes which Postgres is the primary.
            service = getattr(deployment, name)
            service.stop("immediate")
            time.sleep(chance.uniform(0.5, 3))
            service.start()

        return fault

    def freeze(processes: Sequence[Process | Service]) -> Callable[[], None]:
        def fault() -> None:
            with chance.choice(processes).frozen():
                time.sleep(chance.uniform(*FREEZE_SECONDS))

        return fault

    def set_a_clock_wrong(processes: Sequence[Process]) -> Callable[[], None]:
        def fault() -> None:
            with a_day_out(chance.choice(processes), ahead=chance.random() < 0.5):
                time.sleep(3)

        return fault

    def flush_redis() -> None:
        with redis.Redis.from_url(deployment.redis_url) as client:
            client.flushall()

    def cut_off_a_host() -> None:
        """The one that streams a tournament's game, until that is heard from the other."""
        with ExitStack() as cut:
            with entrants.paused_in_a_game() as game:
                heard = evidence.streams[game]
                began, connections = time.monotonic(), heard.connections
                cut.enter_context(deployment.cut_off(deployment.proxy.server_of(game)))
            try:
                wait_until(lambda: heard.connections > connections, RESUME_SECONDS)
                evidence.resumed_after.append(time.monotonic() - began)
                wait_until(lambda: heard.ended, RESUME_SECONDS)
            except TimeoutError:
                evidence.surprises.append(f"The stream of {game} did not go on from the other host")
            time.sleep(max(0, began + chance.uniform(*CUT_SECONDS) - time.monotonic()))

    servers, workers, beat = map(deployment.running, ("serve", "worker", "beat"))
    faults = [
        Fault("kill an API process", 6, [SERVING], kill(servers)),
        Fault("freeze an API process", 3, [SERVING], freeze(servers)),
        Fault("set an API process's clock a day out", 8, [SERVING], set_a_clock_wrong(servers)),
    ]
    if deployment.redis_url:
        both = [*workers, *beat]
        faults += [
            Fault("kill a worker", 6, [BACKGROUND], kill(workers)),
            Fault("kill beat", 3, [BACKGROUND], kill(beat)),
            Fault("freeze a worker or beat", 10, [BACKGROUND], freeze(both)),
            Fault(
                "set a worker's or beat's clock a day out", 8, [BACKGROUND], set_a_clock_wrong(both)
            ),
            Fault("freeze Redis", 6, [REDIS], freeze([deployment.redis])),
            Fault("kill and restart Redis", 6, [REDIS], crash("redis")),
            Fault("flush Redis", 8, [REDIS], flush_redis),
            Fault("stop Postgres in immediate mode", 2, [SERVING], crash("postgres")),
        ]
    if isinstance(deployment, Hosted):
        faults += [
            Fault("kill and restart PgBouncer", 2, [SERVING], crash("pooler")),
            Fault("fail over to the standby", 2, [SERVING], deployment.fail_over),
        ]
    if isinstance(deployment, Cluster):
        faults.append(Fault("cut off a host", 2, [SERVING, BACKGROUND], cut_off_a_host))
    return faults
