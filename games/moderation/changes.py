"""Renaming and closing, through the writers that players use, so that open pages follow."""

from django.db.models import Q, QuerySet

from accounts.models import Player
from games import tables
from games.clubs import facts, membership
from games.clubs.group import ClubGroup
from games.friends import listing
from games.memberships import joining
from games.memberships.groups import LASTING
from games.models import Club, Entrant, Member, Score, Seat, Table
from games.owners import ownership
from games.tables import matches
from games.tournaments import facts as tournament_facts
from games.tournaments import locking, rounds
from games.words import aliases

_ALIAS = Q(name__startswith=aliases.MARK)


def names_of(player: Player) -> list[str]:
    """Every name that they have typed, and that is still shown somewhere."""
    found = {player.name}
    for rows in player.seats, player.scores, player.memberships, player.entries:
        found.update(rows.exclude(_ALIAS).values_list("name", flat=True).distinct())
    return sorted(found - {""})


def ever_called(text: str) -> QuerySet[Player]:
    is_so = Q(name__icontains=text) | Q(user__username__icontains=text)
    for model in Seat, Score, Member, Entrant:
        is_so |= Q(pk__in=model.objects.filter(name__icontains=text).values("player"))
    return Player.objects.filter(is_so)


def rename_player(player: Player, name: str) -> None:
    """Wherever they have been. In their clubs and tournaments they cannot change it back."""
    Player.objects.filter(pk=player.pk).exclude(name="").update(name=name)
    ownership.rename_everywhere(player, name)
    for kind in LASTING.values():
        for key in kind.keys_of(player):
            with kind.editing(key) as group:
                joining.rename(group, group.member_of(player.identity), name, by_leader=True)


def rename_club(key: str, name: str) -> None:
    with ClubGroup.editing(key) as group:
        Club.objects.filter(key=key).update(name=name)
        for identity in group.members.values_list("player__identity", flat=True):
            facts.clubs_of.changed(identity)


def hand_club_over(key: str, heir_id: int) -> None:
    with ClubGroup.editing(key) as group:
        if heir := membership.possible_owners(group.row).filter(pk=heir_id).first():
            membership.hand_over(heir)


def close_club(key: str) -> None:
    with ClubGroup.editing(key) as group:
        membership.delete(group.row)


def rename_tournament(key: str, name: str) -> None:
    with locking.editing(key) as tournament:
        tournament.name = name
        if tournament.organiser:
            tournament_facts.running_for.changed(tournament.organiser.identity)


def end_tournament(key: str) -> None:
    with locking.editing(key) as tournament:
        if not tournament.has_ended:
            rounds.end(tournament)


def close_table(key: str) -> None:
    """For good: nobody can start it again."""
    with tables.editing(key) as table:
        if table.status != Table.Status.FINISHED:
            matches.call_off(table)
        Seat.objects.filter(table_id=table.id).update(is_host=False, ready=False)
        Seat.objects.waiting().filter(table_id=table.id).delete()
        tables.update(table, listed=False, opener=None, rules_name="", closed=True)
        listing.listed.changed()
