"""The next puzzle, and each puzzle's own page."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.faces import CPU_FACES
from accounts.identity import identity_of, player_of
from accounts.logins import insist_on_account
from accounts.private import private_form, private_page
from games.board.seats import Person
from games.coach import show_me, whose_card
from games.coach.questions import Question, has_slipped
from games.coach.second_try import errors_around, question_at
from games.coach.tips import TIPS
from games.live.replies import Request
from games.puzzles import blunders, duels, ladder
from games.replays.access import visible_replay
from games.words.rule_words import PRESET_WORDS, rules_name
from rules_engine import View
from rules_engine.puzzles import PRESETS, Puzzle


@private_page
def next_puzzle(request: HttpRequest) -> HttpResponse:
    identity, choice = identity_of(request), _choice(request)
    if request.GET.get("theme") and not choice.theme:
        messages.info(
            request, _("There are no puzzles on that theme, so these are from all themes.")
        )
    if not any(choice) and (blunder := blunders.due(identity).first()):
        return redirect("own-puzzle", blunder.pk)
    standing = ladder.standing_of(identity)
    wanted = choice._replace(rules=choice.rules or ladder.usual_rules(identity))
    if not ladder.untried(standing, wanted):
        wider = wanted._replace(rules=ladder.ANY_RULES)
        if not ladder.untried(standing, wider):
            messages.info(request, _("You have tried all of these, so they now come round again."))
        elif choice.rules:
            messages.info(
                request, _("There are no more under those rules, so this one has others.")
            )
        wanted = wider
    key = ladder.next_for(identity, *wanted).key
    return redirect(reverse("puzzle", args=[key], query=_query(choice)))


@private_form
def puzzle(request: Request, key: str) -> HttpResponse:
    found = _found(key)
    insist_on_account(request)

    def tried(was_right: bool | None) -> dict[str, Any]:
        if was_right is not None and request.method == "POST":
            ladder.count_try(player_of(request), found, was_right)
            if was_right and not has_slipped(request):
                ladder.count_later_solve(player_of(request), found)
        return _context(request) | {"is_puzzle": True}

    view, whose = found.view, reverse("puzzle-whose", args=[key])
    if found.is_duel:
        prompt = _("Win from here. Every card that you don’t hold is {name}’s. Rules: {rules}.")
    else:
        prompt = _("Find the best move. Rules: {rules}.")
    prompt = prompt.format(rules=rules_name(view.rules), name="CPU1")
    parts = view, found.verdict, _people(view), prompt, "puzzles/puzzle.html"
    show, is_sealed = reverse("puzzle-show", args=[key]), not _has_tried(request, key)
    question = Question(*parts, show, whose, deduction=found.deduction, is_sealed=is_sealed)
    if found.is_duel:
        return duels.respond(request, found, question, tried)
    return question.respond(request, tried)


@private_page
def whose(request: HttpRequest, key: str) -> HttpResponse:
    """Only once the try that counts has been made."""
    found = _found(key)
    if not _has_tried(request, key):
        raise PermissionDenied(_("Try the puzzle first."))
    names = [person.name for person in _people(found.view)]
    return whose_card.respond(request, found.game, found.game.turn, names)


@private_page
def show_line(request: HttpRequest, key: str) -> HttpResponse:
    found, back = _found(key), reverse("puzzle", args=[key])
    if not _has_tried(request, key):
        messages.info(request, _("Try the puzzle first."))
        return redirect(back)
    if found.is_duel:
        return duels.show_line(request, found, _people(found.view), back)
    return show_me.guessed(request, found.view, found.verdict, _people(found.view), back)


@private_form
def own_puzzle(request: Request, pk: int) -> HttpResponse:
    insist_on_account(request)
    blunder = get_object_or_404(blunders.of(identity_of(request)), pk=pk)

    def tried(was_right: bool | None) -> dict[str, Any]:
        if was_right is not None and request.method == "POST":
            blunders.count_try(blunder, was_right)
        return _context(request)

    replay = visible_replay(request, blunder.result.game.replay_key)
    verdict = next(v for v in errors_around(replay, blunder.number) if v.number == blunder.number)
    prompt = _("This is from one of your own games. Find the best move.")
    return question_at(request, replay, verdict, prompt, "puzzles/puzzle.html").respond(
        request, tried
    )


def _found(key: str) -> Puzzle:
    if (found := ladder.by_key().get(key)) is None:
        raise Http404
    return found


def _has_tried(request: HttpRequest, key: str) -> bool:
    return key in ladder.standing_of(identity_of(request)).tried


def _context(request: HttpRequest) -> dict[str, Any]:
    choice, identity = _choice(request), identity_of(request)
    kinds = [("", _("All themes")), ("win", _("Win from here")), ("passes", _("Read the passes"))]
    rules = [(name, PRESET_WORDS[name].name) for name in PRESETS]
    return {
        "standing": ladder.standing_of(identity),
        "choice": choice._replace(rules=choice.rules or ladder.usual_rules(identity)),
        "themes": [*kinds, *((theme.value, TIPS[theme].name) for theme in ladder.themes())],
        "rule_sets": [*rules, (ladder.ANY_RULES, _("All rules"))],
        "next_url": reverse("puzzles", query=_query(choice)),
    }


def _choice(request: HttpRequest) -> ladder.Choice:
    theme, rules = request.GET.get("theme", ""), request.GET.get("rules", "")
    theme = ladder.PRACTISED_AS.get(theme, theme)
    themes = [*ladder.KINDS, *(each.value for each in ladder.themes())]
    is_offered = rules in (*PRESETS, ladder.ANY_RULES)
    return ladder.Choice(theme if theme in themes else "", rules if is_offered else "")


def _query(choice: ladder.Choice) -> dict[str, str]:
    return {name: value for name, value in choice._asdict().items() if value}


def _people(view: View) -> list[Person]:
    """The rivals have no level, since a puzzle holds however they play."""
    after_me = [(seat - view.turn) % view.players for seat in range(view.players)]
    return [
        Person(f"CPU{n}", seat, chosen_face=CPU_FACES[n - 1])
        if n
        else Person(_("Guest"), seat, is_you=True)
        for seat, n in enumerate(after_me)
    ]
