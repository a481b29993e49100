"""An account's e-mail address, which serves only to reset its password."""

from collections.abc import Collection

from allauth.account.models import EmailAddress
from django.conf import settings

from accounts.models import User


def can_send() -> bool:
    return bool(settings.EMAIL_HOST) and not settings.SEVENS_SCHOOL


def forget_old_addresses(
    instance: User, update_fields: Collection[str] | None, **kwargs: object
) -> None:
    """Allauth keeps its own list, and would go on sending reset links to a former address."""
    if update_fields is None or "email" in update_fields:
        EmailAddress.objects.filter(user=instance).exclude(email=instance.email).delete()
