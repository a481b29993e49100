from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0023_fill_kinds_and_memberships")]

    operations = [
        migrations.RemoveField(
            model_name="entrant",
            name="seen_at",
        ),
        migrations.RemoveField(
            model_name="member",
            name="seen_at",
        ),
        migrations.RemoveField(
            model_name="table",
            name="barred",
        ),
        migrations.RemoveField(
            model_name="table",
            name="policy",
        ),
        migrations.DeleteModel(
            name="Latecomer",
        ),
    ]
