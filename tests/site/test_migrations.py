"""The columns that format 1 lacks are worked out from what it stored."""

from importlib import import_module

import pytest
from django.apps import apps

from games.models import Result, Seat, Table
from tests.friends import gather
from tests.games.live.test_absence import turn_of
from tests.games.live.test_no_surprises import time_out


@pytest.mark.django_db
@pytest.mark.thorough
def test_stand_ins_openers_and_marks_are_filled_in():
    mio, ann, bo = gather("Mio", "Ann", "Bo", cpus=1, timer=20, preset="western", start=True)
    opener, leaver = mio.seat.player_id, bo.seat.player_id
    bo.post("leave")
    while turn_of(ann).is_playing:
        time_out(ann)
    Table.objects.update(opener=None)
    Seat.objects.update(stands_in=False, named_after=None)
    Result.objects.update(stood_in=False)

    import_module("games.migrations.0008_fill_stand_ins").fill(apps, None)

    assert Table.objects.get().opener_id == opener
    stand_ins = Seat.objects.filter(stands_in=True).values_list("name", "named_after")
    assert list(stand_ins) == [("Bo", leaver)]
    assert Result.objects.get(stood_in=True).position == 1
