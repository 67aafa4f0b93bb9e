"""What a refusal says in its headers."""

from tests.support.clients import refused
from tests.support.oauth import App, bearer


def test_a_token_that_lacks_a_scope_is_told_which(ann):
    answer = bearer(App(ann).tokens_for(ann, scope="read")).post("/games")
    refused(answer, 403, "insufficient_scope")
    assert answer["WWW-Authenticate"] == 'Bearer error="insufficient_scope", scope="play"'
