"""The house rules that an account keeps."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.house_rules.links import Link
from games.models import HouseRules

MOST = 20


def kept_by(user: User) -> list[Link]:
    return list(map(Link.of, HouseRules.objects.filter(user=user)))


@transaction.atomic
def keep(user: User, link: Link) -> None:
    User.objects.select_for_update().get(pk=user.pk)  # a double tap waits its turn
    kept = kept_by(user)
    if link in kept:
        return
    if any(other.name == link.name for other in kept):
        raise ValidationError(_("You keep other rules under that name. Choose another."))
    if len(kept) >= MOST:
        text = _("You can keep %(most)d sets of rules. Remove one first.")
        raise ValidationError(text % {"most": MOST})
    HouseRules.objects.create(
        user=user,
        name=link.name,
        rules=link.rules.as_dict(),
        length=link.length,
        players=link.players,
    )
