"""Having every socket at a group's tables ask again whether it may stay."""

from django.db import transaction

from games.live import broadcast

PREFIX = "admission:"


def ask_again(group_key: str) -> None:
    transaction.on_commit(lambda: broadcast.announce_topic(PREFIX + group_key))
