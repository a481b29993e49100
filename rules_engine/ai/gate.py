"""Which rules the kernel plays."""

from rules_engine.rules import Rules


def kernel_plays(rules: Rules) -> bool:
    """Puzzles, ratings, Show me and who holds what all need the kernel."""
    return rules.stuck == "pass"
