"""Keeping and removing a user's picture."""

import secrets

from django.db import transaction

from accounts.models import Avatar, User
from accounts.signals import appearance_changed


def replace(user: User, image: bytes) -> None:
    key = secrets.token_hex(16)
    with transaction.atomic():
        Avatar.objects.update_or_create(user=user, defaults={"key": key, "image": image})
        _point_to(user, key)
    appearance_changed.send(User, user=user)


def remove(user: User) -> None:
    with transaction.atomic():
        Avatar.objects.filter(user=user).delete()
        _point_to(user, "")
    appearance_changed.send(User, user=user)


def _point_to(user: User, key: str) -> None:
    user.avatar_key = key
    user.save(update_fields=["avatar_key"])
