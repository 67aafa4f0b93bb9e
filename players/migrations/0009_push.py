"""Push as a channel of the outbox, and a switch for each kind of mail and push."""

from typing import Any

from django.db import migrations, models

NEW_MAIL = ("mail_starts", "mail_results", "mail_rematches", "mail_matches")
PUSH = (
    *("push_turns", "push_reminders", "push_starts", "push_results"),
    *("push_invitations", "push_rematches", "push_matches"),
)


def keep_refusals(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("players", "Player").objects.using(schema_editor.connection.alias)
    # A rematch used to be mailed as an invitation.
    uninvited = players.filter(mail_invitations=False)
    uninvited.update(mail_rematches=False)
    uninvited.filter(mail_turns=False, mail_reminders=False).update(
        **dict.fromkeys(NEW_MAIL, False)
    )


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0008_quiet_hours"),
    ]

    operations = [
        migrations.AddField(
            model_name="delivery",
            name="subscription_id",
            field=models.UUIDField(null=True),
        ),
        migrations.AlterField(
            model_name="delivery",
            name="channel",
            field=models.CharField(
                choices=[("webhook", "Webhook"), ("email", "Email"), ("push", "Push")],
                max_length=16,
            ),
        ),
        *(
            migrations.AddField(
                model_name="player",
                name=name,
                field=models.BooleanField(db_default=True, default=True),
            )
            for name in (*NEW_MAIL, *PUSH)
        ),
        migrations.RunPython(keep_refusals, migrations.RunPython.noop),
    ]
