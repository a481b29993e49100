"""Renaming and closing, through the writers that players use, so that open pages follow."""

from games import tables
from games.clubs import facts, membership
from games.clubs.group import ClubGroup
from games.friends import listing
from games.models import Club, Seat, Table
from games.tables import matches
from games.tournaments import facts as tournament_facts
from games.tournaments import locking, rounds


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
