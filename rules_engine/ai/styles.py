"""Ways of playing, as the rows that the kernel's policies read."""

from collections.abc import Mapping

import numpy as np

from rules_engine.ai.kernel import linear, policy, wings
from rules_engine.ai.kernel.machine import FloatArray

STUBBORN = 3.0  # the patience of a player who blocks whenever it might hurt


def _spots(wing: int) -> list[bool]:
    """For each spot of a wing, whether it is the player's own."""
    pattern = wing % wings.PATTERNS
    return [bool(pattern >> n & 1) for n in range(pattern.bit_length() - 1)]


def _reach(spots: list[bool]) -> int:
    return max((n for n, own in enumerate(spots, 1) if own), default=0)


def _run(spots: list[bool], own: bool) -> int:
    return [*spots, not own].index(not own)


def _play_features(wing: int) -> dict[str, float]:
    """What playing a wing's first spot leads to."""
    unstarted = wing // wings.PATTERNS in (wings.BEHIND_SEVEN, wings.BEHIND_OWN_SEVEN)
    behind = _spots(wing)[0 if unstarted else 1 :]
    reach, own = _reach(behind), sum(behind)
    return {
        "own_behind": own,
        "needed": reach - own,
        "beyond_own": len(behind) - reach,
        "gift": 0 if own else len(behind),
        "only_gift": bool(behind) and not own,
        "last_spot": not behind,
        "next_is_own": any(behind[:1]),
        "own_run": _run(behind, True),
        "gap": _run(behind, False) if own else 0,
        "own_end": any(behind[-1:]),
        "frees_nobody": bool(behind) and all(behind),
    }


def _hold_features(wing: int) -> dict[str, float]:
    """What a wing says for passing."""
    spots = _spots(wing)
    reach, own, run = _reach(spots), sum(spots), _run(spots, True)
    return {
        "playable": run > 0,
        "ready": run / 2,
        "needed": (reach - own) / 2,
        "far": reach - own >= 3,
        "waiting": own > run,
        "blocked": (len(spots) - own) / 2 if run else 0,
        "gift_blocked": (len(spots) - own) / 2 if run and run == own else 0,
    }


_PLAY = [_play_features(wing) for wing in range(wings.WINGS)]
_HOLD = [_hold_features(wing) for wing in range(wings.WINGS)]
_PRESSED = [{name: row[name] for name in ("needed", "gift", "next_is_own")} for row in _PLAY]
_TABLES = {
    "play": (linear.PLAY, _PLAY),
    "pressed": (linear.PRESSED, _PRESSED),
    "hold": (linear.HOLD, _HOLD),
}
_COLUMNS = {
    f"{table}_{name}": (start, np.array([row[name] for row in rows], np.float32))
    for table, (start, rows) in _TABLES.items()
    for name in rows[0]
}
WEIGHT_NAMES = (*_COLUMNS, *linear.TERMS)


def linear_style(
    weights: Mapping[str, float], patience: float = 0, wobble: float = 0
) -> FloatArray:
    """`patience` is added to the score of a pass. A weight that is not given is zero."""
    style = np.zeros(policy.STYLE_SIZE, np.float32)
    for name, (start, column) in _COLUMNS.items():
        style[start : start + wings.WINGS] += np.float32(weights.get(name, 0)) * column
    style[linear.TERM : linear.SIZE] = [weights.get(name, 0) for name in linear.TERMS]
    style[linear.TERM + linear.TERMS.index("pass")] += patience
    style[policy.WOBBLE] = wobble
    return style


def eager_style(weights: Mapping[str, float], wobble: float = 0) -> FloatArray:
    """Never holds back."""
    return linear_style(weights, linear.NEVER, wobble)


def random_style() -> FloatArray:
    """Plays as Easy does."""
    return eager_style({}, wobble=1)


def network_style() -> FloatArray:
    style = np.zeros(policy.STYLE_SIZE, np.float32)
    style[policy.USES_NETWORK] = 1
    return style
