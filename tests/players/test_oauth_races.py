"""A code or refresh token is spent once, and a revocation is final, however requests overlap."""

import pytest

from tests.support.clients import ok
from tests.support.oauth import App
from tests.support.races import at_once

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def test_a_code_or_refresh_token_sent_four_times_at_once_works_once(ann):
    app = App(ann)
    code, tokens = app.code_for(ann), app.tokens_for(ann)
    for spend in (lambda: app.redeem(code), lambda: app.refresh(tokens)):
        assert sorted(answer.status_code for answer in at_once(*[spend] * 4)) == [200, *[400] * 3]


@pytest.mark.parametrize("route", ["/me/apps", "/apps"])
def test_a_refresh_cannot_outlive_a_revocation(ann, route):
    def race():
        app = App(ann)
        tokens = app.tokens_for(ann)
        return at_once(lambda: app.refresh(tokens), lambda: ann.delete(f"{route}/{app.id}"))

    for _ in range(5):
        refresh, revocation = race()
        ok(revocation, 204)
        assert refresh.status_code in (200, 400, 401)
        assert ann.everything("/me/apps") == []
