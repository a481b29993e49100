"""A tap on an empty spot, once nobody can gain by the answer: the coach's guess, then the truth."""

from collections.abc import Sequence

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.private import private_page
from games import words
from games.coach import reading_words
from games.replays.access import visible_replay
from rules_engine import Game
from rules_engine.ai import is_warming_up, kernel_plays


@private_page
def in_a_replay(request: HttpRequest, key: str, move: int, seat: int) -> HttpResponse:
    replay = visible_replay(request, key)
    if move > replay.last_move or seat >= replay.game.players:
        raise Http404
    return respond(request, replay.positions[move], seat, replay.labels)


def respond(request: HttpRequest, game: Game, seat: int, names: Sequence[str]) -> HttpResponse:
    if not kernel_plays(game.rules):
        text = _("Under these rules the coach does not guess who holds a card.")
        return render(request, "coach/whose_card.html", {"guess": text})
    if game.is_over:
        text = _("The game is over. Step back to ask who held a card.")
        return render(request, "coach/whose_card.html", {"guess": text})
    view = game.view(seat)
    holders = {str(c): (c, n) for n, hand in enumerate(game.hands) for c in hand if n != seat}
    gone = {str(card): (card, None) for card in game.removed - view.layout.dead}
    if (asked := {**gone, **holders}.get(request.GET.get("card", ""))) is None:
        raise Http404
    card, holder = asked
    if is_warming_up():
        return render(request, "coach/whose_card.html", {"guess": words.WARMING_UP})
    context = {
        "card": card,
        "guess": reading_words.guess(view, card, names),
        "holder": "" if holder is None else names[holder],
    }
    return render(request, "coach/whose_card.html", context)
