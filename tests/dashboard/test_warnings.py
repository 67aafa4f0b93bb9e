"""The overview's warnings, while real processes are stopped one after another."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.utils.html import strip_tags

from tests.support.clients import PASSWORD, Player, http_client
from tests.support.waiting import wait_until


@pytest.mark.postgres
def test_the_overview_names_what_has_stopped_and_what_goes_on(full, redis_server):
    full.override("games.selectors.health.LATE", timedelta(seconds=5))
    url, worker, beat = full.serve().url, full.worker(), full.beat()
    full.run("role", Player.registered("watcher", url=url).username, "viewer")
    with http_client(base_url=url, timeout=30) as client:
        form = {"username": "watcher", "password": PASSWORD}
        client.post("/admin/login/", data=form | {"csrfmiddlewaretoken": csrf_token(client)})

        def warnings():
            page = client.get("/admin/").raise_for_status().text
            found = re.findall(r'<div class="ld-alarm.*?<p>(.*?)</p>', page, re.DOTALL)
            return [unescape(strip_tags(each)) for each in found]

        def only_warning(*parts):
            def shown():
                said = warnings()
                return len(said) == 1 and all(part in said[0] for part in parts)

            wait_until(shown, timeout=40)

        wait_until(lambda: not warnings(), timeout=60)
        worker.kill()
        only_warning("The worker has stopped.", "Deadlines and bots go on")
        beat.kill()
        redis_server.stop()
        only_warning("Redis is not answering.", "Deadlines and bots go on")
        redis_server.start()
        only_warning("Beat or the worker has stopped.", "Deadlines and bots go on")


def csrf_token(client):
    return re.search(r'"csrfmiddlewaretoken" value="(\w+)"', client.get("/admin/login/").text)[1]
