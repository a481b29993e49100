from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    preferences = models.JSONField(default=dict, blank=True)


class Player(models.Model):
    """Whoever takes a seat: an account, or a guest known by a cookie."""

    identity = models.CharField(max_length=80, unique=True)  # see accounts.identity
    user = models.OneToOneField(User, models.CASCADE, null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(self.user or f"Guest {self.pk}")
