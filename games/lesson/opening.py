"""Sitting down to the lesson."""

from django.db import transaction

from accounts.models import Player
from games import tables
from games.lesson.kind import Lesson
from games.lesson.script import HANDS
from games.models import Table
from games.tables import matches, opening
from rules_engine import Rules


@transaction.atomic
def start_lesson(player: Player, name: str) -> str:
    """Someone has one unfinished lesson at most, which each press of Learn starts afresh."""
    opening.one_at_a_time(player)
    lessons = Table.objects.filter(seats__player=player, kind=Lesson.name)
    if begun := lessons.filter(status=Table.Status.PLAYING).last():
        with tables.editing(begun.key) as table:
            if table.deal and table.deal.made_by:
                matches.abandon(table)
                matches.begin(table)
        return begun.key
    seats = opening.against_cpus(player, name, "easy", len(HANDS))
    start = {"hands": [hand.split() for hand in HANDS], "moves": []}
    return opening.open_table(Lesson, Rules(), seats, start=start)
