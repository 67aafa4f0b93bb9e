"""How long table talk and the audit log are kept."""

import pytest
from django.db import IntegrityError, transaction

from games.models import Message, Report
from games.services.pruning import prune
from players.models import AuditEntry
from tests.support.clients import ok

pytestmark = pytest.mark.sqlite


def test_old_talk_goes_only_if_the_operator_says_so(game, ann, bo, clock, settings):
    talk = f"{game.path}/messages"
    said = ok(ann.post(talk, {"text": "old"}), 201)
    assert bo.post(f"{talk}/{said['id']}/report", {"reason": "Said old"}).status_code < 300
    game.finish()
    log = game.events()
    clock.skip(days=4000)
    prune()
    assert Message.objects.count() == 1
    ok(ann.post(talk, {"text": "new"}), 201)
    settings.TALK_DAYS = 30
    assert prune() == {"messages": 1}
    assert [message["text"] for message in ok(bo.get(talk))["results"]] == ["new"]
    assert list(Report.objects.values_list("message", "reason")) == [(None, "")]
    assert game.events() == log


def test_the_audit_log_loses_only_what_is_past_its_lifetime(clock, settings):
    def require_refused(change):
        with pytest.raises(IntegrityError), transaction.atomic():
            change()

    AuditEntry.objects.create(action="suspend", reason="old")
    clock.skip(days=4000)
    AuditEntry.objects.create(action="suspend", reason="new")
    assert prune() == {}
    require_refused(AuditEntry.objects.filter(reason="old").delete)
    settings.AUDIT_DAYS = 365
    assert prune() == {"audit_entries": 1}
    assert AuditEntry.objects.get().reason == "new"
    require_refused(AuditEntry.objects.all().delete)
    require_refused(lambda: AuditEntry.objects.update(reason=""))
