"""Finds a process that never came back to work, which its twin would otherwise hide."""

import redis

from tests.support.processes import Deployment, wait_until

PATIENCE_SECONDS = 60


def unrecovered(deployment: Deployment) -> list[str]:
    found = [f"{each.log_path.stem} has died" for each in deployment.processes if not each.running]
    found += [
        f"{server.log_path.stem} is not ready"
        for server in deployment.running("serve")
        if server.readyz() != 200
    ]
    if deployment.redis_url:
        with redis.Redis.from_url(deployment.redis_url) as client:
            # What a healthy one says to Redis every few seconds, on one connection.
            for command, process in (("brpop", "worker"), ("ping", "serve")):
                if not _all_heard_from(client, command, len(deployment.running(process))):
                    found.append(f"A {process} process no longer listens to Redis")
    return found


def _all_heard_from(client: redis.Redis, command: str, count: int) -> bool:
    def heard() -> int:
        return sum(
            each["cmd"] == command and int(each["idle"]) < 4 for each in client.client_list()
        )

    try:
        return wait_until(lambda: heard() >= count, PATIENCE_SECONDS)
    except TimeoutError:
        return False
