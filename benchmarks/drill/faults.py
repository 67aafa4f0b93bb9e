"""The things that go wrong. Each brings back only what it stopped; the rest must recover alone."""

import time
from collections.abc import Callable, Sequence
from random import Random

import redis

from tests.support.processes import Deployment, Process


def faults_for(deployment: Deployment, chance: Random) -> dict[str, Callable[[], object]]:
    def kill(processes: Sequence[Process]) -> Callable[[], None]:
        def fault() -> None:
            process = chance.choice(processes)
            process.kill()
            time.sleep(chance.uniform(0, 1))
            process.restart()

        return fault

    def crash(name: str) -> Callable[[], None]:
        def fault() -> None:
            service = getattr(deployment, name)
            service.stop("immediate")
            time.sleep(chance.uniform(0.5, 3))
            service.start()

        return fault

    def flush_redis() -> None:
        with redis.Redis.from_url(deployment.redis_url) as client:
            client.flushall()

    def running(command: str) -> list[Process]:
        return [process for process in deployment.processes if command in process.command]

    faults: dict[str, Callable[[], object]] = {"kill an API process": kill(running("serve"))}
    if deployment.redis_url:
        faults |= {
            "kill the worker": kill(running("worker")),
            "kill beat": kill(running("beat")),
            "kill and restart Redis": crash("redis"),
            "flush Redis": flush_redis,
            "stop Postgres in immediate mode": crash("postgres"),
        }
    return faults
