from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_receipts_for_any_request"),
    ]

    operations = [
        migrations.AddField(
            model_name="bid",
            name="extra",
            field=models.JSONField(help_text="Engine fields that have no column.", null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="extra",
            field=models.JSONField(
                help_text="Engine fields that have no column. Secret.", null=True
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="extra",
            field=models.JSONField(
                help_text="Engine fields that have no column. Secret.", null=True
            ),
        ),
    ]
