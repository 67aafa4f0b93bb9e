"""Stores the results that players read as reasons, where they were English sentences."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Case, Q, Value, When
from django.db.models.functions import Replace

REASONS = {
    "The address is not public": "receiver_not_public",
    "The host name was not found": "host_not_found",
    "No answer in time": "no_answer_in_time",
    "The TLS certificate is not valid": "certificate_not_valid",
    "Could not connect": "could_not_connect",
    "No HTTP answer": "no_http_answer",
    "The server failed to send it": "sending_failed",
    "The receiver asked for a pause": "receiver_paused",
    "Waiting for an earlier message": "earlier_message_waiting",
    "Later messages have been sent": "later_messages_sent",
    "The webhook was removed": "webhook_removed",
    "The webhook is disabled": "webhook_disabled",
    "The account is suspended or closed": "recipient_stopped",
    "The receiver answered 410 Gone.": "receiver_gone",
    "Nothing could be delivered for a day.": "day_of_failures",
}


def store_reasons(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for model, column in (("Delivery", "result"), ("Webhook", "disabled_reason")):
        rows = apps.get_model("players", model).objects.using(editor.connection.alias)
        worded = Q(**{f"{column}__in": list(REASONS)}) | Q(**{f"{column}__regex": "^HTTP [0-9]+$"})
        reason = Case(
            *(When(**{column: text}, then=Value(name)) for text, name in REASONS.items()),
            default=Replace(column, Value("HTTP"), Value("receiver_answered")),
        )
        rows.filter(worded).update(**{column: reason})


class Migration(migrations.Migration):
    dependencies = [
        ("notices", "0003_plain_names"),
        ("players", "0018_languages"),
    ]

    operations = [migrations.RunPython(store_reasons, migrations.RunPython.noop)]
