"""Watch Hard: the page that waits for its game, and the verdict that stands over the replay."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from accounts.private import private_form
from games import words
from games.capacity import limits
from games.coach import hard_games
from games.coach.views import number_in
from games.live.replies import Request, wants_a_partial
from games.models import HardGame
from games.replays.access import shareable_replay
from games.replays.commentary import Origin
from games.replays.finding import Replay
from rules_engine import Game
from rules_engine.ai import is_warming_up


@private_form
def page(request: Request, key: str) -> HttpResponse:
    """POST asks for a seat's game. GET shows how far it has got, and then leads to its replay."""
    replay = shareable_replay(request, key)
    if original := hard_games.original_of(replay):  # or each copy could have copies of its own
        replay = shareable_replay(request, original.replay.key)
    seat = number_in(request, "seat", replay.game.players)
    if request.method == "POST":
        hard_games.ask_for(replay, seat)
    row = hard_games.look_up(replay, seat, limits.visitor_of(request))
    if wants_a_partial(request):
        # A reload takes this page's place in the history, so Back still leads to the game.
        if row is None or row.record:
            return HttpResponseClientRefresh()
        return render(request, "coach/hard_progress.html", _progress(row, replay))
    if row and row.record:
        query = {"seat": seat, "play": 1}
        return redirect(reverse("replay", args=[row.record.replay_key], query=query))
    if request.method == "POST":
        return redirect(reverse("replay-hard", args=[replay.key], query={"seat": seat}))
    context = {"key": replay.key, "seat": seat, **(_progress(row, replay) if row else {})}
    return render(request, "coach/watch_hard.html", context)


def origin(replay: Replay) -> Origin | None:
    """The way back leads to where the two games part."""
    if (original := hard_games.original_of(replay)) is None:
        return None
    real, seat = original
    text = _("With these cards Hard comes {hard}. In the real game this seat came {real}.")
    in_short = _("Hard {hard}, real {real}")
    places = {
        "hard": words.ordinal(replay.game.places[seat]),
        "real": words.ordinal(real.game.places[seat]),
    }
    pairs = enumerate(zip(replay.game.moves, real.game.moves, strict=False))
    parting = next((n for n, (ours, theirs) in pairs if ours != theirs), 0)
    url = reverse("replay", args=[real.key], query={"move": parting, "seat": seat})
    return Origin(text.format(**places), in_short.format(**places), url)


def _progress(row: HardGame, replay: Replay) -> dict[str, object]:
    dealt, ahead = _in_hands(replay.game.as_dealt()), hard_games.ahead_of(row)
    return {
        "cards": dealt,
        "played": dealt - _in_hands(hard_games.position(row, replay)),
        "ahead": ahead,
        "delay": words.WARMING_UP if is_warming_up() else "",
    }


def _in_hands(game: Game) -> int:
    return sum(map(len, game.hands))
