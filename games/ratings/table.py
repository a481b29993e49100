"""Which tables can be rated.

The same play earns different ratings against different CPUs, so they are rated at one table only.
"""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from rules_engine import Rules, ai, scoring

PRESET, SEATS, LEVEL = "standard", 4, "normal"
CHOICES = {"preset": PRESET, "players": SEATS, "level": LEVEL}  # as the forms name them
ONLY_ONE = _("With CPUs, a rated game is always Standard, with four players and Normal CPUs.")


def why_unrated(rules: Rules, seats: int, cpus: Sequence[str]) -> str:
    """Empty if it can be rated. `cpus` has each CPU's level."""
    if not ai.kernel_plays(rules):
        return str(_("Games in which cards are covered or given can’t be rated."))
    if rules.preset_name is None or not scoring.of(rules).can_be_rated:
        return str(_("Custom rules, and games for chips or pips, can’t be rated."))
    if cpus and (rules.preset_name, seats, set(cpus)) != (PRESET, SEATS, {LEVEL}):
        return str(ONLY_ONE)
    return ""
