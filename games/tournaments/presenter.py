"""The parts that change: of a player's page, and of the projector's."""

from django.http import Http404
from django.utils.safestring import SafeString

from games.board.fragments import joined
from games.live import pages
from games.live.topics import Look
from games.memberships.facts import movements_html
from games.models.membership import AWAY, IN
from games.tournaments import facts, rounds
from games.tournaments.facts import Progress
from games.tournaments.group import TournamentGroup
from games.tournaments.standings import Line
from games.words.scoring_words import scoring_words

LEADERS = 10  # on a player's page, beside their own line
MOST_ON_A_STEP = 4


def draw_page(look: Look, key: str, identity: str | None) -> SafeString:
    tournament, now = _progress(look, key), look(facts.this_round, key)
    if table := now.seated.get(identity or ""):
        return pages.part("tournaments/to_table.html", table=table)
    entries, lines, movements = look(facts.field, key)
    me = entries.get(identity or "")
    mine = next((line for line in lines if line.identity == identity), None)
    scored = len(lines[0].scores) if lines else 0
    status = pages.part(
        "tournaments/waiting.html",
        tournament=tournament,
        seconds=_countdown(tournament),
        me=me,
        has_no_seat=tournament.status == rounds.PLAYING and identity not in now.finished,
        place=(mine.rank, len(lines)) if mine and mine.rank and tournament.has_ended else None,
        has_played=mine is not None,
        playing=len(now.playing),
        to_watch=now.playing[:3] if identity in now.finished else (),
        podium=_podium(tournament, lines),
    )
    is_in = me and me.status in (IN, AWAY)
    status += pages.reloads_on(is_in and me and me.name, is_in or tournament.is_open)
    shown = lines[:LEADERS] + ((mine,) if mine and mine in lines[LEADERS:] else ())
    standings = pages.part(
        "tournaments/standings.html", lines=shown if scored else (), rounds=range(1, scored + 1)
    )
    asked = movements_html(TournamentGroup.name, key, movements._replace(moved=()), identity, False)
    standings = pages.with_own_row(standings, mine.entrant_id if mine else None)
    phrase = scoring_words(tournament.rules).phrase
    working = pages.part(
        "tournaments/working.html",
        rounds=tuple(
            (each, phrase(each.points), "" if each.best is None else phrase(each.best))
            for each in (me.scored if me and mine else ())
        ),
    )
    return joined([asked, status, working, standings])


def draw_screen(look: Look, key: str, identity: str | None) -> SafeString:
    tournament, (_entries, lines, movements) = _progress(look, key), look(facts.field, key)
    is_organiser = identity == tournament.organiser
    expected = {line.name for line in lines if tournament.paused and line.status in (IN, AWAY)}
    away = frozenset(expected and expected - look(facts.back, key))
    heading = pages.part(
        "tournaments/heading.html",
        tournament=tournament,
        seconds=_countdown(tournament),
        is_organiser=is_organiser,
        back=(len(expected) - len(away), len(expected)) if expected else None,
        podium=_podium(tournament, lines),
    )
    board = pages.part(
        "tournaments/board.html",
        tables=look(facts.each_table, key) if tournament.status == rounds.PLAYING else (),
        names=pages.part("tournaments/names.html", lines=lines, away=away),
        away=away,
        crowd="few" if len(lines) <= 12 else "some" if len(lines) <= 44 else "many",
    )
    return joined(
        [
            heading,
            movements_html(TournamentGroup.name, key, movements, identity, is_organiser),
            board,
        ]
    )


def _progress(look: Look, key: str) -> Progress:
    if (found := look(facts.progress, key)) is None:
        raise Http404
    return found


def _countdown(tournament: Progress) -> str:
    due = tournament.next_round_at
    return pages.countdown(due) if due and not tournament.paused else ""


def _podium(
    tournament: Progress, lines: tuple[Line, ...]
) -> tuple[tuple[int, tuple[str, ...], int], ...]:
    placed = [line for line in lines if line.total and tournament.has_ended]
    steps = {rank: tuple(line.label for line in placed if line.rank == rank) for rank in (1, 2, 3)}
    return tuple(
        (rank, names[:MOST_ON_A_STEP], len(names[MOST_ON_A_STEP:]))
        for rank, names in steps.items()
        if names
    )
