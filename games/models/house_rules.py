from django.conf import settings
from django.db import models


class HouseRules(models.Model):
    """Rules that an account keeps under a name."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="house_rules")
    name = models.CharField(max_length=200)
    rules = models.JSONField()
    length = models.PositiveSmallIntegerField(default=1)  # games in a match
    players = models.PositiveSmallIntegerField(default=0, db_default=0)  # 0 leaves it open

    class Meta:
        ordering = ["name"]
        verbose_name_plural = "house rules"
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="one_rules_per_name")]

    def __str__(self) -> str:
        return self.name
