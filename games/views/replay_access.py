"""Who may open a replay. Every address that shows or uses one comes through here."""

from __future__ import annotations

from django.http import Http404, HttpRequest

from games import replays


def visible_replay(request: HttpRequest, key: str) -> replays.Replay:
    """The link is all that anyone needs."""
    replay = replays.find(key)
    if replay is None:
        raise Http404
    return replay
