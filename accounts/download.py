"""Everything that the site holds about an account or a guest."""

import base64
from dataclasses import asdict
from typing import Any, cast

from django.http import JsonResponse
from django.utils.http import content_disposition_header

from accounts.models import Avatar, Owner, Player, User
from accounts.preferences import Preferences
from accounts.signals import data_requested


def data_of(user: User) -> dict[str, Any]:
    avatar = Avatar.objects.filter(user=user).first()
    data: dict[str, Any] = {
        "account": {
            "username": user.username,
            "display_name": user.display_name,
            "email": user.email,
            "joined_at": user.date_joined,
            "last_login_at": user.last_login,
            "preferences": asdict(Preferences.read(user.preferences)),
            "face": Player.objects.filter(user=user).values_list("face", flat=True).first() or "",
            "avatar": avatar
            and f"data:image/webp;base64,{base64.b64encode(avatar.image).decode()}",
        }
    }
    return data | _sections(user)


def data_of_guest(guest: Player | None) -> dict[str, Any]:
    if guest is None:
        return {"guest": None}
    return {"guest": {"face": guest.face, "since": guest.created_at}} | _sections(guest)


def as_file(data: dict[str, Any]) -> JsonResponse:
    return JsonResponse(
        data,
        json_dumps_params={"ensure_ascii": False},
        headers={"Content-Disposition": content_disposition_header(True, "sevens-data.json")},
    )


def _sections(owner: Owner) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for _receiver, sections in data_requested.send(User, user=owner):
        data |= cast("dict[str, Any]", sections)
    return data
