"""What the operator has turned off: all that a school does without, and sign-up."""

from functools import wraps
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext_lazy as _

from accounts.limits import View

TURNED_OFF = _("That is turned off on this site.")


def not_at_school(view: View) -> View:
    @wraps(view)
    def guarded(*args: Any, **kwargs: Any) -> HttpResponseBase:
        if settings.SEVENS_SCHOOL:
            raise PermissionDenied(str(TURNED_OFF))
        return view(*args, **kwargs)

    return guarded


def context(request: HttpRequest) -> dict[str, bool]:
    return {"at_school": settings.SEVENS_SCHOOL, "may_sign_up": settings.SEVENS_SIGNUP}
