"""The bridge frees each request as it answers, so the collector has nothing to pause for."""

import gc

import pytest
from django.http import HttpRequest, HttpResponseBase

from liarsdice_server.http.bridge import Bridge, environ_of

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("path", ["/api/v1/rules", "/robots.txt"])
def test_an_answered_request_is_freed_with_no_collection(path):
    def alive():
        kinds = HttpRequest | HttpResponseBase
        return {id(each) for each in gc.get_objects() if issubclass(type(each), kinds)}

    scope = {"method": "GET", "scheme": "http", "path": path, "query_string": b"", "headers": []}
    gc.collect()
    gc.disable()
    try:
        before = alive()
        answer = Bridge()._respond(environ_of(scope, b""))
        assert (answer.status, alive() - before) == (200, set())
    finally:
        gc.enable()
