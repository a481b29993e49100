"""Everything that the site holds about a user."""

import base64
from dataclasses import asdict
from typing import Any, cast

from accounts.models import Avatar, Player, User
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
    for _receiver, sections in data_requested.send(User, user=user):
        data |= cast("dict[str, Any]", sections)
    return data
