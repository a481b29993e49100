"""The lesson's table, where everyone keeps to the script while it lasts."""

from django.utils.translation import gettext_lazy as _

from games.lesson import script
from games.tables.kinds import Kind
from games.tables.snapshot import Snapshot
from rules_engine import Move


class Lesson(Kind):
    name, title = "lesson", _("Lesson")
    in_record = hints = review = False

    def cpu_move(self, table: Snapshot) -> Move | None:
        return script.next_move(table)

    def why_not(self, table: Snapshot, identity: str | None, move: Move) -> str:
        scripted = script.next_move(table)
        return script.reminder(scripted) if scripted and move != scripted else ""
