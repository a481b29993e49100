import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models

import accounts.models
import accounts.usernames


def fold_usernames(apps: Apps, schema_editor: object) -> None:
    for user in apps.get_model("accounts", "User").objects.all():
        user.folded_username = accounts.usernames.fold(user.username)
        user.save(update_fields=["folded_username"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AlterModelManagers("user", [("objects", accounts.models.UserManager())]),
        migrations.AlterField(
            "user",
            "username",
            models.CharField(
                error_messages={"unique": "That username is taken. Choose another."},
                max_length=150,
                unique=True,
                validators=[accounts.usernames.validate],
                verbose_name="username",
            ),
        ),
        migrations.AddField(
            "user", "folded_username", models.TextField(default=""), preserve_default=False
        ),
        migrations.RunPython(fold_usernames, migrations.RunPython.noop),
        migrations.AlterField(
            "user", "folded_username", models.TextField(editable=False, unique=True)
        ),
        migrations.AddField(
            "user",
            "display_name",
            models.CharField(blank=True, max_length=200, verbose_name="display name"),
        ),
        migrations.AddField(
            "user", "avatar_key", models.CharField(blank=True, editable=False, max_length=32)
        ),
        migrations.CreateModel(
            name="Avatar",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("key", models.CharField(max_length=32, unique=True)),
                ("image", models.BinaryField()),
            ],
        ),
    ]
