"""The OpenAPI document itself."""

import json

import pytest
from django.core.management import call_command
from jsonschema import Draft202012Validator

from games.api.event_shapes import DATA
from liarsdice_server.http.reference import document
from tests.support.checkout import ROOT
from tests.support.routes import routes

DOCUMENT = json.loads(document())
OPERATIONS = [operation for item in DOCUMENT["paths"].values() for operation in item.values()]


def validate(schema, value):
    Draft202012Validator({**schema, "components": DOCUMENT["components"]}).validate(value)


def test_the_committed_document_is_current():
    committed = json.loads((ROOT / "docs/openapi.json").read_text())
    if committed != DOCUMENT:
        # An assertion would print both in full.
        pytest.fail("Run `make format` to refresh docs/openapi.json.")


@pytest.mark.slow
def test_it_is_valid_openapi_3_1_and_raises_no_warning(tmp_path):
    assert DOCUMENT["openapi"].startswith("3.1")
    call_command("spectacular", "--fail-on-warn", "--validate", f"--file={tmp_path / 'out'}")


def test_every_api_route_is_in_it():
    served = [(r, method) for r in routes() if r.in_api for method in r.methods]
    undeclared = [route.template for route, method in served if not route.operation(method)]
    assert undeclared == ["/api/v1/openapi.json"]
    assert len({operation["operationId"] for operation in OPERATIONS}) == len(served) - 1


def test_every_body_has_an_example_and_every_example_fits_its_schema():
    for operation in OPERATIONS:
        for content in operation.get("requestBody", {}).get("content", {}).values():
            assert "example" in content, operation["operationId"]
            validate(content["schema"], content["example"])
    for schema in DOCUMENT["components"]["schemas"].values():
        for example in schema.get("examples", ()):
            validate(schema, example)


def test_each_logged_event_fits_its_own_member_of_the_union(game):
    game.finish()
    for event in game.events():
        assert event["type"] in DATA
        name = event["type"].title().replace("_", "")
        validate({"$ref": f"#/components/schemas/{name}Event"}, event)
