"""What a table allows. Whoever opens it chooses, so that no other feature has to guess."""

from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Policy:
    origin: str  # the feature that opened it
    of: str = ""  # which club, tournament or day; only that feature reads it
    hosted: bool = True
    strangers: bool = False
    hints: bool = True
    review: bool = True  # offered at the result
    replay: bool = True  # likewise
    rematch: bool = True
    hurries: bool = False  # someone who keeps running out of time is given less
    invited: tuple[int, ...] = ()  # seats that have yet to join the group that it belongs to

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, stored: dict[str, Any], kind: str) -> "Policy":
        fields: dict[str, Any] = {"origin": kind} | stored
        fields["invited"] = tuple(stored.get("invited", ()))
        return cls(**fields)
