"""What the lesson adds to its table."""

from django.dispatch import receiver

from games.lesson import script
from games.live import panels, runner
from games.tables import events
from games.tables.refusals import NotPossible
from games.tables.snapshot import Snapshot
from rules_engine import Move

runner.scripts.append(script.scripted_move)
panels.add("lesson", "head tag way_on", lambda table, viewer: script.is_lesson(table))
panels.add(
    "lesson", "above_hand", lambda table, viewer: (s := script.step(table)) and {"lesson": s}
)


@receiver(events.move_chosen)
def keep_to_the_script(table: Snapshot, move: Move, **kwargs: object) -> None:
    if (scripted := script.scripted_move(table)) and move != scripted:
        raise NotPossible(script.reminder(scripted))
