"""The part of a club's page that changes as people play."""

from collections import defaultdict
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.utils.safestring import SafeString

from games import words
from games.board.fragments import render
from games.clubs import membership, playing, scores
from games.models import Member, Table
from games.tables.refusals import NotAllowed
from games.words.rule_words import rules_name
from rules_engine import Rules

GAMES_A_PAGE = 10
TOURNAMENTS_SHOWN = 5


def viewer(key: str, identity: str | None) -> Member:
    try:
        return membership.member_of(key, identity)
    except NotAllowed as refusal:
        raise PermissionDenied(str(refusal)) from None


def draw(key: str, identity: str | None) -> SafeString:
    member = viewer(key, identity)
    club, people = member.club, defaultdict(list)
    for table, status, name in playing.seats_taken([club.pk]).values_list(
        "table__key", "table__status", "name"
    ):
        people[table, status == Table.Status.WAITING].append(words.isolated(name))
    context = {
        "rules": rules_name(Rules(**club.rules)),
        "tables": [(*table, words.listed(names)) for table, names in people.items()],
        "members": club.members.filter(status=Member.Status.IN).order_by("pk"),
        "tournaments": club.tournaments.order_by("-pk")[:TOURNAMENTS_SHOWN],
    }
    return render("clubs/now.html", context | season_context(member, club.season))


def season_context(member: Member, season: int, page: str | None = None) -> dict[str, Any]:
    club = member.club
    games, names = scores.games_of(club, season), scores.names_in(club)
    table = scores.season_table(games, names)
    mine = next((line for line in table if line.member_id == member.pk), None)
    shown = Paginator(games, GAMES_A_PAGE).get_page(page)
    return {
        "club": club,
        "member": member,
        "season": season,
        "other_seasons": [n for n in range(club.season, 0, -1) if n != season],
        "lines": table,
        "settled": scores.SETTLED,
        "rivals": [
            (line.name, mine.ahead_of[line.member_id], line.ahead_of[member.pk])
            for line in table
            if mine and line.member_id in mine.ahead_of
        ],
        "page": shown,
        "games": [
            (game, [names[each] for each in sorted(game.places, key=game.places.__getitem__)])
            for game in shown
        ],
    }
