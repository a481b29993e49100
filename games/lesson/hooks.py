"""What the lesson adds to its table."""

from games.lesson import script
from games.lesson.kind import Lesson
from games.live import panels
from games.tables.snapshot import Snapshot


def guidance(table: Snapshot, identity: str | None) -> object:
    return Lesson.is_at(table) and (step := script.step(table)) and {"lesson": step}


panels.add("lesson", "head tag way_on", Lesson.is_at)
panels.add("lesson", "above_hand", guidance)
