from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0021_mend_places_and_names")]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="refused",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="entrant",
            name="went_along",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="member",
            name="refused",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="member",
            name="went_along",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="invited",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="moved_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="name_is_set",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="refused",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="status",
            field=models.CharField(
                choices=[("in", "In"), ("away", "Away"), ("left", "Left"), ("removed", "Removed")],
                db_default="in",
                default="in",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="went_along",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="aliased",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="closed",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="entrant",
            name="status",
            field=models.CharField(
                choices=[("in", "In"), ("away", "Away"), ("left", "Left"), ("removed", "Removed")],
                db_default="in",
                default="in",
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="member",
            name="status",
            field=models.CharField(
                choices=[("in", "In"), ("away", "Away"), ("left", "Left"), ("removed", "Removed")],
                db_default="in",
                default="in",
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="position",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="table",
            name="kind",
            field=models.CharField(max_length=16),
        ),
    ]
