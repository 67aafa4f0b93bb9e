"""What load balancers and operators ask: is the process up, and can it do its work?"""

from django.http import HttpRequest, JsonResponse

from games.selectors.health import seconds_since_sweep
from liarsdice_server.db import connections, redis_link


def healthz(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "ok"})


def readyz(request: HttpRequest) -> JsonResponse:
    """Only the database decides readiness: moves are taken without Redis or a sweep."""
    connections.require_writable()
    age = seconds_since_sweep()
    redis = redis_link.reading()
    return JsonResponse(
        {
            "status": "ok",
            "database": "ok",
            "redis": redis.state,
            **({"redis_cause": redis.cause} if redis.cause else {}),
            "last_sweep_seconds": None if age is None else round(age, 1),
        }
    )
