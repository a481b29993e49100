"""The part of a club's page that changes as people play."""

import time

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.board.fragments import cached, joined, render
from games.clubs import facts
from games.clubs.facts import Person, Roll, Season
from games.live import pages
from games.live.topics import Look
from games.memberships.facts import movements_html


def draw(look: Look, key: str, identity: str | None) -> SafeString:
    if (roll := look(facts.roll, key)) is None or not (club := look(facts.gathering, key)):
        raise Http404
    me = next((each for each in roll.people if each.is_in and each.identity == identity), None)
    if me is None:
        raise PermissionDenied
    season = look(facts.season, (roll.id, roll.season))
    return joined(
        [
            pages.reloads_on(roll.invite_key, me.is_owner, me.name),
            pages.part("clubs/now.html", club=club, tournaments=roll.tournaments),
            movements_html(facts.CLUB, key, roll.movements, identity, me.is_owner),
            season_html(look, key, roll.season, season, me.id),
            pages.part("clubs/members.html", people=roll.people),
        ]
    )


def season_html(
    look: Look, key: str, number: int, season: Season, member_id: int, page: int = 1
) -> SafeString:
    if (roll := look(facts.roll, key)) is None:
        raise Http404
    names = _names(roll.people)
    # Past games say how long ago they were, so they are kept only for a minute.
    table, games = _shared(key, roll, number, season, page, int(time.time() // 60))
    rivals = tuple(
        (names.get(rival, ""), ahead, behind)
        for rival, ahead, behind in look(facts.rivals, (member_id, number))
    )
    own = pages.part("clubs/rivals.html", rivals=rivals)
    return joined([pages.with_own_row(table, member_id), own, games])


@cached(128)
def _shared(
    key: str, roll: Roll, number: int, season: Season, page: int, minute: int
) -> tuple[SafeString, SafeString]:
    names = _names(roll.people)
    context = {
        "key": key,
        "season": number,
        "other_seasons": [n for n in range(roll.season, 0, -1) if n != number],
        "lines": [(line, names.get(line.member_id, "")) for line in season.lines],
        "settled": facts.SETTLED,
        "games": [
            (game, [(place, names.get(who, "")) for place, who in game.places])
            for game in season.games
        ],
        "next_page": season.has_older and page + 1,
    }
    return render("clubs/season.html", context), render("clubs/past_games.html", context)


@cached(128)
def _names(people: tuple[Person, ...]) -> dict[int, str]:
    return {each.id: each.name or _("Former member") for each in people}
