"""Who may open a replay. Every address that shows or uses one comes through here."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from accounts.identity import identity_of
from games.live.replies import spoiler_warning
from games.replays import finding


def visible_replay(request: HttpRequest, key: str) -> finding.Replay:
    """The link is all that anyone needs, unless the game is still a secret."""
    replay = finding.find(key)
    if replay is None:
        raise Http404
    if replay.is_closed_to(identity_of(request)):
        raise PermissionDenied(replay.why_secret)
    return replay


def shareable_replay(request: HttpRequest, key: str) -> finding.Replay:
    """For whatever takes the cards away from the replay's own page."""
    replay = visible_replay(request, key)
    if replay.is_secret:
        raise PermissionDenied(replay.why_secret)
    return replay


def warning_before(request: HttpRequest, replay: finding.Replay) -> HttpResponse | None:
    """For every page that shows its cards, in case someone at the device has yet to play them."""
    if replay.kind and replay.game_id:
        return spoiler_warning(request, replay.kind, replay.game_id)
    return None
