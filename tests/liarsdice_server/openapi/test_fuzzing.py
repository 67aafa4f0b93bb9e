"""Seeded Schemathesis: no request gets a 500 or an answer that the document does not describe.

It runs in this process, where no courier runs, so the webhook URLs that it invents go nowhere.
"""

import json
import socket

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import CHECKS, load_all_checks

from liarsdice_server.http.reference import document
from tests.support.clients import Game, ok
from tests.support.matches import queue
from tests.support.service_apps import ServiceApp

TAGS = sorted(
    {op["tags"][0] for item in json.loads(document())["paths"].values() for op in item.values()}
)
WANTED = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
]


@pytest.fixture
def no_lookups(monkeypatch):
    real = socket.getaddrinfo

    def only_the_database(host, *args, **kwargs):
        if host != "127.0.0.1":
            raise socket.gaierror("This test looks nothing up.")
        return real(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", only_the_database)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("tag", TAGS)
@pytest.mark.slow
def test_no_request_gets_a_500_or_an_undescribed_answer(tag, game, ann, bo, no_lookups):
    ended = Game(ann, bo)
    ok(ended.resign(bo))
    real_ids = {
        "game_id": [game.id, ended.id, Game(ann, max_seats=10).id],
        "player_id": [bo.id],
        "ticket_id": [queue(ann)["id"]],
    }
    load_all_checks()
    checks, app = CHECKS.get_by_names(WANTED), WSGIHandler()
    schema = schemathesis.openapi.from_dict(json.loads(document())).include(tag=tag)
    caller = ServiceApp.approved(ann) if tag == "Service apps" else ann
    headers = {"Authorization": f"Bearer {caller.token}"}
    statuses = set()

    for operation in (result.ok() for result in schema.get_all_operations()):
        cases = st.one_of(*(operation.as_strategy(generation_mode=m) for m in GenerationMode))

        @settings(max_examples=6, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(case=cases, pick=st.integers(0, 3))
        def fuzz(case, pick):
            for name in real_ids.keys() & case.path_parameters.keys() if pick < 3 else ():
                case.path_parameters[name] = real_ids[name][pick % len(real_ids[name])]
            response = case.call(app=app, headers=headers)
            statuses.add(response.status_code // 100)
            case.validate_response(response, checks=checks)

        fuzz()
    assert statuses >= {2, 4}
