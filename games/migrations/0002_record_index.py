from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                fields=[
                    "player",
                    "started_at",
                    "id",
                    "preset",
                    "level",
                    "players",
                    "place",
                    "abandoned",
                    "eliminated",
                    "game",
                ],
                name="record_in_order",
            ),
        ),
    ]
