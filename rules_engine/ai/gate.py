"""Which rules the kernel plays."""

from rules_engine.rules import Rules


def kernel_plays(rules: Rules) -> bool:
    """Puzzles, ratings, Show me and who holds what all need the kernel."""
    return rules.stuck == "pass"


def require_kernel(rules: Rules, what: str) -> None:
    if not kernel_plays(rules):
        raise ValueError(f"{what} needs stuck='pass', not {rules.stuck!r}")
